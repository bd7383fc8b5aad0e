#include "store/proto_steps.h"

#include <stdlib.h>
#include <string.h>

static void identify(trial *trial, int proto) {
    if (!is_unknown(&trial->model.protos, proto)) return;
    model_identify(&trial->model.protos, proto);
    model_reach_copies(&trial->model, &trial->before.protos);
}

/* One with room for a few more edits. */
static int pick_proto(trial *trial) {
    const model_protos *protos = &trial->model.protos;
    for (;;) {
        int proto = 1 + roll(&trial->dice, protos->count - 1);
        if (protos->at[proto].play.count <= MAX_EDITS - 2 * FIELDS) return proto;
    }
}

static int pick_potion(trial *trial) {
    return roll(&trial->dice, 3) ? HEALING + roll(&trial->dice, trial->model.protos.count - HEALING)
                                 : pick_proto(trial);
}

static void record(trial *trial, int proto, model_edit edit) {
    model_edits *play = &trial->model.protos.at[proto].play;
    play->at[play->count++] = edit;
}

static bool renames(const model_edit *edit) {
    return edit->op == SETS && edit->component == KIN_ID_Name && edit->field == NAME_TEXT;
}

/* Records the fields that differ from the present ones. Returns whether that is a rename. */
static bool record_difference(trial *trial, int proto, int component, value now, value wanted) {
    model_edit edit = {.op = ADDS, .component = component};
    bool renamed = false;
    apply_edit(&edit, &now);
    record(trial, proto, edit);
    for (int i = 0; i < FIELDS; i++) {
        if (now.fields[i] == wanted.fields[i]) continue;
        edit = (model_edit){SETS, component, i, wanted.fields[i], 0};
        record(trial, proto, edit);
        renamed |= renames(&edit);
    }
    return renamed;
}

static refusals judge_edit(trial *trial, int component) {
    if (model_components[component].policy == INSTANCE) return REFUSED(KIN_ERR_VALUE);
    return model_settle(&trial->model);
}

static kin_status make_proto(trial *trial, int proto, int parent, const kin_argument_ *parts) {
    kin_proto made =
        kin_proto_new_(trial->world, model_id(proto), trial_proto(trial, parent), parts);
    return made.bits ? KIN_OK : kin_error_status(trial->world);
}

void step_proto_new(trial *trial) {
    model_protos *protos = &trial->model.protos;
    if (protos->count == MAX_PROTOS) return;
    int parent = roll(&trial->dice, protos->count), component = roll(&trial->dice, COMPONENTS);
    int proto = protos->count++;
    model_proto *made = &protos->at[proto];
    made->parent = parent;
    made->abstract = roll(&trial->dice, 5) == 0;
    made->kind = roll(&trial->dice, 4) ? KIN_KIND_OTHER : KIN_KIND_Gear;
    value wanted = random_value(&trial->dice, component);
    record_difference(trial, proto, component, true_value(protos, parent, component), wanted);

    any_struct bytes = struct_of(trial->world, component, wanted);
    kin_argument_ parts[4] = {kin_argument_of_(key_of(component), &bytes)}, *next = parts + 1;
    if (made->abstract) *next++ = KIN_ABSTRACT;
    if (made->kind) *next = KIN_OF_KIND(Gear);
    refusals faults = judge_edit(trial, component);
    ATTEMPT(trial, faults, make_proto(trial, proto, parent, parts));
}

void step_proto_set(trial *trial) {
    int proto = pick_proto(trial), component = roll(&trial->dice, COMPONENTS);
    value now = shown_value(&trial->model.protos, proto, component);
    value wanted = random_value(&trial->dice, component);
    if (record_difference(trial, proto, component, now, wanted)) identify(trial, proto);
    any_struct bytes = struct_of(trial->world, component, wanted);
    refusals faults = judge_edit(trial, component);
    ATTEMPT(trial, faults,
            kin_proto_set_(trial->world, trial_proto(trial, proto), key_of(component), &bytes));
}

void step_proto_set_field(trial *trial) {
    int proto = pick_proto(trial), component = roll(&trial->dice, COMPONENTS);
    if (component == KIN_ID_Flying) return;
    model_edit edit = random_change(&trial->dice, component, roll(&trial->dice, FIELDS));
    record(trial, proto, edit);
    if (renames(&edit)) identify(trial, proto);
    named_edit named = name_edit(&edit, roll(&trial->dice, 2));
    refusals faults = judge_edit(trial, component);
    ATTEMPT(trial, faults,
            kin_proto_set_field(trial->world, trial_proto(trial, proto), named.path, named.json));
}

void step_proto_remove(trial *trial) {
    int proto = pick_proto(trial), component = roll(&trial->dice, COMPONENTS);
    record(trial, proto, (model_edit){.op = REMOVES, .component = component});
    refusals faults = model_settle(&trial->model);
    ATTEMPT(trial, faults,
            kin_proto_remove_(trial->world, trial_proto(trial, proto), key_of(component)));
}

void step_proto_revert(trial *trial) {
    int proto = 1 + roll(&trial->dice, trial->model.protos.count - 1);
    int component = roll(&trial->dice, COMPONENTS), kept = 0;
    model_edits *play = &trial->model.protos.at[proto].play;
    for (int i = 0; i < play->count; i++)
        if (play->at[i].component != component) play->at[kept++] = play->at[i];
    play->count = kept;
    refusals faults = model_settle(&trial->model);
    ATTEMPT(trial, faults,
            kin_proto_revert_(trial->world, trial_proto(trial, proto), key_of(component)));
}

void step_proto_rename(trial *trial) {
    int proto = pick_proto(trial);
    model_edit edit = random_change(&trial->dice, KIN_ID_Name, NAME_TEXT);
    record(trial, proto, edit);
    identify(trial, proto);
    ATTEMPT(trial, 0,
            kin_proto_rename(trial->world, trial_proto(trial, proto), text_for(edit.number).text));
}

void step_proto_set_parent(trial *trial) {
    int proto = pick_proto(trial), parent = roll(&trial->dice, trial->model.protos.count);
    trial->model.protos.at[proto].parent = parent;
    trial->model.protos.at[proto].reparented = true;
    refusals faults = model_settle(&trial->model);
    ATTEMPT(
        trial, faults,
        kin_proto_set_parent(trial->world, trial_proto(trial, proto), trial_proto(trial, parent)));
}

void step_identify(trial *trial) {
    int proto = pick_potion(trial);
    identify(trial, proto);
    ATTEMPT(trial, 0, kin_identify(trial->world, trial_proto(trial, proto)));
}

void step_forget(trial *trial) {
    int proto = pick_potion(trial);
    model_proto *wearer = &trial->model.protos.at[look_wearer(&trial->model.protos, proto)];
    wearer->discovery = wearer->called = 0;
    model_reach_copies(&trial->model, &trial->before.protos);
    ATTEMPT(trial, 0, kin_forget(trial->world, trial_proto(trial, proto)));
}

void step_call(trial *trial) {
    model_protos *protos = &trial->model.protos;
    int proto = pick_potion(trial), nickname = roll(&trial->dice, 4);
    protos->at[look_wearer(protos, proto)].called = nickname;
    refusals faults = is_unknown(protos, proto) ? 0 : REFUSED(KIN_ERR_VALUE);
    ATTEMPT(trial, faults,
            kin_call(trial->world, trial_proto(trial, proto), text_for(nickname).text));
}

void step_reload(trial *trial) {
    model_protos files;
    do random_files(&trial->dice, &files);
    while (proto_faults(&files) && roll(&trial->dice, 20));
    char *text = pack_text(&files);
    kin_source pack = {"random.json", text, strlen(text)};
    refusals faults = model_reload(&trial->model, &files);
    ATTEMPT(
        trial, faults,
        kin_load_from(trial->world,
                      &(kin_load_desc){.packs = &pack, .pack_count = 1, .strict = faults != 0}));
    free(text);
}
