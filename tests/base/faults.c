#undef _GNU_SOURCE /* as in os_posix.c */

#include "base/faults.h"

#include <check.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STOPPED_STATUS = 77, SHORT_TRANSFER = 7 };

static struct {
    bool armed;
    fault_plan plan;
    int steps;
    const char *struck;
    char log[256];
} faults;

void faults_arm(fault_plan plan) {
    memset(&faults, 0, sizeof faults);
    faults.armed = true;
    faults.plan = plan;
}

const char *faults_disarm(void) {
    faults.armed = false;
    faults.plan = (fault_plan){0};
    return faults.struck;
}

const char *faults_log(void) {
    return faults.log;
}

static bool is_among(const char *call, const char *list) {
    char word[32];
    snprintf(word, sizeof word, " %s ", call);
    return strstr(list, word) != NULL;
}

bool faults_is_vital(const char *call) {
    return is_among(call, " write fsync rename flock ");
}

static bool fails_with(int cause) {
    errno = cause;
    return true;
}

/* Takes one step. True, with errno set, if the call is to fail. */
static bool strikes(const char *call) {
    if (!faults.armed) return false;
    const fault_plan *plan = &faults.plan;
    if (plan->no_links && strcmp(call, "link") == 0) return fails_with(EPERM);
    if (plan->no_locks && strcmp(call, "flock") == 0) return fails_with(ENOLCK);
    size_t logged = strlen(faults.log);
    if (is_among(call, " write fsync link rename "))
        snprintf(faults.log + logged, sizeof faults.log - logged, "%s ", call);

    if (plan->kind == FAULT_NONE || (plan->call && strcmp(call, plan->call) != 0)) return false;
    if (plan->kind == FAULT_SIGNALS)
        return is_among(call, " open read pread write flock fsync ") && ++faults.steps % 2 &&
               fails_with(EINTR);

    faults.steps++;
    if (faults.steps < plan->step) return false;
    if (faults.steps > plan->step && plan->kind == FAULT_ONCE) return false;
    if (plan->kind == FAULT_STOP) _exit(STOPPED_STATUS);
    if (!faults.struck) faults.struck = call;
    return fails_with(EIO);
}

static size_t shortened(size_t size) {
    return faults.plan.kind == FAULT_SIGNALS && size > SHORT_TRANSFER ? SHORT_TRANSFER : size;
}

#ifdef _WIN32
#include "windows/faults.inc"
#else

bool faults_stop_child(fault_plan plan, bool (*work)(void)) {
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        plan.kind = FAULT_STOP;
        faults_arm(plan);
        _exit(work() ? 0 : 1);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    if (WEXITSTATUS(status) == STOPPED_STATUS) return true;
    ck_assert_int_eq(WEXITSTATUS(status), 0);
    return false;
}

int faults_open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* As on a real system, a close() that fails still frees the descriptor. */
static int faulty_close(int descriptor) {
    bool fails = strikes("close");
    int result = close(descriptor);
    return fails && fails_with(EIO) ? -1 : result;
}

#define STEP(call, ...) (strikes(#call) ? -1 : (call)(__VA_ARGS__))
#define close(descriptor) faulty_close(descriptor)
#define fchmod(...) STEP(fchmod, __VA_ARGS__)
#define fchown(...) STEP(fchown, __VA_ARGS__)
#define fcntl(...) STEP(fcntl, __VA_ARGS__)
#define flock(...) STEP(flock, __VA_ARGS__)
#define fstat(...) STEP(fstat, __VA_ARGS__)
#define fsync(...) STEP(fsync, __VA_ARGS__)
#define link(...) STEP(link, __VA_ARGS__)
#define lstat(...) STEP(lstat, __VA_ARGS__)
#define open(...) STEP(open, __VA_ARGS__)
#define opendir(path) (strikes("opendir") ? NULL : opendir(path))
#define pread(descriptor, bytes, size, at) STEP(pread, descriptor, bytes, shortened(size), at)
#define read(descriptor, bytes, size) STEP(read, descriptor, bytes, shortened(size))
#define readdir(stream) (strikes("readdir") ? NULL : readdir(stream))
#define readlink(...) STEP(readlink, __VA_ARGS__)
#define rename(...) STEP(rename, __VA_ARGS__)
#define stat(...) STEP(stat, __VA_ARGS__)
#define unlink(...) STEP(unlink, __VA_ARGS__)
#define write(descriptor, bytes, size) STEP(write, descriptor, bytes, shortened(size))
#undef F_FULLFSYNC /* so that a sync is the same step on every system */

#include "base/os_posix.c" /* NOLINT(bugprone-suspicious-include) */
#endif
