/* A one-level game on the starter pack, for a web page. It declares no component: the pack does,
 * and reflection reads them by name. cellar.js calls the functions that cellar.h declares. */
#include "cellar.h"

#include <kindred/reflect.h>
#include <stdio.h>
#include <string.h>

#define PACK "/starter"
#define SAVE "/saves/cellar.json"

enum { SEEN = 1, LIT = 2 }; /* a cell's bits */

static kin_world *world;
static kin_entity hero, level;
static char news[2048];

/* Adds a line to what the latest command did. */
#define SAY(...) snprintf(news + strlen(news), sizeof news - strlen(news), __VA_ARGS__)

/* 0 if the subject lacks the field. A game that reads much would keep its paths. */
static int number(kin_subject subject, const char *field) {
    kin_path *path = kin_path_new(world, field);
    int64_t value = 0;
    kin_path_get_int(world, subject, path, &value);
    kin_path_free(path);
    return (int)value;
}

static void set_health(kin_entity creature, int hp) {
    kin_path *path = kin_path_new(world, "Health.hp");
    kin_path_set_int(world, creature.bits, path, hp < 0 ? 0 : hp);
    kin_path_free(path);
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool is_a(kin_entity entity, const char *kind) {
    return strcmp(kin_kind_name(world, entity.bits), kind) == 0;
}

static int tile(int x, int y, const char *field) {
    return number(kin_terrain(world, level, x, y).bits, field);
}

static kin_entity creature_at(int x, int y) {
    KIN_EACH_AT (world, each, level, x, y)
        if (number(each.bits, "Health.max")) return each;
    return KIN_NO_ENTITY;
}

static kin_entity carried(int index) {
    KIN_EACH_IN (world, item, hero)
        if (index-- == 0) return item;
    return KIN_NO_ENTITY;
}

/* ---- The rules ---- */

static void light(kin_cells cells, int x, int y) {
    if (!kin_cells_have(cells, x, y) || kin_cells_bits(cells, x, y) & LIT) return;
    kin_cells_set_bits(cells, x, y, SEEN | LIT);
    if (tile(x, y, "Tile.opaque")) return;
    for (int i = 0; i < 9; i++) light(cells, x + i % 3 - 1, y + i / 3 - 1);
}

/* The hero sees a whole room, and those beyond its open doors. */
static void look_around(void) {
    kin_cells cells = kin_level_cells(world, level);
    for (int i = 0; i < cells.width * cells.height; i++) cells.bits[i] &= SEEN;
    light(cells, kin_where(world, hero).x, kin_where(world, hero).y);
}

static void spill(kin_entity holder) {
    KIN_EACH_IN (world, item, holder) kin_set_place(world, item, kin_where(world, holder));
    kin_destroy(world, holder);
}

/* A blow has the attacker's power, and that of the best thing that it carries. */
static void strike(kin_entity attacker, kin_entity victim) {
    int weapon = 0;
    KIN_EACH_IN (world, item, attacker)
        if (number(item.bits, "Stats.power") > weapon) weapon = number(item.bits, "Stats.power");
    int power = number(attacker.bits, "Stats.power") + weapon;
    int damage = kin_random(world, "blows", power / 2, power);
    int left = number(victim.bits, "Health.hp") - damage;
    set_health(victim, left);
    if (victim.bits == hero.bits) {
        SAY("The %s hits you for %d.\n", kin_name(world, attacker), damage);
    } else if (left > 0) {
        SAY("You hit the %s for %d.\n", kin_name(world, victim), damage);
    } else {
        SAY("You kill the %s.\n", kin_name(world, victim));
        spill(victim);
    }
}

static void hunt(kin_entity monster) {
    kin_place from = kin_where(world, monster), to = kin_where(world, hero);
    if (!(kin_cell_bits(world, level, from.x, from.y) & LIT)) return;
    int x = from.x + sign(to.x - from.x), y = from.y + sign(to.y - from.y);
    if (x == to.x && y == to.y)
        strike(monster, hero);
    else if (!tile(x, y, "Tile.solid") && !tile(x, y, "Tile.opaque") && !creature_at(x, y).bits)
        kin_move(world, monster, level, x, y);
}

static void end_turn(void) {
    look_around();
    KIN_EACH_ENTITY (world, each)
        if (is_a(each, "Creature") && cellar_outcome() == CELLAR_PLAYING) hunt(each);
}

static void step(int x, int y) {
    kin_move(world, hero, level, x, y);
    if (tile(x, y, "Tile.opaque"))
        kin_set_terrain(world, level, x, y, kin_proto_find(world, "open_door"));
    KIN_EACH_AT (world, thing, level, x, y) {
        if (is_a(thing, "Container")) {
            SAY("You break the %s open.\n", kin_name(world, thing));
            spill(thing);
        }
    }
    KIN_EACH_AT (world, thing, level, x, y)
        if (is_a(thing, "Item") && kin_put(world, thing, hero) == KIN_OK)
            SAY("You pick up the %s.\n", kin_name(world, thing));
}

/* ---- Commands ---- */

static bool begin(uint32_t seed) {
    kin_world_free(world);
    world = kin_world_new(&(kin_world_desc){.seed = seed});
    hero = level = KIN_NO_ENTITY;
    return world != NULL;
}

kin_status cellar_new(uint32_t seed) {
    if (!begin(seed)) return KIN_ERR_MEMORY;
    if (kin_load_pack(world, PACK) != KIN_OK) return kin_error_status(world);
    level = kin_level_from(world, "cellar", 1);
    hero = kin_spawn(world, kin_proto_find(world, "adventurer"));
    kin_set_label(world, "hero", hero);
    kin_size size = kin_level_size(world, level);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            if (tile(x, y, "Tile.stairs") < 0) kin_move(world, hero, level, x, y);
    look_around();
    return kin_error_status(world);
}

kin_status cellar_resume(void) {
    if (!begin(0)) return KIN_ERR_MEMORY;
    kin_status status = kin_upgrade(world, SAVE, &(const char *){PACK}, 1);
    hero = kin_labelled(world, "hero");
    level = kin_where(world, hero).level;
    return status;
}

kin_status cellar_save(void) {
    return kin_save(world, SAVE);
}

const char *cellar_error(void) {
    return world ? kin_error(world) : "out of memory";
}

const char *cellar_move(int dx, int dy) {
    news[0] = '\0';
    int x = kin_where(world, hero).x + dx, y = kin_where(world, hero).y + dy;
    if (tile(x, y, "Tile.solid")) return news;
    kin_entity other = creature_at(x, y);
    if (!other.bits)
        step(x, y);
    else if (other.bits != hero.bits)
        strike(hero, other);
    end_turn();
    return news;
}

const char *cellar_move_toward(int x, int y) {
    kin_place from = kin_where(world, hero);
    return cellar_move(sign(x - from.x), sign(y - from.y));
}

const char *cellar_verb(int index) {
    kin_proto proto = kin_parent(world, carried(index));
    if (kin_unknown(world, proto)) return "Identify";
    return kin_proto_is(world, proto, kin_proto_find(world, "potion_healing")) ? "Drink" : "Drop";
}

const char *cellar_use(int index) {
    news[0] = '\0';
    kin_entity item = carried(index);
    if (!item.bits) return news;
    kin_proto proto = kin_parent(world, item);
    if (kin_unknown(world, proto)) {
        kin_identify(world, proto); /* renames every item of the prototype, wherever it is */
        SAY("The %s is a %s.\n", kin_look_name(world, proto), kin_name(world, item));
    } else if (strcmp(cellar_verb(index), "Drink") == 0) {
        SAY("You drink the %s, and your wounds close.\n", kin_name(world, item));
        set_health(hero, number(hero.bits, "Health.max"));
        kin_destroy(world, item);
    } else {
        SAY("You drop the %s.\n", kin_name(world, item));
        kin_set_place(world, item, kin_where(world, hero));
    }
    end_turn();
    return news;
}

/* ---- What the page shows ---- */

cellar_state cellar_outcome(void) {
    kin_place place = kin_where(world, hero);
    if (number(hero.bits, "Health.hp") == 0) return CELLAR_DEAD;
    return tile(place.x, place.y, "Tile.stairs") > 0 ? CELLAR_ESCAPED : CELLAR_PLAYING;
}

int cellar_width(void) {
    return kin_level_size(world, level).width;
}

int cellar_height(void) {
    return kin_level_size(world, level).height;
}

bool cellar_is_lit(int x, int y) {
    return kin_cell_bits(world, level, x, y) & LIT;
}

/* A component of the entity or else of the prototype. */
static const char *json_of(kin_entity entity, kin_proto proto, const char *component) {
    static char json[4096];
    size_t length = entity.bits ? kin_get_field(world, entity, component, json, sizeof json)
                                : kin_proto_get_field(world, proto, component, json, sizeof json);
    return length > 0 && length < sizeof json ? json : "null";
}

const char *cellar_cell(int x, int y, const char *component) {
    if (!(kin_cell_bits(world, level, x, y) & SEEN)) return "null";
    kin_entity top = KIN_NO_ENTITY;
    if (cellar_is_lit(x, y)) {
        KIN_EACH_AT (world, each, level, x, y) top = each;
        if (creature_at(x, y).bits) top = creature_at(x, y);
    }
    return json_of(top, kin_terrain(world, level, x, y), component);
}

const char *cellar_item(int index, const char *component) {
    return json_of(carried(index), KIN_NO_PROTO, component);
}

const char *cellar_hero(const char *component) {
    return json_of(hero, KIN_NO_PROTO, component);
}
