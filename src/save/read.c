/* Reading a save in one pass, and finding the true cause when that fails. */
#include "base/replace.h"
#include "pack/definitions.h"
#include "pack/manifest.h"
#include "pack/pack.h"
#include "save/folder.h"
#include "save/format.h"
#include "save/members.h"
#include "save/mixins.h"
#include "save/resume.h"
#include "save/save.h"
#include "save/sleep.h"
#include "schema/declare.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct loader {
    state *state;
    const input *input;
    const schema *program;
    folder_parts *folder; /* NULL for a save in memory */
    folder_names parts;

    bool accept_edits, adopted, cut_short;
    bool resumes;    /* the state has the definitions already */
    bool unresolved; /* some of which play has made or changed */
    bool ahead;      /* the reader is at a key that has yet to be taken */
    json_reader json;
    reading reading;

    /* An edited save may have its members in any order, so they are found first. */
    json_location locations[MEMBER_COUNT];
    bool located[MEMBER_COUNT];
    position stray_at; /* of the first unknown one, which a newer format may explain */
    char stray[64];

    /* It may also write "@17", with no slot, above that entity's record. Then it is read twice, and
     * the first reading gives the slots. */
    const state *first_reading;
    bool guessed;
} loader;

static kin_entity find_saved_entity(void *user, uint64_t uid) {
    loader *loader = user;
    const store *store = &(loader->first_reading ? loader->first_reading : loader->state)->store;
    if (uid >= store->head.next_uid) return KIN_NO_ENTITY;
    kin_entity found = store_find(store, uid);
    loader->guessed |= !found.bits;
    return found.bits ? found : presumed_entity(uid);
}

static position whole_save(const loader *loader) {
    return (position){.path = loader->input->path};
}

static bool locate_members(loader *loader) {
    names keys = member_keys();
    json_reader *json = &loader->json;
    while (json_next(json)) {
        uint32_t found = names_find(&keys, json->key);
        if (found != NOT_FOUND && loader->located[found])
            return reading_error(&loader->reading, json->key_at, "duplicate key \"%s\"", json->key);
        if (found != NOT_FOUND) {
            loader->located[found] = true;
            loader->locations[found] = json_here(json);
        } else if (!is_comment_key(json->key) && loader->stray_at.line == 0) {
            loader->stray_at = json->key_at;
            snprintf(loader->stray, sizeof loader->stray, "%s", json->key);
        }
        json_skip(json);
    }
    return json_finish(json);
}

/* Makes a member's value the next one. */
static bool go_to_member(loader *loader, member member) {
    json_reader *json = &loader->json;
    if (!report_ok(loader->reading.report)) return false;
    if (loader->accept_edits && loader->located[member]) {
        json_seek(json, loader->input, loader->locations[member]);
        return true;
    }
    bool at_key = !loader->accept_edits && (loader->ahead || json_next(json));
    loader->ahead = false;
    if (at_key && strcmp(json->key, member_key(member)) == 0) return true;
    return !json->failed && member_missing(&loader->reading, loader->input, member);
}

static bool has_member(const loader *loader, member member) {
    return member_is_in(member, loader->state->heading.format);
}

/* For the next member, if it is one that is not written when it is empty. */
static bool is_left_out(loader *loader, member member) {
    if (loader->accept_edits) return !loader->located[member];
    if (!loader->ahead) loader->ahead = json_next(&loader->json);
    return loader->ahead && strcmp(loader->json.key, member_key(member)) != 0;
}

static const json_node *take_member(loader *loader, member member) {
    return go_to_member(loader, member) ? json_take(&loader->json) : NULL;
}

static bool read_integer_member(loader *loader, member member, int64_t min, int64_t max,
                                int64_t *value) {
    const json_node *node = take_member(loader, member);
    return node && reading_integer(&loader->reading, node, member_key(member), min, max, value);
}

static bool read_heading_member(loader *loader, member member) {
    state *state = loader->state;
    bool read =
        go_to_member(loader, member) &&
        heading_read_member(&loader->reading, member, &state->heading, &state->game_version);
    loader->reading.exact = state->heading.format >= 2;
    return read;
}

static bool read_format(loader *loader) {
    if (!read_heading_member(loader, MEMBER_KINDRED) || !read_heading_member(loader, MEMBER_FORMAT))
        return false;
    for (member member = 0; member < MEMBER_COUNT; member++)
        if (loader->located[member] && !has_member(loader, member))
            return reading_error(&loader->reading, whole_save(loader),
                                 "a save of format %" PRIu32 " has no member \"%s\"",
                                 loader->state->heading.format, member_key(member));
    names keys = member_keys();
    return loader->stray_at.line == 0 ||
           reading_error(&loader->reading, loader->stray_at, "a save has no member \"%s\"%s",
                         loader->stray,
                         report_hint(loader->reading.report, loader->stray, &keys, NULL).text);
}

static bool read_header(loader *loader) {
    const type u64 = type_of_tag(TYPE_U64);
    state *state = loader->state;
    if (!read_format(loader)) return false;
    for (member member = MEMBER_GAME_VERSION; member < MEMBER_SEED; member++)
        if (has_member(loader, member) && !read_heading_member(loader, member)) return false;
    int64_t next_uid = 0;
    const json_node *seed = take_member(loader, MEMBER_SEED);
    if (!seed || !value_read(&loader->reading, seed, &u64, "seed", &state->seed) ||
        !read_integer_member(loader, MEMBER_NEXT_UID, 1, MAX_UID + 1, &next_uid))
        return false;
    state->store.head.next_uid = (uint64_t)next_uid;
    if (!has_member(loader, MEMBER_PARTS)) return true;
    if (!go_to_member(loader, MEMBER_PARTS) || !folder_names_read(&loader->reading, &loader->parts))
        return false;
    state->heading.in_folder = loader->parts.in_folder;
    return !loader->parts.in_folder || loader->folder ||
           reading_error(&loader->reading, whole_save(loader),
                         "this save has its parts in a folder, so it must be loaded by its path");
}

static void allow_definitions(const loader *loader, uint64_t size) {
    loader->reading.report->budget =
        (budget){.limit = SAVE_EXPANSION * (KIN_MAX_EXPANSION + EXPANSION_PER_BYTE * size)};
}

static bool note_definitions(loader *loader, definitions *definitions, buffer *text, input *part) {
    for (int section = 0; section < SECTION_LEGENDS; section++) {
        member member = (enum member)(MEMBER_TYPES + section);
        if (!has_member(loader, member) || (member == MEMBER_LAYERS && is_left_out(loader, member)))
            continue;
        if (!go_to_member(loader, member)) return false;
        definitions_note(definitions, (enum section)section, member_key(member), &loader->json,
                         loader->input);
    }
    uint64_t size = definitions->noted_to;
    if (loader->parts.in_folder &&
        !definitions_part_note(definitions, loader->folder, loader->parts.definitions, text, part))
        return false;
    allow_definitions(loader, size + text->size);
    return report_ok(loader->reading.report);
}

static bool read_noted(loader *loader, definitions *definitions) {
    store *store = &loader->state->store;
    if (!definitions_declare(definitions, NULL) || !definitions_read_schema(definitions) ||
        !report_ok(store->report))
        return false;
    loader->adopted = schema_adopt(&store->schema, loader->program, &loader->reading.context);
    return store_fit_schema(store) && definitions_read_rest(definitions, saved_prototype_read) &&
           report_ok(store->report) && protos_resolve(store) && catalog_check(loader->state);
}

/* Going back over the definitions takes a second reader, which leaves the checksum alone. */
static NOINLINE bool read_definitions(loader *loader) {
    json_reader again;
    json_open(&again, loader->reading.report, loader->input,
              (json_options){.forgiving = loader->accept_edits, .status = KIN_ERR_DAMAGED});
    definitions definitions = {.state = loader->state, .reading = loader->reading};
    definitions.reading.json = &again;
    buffer text = {.heap = loader->state->store.heap};
    input part;
    bool ok =
        note_definitions(loader, &definitions, &text, &part) && read_noted(loader, &definitions);
    definitions_free(&definitions);
    json_close(&again);
    buffer_free(&text);
    return ok;
}

static bool compare_definitions(loader *loader, resumption *resumption) {
    for (member member = MEMBER_TYPES; member <= MEMBER_LAYERS; member++)
        if (!(member == MEMBER_LAYERS && is_left_out(loader, member)) &&
            !(go_to_member(loader, member) &&
              resumption_compare(resumption, &loader->reading, member)))
            return false;
    allow_definitions(loader, scanner_location(&loader->json.scanner).offset);
    return loader->parts.in_folder
               ? resumption_has_part(resumption, loader->folder, loader->parts.definitions)
               : resumption_is_whole(resumption);
}

static NOINLINE bool resume_definitions(loader *loader) {
    json_reader again;
    json_open(&again, loader->reading.report, loader->input,
              (json_options){.status = KIN_ERR_DAMAGED});
    reading reading = loader->reading;
    reading.json = &again;
    resumption resumption = {.state = loader->state};
    bool ok = compare_definitions(loader, &resumption) &&
              resumption_read_played(&resumption, &reading, loader->input);
    loader->unresolved = resumption.played.count > 0;
    resumption_free(&resumption);
    json_close(&again);
    return ok;
}

static bool any_look(const store *store) {
    VEC_EACH (const proto, proto, &store->protos)
        if (proto->look) return true;
    return false;
}

static bool resolve_with_looks(const loader *loader) {
    store *store = &loader->state->store;
    if (loader->unresolved) return protos_resolve(store) && catalog_check(loader->state);
    return !any_look(store) || protos_resolve(store);
}

static bool read_play(loader *loader) {
#define MEMBER_READER(name, key, since, code) [MEMBER_##name] = code##_read,
    static member_reader *const readers[MEMBER_COUNT] = {PLAY_MEMBERS(MEMBER_READER)};
    store *store = &loader->state->store;
    for (member member = 0; member < MEMBER_COUNT; member++) {
        if (!readers[member] || !has_member(loader, member) ||
            (member == MEMBER_RENAMES && is_left_out(loader, member)))
            continue;
        loader->reading.subject = NULL;
        if (!go_to_member(loader, member)) return false;
        bool in_part = member == MEMBER_SLEEPING && loader->parts.in_folder;
        if (in_part) json_skip(&loader->json);
        if (!(in_part ? sleeping_part_read(&loader->reading, loader->state, loader->folder,
                                           loader->parts.sleeping)
                      : readers[member](&loader->reading, loader->state)))
            return false;
        if (member == MEMBER_LOOKS && !resolve_with_looks(loader)) return false;
    }
    if (store_has_bonds(store))
        STORE_EACH (slot, store)
            if (!mixins_check_sources(&loader->reading, store, slot)) return false;
    return report_ok(store->report);
}

static bool enter_document(loader *loader) {
    json_reader *json = &loader->json;
    json_type type = json_peek(json);
    if (type == JSON_OBJECT)
        return json_enter(json) && (!loader->accept_edits || locate_members(loader));
    return !json->failed && reading_error(&loader->reading, whole_save(loader),
                                          type == JSON_NONE ? EMPTY_SAVE : NOT_A_SAVE);
}

static bool read_document(loader *loader) {
    report *report = loader->state->store.report;
    hasher *hasher = hasher_new(report->heap);
    if (!hasher) return false;
    json_open(&loader->json, report, loader->input,
              (json_options){.forgiving = loader->accept_edits,
                             .status = KIN_ERR_DAMAGED,
                             .tap = loader->accept_edits ? NULL : checksum_add,
                             .user = hasher});
    loader->reading = state_reading(loader->state, KIN_ERR_DAMAGED);
    loader->reading.json = &loader->json;
    loader->reading.find_entity = find_saved_entity;
    loader->reading.user = loader;
    bool ok = enter_document(loader) && read_header(loader) &&
              (loader->resumes ? resume_definitions(loader) : read_definitions(loader)) &&
              read_play(loader);
    if (ok && !loader->accept_edits)
        ok = go_to_member(loader, MEMBER_CHECKSUM) &&
             checksum_read(&loader->json, report, loader->input, hasher);
    report->budget = (budget){0};
    loader->cut_short = loader->json.cut_short;
    json_close(&loader->json);
    heap_free(report->heap, hasher);
    return ok && report_ok(report);
}

/* Positions in the state outlive the caller's string, so the state takes a copy of the path. */
static bool read_named(loader *loader, input *input) {
    store *store = &loader->state->store;
    const char *path = input->path, *copy = arena_string(store->heap, &store->arena, path);
    if (!copy) return false;
    input->path = copy;
    loader->input = input;
    bool ok = read_document(loader);
    input->path = path;
    return ok;
}

static NOINLINE bool read_again(loader *first, input *input) {
    state *state = first->state, earlier = *state;
    loader second = {.state = state,
                     .program = first->program,
                     .folder = first->folder,
                     .accept_edits = first->accept_edits,
                     .first_reading = &earlier};
    report_clear(earlier.store.report);
    bool ok = state_init(state, earlier.store.report, earlier.store.interner) &&
              protos_succeed(&state->store, &earlier.store, true) && read_named(&second, input);
    state_free(&earlier);
    return ok;
}

/* Damage shows first as some puzzling error in the content. If the checksum is off, that is the
 * thing to say. */
static NOINLINE void find_cause(report *report, const loader *loader, const input *input) {
    if (report->heap->failed || report->status == KIN_ERR_IO || report->status == KIN_ERR_VERSION)
        return;
    report->status = KIN_ERR_DAMAGED;
    if (save_blame_zeros(report, input)) return;
    struct report damage = {.heap = report->heap};
    if (!loader->accept_edits && !checksum_verify(&damage, input)) {
        report_clear(report);
        *report = damage;
        return;
    }
    report_clear(&damage);
    report_error(report, KIN_ERR_DAMAGED, (position){.path = input->path},
                 loader->cut_short ? "the save is cut short" : "the save is not valid");
}

static NOINLINE void mention_backup(report *report, const char *path) {
    buffer name = {.heap = report->heap};
    os_info info;
    for (uint32_t number = 1; number <= KIN_MAX_BACKUPS && backup_name(&name, path, number);
         number++) {
        if (save_is_whole(report->heap, name.bytes)) {
            report_fail(report, report->status, "%s save is intact, as the backup %s",
                        number == 1 ? "the previous" : "an earlier", name.bytes);
            break;
        }
        if (number > 1 && !os_name_info(name.bytes, &info)) break;
    }
    buffer_free(&name);
}

/* With no checksum to vouch for its sleepers, an edited save has them read at once. */
static bool read_text_of_save(loader *loader, input *input) {
    if (loader->resumes) return read_named(loader, input) && !loader->guessed;
    if (read_named(loader, input) && (!loader->guessed || read_again(loader, input)) &&
        (!loader->accept_edits || rouse_each(loader->state)))
        return true;
    find_cause(loader->reading.report, loader, input);
    return false;
}

static bool read_from_source(loader *loader, const kin_source *source, known_parts *known) {
    report *report = loader->reading.report = loader->state->store.report;
    buffer space = {.heap = report->heap};
    const char *path = save_path_of(source, &space);
    if (!path) return false;
    input raw = input_from_memory(path, source->text, source->size);
    folder_parts folder = {0};
    if (!source->text) loader->folder = &folder;
    save_text text = {0};
    bool ok = (source->text ||
               (folder_open(&folder, report, path, known) &&
                folder_check_save(report, source->path, path) && input_open(report, path, &raw))) &&
              save_decode(report, &raw, SIZE_MAX, &text) && read_text_of_save(loader, &text.input);
    loader->state->heading.compressed = text.compressed;
    buffer_free(&text.bytes);
    input_close(&raw);
    if (!ok && !source->text && !loader->resumes && !report->heap->failed)
        mention_backup(report, path);
    if (loader->folder) folder_close(&folder);
    loader->folder = NULL;
    loader->input = NULL;
    buffer_free(&space);
    return ok;
}

bool save_read(state *state, const kin_source *source, bool accept_edits, known_parts *known,
               const schema *program, bool *adopted) {
    loader loader = {.state = state, .program = program, .accept_edits = accept_edits};
    bool ok = read_from_source(&loader, source, known);
    *adopted = loader.adopted;
    return ok;
}

bool save_resume(state *state, const kin_source *source, known_parts *known) {
    heap *heap = state->store.heap;
    heading of_packs = state->heading;
    state->heading = (heading){0};
    loader loader = {.state = state, .resumes = true};
    bool ok = read_from_source(&loader, source, known);
    heading saved = state->heading;
    state->heading = of_packs;
    ok = ok && strcmp(buffer_string(&saved.renames), buffer_string(&of_packs.renames)) == 0 &&
         heading_copy(heap, &state->heading, &saved, false);
    if (ok) manifests_compare(state->store.report, &saved, &state->heading);
    heading_free(heap, &saved);
    return ok;
}
