/* Converting what an entity owns, and edits. An edit converts to the one that does the same to the
 * converted value. */
#include "upgrade/convert.h"

#include "base/scratch.h"
#include "type/list.h"
#include "type/roll.h"

#include <stdio.h>

static bool both_records(const conversion *plan) {
    return plan->from->tag == TYPE_RECORD && plan->to->tag == TYPE_RECORD;
}

/* Its leaves are edited and inherited one by one, which those of a list's element are not. */
static COLD bool refuse_record(const converter *converter, const conversion *plan, uint32_t leaf,
                               const void *old) {
    char what[sizeof(trail_text) + sizeof(excerpt) + 4];
    trail_text path = trail_spell(TRAIL_LEAF(TRAIL_START(plan->path), plan->from, leaf));
    if (old)
        snprintf(what, sizeof what, "%s = %s", path.text,
                 value_excerpt(&converter->from, type_leaf(plan->from, leaf).type, old).text);
    else
        snprintf(what, sizeof what, "an edit of %s", path.text);
    return conversion_refuse_text(converter, plan, what,
                                  "a record's fields cannot become one value");
}

/* The first leaf that differs, or else the last. */
static uint32_t leaf_to_blame(const converter *converter, const type *record, const char *old,
                              const char *inherited) {
    uint32_t number = 0;
    for (; inherited && number + 1 < record->leaf_count; number++) {
        field leaf = type_leaf(record, number);
        if (!value_equal(converter->from.interner, leaf.type, old + leaf.offset,
                         inherited + leaf.offset))
            break;
    }
    return number;
}

bool convert_route(converter *converter, const field_route *route, const void *old,
                   const void *inherited, void *value) {
    const conversion *plan = route->plan;
    const char *field = (const char *)old + route->old_offset;
    char *place = (char *)value + route->offset;
    if (plan->verbatim) return memcpy(place, field, plan->to->size);
    if (plan->from->tag == TYPE_RECORD && plan->to->tag != TYPE_OPTIONAL) {
        uint32_t leaf =
            leaf_to_blame(converter, plan->from, field,
                          inherited ? (const char *)inherited + route->old_offset : NULL);
        return refuse_record(converter, plan, leaf, field + type_leaf(plan->from, leaf).offset);
    }
    scratch memory;
    void *trial = scratch_take(converter->to.heap, &memory, plan->to->size);
    bool ok = trial && value_convert(converter, plan, field, memcpy(trial, place, plan->to->size));
    if (ok) memcpy(place, trial, plan->to->size);
    scratch_free(converter->to.heap, &memory);
    return ok;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

/* Some edits of a record's leaves, whose keys begin at `first_leaf`. */
typedef struct leaf_edits {
    const edit *next, *end;
    uint32_t first_leaf;
} leaf_edits;

static bool convert_edit(converter *converter, const conversion *plan, const edit *old,
                         uint32_t key, edit_list *edits);
static bool convert_leaf_edits(converter *converter, const conversion *plan, leaf_edits old,
                               uint32_t first_leaf, edit_list *edits);

/* Takes back an edit that was refused, from `made` on. Whether the rest may go on without it. */
static bool leave_out(converter *converter, edit_list *edits, uint32_t made) {
    edits->count = made;
    converter->lost = true;
    return report_ok(converter->report);
}

static bool refuse_edit(const converter *converter, const conversion *plan, const char *reason) {
    return conversion_refuse_text(converter, plan, "an edit", reason);
}

/* The edits of a record that is now the value of an optional. */
static bool wrap_leaf_edits(converter *converter, const conversion *plan, leaf_edits old,
                            uint32_t key, edit_list *edits) {
    uint32_t outer = edits->count;
    heap *heap = converter->to.heap;
    return edit_open(heap, edits, key, NOWHERE) && edit_open(heap, edits, 0, NOWHERE) &&
           convert_leaf_edits(converter, plan->within[0], old, 0, edits) &&
           edit_close(&converter->to, plan->within[0]->to, edits, outer + 1) &&
           edit_close(&converter->to, plan->to, edits, outer);
}

/* The edits of one old field, as those of the new leaves from `first_leaf` on. */
static bool convert_field_edits(converter *converter, const conversion *plan, leaf_edits old,
                                uint32_t first_leaf, edit_list *edits) {
    const edit *change = old.next;
    if (both_records(plan)) return convert_leaf_edits(converter, plan, old, first_leaf, edits);
    if (plan->from->tag == TYPE_RECORD) {
        if (plan->to->tag == TYPE_OPTIONAL && both_records(plan->within[0]))
            return wrap_leaf_edits(converter, plan, old, first_leaf, edits);
        uint32_t leaf = change->key - old.first_leaf;
        return refuse_record(
            converter, plan, leaf,
            change->op == EDIT_SET
                ? edit_value(converter->from.interner, type_leaf(plan->from, leaf).type, change)
                : NULL);
    }
    if (plan->to->tag == TYPE_RECORD && plan->unwraps && both_records(plan->within[0]) &&
        change->op == EDIT_MERGE) {
        if (edit_is_empty(change)) return true;
        if (change[1].op == EDIT_MERGE)
            return convert_leaf_edits(converter, plan->within[0],
                                      (leaf_edits){change + 2, edit_after(change), 0}, first_leaf,
                                      edits);
    }
    return convert_edit(converter, plan, change, first_leaf, edits);
}

static bool convert_leaf_edits(converter *converter, const conversion *plan, leaf_edits old,
                               uint32_t first_leaf, edit_list *edits) {
    bool ok = true;
    while (old.next < old.end) {
        uint32_t number = type_field_of_leaf(plan->from, old.next->key - old.first_leaf);
        const field *field = &plan->from->fields[number];
        leaf_edits within = {old.next, old.next, old.first_leaf + field->first_leaf};
        while (within.end < old.end &&
               within.end->key < within.first_leaf + field->type->leaf_count)
            within.end = edit_after(within.end);
        uint32_t made = edits->count;
        if (plan->within[number] &&
            !convert_field_edits(converter, plan->within[number], within,
                                 first_leaf + plan->to->fields[plan->numbers[number]].first_leaf,
                                 edits))
            ok &= leave_out(converter, edits, made);
        old.next = within.end;
    }
    return ok;
}

/* A type that is edited by merging has no SET, so it gets the difference from its default. */
static NOINLINE bool convert_set(converter *converter, const conversion *plan, const edit *old,
                                 uint32_t key, edit_list *edits) {
    const type *to = plan->to;
    scratch memory;
    void *value = scratch_take(converter->to.heap, &memory, to->size);
    bool ok = value &&
              value_convert(converter, plan, edit_value(converter->from.interner, plan->from, old),
                            memcpy(value, to->initial, to->size)) &&
              edit_between(&converter->to, to, to->initial, value, key, edits);
    scratch_free(converter->to.heap, &memory);
    return ok;
}

static NOINLINE bool convert_splice(converter *converter, const conversion *plan, edit change,
                                    edit_list *edits) {
    if (!type_is(plan->to, TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_SET)))
        return refuse_edit(converter, plan, "\"remove\" and \"append\" need a list");
    kin_list *remove = &change.operand.splice.remove, *append = &change.operand.splice.append;
    bool hides_remove = list_has_field(plan->to, "remove"),
         hides_append = list_has_field(plan->to, "append");
    if ((hides_remove && (remove->bits || hides_append)) || (hides_append && append->bits))
        return refuse_edit(converter, plan, "\"remove\" or \"append\" now names a field");
    bool ok = value_convert(converter, plan, &(kin_list){append->bits}, append);
    converter->removing = true;
    ok &= value_convert(converter, plan, &(kin_list){remove->bits}, remove);
    converter->removing = converter->gone = false;
    return ok && vec_push(converter->to.heap, edits, change);
}

/* A key that is cut takes its edit with it, and so does one that is gone and was to be removed. */
static NOINLINE bool convert_key(converter *converter, const conversion *plan, const edit *old,
                                 uint32_t *packed, bool *kept) {
    uint64_t key = 0, old_key = key_unpack(converter->from.interner, plan->from, old->key);
    converter->removing = old->op == EDIT_REMOVE;
    bool ok = value_convert(converter, plan, &old_key, &key) || converter->gone;
    *kept = ok && !converter->gone && !value_is_null(plan->to, &key);
    converter->removing = converter->gone = false;
    return ok && key_pack(converter->to.interner, plan->to, &key, packed);
}

/* Where renames have made two keys one, the later edit stays. */
static void drop_repeated_keys(edit_list *edits, uint32_t merge) {
    edit *out = &edits->at[merge + 1], *end = edits->at + edits->count;
    for (const edit *child = out, *next; child < end; child = next) {
        next = edit_after(child);
        if (next < end && next->key == child->key) continue;
        size_t count = (size_t)(next - child);
        out = (edit *)memmove(out, child, count * sizeof *out) + count;
    }
    edits->count = (uint32_t)(out - edits->at);
    edits->at[merge].operand.nested = edits->count - merge - 1;
}

/* An alternative for a case that is gone could never apply, so it goes, unless it is the last. */
static bool convert_nested(converter *converter, const conversion *plan, const edit *old,
                           edit_list *edits) {
    if (both_records(plan))
        return convert_leaf_edits(converter, plan, (leaf_edits){old + 1, edit_after(old), 0}, 0,
                                  edits);
    uint32_t first = edits->count;
    bool ok = true, variant = plan->to->tag == TYPE_VARIANT;
    NESTED_EACH(child, old) {
        uint32_t key = variant ? plan->numbers[child->key] : child->key,
                 within = variant ? child->key : 0;
        bool kept = key != NOT_FOUND || !variant;
        if ((plan->to->tag == TYPE_MAP &&
             !convert_key(converter, plan->within[within++], child, &key, &kept)) ||
            (kept && !convert_edit(converter, plan->within[within], child, key, edits)))
            ok &= leave_out(converter, edits, edits->count);
    }
    if (!variant) return ok && (edits->count > first || plan->to->tag == TYPE_MAP);
    return ok && (edits->count > first ||
                  conversion_refuse_name(converter, plan, plan->from->names.at[old[1].key]));
}

static bool convert_merge(converter *converter, const conversion *plan, const edit *old,
                          uint32_t key, edit_list *edits) {
    uint32_t merge = edits->count, indexed = TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_ARRAY);
    if (plan->from->tag != plan->to->tag &&
        !(type_is(plan->from, indexed) && type_is(plan->to, indexed)))
        return refuse_edit(converter, plan, "it edits a part that the new type lacks");
    if (!edit_open(converter->to.heap, edits, key, NOWHERE) ||
        !convert_nested(converter, plan, old, edits) ||
        !edit_close(&converter->to, plan->to, edits, merge))
        return false;
    drop_repeated_keys(edits, merge);
    return true;
}

/* An edit that clears an optional or sets its value, which is now something else. */
static NOINLINE bool convert_whole_optional(converter *converter, const conversion *plan,
                                            const edit *old, uint32_t key, edit_list *edits) {
    edit set = {.op = EDIT_SET};
    return edit_apply(&(editor){.context = &converter->from}, old, plan->from, TRAIL_START(""),
                      &set.operand.small) &&
           convert_set(converter, plan, &set, key, edits);
}

static bool convert_operation(converter *converter, const conversion *plan, const edit *old,
                              uint32_t key, edit_list *edits) {
    heap *heap = converter->to.heap;
    edit change = {old->operand, NOWHERE, key, .op = old->op};
    uint32_t made = edits->count;
    if (old->op == EDIT_REMOVE ||
        (edit_is_empty(old) && (old->resets || plan->from->tag == plan->to->tag)))
        return vec_push(heap, edits, change);
    if (plan->wraps && plan->to->tag == TYPE_OPTIONAL && old->op != EDIT_SET)
        return edit_open(heap, edits, key, NOWHERE) &&
               convert_edit(converter, plan->within[0], old, 0, edits) &&
               edit_close(&converter->to, plan->to, edits, made);
    if (plan->unwraps && old[1].op != EDIT_REMOVE)
        return convert_edit(converter, plan->within[0], old + 1, key, edits);
    if (plan->from->tag == TYPE_OPTIONAL && plan->to->tag != TYPE_OPTIONAL &&
        old->op == EDIT_MERGE && !edit_is_empty(old) &&
        (old[1].op == EDIT_REMOVE || old[1].op == EDIT_SET))
        return convert_whole_optional(converter, plan, old, key, edits);

    if (old->op == EDIT_SET) return convert_set(converter, plan, old, key, edits);
    if (old->op == EDIT_MERGE) return convert_merge(converter, plan, old, key, edits);
    if (old->op == EDIT_SPLICE) return convert_splice(converter, plan, change, edits);
    if (old->op == EDIT_ROLL)
        return roll_fits(converter->from.interner, old, plan->to)
                   ? vec_push(heap, edits, change)
                   : refuse_edit(converter, plan, "the new type cannot hold what \"roll\" gives");
    if (old->op == EDIT_WRAP)
        return plan->to->tag == TYPE_TEXT ? vec_push(heap, edits, change)
                                          : refuse_edit(converter, plan, "\"wrap\" needs text");
    bool suits = type_is(plan->to, TYPES_NUMBER) ||
                 (plan->to->tag == TYPE_DICE &&
                  adjustment_is_whole(edit_adjustment(converter->from.interner, old)));
    return suits ? vec_push(heap, edits, change)
                 : refuse_edit(converter, plan, "\"scale\" and \"add\" need a number");
}

/* Appends one edit, or none if it fails. */
static bool convert_edit(converter *converter, const conversion *plan, const edit *old,
                         uint32_t key, edit_list *edits) {
    uint32_t made = edits->count;
    if (converter->edit_depth == 3 * KIN_MAX_VALUE_DEPTH)
        return refuse_edit(converter, plan, "it would be nested too deeply");
    converter->edit_depth++;
    bool ok = convert_operation(converter, plan, old, key, edits);
    converter->edit_depth--;
    if (ok)
        edits->at[made].resets |= old->resets;
    else
        edits->count = made;
    return ok;
}

bool convert_route_edits(converter *converter, const field_route *route, const edit *head,
                         edit_list *edits) {
    leaf_edits old = {head + 1, head + 1, route->old_leaf};
    NESTED_EACH(change, head) {
        if (change->key < route->old_leaf) old.next = edit_after(change);
        if (change->key < route->old_leaf + route->plan->from->leaf_count)
            old.end = edit_after(change);
    }
    if (old.next == old.end) return true;

    uint32_t made = edits->count;
    const value_context *to = &converter->to;
    if (!edit_open(to->heap, edits, route->component, NOWHERE) ||
        !convert_field_edits(converter, route->plan, old, route->leaf, edits) ||
        !edit_close(to, to->schema->components.at[route->component].type, edits, made))
        return leave_out(converter, edits, made);
    NESTED_EACH(change, &edits->at[made]) edits->at[change - edits->at].resets |= head->resets;
    return group_finish(to, edits, made);
}

bool convert_group(converter *converter, const conversion *plan, const edit *head,
                   uint32_t component, edit_list *edits) {
    uint32_t made = edits->count;
    return convert_edit(converter, plan, head, component, edits) &&
           group_finish(&converter->to, edits, made);
}
