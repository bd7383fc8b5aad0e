#include "rogue/links.h"

place_link *link_reserve(heap *heap, places *places, uint32_t node) {
    uint32_t page = (node - 1) / LINKS_PER_PAGE;
    while (places->pages.count <= page)
        if (!vec_push(heap, &places->pages, NULL)) return NULL;
    if (!places->pages.at[page])
        places->pages.at[page] = heap_new(heap, LINKS_PER_PAGE, sizeof(place_link));
    return places_find(places, node - 1);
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

void link_append(places *places, uint32_t node, uint32_t parent, uint32_t cell) {
    place_link *link = link_at(places, node), *above = link_at(places, parent);
    link->stamp = ++places->arrivals;
    link->parent = parent;
    link->cell = cell;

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

void link_detach(places *places, uint32_t node) {
    place_link *link = link_at(places, node);
    if (!link->parent) return;

    place_link *above = link_at(places, link->parent);
    uint32_t head = head_of(above, link->cell);
    link_at(places, link->next ? link->next : head)->previous = link->previous;
    if (node == head)
        set_head(above, link->cell, link->next);
    else
        link_at(places, link->previous)->next = link->next;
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
