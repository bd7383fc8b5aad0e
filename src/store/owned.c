/* An entity's components: get, mut, set, remove, revert and edits. */
#include "base/scratch.h"
#include "store/column.h"
#include "store/ledger.h"

#include <inttypes.h>

const void *store_get(const store *store, kin_entity entity, uint32_t component) {
    uint32_t slot = kin_slot(entity);
    if (!store_alive(store, entity) || !store->head.columns[component].limit) return NULL;
    const kin_block_ *block = column_block(store, component, slot);
    if (block->own & bit_of(slot)) return column_value(store, component, slot);
    if (!(block->has & bit_of(slot))) return NULL;
    return row_find(store_row(store, slot), component);
}

static bool announce(store *store, uint32_t slot, uint32_t component, const void *after) {
    if (!store->events) return true;
    kin_entity entity = store_entity_at(store, slot);
    return events_announce(store->events, entity, component, store_get(store, entity, component),
                           after);
}

void *store_copy_inherited(store *store, uint32_t slot, uint32_t component) {
    void *own = column_place(store, component, slot);
    if (!own) return NULL;
    memcpy(own, row_find(store_row(store, slot), component), store->storages[component].size);
    column_own(store, component, slot, OWNS_COPIED);
    store->head.changes++;
    return own;
}

bool store_set(store *store, uint32_t slot, uint32_t component, const void *value, ownership how) {
    void *own = column_place(store, component, slot);
    if (!own || !announce(store, slot, component, value)) return false;
    memmove(own, value, store->storages[component].size);
    kin_block_ *block = column_block(store, component, slot);
    if (!(block->has & bit_of(slot))) kin_note_override_(&store->head, slot, component);
    block->set_or_removed &= block->own | ~bit_of(slot); /* lifts a removal */
    column_own(store, component, slot, how);
    store->head.changes++;
    return true;
}

bool store_remove(store *store, uint32_t slot, uint32_t component) {
    uint32_t parent = store_parent(store, slot), declared = store->protos.at[parent].shown->kind;
    const kind *kind = declared ? &store->schema.kinds.at[declared - 1] : NULL;
    if (kind && kind_requires(kind, component))
        return report_fail(store->report, KIN_ERR_KIND,
                           "@%" PRIu64 " (%s) is a %s, which requires %s",
                           kin_uid(store_entity_at(store, slot)), proto_id(store, parent),
                           kind->name, store_component(store, component)->name);
    if (!column_cover(store, component) || !announce(store, slot, component, NULL)) return false;
    column_clear(store, component, slot);
    if (store->mixers) ledger_drop(store, slot, component);
    store->head.changes++;
    return store_restore_removed(store, slot, component);
}

bool store_revert(store *store, uint32_t slot, uint32_t component) {
    ownership was = store_ownership(store, slot, component);
    if (was == INHERITS) {
        ledger_drop(store, slot, component);
        return true;
    }
    const row *row = store_row(store, slot);
    const struct row_entry *entry = row_entry_of(row, component);
    if (entry && !column_prepare(store, slot, entry)) return false;
    if (!announce(store, slot, component, entry ? entry->value : NULL)) return false;

    if (entry && entry->copied) /* the new copy takes the old one's place */
        column_block(store, component, slot)->set_or_removed &= ~bit_of(slot);
    else
        column_clear(store, component, slot);
    if (entry) column_inherit(store, slot, entry);
    store_untouch(store, slot, component);
    ledger_drop(store, slot, component);
    store->head.changes++;
    return true;
}

typedef struct edited_entity {
    report *report;
    uint64_t uid;
} edited_entity;

static void report_for_entity(void *user, severity severity, const edit *edit, const char *text) {
    const edited_entity *edited = user;
    if (severity == SEVERITY_ERROR)
        report_error(edited->report, KIN_ERR_VALUE, edit->at, "@%" PRIu64 ": %s", edited->uid,
                     text);
    else
        report_warning(edited->report, edit->at, "@%" PRIu64 ": %s", edited->uid, text);
}

bool store_edit(store *store, uint32_t slot, const edit *head, ownership how) {
    if (head->op == EDIT_REMOVE) return store_remove(store, slot, head->key);
    const type *type = store_component(store, head->key)->type;
    kin_entity entity = store_entity_at(store, slot);
    const void *current = store_get(store, entity, head->key);
    value_context context = store_context(store);
    editor editor = {.context = &context,
                     .complain = report_for_entity,
                     .user = &(edited_entity){store->report, kin_uid(entity)}};
    scratch memory;
    void *value = scratch_take(store->heap, &memory, type->size);
    bool ok = value &&
              group_apply_within_bounds(
                  &editor, head, memcpy(value, current ? current : type->initial, type->size)) &&
              store_set(store, slot, head->key, value, how);
    scratch_free(store->heap, &memory);
    return ok;
}

void *store_restore_owned(store *store, uint32_t slot, uint32_t component, ownership how) {
    void *own = column_place(store, component, slot);
    if (!own) return NULL;
    column_own(store, component, slot, how);
    kin_note_override_(&store->head, slot, component);
    return own;
}

bool store_restore_removed(store *store, uint32_t slot, uint32_t component) {
    /* No prototype can have an instance component, so its absence needs no bit. */
    if (store_component(store, component)->policy == POLICY_INSTANCE) return true;
    if (!column_cover(store, component)) return false;
    column_block(store, component, slot)->set_or_removed |= bit_of(slot);
    kin_note_override_(&store->head, slot, component);
    return true;
}
