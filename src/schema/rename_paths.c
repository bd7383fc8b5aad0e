#include "schema/rename_paths.h"

/* Whether the paths of two fields lead into one record. */
static bool are_siblings(const char *a, const char *b) {
    size_t prefix = (size_t)(own_name(RENAME_FIELD, a) - a);
    return strncmp(a, b, prefix) == 0 && own_name(RENAME_FIELD, b) == b + prefix;
}

bool rename_is_move(const rename_entry *entry) {
    return entry->final && !are_siblings(entry->from, entry->final);
}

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
    const names *known = record ? &record->names : &schema->component_names;
    const rename_entry *entry = find_entry(update->renames, sort, path);
    uint32_t number = entry ? NOT_FOUND : names_find(known, name);
    const type *named =
        record || entry || number != NOT_FOUND ? NULL : schema_find_type(schema, name);
    update->indirect |= named != NULL;
    if (named) return named;

    if (entry && entry->final &&
        !(record && rename_is_move(entry))) /* a bad chain has its own error */
        number = names_find(known, own_name(sort, entry->final));
    else if (update->may_be_gone && number == NOT_FOUND &&
             (entry || names_find_loosely(known, name) == NOT_FOUND))
        update->gone = true;
    else if (!entry)
        number =
            reading_name(update->reading, update->at, name, known, record ? "field" : "component");
    if (number == NOT_FOUND) return NULL;

    buffer_cut(&update->path, start);
    if (!buffer_add_string(&update->path, known->at[number])) return NULL;
    return record ? record->fields[number].type : schema->components.at[number].type;
}

const type *update_path(path_update *update, const char *written) {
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

bool link_target(renames *renames, const path_update *source, rename_entry *entry) {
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
                             entry->is_value ? "value" : "field", entry->from, entry->to,
                             entry->is_value ? "a value stays within its type"
                                             : "both paths must begin with a component, and go "
                                               "through records alone");
    entry->to = path;
    return true;
}
