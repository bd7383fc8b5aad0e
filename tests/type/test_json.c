/* The text of a `json` field, which the game may spell any way. */
#include "store/fixture.h"

#define Note_FIELDS(F) F(json, data)
#define NOTE_COMPONENTS(C) C(Note)
#define NOTE_KINDS(K)
KIN_DECLARE(NOTE_COMPONENTS, NOTE_KINDS)
KIN_DEFINE(note_schema, NOTE_COMPONENTS, NOTE_KINDS)

START_TEST(its_text_survives_a_load) {
    static const char *const texts[] = {
        "[1,2]",       " {\n\"a\" : [1.50, 2] }", "null",
        "\"\\u0041\"", "{\"$text\":\"a\"}",       "{\"$reset\":[]}"};
    world_schema = &note_schema;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        open_default_world();
        stock("{'prototypes': {'a': {}, 'b': {}}}");
        kin_entity owner = spawn("a"), heir = spawn("b");
        kin_text text = kin_text_of(world, texts[i]);
        assert_ok(kin_set(world, owner, Note, {text}));
        assert_ok(kin_proto_set(world, proto("b"), Note, {text}));
        save_and_load();
        assert_same_text(kin_string(world, kin_get(world, owner, Note)->data), texts[i]);
        if (strcmp(texts[i], "null") != 0) /* which is no change from the default */
            assert_same_text(kin_string(world, kin_get(world, heir, Note)->data), texts[i]);
    }
}
END_TEST

SUITE("json", NULL, close_world, its_text_survives_a_load)
