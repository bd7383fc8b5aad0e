#include "schema/agree.h"

#include <stdio.h>
#include <string.h>

/* With no subject, it reports nothing and insists on the order of fields. */
typedef struct comparison {
    const interner *interner;
    subject *subject;
} comparison;

/* A type, and the default that it has where it stands: NULL if that is never used. */
typedef struct side {
    const type *type;
    const unsigned char *initial;
} side;

/* The part of the declaration in data that is being compared. */
typedef struct spot {
    const json_node *node;
    position at;
} spot;

static bool types_agree(const comparison *c, side in_c, side in_data, spot where);

/* Moves to a member. One that is absent, or loosely spelt, is reported at its object. */
static spot spot_within(const comparison *c, spot outer, const char *key) {
    if (outer.node && json_type_of(outer.node) == JSON_OBJECT) {
        JSON_EACH (member, outer.node) {
            if (strcmp(json_key_of(member), key) == 0)
                return (spot){member, reading_key_at(c->subject->reading, member)};
        }
    }
    return (spot){NULL, outer.at};
}

/* ---- Differences: each of these returns false ------------------------------------------------ */

static bool differ(const comparison *c, spot where, const char *what, const char *in_c,
                   const char *in_data) {
    return c->subject &&
           reading_error(c->subject->reading, where.at, "%s is %s here, but %s as declared in C",
                         what, in_data, in_c);
}

static bool names_differ(const comparison *c, spot where, const char *what, const char *in_c,
                         const char *in_data) {
    char quoted[2][KIN_MAX_ID + 3] = {"absent", "absent"};
    if (in_c) snprintf(quoted[0], sizeof quoted[0], "\"%s\"", in_c);
    if (in_data) snprintf(quoted[1], sizeof quoted[1], "\"%s\"", in_data);
    return differ(c, where, what, quoted[0], quoted[1]);
}

static const char *value_text(const value_context *context, const type *type, const void *value,
                              buffer *text) {
    if (!value) return "absent";
    json_writer json;
    json_start(&json, buffer_write, text, (json_style){0});
    value_write(&(writing){.context = *context, .json = &json}, type, value);
    json_flush(&json);
    return buffer_string(text);
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* value_equal() for types that agree, but whose fields may be in different orders. */
static bool values_agree(const interner *interner, const type *a, const unsigned char *a_value,
                         const type *b, const unsigned char *b_value) {
    if (a->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < a->names.count; i++) {
            const field *x = &a->fields[i], *y = &b->fields[names_find(&b->names, a->names.at[i])];
            if (!values_agree(interner, x->type, a_value + x->offset, y->type, b_value + y->offset))
                return false;
        }
        return true;
    }
    if (!a->element || !(a->holds & TYPE_BIT(TYPE_RECORD)))
        return value_equal(interner, a, a_value, b_value);
    list_view x = {.items = a_value, .count = a->length};
    list_view y = {.items = b_value, .count = b->length};
    if (a->tag == TYPE_LIST) {
        x = interned_items(interner, *(const kin_list *)a_value);
        y = interned_items(interner, *(const kin_list *)b_value);
    }
    if (x.count != y.count) return false;
    for (size_t i = 0; i < x.count; i++)
        if (!values_agree(interner, a->element, x.items + i * a->element->size, b->element,
                          y.items + i * b->element->size))
            return false;
    return true;
}

/* Compares the values of the option `key`, either of which may be NULL. */
static bool option_agrees(const comparison *c, spot where, const char *key, const type *c_type,
                          const void *in_c, const type *data_type, const void *in_data) {
    if (in_c && in_data ? values_agree(c->interner, c_type, in_c, data_type, in_data)
                        : in_c == in_data)
        return true;
    if (!c->subject) return false;
    const value_context *context = &c->subject->reading->context;
    buffer c_text = {.heap = context->heap}, data_text = {.heap = context->heap};
    differ(c, spot_within(c, where, key), key, value_text(context, c_type, in_c, &c_text),
           value_text(context, data_type, in_data, &data_text));
    buffer_free(&c_text);
    buffer_free(&data_text);
    return false;
}

/* ---- Types ----------------------------------------------------------------------------------- */

static bool same_string(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The index of the first name that two sets do not share, or NOT_FOUND. */
static uint32_t first_difference(const names *a, const names *b) {
    uint32_t i = 0;
    while (i < a->count && i < b->count && same_string(a->at[i], b->at[i])) i++;
    return i == a->count && i == b->count ? NOT_FOUND : i;
}

static bool enums_agree(const comparison *c, const names *in_c, const names *in_data, spot where) {
    uint32_t i = first_difference(in_c, in_data);
    if (i == NOT_FOUND) return true;
    char what[32];
    snprintf(what, sizeof what, "enum value %u", (unsigned)i + 1);
    return names_differ(c, spot_within(c, where, "values"), what,
                        i < in_c->count ? in_c->at[i] : NULL,
                        i < in_data->count ? in_data->at[i] : NULL);
}

static bool field_names_agree(const comparison *c, const names *in_c, const names *in_data,
                              spot fields) {
    if (!c->subject) return first_difference(in_c, in_data) == NOT_FOUND;
    reading *reading = c->subject->reading;
    bool agree = true;
    for (uint32_t i = 0; i < in_c->count; i++)
        if (names_find(in_data, in_c->at[i]) == NOT_FOUND)
            agree = reading_error(reading, fields.at, "field \"%s\" is declared in C, but not here",
                                  in_c->at[i]);
    for (uint32_t i = 0; i < in_data->count; i++)
        if (names_find(in_c, in_data->at[i]) == NOT_FOUND)
            agree = reading_error(reading, spot_within(c, fields, in_data->at[i]).at,
                                  "field \"%s\" is declared here, but not in C", in_data->at[i]);
    return agree;
}

/* A record in a list or an array starts from its own defaults. */
static side field_side(side record, uint32_t number) {
    const field *part = &record.type->fields[number];
    const unsigned char *initial = record.initial ? record.initial : record.type->initial;
    return (side){part->type, initial + part->offset};
}

static bool records_agree(const comparison *c, side in_c, side in_data, spot where) {
    spot fields = spot_within(c, where, "fields");
    bool agree = field_names_agree(c, &in_c.type->names, &in_data.type->names, fields);
    for (uint32_t i = 0; i < in_c.type->names.count; i++) {
        const char *name = in_c.type->names.at[i];
        uint32_t twin = names_find(&in_data.type->names, name);
        if (twin == NOT_FOUND) continue;
        size_t mark = c->subject ? subject_enter(c->subject, name, strlen(name)) : 0;
        agree &= types_agree(c, field_side(in_c, i), field_side(in_data, twin),
                             spot_within(c, fields, name));
        if (c->subject) subject_leave(c->subject, mark);
    }
    return agree;
}

static bool sequences_agree(const comparison *c, const type *in_c, const type *in_data,
                            spot where) {
    bool agree = types_agree(c, (side){.type = in_c->element}, (side){.type = in_data->element},
                             spot_within(c, where, "of"));
    if (in_c->length == in_data->length) return agree;
    char sizes[2][16];
    snprintf(sizes[0], sizeof sizes[0], "%u", (unsigned)in_c->length);
    snprintf(sizes[1], sizeof sizes[1], "%u", (unsigned)in_data->length);
    return differ(c, spot_within(c, where, "size"), "size", sizes[0], sizes[1]);
}

static bool types_agree(const comparison *c, side in_c, side in_data, spot where) {
    const type *a = in_c.type, *b = in_data.type;
    if (a->tag != b->tag)
        return differ(c, where, in_c.initial ? "the type" : "the element's type",
                      type_tag_name(a->tag), type_tag_name(b->tag));
    if (a->tag == TYPE_RECORD) return records_agree(c, in_c, in_data, where);

    /* Defaults can be compared only once the shapes are the same. */
    if (a->tag == TYPE_ENUM && !enums_agree(c, &a->names, &b->names, where)) return false;
    if (a->element && !sequences_agree(c, a, b, where)) return false;

    bool agree = option_agrees(c, where, "default", a, in_c.initial, b, in_data.initial);
    agree &= option_agrees(c, where, "min", a, a->min, b, b->min);
    agree &= option_agrees(c, where, "max", a, a->max, b, b->max);
    if (same_string(a->ancestor, b->ancestor)) return agree;
    return names_differ(c, spot_within(c, where, "of"), "\"of\"", a->ancestor, b->ancestor);
}

/* ---- Components and kinds -------------------------------------------------------------------- */

static bool components_agree(const comparison *c, const component *in_c, const component *in_data,
                             spot where) {
    bool agree = records_agree(c, (side){.type = in_c->type}, (side){.type = in_data->type}, where);
    if (in_c->policy == in_data->policy) return agree;
    const names policies = policy_names();
    return names_differ(c, spot_within(c, where, "policy"), "the policy", policies.at[in_c->policy],
                        policies.at[in_data->policy]);
}

void component_check_agrees(subject *subject, const component *in_c, const component *in_data,
                            const json_node *node) {
    const comparison c = {.interner = subject->reading->context.interner, .subject = subject};
    components_agree(&c, in_c, in_data, (spot){node, in_data->at});
}

bool components_match(const interner *interner, const component *a, const component *b) {
    return components_agree(&(comparison){.interner = interner}, a, b, (spot){0});
}

static void report_extras(reading *reading, const schema *schema, position at, const kind *more,
                          const kind *fewer, const char *where) {
    for (uint32_t i = 0; i < more->count; i++)
        if (!kind_requires(fewer, more->requires[i]))
            reading_error(reading, at, "%s is required %s",
                          schema->components.at[more->requires[i]].name, where);
}

void kind_check_agrees(reading *reading, const schema *schema, const kind *in_c,
                       const kind *in_data) {
    report_extras(reading, schema, in_data->at, in_c, in_data, "in C, but not here");
    report_extras(reading, schema, in_data->at, in_data, in_c, "here, but not in C");
}
