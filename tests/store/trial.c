#include "store/trial.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void hear(kin_world *world, kin_entity entity, const struct ear *ear, heard sort) {
    trial *trial = ear->trial;
    int component = ear->component;
    const model *model = sort == LOST ? &trial->before : &trial->model;
    EXPECT(trial, model_alive(model, entity), "slot %u", kin_slot(entity));
    trial->calls[kin_slot(entity)][component][sort]++;

    const void *now = kin_get_(world, entity, key_of(component), model_components[component].size);
    const void *lost = kin_lost_value_(world, key_of(component));
    value wanted = model_get(model, &model->slots[kin_slot(entity)], component);
    EXPECT(trial,
           !(now && lost) && same_value(value_at(world, component, now ? now : lost), wanted),
           "%s in hook %d", model_components[component].name, (int)sort);
}

static void on_gained(kin_world *world, kin_entity entity, void *ear) {
    hear(world, entity, ear, GAINED);
}

static void on_changed(kin_world *world, kin_entity entity, void *ear) {
    hear(world, entity, ear, CHANGED);
}

static void on_lost(kin_world *world, kin_entity entity, void *ear) {
    hear(world, entity, ear, LOST);
}

static void open_world(trial *trial, uint64_t seed) {
    trial->world = kin_world_new(&(kin_world_desc){
        .schema = &model_schema, .seed = seed, .allocator = counter_allocator(&trial->memory)});
    ck_assert_ptr_nonnull(trial->world);
    for (int i = 0; trial->options.hooks && i < COMPONENTS; i++) {
        trial->ears[i] = (struct ear){trial, i};
        kin_hooks hooks = {on_gained, on_changed, on_lost, &trial->ears[i]};
        ck_assert_int_eq(kin_set_hooks_(trial->world, key_of(i), &hooks), KIN_OK);
    }
}

static void load(trial *trial, kin_load_desc desc) {
    kin_status status = kin_load_from(trial->world, &desc);
    EXPECT(trial, status == KIN_OK, "%s", kin_error(trial->world));
}

/* The deal is the world's own business, so the model learns it, once. */
static void learn_looks(trial *trial) {
    for (int proto = HEALING; proto <= SPEED; proto++) {
        const char *name = kin_look_name(trial->world, trial_proto(trial, proto));
        ck_assert_int_eq(name[0], 't');
        trial->model.protos.at[proto].look = (int32_t)strtol(name + 1, NULL, 10);
    }
}

trial *trial_new(trial_options options) {
    trial *fresh = calloc(1, sizeof *fresh);
    ck_assert_ptr_nonnull(fresh);
    fresh->options = options;
    fresh->dice.state = options.seed;
    fresh->operation = "start";
    fresh->resumes = true;
    do random_files(&fresh->dice, &fresh->model.protos);
    while (proto_faults(&fresh->model.protos));

    open_world(fresh, options.seed);
    char *text = pack_text(&fresh->model.protos);
    kin_source pack = {"random.json", text, strlen(text)};
    load(fresh, (kin_load_desc){.packs = &pack, .pack_count = 1});
    free(text);
    learn_looks(fresh);
    return fresh;
}

static bool write_to(void *stream, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

char *trial_save(trial *trial) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    ck_assert_ptr_nonnull(stream);
    kin_status status = kin_save_to(trial->world, write_to, stream);
    EXPECT(trial, status == KIN_OK, "%s", kin_error(trial->world));
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

static void load_save(trial *trial, char *save) {
    load(trial, (kin_load_desc){.save = {"save.json", save, strlen(save)}});
    char *again = trial_save(trial);
    assert_same_text(again, save);
    free(again);
    free(save);
}

void trial_resume(trial *trial, bool into_new_world) {
    char *save = trial_save(trial);
    if (into_new_world) {
        kin_world_free(trial->world);
        open_world(trial, 0);
    }
    load_save(trial, save);
}

trial *trial_fork(trial *original) {
    trial *fork = malloc(sizeof *fork);
    ck_assert_ptr_nonnull(fork);
    *fork = *original;
    fork->memory = (counter){0};
    open_world(fork, 0);
    load_save(fork, trial_save(original));
    return fork;
}

void trial_free(trial *trial) {
    kin_world_free(trial->world);
    ck_assert_uint_eq(trial->memory.live_blocks, 0);
    free(trial);
}

kin_proto trial_proto(const trial *trial, int proto) {
    return kin_proto_find(trial->world, model_id(proto));
}

void trial_begin_call(trial *trial) {
    if (!trial->options.starved || roll(&trial->dice, 3)) return;
    int reach = 1 << roll(&trial->dice, 9);
    counter_fail_at(&trial->memory, 1 + (size_t)roll(&trial->dice, reach));
}

bool trial_end_call(trial *trial, refusals expected, kin_status status) {
    bool starved = counter_disarm(&trial->memory) && status == KIN_ERR_MEMORY;
    EXPECT(trial, starved || (expected ? expected & REFUSED(status) : status == KIN_OK),
           "the model's refusals are %#x, the status is %d, the latest error is %s", expected,
           (int)status, kin_error(trial->world));
    trial->status = status;
    if (status == KIN_OK) return true;
    EXPECT(trial, kin_error_status(trial->world) == status && *kin_error(trial->world), "status %d",
           (int)status);
    trial->model = trial->before;
    trial->assigned = KIN_NO_ENTITY;
    return false;
}
