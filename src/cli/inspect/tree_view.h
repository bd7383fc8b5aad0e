/* A tree to fold, search and select in: of entities by place, or of prototypes by parent. The
 * inspector neither makes nor moves anything, so a tree keeps its shape. */
#ifndef CLI_INSPECT_TREE_VIEW_H
#define CLI_INSPECT_TREE_VIEW_H

#include "cli/listings.h"

typedef struct tree_node {
    kin_subject subject;
    uint32_t parent; /* a node, or NOT_FOUND */
    uint32_t depth;
    bool has_children, folded, selected;
    bool matches, leads_to_match;
} tree_node;

typedef struct tree_view {
    viewer *viewer;
    bool of_prototypes;
    VEC(tree_node) nodes; /* parents first */
    index_vec rows;       /* the nodes that are listed, in order */
    uint32_t cursor, top; /* rows */
    uint32_t selected, matches;
    bool searching; /* only matches and their ancestors are listed, whatever is folded */
} tree_view;

/* After a failure it can still be freed. */
bool tree_view_init(tree_view *tree, viewer *viewer, bool of_prototypes);
void tree_view_free(tree_view *tree);

/* The node under the cursor; NULL if none is listed. */
tree_node *tree_view_current(const tree_view *tree);

/* Lists the node of this subject, if need be by unfolding, and puts the cursor on it. */
void tree_view_visit(tree_view *tree, kin_subject subject);

/* Folds the current node, or else goes to its parent. */
void tree_view_close(tree_view *tree);

/* Unfolds the current node. False if there was nothing to unfold. */
bool tree_view_open(tree_view *tree);

void tree_view_fold_all(tree_view *tree, bool folded);

/* Lists what matches, as in query.h. Empty text ends the search. */
void tree_view_search(tree_view *tree, const label_index *labels, const char *text);

void tree_view_select(tree_view *tree, tree_node *node, bool selected);

/* Selects every match, or with no search every row. */
void tree_view_select_listed(tree_view *tree);
void tree_view_select_none(tree_view *tree);

#endif
