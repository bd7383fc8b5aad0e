/* The table of prototypes. */
#include "store/store.h"

#include <string.h>

bool proto_exists(const store *store, kin_proto proto) {
    return proto.bits < store->proto_ids.count && store->proto_ids.at[proto.bits];
}

const char *proto_id(const store *store, uint32_t number) {
    return proto_exists(store, (kin_proto){number}) ? store->proto_ids.at[number] : "";
}

bool store_check_proto(store *store, kin_proto proto) {
    return proto_exists(store, proto) ||
           report_fail(store->report, KIN_ERR_DEAD, "wanted a prototype, found a %s",
                       proto.bits ? "stale handle" : "zero handle, as an unknown id gives");
}

bool store_check_spawnable(store *store, kin_proto proto) {
    if (!store_check_proto(store, proto)) return false;
    return !store->protos.at[proto.bits].abstract ||
           report_fail(store->report, KIN_ERR_ABSTRACT, "%s is abstract, and cannot have entities",
                       proto_id(store, proto.bits));
}

static bool protos_reserve(store *store, uint32_t count) {
    if (count <= store->protos.count) return true;
    if (!vec_reserve(store->heap, &store->protos, count - store->protos.count)) return false;
    while (store->protos.count < count) store->protos.at[store->protos.count++] = (proto){0};
    return true;
}

uint32_t proto_take_spare(store *store) {
    uint32_t number = store->spare_proto;
    if (number) {
        store->spare_proto = store->protos.at[number].next_sibling;
        return number;
    }
    number = store->protos.count;
    if (number > KIN_SLOT_MASK_)
        return report_fail(store->report, KIN_ERR_LIMIT, "the world has too many sets of mixins");
    return protos_reserve(store, number + 1) ? number : 0;
}

void proto_spare(store *store, uint32_t number) {
    store->protos.at[number] = (proto){.hidden = true, .next_sibling = store->spare_proto};
    store->spare_proto = number;
}

bool protos_succeed(store *store, const struct store *old, bool retire_used) {
    names_free(store->heap, &store->retired_ids);
    for (uint32_t number = 1; number < old->protos.count; number++) {
        const char *id = number < old->retired_ids.count ? old->retired_ids.at[number] : NULL;
        if (proto_exists(old, (kin_proto){number})) id = retire_used ? proto_id(old, number) : NULL;
        if (id && !proto_exists(store, (kin_proto){number}) &&
            names_find(&store->proto_ids, id) == NOT_FOUND &&
            !names_put(store->heap, &store->retired_ids, number, id))
            return false;
    }
    if (!protos_reserve(store, old->protos.count)) return false;
    for (uint32_t number = 1; number < old->protos.count; number++)
        if (old->protos.at[number].hidden && !store->protos.at[number].hidden &&
            !proto_exists(store, (kin_proto){number}))
            proto_spare(store, number);
    return true;
}

uint32_t proto_add(store *store, uint32_t number, const char *id) {
    if (number == NOT_FOUND) number = names_find(&store->retired_ids, id);
    if (number == NOT_FOUND) number = store->protos.count;
    if (store->proto_count == KIN_MAX_PROTOTYPES || number > KIN_SLOT_MASK_) {
        if (report_first(store->report, KIN_MAX_PROTOTYPES))
            report_fail(store->report, KIN_ERR_LIMIT, "%s: a world has at most %d prototypes", id,
                        KIN_MAX_PROTOTYPES);
        return 0;
    }
    kin_text text = intern_text(store->interner, id, strlen(id));
    if (!text.bits || !protos_reserve(store, number + 1) ||
        !names_put(store->heap, &store->proto_ids, number, interned_string(store->interner, text)))
        return 0;
    store->proto_count++;
    return number;
}

void proto_free_rows(heap *heap, row *truth, row *shown) {
    if (shown != truth) row_free(heap, shown);
    row_free(heap, truth);
}

void proto_free(heap *heap, proto *proto) {
    if (proto->hidden) return;
    proto_free_rows(heap, proto->truth, proto->shown);
    vec_free(heap, &proto->edits);
    vec_free(heap, &proto->play);
    vec_free(heap, &proto->mixins);
    vec_free(heap, &proto->kit_removals);
    if (!proto->look) return;
    vec_free(heap, &proto->look->edits);
    vec_free(heap, &proto->look->reveals);
    heap_free(heap, proto->look);
}

void proto_retract(store *store, uint32_t number) {
    proto_free(store->heap, &store->protos.at[number]);
    store->protos.at[number] = (proto){0};
    if (names_find(&store->retired_ids, proto_id(store, number)) == NOT_FOUND)
        store->protos.count--;
    names_remove(&store->proto_ids, number);
    store->proto_count--;
}

/* Gives back the capacity that a finished list does not use. */
static bool trim(heap *heap, edit_list *edits) {
    if (edits->count == edits->capacity) return true;
    edit *fitted = heap_resize(heap, edits->at, edits->count, sizeof *fitted);
    if (fitted) *edits = (edit_list){fitted, edits->count, edits->count};
    return fitted != NULL;
}

bool proto_introduce(store *store, uint32_t number) {
    lineage_measure(store, &(index_vec){.at = &number, .count = 1});
    if (!vec_reserve(store->heap, &store->proto_order, 1) ||
        !trim(store->heap, &store->protos.at[number].play) || !protos_refresh(store, number))
        return false;
    id_order_add(store, number);
    lineage_link(store, number);
    return true;
}

uint32_t proto_wearer(const store *store, uint32_t number) {
    const proto *proto = &store->protos.at[number];
    if (proto->look) return number;
    return proto->made && proto->truth ? proto->truth->disguised : 0;
}
