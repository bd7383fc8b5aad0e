/* A real world and the model, taken through the same random steps. */
#ifndef STORE_TRIAL_H
#define STORE_TRIAL_H

#include "store/model.h"
#include "store/model_pack.h"
#include "support/counter.h"

#include <check.h>

typedef enum heard { GAINED, CHANGED, LOST, HEARD_SORTS } heard;

typedef struct trial_options {
    uint64_t seed;
    bool hooks;   /* listen to every component */
    bool starved; /* refuse an allocation now and then */
} trial_options;

typedef struct trial {
    trial_options options;
    kin_world *world;
    counter memory;
    dice dice;
    model model, before;
    kin_entity stale; /* the latest to be destroyed */
    uint64_t luck;    /* a digest of all that the world's random streams gave */
    bool resumes;     /* whether a step may swap the world for one loaded from its save */

    int steps;
    const char *operation;
    kin_status status;
    kin_entity assigned; /* this step gave it a value, which is a change even if it is equal */
    int assigned_component;
    bool unheard; /* this step wrote through a pointer */
    int calls[MAX_SLOTS][COMPONENTS][HEARD_SORTS];
    struct ear {
        struct trial *trial;
        int component;
    } ears[COMPONENTS];
} trial;

/* As ck_assert_msg(), which is too slow to call millions of times; it also names the step. */
#define EXPECT(trial, condition, format, ...)                                              \
    do {                                                                                   \
        if (!(condition))                                                                  \
            ck_abort_msg("seed %d, step %d (%s): %s; " format, (int)(trial)->options.seed, \
                         (trial)->steps, (trial)->operation, #condition, __VA_ARGS__);     \
    } while (0)

trial *trial_new(trial_options options);

/* A trial in the same state, whose world is loaded from the original's save. */
trial *trial_fork(trial *original);

/* Fails the test if the world leaks. */
void trial_free(trial *trial);

/* The caller frees it. */
char *trial_save(trial *trial);

/* Loads the world's save into itself or a new world, and expects the same bytes from that. */
void trial_resume(trial *trial, bool into_new_world);

kin_proto trial_proto(const trial *trial, int proto);

/* An operation changes the model, then calls the world between these two. The second compares the
 * verdicts, undoes the model's change after a refusal, and returns whether the call succeeded. */
void trial_begin_call(trial *trial);
bool trial_end_call(trial *trial, refusals expected, kin_status status);

#define ATTEMPT(trial, expected, call) \
    (trial_begin_call(trial), trial_end_call(trial, expected, call))

#endif
