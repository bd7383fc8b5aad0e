/* The grammar of data files, as a JSON Schema. It follows the readers in src/pack and src/schema,
 * and leaves to them what needs more than one value to judge. */
#include "cli/json_schema.h"

#include "api/world.h"
#include "cli/json_schema_text.h"
#include "cli/json_schema_types.h"

#define DIGITS "([0-9]+\\.?[0-9]*|\\.[0-9]+)"
#define EXPONENT "[eE][+-]?[0-9]+"
#define QUOTED_INTEGER "^\\s*[+-]?([0-9]+(\\.0*)?|\\.0+|" DIGITS EXPONENT ")\\s*$"
#define QUOTED_NUMBER "^\\s*[+-]?" DIGITS "(" EXPONENT ")?\\s*$"

#define INTEGER(name, min, max) \
    "'" name "': {'allOf': [@integer], 'minimum': " min ", 'maximum': " max "}"

#define RANGE_OF(item) \
    "'anyOf': [" item ", {'type': 'array', 'items': " item ", 'minItems': 1, 'maxItems': 2}]"

#define STRING_OF(number) #number
#define DIGITS_OF(constant) STRING_OF(constant)

/* clang-format off */

static const char sections[] =
    "'$schema': 'http://json-schema.org/draft-07/schema#',"
    "'title': 'A kindred data file'," CLOSED ", 'properties': {"
    "  'components': {'description': 'Components, by name.'," MAP_OF("@component") "},"
    "  'kinds': {'description': 'Sets of required components, by name.'," MAP_OF("@kind") "},"
    "  'prototypes': {'description': 'Prototypes, by id.'," MAP_OF("@prototype") "},"
    "  'tables': {'description': 'Spawn tables, by id.'," MAP_OF("@table") "},"
    "  'levels': {'description': 'Maps of levels and vaults, by id.'," MAP_OF("@level") "},"
    "  'appearances': {'description': 'Pools of looks, by id.'," MAP_OF("@pool") "},"
    "  'renames': {'description': 'Old names in saves, and their new ones.'," CLOSED ","
    "    'properties': {'prototypes': @renames, 'components': @renames, 'fields': @renames}}}";

static const char values[] =
    "'bool': {'type': ['boolean', 'string'],"
    "  'pattern': '^\\s*([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee])\\s*$'},"
    "'integer': {'type': ['integer', 'string'], 'pattern': '" QUOTED_INTEGER "'},"
    "'number': {'type': ['number', 'string'], 'pattern': '" QUOTED_NUMBER "'},"
    INTEGER("i8", "-128", "127")
    INTEGER("i16", "-32768", "32767")
    INTEGER("i32", "-2147483648", "2147483647")
    INTEGER("i64", "-9223372036854775808", "9223372036854775807")
    INTEGER("u8", "0", "255")
    INTEGER("u16", "0", "65535")
    INTEGER("u32", "0", "4294967295")
    INTEGER("u64", "0", "18446744073709551615")
    INTEGER("count", "0", DIGITS_OF(KIN_MAX_SPAWN))
    "'f32': @f64,"
    "'f64': {'anyOf': [@number, {'enum': ['NaN', 'Infinity', '-Infinity']}]},"
    "'adjustment': {" CLOSED ", 'minProperties': 1, 'properties': {"
    "  'scale': {'description': 'Multiplies the inherited value.', 'allOf': [@number]},"
    "  'add': {'description': 'Added after scaling.', 'allOf': [@number]}}},"
    "'prototypeOrNull': {'anyOf': [@prototypeId, {'type': 'null'}]},"
    "'patch': {'description': 'Edits a definition that is made elsewhere.',"
    "  'enum': [true, false, 'if_present', 'true', 'false']}";

static const char declarations[] =
    "'component': {" CLOSED ", 'properties': {"
    "  'doc': {'type': 'string'},"
    "  'policy': {'enum': ['inherit', 'copy', 'instance'], 'default': 'inherit', 'description':"
    "    'copy: each entity takes its own at spawn. instance: never on a prototype.'},"
    "  'fields': {" MAP_OF("@type") "}}},"
    "'type': {'if': {'type': 'object'}, 'else': @typeName, 'then': {" CLOSED ","
    "  'required': ['type'], 'properties': {"
    "    'type': @typeName,"
    "    'doc': {'type': 'string'},"
    "    'default': true,"
    "    'min': @f64,"
    "    'max': @f64,"
    "    'of': {'description': 'The type of the elements; for a proto, its ancestor.'},"
    "    'size': {'description': 'The length of an array.', 'allOf': [@integer], 'minimum': 1},"
    "    'values': {'description': 'The names in an enum.'," LIST_OF("{'type': 'string'}") "},"
    "    'fields': {" MAP_OF("@type") "}},"
    "  'if': {'properties': {'type': {'const': 'proto'}}},"
    "  'then': {'properties': {'of': @prototypeId}},"
    "  'else': {'properties': {'of': @type}}}},"
    "'kind': {" CLOSED ", 'properties': {"
    "  'doc': {'type': 'string'},"
    "  'requires': {" LIST_OF("@componentName") "}}},"
    "'renames': {" MAP_OF("{'type': ['string', 'null']}") "}";

static const char spawning[] =
    "'table': {" CLOSED ", 'properties': {"
    "  'patch': @patch,"
    "  'entries': {'description': 'A roll picks one.'," LIST_OF("@tableEntry") "}}},"
    "'level': {" CLOSED ", 'required': ['map', 'legend'], 'properties': {"
    "  'patch': {'enum': [false, 'false']},"
    "  'map': {'description': 'Rows of equal length.'," LIST_OF("{'type': 'string'}") "},"
    "  'legend': {'type': 'object',"
    "    'description': 'For each character: its terrain, then what to spawn there.',"
    "    'propertyNames': {'anyOf': [{'minLength': 1, 'maxLength': 1}, {'pattern': '^(//|\\$)'}]},"
    "    'patternProperties': {'^(//|\\$[\\s\\S])': true},"
    "    'additionalProperties': {'anyOf': [@prototypeOrNull,"
    "      {'type': 'array', 'items': [@prototypeOrNull], 'additionalItems': @entry}]}}}}";

static const char pools[] =
    "'pool': {" CLOSED ", 'properties': {"
    "  'patch': @patch,"
    "  'of': {'description': 'Its descendants get the looks.', 'allOf': [@prototypeId]},"
    "  'reveals': {'description': 'What identifying lifts.', 'default': ['Name'],"
         LIST_OF("@componentName") "},"
    "  'looks': {" LIST_OF("@look") "},"
    "  'generate': {" CLOSED ", 'required': ['text', 'syllables'], 'properties': {"
    "    'text': @labelPattern,"
    "    'plural': @labelPattern,"
    "    'words': {'allOf': [@integer], 'minimum': 1, 'default': 2},"
    "    'syllables': {" LIST_OF("{'type': 'string', 'minLength': 1}") "}}}}},"
    "'labelPattern': {'description': 'A name, with {} where the made-up label goes.',"
    "  'type': 'string', 'pattern': '\\{\\}'}";

static const char directives[] =
    "'parent': {'description': 'Inherit from this prototype, field by field.',"
    "  'allOf': [@prototypeOrNull]},"
    "'mixins': {'description': 'Apply the edits of these prototypes, which have no parent.',"
       LIST_OF("@prototypeId") "},"
    "'abstract': {'description': 'It cannot be spawned. Not inherited.', 'default': false,"
    "  'allOf': [@bool]},"
    "'kind': {'description': 'It and its descendants have what this kind requires.',"
    "  'anyOf': [@kindName, {'type': 'null'}]},"
    "'reset': {'description': 'Start these components from their defaults.',"
       LIST_OF("@componentName") "},"
    "'contains': {'description': 'The starting kit: inherited, and replaced whole.',"
       LIST_OF("@entry") "},"
    "'patch': @patch";

static const char entry_options[] =
    "'proto': {'description': 'What to spawn.', 'allOf': [@prototypeId]},"
    "'table': {'description': 'What to roll on.', 'allOf': [@tableId]},"
    "'count': {'description': 'How many entities or rolls: a number, or [least, most].',"
    "  'default': 1," RANGE_OF("@count") "},"
    "'chance': {'description': 'That it happens at all.', 'default': 1,"
    "  'allOf': [@number], 'minimum': 0, 'maximum': 1},"
    "'label': {'description': 'Given to the newest entity that it spawns.', 'type': 'string'}";

static const char table_options[] =
    "'weight': {'description': 'Its share of the rolls.', 'default': 1, 'allOf': [@u32]},"
    "'depth': {'description': 'Where it is eligible: a depth, or [least, most].',"
       RANGE_OF("@i32") "}";

/* clang-format on */

static void write_entry(writing *writing, const char *key, const char *more_options) {
    json_writer *json = writing->json;
    json_key(json, key);
    emit(json, "{'if': {'type': 'object'}, 'else': @prototypeId, 'then': {" CLOSED ","
               "'oneOf': [{'required': ['proto']}, {'required': ['table']}], 'properties': {");
    emit(json, entry_options);
    emit(json, more_options);
    json_schema_component_keys(writing, POLICY_INSTANCE);
    emit(json, "}}}");
}

/* The objects in which components stand. */
static void write_layers(writing *writing) {
    emit(writing->json, "'prototype': {" CLOSED ", 'properties': {");
    emit(writing->json, directives);
    json_schema_component_keys(writing, POLICY_COPY);
    emit(writing->json, "}}, 'look': {" CLOSED ", 'properties': {");
    json_schema_component_keys(writing, POLICY_INHERIT);
    emit(writing->json, "}}");
    write_entry(writing, "entry", "");
    write_entry(writing, "tableEntry", table_options);
}

/* Defines a string that is one of `set` ("enum"), or may be ("examples"). */
static void write_names(writing *writing, const char *key, const char *keyword, const names *set) {
    json_writer *json = writing->json;
    uint32_t *order = heap_new(writing->context.heap, set->count, sizeof *order);
    uint32_t count = order ? names_sort(set, order) : 0;
    json_key(json, key);
    emit(json, "{'type': 'string', 'minLength': 1");
    json_key(json, keyword);
    json_begin_array(json);
    for (uint32_t i = 0; i < count; i++) json_string(json, set->at[order[i]]);
    emit(json, "]}");
    heap_free(writing->context.heap, order);
}

bool json_schema_write(kin_world *world, kin_write_fn *write, void *user) {
    const state *state = &world->state;
    heap heap = heap_from(world->heap.allocator); /* a failure here is not the world's */
    json_writer json;
    json_start(&json, write, user, (json_style){.lines = 4, .spaced = true});
    writing writing = {.context = store_context(&state->store), .json = &json};
    writing.context.heap = &heap;

    emit(&json, "{");
    emit(&json, sections);
    emit(&json, "'definitions': {");
    write_layers(&writing);
    const char *const fixed[] = {spawning, pools, declarations, values};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) emit(&json, fixed[i]);
    json_schema_components(&writing);

    const names tags = type_tag_names();
    write_names(&writing, "typeName", "enum", &tags);
    write_names(&writing, "componentName", "examples", &state->store.schema.component_names);
    write_names(&writing, "kindName", "examples", &state->store.schema.kind_names);
    write_names(&writing, "tableId", "examples", &state->catalog.table_ids);
    write_names(&writing, "prototypeId", "examples", &state->store.proto_ids);
    emit(&json, "}}");
    return json_flush(&json) && !heap.failed;
}
