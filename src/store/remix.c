#include "store/remix.h"

#include "store/column.h"
#include "store/inherit.h"

/* Plans that are no longer than this keep their memory for the next. */
enum { SHORT_PLAN = 64 };

/* ---- Planning -------------------------------------------------------------------------------- */

/* One entity's change of mixture. */
typedef struct remixing {
    store *store;
    uint32_t slot;
    const mixture *old, *now;
    bool follows;
} remixing;

void remix_plan_ledger(store *store, ledger *ledger) {
    ledger->next = store->mixers->revised;
    store->mixers->revised = ledger;
}

/* Puts an owned or hidden component in the plan, unless it is there. */
static bool open_in_plan(const remixing *change, uint32_t component) {
    store *store = change->store;
    for (const ledger *known = store->mixers->revised; known && known->slot == change->slot;
         known = known->next)
        if (known->component == component) return true;
    ownership how = store_ownership(store, change->slot, component);
    if (how < OWNS_COPIED && !ledger_find_hidden(store, change->slot, component)) return true;
    ledger *opened = ledger_open(store, change->slot, component, change->old);
    if (opened) remix_plan_ledger(store, opened);
    return opened != NULL;
}

/* Whether a copy's bare value is to follow what it inherits. */
static bool is_followed(const remixing *change, uint32_t component) {
    const store *store = change->store;
    const void *old = row_find(change->old->bare, component);
    const void *now = row_find(change->now->bare, component);
    return old && old != now &&
           !(now &&
             value_equal(store->interner, store_component(store, component)->type, old, now));
}

static bool open_ledgers(const remixing *change) {
    VEC_EACH (const effect, effect, &change->old->effects)
        if (!open_in_plan(change, effect->component)) return false;
    VEC_EACH (const effect, effect, &change->now->effects)
        if (!open_in_plan(change, effect->component)) return false;
    if (change->follows)
        ROW_EACH (entry, change->old->bare)
            if (is_followed(change, entry->component) && !open_in_plan(change, entry->component))
                return false;
    return true;
}

static bool is_in_column(const ledger *ledger) {
    return ledger->fate != FATE_GOES && !ledger->hidden;
}

/* One that comes back and is in the new row is announced with what is inherited. */
static bool announce_revision(const remixing *change, ledger *ledger) {
    store *store = change->store;
    uint32_t component = ledger->component;
    if (!store->events || !events_wanted(store->events, component)) return true;
    kin_entity entity = store_entity_at(store, change->slot);
    const void *before = store_get(store, entity, component);
    const void *after = is_in_column(ledger) ? ledger_value(ledger, LEDGER_SHOWN) : NULL;
    if (!before && row_find(change->now->row, component)) return true;
    if (before && after &&
        value_equal(store->interner, store_component(store, component)->type, before, after))
        return true;
    return events_announce(store->events, entity, component, before, after);
}

static bool plan_revision(const remixing *change, ledger *ledger) {
    store *store = change->store;
    uint32_t slot = change->slot, component = ledger->component;
    if (change->follows && ledger->how == OWNS_COPIED && is_followed(change, component))
        ledger_follow(store, ledger, row_find(change->old->bare, component),
                      row_find(change->now->bare, component));
    if (!ledger_revise(store, ledger, change->now) ||
        (ledger->fate == FATE_NEEDS_LEDGER && !annex_find(store, slot) &&
         !annex_reserve(store, slot)) ||
        (is_in_column(ledger) && !column_place(store, component, slot)))
        return false;
    ledger->touches &= ledger->how == OWNS_COPIED;
    for (uint32_t i = 0; ledger->touches && i < store_component(store, component)->type->leaf_count;
         i++)
        if (ledger_touched(ledger)[i] && !store_touch_reserve(store, slot, component, i))
            return false;
    return announce_revision(change, ledger);
}

/* The plan takes over one use of `base`. */
static bool plan_rebasing(const remixing *change, uint32_t base) {
    store *store = change->store;
    if (!vec_push(store->heap, &store->mixers->rebasings,
                  (rebasing){change->slot, base, change->old->row, change->now->row})) {
        blend_release(store, base);
        return false;
    }
    if (!inherit_prepare(store, change->slot, change->old->row, change->now->row) ||
        !open_ledgers(change))
        return false;
    for (ledger *next = store->mixers->revised; next && next->slot == change->slot;
         next = next->next)
        if (!plan_revision(change, next)) return false;
    return true;
}

bool remix_plan(store *store, uint32_t slot, const formula *formula) {
    uint32_t base = mixers_begin(store) ? blend_acquire(store, formula) : NOT_FOUND;
    mixture old, now;
    return base != NOT_FOUND &&
           plan_rebasing(&(remixing){store, slot, mixture_of(store, store_base(store, slot), &old),
                                     mixture_of(store, base, &now), false},
                         base);
}

bool remix_plan_refresh(store *store, uint32_t slot, const mixture *old, bool follows) {
    blend *blend = store->protos.at[store_base(store, slot)].blend;
    blend->users++;
    return plan_rebasing(&(remixing){store, slot, old, &blend->mixture, follows}, blend->number);
}

/* ---- Committing ------------------------------------------------------------------------------ */

static void commit_rebasing(store *store, const rebasing *change) {
    uint64_t *word = &store->head.slots[change->slot];
    uint32_t old = store_base(store, change->slot);
    inherit_commit(store, change->slot, change->old, change->row);
    *word = (*word & ~(uint64_t)KIN_SLOT_MASK_) | change->base;
    blend_release(store, old);
}

static void commit_revision(store *store, ledger *ledger) {
    uint32_t slot = ledger->slot, component = ledger->component;
    const type *type = store_component(store, component)->type;
    if (is_in_column(ledger)) {
        memcpy(column_value(store, component, slot), ledger_value(ledger, LEDGER_SHOWN),
               type->size);
        column_own(store, component, slot, ledger->how);
        kin_note_override_(&store->head, slot, component);
        for (uint32_t i = 0; ledger->touches && i < type->leaf_count; i++)
            if (ledger_touched(ledger)[i]) store_touch(store, slot, component, i);
    } else {
        column_clear(store, component, slot);
    }
    ledger_drop(store, slot, component);
    if (ledger->fate == FATE_NEEDS_LEDGER)
        ledger_keep(store, ledger);
    else
        ledger_free(store, ledger);
}

bool remix_end(store *store, bool ok) {
    mixers *mixers = store->mixers;
    if (!mixers) return ok;
    VEC_EACH (const rebasing, change, &mixers->rebasings)
        if (ok)
            commit_rebasing(store, change);
        else
            blend_release(store, change->base);
    while (mixers->revised) {
        ledger *revised = mixers->revised;
        mixers->revised = revised->next;
        if (ok)
            commit_revision(store, revised);
        else
            ledger_free(store, revised);
    }
    for (uint32_t i = 0; ok && i < mixers->cut.count; i++) bond_remove(store, mixers->cut.at[i]);
    mixers->rebasings.count = mixers->cut.count = 0;
    if (mixers->rebasings.capacity > SHORT_PLAN) vec_free(store->heap, &mixers->rebasings);
    if (mixers->cut.capacity > SHORT_PLAN) vec_free(store->heap, &mixers->cut);
    return ok;
}
