/* Each type with more to it than a tag is defined once for each way in which it is used, and is
 * referred to from then on, so that the schema grows in step with the types, recursive or not.
 * Definitions are numbered, as names would need escaping. */
#include "cli/json_schema_types.h"

#include "api/reflect.h"
#include "cli/json_schema_text.h"
#include "cli/type_words.h"
#include "type/ops.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum usage {
    AS_EDIT,    /* it may be relative, and may leave fields out */
    AS_VALUE,   /* it is whole: a record gives its required fields */
    AS_ELEMENT, /* and a variant gives its tag */
    USAGES
} usage;

typedef struct definition {
    const type *type;
    usage usage;
    const char *tag_key; /* of the variant that it is a case of */
} definition;

typedef struct typist {
    writing *writing;
    json_writer *json;
    viewer *viewer;
    VEC(definition) wanted;
    hashmap numbers; /* in `wanted`, by type and usage */
} typist;

typedef struct reference {
    char text[32];
} reference;

/* Without its first character, this is the key of the definition. */
static reference reference_to(const char *noun, uint32_t number) {
    reference made;
    snprintf(made.text, sizeof made.text, "@%s%" PRIu32, noun, number);
    return made;
}

void json_schema_refer_to_component(json_writer *json, uint32_t component) {
    emit(json, reference_to("component", component).text);
}

static void refer_to_definition(typist *typist, definition wanted) {
    heap *heap = typist->writing->context.heap;
    uint64_t key = (uint64_t)wanted.type->number * USAGES + wanted.usage;
    uint32_t number = hashmap_get(&typist->numbers, key);
    if (number == NOT_FOUND) {
        number = typist->wanted.count;
        (void)(vec_push(heap, &typist->wanted, wanted) &&
               hashmap_put(heap, &typist->numbers, key, number));
    }
    emit(typist->json, reference_to("type", number).text);
}

/* ---- Referring to a type --------------------------------------------------------------------- */

static void refer_to_tag(json_writer *json, type_tag tag) {
    reference plain;
    snprintf(plain.text, sizeof plain.text, "@%s", type_tag_name(tag));
    emit(json, tag == TYPE_PROTO   ? "@prototypeOrNull"
               : tag == TYPE_TABLE ? "@tableOrNull"
               : tag == TYPE_LEVEL ? "@levelOrNull"
                                   : plain.text);
}

/* Writes one or more items of an "anyOf". `min` and `max` are left to the loader, since they bind
 * only what the last patch leaves of a prototype that is not abstract. */
static void write_choices(typist *typist, const type *type, usage usage) {
    bool edited = usage == AS_EDIT;
    if (type->ops->children || type->tag == TYPE_ENUM) {
        if (!type_is(type, TYPE_BIT(TYPE_VARIANT) | TYPE_BIT(TYPE_OPTIONAL)) && !edited)
            usage = AS_VALUE;
        if (type_is(type, TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_ARRAY))) usage = AS_VALUE;
        refer_to_definition(typist, (definition){type_origin(type), usage, NULL});
        return;
    }
    refer_to_tag(typist->json, type->tag);
    if (type->units) {
        while (type->base && type->base->units == type->units) type = type->base;
        refer_to_definition(typist, (definition){type, edited ? AS_EDIT : AS_VALUE, NULL});
    } else if (edited && type_is(type, TYPES_NUMBER)) {
        emit(typist->json, "@adjustment");
    }
    if (edited && type_is(type, TYPES_NUMBER)) emit(typist->json, "@roll");
    if (edited && type->tag == TYPE_DICE) emit(typist->json, "@diceAdjustment");
    if (edited && type->tag == TYPE_TEXT) emit(typist->json, "@wrap");
}

/* `more` is any further choice. */
static void write_any_of(typist *typist, const type *type, usage usage, const char *more) {
    emit(typist->json, "'anyOf': [");
    write_choices(typist, type, usage);
    emit(typist->json, more);
    emit(typist->json, "]");
}

/* ---- Defining one. Each of these writes members of its schema. ------------------------------- */

static void write_units(typist *typist, const type *number, usage usage) {
    if (usage == AS_EDIT) {
        emit(typist->json, "'anyOf': [");
        refer_to_definition(typist, (definition){number, AS_VALUE, NULL});
        emit(typist->json, "{" CLOSED ", 'minProperties': 1, 'properties': {'scale': @scale,"
                           "'add': {'anyOf': [@number");
        refer_to_definition(typist, (definition){number, AS_VALUE, NULL});
        emit(typist->json, "]}}}]");
        return;
    }
    buffer pattern = {.heap = typist->writing->context.heap};
    buffer_add_string(&pattern, "^[ \\t]*([+-]?" DIGITS "[ \\t]*(");
    for (uint32_t i = 0; i < number->names.count; i++) {
        if (i) buffer_add_string(&pattern, "|");
        for (const char *at = number->names.at[i]; *at; at++)
            buffer_printf(&pattern, "%s%c", strchr("\\^$.*+?()[]{}|", *at) ? "\\" : "", *at);
    }
    buffer_add_string(&pattern, ")[ \\t]*)+$");
    emit(typist->json, "'type': 'string', 'pattern':");
    json_string(typist->json, buffer_string(&pattern));
    buffer_free(&pattern);
}

static void write_field(typist *typist, const type *type, usage usage) {
    json_writer *json = typist->json;
    buffer text = {.heap = typist->writing->context.heap};
    type_describe(&text, typist->viewer, type_handle(typist->viewer->world, type));
    emit(json, "{'description':");
    json_string(json, buffer_string(&text));
    buffer_free(&text);
    if (!type_is(type, TYPE_BIT(TYPE_RECORD) | TYPE_BIT(TYPE_VARIANT))) {
        json_key(json, "default");
        value_write(typist->writing, type, type->initial);
    }
    write_any_of(typist, type, usage, "");
    emit(json, "}");
}

static void write_fields(typist *typist, const type *record, usage usage, const char *tag_key) {
    emit(typist->json, COMMENTS ", 'additionalProperties': false, 'properties': {");
    if (tag_key) json_key(typist->json, tag_key);
    if (tag_key) emit(typist->json, "true");
    for (uint32_t i = 0; i < record->field_count; i++) {
        json_key(typist->json, record->names.at[i]);
        write_field(typist, record->fields[i].type, usage);
    }
    emit(typist->json, "}");
}

static bool has_required(const type *record) {
    for (uint32_t i = 0; i < record->field_count; i++)
        if (record->fields[i].type->required) return true;
    return false;
}

static void write_required(json_writer *json, const type *record) {
    if (!has_required(record)) return;
    emit(json, "'required': [");
    for (uint32_t i = 0; i < record->field_count; i++)
        if (record->fields[i].type->required) json_string(json, record->names.at[i]);
    emit(json, "]");
}

static void write_enum(json_writer *json, const type *choice) {
    emit(json, "'enum': [");
    for (uint32_t i = 0; i < choice->names.count; i++) json_string(json, choice->names.at[i]);
    emit(json, "]");
}

/* A bare case, or an object with the tag: either replaces the value. */
static void write_tagged(typist *typist, const type *variant) {
    json_writer *json = typist->json;
    emit(json, "'if': {'type': 'object'}, 'else': {'enum': [");
    for (uint32_t i = 0; i < variant->field_count; i++)
        if (!has_required(variant->fields[i].type)) json_string(json, variant->names.at[i]);
    emit(json, "]}, 'then': {'required': [");
    json_string(json, variant->tag_key);
    emit(json, "], 'properties': {");
    json_key(json, variant->tag_key);
    emit(json, "{");
    write_enum(json, variant);
    emit(json, "}}, 'allOf': [");
    for (uint32_t i = 0; i < variant->field_count; i++) {
        emit(json, "{'if': {'required': [");
        json_string(json, variant->tag_key);
        emit(json, "], 'properties': {");
        json_key(json, variant->tag_key);
        emit(json, "{'const':");
        json_string(json, variant->names.at[i]);
        emit(json, "}}}, 'then': {'allOf': [");
        refer_to_definition(typist,
                            (definition){variant->fields[i].type, AS_VALUE, variant->tag_key});
        emit(json, "]");
        write_required(json, variant->fields[i].type);
        emit(json, "}}");
    }
    emit(json, "]}");
}

/* An object with no tag has fields of whichever case is present. */
static void write_variant(typist *typist, const type *variant, usage usage) {
    json_writer *json = typist->json;
    emit(json, "'if': {'type': 'object', 'not': {'required': [");
    json_string(json, variant->tag_key);
    emit(json, "]}}, 'else':");
    refer_to_definition(typist, (definition){variant, AS_ELEMENT, NULL});
    emit(json, "'then': {'anyOf': [");
    for (uint32_t i = 0; i < variant->field_count; i++)
        refer_to_definition(typist, (definition){variant->fields[i].type, usage, variant->tag_key});
    emit(json, "]}");
}

/* Whether a type leads back to itself through types with these tags alone. A schema that let each
 * stand for the next would send a validator round for ever. */
static bool is_endless(const type *type, uint32_t tags) {
    for (int depth = 0; depth <= 2 * KIN_MAX_TYPE_DEPTH; depth++, type = type_element(type))
        if (!type_is(type, tags)) return false;
    return true;
}

static void write_elements(typist *typist, const type *list) {
    json_writer *json = typist->json;
    const type *element = type_element(list);
    emit(json, "{'type': 'array', 'items': {");
    if (list->tag == TYPE_SET) emit(json, "'not': {'type': 'null'}");
    write_any_of(typist, element, AS_ELEMENT, "");
    emit(json, "}");
    if (list->tag == TYPE_ARRAY) {
        json_key(json, "minItems");
        json_u64(json, list->length);
        json_key(json, "maxItems");
        json_u64(json, list->length);
    }
    emit(json, "}");

    /* One element may stand for a list of it. */
    uint32_t wrappers = (TYPES_BOXED - TYPE_BIT(TYPE_MAP)) | TYPE_BIT(TYPE_ARRAY);
    if (list->length > 1 || is_endless(list, wrappers)) return;
    emit(json, list->tag == TYPE_ARRAY ? "{'not': {'type': 'array'}"
               : element->length > 1   ? "{'type': 'array'"
                                       : "{'not': {'type': ['array', 'null']}, 'minProperties': 1");
    write_any_of(typist, element, AS_ELEMENT, "");
    emit(json, "}");
}

static void write_list(typist *typist, const type *list, usage usage) {
    json_writer *json = typist->json;
    emit(json, "'anyOf': [");
    if (usage == AS_EDIT) {
        write_choices(typist, list, AS_VALUE);
        emit(json, "{" CLOSED ", 'minProperties': 1, 'properties': {"
                   "'remove': {'description': 'Removed first: every equal element.',");
        write_any_of(typist, list, AS_VALUE, "");
        emit(json, "}, 'append': {'description': 'Added afterwards.',");
        write_any_of(typist, list, AS_VALUE, "");
        emit(json, "}}}");
    } else {
        write_elements(typist, list);
    }
    emit(json, "]");
}

/* A text key is data, whatever it begins with. */
static void write_map(typist *typist, const type *map, usage usage) {
    json_writer *json = typist->json;
    const type *key = map->fields->type;
    emit(json, "'type': 'object'");
    if (key->tag != TYPE_TEXT) {
        emit(json, COMMENTS ", 'propertyNames': {");
        write_any_of(typist, key, AS_VALUE, "{'pattern': " COMMENT_KEY "}");
        emit(json, "}");
    }
    emit(json, "'additionalProperties': {");
    write_any_of(typist, type_element(map), usage, "{'type': 'null'}");
    emit(json, "}");
}

static void write_definition(typist *typist, definition wanted) {
    const type *type = wanted.type;
    emit(typist->json, "{");
    switch (type->tag) {
    case TYPE_ENUM: write_enum(typist->json, type); break;
    case TYPE_RECORD:
        emit(typist->json, "'type': 'object'");
        write_fields(typist, type, wanted.usage, wanted.tag_key);
        if (wanted.usage != AS_EDIT && !wanted.tag_key) write_required(typist->json, type);
        break;
    case TYPE_VARIANT:
        if (wanted.usage == AS_ELEMENT)
            write_tagged(typist, type);
        else
            write_variant(typist, type, wanted.usage);
        break;
    case TYPE_OPTIONAL:
        if (is_endless(type, TYPE_BIT(TYPE_OPTIONAL)))
            emit(typist->json, "'type': 'null'");
        else
            write_any_of(typist, type_element(type), wanted.usage, "{'type': 'null'}");
        break;
    case TYPE_MAP: write_map(typist, type, wanted.usage); break;
    case TYPE_ARRAY:
    case TYPE_LIST:
    case TYPE_SET: write_list(typist, type, wanted.usage); break;
    default: write_units(typist, type, wanted.usage);
    }
    emit(typist->json, "}");
}

static void write_component(typist *typist, const component *component) {
    json_writer *json = typist->json;
    emit(json, "{'title':");
    json_string(json, component->name);
    json_key(json, "description");
    json_string(json, component->type->doc ? component->type->doc
                                           : "A component: {} adds it, and null removes it.");
    emit(json, "'type': ['object', 'null']");
    write_fields(typist, component->type, AS_EDIT, NULL);
    emit(json, "}");
}

void json_schema_components(writing *writing, viewer *viewer) {
    const schema *schema = writing->context.schema;
    typist typist = {.writing = writing, .json = writing->json, .viewer = viewer};
    for (uint32_t i = 0; i < schema->components.count; i++) {
        json_key(typist.json, reference_to("component", i).text + 1);
        write_component(&typist, &schema->components.at[i]);
    }
    /* The list grows meanwhile. */
    for (uint32_t i = 0; i < typist.wanted.count && !writing->context.heap->failed; i++) {
        json_key(typist.json, reference_to("type", i).text + 1);
        write_definition(&typist, typist.wanted.at[i]);
    }
    vec_free(writing->context.heap, &typist.wanted);
    hashmap_free(writing->context.heap, &typist.numbers);
}
