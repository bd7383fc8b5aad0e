/* Puts the grammar of data files together with one world's components and names. */
#include "cli/json_schema.h"

#include "api/world.h"
#include "cli/json_schema_grammar.h"
#include "cli/json_schema_text.h"
#include "cli/json_schema_types.h"
#include "type/ops.h"

#include <stdio.h>

/* ---- The objects in which components stand --------------------------------------------------- */

#define KEYS(...) ((const grammar_key *const[]){__VA_ARGS__, NULL})

static bool is_among(const grammar_key *const *lists, const char *name) {
    for (; *lists; lists++)
        for (const grammar_key *key = *lists; key->name; key++)
            if (strcmp(key->name, name) == 0) return true;
    return false;
}

/* Writes the members of a schema for an object of these keys, and of the components whose policy is
 * `last` or an earlier one. A component may share its name with a key. */
static void write_batch(writing *writing, const grammar_key *const *lists, policy last) {
    json_writer *json = writing->json;
    const schema *schema = writing->context.schema;
    emit(json, CLOSED ", 'properties': {");
    for (const grammar_key *const *list = lists; *list; list++) {
        for (const grammar_key *key = *list; key->name; key++) {
            uint32_t twin = names_find(&schema->component_names, key->name);
            bool shared = twin != NOT_FOUND && schema->components.at[twin].policy <= last;
            json_key(json, key->name);
            if (shared) emit(json, "{'anyOf': [");
            emit(json, key->schema);
            if (shared) json_schema_refer_to_component(json, twin);
            if (shared) emit(json, "]}");
        }
    }
    for (uint32_t i = 0; i < schema->components.count; i++) {
        const component *component = &schema->components.at[i];
        if (component->policy > last || is_among(lists, component->name)) continue;
        json_key(json, component->name);
        json_schema_refer_to_component(json, i);
    }
    emit(json, "}");
}

/* An entry has exactly one thing to give. `more` is any further choice of that. */
static void write_entry(writing *writing, const char *name, const grammar_key *const *lists,
                        const char *more) {
    json_key(writing->json, name);
    emit(writing->json, "{'if': {'type': 'object'}, 'else': @prototypeId, 'then': {'oneOf': ["
                        "{'required': ['proto']}, {'required': ['table']},"
                        "{'required': ['nothing'], 'properties': {'nothing': @true}}");
    emit(writing->json, more);
    emit(writing->json, "]");
    write_batch(writing, lists, POLICY_INSTANCE);
    emit(writing->json, "}}");
}

static void write_batches(writing *writing) {
    emit(writing->json, "'prototype': {");
    write_batch(writing, KEYS(prototype_keys), POLICY_COPY);
    emit(writing->json, "}, 'look': {");
    write_batch(writing, KEYS(look_keys), POLICY_INHERIT);
    emit(writing->json, "}");
    write_entry(writing, "entry", KEYS(entry_keys), "");
    write_entry(writing, "tableEntry", KEYS(entry_keys, table_entry_keys), "");
    write_entry(writing, "legendEntry", KEYS(entry_keys, legend_entry_keys),
                "{'required': ['map'], 'properties': {'map': @text}}");
}

/* ---- Declarations ---------------------------------------------------------------------------- */

/* A built-in type's name, unless the game has taken it; and the spelling that always means it. */
static void write_spellings(writing *writing, type_tag tag) {
    char exact[16];
    snprintf(exact, sizeof exact, "$%s", type_tag_name(tag));
    if (!schema_find_type(writing->context.schema, exact + 1))
        json_string(writing->json, exact + 1);
    json_string(writing->json, exact);
}

static void write_options(json_writer *json, unsigned options) {
    static const char *const keys[] = {"of",    "size", "values", "fields", "min", "max",
                                       "units", "key",  "cases",  "tag",    "open"};
    _Static_assert(OPTION_OPEN == 1 << (COUNT_OF(keys) - 1), "a key for each type_option");
    json_begin_array(json);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (options >> i & 1) json_string(json, keys[i]);
    json_end_array(json);
}

static void write_type_names(writing *writing, const char *keyword) {
    const names *named = &writing->context.schema->type_names;
    json_key(writing->json, keyword);
    json_begin_array(writing->json);
    for (int tag = 0; tag < TYPE_TAGS; tag++) write_spellings(writing, (type_tag)tag);
    for (uint32_t i = 0; i < named->count; i++) json_string(writing->json, named->at[i]);
    json_end_array(writing->json);
}

/* Which options each built-in type needs, and which it does not take. */
static void write_declarations(writing *writing) {
    json_writer *json = writing->json;
    emit(json, "'suitableOptions': {'allOf': [");
    for (int tag = 0; tag < TYPE_TAGS; tag++) {
        const type_ops *ops = type_of_tag((type_tag)tag).ops;
        emit(json, "{'if': {'required': ['type'], 'properties': {'type': {'enum': [");
        write_spellings(writing, (type_tag)tag);
        emit(json, "]}}}, 'then': {'required':");
        write_options(json, ops->needed_options);
        emit(json, "'propertyNames': {'not': {'enum':");
        write_options(json, ~ops->options);
        emit(json, "}}}}");
    }
    emit(json, "]}, 'plainType': {'not': {'enum': [");
    for (int tag = 0; tag < TYPE_TAGS; tag++)
        if (type_of_tag((type_tag)tag).ops->needed_options) write_spellings(writing, (type_tag)tag);
    emit(json, "]}}, 'typeName': {'allOf': [@id],");
    write_type_names(writing, "examples");
    emit(json, "}, 'knownTypeName': {");
    write_type_names(writing, "enum");
    emit(json, "}");
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* Defines a string that may be one of `set`, which an editor then offers. */
static void write_names(writing *writing, const char *key, const names *set) {
    json_writer *json = writing->json;
    uint32_t *order = heap_new(writing->context.heap, set->count, sizeof *order);
    uint32_t count = order ? names_sort(set, order) : 0;
    json_key(json, key);
    emit(json, "{'type': 'string', 'minLength': 1, 'examples': [");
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
    emit(&json, grammar_of_files);
    emit(&json, "'definitions': {");
    write_batches(&writing);
    for (const char *const *text = grammar_definitions; *text; text++) emit(&json, *text);
    write_declarations(&writing);
    viewer viewer = {.world = world, .heap = &heap};
    json_schema_components(&writing, &viewer);
    viewer_free(&viewer);
    write_names(&writing, "componentName", &state->store.schema.component_names);
    write_names(&writing, "kindName", &state->store.schema.kind_names);
    write_names(&writing, "tableId", &state->catalog.table_ids);
    write_names(&writing, "levelId", &state->catalog.map_ids);
    write_names(&writing, "prototypeId", &state->store.proto_ids);
    emit(&json, "}}");
    return json_flush(&json) && !heap.failed;
}
