#include "schema/desk.h"
#include "schema/path.h"
#include "support/suite.h"
#include "support/text.h"

#include <string.h>

static void read_field(const char *type) {
    buffer text = {.heap = &desk.heap};
    buffer_printf(&text, "{'A':{'fields':{'x':%s}}}", type);
    desk_clear();
    desk_components(text.bytes);
    buffer_free(&text);
}

/* `{'A':{'fields':{` and so on: `before`, `count` numbered items, then `after`. */
static void read_many(void (*read)(const char *), const char *before, const char *item_end,
                      int count, const char *after) {
    buffer text = {.heap = &desk.heap};
    buffer_add_string(&text, before);
    for (int i = 0; i < count; i++) buffer_printf(&text, "%s'n%d'%s", i ? "," : "", i, item_end);
    buffer_add_string(&text, after);
    desk_clear();
    read(text.bytes);
    buffer_free(&text);
}

static const char *const canonical_types[] = {
    "'bool'",
    "{'type':'i32','default':10,'min':1,'max':20,'doc':'Hit points'}",
    "{'type':'u8','min':1}",
    "{'type':'u64','default':'18446744073709551615'}",
    "{'type':'f32','default':-0.0,'max':'Infinity'}",
    "{'type':'f64','default':'NaN'}",
    "{'type':'text','default':'?'}",
    "{'type':'json','default':{'$a':[1]}}",
    "{'type':'proto','of':'ammo','default':'arrow'}",
    "{'type':'enum','values':['a','A','@'],'default':'A'}",
    "{'type':'record','fields':{}}",
    "{'type':'record','fields':{'a':{'type':'u8','min':1},'b':'u8'},'default':{'b':2}}",
    "{'type':'array','of':{'type':'i16','default':4},'size':2}",
    "{'type':'array','of':{'type':'i16','default':4},'size':2,'default':[0,0]}",
    "{'type':'list','of':{'type':'record','fields':{'b':'text'}},'default':[{'b':'x'}]}",
};

START_TEST(every_type_is_written_as_it_was_read) {
    for (size_t i = 0; i < COUNT_OF(canonical_types); i++) {
        read_field(canonical_types[i]);
        assert_same_text(desk_messages(), "");
        const char *written = desk_written("A");
        assert_contains(written, canonical_types[i]);
        ck_assert_uint_eq(strlen(written),
                          strlen(canonical_types[i]) + strlen("{'fields':{'x':}}"));
    }
}
END_TEST

START_TEST(what_says_nothing_is_not_written) {
    desk_components("{'A':{'policy':'inherit','fields':{'//':1,'x':{'type':'i8','default':0}}},"
                    "'B':{'fields':{},'doc':'A tag','policy':'copy'}}");
    assert_same_text(desk_written("A"), "{'fields':{'x':'i8'}}");
    assert_same_text(desk_written("B"), "{'policy':'copy','doc':'A tag'}");
}
END_TEST

static bool follow(const char *path, path_cursor *cursor) {
    return path_begin(&desk.reading.context, NULL, path, cursor) &&
           path_follow(&desk.reading.context, cursor);
}

START_TEST(layout_leaves_and_defaults_are_those_of_a_c_struct) {
    struct twin {
        bool flag;
        struct {
            uint8_t count;
            double odds;
        } dice;
        int16_t resist[3];
    };
    desk_components("{'A':{'fields':{'flag':'bool','dice':{'type':'record','default':{'odds':0.5},"
                    "'fields':{'count':{'type':'u8','default':2},'odds':'f64'}},"
                    "'resist':{'type':'array','size':3,'of':{'type':'i16','default':7}}}}}");
    const component *a = desk_component("A");
    ck_assert_uint_eq(a->type->size, sizeof(struct twin));
    ck_assert_uint_eq(a->type->leaf_count, 4);
    ck_assert_str_eq(a->leaves[2].path, "A.dice.odds");
    ck_assert_uint_eq(a->leaves[2].offset, offsetof(struct twin, dice.odds));
    const struct twin *initial = a->type->initial;
    ck_assert(initial->dice.count == 2 && initial->dice.odds == 0.5 && initial->resist[2] == 7);

    path_cursor found;
    ck_assert(follow("A.dice.odds", &found) && found.type->tag == TYPE_F64);
    ck_assert(found.component == 1 && found.key == 2 &&
              found.value == (const void *)&initial->dice.odds);
    ck_assert(follow("A", &found) && found.type == a->type);
    static const char *const absent[] = {"", "a", "A.", "A.dice.x", "A.flag.x", "A..flag"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) ck_assert(!follow(absent[i], &found));
}
END_TEST

START_TEST(a_faulty_type_gets_one_error_and_keeps_its_field) {
    static const struct {
        const char *type, *message;
    } cases[] = {
        {"'txet'", "A.x: unknown type 'txet'; did you mean 'text'?"},
        {"'string'", "did you mean 'text'?"},
        {"10", "wanted the name of a type, such as 'i32', found 10"},
        {"{'default':1}", "wanted a 'type'"},
        {"'list'", "the type list needs 'of'"},
        {"{'type':'array','of':'u8'}", "the type array needs 'size'"},
        {"{'type':'i8','mni':1}", "has no key 'mni'; did you mean 'min'?"},
        {"{'type':'text','min':1}", "'min' does not suit the type text"},
        {"{'type':'list','of':'u8','max':1}", "options go inside 'of'"},
        {"{'type':'i8','min':5,'max':4}", "max: wanted at least 5, found 4"},
        {"{'type':'i8','max':200}", "200"},
        {"{'type':'f32','min':'NaN'}", "min: wanted a number"},
        {"{'type':'i8','min':1,'default':0}", "default: wanted at least 1, found 0"},
        {"{'type':'list','of':{'type':'u8','max':1},'default':[2]}", "found 2"},
        {"{'type':'record','fields':{'a':{'type':'u8','min':1}},'default':{'a':0}}", "A.x.a: def"},
        {"{'type':'enum','values':[]}", "at least one value"},
        {"{'type':'enum','values':['a','a']}", "duplicate enum value 'a'"},
        {"{'type':'enum','values':['a','']}", "cannot be empty"},
        {"{'type':'enum','values':[1],'default':1}", "wanted text in quotes, found 1"},
        {"{'type':'record','fields':['a']}", "wanted an object such as {'hp': 'i32'}"},
        {"{'type':'record','fields':{'a':'u8','a':'u8'}}", "duplicate field 'a'"},
        {"{'type':'record','fields':{'a.b':'u8'}}", "cannot contain"},
        {"{'type':'array','of':'u8','size':0}", "from 1 to 65536, found 0"},
        {"{'type':'array','of':'u8','size':4294967297}", "from 1 to 65536"},
        {"{'type':'array','of':'u16','size':32769}", "the limit is 65536 bytes"},
        {"{'type':'proto','of':'amo'}", "unknown prototype 'amo'; did you mean 'ammo'?"},
        {"{'type':'i8','doc':1}", "doc: wanted text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        read_field(cases[i].type);
        uint32_t errors = desk.report.errors;
        assert_contains(desk_messages(), cases[i].message);
        ck_assert_msg(errors == 1, "%s: %u errors", cases[i].type, (unsigned)errors);
        ck_assert_uint_eq(desk_component("A")->type->names.count, 1);
    }
}
END_TEST

START_TEST(a_save_may_name_an_ancestor_that_it_lacks) {
    desk.reading.status = KIN_ERR_DAMAGED;
    read_field("{'type':'proto','of':'gone'}");
    assert_same_text(desk_messages(), "");
    ck_assert_str_eq(desk_component("A")->leaves[0].type->ancestor, "gone");
}
END_TEST

START_TEST(a_component_cannot_be_named_like_a_directive_or_a_path) {
    desk_components("{'Parent':{},'Count':{}}");
    ck_assert_uint_eq(desk.report.errors, 0);
    desk_components("{'parent':{},'count':{},'a.b':{},'a=b':{},'a[':{},'@a':{},'':{}}");
    ck_assert_uint_eq(desk.report.errors, 7);
    assert_contains(desk_messages(), "t.json:1:2: error: component 'parent': the name is reserved");
}
END_TEST

static void assert_one_error(const char *part) {
    ck_assert_uint_eq(desk.report.errors, 1);
    assert_contains(desk_messages(), part);
}

START_TEST(counts_are_accepted_up_to_their_limits_and_no_further) {
    for (int extra = 0; extra <= 2; extra += 2) {
        read_many(desk_components, "{'A':{'fields':{", ":'u8'", KIN_MAX_FIELDS + extra, "}}}");
        if (extra) assert_one_error("too many fields");
        read_many(desk_components, "{", ":{}", KIN_MAX_COMPONENTS - 1 + extra, "}");
        if (extra) assert_one_error("too many components");
        read_many(desk_kinds, "{", ":{}", KIN_MAX_COMPONENTS + extra, "}");
        if (extra) assert_one_error("too many kinds");
        read_many(read_field, "{'type':'enum','values':[", "", 65536 + extra, "]}");
        if (extra) assert_one_error("too many enum values");
        assert_same_text(desk_messages(), "");
    }
    read_many(read_field, "{'type':'record','fields':{", ":'u8'", KIN_MAX_FIELDS, "}}");
    assert_one_error("too many fields");
}
END_TEST

START_TEST(no_component_is_larger_than_the_limit) {
    static const char quarter[] = ":{'type':'array','of':'u64','size':2048}";
    read_many(desk_components, "{'A':{'fields':{", quarter, 4, "}}}");
    ck_assert_uint_eq(desk_component("A")->type->size, KIN_MAX_COMPONENT_SIZE);
    read_many(desk_components, "{'A':{'fields':{", quarter, 5, "}}}");
    assert_one_error("too large together");
    ck_assert_uint_le(desk_component("A")->type->size, KIN_MAX_COMPONENT_SIZE);
}
END_TEST

START_TEST(types_nest_up_to_the_limit_and_no_further) {
    for (int depth = KIN_MAX_TYPE_DEPTH; depth <= KIN_MAX_TYPE_DEPTH + 1; depth++) {
        assert_same_text(desk_messages(), "");
        buffer text = {.heap = &desk.heap};
        for (int i = 0; i < depth; i++) buffer_add_string(&text, "{'type':'list','of':");
        buffer_add_string(&text, "'u8'");
        for (int i = 0; i < depth; i++) buffer_add_string(&text, "}");
        read_field(text.bytes);
        buffer_free(&text);
    }
    assert_one_error("nested too deeply");
}
END_TEST

START_TEST(a_kind_requires_distinct_components_that_prototypes_can_have) {
    desk_components("{'Health':{},'Turn':{'policy':'instance'}}");
    desk_kinds("{'One':{'requires':'Health','doc':'x'},\n"
               "'Bad':{'requires':['Name','Turn','Name','Helth']}}");
    assert_same_text(
        desk_messages(),
        "t.json:2:27: error: Bad: a kind cannot require Turn, whose policy is 'instance'\n"
        "t.json:2:34: error: Bad: Name is required twice\n"
        "t.json:2:41: error: Bad: unknown component 'Helth'; did you mean 'Health'?\n");
    assert_same_text(desk_written("One"), "{'requires':['Health']}");
    assert_same_text(desk_written("Bad"), "{'requires':['Name']}");
}
END_TEST

static void read_everything(void) {
    desk_components("{'A':{'doc':'a','fields':{'hp':{'type':'i32','min':1,'max':9,'default':5},"
                    "'p':{'type':'proto','of':'ammo'},"
                    "'e':{'type':'enum','values':['a','b','c','d','e','f','g','h','i','j']},"
                    "'r':{'type':'array','size':400,'of':{'type':'record','fields':{'t':'text'}}},"
                    "'l':{'type':'list','of':'text','default':['x']}}}}");
    if (!desk.heap.failed) desk_kinds("{'K':{'requires':['A','Name']}}");
}

START_TEST(any_allocation_may_fail) {
    desk_fail_each_allocation(read_everything);
}
END_TEST

SUITE("declare", desk_setup, desk_teardown, every_type_is_written_as_it_was_read,
      what_says_nothing_is_not_written, layout_leaves_and_defaults_are_those_of_a_c_struct,
      a_faulty_type_gets_one_error_and_keeps_its_field, a_save_may_name_an_ancestor_that_it_lacks,
      a_component_cannot_be_named_like_a_directive_or_a_path,
      counts_are_accepted_up_to_their_limits_and_no_further, no_component_is_larger_than_the_limit,
      types_nest_up_to_the_limit_and_no_further,
      a_kind_requires_distinct_components_that_prototypes_can_have, any_allocation_may_fail)
