/* What gives way so that an upgrade can go on, and the renames that spare a loss. */
#include "upgrade/upgraded.h"

#define ONE(fields, protos, more) \
    "{'components': {'T': {'fields': {" fields "}}}, 'prototypes': {" protos "}, " more "}"
#define MOODS(values) "{'type': 'enum', 'values': [" values "]}"
#define LIST(of) "{'type': 'list', 'of': " of "}"
#define SMALL "{'type': 'i32', 'max': 9}"
#define CASES(cases) "{'type': 'variant', 'cases': {" cases "}}"

static kin_status reload_with(kin_status (*load)(kin_world *, const kin_load_desc *),
                              const char *pack, bool strict) {
    buffer text = requoted(pack);
    kin_source source = {"a.json", text.bytes, text.size};
    kin_status status =
        load(world, &(kin_load_desc){.packs = &source, .pack_count = 1, .strict = strict});
    buffer_free(&text);
    return status;
}

START_TEST(bounds_hold_within_lists_maps_and_cases) {
#define NESTED(of)                                                 \
    ONE("'l': " LIST(of) ", 'm': {'type': 'map', 'of': " of        \
                         "}, 'v': " CASES("'hit': {'n': " of "}"), \
        "'a': {}", "")
    open_with(NESTED("'i32'"));
    edit_proto("a", "T", "{'l': [1, 50], 'm': {'x': 60, 'y': 2}, 'v': {'n': 70}}");
    ck_assert_int_eq(reload_with(kin_load_from, NESTED(SMALL), true), KIN_ERR_DATA);
    upgrade_warning(NESTED(SMALL), "a: T.m[x]: wanted at most 9, found 60");
    assert_field(spawn("a"), "T", "{'l':[1,9],'m':{'x':9,'y':2},'v':{'type':'hit','n':9}}");
}
END_TEST

START_TEST(a_prototype_that_leaves_its_family_leaves_the_fields_that_want_that) {
#define ITEM "{'type': 'proto', 'of': 'item'}"
#define QUIVER(arrow)                                          \
    ONE("'p': " ITEM ", 's': {'type': 'set', 'of': " ITEM "}", \
        "'item': {}, 'bow': {}, 'dart': {'parent': 'item'}, 'arrow': {" arrow "}", "")
    open_with(QUIVER("'parent': 'item'"));
    edit_proto("bow", "T", "{'p': 'arrow', 's': ['arrow', 'dart']}");
    upgrade_warning(QUIVER(""), "bow: T.p: wanted a descendant");
    assert_field(spawn("bow"), "T", "{'p':null,'s':['dart']}");
}
END_TEST

START_TEST(an_edit_of_an_element_or_a_case_that_is_not_there_is_dropped) {
#define WAND(value)                                                                           \
    ONE("'n': 'i32', 'l': " LIST("'i32'") ", 'v': " CASES("'hit': {'n': 'i32'}, 'miss': {}"), \
        "'a': {'T': " value "}", "")
    open_with(WAND("{'l': [1, 2]}"));
    edit_proto("a", "T.l[0]", "7");
    edit_proto("a", "T.l[1]", "8");
    edit_proto("a", "T", "{'n': 5, 'v': {'n': 3}}");
    upgrade_warning(WAND("{'l': [1], 'v': 'miss'}"), "a: T.l[1]: there is no such element");
    assert_field(spawn("a"), "T", "{'n':5,'l':[7],'v':{'type':'miss'}}");
}
END_TEST

START_TEST(a_mixin_that_overflows_in_one_user_is_unchanged_for_another) {
#define DRAINED(start, more)                                                              \
    ONE("'n': 'u8'",                                                                      \
        "'weak': {'abstract': true, 'T': {'n': {'add': -20}}}, 'rat': {'T': {'n': " start \
        "}}, 'ox': {'T': {'n': 90}}, 'calf': {'parent': 'ox', 'mixins': 'weak'}," more,   \
        "")
    open_with(DRAINED("30", "'runt': {'parent': 'rat', 'mixins': 'weak'}"));
    kin_entity runt = spawn("runt");
    upgrade_warning(DRAINED("5", ""), "the edit now sets it to 0");
    assert_field(runt, "T.n", "0");
    assert_field(spawn("calf"), "T.n", "70");
}
END_TEST

/* An abstract child of what can be spawned has its edits judged, unless it is part of a mixin. */
#define WEAKENED(start, more) \
    ONE("'n': 'u8'",          \
        "'rat': {'T': {'n': " start "}}, 'weak': {'parent': 'rat', 'abstract': true}," more, "")

START_TEST(a_mixin_that_has_lost_its_last_user_is_mended_too) {
    open_with(WEAKENED("30", "'runt': {'mixins': 'weak'}"));
    spawn("runt");
    edit_proto("weak", "T.n", "{'add': -20}");
    upgrade_warning(WEAKENED("5", ""), "weak: T.n");
}
END_TEST

START_TEST(a_parent_that_a_mixin_has_left_is_judged_by_itself) {
    open_with(WEAKENED("5", "'big': {'T': {'n': 50}}, 'mid': {'parent': 'big', 'abstract': true},"
                            "'sub': {'parent': 'mid', 'abstract': true}, 'ox': {'mixins': 'sub'}"));
    assert_ok(kin_proto_set_parent(world, proto("sub"), proto("weak")));
    assert_fails(kin_proto_set_field(world, proto("mid"), "T.n", "{\"add\": -60}"), KIN_ERR_VALUE,
                 "mid");
    assert_fails(kin_proto_set_parent(world, proto("sub"), proto("ox")), KIN_ERR_CYCLE, "cycle");
    edit_proto("weak", "T.n", "7");
    assert_field(spawn("ox"), "T.n", "7");
    save_and_load();
}
END_TEST

START_TEST(what_only_a_mixin_gives_is_settled_by_one_upgrade) {
#define GIFT(gift) ONE("'n': 'i32', 'm': 'i32'", "'a': {}, 'gift': {" gift "}", "")
    open_with(GIFT("'T': {'n': 3}"));
    kin_entity a = spawn("a");
    assert_ok(kin_mix(world, a, proto("gift"), KIN_NO_ENTITY));
    edit_entity(a, "T.n", "5");
    upgrade(GIFT("'T': {'m': 3}"));
    assert_field(a, "T", "{'n':2,'m':3}");
    upgrade("{'prototypes': {'a': {}, 'gift': {}}}");
    assert_field(a, "T", "");
}
END_TEST

START_TEST(a_kept_kit_loses_only_what_would_expand_too_far_and_keeps_to_new_bounds) {
    open_with(ONE("'n': 'i32'",
                  "'box': {'contains': [{'proto': 'bag', 'count': 5000}, {'proto': 'coin', "
                  "'T': {'n': 50}}]}, 'bag': {}, 'coin': {}",
                  ""));
    edit_proto("box", "T.n", "1");
    upgrade_warning(
        ONE("'n': " SMALL, "'bag': {'contains': {'proto': 'coin', 'count': 5000}}, 'coin': {}", ""),
        "box: the entry for bag is dropped");
    kin_entity box = spawn("box");
    ck_assert_str_eq(tree(box), "box(coin)");
    KIN_EACH_IN (world, coin, box) assert_field(coin, "T.n", "9");
}
END_TEST

START_TEST(a_parent_and_a_child_that_play_swapped_stay_so_when_another_choice_is_undone) {
#define SWAPPED(d) "{'prototypes': {'a': {}, 'b': {'parent': 'a'}, 'c': {}, 'd': {" d "}}}"
    open_with(SWAPPED(""));
    assert_ok(kin_proto_set_parent(world, proto("b"), KIN_NO_PROTO));
    assert_ok(kin_proto_set_parent(world, proto("a"), proto("b")));
    assert_ok(kin_proto_set_parent(world, proto("c"), proto("d")));
    upgrade_warning(SWAPPED("'parent': 'c'"), "c: the parent chosen during play, d,");
    ck_assert(kin_proto_same(kin_proto_parent(world, proto("a")), proto("b")));
}
END_TEST

#define MOODY(type, values, more) \
    ONE("'n': '" type "', 'k': 'i32', 'm': " MOODS(values), "'a': {'T': {'n': 4}}", more)

static kin_entity open_moody(kin_world_desc desc) {
    open_program(desc);
    stock(MOODY("i32", "'calm', 'wild'", ""));
    return spawn_with("a", "T", "{'n': 999, 'k': 1, 'm': 'wild'}");
}

START_TEST(a_loss_that_is_accepted_takes_the_inherited_value) {
    kin_entity a = open_moody((kin_world_desc){0});
    edit_proto("a", "T", "{'n': 500, 'k': 2}");
    const char *pack = MOODY("u8", "'calm'", "");
    assert_upgrade_refused(pack, "--accept-loss");
    ck_assert_int_eq(reload_with(kin_load_accept_loss, pack, true), KIN_ERR_DATA);
    assert_ok(reload_with(kin_load_accept_loss, pack, false));
    assert_says(kin_warnings(world), "'renames': {'values': {'T.m.wild'");
    assert_field(a, "T", "{'n':4,'k':1,'m':'calm'}");
    assert_field(spawn("a"), "T", "{'n':4,'k':2,'m':'calm'}");
}
END_TEST

static kin_status halve(kin_world *now, const kin_world *save, uint32_t from, void *user) {
    (void)from;
    char old[16];
    kin_entity a = *(const kin_entity *)user;
    ck_assert(kin_get_field(save, a, "T.n", old, sizeof old));
    ck_assert_str_eq(old, "999");
    return kin_set_field(now, a, "T.n", "255");
}

START_TEST(a_migration_step_that_is_due_gets_to_run) {
    kin_entity a = open_moody((kin_world_desc){.game_version = 1});
    buffer save = saved();
    open_program((kin_world_desc){.game_version = 2, .migrate = halve, .user = &a});
    assert_ok(load_into(world, &save, MOODY("u8", "'calm'", "")));
    assert_field(a, "T", "{'n':255,'k':1,'m':'calm'}");
    buffer_free(&save);
}
END_TEST

#define TYPED(values, cases, renames)                                                           \
    ONE("'m': 'Mood', 's': {'type': 'set', 'of': 'Mood'}, 'k': {'type': 'map', 'key': 'Mood', " \
        "'of': 'i32'}, 'v': " CASES(cases),                                                     \
        "'a': {}", "'types': {'Mood': " MOODS(values) "}, 'renames': {" renames "}")

START_TEST(values_and_cases_are_renamed_by_type_or_by_field_or_to_null) {
#define WILD                                                                                     \
    "{'m': 'wild', 's': ['wild', 'shy'], 'k': {'wild': 1, 'shy': 2}, 'v': {'type': 'hit', 'n': " \
    "3}}"
    open_with(TYPED("'calm', 'wild', 'shy'", "'miss': {}, 'hit': {'n': 'i32'}", ""));
    kin_entity a = spawn_with("a", "T", WILD);
    edit_proto("a", "T", WILD);
    upgrade(TYPED("'calm', 'mad', 'sad'", "'miss': {}, 'blow': {'power': 'i32'}",
                  "'values': {'Mood.wild': 'angry', 'Mood.angry': 'mad', 'T.k.wild': 'sad', "
                  "'Mood.shy': null, 'T.v.hit': 'blow'}, 'fields': {'T.v.hit.n': 'power'}"));
    ck_assert_str_eq(kin_warnings(world), "");
#define MAD "{'m':'mad','s':['mad'],'k':{'sad':1},'v':{'type':'blow','power':3}}"
    assert_field(a, "T", MAD);
    assert_field(spawn("a"), "T", MAD);
}
END_TEST

#define STATS                                                                                 \
    "{'components': {'Stats': {'fields': {'hp': 'i32', 'str': 'i32'}}, 'Health': {'fields': " \
    "{'max': 'i32'}}}, 'prototypes': {"                                                       \
    "'bat': {'Stats': {'hp': 10}, 'Health': {'max': 10}}, 'imp': {'Stats': {'hp': 6}},"       \
    "'cage': {'contains': {'proto': 'bat', 'Stats': {'hp': 2}, 'Health': {'max': 4}}}}}"
#define MOVED(stats, hp, more)                                                                    \
    "{'components': {" stats "'Health': {'fields': {'max': 'i32', 'hp': 'i64'}}}, 'prototypes': " \
    "{'bat': {'Health': {'hp': " hp ", 'max': 20}}},"                                             \
    " 'renames': {'fields': {'Stats.hp': 'Health.hp'" more "}}}"

START_TEST(a_field_moves_with_its_values_its_edits_and_its_marks) {
    static const char *const packs[][2] = {
        {MOVED("'Stats': {'fields': {'str': 'i32'}},", "3", ""),
         MOVED("'Stats': {'fields': {'str': 'i32'}},", "30", "")},
        {MOVED("", "3", ""), MOVED("", "30", "")}};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        open_with(STATS);
        kin_entity hurt = spawn_with("bat", "Stats.hp", "3"),
                   strong = spawn_with("bat", "Stats.str", "8");
        kin_entity imp = spawn("imp");
        spawn("cage");
        edit_proto("imp", "Stats.hp", "{'add': 1}");
        upgrade(packs[i][0]);
        upgrade(packs[i][1]);
        assert_field(hurt, "Health", "{'max':20,'hp':3}");
        assert_field(hurt, "Stats", "");
        assert_field(strong, "Health.hp", "30");
        assert_field(strong, "Stats.str", "8");
        assert_field(imp, "Health.hp", "7");
        KIN_EACH_IN (world, bat, spawn("cage")) assert_field(bat, "Health", "{'max':4,'hp':2}");
    }
}
END_TEST

START_TEST(a_component_whose_fields_all_move_is_not_kept) {
    open_with(STATS);
    kin_entity bat = spawn_with("bat", "Stats", "{'hp': 3, 'str': 8}");
    upgrade(MOVED("", "30", ", 'Stats.str': 'Health.max'"));
    ck_assert_str_eq(kin_warnings(world), "");
    assert_says(kin_changes(world), "moved field Stats.hp to Health.hp");
    assert_field(bat, "Health", "{'max':8,'hp':3}");
}
END_TEST

START_TEST(a_rename_spares_a_prototype_made_during_play) {
    open_with("{'prototypes': {'a': {}}}");
    kin_entity king = kin_spawn(world, kin_proto_new(world, "king", proto("a")));
    upgrade("{'prototypes': {'a': {}}, 'renames': {'prototypes': {'king': null}}}");
    upgrade("{'prototypes': {'a': {}}, 'renames': {'prototypes': {'king': 'a'}}}");
    ck_assert_str_eq(id_of(king), "king");
}
END_TEST

SUITE("giving way", open_default_world, close_world, bounds_hold_within_lists_maps_and_cases,
      a_prototype_that_leaves_its_family_leaves_the_fields_that_want_that,
      an_edit_of_an_element_or_a_case_that_is_not_there_is_dropped,
      a_mixin_that_overflows_in_one_user_is_unchanged_for_another,
      a_mixin_that_has_lost_its_last_user_is_mended_too,
      a_parent_that_a_mixin_has_left_is_judged_by_itself,
      what_only_a_mixin_gives_is_settled_by_one_upgrade,
      a_kept_kit_loses_only_what_would_expand_too_far_and_keeps_to_new_bounds,
      a_parent_and_a_child_that_play_swapped_stay_so_when_another_choice_is_undone,
      a_loss_that_is_accepted_takes_the_inherited_value, a_migration_step_that_is_due_gets_to_run,
      values_and_cases_are_renamed_by_type_or_by_field_or_to_null,
      a_field_moves_with_its_values_its_edits_and_its_marks,
      a_component_whose_fields_all_move_is_not_kept, a_rename_spares_a_prototype_made_during_play)
