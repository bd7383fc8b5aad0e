#include "store/mixing.h"

#include "base/sort.h"

#include <inttypes.h>

/* ---- Formulas -------------------------------------------------------------------------------- */

bool formula_open(store *store, formula *formula) {
    if (!mixers_begin(store) ||
        !vec_reserve(store->heap, &store->mixers->doses, formula->count + 1))
        return false;
    dose *copies = store->mixers->doses.at;
    for (uint32_t i = 0; i < formula->count; i++) copies[i] = formula->at[i];
    formula->at = copies;
    return true;
}

static dose *find_dose(const formula *formula, uint32_t mixin) {
    VEC_EACH (dose, dose, formula)
        if (dose->mixin == mixin) return dose;
    return NULL;
}

static bool applies_before(const store *store, uint32_t a, uint32_t b) {
    int32_t left = store->protos.at[a].order, right = store->protos.at[b].order;
    return left != right ? left < right : strcmp(proto_id(store, a), proto_id(store, b)) < 0;
}

bool formula_add(store *store, formula *formula, uint32_t mixin, uint32_t times) {
    dose *known = find_dose(formula, mixin);
    if (known && known->times > UINT32_MAX - times)
        return report_fail(store->report, KIN_ERR_LIMIT, "%s is mixed in too many times",
                           proto_id(store, mixin));
    if (known) {
        known->times += times;
        return true;
    }
    if (!vec_reserve(store->heap, &store->mixers->doses, formula->count + 1)) return false;
    formula->at = store->mixers->doses.at;
    uint32_t place = formula->count++;
    for (; place > 0 && applies_before(store, mixin, formula->at[place - 1].mixin); place--)
        formula->at[place] = formula->at[place - 1];
    formula->at[place] = (dose){mixin, times};
    return true;
}

/* Takes one of a mixin that an opened formula has. */
static void formula_take(formula *formula, uint32_t mixin) {
    dose *taken = find_dose(formula, mixin);
    if (--taken->times) return;
    for (formula->count--; taken < formula->at + formula->count; taken++) taken[0] = taken[1];
}

/* ---- Mixing ---------------------------------------------------------------------------------- */

/* Reports a removal that the planned mixin brings, and that the entity's kind rules out. */
static bool keeps_kind(store *store, uint32_t slot, uint32_t mixin) {
    const mixture *now = &store->protos.at[store->mixers->rebasings.at->base].blend->mixture;
    VEC_EACH (const effect, effect, &now->effects) {
        if (!effect->remover || effect->removes) continue;
        const blend *old = store_blend(store, slot);
        const struct effect *before = old ? mixture_effect(&old->mixture, effect->component) : NULL;
        if (effect->remover != mixin && before && before->remover) continue;
        return report_fail(
            store->report, KIN_ERR_KIND,
            "@%" PRIu64 " (%s) is a %s, which requires %s; \"%s\" removes it",
            kin_uid(store_entity_at(store, slot)), proto_id(store, store_parent(store, slot)),
            store->schema.kinds.at[now->bare->kind - 1].name,
            store_component(store, effect->component)->name, proto_id(store, effect->remover));
    }
    return true;
}

bool store_mix(store *store, uint32_t slot, uint32_t mixin, kin_entity source) {
    formula formula = store_formula(store, slot);
    return remix_end(store,
                     formula_open(store, &formula) && formula_add(store, &formula, mixin, 1) &&
                         remix_plan(store, slot, &formula) && keeps_kind(store, slot, mixin) &&
                         (!source.bits || bond_add(store, slot, mixin, source)));
}

bool store_reveal(store *store, uint32_t slot) {
    formula formula = store_formula(store, slot);
    if (formula.revealed) return true;
    formula.revealed = true;
    return remix_end(store, remix_plan(store, slot, &formula));
}

/* ---- Unmixing -------------------------------------------------------------------------------- */

static uint32_t count_bonds(const store *store, uint32_t slot, uint32_t mixin) {
    uint32_t count = 0;
    BONDS_EACH(bond, store_bonds(store, slot)) count += bond->mixin == mixin;
    return count;
}

static COLD bool refuse_unmix(store *store, uint32_t slot, uint32_t mixin, kin_entity source,
                              bool has_mixin) {
    uint64_t uid = kin_uid(store_entity_at(store, slot));
    const char *id = proto_id(store, mixin);
    if (!has_mixin)
        return report_fail(store->report, KIN_ERR_NOT_FOUND, "%s is not mixed into @%" PRIu64, id,
                           uid);
    if (source.bits)
        return report_fail(store->report, KIN_ERR_NOT_FOUND,
                           "%s is mixed into @%" PRIu64 ", but not with the source @%" PRIu64, id,
                           uid, kin_uid(source));
    const bond *other = store_bonds(store, slot);
    while (other->mixin != mixin) other = other->next;
    return report_fail(store->report, KIN_ERR_NOT_FOUND,
                       "%s is mixed into @%" PRIu64 " only with a source; did you mean @%" PRIu64
                       "?",
                       id, uid, kin_uid(other->source));
}

bool store_unmix(store *store, uint32_t slot, uint32_t mixin, kin_entity source) {
    formula formula = store_formula(store, slot);
    const dose *present = find_dose(&formula, mixin);
    if (source.bits) {
        BONDS_EACH(bond, store_bonds(store, slot)) {
            if (bond->mixin == mixin && kin_same(bond->source, source))
                return remix_end(store, store_cut_bond(store, bond) && store_plan_cuts(store));
        }
    }
    if (source.bits || !present || present->times == count_bonds(store, slot, mixin))
        return refuse_unmix(store, slot, mixin, source, present != NULL);
    if (!formula_open(store, &formula)) return false;
    formula_take(&formula, mixin);
    return remix_end(store, remix_plan(store, slot, &formula));
}

bool store_cut_bond(store *store, bond *bond) {
    return vec_push(store->heap, &store->mixers->cut, bond);
}

static int order_bonds(const void *user, const void *a, const void *b) {
    (void)user;
    uint32_t left = (*(bond *const *)a)->slot, right = (*(bond *const *)b)->slot;
    return (left > right) - (left < right);
}

bool store_plan_cuts(store *store) {
    bond **cut = store->mixers->cut.at;
    uint32_t count = store->mixers->cut.count;
    if (!sort_items(store->heap, cut, count, sizeof(bond *), order_bonds, NULL)) return false;
    for (uint32_t i = 0; i < count;) {
        uint32_t slot = cut[i]->slot;
        formula formula = store_formula(store, slot);
        if (!formula_open(store, &formula)) return false;
        for (; i < count && cut[i]->slot == slot; i++) formula_take(&formula, cut[i]->mixin);
        if (!remix_plan(store, slot, &formula)) return false;
    }
    return true;
}

/* ---- Reading --------------------------------------------------------------------------------- */

uint32_t store_mixin_at(const store *store, uint32_t slot, size_t index, kin_entity *source) {
    formula formula = store_formula(store, slot);
    *source = KIN_NO_ENTITY;
    VEC_EACH (const dose, dose, &formula) {
        if (index >= dose->times) {
            index -= dose->times;
            continue;
        }
        size_t from_last = dose->times - 1 - index;
        BONDS_EACH(bond, store_bonds(store, slot)) {
            if (bond->mixin == dose->mixin && from_last-- == 0) *source = bond->source;
        }
        return dose->mixin;
    }
    return 0;
}
