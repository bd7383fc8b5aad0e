/* Manifests and "when": which files count, and in what order. */
#include "pack/mods.h"

#define TAG(tag) BAT("'Tags': {'all': {'append': '" tag "'}}")
#define WHEN(packs, prototypes) "{'when': " packs ", 'prototypes': {" prototypes "}}"
#define assert_tags(tags) assert_value("bat", "Tags.all", "['animal','small'," tags "]")

START_TEST(the_next_pack_is_the_first_that_waits_for_none) {
    put("a", MOD("a", ", 'after': ['c', 'absent']", TAG("a")));
    put("b", MOD("b", "", TAG("b")));
    put("c", MOD("c", "", TAG("c")));
    put("d", MOD("d", "", TAG("d")));
    put("plain", PROTOS(TAG("plain")));
    assert_quiet(load("a", "b", "plain", "base", "c", "d"));
    assert_tags("'plain','b','c','a','d'");
}
END_TEST

static kin_status require_version(const char *least) {
    char text[128];
    snprintf(text, sizeof text, "{'pack': {'id': 'a', 'requires': {'base': %s}}}", least);
    put("a", text);
    return load("a", "base");
}

START_TEST(versions_compare_number_by_number) {
    const char *met[] = {"1", "'1.9'", "'1.9.0'", "'01.08'", "0.99", "null"};
    const char *unmet[] = {"'1.10'", "1.10", "'1.9.1'", "2", "'1.99999999999999999999999'"};
    for (size_t i = 0; i < COUNT_OF(met); i++) assert_quiet(require_version(met[i]));
    for (size_t i = 0; i < COUNT_OF(unmet); i++)
        assert_one_error(require_version(unmet[i]), " or later, found 1.9");
    assert_one_error(require_version("'1.x'"), "wanted a version of numbers and dots");
}
END_TEST

START_TEST(an_error_between_packs_names_both_and_brings_no_others) {
    put("a", MOD("a", ", 'conflicts': 'b', 'after': 'c'", HP(1)));
    put("b", MOD("b", "", ""));
    put("c", MOD("c", ", 'after': 'a'", ""));
    put("twin", MOD("a", "", ""));
    assert_one_error(load("a"),
                     "a:1:34: error: pack 'a' requires pack 'base', which is not loaded");
    assert_one_error(load("base", "b", "a"), "pack 'a' conflicts with pack 'b'");
    assert_one_error(load("base", "a", "c"), "cycle: 'c' waits for 'a', which waits for 'c'");
    assert_one_error(load("base", "a", "twin"),
                     "twin:1:17: error: pack 'a' is a duplicate: the pack at a:1:17");
    put("base/pack.json", "{'pack': {'id': 'base'");
    assert_one_error(load("base", "a"), "base/pack.json:");
}
END_TEST

START_TEST(a_manifest_is_checked) {
    assert_one_error(try_pack("{'pack': {}}"), "a manifest needs an 'id'");
    assert_one_error(try_pack("{'pack': 'a'}"), "a manifest: wanted an object");
    assert_one_error(try_pack("{'pack': {'id': 'a', 'require': []}}"), "did you mean 'requires'?");
    assert_one_error(try_pack("{'pack': {'id': 'a', 'after': [1]}}"), "after: wanted a pack's id");
    assert_one_error(try_pack("{'pack': {'id': 'a'}, 'when': 'b'}"), "cannot have 'when'");
    put("base/second.json", "{" MANIFEST("other", "") "}");
    assert_one_error(load("base"), "found 'other' here and 'base' at base/pack.json");
}
END_TEST

START_TEST(a_file_with_when_counts_only_with_all_of_those_packs) {
    put("a", MOD("a", "", "'rex': {}"));
    put("b", "{'when': ['a', 'base'], 'renames': {'prototypes': {'old': 'rex'}},"
             " 'prototypes': {'calf': {'parent': 'rex'}}}");
    assert_quiet(load("base", "b"));
    ck_assert(!kin_proto_find(world, "calf").bits);
    assert_quiet(load("base", "b", "a"));
    proto("calf");
}
END_TEST

START_TEST(an_id_in_another_case_is_taken_with_a_warning) {
    put("a", WHEN("'Base '", TAG("a")));
    assert_warned(load("base", "a"), "taking pack 'Base ' as 'base'");
    assert_tags("'a'");
}
END_TEST

START_TEST(its_patches_come_after_all_of_theirs_and_no_later) {
    put("a/1.json", WHEN("'b'", TAG("a+b")));
    put("a/2.json", MOD("a", "", TAG("a")));
    put("b/1.json", WHEN("'c'", TAG("b+c")));
    put("b/2.json", MOD("b", "", TAG("b")));
    put("c", MOD("c", "", TAG("c")));
    put("d", MOD("d", "", TAG("d")));
    assert_quiet(load("base", "a", "b", "c", "d"));
    assert_tags("'a','b','c','b+c','a+b','d'");
    assert_quiet(load("base", "c", "b", "a", "d"));
    assert_tags("'c','b+c','b','a+b','a','d'");

    put("b/1.json", WHEN("'a'", TAG("b+a")));
    assert_quiet(load("base", "a", "b", "d"));
    assert_tags("'a','b','a+b','b+a','d'");
}
END_TEST

START_TEST(a_copy_of_a_file_of_patches_is_read_once) {
    put("a/tag.json", PROTOS(TAG("x")));
    put("a/tag (1).json", PROTOS(TAG("x")));
    put("b/tag.json", PROTOS(TAG("x")));
    assert_warned(load("base", "a", "b"),
                  "a/tag.json: warning: this file is a copy of a/tag (1).json");
    ck_assert_uint_eq(warning_count(), 1);
    assert_tags("'x','x'");
}
END_TEST

START_TEST(an_upgrade_names_a_pack_that_is_gone_or_older) {
    put("a", MOD("a", ", 'version': '1.10'", ""));
    assert_quiet(load("a", "base"));
    save_and_load();
    put("a", MOD("a", ", 'version': '1.11'", ""));
    assert_quiet(upgrade("base", "a"));
    put("a", MOD("a", ", 'version': '1.9'", ""));
    assert_warned(upgrade("base", "a"), "pack 'a' 1.11, and the one that is loaded is older: 1.9");
    assert_warned(upgrade("base"), "pack 'a' 1.9, which is not loaded");
    assert_quiet(upgrade("base"));
}
END_TEST

SUITE("manifests", begin_mods, end_mods, the_next_pack_is_the_first_that_waits_for_none,
      versions_compare_number_by_number, an_error_between_packs_names_both_and_brings_no_others,
      a_manifest_is_checked, a_file_with_when_counts_only_with_all_of_those_packs,
      an_id_in_another_case_is_taken_with_a_warning,
      its_patches_come_after_all_of_theirs_and_no_later, a_copy_of_a_file_of_patches_is_read_once,
      an_upgrade_names_a_pack_that_is_gone_or_older)
