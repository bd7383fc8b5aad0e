#include "store/model_protos.h"

#include <math.h>

const char *model_id(int proto) {
    static const char *const ids[MAX_PROTOS] = {
        "",      "tough", "giant", "winged", "monster", "goblin",  "orc",    "chief",
        "item",  "coin",  "bag",   "helmet", "potion",  "healing", "poison", "speed",
        "zebra", "ant",   "mole",  "heron",  "yak",     "bee",     "newt",   "crow"};
    return ids[proto];
}

void apply_edit(const model_edit *edit, value *to) {
    if (edit->op == REMOVES) {
        *to = (value){0};
        return;
    }
    if (edit->op == RESETS || !to->present) *to = default_value(edit->component);
    int32_t *field = &to->fields[edit->field];
    if (edit->op == ADJUSTS) *field = (int32_t)round(*field * 0.5 * edit->halves + edit->number);
    if (edit->op == SETS) *field = edit->number;
    if (edit->op == SETS && edit->component == KIN_ID_Name && edit->field == NAME_TEXT)
        to->fields[NAME_PLURAL] = 0;
}

static void apply_all(const model_edits *edits, int component, value *to) {
    for (int i = 0; i < edits->count; i++)
        if (edits->at[i].component == component) apply_edit(&edits->at[i], to);
}

/* Whether `proto` is `part`, or has it through parents and mixins. */
static bool is_made_of(const model_protos *protos, int proto, int part) {
    if (!proto || proto == part) return proto != NO_PROTO;
    for (int i = 0; i < MAX_LINKS; i++)
        if (is_made_of(protos, protos->at[proto].mixins[i], part)) return true;
    return is_made_of(protos, protos->at[proto].parent, part);
}

/* The prototypes whose edits apply on top of the parent's result, in order. */
typedef struct lineup {
    int count, at[MAX_PROTOS];
    bool seen[MAX_PROTOS];
} lineup;

/* A mixin's ancestors go before it, but for those that `heir` has through its parent. */
static void list_lineup(const model_protos *protos, int heir, int proto, lineup *list) {
    if (!proto || list->seen[proto]) return;
    list->seen[proto] = true;
    const model_proto *self = &protos->at[proto];
    if (!is_made_of(protos, protos->at[heir].parent, self->parent))
        list_lineup(protos, heir, self->parent, list);
    for (int i = 0; i < MAX_LINKS; i++) list_lineup(protos, heir, self->mixins[i], list);
    list->at[list->count++] = proto;
}

value true_value(const model_protos *protos, int proto, int component) {
    if (!proto) return (value){0};
    value result = true_value(protos, protos->at[proto].parent, component);
    lineup list = {0};
    list_lineup(protos, proto, proto, &list);
    for (int i = 0; i < list.count; i++) {
        apply_all(&protos->at[list.at[i]].file, component, &result);
        apply_all(&protos->at[list.at[i]].play, component, &result);
    }
    return result;
}

int look_wearer(const model_protos *protos, int proto) {
    if (proto < FIRST_MADE) return protos->at[proto].look ? proto : NO_PROTO;
    while (proto && !protos->at[proto].look) proto = protos->at[proto].parent;
    return proto;
}

bool is_unknown(const model_protos *protos, int proto) {
    int wearer = look_wearer(protos, proto);
    return wearer && !protos->at[wearer].discovery;
}

void model_identify(model_protos *protos, int proto) {
    if (!is_unknown(protos, proto)) return;
    model_proto *wearer = &protos->at[look_wearer(protos, proto)];
    wearer->discovery = ++protos->discoveries;
    wearer->called = 0;
}

value shown_value(const model_protos *protos, int proto, int component) {
    int32_t look = protos->at[look_wearer(protos, proto)].look;
    if (component == KIN_ID_Name && is_unknown(protos, proto)) return (value){true, {look, 0, 0}};
    value result = true_value(protos, proto, component);
    if (component == KIN_ID_Armor && look)
        apply_edit(&(model_edit){SETS, KIN_ID_Armor, LOW, look, 0}, &result);
    return result;
}

kin_kind declared_kind(const model_protos *protos, int proto) {
    const model_proto *self = &protos->at[proto];
    if (!proto || self->kind) return self->kind;
    kin_kind kind = declared_kind(protos, self->parent);
    for (int i = 0; !kind && i < MAX_LINKS; i++) kind = declared_kind(protos, self->mixins[i]);
    return kind;
}

const int *inherited_kit(const model_protos *protos, int proto) {
    if (!proto) return protos->at[proto].kit;
    lineup list = {0};
    list_lineup(protos, proto, proto, &list);
    while (list.count--)
        if (protos->at[list.at[list.count]].kit[0]) return protos->at[list.at[list.count]].kit;
    return inherited_kit(protos, protos->at[proto].parent);
}

static bool inherits_forever(const model_protos *protos, int proto, int depth) {
    const model_proto *self = &protos->at[proto];
    if (!proto || depth > MAX_PROTOS) return proto != NO_PROTO;
    for (int i = 0; i < MAX_LINKS; i++)
        if (inherits_forever(protos, self->mixins[i], depth + 1)) return true;
    return inherits_forever(protos, self->parent, depth + 1);
}

static bool spawns_forever(const model_protos *protos, int proto, int depth) {
    if (!proto || depth > MAX_PROTOS) return proto != NO_PROTO;
    for (int i = 0; i < MAX_LINKS; i++)
        if (spawns_forever(protos, inherited_kit(protos, proto)[i], depth + 1)) return true;
    return false;
}

static refusals value_faults(const model_protos *protos, int proto, int component) {
    value truth = true_value(protos, proto, component);
    if (!truth.present)
        return requires_component(declared_kind(protos, proto), component) ? REFUSED(KIN_ERR_KIND)
                                                                           : 0;
    return out_of_bounds(component, truth) ? REFUSED(KIN_ERR_VALUE) : 0;
}

refusals proto_faults(const model_protos *protos) {
    refusals faults = 0;
    for (int proto = 1; proto < protos->count; proto++)
        if (inherits_forever(protos, proto, 0)) return REFUSED(KIN_ERR_CYCLE);
    for (int proto = 1; proto < protos->count; proto++) {
        if (spawns_forever(protos, proto, 0)) faults |= REFUSED(KIN_ERR_CYCLE);
        for (int i = 0; !protos->at[proto].abstract && i < COMPONENTS; i++)
            faults |= value_faults(protos, proto, i);
    }
    return faults;
}
