/* Following a path. */
#include "schema/path.h"

#include "type/box.h"
#include "json/number.h"

#include <stdio.h>

/* One name, index or key. One that is too long for this is cut, and so is not found. */
typedef struct path_word {
    char text[KIN_MAX_ID + 2];
} path_word;

/* Copies the name that `text` begins with, and returns what follows it. */
static const char *take_name(const char *text, path_word *word) {
    size_t size = 0;
    for (; *text && *text != '.' && *text != '['; text++)
        if (size <= KIN_MAX_ID) word->text[size++] = *text;
    word->text[size] = '\0';
    return text;
}

/* The same for what follows an opening bracket. NULL if it is not closed, or is too long. */
static const char *take_bracketed(const char *text, path_word *word) {
    bool quoted = *text == '"';
    size_t size = 0;
    for (text += quoted; *text && *text != (quoted ? '"' : ']') && size < KIN_MAX_ID; text++) {
        if (quoted && *text == '\\' && (text[1] == '"' || text[1] == '\\')) text++;
        word->text[size++] = *text;
    }
    word->text[size] = '\0';
    if (quoted && *text == '"') text++;
    return *text == ']' && strchr(".[", text[1]) ? text + 1 : NULL;
}

/* Reports, after the part of the path that is sound, and returns false. */
PRINTF_LIKE(3)
static COLD bool path_fails(reading *reading, const path_cursor *cursor, const char *format, ...) {
    if (!reading) return false;
    message cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return reading_error(reading, reading->path_at, "%.*s%s", (int)(cursor->rest - cursor->path),
                         cursor->path, cause.text);
}

static uint32_t find_near(const names *set, const char *name, bool loosely) {
    uint32_t number = names_find(set, name);
    return number == NOT_FOUND && loosely ? names_find_loosely(set, name) : number;
}

bool path_begin(const value_context *context, reading *reading, const char *path,
                path_cursor *cursor) {
    const names *known = &context->schema->component_names;
    path_word name;
    const char *rest = take_name(path, &name);
    uint32_t number = reading
                          ? reading_name(reading, reading->path_at, name.text, known, "component")
                          : names_find(known, name.text);
    if (number == NOT_FOUND) return false;
    const type *record = context->schema->components.at[number].type;
    *cursor = (path_cursor){path, rest, number, record, .value = record->initial};
    return true;
}

static bool enter_fields(reading *reading, path_cursor *cursor, path_word *name) {
    cursor->key = 0;
    do {
        const type *record = cursor->type;
        if (*cursor->rest != '.')
            return path_fails(reading, cursor,
                              " is a record: wanted a dot and a field, found \"%s\"", cursor->rest);
        const char *rest = take_name(cursor->rest + 1, name);
        uint32_t number = find_near(&record->names, name->text, reading);
        if (number == NOT_FOUND)
            return reading && !reading_excuses(reading, record, name->text) &&
                   path_fails(reading, cursor, " has no field \"%s\"%s", name->text,
                              report_hint(reading->report, name->text, &record->names, NULL).text);
        if (reading)
            reading_name(reading, reading->path_at, name->text, &record->names,
                         "field"); /* for its warning */
        cursor->rest = rest;
        cursor->type = record->fields[number].type;
        cursor->value += record->fields[number].offset;
        cursor->key += record->fields[number].first_leaf;
    } while (*cursor->rest && cursor->type->tag == TYPE_RECORD);
    return true;
}

/* Moves to a child, or to its default if it is NULL. */
static bool enter_child(path_cursor *cursor, uint32_t key, const void *child) {
    cursor->type = edit_child_type(cursor->type, key);
    cursor->key = key;
    cursor->value = child ? child : cursor->type->initial;
    cursor->absent |= !child;
    return true;
}

/* A field that only other cases have is absent for a reader, and wrong for an edit. */
static bool enter_case(const value_context *context, reading *reading, path_cursor *cursor,
                       path_word *name) {
    const type *variant = cursor->type;
    uint32_t present = load_u32(cursor->value), chosen = cursor->first_case;
    take_name(cursor->rest + 1, name);
    bool fits =
        present < variant->field_count &&
        (reading || names_find(&variant->fields[present].type->names, name->text) != NOT_FOUND);
    if (fits && !cursor->any_case)
        chosen = present;
    else
        while (chosen < variant->field_count &&
               find_near(&variant->fields[chosen].type->names, name->text, reading) == NOT_FOUND)
            chosen++;
    if (chosen == variant->field_count)
        return !cursor->first_case &&
               path_fails(reading, cursor, " has no case with the field \"%s\"", name->text);
    const type *record = variant->fields[chosen].type;
    if (reading && find_near(&record->names, name->text, true) == NOT_FOUND)
        return !reading_excuses(reading, record, name->text) &&
               path_fails(reading, cursor, " (%s) has no field \"%s\"%s", variant->names.at[chosen],
                          name->text,
                          report_hint(reading->report, name->text, &record->names, NULL).text);
    cursor->first_case = 0;
    return enter_child(cursor, chosen, edit_child(context, variant, cursor->value, chosen));
}

static bool enter_key(const value_context *context, reading *reading, path_cursor *cursor,
                      const char *word) {
    const type *key = cursor->type->fields->type;
    uint64_t parsed = 0;
    uint32_t packed = 0;
    if (reading) {
        path_word above;
        snprintf(above.text, sizeof above.text, "%.*s", (int)(cursor->rest - cursor->path),
                 cursor->path);
        return key_read(reading, word, reading->path_at, key, TRAIL_START(above.text), &parsed) &&
               key_pack(context->interner, key, &parsed, &packed) &&
               enter_child(cursor, packed,
                           edit_child(context, cursor->type, cursor->value, packed));
    }
    if (key->tag != TYPE_TEXT && !key->ops->parse(context, key, word, &parsed)) return false;
    children within = value_children(context->interner, cursor->type, cursor->value);
    uint32_t row = key_find_word(context, within, word);
    return enter_child(cursor, 0,
                       row == NOT_FOUND ? NULL : child_at(within, row, &within.fields[1]));
}

static bool enter_element(const value_context *context, reading *reading, path_cursor *cursor,
                          const char *word) {
    uint32_t limit = cursor->type->tag == TYPE_ARRAY ? cursor->type->length : KIN_MAX_LIST;
    number index;
    if (!number_parse(word, strlen(word), &index) || !index.whole || index.real < 0 ||
        index.real >= limit)
        return path_fails(reading, cursor, ": wanted an index from 0 to %u, found \"%s\"",
                          (unsigned)limit - 1, word);
    return enter_child(cursor, (uint32_t)index.magnitude,
                       edit_child(context, cursor->type, cursor->value, (uint32_t)index.magnitude));
}

NOINLINE bool path_step(const value_context *context, reading *reading, path_cursor *cursor) {
    const type *type = cursor->type;
    path_word word;
    if (type->tag == TYPE_RECORD) return enter_fields(reading, cursor, &word);
    if (type->tag == TYPE_OPTIONAL)
        return enter_child(cursor, 0, edit_child(context, type, cursor->value, 0));
    if (*cursor->rest == '.') {
        if (type->tag == TYPE_VARIANT) return enter_case(context, reading, cursor, &word);
        take_name(cursor->rest + 1, &word);
        return path_fails(reading, cursor, " has no field \"%s\": its type is %s%s", word.text,
                          type_tag_name(type->tag),
                          type->tag == TYPE_MAP ? ", and a key goes in brackets" : "");
    }
    if (!type_element(type) || type->tag == TYPE_SET)
        return path_fails(reading, cursor, " takes no brackets: its type is %s",
                          type_tag_name(type->tag));
    const char *rest = take_bracketed(cursor->rest + 1, &word);
    if (!rest)
        return path_fails(reading, cursor, ": wanted an index or a key in brackets, found \"%s\"",
                          cursor->rest);
    if (!(type->tag == TYPE_MAP ? enter_key : enter_element)(context, reading, cursor, word.text))
        return false;
    cursor->rest = rest;
    return true;
}

bool path_is_at_tag(const path_cursor *cursor) {
    return cursor->type->tag == TYPE_VARIANT && *cursor->rest == '.' &&
           strcmp(cursor->rest + 1, cursor->type->tag_key) == 0;
}

bool path_follow(const value_context *context, path_cursor *cursor) {
    for (uint32_t steps = 0; *cursor->rest; steps++)
        if (steps == 3 * KIN_MAX_VALUE_DEPTH || !path_step(context, NULL, cursor)) return false;
    return true;
}
