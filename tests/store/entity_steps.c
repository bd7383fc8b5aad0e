#include "store/entity_steps.h"

#include <string.h>

static model_entity *pick_entity(trial *trial) {
    if (trial->model.count == 0) return NULL;
    int skip = roll(&trial->dice, trial->model.count);
    for (model_entity *entity = trial->model.slots;; entity++)
        if (entity->handle.bits && skip-- == 0) return entity;
}

/* What an operation is aimed at. If that is dead, `entity` is a dummy for it to scribble on. */
typedef struct target {
    kin_entity handle;
    model_entity *entity;
    int component;
    refusals dead;
} target;

static target pick_target(trial *trial) {
    static model_entity dummy;
    int component = roll(&trial->dice, COMPONENTS);
    model_entity *entity = roll(&trial->dice, 25) ? pick_entity(trial) : NULL;
    if (entity) return (target){entity->handle, entity, component, 0};
    dummy = (model_entity){0};
    return (target){trial->stale, &dummy, component, REFUSED(KIN_ERR_DEAD)};
}

static void assign(trial *trial, target to, tenure how, value new_value) {
    if (how != COPIED || to.entity->tenures[to.component] != COPIED)
        to.entity->touched[to.component] = 0;
    to.entity->tenures[to.component] = how;
    to.entity->own[to.component] = new_value;
    trial->assigned = to.handle;
    trial->assigned_component = to.component;
}

static kin_status made(trial *trial, kin_entity found, kin_entity wanted) {
    if (!found.bits) return kin_error_status(trial->world);
    EXPECT(trial, kin_same(found, wanted), "@%d in slot %u", (int)kin_uid(found), kin_slot(found));
    return KIN_OK;
}

void step_spawn(trial *trial) {
    if (trial->model.count >= CROWD) return;
    int proto = roll(&trial->dice, trial->model.protos.count);
    kin_entity wanted = model_spawn(&trial->model, proto);
    model_settle(&trial->model);
    ATTEMPT(
        trial, trial->model.protos.at[proto].abstract ? REFUSED(KIN_ERR_ABSTRACT) : 0,
        made(trial,
             proto ? kin_spawn(trial->world, trial_proto(trial, proto)) : kin_create(trial->world),
             wanted));
}

void step_new_level(trial *trial) {
    if (trial->model.count >= CROWD) return;
    kin_entity wanted = model_spawn(&trial->model, NO_PROTO);
    trial->model.slots[kin_slot(wanted)].level = true;
    kin_proto terrain = trial_proto(trial, roll(&trial->dice, trial->model.protos.count));
    ATTEMPT(trial, 0,
            made(trial, kin_level_new(trial->world, LEVEL_WIDTH, LEVEL_HEIGHT, terrain), wanted));
}

/* The model cannot foresee a roll, so it learns the outcome from a copy of the world. */
void step_roll(trial *trial) {
    if (trial->model.count >= CROWD) return;
    struct trial *scout = trial_fork(trial);
    kin_entity found = KIN_NO_ENTITY;
    for (uint32_t i = 0; i < COMPONENTS; i++) kin_set_hooks_(scout->world, key_of((int)i), NULL);
    ck_assert_int_eq(kin_roll(scout->world, "loot", KIN_ANY_DEPTH, (kin_place){0}, &found), KIN_OK);
    int proto = 1;
    while (!kin_proto_same(trial_proto(scout, proto), kin_parent(scout->world, found))) proto++;
    trial_free(scout);

    kin_entity wanted = model_spawn(&trial->model, proto);
    model_settle(&trial->model);
    if (ATTEMPT(trial, 0, kin_roll(trial->world, "loot", KIN_ANY_DEPTH, (kin_place){0}, &found)))
        made(trial, found, wanted);
}

void step_clone(trial *trial) {
    if (trial->model.count >= CROWD) return;
    target at = pick_target(trial);
    kin_entity wanted = at.dead ? KIN_NO_ENTITY : model_clone(&trial->model, at.handle);
    if (ATTEMPT(trial, at.dead, made(trial, kin_clone(trial->world, at.handle), wanted)))
        EXPECT(trial,
               kin_equal(trial->world, at.handle, wanted) ==
                   model_equal(&trial->model, at.handle, wanted),
               "slot %u", kin_slot(wanted));
}

void step_destroy(trial *trial) {
    target at = pick_target(trial);
    if (!at.dead) model_destroy(&trial->model, at.handle);
    if (ATTEMPT(trial, at.dead, kin_destroy(trial->world, at.handle))) trial->stale = at.handle;
}

static kin_status write_through(trial *trial, target at, const any_struct *bytes) {
    size_t size = model_components[at.component].size;
    void *own = kin_mut_(trial->world, at.handle, key_of(at.component), size);
    if (!own) return kin_error_status(trial->world);
    value old = model_get(&trial->before, &trial->before.slots[kin_slot(at.handle)], at.component);
    EXPECT(trial, same_value(value_at(trial->world, at.component, own), old), "slot %u",
           kin_slot(at.handle));
    memcpy(own, bytes, size);
    return KIN_OK;
}

void step_mut(trial *trial) {
    target at = pick_target(trial);
    value now = model_get(&trial->model, at.entity, at.component);
    int field = roll(&trial->dice, FIELDS);
    if (at.component != KIN_ID_Flying)
        now.fields[field] = random_field(&trial->dice, at.component, field);
    assign(trial, at, at.entity->tenures[at.component] == GIVEN ? GIVEN : COPIED, now);
    trial->unheard = true;
    any_struct bytes = struct_of(trial->world, at.component, now);
    ATTEMPT(trial,
            at.dead       ? at.dead
            : now.present ? 0
                          : REFUSED(KIN_ERR_NOT_FOUND),
            write_through(trial, at, &bytes));
}

/* kin_set(), for a component that is chosen at run time. */
static kin_status set_bytes(kin_world *world, target at, const any_struct *bytes) {
    size_t size = model_components[at.component].size;
    void *own = kin_claim_(world, at.handle, key_of(at.component), size);
    if (!own) return kin_checked_set_(world, at.handle, key_of(at.component), bytes);
    memcpy(own, bytes, size);
    return KIN_OK;
}

void step_set(trial *trial) {
    target at = pick_target(trial);
    value now = model_get(&trial->model, at.entity, at.component);
    if (!now.present || roll(&trial->dice, 2)) now = random_value(&trial->dice, at.component);
    assign(trial, at, GIVEN, now);
    any_struct bytes = struct_of(trial->world, at.component, now);
    ATTEMPT(trial, at.dead, set_bytes(trial->world, at, &bytes));
}

void step_remove(trial *trial) {
    target at = pick_target(trial);
    at.entity->tenures[at.component] = TAKEN_AWAY;
    at.entity->touched[at.component] = 0;
    refusals faults = at.dead | model_settle(&trial->model);
    ATTEMPT(trial, faults, kin_remove_(trial->world, at.handle, key_of(at.component)));
}

void step_revert(trial *trial) {
    target at = pick_target(trial);
    if (at.entity->tenures[at.component] != INHERITED) assign(trial, at, INHERITED, (value){0});
    model_settle(&trial->model);
    ATTEMPT(trial, at.dead, kin_revert_(trial->world, at.handle, key_of(at.component)));
}

void step_set_field(trial *trial) {
    target at = pick_target(trial);
    if (at.component == KIN_ID_Flying) return;
    model_edit edit = random_change(&trial->dice, at.component, roll(&trial->dice, FIELDS));
    bool whole = roll(&trial->dice, 3) == 0;
    value now = model_get(&trial->model, at.entity, at.component);
    apply_edit(&edit, &now);
    assign(trial, at, whole || at.entity->tenures[at.component] == GIVEN ? GIVEN : COPIED, now);

    bool outside = edit.field == HIGH && out_of_bounds(at.component, now);
    named_edit named = name_edit(&edit, whole);
    ATTEMPT(trial, at.dead | (outside ? REFUSED(KIN_ERR_VALUE) : 0),
            kin_set_field(trial->world, at.handle, named.path, named.json));
}

void step_rename(trial *trial) {
    target at = pick_target(trial);
    at.component = KIN_ID_Name;
    model_edit edit = random_change(&trial->dice, KIN_ID_Name, NAME_TEXT);
    value name = model_get(&trial->model, at.entity, KIN_ID_Name);
    apply_edit(&edit, &name);
    assign(trial, at, GIVEN, name);
    ATTEMPT(trial, at.dead, kin_rename(trial->world, at.handle, text_for(edit.number).text));
}

void step_set_parent(trial *trial) {
    target at = pick_target(trial);
    int proto = at.entity->proto = roll(&trial->dice, trial->model.protos.count);
    refusals faults = at.dead | model_settle(&trial->model);
    if (trial->model.protos.at[proto].abstract) faults |= REFUSED(KIN_ERR_ABSTRACT);
    ATTEMPT(trial, faults, kin_set_parent(trial->world, at.handle, trial_proto(trial, proto)));
}

void step_place(trial *trial) {
    target at = pick_target(trial), in = pick_target(trial);
    int way = roll(&trial->dice, 5), cell = HELD;
    if (way == 0) in = (target){0};
    if (way >= 3) cell = roll(&trial->dice, LEVEL_WIDTH * LEVEL_HEIGHT + 1);
    for (int i = 0; cell != HELD && !in.entity->level && i < 20; i++) in = pick_target(trial);
    refusals faults = at.dead | in.dead;
    if (!faults) faults = model_place(&trial->model, at.handle, in.handle, cell);
    if (faults & REFUSED(KIN_ERR_DEAD) && cell != HELD) faults |= REFUSED(KIN_ERR_VALUE);

    kin_world *world = trial->world;
    if (way == 0)
        ATTEMPT(trial, faults, kin_take_out(world, at.handle));
    else if (cell == HELD)
        ATTEMPT(trial, faults, kin_put(world, at.handle, in.handle));
    else
        ATTEMPT(trial, faults,
                kin_move(world, at.handle, in.handle, cell % LEVEL_WIDTH, cell / LEVEL_WIDTH));
}

void step_compare(trial *trial) {
    kin_entity one = pick_target(trial).handle;
    for (int slot = 0; slot < MAX_SLOTS; slot++) {
        kin_entity other = trial->model.slots[slot].handle;
        EXPECT(trial, kin_equal(trial->world, one, other) == model_equal(&trial->model, one, other),
               "slots %u and %d", kin_slot(one), slot);
    }
}
