/* Export and import: an entity and all within it, carried out of a world and into another. */
#include "api/world.h"
#include "pack/old_ids.h"
#include "rogue/copier.h"
#include "save/save.h"
#include "save/sleep.h"
#include "upgrade/carry.h"

#include <inttypes.h>
#include <stdio.h>

/* Makes a zeroed state a copy of as much of `from` as `scope` says, with definitions of its own.
 * `root` is none but for a tree. */
static bool world_carry(kin_world *world, state *to, const state *from, carry_scope scope,
                        kin_entity root) {
    bool gave_way;
    renames none = {0};
    carry_terms terms = {.renames = &none, .keep_all = !root.bits, .scope = scope, .root = root};
    return world_blank_state(world, to) && protos_succeed(&to->store, &from->store, false) &&
           carry_over(to, from, &terms, &gave_way) &&
           protos_succeed(&to->store, &from->store, false) &&
           (scope != CARRY_WORLD || blocks_share(to, from));
}

/* ---- Export ---------------------------------------------------------------------------------- */

kin_status kin_export_with(kin_world *world, kin_entity root, const kin_save_desc *desc) {
    state *now = &world->state, tree = {0};
    bool ok = store_check_entity(&now->store, root) && rouse_within(now, root) &&
              world_carry(world, &tree, now, CARRY_TREE, root);
    roused_sleep(now, false);
    if (ok) {
        report_clear(&world->report); /* that definitions are kept is no news here */
        world_save(world, &tree, desc);
    }
    state_free(&tree);
    return world_finish(world);
}

kin_status kin_export(kin_world *world, kin_entity root, const char *path) {
    return kin_export_with(world, root, &(kin_save_desc){.path = path});
}

/* ---- Import ---------------------------------------------------------------------------------- */

typedef struct importer {
    kin_world *world;
    const kin_source *source;
    state next;   /* what the world is to become */
    state saved;  /* the export as written; a prototype has the number that its id has in `next` */
    state guests; /* the world's definitions, with the newcomers and what they need */
} importer;

static bool is_taken(const importer *importer, const store *saved, const char *id) {
    uint32_t number = names_find(&saved->proto_ids, id);
    return number != NOT_FOUND && saved->protos.at[number].made &&
           names_find(&importer->next.store.proto_ids, id) != NOT_FOUND;
}

/* The ids that an earlier reading, unless that is NULL, found to be taken get numbers of their own.
 */
static bool read_export(importer *importer, state *into, const store *earlier) {
    kin_world *world = importer->world;
    store *store = &into->store;
    if (!state_init(into, &world->report, world->interner) ||
        !protos_succeed(store, &importer->next.store, true))
        return false;
    names all = store->retired_ids;
    store->retired_ids = (names){0};
    for (uint32_t i = 0; i < all.count; i++)
        if (all.at[i] && !(earlier && is_taken(importer, earlier, all.at[i])))
            names_put(&world->heap, &store->retired_ids, i, all.at[i]);
    names_free(&world->heap, &all);
    bool adopted;
    known_parts known = {0}; /* the world's own are of the folder that it saves to */
    bool ok = !world->heap.failed && save_read(into, importer->source, false, &known,
                                               &importer->guests.store.schema, &adopted);
    hashmap_free(&world->heap, &known.sizes);
    return ok;
}

/* The id, cut short if need be, and the first of .2, .3 and so on that nothing has. */
static const char *free_id(const importer *importer, const names *given, const char *id) {
    const store *saved = &importer->saved.store;
    char text[KIN_MAX_ID + 1];
    int length = (int)strlen(id);
    while (length > KIN_MAX_ID - 12 || ((unsigned char)id[length] & 0xc0) == 0x80) length--;
    for (uint32_t n = 2;; n++) {
        snprintf(text, sizeof text, "%.*s.%" PRIu32, length, id, n);
        if (names_find(&importer->next.store.proto_ids, text) == NOT_FOUND &&
            names_find(&saved->proto_ids, text) == NOT_FOUND &&
            names_find(given, text) == NOT_FOUND)
            return interned_string(saved->interner,
                                   intern_text(saved->interner, text, strlen(text)));
    }
}

/* Gives a new id to each prototype made during play whose own the world has. */
static bool settle_made_ids(importer *importer) {
    store *saved = &importer->saved.store;
    bool any = false;
    PROTOS_EACH (number, saved) any |= is_taken(importer, saved, proto_id(saved, *number));
    if (!any) return true;

    state earlier = importer->saved;
    bool ok = read_export(importer, &importer->saved, &earlier.store);
    state_free(&earlier);
    names ids = {0};
    PROTOS_EACH (number, saved) {
        const char *id = proto_id(saved, *number);
        if (ok && is_taken(importer, saved, id)) id = free_id(importer, &ids, id);
        ok = ok && !saved->heap->failed && names_put(saved->heap, &ids, *number, id);
    }
    names_free(saved->heap, ok ? &saved->proto_ids : &ids);
    if (ok) saved->proto_ids = ids;
    return ok;
}

static bool check_export(importer *importer, kin_entity *root) {
    const state *saved = &importer->saved;
    position at = {.path = importer->source->path};
    uint32_t roots = 0, running = importer->next.game_version;
    STORE_EACH (slot, &saved->store)
        if (!places_contain(&saved->places, slot) && roots++ == 0)
            *root = store_entity_at(&saved->store, slot);
    if (roots != 1)
        return report_error(
            saved->store.report, KIN_ERR_VALUE, at,
            "wanted an export, which has one entity and all within it; found %" PRIu32
            " that lie within no other",
            roots);
    return running == 0 || saved->game_version <= running ||
           report_error(saved->store.report, KIN_ERR_VERSION, at,
                        "the export is from game version %" PRIu32
                        ", which is newer than this one, %" PRIu32,
                        saved->game_version, running);
}

/* Converts the newcomers to the world's data, and then gives `next` the definitions that this kept.
 */
static bool receive_guests(importer *importer) {
    state *guests = &importer->guests, *next = &importer->next;
    renames renames = {0}, none = {0};
    carry_terms converting = {.renames = &renames, .scope = CARRY_GUESTS};
    carry_terms adding = {.renames = &none, .keep_all = true, .scope = CARRY_LACKING};
    bool gave_way;
    bool ok = old_ids_recall(guests, &renames) &&
              protos_succeed(&guests->store, &importer->saved.store, false) &&
              carry_over(guests, &importer->saved, &converting, &gave_way) &&
              protos_succeed(&next->store, &guests->store, false) &&
              carry_over(next, guests, &adding, &gave_way) &&
              protos_succeed(&next->store, &importer->world->state.store, false);
    renames_free(next->store.heap, &renames);
    return ok;
}

static kin_entity import_tree(importer *importer, kin_place place) {
    kin_world *world = importer->world;
    state *next = &importer->next;
    kin_entity root = KIN_NO_ENTITY, copy = KIN_NO_ENTITY;
    if (!world_carry(world, next, &world->state, CARRY_WORLD, KIN_NO_ENTITY) ||
        !world_carry(world, &importer->guests, next, CARRY_DEFINITIONS, KIN_NO_ENTITY))
        return KIN_NO_ENTITY;
    report_clear(&world->report);
    if (!read_export(importer, &importer->saved, NULL) || !rouse_all(&importer->saved) ||
        !check_export(importer, &root) || !settle_made_ids(importer) ||
        !rouse_all(&importer->saved) || !receive_guests(importer))
        return KIN_NO_ENTITY;
    if (!store_alive(&importer->guests.store, root)) {
        report_fail(
            &world->report, KIN_ERR_NOT_FOUND,
            "nothing is left to import: this world's data has cut the prototype of @%" PRIu64,
            kin_uid(root));
        return KIN_NO_ENTITY;
    }
    store_attach(&next->store, world->state.store.events);
    bool ok = copy_trees(next, &importer->guests, COPY_ANEW, &root, &copy, 1) &&
              place_attach(next, copy, place) && world_replace_state(world, next);
    return ok ? copy : KIN_NO_ENTITY;
}

kin_entity kin_import_from(kin_world *world, const kin_source *source, kin_place place) {
    if (!source || (!source->path && !source->text))
        report_fail(&world->report, KIN_ERR_VALUE, "an import needs a path or text, found NULL");
    bool ready = report_ok(&world->report) && world_usable(world) && world_idle(world, "import") &&
                 place_check(&world->state, place);
    importer *importer = ready ? heap_new(&world->heap, 1, sizeof *importer) : NULL;
    if (!importer) return world_finish_entity(world, KIN_NO_ENTITY);

    importer->world = world;
    importer->source = source;
    buffer_cut(&world->warnings, 0);
    interner_begin_trial(world->interner);
    kin_entity root = import_tree(importer, place);
    state_free(&importer->guests);
    state_free(&importer->saved);
    state_free(&importer->next);
    heap_free(&world->heap, importer);
    interner_end_trial(world->interner, root.bits != 0);
    return world_settle(world) == KIN_OK ? root : KIN_NO_ENTITY;
}

kin_entity kin_import(kin_world *world, const char *path, kin_place place) {
    return kin_import_from(world, &(kin_source){.path = path}, place);
}
