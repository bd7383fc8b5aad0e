/* Amounts such as "1 kg 200 g". They are summed in decimal: in doubles, 1.1 kg is not 1,100 g. */
#include "type/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define UNIT_SPACES " \t"

/* `digits` times ten to the `power`. */
typedef struct amount {
    int64_t digits;
    int power;
    bool overflowed;
} amount;

static void amount_times(amount *a, int64_t factor) {
    if (factor && llabs(a->digits) > INT64_MAX / llabs(factor)) a->overflowed = true;
    if (!a->overflowed) a->digits *= factor;
}

static void amount_add(amount *sum, amount term) {
    for (; sum->power > term.power; sum->power--) amount_times(sum, 10);
    for (; term.power > sum->power; term.power--) amount_times(&term, 10);
    bool same_sign = (term.digits < 0) == (sum->digits < 0);
    sum->overflowed |=
        term.overflowed || (same_sign && llabs(sum->digits) > INT64_MAX - llabs(term.digits));
    if (!sum->overflowed) sum->digits += term.digits;
}

/* Reads a number with no exponent, and returns what follows it; NULL if there is none. */
static const char *amount_parse(const char *text, amount *out) {
    enum { MOST_PLACES = 400 };
    *out = (amount){0};
    int sign = *text == '-' ? -1 : 1, power = 0;
    text += *text == '-' || *text == '+';
    bool any = false, pointed = false;
    for (; (*text >= '0' && *text <= '9') || (*text == '.' && !pointed); text++) {
        if (*text == '.') {
            pointed = true;
            continue;
        }
        any = true;
        amount_times(out, 10);
        amount_add(out, (amount){.digits = sign * (*text - '0')});
        if (pointed && --power < -MOST_PLACES) return NULL;
    }
    out->power = power;
    return any ? text : NULL;
}

static double amount_as_real(amount a) {
    double divisor = 1;
    for (; a.power < 0; a.power++) divisor *= 10;
    return a.overflowed ? NAN : (double)a.digits / divisor;
}

static amount amount_of_unit(double size) {
    char text[NUMBER_TEXT_SIZE];
    number_format_f64(size, text);
    amount unit;
    const char *exponent = amount_parse(text, &unit);
    if (exponent && *exponent) unit.power += (int)strtol(exponent + 1, NULL, 10);
    for (; unit.digits && unit.digits % 10 == 0; unit.digits /= 10) unit.power++;
    return unit;
}

/* The longest unit that the text begins with, and that the end or another amount follows. */
static uint32_t match_unit(const names *units, const char *text) {
    uint32_t best = NOT_FOUND;
    for (uint32_t i = 0; i < units->count; i++) {
        size_t size = strlen(units->at[i]);
        if (strncmp(text, units->at[i], size) == 0 &&
            strchr(UNIT_SPACES "+-0123456789", text[size]) &&
            (best == NOT_FOUND || size > strlen(units->at[best])))
            best = i;
    }
    return best;
}

static COLD bool refuse_unit(reading *reading, const json_node *node, const type *type,
                             const trail *at, const char *text) {
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(text, UNIT_SPACES), text);
    if (reading_excuses(reading, type, word)) return false;
    if (*word && !strchr("+-.0123456789", *word))
        return reading_error(reading, reading_at(reading, node), "%s: unknown unit \"%s\"%s",
                             trail_spell(at).text, word,
                             reading_hint(reading, word, &type->names).text);
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a number, or amounts with units such as \"2 %.40s\"",
             type->names.at[0]);
    return value_unwanted(reading, node, at, wanted);
}

bool units_read(reading *reading, const json_node *node, const type *type, const trail *at,
                short_text *sum) {
    const char *text = json_string_of(node);
    amount total = {0}, term;
    double roughly = 0;
    do {
        text = amount_parse(text + strspn(text, UNIT_SPACES), &term);
        if (!text) return refuse_unit(reading, node, type, at, "");
        text += strspn(text, UNIT_SPACES);
        uint32_t number = match_unit(&type->names, text);
        if (number == NOT_FOUND) return refuse_unit(reading, node, type, at, text);
        text += strlen(type->names.at[number]);
        text += strspn(text, UNIT_SPACES);

        roughly += amount_as_real(term) * type->units[number];
        amount unit = amount_of_unit(type->units[number]);
        amount_times(&term, unit.digits);
        term.power += unit.power;
        if (total.digits == 0 && !total.overflowed) total.power = term.power;
        amount_add(&total, term);
    } while (*text);
    /* A unit such as a sixtieth has nearly all the digits that there is room for. */
    if (total.overflowed && !type_is(type, TYPES_INTEGER) && isfinite(roughly))
        return number_format_f64(roughly, sum->text) > 0;
    if (total.overflowed)
        return value_unwanted(reading, node, at, "an amount of at most 18 digits");
    snprintf(sum->text, sizeof sum->text, "%" PRId64 "e%d", total.digits, total.power);
    return true;
}
