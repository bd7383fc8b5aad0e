#include "pack/advice.h"

#include "schema/schema.h"

#include <stdio.h>
#include <string.h>

static bool is_among(const char *key, const char *const *words, uint32_t count) {
    const names set = {.at = (const char **)words, .count = count};
    return names_find_loosely(&set, key) != NOT_FOUND;
}

/* What other formats call a parent. */
static bool means_parent(const char *key) {
    static const char *const words[] = {"extends",   "inherits",  "inherit",   "base",
                                        "copy-from", "copy_from", "prototype", "template"};
    return is_among(key, words, COUNT_OF(words));
}

static bool means_remark(const char *key) {
    static const char *const words[] = {"doc", "comment", "note", "notes", "todo"};
    return key[0] == '_' || key[0] == '#' || is_among(key, words, COUNT_OF(words));
}

bool key_suggests_ancestry(const char *key) {
    const char *directives[] = {"parent", "mixins"};
    const names set = {.at = directives, .count = COUNT_OF(directives)};
    return means_parent(key) || names_suggest(&set, key, NULL);
}

/* One that does not fit is left out, since a cut could split a character. */
PRINTF_LIKE(1) static hint hint_from(const char *format, ...) {
    hint advice;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(advice.text, sizeof advice.text, format, arguments);
    va_end(arguments);
    return length < 0 || (size_t)length >= sizeof advice.text ? (hint){""} : advice;
}

/* For "hp" or "Health.hp". */
static hint advice_on_field(const schema *schema, const char *key) {
    const char *dot = strchr(key, '.');
    VEC_EACH (const component, owner, &schema->components) {
        if (dot && (strncmp(owner->name, key, (size_t)(dot - key)) != 0 || owner->name[dot - key]))
            continue;
        uint32_t number = names_find_loosely(&owner->type->names, dot ? dot + 1 : key);
        if (number != NOT_FOUND)
            return hint_from("; a field goes inside its component, as in \"%s\": {\"%s\": ...}",
                             owner->name, owner->type->names.at[number]);
    }
    return (hint){""};
}

hint advice_on_prototype_key(const reading *reading, const char *key) {
    const schema *schema = reading->context.schema;
    hint advice = advice_on_field(schema, key);
    if (advice.text[0]) return advice;
    if (names_find(&schema->kind_names, key) != NOT_FOUND)
        return hint_from("; to declare that kind, write \"kind\": \"%s\"", key);
    if (means_parent(key)) return (hint){"; did you mean \"parent\"?"};
    if (means_remark(key)) return (hint){"; the key of a comment begins with //"};
    if (strcmp(key, "components") == 0) return (hint){"; components go straight in the prototype"};
    if (strcmp(key, "id") == 0) return (hint){"; a prototype's id is its key"};
    if (schema->component_names.count == 1)
        return (hint){"; nothing declares any but Name. If C does, give the tool what "
                      "kin_write_schema() writes, as one more pack"};
    return advice;
}
