/* What the writer and the reader of a save agree on. */
#ifndef SAVE_FORMAT_H
#define SAVE_FORMAT_H

#include "base/hash.h"
#include "pack/sections.h"

/* The document's members, in order: M(NAME, key, the first format that has it, code). The heading
 * is all that comes before SEED. Those from TYPES on follow `section`. A member of the state
 * of play has the functions code_read and code_write, which this list declares and calls. */
// clang-format off
#define SAVE_MEMBERS(M) \
    M(KINDRED, "kindred", 1, ) \
    M(FORMAT, "format_version", 1, ) \
    M(GAME_VERSION, "game_version", 1, ) \
    M(PACKS, "packs", 2, ) \
    M(SUMMARY, "summary", 2, ) \
    M(SEED, "seed", 1, ) \
    M(NEXT_UID, "next_uid", 1, ) \
    M(PARTS, "parts", 2, ) \
    M(TYPES, "types", 2, ) \
    M(COMPONENTS, "components", 1, ) \
    M(KINDS, "kinds", 1, ) \
    M(PROTOTYPES, "prototypes", 1, ) \
    M(TABLES, "tables", 1, ) \
    M(MAPS, "maps", 1, ) \
    M(POOLS, "appearances", 1, ) \
    M(LAYERS, "layers", 2, ) \
    PLAY_MEMBERS(M) \
    M(CHECKSUM, "checksum", 1, )

#define PLAY_MEMBERS(M) \
    M(LOOKS, "looks", 1, looks) \
    M(ENTITIES, "entities", 1, entities) \
    M(LEVELS, "levels", 1, levels) \
    M(CONTENTS, "contents", 1, contents) \
    M(SLEEPING, "sleeping", 2, sleeping) \
    M(LABELS, "labels", 1, labels) \
    M(STREAMS, "streams", 1, streams) \
    M(RENAMES, "renames", 2, old_names)
// clang-format on

#define MEMBER_NAME(name, ...) MEMBER_##name,
typedef enum member { SAVE_MEMBERS(MEMBER_NAME) MEMBER_COUNT } member;

INTERNAL bool member_is_in(member member, uint32_t format);
INTERNAL const char *member_key(member member);

/* All the keys, by number. */
INTERNAL names member_keys(void);

/* Reports that the save lacks this member, and returns false. */
INTERNAL bool member_missing(reading *reading, const input *input, member member);

/* Reads the next value, as a member of the heading. */
INTERNAL bool heading_read_member(reading *reading, member member, heading *heading,
                                  uint32_t *game_version);

/* A save is resolved twice, and has what play has added, so it may expand to more than packs. */
#define SAVE_EXPANSION UINT64_C(4)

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

/* A save's text in UTF-8, whatever zstd or an editor has made of it. */
typedef struct save_text {
    input input;  /* borrows `bytes`, or the raw input if that is the text already */
    buffer bytes; /* the caller frees it, after a failure too */
    size_t enough;
    bool compressed, partial;
} save_text;

/* The file to read, or what messages call a save in memory. NULL if memory runs out. */
INTERNAL const char *save_path_of(const kin_source *source, buffer *space);

/* Of a compressed save it may stop after `enough` bytes, and the text is then `partial`. */
INTERNAL bool save_decode(report *report, const input *raw, size_t enough, save_text *text);

/* If the report is of damage and the text has a run of zero bytes, makes that its one error. */
INTERNAL bool save_blame_zeros(report *report, const input *input);

INTERNAL definition_reader saved_prototype_read;
INTERNAL definition_writer saved_prototype_write;

/* The same, without its edits and its supply from play. */
INTERNAL definition_writer filed_prototype_write;

/* Reads only those two, into a prototype that has the rest. */
INTERNAL definition_reader played_prototype_read;

/* The definitions of one member, from TYPES to LAYERS. */
typedef struct saved_section {
    const names *ids;
    definition_writer *write;
} saved_section;
INTERNAL saved_section saved_section_of(const state *state, member member);

/* Reports JSON that is nested too deeply to be read back. */
INTERNAL bool save_check_depth(report *report, uint32_t depth);

/* Makes a part of the one value that `write` writes; `lines` is as in a json_style. */
typedef bool part_writer(writing *writing, const state *state, const void *user);
INTERNAL bool save_write_part(const state *state, part_writer *write, const void *user,
                              uint8_t lines, part *made);

#endif
