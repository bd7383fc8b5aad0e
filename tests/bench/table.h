/* The results: printed as they come, and written as JSON at the end. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_COLUMNS = 5, MAX_ROWS = 256 };

/* NAN stands for a figure that was not measured, and a target of 0 for none. `columns` has
 * MAX_COLUMNS names, NULL where unused. The strings must outlive the table. */
typedef struct row {
    const char *id, *unit;
    char title[64];
    size_t entities; /* 0 in a row on growth */
    const char *const *columns;
    double values[MAX_COLUMNS];
    double score; /* what the target bounds: a ratio, or the only value */
    double target;
    const char *basis; /* what `score` is */
} row;

typedef struct table {
    row rows[MAX_ROWS];
    size_t count;
} table;

void table_add(table *table, const row *added);

/* Adds a row on growth, scored by `second` over `first`; if `first` is NAN, by `second` itself. */
__attribute__((format(printf, 7, 8))) void table_add_growth(table *table, const char *id,
                                                            const char *unit, double first,
                                                            double second, double target,
                                                            const char *title, ...);

void table_print_totals(const table *table);
void table_write_json(const table *table, const char *path);

#endif
