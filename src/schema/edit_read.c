/* Edits from the members of a prototype. */
#include "base/scratch.h"
#include "schema/operand.h"
#include "schema/scalar.h"
#include "schema/value_read.h"

#include <math.h>

/* Where the changes that are being read go. */
typedef struct target {
    edit_list *edits;
    uint32_t component, first_leaf;
} target;

/* Whether the object has members, each with one of the two keys, spelt exactly and given once. */
static bool has_plain_operands(const json_node *object, const names *keys,
                               const json_node *found[2]) {
    found[0] = found[1] = NULL;
    JSON_EACH (member, object) {
        uint32_t number = names_find(keys, json_key_of(member));
        if (number == NOT_FOUND || found[number]) return false;
        found[number] = member;
    }
    return found[0] || found[1];
}

/* Finds the two members of a relative edit, of which there must be at least one. */
static bool find_operands(reading *reading, const json_node *object, const names *keys,
                          const trail *at, const json_node *found[2]) {
    if (has_plain_operands(object, keys, found)) return true;
    uint32_t errors = reading->report->errors;
    trail_text what = trail_spell(at);
    reading_keys(reading, object, what.text, keys->at, keys->count, found);
    if (reading->report->errors != errors) return false;
    if (found[0] || found[1]) return true;
    return reading_error(reading, reading_at(reading, object),
                         "%s: wanted a value, or an object with \"%s\" or \"%s\", found {}",
                         what.text, keys->at[0], keys->at[1]);
}

static bool read_finite(reading *reading, const json_node *node, const trail *at, number *value) {
    json_text text = numeral_of(reading, node);
    if (number_parse(text.bytes, text.size, value) && isfinite(value->real)) return true;
    return value_unwanted(reading, node, at, "a finite number");
}

static bool read_adjust(reading *reading, const json_node *node, const trail *at, edit *change) {
    const char *keys[] = {"scale", "add"};
    const json_node *found[2] = {NULL, NULL};
    number scale = {.real = 1}, add = {.real = -0.0};
    bool ok = find_operands(reading, node, &(names){.at = keys, .count = 2}, at, found);
    if (found[0]) ok &= read_finite(reading, found[0], TRAIL_FIELD(at, keys[0]), &scale);
    if (found[1]) ok &= read_finite(reading, found[1], TRAIL_FIELD(at, keys[1]), &add);
    if (!ok) return false;

    /* A fraction too fine for a double is written back without it, so it must act as whole now. */
    if (!add.whole) add = number_from_real(add.real);
    adjustment operand = {scale.real, add.real, add.whole && !add.huge ? add.magnitude : 0};
    change->op = EDIT_ADJUST;
    change->operand.large = intern_list(reading->context.interner, &operand, 1, sizeof operand);
    return change->operand.large.bits != 0;
}

static bool read_splice(reading *reading, const json_node *node, const type *list, const trail *at,
                        edit *change) {
    const names *keys = splice_keys();
    const json_node *found[2] = {NULL, NULL};
    kin_list *operands[] = {[SPLICE_REMOVE] = &change->operand.splice.remove,
                            [SPLICE_APPEND] = &change->operand.splice.append};
    bool ok = find_operands(reading, node, keys, at, found);
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i])
            ok &= value_read_at(reading, found[i], list, TRAIL_FIELD(at, keys->at[i]), operands[i]);
    change->op = EDIT_SPLICE;
    return ok;
}

static bool read_set(reading *reading, const json_node *node, const type *type, const trail *at,
                     edit *change) {
    scratch memory;
    void *value = scratch_take(reading->context.heap, &memory, type->size);
    bool ok = value && value_read_at(reading, node, type, at, value) &&
              edit_set_value(reading->context.interner, type, value, change);
    scratch_free(reading->context.heap, &memory);
    return ok;
}

static bool read_changes(reading *reading, const json_node *node, const field *field,
                         const trail *at, void *user) {
    target to = *(const target *)user;
    to.first_leaf += field->first_leaf;
    const type *edited = field->type;
    if (edited->tag == TYPE_RECORD)
        return fields_read(reading, node, edited, at, read_changes, &to);

    edit change = {.at = reading_at(reading, node),
                   .component = (uint16_t)to.component,
                   .leaf = (uint16_t)to.first_leaf};
    bool ok;
    if (type_is_number(edited) && json_type_of(node) == JSON_OBJECT)
        ok = read_adjust(reading, node, at, &change);
    else if (edited->tag == TYPE_LIST && is_splice(node, edited))
        ok = read_splice(reading, node, edited, at, &change);
    else
        ok = read_set(reading, node, edited, at, &change);
    return ok && vec_push(reading->context.heap, to.edits, change);
}

static COLD void not_a_component(reading *reading, const json_node *node, const type *record,
                                 const char *what) {
    if (json_type_of(node) == JSON_BOOL || record->names.count == 0)
        reading_unwanted(reading, node, what, "{} to add the component or null to remove it");
    else
        reading_wanted_object(reading, node, what, &record->names);
}

/* A faulty component still gets its head, so that its absence brings no further errors. */
void edits_read_part(reading *reading, const field_ref *part, const char *what,
                     const json_node *node, edit_list *edits) {
    bool removes = part->whole && json_type_of(node) == JSON_NULL;
    uint32_t head = edits->count;
    edit first = {.at =
                      json_key_of(node) ? reading_key_at(reading, node) : reading_at(reading, node),
                  .component = (uint16_t)part->component,
                  .op = removes ? EDIT_REMOVE : EDIT_ADD};
    if (!vec_push(reading->context.heap, edits, first) || removes) return;
    if (part->whole && json_type_of(node) != JSON_OBJECT) {
        not_a_component(reading, node, part->type, what);
        return;
    }
    read_changes(reading, node, &(field){.type = part->type, .first_leaf = part->first_leaf},
                 TRAIL_START(what), &(target){.edits = edits, .component = part->component});
    edits_clear_plural(reading->context.heap, edits, head);
}

void edits_read(reading *reading, uint32_t component, const json_node *node, edit_list *edits) {
    const struct component *edited = &reading->context.schema->components.at[component];
    field_ref whole = {.component = component, .type = edited->type, .whole = true};
    edits_read_part(reading, &whole, edited->name, node, edits);
}
