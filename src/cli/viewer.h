/* Reading a world's values, through kindred/reflect.h alone. Memory that runs out shows in the
 * heap, and the call then gives an empty result. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/hashmap.h"
#include "base/vec.h"

#include <kindred/reflect.h>

typedef VEC(const char *) word_vec;

typedef struct shape {
    kin_type_info info;
    const kin_member *members;
} shape;

/* It keeps the types and paths that it has asked for. Start one as `{world, heap}`, and free it
 * before the world is freed or loaded again. It can then be used anew. */
typedef struct viewer {
    kin_world *world;
    heap *heap;
    VEC(const shape *) shapes;
    VEC(kin_path *) paths;
    hashmap shape_numbers, path_numbers;
    arena arena;
} viewer;

void viewer_free(viewer *viewer);

/* Never NULL. */
const shape *shape_of(viewer *viewer, kin_type type);

/* ---- Components. Each is named by a string that the world gave, or by a literal. ------------- */

const kin_path *component_path(viewer *viewer, const char *component);

/* Zero if the subject has none. */
kin_value component_value(viewer *viewer, kin_subject subject, const char *component);

/* Appends the components that a subject has; and those that an entity has removed. */
void add_components(viewer *viewer, kin_subject subject, word_vec *components);
void add_removals(viewer *viewer, kin_subject entity, word_vec *components);

/* The order in which components are listed: Name, then the rest by name. Sorting drops repeats. */
int component_order(const char *a, const char *b);
void sort_components(word_vec *components);

/* ---- Values ---------------------------------------------------------------------------------- */

/* kin_path_new(), for which a lack of memory shows in the heap. */
kin_path *new_path(viewer *viewer, const char *text);

/* The value that a path has in a subject, or zero. */
kin_value value_at(viewer *viewer, kin_subject subject, const char *path);

/* What an optional holds, unless it is null; any other value as it is. */
kin_value value_unwrapped(viewer *viewer, kin_value value);

/* What an entity or a prototype field refers to; else 0. */
kin_subject value_referent(viewer *viewer, kin_value value);

/* Appends JSON on one line, spaced for people, and returns the buffer's string. */
const char *add_json(viewer *viewer, kin_value value, buffer *out);

/* Whether two values of one type would be saved alike. */
bool values_alike(viewer *viewer, kin_value a, kin_value b);

/* ---- What lies within a value ---------------------------------------------------------------- */

/* The fields of a record or of a variant's case, the keys of a map, or the elements of the rest. An
 * optional has those of its value. */
typedef struct inside {
    kin_family family;
    const char *case_name; /* or NULL */
    const shape *shape;
    const unsigned char *bytes;
    size_t count;
} inside;

inside inside_of(viewer *viewer, kin_value value);
kin_value inside_value(const inside *inside, size_t index);

/* Appends ".amount", "[fire]" or "[2]". An element of a set stands in brackets as a key does. */
void add_step(viewer *viewer, const inside *inside, size_t index, buffer *path);

/* Appends a key in brackets, and in quotes if it would not read back bare. */
void add_key_step(buffer *path, const char *key);

static inline bool has_fields(const inside *inside) {
    return inside->family == KIN_IS_RECORD || inside->family == KIN_IS_VARIANT;
}

static inline bool has_elements(const inside *inside) {
    return inside->family == KIN_IS_ARRAY || inside->family == KIN_IS_LIST ||
           inside->family == KIN_IS_SET;
}

/* Hears of a value whose path is in the walk's buffer. Returns whether to go inside it. */
typedef bool value_visitor(void *user, kin_value value, const inside *outer, uint32_t depth);

/* Visits what lies within a value, outer things first. A record that is a field gets no visit of
 * its own, and no depth. `path` begins and ends as that of `value`. */
void visit_inside(viewer *viewer, kin_value value, buffer *path, value_visitor *visit, void *user);

#endif
