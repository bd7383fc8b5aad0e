/* A tree to fold, search and select in: of entities by place, or of prototypes by parent. The
 * inspector neither makes nor moves anything, so a tree keeps its shape. */
#ifndef CLI_INSPECT_TREE_VIEW_H
#define CLI_INSPECT_TREE_VIEW_H

#include "rogue/state.h"

typedef struct outline_node {
    uint32_t id;     /* an entity's slot, or a prototype's number */
    uint32_t parent; /* a node, or NOT_FOUND */
    uint32_t depth;
    bool has_children, folded, selected;
    bool matches, leads_to_match;
} outline_node;

typedef struct outline {
    const state *state;
    bool of_prototypes;
    VEC(outline_node) nodes; /* parents first */
    index_vec rows;          /* the nodes that are listed, in order */
    uint32_t cursor, top;    /* rows */
    uint32_t selected, matches;
    bool searching; /* only matches and their ancestors are listed, whatever is folded */
} outline;

/* Nothing else here allocates. After a failure it can still be freed. */
bool outline_init(outline *outline, heap *heap, const state *state, bool of_prototypes);
void outline_free(outline *outline, heap *heap);

/* The node under the cursor; NULL if none is listed. */
outline_node *outline_current(const outline *outline);

/* Lists the node with this id, if need be by unfolding, and puts the cursor on it. */
void outline_visit(outline *outline, uint32_t id);

/* Folds the current node, or else goes to its parent. */
void outline_close(outline *outline);

/* Unfolds the current node. False if there was nothing to unfold. */
bool outline_open(outline *outline);

void outline_fold_all(outline *outline, bool folded);

/* Lists what matches, as in query.h. Empty text ends the search. */
void outline_search(outline *outline, const char *text);

void outline_select(outline *outline, outline_node *node, bool selected);

/* Selects every match, or with no search every row. */
void outline_select_listed(outline *outline);
void outline_select_none(outline *outline);

#endif
