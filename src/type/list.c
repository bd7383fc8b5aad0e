/* Arrays, lists and sets: rows of one element each. A set is a list that keeps its keys' order. */
#include "type/list.h"
#include "json/number.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Values ---------------------------------------------------------------------------------- */

static children array_children(const interner *interner, const type *type, const void *value) {
    (void)interner;
    return (children){value, type->fields, 1, type->length, type->stride};
}

static bool read_elements(reading *reading, const json_node *node, uint32_t count, const type *type,
                          const trail *at, unsigned char *bytes) {
    const struct type *element = type_element(type);
    bool ok = true;
    for (uint32_t i = 0; i < count; i++, node = node->next, bytes += type->stride) {
        memcpy(bytes, element->initial, element->size);
        if (type->tag == TYPE_SET && json_type_of(node) == JSON_NULL)
            ok = value_unwanted(reading, node, TRAIL_ITEM(at, i), "an element of the set");
        else
            ok &= value_read_at(reading, node, element, TRAIL_ITEM(at, i), bytes);
    }
    return ok;
}

static COLD bool wrong_length(reading *reading, const json_node *node, const type *array,
                              const trail *at) {
    if (json_type_of(node) == JSON_ARRAY)
        return reading_error(reading, reading_at(reading, node),
                             "%s: wanted an array of size %" PRIu32 ", found one of size %" PRIu32,
                             trail_spell(at).text, array->length, json_count(node));
    char wanted[48];
    snprintf(wanted, sizeof wanted, "an array of size %" PRIu32, array->length);
    return value_unwanted(reading, node, at, wanted);
}

static bool read_array(reading *reading, const json_node *node, const type *type, const trail *at,
                       void *value) {
    bool lone = json_type_of(node) != JSON_ARRAY;
    if ((lone ? 1 : json_count(node)) != type->length) return wrong_length(reading, node, type, at);
    return read_elements(reading, lone ? node : node->child, type->length, type, at, value);
}

/* Whether a node is one element, standing in for the list: anything but a JSON array, or a flat one
 * where each element is itself an array. */
static bool is_lone_element(const json_node *node, const type *element) {
    if (json_type_of(node) != JSON_ARRAY) return true;
    return element->tag == TYPE_ARRAY && element->length > 1 && node->child &&
           json_type_of(node->child) != JSON_ARRAY;
}

static COLD bool null_for_list(reading *reading, const json_node *node, const trail *at) {
    return reading_error(reading, reading_at(reading, node),
                         "%s: wanted a list, found null; an empty list is []",
                         trail_spell(at).text);
}

static bool read_list(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    if (json_type_of(node) == JSON_NULL) return null_for_list(reading, node, at);
    if (is_splice(node, type)) return value_not_whole(reading, node, at, "a list");
    bool lone = is_lone_element(node, type_element(type));
    uint32_t count = lone ? 1 : json_count(node);
    if (count > box_limit(type)) return reading_too_many(reading, node, at, box_limit(type), count);

    rows rows;
    bool ok = rows_begin(reading->context.heap, &rows, type, count) &&
              read_elements(reading, lone ? node : node->child, count, type, at, rows.bytes) &&
              box_store(&reading->context, type, rows.bytes, count, value);
    rows_free(reading->context.heap, &rows);
    return ok;
}

static void write_elements(writing *writing, const type *type, const void *value) {
    children within = type->ops->children(writing->context.interner, type, value);
    json_begin_array(writing->json);
    for (uint32_t row = 0; row < within.rows; row++)
        value_write(writing, within.fields->type, child_at(within, row, within.fields));
    json_end_array(writing->json);
}

static bool read_array_verbatim(verbatim *text, const value_context *context, const type *type,
                                void *value) {
    if (!verbatim_match(text, "[")) return false;
    for (size_t i = 0; i < type->length; i++)
        if ((i && !verbatim_match(text, ",")) ||
            !value_read_verbatim(text, context, type_element(type),
                                 (char *)value + i * type->stride))
            return false;
    return verbatim_match(text, "]");
}

/* An array that shrinks may lose only defaults. */
static bool convert_array(converter *converter, const conversion *plan, const void *old,
                          void *value) {
    const type *from = plan->from, *to = plan->to;
    children within;
    if (!plan->within) return conversion_refuse_unrelated(converter, plan, old);
    if (!conversion_children(converter, plan, old, &within)) return false;
    bool ok = from->tag == TYPE_ARRAY || within.rows == to->length;
    for (size_t row = to->length; ok && row < within.rows; row++)
        ok = value_equal(converter->from.interner, type_element(from),
                         within.bytes + row * within.stride,
                         (const char *)from->initial + row * within.stride);
    if (!ok) return conversion_refuse(converter, plan, old, "the sizes differ");
    for (uint32_t row = 0; row < within.rows && row < to->length; row++)
        ok &= value_convert(converter, plan->within[0], child_at(within, row, within.fields),
                            (char *)value + (size_t)row * to->stride);
    return ok;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

/* Only a path edits one element, and only a save writes that: {"$at": {"2": edit}}. */
static bool read_element_edits(reading *reading, const json_node *indexes, const type *type,
                               const trail *at, edit_list *edits) {
    uint32_t merge = edits->count, least = 0;
    if (!indexes->child) return value_unwanted(reading, indexes, at, "the edit of an element");
    if (!edit_open(reading->context.heap, edits, 0, reading_at(reading, indexes)) ||
        !reading_descend(reading, indexes, at, 2))
        return false;
    bool ok = true;
    for (const json_node *member = indexes->child; ok && member; member = member->next) {
        number index;
        if (!number_parse(json_key_of(member), strlen(json_key_of(member)), &index) ||
            !index.whole || index.real < least || index.real >= KIN_MAX_LIST)
            ok = value_unwanted(reading, indexes, at, "the edits of elements, in their order");
        least = (uint32_t)index.magnitude + 1;
        ok = ok && edit_read(reading, member, type_element(type), TRAIL_ITEM(at, least - 1),
                             least - 1, edits);
    }
    reading->depth -= 2;
    return ok && edit_close(&reading->context, type, edits, merge);
}

static bool read_list_edit(reading *reading, const json_node *node, const type *type,
                           const trail *at, edit_list *edits) {
    const json_node *indexes =
        type->tag == TYPE_SET ? NULL : reading_exact(reading, node, "$at", JSON_OBJECT);
    if (indexes) return read_element_edits(reading, indexes, type, at, edits);
    if (type->tag != TYPE_ARRAY && is_splice(node, type))
        return splice_read(reading, node, type, at, edits);
    return edit_read_value(reading, node, type, at, edits);
}

static void write_list_edit(writing *writing, const type *type, const edit *edit) {
    if (edit->op == EDIT_SPLICE) {
        splice_write(writing, type, edit);
        return;
    }
    json_begin_object(writing->json);
    json_key(writing->json, "$at");
    json_begin_object(writing->json);
    NESTED_EACH(change, edit) {
        char index[NUMBER_TEXT_SIZE];
        number_format_u64(change->key, index);
        json_key(writing->json, index);
        edit_write(writing, type_element(type), change);
    }
    json_end_object(writing->json);
    json_end_object(writing->json);
}

static bool merge_elements(const editor *editor, const edit *edit, const type *type,
                           const trail *at, uint32_t count, unsigned char *bytes) {
    const struct type *element = type_element(type);
    bool ok = true;
    NESTED_EACH(change, edit) {
        const trail *below = TRAIL_ITEM(at, change->key);
        if (change->key < count)
            ok &= edit_apply_to_child(editor, change, element, element->initial, below,
                                      bytes + (size_t)change->key * type->stride);
        else
            ok = edit_fails(editor, change, below, "there is no such element: the %s has %" PRIu32,
                            type_tag_name(type->tag), count);
    }
    return ok;
}

static bool apply_to_array(const editor *editor, const edit *edit, const type *type,
                           const trail *at, void *value) {
    return merge_elements(editor, edit, type, at, type->length, value);
}

static bool apply_to_list(const editor *editor, const edit *edit, const type *type, const trail *at,
                          void *value) {
    if (edit->op == EDIT_SPLICE) return splice_apply(editor, edit, type, at, value);
    children old = box_children(editor->context->interner, type, value);
    rows rows;
    bool ok = rows_begin(editor->context->heap, &rows, type, old.rows);
    for (uint32_t i = 0; ok && i < old.rows; i++)
        rows_add(&rows, type, child_at(old, i, old.fields));
    ok = ok && merge_elements(editor, edit, type, at, rows.count, rows.bytes) &&
         box_store_edited(editor, edit, type, at, &rows, value);
    rows_free(editor->context->heap, &rows);
    return ok;
}

const type_ops *array_ops(void) {
    static const type_ops ops = {
        .options = OPTION_OF | OPTION_SIZE,
        .needed_options = OPTION_OF | OPTION_SIZE,
        .addressing = BY_INDEX,
        .read = read_array,
        .write = write_elements,
        .read_verbatim = read_array_verbatim,
        .children = array_children,
        .read_edit = read_list_edit,
        .write_edit = write_list_edit,
        .apply = apply_to_array,
        .convert = convert_array,
    };
    return &ops;
}

#define LIST_OPS                                                                                  \
    .options = OPTION_OF, .needed_options = OPTION_OF, .addressing = BY_INDEX, .read = read_list, \
    .write = write_elements, .children = box_children, .read_edit = read_list_edit,               \
    .write_edit = write_list_edit, .apply = apply_to_list, .convert = box_convert

const type_ops *list_ops(void) {
    static const type_ops ops = {LIST_OPS, .check = box_check};
    return &ops;
}

const type_ops *set_ops(void) {
    static const type_ops ops = {LIST_OPS, .check = keys_check, .settle = keys_settle};
    return &ops;
}
