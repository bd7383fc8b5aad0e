/* Loops over a holder or a rectangle. The body may have done anything since the last step, a load
 * included, so all that a scan remembers is checked before it is used. */
#include "rogue/links.h"

/* Whether the entity that followed the last one visited has stayed where it was. */
static bool next_stayed(const state *state, const kin_scan_ *scan, uint32_t cell) {
    const place_link *link = places_find(&state->places, kin_slot(scan->next));
    return link && store_alive(&state->store, scan->next) &&
           link->parent == node_of(scan->container) && link->cell == cell &&
           link->stamp > scan->last_stamp && link->stamp < scan->end_stamp;
}

/* Whether what stood before the last one visited is still there, or its slot has another such. */
static bool kept_behind(const state *state, const kin_scan_ *scan, uint32_t cell) {
    const place_link *link = scan->behind ? places_find(&state->places, scan->behind - 1) : NULL;
    return link && link->parent == node_of(scan->container) && link->cell == cell &&
           link->stamp <= scan->last_stamp;
}

/* The first node of a list that arrived after the last one visited, or 0. */
static inline uint32_t resume(const state *state, const kin_scan_ *scan, uint32_t head,
                              uint32_t cell) {
    if (!scan->last_stamp) return head;
    if (!scan->next.bits) return 0;
    if (next_stayed(state, scan, cell)) return node_of(scan->next);

    uint32_t node = kept_behind(state, scan, cell) ? scan->behind : head;
    while (node && link_at(&state->places, node)->stamp <= scan->last_stamp)
        node = link_at(&state->places, node)->next;
    return node;
}

static inline kin_entity scan_visit(const state *state, kin_scan_ *scan, uint32_t node) {
    const place_link *link = link_at(&state->places, node);
    scan->last_stamp = link->stamp;
    scan->behind = link->previous;
    scan->next = link->next ? node_entity(state, link->next) : KIN_NO_ENTITY;
    return node_entity(state, node);
}

/* `cell` is as in a link. */
static inline kin_entity scan_step(const state *state, kin_scan_ *scan, uint32_t head,
                                   uint32_t cell) {
    uint32_t node = resume(state, scan, head, cell);
    if (!node || link_at(&state->places, node)->stamp >= scan->end_stamp) return KIN_NO_ENTITY;
    return scan_visit(state, scan, node);
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Moves to the rectangle's first occupied cell at or after the present one, and returns its number
 * or NOT_FOUND. */
static uint32_t seek(const grid *cells, kin_scan_ *scan) {
    int64_t left = larger(scan->left, 0), right = smaller(scan->right, cells->width);
    int64_t bottom = smaller(scan->bottom, cells->height);
    int64_t x = larger(scan->x, left), y = larger(scan->y, 0);
    while (left < right && y < bottom) {
        if (x >= right) {
            x = left;
            y++;
            continue;
        }
        uint32_t cell = (uint32_t)(y * cells->width + x);
        if (cells->heads[cell]) {
            if (x != scan->x || y != scan->y) scan->last_stamp = 0;
            scan->x = x;
            scan->y = y;
            return cell;
        }
        if (x + 1 == right && y + 1 == bottom) break;
        cell = grid_next_occupied(cells, cell);
        if (cell == NOT_FOUND) break;
        x = larger(cell % cells->width, left);
        y = cell / cells->width;
    }
    return NOT_FOUND;
}

static NOINLINE kin_entity scan_onward(const state *state, kin_scan_ *scan,
                                       const place_link *link) {
    if (!scan->end_stamp) scan->end_stamp = state->places.arrivals + 1;
    if (!scan->cells) return scan_step(state, scan, link->first, 0);
    if (!link->grid) return KIN_NO_ENTITY;

    for (uint32_t cell; (cell = seek(link->grid, scan)) != NOT_FOUND;) {
        kin_entity entity = scan_step(state, scan, link->grid->heads[cell], cell + 1);
        if (entity.bits) return entity;
        scan->x++;
        scan->last_stamp = 0;
    }
    return KIN_NO_ENTITY;
}

/* The first step on a single cell is most often the last, and has nothing to find again. */
kin_entity place_scan(const state *state, kin_scan_ *scan) {
    const place_link *link = places_find(&state->places, kin_slot(scan->container));
    if (!link || !store_alive(&state->store, scan->container)) return KIN_NO_ENTITY;
    if (!scan->one_cell || scan->end_stamp) return scan_onward(state, scan, link);

    uint32_t cell = grid_cell(link->grid, (int)scan->x, (int)scan->y);
    if (cell == NOT_FOUND || !link->grid->heads[cell]) return KIN_NO_ENTITY;
    scan->end_stamp = state->places.arrivals + 1;
    kin_entity first = scan_visit(state, scan, link->grid->heads[cell]);
    scan->ended = !scan->next.bits;
    return first;
}
