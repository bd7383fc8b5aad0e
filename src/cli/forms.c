#include "cli/forms.h"

#include "api/world.h"
#include "base/compress.h"
#include "base/replacement.h"
#include "save/folder.h"

#include <string.h>

bool names_folder(const char *path) {
    os_info info;
    return os_path_info(path, &info) ? info.type == OS_TYPE_FOLDER
                                     : *path && !path[path_folder_length(path)];
}

bool save_file_info(heap *heap, const char *path, os_info *info) {
    buffer space = {.heap = heap};
    const char *file = folder_save_path(path, &space);
    bool found = file && os_path_info(file, info) && info->type == OS_TYPE_FILE;
    buffer_free(&space);
    return found;
}

static bool holds_compressed_save(heap *heap, const char *path) {
    report unheard = {.heap = heap};
    buffer space = {.heap = heap};
    const char *file = folder_save_path(path, &space);
    input save = {0};
    char start[4] = {0};
    bool compressed = file && input_open_regular(&unheard, file, &save) &&
                      input_start(&unheard, &save, start, sizeof start) && is_compressed(start);
    input_close(&save);
    buffer_free(&space);
    report_clear(&unheard);
    return compressed;
}

static bool has_visible_entry(const char *path) {
    os_folder folder;
    const char *name = NULL;
    if (!os_folder_open(path, &folder)) return false;
    while (os_folder_next(folder, &name) && name && name[0] == '.') continue;
    bool found = name != NULL;
    os_folder_close(folder);
    return found;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

static bool choose_form(kin_world *world, kin_save_desc *desc) {
    const heading *source = &world->state.heading;
    const char *path = desc->path;
    os_info info;
    desc->folder = names_folder(path);
    if (save_file_info(&world->heap, path, &info)) {
        desc->compress = holds_compressed_save(&world->heap, path);
    } else if (desc->folder && has_visible_entry(path)) {
        return report_error(&world->report, KIN_ERR_IO, (position){.path = path},
                            "cannot write: it is a folder of other things; name a save within it");
    } else if (!desc->folder && has_extension(path, ".zst")) {
        desc->compress = true;
    } else if (desc->folder || !has_extension(path, ".json")) {
        desc->folder |= source->in_folder;
        desc->compress = source->compressed;
    }
    return !world->heap.failed;
}

kin_status save_as_found(kin_world *world, const char *path) {
    size_t length = path_folder_length(path);
    buffer folder = {.heap = &world->heap};
    os_info info;
    /* A folder's own save.json, named as such, stands for the folder. */
    if (world->state.heading.in_folder && strcmp(path + length, FOLDER_SAVE) == 0 &&
        os_path_info(path, &info) && buffer_printf(&folder, "%.*s.", (int)length, path))
        path = folder.bytes;
    kin_save_desc desc = {.path = path};
    kin_status status =
        choose_form(world, &desc) ? kin_save_with(world, &desc) : world_finish(world);
    buffer_free(&folder);
    return status;
}
