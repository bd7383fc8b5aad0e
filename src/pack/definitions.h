/* Reading definitions that may refer to one another in any order. A first pass notes only where
 * each one is. Once every id is known, a second reads them one at a time, so no more than one tree
 * is ever in memory. Packs and saves are both read this way. */
#ifndef PACK_DEFINITIONS_H
#define PACK_DEFINITIONS_H

#include "pack/load_order.h"
#include "pack/sections.h"
#include "schema/declare.h"

typedef enum section {
    SECTION_TYPES,
    SECTION_COMPONENTS,
    SECTION_KINDS,
    SECTION_PROTOTYPES,
    SECTION_TABLES,
    SECTION_MAPS,
    SECTION_POOLS,
    SECTION_LAYERS,
    SECTION_LEGENDS, /* not in a save */
    SECTION_COUNT
} section;

typedef struct definition {
    const char *id;
    position at;
    const input *input;
    data_file *file; /* NULL in a save */
    json_location location;
    uint32_t number; /* NOT_FOUND if it is not to be read */
    patching patch;
    bool replaces; /* it says so, whether or not there is anything to replace */
    bool dropped;  /* a later one replaces it, or what it patches */
    bool anew;     /* as in a proto */
} definition;

typedef struct definitions {
    state *state;
    reading reading; /* its JSON reader is the second pass's */
    VEC(definition) of[SECTION_COUNT];
    load_order *order; /* NULL in a save, as the next is */
    data_file *file;   /* that the first pass is in */
    uint64_t noted_to; /* in the latest input: the start of the last definition that is whole */
    unread unread;
    arena arena;
} definitions;

/* The first pass over one section, which is the next value of `scan`. False if it is no object. */
INTERNAL bool definitions_note(definitions *definitions, section section, const char *key,
                               json_reader *scan, const input *input);

/* Takes back all that the first pass noted in `input`, which is the latest. */
INTERNAL void definitions_forget(definitions *definitions, const input *input);

/* Whether it noted patches there, and nothing else. */
INTERNAL bool definitions_only_patch(const definitions *definitions, const input *input);

/* Puts them in the order of their files, and drops those of files that are left out. */
INTERNAL bool definitions_sort(definitions *definitions);

/* The second pass, in three steps. A prototype takes the number that its id has in `claims`, if
 * any; `claims` may be NULL. Each returns false only if memory runs out. */
INTERNAL bool definitions_declare(definitions *definitions, const names *claims);
INTERNAL bool definitions_read_schema(definitions *definitions);
INTERNAL bool definitions_read_rest(definitions *definitions, definition_reader *read_prototype);

/* For a definition that an error keeps from being added. */
static inline void definitions_lose(definitions *definitions, const definition *definition) {
    unread_add(definitions->state->store.heap, &definitions->unread, definition->id);
}

INTERNAL void definitions_free(definitions *definitions);

/* Enters the next value if it is an object; else reports that `what` should be, and skips it. */
INTERNAL bool enter_object(const reading *reading, json_reader *scan, const input *input,
                           const char *what);

#endif
