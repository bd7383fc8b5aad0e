/* The new content goes to a draft beside the file, and takes the file's name once it is on disk.
 *
 * The draft's name is fixed, so crashes cannot pile up litter, and the draft is also the lock: only
 * the writer who holds the lock of the file that has that name may rename or remove it, or touch
 * the backup. */
#include "base/replace.h"

#include "base/os.h"

#include <string.h>

/* No longer than BACKUP_SUFFIX, so that any name with room for a backup can be saved. */
#define DRAFT_SUFFIX "~new"
#define BACKUP_DRAFT_SUFFIX "~old"

enum { MOST_LINKS = 40, MOST_TURNS_LOST = 100000, COPY_STEP = 8192 };

typedef struct replacement {
    report *report;
    const replace_desc *desc;
    buffer target; /* the path, past any symbolic links */
    buffer folder, draft, backup, backup_draft;
    bool has_old;
    os_info old;
    os_file lock; /* on the draft */
    os_file out;  /* a duplicate of `lock`, so that closing it keeps the lock */
    bool write_failed;
} replacement;

static bool refuse_replacement(replacement *job, const char *what, const char *why) {
    return report_error(job->report, KIN_ERR_IO, (position){.path = job->desc->path}, "%s: %s",
                        what, why);
}

/* Reports the call to the operating system that has just failed. */
static bool fail_replacement(replacement *job, const char *what) {
    return refuse_replacement(job, what, os_last_error().text);
}

/* ---- Names ----------------------------------------------------------------------------------- */

/* The length of a path's folder, with its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The last link may point to a file that does not exist yet. */
static bool follow_links(replacement *job) {
    buffer *target = &job->target;
    if (!buffer_add_string(target, job->desc->path)) return false;
    for (int links = 0; links <= MOST_LINKS; links++) {
        os_info info;
        if (!os_name_info(target->bytes, &info) || info.type != OS_TYPE_LINK) return true;
        char next[OS_MAX_PATH];
        if (!os_read_link(target->bytes, next))
            return fail_replacement(job, "cannot follow the link");
        buffer_cut(target, next[0] == '/' ? 0 : folder_length(target->bytes));
        if (!buffer_add_string(target, next)) return false;
    }
    return refuse_replacement(job, "cannot write", "too many symbolic links");
}

/* The backup lies beside the path as it was given, which is where a reader looks for it. */
static bool choose_names(replacement *job) {
    if (!follow_links(job)) return false;
    const char *target = job->target.bytes;
    return buffer_add(&job->folder, target, folder_length(target)) &&
           buffer_add_string(&job->folder, ".") &&
           buffer_printf(&job->draft, "%s" DRAFT_SUFFIX, target) &&
           buffer_printf(&job->backup, "%s" BACKUP_SUFFIX, job->desc->path) &&
           buffer_printf(&job->backup_draft, "%s" BACKUP_DRAFT_SUFFIX, job->desc->path);
}

static bool inspect_old(replacement *job) {
    job->has_old = os_path_info(job->desc->path, &job->old);
    if (!job->has_old)
        return os_last_cause() == OS_CAUSE_MISSING || fail_replacement(job, "cannot write");
    if (job->old.type == OS_TYPE_FILE) return true;
    return refuse_replacement(job, "cannot write",
                              job->old.type == OS_TYPE_FOLDER ? "it is a folder"
                                                              : "it is not a regular file");
}

/* ---- Taking turns ---------------------------------------------------------------------------- */

static bool is_draft(const replacement *job, os_file file) {
    os_info opened;
    os_info named;
    return os_file_info(file, &opened) && os_name_info(job->draft.bytes, &named) &&
           os_same_file(&opened, &named);
}

static bool draft_in_the_way(replacement *job, const char *why) {
    return report_error(job->report, KIN_ERR_IO, (position){.path = job->desc->path},
                        "cannot write, because %s is in the way: %s", job->draft.bytes, why);
}

/* Waits for the writer of a draft that is already there, and removes it if that writer has died.
 * It is never written to, since it could be another name for some other file. */
static bool wait_for_other_draft(replacement *job) {
    const char *draft = job->draft.bytes;
    os_info info;
    if (os_name_info(draft, &info) && info.type != OS_TYPE_FILE)
        return draft_in_the_way(job, "it is not a regular file");
    os_file other;
    if (!os_open_to_lock(draft, &other))
        return os_last_cause() == OS_CAUSE_MISSING || draft_in_the_way(job, os_last_error().text);
    bool gone = os_lock(other) && (!is_draft(job, other) || os_remove(draft));
    os_abandon(other);
    return gone || draft_in_the_way(job, os_last_error().text);
}

static void release_draft(replacement *job) {
    if (is_draft(job, job->lock)) os_remove(job->draft.bytes);
    os_abandon(job->lock);
}

static bool claim_draft(replacement *job) {
    uint32_t permissions = job->has_old ? job->old.permissions : 0666;
    for (int turn = 0; turn < MOST_TURNS_LOST; turn++) {
        if (!os_create(job->draft.bytes, permissions, &job->lock)) {
            if (os_last_cause() != OS_CAUSE_EXISTS) return fail_replacement(job, "cannot write");
            if (!wait_for_other_draft(job)) return false;
            continue;
        }
        if (!os_lock(job->lock)) {
            fail_replacement(job, "cannot lock");
            release_draft(job);
            return false;
        }
        /* Until it was locked, another writer could take it for a dead one's and remove it. */
        if (is_draft(job, job->lock)) return true;
        os_abandon(job->lock);
    }
    return refuse_replacement(job, "cannot write", "other writers never leave it free");
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* Closes `file`. True if it was `written` in full, and all of that is on the disk. */
static bool finish_file(os_file file, bool written) {
    if (written && os_sync(file)) return os_close(file);
    os_abandon(file);
    return false;
}

static bool write_piece(void *sink, const char *bytes, size_t size) {
    replacement *job = sink;
    if (job->write_failed) return false;
    job->write_failed = !os_write(job->out, bytes, size);
    return !job->write_failed || fail_replacement(job, "cannot write");
}

static bool write_draft(replacement *job) {
    if (!os_duplicate(job->lock, &job->out)) return fail_replacement(job, "cannot write");
    if (job->has_old) os_copy_access(job->out, &job->old);
    bool written = job->desc->produce(job->desc->user, write_piece, job) && !job->write_failed;
    return finish_file(job->out, written) || (written && fail_replacement(job, "cannot write"));
}

/* ---- The backup ------------------------------------------------------------------------------ */

static bool copy_content(os_file from, os_file to) {
    char piece[COPY_STEP];
    size_t got = sizeof piece;
    while (got == sizeof piece)
        if (!os_read(from, piece, sizeof piece, &got) || !os_write(to, piece, got)) return false;
    return true;
}

static bool copy_old(const replacement *job, const char *name) {
    os_file from;
    os_file to;
    if (!os_open(job->target.bytes, &from)) return false;
    bool copied = os_create(name, job->old.permissions, &to);
    if (copied) {
        os_copy_access(to, &job->old);
        copied = finish_file(to, copy_content(from, to));
    }
    os_abandon(from);
    return copied;
}

/* The backup itself is not judged: if reading it failed, a good one would pass for damaged. */
static bool must_keep_backup(const replacement *job) {
    os_info backup;
    bool absent = !os_path_info(job->backup.bytes, &backup) && os_last_cause() == OS_CAUSE_MISSING;
    return !absent && !job->desc->is_good(job->desc->user, job->desc->path);
}

/* The old file gains a second name rather than moving, so that its own never stands empty. */
static bool back_up(replacement *job) {
    const char *draft = job->backup_draft.bytes;
    bool cleared = os_remove(draft); /* one that a crash left */
    if (!job->has_old) return true;
    if (!cleared) return fail_replacement(job, "cannot make a backup");

    bool keep = must_keep_backup(job);
    if (job->report->heap->failed) return false; /* the verdict cannot be trusted */
    if (keep) return true;

    bool made = (os_link(job->target.bytes, draft) || copy_old(job, draft)) &&
                os_rename(draft, job->backup.bytes);
    if (!made) fail_replacement(job, "cannot make a backup");
    /* Even a rename that succeeds leaves both names, if they were of one file already. */
    os_remove(draft);
    return made;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool commit_replacement(replacement *job) {
    /* On a file system without locks, another writer may have put its own draft there. */
    if (!is_draft(job, job->lock))
        return refuse_replacement(job, "cannot write",
                                  "another program removed the temporary file");
    if (!os_rename(job->draft.bytes, job->target.bytes))
        return fail_replacement(job, "cannot replace");
    /* Sync the folder too: until then a power cut can undo the rename. */
    return os_folder_sync(job->folder.bytes) ||
           fail_replacement(job, "written, but a power cut could undo it");
}

bool replace_file(report *report, const replace_desc *desc) {
    if (!*desc->path)
        return report_fail(report, KIN_ERR_IO, "cannot write a file whose path is empty");
    replacement job = {.report = report, .desc = desc};
    buffer *paths[] = {&job.target, &job.folder, &job.draft, &job.backup, &job.backup_draft};
    for (size_t i = 0; i < COUNT_OF(paths); i++) paths[i]->heap = report->heap;

    bool ok = inspect_old(&job) && choose_names(&job) && claim_draft(&job);
    if (ok) {
        /* The writers who went first have changed the old file. */
        ok = inspect_old(&job) && write_draft(&job) && back_up(&job) && commit_replacement(&job);
        release_draft(&job);
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) buffer_free(paths[i]);
    return ok;
}
