#include "cli/inspect/tree_view.h"

#include "cli/inspect/query.h"

/* ---- Building -------------------------------------------------------------------------------- */

/* Its memory is reserved. A node's parent is the latest one that is less deep. */
static void add_node(tree_view *tree, kin_subject subject, uint32_t depth) {
    tree_node *nodes = tree->nodes.at;
    uint32_t parent = depth ? tree->nodes.count - 1 : NOT_FOUND;
    while (depth && nodes[parent].depth >= depth) parent = nodes[parent].parent;
    if (depth) nodes[parent].has_children = true;
    nodes[tree->nodes.count++] = (tree_node){.subject = subject, .parent = parent, .depth = depth};
}

/* Lists the rows afresh, with the cursor on `wanted` or else just before where it would be. */
static void relist(tree_view *tree, uint32_t wanted) {
    uint32_t fold_depth = UINT32_MAX;
    tree->rows.count = tree->cursor = 0;
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const tree_node *node = &tree->nodes.at[i];
        if (tree->searching ? !node->leads_to_match : node->depth > fold_depth) continue;
        fold_depth = node->folded ? node->depth : UINT32_MAX;
        if (i <= wanted) tree->cursor = tree->rows.count;
        tree->rows.at[tree->rows.count++] = i;
    }
}

bool tree_view_init(tree_view *tree, viewer *viewer, bool of_prototypes) {
    heap *heap = viewer->heap;
    *tree = (tree_view){.viewer = viewer, .of_prototypes = of_prototypes};
    branch_vec all = of_prototypes ? list_by_parent(viewer) : list_by_place(viewer, KIN_NO_ENTITY);
    if (!heap->failed && vec_reserve(heap, &tree->nodes, all.count) &&
        vec_reserve(heap, &tree->rows, all.count))
        VEC_EACH (const branch, branch, &all) add_node(tree, branch->subject, branch->depth);
    vec_free(heap, &all);
    relist(tree, 0);
    return !heap->failed;
}

void tree_view_free(tree_view *tree) {
    if (!tree->viewer) return;
    vec_free(tree->viewer->heap, &tree->nodes);
    vec_free(tree->viewer->heap, &tree->rows);
}

/* ---- Moving and folding ---------------------------------------------------------------------- */

static uint32_t current_index(const tree_view *tree) {
    return tree->rows.count ? tree->rows.at[tree->cursor] : 0;
}

tree_node *tree_view_current(const tree_view *tree) {
    return tree->rows.count ? &tree->nodes.at[current_index(tree)] : NULL;
}

static void reveal(tree_view *tree, uint32_t index) {
    tree_node *nodes = tree->nodes.at;
    if (index < tree->nodes.count)
        for (uint32_t up = nodes[index].parent; up != NOT_FOUND; up = nodes[up].parent)
            nodes[up].folded = false;
    tree->searching = false;
    relist(tree, index);
}

void tree_view_visit(tree_view *tree, kin_subject subject) {
    for (uint32_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.at[i].subject == subject) reveal(tree, i);
}

void tree_view_close(tree_view *tree) {
    tree_node *node = tree_view_current(tree);
    if (!node) return;
    if (node->has_children && !node->folded && !tree->searching) {
        node->folded = true;
        relist(tree, current_index(tree));
    } else if (node->parent != NOT_FOUND) {
        relist(tree, node->parent);
    }
}

bool tree_view_open(tree_view *tree) {
    tree_node *node = tree_view_current(tree);
    if (!node || !node->folded || tree->searching) return false;
    node->folded = false;
    relist(tree, current_index(tree));
    return true;
}

void tree_view_fold_all(tree_view *tree, bool folded) {
    VEC_EACH (tree_node, node, &tree->nodes) node->folded = folded && node->has_children;
    relist(tree, current_index(tree));
}

/* ---- Searching ------------------------------------------------------------------------------- */

void tree_view_search(tree_view *tree, const label_index *labels, const char *text) {
    if (!*text) {
        reveal(tree, current_index(tree));
        return;
    }
    query query = query_of(tree->viewer, labels, text);
    VEC_EACH (tree_node, node, &tree->nodes) node->leads_to_match = false;
    uint32_t first = 0;
    tree->matches = 0;
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        tree_node *node = &tree->nodes.at[i];
        node->matches = query_matches(&query, node->subject);
        if (node->matches) {
            node->leads_to_match = true;
            tree->matches++;
            first = i;
        }
        if (node->leads_to_match && node->depth) tree->nodes.at[node->parent].leads_to_match = true;
    }
    tree->searching = true;
    tree->top = 0;
    relist(tree, first);
}

/* ---- Selecting ------------------------------------------------------------------------------- */

void tree_view_select(tree_view *tree, tree_node *node, bool selected) {
    if (node->selected == selected) return;
    node->selected = selected;
    tree->selected = selected ? tree->selected + 1 : tree->selected - 1;
}

void tree_view_select_listed(tree_view *tree) {
    VEC_EACH (const uint32_t, index, &tree->rows) {
        tree_node *node = &tree->nodes.at[*index];
        if (!tree->searching || node->matches) tree_view_select(tree, node, true);
    }
}

void tree_view_select_none(tree_view *tree) {
    VEC_EACH (tree_node, node, &tree->nodes) node->selected = false;
    tree->selected = 0;
}
