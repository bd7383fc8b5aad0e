/* Making, keeping and freeing ledgers. */
#include "store/ledger.h"

enum { SPARE_LEDGERS = 8, SPARE_LEDGER_STRIDE = 256 };

ledger *ledger_find(const store *store, uint32_t slot, uint32_t component) {
    const annex *annex = annex_find(store, slot);
    ledger *found = annex ? annex->ledgers : NULL;
    while (found && found->component != component) found = found->next;
    return found;
}

ledger *ledger_find_hidden(const store *store, uint32_t slot, uint32_t component) {
    ledger *found = ledger_find(store, slot, component);
    return found && found->hidden && store_ownership(store, slot, component) == INHERITS ? found
                                                                                         : NULL;
}

void ledger_keep(store *store, ledger *ledger) {
    annex *annex = annex_find(store, ledger->slot);
    ledger->next = annex->ledgers;
    annex->ledgers = ledger;
}

void ledger_drop(store *store, uint32_t slot, uint32_t component) {
    annex *annex = annex_find(store, slot);
    if (!annex) return;
    ledger **link = &annex->ledgers;
    while (*link && (*link)->component != component) link = &(*link)->next;
    ledger *dropped = *link;
    if (!dropped) return;
    *link = dropped->next;
    ledger_free(store, dropped);
}

void ledger_free(const store *store, ledger *ledger) {
    mixers *mixers = store->mixers;
    if (!ledger || mixers->spare_count == SPARE_LEDGERS || ledger->stride > SPARE_LEDGER_STRIDE) {
        heap_free(store->heap, ledger);
        return;
    }
    ledger->next = mixers->spare_ledgers;
    mixers->spare_ledgers = ledger;
    mixers->spare_count++;
}

static size_t ledger_size(const type *type, uint32_t stride) {
    return sizeof(ledger) + (size_t)LEDGER_VALUES * stride + type->leaf_count;
}

/* A spare ledger of this component, or NULL. If all the spares are of others, one makes way. */
static ledger *take_spare_ledger(const store *store, uint32_t component) {
    mixers *mixers = store->mixers;
    for (ledger **link = &mixers->spare_ledgers; *link; link = &(*link)->next) {
        ledger *spare = *link;
        if (spare->component != component && (spare->next || mixers->spare_count < SPARE_LEDGERS))
            continue;
        *link = spare->next;
        mixers->spare_count--;
        if (spare->component == component) return spare;
        heap_free(store->heap, spare);
        break;
    }
    return NULL;
}

/* Its values are not filled. */
static ledger *take_ledger(const store *store, uint32_t slot, uint32_t component) {
    const type *type = store_component(store, component)->type;
    uint32_t stride = (type->size + 7) / 8 * 8;
    ledger *taken = take_spare_ledger(store, component);
    if (!taken) taken = heap_resize(store->heap, NULL, 1, ledger_size(type, stride));
    if (taken) *taken = (ledger){.slot = slot, .component = component, .stride = stride};
    return taken;
}

ledger *ledger_new(const store *store, uint32_t slot, uint32_t component, const void *value) {
    const type *type = store_component(store, component)->type;
    ledger *made = take_ledger(store, slot, component);
    if (!made) return NULL;
    memcpy(ledger_value(made, LEDGER_BARE), value, type->size);
    ledger_fill(made, LEDGER_ORIGIN, LEDGER_SHOWN, LEDGER_BARE);
    memset(ledger_touched(made), 0, type->leaf_count);
    return made;
}

ledger *ledger_copy(const store *store, uint32_t slot, const ledger *original) {
    ledger *copy = take_ledger(store, slot, original->component);
    if (!copy) return NULL;
    memcpy(copy, original,
           ledger_size(store_component(store, copy->component)->type, copy->stride));
    copy->slot = slot;
    return copy;
}
