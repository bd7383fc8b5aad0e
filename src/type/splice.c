#include "base/sort.h"
#include "type/list.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const splice_keys[] = {"remove", "append"};

static bool has_name(const names *set, const char *name) {
    return names_find(set, name) != NOT_FOUND || names_find_loosely(set, name) != NOT_FOUND;
}

/* What an object would be, if it stood for the one element of a list. A list may hold itself. */
static const type *innermost(const type *list) {
    for (int depth = 0; depth <= KIN_MAX_TYPE_DEPTH && type_element(list) && list->tag != TYPE_MAP;
         depth++)
        list = type_element(list);
    return list;
}

bool list_has_field(const type *list, const char *key) {
    const type *element = innermost(list);
    return element->tag == TYPE_RECORD && has_name(&element->names, key);
}

bool is_splice(const json_node *node, const type *list) {
    if (json_type_of(node) != JSON_OBJECT) return false;
    const type *element = innermost(list);
    bool any_keys =
        type_is(element, TYPE_BIT(TYPE_JSON) | TYPE_BIT(TYPE_MAP) | TYPE_BIT(TYPE_VARIANT));
    if (element->tag != TYPE_RECORD && !any_keys) return true;

    bool splices = false, has_keys = false;
    JSON_EACH (member, node) {
        const char *key = json_key_of(member);
        if (is_comment_key(key)) continue;
        bool is_splice_key = has_name(&(names){.at = (const char **)splice_keys, .count = 2}, key);
        if (any_keys ? !is_splice_key : has_name(&element->names, key)) return false;
        has_keys = true;
        splices |= is_splice_key;
    }
    if (has_keys) return splices;
    return element->tag == TYPE_RECORD || !node->child;
}

NOINLINE bool splice_read(reading *reading, const json_node *node, const type *type,
                          const trail *at, edit_list *edits) {
    const json_node *found[2];
    edit change = {.at = reading_at(reading, node), .op = EDIT_SPLICE};
    kin_list *operands[] = {&change.operand.splice.remove, &change.operand.splice.append};
    bool ok = edit_read_operands(reading, node, splice_keys, at, found);
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        const trail *below = TRAIL_FIELD(at, splice_keys[i]);
        if (found[i])
            ok &= value_read_at(reading, found[i], type, below, operands[i]) &&
                  reading_charge(reading, found[i], type, below, operands[i]);
    }
    return ok && vec_push(reading->context.heap, edits, change);
}

/* A splice that does nothing still needs a key, and one that no element could have. */
void splice_write(writing *writing, const type *type, const edit *edit) {
    const kin_list *remove = &edit->operand.splice.remove, *append = &edit->operand.splice.append;
    bool removes = remove->bits || (!append->bits && list_has_field(type, "append"));
    json_begin_object(writing->json);
    if (removes) {
        json_key(writing->json, "remove");
        value_write(writing, type, remove);
    }
    if (append->bits || !removes) {
        json_key(writing->json, "append");
        value_write(writing, type, append);
    }
    json_end_object(writing->json);
}

/* ---- Searching a list ------------------------------------------------------------------------ */

/* A sorted copy of a list, in which equal elements are found quickly. */
typedef struct list_index {
    const value_context *context;
    const type *element;
    rows sorted;
} list_index;

static int order_elements(const void *user, const void *a, const void *b) {
    const list_index *index = user;
    return value_compare(index->context->interner, index->element, a, b);
}

/* Free it with rows_free(), even if memory runs out. */
static bool index_list(list_index *index, const value_context *context, const type *type,
                       const void *value) {
    children list = box_children(context->interner, type, value);
    index->context = context;
    index->element = type_element(type);
    if (!rows_begin(context->heap, &index->sorted, type, list.rows)) return false;
    for (uint32_t i = 0; i < list.rows; i++)
        rows_add(&index->sorted, type, child_at(list, i, list.fields));
    return sort_items(context->heap, index->sorted.bytes, list.rows, list.stride, order_elements,
                      index);
}

/* The place of the first equal element, or NOT_FOUND. */
static uint32_t index_find(const list_index *index, const void *element) {
    const rows *sorted = &index->sorted;
    size_t row =
        sort_search(sorted->bytes, sorted->count, sorted->stride, element, order_elements, index);
    return row < sorted->count &&
                   order_elements(index, sorted->bytes + row * sorted->stride, element) == 0
               ? (uint32_t)row
               : NOT_FOUND;
}

/* ---- Applying -------------------------------------------------------------------------------- */

/* Names the first few elements that were not there to remove. */
static COLD void warn_of_missing(const editor *editor, const edit *edit, const type *type,
                                 const trail *at, const list_index *removals, bool *met) {
    children sought = box_children(editor->context->interner, type, &edit->operand.splice.remove);
    char named[sizeof(excerpt) * 2] = "", more[32] = "";
    uint32_t missing = 0, shown = 0;
    for (uint32_t i = 0; i < sought.rows; i++) {
        const void *element = child_at(sought, i, sought.fields);
        uint32_t place = index_find(removals, element);
        if (place == NOT_FOUND || met[place]) continue;
        met[place] = true;
        missing++;
        size_t used = strlen(named);
        if (used + sizeof(excerpt) <= sizeof named)
            snprintf(named + used, sizeof named - used, "%s%s", shown++ ? ", " : "",
                     value_excerpt(editor->context, removals->element, element).text);
    }
    if (missing > shown) snprintf(more, sizeof more, " and %" PRIu32 " more", missing - shown);
    if (missing)
        edit_warns(editor, edit, at, "cannot remove %s%s, which %s not in the %s", named, more,
                   missing == 1 ? "is" : "are", type_tag_name(type->tag));
}

NOINLINE bool splice_apply(const editor *editor, const edit *edit, const type *type,
                           const trail *at, void *value) {
    const value_context *context = editor->context;
    children old = box_children(context->interner, type, value),
             added = box_children(context->interner, type, &edit->operand.splice.append);
    if (!old.rows && load_u32(value))
        return edit_fails(editor, edit, at,
                          "wanted a list, found the stale or forged handle %" PRIu32,
                          load_u32(value));

    list_index removals;
    rows rows;
    bool ok = index_list(&removals, context, type, &edit->operand.splice.remove);
    ok &= rows_begin(context->heap, &rows, type, (size_t)old.rows + added.rows);
    bool *met = ok && removals.sorted.count
                    ? heap_new(context->heap, removals.sorted.count, sizeof *met)
                    : NULL;
    if (ok && (met || !removals.sorted.count)) {
        for (uint32_t i = 0; i < old.rows; i++) {
            uint32_t place = met ? index_find(&removals, child_at(old, i, old.fields)) : NOT_FOUND;
            if (place == NOT_FOUND)
                rows_add(&rows, type, child_at(old, i, old.fields));
            else
                met[place] = true;
        }
        for (uint32_t i = 0; i < added.rows; i++)
            rows_add(&rows, type, child_at(added, i, added.fields));
        ok = box_store_edited(editor, edit, type, at, &rows, value);
        if (ok && met && memchr(met, false, removals.sorted.count))
            warn_of_missing(editor, edit, type, at, &removals, met);
    }
    heap_free(context->heap, met);
    rows_free(context->heap, &rows);
    rows_free(context->heap, &removals.sorted);
    return ok && !context->heap->failed;
}

/* ---- Folding --------------------------------------------------------------------------------- */

/* Removes from `list` the elements of `remove`, and appends those of `append`, in silence. */
static bool splice_quietly(const value_context *context, const type *type, kin_list remove,
                           kin_list append, kin_list *list) {
    edit splice = {.operand.splice = {remove, append}, .op = EDIT_SPLICE};
    return splice_apply(&(editor){.context = context}, &splice, type, TRAIL_START(""), list);
}

bool splice_fold(const value_context *context, const type *type, const edit *second,
                 const void *start, edit *first) {
    const kin_list none = {0};
    kin_list *removed = &first->operand.splice.remove, *appended = &first->operand.splice.append;
    kin_list taken_back = *appended, removing = second->operand.splice.remove;
    bool ok = splice_quietly(context, type, second->operand.splice.remove,
                             second->operand.splice.append, appended);
    if (ok && start && removing.bits)
        ok = splice_quietly(context, type, (kin_list){load_u32(start)}, none, &taken_back) &&
             splice_quietly(context, type, taken_back, none, &removing);
    ok = ok && splice_quietly(context, type, *removed, none, &removing) &&
         splice_quietly(context, type, none, removing, removed);
    return ok && !(removed->bits && list_has_field(type, "remove")) &&
           !(appended->bits && list_has_field(type, "append"));
}
