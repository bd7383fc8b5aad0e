/* Three potions and three scrolls, in pieces from which tests make versions of a pack. */
#ifndef TESTS_ROGUE_APOTHECARY_H
#define TESTS_ROGUE_APOTHECARY_H

#include "rogue/stocked.h"

#define POTION(effect)                                                            \
    "'" effect "': {'parent': 'potion', 'Name': {'text': 'potion of " effect "'," \
    " 'plural': 'potions of " effect "', 'description': 'Causes " effect ".'}},"
#define SCROLL(effect) \
    "'" effect "': {'parent': 'scroll', 'Name': {'text': 'scroll of " effect "'}},"
#define LOOK(color) "{'Name': {'text': '" color " potion'}, 'Glyph': {'color': '" color "'}},"

#define ROOTS "'potion': {'abstract': true, 'Glyph': {'symbol': '!'}}, 'scroll': {}, 'rock': {},"
#define POTIONS POTION("healing") POTION("fire") POTION("sleep")
#define SCROLLS SCROLL("fear") SCROLL("light") SCROLL("maps")
#define LOOKS LOOK("red") LOOK("green") LOOK("blue") LOOK("black")

#define POTION_POOL(looks) "'potions': {'of': 'potion', 'looks': [" looks "]},"
#define SCROLL_POOL                                                                       \
    "'scrolls': {'of': 'scroll', 'generate': {'text': 'scroll of {}', 'plural': '{} x2'," \
    " 'words': 2, 'syllables': ['ZAR', 'MOK', 'ULE']}},"

#define PACK_WITH(prototypes, pools, more) \
    "{" COMPONENTS "'prototypes': {" ROOTS prototypes "}, 'appearances': {" pools "}," more "}"
#define PACK(prototypes, pools) PACK_WITH(prototypes, pools, "")
#define APOTHECARY PACK(POTIONS SCROLLS, POTION_POOL(LOOKS) SCROLL_POOL)

static inline void open_apothecary(void) {
    open_world(3);
    stock(APOTHECARY);
}

static inline const char *shown(const char *id) {
    return kin_proto_name(world, proto(id));
}

static inline const char *look_of(const char *id) {
    return kin_look_name(world, proto(id));
}

/* A copy of a name, which outlasts a load. */
typedef struct kept_name {
    char text[1024];
} kept_name;

static inline kept_name keep(const char *name) {
    kept_name kept;
    snprintf(kept.text, sizeof kept.text, "%s", name);
    return kept;
}

/* The ids in the order of discovery, each followed by a space. Lasts until the next call. */
static inline const char *discoveries(void) {
    static char text[256];
    size_t size = 0;
    text[0] = '\0';
    for (size_t i = 0; kin_discovery(world, i).bits; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s ",
                                 kin_proto_id(world, kin_discovery(world, i)));
    return text;
}

#endif
