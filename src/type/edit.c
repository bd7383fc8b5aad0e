/* What is the same for the edits of every family. */
#include "base/scratch.h"
#include "base/sort.h"
#include "type/box.h"

const type *edit_child_type(const type *type, uint32_t key) {
    if (type->tag == TYPE_RECORD) return type_leaf(type, key).type;
    return type->tag == TYPE_VARIANT ? type->fields[key].type : type_element(type);
}

const void *edit_child(const value_context *context, const type *type, const void *value,
                       uint32_t key) {
    if (!value) return NULL;
    if (type->tag == TYPE_RECORD) return (const char *)value + type_leaf(type, key).offset;
    children within = value_children(context->interner, type, value);
    uint32_t row = key;
    if (type->tag == TYPE_VARIANT) row = load_u32(value) == key ? 0 : NOT_FOUND;
    if (type->tag == TYPE_MAP)
        row = key_find(context, within,
                       &(uint64_t){key_unpack(context->interner, type->fields->type, key)});
    return row < within.rows ? child_at(within, row, &within.fields[within.width - 1]) : NULL;
}

trail edit_child_trail(const value_context *context, const type *type, uint32_t key,
                       const trail *above) {
    switch (type->ops->addressing) {
    case BY_FIELD: return *TRAIL_LEAF(above, type, key);
    case BY_INDEX: return *TRAIL_ITEM(above, key);
    case BY_KEY:
        return trail_key(context, type->fields->type,
                         &(uint64_t){key_unpack(context->interner, type->fields->type, key)},
                         above);
    case PASSES_THROUGH: break;
    }
    return *above;
}

int edit_key_order(const value_context *context, const type *type, uint32_t a, uint32_t b) {
    if (a == b) return 0;
    if (type->tag != TYPE_MAP) return a < b ? -1 : 1;
    const struct type *key = type->fields->type;
    return key_order(context, key, &(uint64_t){key_unpack(context->interner, key, a)},
                     &(uint64_t){key_unpack(context->interner, key, b)});
}

static bool is_small(const type *type) {
    return type->size <= sizeof(uint64_t);
}

const void *edit_value(const interner *interner, const type *type, const edit *edit) {
    return is_small(type) ? (const void *)&edit->operand.small
                          : interned_items(interner, edit->operand.large).items;
}

void edit_mark(interner *interner, const type *type, const edit *edit) {
    if (edit->op == EDIT_ADJUST || edit->op == EDIT_ROLL ||
        (edit->op == EDIT_SET && !is_small(type)))
        interner_mark_list(interner, edit->operand.large);
    if (edit->op == EDIT_SET) value_mark(interner, type, edit_value(interner, type, edit));
    if (edit->op == EDIT_WRAP) interner_mark_text(interner, edit->operand.pattern);
    if (edit->op == EDIT_SPLICE) {
        value_mark(interner, type, &edit->operand.splice.remove);
        value_mark(interner, type, &edit->operand.splice.append);
    }
    NESTED_EACH(child, edit) {
        const struct type *key = type->tag == TYPE_MAP ? type->fields->type : NULL;
        if (key && key->size > sizeof child->key)
            interner_mark_list(interner, (kin_list){child->key});
        if (key && key->tag == TYPE_TEXT) interner_mark_text(interner, (kin_text){child->key});
        edit_mark(interner, edit_child_type(type, child->key), child);
    }
}

/* ---- Building -------------------------------------------------------------------------------- */

bool edit_open(heap *heap, edit_list *edits, uint32_t key, position at) {
    return vec_push(heap, edits, (edit){.at = at, .key = key, .op = EDIT_MERGE});
}

typedef struct nested_in {
    const value_context *context;
    const type *type;
} nested_in;

static int order_nested(const void *user, const void *a, const void *b) {
    const nested_in *in = user;
    return edit_key_order(in->context, in->type, (*(const edit *const *)a)->key,
                          (*(const edit *const *)b)->key);
}

static NOINLINE bool sort_nested(const value_context *context, const type *type, edit *merge) {
    size_t size = merge->operand.nested * (sizeof(edit) + sizeof(edit *)), count = 0;
    scratch memory;
    edit *copy = scratch_take(context->heap, &memory, size + sizeof(edit)), *out = merge + 1;
    const edit **order = copy ? (const edit **)(void *)(copy + 1 + merge->operand.nested) : NULL;
    if (copy) {
        memcpy(copy, merge, (1 + merge->operand.nested) * sizeof *copy);
        NESTED_EACH(child, copy) order[count++] = child;
    }
    bool ok = copy && sort_items(context->heap, order, count, sizeof *order, order_nested,
                                 &(nested_in){context, type});
    for (size_t i = 0; ok && i < count; i++)
        for (const edit *moved = order[i]; moved < edit_after(order[i]);) *out++ = *moved++;
    scratch_free(context->heap, &memory);
    return ok;
}

bool edit_close(const value_context *context, const type *type, edit_list *edits, uint32_t merge) {
    edit *closed = &edits->at[merge];
    closed->operand.nested = edits->count - merge - 1;
    const edit *previous = NULL;
    NESTED_EACH(child, closed) {
        if (previous && edit_key_order(context, type, previous->key, child->key) > 0)
            return sort_nested(context, type, closed);
        previous = child;
    }
    return true;
}

bool edit_set_value(interner *interner, const type *type, const void *value, edit *edit) {
    edit->op = EDIT_SET;
    edit->operand.small = 0;
    if (is_small(type)) return memcpy(&edit->operand.small, value, type->size);
    edit->operand.large = intern_list(interner, value, 1, type->size);
    return edit->operand.large.bits != 0;
}

bool edit_copy(heap *heap, edit_list *edits, const edit *edit) {
    size_t count = (size_t)(edit_after(edit) - edit);
    if (!vec_reserve(heap, edits, count)) return false;
    memcpy(edits->at + edits->count, edit, count * sizeof *edit);
    edits->count += (uint32_t)count;
    return true;
}

bool edit_between(const value_context *context, const type *type, const void *from, const void *to,
                  uint32_t key, edit_list *edits) {
    uint32_t made = edits->count;
    if (!edit_open(context->heap, edits, key, NOWHERE)) return false;
    if (!type->ops->subtract) return edit_set_value(context->interner, type, to, &edits->at[made]);
    return type->ops->subtract(context, type, from, to, edits) &&
           edit_close(context, type, edits, made);
}

/* ---- To and from JSON ------------------------------------------------------------------------ */

static NOINLINE bool keep_value(reading *reading, const json_node *node, const type *type,
                                const trail *at, const void *value, edit_list *edits) {
    edit set = {.at = reading_at(reading, node)};
    return reading_charge(reading, node, type, at, value) &&
           edit_set_value(reading->context.interner, type, value, &set) &&
           vec_push(reading->context.heap, edits, set);
}

bool edit_read_value(reading *reading, const json_node *node, const type *type, const trail *at,
                     edit_list *edits) {
    scratch memory;
    void *value = scratch_take(reading->context.heap, &memory, type->size);
    bool ok = value &&
              value_read_at(reading, node, type, at, memcpy(value, type->initial, type->size)) &&
              keep_value(reading, node, type, at, value, edits);
    scratch_free(reading->context.heap, &memory);
    return ok;
}

/* A save writes an edit that `resets` as {"$reset": [edit]}, with no edit if it does no more. */
bool edit_read(reading *reading, const json_node *node, const type *type, const trail *at,
               uint32_t key, edit_list *edits) {
    uint32_t made = edits->count;
    /* An edit of a new key or of an empty optional brings in the default. */
    if (type->default_depth && !reading_has_depth(reading, node, at, type->default_depth))
        return false;
    const json_node *reset = reading_exact(reading, node, "$reset", JSON_ARRAY);
    if (reset) node = reset->child;
    bool ok = !node ? edit_open(reading->context.heap, edits, key, reading_at(reading, reset))
              : type->ops->read_edit ? type->ops->read_edit(reading, node, type, at, edits)
                                     : edit_read_value(reading, node, type, at, edits);
    if (reading->context.heap->failed || (!ok && type->tag != TYPE_RECORD)) edits->count = made;
    if (edits->count == made) return false;
    edits->at[made].key = key;
    edits->at[made].resets = reset != NULL;
    return ok;
}

/* Whether the object has members, each with one of the two keys, spelt exactly and given once. */
static bool has_plain_operands(const json_node *object, const char *const keys[2],
                               const json_node *found[2]) {
    found[0] = found[1] = NULL;
    JSON_EACH (member, object) {
        bool second = strcmp(json_key_of(member), keys[0]) != 0;
        if (found[second] || (second && strcmp(json_key_of(member), keys[1]) != 0)) return false;
        found[second] = member;
    }
    return found[0] || found[1];
}

NOINLINE bool edit_read_operands(reading *reading, const json_node *object,
                                 const char *const keys[2], const trail *at,
                                 const json_node *found[2]) {
    if (has_plain_operands(object, keys, found)) return true;
    uint32_t errors = reading_errors(reading);
    trail_text what = trail_spell(at);
    reading_keys(reading, object, what.text, keys, 2, found);
    if (reading_errors(reading) != errors) return false;
    if (found[0] || found[1]) return true;
    return reading_error(reading, reading_at(reading, object),
                         "%s: wanted a value, or an object with \"%s\" or \"%s\", found {}",
                         what.text, keys[0], keys[1]);
}

void edit_write(writing *writing, const type *type, const edit *edit) {
    json_writer *json = writing->json;
    bool wrapped = writing->exact && edit->resets && !edit->is_head;
    if (wrapped) {
        json_begin_object(json);
        json_key(json, "$reset");
        json_begin_array(json);
    }
    if (edit->op == EDIT_REMOVE) {
        json_null(json);
    } else if (edit->op == EDIT_SET) {
        value_write(writing, type, edit_value(writing->context.interner, type, edit));
    } else if (!edit_is_empty(edit)) {
        type->ops->write_edit(writing, type, edit);
    } else if (!wrapped) {
        json_begin_object(json);
        json_end_object(json);
    }
    if (!wrapped) return;
    json_end_array(json);
    json_end_object(json);
}

/* ---- Applying -------------------------------------------------------------------------------- */

bool edit_apply(const editor *editor, const edit *edit, const type *type, const trail *at,
                void *value) {
    if (edit->op != EDIT_SET)
        return edit_is_empty(edit) || type->ops->apply(editor, edit, type, at, value);
    memcpy(value, edit_value(editor->context->interner, type, edit), type->size);
    return true;
}

bool edit_apply_to_child(const editor *editor, const edit *edit, const type *type,
                         const void *initial, const trail *at, void *value) {
    if (edit->resets) memcpy(value, initial, type->size);
    return edit_apply(editor, edit, type, at, value);
}

static void complain(const editor *editor, severity severity, const edit *edit, const trail *at,
                     const char *format, va_list arguments) {
    if (!editor->complain) return;
    message why;
    trail_message_from(&why, at, format, arguments);
    editor->complain(editor->user, severity, edit, why.text);
}

COLD bool edit_fails(const editor *editor, const edit *edit, const trail *at, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(editor, SEVERITY_ERROR, edit, at, format, arguments);
    va_end(arguments);
    return false;
}

COLD void edit_warns(const editor *editor, const edit *edit, const trail *at, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(editor, SEVERITY_WARNING, edit, at, format, arguments);
    va_end(arguments);
}

NOINLINE bool edit_spends(const editor *editor, const edit *edit, const trail *at, uint64_t size) {
    budget *budget = editor->context->budget;
    if (budget_spend(budget, size)) return true;
    if (!editor->complain || budget->reported) return false;
    message why;
    trail_over_budget(&why, at, budget);
    editor->complain(editor->user, SEVERITY_ERROR, edit, why.text);
    return false;
}
