/* The components of the targets and what lies within them, a row each, with where every value comes
 * from; or else the fields that refer to the target. */
#ifndef CLI_INSPECT_SHEET_H
#define CLI_INSPECT_SHEET_H

#include "cli/listings.h"
#include "cli/origins.h"

typedef enum standing {
    STANDING_INHERITED,
    STANDING_OWNED,
    STANDING_MIXED, /* some own it and some inherit it */
    STANDING_REMOVED
} standing;

typedef struct sheet_row {
    const char *component; /* NULL in a list of referrers */
    const char *path;      /* "Health", or "Use.effects[1].amount" */
    const char *name;      /* the end of the path, after that of `outer` */
    uint32_t outer;        /* the row that it lies within; NOT_FOUND for a heading */
    uint32_t depth;
    kin_family outer_family;
    kin_value value;      /* that of the first target that has it, or zero */
    kin_subject referent; /* what the value or its key refers to; or the referrer */
    origin origin;
    bool differs; /* among the targets that have it */
    bool foldable, unfolded;
    uint32_t holders, owners;
    standing standing;
} sheet_row;

/* Start one as `{.viewer = viewer}`. Any change to the world calls for a new fill. */
typedef struct sheet {
    viewer *viewer;
    subject_vec targets; /* one prototype, or any number of entities */
    bool of_referrers;
    kin_proto proto; /* the target, or the prototype that all the targets share; else none */
    label_index labels;
    origins origins;
    VEC(sheet_row) rows;
    arena paths;
    hashmap refolded; /* by the hash of a path: 1 if the user has turned its fold over */
    uint32_t cursor, top;
} sheet;

/* Lists what any of `sheet->targets` has or has removed. The cursor stays on its path, or goes to
 * what that lay within. If memory runs out, there are no rows. */
void sheet_fill(sheet *sheet);
void sheet_free(sheet *sheet);

/* The target, if there is just one; else 0. */
static inline kin_subject sheet_target(const sheet *sheet) {
    return sheet->targets.count == 1 ? sheet->targets.at[0] : 0;
}

static inline bool sheet_of_prototype(const sheet *sheet) {
    return sheet_target(sheet) && !is_entity(sheet_target(sheet));
}

/* NULL if there are no rows. */
const sheet_row *sheet_current(const sheet *sheet);

/* Puts the cursor on the row with this path, or else on the nearest that it lies within. False if
 * there is neither. */
bool sheet_visit(sheet *sheet, const char *path);

/* Folds the current row, or unfolds it. */
void sheet_refold(sheet *sheet);

/* Whether a row is one of a set, which no path reaches. */
static inline bool row_is_in_set(const sheet_row *row) {
    return row->depth && row->outer_family == KIN_IS_SET;
}

#endif
