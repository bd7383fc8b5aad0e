#include "cli/origins.h"

#include <string.h>

static void note(origins *origins, const edit *group, uint32_t owner, origin_layer layer) {
    origin *head = &origins->entries.at[origins->starts.at[group->key]];
    if (group->op == EDIT_REMOVE || group->resets || !head->owner || head->op == EDIT_REMOVE) {
        memset(head + 1, 0,
               store_component(origins->store, group->key)->type->leaf_count * sizeof *head);
        *head = (origin){owner, layer, (edit_op)group->op};
    }
    NESTED_EACH(change, group) head[1 + change->key] = (origin){owner, layer, (edit_op)change->op};
}

static void note_traced(void *origins, uint32_t owner, const edit *edit, bool from_play) {
    note(origins, edit, owner, from_play ? FROM_PLAY : FROM_FILE);
}

static bool is_lifted(const proto *shown, const proto *wearer, uint32_t component) {
    if (!wearer->look->known) return false;
    VEC_EACH (const uint32_t, revealed, &wearer->look->reveals)
        if (*revealed == component) return true;
    return component == KIN_ID_Name &&
           (groups_rename(&shown->play) || groups_rename(&wearer->play));
}

bool origins_trace(origins *origins, heap *heap, const store *store, uint32_t number) {
    origins->store = store;
    origins->starts.count = origins->entries.count = 0;
    uint32_t total = 0;
    VEC_EACH (const component, component, &store->schema.components) {
        if (!vec_push(heap, &origins->starts, total)) return false;
        total += 1 + component->type->leaf_count;
    }
    if (!vec_reserve(heap, &origins->entries, total)) return false;
    while (origins->entries.count < total)
        origins->entries.at[origins->entries.count++] = (origin){0};
    if (!number) return true;
    if (!proto_trace(store, number, note_traced, origins)) return false;

    uint32_t wearer = proto_wearer(store, number);
    if (!wearer) return true;
    const proto *protos = store->protos.at;
    GROUPS_EACH(edit, &protos[wearer].look->edits)
    if (!is_lifted(&protos[number], &protos[wearer], edit->key))
        note(origins, edit, wearer, FROM_LOOK);
    return true;
}

void origins_free(origins *origins, heap *heap) {
    vec_free(heap, &origins->starts);
    vec_free(heap, &origins->entries);
}

origin origin_of(const origins *origins, uint32_t component, uint32_t leaf) {
    return origins->entries.at[origins->starts.at[component] + (leaf == NOT_FOUND ? 0 : 1 + leaf)];
}
