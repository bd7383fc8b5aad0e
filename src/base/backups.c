/* What becomes of the file that is replaced. It gains a second name rather than moving, so that its
 * own never stands empty. */
#include "base/files.h"
#include "base/hash.h"
#include "base/replacement.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { COPY_STEP = 8192, LONGEST_SUFFIX = 32 };

static bool copy_content(heap *heap, os_file from, os_file to) {
    char *piece = heap_resize(heap, NULL, COPY_STEP, 1);
    bool ok = piece != NULL;
    for (size_t got = COPY_STEP; ok && got == COPY_STEP;)
        ok = os_read(from, piece, COPY_STEP, &got) && os_write(to, piece, got);
    heap_free(heap, piece);
    return ok;
}

/* Gives the content of `path` the staging name too. Not every file system has hard links. */
static bool stage_file(replacement *job, const char *path, const os_info *info) {
    heap *heap = job->report->heap;
    if (os_link(path, job->staging.bytes)) return true;
    os_file from;
    os_file to;
    if (!os_open_at_once(path, &from)) return false;
    bool copied =
        os_create(job->staging.bytes, info->permissions, &to) &&
        file_finish(to, os_copy_access(heap, to, path, info) && copy_content(heap, from, to));
    os_abandon(from);
    return copied;
}

/* ---- Files that cannot be read --------------------------------------------------------------- */

/* Where the disk will not give the content, the file's identity serves. */
static uint64_t fingerprint_file(heap *heap, const char *path, const os_info *info) {
    report unheard = {.heap = heap};
    input input = {0};
    hasher *hasher = hasher_new(heap);
    bool hashed = hasher && input_open_regular(&unheard, path, &input) &&
                  input_stream(&unheard, &input, hasher_write, hasher);
    uint64_t hash =
        hashed ? hasher_value(hasher) : hash_bytes(&info->inode, sizeof info->inode, info->size);
    input_close(&input);
    heap_free(heap, hasher);
    report_clear(&unheard);
    return hash;
}

/* The name follows from the content, so a file is kept once however often a save is tried, and
 * takes the place of no other. */
static bool keep_aside(replacement *job, const char *path, const os_info *info) {
    heap *heap = job->report->heap;
    char suffix[LONGEST_SUFFIX];
    snprintf(suffix, sizeof suffix, UNREADABLE_SUFFIX "%016" PRIx64,
             fingerprint_file(heap, path, info));
    buffer name = {.heap = heap};
    if (path_with_suffix(&name, job->desc->path, suffix))
        report_warning(
            job->report, (position){.path = path},
            "this file is no save, or is damaged, edited or too new, so it is kept aside as %s",
            name.bytes);
    bool kept = !heap->failed &&
                ((stage_file(job, path, info) && os_rename(job->staging.bytes, name.bytes)) ||
                 replacement_fail(job, "cannot keep an unreadable file aside"));
    buffer_free(&name);
    return kept && (os_remove(job->staging.bytes) || replacement_fail(job, "cannot write"));
}

/* ---- Backups --------------------------------------------------------------------------------- */

bool backup_name(buffer *name, const char *path, uint32_t number) {
    char suffix[LONGEST_SUFFIX] = BACKUP_SUFFIX;
    if (number > 1) snprintf(suffix, sizeof suffix, BACKUP_SUFFIX "%" PRIu32, number);
    buffer_cut(name, 0);
    return buffer_add_string(name, path) && buffer_add_string(name, suffix);
}

/* It cannot fail, since `name` has room for the longest. */
static const char *name_backup(const replacement *job, buffer *name, uint32_t number) {
    backup_name(name, job->desc->path, number);
    return name->bytes;
}

/* Finds the backup that the newer ones move down onto: the first gap, or else the oldest. */
static bool find_last_backup(replacement *job, buffer *name, uint32_t *last) {
    const replace_desc *desc = job->desc;
    for (*last = 1;; ++*last) {
        os_info info;
        if (!os_name_info(name_backup(job, name, *last), &info))
            return os_last_cause() == OS_CAUSE_MISSING ||
                   replacement_fail(job, "cannot make a backup");
        if (os_same_file(&info, &job->old)) return true; /* left by a save that went no further */
        if (*last == desc->backups)
            return info.type != OS_TYPE_FILE || desc->is_good(desc->user, name->bytes) ||
                   keep_aside(job, name->bytes, &info);
    }
}

static bool shift_backups(replacement *job, buffer *from, buffer *to, uint32_t last) {
    for (uint32_t number = last; number > 1; number--)
        /* Without locks, another writer may have moved it. */
        if (!os_rename(name_backup(job, from, number - 1), name_backup(job, to, number)) &&
            os_last_cause() != OS_CAUSE_MISSING)
            return false;
    return os_rename(job->staging.bytes, name_backup(job, to, 1));
}

static bool back_up(replacement *job) {
    buffer from = {.heap = job->report->heap}, to = from;
    size_t longest = strlen(job->desc->path) + LONGEST_SUFFIX;
    uint32_t last = 0;
    bool ok =
        buffer_reserve(&from, longest) && buffer_reserve(&to, longest) &&
        find_last_backup(job, &to, &last) && !job->report->heap->failed &&
        ((stage_file(job, job->target.bytes, &job->old) && shift_backups(job, &from, &to, last)) ||
         replacement_fail(job, "cannot make a backup"));
    buffer_free(&from);
    buffer_free(&to);
    return ok;
}

bool backups_take_old(replacement *job) {
    const replace_desc *desc = job->desc;
    bool cleared = os_remove(job->staging.bytes); /* one that a crash left */
    if (job->has_old && !cleared) return replacement_fail(job, "cannot make a backup");
    bool good = !job->has_old || desc->is_good(desc->user, desc->path);
    if (job->report->heap->failed) return false; /* the verdict cannot be trusted */
    if (!job->has_old) return true;

    bool taken =
        good ? !desc->backups || back_up(job) : keep_aside(job, job->target.bytes, &job->old);
    /* Even a rename that succeeds leaves both names, if they were of one file already. */
    os_remove(job->staging.bytes);
    return taken;
}
