/* Who may write a replacement's temporary file.
 *
 * Its name is fixed, so crashes cannot pile up litter, and it is also the lock: only the writer who
 * holds the lock of the file that has that name may rename or remove it, or touch the backups.
 *
 * Without locks nothing tells a live writer from a dead one. Each then puts a tag of its own on
 * both temporary names, and clears those of others once they have long been still. */
#include "base/hash.h"
#include "base/replacement.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* No longer than BACKUP_SUFFIX, so that no name with room for a backup is shortened. */
#define TEMPORARY_SUFFIX "~new"
#define STAGING_SUFFIX "~old"

enum { MOST_TURNS_LOST = 100000, STALE_SECONDS = 600, WRITER_TAG_DIGITS = 16 };

/* The staging name lies beside the path as it was given, as the backups do. */
static bool name_temporaries(const replacement *job, const char *tag, buffer *temporary,
                             buffer *staging) {
    char suffix[sizeof TEMPORARY_SUFFIX + WRITER_TAG_DIGITS];
    snprintf(suffix, sizeof suffix, TEMPORARY_SUFFIX "%s", tag);
    if (!path_with_suffix(temporary, job->target.bytes, suffix)) return false;
    snprintf(suffix, sizeof suffix, STAGING_SUFFIX "%s", tag);
    return path_with_suffix(staging, job->desc->path, suffix);
}

static bool create_temporary(replacement *job) {
    return os_create(job->temporary.bytes, job->has_old ? job->old.permissions : 0666, &job->held);
}

static bool is_temporary(const replacement *job, os_file file) {
    os_info opened;
    os_info named;
    return os_file_info(file, &opened) && os_name_info(job->temporary.bytes, &named) &&
           os_same_file(&opened, &named);
}

bool temporary_is_held(const replacement *job) {
    return is_temporary(job, job->held);
}

void temporary_release(replacement *job) {
    if (temporary_is_held(job)) os_remove(job->temporary.bytes);
    os_abandon(job->held);
}

/* ---- Without locks --------------------------------------------------------------------------- */

/* A staging name exists only while the temporary name with its tag does, so it goes first. */
static void clear_if_stale(replacement *job, const char *tag, int64_t now) {
    buffer temporary = {.heap = job->report->heap}, staging = temporary;
    os_info info;
    if (name_temporaries(job, tag, &temporary, &staging) && os_name_info(temporary.bytes, &info) &&
        info.type == OS_TYPE_FILE && info.modified < now - STALE_SECONDS &&
        os_remove(staging.bytes))
        os_remove(temporary.bytes);
    buffer_free(&temporary);
    buffer_free(&staging);
}

/* The time is that of our own new file, since a file server has a clock of its own. */
static void clear_stale(replacement *job) {
    const char *own = job->temporary.bytes + path_folder_length(job->temporary.bytes), *name;
    size_t stem = strlen(own) - WRITER_TAG_DIGITS;
    os_info fresh;
    os_folder folder;
    if (!os_file_info(job->held, &fresh) || !os_folder_open(job->folder.bytes, &folder)) return;
    while (os_folder_next(folder, &name) && name)
        if (strncmp(name, own, stem) == 0 &&
            strspn(name + stem, "0123456789abcdef") == WRITER_TAG_DIGITS &&
            !name[stem + WRITER_TAG_DIGITS])
            clear_if_stale(job, name + stem, fresh.modified);
    os_folder_close(folder);
}

static bool claim_tagged(replacement *job) {
    /* The address tells threads apart. */
    const uint64_t writer[] = {os_process_stamp(), (uintptr_t)job};
    for (uint64_t turn = 0; turn < MOST_TURNS_LOST; turn++) {
        char tag[WRITER_TAG_DIGITS + 1];
        snprintf(tag, sizeof tag, "%016" PRIx64, hash_bytes(writer, sizeof writer, turn));
        if (!name_temporaries(job, tag, &job->temporary, &job->staging)) return false;
        if (create_temporary(job)) {
            clear_stale(job);
            return true;
        }
        if (os_last_cause() != OS_CAUSE_EXISTS) break;
    }
    return replacement_fail(job, "cannot write");
}

/* ---- Taking turns ---------------------------------------------------------------------------- */

static bool temporary_in_the_way(replacement *job, const char *why) {
    return report_error(job->report, KIN_ERR_IO, (position){.path = job->desc->path},
                        "cannot write, because %s is in the way: %s", job->temporary.bytes, why);
}

/* Waits for the writer of a file that is already there, and removes it if that writer has died.
 * It is never written to, since it could be another name for some other file. */
static bool wait_for_other_writer(replacement *job) {
    const char *name = job->temporary.bytes;
    os_info info;
    if (os_name_info(name, &info) && info.type != OS_TYPE_FILE)
        return temporary_in_the_way(job, "it is not a regular file");
    os_file other;
    if (!os_open_to_lock(name, &other))
        return os_last_cause() == OS_CAUSE_MISSING ||
               temporary_in_the_way(job, os_last_error().text);
    bool gone = os_lock(other) != OS_LOCK_FAILED && (!is_temporary(job, other) || os_remove(name));
    os_abandon(other);
    return gone || temporary_in_the_way(job, os_last_error().text);
}

bool temporary_claim(replacement *job) {
    if (!name_temporaries(job, "", &job->temporary, &job->staging)) return false;
    for (int turn = 0; turn < MOST_TURNS_LOST; turn++) {
        if (!create_temporary(job)) {
            if (os_last_cause() != OS_CAUSE_EXISTS) return replacement_fail(job, "cannot write");
            if (!wait_for_other_writer(job)) return false;
            continue;
        }
        os_lock_result lock = os_lock(job->held);
        if (lock != OS_LOCK_HELD) {
            if (lock == OS_LOCK_FAILED) replacement_fail(job, "cannot lock");
            temporary_release(job);
            return lock == OS_LOCK_UNSUPPORTED && claim_tagged(job);
        }
        /* Until it was locked, another writer could take it for a dead one's and remove it. */
        if (temporary_is_held(job)) return true;
        os_abandon(job->held);
    }
    return replacement_refuse(job, "cannot write", "other writers never leave it free");
}
