/* A game's data, as a model that changes at random from one edition to the next. */
#ifndef TESTS_UPGRADE_EDITION_H
#define TESTS_UPGRADE_EDITION_H

#include "base/buffer.h"
#include "rogue/streams.h"

enum { EDITION_COMPONENTS = 5, EDITION_FIELDS = 3, EDITION_PROTOS = 14 };

typedef enum fate { FATE_DEFINED, FATE_MISSING, FATE_CUT, FATE_MERGED } fate;

/* A prototype, component or field. Number 2 of those is "p2_0", then "p2_1" once renamed. */
typedef struct item {
    fate fate;
    int version;
    int into;         /* the item that it is merged into, if that is defined */
    uint64_t content; /* the seed of all else about it */
} item;

typedef struct edition {
    item protos[EDITION_PROTOS], components[EDITION_COMPONENTS];
    item fields[EDITION_COMPONENTS][EDITION_FIELDS];
    uint64_t catalog; /* the seed of the kind, the tables and the pool */
} edition;

edition edition_first(stream *dice);
void edition_change(edition *edition, stream *dice);

/* Appends it as a pack, with ' for ". Most are valid. */
void edition_write(const edition *edition, buffer *pack);

/* Appends the path of a field, and a value or a relative edit for it. Either may be unknown. */
void edition_edit(const edition *edition, stream *dice, buffer *path, buffer *value);

#endif
