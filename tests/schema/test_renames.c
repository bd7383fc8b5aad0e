#include "schema/desk.h"
#include "schema/renames.h"
#include "support/suite.h"
#include "support/text.h"

static renames set;

static void read_schema(void) {
    desk_components("{'Health':{'fields':{'hp':'i32','max':'i32'}},"
                    "'Attack':{'fields':{'dice':{'type':'record','fields':{'count':'u8'}},"
                    "'extra':{'type':'list','of':{'type':'record','fields':{'count':'u8'}}}}}}");
}

static void setup(void) {
    desk_setup();
    read_schema();
}

static void teardown(void) {
    renames_free(&desk.heap, &set);
    desk_teardown();
}

static void add(const char *section) {
    const json_node *node = desk_parse(section);
    if (node) renames_read(&desk.reading, &set, node);
}

static void finish(void) {
    if (!desk.heap.failed) renames_link(&desk.reading, &set);
    if (!desk.heap.failed) renames_check(&desk.reading, &set);
}

/* The messages from a set of one section. */
static const char *load(const char *section) {
    renames_free(&desk.heap, &set);
    add(section);
    finish();
    return desk_messages();
}

START_TEST(chains_are_followed_across_sections_to_a_name_or_a_cut) {
    add("{'prototypes':{'b':'orc_grunt','cut':null,'//':1},'components':{'Hp':'Life'}}");
    add("{'prototypes':{'a.1':'b','old':'cut','b':'orc_grunt'},'components':{'Life':'Health'}}");
    finish();
    assert_same_text(desk_messages(), "");
    ck_assert_str_eq(renames_final(&set, RENAME_PROTOTYPE, "a.1"), "orc_grunt");
    ck_assert_str_eq(renames_final(&set, RENAME_PROTOTYPE, "x.y"), "x.y");
    ck_assert_ptr_null(renames_final(&set, RENAME_PROTOTYPE, "old"));
    ck_assert_str_eq(renames_final(&set, RENAME_COMPONENT, "Hp"), "Health");
    ck_assert_str_eq(renames_final(&set, RENAME_COMPONENT, "b"), "b");
}
END_TEST

START_TEST(a_field_may_be_nested_and_named_under_old_names) {
    assert_same_text(load("{'fields':{'Hit.roll.n':'count','Hp.now':'cur','Health.cur':'Hp.hp',"
                          "'Attack.roll':'dice','Attack.extra.n':'Attack.extra.count',"
                          "'Health.now':'cur','Health.regen':null,'Gone.a':'b'},"
                          "'components':{'Hp':'Health','Hit':'Attack','Gone':null}}"),
                     "");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Health.now"), "hp");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Attack.roll"), "dice");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Attack.dice.n"), "count");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Attack.extra.n"), "count");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Health.max"), "max");
    ck_assert_ptr_null(renames_final(&set, RENAME_FIELD, "Health.regen"));
}
END_TEST

START_TEST(a_near_final_name_is_taken_with_a_warning) {
    assert_same_text(load("{'prototypes':{'a':'b','b':'Orc_Grunt'},\n"
                          "'components':{'Hp':'health'},'fields':{'Hp.cur':'HP'}}"),
                     "t.json:1:28: warning: taking prototype 'Orc_Grunt' as 'orc_grunt'\n"
                     "t.json:2:20: warning: taking component 'health' as 'Health'\n"
                     "t.json:2:49: warning: taking field 'HP' as 'hp'\n");
    ck_assert_str_eq(renames_final(&set, RENAME_PROTOTYPE, "a"), "orc_grunt");
    ck_assert_str_eq(renames_final(&set, RENAME_FIELD, "Health.cur"), "hp");
}
END_TEST

START_TEST(each_fault_is_reported_once) {
    static const struct {
        const char *section, *message;
    } cases[] = {
        {"{'prototypes':{'x':'a','a':'b','b':'a','y':'b'}}", "cycle: prototype 'a' becomes 'b'"},
        {"{'prototypes':{'ammo':'ammo'}}", "cycle"},
        {"{'fields':{'Health.a':'b','Health.b':'a'}}", "cycle: field 'Health.a'"},
        {"{'prototypes':{'a':'b','b':'arow'}}", "unknown prototype 'arow'; did you mean 'arrow'?"},
        {"{'components':{'Hp':'Life'},'fields':{'Hp.a':'b'}}", "unknown component 'Life'"},
        {"{'fields':{'Health.a':'mxa'}}", "unknown field 'mxa'; did you mean 'max'?"},
        {"{'prototypes':{'ammo':'arrow'}}", "prototype 'ammo' is renamed, but is still defined"},
        {"{'components':{'Name':null}}", "still defined"},
        {"{'fields':{'Health.max':'hp'}}", "field 'Health.max' is renamed, but is still defined"},
        {"{'prototypes':{'a':'ammo','a':null}}", "to null here, but to ammo at t.json:1:16"},
        {"{'components':{'Hp':'Health'},'fields':{'Hp.a':'hp','Health.a':'max'}}",
         "field 'Health.a' is renamed to max here, but to hp"},
        {"{'fields':{'Health.a':'Attack.dise'}}", "unknown field 'dise'; did you mean 'dice'?"},
        {"{'values':{'Health.hp.a':'b'}}", "Health.hp has no enum values or cases"},
        {"{'values':{'a':'b'}}", "wanted the path of a value"},
        {"{'fields':{'Helth.a':'hp'}}", "did you mean 'Health'?"},
        {"{'fields':{'Health.hp.a':'b'}}", "Health.hp has no fields"},
        {"{'fields':{'cur':'hp'}}", "wanted the path of a field"},
        {"{'fields':{'Health.':'hp'}}", "cannot be empty"},
        {"{'prototypes':{'a':1}}", "a: wanted a new name, or null, found 1"},
        {"{'prototypes':[]}", "wanted an object of old and new names"},
        {"{'prototype':{}}", "did you mean 'prototypes'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        renames_free(&desk.heap, &set);
        add(cases[i].section);
        finish();
        uint32_t errors = desk.report.errors;
        assert_contains(desk_messages(), cases[i].message);
        ck_assert_msg(errors == 1, "%s: %u errors", cases[i].section, (unsigned)errors);
    }
}
END_TEST

START_TEST(a_chain_may_be_very_long) {
    enum { LENGTH = 50000 };
    buffer text = {.heap = &desk.heap};
    buffer_add_string(&text, "{'prototypes':{");
    for (int i = 0; i < LENGTH; i++) buffer_printf(&text, "'p%d':'p%d',", i, i + 1);
    buffer_printf(&text, "'p%d':'ammo'}}", LENGTH);
    assert_same_text(load(text.bytes), "");
    buffer_free(&text);
    ck_assert_str_eq(renames_final(&set, RENAME_PROTOTYPE, "p0"), "ammo");
}
END_TEST

static void link_everything(void) {
    read_schema();
    add("{'prototypes':{'a':'b','b':'AMMO'},'components':{'Hit':'attack'},"
        "'fields':{'Hit.roll.n':'Attack.dice.count','Hit.roll':'Dice','Health.x':null}}");
    finish();
    renames_free(&desk.heap, &set);
}

START_TEST(any_allocation_may_fail) {
    desk_fail_each_allocation(link_everything);
}
END_TEST

SUITE("renames", setup, teardown, chains_are_followed_across_sections_to_a_name_or_a_cut,
      a_field_may_be_nested_and_named_under_old_names, a_near_final_name_is_taken_with_a_warning,
      each_fault_is_reported_once, a_chain_may_be_very_long, any_allocation_may_fail)
