/* A store's life: making it, freeing it, and finding all that it refers to. */
#include "schema/c/tables.h"
#include "store/column.h"
#include "store/mixers.h"

bool store_init(store *store, report *report, interner *interner) {
    heap *heap = report->heap;
    *store =
        (struct store){.head.next_uid = 1, .heap = heap, .report = report, .interner = interner};
    if (!schema_init(&store->schema, heap) || !vec_reserve(heap, &store->protos, 1)) return false;

    /* Number 0 stands for "no prototype", and its empty row spares every reader a special case. */
    row *empty = row_new(heap, 0);
    store->protos.at[store->protos.count++] = (proto){.truth = empty, .shown = empty};
    store->head.columns = heap_new(heap, KIN_COLUMNS_, sizeof *store->head.columns);
    if (!empty || !store->head.columns) return false;
    store->head.columns[KIN_ID_Name].key = KIN_KEY_(Name);
    return store_fit_schema(store);
}

void store_free(store *store) {
    heap *heap = store->heap;
    if (!heap) return;
    for (uint32_t i = 0; i < store->head.column_count; i++) column_free(store, i);
    mixers_free(store);
    VEC_EACH (proto, proto, &store->protos) proto_free(heap, proto);
    heap_free(heap, store->head.slots);
    heap_free(heap, store->head.columns);
    heap_free(heap, store->storages);
    heap_free(heap, store->head.overrides);
    heap_free(heap, store->head.masks);
    heap_free(heap, store->page_ranks);
    slots_free(heap, &store->free);
    heap_free(heap, store->asleep);
    hashmap_free(heap, &store->touched.words);
    names_free(heap, &store->proto_ids);
    names_free(heap, &store->retired_ids);
    vec_free(heap, &store->protos);
    vec_free(heap, &store->proto_order);
    kit_links_free(heap, &store->kit_links);
    arena_free(heap, &store->arena);
    schema_free(&store->schema);
}

bool store_fit_schema(store *store) {
    uint32_t old = store->head.column_count, count = store->schema.components.count;
    if (count > old) {
        column_storage *storages =
            heap_extend(store->heap, store->storages, old, count, sizeof *storages);
        if (!storages) return false;
        store->storages = storages;
    }
    if (count > old && count > KIN_COLUMNS_) {
        kin_column_ *columns =
            heap_extend(store->heap, store->head.columns, old, count, sizeof *columns);
        if (!columns) return false;
        store->head.columns = columns;
    }
    for (uint32_t i = 0; i < count; i++) {
        const type *type = store_component(store, i)->type;
        store->storages[i].size = type->size;
        store->storages[i].needs_check = type_needs_check(type);
    }
    store->head.column_count = count;
    store->head.declared = store->schema.declared_components;
    store->packed_mask = store->head.declared < 64 ? UINT64_MAX << store->head.declared : 0;
    store_attach(store, store->events);
    return true;
}

typedef struct numbering {
    uint32_t components, kinds;
} numbering;

/* Returns how many have their keys, this module's and those of its bases. */
static numbering take_module_keys(store *store, const kin_schema *module) {
    if (!module) return (numbering){KIN_ID_Name + 1, 0};
    numbering next = take_module_keys(store, c_base_module(module));
    for (const kin_declaration_ *row = module->declarations_; row->sort != KIN_END_; row++) {
        if (row->sort == KIN_COMPONENT_) {
            uint32_t number = next.components++;
            store->head.columns[number].key = kin_key_from_(row->digest(), number);
        } else if (row->sort == KIN_KIND_) {
            uint32_t number = next.kinds++;
            store->schema.kinds.at[number].key =
                kin_key_from_(row->digest(), KIN_KIND_BIT_ | number);
        }
    }
    return next;
}

void store_take_keys(store *store, const kin_schema *declared) {
    take_module_keys(store, declared);
    store_attach(store, store->events);
}

uint64_t store_kind_key(const store *store, uint32_t kind) {
    return kind < store->schema.declared_kinds ? store->schema.kinds.at[kind].key : 0;
}

void store_attach(store *store, events *events) {
    store->events = events;
    store->hooked_mask = MASK_NOT_PLAIN;
    for (uint32_t i = 0; i < 64 && i < store->head.column_count; i++)
        if (events_wanted(events, i)) store->hooked_mask |= bit_of(i);
    for (uint32_t i = 0; i < store->head.declared; i++) {
        bool plain = !store->storages[i].needs_check && !events_wanted(events, i);
        store->head.columns[i].plain_key = plain ? store->head.columns[i].key : 0;
    }
}

/* One whose line an earlier error has cut gets the benefit of the doubt. */
static bool descends(const void *user, kin_proto handle, const char *ancestor) {
    const store *store = user;
    uint32_t wanted = names_find(&store->proto_ids, ancestor);
    if (wanted == NOT_FOUND || !proto_exists(store, handle)) return false;
    return proto_is(store, store->protos.at[handle.bits].parent, wanted) ||
           proto_is_orphaned(store, handle.bits);
}

value_context store_context(const store *store) {
    return (value_context){.heap = store->heap,
                           .interner = store->interner,
                           .schema = &store->schema,
                           .prototypes = &store->proto_ids,
                           .descends = descends,
                           .user = store,
                           .budget = &store->report->budget};
}

void store_mark_row(const store *store, const row *row) {
    ROW_EACH (entry, row)
        value_mark(store->interner, store_component(store, entry->component)->type, entry->value);
}

static void mark_proto(const store *store, uint32_t number) {
    const proto *proto = &store->protos.at[number];
    interner_mark_string(store->interner, proto_id(store, number));
    groups_mark(store->interner, &store->schema, &proto->edits);
    groups_mark(store->interner, &store->schema, &proto->play);
    store_mark_row(store, proto->truth);
    if (proto->shown != proto->truth) store_mark_row(store, proto->shown);
    if (!proto->look) return;
    groups_mark(store->interner, &store->schema, &proto->look->edits);
    interner_mark_text(store->interner, proto->look->pool);
    interner_mark_text(store->interner, proto->look->called);
}

void store_mark(const store *store) {
    schema_mark(store->interner, &store->schema);
    VEC_EACH (const uint32_t, number, &store->proto_order) mark_proto(store, *number);
    VEC_EACH (const char *const, id, &store->retired_ids)
        if (*id) interner_mark_string(store->interner, *id);
    for (uint32_t i = 0; i < store->head.column_count; i++) column_mark(store, i);
    mixers_mark(store);
}
