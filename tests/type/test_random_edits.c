/* Random edits by path. An entity takes each at once; a prototype folds it into the earlier ones,
 * and replays the result at every load. The two must agree, with each other and with a naive model
 * of the maps, sets and optionals. Set KINDRED_SEEDS for a longer run. */
#include "type/typed.h"

#define FIELDS                                                                                                                                      \
    RECORD("'grid': " MAP(MAP_BY("'i64'", "{'type': 'i32', 'default': 5}")) ", 'tags': " SET(                                                       \
        "'te"                                                                                                                                       \
        "xt"                                                                                                                                        \
        "'") ", 'maybe': " OPTIONAL("'i32'") ", 'effects': " LIST("'Effect'") ", "                                                                  \
                                                                              "'worn':"                                                             \
                                                                              " " OPTIONAL(                                                         \
                                                                                  "'"                                                               \
                                                                                  "E"                                                               \
                                                                                  "f"                                                               \
                                                                                  "f"                                                               \
                                                                                  "e"                                                               \
                                                                                  "c"                                                               \
                                                                                  "t"                                                               \
                                                                                  "'") ", "                                                         \
                                                                                       "'tree': "                                                   \
                                                                                       "'Tree', "                                                   \
                                                                                       "'node': "                                                   \
                                                                                       "'Node', "                                                   \
                                                                                       "'by':"                                                      \
                                                                                       " " MAP_BY(                                                  \
                                                                                           "'prot"                                                  \
                                                                                           "o'",                                                    \
                                                                                           OPTIONAL(SET(                                            \
                                                                                               "'"                                                  \
                                                                                               "D"                                                  \
                                                                                               "a"                                                  \
                                                                                               "m"                                                  \
                                                                                               "a"                                                  \
                                                                                               "g"                                                  \
                                                                                               "e"                                                  \
                                                                                               "'"))) ", "                                          \
                                                                                                      "'any':"                                      \
                                                                                                      " " MAP(OPTIONAL("'json'")) ", 'uses': " MAP( \
                                                                                                          "'Effect'"))
#define PROTOTYPES                                                                                \
    "'base': {'T': {'v': {'grid': {']': {'0': 1}}, 'tags': ['a'], 'effects': ['blink', 'burn'], " \
    "'tree': {'a': {'$keys': {}}}}}},"                                                            \
    "'heir': {'parent': 'base'}, 'mixin': {'abstract': true}, 'user': {'parent': 'base', "        \
    "'mixins': ['mixin']}"

/* Both in their order. */
static const char *const words[] = {"", "$at", "$keys", "$reset", "$value", "]", "a"};
static const char *const numbers[] = {"-9223372036854775808", "0", "4294967296",
                                      "9223372036854775807"};
enum { WORDS = COUNT_OF(words), NUMBERS = COUNT_OF(numbers), BRACKET = 5, LETTER = 6 };

typedef struct slot {
    bool present;
    int number;
} slot;

static struct model {
    bool rows[WORDS], tags[WORDS];
    slot grid[WORDS][NUMBERS], maybe;
} model;

static uint64_t luck;
static kin_entity entity;

static size_t roll(size_t sides) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(luck >> 33) % sides;
}

#define PICK(...) \
    ((const char *[]){__VA_ARGS__})[roll(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static kin_status edit_all(const char *path, const char *value) {
    kin_status status = set_entity(entity, path, value);
    ck_assert_msg(set_proto("heir", path, value) == status, "%s = %s: %s", path, value,
                  kin_error(world));
    ck_assert_msg(set_proto("mixin", path, value) == status, "%s = %s: %s", path, value,
                  kin_error(world));
    return status;
}

static const char *edit_slot(slot *edited, int initial) {
    if (!edited->present) *edited = (slot){true, initial};
    switch (roll(5)) {
    case 0: edited->present = false; return "null";
    case 1: edited->number = 3; return "3";
    case 2: edited->number = -edited->number; return "{'scale': -1}";
    default: edited->number += 2; return "{'add': 2}";
    }
}

static void edit_modelled(void) {
    char text[128];
    size_t word = roll(WORDS), number = roll(NUMBERS), choice = roll(8);
    if (choice == 0) {
        assert_ok(edit_all("T.v.maybe", edit_slot(&model.maybe, 0)));
    } else if (choice < 3) {
        model.tags[word] = roll(2);
        (void)snprintf(text, sizeof text, "{'%s': '%s'}", model.tags[word] ? "append" : "remove",
                       words[word]);
        assert_ok(edit_all("T.v.tags", text));
    } else if (choice == 3) {
        model.rows[word] = false;
        memset(model.grid[word], 0, sizeof model.grid[word]);
        (void)snprintf(text, sizeof text, "{'%s': null}", words[word]);
        assert_ok(edit_all("T.v.grid", text));
    } else {
        model.rows[word] = true;
        (void)snprintf(text, sizeof text, "T.v.grid['%s'][%s]", words[word], numbers[number]);
        assert_ok(edit_all(text, edit_slot(&model.grid[word][number], 5)));
    }
}

static void assert_slot(const char *path, slot wanted, const char *absent) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", wanted.number);
    assert_field(entity, path, wanted.present ? text : absent);
}

static void assert_as_modelled(void) {
    char path[128];
    buffer tags = new_text();
    buffer_add_string(&tags, "[");
    for (size_t word = 0; word < WORDS; word++) {
        if (model.tags[word]) buffer_printf(&tags, "%s'%s'", tags.size > 1 ? "," : "", words[word]);
        (void)snprintf(path, sizeof path, "T.v.grid['%s']", words[word]);
        ck_assert((*field(entity, unquoted(path)) != '\0') == model.rows[word]);
        for (size_t number = 0; number < NUMBERS; number++) {
            (void)snprintf(path, sizeof path, "T.v.grid['%s'][%s]", words[word], numbers[number]);
            assert_slot(path, model.grid[word][number], "");
        }
    }
    buffer_add_string(&tags, "]");
    assert_field(entity, "T.v.tags", tags.bytes);
    assert_slot("T.v.maybe", model.maybe, "null");
    buffer_free(&tags);
}

/* Many of these are refused, for the case or the length that they meet. */
static bool edit_freely(void) {
    char path[128];
    const char *word = words[roll(WORDS)], *other = words[roll(WORDS)], *value;
    switch (roll(8)) {
    case 0:
        (void)snprintf(path, sizeof path, roll(2) ? "T.v.tree['%s']" : "T.v.tree['%s']['%s']", word,
                       other);
        value = PICK("null", "{}", "{'$reset': {}}", "{'$keys': null, 'a': {'$value': {}}}");
        break;
    case 1:
        (void)snprintf(path, sizeof path, "T.v.node%s", PICK(".next", ".next.next"));
        value = PICK("null", "{}", "{'n': {'add': 1}}", "{'next': {'n': 2}}");
        break;
    case 2:
        (void)snprintf(path, sizeof path, "T.v.by[%s]", PICK("orc", "bat", "heir"));
        value = PICK("null", "[]", "cold", "{'append': 'cut'}", "{'remove': ['cut', 'cold']}");
        break;
    case 3:
        (void)snprintf(path, sizeof path, "T.v.any['%s']", word);
        value = PICK("null", "{'$text': 'a'}", "{'$reset': []}", "{'$value': null}", "[null]");
        break;
    case 4:
        (void)snprintf(path, sizeof path, "T.v.effects");
        value =
            PICK("{'append': ['burn', 'either']}", "{'remove': ['blink', 'burn']}", "['blink']");
        break;
    default:
        (void)snprintf(path, sizeof path, "T.v.%s",
                       PICK("worn", "effects[0]", "effects[1]", "uses[$reset]", "uses[a]"));
        value = PICK("blink", "burn", "either", "{'does': 'heal', 'amount': 'd6'}",
                     "{'amount': {'add': 1}}", "{'amount': 2}", "{'range': {'add': 1}}",
                     "{'of': {'append': 'sleep'}}", "{}", "null");
    }
    return edit_all(path, value) == KIN_OK;
}

static void assert_all_agree(void) {
    static char wanted[1 << 15], found[1 << 15];
    kin_get_field(world, entity, "T", wanted, sizeof wanted);
    kin_proto_get_field(world, proto("heir"), "T", found, sizeof found);
    assert_same_text(found, wanted);
    kin_proto_get_field(world, proto("user"), "T", found, sizeof found);
    assert_same_text(found, wanted);
}

START_TEST(edits_mean_the_same_folded_saved_and_collected) {
    const char *wanted = getenv("KINDRED_SEEDS");
    int taken = 0, refused = 0;
    for (long seed = wanted ? strtol(wanted, NULL, 10) : 8; seed > 0; seed--) {
        luck = (uint64_t)seed;
        model = (struct model){
            .rows[BRACKET] = true, .grid[BRACKET][1] = {true, 1}, .tags[LETTER] = true};
        stock_typed(FIELDS, PROTOTYPES);
        entity = spawn("base");
        for (int step = 0; step < 120; step++) {
            if (roll(3))
                ++*(edit_freely() ? &taken : &refused);
            else
                edit_modelled();
            if (!roll(4)) assert_ok(kin_collect(world));
            if (!roll(6)) save_and_load();
            if (!roll(20)) assert_ok(try_typed(FIELDS, PROTOTYPES));
            assert_all_agree();
            assert_as_modelled();
        }
    }
    ck_assert(refused > 0 && taken > refused);
}
END_TEST

SUITE("random edits", NULL, close_world, edits_mean_the_same_folded_saved_and_collected)
