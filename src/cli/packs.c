/* check, resolve and schema. */
#include "cli/definitions.h"
#include "cli/json_schema.h"

static void print_next_count(printer *out, size_t count, const char *one, const char *many) {
    print(out, ", ");
    print_count(out, count, one, many);
}

/* Only a manifest can change the order from the one given, and only it gives a pack a name. */
static void print_pack_order(session *session) {
    buffer text = {.heap = &session->heap};
    if (*packs_text(&text, session->world))
        print_line(&session->out, "packs, in order: %s", text.bytes);
    buffer_free(&text);
}

bool run_check(session *session) {
    if (!session_load_packs(session)) return false;
    const kin_world *world = session->world;
    printer *out = &session->out;
    size_t spawnable = 0, types = kin_names(world, KIN_ALL_TYPES, NULL, 0);
    KIN_EACH_PROTO (world, proto) spawnable += kin_proto_spawnable(world, proto);

    print_pack_order(session);
    print(out, "ok: ");
    print_count(out, kin_names(world, KIN_ALL_PROTOTYPES, NULL, 0), "prototype", "prototypes");
    print(out, " (%zu spawnable)", spawnable);
    /* Name is built in. */
    print_next_count(out, kin_names(world, KIN_ALL_COMPONENTS, NULL, 0) - 1, "component",
                     "components");
    if (types) print_next_count(out, types, "named type", "named types");
    print_next_count(out, kin_names(world, KIN_ALL_KINDS, NULL, 0), "kind", "kinds");
    print_next_count(out, kin_names(world, KIN_ALL_TABLES, NULL, 0), "table", "tables");
    print_next_count(out, kin_names(world, KIN_ALL_MAPS, NULL, 0), "level", "levels");
    print_next_count(out, world->state.looks.pools.count, "pool of looks", "pools of looks");
    print_end(out);
    return true;
}

static void write_truth(json_writer *json, viewer *viewer, kin_proto proto, buffer *scratch) {
    word_vec components = {0};
    add_true_components(viewer, proto.bits, &components);
    sort_components(&components);
    json_key(json, kin_proto_id(viewer->world, proto));
    json_begin_object(json);
    VEC_EACH (const char *, name, &components)
        write_member(json, viewer, *name, true_value(viewer->world, proto.bits, *name), scratch);
    json_end_object(json);
    vec_free(viewer->heap, &components);
}

bool run_resolve(session *session) {
    const char *id = session_option(session, OPTION_ID);
    kin_proto only = KIN_NO_PROTO;
    if (!session_load_packs(session) || (id && !lookup_proto(session, id, &only))) return false;

    buffer scratch = {.heap = &session->heap};
    json_writer json;
    json_to_stdout(&json, session, 2);
    json_begin_object(&json);
    if (id) write_truth(&json, &session->viewer, only, &scratch);
    KIN_EACH_PROTO (session->world, proto)
        if (!id && !json.failed && kin_proto_spawnable(session->world, proto))
            write_truth(&json, &session->viewer, proto, &scratch);
    json_end_object(&json);
    buffer_free(&scratch);
    return json_flush(&json);
}

bool run_schema(session *session) {
    if (!session_load_packs(session)) return false;
    if (json_schema_write(session->world, print_raw, &session->out)) return true;
    return !session->out.error && session_fail(session, "out of memory");
}
