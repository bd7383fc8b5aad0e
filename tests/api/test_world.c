/* A world's life, its errors, and the arguments that no call can use. */
#include "store/cave.h"
#include "support/scratch.h"

/* clang-format off */
#define Faulty_FIELDS(F) F(i32, max, "defualt": 10)
#define FAULTY_COMPONENTS(C) C(Faulty)
/* clang-format on */
FAULTY_COMPONENTS(KIN_STRUCT_)
KIN_DEFINE(faulty_schema, FAULTY_COMPONENTS)

START_TEST(a_world_needs_no_description) {
    kin_world *bare = kin_world_new(NULL);
    ck_assert_ptr_nonnull(bare);
    kin_entity entity = kin_create(bare);
    ck_assert_int_eq(kin_rename(bare, entity, "alone"), KIN_OK);
    ck_assert_str_eq(kin_name(bare, entity), "alone");
    ck_assert(kin_seed(bare) == 0 && kin_error_status(bare) == KIN_OK);
    ck_assert(!*kin_error(bare) && !*kin_warnings(bare) && !*kin_changes(bare));
    ck_assert_str_eq(kin_version(), KIN_VERSION);
    kin_world_free(bare);
    kin_world_free(NULL);
}
END_TEST

START_TEST(a_new_world_is_null_only_when_memory_runs_out) {
    const kin_schema *schemas[] = {&cave_schema, &faulty_schema};
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        counter own = {0};
        kin_world_desc desc = {.schema = schemas[i], .allocator = counter_allocator(&own)};
        kin_world *made = NULL;
        for (size_t n = 1; !made; n++) {
            counter_fail_at(&own, n);
            made = kin_world_new(&desc);
            ck_assert_msg(counter_disarm(&own) == !made, "allocation %zu", n);
            kin_world_free(made);
            ck_assert_uint_eq(own.live_blocks, 0);
        }
    }
}
END_TEST

static kin_visit stop(kin_world *visited, kin_entity entity, void *user) {
    (void)visited, (void)entity, (void)user;
    return KIN_STOP;
}

#define assert_broken(call) assert_fails(call, KIN_ERR_SCHEMA, "did you mean \"default\"")

START_TEST(with_a_bad_schema_every_call_fails_and_says_why) {
    buffer save = saved();
    world_schema = &faulty_schema;
    open_world(0);
    kin_entity entity = {1 << 24};
    assert_broken(kin_error_status(world));
    assert_broken(try_pack("{}"));
    assert_broken(try_save(&save));
    assert_broken(kin_save(world, scratch_path("save.json")));
    assert_broken(kin_save_to(world, buffer_write, &save));
    assert_broken(kin_write_schema(world, buffer_write, &save));
    assert_broken(STATUS_OF(kin_create(world)));
    assert_broken(STATUS_OF(kin_spawn(world, (kin_proto){1})));
    assert_broken(STATUS_OF(kin_proto_new(world, "imp", KIN_NO_PROTO)));
    assert_broken(STATUS_OF(kin_level_new(world, 1, 1, KIN_NO_PROTO)));
    assert_broken(STATUS_OF(text_of("text")));
    assert_broken(STATUS_OF(kin_list_of(world, char, "list", 4)));
    assert_broken(kin_set(world, entity, Health, {0}));
    assert_broken(kin_destroy(world, entity));
    assert_broken(kin_set_hooks(world, Name, NULL));
    assert_broken(kin_set_label(world, "hero", KIN_NO_ENTITY));
    assert_broken(kin_roll(world, "loot", 1, (kin_place){0}, NULL));
    assert_broken(kin_update(world, KIN_NO_ENTITY, stop, NULL));
    assert_broken(kin_collect(world));
    ck_assert(kin_random(world, "dice", 1, 1000000) == 1 && !kin_mut(world, entity, Health));
    ck_assert(!kin_get(world, entity, Health) && !kin_count(world) && !scratch_count());
    KIN_EACH (world, e, Creature) ck_abort_msg("a broken world has an entity");
    buffer_free(&save);
}
END_TEST

#define assert_undeclared(call) assert_fails(call, KIN_ERR_SCHEMA, "does not declare")

/* Its first component from data has the number that Health has in C, and another size. */
START_TEST(a_world_made_without_the_schema_knows_none_of_its_components) {
    world_schema = NULL;
    open_world(0);
    stock("{'components': {'Tiny': {}}, 'kinds': {'Speck': {'requires': ['Tiny']}},"
          " 'prototypes': {'dust': {'kind': 'Speck', 'Tiny': {}}}}");
    kin_entity dust = spawn("dust"), other = spawn("dust");
    kin_proto parent = proto("dust");
    assert_ok(kin_set_field(world, dust, "Tiny", "{}"));
    ck_assert(!kin_get(world, dust, Health) && !kin_owns(world, dust, Health));
    ck_assert(!kin_proto_get(world, parent, Health) && !kin_lost_value(world, Health));
    ck_assert(kin_kind_of(world, dust) == KIN_KIND_OTHER &&
              kin_equal_except(world, dust, other, Lore));
    KIN_EACH (world, e, Health) ck_abort_msg("it has Health");
    KIN_EACH_WHERE (world, e, KIN_WITH(Health)) ck_abort_msg("it has Health");
    KIN_EACH_WHERE (world, e, KIN_WITH(Creature)) ck_abort_msg("it is a Creature");
    assert_undeclared(kin_mut(world, dust, Health) ? KIN_OK : kin_error_status(world));
    assert_undeclared(kin_set(world, dust, Health, {0}));
    assert_undeclared(kin_remove(world, dust, Health));
    assert_undeclared(kin_revert(world, dust, Lore));
    assert_undeclared(kin_set_hooks(world, Health, NULL));
    assert_undeclared(kin_proto_set(world, parent, Health, {0}));
    assert_undeclared(kin_proto_remove(world, parent, Health));
    assert_undeclared(kin_proto_revert(world, parent, Health));
    assert_undeclared(STATUS_OF(kin_proto_new(world, "a", parent, KIN_VALUE(Health, {0}))));
    assert_undeclared(STATUS_OF(kin_proto_new(world, "a", parent, KIN_OF_KIND(Creature))));
}
END_TEST

START_TEST(an_error_lasts_until_the_next_failure) {
    ck_assert(!kin_spawn(world, proto("item")).bits);
    spawn("bat");
    stock(CAVE);
    ck_assert_str_eq(kin_error(world), "error: item is abstract, and cannot have entities\n");
    assert_fails(kin_roll(world, kin_error(world), 1, (kin_place){0}, NULL), KIN_ERR_NOT_FOUND,
                 "entities\\n");
    ck_assert_uint_eq(error_count(), 1);
}
END_TEST

#define assert_invalid(call) ck_assert_int_eq(call, KIN_ERR_VALUE)

static void assert_null_is_refused(kin_entity level) {
    const char *no_path = NULL, *path = "cave.json";
    assert_invalid(kin_load(world, NULL));
    assert_invalid(kin_load_pack(world, NULL));
    assert_invalid(kin_load_packs(world, NULL, 1));
    assert_invalid(kin_load_packs(world, &no_path, 1));
    assert_invalid(kin_upgrade(world, NULL, &path, 1));
    assert_invalid(kin_upgrade(world, path, NULL, 1));
    assert_invalid(kin_load_from(world, NULL));
    assert_invalid(kin_load_from(world, &(kin_load_desc){0}));
    assert_invalid(kin_load_from(world, &(kin_load_desc){.pack_count = 1}));
    assert_invalid(kin_save(world, NULL));
    assert_invalid(kin_save(world, ""));
    assert_invalid(kin_save_to(world, NULL, NULL));
    assert_invalid(kin_write_schema(world, NULL, NULL));
    assert_invalid(kin_set_label(world, NULL, level));
    assert_invalid(kin_update(world, level, NULL, NULL));
    assert_invalid(kin_roll(world, NULL, 1, (kin_place){0}, NULL));
    assert_invalid(kin_stamp(world, NULL, 1, level, 0, 0));
    assert_invalid(STATUS_OF(kin_level_from(world, NULL, 1)));
}

START_TEST(a_null_argument_is_refused_or_reads_as_absent) {
    kin_entity level = kin_level_from(world, "cell", 1);
    assert_changes_nothing(assert_null_is_refused(level));
    ck_assert(!kin_labelled(world, NULL).bits && !kin_has_table(world, NULL));
    ck_assert_int_eq(kin_map_size(world, NULL).width, 0);
}
END_TEST

START_TEST(the_c_schema_written_out_checks_a_pack_without_the_program) {
    buffer schema = new_text();
    assert_ok(kin_write_schema(world, buffer_write, &schema));
    ck_assert_ptr_null(strstr(schema.bytes, "Glyph"));
    const char *packs[] = {schema.bytes, CAVE};
    assert_ok(try_packs(packs, 2));
    world_schema = NULL;
    open_world(0);
    assert_ok(try_packs(packs, 2));
    ck_assert_str_eq(field(spawn("chief"), "Health"), "{\"hp\":10,\"max\":25}");
    buffer_free(&schema);
}
END_TEST

START_TEST(two_worlds_share_nothing) {
    kin_world *first = world;
    kin_entity entity = spawn("goblin");
    buffer save = saved();
    world = kin_world_new(&(kin_world_desc){.schema = &cave_schema});
    assert_ok(try_save(&save));
    ck_assert_uint_eq(kin_seed(world), 7);
    MUT(entity, Health)->hp = 1;
    assert_ok(kin_proto_rename(world, proto("goblin"), "imp"));
    assert_fails(kin_remove(world, entity, Health), KIN_ERR_KIND, "Health");
    kin_world_free(world);
    world = first;
    assert_saves_as(&save);
    ck_assert_str_eq(kin_error(world), "");
    buffer_free(&save);
}
END_TEST

SUITE("world", open_cave, close_world, a_world_needs_no_description,
      a_new_world_is_null_only_when_memory_runs_out,
      with_a_bad_schema_every_call_fails_and_says_why,
      a_world_made_without_the_schema_knows_none_of_its_components,
      an_error_lasts_until_the_next_failure, a_null_argument_is_refused_or_reads_as_absent,
      the_c_schema_written_out_checks_a_pack_without_the_program, two_worlds_share_nothing)
