#include "base/files.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

static position whole_file(const char *path) {
    return (position){.path = path};
}

/* Reports the call to the operating system that has just failed. */
static bool cannot_read(report *report, const char *path) {
    kin_status status = os_last_cause() == OS_CAUSE_MISSING ? KIN_ERR_NOT_FOUND : KIN_ERR_IO;
    if (!*path) return report_fail(report, status, "cannot read a file whose path is empty");
    return report_error(report, status, whole_file(path), "cannot read: %s", os_last_error().text);
}

/* ---- Listing --------------------------------------------------------------------------------- */

typedef struct found_file {
    const char *path;
    uint64_t identity;
} found_file;

typedef struct walk {
    report *report;
    arena *arena;
    path_vec folders; /* in the order of their visits */
    hashmap known_folders;
    VEC(found_file) files;
} walk;

static uint64_t identity_of(const os_info *info) {
    const uint64_t identity[] = {info->device, info->inode};
    return hash_bytes(identity, sizeof identity, 0);
}

static bool is_json(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && strlen(suffix) == strlen(".json") && spelling_alike(suffix, ".json");
}

static const char *join(walk *walk, const char *folder, const char *name) {
    size_t folder_size = strlen(folder);
    while (folder_size && os_is_separator(folder[folder_size - 1])) folder_size--;
    /* "C:" is the working folder of that drive, and "C:/" its root. */
    bool is_drive = folder_size == os_drive_length(folder) && !folder[folder_size];
    size_t name_size = strlen(name) + 1;
    char *path = arena_new(walk->report->heap, walk->arena, folder_size + 1 + name_size, 1);
    if (!path) return NULL;
    memcpy(path, folder, folder_size); /* NOLINT(bugprone-not-null-terminated-result) */
    if (!is_drive) path[folder_size++] = '/';
    memcpy(path + folder_size, name, name_size);
    return path;
}

static bool add_file(walk *walk, const char *path, const os_info *info) {
    return vec_push(walk->report->heap, &walk->files, (found_file){path, identity_of(info)});
}

static bool add_folder(walk *walk, const char *path, const os_info *info) {
    heap *heap = walk->report->heap;
    if (hashmap_get(&walk->known_folders, identity_of(info)) != NOT_FOUND) return true;
    return hashmap_put(heap, &walk->known_folders, identity_of(info), 0) &&
           vec_push(heap, &walk->folders, path);
}

static bool add_entry(walk *walk, const char *path) {
    os_info info;
    if (!os_path_info(path, &info)) {
        /* Any other failure could be hiding a folder of data. */
        bool nothing_there =
            os_last_cause() == OS_CAUSE_MISSING || os_last_cause() == OS_CAUSE_LINK_LOOP;
        return (nothing_there && !is_json(path)) || cannot_read(walk->report, path);
    }
    if (info.type == OS_TYPE_FOLDER) return add_folder(walk, path, &info);
    if (!is_json(path)) return true;
    if (info.type == OS_TYPE_FILE) return add_file(walk, path, &info);
    /* To read a pipe that nobody writes to is to wait for ever. */
    report_warning(walk->report, whole_file(path), "skipped, because it is not a regular file");
    return true;
}

static bool read_folder(walk *walk, const char *path, path_vec *entries) {
    os_folder folder;
    if (!os_folder_open(path, &folder)) return cannot_read(walk->report, path);
    bool ok = true;
    while (ok) {
        const char *name;
        ok = os_folder_next(folder, &name) || cannot_read(walk->report, path);
        if (!name) break;
        if (name[0] == '.') continue;
        const char *entry = join(walk, path, name);
        ok = entry && vec_push(walk->report->heap, entries, entry);
    }
    os_folder_close(folder);
    return ok;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const found_file *)a)->path, ((const found_file *)b)->path);
}

static bool visit_folder(walk *walk, const char *path) {
    path_vec entries = {0};
    bool ok = read_folder(walk, path, &entries);
    /* Sorted, so that a folder with two names goes by the same one on every file system. */
    if (entries.count) qsort(entries.at, entries.count, sizeof *entries.at, compare_paths);
    for (uint32_t i = 0; i < entries.count; i++) ok = add_entry(walk, entries.at[i]) && ok;
    vec_free(walk->report->heap, &entries);
    return ok;
}

static bool list_unseen(walk *walk, path_vec *paths, hashmap *seen) {
    heap *heap = walk->report->heap;
    if (walk->files.count)
        qsort(walk->files.at, walk->files.count, sizeof *walk->files.at, compare_files);
    VEC_EACH (const found_file, file, &walk->files) {
        if (hashmap_get(seen, file->identity) != NOT_FOUND)
            report_warning(walk->report, whole_file(file->path),
                           "this file is given more than once; it is read only the first time");
        else if (!hashmap_put(heap, seen, file->identity, 0) || !vec_push(heap, paths, file->path))
            return false;
    }
    return true;
}

bool files_list(report *report, const char *pack, arena *arena, path_vec *paths, hashmap *seen) {
    os_info info;
    if (!os_path_info(pack, &info)) return cannot_read(report, pack);

    walk walk = {.report = report, .arena = arena};
    const char *root = arena_string(report->heap, arena, pack);
    bool ok = root && (info.type == OS_TYPE_FOLDER ? add_folder : add_file)(&walk, root, &info);
    for (uint32_t i = 0; i < walk.folders.count; i++)
        ok = visit_folder(&walk, walk.folders.at[i]) && ok;
    ok = list_unseen(&walk, paths, seen) && ok;

    vec_free(report->heap, &walk.folders);
    hashmap_free(report->heap, &walk.known_folders);
    vec_free(report->heap, &walk.files);
    return ok;
}

/* ---- Reading --------------------------------------------------------------------------------- */

enum { READ_STEP = 65536 };

static bool open_file(report *report, const char *path, os_file *file, os_info *info) {
    if (!os_open(path, file)) return cannot_read(report, path);
    if (!os_file_info(*file, info))
        cannot_read(report, path);
    else if (info->type == OS_TYPE_FOLDER)
        report_error(report, KIN_ERR_IO, whole_file(path), "expected a file, found a folder");
    else
        return true;
    os_abandon(*file);
    return false;
}

/* `expected` is only a guess: a pipe has no size, and a file may be growing. */
static bool read_all(report *report, const char *path, os_file file, uint64_t expected,
                     buffer *content) {
    while (expected <= KIN_MAX_FILE_SIZE) {
        /* One byte more shows whether the file ends there. */
        size_t wanted = (size_t)expected - content->size + 1;
        size_t got;
        if (!buffer_reserve(content, wanted)) return false;
        if (!os_read(file, content->bytes + content->size, wanted, &got))
            return cannot_read(report, path);
        content->size += got;
        content->bytes[content->size] = '\0';
        if (got < wanted) return true;
        if (content->size > KIN_MAX_FILE_SIZE) break;
        expected = content->size + READ_STEP;
        if (expected > KIN_MAX_FILE_SIZE) expected = KIN_MAX_FILE_SIZE;
    }
    return report_error(report, KIN_ERR_LIMIT, whole_file(path),
                        "the file is larger than the limit of %d MiB", KIN_MAX_FILE_SIZE >> 20);
}

static bool read_and_close(report *report, const char *path, os_file file, uint64_t expected,
                           buffer *content) {
    bool ok = read_all(report, path, file, expected, content);
    os_abandon(file);
    if (!ok) buffer_free(content);
    return ok;
}

bool files_read(report *report, const char *path, buffer *content) {
    os_file file;
    os_info info = {0};
    return open_file(report, path, &file, &info) &&
           read_and_close(report, path, file, info.size, content);
}

bool input_open(report *report, const char *path, input *input) {
    *input = input_from_memory(path, NULL, 0);
    input->piped.heap = report->heap;
    os_file file;
    os_info info = {0};
    if (!open_file(report, path, &file, &info)) return false;
    if (info.type == OS_TYPE_FILE) {
        input->text = NULL;
        input->file = file;
        input->is_open = true;
        return true;
    }
    if (!read_and_close(report, path, file, 0, &input->piped)) return false;
    input->text = input->piped.bytes;
    input->size = input->piped.size;
    return true;
}

bool input_open_regular(report *report, const char *path, input *input) {
    *input = (struct input){.path = path};
    os_info info;
    input->is_open = os_open_at_once(path, &input->file);
    if (!input->is_open || !os_file_info(input->file, &info))
        cannot_read(report, path);
    else if (info.type != OS_TYPE_FILE)
        report_error(report, KIN_ERR_IO, whole_file(path), "expected a file, found a %s",
                     info.type == OS_TYPE_FOLDER ? "folder" : "pipe or a device");
    else
        return true;
    input_close(input);
    return false;
}

bool input_stream(report *report, const input *input, kin_write_fn *write, void *user) {
    if (input->text) return write(user, input->text, input->size);
    char *piece = heap_resize(report->heap, NULL, READ_STEP, 1);
    bool ok = piece != NULL;
    size_t got = READ_STEP;
    for (uint64_t offset = 0; ok && got == READ_STEP; offset += READ_STEP)
        ok = (os_read_at(input->file, offset, piece, READ_STEP, &got) ||
              cannot_read(report, input->path)) &&
             write(user, piece, got);
    heap_free(report->heap, piece);
    return ok;
}

uint64_t input_size(const input *input) {
    os_info info;
    if (input->text) return input->size;
    return os_file_info(input->file, &info) ? info.size : 0;
}

bool input_start(report *report, const input *input, char *bytes, size_t size) {
    if (!input->text)
        return os_read_at(input->file, 0, bytes, size, &size) || cannot_read(report, input->path);
    memcpy(bytes, input->text, size < input->size ? size : input->size);
    return true;
}

void input_close(input *input) {
    if (input->is_open) os_abandon(input->file);
    buffer_free(&input->piped);
    *input = input_from_memory(input->path, NULL, 0);
}
