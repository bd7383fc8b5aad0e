/* The built-in types, and their layout. */
#include "type/ops.h"

#include <inttypes.h>
#include <stdio.h>

names type_tag_names(void) {
    static const char *const list[TYPE_TAGS] = {
        "bool", "i8",  "i16",  "i32",      "i64",     "u8",    "u16",   "u32",    "u64",
        "f32",  "f64", "text", "json",     "entity",  "proto", "enum",  "record", "array",
        "list", "set", "map",  "optional", "variant", "dice",  "table", "level"};
    return (names){.at = (const char **)list, .count = TYPE_TAGS};
}

#define STORED_AS(T) sizeof(T), _Alignof(T)

type type_of_tag(type_tag tag) {
    static const struct {
        const type_ops *(*ops)(void);
        uint8_t size, align;
    } built_in[TYPE_TAGS] = {
        [TYPE_BOOL] = {bool_ops, STORED_AS(bool)},
        [TYPE_I8] = {number_ops, STORED_AS(int8_t)},
        [TYPE_I16] = {number_ops, STORED_AS(int16_t)},
        [TYPE_I32] = {number_ops, STORED_AS(int32_t)},
        [TYPE_I64] = {number_ops, STORED_AS(int64_t)},
        [TYPE_U8] = {number_ops, STORED_AS(uint8_t)},
        [TYPE_U16] = {number_ops, STORED_AS(uint16_t)},
        [TYPE_U32] = {number_ops, STORED_AS(uint32_t)},
        [TYPE_U64] = {number_ops, STORED_AS(uint64_t)},
        [TYPE_F32] = {number_ops, STORED_AS(float)},
        [TYPE_F64] = {number_ops, STORED_AS(double)},
        [TYPE_TEXT] = {text_ops, STORED_AS(kin_text)},
        [TYPE_JSON] = {json_ops, STORED_AS(kin_text)},
        [TYPE_ENTITY] = {entity_ops, STORED_AS(kin_entity)},
        [TYPE_PROTO] = {proto_ops, STORED_AS(kin_proto)},
        [TYPE_ENUM] = {enum_ops, STORED_AS(uint32_t)},
        [TYPE_RECORD] = {record_ops, STORED_AS(char)}, /* C has no empty struct */
        [TYPE_ARRAY] = {array_ops, STORED_AS(char)},
        [TYPE_LIST] = {list_ops, STORED_AS(kin_list)},
        [TYPE_SET] = {set_ops, STORED_AS(kin_list)},
        [TYPE_MAP] = {map_ops, STORED_AS(kin_list)},
        [TYPE_OPTIONAL] = {optional_ops, STORED_AS(kin_list)},
        [TYPE_VARIANT] = {variant_ops, STORED_AS(uint32_t)},
        [TYPE_DICE] = {dice_ops, STORED_AS(kin_dice)},
        [TYPE_TABLE] = {id_ops, STORED_AS(kin_text)},
        [TYPE_LEVEL] = {id_ops, STORED_AS(kin_text)},
    };
    static const uint64_t zero[2] = {0};
    return (type){.ops = built_in[tag].ops(),
                  .tag = tag,
                  .size = built_in[tag].size,
                  .align = built_in[tag].align,
                  .holds = TYPE_BIT(tag),
                  .leaf_count = 1,
                  .initial = zero};
}

static uint64_t round_up(uint64_t size, uint32_t align) {
    return (size + align - 1) / align * align;
}

/* A variant is a struct of its case and a union. Anything else has rows that are structs. */
bool type_lay_out(type *type) {
    bool overlaid = type->tag == TYPE_VARIANT;
    uint32_t align = overlaid ? _Alignof(uint32_t) : 1, leaves = 0;
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].type->align > align) align = type->fields[i].type->align;

    uint64_t end = 0;
    for (field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        uint64_t offset =
            overlaid ? round_up(sizeof(uint32_t), align) : round_up(end, field->type->align);
        if (offset + field->type->size > end) end = offset + field->type->size;
        field->offset = (uint32_t)offset;
        field->first_leaf = leaves;
        leaves += field->type->leaf_count;
    }
    uint64_t row = end ? round_up(end, align) : 1;
    type->stride = (uint32_t)row;
    if (type_is(type, TYPES_BOXED)) return true;

    uint64_t size = type->tag == TYPE_ARRAY ? row * type->length : row;
    if (size > KIN_MAX_COMPONENT_SIZE) return false;
    type->size = (uint32_t)size;
    type->align = align;
    if (type->tag == TYPE_RECORD) type->leaf_count = leaves;
    return true;
}

void type_implied_default(const type *type, void *value) {
    memset(value, 0, type->size);
    if (!type->ops->children || type_is(type, TYPES_BOXED)) return;
    children within = type->ops->children(NULL, type, value);
    CHILDREN_EACH(row, field, within)
    memcpy((char *)value + (size_t)row * within.stride + field->offset, field->type->initial,
           field->type->size);
}

uint32_t type_field_of_leaf(const type *record, uint32_t leaf) {
    uint32_t low = 0, high = record->field_count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (record->fields[middle].first_leaf <= leaf)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

field type_leaf(const type *record, uint32_t leaf) {
    field found = {.type = record};
    while (found.type->tag == TYPE_RECORD) {
        const field *within =
            &found.type->fields[type_field_of_leaf(found.type, leaf - found.first_leaf)];
        found = (field){within->type, found.offset + within->offset,
                        found.first_leaf + within->first_leaf};
    }
    return found;
}

type_text type_spell(const type *type) {
    type_text out = {""};
    for (size_t used = 0; type && used + 1 < sizeof out.text; used = strlen(out.text)) {
        char *end = out.text + used;
        size_t left = sizeof out.text - used;
        if (type->tag == TYPE_ARRAY)
            snprintf(end, left, "array of %" PRIu32 " ", type->length);
        else if (type->tag == TYPE_MAP)
            snprintf(end, left, "map from %s to ", type_tag_name(type->fields[0].type->tag));
        else
            snprintf(end, left, "%s%s", type_tag_name(type->tag), type_element(type) ? " of " : "");
        type = type_element(type);
    }
    return out;
}
