/* The results: printed as they come, and written as JSON at the end. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_COLUMNS = 5, MAX_ROWS = 512 };

/* What some rows have in common. The strings must outlive the table, here and in a row. */
typedef struct section {
    const char *title, *columns[MAX_COLUMNS]; /* a column is NULL where unused */
    size_t entities;                          /* or 0 */
    bool judged;                              /* whether it has the size that targets are set at */
} section;

/* NAN stands for a figure that was not measured, and a target of 0 for none. */
typedef struct row {
    const char *id, *unit;
    char title[64];
    double values[MAX_COLUMNS];
    double score; /* what the target bounds: a ratio, or the only value */
    double target;
    const char *basis; /* what `score` is */
    section section;   /* filled in by the table */
} row;

typedef struct table {
    row rows[MAX_ROWS];
    size_t count;
    section section;
    bool headed; /* whether its heading is printed, which waits for a row */
} table;

void table_begin(table *table, section begun);
void table_add(table *table, const row *given);

/* Adds a row scored by `second` over `first`; if `first` is NAN, by `second` itself. */
__attribute__((format(printf, 7, 8))) void table_add_pair(table *table, const char *id,
                                                          const char *unit, double first,
                                                          double second, double target,
                                                          const char *title, ...);

void table_print_totals(const table *table);
void table_write_json(const table *table, const char *path);

#endif
