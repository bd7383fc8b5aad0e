/* The rows in which kindred meets the other stores. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/trial.h"

#include <inttypes.h>
#include <math.h>

typedef enum column { KINDRED, ENTT_A, ENTT_B, ENTT_GROUP, LIMIT, COLUMNS } column;

static const contender *const CONTENDERS[COLUMNS] = {
    [KINDRED] = &kindred_contender, [ENTT_A] = &entt_copying,   [ENTT_B] = &entt_walking,
    [ENTT_GROUP] = &entt_grouped,   [LIMIT] = &limit_contender,
};

typedef enum row_name {
    ROW_SPAWN,
    ROW_GET_OWNED,
    ROW_GET_UNCHECKED,
    ROW_GET_INHERITED,
    ROW_GET_DEEP,
    ROW_GET_MIXED,
    ROW_WRITE,
    ROW_LOOP_POS,
    ROW_LOOP_BOTH,
    ROW_LOOP_GETS,
    ROW_RESPAWN,
    ROW_BYTES,
    ROW_BYTES_ADDED,
    ROW_SAVE,
    ROW_LOAD,
    ROWS
} row_name;

/* A target bounds kindred's cost over that of the better of EnTT A and B, or else of the limit. */
static const struct {
    const char *id, *title, *unit;
    double target;
    bool against_limit;
} SPECS[ROWS] = {
    [ROW_SPAWN] = {"spawn", "spawn and set Pos", "ns", 0.5, false},
    [ROW_GET_OWNED] = {"get-owned", "get, owned", "ns", 0.9, false},
    [ROW_GET_UNCHECKED] = {"get-unchecked", "get, owned, with no checks in EnTT", "ns", 0, false},
    [ROW_GET_INHERITED] = {"get-inherited", "get, inherited", "ns", 0.7, false},
    [ROW_GET_DEEP] = {"get-deep", "get, inherited at depth 8", "ns", 0.7, false},
    [ROW_GET_MIXED] = {"get-mixed", "get, half the entities override", "ns", 1.2, true},
    [ROW_WRITE] = {"write", "first write (copy-on-write)", "ns", 1.0, false},
    [ROW_LOOP_POS] = {"loop-pos", "loop over Pos", "ns", 1.0, false},
    [ROW_LOOP_BOTH] = {"loop-both", "loop over Pos and Stats", "ns", 0.4, false},
    [ROW_LOOP_GETS] = {"loop-gets", "the same, by KIN_EACH and kin_get", "ns", 0, false},
    [ROW_RESPAWN] = {"respawn", "destroy and spawn", "ns", 0.4, false},
    [ROW_BYTES] = {"bytes", "the whole store, per entity", "bytes", 0.65, false},
    [ROW_BYTES_ADDED] = {"bytes-added", "the same, less the prototypes", "bytes", 0, false},
    [ROW_SAVE] = {"save", "save", "ms", 0.1, false},
    [ROW_LOAD] = {"load", "load", "ms", 0.8, false},
};

typedef struct comparison {
    size_t entities;
    column current;
    bool wanted[ROWS], summed[ROWS];
    uint64_t sums[ROWS];
    double best[ROWS][COLUMNS];
} comparison;

static void record(comparison *state, row_name name, sample taken) {
    if (state->summed[name] && taken.sum != state->sums[name])
        die("%s: %s sums to %" PRIu64 ", but an earlier run to %" PRIu64, SPECS[name].id,
            CONTENDERS[state->current]->name, taken.sum, state->sums[name]);
    state->summed[name] = true;
    state->sums[name] = taken.sum;
    state->best[name][state->current] = fmin(state->best[name][state->current], taken.value);
}

static trial begin(const comparison *state, uint32_t depth) {
    const contender *who = CONTENDERS[state->current];
    return trial_begin(who, who->open(depth), depth, state->entities);
}

static void record_read(comparison *state, row_name name, const trial *filled, operation what) {
    if (state->wanted[name] && filled->who->run[what])
        record(state, name, trial_read(filled, what));
}

static void run_spawning(comparison *state) {
    if (!state->wanted[ROW_SPAWN] && !state->wanted[ROW_BYTES] && !state->wanted[ROW_BYTES_ADDED])
        return;
    const contender *who = CONTENDERS[state->current];
    double count = (double)state->entities, before = heap_in_use();
    void *store = who->open(USUAL_DEPTH);
    double fixed_bytes = heap_in_use() - before;
    trial filled = trial_begin(who, store, USUAL_DEPTH, state->entities);
    record(state, ROW_SPAWN, filled.spawning);
    record(state, ROW_BYTES, (sample){(fixed_bytes + filled.entity_bytes) / count, 0});
    record(state, ROW_BYTES_ADDED, (sample){filled.entity_bytes / count, 0});
    trial_end(&filled);
}

static void run_reading(comparison *state) {
    static const struct {
        row_name name;
        operation what;
    } reads[] = {{ROW_GET_OWNED, GET_POS},        {ROW_GET_UNCHECKED, GET_POS_UNCHECKED},
                 {ROW_GET_INHERITED, GET_STATS},  {ROW_LOOP_POS, LOOP_POS},
                 {ROW_LOOP_BOTH, LOOP_POS_STATS}, {ROW_LOOP_GETS, LOOP_AND_GET}};
    trial filled = {0};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++) {
        if (!state->wanted[reads[i].name]) continue;
        if (!filled.who) filled = begin(state, USUAL_DEPTH);
        record_read(state, reads[i].name, &filled, reads[i].what);
    }
    if (filled.who) trial_end(&filled);
}

static void run_deep(comparison *state) {
    if (!state->wanted[ROW_GET_DEEP] || !CONTENDERS[state->current]->run[GET_STATS]) return;
    trial filled = begin(state, GREAT_DEPTH);
    record_read(state, ROW_GET_DEEP, &filled, GET_STATS);
    trial_end(&filled);
}

static void run_writing(comparison *state) {
    if (!state->wanted[ROW_WRITE] && !state->wanted[ROW_GET_MIXED]) return;
    if (!CONTENDERS[state->current]->run[WOUND]) return;
    size_t count = state->entities;
    trial filled = begin(state, USUAL_DEPTH);
    sample first = trial_wound(&filled, 0, count / 2);
    record_read(state, ROW_GET_MIXED, &filled, GET_HEALTH);
    sample second = trial_wound(&filled, count / 2, count);
    record(state, ROW_WRITE,
           (sample){(first.value + second.value) / (double)count, first.sum + second.sum});
    trial_end(&filled);
}

static void run_respawning(comparison *state) {
    if (!state->wanted[ROW_RESPAWN] || !CONTENDERS[state->current]->run[RESPAWN]) return;
    trial filled = begin(state, USUAL_DEPTH);
    record(state, ROW_RESPAWN, trial_respawn(&filled));
    trial_end(&filled);
}

static void run_saving(comparison *state) {
    if (!state->wanted[ROW_SAVE] && !state->wanted[ROW_LOAD]) return;
    if (!CONTENDERS[state->current]->save) return;
    char path[PATH_SIZE];
    temporary_path(path, "save.json");
    trial filled = begin(state, USUAL_DEPTH);
    trial_wound(&filled, 0, state->entities / 10);
    record(state, ROW_SAVE, trial_save(&filled, path));
    if (state->wanted[ROW_LOAD]) record(state, ROW_LOAD, trial_load(&filled, path));
    trial_end(&filled);
}

static void add_row(const comparison *state, row_name name, table *table) {
    static const char *names[MAX_COLUMNS];
    const double *best = state->best[name];
    row added = {.id = SPECS[name].id,
                 .unit = SPECS[name].unit,
                 .entities = state->entities,
                 .columns = names};
    snprintf(added.title, sizeof added.title, "%s", SPECS[name].title);
    for (size_t i = 0; i < COLUMNS; i++) {
        names[i] = CONTENDERS[i]->name;
        added.values[i] = best[i];
    }

    double entt = fmin(best[ENTT_A], best[ENTT_B]);
    bool against_limit = SPECS[name].against_limit || isnan(entt);
    added.score = best[KINDRED] / (against_limit ? best[LIMIT] : entt);
    added.basis = against_limit ? "kindred / limit" : "kindred / better EnTT";
    if (state->entities == TARGET_SIZE && against_limit == SPECS[name].against_limit)
        added.target = SPECS[name].target;
    table_add(table, &added);
}

void compare_stores(const options *options, size_t entities, table *table) {
    static void (*const scenes[])(comparison *) = {run_spawning, run_reading,    run_deep,
                                                   run_writing,  run_respawning, run_saving};
    comparison state = {.entities = entities};
    for (size_t name = 0; name < ROWS; name++) {
        state.wanted[name] = options_want(options, SPECS[name].id);
        for (size_t i = 0; i < COLUMNS; i++) state.best[name][i] = NAN;
    }

    column end = options->alone ? KINDRED + 1 : COLUMNS;
    for (size_t run = 0; run < options->runs; run++)
        for (size_t scene = 0; scene < sizeof scenes / sizeof *scenes; scene++)
            for (state.current = KINDRED; state.current < end; state.current++)
                if (CONTENDERS[state.current]->name) scenes[scene](&state);

    for (row_name name = 0; name < ROWS; name++)
        if (state.wanted[name]) add_row(&state, name, table);
}
