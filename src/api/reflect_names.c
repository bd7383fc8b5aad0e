/* Listing what a world defines, and what a subject has. */
#include "api/reflect.h"

typedef struct name_array {
    const char **at;
    size_t capacity, count;
} name_array;

static void list_name(name_array *out, const char *name) {
    if (out->at && out->count < out->capacity) out->at[out->count] = name;
    out->count++;
}

static void list_names(name_array *out, const names *set) {
    for (uint32_t i = 0; i < set->count; i++)
        if (set->at[i]) list_name(out, set->at[i]);
}

size_t kin_names(const kin_world *world, kin_listing listing, const char **names, size_t capacity) {
    const state *state = &world->state;
    const store *store = &state->store;
    name_array out = {names, capacity, 0};
    switch (listing) {
    case KIN_ALL_COMPONENTS: list_names(&out, &store->schema.component_names); break;
    case KIN_ALL_KINDS: list_names(&out, &store->schema.kind_names); break;
    case KIN_ALL_TYPES: list_names(&out, &store->schema.type_names); break;
    case KIN_ALL_TABLES: list_names(&out, &state->catalog.table_ids); break;
    case KIN_ALL_MAPS: list_names(&out, &state->catalog.map_ids); break;
    case KIN_ALL_LAYERS: list_names(&out, &state->layers.ids); break;
    case KIN_ALL_PROTOTYPES:
        PROTOS_EACH (number, store) list_name(&out, proto_id(store, *number));
        break;
    case KIN_ALL_LABELS:
        for (uint32_t i = 0; i < state->labels.entities.count; i++)
            if (store_alive(store, state->labels.entities.at[i]))
                list_name(&out, state->labels.names.at[i]);
        break;
    }
    return out.count;
}

size_t kin_packs(const kin_world *world, kin_pack_info *packs, size_t capacity) {
    const heading *heading = &world->state.heading;
    for (size_t i = 0; packs && i < heading->packs.count && i < capacity; i++)
        packs[i] = heading->packs.at[i];
    return heading->packs.count;
}

/* Lists what a subject has, or else what it has removed. It asks only about the components that its
 * prototype has, and those that an entity near it overrides, however many the schema has. */
static size_t list_components(const store *store, kin_subject subject, bool removed,
                              name_array out) {
    if (!subject_exists(store, subject) || (removed && subject_is_proto(subject))) return 0;
    uint32_t slot = kin_slot((kin_entity){subject}), count = store->head.column_count;
    bool is_proto = subject_is_proto(subject);
    const row *shown = store->protos.at[is_proto ? subject : store_base(store, slot)].shown;
    uint64_t overridden = is_proto ? 0 : store->head.overrides[slot / KIN_GROUP_];
    for (uint32_t base = 0, next = 0; base < count; base += 64) {
        uint64_t bits = overridden;
        while (next < shown->count && shown->entries[next].component < base + 64)
            bits |= bit_of(shown->entries[next++].component);
        for (; bits; bits &= bits - 1) {
            uint32_t i = base + (uint32_t)kin_lowest_bit_(bits);
            if (i < count && (removed ? store_ownership(store, slot, i) == REMOVED
                                      : subject_get(store, subject, i) != NULL))
                list_name(&out, store_component(store, i)->name);
        }
    }
    return out.count;
}

size_t kin_components_of(const kin_world *world, kin_subject subject, const char **names,
                         size_t capacity) {
    return list_components(&world->state.store, subject, false, (name_array){names, capacity, 0});
}

size_t kin_removals_of(const kin_world *world, kin_subject entity, const char **names,
                       size_t capacity) {
    return list_components(&world->state.store, entity, true, (name_array){names, capacity, 0});
}

const char *kin_kind_name(const kin_world *world, kin_subject subject) {
    const store *store = &world->state.store;
    if (!subject_exists(store, subject)) return "";
    kin_subject proto =
        subject_is_proto(subject) ? subject : store_parent(store, kin_slot((kin_entity){subject}));
    uint32_t kind = store->protos.at[proto].shown->kind;
    return kind ? store->schema.kinds.at[kind - 1].name : "";
}

size_t kin_requirements(const kin_world *world, const char *kind, const char **names,
                        size_t capacity) {
    const schema *schema = &world->state.store.schema;
    uint32_t number = kind ? names_find(&schema->kind_names, kind) : NOT_FOUND;
    name_array out = {names, capacity, 0};
    for (uint32_t i = 0; number != NOT_FOUND && i < schema->kinds.at[number].count; i++)
        list_name(&out, schema->components.at[schema->kinds.at[number].requires[i]].name);
    return out.count;
}

size_t kin_diagnostics(const kin_world *world, kin_severity severity, kin_diagnostic *diagnostics,
                       size_t capacity) {
    static const kin_diagnostic no_memory = {"", "out of memory", 0, 0};
    bool errors = severity == KIN_ERRORS;
    if (!diagnostics) capacity = 0;
    if (!*(errors ? kin_error(world) : kin_warnings(world))) return 0;
    if (errors && world->error_status == KIN_ERR_MEMORY) {
        if (capacity) *diagnostics = no_memory;
        return 1;
    }
    const report_lines *lines = errors ? &world->error_lines : &world->warning_lines;
    for (size_t i = 0; i < lines->count && i < capacity; i++) {
        position at = lines->at[i].at;
        diagnostics[i] =
            (kin_diagnostic){at.path ? at.path : "", lines->at[i].message, at.line, at.column};
    }
    return lines->count;
}
