/* Enums: the number of one of the type's names. */
#include "type/ops.h"

#include <inttypes.h>
#include <stdio.h>

static const char *spell_enum(const value_context *context, const type *type, const void *value,
                              short_text *space) {
    (void)context, (void)space;
    return load_u32(value) < type->names.count ? type->names.at[load_u32(value)] : NULL;
}

static bool parse_enum(const value_context *context, const type *type, const char *word,
                       void *value) {
    (void)context;
    uint32_t number = names_find(&type->names, word);
    if (number != NOT_FOUND) store_u32(value, number);
    return number != NOT_FOUND;
}

static COLD bool not_an_enum(reading *reading, const json_node *node, const type *type,
                             const trail *at) {
    char wanted[160];
    snprintf(wanted, sizeof wanted, "the name of a value, such as \"%.100s\"", type->names.at[0]);
    return value_unwanted(reading, node, at, wanted);
}

static bool read_enum(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    const char *word = json_string_of(node);
    if (!word) return not_an_enum(reading, node, type, at);
    return parse_enum(&reading->context, type, word, value) ||
           reading_near_name(reading, word, reading_at(reading, node), type, at, "value", value);
}

static bool check_enum(const value_context *context, const type *type, const void *value,
                       const trail *at, message *why) {
    return spell_enum(context, type, value, NULL) ||
           trail_message(why, at, "wanted an enum value below %" PRIu32 ", found %" PRIu32,
                         type->names.count, load_u32(value));
}

const type_ops *enum_ops(void) {
    static const type_ops ops = {
        .options = OPTION_VALUES | OPTION_OPEN,
        .needed_options = OPTION_VALUES,
        .read = read_enum,
        .write = write_spelt,
        .read_verbatim = read_spelt_verbatim,
        .check = check_enum,
        .spell = spell_enum,
        .parse = parse_enum,
        .convert = convert_spelt,
    };
    return &ops;
}
