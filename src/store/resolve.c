/* Replacing the rows of many prototypes as one change. The new rows go into the prototypes at once,
 * for their children to start from; entities see nothing until the columns point at them. */
#include "store/column.h"
#include "store/draft.h"
#include "store/inherit.h"
#include "store/remix.h"

typedef struct replaced {
    uint32_t number;
    row *truth, *shown;
} replaced;

typedef struct change {
    store *store;
    draft draft;
    VEC(replaced) replaced;
    const row **old_rows; /* by prototype, for those whose entities each need a visit; or NULL */
    reblending blends;
    bool reaches_copies;
} change;

static bool disguise(draft *draft, proto *proto, const struct proto *wearer, const row *old) {
    const look *look = wearer->look;
    /* A name given during play shows even where the pool does not reveal Name. */
    bool renamed = look->known && (groups_rename(&proto->play) || groups_rename(&wearer->play));
    if (!draft_look(draft, &look->edits, look->known ? &look->reveals : NULL, renamed))
        return false;
    draft_judge(draft, &look->edits);
    row *shown = draft_row(draft, old);
    if (shown) proto->shown = shown;
    return shown != NULL;
}

static bool replace_rows(change *change, uint32_t number, const edit *latest) {
    store *store = change->store;
    proto *proto = &store->protos.at[number];
    if (!vec_reserve(store->heap, &change->replaced, 1) ||
        !(latest ? draft_truth_after(&change->draft, number, latest)
                 : draft_truth(&change->draft, number)))
        return false;
    draft_judge(&change->draft, NULL);
    const row *old = proto->shown; /* the game may hold pointers to its values */
    row *truth = draft_row(&change->draft, old);
    if (!truth) return false;
    change->replaced.at[change->replaced.count++] = (replaced){number, proto->truth, proto->shown};
    proto->truth = proto->shown = truth;

    uint32_t wearer = proto_wearer(store, number);
    return (!wearer || disguise(&change->draft, proto, &store->protos.at[wearer], old)) &&
           draft_charge(&change->draft);
}

/* The old row of an entity that needs a visit, or NULL. */
static const row *old_row_at(const change *change, uint32_t slot) {
    return change->old_rows[store_base(change->store, slot)];
}

static bool prepare_blends(change *change) {
    store *store = change->store;
    bool *changed = NULL;
    VEC_EACH (const replaced, old, &change->replaced) {
        if (!store->mixers || !store->protos.at[old->number].blended) continue;
        if (!changed) changed = heap_new(store->heap, store->protos.count, sizeof *changed);
        if (!changed) return false;
        changed[old->number] = true;
    }
    bool ok = !changed || reblend_plan(store, changed, change->reaches_copies, &change->blends);
    heap_free(store->heap, changed);
    return ok;
}

static bool prepare(change *change) {
    store *store = change->store;
    VEC_EACH (const replaced, old, &change->replaced) {
        const proto *proto = &store->protos.at[old->number];
        if (!proto->spawned) continue;
        if (!columns_cover_proto(store, old->number)) return false;
        if (!change->reaches_copies && !inherit_needs_entities(store, old->shown, proto->shown))
            continue;
        if (!change->old_rows)
            change->old_rows = heap_new(store->heap, store->protos.count, sizeof(const row *));
        if (!change->old_rows) return false;
        change->old_rows[old->number] = old->shown;
    }
    if (!change->old_rows) return true;
    STORE_EACH (slot, store) {
        const row *old = old_row_at(change, slot);
        if (!old) continue;
        if (change->reaches_copies && !copies_prepare(store, slot, old, store_row(store, slot)))
            return false;
        if (!inherit_prepare(store, slot, old, store_row(store, slot))) return false;
    }
    return true;
}

static void commit_rows(change *change) {
    store *store = change->store;
    if (change->old_rows)
        STORE_EACH (slot, store) {
            const row *old = old_row_at(change, slot);
            if (!old) continue;
            if (change->reaches_copies) copies_follow(store, slot, old, store_row(store, slot));
            inherit_commit(store, slot, old, store_row(store, slot));
        }
    VEC_EACH (const replaced, old, &change->replaced) {
        if (store->protos.at[old->number].spawned) columns_point_at_proto(store, old->number);

        proto_free_rows(store->heap, old->truth, old->shown);
    }
    store->head.changes++;
}

static void roll_back(change *change) {
    VEC_EACH (const replaced, old, &change->replaced) {
        proto *proto = &change->store->protos.at[old->number];
        proto_free_rows(change->store->heap, proto->truth, proto->shown);
        proto->truth = old->truth;
        proto->shown = old->shown;
    }
}

typedef struct terms {
    warn_of warn_of;
    const edit *latest; /* for the first prototype */
    bool regardless;    /* commit despite errors in the data */
    bool reaches_copies;
    bool (*approve)(void *user);
    void *user;
} terms;

static bool may_go_on(const store *store, const terms *terms) {
    return terms->regardless ? !store->heap->failed : report_ok(store->report);
}

/* Whether a prototype has a new kit that may be new to the catalog, or that an entry leads to. */
static bool changes_catalog(const change *change) {
    const proto *protos = change->store->protos.at;
    VEC_EACH (const replaced, old, &change->replaced) {
        const proto *proto = &protos[old->number];
        uint32_t kit = proto->truth->kit;
        if (kit != old->truth->kit && (proto->in_entry || kit != protos[proto->parent].truth->kit))
            return true;
    }
    return change->store->kit_links.filled < change->store->kit_links.all.count;
}

static bool is_approved(const change *change, const terms *terms) {
    return !terms->approve || !changes_catalog(change) || terms->approve(terms->user);
}

static bool resolve(store *store, const index_vec *order, const terms *terms) {
    change change = {.store = store, .reaches_copies = terms->reaches_copies};
    draft_init(&change.draft, store, terms->warn_of);
    change.draft.remembers = order->count > 1;
    bool ok = true;
    for (uint32_t i = 0; ok && i < order->count; i++)
        ok = replace_rows(&change, order->at[i], i == 0 ? terms->latest : NULL);
    ok = ok && may_go_on(store, terms) && is_approved(&change, terms) && prepare(&change) &&
         prepare_blends(&change);
    reblend_end(store, &change.blends, ok);
    if (ok)
        commit_rows(&change);
    else
        roll_back(&change);
    draft_free(&change.draft);
    vec_free(store->heap, &change.replaced);
    heap_free(store->heap, change.old_rows);
    return ok;
}

static bool resolve_all(store *store, const terms *terms) {
    index_vec order = {0}, *by_id = &store->proto_order;
    bool ok = vec_reserve(store->heap, by_id, store->protos.count - by_id->count) &&
              protos_order(store, terms->regardless, &order) && may_go_on(store, terms);
    if (ok) lineage_measure(store, &order);
    ok = ok && resolve(store, &order, terms);
    if (ok) lineage_link_all(store);
    vec_free(store->heap, &order);
    return ok;
}

bool protos_resolve(store *store) {
    return resolve_all(store, &(terms){.warn_of = WARN_OF_NONE});
}

/* Whether a move from one parent to another matters to some `of`, which any prototype may have. */
static bool crosses_an_of(const store *store, uint32_t from, uint32_t to) {
    VEC_EACH (type *const, each, &store->schema.types) {
        if (!(*each)->ancestor) continue;
        uint32_t ancestor = names_find(&store->proto_ids, (*each)->ancestor);
        if (proto_is(store, from, ancestor) != proto_is(store, to, ancestor)) return true;
    }
    return false;
}

static void move_family(store *store, const index_vec *family, uint32_t parent) {
    lineage_unlink(store, family->at[0]);
    store->protos.at[family->at[0]].parent = parent;
    lineage_link(store, family->at[0]);
    lineage_measure(store, family);
}

bool protos_reparent(store *store, uint32_t number, uint32_t parent, bool (*approve)(void *user),
                     void *user) {
    terms terms = {.warn_of = WARN_OF_NONE, .approve = approve, .user = user};
    proto *child = &store->protos.at[number];
    uint32_t old = child->parent;
    if (proto_is(store, parent, number)) { /* a cycle, which the search of all puts into words */
        child->parent = parent;
        resolve_all(store, &terms);
        child->parent = old;
        protos_mark_mixins(store);
        return false;
    }
    index_vec family = {0};
    bool ok = proto_list_family(store, number, &family);
    if (ok) {
        bool reaches_others = child->mixed_in || crosses_an_of(store, old, parent);
        move_family(store, &family, parent);
        ok = reaches_others ? resolve_all(store, &terms) : resolve(store, &family, &terms);
        if (!ok) move_family(store, &family, old);
        if (!ok && reaches_others) protos_mark_mixins(store);
    }
    vec_free(store->heap, &family);
    return ok;
}

bool protos_resolve_new(store *store) {
    return resolve_all(store, &(terms){.warn_of = WARN_OF_ALL, .regardless = true});
}

bool protos_refresh(store *store, uint32_t number) {
    return protos_refresh_after(store, number, NULL);
}

static bool refresh_on_terms(store *store, uint32_t number, const edit *latest, terms terms) {
    /* Nothing lists the users of a mixin: editing one during play is rare. */
    if (store->protos.at[number].mixed_in) return resolve_all(store, &terms);
    terms.latest = latest;

    index_vec order = {0};
    bool ok = proto_list_family(store, number, &order) && resolve(store, &order, &terms);
    vec_free(store->heap, &order);
    return ok;
}

bool protos_refresh_after(store *store, uint32_t number, const edit *latest) {
    return refresh_on_terms(store, number, latest, (terms){.warn_of = WARN_OF_PLAY});
}

bool protos_refresh_look(store *store, uint32_t wearer) {
    return refresh_on_terms(store, wearer, NULL,
                            (terms){.warn_of = WARN_OF_PLAY, .reaches_copies = true});
}

bool proto_try_look(store *store, uint32_t number, const edit_list *edits) {
    uint32_t errors = store->report->errors;
    draft draft;
    draft_init(&draft, store, WARN_OF_ALL);
    if (draft_resume(&draft, number) && draft_look(&draft, edits, NULL, false))
        draft_judge(&draft, edits);
    draft_free(&draft);
    return store->report->errors == errors && !store->heap->failed;
}
