/* A made-up pack in the shape of a large game's data. */
#ifndef BENCH_GENERATE_H
#define BENCH_GENERATE_H

#include <stddef.h>

/* Makes `folder`, and writes the pack there: 7,000 prototypes take 450 files and 3 MB. */
void generate_pack(const char *folder, size_t prototypes);

#endif
