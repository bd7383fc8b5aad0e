#include "cli/inspect/tree_view.h"

#include "cli/inspect/query.h"

/* ---- Building -------------------------------------------------------------------------------- */

/* There is room. A node's parent is the latest one that is less deep. */
static void add_node(outline *outline, uint32_t id, uint32_t depth) {
    outline_node *nodes = outline->nodes.at;
    uint32_t parent = depth ? outline->nodes.count - 1 : NOT_FOUND;
    while (depth && nodes[parent].depth >= depth) parent = nodes[parent].parent;
    if (depth) nodes[parent].has_children = true;
    nodes[outline->nodes.count++] = (outline_node){.id = id, .parent = parent, .depth = depth};
}

static void add_entities(outline *outline) {
    const state *state = outline->state;
    for (uint32_t slot = 0; slot < state->store.head.limit; slot++) {
        kin_entity root = store_entity_at(&state->store, slot);
        if (!root.bits || place_container(place_of(state, root)).bits) continue;
        for (tree_iterator walk = tree_iterator_of(root); walk.at.bits;
             tree_iterator_next(state, &walk))
            add_node(outline, kin_slot(walk.at), (uint32_t)walk.depth);
    }
}

static void add_family(outline *outline, uint32_t root) {
    const store *store = &outline->state->store;
    add_node(outline, root, 0);
    for (uint32_t next = root; (next = proto_walk(store, root, next));) {
        const outline_node *parent = vec_last(&outline->nodes);
        while (parent->id != store->protos.at[next].parent)
            parent = &outline->nodes.at[parent->parent];
        add_node(outline, next, parent->depth + 1);
    }
}

/* Lists the rows afresh, with the cursor on `wanted` or else just before where it would be. */
static void relist(outline *outline, uint32_t wanted) {
    uint32_t fold_depth = UINT32_MAX;
    outline->rows.count = outline->cursor = 0;
    for (uint32_t i = 0; i < outline->nodes.count; i++) {
        const outline_node *node = &outline->nodes.at[i];
        if (outline->searching ? !node->leads_to_match : node->depth > fold_depth) continue;
        fold_depth = node->folded ? node->depth : UINT32_MAX;
        if (i <= wanted) outline->cursor = outline->rows.count;
        outline->rows.at[outline->rows.count++] = i;
    }
}

bool outline_init(outline *outline, heap *heap, const state *state, bool of_prototypes) {
    const store *store = &state->store;
    size_t count = of_prototypes ? store->proto_count : store->count;
    *outline = (struct outline){.state = state, .of_prototypes = of_prototypes};
    if (!vec_reserve(heap, &outline->nodes, count) || !vec_reserve(heap, &outline->rows, count))
        return false;
    if (of_prototypes) {
        VEC_EACH (const uint32_t, number, &store->proto_order)
            if (!store->protos.at[*number].parent) add_family(outline, *number);
    } else {
        add_entities(outline);
    }
    relist(outline, 0);
    return true;
}

void outline_free(outline *outline, heap *heap) {
    vec_free(heap, &outline->nodes);
    vec_free(heap, &outline->rows);
}

/* ---- Moving and folding ---------------------------------------------------------------------- */

static uint32_t current_index(const outline *outline) {
    return outline->rows.count ? outline->rows.at[outline->cursor] : 0;
}

outline_node *outline_current(const outline *outline) {
    return outline->rows.count ? &outline->nodes.at[current_index(outline)] : NULL;
}

static void reveal(outline *outline, uint32_t index) {
    outline_node *nodes = outline->nodes.at;
    if (index < outline->nodes.count)
        for (uint32_t up = nodes[index].parent; up != NOT_FOUND; up = nodes[up].parent)
            nodes[up].folded = false;
    outline->searching = false;
    relist(outline, index);
}

void outline_visit(outline *outline, uint32_t id) {
    for (uint32_t i = 0; i < outline->nodes.count; i++)
        if (outline->nodes.at[i].id == id) reveal(outline, i);
}

void outline_close(outline *outline) {
    outline_node *node = outline_current(outline);
    if (!node) return;
    if (node->has_children && !node->folded && !outline->searching) {
        node->folded = true;
        relist(outline, current_index(outline));
    } else if (node->parent != NOT_FOUND) {
        relist(outline, node->parent);
    }
}

bool outline_open(outline *outline) {
    outline_node *node = outline_current(outline);
    if (!node || !node->folded || outline->searching) return false;
    node->folded = false;
    relist(outline, current_index(outline));
    return true;
}

void outline_fold_all(outline *outline, bool folded) {
    VEC_EACH (outline_node, node, &outline->nodes) node->folded = folded && node->has_children;
    relist(outline, current_index(outline));
}

/* ---- Searching ------------------------------------------------------------------------------- */

void outline_search(outline *outline, const char *text) {
    if (!*text) {
        reveal(outline, current_index(outline));
        return;
    }
    query query = query_of(outline->state, text);
    VEC_EACH (outline_node, node, &outline->nodes) node->leads_to_match = false;
    uint32_t first = 0;
    outline->matches = 0;
    for (uint32_t i = outline->nodes.count; i-- > 0;) {
        outline_node *node = &outline->nodes.at[i];
        node->matches = outline->of_prototypes ? query_matches_prototype(&query, node->id)
                                               : query_matches_entity(&query, node->id);
        if (node->matches) {
            node->leads_to_match = true;
            outline->matches++;
            first = i;
        }
        if (node->leads_to_match && node->depth)
            outline->nodes.at[node->parent].leads_to_match = true;
    }
    outline->searching = true;
    outline->top = 0;
    relist(outline, first);
}

/* ---- Selecting ------------------------------------------------------------------------------- */

void outline_select(outline *outline, outline_node *node, bool selected) {
    if (node->selected == selected) return;
    node->selected = selected;
    outline->selected = selected ? outline->selected + 1 : outline->selected - 1;
}

void outline_select_listed(outline *outline) {
    VEC_EACH (const uint32_t, index, &outline->rows) {
        outline_node *node = &outline->nodes.at[*index];
        if (!outline->searching || node->matches) outline_select(outline, node, true);
    }
}

void outline_select_none(outline *outline) {
    VEC_EACH (outline_node, node, &outline->nodes) node->selected = false;
    outline->selected = 0;
}
