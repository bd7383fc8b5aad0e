/* Messages, names and simple values. The members of objects are in members.c. */
#include "type/reading.h"

#include "base/utf8.h"
#include "json/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* How many bytes of a value or an id a message quotes. */
enum { MAX_QUOTE = 60 };

/* ---- Messages -------------------------------------------------------------------------------- */

position reading_at(const reading *reading, const json_node *node) {
    return reading->unplaced ? NOWHERE : json_position(reading_tree(reading), node);
}

position reading_key_at(const reading *reading, const json_node *member) {
    return reading->unplaced ? NOWHERE : json_key_position(reading_tree(reading), member);
}

bool reading_error(reading *reading, position at, const char *format, ...) {
    reading->excused += reading->muted > 0;
    if (reading->muted) return false;
    va_list arguments;
    va_start(arguments, format);
    report_add(reading->report, SEVERITY_ERROR, reading->status, at, reading->subject, format,
               arguments);
    va_end(arguments);
    return false;
}

void reading_warning(reading *reading, position at, const char *format, ...) {
    if (reading->muted) return;
    va_list arguments;
    va_start(arguments, format);
    report_add(reading->report, SEVERITY_WARNING, KIN_OK, at, reading->subject, format, arguments);
    va_end(arguments);
}

/* How much of `text` to quote: it is cut between characters. */
static int quoted_size(const char *text, size_t size) {
    if (size <= MAX_QUOTE) return (int)size;
    int cut = MAX_QUOTE;
    while (cut > 0 && utf8_continues(text[cut])) cut--;
    return cut;
}

static json_text describe(const reading *reading, const json_node *node) {
    json_type found = json_type_of(node);
    if (found != JSON_OBJECT && found != JSON_ARRAY)
        return json_text_of(reading_tree(reading), node);
    const char *words = found == JSON_OBJECT ? "an object" : "a list";
    return (json_text){words, strlen(words)};
}

bool reading_unwanted(reading *reading, const json_node *node, const char *what,
                      const char *wanted) {
    json_text found = describe(reading, node);
    return reading_error(reading, reading_at(reading, node), "%s%swanted %s, found %.*s%s",
                         what ? what : "", what ? ": " : "", wanted,
                         quoted_size(found.bytes, found.size), found.bytes,
                         found.size > MAX_QUOTE ? "..." : "");
}

bool reading_wanted_object(reading *reading, const json_node *node, const char *what,
                           const names *keys) {
    char wanted[MAX_QUOTE + 32] = "an object";
    if (keys->count && keys->at[0] && strlen(keys->at[0]) <= MAX_QUOTE)
        snprintf(wanted, sizeof wanted, "an object such as {\"%s\": ...}", keys->at[0]);
    return reading_unwanted(reading, node, what, wanted);
}

/* ---- Names ----------------------------------------------------------------------------------- */

bool is_comment_key(const char *key) {
    return key[0] == '$' || (key[0] == '/' && key[1] == '/');
}

bool reading_excuses(reading *reading, const type *owner, const char *name) {
    bool excused = owner ? owner->incomplete : reading->unread && unread_has(reading->unread, name);
    reading->excused += excused;
    return excused;
}

/* Such as `; wanted "a", "b" or "c"`, if that fits. */
static hint list_choices(const names *set) {
    hint list = {""};
    size_t used = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const char *joint = i + 1 < set->count ? ", " : " or ";
        if (!set->at[i]) return (hint){""};
        used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s\"%s\"",
                                 i == 0 ? "; wanted " : joint, set->at[i]);
        if (used >= sizeof list.text) return (hint){""};
    }
    return list;
}

hint reading_hint(const reading *reading, const char *name, const names *set) {
    if (reading->muted) return (hint){""};
    hint closest = report_hint(reading->report, name, set, NULL);
    return closest.text[0] || set == reading->context.prototypes ? closest : list_choices(set);
}

bool reading_can_follow(const reading *reading, const char *id) {
    const names *ids = reading->context.prototypes;
    if (names_find(ids, id) != NOT_FOUND || names_find_loosely(ids, id) != NOT_FOUND) return true;
    const char *final = reading->final_id ? reading->final_id(reading->user, id) : id;
    return final && final != id;
}

/* A new id that nothing has is reported at the rename. */
static uint32_t follow_rename(reading *reading, position at, const char *id, const char *final,
                              const char *noun) {
    uint32_t number = final ? names_find(reading->context.prototypes, final) : NOT_FOUND;
    if (!final)
        reading_error(reading, at, "%s \"%s\" is gone: it is renamed to null", noun, id);
    else if (number == NOT_FOUND)
        reading->excused++;
    else
        reading_warning(reading, at, "%s \"%s\" is renamed; taking it as \"%s\"", noun, id, final);
    return number;
}

uint32_t reading_name(reading *reading, position at, const char *name, const names *set,
                      const char *noun) {
    uint32_t number = names_find(set, name);
    if (number != NOT_FOUND) return number;
    number = names_find_loosely(set, name);
    if (number != NOT_FOUND) {
        reading_warning(reading, at, "taking %s \"%s\" as \"%s\"", noun, name, set->at[number]);
        return number;
    }
    if (reading_excuses(reading, NULL, name)) return NOT_FOUND;
    if (reading->final_id && set == reading->context.prototypes) {
        const char *final = reading->final_id(reading->user, name);
        if (final != name) return follow_rename(reading, at, name, final, noun);
    }
    reading_error(reading, at, "unknown %s \"%s\"%s", noun, name,
                  reading_hint(reading, name, set).text);
    return NOT_FOUND;
}

uint32_t reading_reference(reading *reading, const json_node *node, const names *set,
                           const char *noun) {
    const char *name = json_string_of(node);
    if (!name) {
        reading_unwanted(reading, node, noun, "a name in quotes");
        return NOT_FOUND;
    }
    uint32_t number = names_find(set, name);
    if (number != NOT_FOUND) return number;
    return reading_name(reading, reading_at(reading, node), name, set, noun);
}

bool reading_check_id(reading *reading, position at, const char *id, const char *noun) {
    size_t size = strlen(id);
    if (size == 0) return reading_error(reading, at, "%s \"\": a name cannot be empty", noun);
    if (size > KIN_MAX_ID)
        return reading_error(reading, at, "%s \"%.*s...\" is %zu bytes long; the limit is %d", noun,
                             quoted_size(id, size), id, size, KIN_MAX_ID);
    if (!utf8_valid(id, size))
        return reading_error(reading, at, "%s \"%s\" is not valid UTF-8", noun, id);
    if (id[0] == '@' || is_comment_key(id))
        return reading_error(reading, at, "%s \"%s\": a name cannot begin with @, $ or //", noun,
                             id);
    return true;
}

/* ---- Lists ----------------------------------------------------------------------------------- */

const json_node *reading_first(const json_node *list) {
    if (!list || json_type_of(list) == JSON_NULL) return NULL;
    return json_type_of(list) == JSON_ARRAY ? list->child : list;
}

const json_node *reading_next(const json_node *list, const json_node *item) {
    return item == list ? NULL : item->next;
}

/* ---- Simple values --------------------------------------------------------------------------- */

/* Whether `text` is `word`, which is in lower case, but for letter case and surrounding spaces. */
static bool spells(const char *text, const char *word) {
    text += strspn(text, " \t");
    for (; *word; text++, word++)
        if (*text != *word && *text != *word - 'a' + 'A') return false;
    return text[strspn(text, " \t")] == '\0';
}

bool reading_bool(reading *reading, const json_node *node, const char *what, bool *value) {
    const char *text = json_string_of(node);
    if (json_type_of(node) == JSON_BOOL)
        *value = json_is_true(node);
    else if (text && spells(text, "true"))
        *value = true;
    else if (text && spells(text, "false"))
        *value = false;
    else
        return reading_unwanted(reading, node, what, "true or false");
    return true;
}

static bool parse_number(const reading *reading, const json_node *node, number *parsed) {
    if (json_type_of(node) == JSON_NUMBER) {
        json_text text = json_text_of(reading_tree(reading), node);
        return number_parse(text.bytes, text.size, parsed);
    }
    const char *quoted = json_string_of(node);
    return quoted && number_parse(quoted, strlen(quoted), parsed);
}

static bool to_i64(const number *parsed, int64_t *value) {
    if (!parsed->whole || parsed->huge) return false;
    bool negative = parsed->negative && parsed->magnitude > 0;
    uint64_t distance = parsed->magnitude - negative; /* from 0, or from -1 */
    if (distance > INT64_MAX) return false;
    *value = negative ? -1 - (int64_t)distance : (int64_t)distance;
    return true;
}

bool reading_integer(reading *reading, const json_node *node, const char *what, int64_t min,
                     int64_t max, int64_t *value) {
    number parsed;
    int64_t found;
    if (parse_number(reading, node, &parsed) && to_i64(&parsed, &found) && found >= min &&
        found <= max) {
        *value = found;
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "an integer from %" PRId64 " to %" PRId64, min, max);
    return reading_unwanted(reading, node, what, wanted);
}

bool reading_real(reading *reading, const json_node *node, const char *what, double *value) {
    number parsed;
    if (!parse_number(reading, node, &parsed))
        return reading_unwanted(reading, node, what, "a number");
    if (!isfinite(parsed.real)) return reading_unwanted(reading, node, what, "a finite number");
    *value = parsed.real;
    return true;
}

const char *reading_string(reading *reading, const json_node *node, const char *what) {
    const char *text = json_string_of(node);
    if (!text) {
        reading_unwanted(reading, node, what, "text in quotes");
        return NULL;
    }
    size_t size = strlen(text);
    if (size <= KIN_MAX_TEXT) return text;
    reading_error(reading, reading_at(reading, node),
                  "%s: the text is %zu bytes long; the limit is %d", what, size, KIN_MAX_TEXT);
    return NULL;
}
