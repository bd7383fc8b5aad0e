/* The keys of maps and sets. */
#include "base/sort.h"
#include "type/box.h"
#include "type/number.h"

int key_order(const value_context *context, const type *type, const void *a, const void *b) {
    if (memcmp(a, b, type->size) == 0) return 0;
    if (type_is(type, TYPES_INTEGER)) return number_at_most(type, a, b) ? -1 : 1;
    if (type->tag != TYPE_ENUM) {
        const char *left = type->ops->spell(context, type, a, NULL),
                   *right = type->ops->spell(context, type, b, NULL);
        if (left && right) return strcmp(left, right);
        if (left || right) return left ? 1 : -1;
    }
    return load_u32(a) < load_u32(b) ? -1 : 1;
}

typedef struct keyed {
    const value_context *context;
    const type *key;
} keyed;

static int order_rows(const void *user, const void *a, const void *b) {
    const keyed *by = user;
    return key_order(by->context, by->key, a, b);
}

uint32_t key_find(const value_context *context, children within, const void *key) {
    const keyed by = {context, within.fields->type};
    size_t row = sort_search(within.bytes, within.rows, within.stride, key, order_rows, &by);
    bool found =
        row < within.rows && memcmp(within.bytes + row * within.stride, key, by.key->size) == 0;
    return found ? (uint32_t)row : NOT_FOUND;
}

static int order_by_word(const void *user, const void *row, const void *word) {
    return strcmp(interned_string(user, (kin_text){load_u32(row)}), word);
}

uint32_t key_find_word(const value_context *context, children within, const char *word) {
    const type *type = within.fields->type;
    uint64_t key = 0;
    if (type->tag != TYPE_TEXT)
        return type->ops->parse(context, type, word, &key) ? key_find(context, within, &key)
                                                           : NOT_FOUND;
    size_t row = sort_search(within.bytes, within.rows, within.stride, word, order_by_word,
                             context->interner);
    return row < within.rows &&
                   order_by_word(context->interner, within.bytes + row * within.stride, word) == 0
               ? (uint32_t)row
               : NOT_FOUND;
}

static bool has_null(const type *type, const unsigned char *row) {
    const field *element = &type->fields[type->field_count - 1];
    return value_is_null(type->fields->type, row) ||
           value_is_null(element->type, row + element->offset);
}

uint32_t keys_settle(const value_context *context, const type *type, void *rows, uint32_t count) {
    const keyed by = {context, type->fields->type};
    size_t stride = type->stride;
    if (!sort_items(context->heap, rows, count, stride, order_rows, &by)) return 0;
    unsigned char *row = rows;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++, row += stride) {
        if ((i + 1 < count && memcmp(row, row + stride, by.key->size) == 0) || has_null(type, row))
            continue;
        memmove((char *)rows + kept++ * stride, row, stride);
    }
    return kept;
}

bool keys_check(const value_context *context, const type *type, const void *value, const trail *at,
                message *why) {
    if (!box_check(context, type, value, at, why)) return false;
    children within = box_children(context->interner, type, value);
    const unsigned char *row = within.bytes;
    for (uint32_t i = 0; i < within.rows; i++, row += within.stride)
        if (has_null(type, row) ||
            (i > 0 && key_order(context, within.fields->type, row - within.stride, row) >= 0))
            return trail_message(why, at, "wanted a %s, found the handle of something else",
                                 type_tag_name(type->tag));
    return true;
}

static COLD bool read_odd_key(reading *reading, const char *word, position at, const type *type,
                              const trail *map, uint64_t *key) {
    if (reading->context.heap->failed) return false;
    if (type->tag == TYPE_TEXT)
        return reading_error(reading, at, "%s: a key is too long; the limit is %d bytes",
                             trail_spell(map).text, KIN_MAX_TEXT);
    if (type_is(type, TYPES_INTEGER))
        return reading_error(reading, at, "%s: wanted a key that is %s, found \"%.60s\"",
                             trail_spell(map).text, range_of(type).text, word);
    return reading_near_name(reading, word, at, type, map,
                             type->tag == TYPE_ENUM ? "key" : "prototype", key);
}

bool key_read(reading *reading, const char *word, position at, const type *type, const trail *map,
              uint64_t *key) {
    *key = 0;
    return type->ops->parse(&reading->context, type, word, key) ||
           read_odd_key(reading, word, at, type, map, key);
}

bool key_pack(interner *interner, const type *type, const void *key, uint32_t *packed) {
    *packed = 0;
    if (type->size <= sizeof *packed) return memcpy(packed, key, type->size);
    *packed = intern_list(interner, key, 1, type->size).bits;
    return *packed != 0;
}

uint64_t key_unpack(const interner *interner, const type *type, uint32_t packed) {
    uint64_t key = 0;
    memcpy(&key,
           type->size <= sizeof packed ? (const void *)&packed
                                       : interned_items(interner, (kin_list){packed}).items,
           type->size);
    return key;
}
