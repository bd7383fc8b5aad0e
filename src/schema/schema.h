/* A world's named types, components and kinds. Components and kinds that C declares come first,
 * with their compile-time numbers; Name is component 0. */
#ifndef SCHEMA_SCHEMA_H
#define SCHEMA_SCHEMA_H

#include "base/arena.h"
#include "type/value.h"

typedef enum policy { POLICY_INHERIT, POLICY_COPY, POLICY_INSTANCE } policy;

/* "inherit", "copy" and "instance", by number. */
INTERNAL names policy_names(void);

/* One of a component's leaves, as type_leaf() finds them. */
typedef struct leaf {
    const type *type;
    uint32_t offset;  /* in the component */
    const char *path; /* "Attack.dice.count" */
} leaf;

enum { NAME_TEXT_LEAF, NAME_PLURAL_LEAF };

typedef struct component {
    const char *name;
    const type *type;   /* a record; its `doc` is the component's */
    const leaf *leaves; /* type->leaf_count of them */
    policy policy;
    position at;
} component;

typedef struct kind {
    const char *name;
    const uint32_t *requires; /* component numbers */
    uint32_t count;
    position at;
    uint64_t key; /* if C declares it */
} kind;

/* It owns all that it points to, but for the paths of positions. */
typedef struct schema {
    heap *heap;
    names type_names, component_names, kind_names;
    VEC(type *) named_types;
    VEC(component) components;
    VEC(kind) kinds;
    uint32_t declared_components, declared_kinds; /* in C; Name counts */
    VEC(type *) types;                            /* all of them, named or not */
    arena arena;
} schema;

/* A schema of Name alone. After a failure it can still be freed. */
INTERNAL bool schema_init(schema *schema, heap *heap);
INTERNAL void schema_free(schema *schema);

/* Marks the text and lists in every default. */
INTERNAL void schema_mark(interner *interner, const schema *schema);

/* ---- Making types. NULL or false means that memory ran out. ---------------------------------- */

/* A type that the schema owns, along with its `names`, its `fields` and what goes in the arena. */
INTERNAL type *schema_new_type(schema *schema, type_tag tag);

/* Makes one of its types a blank one of this tag, under the same name. */
INTERNAL void schema_reset_type(schema *schema, type *type, type_tag tag);

/* These append to a type's `names`, as a copy, and to its `fields`. */
INTERNAL bool schema_add_name(schema *schema, type *type, const char *name);
INTERNAL bool schema_add_field(schema *schema, type *type, const struct type *of);

/* Passes values that have been added to an open enum on to the types that are based on it. */
INTERNAL void schema_share_values(schema *schema);

/* The named type, or NULL. */
INTERNAL type *schema_find_type(const schema *schema, const char *name);

/* ---- Adding definitions. These copy a name that the schema lacks. Past KIN_MAX_COMPONENTS they
 * report, and then, as when memory runs out, return false or NOT_FOUND. -------------------------
 */

INTERNAL bool schema_name_type(schema *schema, report *report, const char *name, type *type,
                               position at);
INTERNAL uint32_t schema_add_component(schema *schema, report *report, const char *name,
                                       const type *type, policy policy, position at);
INTERNAL uint32_t schema_add_kind(schema *schema, report *report, kind kind);

INTERNAL bool kind_requires(const kind *kind, uint32_t component);

#endif
