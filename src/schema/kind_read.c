/* Kinds, from their declarations in data. */
#include "schema/agree.h"
#include "schema/declare.h"

/* Returns how many components it has put in `numbers`, each a different one. */
static uint32_t read_requirements(reading *reading, const schema *schema, const json_node *list,
                                  uint32_t *numbers) {
    uint64_t seen[KIN_MAX_COMPONENTS / 64] = {0};
    uint32_t count = 0;
    READING_EACH (item, list) {
        uint32_t number = reading_reference(reading, item, &schema->component_names, "component");
        if (number == NOT_FOUND) continue;
        const component *required = &schema->components.at[number];
        if (seen[number / 64] >> number % 64 & 1)
            reading_error(reading, reading_at(reading, item), "%s is required twice",
                          required->name);
        else if (required->policy == POLICY_INSTANCE)
            reading_error(reading, reading_at(reading, item),
                          "a kind cannot require %s, whose policy is \"instance\"", required->name);
        else
            numbers[count++] = number;
        seen[number / 64] |= (uint64_t)1 << number % 64;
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
    else if (numbers && reading->report->errors == errors)
        kind_check_agrees(reading, schema, &schema->kinds.at[twin], &read);
    heap_free(schema->heap, numbers);
    reading->subject = outer_subject;
}
