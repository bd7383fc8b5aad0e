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
    column_storage *storage = &store->storages[component];
    if (proto < storage->inherited_count) return true;
    const void **inherited = heap_extend(store->heap, column->inherited, storage->inherited_count,
                                         store->protos.capacity, sizeof *inherited);
    if (!inherited) return false;
    column->inherited = inherited;
    storage->inherited_count = store->protos.capacity;
    return true;
}

static unsigned char *chunk_value(const kin_column_ *column, const column_storage *storage,
                                  uint32_t index) {
    return column->chunks[index / KIN_CHUNK_] + (size_t)(index % KIN_CHUNK_) * storage->size;
}

static uint32_t *index_entry(const kin_column_ *column, uint32_t slot) {
    return (uint32_t *)(void *)column->pages[slot / KIN_PAGE_] + slot % KIN_PAGE_;
}

static bool add_chunk(heap *heap, kin_column_ *column, column_storage *storage) {
    if (storage->chunk_count == storage->chunk_capacity) {
        column->chunks = vec_grow(heap, column->chunks, &storage->chunk_capacity,
                                  (size_t)storage->chunk_count + 1, sizeof *column->chunks);
        if (storage->chunk_count == storage->chunk_capacity) return false;
    }
    unsigned char *chunk = heap_resize(heap, NULL, KIN_CHUNK_, storage->size);
    if (!chunk) return false;
    column->chunks[storage->chunk_count++] = chunk;
    return true;
}

/* Zero if memory runs out. */
static uint32_t take_index(heap *heap, kin_column_ *column, column_storage *storage) {
    uint32_t index = storage->free_index;
    if (index) {
        memcpy(&storage->free_index, chunk_value(column, storage, index), sizeof index);
        return index;
    }
    index = storage->last_index + 1;
    if (index / KIN_CHUNK_ == storage->chunk_count && !add_chunk(heap, column, storage)) return 0;
    return storage->last_index = index;
}

/* If the operation then fails, a cell stays with its slot, for the next value there to use. */
void *column_allocate(store *store, uint32_t component, uint32_t slot) {
    kin_column_ *column = &store->head.columns[component];
    column_storage *storage = &store->storages[component];
    if (!column_cover(store, component)) return NULL;

    bool direct = storage->size <= KIN_MAX_DIRECT_;
    unsigned char **page = &column->pages[slot / KIN_PAGE_];
    if (!*page)
        *page = direct ? heap_resize(store->heap, NULL, KIN_PAGE_, storage->size)
                       : heap_new(store->heap, KIN_PAGE_, sizeof(uint32_t));
    if (!*page) return NULL;

    if (!direct) {
        uint32_t *entry = index_entry(column, slot);
        if (!*entry) *entry = take_index(store->heap, column, storage);
        if (!*entry) return NULL;
    }
    return column_value(store, component, slot);
}

void column_release(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    column_storage *storage = &store->storages[component];
    uint32_t *entry = index_entry(column, slot);
    memcpy(chunk_value(column, storage, *entry), &storage->free_index, sizeof storage->free_index);
    storage->free_index = *entry;
    *entry = 0;
}

void column_free(store *store, uint32_t component) {
    kin_column_ *column = &store->head.columns[component];
    for (size_t i = 0; i < column->limit / KIN_PAGE_; i++) heap_free(store->heap, column->pages[i]);
    for (uint32_t i = 0; i < store->storages[component].chunk_count; i++)
        heap_free(store->heap, column->chunks[i]);
    heap_free(store->heap, column->blocks);
    heap_free(store->heap, column->pages);
    heap_free(store->heap, column->chunks);
    heap_free(store->heap, column->inherited);
}
