/* A world's components and kinds. Those declared in C come first, with their compile-time numbers;
 * Name is component 0. */
#ifndef SCHEMA_SCHEMA_H
#define SCHEMA_SCHEMA_H

#include "base/arena.h"
#include "base/report.h"
#include "schema/type.h"

typedef enum policy { POLICY_INHERIT, POLICY_COPY, POLICY_INSTANCE } policy;

/* "inherit", "copy" and "instance", by number. */
INTERNAL names policy_names(void);

/* A field that is not a record, found by going down through records: the unit of an edit. */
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
} kind;

/* It owns all that it points to, but for the paths of positions. */
typedef struct schema {
    heap *heap;
    names component_names, kind_names;
    VEC(component) components;
    VEC(kind) kinds;
    uint32_t declared_components, declared_kinds; /* in C; Name counts */
    VEC(type *) types;
    arena arena;
} schema;

/* A schema of Name alone. After a failure it can still be freed. */
INTERNAL bool schema_init(schema *schema, heap *heap);
INTERNAL void schema_free(schema *schema);

/* A zeroed type that the schema owns, along with its `names` and whatever goes in the arena. */
INTERNAL type *schema_new_type(schema *schema);

/* Gives a laid-out type the default that its parts imply, in memory that the caller may then
 * change. NULL if memory runs out. */
INTERNAL void *schema_new_default(schema *schema, type *type);

/* These copy a name that the schema lacks, and return the new number. NOT_FOUND, reported, past
 * KIN_MAX_COMPONENTS or if memory runs out. `type` is the schema's own; `kind.requires` is copied.
 */
INTERNAL uint32_t schema_add_component(schema *schema, report *report, const char *name,
                                       const type *type, policy policy, position at);
INTERNAL uint32_t schema_add_kind(schema *schema, report *report, kind kind);

INTERNAL bool kind_requires(const kind *kind, uint32_t component);

/* What "Attack", "Attack.dice", "Attack.dice.count" or "Attack.resist" names. */
typedef struct field_ref {
    uint32_t component;
    const type *type;
    uint32_t offset, first_leaf;
    bool whole; /* the path is just the component */
} field_ref;

/* Exact lookup, without allocating or reporting. */
INTERNAL bool schema_find_path(const schema *schema, const char *path, field_ref *found);

#endif
