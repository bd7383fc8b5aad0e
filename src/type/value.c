/* Comparing and writing: what is the same for every family. */
#include "base/utf8.h"
#include "type/ops.h"

children value_children(const interner *interner, const type *type, const void *value) {
    return type->ops->children ? type->ops->children(interner, type, value) : (children){0};
}

trail child_trail(const value_context *context, const type *type, children within, uint32_t row,
                  const field *field, const trail *above) {
    switch (type->ops->addressing) {
    case BY_FIELD: return *TRAIL_FIELD(above, type->names.at[field - within.fields]);
    case BY_INDEX: return *TRAIL_ITEM(above, row);
    case BY_KEY:
        return trail_key(context, within.fields->type, child_at(within, row, within.fields), above);
    case PASSES_THROUGH: break;
    }
    return *above;
}

/* An optional has no level of JSON, but takes as much of the stack as one that has. */
uint32_t type_nesting(const type *type) {
    return type->tag == TYPE_OPTIONAL || type->ops->addressing != PASSES_THROUGH;
}

bool value_is_null(const type *type, const void *value) {
    static const uint64_t zero;
    return type->ops->nullable && memcmp(value, &zero, type->size) == 0;
}

/* ---- Comparing ------------------------------------------------------------------------------- */

/* Equal values can differ in their bytes, and so in their handles: the interner sees padding. */
static int compare_values(const comparer *comparer, const type *type, const void *a, const void *b,
                          uint32_t depth) {
    int order = memcmp(a, b, type->size);
    if (order == 0 && !(comparer->same_entity && type_holds(type, TYPE_BIT(TYPE_ENTITY)))) return 0;
    if (type->ops->compare) return type->ops->compare(comparer, type, a, b);
    if (!type->ops->children) return order;
    if (depth > KIN_MAX_VALUE_DEPTH) return order ? order : 1;

    children left = type->ops->children(comparer->interner, type, a);
    children right = type->ops->children(comparer->interner, type, b);
    if (left.rows != right.rows) return left.rows < right.rows ? -1 : 1;
    if (left.fields != right.fields) return left.fields < right.fields ? -1 : 1;
    depth += type_nesting(type);
    CHILDREN_EACH(row, field, left) {
        order = compare_values(comparer, field->type, child_at(left, row, field),
                               child_at(right, row, field), depth);
        if (order) return order;
    }
    return 0;
}

int value_compare(const interner *interner, const type *type, const void *a, const void *b) {
    return compare_values(&(comparer){.interner = interner}, type, a, b, 0);
}

bool value_equal_by(const interner *interner, const type *type, const void *a, const void *b,
                    entity_match *same_entity, void *user) {
    return compare_values(&(comparer){interner, same_entity, user}, type, a, b, 0) == 0;
}

/* ---- Writing --------------------------------------------------------------------------------- */

void value_write(writing *writing, const type *type, const void *value) {
    if (!type_is(type, TYPES_BOXED)) {
        type->ops->write(writing, type, value);
        return;
    }
    /* A forged handle can make a list hold itself. */
    if (++writing->depth > 2 * KIN_MAX_VALUE_DEPTH) writing->json->failed = true;
    if (!writing->json->failed) type->ops->write(writing, type, value);
    writing->depth--;
}

void write_spelt(writing *writing, const type *type, const void *value) {
    short_text space;
    const char *word = value_is_null(type, value)
                           ? NULL
                           : type->ops->spell(&writing->context, type, value, &space);
    if (word)
        json_string(writing->json, word);
    else
        json_null(writing->json);
}

static bool add_to_excerpt(void *user, const char *bytes, size_t size) {
    static const char dots[] = "...";
    excerpt *out = user;
    size_t left = sizeof out->text - sizeof dots - out->size, taken = size < left ? size : left;
    memcpy(out->text + out->size, bytes, taken);
    out->size += taken;
    if (taken == size) return true;
    /* Step back over the last character, which may be incomplete. */
    do out->size--;
    while (out->size > 0 && utf8_continues(out->text[out->size]));
    memcpy(out->text + out->size, dots, sizeof dots);
    out->size += sizeof dots - 1;
    return false;
}

COLD excerpt value_excerpt(const value_context *context, const type *type, const void *value) {
    excerpt out = {0};
    json_writer json;
    json_start(&json, add_to_excerpt, &out, (json_style){0});
    value_write(&(writing){.context = *context, .json = &json}, type, value);
    json_flush(&json);
    return out;
}
