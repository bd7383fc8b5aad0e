#include "schema/desk.h"
#include "support/suite.h"
#include "support/text.h"

/* clang-format off */
#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10)
#define Flying_FIELDS(F)
#define Bird_REQUIRES(R) R(Flying) R(Health)
#define COMPONENTS(C) C(Health) C(Flying)
#define KINDS(K) K(Bird)
/* clang-format on */

KIN_DECLARE(COMPONENTS, KINDS)
KIN_DEFINE(game, COMPONENTS, KINDS)

#define HEALTH "'Health':{'doc':'x','fields':{'hp':'i32','max':{'type':'i32','default':10}}}"
#define SAVED_COMPONENTS "{'Extra':{},'Flying':{}," HEALTH "}"
#define SAVED_KINDS "{'Other':{'requires':['Extra']},'Bird':{'requires':['Health','Flying']}}"

static schema program;

static void setup(void) {
    desk_setup();
    ck_assert(schema_init(&program, &desk.heap));
    ck_assert(schema_declare(&program, &desk.report, desk.interner, &game));
}

static void teardown(void) {
    schema_free(&program);
    desk_teardown();
}

static void read_save(const char *components, const char *kinds) {
    desk_clear();
    desk_components(components);
    desk_kinds(kinds);
    assert_same_text(desk_messages(), "");
}

static bool adopt(void) {
    return schema_adopt(&desk.schema, &program, &desk.reading.context);
}

START_TEST(a_matching_save_takes_the_programs_numbers) {
    read_save(SAVED_COMPONENTS, SAVED_KINDS);
    ck_assert(adopt());
    schema_free(&program);

    ck_assert(desk.schema.declared_components == 3 && desk.schema.declared_kinds == 1);
    ck_assert_ptr_eq(desk_component("Health"), &desk.schema.components.at[KIN_ID_Health]);
    ck_assert_str_eq(desk.schema.components.at[KIN_ID_Flying].name, "Flying");
    ck_assert_str_eq(desk.schema.components.at[3].name, "Extra");
    ck_assert_str_eq(desk.schema.kinds.at[0].name, "Bird");
    assert_same_text(desk_written("Bird"), "{'requires':['Health','Flying']}");
    assert_same_text(desk_written("Other"), "{'requires':['Extra']}");
}
END_TEST

START_TEST(any_other_save_is_left_alone) {
    static const char *const saves[][2] = {
        {"{'Flying':{}}", "{}"},
        {"{'Flying':{'policy':'copy'}," HEALTH "}", "{'Bird':{'requires':['Health','Flying']}}"},
        {"{'Flying':{},'Extra':{},'Health':{'fields':{'hp':'i32','max':'i32'}}}", SAVED_KINDS},
        {"{'Flying':{},'Extra':{},"
         "'Health':{'fields':{'max':{'type':'i32','default':10},'hp':'i32'}}}",
         SAVED_KINDS},
        {"{'Flying':{}," HEALTH "}", "{}"},
        {"{'Flying':{}," HEALTH "}", "{'Bird':{'requires':['Health','Name']}}"},
        {"{'Flying':{}," HEALTH "}", "{'Bird':{'requires':['Health','Flying','Name']}}"},
    };
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        read_save(saves[i][0], saves[i][1]);
        ck_assert_msg(!adopt(), "save %zu", i);
        ck_assert_uint_eq(desk.schema.declared_components, 1);
        ck_assert_str_eq(desk.schema.components.at[1].name, "Flying");
        assert_same_text(desk_messages(), "");
    }
}
END_TEST

START_TEST(running_out_of_memory_changes_nothing) {
    read_save(SAVED_COMPONENTS, SAVED_KINDS);
    for (size_t nth = 1;; nth++) {
        counter_fail_at(&desk.memory, nth);
        bool adopted = adopt();
        ck_assert(adopted != counter_disarm(&desk.memory));
        if (adopted) break;
        desk.heap.failed = false;
        ck_assert_str_eq(desk.schema.components.at[1].name, "Extra");
        assert_same_text(desk_written("Bird"), "{'requires':['Health','Flying']}");
    }
}
END_TEST

SUITE("adopt", setup, teardown, a_matching_save_takes_the_programs_numbers,
      any_other_save_is_left_alone, running_out_of_memory_changes_nothing)
