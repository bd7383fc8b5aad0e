/* Mending prototypes, parents and mixins first. Each gets a new truth as soon as it is mended, for
 * its children to start from. */
#include "store/draft.h"
#include "type/hold.h"
#include "upgrade/mend.h"

typedef struct mender {
    store *store;
    draft draft;
    index_vec order;
    bool *judged;     /* by prototype: its own edits must work, for it or for a descendant */
    void **values;    /* by component: what the prototype at hand has so far, or NULL */
    index_vec edited; /* the components that have one */
    bool absorbed;    /* some prototype has ceased to list its mixins */
} mender;

/* The draft says nothing: what is wrong is about to be mended. */
static bool redraft(mender *mender, uint32_t number) {
    store *store = mender->store;
    report *aloud = store->report, muted = {.heap = store->heap};
    store->report = &muted;
    bool drafted = draft_truth(&mender->draft, number);
    store->report = aloud;
    report_clear(&muted);

    proto *proto = &store->protos.at[number];
    row *truth = drafted ? draft_row(&mender->draft, NULL) : NULL;
    if (!truth) return false;
    proto_free_rows(store->heap, proto->truth, proto->shown);
    proto->truth = proto->shown = truth;
    return true;
}

/* ---- Kinds ----------------------------------------------------------------------------------- */

/* The last group to edit a component. */
typedef struct last_group {
    uint32_t component, owner;
    const edit *head;
    bool from_play;
} last_group;

static void note_group(void *user, uint32_t owner, const edit *head, bool from_play) {
    last_group *last = user;
    if (head->key == last->component) *last = (last_group){head->key, owner, head, from_play};
}

/* Whether it finds that play removed the component, and undoes that. */
static bool undo_removal(store *store, uint32_t number, const kind *kind, uint32_t component) {
    last_group last = {.component = component};
    if (!proto_trace(store, number, note_group, &last) || !last.from_play ||
        last.head->op != EDIT_REMOVE)
        return false;
    edit_list *play = &store->protos.at[last.owner].play;
    warn_of_removal(store, proto_id(store, last.owner), kind, component);
    edits_erase(play, (uint32_t)(last.head - play->at));
    return true;
}

static const kind *kind_to_meet(const store *store, uint32_t number) {
    const proto *proto = &store->protos.at[number];
    return proto->abstract || !proto->truth->kind ? NULL
                                                  : &store->schema.kinds.at[proto->truth->kind - 1];
}

/* This goes first, since a removal may be an ancestor's. */
static bool undo_removals(mender *mender, uint32_t number) {
    store *store = mender->store;
    if (!redraft(mender, number)) return false;
    const kind *kind = kind_to_meet(store, number);
    for (uint32_t i = 0; kind && i < kind->count; i++)
        while (!row_find(store->protos.at[number].truth, kind->requires[i]) &&
               undo_removal(store, number, kind, kind->requires[i])) {
        }
    return !store->heap->failed;
}

static bool add_required(mender *mender, uint32_t number) {
    store *store = mender->store;
    proto *proto = &store->protos.at[number];
    const kind *kind = kind_to_meet(store, number);
    uint32_t before = proto->play.count;
    for (uint32_t i = 0; kind && i < kind->count; i++) {
        if (row_find(proto->truth, kind->requires[i])) continue;
        const char *name = store_component(store, kind->requires[i])->name;
        report_warning(store->report, NOWHERE,
                       "%s is a %s, which now requires %s, so it is given one, with the defaults. "
                       "To choose otherwise, define it in the data, or give %s to its parent",
                       proto_id(store, number), kind->name, name, name);
        if (!vec_push(store->heap, &proto->play, (edit){.key = kind->requires[i], .is_head = true}))
            return false;
    }
    return proto->play.count == before || redraft(mender, number);
}

/* ---- Edits that fail ------------------------------------------------------------------------- */

static void forget_values(mender *mender) {
    VEC_EACH (const uint32_t, component, &mender->edited) {
        heap_free(mender->store->heap, mender->values[*component]);
        mender->values[*component] = NULL;
    }
    mender->edited.count = 0;
}

/* Replays a list of edits over the values so far, and mends it on the way. */
static bool replay(mender *mender, uint32_t number, edit_list *edits) {
    store *store = mender->store;
    const row *inherited = store->protos.at[store->protos.at[number].parent].truth;
    for (uint32_t head = 0; head < edits->count;
         head = (uint32_t)(edit_after(&edits->at[head]) - edits->at)) {
        uint32_t component = edits->at[head].key;
        const type *type = store_component(store, component)->type;
        void **value = &mender->values[component];
        if (!*value) {
            const void *start = row_find(inherited, component);
            if (!vec_push(store->heap, &mender->edited, component)) return false;
            *value = heap_copy(store->heap, start ? start : type->initial, 1, type->size);
            if (!*value) return false;
        }
        if (edits->at[head].op == EDIT_REMOVE)
            memcpy(*value, type->initial, type->size);
        else if (!mend_group(store, proto_id(store, number), edits, head, *value))
            return false;
    }
    return true;
}

typedef struct gathering {
    heap *heap;
    uint32_t except;
    edit_list edits;
} gathering;

static void gather_group(void *user, uint32_t owner, const edit *head, bool from_play) {
    (void)from_play;
    gathering *gathered = user;
    if (owner != gathered->except) edit_copy(gathered->heap, &gathered->edits, head);
}

/* A mixin's edit may suit its other users. So a prototype in which one fails takes a copy of its
 * mixins' edits, mended, as the first of its own. */
static bool absorb_mixins(store *store, proto *proto, edit_list *mended) {
    GROUPS_EACH(head, &proto->edits) {
        if (!edit_copy(store->heap, mended, head)) return false;
    }
    VEC_EACH (edit, change, mended) change->is_first = false;
    edit_list own = proto->edits;
    proto->edits = *mended;
    *mended = own;
    proto->mixins.count = 0;
    const row *inherited = store->protos.at[proto->parent].truth;
    if (proto->truth->kind != inherited->kind) proto->kind = proto->truth->kind;
    if (!proto->kit && proto->truth->kit != inherited->kit) proto->kit = proto->truth->kit;
    return true;
}

static bool mend_edits(mender *mender, uint32_t number) {
    store *store = mender->store;
    proto *proto = &store->protos.at[number];
    gathering mixed = {store->heap, number, {0}};
    uint32_t warnings = store->report->warnings;
    bool ok = lineup_visit(&mender->draft.lineup, store, number, gather_group, &mixed) &&
              !store->heap->failed && replay(mender, number, &mixed.edits);
    bool absorbs = store->report->warnings != warnings;
    mender->absorbed |= absorbs;
    ok = ok && replay(mender, number, &proto->edits) && replay(mender, number, &proto->play) &&
         (!absorbs || absorb_mixins(store, proto, &mixed.edits));
    vec_free(store->heap, &mixed.edits);
    forget_values(mender);
    return ok && (store->report->warnings == warnings || redraft(mender, number));
}

/* ---- Bounds ---------------------------------------------------------------------------------- */

static bool hold_component(store *store, uint32_t number, const struct row_entry *entry) {
    value_context context = store_context(store);
    const component *component = store_component(store, entry->component);
    if (value_in_bounds(&context, component->type, entry->value, component->name, NULL))
        return true;
    void *held = heap_copy(store->heap, entry->value, 1, component->type->size);
    bool ok = held && value_hold(&context, component->type, held) &&
              group_between(&context, entry->component, entry->value, held,
                            &store->protos.at[number].play);
    for (uint32_t i = 0; ok && i < component->type->leaf_count; i++)
        warn_of_bound(store, proto_id(store, number), &component->leaves[i], entry->value, held);
    heap_free(store->heap, held);
    return ok;
}

static bool hold_truth(mender *mender, uint32_t number) {
    const proto *proto = &mender->store->protos.at[number];
    uint32_t before = proto->play.count;
    ROW_EACH (entry, proto->truth)
        if (!hold_component(mender->store, number, entry)) return false;
    return proto->play.count == before || redraft(mender, number);
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool mend_look(store *store, uint32_t number) {
    uint32_t wearer = proto_wearer(store, number);
    if (!wearer) return true;
    buffer subject = {.heap = store->heap};
    bool ok = buffer_printf(&subject, "the look of %s", proto_id(store, wearer)) &&
              mend_layer(store, buffer_string(&subject), &store->protos.at[wearer].look->edits,
                         store->protos.at[number].truth);
    buffer_free(&subject);
    return ok;
}

static bool mend_proto(mender *mender, uint32_t number) {
    if (!redraft(mender, number) || (mender->judged[number] && !mend_edits(mender, number)))
        return false;
    if (!mender->store->protos.at[number].abstract &&
        (!add_required(mender, number) || !hold_truth(mender, number)))
        return false;
    return mend_look(mender->store, number);
}

/* The edits of what may be a mixin need work only where it is mixed in, unless it has a child. */
static void find_judged(mender *mender) {
    for (uint32_t i = mender->order.count; i-- > 0;) {
        uint32_t number = mender->order.at[i];
        const proto *proto = &mender->store->protos.at[number];
        mender->judged[number] |= !proto_may_be_mixin(mender->store->protos.at, proto);
        mender->judged[proto->parent] |= mender->judged[number];
    }
}

static bool mend_once(store *store, bool *absorbed) {
    heap *heap = store->heap;
    mender mender = {.store = store};
    draft_init(&mender.draft, store, WARN_OF_NONE);
    budget unspent = store->report->budget;
    mender.draft.context.budget = &unspent;
    mender.judged = heap_new(heap, store->protos.count, sizeof *mender.judged);
    mender.values = heap_new(heap, store->head.column_count, sizeof *mender.values);
    bool ok = !heap->failed && protos_order(store, false, &mender.order);
    if (ok) find_judged(&mender);
    VEC_EACH (const uint32_t, number, &mender.order) ok = ok && undo_removals(&mender, *number);
    unspent = store->report->budget;
    VEC_EACH (const uint32_t, number, &mender.order) ok = ok && mend_proto(&mender, *number);
    draft_free(&mender.draft);
    vec_free(heap, &mender.order);
    vec_free(heap, &mender.edited);
    heap_free(heap, mender.judged);
    heap_free(heap, (void *)mender.values);
    *absorbed = mender.absorbed;
    return ok;
}

/* A mixin that nothing lists any more may now be judged by itself. */
bool mend_protos(store *store) {
    for (bool absorbed = true; absorbed;)
        if (!mend_once(store, &absorbed)) return false;
    return true;
}
