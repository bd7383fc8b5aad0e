#include "reading.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_at(position at, uint32_t line, uint32_t column) {
    return strcmp(at.path, "t.json") == 0 && at.line == line && at.column == column;
}

static bool has_text(const json_node *node, const char *wanted) {
    json_text text = json_text_of(&reading.reader.tree, node);
    return text.size == strlen(wanted) && memcmp(text.bytes, wanted, text.size) == 0;
}

static const json_node *tree_of(const char *text) {
    const json_node *root = json_take(read_text(text, FORGIVING));
    ck_assert_msg(root, "%s", errors());
    return root;
}

START_TEST(each_node_keeps_its_type_and_text) {
    static const json_type types[] = {JSON_NULL,   JSON_NUMBER, JSON_BOOL,   JSON_BOOL,
                                      JSON_STRING, JSON_ARRAY,  JSON_OBJECT, JSON_NUMBER};
    static const char *const texts[] = {"null",   "9007199254740993", "true",      "false",
                                        "\"1é\"", "[1,[]]",           "{\"a\":2}", "-1e999"};
    const json_node *root = tree_of(
        "[null, 9007199254740993, true, false, \"1\\u00e9\", [1, [ ],], {\"a\": 2}, -1e999]");
    ck_assert_uint_eq(json_count(root), COUNT_OF(types));
    size_t i = 0;
    JSON_EACH (item, root) {
        ck_assert_int_eq(json_type_of(item), types[i]);
        ck_assert(has_text(item, texts[i]));
        ck_assert(json_is_true(item) == (i == 2));
        ck_assert_pstr_eq(json_string_of(item), i == 4 ? "1é" : NULL);
        i++;
    }
}
END_TEST

START_TEST(keys_and_values_know_their_places) {
    const json_node *root = tree_of("\n {\"é\": [1, /*x*/ 2],\r\n  \"b\":\n null}");
    const json_reader *reader = &reading.reader;
    const json_node *first = root->child;
    ck_assert(is_at(json_position(&reader->tree, root), 2, 2));
    ck_assert_str_eq(json_key_of(first), "é");
    ck_assert(is_at(json_key_position(&reader->tree, first), 2, 3));
    ck_assert(is_at(json_position(&reader->tree, first), 2, 8));
    ck_assert(is_at(json_position(&reader->tree, first->child->next), 2, 18));
    ck_assert(is_at(json_key_position(&reader->tree, first->next), 3, 3));
    ck_assert(is_at(json_position(&reader->tree, first->next), 4, 2));
}
END_TEST

START_TEST(depth_looks_only_inside_the_node) {
    const json_node *root = tree_of("[1, {}, [[2], 3], [[[]]]]");
    uint32_t wanted = 0;
    JSON_EACH (item, root) ck_assert_uint_eq(json_depth(item), wanted++);
    ck_assert_uint_eq(json_depth(root), 4);
}
END_TEST

START_TEST(the_second_use_of_a_key_is_found_at_any_depth) {
    const json_node *root =
        tree_of("[{\"a\":{\"a\":1},\"A\":2},[{\"a\":3,\"b\":4,\"\\u0061\":5}]]");
    ck_assert_ptr_null(json_duplicate(&reading.heap, root->child));
    ck_assert(has_text(json_duplicate(&reading.heap, root), "5"));
}
END_TEST

START_TEST(a_duplicate_is_found_among_very_many_keys) {
    enum { KEYS = 50000 };
    static char text[KEYS * 16] = "{";
    size_t size = 1;
    for (int i = 0; i < KEYS; i++) size += (size_t)snprintf(text + size, 16, "\"%d\":0,", i);
    (void)snprintf(text + size, 16, "}");
    ck_assert_ptr_null(json_duplicate(&reading.heap, tree_of(text)));

    (void)snprintf(text + size, 16, "\"77\":1}");
    const json_node *root = tree_of(text);
    ck_assert(has_text(json_duplicate(&reading.heap, root), "1"));

    counter_fail_at(&reading.memory, 2);
    ck_assert_ptr_null(json_duplicate(&reading.heap, root));
    ck_assert(reading.heap.failed);
}
END_TEST

START_TEST(a_kept_tree_outlives_later_records_and_the_reader) {
    json_reader *reader = read_text("[{\"a\": [\"x\", 1.50]}, {\"b\": [\"y\", 2]}]", STRICT);
    ck_assert(json_enter(reader) && json_next(reader));
    const json_node *first = json_take(reader);
    counter_fail_at(&reading.memory, 1);
    ck_assert_ptr_null(json_keep(reader));
    counter_fail_at(&reading.memory, 0);
    json_tree *kept = json_keep(reader);
    ck_assert(kept && json_next(reader) && json_take_bulk(reader));
    json_close(reader);

    const json_node *item = first->child->child;
    ck_assert_str_eq(json_key_of(first->child), "a");
    ck_assert_str_eq(json_string_of(item), "x");
    ck_assert_mem_eq(json_text_of(kept, item->next).bytes, "1.50]", 5);
    ck_assert(is_at(json_position(kept, item->next), 1, 14));
    json_release(kept);
    json_release(NULL);
}
END_TEST

START_TEST(a_number_too_long_for_cjson_is_read_whole) {
    for (int digits = 55; digits < 70; digits++) {
        char number[80], text[100];
        (void)snprintf(number, sizeof number, "1.%0*de1", digits, 5);
        (void)snprintf(text, sizeof text, "[%s,\"x\"]", number);
        const json_node *root = tree_of(text);
        ck_assert(has_text(root->child, number));
        ck_assert_str_eq(json_string_of(root->child->next), "x");
    }
}
END_TEST

#define PICK(seed, choices) (choices)[next_random(seed) % COUNT_OF(choices)]

static void add_random_value(buffer *text, uint64_t *seed, int depth) {
    static const char *const blanks[] = {"", "", "", "", " ", "\n  ", "/*é]*/", "\r\n"};
    static const char *const strings[] = {
        "\"\"",        "\"uid\"",         "\"é,:]\"",          "\"\\\"\\\\\"",
        "\"a\\n\\/\"", "\"\\u0085\x7f\"", "\"\\ud83d\\ude00\""};
    static const char *const others[] = {"0", "7", "-12", "1.50", "1e999", "true", "false", "null"};
    uint64_t choice = next_random(seed) % (depth > 0 ? 5 : 2);
    buffer_add_string(text, PICK(seed, blanks));
    if (choice < 2) {
        buffer_add_string(text, choice ? PICK(seed, strings) : PICK(seed, others));
        return;
    }
    bool is_object = choice > 2;
    buffer_add_string(text, is_object ? "{" : "[");
    for (uint64_t left = next_random(seed) % 5; left > 0; left--) {
        if (is_object) buffer_printf(text, "%s:", PICK(seed, strings));
        add_random_value(text, seed, depth - 1);
        buffer_add_string(text, PICK(seed, blanks));
        if (left > 1 || next_random(seed) % 8 == 0) buffer_add_string(text, ",");
    }
    buffer_add_string(text, is_object ? "}" : "]");
}

/* Writes down all that a caller can learn of a node. */
static void describe(buffer *out, const json_node *node) {
    const json_tree *tree = &reading.reader.tree;
    json_text text = json_text_of(tree, node);
    position at = json_position(tree, node), key_at = json_key_position(tree, node);
    const char *key = json_key_of(node), *string = json_string_of(node);
    buffer_printf(out, "(%d %d %s %s %.*s %u:%u %u:%u", (int)json_type_of(node), json_is_true(node),
                  key ? key : "-", string ? string : "-", (int)text.size, text.bytes,
                  (unsigned)at.line, (unsigned)at.column, (unsigned)key_at.line,
                  (unsigned)key_at.column);
    JSON_EACH (item, node) describe(out, item);
    buffer_add_string(out, node->next ? ")," : ")");
}

START_TEST(cjson_and_the_bulk_reader_give_the_same_trees) {
    enum { RECORDS = 2000 };
    heap heap = heap_from((kin_allocator){0});
    buffer text = {.heap = &heap}, seen[2] = {{.heap = &heap}, {.heap = &heap}};
    uint64_t seed = 1;
    for (int i = 0; i < RECORDS; i++) {
        buffer_add_string(&text, i ? "," : "[");
        add_random_value(&text, &seed, i % 5);
    }
    buffer_add_string(&text, "]");
    for (int bulk = 0; bulk < 2; bulk++) {
        json_reader *reader = read_from_file(text.bytes, text.size, FORGIVING);
        int count = 0;
        for (json_enter(reader); json_next(reader); count++)
            describe(&seen[bulk], bulk ? json_take_bulk(reader) : json_take(reader));
        ck_assert_int_eq(count, RECORDS);
        buffer_add_string(&seen[bulk], tapped());
        ck_assert(!bulk || reading.memory.allocations < 50);
    }
    assert_same_text(seen[1].bytes, seen[0].bytes);
    buffer_free(&text);
    buffer_free(&seen[0]);
    buffer_free(&seen[1]);
}
END_TEST

static void *refuse(size_t size) {
    (void)size;
    return NULL;
}

START_TEST(a_failure_in_cjson_is_lack_of_memory) {
    json_reader *reader = read_text("[1]", STRICT);
    cJSON_InitHooks(&(cJSON_Hooks){refuse, free});
    const json_node *root = json_take(reader);
    cJSON_InitHooks(NULL);
    ck_assert(!root && reader->failed && reading.heap.failed);
    ck_assert_uint_eq(reading.report.errors, 0);
}
END_TEST

SUITE("json tree", NULL, end_reading, each_node_keeps_its_type_and_text,
      keys_and_values_know_their_places, depth_looks_only_inside_the_node,
      the_second_use_of_a_key_is_found_at_any_depth, a_duplicate_is_found_among_very_many_keys,
      a_kept_tree_outlives_later_records_and_the_reader, a_number_too_long_for_cjson_is_read_whole,
      cjson_and_the_bulk_reader_give_the_same_trees, a_failure_in_cjson_is_lack_of_memory)
