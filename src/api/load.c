/* Loading packs, a save or both. The new state is built aside and swapped in. */
#include "api/world.h"
#include "pack/manifest.h"
#include "pack/pack.h"
#include "save/save.h"
#include "save/sleep.h"
#include "upgrade/carry.h"

#include <string.h>

typedef struct staging {
    const kin_load_desc *desc;
    bool has_save, has_packs, accept_loss, migrates;
    state saved; /* the save as written */
    state next;  /* what the world is to become */
} staging;

static bool read_save(kin_world *world, staging *staging, bool *adopted) {
    const kin_load_desc *desc = staging->desc;
    store *store = &staging->saved.store;
    if (!state_init(&staging->saved, &world->report, world->interner) ||
        !protos_succeed(store, &world->state.store, true))
        return false;
    /* A loop over a place that is under way then sees all of the save as new, and ends. */
    staging->saved.places.arrivals = world->state.places.arrivals;
    if (!save_read(&staging->saved, &desc->save, desc->accept_edits, &world->parts,
                   &staging->next.store.schema, adopted))
        return false;
    store->from_save = true;
    if (*adopted) store_take_keys(store, world->desc.schema);
    uint32_t saved = staging->saved.game_version, running = world->desc.game_version;
    return running == 0 || saved <= running ||
           report_error(&world->report, KIN_ERR_VERSION, (position){.path = desc->save.path},
                        "the save is from game version %u, which is newer than this one, %u", saved,
                        running);
}

static NOINLINE void swap_states(state *a, state *b) {
    state held = *a;
    *a = *b;
    *b = held;
}

static bool cuts_a_prototype(const store *old, const renames *renames) {
    PROTOS_EACH (number, old)
        if (!renames_final(renames, RENAME_PROTOTYPE, proto_id(old, *number))) return true;
    return false;
}

/* Sleepers are left alone only if the data is just what they fell asleep with. They are otherwise
 * carried a block at a time; but a migration step must see them all, and what a cut destroys may be
 * the source of a mixin in any block. */
static bool plan_for_sleepers(const staging *staging, state *next, state *old, carry_terms *terms) {
    if (!old->blocks.all.count) return true;
    if (staging->migrates) return rouse_all(old);
    if (staging->has_packs) {
        if (!definitions_part_make(old) || !definitions_part_make(next)) return false;
        if (old->definitions.hash == next->definitions.hash) return true;
        part_free(next->store.heap, &next->definitions); /* it may yet gain some of the old ones */
    }
    if (cuts_a_prototype(&old->store, terms->renames)) return rouse_all(old);
    terms->sleepers = old;
    return true;
}

/* Fills a blank state with the new data, and carries `old` over to it. */
static bool carry_to_data(const staging *staging, state *next, state *old, bool *gave_way) {
    const kin_load_desc *desc = staging->desc;
    renames renames = {0};
    carry_terms terms = {.renames = &renames,
                         .keep_all = !staging->has_packs,
                         .accept_loss = staging->accept_loss || staging->migrates};
    bool ok = protos_succeed(&next->store, &old->store, false) &&
              (!staging->has_packs ||
               packs_read(next, &renames, desc->packs, desc->pack_count, &old->store)) &&
              plan_for_sleepers(staging, next, old, &terms) &&
              carry_over(next, old, &terms, gave_way) &&
              (terms.sleepers || blocks_share(next, old));
    renames_free(next->store.heap, &renames);
    return ok;
}

/* Drops the kept definitions that nothing needs any more, by carrying the result over again. That
 * has nothing new to say, so it gets a report of its own. */
static bool drop_unneeded(kin_world *world, staging *staging) {
    report said = world->report;
    world->report = (report){.heap = said.heap};
    state again = {0};
    bool unused, ok = world_blank_state(world, &again) &&
                      carry_to_data(staging, &again, &staging->next, &unused);
    if (ok) swap_states(&staging->next, &again);
    state_free(&again);
    report_clear(ok ? &world->report : &said);
    if (ok) world->report = said;
    return ok;
}

/* A prototype that a reload drops is gone for good; one that a save lacks may come back. */
static bool apply_data(kin_world *world, staging *staging, state *old) {
    bool gave_way = false;
    bool ok = carry_to_data(staging, &staging->next, old, &gave_way) &&
              (!gave_way || !staging->has_packs || drop_unneeded(world, staging)) &&
              protos_succeed(&staging->next.store, &old->store, staging->has_save);
    if (ok && staging->has_save && staging->has_packs)
        manifests_compare(&world->report, &old->heading, &staging->next.heading);
    /* A broken kind or a value out of range is, here, an error in the data. So is a missing pack
     * beside a save: a game that hears KIN_ERR_NOT_FOUND starts anew, over that save. */
    kin_status *status = &world->report.status;
    bool stands = *status == KIN_ERR_IO || *status == KIN_ERR_DAMAGED ||
                  (*status == KIN_ERR_NOT_FOUND && !staging->has_save);
    if (!ok && !stands) *status = KIN_ERR_DATA;
    return ok;
}

/* What is read in vain has to be read again, which a pipe cannot be. */
static bool packs_can_be_reread(const kin_load_desc *desc) {
    for (size_t i = 0; i < desc->pack_count; i++) {
        os_info info;
        if (!desc->packs[i].text && !(os_path_info(desc->packs[i].path, &info) &&
                                      (info.type == OS_TYPE_FILE || info.type == OS_TYPE_FOLDER)))
            return false;
    }
    return true;
}

/* A save from another version of the game or of kindred is likely to have other data. */
static bool may_resume(kin_world *world, const kin_load_desc *desc) {
    if (desc->accept_edits || !packs_can_be_reread(desc)) return false;
    report unheard = {.heap = &world->heap};
    heading heading = {0};
    uint32_t version = 0, running = world->desc.game_version;
    bool may = save_peek_source(&unheard, &desc->save, &heading, &version) &&
               heading.format == SAVE_FORMAT && (running == 0 || version == running);
    heading_free(&world->heap, &heading);
    report_clear(&unheard);
    return may;
}

/* Stages a save whose definitions prove to be those of the packs, with nothing to carry over. If
 * they do not, or anything else is amiss, it leaves no trace, and the full way says what. */
static NOINLINE bool stage_resumed(kin_world *world, const kin_load_desc *desc, state *next) {
    const store *now = &world->state.store;
    renames renames = {0};
    bool dealt = false;
    bool ok = world_blank_state(world, next) && protos_succeed(&next->store, now, true) &&
              packs_read(next, &renames, desc->packs, desc->pack_count, NULL);
    renames_free(&world->heap, &renames);
    next->places.arrivals = world->state.places.arrivals;
    if (ok && save_resume(next, &desc->save, &world->parts) && looks_deal(next, &dealt) && !dealt &&
        protos_succeed(&next->store, now, true))
        return true;
    report_clear(&world->report);
    state_free(next);
    return false;
}

static bool stage(kin_world *world, staging *staging) {
    if (staging->has_save && staging->has_packs && may_resume(world, staging->desc) &&
        stage_resumed(world, staging->desc, &staging->next))
        return true;
    if (world->heap.failed || !world_blank_state(world, &staging->next)) return false;
    if (!staging->has_save) return apply_data(world, staging, &world->state);

    bool adopted = false;
    if (!read_save(world, staging, &adopted)) return false;
    staging->migrates =
        world->desc.migrate && staging->saved.game_version < world->desc.game_version;
    if (adopted && !staging->has_packs && !staging->migrates) {
        swap_states(&staging->next, &staging->saved);
        staging->next.store.from_save = false;
        if (!protos_succeed(&staging->next.store, &world->state.store, true)) return false;
    } else if (!apply_data(world, staging, &staging->saved)) {
        return false;
    }
    if (staging->next.game_version < world->desc.game_version)
        staging->next.game_version = world->desc.game_version;
    return true;
}

/* A component that C declares has one number and one layout on both sides of a reload. */
static bool announce_reload(const store *old, const store *next) {
    if (!old->events) return true;
    STORE_EACH (slot, old) {
        kin_entity entity = store_entity_at(old, slot);
        VEC_EACH (const listener, listener, &old->events->listeners) {
            uint32_t id = listener->component;
            if (id >= old->schema.declared_components || !events_wanted(old->events, id)) continue;
            const void *before = store_get(old, entity, id), *after = store_get(next, entity, id);
            if (before && after &&
                value_equal(old->interner, store_component(old, id)->type, before, after))
                continue;
            if (!events_announce(old->events, entity, id, before, after)) return false;
        }
    }
    return true;
}

/* Moves the warnings and notes out of the report while a failure to do so can still be heeded. */
static bool publish_report(kin_world *world, bool strict) {
    report *report = &world->report;
    if (strict && report->warnings)
        return report_fail(report, KIN_ERR_DATA, "%u warning%s, and a strict load allows none",
                           report->warnings, report->warnings == 1 ? "" : "s");
    if (!world_keep_warnings(world) || !report_render(report, SEVERITY_NOTE, &world->changes))
        return false;
    report_clear(report);
    return true;
}

/* Trades the world's state for the staged one; a second call undoes it. */
static void trade(kin_world *world, state *next) {
    swap_states(&world->state, next);
    world->state.store.head.changes = next->store.head.changes + 1;
    world_resolve_paths(world);
}

bool world_replace_state(kin_world *world, state *next) {
    if (!report_ok(&world->report) || !watches_prepare(world, &next->store.schema)) return false;
    trade(world, next);
    world_attach_hooks(world);
    return true;
}

static NOINLINE bool migrate(kin_world *world, staging *staging) {
    /* Calls on a const world use nothing but its state and its interner. */
    const kin_world saved = {
        .state = staging->saved, .interner = world->interner, .heap = world->heap};
    uint32_t from = staging->saved.game_version;
    kin_clear_error(world);
    world->calls++;
    world->migrating = true;
    kin_status status = world->desc.migrate(world, &saved, from, world->desc.user);
    world->migrating = false;
    world->calls--;
    if (status == KIN_OK) return true;

    const char *label = "error: ", *cause = strstr(kin_error(world), label);
    cause = cause ? cause + strlen(label) : "";
    return report_fail(&world->report, status, "the game's migration from version %u failed%s%.*s",
                       from, *cause ? ": " : "", (int)strcspn(cause, "\n"), cause);
}

static bool commit_load(kin_world *world, staging *staging) {
    const store *next = &staging->next.store;
    if (!watches_prepare(world, &next->schema)) return false;
    if (!staging->has_save &&
        !(announce_reload(&world->state.store, next) && watches_announce_reload(world, next)))
        return false;
    if (!publish_report(world, staging->desc->strict)) return false;
    trade(world, &staging->next);
    bool stands = !staging->migrates || migrate(world, staging);
    if (!stands) trade(world, &staging->next);
    return stands;
}

static kin_status load(kin_world *world, const kin_load_desc *desc, bool has_save, bool has_packs,
                       bool accept_loss) {
    if (!world_usable(world) || !world_idle(world, "load")) return world_finish(world);
    buffer_cut(&world->warnings, 0);
    buffer_cut(&world->changes, 0);

    staging staging = {
        .desc = desc, .has_save = has_save, .has_packs = has_packs, .accept_loss = accept_loss};
    interner_begin_trial(world->interner);
    bool loaded =
        stage(world, &staging) && report_ok(&world->report) && commit_load(world, &staging);
    if (loaded) {
        world_attach_hooks(world);
        roused_sleep_in(&world->state, has_save ? &staging.saved : &staging.next);
    } else {
        roused_sleep(&world->state, false);
    }
    state_free(&staging.saved);
    state_free(&staging.next);
    interner_end_trial(world->interner, loaded);
    if (!loaded) buffer_cut(&world->changes, 0);
    world_attach_hooks(world);
    watches_end_load(world, loaded);
    return world_settle(world);
}

static kin_status refuse_load(kin_world *world, const char *cause) {
    report_fail(&world->report, KIN_ERR_VALUE, "%s", cause);
    return world_finish(world);
}

static kin_status check_and_load(kin_world *world, const kin_load_desc *desc, bool accept_loss) {
    bool has_save = desc && (desc->save.path || desc->save.text), has_packs = desc && desc->packs;
    if (desc && desc->pack_count && !desc->packs)
        return refuse_load(world, "the packs are at NULL");
    for (size_t i = 0; has_packs && i < desc->pack_count; i++)
        if (!desc->packs[i].path && !desc->packs[i].text)
            return refuse_load(world, "a pack needs a path or text, found NULL");
    if (!has_save && !has_packs)
        return refuse_load(world, "nothing to load: give a save, packs or both");
    return load(world, desc, has_save, has_packs, accept_loss);
}

kin_status kin_load_from(kin_world *world, const kin_load_desc *desc) {
    return check_and_load(world, desc, false);
}

kin_status kin_load_accept_loss(kin_world *world, const kin_load_desc *desc) {
    return check_and_load(world, desc, true);
}

static kin_status load_paths(kin_world *world, const char *save, const char *const *paths,
                             size_t count) {
    if (count && !paths) return refuse_load(world, "the packs are at NULL");
    kin_source *packs = heap_new(&world->heap, count, sizeof *packs);
    if (!packs) return world_finish(world);
    for (size_t i = 0; i < count; i++) packs[i].path = paths[i];
    kin_load_desc desc = {.save.path = save, .packs = packs, .pack_count = count};
    kin_status status = kin_load_from(world, &desc);
    heap_free(&world->heap, packs);
    return status;
}

kin_status kin_load_packs(kin_world *world, const char *const *paths, size_t count) {
    return load_paths(world, NULL, paths, count);
}

kin_status kin_load_pack(kin_world *world, const char *path) {
    return kin_load_packs(world, &path, 1);
}

kin_status kin_load(kin_world *world, const char *path) {
    return kin_load_from(world, &(kin_load_desc){.save.path = path});
}

kin_status kin_upgrade(kin_world *world, const char *save, const char *const *packs, size_t count) {
    return save ? load_paths(world, save, packs, count) : refuse_load(world, "a save needs a path");
}
