#include "type/box.h"

/* The levels of a type that holds no box, which are known without a walk; else 0. */
static uint32_t fixed_depth(const type *type) {
    return type_holds(type, TYPES_BOXED) ? 0 : type->depth + (type->case_name ? 1U : 0U);
}

uint32_t value_depth(const interner *interner, const type *type, const void *value) {
    if (type->tag == TYPE_JSON) return json_field_depth(interner, value);
    uint32_t deepest = 0;
    if (!type_holds(type, TYPES_BOXED | TYPE_BIT(TYPE_JSON))) return fixed_depth(type);
    children within = value_children(interner, type, value);
    CHILDREN_EACH(row, field, within) {
        uint32_t depth = value_depth(interner, field->type, child_at(within, row, field));
        if (depth > deepest) deepest = depth;
    }
    deepest += type_nesting(type);
    return deepest > fixed_depth(type) ? deepest : fixed_depth(type);
}

static bool json_field_fits(const walker *walker, const void *value, const trail *at) {
    return walker->depth + KIN_MAX_JSON_DEPTH <= KIN_MAX_VALUE_DEPTH ||
           walker->depth + json_field_depth(walker->context->interner, value) <=
               KIN_MAX_VALUE_DEPTH ||
           trail_too_deep(walker->why, at);
}

static bool walk_children(walker *walker, const type *type, children within, const trail *at) {
    CHILDREN_EACH(row, field, within) {
        if (walker->depth + fixed_depth(field->type) > KIN_MAX_VALUE_DEPTH)
            return trail_too_deep(walker->why, at);
        if (!type_holds(field->type, walker->tags)) continue;
        trail below = child_trail(walker->context, type, within, row, field, at);
        if (!value_walk(walker, field->type, child_at(within, row, field), &below)) return false;
    }
    return true;
}

static NOINLINE bool rewrite_box(walker *walker, const type *type, children within, void *value,
                                 const trail *at) {
    size_t size = (size_t)within.rows * within.stride;
    const void *original = within.bytes;
    void *rows = heap_copy(walker->context->heap, original, 1, size);
    within.bytes = rows;
    bool ok = rows && walk_children(walker, type, within, at) &&
              (memcmp(rows, original, size) == 0 ||
               box_store(walker->context, type, rows, within.rows, value));
    heap_free(walker->context->heap, rows);
    return ok;
}

bool value_walk(walker *walker, const type *type, const void *value, const trail *at) {
    if (type_bits(type) & walker->tags && !walker->visit(walker, type, (void *)value, at))
        return false;
    if (!type->ops->children || !type_holds(type, walker->tags)) return true;

    children within = type->ops->children(walker->context->interner, type, value);
    uint32_t nesting = type_nesting(type);
    if (walker->depth + nesting > KIN_MAX_VALUE_DEPTH) return trail_too_deep(walker->why, at);
    walker->depth += nesting;
    bool ok = walker->rewrites && within.rows && type_is(type, TYPES_BOXED)
                  ? rewrite_box(walker, type, within, (void *)value, at)
                  : walk_children(walker, type, within, at);
    walker->depth -= nesting;
    return ok;
}

/* ---- Remapping ------------------------------------------------------------------------------- */

typedef struct remapping {
    reference_remap *remap;
    void *user;
} remapping;

static bool visit_to_remap(walker *walker, const type *type, void *value, const trail *at) {
    (void)at;
    const remapping *how = walker->user;
    return how->remap(how->user, type, value);
}

/* A value too deep to save keeps the references that lie past the limit. */
bool value_remap(const value_context *context, const type *type, void *value, uint32_t tags,
                 reference_remap *remap, void *user) {
    message why;
    why.text[0] = '\0';
    walker walker = {context, tags, visit_to_remap, &(remapping){remap, user}, true, &why, 0};
    return value_walk(&walker, type, value, TRAIL_START("")) || why.text[0];
}

/* ---- Marking --------------------------------------------------------------------------------- */

/* A list that is marked already is still walked: the same bytes may serve two types. */
static bool visit_to_mark(walker *walker, const type *type, void *value, const trail *at) {
    (void)at;
    if (type_is(type, TYPES_BOXED))
        interner_mark_list(walker->context->interner, (kin_list){load_u32(value)});
    else
        interner_mark_text(walker->context->interner, (kin_text){load_u32(value)});
    return true;
}

void value_mark(interner *interner, const type *type, const void *value) {
    walker walker = {&(value_context){.interner = interner}, TYPES_TEXT | TYPES_BOXED,
                     .visit = visit_to_mark};
    value_walk(&walker, type, value, TRAIL_START(""));
}

/* ---- Checking -------------------------------------------------------------------------------- */

static bool visit_to_check(walker *walker, const type *type, void *value, const trail *at) {
    return type->ops->check(walker->context, type, value, at, walker->why) &&
           (type->tag != TYPE_JSON || json_field_fits(walker, value, at));
}

bool value_check(const value_context *context, const type *type, const void *value,
                 const char *what, message *why) {
    walker walker = {context, TYPES_CHECKED, visit_to_check, .why = why};
    return value_walk(&walker, type, value, TRAIL_START(what));
}

static bool visit_bounds(walker *walker, const type *type, void *value, const trail *at) {
    return type->ops->check_bounds(walker->context, type, value, at, walker->why);
}

bool value_in_bounds(const value_context *context, const type *type, const void *value,
                     const char *what, message *why) {
    walker walker = {context, TYPES_BOUNDED, visit_bounds, .why = why};
    return value_walk(&walker, type, value, TRAIL_START(what));
}

/* A row counts for at least the time that it takes to walk, and text for what it takes to write. */
static bool visit_to_charge(walker *walker, const type *type, void *value, const trail *at) {
    enum { LEAST_ROW = 16 };
    const interner *interner = walker->context->interner;
    if (type->tag == TYPE_JSON && !json_field_fits(walker, value, at)) return false;
    children within = value_children(interner, type, value);
    uint64_t size =
        type_is(type, TYPES_TEXT)
            ? interned_string_size(interner, (kin_text){load_u32(value)})
            : (uint64_t)within.rows * (within.stride < LEAST_ROW ? LEAST_ROW : within.stride);
    *(uint64_t *)walker->user += size;
    if (budget_spend(walker->context->budget, size)) return true;
    while (at->above && at->sort != TRAIL_TO_LEAF && at->above->above) at = at->above;
    return trail_over_budget(walker->why, at, walker->context->budget);
}

bool value_charge(const value_context *context, const type *type, const void *value, uint32_t depth,
                  const trail *at, uint64_t *size, message *why) {
    uint64_t total = 0;
    walker walker = {context,       TYPES_BOXED | TYPES_TEXT, visit_to_charge, &total, .why = why,
                     .depth = depth};
    bool ok = value_walk(&walker, type, value, at);
    if (size) *size += total;
    return ok;
}
