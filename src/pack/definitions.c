#include "pack/definitions.h"

#include "base/sort.h"

#include <string.h>

static const char *noun_of(section section) {
    static const char *const nouns[] = {"type",  "component", "kind",           "prototype",
                                        "table", "level",     "appearance pool"};
    return nouns[section];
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

static bool is_patch_key(const char *key) {
    const char *patch = "patch";
    return names_find_loosely(&(names){.at = &patch, .count = 1}, key) != NOT_FOUND;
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

/* Passes over a definition, looking only at its "patch". */
static void skim(definitions *definitions, json_reader *scan, definition *definition) {
    json_enter(scan);
    while (json_next(scan)) {
        if (!is_patch_key(scan->key)) {
            json_skip(scan);
            continue;
        }
        reading reading = definitions->reading;
        reading.json = scan;
        reading.subject = definition->id;
        const json_node *node = json_take(scan);
        uint32_t errors = reading_errors(&reading);
        if (node) definition->patch = read_patching(&reading, node);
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
            skim(definitions, scan, &definition);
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
    default: return &state->store.proto_ids;
    }
}

static uint32_t add_prototype(store *store, const definition *definition, const names *claims) {
    uint32_t claimed = claims ? names_find(claims, definition->id) : NOT_FOUND;
    uint32_t number = proto_add(store, claimed, definition->id);
    if (!number) return NOT_FOUND;
    store->protos.at[number].at = definition->at;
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
    default: return 0;
    }
}

static void report_clash(reading *reading, section section, const definition *first,
                         const definition *second) {
    const char *advice = "";
    if (first->patch || second->patch)
        advice = "; a file has each id once, so merge the two";
    else if (first->input != second->input && section >= SECTION_PROTOTYPES &&
             section != SECTION_MAPS)
        advice = "; to change that one, add \"patch\": true";
    reading_error(reading, second->at, "%s \"%s\" is a duplicate: it is already %s at %s:%u:%u%s",
                  noun_of(section), second->id, first->patch ? "patched" : "defined",
                  first->at.path, first->at.line, first->at.column, advice);
}

/* A definition clashes with any other of its id. A patch clashes only within its own file, where
 * the id is a duplicate key. */
static bool clashes(definitions *definitions, section section, uint32_t index, hashmap *seen) {
    const definition *all = definitions->of[section].at, *definition = &all[index];
    uint64_t anywhere = hash_string(definition->id, 0);
    uint64_t here = hash_string(definition->id, (uintptr_t)definition->input);
    uint32_t earlier = definition->patch ? NOT_FOUND : hashmap_get(seen, anywhere);
    if (earlier == NOT_FOUND) earlier = hashmap_get(seen, here);
    if (earlier == NOT_FOUND || strcmp(all[earlier].id, definition->id) != 0) {
        heap *heap = definitions->state->store.heap;
        return !hashmap_put(heap, seen, here, index) ||
               (!definition->patch && !hashmap_put(heap, seen, anywhere, index));
    }
    report_clash(&definitions->reading, section, &all[earlier], definition);
    return true;
}

static void find_target(definitions *definitions, section section, definition *patch) {
    const names *ids = ids_of(definitions->state, section);
    if (patch->patch == PATCH_IF_PRESENT && names_find(ids, patch->id) == NOT_FOUND &&
        names_find_loosely(ids, patch->id) == NOT_FOUND) {
        patch->number = NOT_FOUND;
        return;
    }
    definitions->reading.subject = "cannot patch";
    patch->number =
        reading_name(&definitions->reading, patch->at, patch->id, ids, noun_of(section));
    definitions->reading.subject = NULL;
}

static void declare_section(definitions *definitions, section section, const names *claims) {
    heap *heap = definitions->state->store.heap;
    hashmap seen = {0};
    for (uint32_t i = 0; i < definitions->of[section].count && !heap->failed; i++) {
        definition *definition = &definitions->of[section].at[i];
        if (reading_check_id(&definitions->reading, definition->at, definition->id,
                             noun_of(section)) &&
            !clashes(definitions, section, i, &seen))
            definition->number =
                definition->patch ? 0
                                  : add_definition(definitions->state, section, definition, claims);
        if (definition->number == NOT_FOUND) lose(definitions, definition);
    }
    hashmap_free(heap, &seen);
    VEC_EACH (definition, definition, &definitions->of[section])
        if (definition->patch && definition->number != NOT_FOUND && section >= SECTION_PROTOTYPES)
            find_target(definitions, section, definition);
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

static void read_section(definitions *definitions, section section, definition_reader *read) {
    for (int patches = 0; patches <= 1; patches++)
        VEC_EACH (const definition, definition, &definitions->of[section]) {
            if ((definition->patch != NOT_A_PATCH) != patches) continue;
            const json_node *node = take_definition(definitions, definition);
            if (node)
                read(&definitions->reading, definitions->state, definition->number, node, patches);
        }
    definitions->reading.subject = NULL;
}

bool definitions_read_rest(definitions *definitions, definition_reader *read_prototype) {
    read_section(definitions, SECTION_PROTOTYPES, read_prototype);
    read_section(definitions, SECTION_TABLES, table_read);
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
