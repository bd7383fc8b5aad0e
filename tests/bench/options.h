/* The benchmark's command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* The targets are set at these sizes, and judged at no others. */
enum { TARGET_SIZE = 100000, TARGET_LARGE = 1000000 };

enum { MAX_SIZES = 8 };

typedef struct options {
    size_t sizes[MAX_SIZES], size_count;
    size_t large; /* the largest world among the rows on growth */
    size_t runs;
    const char *rows; /* beginnings of ids, with commas between; NULL for all */
    const char *pack, *json;
    bool alone, cpu_time;
} options;

/* Exits on --help or a wrong call. */
options options_read(int argc, char **argv);

bool options_want(const options *options, const char *row_id);

#endif
