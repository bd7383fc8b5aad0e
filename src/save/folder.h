/* Save folders. A folder has a save.json, with all that is awake, and the parts that it names: the
 * definitions, the index of the sleeping blocks, and through that each block. */
#ifndef SAVE_FOLDER_H
#define SAVE_FOLDER_H

#include "base/files.h"
#include "rogue/state.h"

struct definitions;

#define FOLDER_SAVE "save.json"

/* What a world has written or checked in one folder, and so need not write again. */
typedef struct known_parts {
    os_info folder;
    hashmap sizes; /* by hash */
} known_parts;

/* The parts beside one file. Start one with folder_open(). */
typedef struct folder_parts {
    report *report;
    known_parts *known;
    buffer path; /* of the folder, with its slash, and then of the latest file asked for */
    size_t length;
} folder_parts;

/* Adds the path of the folder's save.json to `path`. */
INTERNAL bool folder_name_save(const char *folder, buffer *path);

/* The file that a load of `path` reads: save.json if it is a folder. NULL if memory runs out. */
INTERNAL const char *folder_save_path(const char *path, buffer *space);

/* Reports a `path` that is a folder with no `save_path` in it. That is no KIN_ERR_NOT_FOUND, on
 * which a game would start anew, and save over whatever the folder has. */
INTERNAL bool folder_check_save(report *report, const char *path, const char *save_path);

/* `known` forgets what it has of any other folder. Close it even if memory runs out. */
INTERNAL bool folder_open(folder_parts *folder, report *report, const char *save_path,
                          known_parts *known);
INTERNAL void folder_close(folder_parts *folder);

/* The path of a file in the folder, until the next call; "" if memory runs out. */
INTERNAL const char *folder_file(folder_parts *folder, const char *name);

/* part_read(), after which the part is known. */
INTERNAL bool folder_read_part(folder_parts *folder, uint64_t hash, part *read, buffer *text);

/* Whether the part is known, and still there at its size. */
INTERNAL bool folder_has_part(folder_parts *folder, uint64_t hash);

/* Adds to `named` the parts that a save names, if it is intact. If `sound`, each must be so too,
 * and those in `named` already are taken to be. It reports nothing. */
INTERNAL bool folder_list_parts(folder_parts *folder, const char *save_path, uint32_t game_version,
                                bool sound, hashmap *named);

/* save_is_intact(), and so are any parts that it names. */
INTERNAL bool save_is_whole(heap *heap, const char *path);

/* The "parts" member, which is null in a save that is one file. */
typedef struct folder_names {
    bool in_folder;
    uint64_t definitions, sleeping;
} folder_names;
INTERNAL bool folder_names_read(reading *reading, folder_names *names);
INTERNAL void folder_names_write(json_writer *json, const folder_names *names);
INTERNAL bool part_name_read(reading *reading, const json_node *node, const char *what,
                             uint64_t *hash);

/* These make `state->definitions` and `state->blocks.index`, unless they are there. */
INTERNAL bool definitions_part_make(state *state);
INTERNAL bool sleeping_part_make(state *state);

/* Whether the first would give a part with this hash. */
INTERNAL bool definitions_have_hash(const state *state, uint64_t hash);

/* Notes the definitions in this part, after those of save.json. `text` and `input` are empty, and
 * last until the definitions are read. */
INTERNAL bool definitions_part_note(struct definitions *definitions, folder_parts *folder,
                                    uint64_t hash, buffer *text, input *input);

/* Reads the index of the blocks, and each block, in the terms of `outer`. */
INTERNAL bool sleeping_part_read(const reading *outer, state *state, folder_parts *folder,
                                 uint64_t hash);

/* Writes save.json, once those two are made; fails as save_write() does. */
INTERNAL bool save_write_awake(const state *state, kin_write_fn *write, void *user);

typedef struct folder_desc {
    const char *path;
    bool compress;
    uint32_t backups, game_version;
} folder_desc;

/* Writes the parts that are new, replaces save.json, and deletes the parts that nothing names. */
INTERNAL bool folder_write(state *state, known_parts *known, const folder_desc *desc);

#endif
