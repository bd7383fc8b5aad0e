/* Integers, reals and bools. */
#include "type/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* The least double that rounds to an infinite float. */
#define F32_OVERFLOW 0x1.ffffffp127

/* ---- Loading and storing --------------------------------------------------------------------- */

static bool is_signed(const type *type) {
    return type->tag >= TYPE_I8 && type->tag <= TYPE_I64;
}

static bool is_real(const type *type) {
    return type->tag == TYPE_F32 || type->tag == TYPE_F64;
}

static uint64_t load_unsigned(const type *type, const void *value) {
    uint16_t half;
    uint64_t full;
    switch (type->size) {
    case 1: return *(const uint8_t *)value;
    case 2: memcpy(&half, value, sizeof half); return half;
    case 4: return load_u32(value);
    default: memcpy(&full, value, sizeof full); return full;
    }
}

static void store_unsigned(const type *type, uint64_t bits, void *value) {
    uint16_t half = (uint16_t)bits;
    switch (type->size) {
    case 1: *(uint8_t *)value = (uint8_t)bits; break;
    case 2: memcpy(value, &half, sizeof half); break;
    case 4: store_u32(value, (uint32_t)bits); break;
    default: memcpy(value, &bits, sizeof bits); break;
    }
}

static uint64_t top_bit(const type *type) {
    return (uint64_t)1 << ((type->size * 8 - 1) & 63);
}

static int64_t load_signed(const type *type, const void *value) {
    uint64_t extended = (load_unsigned(type, value) ^ top_bit(type)) - top_bit(type);
    int64_t result;
    memcpy(&result, &extended, sizeof result);
    return result;
}

static double load_real(const type *type, const void *value) {
    float narrow;
    double wide;
    if (type->tag == TYPE_F32) return *(float *)memcpy(&narrow, value, sizeof narrow);
    return *(double *)memcpy(&wide, value, sizeof wide);
}

double whole_part(double real) {
    return fabs(real) < 0x1p52 ? copysign((double)(int64_t)real, real) : real;
}

number number_from_real(double real) {
    number result = {.real = real, .negative = signbit(real) != 0};
    result.whole = isfinite(real) && real == whole_part(real);
    result.huge = result.whole && fabs(real) >= 0x1p64;
    if (result.whole && !result.huge) result.magnitude = (uint64_t)fabs(real);
    return result;
}

number load_number(const type *type, const void *value) {
    if (is_real(type)) return number_from_real(load_real(type, value));
    bool negative = is_signed(type) && load_signed(type, value) < 0;
    uint64_t magnitude =
        negative ? 0 - (uint64_t)load_signed(type, value) : load_unsigned(type, value);
    return (number){.real = negative ? -(double)magnitude : (double)magnitude,
                    .magnitude = magnitude,
                    .negative = negative,
                    .whole = true};
}

/* The largest magnitude that an integer or a bool holds on one side of zero. */
static uint64_t largest(const type *type, bool negative) {
    if (is_signed(type)) return negative ? top_bit(type) : top_bit(type) - 1;
    if (negative) return 0;
    return type->tag == TYPE_BOOL ? 1 : top_bit(type) - 1 + top_bit(type);
}

bool store_number(const type *type, number exact, void *value) {
    if (type->tag == TYPE_F64) return memcpy(value, &exact.real, sizeof exact.real);
    if (type->tag == TYPE_F32) {
        if (isfinite(exact.real) && fabs(exact.real) >= F32_OVERFLOW) return false;
        return memcpy(value, &(float){(float)exact.real}, sizeof(float));
    }
    if (!exact.whole || exact.huge || exact.magnitude > largest(type, exact.negative)) return false;
    store_unsigned(type, exact.negative ? 0 - exact.magnitude : exact.magnitude, value);
    return true;
}

bool number_at_most(const type *type, const void *a, const void *b) {
    if (is_real(type)) return load_real(type, a) <= load_real(type, b);
    if (is_signed(type)) return load_signed(type, a) <= load_signed(type, b);
    return load_unsigned(type, a) <= load_unsigned(type, b);
}

range_text range_of(const type *type) {
    if (type->tag == TYPE_F32) return (range_text){"a number within +-3.4028235e+38 (f32)"};
    if (type->tag == TYPE_F64)
        return (range_text){"a number within +-1.7976931348623157e+308 (f64)"};
    range_text range;
    snprintf(range.text, sizeof range.text, "an integer from %s%" PRIu64 " to %" PRIu64 " (%s)",
             is_signed(type) ? "-" : "", largest(type, true), largest(type, false),
             type_tag_name(type->tag));
    return range;
}

/* ---- Numbers --------------------------------------------------------------------------------- */

json_text numeral_of(const reading *reading, const json_node *node) {
    if (json_type_of(node) == JSON_NUMBER) return json_text_of(reading_tree(reading), node);
    const char *string = json_string_of(node);
    return string ? (json_text){string, strlen(string)} : (json_text){"", 0};
}

/* `parsed` is what the text says, but an f32 must be rounded from the text itself. */
static bool store_numeral(const type *type, json_text text, number parsed, void *value) {
    if (type->tag == TYPE_F32) parsed.real = number_parse_f32(text.bytes, text.size);
    return isfinite(parsed.real) && store_number(type, parsed, value);
}

static COLD bool read_odd_number(reading *reading, const json_node *node, const type *type,
                                 const trail *at, void *value) {
    const char *word = json_string_of(node);
    json_text text = numeral_of(reading, node);
    number parsed;
    short_text sum;
    if (!number_parse(text.bytes, text.size, &parsed)) {
        bool infinite = word && strcmp(word + (*word == '-'), "Infinity") == 0;
        if (is_real(type) && (infinite || (word && strcmp(word, "NaN") == 0)))
            return store_number(type,
                                (number){.real = !infinite      ? NAN
                                                 : *word == '-' ? -INFINITY
                                                                : INFINITY},
                                value);
        if (word && type->units) {
            if (!units_read(reading, node, type, at, &sum)) return false;
            text = (json_text){sum.text, strlen(sum.text)};
            if (number_parse(text.bytes, text.size, &parsed) &&
                store_numeral(type, text, parsed, value))
                return true;
        } else if (is_real(type)) {
            return value_not_whole(reading, node, at, "a number");
        }
    }
    return value_not_whole(reading, node, at, range_of(type).text);
}

static bool read_number(reading *reading, const json_node *node, const type *type, const trail *at,
                        void *value) {
    json_text text = numeral_of(reading, node);
    number parsed;
    return (number_parse(text.bytes, text.size, &parsed) &&
            store_numeral(type, text, parsed, value)) ||
           read_odd_number(reading, node, type, at, value);
}

static void write_number(writing *writing, const type *type, const void *value) {
    if (is_signed(type))
        json_i64(writing->json, load_signed(type, value));
    else if (type->tag == TYPE_F32)
        json_f32(writing->json, (float)load_real(type, value));
    else if (type->tag == TYPE_F64)
        json_f64(writing->json, load_real(type, value));
    else
        json_u64(writing->json, load_unsigned(type, value));
}

static bool read_number_verbatim(verbatim *text, const value_context *context, const type *type,
                                 void *value) {
    (void)context;
    number parsed = {.whole = true};
    json_text numeral;
    if (is_real(type))
        return verbatim_real(text, &numeral) &&
               number_parse(numeral.bytes, numeral.size, &parsed) &&
               store_numeral(type, numeral, parsed, value);
    parsed.negative = verbatim_match(text, "-");
    return verbatim_natural(text, &parsed.magnitude) && store_number(type, parsed, value);
}

static COLD bool past_bound(const value_context *context, const type *type, const void *value,
                            bool low, const trail *at, message *why) {
    return trail_message(why, at, "wanted at %s %s, found %s", low ? "least" : "most",
                         value_excerpt(context, type, low ? type->min : type->max).text,
                         value_excerpt(context, type, value).text);
}

static bool check_number_bounds(const value_context *context, const type *type, const void *value,
                                const trail *at, message *why) {
    if (type->min && !number_at_most(type, type->min, value))
        return past_bound(context, type, value, true, at, why);
    return !type->max || number_at_most(type, value, type->max) ||
           past_bound(context, type, value, false, at, why);
}

static int compare_numbers(const comparer *comparer, const type *type, const void *a,
                           const void *b) {
    (void)comparer;
    bool left = is_real(type) && isnan(load_real(type, a)),
         right = is_real(type) && isnan(load_real(type, b));
    return left || right ? left - right : memcmp(a, b, type->size);
}

/* Only an integer is ever a key. */
static const char *spell_integer(const value_context *context, const type *type, const void *value,
                                 short_text *space) {
    (void)context;
    number whole = load_number(type, value);
    space->text[0] = '-';
    number_format_u64(whole.magnitude, space->text + whole.negative);
    return space->text;
}

static bool parse_integer(const value_context *context, const type *type, const char *word,
                          void *value) {
    (void)context;
    number parsed;
    return number_parse(word, strlen(word), &parsed) && store_number(type, parsed, value);
}

static COLD bool adjusts_out_of_range(const editor *editor, const edit *edit, const type *type,
                                      const trail *at, const void *value, number result) {
    char found[NUMBER_TEXT_SIZE + 1] = "-";
    if (result.whole && !result.huge)
        number_format_u64(result.magnitude, found + result.negative);
    else
        number_format_f64(result.real, found);
    return edit_fails(editor, edit, at, "wanted %s, but the edit turns %s into %s",
                      range_of(type).text, value_excerpt(editor->context, type, value).text, found);
}

static bool adjust_number(const editor *editor, const edit *edit, const type *type, const trail *at,
                          void *value) {
    number start = load_number(type, value);
    number result =
        adjustment_result(edit_adjustment(editor->context->interner, edit), type, start);
    bool overflows = isfinite(start.real) && !isfinite(result.real);
    return (!overflows && store_number(type, result, value)) ||
           adjusts_out_of_range(editor, edit, type, at, value, result);
}

static bool convert_number(converter *converter, const conversion *plan, const void *old,
                           void *value) {
    if (!type_is(plan->from, TYPES_NUMBER | TYPE_BIT(TYPE_BOOL) | TYPE_BIT(TYPE_DICE)))
        return conversion_refuse_unrelated(converter, plan, old);
    if (plan->from->tag == TYPE_BOOL && *(const uint8_t *)old > 1)
        return conversion_refuse_wild(converter, plan);
    kin_dice dice = {0};
    if (plan->from->tag == TYPE_DICE) memcpy(&dice, old, sizeof dice);
    if (dice.count) return conversion_refuse(converter, plan, old, "it has dice to throw");
    number exact =
        plan->from->tag == TYPE_DICE ? number_from_real(dice.bonus) : load_number(plan->from, old);
    uint64_t stored = 0;
    if (!store_number(plan->to, exact, &stored))
        return conversion_refuse(converter, plan, old, "it does not fit");
    number back = load_number(plan->to, &stored);
    if (!isnan(exact.real) && (back.real != exact.real || back.magnitude != exact.magnitude))
        return conversion_refuse(converter, plan, old, "it would be rounded");
    return memcpy(value, &stored, plan->to->size);
}

const type_ops *number_ops(void) {
    static const type_ops ops = {
        .options = OPTION_MIN | OPTION_MAX | OPTION_UNITS,
        .read = read_number,
        .write = write_number,
        .read_verbatim = read_number_verbatim,
        .check_bounds = check_number_bounds,
        .compare = compare_numbers,
        .spell = spell_integer,
        .parse = parse_integer,
        .read_edit = adjustment_read,
        .write_edit = adjustment_write,
        .apply = adjust_number,
        .convert = convert_number,
    };
    return &ops;
}

/* ---- Bools ----------------------------------------------------------------------------------- */

static bool read_bool(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    (void)type;
    bool truth = json_is_true(node);
    if (json_type_of(node) != JSON_BOOL &&
        !reading_bool(reading, node, trail_spell(at).text, &truth))
        return false;
    *(uint8_t *)value = truth;
    return true;
}

static void write_bool(writing *writing, const type *type, const void *value) {
    (void)type;
    if (*(const uint8_t *)value <= 1)
        json_bool(writing->json, *(const uint8_t *)value);
    else
        json_null(writing->json);
}

static bool read_bool_verbatim(verbatim *text, const value_context *context, const type *type,
                               void *value) {
    (void)context, (void)type;
    bool truth = verbatim_match(text, "true");
    *(uint8_t *)value = truth;
    return truth || verbatim_match(text, "false");
}

static bool check_bool(const value_context *context, const type *type, const void *value,
                       const trail *at, message *why) {
    (void)context, (void)type;
    uint8_t byte = *(const uint8_t *)value;
    return byte <= 1 || trail_message(why, at, "wanted true or false, found the byte %d", byte);
}

const type_ops *bool_ops(void) {
    static const type_ops ops = {
        .read = read_bool,
        .write = write_bool,
        .read_verbatim = read_bool_verbatim,
        .check = check_bool,
        .convert = convert_number,
    };
    return &ops;
}
