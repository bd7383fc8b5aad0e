/* The packs and files of one load: which of the files count, and in what order they apply. */
#ifndef PACK_LOAD_ORDER_H
#define PACK_LOAD_ORDER_H

#include "base/files.h"
#include "pack/manifest.h"

typedef struct data_file {
    buffer text;
    input input;
    mentions when;
    uint32_t pack;
    bool left_out; /* it is a copy of another, or a pack in `when` is not loaded */

    uint32_t rank; /* its place in the order */
    bool *follows; /* by pack; worked out when load_order_follows() first needs it */

    /* For the first pass. */
    unsigned sections; /* a bit for each that it has had */
    bool proven;       /* to be free of syntax errors */
    json_location renames;
} data_file;

typedef struct data_pack {
    manifest manifest;
    uint32_t first_file, file_count;
    bool damaged; /* an error may have cost it its manifest */
} data_pack;

/* A zeroed one is empty. */
typedef struct load_order {
    VEC(data_pack) packs;   /* in the order given */
    VEC(data_file *) files; /* by pack, then by path; they are in `arena` */
    index_vec pack_order, file_order;
    arena arena;
} load_order;

/* Fills `pack_order`. False after reporting a missing or too old requirement, a conflict, a cycle
 * or a repeated id. */
INTERNAL bool load_order_packs(load_order *order, report *report);

/* Then fills `file_order` with the files that count. False if memory runs out. */
INTERNAL bool load_order_files(load_order *order, heap *heap);

/* Whether `requires`, `after` or `when` put a file after a pack, directly or through others. */
INTERNAL bool load_order_follows(load_order *order, heap *heap, data_file *file, uint32_t pack);

INTERNAL void load_order_free(load_order *order, heap *heap);

#endif
