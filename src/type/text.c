/* Text, and the ids of tables and levels, which are text that is checked as it is read. */
#include "type/wrap.h"

#include <inttypes.h>

static const char *spell_text(const value_context *context, const type *type, const void *value,
                              short_text *space) {
    (void)type, (void)space;
    kin_text text = {load_u32(value)};
    const char *string = interned_string(context->interner, text);
    return *string || !text.bits ? string : NULL;
}

static bool parse_text(const value_context *context, const type *type, const char *word,
                       void *value) {
    (void)type;
    size_t size = strlen(word);
    kin_text text =
        size <= KIN_MAX_TEXT ? intern_text(context->interner, word, size) : (kin_text){0};
    if (size && !text.bits) return false;
    store_u32(value, text.bits);
    return true;
}

static bool read_text(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    const char *string = json_string_of(node);
    if (string && parse_text(&reading->context, type, string, value)) return true;
    if (!string) return value_not_whole(reading, node, at, "text in quotes");
    reading_string(reading, node, trail_spell(at).text); /* for its message */
    return false;
}

static void write_text(writing *writing, const type *type, const void *value) {
    (void)type;
    json_string(writing->json,
                interned_string(writing->context.interner, (kin_text){load_u32(value)}));
}

static bool check_text(const value_context *context, const type *type, const void *value,
                       const trail *at, message *why) {
    if (interned_string_size(context->interner, (kin_text){load_u32(value)}) > KIN_MAX_TEXT)
        return trail_message(why, at, "wanted text of at most %d bytes", KIN_MAX_TEXT);
    return spell_text(context, type, value, NULL) ||
           trail_message(why, at, "wanted text, found the stale or forged handle %" PRIu32,
                         load_u32(value));
}

const type_ops *text_ops(void) {
    static const type_ops ops = {
        .read = read_text,
        .write = write_text,
        .read_verbatim = read_spelt_verbatim,
        .check = check_text,
        .spell = spell_text,
        .parse = parse_text,
        .read_edit = wrap_read,
        .write_edit = wrap_write,
        .apply = wrap_apply,
        .convert = convert_spelt,
    };
    return &ops;
}

/* C can store any id, so a save is not held to those that exist. */
static bool read_id(reading *reading, const json_node *node, const type *type, const trail *at,
                    void *value) {
    if (json_type_of(node) == JSON_NULL) return parse_text(&reading->context, type, "", value);
    const char *id = json_string_of(node);
    if (!id)
        return value_unwanted(reading, node, at,
                              type->tag == TYPE_TABLE ? "a table's id or null"
                                                      : "a level's id or null");
    const names *known = type->tag == TYPE_TABLE ? reading->tables : reading->level_maps;
    uint32_t number = known ? names_find(known, id) : 0;
    if (number == NOT_FOUND && !reading_near_name(reading, id, reading_at(reading, node), type, at,
                                                  type_tag_name(type->tag), &number))
        return false;
    return known ? parse_text(&reading->context, type, known->at[number], value)
                 : read_text(reading, node, type, at, value);
}

const type_ops *id_ops(void) {
    static const type_ops ops = {
        .nullable = true,
        .read = read_id,
        .write = write_spelt,
        .read_verbatim = read_spelt_verbatim,
        .check = check_text,
        .spell = spell_text,
        .parse = parse_text,
        .convert = convert_spelt,
    };
    return &ops;
}
