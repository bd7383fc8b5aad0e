/* Variants and optionals. */
#include "type/typed.h"

#define EFFECT "'Effect'"
#define EFFECTS LIST(EFFECT)
#define BLINK "{'does':'blink','range':5,'safe':false}"

START_TEST(a_variant_is_printed_with_its_tag_and_all_its_fields) {
    reads(EFFECT, "{}", "{'does':'sleep'}");
    reads(EFFECT, "'blink'", BLINK);
    reads(EFFECT, "{'amount': 'd6', 'does': 'heal'}", "{'does':'heal','amount':'1d6'}");
    reads(EFFECT, "{'does': 'either', 'of': ['sleep', {'does': 'burn'}]}",
          "{'does':'either','of':[{'does':'sleep'},{'does':'burn','amount':0,'as':'fire'}]}");
    reads("{'type': 'variant', 'cases': {'a': {'n': 'u8'}}}", "{'n': 1}", "{'type':'a','n':1}");
    reads("{'type': 'Effect', 'default': 'blink'}", "{'range': 5}", BLINK);
}
END_TEST

START_TEST(a_tag_replaces_wherever_it_stands) {
    turns(EFFECT, "{'does': 'blink', 'range': 9, 'safe': true}", "{'does': 'blink'}", BLINK);
    turns(EFFECT, "{'does': 'blink', 'range': 9}", "'blink'", BLINK);
    turns(OPTIONAL(EFFECT), "{'does': 'blink', 'range': 9}", "'blink'", BLINK);
    turns(MAP(EFFECT), "{'a': {'does': 'blink', 'range': 9}}", "{'a': 'blink'}", "{'a':" BLINK "}");
    turns(RECORD("'e': " EFFECT), "{'e': {'does': 'blink', 'range': 9}}", "{'e': 'blink'}",
          "{'e':" BLINK "}");
    reads(LIST(RECORD("'e': {'type': 'Effect', 'default': {'does': 'blink', 'range': 9}}")),
          "[{'e': 'blink'}]", "[{'e':" BLINK "}]");
}
END_TEST

START_TEST(an_edit_with_no_tag_is_for_the_present_case) {
    turns(EFFECT, "'blink'", "{'range': {'add': 1}}", "{'does':'blink','range':6,'safe':false}");
    turns(EFFECT, "{'does': 'heal', 'amount': '2d6'}", "{'amount': {'add': 1}}",
          "{'does':'heal','amount':'2d6+1'}");
    turns(EFFECT, "'burn'", "{'amount': {'add': 1}}", "{'does':'burn','amount':1,'as':'fire'}");
    turns(EFFECT, "'either'", "{'of': {'append': 'sleep'}}",
          "{'does':'either','of':[{'does':'sleep'}]}");
    says(
        EFFECT, "'sleep'", "{'range': 1}",
        "a.json:4:1: error: b: T.v: the edit suits the case 'blink', but the case here is 'sleep'");
    says(EFFECT, "'burn'", "{'amount': 'd6'}", "the case here is 'burn'");
}
END_TEST

START_TEST(a_list_of_variants_is_spliced) {
    turns(EFFECTS, "['sleep', 'blink']", "{'remove': 'sleep', 'append': {'does': 'blink'}}",
          "[" BLINK "," BLINK "]");
    turns(EFFECTS, "['sleep']", "{'does': 'blink'}", "[" BLINK "]");
}
END_TEST

START_TEST(a_value_that_is_written_whole_gives_what_is_required) {
    says(EFFECT, NULL, "{'does': 'heal'}",
         "a.json:4:1: error: b: T.v (heal) needs the field 'amount'");
    says(EFFECTS, NULL, "['heal']", "T.v[0] (heal) needs the field 'amount'");
    says(EFFECTS, NULL, "[{'does': 'heal', 'amuont': 1}]", "did you mean 'amount'?");
    says(EFFECTS, NULL, "[{'range': 1}]", "found no 'does'");
    says(LIST(OPTIONAL(EFFECT)), NULL, "[{}]", "found no 'does'");
    says(EFFECT, NULL, "{'does': 'blink', 'range': {'add': 1}}", "is written whole");
    says(EFFECTS, NULL, "[{'does': 'heal', 'amount': {'add': 1}}]", "is written whole");
    says(EFFECT, NULL, "{'does': 'either', 'of': {'append': []}}", "is written whole");
    says(LIST("'text'"), NULL, "[{'wrap': 'a {}'}]", "is written whole");
#define NEEDY RECORD("'id': {'type': 'text', 'required': true}, 'n': 'u8'")
    says(LIST(NEEDY), NULL, "[{'n': 1}]", "T.v[0] needs the field 'id'");
    says(LIST(NEEDY), NULL, "{'append': [{'n': 1}]}", "needs the field 'id'");
    reads(NEEDY, "{'n': 1}", "{'id':'','n':1}");
    reads("{'type': 'Effect', 'default': 'heal'}", "{}", "{'does':'heal','amount':'0'}");
}
END_TEST

START_TEST(an_error_in_a_variant_names_what_was_meant) {
    says(EFFECT, NULL, "'blnik'",
         "a.json:4:1: error: b: unknown T.v case 'blnik'; did you mean 'blink'?");
    says(EFFECT, NULL, "{'does': 'blnik', 'range': 1}", "a.json:4:10: error");
    says(EFFECT, NULL, "{'does': 'sleep', 'range': 1}",
         "a.json:4:19: error: b: T.v (sleep) has no field 'range'");
    says(EFFECT, "'blink'", "{'rnage': 1}",
         "a.json:4:2: error: b: T.v (blink) has no field 'rnage'; did you mean 'range'?");
    says(EFFECT, "'blink'", "{'range': 300}",
         "a.json:4:11: error: b: T.v.range: wanted an integer");
    says(EFFECT, NULL, "{'does': 3}", "wanted a case, such as {'does': 'sleep', ...}, found 3");
    says(EFFECT, NULL, "null", "found null");
    says(EFFECT, NULL, "{'does': 'blink', 'does': 'sleep'}", "duplicate");
    says(EFFECT, NULL, "{'dose': 'blink'}", "did you mean 'does'?");
    says(EFFECTS, NULL, "[{'type': 'blink'}]",
         "a.json:4:3: error: b: T.v[0] has no field 'type'; did you mean 'does'?");
}
END_TEST

START_TEST(a_variant_is_declared_with_care) {
    says("{'type': 'variant', 'cases': {}}", NULL, "{}", "a variant needs at least one case");
    says("{'type': 'variant', 'cases': {'a': {'type': 'u8'}}}", NULL, "{}",
         "a field cannot be called 'type'");
    says("{'type': 'variant', 'cases': {'a': {}, 'a': {}}}", NULL, "{}", "duplicate case 'a'");
    says("{'type': 'variant', 'cases': ['a']}", NULL, "{}", "cases: wanted an object");
    says("{'type': 'variant', 'tag': '', 'cases': {'a': {}}}", NULL, "{}", "cannot be empty");
    reads("{'type': 'variant', 'tag': 'is', 'cases': {'a': {'type': 'u8'}}}", "{'type': 1}",
          "{'is':'a','type':1}");
}
END_TEST

START_TEST(an_optional_is_cleared_or_edited_from_its_default) {
#define SEVEN OPTIONAL("{'type': 'u8', 'default': 7}")
    reads(SEVEN, "null", "null");
    reads(SEVEN, "0", "0");
    reads(SEVEN, "{'add': 1}", "8");
    turns(SEVEN, "1", "{'add': 1}", "2");
    turns(SEVEN, "1", "null", "null");
    reads("'Node'", "{'next': {}}", "{'n':0,'next':{'n':0,'next':null}}");
    turns("'Node'", "{'next': {'n': 1}}", "{'next': {'next': {'n': 2}}}",
          "{'n':0,'next':{'n':1,'next':{'n':2,'next':null}}}");
    reads(OPTIONAL(LIST("'u8'")), "[]", "[]");
    reads(OPTIONAL(LIST("'u8'")), "{'append': 1}", "[1]");
    reads(OPTIONAL(MAP("'u8'")), "{}", "{}");
    reads(OPTIONAL("'text'"), "''", "''");
    turns(OPTIONAL("'proto'"), "'orc'", "null", "null");
    reads(OPTIONAL(OPTIONAL("'u8'")), "3", "3");
    reads(OPTIONAL("'json'"), "{'$value': 1}", "{'$value':1}");
    reads(LIST(SEVEN), "[null, 1]", "[null,1]");
    reads("{'type': 'optional', 'of': 'u8', 'default': 3}", "{'add': 1}", "4");
    says(OPTIONAL("{'type': 'u8', 'min': 1}"), NULL, "0", "T.v: wanted at least 1, found 0");
}
END_TEST

SUITE("variant", NULL, close_world, a_variant_is_printed_with_its_tag_and_all_its_fields,
      a_tag_replaces_wherever_it_stands, an_edit_with_no_tag_is_for_the_present_case,
      a_list_of_variants_is_spliced, a_value_that_is_written_whole_gives_what_is_required,
      an_error_in_a_variant_names_what_was_meant, a_variant_is_declared_with_care,
      an_optional_is_cleared_or_edited_from_its_default)
