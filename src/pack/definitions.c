#include "pack/definitions.h"

#include "base/sort.h"
#include "pack/clashes.h"

#include <string.h>

static bool can_be_replaced(section section) {
    return section >= SECTION_PROTOTYPES && section != SECTION_POOLS && section != SECTION_LAYERS;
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
        if (reading_errors(&reading) != errors) definitions_lose(definitions, definition);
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
            definitions_lose(definitions, noted);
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
            definitions_lose(definitions, definition);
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
