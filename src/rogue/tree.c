/* Walking and destroying all that lies within an entity, in constant memory. */
#include "rogue/links.h"

/* The first node that stands on a cell numbered `from` or higher, or 0. Takes NULL. */
static uint32_t first_occupant(const grid *cells, uint32_t from) {
    uint32_t cell = cells ? grid_next_occupied(cells, from) : NOT_FOUND;
    return cell == NOT_FOUND ? 0 : cells->heads[cell];
}

static uint32_t first_child(const places *places, uint32_t node) {
    const place_link *link = places_find(places, node - 1);
    if (!link) return 0;
    return link->first ? link->first : first_occupant(link->grid, 0);
}

static uint32_t next_sibling(const places *places, const place_link *link) {
    if (link->next) return link->next;
    /* `cell` is the number of the following cell, and that of the first for a held entity. */
    return first_occupant(link_at(places, link->parent)->grid, link->cell);
}

void tree_iterator_next(const state *state, tree_iterator *walk) {
    uint32_t node = node_of(walk->at), next = first_child(&state->places, node);
    walk->depth++;
    while (!next && node != node_of(walk->root)) {
        const place_link *link = link_at(&state->places, node);
        next = next_sibling(&state->places, link);
        node = link->parent;
        walk->depth--;
    }
    walk->at = next ? node_entity(state, next) : KIN_NO_ENTITY;
}

kin_entity place_walk(const state *state, kin_entity root, kin_entity current) {
    tree_iterator walk = {.root = root, .at = current};
    tree_iterator_next(state, &walk);
    return walk.at;
}

/* The climb from `inner` would meet `outer` in fewer steps than `outer` has entities within it, so
 * a walk over those bounds it. Joining two trees thus costs no more than the smaller, and building
 * a forest in any order O(n log n). */
bool place_within(const state *state, kin_entity inner, kin_entity outer) {
    uint32_t node = node_of(inner);
    for (tree_iterator bound = tree_iterator_of(outer); bound.at.bits;
         tree_iterator_next(state, &bound)) {
        if (node == node_of(outer)) return true;
        const place_link *link = places_find(&state->places, node - 1);
        if (!link || !link->parent) return false;
        node = link->parent;
    }
    return false;
}

/* Destroys an entity with nothing within it, and returns its parent. */
static uint32_t discard_leaf(state *state, uint32_t node) {
    place_link *link = places_find(&state->places, node - 1);
    uint32_t parent = 0;
    if (link) {
        parent = link->parent;
        link_detach(state, node);
        link_free_grid(state, link);
    }
    store_destroy(&state->store, node - 1);
    return parent;
}

void place_discard(state *state, kin_entity root) {
    uint32_t node = node_of(root);
    for (;;) {
        uint32_t child = first_child(&state->places, node);
        if (!child && node == node_of(root)) break;
        node = child ? child : discard_leaf(state, node);
    }
    discard_leaf(state, node);
}
