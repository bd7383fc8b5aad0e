/* Between the two passes: each definition gets its number, and each patch its target. */
#include "pack/definitions.h"

static const char *noun_of(section section) {
    static const char *const nouns[] = {"type",  "component",       "kind",  "prototype", "table",
                                        "level", "appearance pool", "layer", "legend"};
    return nouns[section];
}

static const names *ids_of(const state *state, section section) {
    switch (section) {
    case SECTION_TABLES: return &state->catalog.table_ids;
    case SECTION_MAPS: return &state->catalog.map_ids;
    case SECTION_POOLS: return &state->looks.pool_ids;
    case SECTION_LAYERS: return &state->layers.ids;
    case SECTION_LEGENDS: return &state->catalog.legend_ids;
    default: return &state->store.proto_ids;
    }
}

static uint32_t add_prototype(store *store, const definition *definition, const names *claims) {
    uint32_t claimed = claims ? names_find(claims, definition->id) : NOT_FOUND;
    uint32_t number = proto_add(store, claimed, definition->id);
    if (!number) return NOT_FOUND;
    store->protos.at[number].at = definition->at;
    store->protos.at[number].anew = definition->anew;
    return number;
}

/* Components and kinds get their numbers as they are read. */
static uint32_t add_definition(state *state, section section, const definition *definition,
                               const names *claims) {
    switch (section) {
    case SECTION_PROTOTYPES: return add_prototype(&state->store, definition, claims);
    case SECTION_TABLES: return catalog_add_table(state, definition->id, definition->at);
    case SECTION_MAPS: return catalog_add_map(state, definition->id, definition->at);
    case SECTION_POOLS: return looks_add_pool(state, definition->id, definition->at);
    case SECTION_LAYERS:
        return layer_types_add(state->store.heap, &state->layers, definition->id, TYPE_U8);
    case SECTION_LEGENDS: return catalog_add_legend(state, definition->id, definition->at);
    default: return 0;
    }
}

static void report_duplicate_id(reading *reading, section section, const definition *first,
                                const definition *second) {
    const char *advice = "";
    if (first->patch || second->patch)
        advice = "; a file has each id once, so merge the two";
    else if (second->replaces)
        advice = "; \"replace\" is for an id from an earlier pack";
    else if (first->replaces && first->file->pack != second->file->pack)
        advice = "; the pack that replaces it must come after this one";
    else if (first->input != second->input && section >= SECTION_PROTOTYPES &&
             section != SECTION_LAYERS)
        advice = "; to change that one, add \"patch\": true";
    reading_error(reading, second->at, "%s \"%s\" is a duplicate: it is already %s at %s:%u:%u%s",
                  noun_of(section), second->id, first->patch ? "patched" : "defined",
                  first->at.path, first->at.line, first->at.column, advice);
}

/* Whether a `replace` in one file does away with what another says. Within a pack, only a file with
 * `when` can. */
static bool supersedes(const data_file *file, const data_file *other) {
    return other->rank < file->rank && (other->pack != file->pack || file->when.count);
}

static position *position_of(state *state, section section, uint32_t number) {
    switch (section) {
    case SECTION_TABLES: return &state->catalog.tables.at[number].at;
    case SECTION_MAPS: return &state->catalog.maps.at[number].at;
    case SECTION_LEGENDS: return &state->catalog.legends.at[number].at;
    case SECTION_PROTOTYPES: return &state->store.protos.at[number].at;
    default: return NULL;
    }
}

/* One section's definitions, by index. */
typedef struct declared_ids {
    hashmap by_id;    /* the one that stands; and with its input as the seed, that file's own */
    hashmap replaced; /* by number: the last to replace another */
} declared_ids;

static void take_place_of(definitions *definitions, section section, definition *old,
                          uint32_t index, declared_ids *declared) {
    definition *definition = &definitions->of[section].at[index];
    old->dropped = true;
    definition->number = old->number;
    position *at = position_of(definitions->state, section, old->number);
    if (at) *at = definition->at;
    hashmap_put(definitions->state->store.heap, &declared->replaced, old->number, index);
}

/* A definition is a duplicate of any other with its id, unless it replaces that. A patch is one
 * only within its own file, where the id is a duplicate key. */
static void declare_definition(definitions *definitions, section section, uint32_t index,
                               declared_ids *declared, const names *claims) {
    heap *heap = definitions->state->store.heap;
    definition *all = definitions->of[section].at, *definition = &all[index];
    uint64_t anywhere = hash_string(definition->id, 0);
    uint64_t here = anywhere + (uintptr_t)definition->input;
    uint32_t earlier = definition->patch ? NOT_FOUND : hashmap_get(&declared->by_id, anywhere);
    if (earlier == NOT_FOUND) earlier = hashmap_get(&declared->by_id, here);
    struct definition *old =
        earlier != NOT_FOUND && strcmp(all[earlier].id, definition->id) == 0 ? &all[earlier] : NULL;
    if (old && !(definition->replaces && supersedes(definition->file, old->file))) {
        report_duplicate_id(&definitions->reading, section, old, definition);
        return;
    }
    if (!hashmap_put(heap, &declared->by_id, here, index) ||
        (!definition->patch && !hashmap_put(heap, &declared->by_id, anywhere, index)))
        return;
    if (old)
        take_place_of(definitions, section, old, index, declared);
    else
        definition->number =
            definition->patch ? 0 : add_definition(definitions->state, section, definition, claims);
}

static void find_target(definitions *definitions, section section, definition *patch) {
    reading *reading = &definitions->reading;
    const names *ids = ids_of(definitions->state, section);
    if (patch->patch == PATCH_IF_PRESENT && names_find(ids, patch->id) == NOT_FOUND &&
        !(section == SECTION_PROTOTYPES ? reading_can_follow(reading, patch->id)
                                        : names_find_loosely(ids, patch->id) != NOT_FOUND)) {
        patch->number = NOT_FOUND;
        return;
    }
    bool renamed = section == SECTION_PROTOTYPES &&
                   names_find_loosely(ids, patch->id) == NOT_FOUND &&
                   reading_can_follow(reading, patch->id);
    reading->subject = renamed ? NULL : "cannot patch";
    patch->number = reading_name(reading, patch->at, patch->id, ids, noun_of(section));
    reading->subject = NULL;
}

static void declare_section(definitions *definitions, section section, const names *claims) {
    heap *heap = definitions->state->store.heap;
    definition *all = definitions->of[section].at;
    declared_ids declared = {0};
    for (uint32_t i = 0; i < definitions->of[section].count && !heap->failed; i++) {
        if (reading_check_id(&definitions->reading, all[i].at, all[i].id, noun_of(section)))
            declare_definition(definitions, section, i, &declared, claims);
        if (all[i].number == NOT_FOUND) definitions_lose(definitions, &all[i]);
    }
    VEC_EACH (definition, patch, &definitions->of[section]) {
        if (!patch->patch || patch->number == NOT_FOUND || section < SECTION_PROTOTYPES) continue;
        find_target(definitions, section, patch);
        uint32_t last = hashmap_get(&declared.replaced, patch->number);
        patch->dropped = last != NOT_FOUND && supersedes(all[last].file, patch->file);
    }
    hashmap_free(heap, &declared.by_id);
    hashmap_free(heap, &declared.replaced);
}

bool definitions_declare(definitions *definitions, const names *claims) {
    for (int section = 0; section < SECTION_COUNT; section++)
        declare_section(definitions, (enum section)section, claims);
    return !definitions->state->store.heap->failed;
}
