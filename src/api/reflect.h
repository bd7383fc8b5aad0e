/* What the files behind kindred/reflect.h share. */
#ifndef API_REFLECT_H
#define API_REFLECT_H

#include "api/world.h"
#include "schema/path.h"

/* Where a result of type T goes: to `pointer` or, if that is NULL, to a place in this block. */
#define OR_UNWANTED(pointer, T) ((pointer) ? (pointer) : &(T){0})

/* ---- Subjects. An entity has a unique id above its slot, and a prototype is a small number. -- */

static inline bool subject_is_proto(kin_subject subject) {
    return subject && subject <= KIN_SLOT_MASK_;
}

static inline bool subject_exists(const store *store, kin_subject subject) {
    return subject_is_proto(subject) ? proto_exists(store, (kin_proto){(uint32_t)subject})
                                     : store_alive(store, (kin_entity){subject});
}

/* Reports one that does not exist. */
static inline bool subject_check(store *store, kin_subject subject) {
    return subject_is_proto(subject) ? store_check_proto(store, (kin_proto){(uint32_t)subject})
                                     : store_check_entity(store, (kin_entity){subject});
}

/* A component of a subject that exists, or NULL. */
static inline const void *subject_get(const store *store, kin_subject subject, uint32_t component) {
    return subject_is_proto(subject) ? row_find(store->protos.at[subject].shown, component)
                                     : store_get(store, (kin_entity){subject}, component);
}

/* ---- Types. A handle is the type's number below the count of the world's loads. -------------- */

static inline kin_type type_handle(const kin_world *world, const type *type) {
    return type ? ((kin_type)world->loads + 1) << 32 | type->number : 0;
}

/* NULL if it is zero, stale or forged. */
static inline const type *handle_type(const kin_world *world, kin_type handle) {
    const schema *schema = &world->state.store.schema;
    uint32_t number = (uint32_t)handle;
    if (number >= schema->types.count) return NULL;
    const type *type = schema->types.at[number];
    return type_handle(world, type) == handle ? type : NULL;
}

/* Reports a handle that is not that of `wanted`, or of a type whose bytes mean the same. */
INTERNAL bool check_type_handle(kin_world *world, kin_type handle, const type *wanted,
                                const char *what);

/* check_type_handle(), and reports bytes that a save could not hold or that break a bound. */
INTERNAL bool check_typed_value(kin_world *world, const kin_value *value, const type *wanted,
                                const char *what);

/* ---- Paths ----------------------------------------------------------------------------------- */

struct kin_path {
    kin_world *world;
    route route; /* in that world */
    kin_path *next, **link;
    char text[];
};

/* Takes NULL, and the path of another world. */
INTERNAL route route_of(const kin_world *world, const kin_path *path);

/* The route of a path as text, which lasts until the next call. */
INTERNAL const route *route_named(kin_world *world, const char *text);

/* Sets an integer as an edit would, if the route ends in one that may have this value and the
 * entity has the component; world_finish() follows. Else it does nothing, and returns false. */
INTERNAL bool route_try_integer(kin_world *world, kin_entity entity, const route *route,
                                int64_t value);

/* These report a route that leads nowhere; and one that does not name a whole component. */
INTERNAL bool check_route(kin_world *world, const kin_path *path, const route *route);
INTERNAL bool check_whole_route(kin_world *world, const kin_path *path, const route *route);

/* Moves the cursor from the subject's component to the end of the path. With KIN_ERR_NOT_FOUND, its
 * `value` is NULL if the subject lacks the component, and else a default. */
INTERNAL kin_status route_follow(const kin_world *world, kin_subject subject, const kin_path *path,
                                 path_cursor *end);

/* Reports why a path cannot be written. Else `*wanted` is the type that it takes in this subject.
 */
INTERNAL bool check_writable(kin_world *world, kin_subject subject, const kin_path *path,
                             const type **wanted);

/* Writes a checked value through a writable path. world_finish() follows. */
INTERNAL void route_write(kin_world *world, kin_subject subject, const kin_path *path,
                          const void *value);

#endif
