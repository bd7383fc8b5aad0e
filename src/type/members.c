/* Stepping through an object whose keys are known. Every record of a pack or a save comes through
 * here, so a key that is spelt right costs no position and, if it is in order, no hashing. */
#include "type/reading.h"

#include <string.h>

/* Advice may search the whole schema, so only the first errors get it. */
enum { MOST_ADVISED = 100 };

static const names no_names = {0};

members members_of(reading *reading, const json_node *object, const char *what, const names *keys,
                   const names *more) {
    members m; /* set by hand, since little of `seen` needs clearing */
    m.node = NULL;
    m.number = NOT_FOUND; /* so that the key after it is 0 */
    m.from_more = false;
    m.noun = "key";
    m.owner = NULL;
    m.advise = NULL;
    m.reading = reading;
    m.next = object->child;
    m.what = what;
    m.keys = keys ? keys : &no_names;
    m.more = more ? more : &no_names;

    m.seen[0] = 0;
    for (uint32_t word = 1; word * 64 < m.keys->count + m.more->count; word++) m.seen[word] = 0;

    if (json_type_of(object) != JSON_OBJECT) {
        reading_wanted_object(reading, object, what, m.keys);
        m.next = NULL;
    }
    return m;
}

static const names *current_set(const members *m) {
    return m->from_more ? m->more : m->keys;
}

static bool choose(members *m, uint32_t number, bool from_more) {
    if (number >= (from_more ? m->more : m->keys)->count) return false; /* NOT_FOUND */
    m->number = number;
    m->from_more = from_more;
    return true;
}

static bool suits_component(const json_node *member) {
    return json_type_of(member) == JSON_OBJECT || json_type_of(member) == JSON_NULL;
}

/* A name may be in both sets: see members_prefer_more(). */
static bool find_exactly(members *m, const char *key) {
    const names *set = current_set(m);
    uint32_t guess = m->number + 1;
    if (guess < set->count && set->at[guess] && strcmp(set->at[guess], key) == 0 &&
        (!m->from_more || suits_component(m->node)))
        return choose(m, guess, m->from_more);
    return choose(m, names_find(m->keys, key), false) || choose(m, names_find(m->more, key), true);
}

static hint hint_for(const members *m, const char *key) {
    if (m->more == &no_names) return reading_hint(m->reading, key, m->keys);
    const report *report = m->reading->report;
    hint closest = report_hint(report, key, m->keys, m->more);
    bool advises = !closest.text[0] && m->advise && report->errors < MOST_ADVISED;
    return advises ? m->advise(m->reading, key) : closest;
}

static bool takes_components(const members *m) {
    return m->keys == m->reading->components || m->more == m->reading->components;
}

COLD static void warn_of_loose_key(const members *m) {
    reading_warning(m->reading, reading_key_at(m->reading, m->node),
                    "%s%staking %s \"%s\" as \"%s\"", m->what ? m->what : "", m->what ? ": " : "",
                    m->noun, json_key_of(m->node), current_set(m)->at[m->number]);
}

/* A key that is near a name in each set could mean either, and so is unknown; but an object or null
 * is for a component. */
COLD static bool find_loosely(members *m, const char *key) {
    uint32_t in_keys = names_find_loosely(m->keys, key);
    uint32_t in_more = names_find_loosely(m->more, key);
    position at = reading_key_at(m->reading, m->node);
    if (in_more != NOT_FOUND && suits_component(m->node)) in_keys = NOT_FOUND;
    if (in_keys == NOT_FOUND ? choose(m, in_more, true)
                             : in_more == NOT_FOUND && choose(m, in_keys, false)) {
        warn_of_loose_key(m);
        return true;
    }
    if ((m->owner || takes_components(m)) && reading_excuses(m->reading, m->owner, key))
        return false;
    hint hint = hint_for(m, key);
    return reading_error(m->reading, at, "%s%s %s \"%s\"%s", m->what ? m->what : "",
                         m->what ? " has no" : "unknown", m->noun, key, hint.text);
}

COLD bool members_report_duplicate(const members *m) {
    return reading_error(m->reading, reading_key_at(m->reading, m->node), "%s%sduplicate %s \"%s\"",
                         m->what ? m->what : "", m->what ? ": " : "", m->noun,
                         current_set(m)->at[m->number]);
}

static bool note_seen(members *m) {
    uint32_t index = m->number + (m->from_more ? m->keys->count : 0);
    uint64_t bit = (uint64_t)1 << (index % 64);
    if (m->seen[index / 64] & bit) return members_report_duplicate(m);
    m->seen[index / 64] |= bit;
    return true;
}

bool members_identify(members *m, const json_node *member) {
    m->node = member;
    return find_exactly(m, json_key_of(member)) || find_loosely(m, json_key_of(member));
}

bool members_next(members *members) {
    while (members->next) {
        const json_node *member = members->next;
        members->next = member->next;
        if (!is_comment_key(json_key_of(member)) && members_identify(members, member) &&
            note_seen(members))
            return true;
    }
    return false;
}

void members_prefer_more(members *m, uint32_t first, uint32_t end) {
    if (m->from_more || m->number < first || m->number >= end || !suits_component(m->node)) return;
    const char *key = json_key_of(m->node);
    uint32_t index = m->number;
    if (!choose(m, names_find(m->more, key), true)) {
        if (!choose(m, names_find_loosely(m->more, key), true)) return;
        warn_of_loose_key(m);
    }
    m->seen[index / 64] &= ~((uint64_t)1 << index % 64);
    note_seen(m);
}

bool reading_keys(reading *reading, const json_node *object, const char *what,
                  const char *const *keys, uint32_t count, const json_node **found) {
    for (uint32_t i = 0; i < count; i++) found[i] = NULL;
    const names set = {.at = (const char **)keys, .count = count};
    for (members m = members_of(reading, object, what, &set, NULL); members_next(&m);)
        found[m.number] = m.node;
    return json_type_of(object) == JSON_OBJECT;
}
