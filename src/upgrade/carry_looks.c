/* Carries pools, the looks that are dealt, and what the player knows over to new data. */
#include "upgrade/carry.h"

#include <string.h>

static heap *heap_of(const carrier *carrier) {
    return carrier->to->store.heap;
}

static bool carry_reveal(carrier *carrier, uint32_t old, index_vec *reveals) {
    const carried_component *plan = carry_component(carrier, old);
    if (!plan) return report_ok(carrier->report);
    VEC_EACH (const uint32_t, listed, reveals)
        if (*listed == plan->to) return true;
    return vec_push(heap_of(carrier), reveals, plan->to);
}

/* ---- Pools ----------------------------------------------------------------------------------- */

static bool carry_pool(carrier *carrier, const char *id, const look_pool *old) {
    heap *heap = heap_of(carrier);
    uint32_t number = looks_add_pool(carrier->to, id, NOWHERE);
    if (number == NOT_FOUND) return false;
    look_pool *pool = &carrier->to->looks.pools.at[number];
    pool->of = carry_proto(carrier, (kin_proto){old->of}).bits;
    pool->recipe.text = old->recipe.text;
    pool->recipe.plural = old->recipe.plural;
    pool->recipe.words = old->recipe.words;
    VEC_EACH (const kin_text, syllable, &old->recipe.syllables)
        if (!vec_push(heap, &pool->recipe.syllables, *syllable)) return false;
    VEC_EACH (const uint32_t, component, &old->reveals)
        if (!carry_reveal(carrier, *component, &pool->reveals)) return false;
    VEC_EACH (const pool_look, look, &old->looks) {
        uint32_t wearer = carry_proto(carrier, (kin_proto){look->wearer}).bits;
        pool_look *kept = pool_add_look(heap, pool, wearer, NOWHERE);
        if (!kept || !pool_name_look(heap, pool, kept, look->id) ||
            !carry_edits(carrier, look_as_patched(look), EDITS_OF_LOOK, id, &kept->edits))
            return false;
    }
    return true;
}

bool carry_pools(carrier *carrier) {
    const looks *from = &carrier->from->looks;
    for (uint32_t i = 0; i < from->pools.count; i++)
        if (!carry_pool(carrier, from->pool_ids.at[i], &from->pools.at[i])) return false;
    return report_ok(carrier->report);
}

/* ---- The deal -------------------------------------------------------------------------------- */

/* Once its pool is gone a look keeps its own list, less what would keep a component for nothing. */
static bool carry_reveals(carrier *carrier, const look *old, const char *pool_id, look *look) {
    const looks *looks = &carrier->to->looks;
    uint32_t pool = names_find(&looks->pool_ids, pool_id);
    if (pool != NOT_FOUND) return look_follow_pool(heap_of(carrier), look, &looks->pools.at[pool]);
    VEC_EACH (const uint32_t, component, &old->reveals) {
        bool matters = carrier->keep_all || groups_edit(&old->edits, *component);
        if (matters && !carry_reveal(carrier, *component, &look->reveals)) return false;
    }
    return true;
}

static bool carry_look(carrier *carrier, uint32_t wearer, const char *id) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    const look *old = from->protos.at[wearer].look;
    bool worth_keeping = carrier->keep_all || old->known || old->called.bits;
    if (!worth_keeping && names_find(&to->proto_ids, id) == NOT_FOUND) return true;
    uint32_t number = carry_proto(carrier, (kin_proto){wearer}).bits;
    if (!number || to->protos.at[number].look) return report_ok(carrier->report);

    const char *pool_id = interned_string(from->interner, old->pool);
    look *look = look_attach(carrier->to, number, pool_id);
    if (!look) return false;
    look->id = old->id;
    look->called = old->called;
    look->known = old->known;
    return carry_edits(carrier, &old->edits, EDITS_OF_LOOK, id, &look->edits) &&
           carry_reveals(carrier, old, pool_id, look);
}

/* Whether things of this id had no look before, which a merge into it must leave so. */
static bool was_plain(const store *from, const char *id) {
    uint32_t number = names_find(&from->proto_ids, id);
    return number != NOT_FOUND && !from->protos.at[number].abstract &&
           !from->protos.at[number].look;
}

static bool carry_wearers(carrier *carrier, bool renamed) {
    const store *from = &carrier->from->store;
    PROTOS_EACH (wearer, from) {
        const char *id = from->protos.at[*wearer].look ? carry_proto_id(carrier, *wearer) : NULL;
        if (!id || renamed != (strcmp(id, proto_id(from, *wearer)) != 0)) continue;
        if (!was_plain(from, id) && !carry_look(carrier, *wearer, id)) return false;
    }
    return true;
}

static bool carry_discoveries(carrier *carrier) {
    heap *heap = heap_of(carrier);
    index_vec *discoveries = &carrier->to->looks.discoveries;
    hashmap listed = {0};
    discoveries->count = 0;
    VEC_EACH (const uint32_t, old, &carrier->from->looks.discoveries) {
        uint32_t number = carry_proto(carrier, (kin_proto){*old}).bits;
        const look *look = number ? carrier->to->store.protos.at[number].look : NULL;
        if (!look || !look->known || hashmap_get(&listed, number) != NOT_FOUND) continue;
        if (!hashmap_put(heap, &listed, number, 0) || !vec_push(heap, discoveries, number)) break;
    }
    hashmap_free(heap, &listed);
    return report_ok(carrier->report);
}

/* Where renames merge prototypes, the first look to arrive stays: so one that keeps its id goes
 * before any that are renamed to it. */
bool carry_looks(carrier *carrier) {
    return carry_wearers(carrier, false) && carry_wearers(carrier, true) &&
           carry_discoveries(carrier);
}

/* Whether the game has renamed a prototype that has only now got a look. */
static bool was_renamed_bare(const carrier *carrier, uint32_t number, uint32_t successor) {
    const proto *old = &carrier->from->store.protos.at[number];
    const proto *now = &carrier->to->store.protos.at[successor];
    return !old->look && now->look && groups_rename(&now->play);
}

bool carry_deal(carrier *carrier) {
    bool dealt = false;
    if (!looks_deal(carrier->to, &dealt)) return false;
    if (!dealt) return true;

    /* A rename always shows, so these are known from the start. */
    look_undo unused;
    PROTOS_EACH (number, &carrier->from->store) {
        uint32_t successor = carry_successor(carrier, *number);
        if (was_renamed_bare(carrier, *number, successor) &&
            !look_reveal(carrier->to, successor, &unused))
            return false;
    }
    return carry_resolve(carrier);
}
