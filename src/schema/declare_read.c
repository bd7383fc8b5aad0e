/* Components and kinds, from their declarations in data. */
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

/* Fills in the type and the policy. False if memory runs out. */
static bool read_definition(type_reader *reader, const json_node *node, component *component) {
    enum { FIELDS, POLICY, DOC, KEYS };
    static const char *const keys[KEYS] = {"fields", "policy", "doc"};
    const json_node *found[KEYS];
    uint32_t faults = reading_errors(reader->reading);
    reading_keys(reader->reading, node, "a component", keys, KEYS, found);
    bool fields_astray = !found[FIELDS] && reading_errors(reader->reading) != faults;

    if (found[POLICY]) {
        const names policies = policy_names();
        uint32_t number = reading_reference(reader->reading, found[POLICY], &policies, "policy");
        if (number != NOT_FOUND) component->policy = (policy)number;
    }
    type *record = record_read(reader, found[FIELDS]);
    component->type = record;
    if (record && fields_astray) record->incomplete = true;
    return record && type_read_doc(reader, record, found[DOC]);
}

void component_read(reading *reading, schema *schema, const char *name, position at,
                    const json_node *node) {
    uint32_t errors = reading->report->errors;
    check_component_name(reading, at, name);
    if (strlen(name) > KIN_MAX_ID) return; /* each of its fields would hold a copy */

    type_reader reader = {.reading = reading, .schema = schema};
    reader.subject = subject_begin(reading, name);
    component read = {.name = name, .at = at};
    if (read_definition(&reader, node, &read)) {
        uint32_t twin = names_find(&schema->component_names, name);
        if (twin == NOT_FOUND)
            schema_add_component(schema, reading->report, name, read.type, read.policy, at);
        else if (reading->report->errors == errors)
            component_check_agrees(&reader.subject, &schema->components.at[twin], &read, node);
    }
    subject_end(&reader.subject);
}

/* Returns how many components it has put in `numbers`, each a different one. */
static uint32_t read_requirements(reading *reading, const schema *schema, const json_node *list,
                                  uint32_t *numbers) {
    bool seen[KIN_MAX_COMPONENTS] = {0};
    uint32_t count = 0;
    READING_EACH (item, list) {
        uint32_t number = reading_reference(reading, item, &schema->component_names, "component");
        if (number == NOT_FOUND) continue;
        const component *required = &schema->components.at[number];
        if (seen[number])
            reading_error(reading, reading_at(reading, item), "%s is required twice",
                          required->name);
        else if (required->policy == POLICY_INSTANCE)
            reading_error(reading, reading_at(reading, item),
                          "a kind cannot require %s, whose policy is \"instance\"", required->name);
        else
            numbers[count++] = number;
        seen[number] = true;
    }
    return count;
}

void kind_read(reading *reading, schema *schema, const char *name, position at,
               const json_node *node) {
    enum { REQUIRES, DOC, KEYS };
    static const char *const keys[KEYS] = {"requires", "doc"};
    uint32_t errors = reading->report->errors;
    reading_check_id(reading, at, name, "kind");

    const char *outer_subject = reading->subject;
    reading->subject = name;
    const json_node *found[KEYS];
    reading_keys(reading, node, "a kind", keys, KEYS, found);
    if (found[DOC]) reading_string(reading, found[DOC], "doc");

    uint32_t *numbers = heap_new(schema->heap, schema->components.count, sizeof *numbers);
    kind read = {.name = name, .requires = numbers, .at = at};
    if (numbers) read.count = read_requirements(reading, schema, found[REQUIRES], numbers);

    uint32_t twin = names_find(&schema->kind_names, name);
    if (twin == NOT_FOUND)
        schema_add_kind(schema, reading->report, read);
    else if (reading->report->errors == errors)
        kind_check_agrees(reading, schema, &schema->kinds.at[twin], &read);
    heap_free(schema->heap, numbers);
    reading->subject = outer_subject;
}
