/* Reflection: a world read and changed by name, whether C or data declares what is in it. It is for
 * consoles, editors and other languages, so it needs no macro and passes no struct by value.
 *
 * The rules at the top of kindred.h hold, and three more:
 *  - A call that fills an array writes at most `capacity` elements, and returns how many there are.
 *    With a capacity of 0 it only counts. Pass NULL for any result that you do not want.
 *  - Names, and all that describes a type, last until the next load or kin_collect(). A restore and
 *    an import count as loads.
 *  - A call on a `const kin_world *` cannot set kin_error(), so its status is all that it says.
 */
#ifndef KINDRED_REFLECT_H
#define KINDRED_REFLECT_H

#include "../kindred.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The `bits` of a kin_entity or of a kin_proto. The two never overlap, and 0 is neither. */
typedef uint64_t kin_subject;

/* ---- Names ----------------------------------------------------------------------------------- */

/** A later release may add to these. */
typedef enum kin_listing {
    KIN_ALL_COMPONENTS,
    KIN_ALL_KINDS,
    KIN_ALL_TYPES, /* those with names */
    KIN_ALL_PROTOTYPES,
    KIN_ALL_TABLES,
    KIN_ALL_MAPS,
    KIN_ALL_LAYERS,
    KIN_ALL_LABELS /* those of live entities; these names last until a label is set */
} kin_listing;

/** Prototypes come in the order of their ids, and the rest in the order of their definition. */
KIN_API size_t kin_names(const kin_world *world, kin_listing listing, const char **names,
                         size_t capacity);

/** The loaded packs that have manifests, in the order in which they apply. */
KIN_API size_t kin_packs(const kin_world *world, kin_pack_info *packs, size_t capacity);

/** The components that the subject has, inherited ones too. */
KIN_API size_t kin_components_of(const kin_world *world, kin_subject subject, const char **names,
                                 size_t capacity);

/** The components that an entity has removed, which kin_path_revert() would bring back. */
KIN_API size_t kin_removals_of(const kin_world *world, kin_subject entity, const char **names,
                               size_t capacity);

/** The kind that the subject's prototype declares, or "". */
KIN_API const char *kin_kind_name(const kin_world *world, kin_subject subject);

/** The components that a kind requires. */
KIN_API size_t kin_requirements(const kin_world *world, const char *kind, const char **names,
                                size_t capacity);

/* ---- Types ----------------------------------------------------------------------------------- */

/** Zero is no type. After a load every older handle is refused: ask for it again. */
typedef uint64_t kin_type;

/** How a value lies in memory. A later release may add to these. */
typedef enum kin_family {
    KIN_IS_BOOL,
    KIN_IS_I8,
    KIN_IS_I16,
    KIN_IS_I32,
    KIN_IS_I64,
    KIN_IS_U8,
    KIN_IS_U16,
    KIN_IS_U32,
    KIN_IS_U64,
    KIN_IS_F32,
    KIN_IS_F64,
    KIN_IS_TEXT,   /* a kin_text */
    KIN_IS_JSON,   /* a kin_text of compact JSON; "" is null */
    KIN_IS_ENTITY, /* a kin_entity */
    KIN_IS_PROTO,  /* a kin_proto */
    KIN_IS_ENUM,   /* a uint32_t: the number of a member */
    KIN_IS_RECORD, /* its members, each at its offset */
    KIN_IS_ARRAY,  /* `length` rows, in place */
    KIN_IS_LIST,   /* this and the next three: the 32-bit handle of rows, or 0 for none */
    KIN_IS_SET,
    KIN_IS_MAP,      /* a row has the key at its start, and the element at `of_offset` */
    KIN_IS_OPTIONAL, /* one row at most */
    KIN_IS_VARIANT,  /* a uint32_t, the number of a member; then that record, at its offset */
    KIN_IS_DICE,     /* a kin_dice */
    KIN_IS_TABLE,    /* a kin_text: the id of a table, or "" */
    KIN_IS_LEVEL     /* a kin_text: the id of a level map, or "" */
} kin_family;

/** What does not apply is zero, and a string is then "". */
typedef struct kin_type_info {
    kin_family family;
    const char *name, *doc;
    uint32_t size, member_count;
    kin_type key, of; /* a map's key; and the element of whatever has rows */
    uint32_t row_size, of_offset, length;
    const void *initial;   /* the default value */
    const void *min, *max; /* values of this type, or NULL */
    const char *ancestor;  /* what a `proto` must descend from */
    const char *tag;       /* the key that names a variant's case */
    bool required;
} kin_type_info;

/** A record's field, a variant's case, an enum's value or a number's unit. */
typedef struct kin_member {
    const char *name;
    kin_type type; /* of a field, or the record of a case */
    uint32_t offset;
    double amount; /* of a unit */
} kin_member;

/** The named type, or zero. */
KIN_API kin_type kin_type_find(const kin_world *world, const char *name);

/** False, with `*info` zeroed, if there is no such type. */
KIN_API bool kin_type_describe(const kin_world *world, kin_type type, kin_type_info *info);

KIN_API size_t kin_type_members(const kin_world *world, kin_type type, kin_member *members,
                                size_t capacity);

/* ---- Values ---------------------------------------------------------------------------------- */

/** One that the library gives lasts as long as a pointer from kin_get() would. */
typedef struct kin_value {
    kin_type type;
    const void *bytes;
} kin_value;

/** How many rows an array, a list, a set, a map or an optional has. `*rows` gets the first. */
KIN_API size_t kin_value_rows(const kin_world *world, const kin_value *value, const void **rows);

/** Makes a list, a set, a map or an optional of these rows, in any order; of equal keys the last
 *  stays. Like text, the handle lasts until a kin_collect() finds it unused. */
KIN_API kin_status kin_value_of_rows(kin_world *world, kin_type type, const void *rows,
                                     size_t count, uint32_t *handle);

/** Writes any value as JSON, in the way of kin_get_field(). */
KIN_API size_t kin_value_json(const kin_world *world, const kin_value *value, char *json,
                              size_t size);

/** As kin_layer(), for a layer of any type. `*family` gets that type. */
KIN_API void *kin_level_layer(kin_world *world, kin_subject level, const char *name,
                              kin_family *family);

/* ---- Paths -----------------------------------------------------------------------------------
 * A path names a component, "Health", or something within one: "Use.effects[1].amount". It is
 * resolved once, and again by each load, so it never goes stale. It serves other worlds too, more
 * slowly. The calls on a path fail with
 *   KIN_ERR_DEAD       if there is no such subject;
 *   KIN_ERR_NOT_FOUND  if the subject lacks the component, or the key, element or case in it;
 *   KIN_ERR_SCHEMA     if the path is NULL, or the world's types no longer have it;
 *   KIN_ERR_VALUE      if the value is of another type, or breaks a bound. */

typedef struct kin_path kin_path;

typedef struct kin_path_info {
    const char *text, *component;
    const char *policy; /* the component's: "inherit", "copy" or "instance" */
    bool in_c;          /* whether C declares the component */
    kin_type type;      /* where cases of a variant differ, that in the first which has it */
} kin_path_info;

/** NULL, with KIN_ERR_SCHEMA and a suggestion, if the types have no such path. */
KIN_API kin_path *kin_path_new(kin_world *world, const char *text);

/** Takes NULL. kin_world_free() frees the paths that are left. */
KIN_API void kin_path_free(kin_path *path);

KIN_API kin_status kin_path_describe(const kin_world *world, const kin_path *path,
                                     kin_path_info *info);

/** Finds the value, own or inherited. `*value` is zeroed on failure. */
KIN_API kin_status kin_path_get(const kin_world *world, kin_subject subject, const kin_path *path,
                                kin_value *value);

/** Sets a whole component, adding it if need be; or what lies within one that the subject has,
 *  adding a map's key if need be. Bounds are kept, and hooks hear of it. */
KIN_API kin_status kin_path_set(kin_world *world, kin_subject subject, const kin_path *path,
                                const kin_value *value);

/** As kin_mut(), for a path that goes through records and arrays alone. `type` is what the caller
 *  takes the bytes for, from kin_path_describe(). */
KIN_API void *kin_path_mut(kin_world *world, kin_subject entity, const kin_path *path,
                           kin_type type);

/** Get and set with conversion, which look inside an optional, and give 0 or "" on failure.
 *  An int is any whole number, a bool, the number of an enum's value, or the bits of an entity or
 *  a prototype. A real is any number. Text is text, an enum's value, or an id, of which "" is
 *  none. */
KIN_API kin_status kin_path_get_int(const kin_world *world, kin_subject subject,
                                    const kin_path *path, int64_t *value);
KIN_API kin_status kin_path_set_int(kin_world *world, kin_subject subject, const kin_path *path,
                                    int64_t value);
KIN_API kin_status kin_path_get_real(const kin_world *world, kin_subject subject,
                                     const kin_path *path, double *value);
KIN_API kin_status kin_path_set_real(kin_world *world, kin_subject subject, const kin_path *path,
                                     double value);
KIN_API kin_status kin_path_get_text(const kin_world *world, kin_subject subject,
                                     const kin_path *path, const char **value);
KIN_API kin_status kin_path_set_text(kin_world *world, kin_subject subject, const kin_path *path,
                                     const char *value);

/* ---- Whole components. Each of these takes a path that names one. ---------------------------- */

/** As kin_remove() and kin_revert(), or kin_proto_remove() and kin_proto_revert(). */
KIN_API kin_status kin_path_remove(kin_world *world, kin_subject subject, const kin_path *path);
KIN_API kin_status kin_path_revert(kin_world *world, kin_subject subject, const kin_path *path);

/** As kin_bare(). `type` is as for kin_path_mut(), and `bytes` must have room for such a value. */
KIN_API kin_status kin_path_bare(const kin_world *world, kin_subject entity, const kin_path *path,
                                 kin_type type, void *bytes);

typedef enum kin_ownership {
    KIN_LACKS,   /* also for a dead entity, or a path that names no component */
    KIN_REMOVED, /* it has none, whatever its prototype has */
    KIN_INHERITS,
    KIN_OWNS_COPY, /* whose untouched fields follow new data */
    KIN_OWNS_SET
} kin_ownership;

KIN_API kin_ownership kin_path_ownership(const kin_world *world, kin_subject entity,
                                         const kin_path *path);

typedef enum kin_event { KIN_GAINED = 1, KIN_CHANGED = 2, KIN_LOST = 4 } kin_event;

/** A hook, as in kin_hooks. `lost` is the value that was lost. It is NULL for the other events, and
 *  where a reload takes away a component that data declares, whose old type is gone. */
typedef void kin_watch_fn(kin_world *world, kin_subject entity, kin_event event,
                          const kin_value *lost, void *user);

/** Replaces the component's hooks with one, for a sum of kin_event; NULL clears them. It stays with
 *  the component's name, through loads and the freeing of the path. */
KIN_API kin_status kin_path_watch(kin_world *world, const kin_path *path, unsigned events,
                                  kin_watch_fn *hook, void *user);

typedef struct kin_part {
    const kin_path *component;
    kin_value value;
} kin_part;

/** As kin_proto_new(). `parent` may be 0, and `kind` NULL. */
KIN_API kin_subject kin_proto_make(kin_world *world, const char *id, kin_subject parent,
                                   const char *kind, bool abstract, const kin_part *parts,
                                   size_t count);

/* ---- Finding entities ------------------------------------------------------------------------ */

/** The entities that meet every term, in slot order. Terms are components and kinds, between spaces
 *  or commas, and "!" excludes: "Creature Health !Flying". `*count` gets how many there are.
 *  Fails with KIN_ERR_SCHEMA if a name is unknown. */
KIN_API kin_status kin_select(kin_world *world, const char *terms, kin_subject *entities,
                              size_t capacity, size_t *count);

/** What KIN_EACH_IN and KIN_EACH_WITHIN would visit. */
KIN_API size_t kin_contents(const kin_world *world, kin_subject holder, kin_subject *entities,
                            size_t capacity);
KIN_API size_t kin_occupants(const kin_world *world, kin_subject level, int x, int y, int width,
                             int height, kin_subject *entities, size_t capacity);

typedef struct kin_reference {
    kin_subject entity;
    char path[248]; /* "Pack.members[2]", cut short if it is longer */
} kin_reference;

/** The fields of entities, own or inherited, that refer to an entity (even a dead one) or to a
 *  prototype. It searches the whole world. */
KIN_API size_t kin_referrers(const kin_world *world, kin_subject subject, kin_reference *references,
                             size_t capacity);

/* ---- Diagnostics ----------------------------------------------------------------------------- */

typedef enum kin_severity { KIN_ERRORS, KIN_WARNINGS } kin_severity;

/** `file` is "" if it is about no file, and `line` 0 if it is about the whole of one. Control
 *  characters in the strings are not escaped. */
typedef struct kin_diagnostic {
    const char *file, *text;
    uint32_t line, column;
} kin_diagnostic;

/** The lines of kin_error() or of kin_warnings(), which last as long as those do. */
KIN_API size_t kin_diagnostics(const kin_world *world, kin_severity severity,
                               kin_diagnostic *diagnostics, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
