#include "store/column.h"

static void *extend_array(store *store, uint32_t component, void *array, size_t old, size_t length,
                          size_t page_size) {
    if (component < store->head.declared) return pages_extend(store, array, old, length, page_size);
    return heap_extend(store->heap, array, old / KIN_PAGE_, length / KIN_PAGE_, page_size);
}

bool column_extend(store *store, uint32_t component, size_t old, size_t length) {
    kin_column_ *column = &store->head.columns[component];
    kin_block_ *blocks = extend_array(store, component, column->blocks, old, length,
                                      KIN_PAGE_ / KIN_BLOCK_ * sizeof *blocks);
    if (!blocks) return false;
    column->blocks = blocks;
    uint16_t *summary =
        extend_array(store, component, column->summary, old, length, sizeof *summary);
    if (!summary) return false;
    column->summary = summary;
    unsigned char **pages =
        extend_array(store, component, column->pages, old, length, sizeof *pages);
    if (pages) column->pages = pages;
    return pages != NULL;
}

bool columns_cover_proto(store *store, uint32_t proto) {
    ROW_EACH (entry, store->protos.at[proto].shown) {
        kin_column_ *column = &store->head.columns[entry->component];
        uint32_t *count = &store->storages[entry->component].inherited_count;
        if (entry->component >= store->head.declared || proto < *count) continue;
        uint32_t grown = proto + proto / 4 + 1;
        const void **inherited =
            heap_extend(store->heap, column->inherited, *count, grown, sizeof *inherited);
        if (!inherited) return false;
        column->inherited = inherited;
        store->head.changes++;
        *count = grown;
    }
    return true;
}

void columns_point_at_proto(store *store, uint32_t proto) {
    uint64_t mask = MASK_NOT_PLAIN;
    ROW_EACH (entry, store->protos.at[proto].shown) {
        if (entry->component < KIN_MASKED_) mask |= bit_of(entry->component);
        if (entry->component < store->head.declared)
            store->head.columns[entry->component].inherited[proto] = entry->value;
    }
    if (!store->protos.at[proto].hidden) store->head.masks[proto] = mask;
}

static unsigned char *chunk_value(const kin_column_ *column, const column_storage *storage,
                                  uint32_t index) {
    return column->chunks[index / KIN_CHUNK_] + (size_t)(index % KIN_CHUNK_) * storage->size;
}

static uint32_t *index_entry(const store *store, uint32_t component, uint32_t slot) {
    return (void *)kin_entry_(&store->head.columns[component], column_index(store, component, slot),
                              store->storages[component].size);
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

/* If the operation then fails, the chunk entry stays with its slot, for the next value there to
 * use. */
void *column_allocate(store *store, uint32_t component, uint32_t slot) {
    kin_column_ *column = &store->head.columns[component];
    column_storage *storage = &store->storages[component];
    if (!column_cover(store, component)) return NULL;

    bool direct = storage->size <= KIN_MAX_DIRECT_;
    unsigned char **page = &column->pages[column_index(store, component, slot) / KIN_PAGE_];
    if (!*page)
        *page = direct ? heap_resize(store->heap, NULL, KIN_PAGE_, storage->size)
                       : heap_new(store->heap, KIN_PAGE_, sizeof(uint32_t));
    if (!*page) return NULL;

    if (!direct) {
        uint32_t *entry = index_entry(store, component, slot);
        store->head.changes++; /* `chunks` may move */
        if (!*entry) *entry = take_index(store->heap, column, storage);
        if (!*entry) return NULL;
    }
    return column_value(store, component, slot);
}

void column_release(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    column_storage *storage = &store->storages[component];
    uint32_t *entry = index_entry(store, component, slot);
    memcpy(chunk_value(column, storage, *entry), &storage->free_index, sizeof storage->free_index);
    storage->free_index = *entry;
    *entry = 0;
}

static void trim_page(store *store, uint32_t component, uint32_t base) {
    unsigned char **page =
        &store->head.columns[component].pages[column_index(store, component, base) / KIN_PAGE_];
    for (uint32_t slot = base; *page && slot < base + KIN_PAGE_; slot += KIN_BLOCK_)
        if (column_block(store, component, slot)->own) return;
    heap_free(store->heap, *page);
    *page = NULL;
}

void columns_trim(store *store, uint32_t first, uint32_t end) {
    for (uint32_t base = first - first % KIN_PAGE_; base < end; base += KIN_PAGE_)
        for (uint32_t i = 0; store->page_ranks[base / KIN_PAGE_] && i < store->head.column_count;
             i++)
            if (store->head.columns[i].limit) trim_page(store, i, base);
}

void column_mark(const store *store, uint32_t component) {
    const kin_column_ *column = &store->head.columns[component];
    const type *type = store_component(store, component)->type;
    if (!column->limit || !type_needs_check(type)) return;
    for (size_t base = 0; base < column_length(store, component); base += KIN_BLOCK_)
        for (uint64_t own = column->blocks[base / KIN_BLOCK_].own; own; own &= own - 1)
            value_mark(store->interner, type,
                       kin_own_value_(column, base + kin_lowest_bit_(own), type->size));
}

void column_free(store *store, uint32_t component) {
    kin_column_ *column = &store->head.columns[component];
    size_t pages = column->limit ? column_length(store, component) / KIN_PAGE_ : 0;
    for (size_t i = 0; i < pages; i++) heap_free(store->heap, column->pages[i]);
    for (uint32_t i = 0; i < store->storages[component].chunk_count; i++)
        heap_free(store->heap, column->chunks[i]);
    heap_free(store->heap, column->blocks);
    heap_free(store->heap, column->summary);
    heap_free(store->heap, column->pages);
    heap_free(store->heap, column->chunks);
    heap_free(store->heap, column->inherited);
}
