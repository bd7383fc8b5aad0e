#include "schema/rename_paths.h"

#include <stdio.h>
#include <string.h>

static const char *const nouns[RENAME_SORTS] = {"prototype", "component", "field"};

static const char *entry_noun(rename_sort sort, const rename_entry *entry) {
    return entry->is_value ? "value" : nouns[sort];
}

/* The names in the new data that an entry's own are to be looked for among. */
static const names *new_names(const value_context *context, rename_sort sort, const type *record) {
    if (sort == RENAME_FIELD) return &record->names;
    return sort == RENAME_PROTOTYPE ? context->prototypes : &context->schema->component_names;
}

static void report_conflict(reading *reading, rename_sort sort, const rename_entry *first,
                            const rename_entry *second) {
    buffer where = {.heap = reading->context.heap};
    if (first->at.path)
        buffer_printf(&where, " at %s:%u:%u", first->at.path, (unsigned)first->at.line,
                      (unsigned)first->at.column);
    reading_error(reading, second->at, "%s \"%s\" is renamed to %s here, but to %s%s",
                  entry_noun(sort, second), second->from,
                  second->to ? own_name(sort, second->to) : "null",
                  first->to ? own_name(sort, first->to) : "null", buffer_string(&where));
    buffer_free(&where);
}

static void add_rename(reading *reading, renames *renames, rename_sort sort, rename_entry entry) {
    heap *heap = reading->context.heap;
    uint32_t earlier = names_find(&renames->sorts[sort].from, entry.from);
    if (earlier != NOT_FOUND) {
        const rename_entry *first = &renames->sorts[sort].entries.at[earlier];
        if (first->to && entry.to ? strcmp(first->to, entry.to) != 0 : first->to != entry.to)
            report_conflict(reading, sort, first, &entry);
    } else if (vec_push(heap, &renames->sorts[sort].entries, entry) &&
               !names_add(heap, &renames->sorts[sort].from, entry.from)) {
        renames->sorts[sort].entries.count--;
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

static uint32_t count_dots(const char *path) {
    uint32_t count = 0;
    for (; *path; path++) count += *path == '.';
    return count;
}

enum { MAX_FIELD_DEPTH = KIN_MAX_TYPE_DEPTH + 1 };

static bool check_names(reading *reading, rename_sort sort, const rename_entry *entry) {
    uint32_t depth = count_dots(entry->from);
    if (sort == RENAME_FIELD && (depth == 0 || depth > MAX_FIELD_DEPTH))
        return reading_error(reading, entry->at,
                             "wanted the path of a %s, such as \"%s\", found \"%s\"",
                             entry_noun(sort, entry),
                             entry->is_value ? "Mind.mood.scared" : "Health.hp", entry->from);
    return reading_check_id(reading, entry->at, own_name(sort, entry->from),
                            entry_noun(sort, entry)) &&
           (!entry->to || reading_check_id(reading, entry->to_at, own_name(sort, entry->to),
                                           entry_noun(sort, entry)));
}

static void read_entry(reading *reading, renames *renames, rename_sort sort, bool is_value,
                       const json_node *member) {
    rename_entry entry = {.from = json_key_of(member),
                          .to = json_string_of(member),
                          .at = reading_key_at(reading, member),
                          .to_at = reading_at(reading, member),
                          .is_value = is_value};
    if (!entry.to && json_type_of(member) != JSON_NULL) {
        reading_unwanted(reading, member, entry.from, "a new name, or null");
        return;
    }
    if (!check_names(reading, sort, &entry)) return;

    heap *heap = reading->context.heap;
    entry.from = arena_string(heap, &renames->arena, entry.from);
    if (entry.to) entry.to = arena_string(heap, &renames->arena, entry.to);
    if (heap->failed) return;
    if (sort == RENAME_FIELD)
        (void)vec_push(heap, &renames->unlinked_fields, entry);
    else
        add_rename(reading, renames, sort, entry);
}

void renames_read(reading *reading, renames *renames, const json_node *section) {
    enum { VALUES = RENAME_SORTS, KEY_COUNT };
    static const char *const keys[KEY_COUNT] = {"prototypes", "components", "fields", "values"};
    const json_node *found[KEY_COUNT];
    reading_keys(reading, section, "renames", keys, KEY_COUNT, found);
    for (int key = 0; key < KEY_COUNT; key++) {
        if (!found[key]) continue;
        if (json_type_of(found[key]) != JSON_OBJECT) {
            reading_unwanted(reading, found[key], keys[key], "an object of old and new names");
            continue;
        }
        rename_sort sort = key == VALUES ? RENAME_FIELD : (rename_sort)key;
        JSON_EACH (member, found[key]) {
            if (!is_comment_key(json_key_of(member)))
                read_entry(reading, renames, sort, key == VALUES, member);
        }
    }
}

/* ---- Chains ---------------------------------------------------------------------------------- */

/* `name`, beside the thing at `path`. NULL if memory runs out. */
static const char *sibling(heap *heap, renames *renames, rename_sort sort, const char *path,
                           const char *name) {
    size_t prefix = (size_t)(own_name(sort, path) - path), size = strlen(name);
    char *joined = arena_new(heap, &renames->arena, prefix + size + 1, 1);
    if (!joined) return NULL;
    memcpy(joined, path, prefix);
    memcpy(joined + prefix, name, size + 1);
    return joined;
}

/* The end of a chain, with a name that the new data has but for case or spaces put right. */
static const char *settle_target(reading *reading, renames *renames, rename_sort sort,
                                 const rename_entry *last) {
    if (!last->to) return NULL;
    const names *known = new_names(&reading->context, sort, last->to_record);
    const char *name = own_name(sort, last->to);
    if (names_find(known, name) != NOT_FOUND || names_find_loosely(known, name) == NOT_FOUND)
        return last->to;
    uint32_t number = reading_name(reading, last->to_at, name, known, entry_noun(sort, last));
    const char *settled =
        sibling(reading->context.heap, renames, sort, last->to, known->at[number]);
    return settled ? settled : last->to;
}

/* Walks from `first` until the end is known, then again to tell each entry on the way. So no entry
 * is passed more than twice, however many chains it is on. */
static void follow_chain(reading *reading, renames *renames, rename_sort sort,
                         rename_entry *first) {
    rename_entry *end = first;
    while (end->state == RENAME_UNLINKED) {
        rename_entry *next = find_entry(renames, sort, end->to);
        end->state = next ? RENAME_FOLLOWING : RENAME_LAST;
        if (next)
            end = next;
        else
            end->final = settle_target(reading, renames, sort, end);
    }
    if (end->state == RENAME_FOLLOWING)
        reading_error(reading, end->at,
                      "renames form a cycle: %s \"%s\" becomes \"%s\", which leads back to it",
                      entry_noun(sort, end), end->from, own_name(sort, end->to));

    bool cyclic = end->state == RENAME_FOLLOWING || end->state == RENAME_CYCLIC;
    for (rename_entry *entry = first; entry->state == RENAME_FOLLOWING;
         entry = find_entry(renames, sort, entry->to)) {
        entry->state = cyclic ? RENAME_CYCLIC : RENAME_CHAINED;
        entry->final = cyclic ? entry->from : end->final;
    }
}

static void follow_chains(reading *reading, renames *renames, rename_sort sort) {
    VEC_EACH (rename_entry, entry, &renames->sorts[sort].entries)
        follow_chain(reading, renames, sort, entry);
}

/* ---- Linking fields -------------------------------------------------------------------------- */

/* A component wins over a named type of its name. */
static bool begins_with_type(const schema *schema, const char *path) {
    char first[KIN_MAX_ID + 1];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(path, "."), path);
    return names_find(&schema->component_names, first) == NOT_FOUND;
}

static void link_field(reading *reading, renames *renames, rename_entry entry) {
    heap *heap = reading->context.heap;
    if (heap->failed) return; /* the entry for a step of the path may be missing */
    bool to_path = entry.to && strchr(entry.to, '.');
    path_update source = {reading, renames, entry.at, .may_be_gone = to_path && !entry.is_value,
                          .path.heap = heap};
    if (entry.is_value) source.new_value = entry.to ? own_name(RENAME_FIELD, entry.to) : "";
    entry.to_record = entry.record = update_path(&source, entry.from);
    entry.from = (entry.record || source.gone) && !heap->failed
                     ? arena_string(heap, &renames->arena, buffer_string(&source.path))
                     : NULL;
    buffer_free(&source.path);
    if (!entry.from || (to_path && !link_target(renames, &source, &entry))) return;
    entry.by_type = entry.record && begins_with_type(reading->context.schema, entry.from);
    if (entry.to && !to_path) entry.to = sibling(heap, renames, RENAME_FIELD, entry.from, entry.to);
    if (!heap->failed) add_rename(reading, renames, RENAME_FIELD, entry);
}

static void index_fields(const value_context *context, renames *renames) {
    for (uint32_t i = 0; i < renames->sorts[RENAME_FIELD].entries.count; i++) {
        const rename_entry *entry = &renames->sorts[RENAME_FIELD].entries.at[i];
        if (entry->by_type)
            hashmap_put(context->heap, &renames->by_type,
                        hash_string(own_name(RENAME_FIELD, entry->from),
                                    type_origin(entry->record)->number),
                        i);
        for (const char *dot = entry->from; !entry->by_type && (dot = strchr(dot + 1, '.'));)
            hashmap_put(context->heap, &renames->reached,
                        hash_bytes(entry->from, (size_t)(dot - entry->from), 0), 0);
    }
}

void renames_link_prototypes(reading *reading, renames *renames) {
    follow_chains(reading, renames, RENAME_PROTOTYPE);
}

void renames_link(reading *reading, renames *renames) {
    renames_link_prototypes(reading, renames);
    follow_chains(reading, renames, RENAME_COMPONENT);
    /* Outer fields first, since the paths of inner ones go through them. */
    for (uint32_t depth = 1; depth <= MAX_FIELD_DEPTH; depth++) {
        VEC_EACH (const rename_entry, entry, &renames->unlinked_fields)
            if (count_dots(entry->from) == depth) link_field(reading, renames, *entry);
        follow_chains(reading, renames, RENAME_FIELD);
    }
    vec_free(reading->context.heap, &renames->unlinked_fields);
    index_fields(&reading->context, renames);
}

/* ---- Linked renames -------------------------------------------------------------------------- */

static void check_entry(reading *reading, rename_sort sort, const rename_entry *entry) {
    if (entry->state == RENAME_CYCLIC) return;
    if ((sort != RENAME_FIELD || entry->record) &&
        names_find(new_names(&reading->context, sort, entry->record),
                   own_name(sort, entry->from)) != NOT_FOUND)
        reading_error(reading, entry->at, "%s \"%s\" is %s, but is still defined",
                      entry_noun(sort, entry), entry->from,
                      entry->to ? "renamed" : "renamed to null");

    const char *target = entry->state == RENAME_LAST ? own_name(sort, entry->final) : NULL;
    if (!target) return;
    const names *known = new_names(&reading->context, sort, entry->to_record);
    if (names_find(known, target) != NOT_FOUND) return;
    hint hint = report_hint(reading->report, target, known, NULL);
    reading_error(reading, entry->to_at, "\"%s\" is renamed to an unknown %s \"%s\"%s", entry->from,
                  entry_noun(sort, entry), target, hint.text);
}

void renames_check(reading *reading, const renames *renames) {
    for (rename_sort sort = RENAME_PROTOTYPE; sort < RENAME_SORTS; sort++)
        VEC_EACH (const rename_entry, entry, &renames->sorts[sort].entries)
            check_entry(reading, sort, entry);
}

const char *renames_final(const renames *renames, rename_sort sort, const char *name) {
    const rename_entry *entry = find_entry(renames, sort, name);
    return own_name(sort, entry ? entry->final : name);
}

const char *renames_field(heap *heap, const renames *renames, const char *path, const type *record,
                          const char *name) {
    if (!renames->sorts[RENAME_FIELD].entries.count) return name;
    buffer full = {.heap = heap};
    buffer_printf(&full, "%s.%s", path, name);
    const rename_entry *entry = find_entry(renames, RENAME_FIELD, buffer_string(&full));
    uint32_t by_type =
        entry ? NOT_FOUND
              : hashmap_get(&renames->by_type, hash_string(name, type_origin(record)->number));
    if (by_type != NOT_FOUND) entry = &renames->sorts[RENAME_FIELD].entries.at[by_type];
    buffer_free(&full);
    if (entry && rename_is_move(entry)) return NULL;
    return entry ? own_name(RENAME_FIELD, entry->final) : name;
}

const char *renames_move(const renames *renames, const char *path) {
    const rename_entry *entry = find_entry(renames, RENAME_FIELD, path);
    return entry && rename_is_move(entry) ? entry->final : NULL;
}

bool renames_reach(const renames *renames, const char *path) {
    return hashmap_get(&renames->reached, hash_string(path, 0)) != NOT_FOUND;
}

void renames_free(heap *heap, renames *renames) {
    hashmap_free(heap, &renames->reached);
    hashmap_free(heap, &renames->by_type);
    for (rename_sort sort = RENAME_PROTOTYPE; sort < RENAME_SORTS; sort++) {
        names_free(heap, &renames->sorts[sort].from);
        vec_free(heap, &renames->sorts[sort].entries);
    }
    vec_free(heap, &renames->unlinked_fields);
    arena_free(heap, &renames->arena);
}
