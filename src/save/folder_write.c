/* Writing a save folder. Parts never change and save.json is replaced in one step, so a crash
 * leaves the whole old save or the whole new one, and at worst some parts that the next save
 * deletes. */
#include "base/compress.h"
#include "base/replacement.h"
#include "save/folder.h"
#include "save/format.h"
#include "save/save.h"

#define FOLDER_LOCK FOLDER_SAVE "~lock"
#define KEPT_LIST_SUFFIX ".parts"

typedef struct folder_writer {
    state *state;
    const folder_desc *desc;
    folder_parts folder;
    buffer save_path;
    hashmap current; /* the parts that the new save names */
    hashmap whole;   /* those of older saves that have proved whole */
    hashmap named;   /* those that the backups name */
    bool locked;
} folder_writer;

static bool folder_fails(folder_writer *writer, const char *what) {
    return !writer->folder.report->heap->failed &&
           report_error(writer->folder.report, KIN_ERR_IO, (position){.path = writer->desc->path},
                        "%s: %s", what, os_last_error().text);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static bool produce_bytes(void *bytes, kin_write_fn *write, void *sink) {
    return write(sink, ((const part *)bytes)->bytes, ((const part *)bytes)->size);
}

static bool is_replaceable(void *user, const char *path) {
    (void)user, (void)path;
    return true;
}

static bool write_whole_file(folder_writer *writer, const char *name, const part *bytes) {
    const char *path = folder_file(&writer->folder, name);
    return *path &&
           replace_file(writer->folder.report,
                        &(replace_desc){path, produce_bytes, is_replaceable, (void *)bytes, 0});
}

/* Another world may have written it: a copy of this one, say, that has saved and is gone. */
static bool finds_part(folder_writer *writer, uint64_t hash) {
    report *report = writer->folder.report, unheard = {.heap = report->heap};
    part read = {0};
    writer->folder.report = &unheard;
    bool found = folder_read_part(&writer->folder, hash, &read, NULL);
    writer->folder.report = report;
    part_free(report->heap, &read);
    report_clear(&unheard);
    return found;
}

static bool provide_part(folder_writer *writer, const part *part) {
    heap *heap = writer->folder.report->heap;
    return hashmap_put(heap, &writer->current, part->hash, 0) &&
           (folder_has_part(&writer->folder, part->hash) || finds_part(writer, part->hash) ||
            (!heap->failed && write_whole_file(writer, part_name_of(part->hash).text, part) &&
             hashmap_put(heap, &writer->folder.known->sizes, part->hash, (uint32_t)part->size)));
}

static bool provide_parts(folder_writer *writer) {
    state *state = writer->state;
    VEC_EACH (block *const, each, &state->blocks.all)
        if (!provide_part(writer, &(*each)->body)) return false;
    return definitions_part_make(state) && provide_part(writer, &state->definitions) &&
           sleeping_part_make(state) && provide_part(writer, &state->blocks.index);
}

static bool produce_awake(void *writer, kin_write_fn *write, void *sink) {
    return save_write_awake(((folder_writer *)writer)->state, write, sink);
}

static bool produce_save(void *user, kin_write_fn *write, void *sink) {
    const folder_writer *writer = user;
    return writer->desc->compress
               ? compress_stream(writer->folder.report, produce_awake, user, write, sink)
               : produce_awake(user, write, sink);
}

/* What the new save names has just been seen to, and is most often all that an old one does. */
static bool is_whole_save(void *user, const char *path) {
    folder_writer *writer = user;
    heap *heap = writer->folder.report->heap;
    return hashmap_put(heap, &writer->whole, writer->state->definitions.hash, 0) &&
           hashmap_put(heap, &writer->whole, writer->state->blocks.index.hash, 0) &&
           folder_list_parts(&writer->folder, path, writer->desc->game_version, true,
                             &writer->whole);
}

/* ---- Deleting -------------------------------------------------------------------------------- */

/* The names in a folder that matter here, each followed by a NUL. */
typedef struct folder_listing {
    buffer parts; /* all of them, a line each */
    buffer spare; /* those that the new save does not name, and temporary files of parts */
    buffer saves; /* its backups, and saves that were kept aside */
} folder_listing;

#define NAMES_EACH(name, list)                                                          \
    for (const char *name = (list)->bytes; name && name < (list)->bytes + (list)->size; \
         name += strlen(name) + 1)

static bool has_prefix(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool is_backup_name(const char *name) {
    size_t length = strlen(FOLDER_SAVE BACKUP_SUFFIX);
    return has_prefix(name, FOLDER_SAVE BACKUP_SUFFIX) &&
           !name[length + strspn(name + length, "0123456789")];
}

static bool is_kept_save_name(const char *name) {
    return has_prefix(name, FOLDER_SAVE) && strstr(name, UNREADABLE_SUFFIX) &&
           !strstr(name, KEPT_LIST_SUFFIX);
}

static bool list_folder(folder_writer *writer, folder_listing *listing) {
    os_folder folder;
    if (!os_folder_open(folder_file(&writer->folder, "."), &folder)) return false;
    const char *name;
    bool ok;
    while ((ok = os_folder_next(folder, &name)) && name) {
        uint64_t hash;
        const char *rest = part_name_parse(name, &hash);
        if (rest && !*rest) buffer_printf(&listing->parts, "%s\n", name);
        if (rest && (*rest ? writer->locked && has_prefix(rest, "~new")
                           : hashmap_get(&writer->current, hash) == NOT_FOUND))
            buffer_add(&listing->spare, name, strlen(name) + 1);
        if (is_backup_name(name) || is_kept_save_name(name))
            buffer_add(&listing->saves, name, strlen(name) + 1);
    }
    os_folder_close(folder);
    return ok && !writer->folder.report->heap->failed;
}

/* Nothing can tell what an unreadable save names, so it keeps all the parts that were there when it
 * was first seen. A file beside it lists them. */
static bool keep_parts_aside(folder_writer *writer, const char *save,
                             const folder_listing *listing) {
    heap *heap = writer->folder.report->heap;
    buffer name = {.heap = heap}, list = name;
    os_info info;
    bool ok = buffer_printf(&name, "%s" KEPT_LIST_SUFFIX, save);
    if (ok && !os_name_info(folder_file(&writer->folder, name.bytes), &info))
        ok = os_last_cause() == OS_CAUSE_MISSING &&
             write_whole_file(writer, name.bytes,
                              &(part){.bytes = listing->parts.bytes, .size = listing->parts.size});
    ok = ok && files_read(writer->folder.report, folder_file(&writer->folder, name.bytes), &list);
    uint64_t hash;
    for (const char *at = buffer_string(&list); ok && *at; at++)
        if (part_name_parse(at, &hash)) ok = hashmap_put(heap, &writer->current, hash, 0);
    buffer_free(&name);
    buffer_free(&list);
    return ok;
}

/* Adds what the older saves need to `current`. False if that cannot be known. */
static bool keep_older_parts(folder_writer *writer, const folder_listing *listing) {
    buffer path = {.heap = writer->folder.report->heap};
    bool ok = true;
    NAMES_EACH (name, &listing->saves)
        if (!is_backup_name(name)) ok &= keep_parts_aside(writer, name, listing);
    NAMES_EACH (name, &listing->saves) {
        buffer_cut(&path, 0);
        if (ok && listing->spare.size && is_backup_name(name))
            ok = buffer_add_string(&path, folder_file(&writer->folder, name)) &&
                 folder_list_parts(&writer->folder, path.bytes, 0, false, &writer->named);
    }
    buffer_free(&path);
    return ok;
}

/* A file with a part's name is kindred's only if it is that part. */
static void delete_spare(folder_writer *writer, const char *name) {
    uint64_t hash = 0;
    bool temporary = *part_name_parse(name, &hash);
    part read = {0};
    if (!temporary && (hashmap_get(&writer->current, hash) != NOT_FOUND ||
                       hashmap_get(&writer->named, hash) != NOT_FOUND))
        return;
    if (temporary || folder_has_part(&writer->folder, hash) ||
        folder_read_part(&writer->folder, hash, &read, NULL))
        os_remove(folder_file(&writer->folder, name));
    part_free(writer->folder.report->heap, &read);
}

/* The save is done by now. What goes wrong here only leaves files for the next one to delete. */
static void delete_unnamed(folder_writer *writer) {
    report *report = writer->folder.report, unheard = {.heap = report->heap};
    writer->folder.report = &unheard;
    folder_listing listing = {
        {.heap = report->heap}, {.heap = report->heap}, {.heap = report->heap}};
    if (list_folder(writer, &listing) &&
        hashmap_put(report->heap, &writer->named, writer->state->blocks.index.hash, 0) &&
        keep_older_parts(writer, &listing))
        NAMES_EACH (name, &listing.spare)
            if (!report->heap->failed) delete_spare(writer, name);
    buffer_free(&listing.parts);
    buffer_free(&listing.spare);
    buffer_free(&listing.saves);
    report_clear(&unheard);
    report->heap->failed = false;
    writer->folder.report = report;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool make_folder(folder_writer *writer) {
    const char *path = writer->desc->path;
    os_info info;
    if (os_path_info(path, &info))
        return info.type == OS_TYPE_FOLDER ||
               report_error(writer->state->store.report, KIN_ERR_IO, (position){.path = path},
                            "cannot write a save folder: there is a file of that name");
    buffer parent = {.heap = writer->state->store.heap};
    bool made = buffer_printf(&parent, "%s/..", path) &&
                (os_make_folder(path) || os_last_cause() == OS_CAUSE_EXISTS) &&
                os_folder_sync(parent.bytes);
    if (!made) folder_fails(writer, "cannot make the folder");
    buffer_free(&parent);
    return made;
}

/* One writer must not delete the parts that another has written and is yet to name. */
static bool lock_folder(folder_writer *writer, os_file *lock) {
    const char *path = folder_file(&writer->folder, FOLDER_LOCK);
    if (!os_open_to_lock(path, lock) &&
        !(os_last_cause() == OS_CAUSE_MISSING &&
          (os_create(path, 0666, lock) || os_open_to_lock(path, lock))))
        return folder_fails(writer, "cannot write");
    os_lock_result result = os_lock(*lock);
    writer->locked = result == OS_LOCK_HELD;
    if (result != OS_LOCK_FAILED) return true;
    os_abandon(*lock);
    return folder_fails(writer, "cannot lock the folder");
}

bool folder_write(state *state, known_parts *known, const folder_desc *desc) {
    report *report = state->store.report;
    folder_writer writer = {state, desc, {.report = report}, .save_path.heap = report->heap};
    os_file lock;
    bool ok = make_folder(&writer) && folder_name_save(desc->path, &writer.save_path) &&
              folder_open(&writer.folder, report, writer.save_path.bytes, known) &&
              lock_folder(&writer, &lock);
    if (ok) {
        ok = provide_parts(&writer) &&
             replace_file(report, &(replace_desc){writer.save_path.bytes, produce_save,
                                                  is_whole_save, &writer, desc->backups});
        if (ok) delete_unnamed(&writer);
        os_abandon(lock);
    }
    folder_close(&writer.folder);
    buffer_free(&writer.save_path);
    hashmap_free(report->heap, &writer.current);
    hashmap_free(report->heap, &writer.whole);
    hashmap_free(report->heap, &writer.named);
    return ok;
}
