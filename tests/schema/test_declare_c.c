#include "schema/desk.h"
#include "support/suite.h"
#include "support/text.h"

#define LARGER(a, b) ((a) > (b) ? (a) : (b))

/* clang-format off */
#define Mood_VALUES(V) V(asleep) V(hunting)
#define Dice_FIELDS(F) F(u8, count, "default": 1) F(i64, bonus)
#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10, "min": 1, "doc": "a, (b")
#define Brain_FIELDS(F) F(enum, mood, Mood, "default": "hunting") F(proto, prey, "of": "rat")
#define Attack_FIELDS(F) \
    F(bool, ranged) F(record, dice, Dice, "default": {"bonus": 2}) \
    F(array, resist, f32, LARGER(2, 3), "default": [1, 2, 3], "max": 5) \
    F(list, extra, Dice, "default": [{"bonus": 4}])
#define Rest_FIELDS(F) F(array, flags, bool, 2) F(array, moods, Mood, 2) F(list, aliases, Name)
#define Flying_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)
#define COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Rest) C(Flying)
#define KINDS(K) K(Creature)
#define ENUMS(E) E(Mood)
#define RECORDS(R) R(Dice)
/* clang-format on */

KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS)
KIN_DEFINE(game, COMPONENTS, KINDS, ENUMS, RECORDS)

static bool declare(const kin_schema *tables) {
    return schema_declare(&desk.schema, &desk.report, desk.interner, tables);
}

static void declare_game(void) {
    declare(&game);
}

START_TEST(declarations_get_their_compile_time_numbers_and_layouts) {
    ck_assert_msg(declare(&game), "%s", desk_messages());
    ck_assert_uint_eq(desk.schema.declared_components, 6);
    ck_assert_uint_eq(desk.schema.declared_kinds, 1);
    ck_assert_str_eq(desk.schema.components.at[KIN_ID_Attack].name, "Attack");
    ck_assert_uint_eq(desk_component("Flying")->type->size, sizeof(Flying));
    const Attack *initial = desk_component("Attack")->type->initial;
    ck_assert(initial->dice.count == 1 && initial->dice.bonus == 2 && initial->resist[2] == 3);
}
END_TEST

START_TEST(options_reach_the_field_or_its_element) {
    declare_game();
    assert_same_text(desk_written("Health"), "{'fields':{'hp':'i32','max':{'type':'i32',"
                                             "'default':10,'min':1,'doc':'a, (b'}}}");
    assert_same_text(desk_written("Brain"),
                     "{'policy':'copy','fields':{'mood':{'type':'Mood',"
                     "'default':'hunting'},'prey':{'type':'proto','of':'rat'}}}");
    assert_contains(desk_written("Attack"), "'resist':{'type':'array','of':{'type':'f32','max':5},"
                                            "'size':3,'default':[1,2,3]}");
    assert_contains(desk_written("Rest"), "'flags':{'type':'array','of':'bool','size':2}");
    assert_same_text(desk_written("Creature"), "{'requires':['Name','Health','Brain']}");
}
END_TEST

/* ---- Faulty tables: one component, A, and one enum, Short ------------------------------------ */

static kin_member_ rows[3];

static const kin_member_ *a_members(void) {
    return rows;
}

static const kin_member_ *short_members(void) {
    static const kin_member_ values[] = {{NULL, "one", 0, 0}, {NULL, NULL, 0, 1}};
    return values;
}

static bool declare_a(const char *text, kin_member_ row, size_t size) {
    const kin_declaration_ declarations[] = {{KIN_COMPONENT_, text, a_members, NULL},
                                             {KIN_ENUM_, "Short", short_members, NULL},
                                             {KIN_END_, 0, 0, 0}};
    rows[0] = row;
    rows[1] = (kin_member_){.size = size};
    desk_clear();
    return declare(&(kin_schema){KIN_ABI_, declarations});
}

START_TEST(a_faulty_declaration_names_its_component_and_field) {
    static const struct {
        kin_member_ row;
        const char *message;
    } cases[] = {
        {{"i32", "x, default: 1", 0, 4}, "error: A.x: the options {default: 1} are not valid JSON"},
        {{"i32", "x, \"min\": 1}, {", 0, 4}, "are not valid JSON"},
        {{"i32", "x, \"//\": 1", 0, 4}, "A.x: '//' is not an option"},
        {{"i32", "x, \"defualt\": 1", 0, 4}, "did you mean 'default'?"},
        {{"i32", "x, \"min\": 2, \"default\": 1", 0, 4}, "A.x: default: wanted at least 2"},
        {{"i32", "$x", 0, 4}, "A.$x: a name cannot begin with $"},
        {{"proto", "x, \"default\": \"rat\"", 0, 4}, "C comes before any prototype"},
        {{"list", "x, Dice", 0, 4}, "that KIN_DEFINE lists; found Dice"},
        {{"list", "x, list", 0, 4}, "found list"},
        {{"list", "x, A", 0, 4}, "nested too deeply"},
        {{"enum", "x, Short", 0, 1}, "-fshort-enums"},
        {{"i32", "x", 1, 4}, "A.x: wanted 4 bytes at offset 0, found 4 at 1"},
        {{"i16", "x", 0, 2}, "A: wanted a struct of 2 bytes, found one of 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!declare_a("A", cases[i].row, 4));
        ck_assert_int_eq(desk.report.status, KIN_ERR_SCHEMA);
        uint32_t errors = desk.report.errors;
        assert_contains(desk_messages(), cases[i].message);
        ck_assert_msg(errors == 1, "%s: %u errors", cases[i].row.text, (unsigned)errors);
    }
    ck_assert(!declare_a("A, \"policy\": \"cpoy\"", (kin_member_){"i32", "x", 0, 4}, 4));
    assert_same_text(desk_messages(), "error: A: unknown policy 'cpoy'; did you mean 'copy'?\n");
}
END_TEST

START_TEST(bool_may_arrive_expanded) {
    ck_assert(declare_a("A", (kin_member_){"array", "x, _Bool, 3", 0, 3}, 3));
    assert_contains(desk_written("A"), "'of':'bool','size':3");
}
END_TEST

START_TEST(tables_from_another_abi_are_not_read) {
    ck_assert(declare(NULL));
    ck_assert(!declare(&(kin_schema){KIN_ABI_ + 1, game.declarations_}));
    assert_contains(desk_messages(), "compile it again");
    ck_assert(!declare(&(kin_schema){KIN_ABI_, NULL}));
    ck_assert_uint_eq(desk.schema.components.count, 1);
}
END_TEST

/* ---- Agreement with data --------------------------------------------------------------------- */

START_TEST(data_may_differ_in_docs_order_and_where_a_default_is_written) {
    declare_game();
    desk_components(
        "{'Health':{'doc':'x','fields':{'max':{'type':'i32','min':1,'default':10},'hp':'i32'}},"
        "'Attack':{'fields':{'extra':{'type':'list','default':[{'bonus':4}],'of':{'type':'record',"
        "'fields':{'bonus':'i64','count':{'type':'u8','default':1}}}},"
        "'dice':{'type':'record','default':{'count':1},"
        "'fields':{'bonus':{'type':'i64','default':2},'count':'u8'}},'ranged':'bool',"
        "'resist':{'type':'array','size':3,'default':[1,2,3],'of':{'type':'f32','max':5}}}}}");
    desk_kinds("{'Creature':{'requires':['Brain','Name','Health']}}");
    assert_same_text(desk_messages(), "");
    ck_assert_uint_eq(desk.schema.components.count, 6);
    ck_assert_str_eq(desk_component("Health")->leaves[0].path, "Health.hp");
}
END_TEST

START_TEST(each_disagreement_is_spelt_out_where_it_is) {
    declare_game();
    desk_components("{'Health':{'policy':'copy','fields':{\n"
                    "'mana':'i32',\n"
                    "'max':{'type':'i32','default':11,'max':20}}},\n"
                    "'Brain':{'policy':'copy','fields':{'prey':'proto',\n"
                    "'mood':{'type':'enum','values':['asleep']}}},\n"
                    "'Rest':{'fields':{'aliases':'text',\n"
                    "'flags':{'type':'array','of':'bool','size':3},\n"
                    "'moods':{'type':'array','of':'u32','size':2}}}}");
    assert_same_text(
        desk_messages(),
        "t.json:1:12: error: Health: the policy is 'copy' here, but 'inherit' as declared in C\n"
        "t.json:1:28: error: Health: field 'hp' is declared in C, but not here\n"
        "t.json:2:1: error: Health: field 'mana' is declared here, but not in C\n"
        "t.json:3:1: error: Health.max: min is absent here, but 1 as declared in C\n"
        "t.json:3:21: error: Health.max: default is 11 here, but 10 as declared in C\n"
        "t.json:3:34: error: Health.max: max is 20 here, but absent as declared in C\n"
        "t.json:4:36: error: Brain.prey: 'of' is absent here, but 'rat' as declared in C\n"
        "t.json:5:23: error: Brain.mood: enum value 2 is absent here, but 'hunting' as declared in "
        "C\n"
        "t.json:6:19: error: Rest.aliases: the type is text here, but list as declared in C\n"
        "t.json:7:37: error: Rest.flags: size is 3 here, but 2 as declared in C\n"
        "t.json:8:25: error: Rest.moods: the element's type is u32 here, but enum as declared in "
        "C\n");
    desk_kinds("{'Creature':{'requires':['Name','Health','Flying']}}");
    assert_same_text(desk_messages(),
                     "t.json:1:2: error: Creature: Brain is required in C, but not here\n"
                     "t.json:1:2: error: Creature: Flying is required here, but not in C\n");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    desk_fail_each_allocation(declare_game);
}
END_TEST

SUITE("declare_c", desk_setup, desk_teardown,
      declarations_get_their_compile_time_numbers_and_layouts,
      options_reach_the_field_or_its_element, a_faulty_declaration_names_its_component_and_field,
      bool_may_arrive_expanded, tables_from_another_abi_are_not_read,
      data_may_differ_in_docs_order_and_where_a_default_is_written,
      each_disagreement_is_spelt_out_where_it_is, any_allocation_may_fail)
