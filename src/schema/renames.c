#include "schema/renames.h"

#include <stdio.h>
#include <string.h>

static const char *const nouns[RENAME_SORTS] = {"prototype", "component", "field"};

/* A field's name without its path. A prototype's id may have dots of its own. */
static const char *own_name(rename_sort sort, const char *name) {
    const char *dot = name && sort == RENAME_FIELD ? strrchr(name, '.') : NULL;
    return dot ? dot + 1 : name;
}

static const char *entry_noun(rename_sort sort, const rename_entry *entry) {
    return entry->is_value ? "value" : nouns[sort];
}

/* Whether the paths of two fields lead into one record. */
static bool are_siblings(const char *a, const char *b) {
    size_t prefix = (size_t)(own_name(RENAME_FIELD, a) - a);
    return strncmp(a, b, prefix) == 0 && own_name(RENAME_FIELD, b) == b + prefix;
}

static bool is_move(const rename_entry *entry) {
    return entry->final && !are_siblings(entry->from, entry->final);
}

static rename_entry *find_entry(const renames *renames, rename_sort sort, const char *name) {
    uint32_t number = name ? names_find(&renames->sorts[sort].from, name) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : &renames->sorts[sort].entries.at[number];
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

/* ---- The paths of fields --------------------------------------------------------------------- */

/* A walk down a path as written, which spells it anew with the new names of all but its end. */
typedef struct path_update {
    reading *reading;
    const renames *renames;
    position at;
    const char *new_value; /* for the path of a value: what that becomes, or "" */
    bool may_be_gone;      /* the new data need not have what the path goes through */
    bool gone;             /* and does not */
    bool indirect;         /* it goes through more than a component and records */
    buffer path;
} path_update;

/* The record or the variant that a type is, or is a container of; a variant's cases are steps. */
static const type *fields_within(path_update *update, const type *type) {
    update->indirect |= type->tag != TYPE_RECORD;
    for (int depth = 0; depth < KIN_MAX_TYPE_DEPTH && type_element(type); depth++)
        type = type_element(type);
    if (type->tag == TYPE_RECORD || type->tag == TYPE_VARIANT) return type;
    reading_error(update->reading, update->at, "%s has no fields to rename",
                  buffer_string(&update->path));
    return NULL;
}

/* The enum or the variant that a type is, or has as its keys or elements. Of several, it is the
 * first that has the new value. */
static const type *values_within(path_update *update, const type *within) {
    const type *found = NULL;
    for (int depth = 0; within && depth <= KIN_MAX_TYPE_DEPTH; depth++) {
        const type *choice = within->tag == TYPE_MAP ? within->fields->type : within;
        if (type_is(choice, TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_VARIANT))) {
            if (names_find(&choice->names, update->new_value) != NOT_FOUND) return choice;
            if (!found) found = choice;
        }
        within = type_element(within);
    }
    if (!found)
        reading_error(update->reading, update->at, "%s has no enum values or cases to rename",
                      buffer_string(&update->path));
    return found;
}

/* Takes one step down from `record`, or from the schema if that is NULL. The path ends in the
 * step's name, at `start`, which becomes its new name. */
static const type *step_down(path_update *update, const type *record, size_t start) {
    const schema *schema = update->reading->context.schema;
    const char *path = buffer_string(&update->path), *name = path + start;
    rename_sort sort = record ? RENAME_FIELD : RENAME_COMPONENT;
    const names *known = new_names(&update->reading->context, sort, record);
    const rename_entry *entry = find_entry(update->renames, sort, path);
    uint32_t number = entry ? NOT_FOUND : names_find(known, name);
    const type *named =
        record || entry || number != NOT_FOUND ? NULL : schema_find_type(schema, name);
    update->indirect |= named != NULL;
    if (named) return named;

    if (entry && entry->final && !(record && is_move(entry))) /* a bad chain has its own error */
        number = names_find(known, own_name(sort, entry->final));
    else if (update->may_be_gone && number == NOT_FOUND &&
             (entry || names_find_loosely(known, name) == NOT_FOUND))
        update->gone = true;
    else if (!entry)
        number = reading_name(update->reading, update->at, name, known, nouns[sort]);
    if (number == NOT_FOUND) return NULL;

    buffer_cut(&update->path, start);
    if (!buffer_add_string(&update->path, known->at[number])) return NULL;
    return record ? record->fields[number].type : schema->components.at[number].type;
}

/* Returns the type that has the path's end. NULL if that is cut or gone, or after an error. */
static const type *update_path(path_update *update, const char *written) {
    const type *record = NULL;
    buffer *path = &update->path;
    for (const char *dot; (dot = strchr(written, '.')); written = dot + 1) {
        size_t start = path->size;
        if (!buffer_add(path, written, (size_t)(dot - written))) return NULL;
        record = step_down(update, record, start);
        if (update->gone) buffer_add_string(path, dot);
        if (!record) return NULL;
        record = update->new_value && !strchr(dot + 1, '.') ? values_within(update, record)
                                                            : fields_within(update, record);
        if (!record || !buffer_add(path, ".", 1)) return NULL;
    }
    return buffer_add_string(path, written) ? record : NULL;
}

/* Links a target that is a path. Only a field that a component has once can leave its record. */
static bool link_target(renames *renames, const path_update *source, rename_entry *entry) {
    heap *heap = source->path.heap;
    path_update target = {source->reading, renames, entry->to_at, source->new_value,
                          .path.heap = heap};
    entry->to_record = update_path(&target, entry->to);
    const char *path =
        entry->to_record ? arena_string(heap, &renames->arena, buffer_string(&target.path)) : NULL;
    buffer_free(&target.path);
    if (!path) return false;
    if (!are_siblings(entry->from, path) &&
        (entry->is_value || source->indirect || target.indirect))
        return reading_error(source->reading, entry->to_at, "%s \"%s\" cannot move to \"%s\": %s",
                             entry_noun(RENAME_FIELD, entry), entry->from, entry->to,
                             entry->is_value ? "a value stays within its type"
                                             : "both paths must begin with a component, and go "
                                               "through records alone");
    entry->to = path;
    return true;
}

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
    if (entry && is_move(entry)) return NULL;
    return entry ? own_name(RENAME_FIELD, entry->final) : name;
}

const char *renames_move(const renames *renames, const char *path) {
    const rename_entry *entry = find_entry(renames, RENAME_FIELD, path);
    return entry && is_move(entry) ? entry->final : NULL;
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
