#include "pack/definitions.h"

#include "base/sort.h"
#include "pack/clashes.h"

#include <string.h>

static const char *noun_of(section section) {
    static const char *const nouns[] = {"type",  "component",       "kind",  "prototype", "table",
                                        "level", "appearance pool", "layer", "legend"};
    return nouns[section];
}

static bool can_be_replaced(section section) {
    return section >= SECTION_PROTOTYPES && section != SECTION_POOLS && section != SECTION_LAYERS;
}

/* For a definition that an error keeps from being added. */
static void lose(definitions *definitions, const definition *definition) {
    unread_add(definitions->state->store.heap, &definitions->unread, definition->id);
}

/* ---- The first pass -------------------------------------------------------------------------- */

bool enter_object(const reading *reading, json_reader *scan, const input *input, const char *what) {
    static const char *const found[] = {"nothing",  "null",   "a boolean", "a number",
                                        "a string", "a list", "an object"};
    json_type type = json_peek(scan);
    if (type == JSON_OBJECT) return json_enter(scan);
    json_location location = json_here(scan);
    if (json_skip(scan))
        report_error(reading->report, reading->status,
                     (position){input->path, location.line, location.column},
                     "%s: wanted an object, found %s", what, found[type]);
    return false;
}

/* Letter case and surrounding spaces aside. Most keys differ at once. */
static bool key_spells(const char *key, const char *word) {
    if ((*key | 0x20) != *word && (unsigned char)*key > ' ') return false;
    return names_find_loosely(&(names){.at = &word, .count = 1}, key) != NOT_FOUND;
}

/* An object or null under that key is for a component. */
static bool is_at_replace(json_reader *scan) {
    return key_spells(scan->key, "replace") && json_peek(scan) != JSON_OBJECT &&
           json_peek(scan) != JSON_NULL;
}

static patching read_patching(reading *reading, const json_node *node) {
    const char *words[] = {"false", "true", "if_present"};
    names choices = {.at = words, .count = COUNT_OF(words)};
    if (json_type_of(node) == JSON_BOOL) return json_is_true(node) ? PATCH : NOT_A_PATCH;
    const char *word = json_string_of(node);
    if (word && names_find_loosely(&choices, word) != NOT_FOUND)
        return (patching)reading_reference(reading, node, &choices, "patch");
    reading_unwanted(reading, node, "patch", "true, false or \"if_present\"");
    return PATCH_IF_PRESENT;
}

/* Passes over a definition, looking only at its "patch" and "replace". */
static void skim(definitions *definitions, section section, json_reader *scan,
                 definition *definition) {
    bool replaceable = definition->file && can_be_replaced(section);
    json_enter(scan);
    while (json_next(scan)) {
        bool at_patch = key_spells(scan->key, "patch");
        if (!at_patch && !(replaceable && is_at_replace(scan))) {
            json_skip(scan);
            continue;
        }
        reading reading = definitions->reading;
        reading.json = scan;
        reading.subject = definition->id;
        const json_node *node = json_take(scan);
        uint32_t errors = reading_errors(&reading);
        if (!node) return;
        if (at_patch)
            definition->patch = read_patching(&reading, node);
        else if (!reading_bool(&reading, node, "replace", &definition->replaces))
            definition->replaces = true;
        if (definition->patch && definition->replaces)
            definition->replaces = reading_error(&reading, reading_at(&reading, node),
                                                 "wanted \"patch\" or \"replace\", found both");
        if (reading_errors(&reading) != errors) lose(definitions, definition);
    }
}

bool definitions_note(definitions *definitions, section section, const char *key, json_reader *scan,
                      const input *input) {
    heap *heap = definitions->state->store.heap;
    if (!enter_object(&definitions->reading, scan, input, key)) return false;
    while (!heap->failed && json_next(scan)) {
        if (is_comment_key(scan->key)) {
            json_skip(scan);
            continue;
        }
        definition definition = {
            .at = scan->key_at, .input = input, .file = definitions->file, .number = NOT_FOUND};
        definition.id = arena_string(heap, &definitions->arena, scan->key);
        if (!definition.id) break;
        bool patchable = section != SECTION_KINDS && json_peek(scan) == JSON_OBJECT;
        definition.location = json_here(scan);
        if (patchable)
            skim(definitions, section, scan, &definition);
        else
            json_skip(scan);
        if (!scan->failed && vec_push(heap, &definitions->of[section], definition))
            definitions->noted_to = definition.location.offset;
    }
    return true;
}

void definitions_forget(definitions *definitions, const input *input) {
    for (int section = 0; section < SECTION_COUNT; section++)
        while (definitions->of[section].count &&
               vec_last(&definitions->of[section])->input == input)
            definitions->of[section].count--;
    definitions->noted_to = 0;
}

bool definitions_only_patch(const definitions *definitions, const input *input) {
    bool any = false;
    for (int section = 0; section < SECTION_COUNT; section++)
        for (uint32_t i = definitions->of[section].count; i-- > 0;) {
            const definition *definition = &definitions->of[section].at[i];
            if (definition->input != input) break;
            if (!definition->patch) return false;
            any = true;
        }
    return any;
}

static int compare_file_ranks(const void *user, const void *first, const void *second) {
    (void)user;
    const definition *a = first, *b = second;
    return (a->file->rank > b->file->rank) - (a->file->rank < b->file->rank);
}

bool definitions_sort(definitions *definitions) {
    for (int section = 0; section < SECTION_COUNT; section++) {
        definition *all = definitions->of[section].at;
        uint32_t count = 0;
        VEC_EACH (const definition, noted, &definitions->of[section])
            if (!noted->file->left_out) all[count++] = *noted;
        definitions->of[section].count = count;
        if (!sort_items(definitions->state->store.heap, all, count, sizeof *all, compare_file_ranks,
                        NULL))
            return false;
    }
    return true;
}

/* ---- Declaring ids --------------------------------------------------------------------------- */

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
        if (all[i].number == NOT_FOUND) lose(definitions, &all[i]);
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

/* ---- The second pass ------------------------------------------------------------------------- */

static const json_node *take_definition(definitions *definitions, const definition *definition) {
    if (definition->number == NOT_FOUND || definitions->state->store.heap->failed) return NULL;
    json_seek(definitions->reading.json, definition->input, definition->location);
    definitions->reading.subject = definition->id;
    return json_take(definitions->reading.json);
}

/* Types and components refer to one another, so their trees are all kept until they are read. */
static bool read_declarations(definitions *definitions) {
    store *store = &definitions->state->store;
    VEC(declaration) all = {0};
    for (section section = SECTION_TYPES; section <= SECTION_COMPONENTS; section++)
        VEC_EACH (const definition, noted, &definitions->of[section]) {
            const json_node *node = take_definition(definitions, noted);
            json_tree *tree = node && vec_reserve(store->heap, &all, 1)
                                  ? json_keep(definitions->reading.json)
                                  : NULL;
            if (tree)
                all.at[all.count++] = (declaration){
                    noted->id, noted->at, tree, node, noted->patch, section == SECTION_COMPONENTS};
        }
    bool read = !store->heap->failed &&
                schema_read(&definitions->reading, &store->schema, all.at, all.count);
    VEC_EACH (const declaration, declared, &all) json_release((json_tree *)declared->tree);
    vec_free(store->heap, &all);
    VEC_EACH (const definition, noted, &definitions->of[SECTION_COMPONENTS])
        if (!noted->patch && names_find(&store->schema.component_names, noted->id) == NOT_FOUND)
            lose(definitions, noted);
    return read;
}

bool definitions_read_schema(definitions *definitions) {
    store *store = &definitions->state->store;
    reading *reading = &definitions->reading;
    if (!read_declarations(definitions)) return false;
    VEC_EACH (const definition, definition, &definitions->of[SECTION_KINDS]) {
        const json_node *node = take_definition(definitions, definition);
        if (node) kind_read(reading, &store->schema, definition->id, definition->at, node);
        if (names_find(&store->schema.kind_names, definition->id) == NOT_FOUND)
            lose(definitions, definition);
    }
    reading->subject = NULL;
    return !store->heap->failed && store_fit_schema(store);
}

static bool has_manifest(const definitions *definitions, const definition *definition) {
    return definition->file && definition->number != NOT_FOUND &&
           definitions->order->packs.at[definition->file->pack].manifest.id;
}

/* By number: the one pack with a manifest that patches or replaces it, or SEVERAL_PACKS. */
enum { SEVERAL_PACKS = INT32_MAX };

static hashmap find_contested(const definitions *definitions, section section) {
    hashmap packs = {0};
    for (int changes = 1; changes >= 0; changes--)
        VEC_EACH (const definition, definition, &definitions->of[section]) {
            if ((definition->patch || definition->replaces) != changes ||
                !has_manifest(definitions, definition))
                continue;
            uint32_t pack = definition->file->pack, other = hashmap_get(&packs, definition->number);
            if (other == NOT_FOUND ? changes : other != pack)
                hashmap_put(definitions->state->store.heap, &packs, definition->number,
                            other == NOT_FOUND ? pack : SEVERAL_PACKS);
        }
    return packs;
}

/* One that is dropped is read only for what it would have set, and in silence. */
static void read_contested(definitions *definitions, section section, const definition *definition,
                           definition_reader *read, clash_finder *finder) {
    state *state = definitions->state;
    reading *reading = &definitions->reading;
    const json_node *node = take_definition(definitions, definition);
    if (!node) return;
    if (section != SECTION_PROTOTYPES) {
        if (!definition->dropped) read(reading, state, definition->number, node, definition->patch);
        clashes_note(finder, definition, node, NULL);
        return;
    }
    proto *proto = &state->store.protos.at[definition->number];
    const struct proto before = *proto;
    reading->muted += definition->dropped;
    read(reading, state, definition->number, node, definition->patch);
    reading->muted -= definition->dropped;
    edit_list added = {.count = proto->edits.count - before.edits.count};
    if (added.count) added.at = proto->edits.at + before.edits.count;
    clashes_note(finder, definition, node, &added);
    if (!definition->dropped) return;
    proto_free(state->store.heap, proto);
    *proto = before;
}

typedef enum read_round { ROUND_DROPPED, ROUND_DEFINITIONS, ROUND_PATCHES, ROUNDS } read_round;

static read_round round_of(const definition *definition) {
    if (definition->dropped) return ROUND_DROPPED;
    return definition->patch ? ROUND_PATCHES : ROUND_DEFINITIONS;
}

static void read_section(definitions *definitions, section section, definition_reader *read) {
    reading *reading = &definitions->reading;
    clash_finder finder = {.order = definitions->order, .reading = reading};
    hashmap contested = find_contested(definitions, section);
    for (read_round round = ROUND_DROPPED; round < ROUNDS; round++)
        VEC_EACH (const definition, definition, &definitions->of[section]) {
            if (round_of(definition) != round) continue;
            if (hashmap_get(&contested, definition->number) == SEVERAL_PACKS &&
                has_manifest(definitions, definition)) {
                read_contested(definitions, section, definition, read, &finder);
            } else if (!definition->dropped) {
                const json_node *node = take_definition(definitions, definition);
                if (node)
                    read(reading, definitions->state, definition->number, node, definition->patch);
            }
        }
    reading->subject = NULL;
    clashes_finish(&finder);
    hashmap_free(reading->context.heap, &contested);
}

bool definitions_read_rest(definitions *definitions, definition_reader *read_prototype) {
    read_section(definitions, SECTION_PROTOTYPES, read_prototype);
    read_section(definitions, SECTION_TABLES, table_read);
    read_section(definitions, SECTION_LEGENDS, legend_read);
    read_section(definitions, SECTION_LAYERS, layer_type_read);
    read_section(definitions, SECTION_MAPS, level_map_read);
    read_section(definitions, SECTION_POOLS, appearances_read);
    return !definitions->state->store.heap->failed;
}

void definitions_free(definitions *definitions) {
    heap *heap = definitions->state->store.heap;
    for (int section = 0; section < SECTION_COUNT; section++)
        vec_free(heap, &definitions->of[section]);
    unread_free(heap, &definitions->unread);
    arena_free(heap, &definitions->arena);
}
