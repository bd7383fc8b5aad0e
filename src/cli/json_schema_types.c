#include "cli/json_schema_types.h"

#include "cli/json_schema_text.h"
#include "cli/type_words.h"

#include <inttypes.h>
#include <stdio.h>

/* A list names its element's type several times, so each of those gets a definition: in place,
 * nested lists would grow exponentially. Definitions are numbered, as names would need escaping. */
typedef struct typist {
    writing *writing;
    json_writer *json;
    VEC(const type *) elements;
} typist;

typedef struct reference {
    char text[32];
} reference;

/* Without its first character, this is the key of the definition. */
static reference refer(const char *noun, uint32_t number) {
    reference made;
    snprintf(made.text, sizeof made.text, "@%s%" PRIu32, noun, number);
    return made;
}

static reference defer_element(typist *typist, const type *element) {
    (void)vec_push(typist->writing->context.heap, &typist->elements, element);
    return refer("element", typist->elements.count - 1);
}

static void write_type(typist *typist, const type *type, bool edited);

static void write_record(typist *typist, const type *record, bool edited) {
    emit(typist->json, COMMENTS ", 'additionalProperties': false, 'properties': {");
    for (uint32_t i = 0; i < record->names.count; i++) {
        json_key(typist->json, record->names.at[i]);
        write_type(typist, record->fields[i].type, edited);
    }
    emit(typist->json, "}");
}

static void write_array(typist *typist, const type *array) {
    json_writer *json = typist->json;
    reference element = defer_element(typist, type_element(array));
    emit(json, "'anyOf': [{'type': 'array', 'items':");
    emit(json, element.text);
    json_key(json, "minItems");
    json_u64(json, array->length);
    json_key(json, "maxItems");
    json_u64(json, array->length);
    emit(json, "}");
    if (array->length == 1) emit(json, element.text);
    emit(json, "]");
}

/* The two forms of a whole list, as items of an "anyOf". */
static void write_list_forms(json_writer *json, reference element) {
    emit(json, "{'type': 'array', 'items':");
    emit(json, element.text);
    emit(json, "}, {'not': {'type': 'null'}, 'allOf': [");
    emit(json, element.text);
    emit(json, "]}");
}

static void write_list(typist *typist, const type *list, bool edited) {
    json_writer *json = typist->json;
    reference element = defer_element(typist, type_element(list));
    emit(json, "'anyOf': [");
    write_list_forms(json, element);
    if (edited) {
        emit(json, "{" CLOSED ", 'minProperties': 1, 'properties': {"
                   "'remove': {'description': 'Removed first: every equal element.', 'anyOf': [");
        write_list_forms(json, element);
        emit(json, "]}, 'append': {'description': 'Added at the end.', 'anyOf': [");
        write_list_forms(json, element);
        emit(json, "]}}}");
    }
    emit(json, "]");
}

/* `min` and `max` are only described, since they do not bind an abstract prototype. */
static void write_number(json_writer *json, const type *number, bool edited) {
    reference plain;
    snprintf(plain.text, sizeof plain.text, "@%s", type_tag_name(number->tag));
    emit(json, "'anyOf': [");
    emit(json, plain.text);
    emit(json, edited ? "@adjustment]" : "]");
}

static void write_enum(json_writer *json, const type *choice) {
    emit(json, "'enum': [");
    for (uint32_t i = 0; i < choice->names.count; i++) json_string(json, choice->names.at[i]);
    emit(json, "]");
}

static void write_notes(typist *typist, const type *type) {
    buffer text = {.heap = typist->writing->context.heap};
    type_describe(&text, &typist->writing->context, type);
    json_key(typist->json, "description");
    json_string(typist->json, buffer_string(&text));
    buffer_free(&text);
    if (type->tag == TYPE_RECORD) return;
    json_key(typist->json, "default");
    value_write(typist->writing, type, type->initial);
}

/* Relative edits are allowed where the value is `edited`: everywhere but inside a sequence. */
static void write_type(typist *typist, const type *type, bool edited) {
    json_writer *json = typist->json;
    emit(json, "{");
    write_notes(typist, type);
    switch (type->tag) {
    case TYPE_BOOL: emit(json, "'allOf': [@bool]"); break;
    case TYPE_TEXT: emit(json, "'type': 'string'"); break;
    case TYPE_JSON: break;
    case TYPE_ENTITY: emit(json, "'type': ['string', 'null'], 'pattern': '^@[0-9:]+$'"); break;
    case TYPE_PROTO: emit(json, "'allOf': [@prototypeOrNull]"); break;
    case TYPE_ENUM: write_enum(json, type); break;
    case TYPE_RECORD:
        emit(json, "'type': 'object'");
        write_record(typist, type, edited);
        break;
    case TYPE_ARRAY: write_array(typist, type); break;
    case TYPE_LIST: write_list(typist, type, edited); break;
    default:
        if (type_is(type, TYPES_NUMBER)) write_number(json, type, edited);
    }
    emit(json, "}");
}

static void write_component(typist *typist, const component *component) {
    json_writer *json = typist->json;
    emit(json, "{'title':");
    json_string(json, component->name);
    json_key(json, "description");
    json_string(json, component->type->doc ? component->type->doc
                                           : "A component: {} adds it, and null removes it.");
    emit(json, "'type': ['object', 'null']");
    write_record(typist, component->type, true);
    emit(json, "}");
}

void json_schema_components(writing *writing) {
    const schema *schema = writing->context.schema;
    typist typist = {.writing = writing, .json = writing->json};
    for (uint32_t i = 0; i < schema->components.count; i++) {
        json_key(typist.json, refer("component", i).text + 1);
        write_component(&typist, &schema->components.at[i]);
    }
    for (uint32_t i = 0; i < typist.elements.count; i++) { /* which grows meanwhile */
        json_key(typist.json, refer("element", i).text + 1);
        write_type(&typist, typist.elements.at[i], false);
    }
    vec_free(writing->context.heap, &typist.elements);
}

void json_schema_component_keys(writing *writing, policy last) {
    const schema *schema = writing->context.schema;
    for (uint32_t i = 0; i < schema->components.count; i++) {
        if (schema->components.at[i].policy > last) continue;
        json_key(writing->json, schema->components.at[i].name);
        emit(writing->json, refer("component", i).text);
    }
}
