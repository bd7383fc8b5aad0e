/* Converting values and edits by a plan. */
#include "base/scratch.h"
#include "schema/operand.h"
#include "schema/scalar.h"
#include "upgrade/mapping.h"

#include <math.h>
#include <stdio.h>

/* The conversion of one leaf or edit. */
typedef struct job {
    converter *converter;
    interner *interner;
    heap *heap;
    const char *subject;
    bool removing; /* the values are a splice's "remove" */
    bool gone;     /* while removing: the element names something that no longer exists */
} job;

static job job_for(converter *converter, const char *subject) {
    return (job){converter, converter->to.interner, converter->report->heap, subject, false, false};
}

/* ---- Refusals -------------------------------------------------------------------------------- */

/* A fault is a field and a reason, however many values have it. */
static COLD bool refuse_text(const job *job, const mapping *map, const char *what,
                             const char *reason) {
    report *errors = job->converter->report;
    if (!report_first(errors, hash_string(reason, hash_string(map->path, 0)))) return false;
    const char *subject = job->subject ? job->subject : "", *joint = job->subject ? ": " : "";
    if (map->from->tag == TYPE_ENUM && map->to->tag == TYPE_ENUM)
        return report_fail(errors, KIN_ERR_DATA, "%s%s%s: cannot keep %s: %s", subject, joint,
                           map->path, what, reason);
    return report_fail(errors, KIN_ERR_DATA, "%s%s%s: cannot convert %s from %s to %s: %s", subject,
                       joint, map->path, what, type_spell(map->from).text, type_spell(map->to).text,
                       reason);
}

static COLD bool refuse(const job *job, const mapping *map, const void *old, const char *reason) {
    return refuse_text(job, map, value_excerpt(&job->converter->from, map->from, old).text, reason);
}

/* A wild value has no meaning to carry over. */
static bool refuse_wild(const job *job, const mapping *map) {
    return refuse_text(job, map, "a value", "the game wrote a bad enum, bool or handle there");
}

/* Ends the conversion of an element that a splice need not remove any more. */
static bool leave_out(job *job) {
    job->gone = true;
    return false;
}

/* ---- Single values --------------------------------------------------------------------------- */

static bool convert_number(const job *job, const mapping *map, const void *old, void *value) {
    if (map->from->tag == TYPE_BOOL && *(const uint8_t *)old > 1) return refuse_wild(job, map);
    number exact = load_number(map->from, old);
    if (map->to->tag == TYPE_BOOL || type_is_integer(map->to))
        return store_integer(map->to, exact, value) || refuse(job, map, old, "it does not fit");

    uint64_t rounded = 0;
    if (!store_real(map->to, exact.real, &rounded)) return refuse(job, map, old, "it does not fit");
    number back = load_number(map->to, &rounded);
    if (!isnan(exact.real) && (back.real != exact.real || back.magnitude != exact.magnitude))
        return refuse(job, map, old, "it would be rounded");
    memcpy(value, &rounded, map->to->size);
    return true;
}

static COLD bool refuse_name(const job *job, const mapping *map, const void *old) {
    excerpt name = value_excerpt(&job->converter->from, map->from, old);
    char reason[sizeof name.text + 32];
    snprintf(reason, sizeof reason, "%s is not one of the new values", name.text);
    return refuse_text(job, map, "a value", reason);
}

static bool convert_name(job *job, const mapping *map, const void *old, void *value) {
    uint32_t bits = load_u32(old);
    bool from_enum = map->from->tag == TYPE_ENUM;
    if (from_enum ? bits >= map->from->names.count
                  : !interner_has_text(job->interner, (kin_text){bits}))
        return refuse_wild(job, map);
    const char *name =
        from_enum ? map->from->names.at[bits] : interned_string(job->interner, (kin_text){bits});

    if (map->to->tag == TYPE_ENUM) {
        bits = names_find(&map->to->names, name);
        if (bits == NOT_FOUND) return job->removing ? leave_out(job) : refuse_name(job, map, old);
    } else {
        bits = intern_text(job->interner, name, strlen(name)).bits;
        if (!bits && *name) return false;
    }
    store_u32(value, bits);
    return true;
}

static bool convert_proto(job *job, const mapping *map, const void *old, void *value) {
    kin_proto proto = {load_u32(old)};
    if (proto.bits) {
        if (!context_proto_id(&job->converter->from, proto)) return refuse_wild(job, map);
        proto = job->converter->proto(job->converter->user, proto);
        if (job->heap->failed) return false;
        if (!proto.bits && job->removing) return leave_out(job);
    }
    store_u32(value, proto.bits);
    return true;
}

/* ---- Records, arrays and lists --------------------------------------------------------------- */

static bool convert_value(job *job, const mapping *map, const void *old, void *value);

/* New fields stay as they are in `value`. */
static bool convert_fields(job *job, const mapping *map, const char *old, char *value) {
    bool ok = true;
    for (uint32_t i = 0; i < map->from->names.count; i++) {
        const mapping *part = &map->parts[i];
        if (part->to)
            ok &= convert_value(job, part, old + map->from->fields[i].offset,
                                value + map->to->fields[part->field].offset);
    }
    return ok;
}

static bool convert_element(job *job, const mapping *element, const void *old, void *value) {
    memcpy(value, element->to->initial, element->to->size);
    return convert_value(job, element, old, value);
}

/* Whether the elements of an old array or list can be those of the new array. */
static bool fits_array(const job *job, const mapping *map, list_view old) {
    if (map->from->tag == TYPE_LIST) return old.count == map->to->length;
    list_view initial = value_items(job->interner, map->from, map->from->initial);
    for (uint32_t i = map->to->length; i < old.count; i++)
        if (!value_equal(job->interner, map->from->element, list_item(old, i),
                         list_item(initial, i)))
            return false;
    return true;
}

static bool fill_array(job *job, const mapping *map, list_view old, char *value) {
    bool ok = true;
    for (uint32_t i = 0; i < old.count && i < map->to->length; i++)
        ok &= convert_value(job, map->parts, list_item(old, i),
                            value + (size_t)i * map->to->element->size);
    return ok;
}

/* If `thins`, an element that is gone is left out. */
static bool fill_list(job *job, const mapping *map, list_view old, bool thins, void *value) {
    uint32_t size = map->to->element->size, count = 0;
    if (!list_fits(map->to->element, old.count))
        return refuse_text(job, map, "a value", "the list would be too large");
    scratch memory;
    char *items = scratch_take(job->heap, &memory, (size_t)old.count * size);
    bool ok = items != NULL;
    for (uint32_t i = 0; items && i < old.count; i++) {
        if (thins) job->gone = false;
        if (convert_element(job, map->parts, list_item(old, i), items + (size_t)count * size))
            count++;
        else if (!thins || !job->gone)
            ok = false;
    }
    if (ok) {
        kin_list list = intern_list(job->interner, items, count, size);
        ok = list.bits || count == 0;
        if (ok) store_u32(value, list.bits);
    }
    scratch_free(job->heap, &memory);
    return ok;
}

static bool convert_items(job *job, const mapping *map, const void *old, void *value) {
    list_view items = value_items(job->interner, map->from, old);
    if (map->from->tag == TYPE_LIST && items.count == 0 && load_u32(old))
        return refuse_wild(job, map);
    if (map->to->tag == TYPE_LIST) return fill_list(job, map, items, false, value);
    if (!fits_array(job, map, items)) return refuse(job, map, old, "the sizes differ");
    return fill_array(job, map, items, value);
}

static bool convert_value(job *job, const mapping *map, const void *old, void *value) {
    switch (map->method) {
    case METHOD_COPY: memcpy(value, old, map->to->size); return true;
    case METHOD_NUMBER: return convert_number(job, map, old, value);
    case METHOD_NAME: return convert_name(job, map, old, value);
    case METHOD_PROTO: return convert_proto(job, map, old, value);
    case METHOD_FIELDS: return convert_fields(job, map, old, value);
    case METHOD_ITEMS: return convert_items(job, map, old, value);
    case METHOD_WRAP:
        return fill_list(job, map, (list_view){old, 1, map->from->size}, false, value);
    default: return refuse(job, map, old, "the types have nothing in common");
    }
}

bool map_value(converter *converter, const mapping *map, const void *old, void *value) {
    job work = job_for(converter, NULL);
    return convert_value(&work, map, old, value);
}

/* ---- Leaves and edits ------------------------------------------------------------------------ */

/* `old` and `value` are the leaves themselves. */
static bool convert_step(job *job, const conversion *plan, uint32_t old_leaf, const void *old,
                         void *value) {
    const mapping *map = plan->steps[old_leaf].mapping;
    if (map->from->tag != TYPE_RECORD) return convert_value(job, map, old, value);

    /* The mapping is that of a whole record, of which `old` is only a part. */
    const value_context *from = &job->converter->from;
    const leaf *part = &from->schema->components.at[plan->from].leaves[old_leaf];
    char what[256];
    snprintf(what, sizeof what, "%.100s = %s", part->path,
             value_excerpt(from, part->type, old).text);
    return refuse_text(job, map, what, "a record's fields cannot become one value");
}

bool convert_leaf(converter *converter, const conversion *plan, uint32_t old_leaf,
                  const void *old_value, void *new_value, const char *subject) {
    const conversion_step *step = &plan->steps[old_leaf];
    job work = job_for(converter, subject);
    return convert_step(&work, plan, old_leaf, (const char *)old_value + step->old_offset,
                        (char *)new_value + step->new_offset);
}

static bool convert_set(job *job, const conversion *plan, const edit *old, edit *change) {
    const type *from = edit_leaf(job->converter->from.schema, old)->type;
    const type *to = edit_leaf(job->converter->to.schema, change)->type;
    scratch memory;
    void *value = scratch_take(job->heap, &memory, to->size);
    if (value) memcpy(value, to->initial, to->size);
    bool ok = value &&
              convert_step(job, plan, old->leaf, edit_value(job->interner, from, old), value) &&
              edit_set_value(job->interner, to, value, change);
    scratch_free(job->heap, &memory);
    return ok;
}

static bool convert_adjust(const job *job, const mapping *map) {
    if (map->from->tag != TYPE_RECORD && type_is_number(map->to)) return true;
    return refuse_text(job, map, "an edit", "\"scale\" and \"add\" need a number");
}

static bool convert_splice(job *job, const mapping *map, const edit *old, edit *change) {
    if (map->from->tag != TYPE_LIST || map->to->tag != TYPE_LIST)
        return refuse_text(job, map, "an edit", "\"remove\" and \"append\" need a list");
    const kin_list *remove = &old->operand.splice.remove, *append = &old->operand.splice.append;
    bool hides_remove = list_has_field(map->to, "remove");
    bool hides_append = list_has_field(map->to, "append");
    if ((hides_remove && (remove->bits || hides_append)) || (hides_append && append->bits))
        return refuse_text(job, map, "an edit", "\"remove\" or \"append\" now names a field");
    if (map->method == METHOD_COPY) return true;

    bool ok = convert_value(job, map, append, &change->operand.splice.append);
    job->removing = true;
    return fill_list(job, map, value_items(job->interner, map->from, remove), true,
                     &change->operand.splice.remove) &&
           ok;
}

static bool convert_change(job *job, const conversion *plan, const edit *old, edit *change) {
    const mapping *map = plan->steps[old->leaf].mapping;
    change->leaf = (uint16_t)plan->leaves[old->leaf];
    if (old->op == EDIT_ADJUST) return convert_adjust(job, map);
    if (old->op == EDIT_SPLICE) return convert_splice(job, map, old, change);
    return convert_set(job, plan, old, change);
}

bool convert_edit(converter *converter, const conversion *plan, const edit *old,
                  const char *subject, edit_list *edits) {
    job work = job_for(converter, subject);
    edit change = *old;
    change.at = NOWHERE;
    change.component = (uint16_t)plan->to;
    if (!edit_is_head(old)) {
        if (plan->leaves[old->leaf] == LEAF_DROPPED) return true;
        if (!convert_change(&work, plan, old, &change)) return false;
    }
    return vec_push(work.heap, edits, change);
}
