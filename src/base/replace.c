/* The new content goes to a temporary file beside the old one, and takes its name once on disk. */
#include "base/replacement.h"

#include <string.h>

enum { MOST_LINKS = 40, LONGEST_FILE_NAME = 255 };

bool replacement_refuse(replacement *job, const char *what, const char *why) {
    return report_error(job->report, KIN_ERR_IO, (position){.path = job->desc->path}, "%s: %s",
                        what, why);
}

bool replacement_fail(replacement *job, const char *what) {
    return !job->report->heap->failed && replacement_refuse(job, what, os_last_error().text);
}

/* ---- Names ----------------------------------------------------------------------------------- */

size_t path_folder_length(const char *path) {
    size_t length = strlen(path), drive = os_drive_length(path);
    while (length > drive && !os_is_separator(path[length - 1])) length--;
    return length;
}

bool path_with_suffix(buffer *name, const char *path, const char *suffix) {
    size_t size = strlen(path);
    size_t most = path_folder_length(path) + LONGEST_FILE_NAME - strlen(suffix);
    while (size > most || (size && (path[size] & 0xc0) == 0x80)) size--; /* whole characters */
    buffer_cut(name, 0);
    return buffer_add(name, path, size) && buffer_add_string(name, suffix);
}

static bool follow_symlink(replacement *job) {
    buffer *target = &job->target;
    char *next = heap_resize(target->heap, NULL, OS_MAX_PATH, 1);
    bool ok = next && (os_read_link(target->bytes, next) ||
                       replacement_fail(job, "cannot follow the link"));
    if (ok) buffer_cut(target, os_is_separator(next[0]) ? 0 : path_folder_length(target->bytes));
    ok = ok && buffer_add_string(target, next);
    heap_free(target->heap, next);
    return ok;
}

/* The last link may point to a file that does not exist yet. */
static bool find_real_path(replacement *job) {
    buffer *target = &job->target;
    if (!buffer_add_string(target, job->desc->path)) return false;
    os_info info;
    for (int links = 0; os_name_info(target->bytes, &info) && info.type == OS_TYPE_LINK; links++) {
        if (links == MOST_LINKS)
            return replacement_refuse(job, "cannot write", "too many symbolic links");
        if (!follow_symlink(job)) return false;
    }
    return buffer_add(&job->folder, target->bytes, path_folder_length(target->bytes)) &&
           buffer_add_string(&job->folder, ".");
}

static bool inspect_old(replacement *job) {
    job->has_old = os_path_info(job->desc->path, &job->old);
    if (!job->has_old)
        return os_last_cause() == OS_CAUSE_MISSING || replacement_fail(job, "cannot write");
    if (job->old.type == OS_TYPE_FILE) return true;
    return replacement_refuse(job, "cannot write",
                              job->old.type == OS_TYPE_FOLDER ? "it is a folder"
                                                              : "it is not a regular file");
}

/* ---- Writing --------------------------------------------------------------------------------- */

bool file_finish(os_file file, bool written) {
    if (written && os_sync(file)) return os_close(file);
    os_abandon(file);
    return false;
}

static bool write_piece(void *sink, const char *bytes, size_t size) {
    replacement *job = sink;
    if (job->write_failed) return false;
    job->write_failed = !os_write(job->out, bytes, size);
    return !job->write_failed || replacement_fail(job, "cannot write");
}

static bool write_temporary(replacement *job) {
    if (!os_duplicate(job->held, &job->out)) return replacement_fail(job, "cannot write");
    bool written = (!job->has_old ||
                    os_copy_access(job->report->heap, job->out, job->target.bytes, &job->old)) &&
                   job->desc->produce(job->desc->user, write_piece, job) && !job->write_failed;
    return file_finish(job->out, written) || (written && replacement_fail(job, "cannot write"));
}

static bool commit_replacement(replacement *job) {
    if (!temporary_is_held(job))
        return replacement_refuse(job, "cannot write",
                                  "another program removed the temporary file");
    if (!os_rename(job->temporary.bytes, job->target.bytes))
        return replacement_fail(job, "cannot replace");
    /* Sync the folder too: until then a power cut can undo the rename. */
    return os_folder_sync(job->folder.bytes) ||
           replacement_fail(job, "written, but a power cut could undo it");
}

bool replace_file(report *report, const replace_desc *desc) {
    if (!*desc->path)
        return report_fail(report, KIN_ERR_IO, "cannot write a file whose path is empty");
    replacement job = {.report = report, .desc = desc};
    buffer *paths[] = {&job.target, &job.folder, &job.temporary, &job.staging};
    for (size_t i = 0; i < COUNT_OF(paths); i++) paths[i]->heap = report->heap;

    bool ok = inspect_old(&job) && find_real_path(&job) && temporary_claim(&job);
    if (ok) {
        /* The writers who went first have changed the old file. */
        ok = inspect_old(&job) && write_temporary(&job) && backups_take_old(&job) &&
             commit_replacement(&job);
        temporary_release(&job);
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) buffer_free(paths[i]);
    return ok;
}
