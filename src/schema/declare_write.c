/* Named types, components and kinds, as declarations in data. An option is written only where it
 * says something, and a type with none is just its name. */
#include "schema/declare.h"

#include <stdio.h>

static void type_write(writing *writing, const type *type, bool defining);

/* Leaves out the fields that are as in `implied`, which need not be within their bounds. */
static void default_write(writing *writing, const type *type, const unsigned char *value,
                          const unsigned char *implied) {
    if (type->tag != TYPE_RECORD) {
        value_write(writing, type, value);
        return;
    }
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const field *field = &type->fields[i];
        if (value_equal(writing->context.interner, field->type, implied + field->offset,
                        value + field->offset))
            continue;
        json_key(writing->json, type->names.at[i]);
        default_write(writing, field->type, value + field->offset, implied + field->offset);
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

static void fields_write(writing *writing, const char *key, const type *type) {
    json_key(writing->json, key);
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->tag == TYPE_VARIANT) {
            fields_write(writing, type->names.at[i], type->fields[i].type);
            continue;
        }
        json_key(writing->json, type->names.at[i]);
        type_write(writing, type->fields[i].type, false);
    }
    json_end_object(writing->json);
}

/* Outside a save, an open enum has only the values that C gives it. */
static void names_write(writing *writing, const type *type) {
    json_writer *json = writing->json;
    uint32_t count = type->values_in_c && !writing->slots ? type->values_in_c : type->names.count;
    json_key(json, type->units ? "units" : "values");
    (type->units ? json_begin_object : json_begin_array)(json);
    for (uint32_t i = 0; i < count; i++) {
        (type->units ? json_key : json_string)(json, type->names.at[i]);
        if (type->units) json_f64(json, type->units[i]);
    }
    (type->units ? json_end_object : json_end_array)(json);
}

static void shape_write(writing *writing, const type *type) {
    json_writer *json = writing->json;
    if (type->tag == TYPE_ENUM || type->units) names_write(writing, type);
    if (type->tag_key && strcmp(type->tag_key, "type") != 0)
        string_option_write(json, "tag", type->tag_key);
    if (type->tag == TYPE_RECORD || type->tag == TYPE_VARIANT)
        fields_write(writing, type->tag_key ? "cases" : "fields", type);
    for (uint32_t i = 0; type_element(type) && i < type->field_count; i++) {
        json_key(json, i + 1 < type->field_count ? "key" : "of");
        type_write(writing, type->fields[i].type, false);
    }
    if (type->tag == TYPE_ARRAY) {
        json_key(json, "size");
        json_u64(json, type->length);
    }
}

static void type_name_write(writing *writing, const type *type) {
    const char *tag = type_tag_name(type->tag);
    char marked[16];
    snprintf(marked, sizeof marked, "%s%s",
             schema_find_type(writing->context.schema, tag) ? "$" : "", tag);
    json_string(writing->json, type->base ? type->base->name : marked);
}

static const void *own_bound(const type *type, const void *bound, const void *inherited) {
    return bound && inherited && memcmp(bound, inherited, type->size) == 0 ? NULL : bound;
}

/* `implied` is the default that it would have without one of its own. */
static void options_write(writing *writing, const type *type, const void *implied) {
    static const struct type nothing;
    const struct type *base = type->base ? type->base : &nothing;
    json_writer *json = writing->json;
    bool has_default = !value_equal(writing->context.interner, type, implied, type->initial);
    const void *min = own_bound(type, type->min, base->min),
               *max = own_bound(type, type->max, base->max);
    const char *ancestor =
        type->ancestor && base->ancestor && strcmp(type->ancestor, base->ancestor) == 0
            ? NULL
            : type->ancestor;
    bool has_shape =
        !type->base && (type->names.count || type->field_count || type->tag == TYPE_RECORD);
    if (!has_default && !has_shape && !type->doc && type->required == base->required && !min &&
        !max && !ancestor) {
        type_name_write(writing, type);
        return;
    }
    json_begin_object(json);
    json_key(json, "type");
    type_name_write(writing, type);
    string_option_write(json, "of", ancestor);
    if (has_shape) shape_write(writing, type);
    if (has_default) {
        json_key(json, "default");
        default_write(writing, type, type->initial, implied);
    }
    bound_write(writing, "min", type, min);
    bound_write(writing, "max", type, max);
    if (type->required != base->required) {
        json_key(json, "required");
        json_bool(json, type->required);
    }
    string_option_write(json, "doc", type->doc);
    json_end_object(json);
}

static void type_write(writing *writing, const type *type, bool defining) {
    if (type->name && !defining) {
        json_string(writing->json, type->name);
        return;
    }
    void *implied = type->base ? NULL : heap_new(writing->context.heap, 1, type->size);
    if (implied) type_implied_default(type, implied);
    if (implied || type->base)
        options_write(writing, type, implied ? implied : type->base->initial);
    else
        writing->json->failed = true;
    heap_free(writing->context.heap, implied);
}

void named_type_write(writing *writing, const type *type) {
    type_write(writing, type, true);
}

void component_write(writing *writing, const component *component) {
    json_writer *json = writing->json;
    json_begin_object(json);
    if (component->policy != POLICY_INHERIT)
        string_option_write(json, "policy", policy_names().at[component->policy]);
    string_option_write(json, "doc", component->type->doc);
    if (component->type->field_count) fields_write(writing, "fields", component->type);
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
