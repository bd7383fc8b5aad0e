/* check, resolve and schema. */
#include "cli/json_schema.h"
#include "cli/output.h"

static void print_next_count(printer *out, size_t count, const char *one, const char *many) {
    print(out, ", ");
    print_count(out, count, one, many);
}

/* Only a manifest can change the order from the one given, and only it gives a pack a name. */
static void print_pack_order(printer *out, const kin_world *world) {
    const heading *heading = &world->state.heading;
    if (!heading->packs.count) return;
    VEC_EACH (const kin_pack_info, pack, &heading->packs)
        print(out, "%s%s%s%s", pack == heading->packs.at ? "packs, in order: " : ", ", pack->id,
              *pack->version ? " " : "", pack->version);
    print_end(out);
}

bool run_check(session *session) {
    if (!session_load_packs(session)) return false;
    const state *state = &session->world->state;
    const store *store = &state->store;
    printer *out = &session->out;
    size_t spawnable = 0;
    VEC_EACH (const uint32_t, number, &store->proto_order)
        spawnable += !store->protos.at[*number].abstract;

    print_pack_order(out, session->world);
    print(out, "ok: ");
    print_count(out, store->proto_count, "prototype", "prototypes");
    print(out, " (%zu spawnable)", spawnable);
    /* Name is built in. */
    print_next_count(out, store->schema.components.count - 1, "component", "components");
    print_next_count(out, store->schema.kinds.count, "kind", "kinds");
    print_next_count(out, state->catalog.tables.count, "table", "tables");
    print_next_count(out, state->catalog.maps.count, "level", "levels");
    print_next_count(out, state->looks.pools.count, "pool of looks", "pools of looks");
    print_end(out);
    return true;
}

static void write_truth(writing *writing, const session *session, uint32_t number) {
    const store *store = session_store(session);
    json_key(writing->json, proto_id(store, number));
    json_begin_object(writing->json);
    VEC_EACH (const uint32_t, id, &session->components) {
        const void *value = row_find(store->protos.at[number].truth, *id);
        if (!value) continue;
        json_key(writing->json, store_component(store, *id)->name);
        value_write(writing, store_component(store, *id)->type, value);
    }
    json_end_object(writing->json);
}

bool run_resolve(session *session) {
    const char *id = session_option(session, OPTION_ID);
    kin_proto only = KIN_NO_PROTO;
    if (!session_load_packs(session) || (id && !lookup_proto(session, id, &only))) return false;

    const store *store = session_store(session);
    json_output output;
    writing *writing = output_to_stdout(&output, session, 2);
    json_begin_object(writing->json);
    VEC_EACH (const uint32_t, number, &store->proto_order)
        if (id ? *number == only.bits : !store->protos.at[*number].abstract)
            write_truth(writing, session, *number);
    json_end_object(writing->json);
    return output_end(&output);
}

bool run_schema(session *session) {
    if (!session_load_packs(session)) return false;
    if (json_schema_write(session->world, print_raw, &session->out)) return true;
    return !session->out.error && session_fail(session, "out of memory");
}
