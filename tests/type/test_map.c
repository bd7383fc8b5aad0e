/* Maps and sets. */
#include "type/typed.h"

#define COUNTS MAP("'i32'")
#define RESIST MAP_BY("'Damage'", "'i32'")
#define TEXTS SET("'text'")

START_TEST(keys_are_printed_in_their_order) {
    reads(COUNTS, "{'b': 1, 'B': 2, '': 3, '\xc3\xa9': 4}", "{'':3,'B':2,'b':1,'\xc3\xa9':4}");
    reads(RESIST, "{'cold': 1, 'cut': 2}", "{'cut':2,'cold':1}");
    reads(MAP_BY("'proto'", "'bool'"), "{'orc': true, 'bat': false}", "{'bat':false,'orc':true}");
    reads(MAP_BY("'i8'", "'u8'"), "{'10': 1, '-2': 2, '9': 3, '0': 4}",
          "{'-2':2,'0':4,'9':3,'10':1}");
    reads(MAP_BY("'u64'", "'u8'"), "{'18446744073709551615': 1, '4294967296': 2, '0': 3}",
          "{'0':3,'4294967296':2,'18446744073709551615':1}");
    reads(MAP_BY("'i64'", "'u8'"), "{'1': 1, '-1': 3, '-9223372036854775808': 2}",
          "{'-9223372036854775808':2,'-1':3,'1':1}");
    reads(COUNTS, "{}", "{}");
}
END_TEST

START_TEST(a_text_key_is_data_whatever_it_begins_with) {
    reads(COUNTS, "{'//': 1, '$schema': 2, ' a': 3, 'a': 4}", "{' a':3,'$schema':2,'//':1,'a':4}");
    reads(RESIST, "{'//': 'a comment', 'cut': 1}", "{'cut':1}");
    reads(MAP(LIST("'u8'")), "{'$reset': [1]}", "{'$reset':[1]}");
    reads("'Tree'", "{'$keys': {'$keys': {'$at': {'$cases': {}}}}}",
          "{'$keys':{'$keys':{'$at':{'$cases':{}}}}}");
    reads(OPTIONAL(COUNTS), "{'$value': 1}", "{'$value':1}");
    reads(MAP("'json'"), "{'$text': {'$text': 'a'}}", "{'$text':{'$text':'a'}}");
    reads(COUNTS, "{'add': 1, 'append': 2}", "{'add':1,'append':2}");
}
END_TEST

START_TEST(an_edit_merges_by_key) {
    turns(RESIST, "{'cut': 1, 'fire': 2}",
          "{'cut': null, 'fire': {'scale': 2}, 'cold': {'add': 3}}", "{'fire':4,'cold':3}");
    turns(MAP("{'type': 'u8', 'default': 7}"), "{'a': 1}", "{'b': {'add': 1}}", "{'a':1,'b':8}");
    turns(MAP(RECORD("'x': 'u8', 'y': 'u8'")), "{'a': {'x': 1}}", "{'a': {'y': 2}, 'b': {}}",
          "{'a':{'x':1,'y':2},'b':{'x':0,'y':0}}");
    turns(MAP(TEXTS), "{'a': ['x']}", "{'a': {'append': 'w'}}", "{'a':['w','x']}");
    turns("'Tree'", "{'a': {'b': {}, 'c': {}}}", "{'a': {'b': null}}", "{'a':{'c':{}}}");
    reads("{'type': 'map', 'of': 'u8', 'default': {'a': 1}}", "{'b': 2}", "{'a':1,'b':2}");
}
END_TEST

START_TEST(a_key_whose_value_would_be_null_goes) {
    turns(MAP("'proto'"), "{'a': 'orc'}", "{'a': null, 'b': 'bat'}", "{'b':'bat'}");
    reads(LIST(MAP(OPTIONAL("'u8'"))), "[{'a': null, 'b': 0}]", "[{'b':0}]");
    reads(LIST(COUNTS), "[{'a': null}]", "[{}]");
}
END_TEST

START_TEST(a_set_counts_repeats_once_and_keeps_its_order) {
    reads(TEXTS, "['b', 'a', 'b', '', 'B']", "['','B','a','b']");
    reads(SET("'Damage'"), "['cold', 'cut', 'cold']", "['cut','cold']");
    reads(SET("'i64'"), "[10, -1, 9, 10]", "[-1,9,10]");
    reads(SET("'proto'"), "['orc', 'bat']", "['bat','orc']");
    turns(TEXTS, "['a', 'b']", "'c'", "['c']");
    turns(TEXTS, "['b', 'd']", "{'remove': ['d'], 'append': ['b', 'a']}", "['a','b']");
}
END_TEST

START_TEST(removing_what_is_not_there_is_a_warning) {
    turns(RESIST, "{'cut': 1}", "{'fire': null}",
          "a.json:4:2: warning: b: T.v[fire]: cannot remove this key, which is not in the map\n");
    says(TEXTS, "['a']", "{'remove': 'b'}",
         "warning: b: T.v: cannot remove 'b', which is not in the set");
    says(RESIST, NULL, "{'Fire': 1}", "warning: b: taking");
}
END_TEST

START_TEST(an_error_says_where_and_what_was_meant) {
    turns(RESIST, NULL, "{'cut': 1, 'fier': 2}",
          "a.json:4:12: error: b: unknown T.v key 'fier'; did you mean 'fire'?\n");
    says(RESIST, NULL, "{'cut': 'x'}", "a.json:4:9: error: b: T.v[cut]: wanted an integer");
    says(COUNTS, NULL, "{'a': 1, 'a': 2}", "a.json:4:10: error: b: T.v: duplicate key 'a'");
    says(MAP_BY("'u8'", "'u8'"), NULL, "{'1': 1, '1.0': 2}", "duplicate key '1.0'");
    says(MAP_BY("'u8'", "'u8'"), NULL, "{'256': 1}", "from 0 to 255");
    says(MAP_BY("'proto'", "'u8'"), NULL, "{'orcc': 1}", "did you mean 'orc'?");
    says(COUNTS, NULL, "null", "'reset' starts one afresh");
    says(COUNTS, NULL, "[1]", "wanted an object of keys and their values");
    says(COUNTS, NULL, "{']': true}", "T.v[']']");
    says(SET("'Damage'"), NULL, "['cut', 'clod']", "did you mean 'cold'?");
    says(SET("'proto'"), NULL, "[null]", "wanted an element of the set, found null");
}
END_TEST

START_TEST(keys_and_values_keep_to_their_bounds) {
    says(MAP("{'type': 'u8', 'max': 5}"), "{'a': 5}", "{'a': {'add': 1}}",
         "T.v[a]: wanted at most 5, found 6");
    says(MAP_BY("{'type': 'u8', 'max': 5}", "'u8'"), NULL, "{'6': 1}", "wanted at most 5, found 6");
    says(SET("{'type': 'proto', 'of': 'orc'}"), NULL, "['bat']", "wanted a descendant of 'orc'");
}
END_TEST

START_TEST(only_some_types_can_be_keys) {
    says(MAP_BY("'f32'", "'u8'"), NULL, "{}",
         "a.json:2:24: error: T.v: wanted keys that are text, an enum, an integer or proto, found "
         "f32");
    says(SET("'Node'"), NULL, "[]", "wanted elements that are text");
    says("{'type': 'map', 'key': 'text'}", NULL, "{}", "the type map needs 'of'");
    reads(MAP_BY("'Mass'", "'u8'"), "{'12': 1}", "{'12':1}");
}
END_TEST

SUITE("map", NULL, close_world, keys_are_printed_in_their_order,
      a_text_key_is_data_whatever_it_begins_with, an_edit_merges_by_key,
      a_key_whose_value_would_be_null_goes, a_set_counts_repeats_once_and_keeps_its_order,
      removing_what_is_not_there_is_a_warning, an_error_says_where_and_what_was_meant,
      keys_and_values_keep_to_their_bounds, only_some_types_can_be_keys)
