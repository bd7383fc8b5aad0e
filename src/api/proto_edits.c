/* Making and editing prototypes during play. */
#include "api/world.h"
#include "save/sleep.h"

#include <string.h>

/* Swaps in a prototype's new edits from play, and swaps them out again if they do not resolve. */
static void swap_play(kin_world *world, uint32_t number, play_change *change, bool renames) {
    state *state = &world->state;
    edit_list *play = &state->store.protos.at[number].play;
    look_undo undo = {0};
    if (renames && !look_reveal(state, number, &undo)) return;
    if (play_swap(&world->heap, play, change)) {
        if (undo.wearer ? protos_refresh_look(&state->store, undo.wearer)
                        : protos_refresh_after(&state->store, number, change->latest))
            return;
        play_swap(&world->heap, play, change);
    }
    look_conceal(state, &undo);
}

/* An entity that gains a component with the policy "copy" takes its own at once. */
static void change_play(kin_world *world, uint32_t number, uint32_t component, play_change *change,
                        bool renames) {
    state *state = &world->state;
    bool copies = store_component(&state->store, component)->policy == POLICY_COPY;
    if (rouse_users(state, copies ? BLOCK_PARENTS : BLOCK_MIXED, number) &&
        (!renames || rouse_wearers(state, number)))
        swap_play(world, number, change, renames);
    roused_sleep(state, report_ok(&world->report));
}

static bool check_policy(kin_world *world, const char *id, uint32_t number) {
    const component *component = store_component(&world->state.store, number);
    return component->policy != POLICY_INSTANCE ||
           report_fail(&world->report, KIN_ERR_VALUE,
                       "%s: %s has the policy \"instance\", so no prototype may have it", id,
                       component->name);
}

void world_edit_proto(kin_world *world, uint32_t number, const edit_list *group) {
    store *store = &world->state.store;
    play_change change = {0};
    if (check_policy(world, proto_id(store, number), group->at->key) &&
        play_plan_group(store, number, group->at, &change))
        change_play(world, number, group->at->key, &change, groups_rename(group));
    vec_free(&world->heap, &change.tail);
}

void world_remove_from_proto(kin_world *world, uint32_t number, uint32_t component) {
    if (store_component(&world->state.store, component)->policy == POLICY_INSTANCE) return;
    edit head = {.key = component, .op = EDIT_REMOVE, .is_head = true};
    world_edit_proto(world, number, &(edit_list){.at = &head, .count = 1});
}

void world_revert_proto(kin_world *world, uint32_t number, uint32_t component) {
    store *store = &world->state.store;
    play_change change = {0};
    if (groups_edit(&store->protos.at[number].play, component) &&
        play_plan_revert(store, number, component, &change))
        change_play(world, number, component, &change, false);
    vec_free(&world->heap, &change.tail);
}

static bool check_proto_component(kin_world *world, kin_proto proto, uint64_t key) {
    return store_check_proto(&world->state.store, proto) && world_check_component(world, key);
}

bool world_record(kin_world *world, const row *row, uint32_t id, const void *value,
                  edit_list *edits) {
    const store *store = &world->state.store;
    value_context context = store_context(store);
    const void *present = row_find(row, id);
    if (!present) present = store_component(store, id)->type->initial;
    return world_check_value(world, id, value) &&
           group_between(&context, id, present, value, edits);
}

kin_status kin_proto_set_(kin_world *world, kin_proto proto, uint64_t key, const void *value) {
    edit_list group = {0};
    if (check_proto_component(world, proto, key) &&
        world_record(world, world->state.store.protos.at[proto.bits].shown, kin_key_number_(key),
                     value, &group))
        world_edit_proto(world, proto.bits, &group);
    vec_free(&world->heap, &group);
    return world_finish(world);
}

kin_status kin_proto_remove_(kin_world *world, kin_proto proto, uint64_t key) {
    if (check_proto_component(world, proto, key))
        world_remove_from_proto(world, proto.bits, kin_key_number_(key));
    return world_finish(world);
}

kin_status kin_proto_revert_(kin_world *world, kin_proto proto, uint64_t key) {
    if (check_proto_component(world, proto, key))
        world_revert_proto(world, proto.bits, kin_key_number_(key));
    return world_finish(world);
}

kin_status kin_proto_rename(kin_world *world, kin_proto proto, const char *name) {
    if (store_check_proto(&world->state.store, proto) &&
        world_check_text(world, name, KIN_MAX_TEXT, "a name")) {
        Name renamed = {.text = intern_text(world->interner, name, strlen(name))};
        edit_list group = {0};
        if (group_of_name(&world->heap, renamed, false, &group) && !world->heap.failed)
            world_edit_proto(world, proto.bits, &group);
        vec_free(&world->heap, &group);
    }
    return world_finish(world);
}

/* A new parent brings its kit, which may now spawn its own holder. */
static bool kits_are_sound(void *state) {
    return catalog_check(state);
}

kin_status kin_proto_set_parent(kin_world *world, kin_proto proto, kin_proto parent) {
    store *store = &world->state.store;
    if (store_check_proto(store, proto) && (!parent.bits || store_check_proto(store, parent)) &&
        rouse_users(&world->state, BLOCK_PARENTS, proto.bits) &&
        protos_reparent(store, proto.bits, parent.bits, kits_are_sound, &world->state))
        store->protos.at[proto.bits].reparented = true;
    roused_sleep(&world->state, report_ok(&world->report));
    return world_finish(world);
}

static bool check_new_id(kin_world *world, const char *id) {
    reading reading = {.report = &world->report, .status = KIN_ERR_VALUE};
    if (!world_check_text(world, id, KIN_MAX_ID, "a prototype's id") ||
        !reading_check_id(&reading, NOWHERE, id, "prototype"))
        return false;
    return !kin_proto_find(world, id).bits ||
           report_fail(&world->report, KIN_ERR_VALUE, "there is a prototype \"%s\" already", id);
}

bool world_give_component(kin_world *world, const char *id, proto *proto, uint32_t component,
                          const void *value) {
    const store *store = &world->state.store;
    if (!check_policy(world, id, component)) return false;
    if (groups_edit(&proto->play, component))
        return report_fail(&world->report, KIN_ERR_VALUE, "%s: %s is given twice", id,
                           store_component(store, component)->name);
    return world_record(world, store->protos.at[proto->parent].truth, component, value,
                        &proto->play);
}

static bool add_argument(kin_world *world, const char *id, proto *proto,
                         const kin_argument_ *argument) {
    const store *store = &world->state.store;
    uint64_t key = argument->key;
    if (key == KIN_ABSTRACT_KEY_) return proto->abstract = true;
    if (key & KIN_KIND_BIT_) {
        proto->kind = kin_key_number_(key) + 1;
        return store_kind_key(store, proto->kind - 1) == key ||
               report_fail(&world->report, KIN_ERR_SCHEMA,
                           "%s: the world's schema does not declare this kind", id);
    }
    return world_check_component(world, key) &&
           world_give_component(world, id, proto, kin_key_number_(key), argument->value);
}

static bool add_arguments(kin_world *world, const char *id, proto *proto, const void *arguments) {
    for (const kin_argument_ *next = arguments; next->key != KIN_LAST_KEY_; next++)
        if (!add_argument(world, id, proto, next)) return false;
    return true;
}

static uint32_t make(kin_world *world, const char *id, uint32_t parent, proto_filler *fill,
                     const void *user) {
    store *store = &world->state.store;
    uint32_t number = proto_add(store, NOT_FOUND, id);
    if (!number) return 0;
    proto *proto = &store->protos.at[number];
    proto->parent = parent;
    proto->made = true;
    if (fill(world, id, proto, user) && proto_introduce(store, number)) return number;
    proto_retract(store, number);
    return 0;
}

kin_proto world_make_proto(kin_world *world, const char *id, kin_proto parent, proto_filler *fill,
                           const void *user) {
    kin_proto proto = KIN_NO_PROTO;
    if (world_usable(world) && check_new_id(world, id) &&
        (!parent.bits || store_check_proto(&world->state.store, parent)))
        proto.bits = make(world, id, parent.bits, fill, user);
    world_finish(world);
    return proto;
}

kin_proto kin_proto_new_(kin_world *world, const char *id, kin_proto parent,
                         const kin_argument_ *arguments) {
    return world_make_proto(world, id, parent, add_arguments, arguments);
}
