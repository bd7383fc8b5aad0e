/* Dice, such as "2d6+1". With no dice to throw, the sides mean nothing. */
#include "type/number.h"

#include <inttypes.h>
#include <stdio.h>

static kin_dice load_dice(const void *value) {
    kin_dice dice;
    memcpy(&dice, value, sizeof dice);
    if (dice.count == 0) dice.sides = 0;
    return dice;
}

static bool bonus_fits(double bonus) {
    return bonus >= -KIN_MAX_DICE_BONUS && bonus <= KIN_MAX_DICE_BONUS;
}

static bool dice_fit(kin_dice dice) {
    bool throws = dice.count >= 1 && dice.count <= KIN_MAX_DICE && dice.sides >= 1 &&
                  dice.sides <= KIN_MAX_DICE_SIDES;
    return (throws || dice.count == 0) && bonus_fits(dice.bonus);
}

/* Passes any digits, and spaces around them. Returns -1 if there are none, or far too many. */
static int32_t take_digits(const char **text) {
    *text += strspn(*text, " ");
    int64_t value = -1;
    for (; **text >= '0' && **text <= '9' && value <= INT32_MAX; ++*text)
        value = (value < 0 ? 0 : value * 10) + **text - '0';
    *text += strspn(*text, " ");
    return value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static bool parse_dice(const value_context *context, const type *type, const char *word,
                       void *value) {
    (void)context, (void)type;
    kin_dice dice = {0};
    int32_t first = take_digits(&word);
    bool throws = *word == 'd' || *word == 'D';
    if (throws) {
        word++;
        dice = (kin_dice){first < 0 ? 1 : first, take_digits(&word), 0};
        if (dice.sides < 0 || (dice.sides == 0 && dice.count > 0)) return false;
    }
    if ((*word == '+' || *word == '-') && (throws || first < 0)) {
        bool negative = *word++ == '-';
        if ((dice.bonus = take_digits(&word)) < 0) return false;
        if (negative) dice.bonus = -dice.bonus;
    } else if (!throws && (dice.bonus = first) < 0) {
        return false;
    }
    dice = load_dice(&dice);
    return !*word && dice_fit(dice) && memcpy(value, &dice, sizeof dice);
}

static const char *spell_dice(const value_context *context, const type *type, const void *value,
                              short_text *space) {
    (void)context, (void)type;
    kin_dice dice = load_dice(value);
    if (dice.count == 0)
        snprintf(space->text, sizeof space->text, "%" PRId32, dice.bonus);
    else if (dice.bonus == 0)
        snprintf(space->text, sizeof space->text, "%" PRId32 "d%" PRId32, dice.count, dice.sides);
    else
        snprintf(space->text, sizeof space->text, "%" PRId32 "d%" PRId32 "%+" PRId32, dice.count,
                 dice.sides, dice.bonus);
    return dice_fit(dice) ? space->text : NULL;
}

#define DICE_WANTED                                                                            \
    "dice such as \"2d6+1\", \"d8\" or 7: up to 1000 dice of 1 to 1000000 sides, and a bonus " \
    "within +-1000000000"

static bool read_dice(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    const char *word = json_string_of(node);
    if (word && parse_dice(&reading->context, type, word, value)) return true;
    json_text text = numeral_of(reading, node);
    number bonus;
    if (!number_parse(text.bytes, text.size, &bonus) || !bonus.whole || !bonus_fits(bonus.real))
        return value_not_whole(reading, node, at, DICE_WANTED);
    return memcpy(value, &(kin_dice){.bonus = (int32_t)bonus.real}, sizeof(kin_dice));
}

static bool check_dice(const value_context *context, const type *type, const void *value,
                       const trail *at, message *why) {
    short_text found;
    return spell_dice(context, type, value, &found) ||
           trail_message(why, at, "wanted " DICE_WANTED ", found %s", found.text);
}

static int compare_dice(const comparer *comparer, const type *type, const void *a, const void *b) {
    (void)comparer;
    kin_dice left = load_dice(a), right = load_dice(b);
    return memcmp(&left, &right, type->size);
}

static bool read_dice_edit(reading *reading, const json_node *node, const type *type,
                           const trail *at, edit_list *edits) {
    if (!adjustment_read(reading, node, type, at, edits)) return false;
    const edit *read = vec_last(edits);
    return read->op == EDIT_SET ||
           adjustment_is_whole(edit_adjustment(reading->context.interner, read)) ||
           value_unwanted(reading, node, at,
                          "dice, or {\"add\": n} with a whole number for their bonus");
}

static bool adjust_dice(const editor *editor, const edit *edit, const type *type, const trail *at,
                        void *value) {
    kin_dice dice = load_dice(value);
    double bonus = adjustment_result(edit_adjustment(editor->context->interner, edit), type,
                                     number_from_real(dice.bonus))
                       .real;
    if (!bonus_fits(bonus))
        return edit_fails(editor, edit, at, "the edit takes the bonus past +-%d",
                          KIN_MAX_DICE_BONUS);
    dice.bonus = (int32_t)bonus;
    return memcpy(value, &dice, sizeof dice);
}

const type_ops *dice_ops(void) {
    static const type_ops ops = {
        .read = read_dice,
        .write = write_spelt,
        .check = check_dice,
        .compare = compare_dice,
        .spell = spell_dice,
        .parse = parse_dice,
        .read_edit = read_dice_edit,
        .write_edit = adjustment_write,
        .apply = adjust_dice,
        .convert = convert_spelt,
    };
    return &ops;
}
