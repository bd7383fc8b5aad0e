#include "cli/origins.h"

#include <string.h>

static void note(origins *origins, const edit *edit, uint32_t owner, origin_layer layer) {
    origin *head = &origins->entries.at[origins->starts.at[edit->component]];
    origin made = {owner, layer, (edit_op)edit->op};
    if (!edit_is_head(edit)) {
        head[1 + edit->leaf] = made;
    } else if (edit->op != EDIT_ADD || !head->owner || head->op == EDIT_REMOVE) {
        uint32_t leaves = store_component(origins->store, edit->component)->type->leaf_count;
        memset(head + 1, 0, leaves * sizeof *head);
        *head = made;
    }
}

static void note_traced(void *origins, uint32_t owner, const edit *edit, bool from_play) {
    note(origins, edit, owner, from_play ? FROM_PLAY : FROM_FILE);
}

static bool is_lifted(const proto *shown, const proto *wearer, uint32_t component) {
    if (!wearer->look->known) return false;
    VEC_EACH (const uint32_t, revealed, &wearer->look->reveals)
        if (*revealed == component) return true;
    return component == KIN_ID_Name && (edits_rename(&shown->play) || edits_rename(&wearer->play));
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
    VEC_EACH (const edit, edit, &protos[wearer].look->edits)
        if (!is_lifted(&protos[number], &protos[wearer], edit->component))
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
