/* show, for people: the list of entities, and the heading of one target. */
#include "cli/show.h"

#include "cli/mixins.h"

#include <inttypes.h>

/* ---- One line about a target ----------------------------------------------------------------- */

static void print_name(session *session, kin_subject target) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    const char *name = name_of(world, target), *called = kin_called(world, proto_of(world, target));
    const char *map = map_of(world, as_entity(target));
    kin_size size = kin_level_size(world, as_entity(target));
    print(out, "%s", name);
    if (*called) print(out, "%scalled \"%s\"", *name ? " " : "", called);
    if (size.width)
        print(out, "%slevel %s%s(%d by %d)", *name ? ", " : "", map, *map ? " " : "", size.width,
              size.height);
    if (kin_asleep(world, as_entity(target))) print(out, "%s(asleep)", *name ? " " : "");
}

static void print_labels(session *session, const label_index *labels, kin_entity entity) {
    const char *joint = "";
    EACH_LABEL (label, labels, entity) {
        print(&session->out, "%s@%s", joint, labels->labels.at[label]);
        joint = " ";
    }
}

static void print_row(session *session, const label_index *labels, const branch *branch) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    kin_entity entity = {branch->subject};
    kin_place place = kin_where(world, entity);
    print_indent(out, branch->depth);
    print_in(out, STYLE_STRONG, "@%" PRIu64, kin_uid(entity));
    print_tab(out);
    print_name(session, entity.bits);
    print_tab(out);
    print_in(out, STYLE_FAINT, "%s", kin_proto_id(world, kin_parent(world, entity)));
    print_tab(out);
    print_cell(out, "%s", container_of(place).bits ? place_text_of(place).text : "");
    print_labels(session, labels, entity);
    print_end(out);
}

static void show_all(session *session, const label_index *labels) {
    const kin_world *world = session->world;
    printer *out = &session->out;
    save_facts facts = facts_of(world);
    buffer packs = {.heap = &session->heap};
    print_count(out, kin_count(world), "entity", "entities");
    if (facts.sleepers) print(out, " and %" PRIu32 " asleep", facts.sleepers);
    print(out, ", seed %" PRIu64, kin_seed(world));
    if (facts.game_version) print(out, ", game version %" PRIu32, facts.game_version);
    if (*packs_text(&packs, world)) print(out, "; packs: %s", packs.bytes);
    buffer_free(&packs);
    print_end(out);
    branch_vec tree = list_by_place(&session->viewer, KIN_NO_ENTITY);
    VEC_EACH (const branch, branch, &tree) print_row(session, labels, branch);
    vec_free(&session->heap, &tree);
}

/* ---- One target ------------------------------------------------------------------------------ */

static void print_look(session *session, kin_proto proto) {
    const char *pool = pool_of(session->world, proto), *name = kin_look_name(session->world, proto);
    if (!*pool) return;
    print_cell(&session->out, "  look");
    print_line(&session->out, "%s%sfrom the pool %s; %s", name, *name ? ", " : "", pool,
               kin_unknown(session->world, proto) ? "unknown" : "identified");
}

static void print_mixed_in(session *session, kin_entity entity) {
    buffer text = {.heap = &session->heap};
    bool revealed = kin_revealed(session->world, entity);
    if (*mixins_text(&text, session->world, entity) || revealed) {
        print_cell(&session->out, "  mixed in");
        print_line(&session->out, "%s%s", text.size ? text.bytes : "nothing",
                   revealed ? "; revealed" : "");
    }
    buffer_free(&text);
}

static void print_whereabouts(session *session, const label_index *labels, kin_entity entity) {
    printer *out = &session->out;
    kin_place place = kin_where(session->world, entity);
    if (container_of(place).bits) {
        print_cell(out, "  place");
        print_line(out, "%s", place_text_of(place).text);
    }
    if (hashmap_get(&labels->first, entity.bits) != NOT_FOUND) {
        print_cell(out, "  labels");
        print_labels(session, labels, entity);
        print_end(out);
    }
}

static void print_layers(session *session, kin_entity level) {
    if (!used_layer(session->world, level, 0)) return;
    print_cell(&session->out, "  layers");
    const char *layer;
    for (uint32_t i = 0; (layer = used_layer(session->world, level, i)); i++)
        print(&session->out, "%s%s", i ? ", " : "", layer);
    print_end(&session->out);
}

static void print_population(session *session, kin_proto proto) {
    size_t count = 0;
    KIN_EACH_ENTITY (session->world, entity)
        count += kin_proto_same(kin_parent(session->world, entity), proto);
    if (!kin_proto_spawnable(session->world, proto)) return;
    print_cell(&session->out, "  entities");
    print_line(&session->out, "%zu", count);
}

static void print_heading(session *session, const label_index *labels, kin_subject target) {
    printer *out = &session->out;
    kin_proto proto = proto_of(session->world, target);
    if (is_entity(target))
        print_in(out, STYLE_STRONG, "@%" PRIu64, kin_uid(as_entity(target)));
    else
        print_in(out, STYLE_STRONG, "%s", kin_proto_id(session->world, proto));
    print_tab(out);
    print_name(session, target);
    print_end(out);
    print_flush(out);

    if (proto.bits) print_lineage(out, session->world, proto);
    print_look(session, proto);
    if (is_entity(target)) {
        print_mixed_in(session, as_entity(target));
        print_whereabouts(session, labels, as_entity(target));
        print_layers(session, as_entity(target));
    } else {
        print_population(session, proto);
    }
    print_flush(out);
}

static void show_one(session *session, const label_index *labels, kin_subject target) {
    bool is_level = kin_level_size(session->world, as_entity(target)).width > 0;
    print_heading(session, labels, target);
    if (is_level) show_map(session, as_entity(target));
    show_components(session, target);
    if (!is_entity(target)) return;

    branch_vec tree = list_by_place(&session->viewer, as_entity(target));
    if (tree.count > 1) {
        print_end(&session->out);
        print_in(&session->out, STYLE_STRONG, "%s", is_level ? "On it" : "Holds");
        print_end(&session->out);
    }
    for (uint32_t i = 1; i < tree.count; i++) print_row(session, labels, &tree.at[i]);
    vec_free(&session->heap, &tree);
}

bool run_show(session *session) {
    kin_subject target = 0;
    if (!session_load_save(session) ||
        (session->operands.count > 1 && !lookup_target(session, session->operands.at[1], &target)))
        return false;

    label_index labels = index_labels(&session->viewer);
    bool ok = true;
    if (session_option(session, OPTION_JSON))
        ok = show_json(session, &labels, target);
    else if (target)
        show_one(session, &labels, target);
    else
        show_all(session, &labels);
    label_index_free(&session->heap, &labels);
    return ok;
}
