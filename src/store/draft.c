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
    layers_free(draft->store->heap, &draft->layers);
    vec_free(draft->store->heap, &draft->entries);
    buffer_free(&draft->values);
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

static bool start_from(draft *draft, uint32_t number, const row *row) {
    draft->number = number;
    draft->kind = row->kind;
    draft->kit = row->kit;
    draft->disguised = row->disguised;
    draft->doubt = row->doubt;
    draft->flawed = draft->quiet = false;
    draft->entries.count = 0;
    draft->values.size = 0;
    if (!vec_reserve(draft->store->heap, &draft->entries, row->count)) return false;
    ROW_EACH (entry, row)
        draft->entries.at[draft->entries.count++] =
            (draft_entry){entry->component, NOT_FOUND, entry->value, true, entry->misread};
    return true;
}

static bool apply_head(draft *draft, const edit *head, unsigned char **value) {
    draft_entry *entry = draft_entry_for(draft, head->component);
    if (!entry) return false;
    if (head->op == EDIT_REMOVE) {
        entry->present = false;
        return true;
    }
    bool afresh = head->op == EDIT_RESET || !entry->present;
    const void *start =
        afresh ? store_component(draft->store, head->component)->type->initial : entry->shared;
    if (start && !draft_entry_fill(draft, entry, start)) return false;
    entry->misread = head->misread || (entry->misread && !afresh);
    *value = (unsigned char *)draft->values.bytes + entry->offset;
    return true;
}

static bool apply_change(draft *draft, uint32_t owner, const edit *edit, unsigned char *value,
                         bool warn) {
    message message;
    edit_result result = edit_apply(&draft->context, edit, value, &message);
    if (result == EDIT_DONE) return true;
    if (draft->store->heap->failed) return false;
    if (draft->quiet) draft->flawed = true;
    if (draft->quiet || draft->doubt == DOUBT_ORPHANED) return true;
    if (draft->entries.at[draft_entry_index(draft, edit->component)].misread) return true;
    if (result == EDIT_FAILED)
        draft_blame(draft, SEVERITY_ERROR, owner, edit->at, &message);
    else if (warn)
        draft_blame(draft, SEVERITY_WARNING, owner, edit->at, &message);
    return true;
}

static bool apply(draft *draft, uint32_t owner, const edit *edit, unsigned char **value,
                  bool warn) {
    return edit_is_head(edit) ? apply_head(draft, edit, value)
                              : apply_change(draft, owner, edit, *value, warn);
}

static bool apply_owner(draft *draft, uint32_t owner) {
    const proto *proto = &draft->store->protos.at[owner];
    unsigned char *value = NULL;
    if (proto->kit) draft->kit = proto->kit;
    VEC_EACH (const edit, edit, &proto->edits)
        if (!apply(draft, owner, edit, &value, draft->warn_of == WARN_OF_ALL)) return false;
    VEC_EACH (const edit, edit, &proto->play)
        if (!apply(draft, owner, edit, &value, draft->warn_of != WARN_OF_NONE)) return false;
    return true;
}

static void add_doubt(draft *draft, uint8_t doubt) {
    if (doubt > draft->doubt) draft->doubt = doubt;
}

static bool apply_layers(draft *draft, uint32_t number, bool quiet) {
    const proto *protos = draft->store->protos.at, *proto = &protos[number];
    /* With no parent, a lone mixin's own result is the start, so a chain of them stays linear. */
    bool shortcut = !proto->parent && proto->mixins.count == 1 &&
                    (quiet || !protos[proto->mixins.at[0]].truth->flawed);
    const row *start = protos[shortcut ? proto->mixins.at[0] : proto->parent].truth;
    if (!start_from(draft, number, start)) return false;
    if (shortcut) draft->disguised = 0;
    draft->flawed = shortcut && start->flawed;
    if (proto->look) draft->disguised = number;
    if (proto->kind) draft->kind = proto->kind;
    draft->quiet = quiet;
    add_doubt(draft, proto->doubt);
    VEC_EACH (const uint32_t, mixin, &proto->mixins) add_doubt(draft, protos[*mixin].truth->doubt);

    if (shortcut) return apply_owner(draft, number);
    if (!layers_list(&draft->layers, draft->store, number)) return false;
    VEC_EACH (const uint32_t, owner, &draft->layers.owners)
        if (!apply_owner(draft, *owner)) return false;
    return true;
}

/* An abstract root may be a mixin, whose edits are judged only where it is mixed in. So it is
 * drafted quietly, and again aloud if it turns out to have a child. */
bool draft_truth(draft *draft, uint32_t number) {
    const proto *protos = draft->store->protos.at, *proto = &protos[number];
    if (protos[proto->parent].truth->flawed && !apply_layers(draft, proto->parent, false))
        return false;
    return apply_layers(draft, number, proto->abstract && !proto->parent);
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
    unsigned char *value = NULL;
    VEC_EACH (const edit, edit, edits) {
        if (lift_name && edit->component == KIN_ID_Name) continue;
        if (lifted && is_listed(lifted, edit->component)) continue;
        if (!apply(draft, draft->number, edit, &value, false)) return false;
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
    size_t size = sizeof(row);
    VEC_EACH (const draft_entry, entry, &draft->entries)
        if (entry->present) size += sizeof(struct row_entry);
    row *row = heap_resize(store->heap, NULL, 1, size);
    if (!row) return NULL;
    draft->allocated += size;

    *row = (struct row){.kind = (uint16_t)draft->kind,
                        .kit = draft->kit,
                        .disguised = draft->disguised,
                        .doubt = draft->doubt,
                        .flawed = draft->flawed};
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
