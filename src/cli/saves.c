/* The commands that deal with a save as a whole. */
#include "api/world.h"
#include "base/files.h"
#include "cli/arguments.h"
#include "cli/forms.h"
#include "cli/inspect/inspect.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "save/save.h"
#include "save/sleep.h"

#include <inttypes.h>
#include <string.h>

/* Whatever is wrong with the pack itself is left for the load to report. */
static bool pack_has_file(session *session, const char *pack, const os_info *wanted) {
    report ignored = {.heap = &session->heap};
    arena arena = {0};
    path_vec paths = {0};
    hashmap seen = {0};
    files_list(&ignored, pack, &arena, &paths, &seen);
    bool found = false;
    VEC_EACH (const char *, path, &paths) {
        os_info file;
        found |= os_path_info(*path, &file) && os_same_file(wanted, &file);
    }
    hashmap_free(&session->heap, &seen);
    vec_free(&session->heap, &paths);
    arena_free(&session->heap, &arena);
    report_clear(&ignored);
    return found;
}

/* The operands from `first_pack` on are packs. */
static bool saves_among_packs(session *session, uint32_t first_pack) {
    os_info save;
    if (!save_file_info(&session->heap, session_destination(session), &save)) return false;
    for (uint32_t i = first_pack; i < session->operands.count; i++)
        if (pack_has_file(session, session->operands.at[i], &save)) return true;
    return false;
}

static bool spares_packs(session *session, uint32_t first_pack) {
    return !saves_among_packs(session, first_pack) ||
           session_fail(session, "%s is one of the packs' files; keep the save elsewhere",
                        session_destination(session));
}

/* A new save in a pack's folder overwrites nothing, but the pack will not load again. */
static bool save_beside_packs(session *session, uint32_t first_pack) {
    if (!session_save(session)) return false;
    if (saves_among_packs(session, first_pack))
        print_line(&session->err,
                   "note: %s now lies in a pack, which will not load until you move it",
                   session->written);
    return true;
}

/* ---- new ------------------------------------------------------------------------------------- */

static bool build_level(session *session, const char *id, kin_entity *level) {
    if (!lookup_name(session, id, KIN_ALL_MAPS, "level", &id)) return false;
    *level = kin_level_from(session->world, id, KIN_ANY_DEPTH);
    return session_check_entity(session, *level);
}

static bool spawn_each(session *session) {
    kin_world *world = session->world;
    KIN_EACH_PROTO (world, proto)
        if (kin_proto_spawnable(world, proto) &&
            !session_check_entity(session, kin_spawn(world, proto)))
            return false;
    return true;
}

bool run_new(session *session) {
    uint64_t seed = 0;
    if (!arguments_number(session, OPTION_SEED, &seed) || !spares_packs(session, 0) ||
        !session_load(session, NULL, 0, seed))
        return false;

    const word_vec *ids = &session->options[OPTION_LEVEL];
    kin_entity *levels = heap_new(&session->heap, ids->count, sizeof *levels);
    bool ok = levels != NULL;
    for (uint32_t i = 0; ok && i < ids->count; i++)
        ok = build_level(session, ids->at[i], &levels[i]);
    ok = ok && (!session_option(session, OPTION_EACH) || spawn_each(session)) &&
         save_beside_packs(session, 0);
    for (uint32_t i = 0; ok && i < ids->count; i++)
        print_line(&session->out, "@%" PRIu64, kin_uid(levels[i]));
    heap_free(&session->heap, levels);
    return ok;
}

/* ---- The rest -------------------------------------------------------------------------------- */

bool run_upgrade(session *session) {
    if (!spares_packs(session, 1) || !session_load(session, session->operands.at[0], 1, 0))
        return false;
    if (!session_option(session, OPTION_DRY_RUN) && !save_beside_packs(session, 1)) return false;
    const char *changes = kin_changes(session->world);
    if (!*changes)
        changes =
            session->warned ? "ok, with warnings\n" : "ok: all of the save fits the new data\n";
    return print_raw(&session->out, changes, strlen(changes));
}

bool run_verify(session *session) {
    if (!session_load_save(session)) return false;
    state *state = &session->world->state;
    uint32_t sleepers = state->store.sleepers;
    rouse_each(state);
    if (!session_check(session, world_finish(session->world))) return false;
    if (session_option(session, OPTION_OUTPUT) && !session_save(session)) return false;
    printer *out = &session->out;
    print(out, "ok: ");
    print_count(out, kin_count(session->world), "entity", "entities");
    if (sleepers) print(out, " and %" PRIu32 " asleep", sleepers);
    print(out, ", ");
    print_count(out, kin_names(session->world, KIN_ALL_PROTOTYPES, NULL, 0), "prototype",
                "prototypes");
    print_line(out, "%s",
               session_option(session, OPTION_ACCEPT_EDITS) ? " (checksum ignored)" : "");
    return true;
}

bool run_convert(session *session) {
    kin_save_desc desc = {.path = session_destination(session),
                          .compress = session_option(session, OPTION_COMPRESS) != NULL,
                          .folder = session_option(session, OPTION_FOLDER) != NULL};
    if (!desc.folder && names_folder(desc.path))
        return session_fail(session, "%s is a folder; add --folder, or name a file", desc.path);
    if (!session_load_save(session) ||
        !session_check(session, kin_save_with(session->world, &desc)))
        return false;
    session->written = desc.path;
    if (!desc.compress && has_extension(desc.path, ".zst"))
        print_line(&session->err, "note: %s is not compressed; for that, add --compress",
                   desc.path);
    return true;
}

bool run_peek(session *session) {
    session->world = kin_world_new(&(kin_world_desc){.allocator = session->heap.allocator});
    if (!session->world) return session_fail(session, "out of memory");
    kin_source save = {.path = session->operands.at[0]};
    kin_save_info info;
    if (!session_check(session, kin_peek(session->world, &save, &info))) return false;

    json_writer json;
    json_to_stdout(&json, session, 1);
    json_begin_object(&json);
    heading_write(&json, &session->world->peeked, info.format_version, info.game_version);
    json_end_object(&json);
    return json_flush(&json);
}

bool run_inspect(session *session) {
#ifdef KIN_HAVE_CURSES
    if (!session_load_save(session)) return false;
    progress_end();
    return inspect_run(session);
#else
    return session_fail(session, "this kindred was built without ncurses, which inspect needs");
#endif
}
