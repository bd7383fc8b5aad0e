#include "store/column.h"

bool column_reserve(store *store, uint32_t component, size_t limit) {
    kin_column_ *column = &store->head.columns[component];
    size_t old = column->limit;
    kin_block_ *blocks = heap_extend(store->heap, column->blocks, old / KIN_BLOCK_,
                                     limit / KIN_BLOCK_, sizeof *blocks);
    if (!blocks) return false;
    column->blocks = blocks;
    unsigned char **pages =
        heap_extend(store->heap, column->pages, old / KIN_PAGE_, limit / KIN_PAGE_, sizeof *pages);
    if (pages) column->pages = pages;
    return pages != NULL;
}

bool column_cover_proto(store *store, uint32_t component, uint32_t proto) {
    kin_column_ *column = &store->head.columns[component];
    shelf *shelf = &store->shelves[component];
    if (proto < shelf->inherited_count) return true;
    const void **inherited = heap_extend(store->heap, column->inherited, shelf->inherited_count,
                                         store->protos.capacity, sizeof *inherited);
    if (!inherited) return false;
    column->inherited = inherited;
    shelf->inherited_count = store->protos.capacity;
    return true;
}

static unsigned char *cell_at(const kin_column_ *column, const shelf *shelf, uint32_t cell) {
    return column->chunks[cell / KIN_CHUNK_] + (size_t)(cell % KIN_CHUNK_) * shelf->size;
}

static uint32_t *cell_entry(const kin_column_ *column, uint32_t slot) {
    return (uint32_t *)(void *)column->pages[slot / KIN_PAGE_] + slot % KIN_PAGE_;
}

static bool add_chunk(heap *heap, kin_column_ *column, shelf *shelf) {
    if (shelf->chunk_count == shelf->chunk_capacity) {
        column->chunks = vec_grow(heap, column->chunks, &shelf->chunk_capacity,
                                  (size_t)shelf->chunk_count + 1, sizeof *column->chunks);
        if (shelf->chunk_count == shelf->chunk_capacity) return false;
    }
    unsigned char *chunk = heap_resize(heap, NULL, KIN_CHUNK_, shelf->size);
    if (!chunk) return false;
    column->chunks[shelf->chunk_count++] = chunk;
    return true;
}

/* Zero if memory runs out. */
static uint32_t take_cell(heap *heap, kin_column_ *column, shelf *shelf) {
    uint32_t cell = shelf->free_cell;
    if (cell) {
        memcpy(&shelf->free_cell, cell_at(column, shelf, cell), sizeof cell);
        return cell;
    }
    cell = shelf->last_cell + 1;
    if (cell / KIN_CHUNK_ == shelf->chunk_count && !add_chunk(heap, column, shelf)) return 0;
    return shelf->last_cell = cell;
}

/* If the operation then fails, a cell stays with its slot, for the next value there to use. */
void *column_allocate(store *store, uint32_t component, uint32_t slot) {
    kin_column_ *column = &store->head.columns[component];
    shelf *shelf = &store->shelves[component];
    if (!column_cover(store, component)) return NULL;

    bool direct = shelf->size <= KIN_MAX_DIRECT_;
    unsigned char **page = &column->pages[slot / KIN_PAGE_];
    if (!*page)
        *page = direct ? heap_resize(store->heap, NULL, KIN_PAGE_, shelf->size)
                       : heap_new(store->heap, KIN_PAGE_, sizeof(uint32_t));
    if (!*page) return NULL;

    if (!direct) {
        uint32_t *entry = cell_entry(column, slot);
        if (!*entry) *entry = take_cell(store->heap, column, shelf);
        if (!*entry) return NULL;
    }
    return column_value(store, component, slot);
}

void column_release(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    shelf *shelf = &store->shelves[component];
    uint32_t *entry = cell_entry(column, slot);
    memcpy(cell_at(column, shelf, *entry), &shelf->free_cell, sizeof shelf->free_cell);
    shelf->free_cell = *entry;
    *entry = 0;
}

void column_free(store *store, uint32_t component) {
    kin_column_ *column = &store->head.columns[component];
    for (size_t i = 0; i < column->limit / KIN_PAGE_; i++) heap_free(store->heap, column->pages[i]);
    for (uint32_t i = 0; i < store->shelves[component].chunk_count; i++)
        heap_free(store->heap, column->chunks[i]);
    heap_free(store->heap, column->blocks);
    heap_free(store->heap, column->pages);
    heap_free(store->heap, column->chunks);
    heap_free(store->heap, column->inherited);
}
