/* Random operations, on a real world and on a naive model. Set KINDRED_SEEDS for a longer run. */
#include "store/agreement.h"
#include "store/entity_steps.h"
#include "store/proto_steps.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static void step_collect(trial *trial) {
    ATTEMPT(trial, 0, kin_collect(trial->world));
}

static void step_resume(trial *trial) {
    bool into_new_world = roll(&trial->dice, 2);
    if (trial->resumes) trial_resume(trial, into_new_world);
}

static void step_random(trial *trial) {
    const char *stream = roll(&trial->dice, 2) ? "combat" : "weather";
    trial->luck = trial->luck * 31 + (uint64_t)kin_random(trial->world, stream, 0, 1000000);
}

/* clang-format off */
#define STEP(name, weight) {#name, step_##name, weight}
static const struct step {
    const char *name;
    void (*take)(trial *trial);
    int weight;
} steps[] = {
    STEP(spawn, 16), STEP(new_level, 2), STEP(roll, 1), STEP(clone, 4), STEP(destroy, 12),
    STEP(mut, 12), STEP(set, 10), STEP(remove, 6), STEP(revert, 12), STEP(set_field, 10),
    STEP(rename, 2), STEP(set_parent, 6), STEP(place, 14), STEP(compare, 2),
    STEP(proto_new, 2), STEP(proto_set, 5), STEP(proto_set_field, 8), STEP(proto_remove, 3),
    STEP(proto_revert, 14), STEP(proto_rename, 2), STEP(proto_set_parent, 3),
    STEP(identify, 2), STEP(forget, 3), STEP(call, 3),
    STEP(reload, 3), STEP(collect, 4), STEP(resume, 2), STEP(random, 4),
};
/* clang-format on */
enum { STEP_SORTS = sizeof steps / sizeof *steps };

/* How often each status has come up, to show that the runs reach the refusals too. */
static int verdicts[KIN_ERR_VERSION + 1];

static const struct step *pick_step(dice *dice) {
    int total = 0;
    for (int i = 0; i < STEP_SORTS; i++) total += steps[i].weight;
    const struct step *step = steps;
    for (int lot = roll(dice, total); lot >= step->weight; step++) lot -= step->weight;
    return step;
}

static void advance(trial *trial, int count) {
    while (count-- > 0) {
        const struct step *step = pick_step(&trial->dice);
        trial->steps++;
        trial->operation = step->name;
        trial->before = trial->model;
        trial->status = KIN_OK;
        trial->assigned = KIN_NO_ENTITY;
        trial->unheard = false;
        memset(trial->calls, 0, sizeof trial->calls);
        step->take(trial);
        verdicts[trial->status]++;
        expect_agreement(trial);
    }
}

static void run_seeds(trial_options options) {
    const char *wanted = getenv("KINDRED_SEEDS");
    memset(verdicts, 0, sizeof verdicts);
    for (long left = wanted ? strtol(wanted, NULL, 10) : 3; left > 0; left--, options.seed++) {
        trial *run = trial_new(options);
        advance(run, 1000);
        trial_resume(run, true);
        trial_free(run);
    }
    const kin_status refusing[] = {KIN_ERR_DEAD, KIN_ERR_NOT_FOUND, KIN_ERR_VALUE, KIN_ERR_ABSTRACT,
                                   KIN_ERR_KIND, KIN_ERR_CYCLE,     KIN_ERR_DATA};
    for (size_t i = 0; i < sizeof refusing / sizeof *refusing; i++)
        ck_assert_msg(verdicts[refusing[i]] > 0, "no step gave status %d", (int)refusing[i]);
}

START_TEST(the_world_agrees_with_a_naive_model) {
    run_seeds((trial_options){.seed = 1});
}
END_TEST

START_TEST(hooks_hear_exactly_what_changes_in_the_model) {
    run_seeds((trial_options){.seed = 10001, .hooks = true});
}
END_TEST

START_TEST(a_step_that_runs_out_of_memory_changes_nothing) {
    run_seeds((trial_options){.seed = 20001, .hooks = true, .starved = true});
    ck_assert_int_gt(verdicts[KIN_ERR_MEMORY], 0);
}
END_TEST

START_TEST(a_loaded_world_runs_in_lockstep_with_the_original) {
    trial *original = trial_new((trial_options){.seed = 30001});
    original->resumes = false;
    advance(original, 500);
    trial *loaded = trial_fork(original);
    loaded->resumes = true;
    uint64_t luck_at_fork = original->luck;

    for (int round = 0; round < 40; round++) {
        advance(original, 50);
        advance(loaded, 50);
        ck_assert_uint_eq(loaded->luck, original->luck);
        char *wanted = trial_save(original), *found = trial_save(loaded);
        assert_same_text(found, wanted);
        free(wanted);
        free(found);
    }
    ck_assert_uint_ne(original->luck, luck_at_fork);
    trial_free(original);
    trial_free(loaded);
}
END_TEST

SUITE("model", NULL, NULL, the_world_agrees_with_a_naive_model,
      hooks_hear_exactly_what_changes_in_the_model, a_step_that_runs_out_of_memory_changes_nothing,
      a_loaded_world_runs_in_lockstep_with_the_original)
