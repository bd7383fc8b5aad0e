/* Whatever loads can be saved and loaded again; what is nested deeper than that is refused. */
#include "type/typed.h"

typedef struct shape {
    const char *type, *before, *inner, *after;
    int least; /* how deep it must be able to go */
} shape;

#define PADDED RECORD("'at': " RECORD("'x': " RECORD("'y': 'u8'")) ", 'next': " OPTIONAL("'Deep'"))

static const shape shapes[] = {
    {MAP("'Deep'"), "{'a':", "{}", "}", 50},
    {MAP("'Deep'"), "{'$a':", "{}", "}", 50},
    {MAP("'Deep'"), "{'$keys':", "{}", "}", 25},
    {LIST("'Deep'"), "[", "[]", "]", 50},
    {PADDED, "{'next':", "{}", "}", 23},
    {LIST(PADDED), "[{'next':", "[]", "}]", 15},
    {RECORD("'j': {'type': 'json', 'default': [[[[[[[[1]]]]]]]]}, 'next': " OPTIONAL("'Deep'")),
     "{'next':", "{}", "}", 20},
    {RECORD("'l': {'type': 'Effect', 'default': {'does': 'either', 'of': 'either'}}, 'to': " MAP(
         "'Deep'")),
     "{'to':{'a':", "{}", "}}", 20},
    {"{'type': 'variant', 'cases': {'a': {'next': " OPTIONAL("'Deep'") "}}}", "{'next':", "{}", "}",
     11},
    {"{'type': 'variant', 'cases': {'a': {'of': " LIST("'Deep'") "}}}", "{'type':'a','of':", "'a'",
     "}", 25},
};

static kin_status try_deep(const char *type, const char *field_options, const char *value) {
    buffer pack = new_text();
    buffer_printf(&pack,
                  "{'types': {" NAMED_TYPES
                  ", 'Deep': %s}, 'components': {'T': {'fields': {'v': %s}}},"
                  "'prototypes': {'a': {'T': {%s%s}}}}",
                  type, field_options, value ? "'v': " : "", value ? value : "");
    open_default_world();
    kin_status status = try_pack(pack.bytes);
    buffer_free(&pack);
    return status;
}

static void assert_lasts(void) {
    kin_entity entity = spawn("a");
    assert_ok(set_entity(entity, "T", "{}"));
    assert_ok(kin_collect(world));
    save_and_load();
}

static const char *deep_value(const shape *shape, int depth) {
    return nested(depth, shape->before, shape->inner, shape->after);
}

START_TEST(a_value_in_a_pack_nests_as_deep_as_a_save_can_hold) {
    for (const shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        int depth = shape->least;
        for (; try_deep(shape->type, "'Deep'", deep_value(shape, depth)) == KIN_OK; depth++)
            assert_lasts();
        ck_assert_msg(depth > shape->least, "%s: %s", shape->before, kin_error(world));
        assert_one_message(kin_error(world), "nested too deeply; the limit is 54");
    }
}
END_TEST

START_TEST(so_does_one_that_is_set_during_play) {
    for (const shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        assert_ok(try_deep(shape->type, "'Deep'", NULL));
        int depth = 1;
        for (; set_proto("a", "T.v", deep_value(shape, depth)) == KIN_OK; depth++) {
        }
        ck_assert_msg(depth > shape->least, "%s: %s", shape->before, kin_error(world));
        assert_contains(kin_error(world), "nested too deeply");
        assert_lasts();
    }
}
END_TEST

START_TEST(a_default_leaves_room_for_its_declaration) {
    const shape *lone = &shapes[COUNT_OF(shapes) - 1];
    for (int depth = 1;; depth++) {
        char leaf[2048];
        (void)snprintf(leaf, sizeof leaf, "{'type': 'Deep', 'default': %s}",
                       deep_value(lone, depth));
        if (try_deep(lone->type, nested(8, "{'type': 'record', 'fields': {'r':", leaf, "}}"),
                     NULL) != KIN_OK) {
            ck_assert_int_gt(depth, 15);
            break;
        }
        assert_lasts();
    }
    assert_one_message(kin_error(world), "nested too deeply");
}
END_TEST

START_TEST(a_path_goes_only_as_deep_as_its_edit_can_be_saved) {
    const char *records = nested(8, "{'type': 'record', 'fields': {'r':", MAP("'Deep'"), "}}");
    assert_ok(try_deep(records, "'Deep'", NULL));
    buffer path = new_text();
    buffer_add_string(&path, "T.v");
    int steps = 0;
    for (; set_proto("a", path.bytes, "{}") == KIN_OK; steps++) {
        assert_lasts();
        buffer_add_string(&path, ".r.r.r.r.r.r.r.r[$keys]");
    }
    ck_assert_int_gt(steps, 3);
    assert_contains(kin_error(world), "too deep");
    buffer_free(&path);
}
END_TEST

START_TEST(keys_that_are_removed_and_made_again_at_every_level_are_saved) {
    assert_ok(try_deep(MAP("'Deep'"), "'Deep'", deep_value(shapes, 40)));
    for (int depth = 1; depth < 40; depth++) {
        assert_ok(set_proto("a", "T.v", nested(depth, "{'a':", "null", "}")));
        assert_ok(set_proto("a", "T.v", deep_value(shapes, 40)));
    }
    assert_lasts();
}
END_TEST

SUITE("depth", NULL, close_world, a_value_in_a_pack_nests_as_deep_as_a_save_can_hold,
      so_does_one_that_is_set_during_play, a_default_leaves_room_for_its_declaration,
      a_path_goes_only_as_deep_as_its_edit_can_be_saved,
      keys_that_are_removed_and_made_again_at_every_level_are_saved)
