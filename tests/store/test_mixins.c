/* Mixins during play, a rule at a time. test_mixin_model.c tries them together. */
#include "store/armoury.h"

#define PACK(sword, more)                                                                        \
    "{'types': {'Effect': {'type': 'variant', 'cases': {'sleep': {},"                            \
    "   'heal': {'amount': 'i32'}}}},"                                                           \
    " 'components': {'Brain': {'policy': 'copy', 'fields': {'fear': 'i32'}},"                    \
    "  'Gear': {'fields': {'tags': {'type': 'list', 'of': 'text'}, 'hit': 'dice',"               \
    "   'resist': {'type': 'map', 'of': 'u8'}, 'use': 'Effect', 'foe': 'entity',"                \
    "   'charge': {'type': 'optional', 'of': 'i32'}}}},"                                         \
    " 'kinds': {'Fighter': {'requires': ['Stats']}},"                                            \
    " 'appearances': {'vials': {'of': 'vial', 'looks': [{'Name': {'text': 'red vial'}}]}},"      \
    " 'prototypes': {"                                                                           \
    "  'sword': {'Name': {'text': 'sword', 'plural': 'swords'}, 'Stats': " sword ","             \
    "   'Gear': {'tags': ['sharp'], 'hit': '1d6', 'resist': {'cold': 200}}},"                    \
    "  'hero': {'kind': 'Fighter', 'Stats': {'power': 10}, 'Brain': {'fear': 1}},"               \
    "  'ring': {}, 'vial': {'abstract': true},"                                                  \
    "  'cure': {'parent': 'vial', 'Name': {'text': 'cure'}},"                                    \
    "  'mithril': {'abstract': true, 'Name': {'text': {'wrap': 'mithril {}'}},"                  \
    "   'Stats': {'weight': {'scale': 0.5}}},"                                                   \
    "  'flaming': {'abstract': true, 'order': 1, 'Name': {'text': {'wrap': 'flaming {}'}},"      \
    "   'Burns': {}},"                                                                           \
    "  'plus': {'abstract': true, 'order': 2, 'secret': true,"                                   \
    "   'Name': {'text': {'wrap': '+{n} {}'}}, 'Stats': {'power': {'add': 1}}},"                 \
    "  'might': {'abstract': true, 'Stats': {'power': {'add': 2}}},"                             \
    "  'rage': {'abstract': true, 'order': 1, 'Stats': {'power': {'scale': 2}}},"                \
    "  'heavy': {'abstract': true, 'Stats': {'weight': {'add': 250}},"                           \
    "   'Gear': {'resist': {'cold': {'add': 100}}}},"                                            \
    "  'burden': {'abstract': true},"                                                            \
    "  'light': {'abstract': true, 'parent': 'burden', 'Stats': {'weight': {'add': -100}},"      \
    "   'Gear': {'resist': {'cold': {'add': -100}}}},"                                           \
    "  'holy': {'abstract': true, 'Gear': {'tags': {'append': ['holy']}, 'hit': {'add': 2},"     \
    "   'resist': {'fire': 50}, 'use': {'type': 'heal', 'amount': 3}, 'charge': 4}},"            \
    "  'greater_might': {'abstract': true, 'parent': 'might', 'Stats': {'power': {'add': 10}}}," \
    "  'ghost': {'abstract': true, 'order': 9, 'Stats': null, 'Brain': null}}" more "}"

#define USUAL "{'power': 8, 'weight': 40}"
#define assert_field(entity, path, json) ck_assert_str_eq(field(entity, path), json)
#define assert_power(entity, wanted) ck_assert_int_eq(kin_get(world, entity, Stats)->power, wanted)

static void open_armoury(void) {
    world_schema = &armoury;
    open_world(0);
    stock(PACK(USUAL, ""));
}

static void set(kin_entity entity, const char *path, const char *value) {
    assert_ok(kin_set_field(world, entity, path, value));
}

START_TEST(mixins_apply_by_order_and_a_secret_waits_to_be_revealed) {
    kin_entity sword = spawn("sword");
    const char *ids[] = {"plus", "flaming", "plus", "mithril"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) mix(sword, ids[i]);
    ck_assert_str_eq(kin_name(world, sword), "flaming mithril sword");
    assert_field(sword, "Stats", "{\"power\":10,\"weight\":20}");
    ck_assert(kin_get(world, sword, Burns) && !kin_owns(world, sword, Stats));
    assert_ok(kin_reveal(world, sword));
    assert_ok(kin_collect(world));
    save_and_load();
    assert_field(sword, "Name.plural", "\"+2 flaming mithril swords\"");
    ck_assert_str_eq(id_of(sword), "sword");
    ck_assert_str_eq(kin_proto_id(world, kin_mixin(world, sword, 1, NULL)), "flaming");
    ck_assert(kin_revealed(world, sword) && !kin_mixin(world, sword, 4, NULL).bits);
}
END_TEST

START_TEST(text_that_the_entity_wrote_is_not_wrapped) {
    kin_entity named = spawn("sword"), noted = spawn("sword"), later = spawn("sword");
    assert_ok(kin_rename(world, named, "Sting"));
    set(noted, "Name.description", "old");
    KIN_EACH_ENTITY (world, e) mix(e, "flaming");
    assert_ok(kin_rename(world, later, "Glamdring"));
    assert_ok(kin_proto_rename(world, proto("sword"), "blade"));
    save_and_load();
    KIN_EACH_ENTITY (world, e) mix(e, "mithril");
    ck_assert_str_eq(kin_name(world, named), "Sting");
    ck_assert_str_eq(kin_name(world, noted), "flaming mithril sword");
    ck_assert_str_eq(kin_name(world, later), "Glamdring");
}
END_TEST

START_TEST(training_under_a_bonus_is_kept) {
    kin_entity hero = spawn("hero");
    Stats *stats = kin_mut(world, hero, Stats), bare;
    stats->power = 12;
    mix(hero, "might");
    mix(hero, "rage");
    ck_assert_int_eq(stats->power++, 28);
    ck_assert(kin_bare(world, hero, Stats, &bare) && bare.power == 12);
    unmix(hero, "rage");
    ck_assert_int_eq(stats->power, 15);
    unmix(hero, "might");
    ck_assert_int_eq(stats->power, 13);
}
END_TEST

START_TEST(a_last_edit_reaches_within_every_type) {
    kin_entity sword = spawn("sword");
    mix(sword, "holy");
    set(sword, "Gear.tags", "[\"holy\", \"old\"]");
    set(sword, "Gear.hit", "1d6+3");
    set(sword, "Gear.resist", "{\"fire\": 60, \"cold\": null, \"acid\": 1}");
    set(sword, "Gear.use.amount", "5");
    set(sword, "Gear.charge", "3");
    mix(sword, "holy");
    assert_field(sword, "Gear.tags", "[\"holy\",\"holy\",\"old\"]");
    save_and_load();
    stock(PACK(USUAL, ""));
    unmix(sword, "holy");
    unmix(sword, "holy");
    assert_field(sword, "Gear",
                 "{\"tags\":[\"old\"],\"hit\":\"1d6+1\",\"resist\":{\"acid\":1,\"fire\":10},"
                 "\"use\":{\"type\":\"sleep\"},\"foe\":null,\"charge\":-1}");
}
END_TEST

START_TEST(a_result_is_held_once_after_all_the_mixins) {
    kin_entity sword = spawn("sword");
    mix(sword, "heavy");
    assert_field(sword, "Stats.weight", "255");
    mix(sword, "light");
    assert_field(sword, "Stats.weight", "190");
    assert_field(sword, "Gear.resist", "{\"cold\":200}");
}
END_TEST

START_TEST(a_mixin_applies_each_time_and_its_ancestors_once) {
    kin_entity hero = spawn("hero");
    for (int i = 0; i < 3; i++) mix(hero, "greater_might");
    assert_power(hero, 42);
}
END_TEST

START_TEST(a_removed_component_comes_back_unless_the_kind_needs_it) {
    kin_entity hero = spawn("hero"), sword = spawn("sword");
    assert_fails(kin_mix(world, hero, proto("ghost"), NO_SOURCE), KIN_ERR_KIND, "requires Stats");
    assert_fails(kin_unmix(world, hero, proto("ghost"), NO_SOURCE), KIN_ERR_NOT_FOUND, "not mixed");
    set(sword, "Stats.power", "30");
    set(sword, "Brain", "{\"fear\": 7}");
    mix(sword, "ghost");
    save_and_load();
    ck_assert_ptr_null(kin_get(world, sword, Stats));
    assert_ok(kin_set_parent(world, sword, proto("hero")));
    assert_power(sword, 30);
    assert_field(sword, "Brain", "");
    unmix(sword, "ghost");
    assert_field(sword, "Brain.fear", "7");
}
END_TEST

START_TEST(what_only_a_mixin_gave_goes_with_it_unless_it_was_set) {
    kin_entity copied = spawn("ring"), given = spawn("ring"), removed = spawn("ring");
    KIN_EACH_ENTITY (world, e) mix(e, "might");
    kin_mut(world, copied, Stats)->weight = 3;
    assert_ok(kin_set(world, given, Stats, {5, 3}));
    assert_ok(kin_remove(world, removed, Stats));
    KIN_EACH_ENTITY (world, e) mix(e, "might");
    ck_assert(!kin_get(world, removed, Stats) && !kin_bare(world, copied, Stats, &(Stats){0}));
    save_and_load();
    stock(PACK(USUAL, ""));
    for (int i = 0; i < 2; i++)
        KIN_EACH_ENTITY (world, e) unmix(e, "might");
    ck_assert_ptr_null(kin_get(world, copied, Stats));
    assert_field(given, "Stats", "{\"power\":3,\"weight\":3}");
}
END_TEST

START_TEST(a_clone_has_the_mixins_and_its_own_sources) {
    kin_entity hero = spawn("hero"), bag = spawn("ring"), ring = spawn("ring"), source;
    assert_ok(kin_put(world, bag, hero));
    assert_ok(kin_put(world, ring, bag));
    assert_ok(kin_mix(world, hero, proto("might"), ring));
    assert_fails(kin_unmix(world, hero, proto("might"), NO_SOURCE), KIN_ERR_NOT_FOUND, "mean @3");
    kin_entity twin = kin_clone(world, hero);
    ck_assert(kin_equal(world, hero, twin) && kin_mixin(world, twin, 0, &source).bits);
    ck_assert(kin_alive(world, source) && !kin_same(source, ring));
    assert_ok(kin_reveal(world, twin));
    ck_assert(!kin_equal(world, hero, twin));
    assert_ok(kin_take_out(world, bag));
    assert_power(hero, 10);
    assert_power(twin, 12);
}
END_TEST

START_TEST(the_bare_value_follows_identifying) {
    kin_entity plain = spawn("cure"), copied = spawn("cure");
    KIN_EACH_ENTITY (world, e) mix(e, "flaming");
    set(copied, "Name.description", "warm");
    ck_assert_str_eq(kin_name(world, copied), "flaming red vial");
    assert_ok(kin_identify(world, proto("cure")));
    ck_assert_str_eq(kin_name(world, plain), "flaming cure");
    assert_field(copied, "Name",
                 "{\"text\":\"flaming cure\",\"plural\":\"\",\"description\":\"warm\"}");
}
END_TEST

START_TEST(an_upgrade_keeps_renames_or_cuts_a_mixin) {
    kin_entity sword = spawn("sword");
    const char *ids[] = {"might", "rage", "plus"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) mix(sword, ids[i]);
    stock("{'renames': {'prototypes': {'rage': null, 'might': 'vigour'}}, 'prototypes': {"
          " 'sword': {'Stats': {'power': 20}},"
          " 'vigour': {'abstract': true, 'Stats': {'power': {'add': 5}}}}}");
    assert_power(sword, 26);
    ck_assert(kin_mixin(world, sword, 1, NULL).bits && !kin_mixin(world, sword, 2, NULL).bits);
}
END_TEST

static void churn(kin_entity entity, kin_entity source, int rounds) {
    kin_proto plus = proto("plus"), holy = proto("holy");
    for (int round = 0; round < rounds; round++) {
        int failed = 0;
        for (int i = 0; i < 20; i++) failed |= (int)kin_mix(world, entity, plus, NO_SOURCE);
        failed |= (int)kin_mix(world, entity, holy, source);
        for (int i = 0; i < 20; i++) failed |= (int)kin_unmix(world, entity, plus, NO_SOURCE);
        if (failed || kin_unmix(world, entity, holy, source)) ck_abort_msg("%s", kin_error(world));
    }
}

START_TEST(mixing_and_unmixing_leave_the_memory_and_the_save_as_they_were) {
    kin_entity sword = spawn("sword"), ring = spawn("ring");
    set(sword, "Stats.power", "12");
    assert_ok(kin_reveal(world, sword));
    buffer before = saved();
    churn(sword, ring, 3);
    size_t bytes = memory.live_bytes;
    churn(sword, ring, 200);
    ck_assert_uint_eq(memory.live_bytes, bytes);
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_save_with_unsound_mixins_is_refused) {
    kin_entity hero = spawn("hero"), ring = spawn("ring");
    set(hero, "Stats.power", "12");
    assert_ok(kin_mix(world, hero, proto("might"), ring));
    const char *edits[][3] = {{"\"@2:1\"", "\"@2:0\"", "not alive"},
                              {"\"@2:1\"", "\"@9:1\"", "a live entity"},
                              {"{\"proto\":\"might\",", "{", "needs a \"proto\""},
                              {"\"proto\":\"might\"", "\"proto\":\"mihgt\"", "did you mean"},
                              {"\"bare\":{\"Stats\"", "\"bare\":{\"Burns\"", "not owned"},
                              {"{\"value\":{\"power\"", "{\"set\":{\"power\"", "kept aside"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        ck_assert_int_ne(try_edited(edits[i][0], edits[i][1]), KIN_OK);
        assert_contains(kin_error(world), edits[i][2]);
    }
    assert_power(hero, 14);
}
END_TEST

START_TEST(a_wrap_edits_text_in_data_too) {
    open_world(0);
    stock("{'components': {'order': {}}, 'prototypes': {"
          " 'rat': {'Name': {'text': 'rat', 'plural': 'rats'}, 'order': {}},"
          " 'big': {'parent': 'rat', 'Name': {'text': {'wrap': '{n} big {}'},"
          "  'description': {'wrap': 'very {}'}}}}}");
    kin_entity rat = spawn("big");
    assert_ok(kin_proto_set_field(world, proto("big"), "Name", "{\"text\": {\"wrap\": \"{}!\"}}"));
    save_and_load();
    assert_field(rat, "Name",
                 "{\"text\":\"1 big rat!\",\"plural\":\"1 big rats!\",\"description\":\"\"}");
    assert_field(rat, "order", "{}");
    assert_refused("{'prototypes': {'a': {'Name': {'text': {'wrap': 'big'}}}}}", "with {}");
    assert_refused("{'prototypes': {'a': {'Name': {'text': {'warp': '{}'}}}}}", "\"wrap\"");
}
END_TEST

SUITE("mixins", open_armoury, close_world, mixins_apply_by_order_and_a_secret_waits_to_be_revealed,
      text_that_the_entity_wrote_is_not_wrapped, training_under_a_bonus_is_kept,
      a_last_edit_reaches_within_every_type, a_result_is_held_once_after_all_the_mixins,
      a_mixin_applies_each_time_and_its_ancestors_once,
      a_removed_component_comes_back_unless_the_kind_needs_it,
      what_only_a_mixin_gave_goes_with_it_unless_it_was_set,
      a_clone_has_the_mixins_and_its_own_sources, the_bare_value_follows_identifying,
      an_upgrade_keeps_renames_or_cuts_a_mixin,
      mixing_and_unmixing_leave_the_memory_and_the_save_as_they_were,
      a_save_with_unsound_mixins_is_refused, a_wrap_edits_text_in_data_too)
