/* What the writer and the reader of a save agree on. */
#ifndef SAVE_FORMAT_H
#define SAVE_FORMAT_H

#include "base/hash.h"
#include "pack/sections.h"

/* The document's members, in order. Those from COMPONENTS on follow `section`. */
typedef enum member {
    MEMBER_KINDRED,
    MEMBER_FORMAT,
    MEMBER_GAME_VERSION,
    MEMBER_SEED,
    MEMBER_NEXT_UID,
    MEMBER_COMPONENTS,
    MEMBER_KINDS,
    MEMBER_PROTOTYPES,
    MEMBER_TABLES,
    MEMBER_MAPS,
    MEMBER_POOLS,
    MEMBER_LOOKS,
    MEMBER_ENTITIES,
    MEMBER_LEVELS,
    MEMBER_CONTENTS,
    MEMBER_LABELS,
    MEMBER_STREAMS,
    MEMBER_CHECKSUM,
    MEMBER_COUNT
} member;

INTERNAL const char *member_key(member member);

/* All the keys, by number. */
INTERNAL names member_keys(void);

#define EMPTY_SAVE "the save is empty"
#define NOT_A_SAVE "this is not a kindred save"

/* XXH3 of the document's compact form, up to and including `"checksum":`. */
typedef struct checksum_text {
    char text[17];
} checksum_text;

/* hasher_add() as the tap of a JSON reader. */
INTERNAL void checksum_add(void *hasher, const char *bytes, size_t size);
INTERNAL checksum_text checksum_so_far(hasher *hasher);

/* Reads the checksum member's value, which is next, and the end of the document. */
INTERNAL bool checksum_read(json_reader *json, report *report, const input *input, hasher *hasher);

/* Reports whatever keeps this from being a whole save with a checksum that holds. */
INTERNAL bool checksum_verify(report *report, const input *input);

/* Makes `input` the save's text in UTF-8, whatever an editor has made of it. That may take `text`,
 * an empty buffer, which must then outlive it. */
INTERNAL bool save_decode(report *report, input *input, buffer *text);

/* Whether the text has a run of zero bytes, as a crash leaves where data never reached the disk. */
INTERNAL bool save_has_zeros(heap *heap, const input *input);

INTERNAL definition_reader saved_prototype_read;
INTERNAL definition_writer saved_prototype_write;

#endif
