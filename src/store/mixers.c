#include "store/mixers.h"

#include "store/ledger.h"

bool mixers_create(store *store) {
    store->mixers = heap_new(store->heap, 1, sizeof *store->mixers);
    return store->mixers != NULL;
}

static void free_ledgers(heap *heap, ledger *first) {
    for (ledger *next; first; first = next) {
        next = first->next;
        heap_free(heap, first);
    }
}

static void free_annexes(heap *heap, annex *page) {
    for (size_t i = 0; page && i < ANNEXES_PER_PAGE; i++) {
        free_ledgers(heap, page[i].ledgers);
        for (bond *freed = page[i].bonds, *next; freed; freed = next) {
            next = freed->next;
            heap_free(heap, freed);
        }
    }
    heap_free(heap, page);
}

void mixers_free(store *store) {
    mixers *mixers = store->mixers;
    heap *heap = store->heap;
    if (!mixers) return;
    blends_free(heap, &mixers->blends);
    VEC_EACH (annex *, page, &mixers->pages) free_annexes(heap, *page);
    free_ledgers(heap, mixers->spare_ledgers);
    vec_free(heap, &mixers->pages);
    vec_free(heap, &mixers->doses);
    vec_free(heap, &mixers->rebasings);
    vec_free(heap, &mixers->cut);
    heap_free(heap, mixers);
    store->mixers = NULL;
}

void mixers_trim(store *store) {
    if (!store->mixers) return;
    blends_drop_recent(store);
    if (!store->mixers->blends.count && !store->mixers->bond_count) mixers_free(store);
}

void mixers_mark(const store *store) {
    if (!store->mixers) return;
    BLENDS_EACH(blend, &store->mixers->blends) {
        groups_mark(store->interner, &store->schema, &blend->mixture.groups);
        store_mark_row(store, blend->mixture.row);
    }
    VEC_EACH (annex *const, page, &store->mixers->pages)
        for (size_t i = 0; *page && i < ANNEXES_PER_PAGE; i++)
            for (ledger *kept = (*page)[i].ledgers; kept; kept = kept->next)
                for (int which = 0; which < LEDGER_VALUES; which++)
                    value_mark(store->interner, store_component(store, kept->component)->type,
                               ledger_value(kept, which));
}

annex *annex_reserve(store *store, uint32_t slot) {
    if (!mixers_begin(store)) return NULL;
    mixers *mixers = store->mixers;
    uint32_t page = slot / ANNEXES_PER_PAGE;
    while (mixers->pages.count <= page)
        if (!vec_push(store->heap, &mixers->pages, NULL)) return NULL;
    if (!mixers->pages.at[page])
        mixers->pages.at[page] = heap_new(store->heap, ANNEXES_PER_PAGE, sizeof(annex));
    return annex_find(store, slot);
}

bond *bond_add(store *store, uint32_t slot, uint32_t mixin, kin_entity source) {
    annex *own = annex_reserve(store, slot), *other = annex_reserve(store, kin_slot(source));
    bond *added = own && other ? heap_new(store->heap, 1, sizeof *added) : NULL;
    if (!added) return NULL;
    /* The latest source comes first, so that adding is quick in the usual order. */
    bond **link = &own->bonds;
    while (*link && (*link)->source.bits > source.bits) link = &(*link)->next;
    *added = (bond){source, slot, mixin, *link, other->dependants, &other->dependants};
    if (added->sibling) added->sibling->reference = &added->sibling;
    *link = other->dependants = added;
    store->mixers->bond_count++;
    return added;
}

void bond_remove(store *store, bond *removed) {
    bond **link = &annex_find(store, removed->slot)->bonds;
    while (*link != removed) link = &(*link)->next;
    *link = removed->next;
    *removed->reference = removed->sibling;
    if (removed->sibling) removed->sibling->reference = removed->reference;
    store->mixers->bond_count--;
    heap_free(store->heap, removed);
}

void mixers_vacate(store *store, uint32_t slot, uint32_t base) {
    annex *annex = annex_find(store, slot);
    while (annex && annex->ledgers) ledger_drop(store, slot, annex->ledgers->component);
    while (annex && annex->bonds) bond_remove(store, annex->bonds);
    while (annex && annex->dependants && !store->mixers->sources_sleep)
        bond_remove(store, annex->dependants);
    blend_release(store, base);
}
