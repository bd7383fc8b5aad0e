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

/* Where the component's part is, or would go. */
static uint32_t draft_entry_index(const draft *draft, uint32_t component) {
    uint32_t index = draft->entries.count;
    while (index > 0 && draft->entries.at[index - 1].component >= component) index--;
    return index;
}

static unsigned char *draft_entry_value(const draft *draft, const draft_entry *draft_entry) {
    return (unsigned char *)draft->values.bytes + draft_entry->offset;
}

unsigned char *draft_value(const draft *draft, uint32_t component) {
    uint32_t index = draft_entry_index(draft, component);
    if (index == draft->entries.count) return NULL;
    const draft_entry *draft_entry = &draft->entries.at[index];
    return draft_entry->component == component && draft_entry->present
               ? draft_entry_value(draft, draft_entry)
               : NULL;
}

/* The component's part, added as absent if there is none. */
static draft_entry *draft_entry_for(draft *draft, uint32_t component) {
    uint32_t index = draft_entry_index(draft, component);
    if (index < draft->entries.count && draft->entries.at[index].component == component)
        return &draft->entries.at[index];

    size_t size = aligned(draft->store->storages[component].size);
    if (!vec_reserve(draft->store->heap, &draft->entries, 1) ||
        !buffer_reserve(&draft->values, size))
        return NULL;
    draft_entry *added = &draft->entries.at[index];
    memmove(added + 1, added, (draft->entries.count++ - index) * sizeof *added);
    *added = (draft_entry){component, (uint32_t)draft->values.size, false, false};
    draft->values.size += size;
    return added;
}

static void fill(draft *draft, draft_entry *draft_entry, const void *value, bool misread) {
    memcpy(draft_entry_value(draft, draft_entry), value,
           draft->store->storages[draft_entry->component].size);
    draft_entry->present = true;
    draft_entry->misread = misread;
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
    ROW_EACH (entry, row) {
        draft_entry *draft_entry = draft_entry_for(draft, entry->component);
        if (!draft_entry) return false;
        fill(draft, draft_entry, row_value(row, entry), entry->misread);
    }
    return true;
}

static bool apply_head(draft *draft, const edit *head, unsigned char **value) {
    draft_entry *draft_entry = draft_entry_for(draft, head->component);
    if (!draft_entry) return false;
    if (head->op == EDIT_REMOVE)
        draft_entry->present = false;
    else if (head->op == EDIT_RESET || !draft_entry->present)
        fill(draft, draft_entry, store_component(draft->store, head->component)->type->initial,
             false);
    draft_entry->misread |= head->misread;
    *value = draft_entry_value(draft, draft_entry);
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

row *draft_row(const draft *draft) {
    const store *store = draft->store;
    size_t count = 0, values_size = 0;
    VEC_EACH (const draft_entry, draft_entry, &draft->entries) {
        if (!draft_entry->present) continue;
        count++;
        values_size += aligned(store->storages[draft_entry->component].size);
    }
    size_t offset = aligned(sizeof(row) + count * sizeof(struct row_entry));
    row *row = heap_resize(store->heap, NULL, 1, offset + values_size);
    if (!row) return NULL;

    *row = (struct row){.kind = (uint16_t)draft->kind,
                        .kit = draft->kit,
                        .disguised = draft->disguised,
                        .doubt = draft->doubt,
                        .flawed = draft->flawed};
    VEC_EACH (const draft_entry, draft_entry, &draft->entries) {
        if (!draft_entry->present) continue;
        size_t size = store->storages[draft_entry->component].size;
        bool copied = store_component(store, draft_entry->component)->policy == POLICY_COPY;
        row->entries[row->count++] = (struct row_entry){(uint16_t)draft_entry->component, copied,
                                                        draft_entry->misread, (uint32_t)offset};
        memcpy((unsigned char *)row + offset, draft_entry_value(draft, draft_entry), size);
        offset += aligned(size);
    }
    return row;
}
