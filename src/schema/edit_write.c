/* Edits to JSON, in the grammar of data files. */
#include "schema/operand.h"
#include "schema/scalar.h"

#include <math.h>

static void write_addend(json_writer *json, const adjustment *change) {
    if (!change->magnitude) {
        json_f64(json, change->add);
    } else if (change->add > 0) {
        json_u64(json, change->magnitude);
    } else if (change->magnitude <= INT64_MAX) {
        json_i64(json, -(int64_t)change->magnitude);
    } else {
        char text[NUMBER_TEXT_SIZE + 1] = "-";
        number_format_u64(change->magnitude, text + 1);
        json_string(json, text);
    }
}

static void write_adjust(json_writer *json, adjustment change) {
    bool adds = change.add != 0 || !signbit(change.add);
    json_begin_object(json);
    if (change.scale != 1 || !adds) {
        json_key(json, "scale");
        json_f64(json, change.scale);
    }
    if (adds) {
        json_key(json, "add");
        write_addend(json, &change);
    }
    json_end_object(json);
}

bool list_has_field(const type *list, const char *key) {
    while (list->element) list = list->element;
    return list->tag == TYPE_RECORD && (names_find(&list->names, key) != NOT_FOUND ||
                                        names_find_loosely(&list->names, key) != NOT_FOUND);
}

/* A splice that does nothing still needs a key, and one that no element could have. */
static void write_splice(writing *writing, const type *list, const edit *change) {
    const kin_list *remove = &change->operand.splice.remove;
    const kin_list *append = &change->operand.splice.append;
    bool removes = remove->bits || (!append->bits && list_has_field(list, "append"));
    json_begin_object(writing->json);
    if (removes) {
        json_key(writing->json, "remove");
        value_write(writing, list, remove);
    }
    if (append->bits || !removes) {
        json_key(writing->json, "append");
        value_write(writing, list, append);
    }
    json_end_object(writing->json);
}

void edit_write(writing *writing, const edit *edit) {
    const interner *values = writing->context.interner;
    const type *edited = edit_leaf(writing->context.schema, edit)->type;
    if (edit->op == EDIT_ADJUST)
        write_adjust(writing->json, edit_adjustment(values, edit));
    else if (edit->op == EDIT_SPLICE)
        write_splice(writing, edited, edit);
    else
        value_write(writing, edited, edit_value(values, edited, edit));
}

/* A group, with its changes in the order of the fields, whatever order they were made in. */
typedef struct group {
    const edit *head;
    uint16_t places[KIN_MAX_FIELDS]; /* by leaf: how far its change is from the head, or 0 */
} group;

static bool changes_any(const group *changes, uint32_t first_leaf, uint32_t count) {
    for (uint32_t i = first_leaf; i < first_leaf + count; i++)
        if (changes->places[i]) return true;
    return false;
}

static void write_changes(writing *writing, const group *changes, const type *record,
                          uint32_t first_leaf) {
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < record->names.count; i++) {
        const field *member = &record->fields[i];
        uint32_t first = first_leaf + member->first_leaf;
        if (!changes_any(changes, first, member->type->leaf_count)) continue;
        json_key(writing->json, record->names.at[i]);
        if (member->type->tag == TYPE_RECORD)
            write_changes(writing, changes, member->type, first);
        else
            edit_write(writing, changes->head + changes->places[first]);
    }
    json_end_object(writing->json);
}

static void write_edit_group(writing *writing, const edit *head, const edit *end) {
    const component *edited = &writing->context.schema->components.at[head->component];
    json_key(writing->json, edited->name);
    if (head->op == EDIT_REMOVE) {
        json_null(writing->json);
        return;
    }
    group changes;
    changes.head = head;
    memset(changes.places, 0, edited->type->leaf_count * sizeof *changes.places);
    for (const edit *change = head + 1; change < end && !edit_is_head(change); change++)
        changes.places[change->leaf] = (uint16_t)(change - head);
    write_changes(writing, &changes, edited->type, 0);
}

static void write_resets(writing *writing, const edit *edits, uint32_t count) {
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (edits[i].op != EDIT_RESET) continue;
        if (!any) {
            json_key(writing->json, "reset");
            json_begin_array(writing->json);
            any = true;
        }
        json_string(writing->json, writing->context.schema->components.at[edits[i].component].name);
    }
    if (any) json_end_array(writing->json);
}

void edits_write(writing *writing, const edit *edits, uint32_t count, bool resets) {
    if (resets) write_resets(writing, edits, count);
    for (uint32_t i = 0; i < count; i++)
        if (edit_is_head(&edits[i])) write_edit_group(writing, &edits[i], edits + count);
}

uint32_t edits_layer_length(const edit *edits, uint32_t count) {
    uint64_t seen[KIN_MAX_COMPONENTS / 64] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!edit_is_head(&edits[i])) continue;
        uint64_t *word = &seen[edits[i].component / 64],
                 bit = (uint64_t)1 << edits[i].component % 64;
        if (*word & bit) return i;
        *word |= bit;
    }
    return count;
}
