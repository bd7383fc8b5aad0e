/* The clock, the heap and temporary files. Any failure ends the program. */
#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PATH_SIZE = 4096 };

#define LENGTH(array) (sizeof(array) / sizeof *(array))

__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/* The time on the wall or, after use_cpu_time(), the time that this process has run. */
double now_ns(void);
void use_cpu_time(void);

/* Zeroed, and with every page already mapped. */
void *allocate(size_t count, size_t size);

/* The bytes that malloc() has handed out, with its own overhead; NAN where it does not tell. */
double heap_in_use(void);

/* Returns free memory to the system, so that no store inherits another's warm pages. */
void heap_settle(void);

/* Writes to `path` the path of `name` in a folder that is removed at exit. */
void temporary_path(char path[PATH_SIZE], const char *name);

FILE *open_file(const char *path, const char *mode);
void close_file(FILE *file);

/* The file's bytes and a NUL, for the caller to free. */
char *read_file(const char *path, size_t *size);

#ifdef __cplusplus
}
#endif

/* Keeps the compiler from merging the repeats of a job. */
#define BARRIER() __asm__ volatile("" ::: "memory")

#endif
