#include "rogue/links.h"

static COLD place_link *add_link_page(heap *heap, places *places, uint32_t node) {
    uint32_t page = (node - 1) / LINKS_PER_PAGE;
    while (places->pages.count <= page)
        if (!vec_push(heap, &places->pages, NULL)) return NULL;
    places->pages.at[page] = heap_new(heap, LINKS_PER_PAGE, sizeof(place_link));
    return places_find(places, node - 1);
}

place_link *link_reserve(heap *heap, places *places, uint32_t node) {
    place_link *link = places_find(places, node - 1);
    return link ? link : add_link_page(heap, places, node);
}

static uint32_t head_of(const place_link *parent, uint32_t cell) {
    return cell ? parent->grid->heads[cell - 1] : parent->first;
}

static void set_head(place_link *parent, uint32_t cell, uint32_t head) {
    if (cell)
        grid_set_head(parent->grid, cell - 1, head);
    else
        parent->first = head;
}

/* `link` is the node's, and `above` its parent's. */
static inline void enter_list(places *places, uint32_t node, place_link *link, place_link *above,
                              uint32_t cell) {
    link->stamp = ++places->arrivals;
    link->cell = cell;
    link->next = 0;
    uint32_t head = head_of(above, cell);
    if (head) {
        place_link *first = link_at(places, head);
        link->previous = first->previous;
        link_at(places, first->previous)->next = node;
        first->previous = node;
    } else {
        link->previous = node;
        set_head(above, cell, node);
    }
}

static inline void leave_list(places *places, uint32_t node, const place_link *link,
                              place_link *above) {
    uint32_t head = head_of(above, link->cell);
    if (link->previous != node)
        link_at(places, link->next ? link->next : head)->previous = link->previous;
    if (node == head)
        set_head(above, link->cell, link->next);
    else
        link_at(places, link->previous)->next = link->next;
}

bool link_move(state *state, uint32_t node, uint32_t parent, uint32_t cell) {
    heap *heap = state->store.heap;
    places *places = &state->places;
    place_link *above = link_reserve(heap, places, parent);
    place_link *link = above ? link_reserve(heap, places, node) : NULL;
    if (!link) return false;
    if (cell && link->cell && link->parent == parent) {
        leave_list(places, node, link, above);
    } else {
        if (cell && !slot_set_add(heap, &above->grid->standing, node - 1)) return false;
        if (link->parent) link_detach(state, node);
        link->parent = parent;
        if (cell) state->store.head.changes++;
    }
    enter_list(places, node, link, above, cell);
    return true;
}

bool link_step(places *places, uint32_t node, uint32_t level, int x, int y) {
    place_link *link = places_find(places, node - 1);
    if (!link || !link->cell || link->parent != level) return false;
    place_link *above = link_at(places, level);
    uint32_t cell = grid_cell(above->grid, x, y);
    if (cell == NOT_FOUND) return false;
    leave_list(places, node, link, above);
    enter_list(places, node, link, above, cell + 1);
    return true;
}

void link_detach(state *state, uint32_t node) {
    place_link *link = link_at(&state->places, node);
    if (!link->parent) return;
    place_link *above = link_at(&state->places, link->parent);
    leave_list(&state->places, node, link, above);
    if (link->cell) {
        slot_set_remove(&above->grid->standing, node - 1);
        state->store.head.changes++;
    }
    *link = (place_link){.grid = link->grid, .first = link->first, .block = link->block};
}

static bool page_in_use(const places *places, uint32_t page) {
    for (uint32_t i = 0; i < LINKS_PER_PAGE; i++)
        if (places_involve(places, page * LINKS_PER_PAGE + i)) return true;
    return false;
}

void links_trim(heap *heap, places *places, uint32_t first, uint32_t end) {
    for (uint32_t page = first / LINKS_PER_PAGE;
         page * LINKS_PER_PAGE < end && page < places->pages.count; page++) {
        if (!places->pages.at[page] || page_in_use(places, page)) continue;
        heap_free(heap, places->pages.at[page]);
        places->pages.at[page] = NULL;
    }
}

void link_free_grid(state *state, place_link *link) {
    if (!link->grid) return;
    state->places.cell_count -= grid_area(link->grid);
    layers_discard(state, link->grid->layers, grid_area(link->grid));
    vec_free(state->store.heap, &link->grid->standing);
    heap_free(state->store.heap, link->grid);
    link->grid = NULL;
}

void places_free(state *state) {
    heap *heap = state->store.heap;
    places *places = &state->places;
    VEC_EACH (place_link *, page, &places->pages) {
        if (!*page) continue;
        for (size_t i = 0; i < LINKS_PER_PAGE; i++) link_free_grid(state, &(*page)[i]);
        heap_free(heap, *page);
    }
    vec_free(heap, &places->pages);
    *places = (struct places){0};
}
