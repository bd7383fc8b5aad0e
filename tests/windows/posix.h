/* What the tests use of POSIX and MinGW lacks. Every test is compiled with this header first. A
 * call that Windows has nothing like ends the test, which is counted as skipped. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Names the running test, and what it needs. */
int skip_for_lack_of(const char *what);

#define fork() skip_for_lack_of("fork()")
#define wait(status) fork()
#define waitpid(child, status, options) fork()
#define link(existing, name) skip_for_lack_of("link()")
#define mkfifo(path, mode) skip_for_lack_of("a pipe in a folder")
#define symlink(target, path) skip_for_lack_of("symbolic links")
#define umask(mask) skip_for_lack_of("POSIX permissions")
#define S_ISLNK(mode) 0
#define lstat stat
#define mkdir(path, mode) mkdir(path)

char *mkdtemp(char *pattern);

/* The text is there once the stream is closed. */
FILE *open_memstream(char **text, size_t *size);
int close_any_stream(FILE *stream);
#define fclose close_any_stream

/* Only the last name of a pattern may have wildcards. */
typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;
int glob(const char *pattern, int flags, const void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
