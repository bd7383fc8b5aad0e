/* Random mixing and writing of fields that are not integers, beside a plain model of last edits. */
#include "store/fixture.h"

#include <kindred/reflect.h>

enum { KEEN, VAST, MIXINS }; /* as they apply */
enum { REAL, DICE, KEYED, OPTIONAL, AMOUNTS, TAGS = AMOUNTS, TITLE, FIELDS };

static const char PACK[] =
    "{'components': {'Gear': {'fields': {'real': 'f64', 'dice': 'dice', 'title': 'text',"
    "  'keyed': {'type': 'map', 'of': 'i32'}, 'optional': {'type': 'optional', 'of': 'i32'},"
    "  'tags': {'type': 'set', 'of': 'u8'}}}},"
    "'prototypes': {"
    " 'axe': {'Gear': {'real': 5, 'dice': '2d6+5', 'keyed': {'x': 5}, 'optional': 5,"
    "  'tags': [1, 2], 'title': 'axe'}},"
    " 'keen': {'abstract': true, 'Gear': {'real': {'add': 0.5}, 'dice': {'add': 1},"
    "  'keyed': {'x': {'add': 2}}, 'tags': {'append': 0}, 'title': {'wrap': 'keen {}'}}},"
    " 'vast': {'abstract': true, 'Gear': {'real': {'scale': 2}, 'optional': {'add': 3},"
    "  'keyed': {'x': {'scale': 2}}, 'tags': {'remove': 1}}}}}";

static const char *const mixin_ids[] = {"keen", "vast"};
static const char *const paths[] = {"Gear.real",     "Gear.dice", "Gear.keyed[x]",
                                    "Gear.optional", "Gear.tags", "Gear.title"};
static const double added[AMOUNTS] = {0.5, 1, 2, 0};

typedef struct values {
    double bare[AMOUNTS], last[AMOUNTS];
    unsigned tags, gained, lost; /* a bit for each tag */
    int title;                   /* the number of the one that the game wrote, or 0 */
} values;

static const values AS_IN_DATA = {.bare = {5, 5, 5, 5}, .tags = 6};
static values model;
static int times[MIXINS];
static kin_entity axe;
static uint64_t luck;

static int below(int count) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (int)((luck >> 33) % (uint64_t)count);
}

/* ---- The model ------------------------------------------------------------------------------- */

static bool is_edited(int amount) {
    return (times[KEEN] && amount != OPTIONAL) || (times[VAST] && amount != DICE);
}

static double result_of(int amount) {
    double sum = model.bare[amount] + added[amount] * times[KEEN];
    if (amount == OPTIONAL) return sum + 3 * times[VAST];
    return amount == DICE ? sum : sum * (1 << times[VAST]);
}

static unsigned mixed_tags(void) {
    return (model.tags | (times[KEEN] ? 1U : 0U)) & ~(times[VAST] ? 2U : 0U);
}

static unsigned shown_tags(void) {
    return (mixed_tags() | model.gained) & ~model.lost;
}

static void join_last_edits(void) {
    for (int amount = 0; amount < AMOUNTS; amount++) {
        if (is_edited(amount)) continue;
        model.bare[amount] += model.last[amount];
        model.last[amount] = 0;
    }
    if (times[KEEN] || times[VAST]) return;
    model.tags = shown_tags();
    model.gained = model.lost = 0;
}

/* The caller frees it. */
static buffer json_of(int which) {
    buffer json = new_text();
    double amount = which < AMOUNTS ? result_of(which) + model.last[which] : 0;
    if (which == DICE) {
        buffer_printf(&json, amount == 0 ? "\"2d6\"" : "\"2d6%+d\"", (int)amount);
    } else if (which < AMOUNTS) {
        buffer_printf(&json, "%.17g", amount);
    } else if (which == TAGS) {
        buffer_add_string(&json, "[");
        for (unsigned tag = 0; tag < 4; tag++)
            if (shown_tags() >> tag & 1) buffer_printf(&json, json.size > 1 ? ",%u" : "%u", tag);
        buffer_add_string(&json, "]");
    } else if (model.title) {
        buffer_printf(&json, "\"title %d\"", model.title);
    } else {
        buffer_add_string(&json, times[KEEN] ? "\"keen axe\"" : "\"axe\"");
    }
    return json;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

static void step_mix(void) {
    int mixin = below(MIXINS), more = !times[mixin] || (times[mixin] < 3 && below(3) == 0);
    times[mixin] += more ? 1 : -1;
    assert_ok((more ? kin_mix : kin_unmix)(world, axe, proto(mixin_ids[mixin]), KIN_NO_ENTITY));
}

/* It toggles a tag, since writing what is there already cannot be seen. */
static void step_write(void) {
    int which = below(FIELDS);
    if (which < AMOUNTS) {
        model.last[which] = below(90) - result_of(which);
    } else if (which == TAGS) {
        unsigned written = shown_tags() ^ 1U << below(4);
        model.gained = written & ~mixed_tags();
        model.lost = mixed_tags() & ~written;
    } else {
        model.title = 1 + below(9);
    }
    buffer json = json_of(which);
    assert_ok(kin_set_field(world, axe, paths[which], json.bytes));
    buffer_free(&json);
}

static void step_revert(void) {
    kin_path *gear = kin_path_new(world, "Gear");
    assert_ok(kin_path_revert(world, axe.bits, gear));
    kin_path_free(gear);
    model = AS_IN_DATA;
}

static void step_clone(void) {
    kin_entity clone = kin_clone(world, axe);
    assert_ok(kin_destroy(world, axe));
    axe = clone;
}

static void step_restore(void) {
    kin_world *copy = kin_world_copy(world);
    assert_ok(kin_restore(world, copy));
    kin_world_free(copy);
}

static void step_resume(void) {
    assert_ok(kin_collect(world));
    save_and_load();
}

static void step_reload(void) {
    stock(PACK);
}

START_TEST(fields_of_other_types_agree_with_a_plain_model) {
    static void (*const steps[])(void) = {step_mix,   step_mix,     step_mix,    step_mix,
                                          step_write, step_write,   step_write,  step_revert,
                                          step_clone, step_restore, step_resume, step_reload};
    stock(PACK);
    axe = spawn("axe");
    model = AS_IN_DATA;
    for (int n = 0; n < 3000; n++) {
        int step = below((int)COUNT_OF(steps));
        steps[step]();
        join_last_edits();
        for (int which = 0; which < FIELDS; which++) {
            buffer wanted = json_of(which);
            const char *found = field(axe, paths[which]);
            ck_assert_msg(strcmp(found, wanted.bytes) == 0, "step %d (sort %d): %s is %s, not %s",
                          n, step, paths[which], found, wanted.bytes);
            buffer_free(&wanted);
        }
    }
}
END_TEST

SUITE("mixin model of other types", open_default_world, close_world,
      fields_of_other_types_agree_with_a_plain_model)
