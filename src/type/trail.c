#include "base/utf8.h"
#include "type/number.h"

#include <inttypes.h>
#include <stdio.h>

trail trail_key(const value_context *context, const type *type, const void *key,
                const trail *above) {
    if (type_is(type, TYPES_INTEGER)) {
        number whole = load_number(type, key);
        return (trail){above,
                       {.index = whole.magnitude},
                       whole.negative ? TRAIL_TO_NEGATIVE : TRAIL_TO_INDEX,
                       0};
    }
    const char *word = type->ops->spell(context, type, key, NULL);
    return *TRAIL_KEY(above, word ? word : "?");
}

static void spell_more(trail_text *out, const char *before, const char *text, const char *after) {
    size_t used = strlen(out->text);
    snprintf(out->text + used, sizeof out->text - used, "%s%s%s", before, text, after);
}

/* A key is in quotes if it would not read back bare. */
static void spell_key(trail_text *out, const char *key) {
    bool quoted = !*key || *key == '"' || strchr(key, ']');
    spell_more(out, "[", quoted ? "\"" : key, "");
    for (size_t i = 0; quoted && key[i] && i < sizeof out->text; i++)
        spell_more(out, strchr("\"\\", key[i]) ? "\\" : "", (char[]){key[i], '\0'}, "");
    spell_more(out, quoted ? "\"" : "", "]", "");
}

static NOINLINE void spell_step(const trail *at, trail_text *out) {
    char digits[NUMBER_TEXT_SIZE];
    if (at->sort == TRAIL_TO_FIELD) {
        spell_more(out, at->above ? "." : "", at->to.name, "");
    } else if (at->sort == TRAIL_TO_KEY) {
        spell_key(out, at->to.name);
    } else if (at->sort == TRAIL_TO_LEAF) {
        uint32_t leaf = at->leaf;
        for (const type *record = at->to.record; record->tag == TYPE_RECORD;) {
            uint32_t number = type_field_of_leaf(record, leaf);
            spell_more(out, ".", record->names.at[number], "");
            leaf -= record->fields[number].first_leaf;
            record = record->fields[number].type;
        }
    } else {
        number_format_u64(at->to.index, digits);
        spell_more(out, at->sort == TRAIL_TO_NEGATIVE ? "[-" : "[", digits, "]");
    }
}

static void spell_steps(const trail *at, trail_text *out) {
    if (at->above) spell_steps(at->above, out);
    spell_step(at, out);
}

COLD trail_text trail_spell(const trail *at) {
    trail_text out = {""};
    spell_steps(at, &out);
    size_t size = strlen(out.text);
    if (size + 1 < sizeof out.text) return out;
    for (size -= 3; utf8_continues(out.text[size]);) size--;
    memcpy(out.text + size, "...", sizeof "...");
    return out;
}

COLD bool trail_message_from(message *why, const trail *at, const char *format, va_list arguments) {
    if (!why) return false;
    snprintf(why->text, sizeof why->text, "%s: ", trail_spell(at).text);
    size_t used = strlen(why->text);
    vsnprintf(why->text + used, sizeof why->text - used, format, arguments);
    return false;
}

COLD bool trail_message(message *why, const trail *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    trail_message_from(why, at, format, arguments);
    va_end(arguments);
    return false;
}

COLD bool trail_too_deep(message *why, const trail *at) {
    return trail_message(why, at, "the value is nested too deeply; the limit is %d",
                         KIN_MAX_VALUE_DEPTH);
}

COLD bool trail_over_budget(message *why, const trail *at, budget *budget) {
    bool reported = budget->reported;
    budget->reported = true;
    if (why) why->text[0] = '\0';
    return !reported && trail_message(why, at,
                                      "with this the values expand past the limit, which for files "
                                      "of this size is %" PRIu64 " MiB",
                                      budget->limit >> 20);
}
