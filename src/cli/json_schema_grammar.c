#include "cli/json_schema_grammar.h"

#include "cli/json_schema_text.h"

#define STRING_OF(number) #number
#define DIGITS_OF(constant) STRING_OF(constant)

#define EXPONENT "[eE][+-]?[0-9]+"
#define QUOTED_INTEGER "^\\s*[+-]?([0-9]+(\\.0*)?|\\.0+|" DIGITS EXPONENT ")\\s*$"
#define QUOTED_NUMBER "^\\s*[+-]?" DIGITS "(" EXPONENT ")?\\s*$"

/* These keep to KIN_MAX_DICE, KIN_MAX_DICE_SIDES and KIN_MAX_DICE_BONUS. */
#define THROWS "(0+ *[dD] *[0-9]+|(0*([1-9][0-9]{0,2}|1000) *)?[dD] *0*([1-9][0-9]{0,5}|1000000))"
#define BONUS "0*([0-9]{1,9}|1000000000)"
#define DICE "^ *(" THROWS "( *[+-] *" BONUS ")?|([+-] *)?" BONUS ") *$"

/* clang-format off */

#define INTEGER(name, min, max) \
    "'" name "': {'allOf': [@integer], 'minimum': " min ", 'maximum': " max "}"

#define RANGE_OF(item) \
    "'anyOf': [" item ", {'type': 'array', 'items': " item ", 'minItems': 1, 'maxItems': 2}]"

#define FLAG(description) "{'description': '" description "', 'allOf': [@bool]}"

/* An object of just these keys, one or more. */
#define SOME_OF(keys) "{" CLOSED ", 'minProperties': 1, 'properties': {" keys "}}"

#define EDIT_OF_ENTRIES(entry) SOME_OF( \
    "'remove': {'description': 'The ids of prototypes and tables.'," LIST_OF("@removal") "}," \
    "'append': {" LIST_OF(entry) "}")

#define ENTRIES(entry) "'anyOf': [{" LIST_OF(entry) "}, " EDIT_OF_ENTRIES(entry) "]"

/* `words` are the keys that are longer than a character, and are no comments. */
#define LEGEND(words) \
    "'type': 'object', 'description': 'For each character: its terrain, then what to spawn.'," \
    "'propertyNames': {'anyOf': [{'minLength': 1, 'maxLength': 1}," \
    "  {'pattern': '^(//|\\$" words ")'}]}," \
    "'patternProperties': {'^(//|\\$[\\s\\S])': true}, 'additionalProperties': @symbol"

const char grammar_of_files[] =
    "'$schema': 'http://json-schema.org/draft-07/schema#',"
    "'title': 'A kindred data file', 'allowComments': true, 'allowTrailingCommas': true,"
    CLOSED ", 'properties': {"
    "  'pack': @manifest,"
    "  'when': {'description': 'This file counts only if these packs are loaded.',"
         LIST_OF("@id") "},"
    "  'types': {'description': 'Named types, by name.'," MAP_OF("@namedType") "},"
    "  'components': {'description': 'Components, by name.'," MAP_OF("@component") "},"
    "  'kinds': {'description': 'Sets of required components, by name.'," MAP_OF("@kind") "},"
    "  'prototypes': {'description': 'Prototypes, by id.'," MAP_OF("@prototype") "},"
    "  'tables': {'description': 'Spawn tables, by id.'," MAP_OF("@table") "},"
    "  'levels': {'description': 'Maps of levels and vaults, by id.'," MAP_OF("@level") "},"
    "  'legends': {'description': 'Legends that levels share, by id.'," MAP_OF("@sharedLegend") "},"
    "  'layers': {'description': 'Further grids of every level, by name.'," MAP_OF("@type") "},"
    "  'appearances': {'description': 'Pools of looks, by id.'," MAP_OF("@pool") "},"
    "  'renames': {'description': 'Old names in saves, and their new ones.'," CLOSED ","
    "    'properties': {'prototypes': @renames, 'components': @renames, 'fields': @renames,"
    "      'values': @renames}}},"
    /* A file that names types may be using its own, which the schema has not heard of. */
    "'if': {'required': ['types']}, 'else': {'properties': {'components': {" MAP_OF(
    "  {'properties': {'fields': {" MAP_OF("@knownType") "}}}") "}}}";

static const char values[] =
    "'id': {'type': 'string', 'minLength': 1},"
    "'bool': {'type': ['boolean', 'string'],"
    "  'pattern': '^\\s*([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee])\\s*$'},"
    "'true': {'allOf': [@bool], 'not': {'const': false}, 'pattern': '[Tt]'},"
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
    INTEGER("bonus", "-" DIGITS_OF(KIN_MAX_DICE_BONUS), DIGITS_OF(KIN_MAX_DICE_BONUS))
    "'f32': {'allOf': [@f64], 'minimum': -3.4028235677973366e38, 'maximum': 3.4028235677973366e38},"
    "'f64': {'anyOf': [@number, {'enum': ['NaN', 'Infinity', '-Infinity']}]},"
    "'dice': {'anyOf': [@bonus, {'type': 'string', 'pattern': '" DICE "'}]},"
    "'text': {'type': 'string'},"
    "'json': true,"
    "'entity': {'type': ['string', 'null'], 'pattern': '^@.'},"
    "'prototypeOrNull': {'anyOf': [@prototypeId, {'type': 'null'}]},"
    "'tableOrNull': {'anyOf': [@tableId, {'type': 'null'}]},"
    "'levelOrNull': {'anyOf': [@levelId, {'type': 'null'}]}";

static const char edits[] =
    "'scale': {'description': 'Multiplies the inherited value.', 'allOf': [@number]},"
    "'adjustment': " SOME_OF("'scale': @scale,"
    "  'add': {'description': 'Added after scaling.', 'allOf': [@number]}") ","
    "'diceAdjustment': " SOME_OF("'scale': {'allOf': [@number], 'minimum': 1, 'maximum': 1},"
    "  'add': {'description': 'Added to the bonus.', 'allOf': [@integer]}") ","
    "'roll': {" CLOSED ", 'required': ['roll'], 'properties': {'roll': {"
    "  'description': 'In a spawn entry: dice or [least, most], rolled for each entity.',"
    "  'anyOf': [@dice, {'type': 'array', 'items': {'type': ['number', 'string']},"
    "    'minItems': 2, 'maxItems': 2}]}}},"
    "'wrap': {" CLOSED ", 'required': ['wrap'], 'properties': {'wrap': {'type': 'string',"
    "  'description': 'New text, with {} for the old, and {n} for the times it is mixed in.'}}},"
    "'patch': {'description': 'Edits a definition that is made elsewhere.',"
    "  'enum': [true, false, 'if_present', 'true', 'false']},"
    "'isPatch': {'type': 'object', 'required': ['patch'],"
    "  'properties': {'patch': {'enum': [true, 'if_present', 'true']}}},"
    "'replace': " FLAG("Defines anew an id from an earlier pack.");

static const char declarations[] =
    "'fields': {" MAP_OF("@type") "},"
    "'cases': {'description': 'The fields of each case.'," MAP_OF("@fields") "},"
    "'enumValues': {'description': 'The names in an enum.'," LIST_OF("@id") "},"
    "'component': {" CLOSED ", 'properties': {"
    "  'patch': @patch,"
    "  'doc': @text,"
    "  'policy': {'enum': ['inherit', 'copy', 'instance'], 'default': 'inherit', 'description':"
    "    'copy: each entity takes its own at spawn. instance: never on a prototype.'},"
    "  'fields': @fields},"
    "  'if': @isPatch, 'then': {'properties': {'doc': false, 'policy': false}}},"
    "'namedType': {'if': @isPatch, 'else': @declaration, 'then': {" CLOSED ", 'properties': {"
    "  'patch': @patch, 'values': @enumValues, 'cases': @cases, 'fields': @fields}}},"
    "'type': {'allOf': [@declaration], 'properties': {'patch': false}},"
    "'declaration': {'if': {'type': 'object'}, 'else': {'allOf': [@typeName, @plainType]},"
    "  'then': {" CLOSED ", 'required': ['type'], 'allOf': [@suitableOptions], 'properties': {"
    "    'type': @typeName,"
    "    'patch': @patch,"
    "    'doc': @text,"
    "    'default': true,"
    "    'required': " FLAG("A value that is written whole must give this field.") ","
    "    'min': @bound,"
    "    'max': @bound,"
    "    'units': {'description': 'How much each unit is.',"
           MAP_OF("{'allOf': [@number], 'exclusiveMinimum': 0}") "},"
    "    'of': {'description': 'The type of the elements; for a proto, its ancestor.'},"
    "    'key': @type,"
    "    'size': {'description': 'The length of an array.', 'allOf': [@integer], 'minimum': 1},"
    "    'values': @enumValues,"
    "    'open': " FLAG("Data may add values to this enum, which C declares.") ","
    "    'fields': @fields,"
    "    'cases': @cases,"
    "    'tag': {'description': 'The key that names the case.', 'default': 'type',"
    "      'allOf': [@id]}},"
    "  'if': @hasElements, 'then': {'properties': {'of': @type}},"
    "  'else': {'properties': {'of': @prototypeId}}}},"
    "'hasElements': {'properties': {'type': {'pattern': '^\\$?(array|list|set|map|optional)$'}}},"
    "'bound': {'anyOf': [@f64, {'type': 'string', 'pattern': '[0-9]'}]},"
    "'knownType': {'if': {'type': 'object'}, 'else': @knownTypeName, 'then': {"
    "  'properties': {'type': @knownTypeName, 'key': @knownType,"
    "    'fields': {" MAP_OF("@knownType") "},"
    "    'cases': {" MAP_OF("{" MAP_OF("@knownType") "}") "}},"
    "  'if': @hasElements, 'then': {'properties': {'of': @knownType}}}},"
    "'kind': {" CLOSED ", 'properties': {"
    "  'doc': @text,"
    "  'requires': {" LIST_OF("@componentName") "}}},"
    "'renames': {" MAP_OF("{'type': ['string', 'null']}") "}";

static const char packs[] =
    "'version': {'type': ['string', 'number', 'null'], 'pattern': '^[0-9.]*$'},"
    "'manifest': {'description': 'What this pack is. One of its files may say.'," CLOSED ","
    "  'required': ['id'], 'properties': {"
    "  'id': @id,"
    "  'version': @version,"
    "  'title': {'type': ['string', 'null']},"
    "  'requires': {'description': 'The ids of packs, or each id with its least version.',"
    "    'anyOf': [{" LIST_OF("@id") "}, {" MAP_OF("@version") "}]},"
    "  'after': {'description': 'Apply after these, if they are loaded.'," LIST_OF("@id") "},"
    "  'conflicts': {'description': 'These must not be loaded.'," LIST_OF("@id") "}}}";

static const char spawning[] =
    "'table': {" CLOSED ", 'properties': {"
    "  'patch': @patch,"
    "  'replace': @replace,"
    "  'all': " FLAG("A roll gives each eligible entry, and not one of them.") ","
    "  'mixins': " FLAG("Its outcomes are mixed in, and so may be abstract.") ","
    "  'terrain': " FLAG("Its outcomes are terrain, and so may be abstract.") ","
    "  'entries': {'description': 'A roll picks one.'," ENTRIES("@tableEntry") "}}},"
    "'level': {" CLOSED ", 'properties': {"
    "  'patch': @patch,"
    "  'replace': @replace,"
    "  'map': {'description': 'Rows of equal length.'," LIST_OF("@text") "},"
    "  'legends': {'description': 'Shared legends, merged in order under its own.',"
         LIST_OF("@id") "},"
    "  'legend': @legend},"
    "  'if': @isPatch, 'then': {'properties': {'map': false, 'legends': false}},"
    "  'else': {'required': ['map'],"
    "    'anyOf': [{'required': ['legend']}, {'required': ['legends']}]}},"
    "'terrain': {'anyOf': [@prototypeOrNull,"
    "  {" CLOSED ", 'required': ['table'], 'properties': {'table': @tableId}}]},"
    "'symbol': {'anyOf': [@terrain,"
    "  {'type': 'array', 'items': [@terrain], 'additionalItems': @legendEntry},"
       EDIT_OF_ENTRIES("@legendEntry") "]},"
    "'legend': {" LEGEND("") "},"
    "'sharedLegend': {" LEGEND("|patch$|replace$") ","
    "  'properties': {'patch': @patch, 'replace': @replace}},"
    "'removal': {'anyOf': [@id, {" CLOSED ", 'minProperties': 1, 'maxProperties': 1,"
    "  'properties': {'proto': @prototypeId, 'table': @tableId}}]}";

static const char pools[] =
    "'pool': {" CLOSED ", 'if': @isPatch, 'else': {'required': ['of']}, 'properties': {"
    "  'patch': @patch,"
    "  'of': {'description': 'Its descendants get the looks.', 'allOf': [@prototypeId]},"
    "  'reveals': {'description': 'What identifying lifts.', 'default': ['Name'],"
         LIST_OF("@componentName") "},"
    "  'looks': {" LIST_OF("@look") "},"
    "  'fixed': {'description': 'By prototype, the look that it always wears.',"
         MAP_OF("@look") "},"
    "  'generate': {" CLOSED ", 'required': ['text', 'syllables'], 'properties': {"
    "    'text': @labelPattern,"
    "    'plural': @labelPattern,"
    "    'words': {'allOf': [@integer], 'minimum': 1, 'default': 2},"
    "    'syllables': {" LIST_OF("@id") "}}}}},"
    "'labelPattern': {'description': 'A name, with {} where the made-up label goes.',"
    "  'type': 'string', 'pattern': '\\{\\}'}";

const char *const grammar_definitions[] = {spawning, pools, packs, declarations, edits, values, NULL};

const grammar_key prototype_keys[] = {
    {"parent", "{'description': 'Inherit from this prototype, field by field.',"
               " 'allOf': [@prototypeOrNull]}"},
    {"mixins", "{'description': 'Apply the edits of these prototypes, and of their ancestors.',"
               LIST_OF("@prototypeId") "}"},
    {"abstract", FLAG("It cannot be spawned. Not inherited.")},
    {"kind", "{'description': 'It and its descendants have what this kind requires.',"
             " 'anyOf': [@kindName, {'type': 'null'}]}"},
    {"reset", "{'description': 'Start these components or paths from their defaults.',"
              LIST_OF("@componentName") "}"},
    {"contains", "{'description': 'The starting kit, which is inherited.'," ENTRIES("@entry") "}"},
    {"patch", "@patch"},
    {"replace", "@replace"},
    {"order", "{'description': 'Mixins apply from the lowest order up, during play.',"
              " 'default': 0, 'allOf': [@i32]}"},
    {"secret", FLAG("As a mixin, its edits of Name show only once the entity is revealed.")},
    {"available", FLAG("If false, no table, kit or map gives it. Not inherited.")},
    {"unique", FLAG("It stops being available once it has been spawned. Not inherited.")},
    {NULL, NULL}};

const grammar_key look_keys[] = {
    {"id", "{'description': 'A patch with this id edits this look.', 'allOf': [@id]}"},
    {NULL, NULL}};

const grammar_key entry_keys[] = {
    {"proto", "{'description': 'What to spawn.', 'allOf': [@prototypeId]}"},
    {"table", "{'description': 'What to roll on.', 'allOf': [@tableId]}"},
    {"nothing", FLAG("In place of a prototype or a table.")},
    {"count", "{'description': 'How many entities or rolls: a number, or [least, most].',"
              " 'default': 1," RANGE_OF("@count") "}"},
    {"chance", "{'description': 'That it happens at all.', 'default': 1,"
               " 'allOf': [@number], 'minimum': 0, 'maximum': 1}"},
    {"label", "{'description': 'Given to the newest entity that it spawns.', 'allOf': [@id]}"},
    {"mixins", "{'description': 'Rolled for each entity, and mixed in.'," LIST_OF("@entry") "}"},
    {"contains", "{'description': 'Added to the kit of what it spawns.'," LIST_OF("@entry") "}"},
    {NULL, NULL}};

const grammar_key table_entry_keys[] = {
    {"weight", "{'description': 'Its share of the rolls, or a curve of [depth, weight] pairs.',"
               " 'default': 1, 'anyOf': [@u32, {'type': 'array', 'minItems': 1, 'items':"
               "   {'type': 'array', 'items': [@i32, @u32], 'minItems': 2, 'maxItems': 2}}]}"},
    {"depth", "{'description': 'Where it is eligible: a depth, or [least, most].',"
              RANGE_OF("@i32") "}"},
    {NULL, NULL}};

const grammar_key legend_entry_keys[] = {
    {"map", "{'description': 'A map to stamp with its corner here.', 'allOf': [@levelId]}"},
    {NULL, NULL}};

/* clang-format on */
