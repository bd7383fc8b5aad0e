/* The form in which a save is written: a file or a folder, plain or compressed. */
#ifndef CLI_FORMS_H
#define CLI_FORMS_H

#include "base/os.h"

/* Whether `path` is a folder, or ends in a slash. */
bool names_folder(const char *path);

bool has_extension(const char *path, const char *extension);

/* Describes the file at `path` or, in a save folder, its save.json. False if there is none. */
bool save_file_info(heap *heap, const char *path, os_info *info);

/* A save that is written over keeps its form. A new one takes that of the save that the world came
 * from, unless `path` names a folder, or ends in ".json" or ".zst" and so means one file, plain or
 * compressed. A folder that has other things in it, and no save, is refused. */
kin_status save_as_found(kin_world *world, const char *path);

#endif
