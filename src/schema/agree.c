#include "schema/agree.h"

#include "schema/subject.h"
#include "type/ops.h"
#include "type/snippet.h"

#include <stdio.h>

/* With no subject, it reports nothing and insists on the order of fields. */
typedef struct comparison {
    const value_context *context;
    subject *subject;
    const char *where;
    hashmap begun; /* pairs of types, which may recur */
    uint32_t depth;
} comparison;

/* A type, and the default that it has where it stands: NULL if that is never used. */
typedef struct side {
    const type *type;
    const unsigned char *initial;
} side;

/* The part of the second declaration that is being compared. */
typedef struct spot {
    const json_node *node;
    position at;
} spot;

static bool types_agree(comparison *c, side first, side again, spot where);

/* Moves to a member. One that is absent, or loosely spelt, is reported at its object. */
static spot spot_within(const comparison *c, spot outer, const char *key) {
    if (outer.node && json_type_of(outer.node) == JSON_OBJECT)
        JSON_EACH (member, outer.node)
            if (strcmp(json_key_of(member), key) == 0)
                return (spot){member, reading_key_at(c->subject->reading, member)};
    return (spot){NULL, outer.at};
}

/* ---- Differences: each of these returns false ------------------------------------------------ */

static bool differ(const comparison *c, spot where, const char *what, const char *first,
                   const char *again) {
    return c->subject && reading_error(c->subject->reading, where.at, "%s is %s here, but %s %s",
                                       what, again, first, c->where);
}

static COLD bool names_differ(const comparison *c, spot where, const char *what, const char *first,
                              const char *again) {
    char quoted[2][KIN_MAX_ID + 3] = {"absent", "absent"};
    if (first) snprintf(quoted[0], sizeof quoted[0], "\"%s\"", first);
    if (again) snprintf(quoted[1], sizeof quoted[1], "\"%s\"", again);
    return differ(c, where, what, quoted[0], quoted[1]);
}

/* ---- Options --------------------------------------------------------------------------------- */

static const char *option_text(const value_context *context, const type *type, const void *value,
                               buffer *text) {
    if (!value) return "absent";
    json_writer json;
    json_start(&json, buffer_write, text, (json_style){0});
    value_write(&(writing){.context = *context, .json = &json, .slots = true}, type, value);
    json_flush(&json);
    return buffer_string(text);
}

/* Whether the text of a value means `value`, though its fields may be in another order. */
static bool reads_as(const comparison *c, const buffer *text, const type *type, const void *value) {
    snippet parsed;
    snippet_open(&parsed, text->heap, buffer_string(text), text->size, false);
    reading quiet = {
        .context = *c->context, .report = &parsed.report, .json = &parsed.json, .muted = 1};
    void *read = parsed.root ? heap_copy(text->heap, type->initial, 1, type->size) : NULL;
    bool same = read && value_read_at(&quiet, parsed.root, type, TRAIL_START(""), read) &&
                value_equal(c->context->interner, type, read, value);
    heap_free(text->heap, read);
    snippet_close(&parsed);
    return same;
}

/* Compares the values of the option `key`, either of which may be NULL. */
static NOINLINE bool option_agrees(const comparison *c, spot where, const char *key, const type *a,
                                   const void *first, const type *b, const void *again) {
    if (!first && !again) return true;
    bool reordered = c->subject && type_holds(a, TYPE_BIT(TYPE_RECORD));
    if (first && again && !reordered && value_equal(c->context->interner, a, first, again))
        return true;
    if (!c->subject) return false;
    buffer left = {.heap = c->context->heap}, right = {.heap = c->context->heap};
    const char *left_text = option_text(c->context, a, first, &left),
               *right_text = option_text(c->context, b, again, &right);
    bool same = (first && again && reordered && reads_as(c, &right, a, first)) ||
                c->context->heap->failed ||
                differ(c, spot_within(c, where, key), key, left_text, right_text);
    buffer_free(&left);
    buffer_free(&right);
    return same;
}

static bool same_string(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool word_agrees(const comparison *c, spot where, const char *key, const char *what,
                        const char *first, const char *again) {
    return same_string(first, again) ||
           names_differ(c, spot_within(c, where, key), what, first, again);
}

static bool units_agree(const comparison *c, const type *a, const type *b, spot where) {
    bool same = a->names.count == b->names.count;
    for (uint32_t i = 0; same && i < a->names.count; i++) {
        uint32_t twin = names_find(&b->names, a->names.at[i]);
        same = twin != NOT_FOUND && a->units[i] == b->units[twin];
    }
    return same ||
           (c->subject && reading_error(c->subject->reading, spot_within(c, where, "units").at,
                                        "the units here are not those %s", c->where));
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

/* An enum's values and a variant's cases have numbers, so their order counts. */
static NOINLINE bool order_agrees(const comparison *c, const type *a, const type *b, spot where) {
    uint32_t count = a->values_in_c ? a->values_in_c : a->names.count, i = 0;
    while (i < count && i < b->names.count && strcmp(a->names.at[i], b->names.at[i]) == 0) i++;
    if (i == count && (i == b->names.count ||
                       (a->values_in_c && (!c->subject || b->names.count == a->names.count))))
        return true;
    char what[32];
    snprintf(what, sizeof what, "%s %u", a->tag == TYPE_ENUM ? "enum value" : "case",
             (unsigned)i + 1);
    return names_differ(c, spot_within(c, where, a->tag == TYPE_ENUM ? "values" : "cases"), what,
                        i < count ? a->names.at[i] : NULL,
                        i < b->names.count ? b->names.at[i] : NULL);
}

static bool field_names_agree(const comparison *c, const type *a, const type *b, spot fields) {
    if (!c->subject) return order_agrees(c, a, b, fields);
    reading *reading = c->subject->reading;
    const char *there = strcmp(c->where, AS_IN_C) == 0 ? "in C" : "earlier";
    bool agree = true;
    for (uint32_t i = 0; i < a->names.count; i++)
        if (names_find(&b->names, a->names.at[i]) == NOT_FOUND)
            agree = reading_error(reading, fields.at, "field \"%s\" is declared %s, but not here",
                                  a->names.at[i], there);
    for (uint32_t i = 0; i < b->names.count; i++)
        if (names_find(&a->names, b->names.at[i]) == NOT_FOUND)
            agree =
                reading_error(reading, spot_within(c, fields, b->names.at[i]).at,
                              "field \"%s\" is declared here, but not %s", b->names.at[i], there);
    return agree;
}

/* A case, and a record in a list or an array, starts from its own defaults. */
static side field_side(side outer, uint32_t number) {
    const field *field = &outer.type->fields[number];
    if (outer.type->tag != TYPE_RECORD) return (side){.type = field->type};
    return (side){field->type,
                  (const unsigned char *)(outer.initial ? outer.initial : outer.type->initial) +
                      field->offset};
}

/* The fields of records, or the cases of variants. */
static bool named_fields_agree(comparison *c, side first, side again, spot within) {
    bool agree = true;
    for (uint32_t i = 0; i < first.type->field_count; i++) {
        const char *name = first.type->names.at[i];
        uint32_t twin = names_find(&again.type->names, name);
        if (twin == NOT_FOUND) continue;
        size_t outer = c->subject ? subject_enter(c->subject, name, strlen(name)) : 0;
        agree &= types_agree(c, field_side(first, i), field_side(again, twin),
                             spot_within(c, within, name));
        if (c->subject) subject_leave(c->subject, outer);
    }
    return agree;
}

static COLD bool sizes_differ(const comparison *c, const type *a, const type *b, spot where) {
    char sizes[2][16];
    snprintf(sizes[0], sizeof sizes[0], "%u", (unsigned)a->length);
    snprintf(sizes[1], sizeof sizes[1], "%u", (unsigned)b->length);
    return differ(c, spot_within(c, where, "size"), "size", sizes[0], sizes[1]);
}

static bool shapes_agree(comparison *c, side first, side again, spot where) {
    const type *a = first.type, *b = again.type;
    if (a->tag == TYPE_RECORD) {
        spot fields = a->case_name ? where : spot_within(c, where, "fields");
        bool agree = field_names_agree(c, a, b, fields);
        return (agree || c->subject) && named_fields_agree(c, first, again, fields) && agree;
    }
    if (a->tag == TYPE_ENUM) return order_agrees(c, a, b, where);
    if (a->tag == TYPE_VARIANT)
        return word_agrees(c, where, "tag", "the tag", a->tag_key, b->tag_key) &&
               order_agrees(c, a, b, where) &&
               named_fields_agree(c, first, again, spot_within(c, where, "cases"));
    if (type_is(a, TYPES_NUMBER)) return units_agree(c, a, b, where);
    bool agree = true;
    for (uint32_t i = 0; i < a->field_count; i++)
        agree &= types_agree(c, field_side(first, i), field_side(again, i),
                             spot_within(c, where, i + 1 < a->field_count ? "key" : "of"));
    return (a->length == b->length || sizes_differ(c, a, b, where)) && agree;
}

/* Whether the two shapes are being compared already, or have been. A record's defaults depend on
 * where it stands, so it is passed over only where it has its own. */
static bool is_begun(comparison *c, side first, side again) {
    if (!first.type->field_count || (first.type->tag == TYPE_RECORD && first.initial)) return false;
    uint64_t pair = (uint64_t)first.type->number << 32 | again.type->number;
    return hashmap_get(&c->begun, pair) != NOT_FOUND ||
           !hashmap_put(c->context->heap, &c->begun, pair, 0);
}

static bool types_agree(comparison *c, side first, side again, spot where) {
    const type *a = first.type, *b = again.type;
    if (a->tag != b->tag)
        return differ(c, where, first.initial || !c->depth ? "the type" : "the element's type",
                      type_tag_name(a->tag), type_tag_name(b->tag));
    if (!c->subject && !same_string(type_origin(a)->name, type_origin(b)->name)) return false;
    /* Named types may go on for ever. A value is converted, to be safe, and data is let pass. */
    if (c->depth == 3 * KIN_MAX_TYPE_DEPTH) return c->subject != NULL;
    c->depth++;
    bool agree = is_begun(c, first, again) || shapes_agree(c, first, again, where);
    c->depth--;
    if (a->required != b->required)
        agree = differ(c, spot_within(c, where, "required"), "required",
                       a->required ? "true" : "false", b->required ? "true" : "false");
    if (!agree || a->tag == TYPE_RECORD) return agree;

    agree &= option_agrees(c, where, "default", a, first.initial, b, again.initial);
    agree &= option_agrees(c, where, "min", a, a->min, b, b->min);
    agree &= option_agrees(c, where, "max", a, a->max, b, b->max);
    return word_agrees(c, where, "of", "\"of\"", a->ancestor, b->ancestor) && agree;
}

static bool compare_types(comparison *c, const type *a, const type *b, spot where) {
    bool agree = types_agree(c, (side){a, a->initial}, (side){b, b->initial}, where);
    hashmap_free(c->context->heap, &c->begun);
    return agree && !c->context->heap->failed;
}

void types_check_agree(reading *reading, const repeated_type *repeat, const json_node *node) {
    subject subject = subject_begin(reading, reading->subject);
    comparison c = {&reading->context, &subject, .where = repeat->where};
    spot where = {node, reading_key_at(reading, node)};
    compare_types(&c, repeat->first, repeat->again, where);
    word_agrees(&c, where, "policy", "the policy", policy_names().at[repeat->first_policy],
                policy_names().at[repeat->policy]);
    subject_end(&subject);
}

bool types_match(const value_context *context, const type *a, const type *b) {
    return compare_types(&(comparison){.context = context}, a, b, (spot){0});
}

/* ---- Kinds ----------------------------------------------------------------------------------- */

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
