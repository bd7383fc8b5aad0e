#include "store/model.h"

#include <string.h>

bool model_alive(const model *model, kin_entity entity) {
    return entity.bits && kin_slot(entity) < MAX_SLOTS &&
           kin_same(model->slots[kin_slot(entity)].handle, entity);
}

value model_get(const model *model, const model_entity *entity, int component) {
    if (entity->tenures[component] >= COPIED) return entity->own[component];
    if (entity->tenures[component] == TAKEN_AWAY) return (value){0};
    return shown_value(&model->protos, entity->proto, component);
}

static bool comes_before(const model_entity *a, const model_entity *b) {
    return a->cell != b->cell ? a->cell < b->cell : a->arrival < b->arrival;
}

int model_contents(const model *model, kin_entity container, kin_entity *found) {
    int count = 0;
    for (const model_entity *item = model->slots; item < model->slots + MAX_SLOTS; item++) {
        if (item->container.bits != container.bits) continue;
        int at = count++;
        for (; at > 0 && comes_before(item, &model->slots[kin_slot(found[at - 1])]); at--)
            found[at] = found[at - 1];
        found[at] = item->handle;
    }
    return count;
}

bool model_equal(const model *model, kin_entity a, kin_entity b) {
    if (!model_alive(model, a) || !model_alive(model, b)) return false;
    if (kin_same(a, b)) return true;
    const model_entity *left = &model->slots[kin_slot(a)], *right = &model->slots[kin_slot(b)];
    if (left->level || right->level || left->proto != right->proto) return false;
    for (int i = 0; i < COMPONENTS; i++)
        if (!same_value(model_get(model, left, i), model_get(model, right, i))) return false;

    kin_entity in_a[MAX_SLOTS], in_b[MAX_SLOTS];
    int count = model_contents(model, a, in_a);
    if (count != model_contents(model, b, in_b)) return false;
    for (int i = 0; i < count; i++)
        if (!model_equal(model, in_a[i], in_b[i])) return false;
    return true;
}

static kin_entity add_entity(model *model, model_entity entity) {
    uint64_t slot = 0;
    while (model->slots[slot].handle.bits) slot++;
    entity.handle.bits = ++model->uids << 24 | slot;
    entity.container = KIN_NO_ENTITY;
    model->slots[slot] = entity;
    model->count++;
    return entity.handle;
}

kin_entity model_spawn(model *model, int proto) {
    kin_entity entity = add_entity(model, (model_entity){.proto = proto});
    const int *kit = inherited_kit(&model->protos, proto);
    for (int i = 0; i < MAX_LINKS && kit[i]; i++)
        model_place(model, model_spawn(model, kit[i]), entity, HELD);
    return entity;
}

kin_entity model_clone(model *model, kin_entity entity) {
    kin_entity copy = add_entity(model, model->slots[kin_slot(entity)]), items[MAX_SLOTS];
    int count = model_contents(model, entity, items);
    for (int i = 0; i < count; i++)
        model_place(model, model_clone(model, items[i]), copy,
                    model->slots[kin_slot(items[i])].cell);
    return copy;
}

void model_destroy(model *model, kin_entity entity) {
    kin_entity items[MAX_SLOTS];
    int count = model_contents(model, entity, items);
    for (int i = 0; i < count; i++) model_destroy(model, items[i]);
    model->slots[kin_slot(entity)] = (model_entity){0};
    model->count--;
}

refusals model_place(model *model, kin_entity entity, kin_entity container, int cell) {
    refusals faults = 0;
    if (cell != HELD &&
        (!model->slots[kin_slot(container)].level || cell >= LEVEL_WIDTH * LEVEL_HEIGHT))
        faults |= REFUSED(KIN_ERR_VALUE);
    for (kin_entity outer = container; outer.bits; outer = model->slots[kin_slot(outer)].container)
        if (kin_same(outer, entity)) faults |= REFUSED(KIN_ERR_CYCLE);
    model_entity *moved = &model->slots[kin_slot(entity)];
    moved->container = container;
    moved->cell = cell;
    moved->arrival = ++model->arrivals;
    return faults;
}

static refusals settle_entity(const model *model, model_entity *entity) {
    kin_kind kind = declared_kind(&model->protos, entity->proto);
    refusals faults = 0;
    for (int i = 0; i < COMPONENTS; i++) {
        if (entity->tenures[i] == TAKEN_AWAY && requires_component(kind, i))
            faults |= REFUSED(KIN_ERR_KIND);
        if (model_components[i].policy != COPY || entity->tenures[i] != INHERITED) continue;
        entity->own[i] = model_get(model, entity, i);
        if (entity->own[i].present) entity->tenures[i] = COPIED;
    }
    return faults;
}

refusals model_settle(model *model) {
    refusals faults = proto_faults(&model->protos);
    if (faults & REFUSED(KIN_ERR_CYCLE)) return faults | REFUSED(KIN_ERR_KIND);
    for (model_entity *entity = model->slots; entity < model->slots + MAX_SLOTS; entity++)
        if (entity->handle.bits) faults |= settle_entity(model, entity);
    return faults;
}

static unsigned fields_that_differ(int component, value a, value b) {
    unsigned fields = 0;
    for (int field = 0; field < FIELDS; field++)
        if (a.fields[field] != b.fields[field]) fields |= 1U << field;
    if (component == KIN_ID_Name && fields & 1U << NAME_TEXT) fields |= 1U << NAME_PLURAL;
    return fields;
}

/* In a copy, each field that differs from the inherited one is touched, and the others follow. */
static void follow(model_entity *entity, const model_protos *old, const model_protos *new,
                   bool reloads) {
    for (int i = 0; i < COMPONENTS; i++) {
        if (entity->tenures[i] != COPIED) continue;
        value was = shown_value(old, entity->proto, i), is = shown_value(new, entity->proto, i);
        unsigned *touched = &entity->touched[i];
        if (same_value(was, is) || (!was.present && !reloads)) continue;
        if (!was.present) {
            *touched |= *touched ? fields_that_differ(i, entity->own[i], is) : (1U << FIELDS) - 1;
            continue;
        }
        *touched |= fields_that_differ(i, entity->own[i], was);
        if (reloads && !is.present && !*touched) entity->tenures[i] = INHERITED;
        for (int field = 0; is.present && field < FIELDS; field++)
            if (!(*touched >> field & 1)) entity->own[i].fields[field] = is.fields[field];
    }
}

void model_reach_copies(model *model, const model_protos *old) {
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        follow(&model->slots[slot], old, &model->protos, false);
}

refusals model_reload(model *model, const model_protos *files) {
    model_protos old = model->protos;
    for (int i = 1; i < FIRST_MADE; i++) {
        model_proto *proto = &model->protos.at[i];
        proto->file = files->at[i].file;
        memcpy(proto->mixins, files->at[i].mixins, sizeof proto->mixins);
        if (!proto->reparented) proto->parent = files->at[i].parent;
    }
    if (proto_faults(files) || proto_faults(&model->protos)) return REFUSED(KIN_ERR_DATA);
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        follow(&model->slots[slot], &old, &model->protos, true);
    return model_settle(model) ? REFUSED(KIN_ERR_DATA) : 0;
}
