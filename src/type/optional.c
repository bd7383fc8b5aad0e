/* Optionals: a box of one row, or of none. Being boxed, a type can hold itself through one. An edit
 * of one is a MERGE that has a single nested edit, for its value. */
#include "type/box.h"

/* A value that would be written as null is none. */
static uint32_t settle_optional(const value_context *context, const type *type, void *rows,
                                uint32_t count) {
    (void)context;
    return count && !value_is_null(type_element(type), rows);
}

static bool read_optional(reading *reading, const json_node *node, const type *type,
                          const trail *at, void *value) {
    if (json_type_of(node) == JSON_NULL) return memset(value, 0, type->size);
    children present = box_children(reading->context.interner, type, value);
    rows rows;
    bool ok = rows_begin(reading->context.heap, &rows, type, 1) &&
              value_read_at(reading, node, type_element(type), at,
                            rows_add(&rows, type, present.rows ? present.bytes : NULL)) &&
              box_store(&reading->context, type, rows.bytes, 1, value);
    rows_free(reading->context.heap, &rows);
    return ok;
}

static void write_optional(writing *writing, const type *type, const void *value) {
    children within = box_children(writing->context.interner, type, value);
    if (within.rows)
        value_write(writing, type_element(type), within.bytes);
    else
        json_null(writing->json);
}

/* Where the value's edit would be taken for the optional's, a save wraps it: {"$value": edit}. */
static bool read_optional_edit(reading *reading, const json_node *node, const type *type,
                               const trail *at, edit_list *edits) {
    const json_node *wrapped = reading_exact(reading, node, "$value", JSON_NONE);
    heap *heap = reading->context.heap;
    uint32_t merge = edits->count, nesting = type_nesting(type);
    position here = reading_at(reading, node);
    if (!edit_open(heap, edits, 0, here) || !reading_descend(reading, node, at, nesting))
        return false;
    bool ok = json_type_of(node) == JSON_NULL
                  ? vec_push(heap, edits, (edit){.at = here, .op = EDIT_REMOVE})
                  : edit_read(reading, wrapped ? wrapped : node, type_element(type), at, 0, edits);
    reading->depth -= nesting;
    return ok && edit_close(&reading->context, type, edits, merge);
}

static void write_optional_edit(writing *writing, const type *type, const edit *edit) {
    const struct type *element = type_element(type);
    bool wraps =
        writing->exact && edit[1].op != EDIT_REMOVE && (edit[1].resets || element->ops->nullable);
    if (wraps) {
        json_begin_object(writing->json);
        json_key(writing->json, "$value");
    }
    edit_write(writing, element, edit + 1);
    if (wraps) json_end_object(writing->json);
}

static bool merge_optional(const editor *editor, const edit *edit, const type *type,
                           const trail *at, void *value) {
    if (edit[1].op == EDIT_REMOVE) return memset(value, 0, type->size);
    const struct type *element = type_element(type);
    children present = box_children(editor->context->interner, type, value);
    rows rows;
    bool ok = rows_begin(editor->context->heap, &rows, type, 1) &&
              (present.rows || edit_spends(editor, edit, at, element->expansion)) &&
              edit_apply_to_child(editor, edit + 1, element, element->initial, at,
                                  rows_add(&rows, type, present.rows ? present.bytes : NULL)) &&
              box_store_edited(editor, edit, type, at, &rows, value);
    rows_free(editor->context->heap, &rows);
    return ok;
}

static bool subtract_optionals(const value_context *context, const type *type, const void *from,
                               const void *to, edit_list *edits) {
    const struct type *element = type_element(type);
    const void *old = edit_child(context, type, from, 0),
               *wanted = edit_child(context, type, to, 0);
    if (!wanted) return vec_push(context->heap, edits, (edit){.op = EDIT_REMOVE});
    return edit_between(context, element, old ? old : element->initial, wanted, 0, edits);
}

const type_ops *optional_ops(void) {
    static const type_ops ops = {
        .options = OPTION_OF,
        .needed_options = OPTION_OF,
        .nullable = true,
        .read = read_optional,
        .write = write_optional,
        .check = box_check,
        .children = box_children,
        .settle = settle_optional,
        .read_edit = read_optional_edit,
        .write_edit = write_optional_edit,
        .apply = merge_optional,
        .subtract = subtract_optionals,
        .convert = box_convert,
    };
    return &ops;
}
