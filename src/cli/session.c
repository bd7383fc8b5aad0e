#include "cli/session.h"

#include "base/replacement.h"

#include "api/world.h"
#include "cli/forms.h"
#include "cli/progress.h"

static void print_message(session *session, const char *label, const char *format,
                          va_list arguments) {
    print_flush(&session->out);
    char start[16];
    snprintf(start, sizeof start, "%s: ", label);
    print_messages(&session->err, label, start);
    print_list(&session->err, STYLE_PLAIN, format, arguments);
    print_end(&session->err);
    print_flush(&session->err);
}

bool session_fail(session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(session, "error", format, arguments);
    va_end(arguments);
    return false;
}

bool session_misuse(session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(session, "error", format, arguments);
    va_end(arguments);
    session->misused = true;
    return false;
}

static bool bears_warning(session *session) {
    return !session_option(session, OPTION_STRICT) ||
           session_fail(session, "--strict allows no warnings");
}

bool session_warn(session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(session, "warning", format, arguments);
    va_end(arguments);
    return bears_warning(session);
}

void forget_warnings(kin_world *world) {
    buffer_cut(&world->warnings, 0);
}

static bool print_warnings(session *session) {
    kin_world *world = session->world;
    bool warned = *kin_warnings(world) != '\0';
    if (warned) print_messages(&session->err, "warning", kin_warnings(world));
    forget_warnings(world);
    session->warned |= warned;
    return warned;
}

bool session_check(session *session, kin_status status) {
    bool warned = print_warnings(session);
    if (status != KIN_OK) {
        print_messages(&session->err, "error", kin_error(session->world));
        return false;
    }
    return !warned || bears_warning(session);
}

bool session_check_entity(session *session, kin_entity entity) {
    return session_check(session, entity.bits ? KIN_OK : kin_error_status(session->world));
}

/* ---- Loading
 * --------------------------------------------------------------------------------- */

bool session_load(session *session, const char *save, uint32_t first_pack, uint64_t seed) {
    /* With no game version of its own, the world takes the save's. */
    session->world =
        kin_world_new(&(kin_world_desc){.seed = seed, .allocator = session->heap.allocator});
    if (!session->world) return session_fail(session, "out of memory");
    session->viewer = (viewer){.world = session->world, .heap = &session->heap};

    size_t count = session->operands.count - first_pack;
    kin_source *packs = heap_new(&session->heap, count, sizeof *packs);
    if (!packs) return false;
    for (size_t i = 0; i < count; i++) packs[i].path = session->operands.at[first_pack + i];
    kin_load_desc desc = {.save.path = save,
                          .packs = count ? packs : NULL,
                          .pack_count = count,
                          .accept_edits = session_option(session, OPTION_ACCEPT_EDITS) != NULL};
    progress_say("loading");
    kin_status status = session_option(session, OPTION_ACCEPT_LOSS)
                            ? kin_load_accept_loss(session->world, &desc)
                            : kin_load_from(session->world, &desc);
    heap_free(&session->heap, packs);
    bool loaded = session_check(session, status);
    progress_say("working");
    return loaded;
}

bool session_load_packs(session *session) {
    return session_load(session, NULL, 0, 0);
}

bool session_load_save(session *session) {
    return session_load(session, session->operands.at[0], session->operands.count, 0);
}

/* ---- Saving
 * ---------------------------------------------------------------------------------- */

const char *session_destination(const session *session) {
    const char *output = session_option(session, OPTION_OUTPUT);
    return output ? output : session->operands.at[0];
}

save_facts facts_of(const kin_world *world) {
    const state *state = &world->state;
    return (save_facts){state->store.head.next_uid, state->game_version, state->heading.compressed,
                        state->heading.in_folder, state->store.sleepers};
}

bool session_save(session *session) {
    const char *path = session_destination(session);
    if (session->heap.failed) return false;
    progress_say("saving");
    kin_status status = save_as_found(session->world, path);
    /* Word of a file kept aside comes once the save is written, so --strict has nothing to
     * stop. */
    print_warnings(session);
    if (!session_check(session, status)) return false;
    session->written = path;
    return true;
}

void session_free(session *session) {
    if (session->viewer.heap) viewer_free(&session->viewer);
    kin_world_free(session->world);
    vec_free(&session->heap, &session->operands);
    for (int id = 0; id < OPTION_TOTAL; id++) vec_free(&session->heap, &session->options[id]);
    printer_free(&session->out);
    printer_free(&session->err);
}
