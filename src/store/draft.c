#include "store/draft.h"

#include <string.h>

/* No field needs more alignment than this. */
static size_t aligned(size_t offset) {
    return (offset + 7) / 8 * 8;
}

void draft_init(draft *draft, store *store, warn_of warn_of) {
    *draft = (struct draft){.store = store,
                            .context = store_context(store),
                            .warn_of = warn_of,
                            .values.heap = store->heap};
}

void draft_free(draft *draft) {
    lineup_free(draft->store->heap, &draft->lineup);
    vec_free(draft->store->heap, &draft->entries);
    buffer_free(&draft->values);
    checkpoints_free(draft->store->heap, &draft->checkpoints);
    hashmap_free(draft->store->heap, &draft->drafted_aloud);
    vec_free(draft->store->heap, &draft->culprits);
    hashmap_free(draft->store->heap, &draft->culprit_places);
}

/* Where the component's entry is, or would go. */
static uint32_t draft_entry_index(const draft *draft, uint32_t component) {
    uint32_t index = draft->entries.count;
    while (index > 0 && draft->entries.at[index - 1].component >= component) index--;
    return index;
}

static const void *draft_entry_value(const draft *draft, const draft_entry *entry) {
    return entry->shared ? entry->shared : draft->values.bytes + entry->offset;
}

const unsigned char *draft_value(const draft *draft, uint32_t component) {
    uint32_t index = draft_entry_index(draft, component);
    if (index == draft->entries.count) return NULL;
    const draft_entry *entry = &draft->entries.at[index];
    return entry->component == component && entry->present ? draft_entry_value(draft, entry) : NULL;
}

/* The component's entry, added as absent if there is none. */
static draft_entry *draft_entry_for(draft *draft, uint32_t component) {
    uint32_t index = draft_entry_index(draft, component);
    if (index < draft->entries.count && draft->entries.at[index].component == component)
        return &draft->entries.at[index];

    if (!vec_reserve(draft->store->heap, &draft->entries, 1)) return NULL;
    draft_entry *added = &draft->entries.at[index];
    memmove(added + 1, added, (draft->entries.count++ - index) * sizeof *added);
    *added = (draft_entry){.component = component, .offset = NOT_FOUND};
    return added;
}

/* Makes an entry present, with a copy of `value` that edits may change. */
static bool draft_entry_fill(draft *draft, draft_entry *entry, const void *value) {
    size_t size = draft->store->storages[entry->component].size;
    if (entry->offset == NOT_FOUND) {
        if (!buffer_reserve(&draft->values, aligned(size))) return false;
        entry->offset = (uint32_t)draft->values.size;
        draft->values.size += aligned(size);
    }
    memcpy(draft->values.bytes + entry->offset, value, size);
    entry->shared = NULL;
    entry->present = true;
    return true;
}

static bool take_values(draft *draft, const row *row) {
    draft->kit = row->kit;
    draft->entries.count = 0;
    draft->values.size = 0;
    if (!vec_reserve(draft->store->heap, &draft->entries, row->count)) return false;
    ROW_EACH (entry, row)
        draft->entries.at[draft->entries.count++] =
            (draft_entry){entry->component, NOT_FOUND, entry->value, true, entry->misread};
    return true;
}

static bool start_from(draft *draft, uint32_t number, const row *row) {
    draft->number = number;
    draft->kind = row->kind;
    draft->disguised = row->disguised;
    draft->doubt = row->doubt;
    draft->has_errors = draft->quiet = false;
    return take_values(draft, row);
}

/* Whose group is being applied, for what it complains of. */
typedef struct applying {
    draft *draft;
    uint32_t owner;
    bool misread, warn;
} applying;

static void hear_complaint(void *user, severity severity, const edit *edit, const char *text) {
    const applying *now = user;
    draft *draft = now->draft;
    bool fatal = !budget_spend(draft->context.budget, 0);
    draft->has_errors |= draft->quiet;
    if (fatal || (!draft->quiet && !is_follow_on(draft, now->misread, edit) &&
                  (severity == SEVERITY_ERROR || now->warn)))
        draft_blame(draft, severity, now->owner, edit->at, text);
}

static bool apply_group(draft *draft, uint32_t owner, const edit *head, bool warn) {
    draft_entry *entry = draft_entry_for(draft, head->key);
    if (!entry) return false;
    if (head->op == EDIT_REMOVE) {
        entry->present = false;
        return true;
    }
    const type *type = store_component(draft->store, head->key)->type;
    bool afresh = head->resets || !entry->present;
    const void *start = afresh ? type->initial : entry->shared;
    if (start && !draft_entry_fill(draft, entry, start)) return false;
    if (afresh) draft->allocated += type->expansion;

    applying now = {draft, owner, entry->misread && !afresh, warn};
    group_apply(&(editor){.context = &draft->context, .complain = hear_complaint, .user = &now},
                head, draft->values.bytes + entry->offset);
    entry->misread = now.misread || head->misread;
    return !draft->store->heap->failed && budget_spend(draft->context.budget, 0);
}

static bool apply_owner(draft *draft, uint32_t owner) {
    const proto *proto = &draft->store->protos.at[owner];
    if (proto->edits_kit)
        draft->kit =
            kit_links_follow(draft->store->heap, &draft->store->kit_links, draft->kit, owner);
    else if (proto->kit)
        draft->kit = proto->kit;
    GROUPS_EACH(head, &proto->edits)
    if (!apply_group(draft, owner, head, draft->warn_of == WARN_OF_ALL)) return false;
    if (owner == draft->stops_before_play) return true;
    GROUPS_EACH(head, &proto->play)
    if (!apply_group(draft, owner, head, draft->warn_of != WARN_OF_NONE)) return false;
    return true;
}

static void add_doubt(draft *draft, uint8_t doubt) {
    if (doubt > draft->doubt) draft->doubt = doubt;
}

static bool apply_owners(draft *draft, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (!apply_owner(draft, draft->lineup.owners.at[i])) return false;
    return true;
}

/* It is scratch space, which the budget does not pay for. */
static bool add_checkpoint(draft *draft, uint32_t first, uint32_t end) {
    size_t charged = draft->allocated;
    row *row = draft_row(draft, NULL);
    size_t size = draft->allocated - charged;
    draft->allocated = charged;
    return row && checkpoints_extend(&draft->checkpoints, draft->store->heap,
                                     draft->lineup.owners.at + first, end - first, row, size);
}

/* What a checkpoint has applied has had its messages, and a second time would add none. */
static bool apply_past_checkpoint(draft *draft, uint32_t parent) {
    checkpoints *known = &draft->checkpoints;
    checkpoints_begin(known, draft->store, parent, draft->quiet, draft->doubt);
    if (!lineup_list_past(&draft->lineup, draft->store, draft->number, known)) return false;
    if (known->start.row) {
        draft->has_errors = known->start.row->has_errors;
        if (!take_values(draft, known->start.row)) return false;
    }
    uint32_t done = 0;
    VEC_EACH (const uint32_t, leader, &draft->lineup.leaders) {
        uint32_t end = *leader + 1;
        if (end - done < OWNERS_PER_CHECKPOINT) continue;
        if (!apply_owners(draft, done, end) || !add_checkpoint(draft, done, end)) return false;
        done = end;
    }
    return apply_owners(draft, done, draft->lineup.owners.count);
}

static bool apply_lineup(draft *draft, uint32_t number, bool quiet) {
    const proto *protos = draft->store->protos.at, *proto = &protos[number];
    /* With no parent, a lone mixin's own result is the start, so a chain of them stays linear. */
    bool shortcut = !proto->parent && proto->mixins.count == 1 &&
                    !protos[proto->mixins.at[0]].parent &&
                    (quiet || !protos[proto->mixins.at[0]].truth->has_errors);
    const row *start = protos[shortcut ? proto->mixins.at[0] : proto->parent].truth;
    if (!start_from(draft, number, start)) return false;
    if (shortcut) draft->disguised = 0;
    draft->has_errors = (shortcut || quiet) && start->has_errors;
    if (proto->look) draft->disguised = number;
    if (proto->kind) draft->kind = proto->kind;
    draft->quiet = quiet;
    add_doubt(draft, proto->doubt);
    VEC_EACH (const uint32_t, mixin, &proto->mixins) {
        add_doubt(draft, protos[*mixin].truth->doubt);
        if (!draft->kind) draft->kind = protos[*mixin].truth->kind;
    }

    if (shortcut) return apply_owner(draft, number);
    if (draft->remembers && proto->mixins.count) return apply_past_checkpoint(draft, proto->parent);
    return lineup_list(&draft->lineup, draft->store, number) &&
           apply_owners(draft, 0, draft->lineup.owners.count);
}

/* What was drafted quietly is drafted again aloud, if it turns out to have a child that is not. */
bool draft_truth(draft *draft, uint32_t number) {
    const proto *protos = draft->store->protos.at, *proto = &protos[number];
    bool quiet = proto_may_be_mixin(protos, proto);
    for (uint32_t above = proto->parent; !quiet && protos[above].truth->has_errors;
         above = protos[above].parent) {
        if (hashmap_get(&draft->drafted_aloud, above) != NOT_FOUND) break;
        if (!apply_lineup(draft, above, false) ||
            (draft->remembers && !hashmap_put(draft->store->heap, &draft->drafted_aloud, above, 0)))
            return false;
    }
    return apply_lineup(draft, number, quiet);
}

bool draft_truth_after(draft *draft, uint32_t number, const edit *latest) {
    const proto *proto = &draft->store->protos.at[number];
    if (proto->truth->has_errors) return draft_truth(draft, number);
    if (!draft_resume(draft, number)) return false;
    draft->quiet = proto_may_be_mixin(draft->store->protos.at, proto);
    return apply_group(draft, number, latest, true);
}

bool draft_before_play(draft *draft, uint32_t number) {
    draft->stops_before_play = number;
    bool ok = apply_lineup(draft, number, true);
    draft->stops_before_play = 0;
    return ok;
}

bool draft_charge(draft *draft) {
    size_t size = draft->allocated;
    draft->allocated = 0;
    if (budget_spend(draft->context.budget, size)) return true;
    message why;
    trail_over_budget(&why, TRAIL_START(proto_id(draft->store, draft->number)),
                      draft->context.budget);
    return why.text[0] && report_error(draft->store->report, KIN_ERR_LIMIT,
                                       draft->store->protos.at[draft->number].at, "%s", why.text);
}

bool draft_resume(draft *draft, uint32_t number) {
    return start_from(draft, number, draft->store->protos.at[number].truth);
}

static bool is_listed(const index_vec *list, uint32_t component) {
    VEC_EACH (const uint32_t, listed, list)
        if (*listed == component) return true;
    return false;
}

bool draft_look(draft *draft, const edit_list *edits, const index_vec *lifted, bool lift_name) {
    GROUPS_EACH(head, edits) {
        if ((lift_name && head->key == KIN_ID_Name) || (lifted && is_listed(lifted, head->key)))
            continue;
        if (!apply_group(draft, draft->number, head, false)) return false;
    }
    return true;
}

/* The entry's value for a new row. The entry shares it, so that a look does not copy it again. */
static const void *draft_entry_share(draft *draft, draft_entry *entry, const void *old) {
    const type *type = store_component(draft->store, entry->component)->type;
    const void *value = draft_entry_value(draft, entry);
    if (old && old != value && value_equal(draft->store->interner, type, old, value))
        entry->shared = old;
    if (entry->shared) return row_value_share(entry->shared);
    draft->allocated += type->size;
    return entry->shared = row_value_new(draft->store->heap, value, type->size);
}

row *draft_row(draft *draft, const row *old) {
    const store *store = draft->store;
    size_t count = 0;
    VEC_EACH (const draft_entry, entry, &draft->entries) count += entry->present;
    row *row = row_new(store->heap, count);
    if (!row) return NULL;
    draft->allocated += sizeof *row + count * sizeof *row->entries;

    *row = (struct row){.kind = (uint16_t)draft->kind,
                        .kit = draft->kit,
                        .disguised = draft->disguised,
                        .doubt = draft->doubt,
                        .has_errors = draft->has_errors};
    VEC_EACH (draft_entry, entry, &draft->entries) {
        if (!entry->present) continue;
        uint32_t number = entry->component;
        const void *value = draft_entry_share(draft, entry, old ? row_find(old, number) : NULL);
        if (!value) {
            row_free(store->heap, row);
            return NULL;
        }
        bool copied = store_component(store, number)->policy == POLICY_COPY;
        row->entries[row->count++] =
            (struct row_entry){value, (uint16_t)number, copied, entry->misread};
    }
    return row;
}
