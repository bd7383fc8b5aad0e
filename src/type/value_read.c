/* Reading values: what is the same for every family. */
#include "type/ops.h"

#include <inttypes.h>
#include <stdio.h>

COLD bool value_unwanted(reading *reading, const json_node *node, const trail *at,
                         const char *wanted) {
    return reading_unwanted(reading, node, trail_spell(at).text, wanted);
}

COLD bool value_not_whole(reading *reading, const json_node *node, const trail *at,
                          const char *wanted) {
    static const char *const verbs[] = {"add", "scale", "roll", "wrap", "append", "remove"};
    const json_node *first = json_type_of(node) == JSON_OBJECT ? node->child : NULL;
    for (size_t i = 0; first && i < COUNT_OF(verbs); i++)
        if (strcmp(json_key_of(first), verbs[i]) == 0)
            return reading_error(
                reading, reading_at(reading, node),
                "%s: wanted %s, found an object with \"%s\"; a default, or a value "
                "in a list or with its tag, is written whole and takes no edit",
                trail_spell(at).text, wanted, verbs[i]);
    return value_unwanted(reading, node, at, wanted);
}

COLD bool reading_too_many(reading *reading, const json_node *node, const trail *at, uint32_t limit,
                           uint32_t count) {
    return reading_error(reading, reading_at(reading, node),
                         "%s: wanted at most %" PRIu32 " elements, found %" PRIu32,
                         trail_spell(at).text, limit, count);
}

COLD bool reading_near_name(reading *reading, const char *word, position place, const type *type,
                            const trail *at, const char *noun, void *number) {
    const names *set = type->tag == TYPE_PROTO   ? reading->context.prototypes
                       : type->tag == TYPE_TABLE ? reading->tables
                       : type->tag == TYPE_LEVEL ? reading->level_maps
                                                 : &type->names;
    if (names_find_loosely(set, word) == NOT_FOUND && reading_excuses(reading, type, word))
        return false;
    char described[sizeof(trail_text) + 16];
    snprintf(described, sizeof described, "%s %s", trail_spell(at).text, noun);
    uint32_t found = reading_name(reading, place, word, set, described);
    if (found != NOT_FOUND) store_u32(number, found);
    return found != NOT_FOUND;
}

const json_node *reading_exact(const reading *reading, const json_node *node, const char *key,
                               json_type wanted) {
    const json_node *member =
        reading->exact && json_type_of(node) == JSON_OBJECT ? node->child : NULL;
    bool found = member && !member->next && strcmp(json_key_of(member), key) == 0;
    return found && (wanted == JSON_NONE || json_type_of(member) == wanted) ? member : NULL;
}

static COLD bool report_too_deep(reading *reading, const json_node *node, const trail *at) {
    message why;
    trail_too_deep(&why, at);
    return reading_error(reading, reading_at(reading, node), "%s", why.text);
}

bool reading_descend(reading *reading, const json_node *node, const trail *at, uint32_t levels) {
    if (!reading_has_depth(reading, node, at, levels)) return false;
    reading->depth += levels;
    return true;
}

bool reading_has_depth(reading *reading, const json_node *node, const trail *at, uint32_t levels) {
    return reading->depth + levels <= KIN_MAX_VALUE_DEPTH || report_too_deep(reading, node, at);
}

NOINLINE bool reading_charge(reading *reading, const json_node *node, const type *type,
                             const trail *at, const void *value) {
    budget *budget = reading->context.budget;
    if (budget_spend(budget, type->size) && !type_holds(type, TYPES_BOXED) &&
        reading->depth <= KIN_MAX_VALUE_DEPTH - KIN_MAX_JSON_DEPTH - type->depth - 1U)
        return true;
    message why;
    if (budget_spend(budget, 0)
            ? value_charge(&reading->context, type, value, reading->depth, at, NULL, &why)
            : trail_over_budget(&why, at, budget))
        return true;
    if (reading->muted && budget) budget->reported = false;
    reading->excused += !why.text[0];
    return why.text[0] && reading_error(reading, reading_at(reading, node), "%s", why.text);
}

bool value_read_at(reading *reading, const json_node *node, const type *type, const trail *at,
                   void *value) {
    if (!type->ops->children) return type->ops->read(reading, node, type, at, value);
    uint32_t nesting = type_nesting(type);
    if (!reading_descend(reading, node, at, nesting)) return false;
    bool ok = type->ops->read(reading, node, type, at, value);
    reading->depth -= nesting;
    return ok;
}

bool read_spelt_verbatim(verbatim *text, const value_context *context, const type *type,
                         void *value) {
    if (type->ops->nullable && verbatim_match(text, "null")) return memset(value, 0, type->size);
    verbatim_word word;
    return verbatim_string(text, &word) && type->ops->parse(context, type, word.text, value);
}

bool value_read(reading *reading, const json_node *node, const type *type, const char *what,
                void *value) {
    return value_read_at(reading, node, type, TRAIL_START(what), value) &&
           reading_charge(reading, node, type, TRAIL_START(what), value);
}
