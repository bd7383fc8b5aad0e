/* The rows in which kindred meets the other stores. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/trial.h"

#include <inttypes.h>
#include <math.h>

typedef enum column {
    KINDRED,
    ENTT_A,
    ENTT_B,
    ENTT_GROUP,
    LIMIT,
    FLECS_A,
    FLECS_B,
    COLUMNS
} column;

static const contender *const CONTENDERS[COLUMNS] = {
    [KINDRED] = &kindred_contender, [ENTT_A] = &entt_copying,   [ENTT_B] = &entt_walking,
    [ENTT_GROUP] = &entt_grouped,   [LIMIT] = &limit_contender, [FLECS_A] = &flecs_copying,
    [FLECS_B] = &flecs_inheriting,
};

/* ---- Measures --------------------------------------------------------------------------------
 * Each makes a store of its own, so that no row depends on which others ran. */

typedef struct task {
    const contender *who;
    size_t entities;
    operation what;
    format_name format;
} task;

static const sample NOT_TAKEN = {NAN, 0};

static trial begin(task task, uint32_t depth) {
    return trial_begin(task.who, task.who->open(depth), depth, task.entities);
}

static sample end(trial *filled, sample taken) {
    trial_end(filled);
    return taken;
}

static sample spawning(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    return end(&filled, filled.spawning);
}

static sample spawning_hooked(task task) {
    if (!task.who->set_hook) return NOT_TAKEN;
    void *store = task.who->open(USUAL_DEPTH);
    task.who->set_hook(store);
    trial filled = trial_begin(task.who, store, USUAL_DEPTH, task.entities);
    return end(&filled, filled.spawning);
}

static sample reading(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    return end(&filled, trial_read(&filled, task.what));
}

static sample reading_deep(task task) {
    trial filled = begin(task, GREAT_DEPTH);
    return end(&filled, trial_read(&filled, task.what));
}

static sample reading_mixed(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    trial_change(&filled, WOUND, task.entities / 2);
    return end(&filled, trial_read(&filled, task.what));
}

static sample reading_with_holes(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    trial_change(&filled, DESTROY, task.entities / 10);
    return end(&filled, trial_read(&filled, task.what));
}

static sample writing(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    return end(&filled, trial_change(&filled, WOUND, task.entities));
}

static sample respawning(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    return end(&filled, trial_respawn(&filled));
}

static sample bytes_added(task task) {
    trial filled = begin(task, USUAL_DEPTH);
    return end(&filled, (sample){filled.entity_bytes / (double)task.entities, 0});
}

static sample bytes_in_all(task task) {
    double before = heap_in_use();
    void *store = task.who->open(USUAL_DEPTH);
    double bytes = heap_in_use() - before;
    trial filled = trial_begin(task.who, store, USUAL_DEPTH, task.entities);
    before = heap_in_use();
    uint64_t placed = task.what == PLACE ? trial_change(&filled, PLACE, task.entities).sum : 0;
    bytes += filled.entity_bytes + heap_in_use() - before;
    return end(&filled, (sample){bytes / (double)task.entities, placed});
}

static sample transfer(task task, bool loading) {
    if (!task.who->formats[task.format].save) return NOT_TAKEN;
    char path[PATH_SIZE];
    temporary_path(path, "save.json");
    trial filled = begin(task, USUAL_DEPTH);
    trial_change(&filled, WOUND, task.entities / 10);
    sample saved = trial_save(&filled, task.format, path);
    return end(&filled, loading ? trial_load(&filled, task.format, path) : saved);
}

static sample saving(task task) {
    return transfer(task, false);
}

static sample loading(task task) {
    return transfer(task, true);
}

/* ---- The rows -------------------------------------------------------------------------------- */

/* A target bounds kindred's cost over that of a peer's best set-up for the row; 0 is none. */
static const struct spec {
    const char *id, *title, *unit;
    sample (*measure)(task task);
    operation what; /* a store that lacks it sits the row out */
    format_name format;
    double over_entt, over_flecs, over_limit;
} SPECS[] = {
    {"spawn", "spawn and set Pos", "ns", spawning, SPAWN, 0, 0.5, 0.26, 0},
    {"spawn-hooked", "the same, with a hook on another component", "ns", spawning_hooked, SPAWN, 0,
     0.5, 0.26, 0},
    {"get-owned", "get, owned", "ns", reading, GET_POS, 0, 0.84, 0.40, 0},
    {"get-unchecked", "get, owned, with no checks in the peer", "ns", reading, GET_POS_UNCHECKED, 0,
     0, 0, 0},
    {"get-inherited", "get, inherited", "ns", reading, GET_STATS, 0, 0.48, 0.33, 0},
    {"get-deep", "get, inherited at depth 8", "ns", reading_deep, GET_STATS, 0, 0.7, 0, 0},
    {"get-mixed", "get, half the entities override", "ns", reading_mixed, GET_HEALTH, 0, 0, 0, 1.2},
    {"write", "first write (copy-on-write)", "ns", writing, WOUND, 0, 1.0, 0, 0},
    {"loop-pos", "loop over Pos", "ns", reading, LOOP_POS, 0, 0.6, 1.0, 0},
    {"loop-holes", "the same, 10% destroyed", "ns", reading_with_holes, LOOP_POS, 0, 1.0, 4.1, 0},
    {"loop-both", "loop over Pos and Stats", "ns", reading, LOOP_POS_STATS, 0, 1.0, 2.8, 0},
    {"loop-both-holes", "the same, 10% destroyed", "ns", reading_with_holes, LOOP_POS_STATS, 0, 0,
     0, 0},
    {"loop-gets", "loop over Pos and Stats, by kin_get", "ns", reading, LOOP_AND_GET, 0, 0, 0, 0},
    {"respawn", "destroy and spawn", "ns", respawning, RESPAWN, 0, 0.27, 0.25, 0},
    {"bytes", "the whole store, per entity", "bytes", bytes_in_all, SPAWN, 0, 0.65, 0, 0},
    {"bytes-added", "the same, less the prototypes", "bytes", bytes_added, SPAWN, 0, 0, 0, 0},
    {"bytes-placed", "the whole store, each entity on a cell", "bytes", bytes_in_all, PLACE, 0, 0,
     0, 0},
    {"save-text", "save; the peer writes text", "ms", saving, SPAWN, AS_TEXT, 3, 0.16, 0},
    {"load-text", "load that", "ms", loading, SPAWN, AS_TEXT, 2.5, 0.26, 0},
    {"save-binary", "save; the peer writes binary, kindred text", "ms", saving, SPAWN, AS_BINARY, 0,
     0, 0},
    {"load-binary", "load that", "ms", loading, SPAWN, AS_BINARY, 0, 0, 0},
};

static void measure(const struct spec *spec, const options *options, size_t entities,
                    double best[COLUMNS]) {
    uint64_t sum = 0;
    for (column i = 0; i < COLUMNS; i++) best[i] = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        for (column i = 0; i < (options->alone ? KINDRED + 1 : COLUMNS); i++) {
            if (!CONTENDERS[i]->run[spec->what]) continue;
            sample taken = spec->measure((task){CONTENDERS[i], entities, spec->what, spec->format});
            if (isnan(taken.value)) continue;
            if (run == 0 && i == KINDRED) sum = taken.sum;
            if (taken.sum != sum)
                die("%s: %s sums to %" PRIu64 ", but kindred to %" PRIu64, spec->id,
                    CONTENDERS[i]->name, taken.sum, sum);
            best[i] = fmin(best[i], taken.value);
        }
    }
}

/* Starts a table of kindred and the columns from `first` to `last`. */
static void begin_table(table *table, column first, column last, size_t entities) {
    section begun = {.title = first == FLECS_A ? "beside flecs" : "beside EnTT",
                     .columns = {CONTENDERS[KINDRED]->name},
                     .entities = entities,
                     .judged = entities == TARGET_SIZE};
    for (column i = first; i <= last; i++) begun.columns[1 + i - first] = CONTENDERS[i]->name;
    table_begin(table, begun);
}

static row row_of(const struct spec *spec, const double best[COLUMNS], column first, column last) {
    row made = {.id = spec->id, .unit = spec->unit, .values = {best[KINDRED]}};
    snprintf(made.title, sizeof made.title, "%s", spec->title);
    for (column i = first; i <= last; i++) made.values[1 + i - first] = best[i];
    return made;
}

static void add_beside_entt(const struct spec *spec, const double best[COLUMNS], table *table) {
    row added = row_of(spec, best, ENTT_A, LIMIT);
    double entt = fmin(fmin(best[ENTT_A], best[ENTT_B]), best[ENTT_GROUP]);
    bool over_limit = spec->over_limit > 0 || isnan(entt);
    added.score = best[KINDRED] / (over_limit ? best[LIMIT] : entt);
    added.basis = over_limit ? "kindred / limit" : "kindred / best EnTT";
    added.target = over_limit ? spec->over_limit : spec->over_entt;
    table_add(table, &added);
}

static void add_beside_flecs(const struct spec *spec, const double best[COLUMNS], table *table) {
    row added = row_of(spec, best, FLECS_A, FLECS_B);
    added.score = best[KINDRED] / fmin(best[FLECS_A], best[FLECS_B]);
    added.basis = "kindred / best flecs";
    added.target = spec->over_flecs;
    if (!isnan(added.score)) table_add(table, &added);
}

void compare_stores(const options *options, size_t entities, table *table) {
    double best[LENGTH(SPECS)][COLUMNS];
    begin_table(table, ENTT_A, LIMIT, entities);
    for (size_t i = 0; i < LENGTH(SPECS); i++) {
        if (!options_want(options, SPECS[i].id)) continue;
        measure(&SPECS[i], options, entities, best[i]);
        add_beside_entt(&SPECS[i], best[i], table);
    }
    begin_table(table, FLECS_A, FLECS_B, entities);
    for (size_t i = 0; i < LENGTH(SPECS); i++)
        if (options_want(options, SPECS[i].id)) add_beside_flecs(&SPECS[i], best[i], table);
}
