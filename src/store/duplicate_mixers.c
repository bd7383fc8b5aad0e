/* Blends, ledgers and bonds point at one another, so their copies are linked anew. */
#include "store/duplicate.h"
#include "store/ledger.h"

static void duplicate_mixture(heap *heap, mixture *mixture) {
    const edit_list groups = mixture->groups;
    row_share(mixture->row);
    vec_duplicate(heap, &mixture->effects);
    vec_duplicate(heap, &mixture->edits);
    vec_duplicate(heap, &mixture->groups);
    VEC_EACH (stacked_edit, stacked, &mixture->edits) {
        size_t place = ((uintptr_t)stacked->edit - (uintptr_t)groups.at) / sizeof(edit);
        if (place < mixture->groups.count) stacked->edit = &mixture->groups.at[place];
    }
}

static void duplicate_blends(store *store, blends *blends) {
    heap *heap = store->heap;
    if (!array_duplicate(heap, blends->buckets, blends->bucket_count)) blends->bucket_count = 0;
    for (uint32_t i = 0; i < blends->bucket_count; i++)
        for (blend **link = &blends->buckets[i]; *link; link = &(*link)->next) {
            blend *copy = *link =
                heap_copy(heap, *link, 1, sizeof *copy + (*link)->formula.count * sizeof(dose));
            if (!copy) break;
            copy->formula.at = copy->doses;
            duplicate_mixture(heap, &copy->mixture);
            if (!heap->failed) store->protos.at[copy->number].blend = copy;
        }
    for (int i = 0; i < RECENT_BLENDS && !heap->failed; i++)
        if (blends->recent[i])
            blends->recent[i] = store->protos.at[blends->recent[i]->number].blend;
    blends->lineup = (lineup){0};
}

static void duplicate_annex(store *store, annex *annex) {
    for (ledger **link = &annex->ledgers; *link; link = &(*link)->next)
        if (!(*link = ledger_copy(store, (*link)->slot, *link))) break;
    for (bond **link = &annex->bonds; *link; link = &(*link)->next)
        if (!array_duplicate(store->heap, *link, 1)) break;
}

/* The copy of a bond has the same place among its entity's. */
static bond *copy_of_bond(const store *store, const mixers *original, const bond *wanted) {
    bond *copy = store_bonds(store, wanted->slot);
    const annex *page = original->pages.at[wanted->slot / ANNEXES_PER_PAGE];
    for (const bond *each = page[wanted->slot % ANNEXES_PER_PAGE].bonds; each != wanted;
         each = each->next)
        copy = copy->next;
    return copy;
}

static void link_dependants(const store *store, const mixers *original, annex *source) {
    for (bond **link = &source->dependants; *link; link = &(*link)->sibling) {
        *link = copy_of_bond(store, original, *link);
        (*link)->reference = link;
    }
}

void mixers_duplicate(store *store) {
    const mixers *original = store->mixers;
    store->mixers = NULL;
    if (!original || !mixers_create(store)) return;
    mixers *mixers = store->mixers;
    mixers->blends = original->blends;
    mixers->pages = original->pages;
    mixers->bond_count = original->bond_count;
    duplicate_blends(store, &mixers->blends);

    vec_duplicate(store->heap, &mixers->pages);
    VEC_EACH (annex *, page, &mixers->pages) {
        array_duplicate(store->heap, *page, ANNEXES_PER_PAGE);
        for (size_t i = 0; *page && i < ANNEXES_PER_PAGE; i++) duplicate_annex(store, &(*page)[i]);
    }
    if (store->heap->failed || !mixers->bond_count) return;
    VEC_EACH (annex *, page, &mixers->pages)
        for (size_t i = 0; *page && i < ANNEXES_PER_PAGE; i++)
            link_dependants(store, original, &(*page)[i]);
}
