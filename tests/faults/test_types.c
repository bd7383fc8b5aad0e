/* Each allocation fails in turn, over maps, sets, variants, optionals and named types. */
#include "type/typed.h"

#define FIELDS(flags, dice)                                                                   \
    RECORD("'effects': " LIST("'Effect'") ", 'worn': " OPTIONAL(                              \
        "'Effect'") ", 'tree': 'Tree',"                                                       \
                    "'big': " MAP_BY("'i64'", "'Mass'") ", 'by': " MAP_BY(                    \
                        "'proto'", "'table'") ", 'who': " MAP("'entity'") ", 'flags': " flags \
                                                                          ", 'dice': " dice)
#define OLD_FIELDS FIELDS(LIST("'text'"), "{'type': 'text', 'default': '1'}")
#define PROTOTYPES                                                                               \
    "'base': {'T': {'v': {'effects': ['blink', {'does': 'either', 'of': ['burn']}], 'worn': "    \
    "'burn',"                                                                                    \
    "'tree': {'b': {}, 'a': {'c': {}}}, 'big': {'9': '1 kg', '-1': 2}, 'flags': ['b', 'a']}}},"  \
    "'m': {'abstract': true, 'parent': 'base', 'T': {'v': {'by': {'orc': 'loot'}}}},"            \
    "'a': {'mixins': ['m'], 'reset': ['T.v.tree', 'T.v.effects[0].range'], 'T': {'v': {'worn': " \
    "{'amount': 1}}}}"
#define EDIT                                                                                       \
    "{'worn': {'amount': {'add': 1}}, 'tree': {'z': {}, 'y': {'x': {}}}, 'big': {'9': null, '5': " \
    "'2 kg'},"                                                                                     \
    "'flags': {'remove': 'a', 'append': ['c']}, 'dice': 'd6', 'by': {'bat': 'loot'}}"

static kin_entity entity;
static buffer save;

static void start_playing(void) {
    stock_typed(OLD_FIELDS, PROTOTYPES);
    entity = spawn("a");
    assert_ok(set_entity(entity, "T.v", "{'who': {'self': '@1'}, 'dice': '2d4', 'flags': 'a'}"));
    assert_ok(set_proto("a", "T.v",
                        "{'big': {'5': 1}, 'flags': {'append': 'd'}, 'worn': {'does': 'burn'}}"));
    buffer_free(&save);
    save = saved();
}

/* Each failure gets a fresh world, since one that has failed before may have kept some room. */
static void fail_each(void (*prepare)(void), kin_status (*call)(void)) {
    prepare();
    buffer before = saved();
    size_t start = memory.allocations;
    assert_ok(call());
    size_t count = memory.allocations - start;
    buffer after = saved();
    ck_assert_uint_gt(count, 0);
    for (size_t n = 1; n <= count; n++) {
        prepare();
        counter_fail_at(&memory, n);
        kin_status status = call();
        ck_assert(counter_disarm(&memory));
        ck_assert_msg(status == KIN_ERR_MEMORY, "allocation %zu gives %d: %.500s", n, (int)status,
                      kin_error(world));
        assert_saves_as(&before);
        assert_ok(call());
        assert_saves_as(&after);
    }
    buffer_free(&before);
    buffer_free(&after);
    buffer_free(&save);
}

static kin_status load_pack(void) {
    return try_typed(OLD_FIELDS, PROTOTYPES);
}

static kin_status load_save(void) {
    return try_save(&save);
}

START_TEST(a_load_is_all_or_nothing) {
    fail_each(open_default_world, load_pack);
    fail_each(start_playing, load_save);
}
END_TEST

static kin_status edit_entity(void) {
    return set_entity(entity, "T.v", EDIT);
}

static kin_status edit_prototype(void) {
    return set_proto("a", "T.v", EDIT);
}

static kin_status edit_by_path(void) {
    return set_proto("m", "T.v.effects[1].of[0].amount", "{'add': 1}");
}

static kin_status clone_entity(void) {
    return STATUS_OF(kin_clone(world, entity));
}

START_TEST(so_is_an_edit_or_a_clone) {
    fail_each(start_playing, edit_entity);
    fail_each(start_playing, edit_prototype);
    fail_each(start_playing, edit_by_path);
    fail_each(start_playing, clone_entity);
}
END_TEST

static kin_status convert(void) {
    return try_typed(FIELDS(SET("'text'"), OPTIONAL("'dice'")), PROTOTYPES);
}

static kin_status keep_component(void) {
    return try_pack("{'types': {'Damage': 'u8'}, 'prototypes': {'a': {}}}");
}

START_TEST(so_is_an_upgrade) {
    fail_each(start_playing, convert);
    fail_each(start_playing, keep_component);
}
END_TEST

SUITE("memory for types", NULL, close_world, a_load_is_all_or_nothing, so_is_an_edit_or_a_clone,
      so_is_an_upgrade)
