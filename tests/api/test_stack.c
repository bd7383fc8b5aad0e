/* No call uses more than 32 KiB of stack. Each runs on a thread whose stack is painted first. */
#include "support/scratch.h"
#include "support/suite.h"

#include <kindred.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STACK = 32 * 1024, THREAD_STACK = 1024 * 1024, PAINT = 0xa5 };

static const char *const packs[] = {"data/starter", "data/mod"};

static kin_world *world;
static kin_entity entity;
static const char *path, *text; /* what the next call works on */

/* ---- Measuring ------------------------------------------------------------------------------- */

typedef kin_status call_fn(void);

typedef struct measured_call {
    call_fn *call;
    kin_status status;
    uintptr_t top;
} measured_call;

static void *run_call(void *user) {
    measured_call *measured = user;
    measured->top = (uintptr_t)&measured;
    measured->status = measured->call();
    return NULL;
}

/* Sanitizers and coverage enlarge every frame. */
static bool is_instrumented(void) {
    const char *flags = getenv("CFLAGS");
    return flags && (strstr(flags, "-fsanitize") || strstr(flags, "coverage"));
}

static void check_call(const char *name, call_fn *call, kin_status wanted) {
    static _Alignas(65536) unsigned char stack[THREAD_STACK];
    measured_call measured = {.call = call};
    size_t used = 0;
    if (is_instrumented()) {
        measured.status = call();
    } else {
        pthread_attr_t attributes;
        pthread_t thread;
        memset(stack, PAINT, sizeof stack);
        ck_assert(pthread_attr_init(&attributes) == 0 &&
                  pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
                  pthread_create(&thread, &attributes, run_call, &measured) == 0 &&
                  pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0);
        const unsigned char *deepest = stack;
        while (*deepest == PAINT) deepest++;
        used = measured.top - (uintptr_t)deepest;
    }
    ck_assert_msg(measured.status == wanted, "%s gave %d: %s", name, (int)measured.status,
                  kin_error(world));
    ck_assert_msg(used <= MOST_STACK, "%s used %zu bytes of stack", name, used);
}

#define CHECK_CALL(call, wanted) check_call(#call, call, wanted)

/* ---- The calls ------------------------------------------------------------------------------- */

static kin_status load_starter(void) {
    return kin_load_pack(world, packs[0]);
}

static kin_status load_pack(void) {
    return kin_load_pack(world, path);
}

static kin_status save_world(void) {
    return kin_save(world, path);
}

static kin_status load_save(void) {
    return kin_load(world, path);
}

static kin_status load_edited(void) {
    return kin_load_from(world, &(kin_load_desc){.save.path = path, .accept_edits = true});
}

static kin_status upgrade_with_mod(void) {
    return kin_upgrade(world, path, packs, 2);
}

static kin_status upgrade_with_pack(void) {
    return kin_upgrade(world, path, &text, 1);
}

static kin_status get_field(void) {
    return kin_get_field(world, entity, "Deep", NULL, 0) ? KIN_OK : KIN_ERR_VALUE;
}

static kin_status set_field(void) {
    return kin_set_field(world, entity, "Deep.v", text);
}

static kin_status set_proto_field(void) {
    return kin_proto_set_field(world, kin_proto_find(world, "deep"), "Deep.v", text);
}

/* ---- The cases ------------------------------------------------------------------------------- */

static void setup(void) {
    world = kin_world_new(NULL);
}

static void teardown(void) {
    kin_world_free(world);
    scratch_remove();
}

enum { TEXT_SIZE = 2048 };

static const char *nest(char out[TEXT_SIZE], int depth, const char *before, const char *inner,
                        const char *after) {
    size_t size = 0;
    for (int i = -depth; i <= depth; i++) {
        const char *piece = i < 0 ? before : i > 0 ? after : inner;
        size += (size_t)snprintf(out + size, TEXT_SIZE - size, "%s", piece);
    }
    return out;
}

START_TEST(a_game_loads_saves_and_upgrades_in_a_small_stack) {
    CHECK_CALL(load_starter, KIN_OK);
    KIN_EACH_PROTO (world, proto)
        if (kin_proto_spawnable(world, proto)) ck_assert(kin_spawn(world, proto).bits);
    ck_assert(kin_level_new(world, 80, 25, KIN_NO_PROTO).bits);
    path = scratch_path("save.json");
    CHECK_CALL(save_world, KIN_OK);
    CHECK_CALL(save_world, KIN_OK); /* now with a backup */
    CHECK_CALL(load_save, KIN_OK);
    CHECK_CALL(load_edited, KIN_OK);
    CHECK_CALL(upgrade_with_mod, KIN_OK);

    char *saved = scratch_read("save.json", NULL);
    strstr(saved, "\"slot\"")[2] = 'p';
    scratch_write("save.json", saved);
    CHECK_CALL(load_save, KIN_ERR_DAMAGED);
    CHECK_CALL(load_edited, KIN_ERR_DAMAGED);
    CHECK_CALL(save_world, KIN_OK);
}
END_TEST

START_TEST(the_deepest_values_fit_a_small_stack) {
    enum { LISTS = KIN_MAX_TYPE_DEPTH - 1 };
    char type[TEXT_SIZE], value[TEXT_SIZE], pack[3 * TEXT_SIZE];
    nest(type, LISTS, "{\"type\":\"list\",\"of\":", "\"json\"", "}");
    nest(value, LISTS + KIN_MAX_JSON_DEPTH, "[", "1e-300", "]");
    (void)snprintf(pack, sizeof pack,
                   "{\"components\":{\"Deep\":{\"fields\":{\"v\":%s}}},"
                   "\"prototypes\":{\"deep\":{\"Deep\":{\"v\":%s}}}}",
                   type, value);
    const char *pack_path = path = scratch_write("deep.json", pack);
    CHECK_CALL(load_pack, KIN_OK);
    entity = kin_spawn(world, kin_proto_find(world, "deep"));
    text = nest(value, LISTS + KIN_MAX_JSON_DEPTH, "[", "2", "]");
    CHECK_CALL(set_field, KIN_OK);
    CHECK_CALL(set_proto_field, KIN_OK);
    CHECK_CALL(get_field, KIN_OK);
    text = nest(value, 63, "[", "3", "]");
    CHECK_CALL(set_field, KIN_ERR_VALUE);

    path = scratch_path("save.json");
    text = pack_path;
    CHECK_CALL(save_world, KIN_OK);
    CHECK_CALL(load_save, KIN_OK);
    CHECK_CALL(upgrade_with_pack, KIN_OK);
}
END_TEST

static kin_status set_by_path(void) {
    return kin_proto_set_field(world, kin_proto_find(world, "deep"), text, "{}");
}

static kin_status clone_and_collect(void) {
    return kin_equal(world, entity, kin_clone(world, entity)) ? kin_collect(world) : KIN_ERR_VALUE;
}

static const char *recursive_pack(const char *name, const char *type, const char *number,
                                  const char *value) {
    char pack[3 * TEXT_SIZE];
    (void)snprintf(
        pack, sizeof pack,
        "{\"types\":{\"R\":%s,\"N\":\"%s\"},\"components\":{\"Deep\":{\"fields\":{\"v\":\"R\"}}},"
        "\"prototypes\":{\"deep\":{\"Deep\":{\"v\":%s}}}}",
        type, number, value);
    return scratch_write(name, pack);
}

#define NEXT \
    "\"a\":{\"type\":\"optional\",\"of\":\"R\"},\"n\":\"N\",\"j\":\"json\",\"e\":\"entity\""

START_TEST(the_deepest_recursive_values_and_edits_fit_a_small_stack) {
    static const struct {
        const char *type, *before, *inner, *after, *wrong, *step;
        int depth, steps;
    } cases[] = {
        {"{\"type\":\"record\",\"fields\":{" NEXT "}}", "{\"a\":", "{\"n\":1,\"j\":1.5}", "}",
         "{\"nn\":1}", ".a", 25, 25},
        {"{\"type\":\"variant\",\"cases\":{\"c\":{" NEXT "}}}",
         "{\"type\":\"c\",\"a\":", "{\"n\":1,\"j\":1.5}", "}", "{\"nn\":1}", ".a", 25, 12},
        {"{\"type\":\"variant\",\"cases\":{\"c\":{" NEXT "}}}", "{\"a\":", "{\"n\":1,\"j\":1.5}",
         "}", "{\"nn\":1}", ".a", 12, 12},
        {"{\"type\":\"map\",\"of\":{\"type\":\"optional\",\"of\":\"R\"}}",
         "{\"a\":", "{\"b\":null}", "}", "1.5", "[a]", 25, 16},
        {"{\"type\":\"list\",\"of\":{\"type\":\"optional\",\"of\":\"R\"}}", "[", "[null]", "]",
         "null,{}", "[0]", 25, 0},
        {"{\"type\":\"list\",\"of\":\"R\"}", "[", "[]", "]", "null", "", 52, 0},
        {"{\"type\":\"map\",\"of\":\"R\"}", "{\"a\":", "{}", "}", "1.5", "[a]", 52, 25},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char value[TEXT_SIZE], other[TEXT_SIZE], steps[TEXT_SIZE];
        teardown();
        setup();
        nest(other, cases[i].depth, cases[i].before, cases[i].wrong, cases[i].after);
        path = recursive_pack("wrong.json", cases[i].type, "u8", other);
        CHECK_CALL(load_pack, KIN_ERR_DATA);
        nest(value, cases[i].depth, cases[i].before, cases[i].inner, cases[i].after);
        path = recursive_pack("deep.json", cases[i].type, "u8", value);
        CHECK_CALL(load_pack, KIN_OK);
        entity = kin_spawn(world, kin_proto_find(world, "deep"));
        text = other;
        CHECK_CALL(set_field, KIN_ERR_VALUE);
        text = value;
        CHECK_CALL(set_field, KIN_OK);
        CHECK_CALL(set_proto_field, KIN_OK);
        CHECK_CALL(set_proto_field, KIN_OK); /* now it folds */
        CHECK_CALL(get_field, KIN_OK);
        CHECK_CALL(clone_and_collect, KIN_OK);
        (void)snprintf(other, sizeof other, "Deep.v%.999s",
                       nest(steps, cases[i].steps, cases[i].step, "", ""));
        text = other;
        if (cases[i].steps) CHECK_CALL(set_by_path, KIN_OK);

        path = scratch_path("save.json");
        text = recursive_pack("wider.json", cases[i].type, "i64", value);
        CHECK_CALL(save_world, KIN_OK);
        CHECK_CALL(load_save, KIN_OK);
        CHECK_CALL(upgrade_with_pack, KIN_OK);
    }
}
END_TEST

START_TEST(a_wrong_pack_is_refused_in_a_small_stack) {
    char deep[TEXT_SIZE];
    const char *const wrong[] = {
        "{\"prototypes\": {\"a\": {\"parent\": \"b\", \"Nmae\": 1.5}, \"b\": {\"parent\": \"a\"}}}",
        "{\"prototypes\": {\n  \"a\": {\n  \"b\": {}\n}}",
        "{\"prototyeps\": {}}}",
        nest(deep, 100, "{\"prototypes\":", "1", "}"),
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        path = scratch_write("wrong.json", wrong[i]);
        CHECK_CALL(load_pack, KIN_ERR_DATA);
    }
}
END_TEST

START_TEST(the_deepest_nesting_that_a_file_allows_is_refused_in_a_small_stack) {
    char deep[TEXT_SIZE], file[2 * TEXT_SIZE];
    nest(deep, 61, "{\"a\":", "1.5", "}");
    (void)snprintf(file, sizeof file, "{\"components\":{\"A\":{\"fields\":%s}}}", deep);
    path = scratch_write("pack.json", file);
    CHECK_CALL(load_pack, KIN_ERR_DATA);

    path = scratch_path("save.json");
    CHECK_CALL(save_world, KIN_OK);
    const char *saved = scratch_read("save.json", NULL);
    const char *rest = strstr(saved, "\"prototypes\":{") + strlen("\"prototypes\":{");
    (void)snprintf(file, sizeof file, "%.*s\"a\":{\"a\":%s}%s", (int)(rest - saved), saved, deep,
                   rest);
    scratch_write("save.json", file);
    CHECK_CALL(load_edited, KIN_ERR_DAMAGED);
    CHECK_CALL(upgrade_with_mod, KIN_ERR_DAMAGED);
}
END_TEST

SUITE("stack", setup, teardown, a_game_loads_saves_and_upgrades_in_a_small_stack,
      the_deepest_values_fit_a_small_stack,
      the_deepest_recursive_values_and_edits_fit_a_small_stack,
      a_wrong_pack_is_refused_in_a_small_stack,
      the_deepest_nesting_that_a_file_allows_is_refused_in_a_small_stack)
