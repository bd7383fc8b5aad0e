/* Records: named fields. Their edits are keyed by leaf, so those of inner records lie flat. */
#include "type/record.h"

#include <stdio.h>

/* ---- Matching members to fields -------------------------------------------------------------- */

/* Steps through an object as `members` does, in a fraction of the stack, since this recurses. */
typedef struct field_reader {
    reading *reading;
    const type *record;
    const trail *at;
    const json_node *object, *tag, *node;
    uint32_t number; /* of the field that `node` gives */
    uint32_t errors;
    uint64_t few, *seen;
} field_reader;

static COLD trail_text record_subject(const type *record, const trail *at) {
    trail_text what = trail_spell(at);
    size_t used = strlen(what.text);
    if (record->case_name)
        snprintf(what.text + used, sizeof what.text - used, " (%s)", record->case_name);
    return what;
}

static COLD bool not_an_object(const field_reader *each) {
    return reading_wanted_object(each->reading, each->object, trail_spell(each->at).text,
                                 &each->record->names);
}

static bool fields_begin(field_reader *each) {
    uint32_t count = each->record->field_count;
    each->number = NOT_FOUND; /* so that the field after it is 0 */
    each->errors = reading_errors(each->reading);
    each->seen = &each->few;
    if (json_type_of(each->object) == JSON_STRING && each->tag) return true; /* a bare case */
    if (json_type_of(each->object) != JSON_OBJECT) return not_an_object(each);
    if (count > 64)
        each->seen = heap_new(each->reading->context.heap, count / 64 + 1, sizeof *each->seen);
    return each->seen != NULL;
}

static bool is_given(const field_reader *each, uint32_t number) {
    return each->seen[number / 64] >> number % 64 & 1;
}

/* For a key that is unknown, loosely spelt or given twice. */
static COLD uint32_t find_odd_field(const field_reader *each) {
    if (is_comment_key(json_key_of(each->node))) return NOT_FOUND;
    trail_text what = record_subject(each->record, each->at);
    members m = members_of(each->reading, each->object, what.text, &each->record->names, NULL);
    m.noun = "field";
    m.owner = each->record;
    if (each->tag && strcmp(json_key_of(each->tag), json_key_of(each->node)) == 0) {
        reading_error(each->reading, reading_key_at(each->reading, each->node),
                      "%s: duplicate key \"%s\"", what.text, json_key_of(each->node));
        return NOT_FOUND;
    }
    if (!members_identify(&m, each->node)) return NOT_FOUND;
    if (!is_given(each, m.number)) return m.number;
    members_report_duplicate(&m);
    return NOT_FOUND;
}

/* A save has its fields in order, and so do most data files. */
static inline bool fields_next(field_reader *each) {
    const names *keys = &each->record->names;
    while ((each->node = each->node ? each->node->next : each->object->child)) {
        if (each->node == each->tag) continue;
        const char *key = json_key_of(each->node);
        uint32_t number = each->number + 1;
        if (number >= keys->count || strcmp(key, keys->at[number]) != 0)
            number = names_find(keys, key);
        if (number == NOT_FOUND || is_given(each, number)) number = find_odd_field(each);
        if (number == NOT_FOUND) continue;
        each->seen[number / 64] |= (uint64_t)1 << number % 64;
        each->number = number;
        return true;
    }
    return false;
}

static COLD void report_required(const field_reader *each, uint32_t number) {
    reading_error(each->reading, reading_at(each->reading, each->object),
                  "%s needs the field \"%s\"", record_subject(each->record, each->at).text,
                  each->record->names.at[number]);
}

/* After an error, a key that is misspelt is likely the one that is missing. */
static bool fields_end(field_reader *each, bool whole) {
    reading *reading = each->reading;
    if (whole && !reading->lenient && reading_errors(reading) == each->errors)
        for (uint32_t i = 0; i < each->record->field_count; i++)
            if (each->record->fields[i].type->required && !is_given(each, i))
                report_required(each, i);
    if (each->seen != &each->few) heap_free(reading->context.heap, each->seen);
    return reading_errors(reading) == each->errors && !reading->context.heap->failed;
}

/* ---- Values ---------------------------------------------------------------------------------- */

bool record_read(reading *reading, const json_node *node, const json_node *tag, const type *record,
                 const trail *at, bool whole, void *value) {
    field_reader each = {reading, record, at, node, .tag = tag};
    if (!fields_begin(&each)) return false;
    while (fields_next(&each)) {
        const field *field = &record->fields[each.number];
        value_read_at(reading, each.node, field->type,
                      TRAIL_FIELD(at, record->names.at[each.number]),
                      (char *)value + field->offset);
    }
    return fields_end(&each, whole);
}

static bool read_record(reading *reading, const json_node *node, const type *type, const trail *at,
                        void *value) {
    return record_read(reading, node, NULL, type, at, true, value);
}

void record_write_fields(writing *writing, const type *record, const void *value) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        json_key(writing->json, record->names.at[i]);
        value_write(writing, record->fields[i].type,
                    (const char *)value + record->fields[i].offset);
    }
}

static void write_record(writing *writing, const type *type, const void *value) {
    json_begin_object(writing->json);
    record_write_fields(writing, type, value);
    json_end_object(writing->json);
}

static bool read_record_verbatim(verbatim *text, const value_context *context, const type *type,
                                 void *value) {
    if (!verbatim_match(text, "{")) return false;
    for (uint32_t i = 0; i < type->field_count; i++)
        if ((i && !verbatim_match(text, ",")) || !verbatim_key(text, type->names.at[i]) ||
            !value_read_verbatim(text, context, type->fields[i].type,
                                 (char *)value + type->fields[i].offset))
            return false;
    return verbatim_match(text, "}");
}

static children record_children(const interner *interner, const type *type, const void *value) {
    (void)interner;
    return (children){value, type->fields, type->field_count, 1, type->size};
}

static bool convert_record(converter *converter, const conversion *plan, const void *old,
                           void *value) {
    if (plan->from->tag != TYPE_RECORD) return conversion_refuse_unrelated(converter, plan, old);
    bool ok = true;
    for (uint32_t i = 0; i < plan->from->field_count; i++)
        if (plan->within[i])
            ok &= value_convert(converter, plan->within[i],
                                (const char *)old + plan->from->fields[i].offset,
                                (char *)value + plan->to->fields[plan->numbers[i]].offset);
    return ok;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

bool record_read_leaves(reading *reading, const json_node *node, const type *record,
                        const trail *at, uint32_t first_leaf, edit_list *edits) {
    field_reader each = {reading, record, at, .object = node};
    if (!reading_descend(reading, node, at, 1)) return false;
    bool ok = fields_begin(&each);
    while (ok && fields_next(&each)) {
        const field *field = &record->fields[each.number];
        const trail *below = TRAIL_FIELD(at, record->names.at[each.number]);
        if (field->type->tag == TYPE_RECORD)
            record_read_leaves(reading, each.node, field->type, below,
                               first_leaf + field->first_leaf, edits);
        else
            edit_read(reading, each.node, field->type, below, first_leaf + field->first_leaf,
                      edits);
    }
    reading->depth--;
    return ok && fields_end(&each, false);
}

static bool read_record_edit(reading *reading, const json_node *node, const type *type,
                             const trail *at, edit_list *edits) {
    uint32_t merge = edits->count;
    if (!edit_open(reading->context.heap, edits, 0, reading_at(reading, node))) return false;
    bool ok = record_read_leaves(reading, node, type, at, 0, edits);
    return edit_close(&reading->context, type, edits, merge) && ok;
}

/* Writes the edits from `next` on that lie within one record, and returns the one after them. */
static const edit *write_leaves(writing *writing, const type *record, uint32_t first_leaf,
                                const edit *next, const edit *end) {
    json_begin_object(writing->json);
    while (next < end && next->key < first_leaf + record->leaf_count) {
        uint32_t number = type_field_of_leaf(record, next->key - first_leaf);
        const field *field = &record->fields[number];
        json_key(writing->json, record->names.at[number]);
        if (field->type->tag == TYPE_RECORD) {
            next = write_leaves(writing, field->type, first_leaf + field->first_leaf, next, end);
        } else {
            edit_write(writing, field->type, next);
            next = edit_after(next);
        }
    }
    json_end_object(writing->json);
    return next;
}

static void write_record_edit(writing *writing, const type *type, const edit *edit) {
    write_leaves(writing, type, 0, edit + 1, edit_after(edit));
}

static bool merge_record(const editor *editor, const edit *edit, const type *type, const trail *at,
                         void *value) {
    bool ok = true;
    NESTED_EACH(change, edit) {
        field leaf = type_leaf(type, change->key);
        ok &= edit_apply_to_child(editor, change, leaf.type,
                                  (const char *)type->initial + leaf.offset,
                                  TRAIL_LEAF(at, type, change->key), (char *)value + leaf.offset);
    }
    return ok;
}

static bool subtract_records(const value_context *context, const type *type, const void *from,
                             const void *to, edit_list *edits) {
    for (uint32_t i = 0; i < type->leaf_count; i++) {
        field leaf = type_leaf(type, i);
        const char *old = (const char *)from + leaf.offset,
                   *wanted = (const char *)to + leaf.offset;
        if (!value_equal(context->interner, leaf.type, old, wanted) &&
            !edit_between(context, leaf.type, old, wanted, i, edits))
            return false;
    }
    return true;
}

const type_ops *record_ops(void) {
    static const type_ops ops = {
        .options = OPTION_FIELDS,
        .needed_options = OPTION_FIELDS,
        .addressing = BY_FIELD,
        .read = read_record,
        .write = write_record,
        .read_verbatim = read_record_verbatim,
        .children = record_children,
        .read_edit = read_record_edit,
        .write_edit = write_record_edit,
        .apply = merge_record,
        .subtract = subtract_records,
        .convert = convert_record,
    };
    return &ops;
}
