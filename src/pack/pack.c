#include "pack/pack.h"

#include "base/utf8.h"
#include "pack/old_ids.h"
#include "rogue/kits.h"
#include "json/indent.h"

#include <string.h>

/* The keys of a file that hold no definitions. */
enum { SECTION_RENAMES = SECTION_COUNT, SECTION_MANIFEST, SECTION_WHEN };

typedef struct pack_reader {
    state *state;
    const store *old;
    renames *renames;
    definitions definitions;
    json_reader json;
    load_order order;
    hashmap listed;
    hashmap patch_files; /* from the hash of a text that holds patches alone, to its file */
} pack_reader;

kin_entity presumed_entity(uint64_t uid) {
    return (kin_entity){uid ? uid << KIN_SLOT_BITS_ | ((uid - 1) & KIN_SLOT_MASK_) : 0};
}

static kin_entity find_entity(void *user, uint64_t uid) {
    const pack_reader *reader = user;
    if (!reader->old) return KIN_NO_ENTITY;
    kin_entity found =
        uid < reader->old->head.next_uid ? store_find(reader->old, uid) : KIN_NO_ENTITY;
    return found.bits ? found : presumed_entity(uid);
}

static const char *find_final_id(void *user, const char *id) {
    const pack_reader *reader = user;
    return renames_final(reader->renames, RENAME_PROTOTYPE, id);
}

static void note_unread(pack_reader *reader, const input *input, uint64_t from, uint64_t to) {
    unread_add_keys(reader->state->store.heap, &reader->definitions.unread, input->text + from,
                    input->text + to);
}

/* One that is unknown may be misspelt, or may be a definition that has strayed from its section. */
static void skip_section(pack_reader *reader, const input *input) {
    json_reader *json = &reader->json;
    uint64_t start = json_here(json).offset;
    if (!json_skip(json) || is_comment_key(json->key)) return;
    unread_add(reader->state->store.heap, &reader->definitions.unread, json->key);
    note_unread(reader, input, start, json_here(json).offset);
}

static void open_data_file(json_reader *json, report *report, const data_file *file) {
    json_open(json, report, &file->input,
              (json_options){.forgiving = true, .status = KIN_ERR_DATA});
}

/* Whether a key that is no section deserves an error of its own. A save has many such keys, and so
 * has a file with a bracket too many; each of those is one error, which is reported here. */
static bool is_data_file(const pack_reader *reader, data_file *file) {
    report *report = reader->state->store.report;
    if (!file->sections && strcmp(reader->json.key, "kindred") == 0)
        return report_error(report, KIN_ERR_DATA, reader->json.key_at,
                            "wanted a data file, found a save; keep saves outside the packs");
    if (file->proven) return true;
    json_reader ahead;
    open_data_file(&ahead, report, file);
    file->proven = json_skip(&ahead) && json_finish(&ahead);
    json_close(&ahead);
    return file->proven;
}

static void note_manifest(pack_reader *reader, const json_node *node) {
    reading *reading = &reader->definitions.reading;
    data_pack *pack = vec_last(&reader->order.packs);
    const manifest first = pack->manifest;
    uint32_t errors = reading_errors(reading);
    manifest_read(reading, &reader->order.arena, node, &pack->manifest);
    if (first.id && reading_errors(reading) == errors)
        reading_error(reading, pack->manifest.at,
                      "a pack has one manifest, found \"%s\" here and \"%s\" at %s:%u:%u; give "
                      "each pack as a path of its own",
                      pack->manifest.id, first.id, first.at.path, first.at.line, first.at.column);
    pack->damaged |= reading_errors(reading) != errors;
}

/* Renames are read later, and only if the file counts. */
static void note_setting(pack_reader *reader, data_file *file, uint32_t section) {
    reading *reading = &reader->definitions.reading;
    json_reader *json = &reader->json;
    if (section == SECTION_RENAMES) {
        json_location start = json_here(json);
        if (json_skip(json)) file->renames = start;
        return;
    }
    if (file->sections >> SECTION_MANIFEST & file->sections >> SECTION_WHEN & 1)
        reading_error(reading, json->key_at,
                      "a file with the manifest always counts, so it cannot have \"when\"");
    const json_node *node = json_take(json);
    if (node && section == SECTION_MANIFEST) note_manifest(reader, node);
    if (node && section == SECTION_WHEN)
        file->when = mentions_read(reading, &reader->order.arena, node, "when");
}

/* False if the file is to be read no further. */
static bool note_section(pack_reader *reader, data_file *file) {
    const char *keys[] = {"types",       "components", "kinds",   "prototypes", "tables", "levels",
                          "appearances", "layers",     "legends", "renames",    "pack",   "when"};
    const names sections = {.at = keys, .count = COUNT_OF(keys)};
    const input *input = &file->input;
    json_reader *json = &reader->json;
    reading *reading = &reader->definitions.reading;
    uint32_t section = names_find(&sections, json->key);
    if (section == NOT_FOUND && !is_comment_key(json->key)) {
        if (!is_data_file(reader, file)) return false;
        section = reading_name(reading, json->key_at, json->key, &sections, "section");
    }
    if (section == NOT_FOUND) {
        skip_section(reader, input);
        return true;
    }
    if (file->sections >> section & 1)
        reading_error(reading, json->key_at, "duplicate key \"%s\": a file has each section once",
                      keys[section]);
    file->sections |= 1U << section;

    uint64_t start = json_here(json).offset;
    if (section >= SECTION_COUNT)
        note_setting(reader, file, section);
    else if (!definitions_note(&reader->definitions, (enum section)section, keys[section], json,
                               input))
        note_unread(reader, input, start, json_here(json).offset);
    return true;
}

/* False if an error has ended the file early. */
static bool note_file(pack_reader *reader, data_file *file) {
    const reading *reading = &reader->definitions.reading;
    json_reader *json = &reader->json;
    reader->definitions.noted_to = 0;
    reader->definitions.file = file;
    json_close(json);
    open_data_file(json, reading->report, file);
    if (json_peek(json) == JSON_NONE) return !json->failed;
    if (!enter_object(reading, json, &file->input, "a data file")) return false;
    while (json_next(json))
        if (!note_section(reader, file) || reading->context.heap->failed) return false;
    return json_finish(json);
}

/* What comes before a syntax error still counts, unless a stray bracket may have misplaced it. */
static void note_broken_file(pack_reader *reader, const input *input) {
    if (!brackets_pair_up(input->text, input->size))
        definitions_forget(&reader->definitions, input);
    note_unread(reader, input, reader->definitions.noted_to, input->size);
}

static bool copy_text(report *report, const char *path, const kin_source *memory, buffer *text) {
    if (memory->size <= KIN_MAX_FILE_SIZE) return buffer_add(text, memory->text, memory->size);
    return report_error(report, KIN_ERR_LIMIT, (position){.path = path},
                        "the file is larger than the limit of %d MiB", KIN_MAX_FILE_SIZE >> 20);
}

/* Sync tools leave such copies, and nothing else would show that the patches apply twice. */
static void leave_out_copy(pack_reader *reader, data_file *file) {
    if (file->sections & (1U << SECTION_RENAMES | 1U << SECTION_MANIFEST) ||
        !definitions_only_patch(&reader->definitions, &file->input))
        return;
    const store *store = &reader->state->store;
    uint64_t hash = hash_bytes(file->text.bytes, file->text.size, file->pack);
    uint32_t number = hashmap_get(&reader->patch_files, hash);
    if (number == NOT_FOUND) {
        hashmap_put(store->heap, &reader->patch_files, hash, reader->order.files.count - 1);
        return;
    }
    const data_file *first = reader->order.files.at[number];
    file->left_out = first->pack == file->pack && first->text.size == file->text.size &&
                     memcmp(first->text.bytes, file->text.bytes, file->text.size) == 0;
    if (file->left_out)
        report_warning(
            store->report, (position){.path = file->input.path},
            "this file is a copy of %s, so its patches apply once; delete one of the two",
            first->input.path);
}

/* `path` lasts as long as the state. */
static void add_data_file(pack_reader *reader, const char *path, const kin_source *memory) {
    store *store = &reader->state->store;
    load_order *order = &reader->order;
    data_file *file = arena_new(store->heap, &order->arena, 1, sizeof *file);
    if (!file || !vec_push(store->heap, &order->files, file)) return;
    *file = (data_file){.text.heap = store->heap, .pack = order->packs.count - 1};
    data_pack *pack = vec_last(&order->packs);
    pack->file_count++;

    bool read = memory ? copy_text(store->report, path, memory, &file->text)
                       : files_read(store->report, path, &file->text);
    if (!read) reader->definitions.unread.anything = pack->damaged = true;
    if (!read || !utf8_from_wide(&file->text)) return;
    file->input = input_from_memory(path, file->text.bytes, file->text.size);
    store->report->budget.limit += EXPANSION_PER_BYTE * (uint64_t)file->text.size;
    if (note_file(reader, file)) {
        leave_out_copy(reader, file);
    } else {
        note_broken_file(reader, &file->input);
        pack->damaged = true;
    }
}

static void add_pack(pack_reader *reader, const kin_source *pack) {
    store *store = &reader->state->store;
    load_order *order = &reader->order;
    if (!vec_push(store->heap, &order->packs, (data_pack){.first_file = order->files.count}))
        return;
    if (pack->text) {
        const char *path =
            arena_string(store->heap, &store->arena, pack->path ? pack->path : "pack");
        if (path) add_data_file(reader, path, pack);
        return;
    }
    if (!pack->path) {
        report_fail(store->report, KIN_ERR_VALUE, "a pack needs a path or text, found NULL");
        return;
    }
    path_vec paths = {0};
    uint32_t warnings = store->report->warnings;
    if (!files_list(store->report, pack->path, &store->arena, &paths, &reader->listed))
        reader->definitions.unread.anything = vec_last(&order->packs)->damaged = true;
    else if (paths.count == 0 && store->report->warnings == warnings)
        report_warning(store->report, (position){.path = pack->path}, "found no *.json files here");
    for (uint32_t i = 0; i < paths.count && !store->heap->failed; i++)
        add_data_file(reader, paths.at[i], NULL);
    vec_free(store->heap, &paths);
}

static bool put_in_order(pack_reader *reader) {
    load_order *order = &reader->order;
    heap *heap = reader->state->store.heap;
    if (!load_order_packs(order, reader->state->store.report) || !load_order_files(order, heap))
        return false;
    heading *heading = &reader->state->heading;
    VEC_EACH (const uint32_t, number, &order->pack_order) {
        const data_pack *pack = &order->packs.at[*number];
        const manifest *manifest = &pack->manifest;
        if (!manifest->id) continue;
        if (!heading_add_pack(heap, heading, manifest->id, manifest->version)) return false;
        for (uint32_t i = 0; i < pack->file_count; i++)
            if (!heading_add_file(heap, heading, order->files.at[pack->first_file + i]->input.path))
                return false;
    }
    return definitions_sort(&reader->definitions);
}

/* An id that is still in use keeps its number; failing that, a number follows its rename. But the
 * number from a save gives way to one that the running world has had for the new id. */
static bool claim_numbers(const pack_reader *reader, names *claims) {
    const store *old = reader->old;
    for (int renamed = 0; renamed <= 1; renamed++)
        PROTOS_EACH (number, old) {
            const char *id = proto_id(old, *number);
            const char *final = proto_outlives_renames(&old->protos.at[*number])
                                    ? id
                                    : renames_final(reader->renames, RENAME_PROTOTYPE, id);
            if (!final || (final != id) != renamed || names_find(claims, final) != NOT_FOUND)
                continue;
            if (old->from_save && renamed && names_find(&old->retired_ids, final) != NOT_FOUND)
                continue;
            if (!names_put(old->heap, claims, *number, final)) return false;
        }
    return true;
}

static void read_pack_definitions(pack_reader *reader) {
    definitions *definitions = &reader->definitions;
    if (!old_ids_settle(definitions, reader->renames)) return;
    definitions->reading.final_id = find_final_id;
    names claims = {0};
    bool declared = (!reader->old || claim_numbers(reader, &claims)) &&
                    definitions_declare(definitions, &claims);
    names_free(reader->state->store.heap, &claims);
    if (!declared || !definitions_read_schema(definitions) ||
        !definitions_read_rest(definitions, prototype_read) ||
        !protos_resolve_new(&reader->state->store))
        return;
    catalog_check(reader->state);
    catalog_check_data(reader->state);
    looks_check(reader->state);
    kits_check(reader->state);
    definitions->reading.final_id = NULL;
    renames_link(&definitions->reading, reader->renames);
    if (!reader->state->store.heap->failed) renames_check(&definitions->reading, reader->renames);
}

bool packs_read(state *state, renames *renames, const kin_source *packs, size_t count,
                const store *old) {
    store *store = &state->store;
    pack_reader reader = {.state = state, .old = old, .renames = renames};
    reader.definitions.state = state;
    reader.definitions.order = &reader.order;
    reader.definitions.reading = state_reading(state, KIN_ERR_DATA);
    reader.definitions.reading.json = &reader.json;
    reader.definitions.reading.find_entity = find_entity;
    reader.definitions.reading.user = &reader;
    store->report->budget = (budget){.limit = KIN_MAX_EXPANSION};
    input nothing = input_from_memory("", "", 0);
    json_open(&reader.json, store->report, &nothing, (json_options){0});

    for (size_t i = 0; i < count && !store->heap->failed; i++) add_pack(&reader, &packs[i]);
    reader.definitions.reading.unread = &reader.definitions.unread;
    if (!store->heap->failed && put_in_order(&reader)) read_pack_definitions(&reader);

    json_close(&reader.json);
    load_order_free(&reader.order, store->heap);
    hashmap_free(store->heap, &reader.patch_files);
    hashmap_free(store->heap, &reader.listed);
    definitions_free(&reader.definitions);
    store->report->budget = (budget){0};
    return report_ok(store->report);
}
