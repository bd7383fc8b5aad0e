/* The commands on an entity and all within it. */
#include "cli/arguments.h"
#include "cli/forms.h"
#include "cli/lookup.h"

#include <inttypes.h>

static bool take_coordinate(const char **text, char end, int *coordinate) {
    uint64_t number;
    if (!take_digits(text, &number) || number > INT32_MAX || *(*text)++ != end) return false;
    *coordinate = (int)number;
    return true;
}

static bool read_cell(session *session, kin_place *place) {
    const char *cell = session_option(session, OPTION_AT), *rest = cell;
    if (!cell) return true;
    if (!session_option(session, OPTION_IN))
        return session_misuse(session, "--at needs --in, to name the level");
    return (take_coordinate(&rest, ',', &place->x) && take_coordinate(&rest, '\0', &place->y)) ||
           session_misuse(session, "--at: wanted a cell such as 4,2, found \"%s\"", cell);
}

/* Loads the save, and finds the place that --in and --at name. */
static bool load_with_place(session *session, kin_place *place) {
    const char *container = session_option(session, OPTION_IN);
    *place = (kin_place){0};
    if (!read_cell(session, place) || !session_load_save(session)) return false;
    bool on_cell = session_option(session, OPTION_AT) != NULL;
    return !container ||
           lookup_entity(session, container, on_cell ? &place->level : &place->holder);
}

static bool check_limit(session *session, uint64_t count) {
    size_t left = KIN_MAX_ENTITIES - kin_count(session->world);
    return count <= left ||
           session_fail(session, "cannot spawn %" PRIu64 " entities: the limit allows %zu more",
                        count, left);
}

bool run_spawn(session *session) {
    uint64_t count = 1;
    kin_place place;
    kin_proto proto;
    if (!arguments_number(session, OPTION_COUNT, &count) || !load_with_place(session, &place) ||
        !lookup_proto(session, session->operands.at[1], &proto) || !check_limit(session, count))
        return false;

    /* The new entities are named only once they are safely in the save. */
    kin_entity *made = heap_new(&session->heap, (size_t)count, sizeof *made);
    bool ok = made != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        made[i] = kin_spawn_at(session->world, proto, place);
        ok = session_check_entity(session, made[i]);
    }
    ok = ok && session_save(session);
    for (size_t i = 0; ok && i < count; i++)
        print_line(&session->out, "@%" PRIu64, kin_uid(made[i]));
    heap_free(&session->heap, made);
    return ok;
}

bool run_export(session *session) {
    kin_entity root;
    const char *path = session_destination(session);
    os_info save, there;
    if (save_file_info(&session->heap, session->operands.at[0], &save) &&
        save_file_info(&session->heap, path, &there) && os_same_file(&save, &there))
        return session_fail(session, "%s is the save itself; export to another file", path);
    return session_load_save(session) && lookup_entity(session, session->operands.at[1], &root) &&
           session_check(session, kin_export(session->world, root, path));
}

bool run_import(session *session) {
    kin_place place;
    if (!load_with_place(session, &place)) return false;
    kin_entity root = kin_import(session->world, session->operands.at[1], place);
    if (!session_check_entity(session, root) || !session_save(session)) return false;
    print_line(&session->out, "@%" PRIu64, kin_uid(root));
    return true;
}

bool run_move(session *session) {
    kin_place place;
    kin_entity entity;
    return load_with_place(session, &place) &&
           lookup_entity(session, session->operands.at[1], &entity) &&
           session_check(session, kin_set_place(session->world, entity, place)) &&
           session_save(session);
}

static bool change_tree(session *session, kin_status (*change)(kin_world *world, kin_entity root)) {
    kin_entity root;
    return session_load_save(session) && lookup_entity(session, session->operands.at[1], &root) &&
           session_check(session, change(session->world, root)) && session_save(session);
}

bool run_destroy(session *session) {
    return change_tree(session, kin_destroy);
}

bool run_sleep(session *session) {
    return change_tree(session, kin_sleep);
}

bool run_wake(session *session) {
    return change_tree(session, kin_wake);
}
