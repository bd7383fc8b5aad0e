/* Components and kinds, as declarations in data. An option is written only where it says
 * something, and a type with none is just its name. */
#include "schema/declare.h"

static void type_write(writing *writing, const type *type);

/* Whether `value` is the default that `type` would have without a "default" of its own. */
static bool is_implied(const interner *interner, const type *type, const unsigned char *value) {
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++) {
            const field *part = &type->fields[i];
            if (!value_equal(interner, part->type, part->type->initial, value + part->offset))
                return false;
        }
    } else if (type->tag == TYPE_ARRAY) {
        for (uint32_t offset = 0; offset < type->size; offset += type->element->size)
            if (!value_equal(interner, type->element, type->element->initial, value + offset))
                return false;
    } else {
        for (uint32_t i = 0; i < type->size; i++)
            if (value[i]) return false;
    }
    return true;
}

/* Leaves out the fields that keep their own defaults, which need not be within their bounds. */
static void default_write(writing *writing, const type *type, const unsigned char *value) {
    if (type->tag != TYPE_RECORD) {
        value_write(writing, type, value);
        return;
    }
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < type->names.count; i++) {
        const field *part = &type->fields[i];
        if (value_equal(writing->context.interner, part->type, part->type->initial,
                        value + part->offset))
            continue;
        json_key(writing->json, type->names.at[i]);
        default_write(writing, part->type, value + part->offset);
    }
    json_end_object(writing->json);
}

static void string_option_write(json_writer *json, const char *key, const char *string) {
    if (!string) return;
    json_key(json, key);
    json_string(json, string);
}

static void bound_write(writing *writing, const char *key, const type *type, const void *bound) {
    if (!bound) return;
    json_key(writing->json, key);
    value_write(writing, type, bound);
}

static void fields_write(writing *writing, const type *record) {
    json_key(writing->json, "fields");
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < record->names.count; i++) {
        json_key(writing->json, record->names.at[i]);
        type_write(writing, record->fields[i].type);
    }
    json_end_object(writing->json);
}

static void shape_write(writing *writing, const type *type) {
    json_writer *json = writing->json;
    if (type->tag == TYPE_ENUM) {
        json_key(json, "values");
        json_begin_array(json);
        for (uint32_t i = 0; i < type->names.count; i++) json_string(json, type->names.at[i]);
        json_end_array(json);
    } else if (type->tag == TYPE_RECORD) {
        fields_write(writing, type);
    } else if (type->element) {
        json_key(json, "of");
        type_write(writing, type->element);
    }
    if (type->tag == TYPE_ARRAY) {
        json_key(json, "size");
        json_u64(json, type->length);
    }
}

static void type_write(writing *writing, const type *type) {
    json_writer *json = writing->json;
    bool has_default = !is_implied(writing->context.interner, type, type->initial);
    if (type->tag < TYPE_ENUM && !has_default && !type->bounded && !type->doc) {
        json_string(json, type_tag_name(type->tag));
        return;
    }
    json_begin_object(json);
    string_option_write(json, "type", type_tag_name(type->tag));
    string_option_write(json, "of", type->ancestor);
    shape_write(writing, type);
    if (has_default) {
        json_key(json, "default");
        default_write(writing, type, type->initial);
    }
    bound_write(writing, "min", type, type->min);
    bound_write(writing, "max", type, type->max);
    string_option_write(json, "doc", type->doc);
    json_end_object(json);
}

void component_write(writing *writing, const component *component) {
    json_writer *json = writing->json;
    json_begin_object(json);
    if (component->policy != POLICY_INHERIT)
        string_option_write(json, "policy", policy_names().at[component->policy]);
    string_option_write(json, "doc", component->type->doc);
    if (component->type->names.count) fields_write(writing, component->type);
    json_end_object(json);
}

void kind_write(writing *writing, const kind *kind) {
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, "requires");
    json_begin_array(json);
    for (uint32_t i = 0; i < kind->count; i++)
        json_string(json, writing->context.schema->components.at[kind->requires[i]].name);
    json_end_array(json);
    json_end_object(json);
}
