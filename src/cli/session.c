#include "cli/session.h"

static void print_error(session *session, const char *format, va_list arguments) {
    print_flush(&session->out);
    print_messages(&session->err, "error", "error: ");
    print_list(&session->err, STYLE_PLAIN, format, arguments);
    print_end(&session->err);
    print_flush(&session->err);
}

bool session_fail(session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(session, format, arguments);
    va_end(arguments);
    return false;
}

bool session_misuse(session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(session, format, arguments);
    va_end(arguments);
    session->misused = true;
    return false;
}

static bool print_warnings(session *session) {
    kin_world *world = session->world;
    bool warned = *kin_warnings(world) != '\0';
    if (warned) print_messages(&session->err, "warning", kin_warnings(world));
    /* The world would keep them until a later call warns, and they would be printed twice. */
    buffer_cut(&world->warnings, 0);
    return warned;
}

bool session_check(session *session, kin_status status) {
    bool warned = print_warnings(session);
    if (status != KIN_OK) {
        print_messages(&session->err, "error", kin_error(session->world));
        return false;
    }
    return !warned || !session_option(session, OPTION_STRICT) ||
           session_fail(session, "--strict allows no warnings");
}

bool session_check_entity(session *session, kin_entity entity) {
    return session_check(session, entity.bits ? KIN_OK : kin_error_status(session->world));
}

/* ---- Loading --------------------------------------------------------------------------------- */

static bool order_components(session *session) {
    const names *names = &session_store(session)->schema.component_names;
    index_vec *order = &session->components;
    order->count = 0;
    if (!vec_reserve(&session->heap, order, names->count)) return false;
    order->count = names_sort(names, order->at);

    uint32_t place = 0;
    while (order->at[place] != KIN_ID_Name) place++;
    for (; place > 0; place--) order->at[place] = order->at[place - 1];
    order->at[0] = KIN_ID_Name;
    return true;
}

bool session_load(session *session, const char *save, uint32_t first_pack, uint64_t seed) {
    /* With no game version of its own, the world takes the save's. */
    session->world =
        kin_world_new(&(kin_world_desc){.seed = seed, .allocator = session->heap.allocator});
    if (!session->world) return session_fail(session, "out of memory");

    size_t count = session->operands.count - first_pack;
    kin_source *packs = heap_new(&session->heap, count, sizeof *packs);
    if (!packs) return false;
    for (size_t i = 0; i < count; i++) packs[i].path = session->operands.at[first_pack + i];
    kin_load_desc desc = {.save.path = save,
                          .packs = count ? packs : NULL,
                          .pack_count = count,
                          .accept_edits = session_option(session, OPTION_ACCEPT_EDITS) != NULL};
    kin_status status = session_option(session, OPTION_ACCEPT_LOSS)
                            ? kin_load_accept_loss(session->world, &desc)
                            : kin_load_from(session->world, &desc);
    heap_free(&session->heap, packs);
    return session_check(session, status) && order_components(session);
}

bool session_load_packs(session *session) {
    return session_load(session, NULL, 0, 0);
}

bool session_load_save(session *session) {
    return session_load(session, session->operands.at[0], session->operands.count, 0);
}

/* ---- Saving ---------------------------------------------------------------------------------- */

const char *session_destination(const session *session) {
    const char *output = session_option(session, OPTION_OUTPUT);
    return output ? output : session->operands.at[0];
}

kin_status save_as_found(kin_world *world, const char *path) {
    kin_save_desc desc = {.path = path, .compress = world->state.heading.compressed};
    return kin_save_with(world, &desc);
}

bool session_save(session *session) {
    const char *path = session_destination(session);
    if (session->heap.failed) return false;
    kin_status status = save_as_found(session->world, path);
    /* Word of a file kept aside comes once the save is written, so --strict has nothing to stop. */
    print_warnings(session);
    if (!session_check(session, status)) return false;
    session->written = path;
    return true;
}

void session_free(session *session) {
    kin_world_free(session->world);
    vec_free(&session->heap, &session->components);
    vec_free(&session->heap, &session->operands);
    for (int id = 0; id < OPTION_TOTAL; id++) vec_free(&session->heap, &session->options[id]);
    printer_free(&session->out);
    printer_free(&session->err);
}
