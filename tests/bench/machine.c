#include "bench/machine.h"

#include <errno.h>
#include <ftw.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#if defined __GLIBC__
#include <malloc.h>
#elif defined __APPLE__
#include <malloc/malloc.h>
#endif

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static clockid_t chosen_clock = CLOCK_MONOTONIC;

void use_cpu_time(void) {
    chosen_clock = CLOCK_PROCESS_CPUTIME_ID;
}

double now_ns(void) {
    struct timespec time;
    clock_gettime(chosen_clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void *allocate(size_t count, size_t size) {
    enum { PAGE = 4096 };
    char *block = calloc(count + 1, size);
    if (!block) die("out of memory");
    for (size_t i = 0; i < count * size; i += PAGE) ((volatile char *)block)[i] = 0;
    return block;
}

double heap_in_use(void) {
#if defined __GLIBC__ && __GLIBC_MINOR__ >= 33
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#elif defined __APPLE__
    return (double)mstats().bytes_used;
#else
    return NAN;
#endif
}

void heap_settle(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static char folder[PATH_SIZE / 2];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void temporary_path(char path[PATH_SIZE], const char *name) {
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/kindred-bench-XXXXXX",
                 parent && *parent ? parent : "/tmp");
        if (!mkdtemp(folder)) die("cannot make %s: %s", folder, strerror(errno));
        atexit(remove_folder);
    }
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
}

FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) die("cannot open %s: %s", path, strerror(errno));
    return file;
}

void close_file(FILE *file) {
    if (ferror(file) || fclose(file) != 0) die("cannot read or write a file: %s", strerror(errno));
}

char *read_file(const char *path, size_t *size) {
    FILE *file = open_file(path, "rb");
    struct stat status;
    if (fstat(fileno(file), &status) != 0) die("cannot read %s: %s", path, strerror(errno));
    char *text = malloc((size_t)status.st_size + 1);
    if (!text) die("out of memory");
    *size = fread(text, 1, (size_t)status.st_size, file);
    text[*size] = '\0';
    close_file(file);
    return text;
}
