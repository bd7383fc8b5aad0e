/* The components and fields of the targets, a row each, with where every value comes from. */
#ifndef CLI_INSPECT_SHEET_H
#define CLI_INSPECT_SHEET_H

#include "cli/inspect/targets.h"
#include "cli/origins.h"

typedef enum standing {
    STANDING_INHERITED,
    STANDING_OWNED,
    STANDING_MIXED, /* some own it and some inherit it */
    STANDING_REMOVED
} standing;

typedef struct sheet_row {
    uint32_t component;
    uint32_t leaf;     /* NOT_FOUND for the component's heading */
    const void *value; /* that of the first target that has it, or NULL */
    bool differs;      /* among the targets that have it */
    uint32_t holders, owners;
    standing standing;
} sheet_row;

/* Start one as `{.heap = heap, .store = store}`. Any change to the world calls for a new fill. */
typedef struct sheet {
    heap *heap;
    const store *store;
    targets targets;
    uint32_t proto; /* the target, or the prototype that all the targets share; else 0 */
    origins origins;
    VEC(sheet_row) rows;
    uint32_t cursor, top;
} sheet;

/* Lists what any of `sheet->targets` has or has removed. The cursor stays on its field if that is
 * still there. If memory runs out, it returns false and there are no rows. */
bool sheet_fill(sheet *sheet);
void sheet_free(sheet *sheet);

/* NULL if there are no rows. */
const sheet_row *sheet_current(const sheet *sheet);

/* Puts the cursor on a row, if there is one like it. */
bool sheet_visit(sheet *sheet, uint32_t component, uint32_t leaf);

/* "Health", or "Attack.dice.count". */
const char *sheet_path(const sheet *sheet, const sheet_row *row);
const type *sheet_type(const sheet *sheet, const sheet_row *row);

/* Appends where a row comes from: "own", "default", "mixin giant" and so on. */
void sheet_add_source(const sheet *sheet, const sheet_row *row, buffer *out);

/* Appends a row's value as it would be typed: JSON, without quotes where they are not needed. */
void sheet_add_input(const sheet *sheet, const sheet_row *row, buffer *out);

#endif
