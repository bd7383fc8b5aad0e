/* The world behind the public interface, and how each call on it ends. */
#ifndef API_WORLD_H
#define API_WORLD_H

#include "api/route.h"
#include "save/folder.h"
#include "upgrade/carry.h"

#include <kindred/reflect.h>

struct kin_world {
    state state; /* first, for kindred/inline.h */
    heap heap;
    report report;
    interner *interner;
    events events;
    kin_world_desc desc;
    buffer error, warnings, changes;
    report_lines error_lines, warning_lines; /* of `error` and `warnings`, unless those are empty */
    kin_path *paths;
    recent_route routes[RECENT_ROUTES]; /* by a hash of the text */
    struct watch *watches;
    uint32_t loads; /* how often the state has been replaced */
    known_parts parts;
    heading peeked; /* what the latest kin_peek() gave */
    kin_status error_status;
    bool migrating; /* the game's migration step is running, unheard by hooks */
    bool broken;    /* the schema is bad: the world stays empty, and keeps that error */
    uint32_t
        calls; /* callbacks under way, other than hooks, that rule out a load or a collection */
};

/* A world with no interner and no state yet, which can be freed; or NULL. */
INTERNAL kin_world *world_allocate(kin_world_desc given);

INTERNAL kin_status world_settle(kin_world *world);

/* Ends every call that may change the world. If the report has an error or memory ran out, that
 * becomes the world's error and its status is returned; otherwise the hooks run. */
static inline kin_status world_finish(kin_world *world) {
    if (report_ok(&world->report) && !world->report.warnings && !world->state.store.events)
        return KIN_OK;
    return world_settle(world);
}

/* world_finish() for a call that returns an entity, which is none after a failure. */
static inline kin_entity world_finish_entity(kin_world *world, kin_entity entity) {
    return world_finish(world) == KIN_OK ? entity : KIN_NO_ENTITY;
}

/* Makes the report's warnings the world's, which has none. */
INTERNAL bool world_keep_warnings(kin_world *world);

/* Begins a call that needs no handle, and so could otherwise succeed in a broken world. */
INTERNAL bool world_usable(kin_world *world);

/* Reports a callback under way as KIN_ERR_BUSY; `action` is "load", say. */
INTERNAL bool world_idle(kin_world *world, const char *action);

/* Reports an argument that is NULL, not UTF-8, or longer than `limit` bytes. */
INTERNAL bool world_check_text(kin_world *world, const char *text, size_t limit, const char *what);

/* Reports what cannot name a label or a stream. */
INTERNAL bool world_check_name(kin_world *world, const char *name, const char *what);

/* Reports a key that is not that of a component in the world's schema. */
INTERNAL bool world_check_component(kin_world *world, uint64_t key);

/* Reports what value_check() refuses. */
INTERNAL bool world_check_value(kin_world *world, uint32_t id, const void *value);

/* A state with the world's C schema and nothing else. After a failure it can still be freed. */
INTERNAL bool world_blank_state(kin_world *world, state *state);

/* Trades the world's state for another, which the caller then frees; or changes nothing. */
INTERNAL bool world_replace_state(kin_world *world, state *next);

/* kin_save_with() for any state, which world_finish() follows. */
INTERNAL void world_save(kin_world *world, state *state, const kin_save_desc *desc);

/* Lets the hooks, if there are any, hear of the state's changes. */
INTERNAL void world_attach_hooks(kin_world *world);

/* Whatever replaces the world's state, or its schema, calls this at once. */
INTERNAL void world_resolve_paths(kin_world *world);

/* Hooks by name, for components that data declares. Before another schema takes over, prepare them
 * for it; world_attach_hooks() then binds them to whichever schema stands. A reload announces its
 * changes in between, and ends with watches_end_load(). */
INTERNAL bool watches_prepare(kin_world *world, const schema *next);
INTERNAL void watches_bind(kin_world *world, const schema *schema);
INTERNAL bool watches_announce_reload(kin_world *world, const store *next);
INTERNAL void watches_end_load(kin_world *world, bool loaded);
INTERNAL void watches_free(kin_world *world);

/* Writes a value, or nothing if it is NULL, in the way of kin_get_field(). */
INTERNAL size_t world_write_json(const kin_world *world, const type *type, const void *value,
                                 char *json, size_t size);

/* Appends the edits that turn what a row has, or else the defaults, into `value`. */
INTERNAL bool world_record(kin_world *world, const row *row, uint32_t id, const void *value,
                           edit_list *edits);

/* The whole of a call that makes a prototype. `fill` calls world_give_component() on it. */
typedef bool proto_filler(kin_world *world, const char *id, proto *proto, const void *user);
INTERNAL kin_proto world_make_proto(kin_world *world, const char *id, kin_proto parent,
                                    proto_filler *fill, const void *user);
INTERNAL bool world_give_component(kin_world *world, const char *id, proto *proto,
                                   uint32_t component, const void *value);

/* Edits during play, by number, for components that C may not declare. world_finish() follows. */
INTERNAL void world_edit_proto(kin_world *world, uint32_t number, const edit_list *group);
INTERNAL void world_remove_from_proto(kin_world *world, uint32_t number, uint32_t component);
INTERNAL void world_revert_proto(kin_world *world, uint32_t number, uint32_t component);

#endif
