#include "rogue/equality.h"

#include "rogue/links.h"

/* Two walks in step. The trees have one shape if the walks pass through the same depths. */
typedef struct tree_pair {
    const state *state;
    tree_iterator left, right;
} tree_pair;

static kin_entity holder_of(const state *state, kin_entity entity) {
    return place_of(state, entity).holder;
}

/* Whether two held entities are as far along their lists, which are taken to be of one length. It
 * looks both ways, and so costs the distance to the nearer end. */
static bool same_rank(const places *places, kin_entity a, kin_entity b) {
    const place_link *a_ahead = link_at(places, node_of(a)), *a_behind = a_ahead;
    const place_link *b_ahead = link_at(places, node_of(b)), *b_behind = b_ahead;
    while (a_ahead->next && b_ahead->next) {
        a_behind = link_at(places, a_behind->previous);
        b_behind = link_at(places, b_behind->previous);
        if (!a_behind->next || !b_behind->next) return !a_behind->next && !b_behind->next;
        a_ahead = link_at(places, a_ahead->next);
        b_ahead = link_at(places, b_ahead->next);
    }
    return !a_ahead->next && !b_ahead->next;
}

/* Two references match if they lead to one position in the two trees, or to one entity outside
 * both. It climbs from each until it meets a pair that is known to be in one position. */
static bool references_match(void *user, kin_entity a, kin_entity b) {
    const tree_pair *pair = user;
    const state *state = pair->state;
    kin_entity known[][2] = {{pair->left.root, pair->right.root},
                             {pair->left.at, pair->right.at},
                             {holder_of(state, pair->left.at), holder_of(state, pair->right.at)}};
    size_t count = pair->left.depth ? COUNT_OF(known) : 1;
    for (bool same = kin_same(a, b);;) {
        for (size_t i = 0; i < count; i++)
            if (kin_same(a, known[i][0]) || kin_same(b, known[i][1]))
                return kin_same(a, known[i][0]) && kin_same(b, known[i][1]);
        kin_entity above_a = holder_of(state, a), above_b = holder_of(state, b);
        if (!above_a.bits || !above_b.bits) return same;
        if (!same && !same_rank(&state->places, a, b)) return false;
        a = above_a;
        b = above_b;
    }
}

static bool entities_equal(tree_pair *pair, const component_set *except) {
    const store *store = &pair->state->store;
    kin_entity a = pair->left.at, b = pair->right.at;
    if (store_base(store, kin_slot(a)) != store_base(store, kin_slot(b))) return false;
    for (uint32_t i = 0; i < store->head.column_count; i++) {
        if ((except && except->words[i / 64] >> i % 64 & 1) || !store->head.columns[i].limit)
            continue;
        const void *x = store_get(store, a, i), *y = store_get(store, b, i);
        const type *type = store_component(store, i)->type;
        if (x != y &&
            (!x || !y || !value_equal_by(store->interner, type, x, y, references_match, pair)))
            return false;
    }
    return true;
}

/* A level and a sleeping root are equal only to themselves. */
static bool equals_no_other(const state *state, kin_entity entity) {
    return level_grid(state, entity) || block_of(state, entity);
}

bool trees_equal(const state *state, kin_entity a, kin_entity b, const component_set *except) {
    if (!store_alive(&state->store, a) || !store_alive(&state->store, b)) return false;
    if (kin_same(a, b)) return true;

    tree_pair pair = {state, tree_iterator_of(a), tree_iterator_of(b)};
    while (pair.left.at.bits && pair.right.at.bits) {
        if (pair.left.depth != pair.right.depth || equals_no_other(state, pair.left.at) ||
            equals_no_other(state, pair.right.at) ||
            !entities_equal(&pair, pair.left.depth == 0 ? except : NULL))
            return false;
        tree_iterator_next(state, &pair.left);
        tree_iterator_next(state, &pair.right);
    }
    return !pair.left.at.bits && !pair.right.at.bits;
}
