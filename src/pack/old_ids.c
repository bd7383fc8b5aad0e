#include "pack/old_ids.h"

/* Where a prototype's rename stands among the packs. */
typedef struct rename_origin {
    const data_file *file;
    const data_file *lapses_at; /* the file that defines the old id anew, or NULL */
} rename_origin;

typedef VEC(rename_origin) rename_origins;

static void read_all_renames(definitions *definitions, renames *renames, rename_origins *origins) {
    reading *reading = &definitions->reading;
    VEC_EACH (const uint32_t, number, &definitions->order->file_order) {
        const data_file *file = definitions->order->files.at[*number];
        if (!file->renames.line) continue;
        json_seek(reading->json, &file->input, file->renames);
        const json_node *node = json_take(reading->json);
        if (node) renames_read(reading, renames, node);
        if (node) old_ids_remember(definitions->state, node);
        while (origins->count < renames->sorts[RENAME_PROTOTYPE].entries.count)
            if (!vec_push(reading->context.heap, origins, (rename_origin){.file = file})) return;
    }
}

/* A `replace` defines an old id only if there is no new one to replace. */
static bool find_lapses(definitions *definitions, const renames *renames, rename_origin *origins) {
    bool any = false;
    VEC_EACH (definition, definition, &definitions->of[SECTION_PROTOTYPES]) {
        uint32_t number = names_find(&renames->sorts[RENAME_PROTOTYPE].from, definition->id);
        if (number == NOT_FOUND || definition->patch ||
            (definition->replaces && renames->sorts[RENAME_PROTOTYPE].entries.at[number].to) ||
            definition->file->pack == origins[number].file->pack ||
            definition->file->rank < origins[number].file->rank)
            continue;
        if (!origins[number].lapses_at) origins[number].lapses_at = definition->file;
        definition->anew = any = true;
    }
    return any;
}

/* A rename from before an id was defined anew still means what had that id then. */
static void pass_over_lapses(renames *renames, const rename_origin *origins, uint32_t number) {
    const names *old_ids = &renames->sorts[RENAME_PROTOTYPE].from;
    rename_entry *entries = renames->sorts[RENAME_PROTOTYPE].entries.at, *entry = &entries[number];
    const data_file *file = origins[number].file;
    for (uint32_t steps = 0; entry->to && steps < old_ids->count; steps++) {
        uint32_t next = names_find(old_ids, entry->to);
        const data_file *anew = next == NOT_FOUND ? NULL : origins[next].lapses_at;
        if (!anew || anew->pack == file->pack || anew->rank < file->rank) return;
        entry->to = entries[next].to;
    }
}

static void drop_lapses(heap *heap, renames *renames, const rename_origin *origins) {
    names *old_ids = &renames->sorts[RENAME_PROTOTYPE].from;
    rename_entry *entries = renames->sorts[RENAME_PROTOTYPE].entries.at;
    uint32_t count = renames->sorts[RENAME_PROTOTYPE].entries.count;
    for (uint32_t i = 0; i < count; i++)
        if (!origins[i].lapses_at) pass_over_lapses(renames, origins, i);
    names_free(heap, old_ids);
    *old_ids = (names){0};
    for (uint32_t i = 0; i < count; i++)
        if (!origins[i].lapses_at && names_add(heap, old_ids, entries[i].from))
            entries[old_ids->count - 1] = entries[i];
    renames->sorts[RENAME_PROTOTYPE].entries.count = old_ids->count;
}

/* Prototypes take their numbers from the renames, so these are linked against the bare ids. */
static void link_prototype_renames(definitions *definitions, renames *renames) {
    reading reading = definitions->reading;
    names ids = {0};
    VEC_EACH (const definition, definition, &definitions->of[SECTION_PROTOTYPES])
        if (!definition->patch && names_find(&ids, definition->id) == NOT_FOUND)
            names_add(reading.context.heap, &ids, definition->id);
    reading.context.prototypes = &ids;
    renames_link_prototypes(&reading, renames);
    names_free(reading.context.heap, &ids);
}

static void follow_replacements(definitions *definitions, const renames *renames) {
    VEC_EACH (definition, definition, &definitions->of[SECTION_PROTOTYPES]) {
        if (!definition->replaces) continue;
        const char *id = renames_final(renames, RENAME_PROTOTYPE, definition->id);
        if (!id || id == definition->id) continue;
        reading_warning(&definitions->reading, definition->at,
                        "prototype \"%s\" is renamed to \"%s\", which is replaced instead",
                        definition->id, id);
        definition->id = id;
    }
}

bool old_ids_settle(definitions *definitions, renames *renames) {
    heap *heap = definitions->state->store.heap;
    rename_origins origins = {0};
    read_all_renames(definitions, renames, &origins);
    if (origins.count && !heap->failed) {
        if (find_lapses(definitions, renames, origins.at)) drop_lapses(heap, renames, origins.at);
        link_prototype_renames(definitions, renames);
        follow_replacements(definitions, renames);
    }
    vec_free(heap, &origins);
    return !heap->failed;
}

/* ---- Remembering ----------------------------------------------------------------------------- */

bool old_ids_remember(state *state, const json_node *section) {
    buffer *text = &state->heading.renames;
    text->heap = state->store.heap;
    if (text->size && !buffer_add_string(text, ",")) return false;
    json_writer json;
    json_start(&json, buffer_write, text, (json_style){0});
    json_begin_object(&json);
    JSON_EACH (sort, section) {
        if (json_type_of(section) != JSON_OBJECT || json_type_of(sort) != JSON_OBJECT ||
            is_comment_key(json_key_of(sort)))
            continue;
        json_key(&json, json_key_of(sort));
        json_begin_object(&json);
        JSON_EACH (entry, sort) {
            if (is_comment_key(json_key_of(entry))) continue;
            json_key(&json, json_key_of(entry));
            if (json_string_of(entry))
                json_string(&json, json_string_of(entry));
            else
                json_null(&json);
        }
        json_end_object(&json);
    }
    json_end_object(&json);
    return json_flush(&json);
}

/* The packs' own load has said all that there is to say of them. */
bool old_ids_recall(const state *state, renames *renames) {
    report unheard = {.heap = state->store.heap};
    buffer text = {.heap = unheard.heap};
    if (buffer_printf(&text, "[%s]", buffer_string(&state->heading.renames))) {
        input input = input_from_memory("renames", text.bytes, text.size);
        json_reader json;
        json_open(&json, &unheard, &input, (json_options){.status = KIN_ERR_DATA});
        reading reading = state_reading(state, KIN_ERR_DATA);
        reading.report = &unheard;
        reading.json = &json;
        json_enter(&json);
        for (const json_node *section; json_next(&json) && (section = json_take(&json));)
            renames_read(&reading, renames, section);
        if (!unheard.heap->failed) renames_link(&reading, renames);
        json_close(&json);
    }
    buffer_free(&text);
    report_clear(&unheard);
    return !unheard.heap->failed;
}
