/* The parts of the table. Each measures the rows that the options ask for, and adds them. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "bench/options.h"
#include "bench/table.h"

/* kindred beside the other stores, with this many entities. */
void compare_stores(const options *options, size_t entities, table *table);

/* kindred beside plain C, in a dungeon. */
void measure_play(const options *options, table *table);

/* kindred in a small world and in a large one. */
void measure_growth(const options *options, table *table);

/* More rows of that section: mixins during play. */
void measure_mixing(const options *options, table *table);

/* kindred with many components, and with rare ones. */
void measure_components(const options *options, table *table);

/* Loading data files. */
void measure_packs(const options *options, table *table);

/* Sleeping levels and save folders. */
void measure_parts(const options *options, table *table);

/* What could be quadratic. */
void measure_shapes(const options *options, table *table);

#endif
