/* An entity's record is read with no tree if it is just as the writer wrote it. A space after its
 * opening brace sends it the other way, which must come to the same. */
#include "save/twins.h"

static const char PACK[] =
    "{\"components\": {\"All\": {\"fields\": {\"b\": \"bool\", \"i\": \"i8\", \"u\": \"u64\", "
    "\"f\": \"f32\", \"d\": \"f64\", \"t\": \"text\", \"e\": \"entity\", \"p\": \"proto\", "
    "\"m\": {\"type\": \"enum\", \"values\": [\"on\", \"no\"]}, \"k\": \"table\", "
    "\"a\": {\"type\": \"array\", \"of\": \"u8\", \"size\": 2}}}, "
    "\"A\": {\"fields\": {\"n\": \"i64\"}}, \"B\": {\"fields\": {}}}, "
    "\"prototypes\": {\"a\": {\"A\": {\"n\": 1}}, \"b\": {\"abstract\": true}}}";

static char *save_of_every_type(void) {
    kin_world *world = kin_world_new(NULL);
    assert_ok(world, kin_load_pack(world, scratch_write("pack.json", PACK)));
    kin_entity first = kin_spawn(world, kin_proto_find(world, "a")), second = kin_create(world);
    assert_ok(world, kin_set_field(world, first, "All",
                                   "{\"b\": true, \"i\": -128, \"u\": 9007199254740992, "
                                   "\"f\": -0.1, \"d\": 1e-300, \"t\": \"hi\", \"e\": \"@2\", "
                                   "\"p\": \"b\", \"m\": \"no\", \"a\": [0, 255]}"));
    assert_ok(world, kin_set_field(world, first, "A.n", "-7"));
    assert_ok(world, kin_set_field(world, second, "A", "{\"n\": 10}"));
    assert_ok(world, kin_set_field(world, second, "B", "{}"));
    char *text = text_of_world(world);
    kin_world_free(world);
    scratch_remove();
    return text;
}

/* The save of what the text loads as, or else the error. The caller frees it. */
static char *outcome_of(const char *text, bool accept_edits) {
    kin_world *world = kin_world_new(NULL);
    kin_load_desc desc = {.save = {"save", text, strlen(text)}, .accept_edits = accept_edits};
    saved_text outcome = {0};
    if (kin_load_from(world, &desc) == KIN_OK)
        assert_ok(world, kin_save_to(world, saved_text_add, &outcome));
    else
        saved_text_add(&outcome, kin_error(world), strlen(kin_error(world)));
    kin_world_free(world);
    return outcome.bytes;
}

/* Puts a space before each record, or within it, so that the columns are the same. */
static char *with_spaces(const char *text, bool within) {
    saved_text spaced = {0};
    for (const char *next; (next = strstr(text, "\n{\"uid\"")); text = next + 2) {
        saved_text_add(&spaced, text, (size_t)(next - text));
        saved_text_add(&spaced, within ? "\n{ " : "\n {", 3);
    }
    saved_text_add(&spaced, text, strlen(text));
    return spaced.bytes;
}

/* An error may point at an opening brace, or quote it. */
static void move_braces(char *error) {
    for (char *at = error; (at = strstr(at, ":1: error"));) at[1] = '2';
    for (char *at = error; (at = strstr(at, "{ \""));) {
        at[0] = ' ';
        at[1] = '{';
    }
}

static void assert_both_ways_agree(const char *text, bool accept_edits, const char *wanted) {
    char *plain = with_spaces(text, false), *odd = with_spaces(text, true);
    char *verbatim = outcome_of(plain, accept_edits), *by_tree = outcome_of(odd, accept_edits);
    if (wanted) assert_same_text(verbatim, wanted);
    move_braces(by_tree);
    move_braces(verbatim);
    assert_same_text(verbatim, by_tree);
    free(by_tree);
    free(verbatim);
    free(odd);
    free(plain);
}

START_TEST(a_save_loads_as_itself_both_ways) {
    char *text = save_of_every_type();
    assert_both_ways_agree(text, false, text);
    free(text);
}
END_TEST

START_TEST(a_record_with_any_byte_changed_gives_one_world_or_one_error_both_ways) {
    char *text = save_of_every_type();
    for (char *record = text; (record = strstr(record, "\n{\"uid\":")); record++)
        for (char *at = record + strlen("\n{\"uid\":"); at[1] != '\n'; at++) {
            const char kept = *at;
            for (const char *other = "0129-.e\"\\,bA"; *other; other++) {
                *at = *other;
                assert_both_ways_agree(text, true, NULL);
            }
            *at = kept;
        }
    free(text);
}
END_TEST

START_TEST(records_of_any_length_may_lie_across_the_reads_of_a_file) {
    counter memory = {0};
    kin_world *world = sample_game(&memory);
    char name[300] = "";
    for (size_t i = 0; i < 2000; i++) {
        kin_entity entity = kin_spawn(world, kin_proto_find(world, "bat"));
        memset(name, 'a', sizeof name);
        name[i * 7 % sizeof name] = '\0';
        assert_ok(world, kin_rename(world, entity, name));
    }
    char *wanted = text_of_world(world);
    assert_ok(world, kin_load(world, scratch_write("long.json", wanted)));
    assert_world_is(world, wanted);
    free(wanted);
    kin_world_free(world);
    scratch_remove();
}
END_TEST

SUITE("verbatim", NULL, NULL, a_save_loads_as_itself_both_ways,
      a_record_with_any_byte_changed_gives_one_world_or_one_error_both_ways,
      records_of_any_length_may_lie_across_the_reads_of_a_file)
