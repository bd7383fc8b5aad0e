/* The things in a world, in the orders in which the tool lists them. Memory that runs out shows in
 * the viewer's heap. */
#ifndef CLI_LISTINGS_H
#define CLI_LISTINGS_H

#include "cli/viewer.h"

typedef VEC(kin_subject) subject_vec;

/* Whether a subject, which is not 0, is an entity or else a prototype. */
static inline bool is_entity(kin_subject subject) {
    return kin_uid((kin_entity){subject}) != 0;
}

static inline kin_entity as_entity(kin_subject subject) {
    return (kin_entity){is_entity(subject) ? subject : 0};
}

/* An entity's prototype, which may be none; or the prototype itself. */
static inline kin_proto proto_of(const kin_world *world, kin_subject subject) {
    return is_entity(subject) ? kin_parent(world, (kin_entity){subject})
                              : (kin_proto){(uint32_t)subject};
}

/* The name that players see. */
static inline const char *name_of(const kin_world *world, kin_subject subject) {
    return is_entity(subject) ? kin_name(world, (kin_entity){subject})
                              : kin_proto_name(world, proto_of(world, subject));
}

static inline kin_status set_by_name(kin_world *world, kin_subject subject, const char *path,
                                     const char *value) {
    return is_entity(subject) ? kin_set_field(world, as_entity(subject), path, value)
                              : kin_proto_set_field(world, proto_of(world, subject), path, value);
}

/* A place's holder or level; none for nowhere. */
static inline kin_entity container_of(kin_place place) {
    return place.holder.bits ? place.holder : place.level;
}

/* As kin_names(). The caller frees it. */
word_vec list_names_of(viewer *viewer, kin_listing listing);

/* A list of names as a set, to search. It borrows the list. */
static inline names names_of_list(const word_vec *list) {
    return (names){.at = list->at, .count = list->count};
}

/* Appends what an entity holds, and then what stands on it, row by row. */
void add_within(viewer *viewer, kin_entity entity, subject_vec *found);

/* ---- Trees, parents first -------------------------------------------------------------------- */

typedef struct branch {
    kin_subject subject;
    uint32_t depth;
} branch;

typedef VEC(branch) branch_vec;

/* `root` and all within it; or with none, every entity. The caller frees these two. */
branch_vec list_by_place(viewer *viewer, kin_entity root);
branch_vec list_by_parent(viewer *viewer);

/* ---- Labels ---------------------------------------------------------------------------------- */

/* The labels of each entity, in order, as chains. */
typedef struct label_index {
    word_vec labels;
    hashmap first; /* by kin_entity.bits */
    uint32_t *next;
} label_index;

#define EACH_LABEL(number, index, entity)                                                    \
    for (uint32_t number = hashmap_get(&(index)->first, (entity).bits); number != NOT_FOUND; \
         number = (index)->next[number])

label_index index_labels(viewer *viewer);
void label_index_free(heap *heap, label_index *index);

#endif
