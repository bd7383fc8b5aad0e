#include "store/duplicate.h"

#include "store/column.h"

/* ---- Prototypes ------------------------------------------------------------------------------ */

static void duplicate_proto(heap *heap, proto *proto) {
    if (proto->hidden) return;
    row_share(proto->truth);
    if (proto->shown != proto->truth) row_share(proto->shown);
    vec_duplicate(heap, &proto->play);
    vec_duplicate(heap, &proto->kit_removals);
    if (!array_duplicate(heap, proto->look, 1)) return;
    vec_duplicate(heap, &proto->look->edits);
    vec_duplicate(heap, &proto->look->reveals);
}

static void duplicate_protos(store *store) {
    heap *heap = store->heap;
    vec_duplicate(heap, &store->protos);
    VEC_EACH (proto, proto, &store->protos) duplicate_proto(heap, proto);
    names_duplicate(heap, &store->proto_ids);
    names_duplicate(heap, &store->retired_ids);
    vec_duplicate(heap, &store->proto_order);
    array_duplicate(heap, store->head.masks, store->head.mask_count);
    vec_duplicate(heap, &store->kit_links.all);
    hashmap_duplicate(heap, &store->kit_links.kits);
}

/* ---- Entities -------------------------------------------------------------------------------- */

static bool page_has_entities(const store *store, size_t page) {
    for (size_t i = 0; store->page_ranks[page] && i < KIN_PAGE_; i += KIN_BLOCK_)
        if (store_alive_in_block(store, page * KIN_PAGE_ + i)) return true;
    return false;
}

/* For an array that has `page_size` bytes for each page of slots, and may be zero for a page with
 * no entities. Most pages are so in a long game, and a new block costs nothing until it is written.
 */
static void *duplicate_by_page(store *store, const index_vec *inhabited, const void *array,
                               size_t page_size) {
    size_t pages = store->head.limit / KIN_PAGE_;
    if (pages <= 2 * (size_t)inhabited->count)
        return heap_duplicate(store->heap, array, pages, page_size);
    unsigned char *copy = heap_new(store->heap, pages, page_size);
    if (copy)
        VEC_EACH (const uint32_t, page, inhabited)
            memcpy(copy + *page * page_size, (const unsigned char *)array + *page * page_size,
                   page_size);
    return copy;
}

static void duplicate_column(store *store, const index_vec *inhabited, uint32_t number) {
    enum { BLOCKS_PER_PAGE = KIN_PAGE_ / KIN_BLOCK_ };
    heap *heap = store->heap;
    kin_column_ *column = &store->head.columns[number];
    column_storage *storage = &store->storages[number];
    size_t pages = column->limit ? column_length(store, number) / KIN_PAGE_ : 0;
    if (pages && number < store->head.declared)
        column->blocks = duplicate_by_page(store, inhabited, column->blocks,
                                           BLOCKS_PER_PAGE * sizeof *column->blocks);
    else
        array_duplicate(heap, column->blocks, pages * BLOCKS_PER_PAGE);
    array_duplicate(heap, column->summary, pages);
    array_duplicate(heap, column->inherited, storage->inherited_count);

    if (!array_duplicate(heap, column->pages, pages)) column->limit = pages = 0;
    size_t entry_size = storage->size <= KIN_MAX_DIRECT_ ? storage->size : sizeof(uint32_t);
    for (size_t i = 0; i < pages; i++)
        column->pages[i] = heap_duplicate(heap, column->pages[i], KIN_PAGE_, entry_size);

    if (!array_duplicate(heap, column->chunks, storage->chunk_count)) storage->chunk_count = 0;
    storage->chunk_capacity = storage->chunk_count;
    for (uint32_t i = 0; i < storage->chunk_count; i++)
        column->chunks[i] = heap_duplicate(heap, column->chunks[i], KIN_CHUNK_, storage->size);
}

static void duplicate_entities(store *store) {
    heap *heap = store->heap;
    kin_store_ *head = &store->head;
    index_vec inhabited = {0};
    for (uint32_t page = 0; page < head->limit / KIN_PAGE_; page++)
        if (page_has_entities(store, page) && !vec_push(heap, &inhabited, page)) break;

    head->slots =
        duplicate_by_page(store, &inhabited, head->slots, KIN_PAGE_ * sizeof *head->slots);
    head->overrides = duplicate_by_page(store, &inhabited, head->overrides,
                                        KIN_PAGE_ / KIN_GROUP_ * sizeof *head->overrides);
    array_duplicate(heap, store->page_ranks, head->limit / KIN_PAGE_);
    array_duplicate(heap, store->free.groups,
                    (head->limit + SLOTS_PER_GROUP - 1) / SLOTS_PER_GROUP);
    array_duplicate(heap, store->free.blocks, head->limit / KIN_BLOCK_);
    array_duplicate(heap, store->asleep, store->asleep_limit / KIN_BLOCK_);
    hashmap_duplicate(heap, &store->touched.words);

    array_duplicate(heap, store->storages, head->column_count);
    array_duplicate(heap, head->columns,
                    head->column_count > KIN_COLUMNS_ ? head->column_count : KIN_COLUMNS_);
    if (!store->storages || !head->columns) head->column_count = 0;
    for (uint32_t i = 0; i < head->column_count; i++) duplicate_column(store, &inhabited, i);
    vec_free(heap, &inhabited);
}

/* ---- The whole ------------------------------------------------------------------------------- */

void store_duplicate(store *store, report *report, interner *interner) {
    store->heap = store->schema.heap = report->heap;
    store->report = report;
    store->interner = interner;
    duplicate_protos(store);
    duplicate_entities(store);
    mixers_duplicate(store);
    if (!store->heap->failed) store_attach(store, NULL);
}

void store_disown(store *store) {
    store->schema = (schema){0};
    store->arena = (arena){0};
    VEC_EACH (proto, proto, &store->protos) {
        proto->edits = (edit_list){0};
        proto->mixins = (index_vec){0};
    }
}
