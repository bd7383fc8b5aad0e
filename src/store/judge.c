/* Holding a spawnable prototype to its bounds and its kind, and finding the edit to blame. */
#include "store/draft.h"

/* Down a chain, a draft remembers the culprit at one link in this many. */
enum { LINKS_PER_CULPRIT = 8 };

static bool only_names(const edit *edit) {
    return edit->is_head && edit->op == EDIT_MERGE && !edit->resets;
}

static void suspect(void *user, uint32_t owner, const edit *head, bool from_play) {
    (void)from_play;
    culprit *culprit = user;
    if (head->key != culprit->component) return;
    bool was_present = culprit->edit && culprit->edit->op != EDIT_REMOVE;
    const edit *change = group_leaf(head, culprit->leaf);
    if (!change && only_names(head) && was_present) return;
    culprit->after_removal = culprit->edit && !was_present;
    culprit->edit = change ? change : head;
    culprit->owner = owner;
}

/* Whether no ancestor can be to blame instead. */
static bool settles_blame(const culprit *culprit) {
    return culprit->edit && (!only_names(culprit->edit) || culprit->after_removal);
}

/* The culprit of a prototype whose own edits do not settle it, given that of its parent. */
static culprit inherit_blame(culprit own, culprit above) {
    return !above.edit || (own.edit && above.edit->op == EDIT_REMOVE) ? own : above;
}

static uint64_t culprit_key(uint32_t link, const culprit *culprit) {
    uint64_t leaf =
        (uint64_t)culprit->component * (KIN_MAX_FIELDS + 1) + (uint32_t)(culprit->leaf + 1);
    return leaf << 32 | link;
}

static bool keeps_culprit(const draft *draft, uint32_t link) {
    return draft->remembers && draft->store->protos.at[link].depth % LINKS_PER_CULPRIT == 0;
}

/* Climbs to the nearest prototype whose culprit is settled or remembered, and comes down again. */
static culprit find_culprit(draft *draft, const edit_list *look, uint32_t component,
                            uint32_t leaf) {
    heap *heap = draft->store->heap;
    const culprit none = {.component = component, .leaf = leaf};
    culprit found = none;
    VEC(struct climbed {
        uint32_t link;
        culprit own;
    }) climb = {0};
    for (uint32_t link = draft->number; link && !found.edit;
         link = draft->store->protos.at[link].parent) {
        uint32_t known = keeps_culprit(draft, link)
                             ? hashmap_get(&draft->culprit_places, culprit_key(link, &none))
                             : NOT_FOUND;
        if (known != NOT_FOUND) {
            found = draft->culprits.at[known];
            break;
        }
        culprit own = none;
        if (!lineup_visit(&draft->lineup, draft->store, link, suspect, &own)) break;
        if (settles_blame(&own))
            found = own;
        else if (!vec_push(heap, &climb, (struct climbed){link, own}))
            break;
    }
    while (climb.count) {
        struct climbed step = climb.at[--climb.count];
        found = inherit_blame(step.own, found);
        if (keeps_culprit(draft, step.link) && vec_push(heap, &draft->culprits, found))
            hashmap_put(heap, &draft->culprit_places, culprit_key(step.link, &none),
                        draft->culprits.count - 1);
    }
    vec_free(heap, &climb);
    if (look) GROUPS_EACH(head, look) suspect(&found, 0, head, false);
    return found;
}

static bool is_new(draft *draft, uint32_t owner, position at, const char *text) {
    uint32_t place[] = {owner, at.line, at.column};
    uint64_t key = hash_bytes(place, sizeof place, hash_string(at.path ? at.path : "", 0));
    return report_first(draft->store->report, hash_string(text, key));
}

bool is_follow_on(const draft *draft, bool misread, const edit *cause) {
    if (cause && (cause->op == EDIT_SET || (cause->is_head && cause->op == EDIT_REMOVE)))
        return false;
    return misread || draft->doubt == DOUBT_ORPHANED ||
           (draft->doubt != DOUBT_NONE && (!cause || cause->is_head));
}

void draft_blame(draft *draft, severity severity, uint32_t owner, position at, const char *text) {
    store *store = draft->store;
    if (!is_new(draft, owner, at, text)) return;
    bool own = !owner || owner == draft->number;
    const char *id = proto_id(store, draft->number), *from = own ? "" : ", through ";
    const char *source = own ? "" : proto_id(store, owner);
    if (severity == SEVERITY_ERROR)
        report_error(store->report, KIN_ERR_VALUE, at, "%s%s%s: %s", id, from, source, text);
    else
        report_warning(store->report, at, "%s%s%s: %s", id, from, source, text);
}

/* A row that is judged already, or NULL: what the draft shares with it needs no second word. */
static const row *judged_row(const draft *draft, const edit_list *look) {
    const proto *protos = draft->store->protos.at, *proto = &protos[draft->number];
    if (look) return proto->truth;
    return protos[proto->parent].abstract ? NULL : protos[proto->parent].truth;
}

static void judge_bounds(draft *draft, const edit_list *look, const draft_entry *entry) {
    uint32_t number = entry->component;
    const component *component = store_component(draft->store, number);
    const row *judged = judged_row(draft, look);
    const unsigned char *value = draft_value(draft, number);
    const unsigned char *old = judged ? row_find(judged, number) : NULL;
    for (uint32_t i = 0; i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        message message;
        if (!type_holds(leaf->type, TYPES_BOUNDED)) continue;
        if (old && value_equal(draft->context.interner, leaf->type, old + leaf->offset,
                               value + leaf->offset))
            continue;
        if (value_in_bounds(&draft->context, leaf->type, value + leaf->offset, leaf->path,
                            &message))
            continue;

        culprit culprit = find_culprit(draft, look, number, i);
        if (!culprit.edit || is_follow_on(draft, entry->misread, culprit.edit)) continue;
        /* Where no edit gives a value, it is this prototype that should have. */
        bool unset = culprit.edit->is_head && culprit.owner && culprit.owner != draft->number;
        if (unset)
            draft_blame(draft, SEVERITY_ERROR, draft->number,
                        draft->store->protos.at[draft->number].at, message.text);
        else
            draft_blame(draft, SEVERITY_ERROR, culprit.owner, culprit.edit->at, message.text);
    }
}

static void report_missing(draft *draft, const edit_list *look, const kind *kind, uint32_t number) {
    store *store = draft->store;
    culprit culprit = find_culprit(draft, look, number, NOT_FOUND);
    if (is_follow_on(draft, false, culprit.edit)) return;

    buffer cause = {.heap = store->heap};
    if (!culprit.edit)
        buffer_add_string(&cause, ", but it has none");
    else if (culprit.owner)
        buffer_printf(&cause, "; \"%s\" removes it", proto_id(store, culprit.owner));
    else
        buffer_add_string(&cause, "; a look removes it");
    if (culprit.edit && culprit.edit->at.path)
        buffer_printf(&cause, " at %s:%u:%u", culprit.edit->at.path, culprit.edit->at.line,
                      culprit.edit->at.column);

    /* One removal is one error, however many descendants it breaks. */
    const char *name = store_component(store, number)->name;
    if (is_new(draft, culprit.edit ? culprit.owner : draft->number,
               culprit.edit ? culprit.edit->at : NOWHERE, name))
        report_error(store->report, KIN_ERR_KIND,
                     draft->warn_of == WARN_OF_ALL ? store->protos.at[draft->number].at : NOWHERE,
                     "%s is a %s, which requires %s%s", proto_id(store, draft->number), kind->name,
                     name, buffer_string(&cause));
    buffer_free(&cause);
}

static void judge_kind(draft *draft, const edit_list *look) {
    const kind *kind = &draft->store->schema.kinds.at[draft->kind - 1];
    const row *judged = judged_row(draft, look);
    for (uint32_t i = 0; i < kind->count; i++) {
        uint32_t required = kind->requires[i];
        if (draft_value(draft, required)) continue;
        if (judged && judged->kind == draft->kind && !row_find(judged, required)) continue;
        report_missing(draft, look, kind, required);
    }
}

void draft_judge(draft *draft, const edit_list *look) {
    if (draft->store->protos.at[draft->number].abstract) return;
    VEC_EACH (const draft_entry, entry, &draft->entries)
        if (entry->present &&
            type_holds(store_component(draft->store, entry->component)->type, TYPES_BOUNDED))
            judge_bounds(draft, look, entry);
    if (draft->kind) judge_kind(draft, look);
}
