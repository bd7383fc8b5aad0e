#include "schema/type.h"

static const char *const tag_names[] = {
    [TYPE_BOOL] = "bool", [TYPE_I8] = "i8",         [TYPE_I16] = "i16",
    [TYPE_I32] = "i32",   [TYPE_I64] = "i64",       [TYPE_U8] = "u8",
    [TYPE_U16] = "u16",   [TYPE_U32] = "u32",       [TYPE_U64] = "u64",
    [TYPE_F32] = "f32",   [TYPE_F64] = "f64",       [TYPE_TEXT] = "text",
    [TYPE_JSON] = "json", [TYPE_ENTITY] = "entity", [TYPE_PROTO] = "proto",
    [TYPE_ENUM] = "enum", [TYPE_RECORD] = "record", [TYPE_ARRAY] = "array",
    [TYPE_LIST] = "list",
};

#define LAYOUT_OF(T) \
    { sizeof(T), _Alignof(T) }

static const struct {
    uint8_t size, align;
} layouts[] = {
    [TYPE_BOOL] = LAYOUT_OF(bool),       [TYPE_I8] = LAYOUT_OF(int8_t),
    [TYPE_I16] = LAYOUT_OF(int16_t),     [TYPE_I32] = LAYOUT_OF(int32_t),
    [TYPE_I64] = LAYOUT_OF(int64_t),     [TYPE_U8] = LAYOUT_OF(uint8_t),
    [TYPE_U16] = LAYOUT_OF(uint16_t),    [TYPE_U32] = LAYOUT_OF(uint32_t),
    [TYPE_U64] = LAYOUT_OF(uint64_t),    [TYPE_F32] = LAYOUT_OF(float),
    [TYPE_F64] = LAYOUT_OF(double),      [TYPE_TEXT] = LAYOUT_OF(kin_text),
    [TYPE_JSON] = LAYOUT_OF(kin_text),   [TYPE_ENTITY] = LAYOUT_OF(kin_entity),
    [TYPE_PROTO] = LAYOUT_OF(kin_proto), [TYPE_ENUM] = LAYOUT_OF(uint32_t),
    [TYPE_RECORD] = LAYOUT_OF(char),     [TYPE_ARRAY] = LAYOUT_OF(char),
    [TYPE_LIST] = LAYOUT_OF(kin_list),
};

const char *type_tag_name(type_tag tag) {
    return tag_names[tag];
}

names type_tag_names(void) {
    return (names){.at = (const char **)tag_names, .count = COUNT_OF(tag_names)};
}

void type_init(type *type, type_tag tag) {
    static _Alignas(uint64_t) _Alignas(double) const unsigned char zero[8] = {0};
    type->tag = tag;
    type->size = layouts[tag].size;
    type->align = layouts[tag].align;
    type->holds = TYPE_BIT(tag);
    type->leaf_count = tag == TYPE_RECORD ? 0 : 1;
    type->initial = zero;
}

static uint32_t round_up(uint32_t size, uint32_t align) {
    return (size + align - 1) / align * align;
}

bool type_set_fields(type *record, field *fields) {
    type_init(record, TYPE_RECORD);
    record->fields = fields;
    record->bounded = false;

    uint32_t end = 0;
    for (uint32_t i = 0; i < record->names.count; i++) {
        const type *part = fields[i].type;
        fields[i].offset = round_up(end, part->align);
        fields[i].first_leaf = record->leaf_count;
        end = fields[i].offset + part->size;
        if (end > KIN_MAX_COMPONENT_SIZE) return false;

        if (part->align > record->align) record->align = part->align;
        record->holds |= part->holds;
        record->leaf_count += part->leaf_count;
        record->bounded |= part->bounded;
    }
    if (end) record->size = round_up(end, record->align);
    return true;
}

void type_set_element(type *sequence, const type *element, uint32_t length) {
    sequence->element = element;
    sequence->length = length;
    sequence->holds |= element->holds;
    sequence->bounded = element->bounded;
    if (sequence->tag == TYPE_ARRAY) {
        sequence->size = element->size * length;
        sequence->align = element->align;
    }
}
