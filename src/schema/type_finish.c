/* Laying out types whose shapes are all read, and checking how they nest. */
#include "schema/type_read.h"

unfinished *type_reader_visit(type_reader *reader, const type *type) {
    unfinished *notes = unfinished_of(reader, type);
    reader->reading->tree = notes->tree;
    reader->reading->subject = notes->subject;
    return notes;
}

static type *writable(const type_reader *reader, const type *type) {
    return reader->schema->types.at[type->number];
}

/* A case is no level of its own, and neither is a component. */
static uint8_t own_depth(const type_reader *reader, const type *type) {
    return type->ops->children && !type->case_name && !notes_of(reader, type)->is_component;
}

static COLD void report_nesting(type_reader *reader, const type *type) {
    reading_error(
        reader->reading, reading_at(reader->reading, type_reader_visit(reader, type)->node),
        "records, arrays and lists are nested too deeply; the limit is %d", KIN_MAX_TYPE_DEPTH);
}

/* ---- Layout ---------------------------------------------------------------------------------- */

static void lay_out(type_reader *reader, type *type, uint32_t level);

/* Lays out a type that `outer` cannot be laid out without. False, reported, if it cannot be. */
static bool lay_out_first(type_reader *reader, const type *outer, const type *within,
                          uint32_t level) {
    enum { LONGEST_CHAIN = 4 * KIN_MAX_TYPE_DEPTH };
    const unfinished *notes = unfinished_of(reader, within);
    if (notes && notes->laid_out == UNDER_WAY)
        return reading_error(reader->reading,
                             reading_at(reader->reading, type_reader_visit(reader, outer)->node),
                             "%s contains itself directly, and so has no end; put it in a list, a "
                             "map or an optional",
                             within->name ? within->name : "the type");
    bool unseen = notes && notes->laid_out == UNSEEN;
    if (unseen && level < LONGEST_CHAIN) lay_out(reader, writable(reader, within), level + 1);
    if (!(unseen && level == LONGEST_CHAIN) &&
        within->depth + own_depth(reader, outer) <= KIN_MAX_TYPE_DEPTH)
        return true;
    report_nesting(reader, outer);
    return false;
}

static NOINLINE void derive(type_reader *reader, type *type) {
    struct type own = *type;
    *type = *own.base;
    type->base = own.base;
    type->name = own.name;
    type->number = own.number;
    type->in_c = own.in_c;
    type->doc = NULL;
    unfinished *notes = type_reader_visit(reader, type);
    unsigned suitable =
        type->ops->options & ~type->ops->needed_options & (OPTION_MIN | OPTION_MAX | OPTION_OF);
    if (type->tag == TYPE_JSON && type->incomplete)
        memset(notes->options, 0, sizeof notes->options);
    type_check_options(reader->reading, type, suitable, notes->options);
}

static NOINLINE void check_key_type(type_reader *reader, type *type) {
    const struct type *key = type->fields->type;
    if (type_is(key, TYPES_KEY)) return;
    const unfinished *notes = type_reader_visit(reader, type);
    if (!key->incomplete)
        reading_error(
            reader->reading,
            reading_at(reader->reading, notes->options[type->tag == TYPE_MAP ? KEY_KEY : KEY_OF]),
            "wanted %s that are text, an enum, an integer or proto, found %s",
            type->tag == TYPE_MAP ? "keys" : "elements", type_tag_name(key->tag));
    type_stand_in(reader, type);
}

/* A record that is too large keeps its names, with types that fit. */
static COLD bool shrink(type_reader *reader, type *type) {
    reading *reading = reader->reading;
    const unfinished *notes = type_reader_visit(reader, type);
    if (type->tag == TYPE_ARRAY) {
        reading_error(reading, reading_at(reading, notes->options[KEY_SIZE]),
                      "%u elements of %u bytes are too large; the limit is %d bytes",
                      (unsigned)type->length, (unsigned)type->stride, KIN_MAX_COMPONENT_SIZE);
        return type_stand_in(reader, type);
    }
    reading_error(
        reading,
        reading_at(reading, notes->options[KEY_FIELDS] ? notes->options[KEY_FIELDS] : notes->node),
        "the fields are too large together; the limit is %d bytes", KIN_MAX_COMPONENT_SIZE);
    if (type->tag != TYPE_RECORD) return type_stand_in(reader, type);
    for (uint32_t i = 0; i < type->field_count; i++) type->fields[i].type = reader->any;
    return type_lay_out(type);
}

/* Of a boxed type's fields only a key is needed now, and only to check it. */
static void lay_out_fields(type_reader *reader, type *type, uint32_t level) {
    bool keyed = type_is(type, TYPE_BIT(TYPE_MAP) | TYPE_BIT(TYPE_SET));
    for (uint32_t i = 0; i < (type_is(type, TYPES_BOXED) ? keyed : type->field_count); i++) {
        if (!lay_out_first(reader, type, type->fields[i].type, level))
            type->fields[i].type = reader->any;
        uint8_t depth = (uint8_t)(type->fields[i].type->depth + own_depth(reader, type));
        if (depth > type->depth) type->depth = depth;
    }
    if (keyed) check_key_type(reader, type);
    /* A case that had to be given up leaves nothing of its variant. */
    for (uint32_t i = 0; type->tag == TYPE_VARIANT && i < type->field_count; i++)
        if (type->fields[i].type == reader->any) type_stand_in(reader, type);
    if (type->ops->children && !type_is(type, TYPES_BOXED) && !type_lay_out(type))
        shrink(reader, type);
}

static void lay_out(type_reader *reader, type *type, uint32_t level) {
    unfinished *notes = unfinished_of(reader, type);
    notes->laid_out = UNDER_WAY;
    if (!type->base)
        lay_out_fields(reader, type, level);
    else if (lay_out_first(reader, type, type->base, level))
        derive(reader, type);
    else
        type_stand_in(reader, type);
    notes->laid_out = SEEN;
    type_read_options(reader, type);
    (void)vec_push(reader->schema->heap, &reader->order, type->number);
}

/* ---- Nesting --------------------------------------------------------------------------------- */

/* How deep a type goes through boxes too, until one recurs; `above` is how deep it lies. The limit
 * is for people's sake: nothing else depends on it, so a save is not held to it. */
static uint32_t measure_nesting(type_reader *reader, const type *type, uint32_t above) {
    type = type_origin(type);
    unfinished *notes = unfinished_of(reader, type);
    if (!notes) return type->depth;
    if (notes->measured != UNSEEN) return notes->nesting;
    notes->measured = UNDER_WAY;
    uint32_t own = own_depth(reader, type), deepest = 0;
    for (uint32_t i = 0; i < type->field_count && above + own <= KIN_MAX_TYPE_DEPTH; i++) {
        uint32_t depth = measure_nesting(reader, type->fields[i].type, above + own);
        if (depth > deepest) deepest = depth;
    }
    if (above + own + deepest <= KIN_MAX_TYPE_DEPTH) return notes->nesting = own + deepest;
    report_nesting(reader, type);
    return 0;
}

/* ---- What each type holds -------------------------------------------------------------------- */

/* Recursive types take a few rounds. To hold too much is only slower, so the rounds have an end. */
static void gather_holds(const type_reader *reader) {
    enum { MOST_ROUNDS = 4 * KIN_MAX_TYPE_DEPTH };
    bool changed = true;
    for (int round = 0; changed && round <= MOST_ROUNDS; round++) {
        changed = false;
        VEC_EACH (const uint32_t, number, &reader->order) {
            type *type = reader->schema->types.at[*number];
            uint32_t holds = type->holds | type_bits(type);
            for (uint32_t i = 0; i < type->field_count; i++) holds |= type->fields[i].type->holds;
            changed |= holds != type->holds;
            type->holds = round == MOST_ROUNDS && holds & TYPES_BOXED ? UINT32_MAX : holds;
        }
    }
}

bool types_finish(type_reader *reader) {
    schema *schema = reader->schema;
    for (uint32_t number = reader->first; number < schema->types.count; number++)
        if (notes_of(reader, schema->types.at[number])->laid_out == UNSEEN)
            lay_out(reader, schema->types.at[number], 0);
    if (schema->heap->failed) return false;

    for (uint32_t number = reader->first; number < schema->types.count; number++) {
        type *type = schema->types.at[number];
        if (type_is(type, TYPES_BOXED)) type_lay_out(type);
        if (reader->reading->status != KIN_ERR_DAMAGED) measure_nesting(reader, type, 0);
    }
    gather_holds(reader);
    return types_read_defaults(reader);
}
