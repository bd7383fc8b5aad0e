/* Named types and components, from their declarations in data. */
#include "schema/declare.h"

#include "schema/agree.h"
#include "schema/type_read.h"

#include <string.h>

/* Components stand beside these keys in prototypes, saved prototypes and spawn entries. */
static const char *const directives[] = {"parent",   "mixins", "abstract", "kind",  "reset",
                                         "contains", "patch",  "proto",    "table", "count",
                                         "chance",   "label",  "weight",   "depth"};

static void check_component_name(reading *reading, position at, const char *name) {
    const names reserved = {.at = (const char **)directives, .count = COUNT_OF(directives)};
    if (check_path_step(reading, at, name, "component") && names_find(&reserved, name) != NOT_FOUND)
        reading_error(reading, at,
                      "component \"%s\": the name is reserved, as a key of prototypes or spawn "
                      "entries",
                      name);
}

typedef struct schema_reader {
    type_reader types;
    names component_names; /* of those that are new */
    VEC(component) components;
} schema_reader;

static void begin_definition(type_reader *reader, const declaration *declared) {
    reader->reading->tree = declared->tree;
    reader->subject = subject_begin(reader->reading, declared->name);
    reader->depth = reader->field_count = 0;
    reader->level = 3; /* the file, its section and the definition */
}

/* ---- Named types ----------------------------------------------------------------------------- */

/* Gives a type its name before any is read. One that C declares too gets a nameless twin. */
static type *name_type(type_reader *reader, const declaration *declared) {
    reading *reading = reader->reading;
    const names tags = type_tag_names();
    if (names_find(&tags, declared->name) <= TYPE_LIST) {
        reading_error(reading, declared->at, "the name is that of a built-in type");
        return NULL;
    }
    type *made = check_path_step(reading, declared->at, declared->name, "type")
                     ? type_reader_add(reader, TYPE_JSON, declared->node)
                     : NULL;
    if (!made || schema_find_type(reader->schema, declared->name)) return made;
    made->in_c = reading->status == KIN_ERR_SCHEMA;
    return schema_name_type(reader->schema, reading->report, declared->name, made, declared->at)
               ? made
               : NULL;
}

static void read_named_type(type_reader *reader, const declaration *declared, type *made) {
    uint32_t errors = reading_errors(reader->reading);
    if (!type_read_into(reader, declared->node, made)) return;
    notes_of(reader, made)->field_count = reader->field_count;
    if (!made->name && reading_errors(reader->reading) == errors)
        (void)vec_push(reader->schema->heap, &reader->repeated,
                       (repeated_type){schema_find_type(reader->schema, declared->name), made,
                                       .where = AS_IN_C});
}

/* ---- Components ------------------------------------------------------------------------------ */

static void read_component_declaration(schema_reader *all, const declaration *declared) {
    enum { FIELDS, POLICY, DOC, KEYS };
    static const char *const keys[KEYS] = {"fields", "policy", "doc"};
    type_reader *reader = &all->types;
    reading *reading = reader->reading;
    const json_node *found[KEYS];
    uint32_t errors = reading_errors(reading);
    type *record = type_reader_add(reader, TYPE_RECORD, declared->node);
    if (!record) return;
    reader->level += declaration_levels(TYPE_RECORD);
    reading_keys(reading, declared->node, "a component", keys, KEYS, found);
    record->incomplete = !found[FIELDS] && reading_errors(reading) != errors;

    component read = {.name = declared->name, .type = record, .at = declared->at};
    const names policies = policy_names();
    uint32_t number =
        found[POLICY] ? reading_reference(reading, found[POLICY], &policies, "policy") : NOT_FOUND;
    if (number != NOT_FOUND) read.policy = (policy)number;
    if (found[FIELDS] && !type_read_fields(reader, record, found[FIELDS], NULL, false)) return;
    unfinished *notes = unfinished_of(reader, record);
    notes->options[KEY_FIELDS] = found[FIELDS];
    notes->options[KEY_DOC] = found[DOC];
    notes->field_count = reader->field_count;
    notes->is_component = true;

    heap *heap = reader->schema->heap;
    number = names_find(&reader->schema->component_names, declared->name);
    const component *in_c = number == NOT_FOUND ? NULL : &reader->schema->components.at[number];
    if (!in_c)
        (void)(vec_push(heap, &all->components, read) &&
               names_add(heap, &all->component_names, read.name));
    else if (reading_errors(reading) == errors)
        (void)vec_push(heap, &reader->repeated,
                       (repeated_type){in_c->type, record, AS_IN_C, in_c->policy, read.policy});
}

/* ---- Patches --------------------------------------------------------------------------------- */

static const type *find_patched(schema_reader *all, const declaration *patch) {
    reading *reading = all->types.reading;
    const schema *schema = all->types.schema;
    const names *set = patch->is_component ? &all->component_names : &schema->type_names;
    uint32_t number =
        patch->is_component ? names_find(&schema->component_names, patch->name) : NOT_FOUND;
    if (number != NOT_FOUND) return schema->components.at[number].type;
    if (patch->patch == PATCH_IF_PRESENT && names_find(set, patch->name) == NOT_FOUND &&
        names_find_loosely(set, patch->name) == NOT_FOUND)
        return NULL;

    const char *subject = reading->subject;
    reading->subject = "cannot patch";
    number = reading_name(reading, patch->at, patch->name, set,
                          patch->is_component ? "component" : "type");
    reading->subject = subject;
    if (number == NOT_FOUND) return NULL;
    return patch->is_component ? all->components.at[number].type : schema->named_types.at[number];
}

static void read_patch(schema_reader *all, const declaration *patch) {
    type_reader *reader = &all->types;
    reading *reading = reader->reading;
    const type *target = find_patched(all, patch);
    if (!target || (target->tag == TYPE_JSON && target->incomplete)) return;
    if (target->base) {
        reading_error(reading, patch->at,
                      "cannot patch a type that is another with options; patch \"%s\"",
                      target->base->name);
        return;
    }
    type *patched = reader->schema->types.at[target->number];
    const char *key = patched->tag == TYPE_ENUM      ? "values"
                      : patched->tag == TYPE_VARIANT ? "cases"
                      : patched->tag == TYPE_RECORD  ? "fields"
                                                     : NULL;
    if (!key) {
        reading_error(reading, patch->at,
                      "a patch adds to an enum, a variant or a record, but this type is %s",
                      type_tag_name(patched->tag));
        return;
    }
    const json_node *found[2];
    if (!reading_keys(reading, patch->node, "a patch", (const char *[]){key, "patch"}, 2, found) ||
        !found[0])
        return;

    unfinished *notes = unfinished_of(reader, patched);
    reader->field_count = notes ? notes->field_count : 0;
    reader->depth = !patch->is_component;
    reader->level += declaration_levels(patched->tag);
    if (patched->tag == TYPE_ENUM) type_read_values(reader, patched, found[0], true);
    if (patched->tag == TYPE_VARIANT) type_read_cases(reader, patched, found[0], true);
    if (patched->tag == TYPE_RECORD) type_read_fields(reader, patched, found[0], NULL, true);
    if (notes) notes->field_count = reader->field_count;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static void read_shapes(schema_reader *all, const declaration *declarations, uint32_t count,
                        type **named) {
    enum { NAMES, DEFINITIONS, PATCHES };
    type_reader *reader = &all->types;
    for (int pass = NAMES; pass <= PATCHES; pass++)
        for (uint32_t i = 0; i < count && !reader->schema->heap->failed; i++) {
            const declaration *declared = &declarations[i];
            if ((declared->patch != NOT_A_PATCH) != (pass == PATCHES)) continue;
            reader->reading->subject = NULL;
            if (pass == NAMES && declared->is_component)
                check_component_name(reader->reading, declared->at, declared->name);
            if (strlen(declared->name) > KIN_MAX_ID)
                continue; /* each of its fields would hold a copy */
            begin_definition(reader, declared);
            if (pass == PATCHES)
                read_patch(all, declared);
            else if (!declared->is_component && pass == NAMES)
                named[i] = name_type(reader, declared);
            else if (named[i])
                read_named_type(reader, declared, named[i]);
            else if (declared->is_component && pass == DEFINITIONS)
                read_component_declaration(all, declared);
            subject_end(&reader->subject);
        }
    schema_share_values(reader->schema);
}

static void check_repeats(type_reader *reader) {
    VEC_EACH (const repeated_type, repeat, &reader->repeated) {
        const unfinished *notes = type_reader_visit(reader, repeat->again);
        types_check_agree(reader->reading, repeat, notes->node);
    }
}

bool schema_read(reading *reading, schema *schema, const declaration *declarations,
                 uint32_t count) {
    if (!count) return true;
    heap *heap = schema->heap;
    struct reading own = *reading;
    schema_reader all = {{&own, schema, .first = schema->types.count}, .components = {0}};
    own.tree = declarations->tree;
    own.subject = "";
    type **named = heap_new(heap, count, sizeof *named),
         *any = type_reader_add(&all.types, TYPE_JSON, declarations->node);
    all.types.any = any;
    if (named && any && type_stand_in(&all.types, any))
        read_shapes(&all, declarations, count, named);

    uint32_t errors = reading_errors(&own);
    bool finished = !heap->failed && types_finish(&all.types);
    if (finished && reading_errors(&own) == errors) check_repeats(&all.types);
    for (const component *read = all.components.at;
         finished && read && read < all.components.at + all.components.count; read++)
        schema_add_component(schema, reading->report, read->name, read->type, read->policy,
                             read->at);

    reading->excused = own.excused;
    heap_free(heap, named);
    names_free(heap, &all.component_names);
    vec_free(heap, &all.components);
    vec_free(heap, &all.types.unfinished);
    vec_free(heap, &all.types.repeated);
    vec_free(heap, &all.types.order);
    arena_free(heap, &all.types.arena);
    return finished && !heap->failed;
}
