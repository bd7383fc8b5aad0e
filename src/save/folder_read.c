/* Finding and checking the parts of a save folder. A part's name is made from a hash and from
 * nothing else, so no name in a save can lead outside its folder. */
#include "base/replacement.h"
#include "pack/definitions.h"
#include "save/folder.h"
#include "save/members.h"
#include "save/save.h"

bool folder_name_save(const char *folder, buffer *path) {
    bool slashed = path_folder_length(folder) == strlen(folder); /* or a bare drive, as "C:" */
    return buffer_printf(path, "%s%s" FOLDER_SAVE, folder, slashed ? "" : "/");
}

const char *folder_save_path(const char *path, buffer *space) {
    os_info info;
    if (!os_path_info(path, &info) || info.type != OS_TYPE_FOLDER) return path;
    return folder_name_save(path, space) ? space->bytes : NULL;
}

bool folder_check_save(report *report, const char *path, const char *save_path) {
    os_info info;
    return path == save_path || os_path_info(save_path, &info) ||
           os_last_cause() != OS_CAUSE_MISSING ||
           report_error(report, KIN_ERR_IO, (position){.path = path},
                        "wanted a save, found a folder with no " FOLDER_SAVE);
}

bool folder_open(folder_parts *folder, report *report, const char *save_path, known_parts *known) {
    *folder = (folder_parts){report, known, {.heap = report->heap}, path_folder_length(save_path)};
    if (!buffer_add(&folder->path, save_path, folder->length)) return false;
    os_info info = {0};
    if (!os_path_info(folder_file(folder, "."), &info) || !os_same_file(&info, &known->folder))
        hashmap_free(report->heap, &known->sizes);
    known->folder = info;
    return !report->heap->failed;
}

void folder_close(folder_parts *folder) {
    buffer_free(&folder->path);
}

const char *folder_file(folder_parts *folder, const char *name) {
    buffer_cut(&folder->path, folder->length);
    return buffer_add_string(&folder->path, name) ? folder->path.bytes : "";
}

bool folder_read_part(folder_parts *folder, uint64_t hash, part *read, buffer *text) {
    heap *heap = folder->report->heap;
    const char *path = folder_file(folder, part_name_of(hash).text);
    if (heap->failed) return false;
    if (part_read(folder->report, path, hash, read, text))
        return hashmap_put(heap, &folder->known->sizes, hash, (uint32_t)read->size);
    if (hashmap_get(&folder->known->sizes, hash) != NOT_FOUND)
        hashmap_put(heap, &folder->known->sizes, hash, 0);
    return false;
}

bool folder_has_part(folder_parts *folder, uint64_t hash) {
    uint32_t size = hashmap_get(&folder->known->sizes, hash);
    os_info info;
    return size && size != NOT_FOUND &&
           os_path_info(folder_file(folder, part_name_of(hash).text), &info) &&
           info.type == OS_TYPE_FILE && (uint32_t)info.size == size;
}

/* ---- The parts that a save names ------------------------------------------------------------- */

typedef struct part_lister {
    folder_parts folder; /* whose report goes unheard */
    bool sound;
    hashmap *named;
} part_lister;

static bool list_part(part_lister *lister, uint64_t hash, buffer *text) {
    heap *heap = lister->folder.report->heap;
    part read = {0};
    bool ok = (!text && (!lister->sound || folder_has_part(&lister->folder, hash))) ||
              folder_read_part(&lister->folder, hash, &read, text);
    part_free(heap, &read);
    return ok && hashmap_put(heap, lister->named, hash, 0);
}

/* The index is as the writer wrote it, since its hash holds, and a quote in an id is escaped. */
static bool list_blocks(part_lister *lister, uint64_t index) {
    static const char key[] = "\"body\":\"";
    buffer text = {.heap = lister->folder.report->heap};
    bool ok = list_part(lister, index, &text);
    for (const char *at = buffer_string(&text); ok && (at = strstr(at, key));) {
        uint64_t hash;
        at += strlen(key);
        if (part_name_parse(at, &hash) && hashmap_get(lister->named, hash) == NOT_FOUND)
            ok = list_part(lister, hash, NULL);
    }
    buffer_free(&text);
    return ok;
}

static bool find_parts_member(report *report, const char *path, folder_names *names) {
    input raw;
    save_text text = {0};
    json_reader json;
    bool ok = input_open_regular(report, path, &raw) && save_decode(report, &raw, SIZE_MAX, &text);
    if (ok) {
        json_open(&json, report, &text.input, (json_options){.status = KIN_ERR_DAMAGED});
        reading reading = {.report = report, .json = &json, .status = KIN_ERR_DAMAGED};
        json_enter(&json);
        while (json_next(&json) && strcmp(json.key, member_key(MEMBER_PARTS)) != 0 &&
               strcmp(json.key, member_key(MEMBER_COMPONENTS)) != 0)
            json_skip(&json);
        ok = !json.failed && (strcmp(json.key, member_key(MEMBER_PARTS)) != 0 ||
                              folder_names_read(&reading, names));
        json_close(&json);
    }
    buffer_free(&text.bytes);
    input_close(&raw);
    return ok;
}

bool folder_list_parts(folder_parts *folder, const char *save_path, uint32_t game_version,
                       bool sound, hashmap *named) {
    heap *heap = folder->report->heap;
    report unheard = {.heap = heap};
    part_lister lister = {.sound = sound, .named = named};
    folder_names names = {0};
    bool ok = folder_open(&lister.folder, &unheard, save_path, folder->known) &&
              save_is_intact(heap, save_path, game_version) &&
              find_parts_member(&unheard, save_path, &names);
    if (ok && names.in_folder)
        ok = (hashmap_get(named, names.definitions) != NOT_FOUND ||
              list_part(&lister, names.definitions, NULL)) &&
             (hashmap_get(named, names.sleeping) != NOT_FOUND ||
              list_blocks(&lister, names.sleeping));
    /* An index that is named stands for its blocks, so one whose blocks are not all sound must go.
     */
    if (!ok) hashmap_free(heap, named);
    folder_close(&lister.folder);
    report_clear(&unheard);
    return ok;
}

bool save_is_whole(heap *heap, const char *path) {
    known_parts known = {0};
    hashmap named = {0};
    bool whole = folder_list_parts(&(folder_parts){&(report){.heap = heap}, .known = &known}, path,
                                   0, true, &named);
    hashmap_free(heap, &named);
    hashmap_free(heap, &known.sizes);
    return whole;
}

/* ---- The member that names them -------------------------------------------------------------- */

static const char *const folder_keys[] = {"definitions", "sleeping"};

bool part_name_read(reading *reading, const json_node *node, const char *what, uint64_t *hash) {
    const char *name = json_string_of(node), *rest = name ? part_name_parse(name, hash) : NULL;
    return (rest && !*rest) ||
           reading_unwanted(reading, node, what,
                            "the name of a part: 16 hex digits and " PART_SUFFIX);
}

bool folder_names_read(reading *reading, folder_names *names) {
    const json_node *node = json_take(reading->json), *found[2];
    names->in_folder = node && json_type_of(node) != JSON_NULL;
    if (!names->in_folder) return node != NULL;
    if (!reading_keys(reading, node, "parts", folder_keys, 2, found)) return false;
    if (!found[0] || !found[1])
        return reading_unwanted(reading, node, "parts", "\"definitions\" and \"sleeping\"");
    return part_name_read(reading, found[0], folder_keys[0], &names->definitions) &&
           part_name_read(reading, found[1], folder_keys[1], &names->sleeping);
}

void folder_names_write(json_writer *json, const folder_names *names) {
    if (!names->in_folder) {
        json_null(json);
        return;
    }
    json_begin_object(json);
    for (int i = 0; i < 2; i++) {
        json_key(json, folder_keys[i]);
        json_string(json, part_name_of(i ? names->sleeping : names->definitions).text);
    }
    json_end_object(json);
}

/* ---- The definitions ------------------------------------------------------------------------- */

/* A prototype that play has changed is in save.json too, and that one counts. */
static bool drop_overridden(definitions *definitions, uint32_t played) {
    heap *heap = definitions->state->store.heap;
    definition *all = definitions->of[SECTION_PROTOTYPES].at;
    names ids = {0};
    uint32_t count = played;
    for (uint32_t i = 0; i < definitions->of[SECTION_PROTOTYPES].count; i++) {
        if (names_find(&ids, all[i].id) != NOT_FOUND) continue;
        if (i < played) names_add(heap, &ids, all[i].id);
        if (i >= played) all[count++] = all[i];
    }
    definitions->of[SECTION_PROTOTYPES].count = count;
    names_free(heap, &ids);
    return !heap->failed;
}

bool definitions_part_note(definitions *definitions, folder_parts *folder, uint64_t hash,
                           buffer *text, input *input) {
    store *store = &definitions->state->store;
    if (!folder_read_part(folder, hash, &definitions->state->definitions, text)) return false;
    const char *name =
        arena_string(store->heap, &store->arena, folder_file(folder, part_name_of(hash).text));
    if (!name) return false;
    *input = input_from_memory(name, text->bytes, text->size);
    json_reader *json = definitions->reading.json;
    json_seek(json, input, (json_location){.line = 1, .column = 1});
    uint32_t played = definitions->of[SECTION_PROTOTYPES].count;
    if (!member_enter(&definitions->reading, JSON_OBJECT, "definitions")) return false;
    for (int section = 0; section < SECTION_LEGENDS && json_next(json); section++) {
        member member = (enum member)(MEMBER_TYPES + section);
        if (strcmp(json->key, member_key(member)) != 0)
            return member_missing(&definitions->reading, input, member);
        definitions_note(definitions, (enum section)section, member_key(member), json, input);
    }
    return drop_overridden(definitions, played);
}
