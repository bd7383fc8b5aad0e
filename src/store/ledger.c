#include "store/ledger.h"

#include "base/scratch.h"
#include "store/column.h"
#include "type/hold.h"
#include "type/rebase.h"

static bool leaves_agree(const store *store, const leaf *leaf, const void *a, const void *b) {
    const char *left = (const char *)a + leaf->offset, *right = (const char *)b + leaf->offset;
    if (leaf->type->size == sizeof(uint32_t) && load_u32(left) == load_u32(right)) return true;
    return !type_is(leaf->type, TYPE_BIT(TYPE_I32) | TYPE_BIT(TYPE_U32)) &&
           value_equal(store->interner, leaf->type, left, right);
}

bool ledger_agrees(const store *store, ledger *ledger, const leaf *leaf, int a, int b) {
    return leaves_agree(store, leaf, ledger_value(ledger, a), ledger_value(ledger, b));
}

/* Puts one leaf of `value` in the values from `first` to `last`. */
static inline void put_leaf(ledger *ledger, const leaf *leaf, int first, int last,
                            const void *value) {
    const char *from = (const char *)value + leaf->offset;
    for (int which = first; which <= last; which++)
        if (leaf->type->size == sizeof(uint32_t))
            store_u32(ledger_value(ledger, which) + leaf->offset, load_u32(from));
        else
            memmove(ledger_value(ledger, which) + leaf->offset, from, leaf->type->size);
}

static void touch_leaf(ledger *ledger, uint32_t leaf) {
    ledger->touches = ledger_touched(ledger)[leaf] = true;
    if (ledger->component == KIN_ID_Name && leaf == NAME_TEXT_LEAF)
        ledger_touched(ledger)[NAME_PLURAL_LEAF] = true;
}

/* ---- Opening --------------------------------------------------------------------------------- */

/* The ledger that a component would have, had it just been copied from the mixture's row. */
static ledger *implied_ledger(const store *store, uint32_t slot, uint32_t component,
                              const mixture *mixture) {
    const type *type = store_component(store, component)->type;
    const void *bare = row_find(mixture->bare, component);
    ledger *made = ledger_new(store, slot, component, row_find(mixture->row, component));
    if (!made) return NULL;
    made->given = !bare;
    memcpy(ledger_value(made, LEDGER_BARE), bare ? bare : type->initial, type->size);
    memcpy(ledger_value(made, LEDGER_ORIGIN), bare ? bare : type->initial, type->size);
    return made;
}

static void read_marks(const store *store, ledger *ledger, uint32_t leaves) {
    bool any = store_any_touched(store, ledger->slot, ledger->component);
    for (uint32_t i = 0; (any || ledger->touches) && i < leaves; i++)
        ledger_touched(ledger)[i] = any && store_touched(store, ledger->slot, ledger->component, i);
    ledger->touches = any;
}

/* Notes which text is the entity's own, in a leaf that no mixin edits yet. Empty text is never
 * wrapped, so as an origin it stands for "whatever is there". */
static void find_origin(const store *store, ledger *ledger, uint32_t number, const row *bare) {
    const component *component = store_component(store, ledger->component);
    const leaf *leaf = &component->leaves[number];
    const void *inherited = row_find(bare, ledger->component);
    if (!inherited) inherited = component->type->initial;
    put_leaf(ledger, leaf, LEDGER_ORIGIN, LEDGER_ORIGIN, inherited);
    bool renamed = ledger->component == KIN_ID_Name && number == NAME_PLURAL_LEAF &&
                   !leaves_agree(store, &component->leaves[NAME_TEXT_LEAF], inherited,
                                 ledger_value(ledger, LEDGER_BARE));
    if (leaf->type->tag == TYPE_TEXT && (renamed || ledger_touched(ledger)[number]))
        store_u32(ledger_value(ledger, LEDGER_ORIGIN) + leaf->offset, 0);
}

void ledger_forget_origins(const store *store, ledger *ledger, edit_stack edits) {
    const component *component = store_component(store, ledger->component);
    for (uint32_t i = 0; i < component->type->leaf_count; i++)
        if (!edits_take_leaf(&edits, i).count)
            put_leaf(ledger, &component->leaves[i], LEDGER_ORIGIN, LEDGER_ORIGIN,
                     ledger_value(ledger, LEDGER_BARE));
}

/* Whether the mixins have a say in a component that the entity owns. */
static bool effect_reaches(const mixture *mixture, const effect *effect) {
    return effect && row_find(mixture->row, effect->component);
}

ledger *ledger_open(const store *store, uint32_t slot, uint32_t number, const mixture *mixture) {
    const component *component = store_component(store, number);
    const effect *effect = mixture_effect(mixture, number);
    ledger *kept = ledger_find(store, slot, number);
    ownership how = store_ownership(store, slot, number);
    bool hidden = how == INHERITS, reached = hidden || effect_reaches(mixture, effect);
    const void *value =
        hidden ? ledger_value(kept, LEDGER_SHOWN) : column_value(store, number, slot);
    ledger *opened = !reached ? ledger_new(store, slot, number, value)
                     : kept   ? ledger_copy(store, slot, kept)
                              : implied_ledger(store, slot, number, mixture);
    if (!opened) return NULL;
    if (!hidden) {
        opened->how = how;
        opened->given &= how != OWNS_SET;
        opened->overrules = effect && effect->removes;
        read_marks(store, opened, component->type->leaf_count);
    }

    if (!type_holds(component->type, TYPE_BIT(TYPE_TEXT)) &&
        (!reached || memcmp(value, ledger_value(opened, LEDGER_SHOWN), component->type->size) == 0))
        return opened; /* there is no origin to find, and the game has written nothing */
    edit_stack edits = effect_edits(mixture, reached ? effect : NULL);
    for (uint32_t i = 0; i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        if (!edits_take_leaf(&edits, i).count) {
            if (reached) put_leaf(opened, leaf, LEDGER_BARE, LEDGER_SHOWN, value);
            if (type_holds(leaf->type, TYPE_BIT(TYPE_TEXT)))
                find_origin(store, opened, i, mixture->bare);
        } else if (!leaves_agree(store, leaf, value, ledger_value(opened, LEDGER_SHOWN))) {
            put_leaf(opened, leaf, LEDGER_FROM, LEDGER_FROM, ledger_value(opened, LEDGER_RESULT));
            put_leaf(opened, leaf, LEDGER_TO, LEDGER_SHOWN, value);
        }
    }
    return opened;
}

bool store_read_bare(const store *store, uint32_t slot, uint32_t number, void *value) {
    const component *component = store_component(store, number);
    mixture plain;
    const mixture *mixture = mixture_of(store, store_base(store, slot), &plain);
    const effect *effect = mixture_effect(mixture, number);
    const void *bare = row_find(mixture->bare, number);
    ledger *kept = ledger_find(store, slot, number);
    ownership how = store_ownership(store, slot, number);
    if (how == REMOVED) return false;
    if (kept && (how == INHERITS || !kept->hidden))
        bare = kept->given ? NULL : ledger_value(kept, LEDGER_BARE);
    if (how == INHERITS) return bare && memcpy(value, bare, component->type->size);

    if (!effect_reaches(mixture, effect)) effect = NULL;
    if (effect && !bare && how != OWNS_SET) return false;
    if (!bare) bare = kept ? ledger_value(kept, LEDGER_BARE) : component->type->initial;
    memcpy(value, column_value(store, number, slot), component->type->size);
    for (edit_stack edits = effect_edits(mixture, effect); edits.count;) {
        const leaf *leaf = &component->leaves[stack_take_key(&edits).at->key];
        memcpy((char *)value + leaf->offset, (const char *)bare + leaf->offset, leaf->type->size);
    }
    return true;
}

/* ---- Revising -------------------------------------------------------------------------------- */

void ledger_follow(const store *store, ledger *ledger, const void *old, const void *now) {
    const component *component = store_component(store, ledger->component);
    for (uint32_t i = 0; i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        if (!leaves_agree(store, leaf, ledger_value(ledger, LEDGER_BARE), old) ||
            (!ledger->given && !ledger_agrees(store, ledger, leaf, LEDGER_FROM, LEDGER_TO)))
            touch_leaf(ledger, i);
        if (now && !ledger_touched(ledger)[i])
            put_leaf(ledger, leaf, LEDGER_BARE, LEDGER_ORIGIN, now);
    }
}

/* Puts the last edit on a leaf's new result. */
static bool show_leaf(const value_context *context, ledger *ledger, const leaf *leaf) {
    void *shown = ledger_value(ledger, LEDGER_SHOWN) + leaf->offset;
    return value_rebase(context, leaf->type, ledger_value(ledger, LEDGER_FROM) + leaf->offset,
                        ledger_value(ledger, LEDGER_TO) + leaf->offset, shown) &&
           (!type_holds(leaf->type, TYPES_BOUNDED) || value_hold(context, leaf->type, shown));
}

/* The new result is worked out in SHOWN, and `before` has what that held. */
static bool revise_leaf(const store *store, const value_context *context, ledger *ledger,
                        uint32_t number, edit_stack edits, const void *before) {
    const component *component = store_component(store, ledger->component);
    const leaf *leaf = &component->leaves[number];
    unsigned char *shown = ledger_value(ledger, LEDGER_SHOWN);
    put_leaf(ledger, leaf, LEDGER_SHOWN, LEDGER_SHOWN, ledger_value(ledger, LEDGER_BARE));
    if (edits.count &&
        !mixture_apply(context, edits, component, ledger_value(ledger, LEDGER_ORIGIN), shown))
        return false;
    bool written = !ledger_agrees(store, ledger, leaf, LEDGER_FROM, LEDGER_TO);
    if (written && edits.count && ledger_agrees(store, ledger, leaf, LEDGER_RESULT, LEDGER_SHOWN)) {
        put_leaf(ledger, leaf, LEDGER_SHOWN, LEDGER_SHOWN, before);
        return true;
    }
    put_leaf(ledger, leaf, LEDGER_RESULT, written ? LEDGER_RESULT : LEDGER_TO, shown);
    if (written && !show_leaf(context, ledger, leaf)) return false;
    if (edits.count) return true;
    put_leaf(ledger, leaf, LEDGER_BARE, LEDGER_TO, shown);
    if (written) touch_leaf(ledger, number);
    return true;
}

static bool revise_leaves(const store *store, ledger *ledger, edit_stack edits) {
    const type *type = store_component(store, ledger->component)->type;
    value_context context = mixture_context(store);
    scratch memory;
    void *before = scratch_take(store->heap, &memory, type->size);
    bool ok = before && memcpy(before, ledger_value(ledger, LEDGER_SHOWN), type->size);
    for (uint32_t i = 0; ok && i < type->leaf_count; i++)
        ok = revise_leaf(store, &context, ledger, i, edits_take_leaf(&edits, i), before);
    scratch_free(store->heap, &memory);
    return ok;
}

/* The same where there is no last edit, so that the result is all that there is to work out. */
static bool revise_result(const store *store, ledger *ledger, edit_stack edits) {
    const component *component = store_component(store, ledger->component);
    if (memcmp(ledger_value(ledger, LEDGER_BARE), ledger_value(ledger, LEDGER_ORIGIN),
               component->type->size) != 0)
        ledger_forget_origins(store, ledger, edits);
    ledger_fill(ledger, LEDGER_RESULT, LEDGER_RESULT, LEDGER_BARE);
    while (edits.count) {
        value_context context = mixture_context(store);
        if (!mixture_apply(&context, stack_take_key(&edits), component,
                           ledger_value(ledger, LEDGER_ORIGIN),
                           ledger_value(ledger, LEDGER_RESULT)))
            return false;
    }
    ledger_fill(ledger, LEDGER_FROM, LEDGER_SHOWN, LEDGER_RESULT);
    return true;
}

/* Whether implied_ledger() would come to the same. */
static bool is_implied(const store *store, ledger *ledger, edit_stack edits, const void *bare) {
    const component *component = store_component(store, ledger->component);
    if (ledger->hidden || (!bare && !ledger->given && ledger->how != OWNS_SET)) return false;
    if (!bare) bare = component->type->initial;
    while (edits.count) {
        const leaf *leaf = &component->leaves[stack_take_key(&edits).at->key];
        if (!leaves_agree(store, leaf, ledger_value(ledger, LEDGER_BARE), bare) ||
            !ledger_agrees(store, ledger, leaf, LEDGER_BARE, LEDGER_ORIGIN) ||
            !ledger_agrees(store, ledger, leaf, LEDGER_FROM, LEDGER_RESULT) ||
            !ledger_agrees(store, ledger, leaf, LEDGER_TO, LEDGER_SHOWN))
            return false;
    }
    return true;
}

bool ledger_is_implied(const store *store, ledger *ledger, const mixture *mixture) {
    const effect *effect = ledger->overrules ? NULL : mixture_effect(mixture, ledger->component);
    return !effect || (!ledger->hidden && !effect->giver) ||
           is_implied(store, ledger, effect_edits(mixture, effect),
                      row_find(mixture->bare, ledger->component));
}

bool ledger_revise(const store *store, ledger *ledger, const mixture *mixture) {
    const type *type = store_component(store, ledger->component)->type;
    const effect *effect = mixture_effect(mixture, ledger->component);
    ledger->overrules &= effect && effect->removes;
    if (ledger->overrules) effect = NULL;
    ledger->hidden = effect && effect->removes;
    const void *inherited = ledger->given ? row_find(mixture->bare, ledger->component) : NULL;
    if (inherited) {
        ledger_follow(store, ledger, type->initial, inherited);
        ledger->given = false;
    }
    ledger->fate = FATE_GOES;
    if (ledger->given && !(effect && effect->giver)) return true;

    bool written =
        memcmp(ledger_value(ledger, LEDGER_FROM), ledger_value(ledger, LEDGER_TO), type->size) != 0;
    bool ok =
        (written ? revise_leaves : revise_result)(store, ledger, effect_edits(mixture, effect));
    ledger->fate = ledger_is_implied(store, ledger, mixture) ? FATE_NEEDS_NONE : FATE_NEEDS_LEDGER;
    return ok;
}
