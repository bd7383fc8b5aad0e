/* Random edits by name, of every field type. Whichever the world takes, it saves exactly. */
#include "store/cave.h"

static const char *const edits[][2] = {
    {"Name.text", "ant"},
    {"Name.text", "\"a\\u0000b\""},
    {"Name.plural", "ants"},
    {"Name", "{\"plural\": \"\", \"text\": \"\"}"},
    {"Name", "null"},
    {"Health.max", "{\"scale\": 1e7}"},
    {"Health.max", "{\"scale\": 0.3, \"add\": 0.5}"},
    {"Health", "{\"max\": 0}"},
    {"Health", "{\"max\": 20, \"hp\": {\"add\": -0.0}}"},
    {"Stats.speed", "{\"scale\": 0.1, \"add\": 1e-9}"},
    {"Stats.speed", "NaN"},
    {"Stats.speed", "-0.0"},
    {"Stats", "null"},
    {"Numbers.i64", "{\"add\": \"-9007199254740993\"}"},
    {"Numbers.u64", "{\"add\": \"9223372036854775807\"}"},
    {"Numbers.u8", "{\"add\": -1}"},
    {"Numbers", "{\"u8\": 2, \"flag\": true, \"f64\": \"-Infinity\"}"},
    {"Numbers.f64", "{\"scale\": 0}"},
    {"Brain", "{\"mood\": \"fleeing\", \"target\": \"@2\"}"},
    {"Brain.target", "@9"},
    {"Attack.dice", "{\"sides\": {\"add\": 1}}"},
    {"Attack.dice.count", "3"},
    {"Attack.ammo", "chart"},
    {"Attack.tags", "{\"append\": [\"a\", \"\"]}"},
    {"Attack.tags", "{\"remove\": \"a\", \"append\": \"b\"}"},
    {"Attack.tags", "{\"remove\": []}"},
    {"Attack.tags", "[]"},
    {"Lore.extra", "{\"//\": 1e400, \"a\": \"\\u00e9\"}"},
    {"Lore.extra", "null"},
    {"Lore.extra", "plain words"},
    {"Lore.rolls", "{\"append\": [{\"count\": 1}, {}]}"},
    {"Lore.rolls", "{\"remove\": [{}]}"},
    {"Lore.foes", "{\"append\": [\"@3\", null]}"},
    {"Lore.foes", "{\"remove\": [\"@3\"]}"},
    {"Lore.words", "[\"x\", \"y\"]"},
    {"Lore", "null"},
    {"Glyph.symbol", "\"\\u202e\""},
    {"Flying", "{}"},
    {"Turn.energy", "{\"add\": 1}"}};

static const char *const ids[] = {"monster", "giant", "goblin", "chief", "bat",
                                  "item",    "coin",  "chart",  "bag",   "statue"};

enum { CROWD = 8 };

static size_t below(size_t bound) {
    return (size_t)kin_random(world, "test", 0, (int32_t)bound - 1);
}

/* Returns whether the world took it. */
static bool random_step(kin_entity *crowd) {
    const char *const *edit = edits[below(COUNT_OF(edits))];
    kin_proto one = kin_proto_find(world, ids[below(COUNT_OF(ids))]);
    kin_entity *entity = &crowd[below(CROWD)];
    size_t choice = below(40);
    if (choice < 22) return kin_proto_set_field(world, one, edit[0], edit[1]) == KIN_OK;
    if (choice < 36) return kin_set_field(world, *entity, edit[0], edit[1]) == KIN_OK;
    if (choice == 36) return kin_collect(world) == KIN_OK;
    if (choice == 37)
        return kin_proto_set_parent(world, one, proto(ids[below(COUNT_OF(ids))])) == KIN_OK;
    kin_destroy(world, *entity);
    *entity = kin_spawn(world, one);
    return entity->bits != 0;
}

/* Every value in the world. The caller frees it. */
static buffer all_values(void) {
    static const char *const components[] = {"Name",   "Health", "Stats", "Numbers", "Brain",
                                             "Attack", "Lore",   "Glyph", "Flying",  "Turn"};
    buffer values = new_text();
    char json[4096];
    for (size_t i = 0; i < COUNT_OF(components); i++) {
        KIN_EACH_ENTITY (world, e) {
            kin_get_field(world, e, components[i], json, sizeof json);
            buffer_printf(&values, "@%d %s\n", (int)kin_uid(e), json);
        }
        KIN_EACH_PROTO (world, p) {
            kin_proto_get_field(world, p, components[i], json, sizeof json);
            buffer_printf(&values, "%s %s\n", kin_proto_id(world, p), json);
        }
    }
    return values;
}

static void assert_values_are(const buffer *wanted) {
    buffer found = all_values();
    assert_same_text(found.bytes, wanted->bytes);
    buffer_free(&found);
}

START_TEST(what_edits_by_name_make_comes_unchanged_through_a_load_and_a_reload) {
    int taken = 0, steps = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        kin_entity crowd[CROWD];
        open_world(seed);
        stock(CAVE);
        spawn_crowd("chief", crowd, CROWD);
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 30; i++, steps++) taken += random_step(crowd);
            buffer values = all_values();
            save_and_load();
            assert_values_are(&values);
            assert_changes_nothing(stock(CAVE));
            assert_values_are(&values);
            buffer_free(&values);
        }
    }
    ck_assert(taken > steps / 2 && taken < steps);
}
END_TEST

SUITE("exact", open_cave, close_world,
      what_edits_by_name_make_comes_unchanged_through_a_load_and_a_reload)
