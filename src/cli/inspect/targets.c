#include "cli/inspect/targets.h"

#include "api/world.h"
#include "store/column.h"

const unsigned char *targets_value(const store *store, const targets *targets, uint32_t index,
                                   uint32_t component) {
    if (targets->proto) return row_find(store->protos.at[targets->proto].shown, component);
    return store_get(store, store_entity_at(store, targets->slots.at[index]), component);
}

static bool can_revert(const store *store, const targets *targets, uint32_t index,
                       uint32_t component) {
    if (!targets->proto)
        return store_ownership(store, targets->slots.at[index], component) != INHERITS;
    return groups_edit(&store->protos.at[targets->proto].play, component);
}

static bool is_concerned(const store *store, const targets *targets, uint32_t index,
                         const change *change) {
    if (change->verb == CHANGE_REVERT) return can_revert(store, targets, index, change->component);
    bool has = targets_value(store, targets, index, change->component) != NULL;
    return change->verb == CHANGE_ADD ? !has : has;
}

static kin_status change_prototype(kin_world *world, uint32_t number, const change *change) {
    if (change->verb == CHANGE_REMOVE)
        world_remove_from_proto(world, number, change->component);
    else if (change->verb == CHANGE_REVERT)
        world_revert_proto(world, number, change->component);
    else
        return kin_proto_set_field(world, (kin_proto){number}, change->path, change->value);
    return world_finish(world);
}

static kin_status change_entity(kin_world *world, uint32_t slot, const change *change) {
    store *store = &world->state.store;
    if (change->verb == CHANGE_REMOVE)
        store_remove(store, slot, change->component);
    else if (change->verb == CHANGE_REVERT)
        store_revert(store, slot, change->component);
    else
        return kin_set_field(world, store_entity_at(store, slot), change->path, change->value);
    return world_finish(world);
}

struct backup_entry {
    uint32_t slot;
    ownership ownership;
};

/* How one component of some entities was before a change. */
typedef struct backup {
    VEC(struct backup_entry) entries;
    buffer values; /* of those that owned it, in order */
} backup;

static bool back_up(store *store, backup *backup, uint32_t slot, uint32_t component) {
    ownership how = store_ownership(store, slot, component);
    if (!vec_reserve(store->heap, &backup->entries, 1)) return false;
    if (how >= OWNS_COPIED && !buffer_add(&backup->values, column_value(store, component, slot),
                                          store->storages[component].size))
        return false;
    backup->entries.at[backup->entries.count++] = (struct backup_entry){slot, how};
    return true;
}

/* It needs no memory but what the entities had before, which their column has kept. */
static void restore(store *store, const backup *backup, uint32_t component) {
    const char *value = buffer_string(&backup->values);
    size_t size = store->storages[component].size;
    VEC_EACH (const struct backup_entry, entry, &backup->entries) {
        if (entry->ownership == INHERITS) {
            store_revert(store, entry->slot, component);
        } else if (entry->ownership == REMOVED) {
            store_remove(store, entry->slot, component);
        } else {
            column_clear(store, component, entry->slot);
            void *own = store_restore_owned(store, entry->slot, component, entry->ownership);
            if (own) memcpy(own, value, size);
            value += size;
        }
    }
}

static change_result change_entities(kin_world *world, const targets *targets,
                                     const change *change) {
    store *store = &world->state.store;
    backup backup = {.values.heap = store->heap};
    kin_entity refuser = KIN_NO_ENTITY;
    for (uint32_t i = 0; !refuser.bits && i < targets->slots.count; i++) {
        uint32_t slot = targets->slots.at[i];
        if (!is_concerned(store, targets, i, change)) continue;
        if (!back_up(store, &backup, slot, change->component) ||
            change_entity(world, slot, change) != KIN_OK)
            refuser = store_entity_at(store, slot);
    }
    if (refuser.bits) restore(store, &backup, change->component);
    bool ok = world_finish(world) == KIN_OK && !refuser.bits;
    change_result result = {ok, ok ? backup.entries.count : 0, refuser};
    vec_free(store->heap, &backup.entries);
    buffer_free(&backup.values);
    return result;
}

change_result targets_change(kin_world *world, const targets *targets, change change) {
    const store *store = &world->state.store;
    if (change.verb == CHANGE_ADD) {
        change.path = store_component(store, change.component)->name;
        change.value = "{}";
    }
    buffer_cut(&world->warnings, 0);
    if (!targets->proto) return change_entities(world, targets, &change);
    if (!is_concerned(store, targets, 0, &change)) return (change_result){.ok = true};
    bool ok = change_prototype(world, targets->proto, &change) == KIN_OK;
    return (change_result){.ok = ok, .count = ok};
}
