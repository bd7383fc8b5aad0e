/* show, for people: the list of entities, and the heading of one target. */
#include "cli/show.h"

#include <inttypes.h>

static bool index_labels(heap *heap, label_index *index, const labels *labels) {
    uint32_t *order = heap_new(heap, labels->names.count, sizeof *order);
    index->next = heap_new(heap, labels->names.count, sizeof *index->next);
    bool ok = order && index->next;
    for (uint32_t i = ok ? names_sort(&labels->names, order) : 0; ok && i-- > 0;) {
        kin_entity entity = labels->entities.at[order[i]];
        if (!entity.bits) continue;
        index->next[order[i]] = hashmap_get(&index->first, entity.bits);
        ok = hashmap_put(heap, &index->first, entity.bits, order[i]);
    }
    heap_free(heap, order);
    return ok;
}

/* ---- One line about a target ----------------------------------------------------------------- */

static void print_name(session *session, target target) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    const char *name =
        target.entity.bits ? kin_name(world, target.entity) : kin_proto_name(world, target.proto);
    const char *called = kin_called(world, target.proto);
    const grid *cells = level_grid(&world->state, target.entity);
    print(out, "%s", name);
    if (*called) print(out, "%scalled \"%s\"", *name ? " " : "", called);
    if (cells)
        print(out, "%slevel %s%s(%" PRIu32 " by %" PRIu32 ")", *name ? ", " : "", cells->map,
              *cells->map ? " " : "", cells->width, cells->height);
}

static void print_labels(session *session, const label_index *labels, kin_entity entity) {
    const char *joint = "";
    EACH_LABEL (label, labels, entity) {
        print(&session->out, "%s@%s", joint, session->world->state.labels.names.at[label]);
        joint = " ";
    }
}

static void print_row(session *session, const label_index *labels, kin_entity entity,
                      uint32_t depth) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    target target = {entity, kin_parent(world, entity)};
    kin_place place = kin_where(world, entity);
    print_indent(out, depth);
    print_in(out, STYLE_STRONG, "@%" PRIu64, kin_uid(entity));
    print_tab(out);
    print_name(session, target);
    print_tab(out);
    print_in(out, STYLE_FAINT, "%s", kin_proto_id(world, target.proto));
    print_tab(out);
    print_cell(out, "%s", place_container(place).bits ? place_text_of(place).text : "");
    print_labels(session, labels, entity);
    print_end(out);
}

/* Prints a row for all that is within `root`, holders first. */
static void print_within(session *session, const label_index *labels, kin_entity root) {
    const state *state = &session->world->state;
    tree_iterator walk = tree_iterator_of(root);
    for (tree_iterator_next(state, &walk); walk.at.bits; tree_iterator_next(state, &walk))
        print_row(session, labels, walk.at, (uint32_t)walk.depth);
}

static void show_all(session *session, const label_index *labels) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    print_count(out, kin_count(world), "entity", "entities");
    print(out, ", seed %" PRIu64, kin_seed(world));
    if (world->state.game_version) print(out, ", game version %" PRIu32, world->state.game_version);
    print_end(out);
    KIN_EACH_ENTITY (world, entity) {
        if (place_container(kin_where(world, entity)).bits) continue;
        print_row(session, labels, entity, 0);
        print_within(session, labels, entity);
    }
}

/* ---- One target ------------------------------------------------------------------------------ */

static void print_look(session *session, kin_proto proto) {
    const store *store = session_store(session);
    uint32_t wearer = proto.bits ? proto_wearer(store, proto.bits) : 0;
    if (!wearer) return;
    const look *look = store->protos.at[wearer].look;
    const char *name = kin_look_name(session->world, proto);
    print_cell(&session->out, "  look");
    print_line(&session->out, "%s%sfrom the pool %s; %s", name, *name ? ", " : "",
               interned_string(store->interner, look->pool),
               look->known ? "identified" : "unknown");
}

static void print_whereabouts(session *session, const label_index *labels, kin_entity entity) {
    printer *out = &session->out;
    kin_place place = kin_where(session->world, entity);
    if (place_container(place).bits) {
        print_cell(out, "  place");
        print_line(out, "%s", place_text_of(place).text);
    }
    if (hashmap_get(&labels->first, entity.bits) != NOT_FOUND) {
        print_cell(out, "  labels");
        print_labels(session, labels, entity);
        print_end(out);
    }
}

static void print_population(session *session, kin_proto proto) {
    size_t count = 0;
    KIN_EACH_ENTITY (session->world, entity)
        count += kin_proto_same(kin_parent(session->world, entity), proto);
    if (!kin_proto_spawnable(session->world, proto)) return;
    print_cell(&session->out, "  entities");
    print_line(&session->out, "%zu", count);
}

static void print_heading(session *session, const label_index *labels, target target) {
    const store *store = session_store(session);
    printer *out = &session->out;
    if (target.entity.bits)
        print_in(out, STYLE_STRONG, "@%" PRIu64, kin_uid(target.entity));
    else
        print_in(out, STYLE_STRONG, "%s", proto_id(store, target.proto.bits));
    print_tab(out);
    print_name(session, target);
    print_end(out);
    print_flush(out);

    if (target.proto.bits) print_lineage(out, store, target.proto.bits);
    print_look(session, target.proto);
    if (target.entity.bits)
        print_whereabouts(session, labels, target.entity);
    else
        print_population(session, target.proto);
    print_flush(out);
}

static void show_one(session *session, const label_index *labels, target target) {
    const state *state = &session->world->state;
    bool is_level = level_grid(state, target.entity) != NULL;
    print_heading(session, labels, target);
    if (is_level) show_map(session, target.entity);
    show_components(session, target);
    if (!target.entity.bits || !place_walk(state, target.entity, target.entity).bits) return;
    print_end(&session->out);
    print_in(&session->out, STYLE_STRONG, "%s", is_level ? "On it" : "Holds");
    print_end(&session->out);
    print_within(session, labels, target.entity);
}

bool run_show(session *session) {
    bool has_target = session->operands.count > 1;
    target target = {0};
    if (!session_load_save(session) ||
        (has_target && !lookup_target(session, session->operands.at[1], &target)))
        return false;

    label_index labels = {0};
    bool ok = index_labels(&session->heap, &labels, &session->world->state.labels);
    if (ok && session_option(session, OPTION_JSON))
        ok = show_json(session, &labels, target);
    else if (ok && has_target)
        show_one(session, &labels, target);
    else if (ok)
        show_all(session, &labels);
    hashmap_free(&session->heap, &labels.first);
    heap_free(&session->heap, labels.next);
    return session_check(session, world_finish(session->world)) && ok;
}
