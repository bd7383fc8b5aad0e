/* Checks that the pools can be dealt, and deals them. */
#include "rogue/deck.h"
#include "rogue/rosters.h"
#include "rogue/samples.h"

#include <inttypes.h>

/* ---- Checking -------------------------------------------------------------------------------- */

/* Whether a look could suit one prototype and not another. */
static bool depends_on_wearer(const edit_list *edits) {
    VEC_EACH (const edit, edit, edits)
        if (edit->op != EDIT_SET && !(edit->is_head && edit->op == EDIT_MERGE)) return true;
    return false;
}

/* The members that stand for all in one aspect; NULL if memory runs out. */
static const index_vec *sample_members(const store *store, samples *samples, aspect aspect,
                                       const index_vec *members) {
    uint32_t list = hashmap_get(&samples->known, aspect_key(aspect));
    if (list == NOT_FOUND) list = samples_add(samples, store, aspect, members);
    if (list == NOT_FOUND || !hashmap_put(store->heap, &samples->known, aspect_key(aspect), list))
        return NULL;
    return &samples->lists.at[list];
}

/* It stops at the first error. */
static void try_look(store *store, const edit_list *edits, const index_vec *members,
                     samples *samples) {
    if (!members->count || !proto_try_look(store, members->at[0], edits) ||
        !depends_on_wearer(edits))
        return;
    GROUPS_EACH(head, edits) {
        DEPENDENT_EACH(change, head) {
            const index_vec *sample =
                sample_members(store, samples, aspect_of(head, change), members);
            if (!sample) return;
            VEC_EACH (const uint32_t, member, sample)
                if (*member != members->at[0] && !proto_try_look(store, *member, edits)) return;
        }
    }
}

/* Leaves in `members` those that are to be dealt a look. */
static void check_fixed(state *state, uint32_t number, index_vec *members) {
    store *store = &state->store;
    const look_pool *pool = &state->looks.pools.at[number];
    hashmap met = {0};
    uint32_t kept = 0;
    VEC_EACH (const uint32_t, member, members) {
        if (hashmap_get(&pool->by_wearer, *member) == NOT_FOUND)
            members->at[kept++] = *member;
        else
            hashmap_put(store->heap, &met, *member, 0);
    }
    members->count = kept;
    VEC_EACH (const pool_look, look, &pool->looks) {
        if (!look->wearer || !pool->of || store->heap->failed) continue;
        if (hashmap_get(&met, look->wearer) != NOT_FOUND)
            proto_try_look(store, look->wearer, look_as_patched(look));
        else if (store->protos.at[look->wearer].truth->doubt != DOUBT_ORPHANED)
            report_error(store->report, KIN_ERR_DATA, look->at,
                         "%s: fixed: wanted a spawnable descendant of %s, found \"%s\"",
                         state->looks.pool_ids.at[number], proto_id(store, pool->of),
                         proto_id(store, look->wearer));
    }
    hashmap_free(store->heap, &met);
}

/* How many distinct looks a pool has, counting no further than `enough`. */
static uint32_t count_looks(const state *state, uint32_t number, uint32_t enough) {
    deck deck;
    look drawn = {0};
    uint32_t count = 0;
    if (deck_open(&deck, state, number, &(index_vec){0}))
        for (; count < enough && deck_draw(&deck, &drawn); count++) drawn.edits.count = 0;
    vec_free(state->store.heap, &drawn.edits);
    deck_free(&deck);
    return count;
}

static void check_pool(state *state, uint32_t number, roster *roster) {
    store *store = &state->store;
    const look_pool *pool = &state->looks.pools.at[number];
    const char *id = state->looks.pool_ids.at[number];
    samples samples = {0};
    check_fixed(state, number, &roster->members);
    VEC_EACH (const pool_look, look, &pool->looks)
        if (!look->wearer && !store->heap->failed)
            try_look(store, look_as_patched(look), &roster->members, &samples);
    samples_free(store->heap, &samples);

    if (roster->shared_member) {
        report_error(store->report, KIN_ERR_DATA, pool->at,
                     "%s: a prototype can be in only one pool of looks, but %s is in \"%s\" too",
                     id, proto_id(store, roster->shared_member),
                     state->looks.pool_ids.at[roster->shared_with]);
        return;
    }
    if (!pool->sound) return;
    uint32_t wanted = roster->members.count, found = count_looks(state, number, wanted);
    if (found < wanted && !store->heap->failed)
        report_error(store->report, KIN_ERR_DATA, pool->at,
                     "%s: too few looks: wanted %" PRIu32 ", one for each spawnable descendant of "
                     "%s, found %" PRIu32 " distinct",
                     id, wanted, proto_id(store, pool->of), found);
}

bool looks_check(state *state) {
    roster *rosters = state->looks.pools.count ? rosters_new(state) : NULL;
    for (uint32_t i = 0; rosters && i < state->looks.pools.count; i++)
        check_pool(state, i, &rosters[i]);
    rosters_free(state, rosters);
    return report_ok(state->store.report);
}

/* ---- Dealing --------------------------------------------------------------------------------- */

static void keep_undealt(const store *store, index_vec *members) {
    uint32_t kept = 0;
    VEC_EACH (const uint32_t, member, members)
        if (!store->protos.at[*member].look) members->at[kept++] = *member;
    members->count = kept;
}

/* A deck gives its listed looks before its generated ones, so the turns must be random too. */
static uint32_t take_at_random(stream *dice, index_vec *members) {
    uint32_t *picked = &members->at[stream_below(dice, members->count)], member = *picked;
    *picked = members->at[--members->count];
    return member;
}

/* Whose look to share: each in turn of those that the data does not put in the pool. */
static uint32_t next_lender(const state *state, const look_pool *pool, roster *roster) {
    const store *store = &state->store;
    for (uint32_t tries = 0;; tries++) {
        uint32_t wearer = roster->wearers.at[roster->turn++ % roster->wearers.count];
        const proto *proto = &store->protos.at[wearer];
        if (!proto->at.path || proto->abstract || !proto_is(store, wearer, pool->of) ||
            tries == roster->wearers.count)
            return wearer;
    }
}

/* The data has enough looks for its own prototypes, but not for those that the world keeps too. */
static bool share_look(state *state, uint32_t number, roster *roster, uint32_t member) {
    store *store = &state->store;
    const look_pool *pool = &state->looks.pools.at[number];
    const char *id = state->looks.pool_ids.at[number];
    if (!roster->wearers.count)
        return report_error(store->report, KIN_ERR_DATA, pool->at, "%s: no look is left for %s", id,
                            proto_id(store, member));
    uint32_t lender = next_lender(state, pool, roster);
    report_warning(
        store->report, pool->at,
        "%s: no look is left for %s, so it shares that of %s: this world has prototypes "
        "that the data no longer puts in the pool. To tell them apart, add more \"looks\"",
        id, proto_id(store, member), proto_id(store, lender));
    store->protos.at[member].look->id = store->protos.at[lender].look->id;
    GROUPS_EACH(head, &store->protos.at[lender].look->edits) {
        if (!edit_copy(store->heap, &store->protos.at[member].look->edits, head)) return false;
    }
    return true;
}

static bool deal_one(state *state, uint32_t number, deck *deck, roster *roster) {
    store *store = &state->store;
    uint32_t member = take_at_random(&deck->dice, &roster->members);
    look *look = look_attach(state, member, state->looks.pool_ids.at[number]);
    if (!look || !look_follow_pool(store->heap, look, &state->looks.pools.at[number])) return false;
    if (deck_draw(deck, look)) return vec_push(store->heap, &roster->wearers, member);
    return !store->heap->failed && share_look(state, number, roster, member);
}

static bool deal_pool(state *state, uint32_t number, roster *roster) {
    deck deck;
    bool done = deck_open(&deck, state, number, &roster->wearers);
    while (done && roster->members.count) done = deal_one(state, number, &deck, roster);
    deck_free(&deck);
    return done;
}

bool looks_deal(state *state, bool *dealt) {
    if (!state->looks.pools.count) return true;
    roster *rosters = rosters_new(state);
    if (!rosters) return false;
    bool done = true;
    for (uint32_t i = 0; i < state->looks.pools.count; i++) {
        if (!looks_update(state, i, &rosters[i].wearers, dealt)) done = false;
        if (state->store.heap->failed) break;
        keep_undealt(&state->store, &rosters[i].members);
        if (!rosters[i].members.count) continue;
        *dealt = true;
        if (!deal_pool(state, i, &rosters[i])) done = false;
    }
    rosters_free(state, rosters);
    return done;
}
