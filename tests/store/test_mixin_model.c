/* Random mixing, on a real world and on a model that works out each value afresh from a bare value,
 * a list of mixins and a last edit. Set KINDRED_SEEDS for a longer run. */
#include "store/armoury.h"

#include <math.h>

enum { POWER, WEIGHT, FIELDS, THINGS = 6, MOST_MIXINS = 6, PARENTS = 2, NOBODY = -1 };
enum { HEAVY, MIGHT, WEAK, FLAMING, RAGE, PLUS, GHOST, MIXINS }; /* as they apply */

static const char *const parent_ids[] = {"axe", "cure"};
static const char *const mixin_ids[] = {"heavy", "might", "weak", "flaming",
                                        "rage",  "plus",  "ghost"};
static const int edges[] = {100, 255};

typedef enum tenure { INHERITED, TAKEN_AWAY, COPIED, GIVEN } tenure;

typedef struct thing {
    kin_entity handle;
    int parent, holder, count;
    struct {
        int mixin, source;
    } mixins[MOST_MIXINS];
    bool revealed;
    tenure tenure; /* of Stats */
    int bare[FIELDS], last[FIELDS];
    bool touched[FIELDS];
} thing;

static struct model {
    thing things[THINGS];
    int base[PARENTS][FIELDS], might;
    bool played[PARENTS], known; /* a play edit outlasts an upgrade */
} model;

static uint64_t luck;
static bool starved;
static int heard[THINGS][3];

static int below(int count) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (int)((luck >> 33) % (uint64_t)count);
}

/* ---- The model ------------------------------------------------------------------------------- */

static int times(const thing *it, int mixin) {
    int count = 0;
    for (int i = 0; i < it->count; i++) count += it->mixins[i].mixin == mixin;
    return count;
}

static bool is_edited(const thing *it, int field) {
    if (field == WEIGHT) return times(it, HEAVY) || times(it, WEAK);
    return times(it, MIGHT) || times(it, WEAK) || times(it, RAGE) || times(it, PLUS);
}

static int held(int field, double value) {
    return (int)fmax(0, fmin(value, edges[field]));
}

static int bare_of(const thing *it, int field) {
    return it->tenure >= COPIED ? it->bare[field] : model.base[it->parent][field];
}

static int result_of(const thing *it, int field) {
    int bare = bare_of(it, field), weak = times(it, WEAK);
    if (field == WEIGHT) return held(field, bare + 200 * times(it, HEAVY) - 150 * weak);
    return held(field, ldexp(bare + model.might * times(it, MIGHT) - 30 * weak, times(it, RAGE)) +
                           times(it, PLUS));
}

static int value_of(const thing *it, int field) {
    if (it->tenure == TAKEN_AWAY || times(it, GHOST)) return NOBODY;
    return held(field, result_of(it, field) + it->last[field]);
}

static void own(thing *it, tenure how) {
    for (int f = 0; f < FIELDS; f++) it->bare[f] = bare_of(it, f);
    if (it->tenure != GIVEN) it->tenure = how;
}

static void disown(thing *it, tenure how) {
    it->tenure = how;
    memset(it->last, 0, sizeof it->last);
    memset(it->touched, 0, sizeof it->touched);
}

static void write_field(thing *it, int field, int value) {
    if (is_edited(it, field))
        it->last[field] = value - result_of(it, field);
    else
        it->bare[field] = value;
}

/* Takes off one mixin or, if `index` is NOBODY, all that have this source. */
static void take_off(thing *it, int index, int source) {
    for (int i = it->count - 1; i >= 0; i--)
        if (index == NOBODY ? it->mixins[i].source == source : i == index)
            it->mixins[i] = it->mixins[--it->count];
    for (int f = 0; f < FIELDS; f++) {
        if (is_edited(it, f) || !it->last[f]) continue;
        it->bare[f] = held(f, it->bare[f] + it->last[f]);
        it->last[f] = 0;
        it->touched[f] = true;
    }
}

static void follow_upgrade(thing *it, const int *old) {
    const int *now = model.base[it->parent];
    if (it->tenure != COPIED || memcmp(old, now, sizeof it->bare) == 0) return;
    for (int f = 0; f < FIELDS; f++) {
        it->touched[f] |= it->last[f] || it->bare[f] != old[f];
        if (!it->touched[f]) it->bare[f] = now[f];
    }
}

/* ---- Steps ----------------------------------------------------------------------------------- */

/* If the run is starved, it fails each allocation in turn, and expects nothing to have changed. */
#define CALL(call)                                          \
    do {                                                    \
        buffer before = starved ? saved() : new_text();     \
        for (size_t nth = 1;; nth++) {                      \
            if (starved) counter_fail_at(&memory, nth);     \
            kin_status status = (call);                     \
            bool refused = counter_disarm(&memory);         \
            if (status == KIN_OK) break;                    \
            ck_assert_msg(refused, "%s", kin_error(world)); \
            assert_saves_as(&before);                       \
        }                                                   \
        buffer_free(&before);                               \
    } while (0)

static kin_entity handle_of(int index) {
    return index == NOBODY ? KIN_NO_ENTITY : model.things[index].handle;
}

static kin_status load_data(void) {
    char pack[1024];
    snprintf(
        pack, sizeof pack,
        "{'appearances': {'vials': {'of': 'vial', 'looks': [{'Name': {'text': 'vial'}}]}},"
        "'prototypes': {'vial': {'abstract': true},"
        "'axe': {'Name': {'text': 'axe'}, 'Stats': {'power': %d, 'weight': %d}},"
        "'cure': {'parent': 'vial', 'Name': {'text': 'cure'}, 'Stats': {'power': %d, 'weight': "
        "%d}},"
        "'heavy': {'abstract': true, 'Stats': {'weight': {'add': 200}}},"
        "'might': {'abstract': true, 'Stats': {'power': {'add': 2}}},"
        "'weak': {'abstract': true, 'Stats': {'power': {'add': -30}, 'weight': {'add': -150}}},"
        "'flaming': {'abstract': true, 'order': 1, 'Name': {'text': {'wrap': 'hot {}'}}, 'Burns': "
        "{}},"
        "'rage': {'abstract': true, 'order': 1, 'Stats': {'power': {'scale': 2}}},"
        "'plus': {'abstract': true, 'order': 2, 'secret': true,"
        " 'Name': {'text': {'wrap': '+{n} {}'}}, 'Stats': {'power': {'add': 1}}},"
        "'ghost': {'abstract': true, 'order': 3, 'Stats': null}}}",
        model.base[0][POWER], model.base[0][WEIGHT], model.base[1][POWER], model.base[1][WEIGHT]);
    return try_pack(pack);
}

static void step_mix(thing *it) {
    int mixin = below(MIXINS), source = below(2) ? NOBODY : below(THINGS);
    if (it->count == MOST_MIXINS || (mixin == GHOST && below(2))) return;
    it->mixins[it->count].mixin = mixin;
    it->mixins[it->count++].source = source;
    CALL(kin_mix(world, it->handle, proto(mixin_ids[mixin]), handle_of(source)));
}

static void step_unmix(thing *it) {
    if (!it->count) return;
    int index = below(it->count);
    CALL(kin_unmix(world, it->handle, proto(mixin_ids[it->mixins[index].mixin]),
                   handle_of(it->mixins[index].source)));
    take_off(it, index, NOBODY);
}

/* It writes no value at an edge, where writing what is there already cannot be seen. */
static void step_write(thing *it) {
    int power = 1 + below(99), weight = 1 + below(99);
    bool whole = below(4) == 0;
    if (value_of(it, POWER) == NOBODY) return;
    own(it, whole ? GIVEN : COPIED);
    write_field(it, POWER, power);
    if (whole) write_field(it, WEIGHT, weight);
    if (whole)
        CALL(kin_set(world, it->handle, Stats, {power, (uint8_t)weight}));
    else
        kin_mut(world, it->handle, Stats)->power = power;
}

static void step_disown(thing *it) {
    disown(it, below(4) ? INHERITED : TAKEN_AWAY);
    CALL(it->tenure == INHERITED ? kin_revert(world, it->handle, Stats)
                                 : kin_remove(world, it->handle, Stats));
}

static void step_polymorph(thing *it) {
    it->parent = below(PARENTS);
    CALL(kin_set_parent(world, it->handle, proto(parent_ids[it->parent])));
}

static void step_reveal(thing *it) {
    it->revealed = true;
    CALL(kin_reveal(world, it->handle));
}

/* The first two things hold, and the rest are held. */
static void step_move(thing *it) {
    int index = (int)(it - model.things), holder = below(3) - 1;
    if (index < 2) return;
    if (it->holder != NOBODY && it->holder != holder)
        take_off(&model.things[it->holder], NOBODY, index);
    it->holder = holder;
    CALL(kin_set_place(world, it->handle, (kin_place){.holder = handle_of(holder)}));
}

/* Destroys a thing, and puts a clone of another in its place. */
static void step_replace(thing *it) {
    int index = (int)(it - model.things), original = 2 + below(THINGS - 2);
    if (index < 2 || index == original) return;
    CALL(kin_destroy(world, it->handle));
    for (int i = 0; i < THINGS; i++) take_off(&model.things[i], NOBODY, index);
    *it = model.things[original];
    it->holder = NOBODY;
    for (int i = 0; i < it->count; i++)
        if (it->mixins[i].source == original) it->mixins[i].source = index;
    CALL(STATUS_OF(it->handle = kin_clone(world, handle_of(original))));
}

static void step_edit_prototype(thing *it) {
    char power[8];
    if (below(2)) {
        model.might++;
        CALL(kin_proto_set_field(world, proto("might"), "Stats.power", "{\"add\": 1}"));
        return;
    }
    snprintf(power, sizeof power, "%d", model.base[it->parent][POWER] = below(60));
    model.played[it->parent] = true;
    CALL(kin_proto_set_field(world, proto(parent_ids[it->parent]), "Stats.power", power));
}

static void step_identify(thing *it) {
    (void)it;
    model.known = !model.known;
    CALL((model.known ? kin_identify : kin_forget)(world, proto("cure")));
}

static void step_upgrade(thing *it) {
    int old[PARENTS][FIELDS], field = model.played[it->parent] ? WEIGHT : below(FIELDS);
    if (starved && below(8)) return;
    memcpy(old, model.base, sizeof old);
    model.base[it->parent][field] = below(60);
    for (int i = 0; i < THINGS; i++) follow_upgrade(&model.things[i], old[model.things[i].parent]);
    CALL(load_data());
}

static void step_resume(thing *it) {
    (void)it;
    if (starved && below(8)) return;
    CALL(kin_collect(world));
    buffer save = saved();
    CALL(try_save(&save));
    assert_saves_as(&save);
    buffer_free(&save);
}

/* ---- Agreement ------------------------------------------------------------------------------- */

#define AGREE(condition) \
    if (!(condition)) ck_abort_msg("thing %d, %s: %s", (int)(it - model.things), when, #condition)

static void expect_agreement(const thing *it, const char *when) {
    const Stats *stats = kin_get(world, it->handle, Stats);
    AGREE((stats ? stats->power : NOBODY) == value_of(it, POWER));
    AGREE((stats ? stats->weight : NOBODY) == value_of(it, WEIGHT));
    AGREE(!kin_get(world, it->handle, Burns) == !times(it, FLAMING));
    Stats bare;
    AGREE(kin_bare(world, it->handle, Stats, &bare) == (it->tenure != TAKEN_AWAY));
    AGREE(it->tenure == TAKEN_AWAY ||
          (bare.power == bare_of(it, POWER) && bare.weight == bare_of(it, WEIGHT)));

    char name[32] = "", plus[16] = "";
    if (it->revealed && times(it, PLUS)) snprintf(plus, sizeof plus, "+%d ", times(it, PLUS));
    snprintf(name, sizeof name, "%s%s%s", plus, times(it, FLAMING) ? "hot " : "",
             it->parent && !model.known ? "vial" : parent_ids[it->parent]);
    AGREE(strcmp(kin_name(world, it->handle), name) == 0);
    size_t index = 0;
    for (int mixin = 0; mixin < MIXINS; mixin++)
        for (int n = times(it, mixin); n > 0; n--)
            AGREE(strcmp(kin_proto_id(world, kin_mixin(world, it->handle, index++, NULL)),
                         mixin_ids[mixin]) == 0);
    AGREE(!kin_mixin(world, it->handle, index, NULL).bits);
}

static void hear(kin_entity entity, int sort) {
    for (int i = 0; i < THINGS; i++) heard[i][sort] += kin_same(entity, model.things[i].handle);
}

#define EAR(name, sort)                                              \
    static void name(kin_world *in, kin_entity entity, void *user) { \
        (void)in, (void)user;                                        \
        hear(entity, sort);                                          \
    }
EAR(hear_gain, 0)
EAR(hear_change, 1)
EAR(hear_loss, 2)

static void expect_hooks(const thing *it, const int *before, const char *when) {
    const int *calls = heard[it - model.things];
    bool had = before[POWER] != NOBODY, has = value_of(it, POWER) != NOBODY;
    bool differs = before[POWER] != value_of(it, POWER) || before[WEIGHT] != value_of(it, WEIGHT);
    AGREE(calls[0] == (!had && has) && calls[2] == (had && !has));
    AGREE(calls[1] == (had && has && differs));
}

static void run(uint64_t seed, int count) {
    static const struct {
        void (*take)(thing *it);
        bool exact_hooks;
    } steps[] = {{step_mix, true},      {step_mix, true},      {step_mix, true},
                 {step_unmix, true},    {step_unmix, true},    {step_write, false},
                 {step_write, false},   {step_disown, false},  {step_polymorph, true},
                 {step_reveal, true},   {step_move, true},     {step_move, true},
                 {step_replace, false}, {step_identify, true}, {step_edit_prototype, true},
                 {step_upgrade, true},  {step_resume, false}};
    luck = seed;
    model = (struct model){.base = {{10, 40}, {50, 200}}, .might = 2};
    world_schema = &armoury;
    open_world(seed);
    assert_ok(load_data());
    assert_ok(kin_set_hooks(
        world, Stats,
        &(kin_hooks){.gained = hear_gain, .changed = hear_change, .lost = hear_loss}));
    for (int i = 0; i < THINGS; i++)
        model.things[i] = (thing){.handle = spawn("axe"), .holder = NOBODY};
    for (int n = 0; n < count; n++) {
        int before[THINGS][FIELDS], step = below((int)COUNT_OF(steps));
        char when[64];
        snprintf(when, sizeof when, "seed %d, step %d (sort %d)", (int)seed, n, step);
        for (int i = 0; i < THINGS * FIELDS; i++)
            before[i / FIELDS][i % FIELDS] = value_of(&model.things[i / FIELDS], i % FIELDS);
        memset(heard, 0, sizeof heard);
        steps[step].take(&model.things[below(THINGS)]);
        for (int i = 0; i < THINGS; i++) {
            expect_agreement(&model.things[i], when);
            if (steps[step].exact_hooks) expect_hooks(&model.things[i], before[i], when);
        }
    }
}

START_TEST(the_world_agrees_with_a_plain_model) {
    const char *wanted = getenv("KINDRED_SEEDS");
    for (long seed = wanted ? strtol(wanted, NULL, 10) : 8; seed > 0; seed--)
        run((uint64_t)seed, 500);
}
END_TEST

START_TEST(a_step_that_runs_out_of_memory_changes_nothing) {
    starved = true;
    run(1000, 300);
    starved = false;
}
END_TEST

SUITE("mixin model", NULL, close_world, the_world_agrees_with_a_plain_model,
      a_step_that_runs_out_of_memory_changes_nothing)
