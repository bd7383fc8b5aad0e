/* Comparing, hashing and marking values. */
#include "schema/value.h"

#include "schema/scalar.h"

#include <math.h>

list_view value_items(const interner *interner, const type *type, const void *value) {
    uint32_t size = type->element->size;
    if (type->tag == TYPE_ARRAY) return (list_view){value, type->length, size};
    list_view list = interned_items(interner, (kin_list){load_u32(value)});
    return list.item_size == size ? list : (list_view){.item_size = size};
}

/* Steps through the text of a `json` field, leaving out the white space between its tokens. */
typedef struct tokens {
    const char *next;
    bool in_string, escaped;
} tokens;

static tokens tokens_of(const interner *interner, const void *value) {
    kin_text text = {load_u32(value)};
    return (tokens){.next = text.bits ? interned_string(interner, text) : "null"};
}

static char next_byte(tokens *text) {
    if (!text->in_string) text->next += strspn(text->next, " \t\r\n");
    char byte = *text->next;
    if (byte) text->next++;
    if (byte == '"' && !text->escaped) text->in_string = !text->in_string;
    text->escaped = byte == '\\' && !text->escaped;
    return byte;
}

static bool json_equal(const interner *interner, const void *a, const void *b) {
    tokens left = tokens_of(interner, a), right = tokens_of(interner, b);
    for (;;) {
        char byte = next_byte(&left);
        if (byte != next_byte(&right)) return false;
        if (!byte) return true;
    }
}

static bool records_equal(const interner *interner, const type *record, const char *a,
                          const char *b) {
    for (uint32_t i = 0; i < record->names.count; i++) {
        const field *member = &record->fields[i];
        if (!value_equal(interner, member->type, a + member->offset, b + member->offset))
            return false;
    }
    return true;
}

/* Two lists with different handles can still be equal: the pool compares padding too. */
static bool items_equal(const interner *interner, const type *sequence, const void *a,
                        const void *b) {
    list_view left = value_items(interner, sequence, a), right = value_items(interner, sequence, b);
    if (left.count != right.count) return false;
    for (uint32_t i = 0; i < left.count; i++)
        if (!value_equal(interner, sequence->element, list_item(left, i), list_item(right, i)))
            return false;
    return true;
}

bool value_equal(const interner *interner, const type *type, const void *a, const void *b) {
    if (type->tag == TYPE_RECORD) return records_equal(interner, type, a, b);
    if (memcmp(a, b, type->size) == 0) return true;
    switch (type->tag) {
    case TYPE_F32:
    case TYPE_F64: return isnan(load_real(type, a)) && isnan(load_real(type, b));
    case TYPE_JSON: return json_equal(interner, a, b);
    case TYPE_ARRAY:
    case TYPE_LIST: return items_equal(interner, type, a, b);
    default: return false;
    }
}

uint64_t value_hash(const interner *interner, const type *type, const void *value, uint64_t seed) {
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++)
            seed = value_hash(interner, type->fields[i].type,
                              (const char *)value + type->fields[i].offset, seed);
        return seed;
    }
    if (type->tag == TYPE_ARRAY || type->tag == TYPE_LIST) {
        list_view list = value_items(interner, type, value);
        for (uint32_t i = 0; i < list.count; i++)
            seed = value_hash(interner, type->element, list_item(list, i), seed);
        return hash_bytes(&list.count, sizeof list.count, seed);
    }
    if (type->tag == TYPE_JSON) {
        tokens text = tokens_of(interner, value);
        for (char byte = next_byte(&text); byte; byte = next_byte(&text))
            seed = hash_bytes(&byte, 1, seed);
        return seed;
    }
    bool is_nan = (type->tag == TYPE_F32 || type->tag == TYPE_F64) && isnan(load_real(type, value));
    return hash_bytes(value, is_nan ? 0 : type->size, seed);
}

static bool holds_pooled(const type *type) {
    return type->holds & (TYPE_BIT(TYPE_TEXT) | TYPE_BIT(TYPE_JSON) | TYPE_BIT(TYPE_LIST));
}

/* A list that is marked already is still walked: the same bytes may serve two element types. */
void value_mark(interner *interner, const type *type, const void *value) {
    if (!holds_pooled(type)) return;
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++)
            value_mark(interner, type->fields[i].type,
                       (const char *)value + type->fields[i].offset);
    } else if (type->tag == TYPE_ARRAY || type->tag == TYPE_LIST) {
        if (type->tag == TYPE_LIST) interner_mark_list(interner, (kin_list){load_u32(value)});
        if (!holds_pooled(type->element)) return;
        list_view list = value_items(interner, type, value);
        for (uint32_t i = 0; i < list.count; i++)
            value_mark(interner, type->element, list_item(list, i));
    } else {
        interner_mark_text(interner, (kin_text){load_u32(value)});
    }
}

void schema_mark(interner *interner, const schema *schema) {
    for (uint32_t i = 0; i < schema->types.count; i++) {
        const type *owned = schema->types.at[i];
        if (owned->initial) value_mark(interner, owned, owned->initial);
    }
}
