/* kindred: a roguelike's world. Entities that inherit from prototypes, read from data files and
 * saved as JSON.
 *
 * These rules hold throughout:
 *  - A call that fails changes nothing. It returns a kin_status, or else a zero handle or NULL,
 *    and kin_error() says why.
 *  - A call on a `const kin_world *` writes nothing, not even the error, so many threads may read
 *    one world while none changes it. Separate worlds share nothing but cJSON's global error
 *    position, which every parse writes and kindred never reads.
 *  - Any handle may be passed anywhere: a zero, stale or forged one reads as absent. A handle is
 *    "none" if its `bits` are 0. The world pointer must be one that kin_world_new() returned.
 *  - Text is UTF-8. Strings that you pass are copied. Strings that you get belong to the world,
 *    and last until kin_collect(), unless the call says otherwise.
 *  - A name that ends in an underscore serves the macros, and is not part of the interface.
 */
#ifndef KINDRED_H
#define KINDRED_H

#include "kindred/declare.h"
#include "kindred/inline.h"
#include "kindred/types.h"
#include "kindred/values.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KIN_VERSION "0.2.0"

/** The version of the library that is running; KIN_VERSION is that of this header. */
KIN_API const char *kin_version(void);

/* ---- Worlds ---------------------------------------------------------------------------------- */

/** `resize` acts as realloc(), except that a size of 0 frees the block and returns NULL. */
typedef struct kin_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} kin_allocator;

/** Brings a save from game version `from` up to date. `world` is the save, already converted to
 *  the program's schema and data. `saved` is the save as it was written, for kin_get_field() to
 *  read what the conversion dropped. No hooks run. Any result but KIN_OK fails the load. */
typedef kin_status kin_migrate_fn(kin_world *world, const kin_world *saved, uint32_t from,
                                  void *user);

/** Every member may be zero. */
typedef struct kin_world_desc {
    const kin_schema *schema; /* from KIN_DEFINE; must outlive the world */
    uint64_t seed;            /* decides every random stream, and the deal of looks */
    kin_allocator allocator;  /* the C library's by default */
    uint32_t game_version;    /* stored in saves; unless it is 0, a higher one is refused */
    kin_migrate_fn *migrate;  /* runs on a save whose game version is lower */
    void *user;               /* passed to `migrate` */
} kin_world_desc;

/** An empty world, or NULL when out of memory. `desc` may be NULL. With a bad schema, the world's
 *  calls fail with KIN_ERR_SCHEMA. */
KIN_API kin_world *kin_world_new(const kin_world_desc *desc);

/** Frees the world and all in it, without running hooks. Takes NULL. Not for use in a callback. */
KIN_API void kin_world_free(kin_world *world);

/** Why the latest failed call failed, or "". One line per error, each ending in a newline, with
 *  control characters escaped. Lasts until the next failure or kin_clear_error(). */
KIN_API const char *kin_error(const kin_world *world);

/** The status of the latest failed call, for those that return a handle or a pointer. */
KIN_API kin_status kin_error_status(const kin_world *world);

/** Makes kin_error() "" and kin_error_status() KIN_OK, so that a call such as kin_random(), whose
 *  result cannot show a failure, can be checked afterwards. A bad schema's error stays. */
KIN_API void kin_clear_error(kin_world *world);

/** The seed that the world was made with, or that its save had. */
KIN_API uint64_t kin_seed(const kin_world *world);

/* ---- Loading and saving ---------------------------------------------------------------------- */

/** Replaces the world's file data with that of these packs, each a JSON file or a folder of them.
 *  Calling it again is a hot reload: entities, edits made during play and identification stay,
 *  handles stay valid, pointers to components end, and hooks hear of what changed.
 *  Reports every error in the data at once. */
KIN_API kin_status kin_load_packs(kin_world *world, const char *const *paths, size_t count);

/** kin_load_packs() with one path. */
KIN_API kin_status kin_load_pack(kin_world *world, const char *path);

/** Replaces the whole world with a save, converted to the program's schema. The save's kin_entity
 *  handles are valid again. A kin_proto still names its id, and is absent while there is no such
 *  prototype; text and lists, the old world's too, last until kin_collect(). No hooks run.
 *  Fails with KIN_ERR_NOT_FOUND if there is no such file, KIN_ERR_DAMAGED if it is cut or altered,
 *  and KIN_ERR_VERSION if it is too new. */
KIN_API kin_status kin_load(kin_world *world, const char *path);

/** kin_load() and kin_load_packs() as one step: how a game resumes after an update. No hooks run.
 *  KIN_ERR_NOT_FOUND is for the save alone; a missing pack is KIN_ERR_DATA. */
KIN_API kin_status kin_upgrade(kin_world *world, const char *save, const char *const *packs,
                               size_t count);

/** The file at `path` or, if `text` is not NULL, `size` bytes that messages call `path`. */
typedef struct kin_source {
    const char *path;
    const char *text;
    size_t size;
} kin_source;

/** A save, packs or both. */
typedef struct kin_load_desc {
    kin_source save;
    const kin_source *packs;
    size_t pack_count;
    bool accept_edits; /* ignore the save's checksum; all else is still checked */
    bool strict;       /* fail on a warning */
} kin_load_desc;

/** The general form of the four calls above. */
KIN_API kin_status kin_load_from(kin_world *world, const kin_load_desc *desc);

/** kin_load_from(), but a value that its new type cannot hold, or an enum value or a case that is
 *  gone, takes the inherited value, with a warning, where that call fails with KIN_ERR_DATA. */
KIN_API kin_status kin_load_accept_loss(kin_world *world, const kin_load_desc *desc);

/** The warnings of the latest load, or of a later edit that gave any, in the form of kin_error().
 *  Lasts until the next such call. */
KIN_API const char *kin_warnings(const kin_world *world);

/** What the latest load kept, renamed and dropped, a line each. Lasts until the next load. */
KIN_API const char *kin_changes(const kin_world *world);

/** Saves the whole world. At every instant `path` is the whole old save or the whole new one, and
 *  the previous good save stays as `path`.bak. A damaged, edited or too new one is kept aside, with
 *  a warning. Fails with KIN_ERR_VALUE, naming the field, if the game wrote a value that a load
 *  would refuse. */
KIN_API kin_status kin_save(kin_world *world, const char *path);

/** Takes the next piece of a document, or returns false to fail the call with KIN_ERR_IO.
 *  It must not change the world. */
typedef bool kin_write_fn(void *user, const char *bytes, size_t size);

/** Streams a save to `write`. After a failure, discard what it was given. */
KIN_API kin_status kin_save_to(kin_world *world, kin_write_fn *write, void *user);

/** Saves to a folder, which it makes if need be. It writes what is awake, and of the rest only what
 *  the folder lacks. Every call that loads takes the folder's path. */
KIN_API kin_status kin_save_folder(kin_world *world, const char *path);

#define KIN_NO_BACKUPS (-1)

/** Where and how to save. Give `path` or `write`. */
typedef struct kin_save_desc {
    const char *path;
    kin_write_fn *write;
    void *user;    /* passed to `write` */
    bool compress; /* with zstd; loads take either form */
    bool folder;   /* as kin_save_folder() */
    int backups;   /* `path`.bak, then .bak2 and so on; 0 means one, and KIN_NO_BACKUPS none */
} kin_save_desc;

/** The general form of the calls above. A library built without zstd fails with
 *  KIN_ERR_VERSION to write or read a compressed save. */
KIN_API kin_status kin_save_with(kin_world *world, const kin_save_desc *desc);

/** Sets what saves say of the game for a menu: any JSON, of up to KIN_MAX_SUMMARY bytes without
 *  its white space. It starts as "null", a load brings the save's, and a reload keeps it. */
KIN_API kin_status kin_set_summary(kin_world *world, const char *json);

typedef struct kin_pack_info {
    const char *id, *version;
} kin_pack_info;

typedef struct kin_save_info {
    uint32_t format_version, game_version;
    const kin_pack_info *packs; /* those with a manifest */
    size_t pack_count;
    const char *summary; /* JSON */
} kin_save_info;

/** Reads the start of a save, without loading or checking the rest; any world will do. What `info`
 *  points to lasts until the world's next peek. Fails as kin_load() does, but takes a save of any
 *  game version. */
KIN_API kin_status kin_peek(kin_world *world, const kin_source *save, kin_save_info *info);

/** Streams the components and kinds declared in C as a data file, for `kindred check`. */
KIN_API kin_status kin_write_schema(kin_world *world, kin_write_fn *write, void *user);

/* ---- Entities -------------------------------------------------------------------------------- */

/** A new entity of `proto`, holding its starting kit, in the smallest free slot.
 *  Fails with KIN_ERR_DEAD or KIN_ERR_ABSTRACT for the prototype. */
KIN_API kin_entity kin_spawn(kin_world *world, kin_proto proto);

/** A new entity with no prototype and no components. */
KIN_API kin_entity kin_create(kin_world *world);

/** A copy of `entity` and of all that it holds, placed nowhere. References among them lead to
 *  the copies, except those that are inherited. Labels stay with the original. */
KIN_API kin_entity kin_clone(kin_world *world, kin_entity entity);

/** Destroys `entity` and all that it holds or, for a level, all that stands on it. */
KIN_API kin_status kin_destroy(kin_world *world, kin_entity entity);

KIN_API bool kin_alive(const kin_world *world, kin_entity entity);

/** How many entities are alive. */
KIN_API size_t kin_count(const kin_world *world);

/** The live entity with this unique id, or none. It searches every slot: keep handles instead. */
KIN_API kin_entity kin_find(const kin_world *world, uint64_t uid);

/** The entity's prototype, or none. */
KIN_API kin_proto kin_parent(const kin_world *world, kin_entity entity);

/** Polymorphs: the entity keeps its handle, place and what it owns, and inherits from `proto`,
 *  which may be none. Fails with KIN_ERR_KIND if it has removed what the new kind requires. */
KIN_API kin_status kin_set_parent(kin_world *world, kin_entity entity, kin_proto proto);

/** Whether both are alive, with one prototype, equal components (owned or not) and equal contents.
 *  They have the same mixins, and are both revealed or both not.
 *  A reference into an entity's own tree is compared by position. A level equals only itself, as
 *  does a root whose contents sleep. */
KIN_API bool kin_equal(const kin_world *world, kin_entity a, kin_entity b);

/** kin_equal(), leaving out one component of `a` and `b`, such as the size of a stack. */
#define kin_equal_except(world, a, b, T) kin_equal_except_(world, a, b, KIN_KEY_(T))

/** kin_equal(), leaving out the `count` components with these names, which may be declared only in
 *  data. A name that no component has leaves nothing out. */
KIN_API bool kin_equal_except_names(const kin_world *world, kin_entity a, kin_entity b,
                                    const char *const *components, size_t count);

/** The name players see, or "" if there is none. */
KIN_API const char *kin_name(const kin_world *world, kin_entity entity);

/** Gives the entity a custom name, with no plural. */
KIN_API kin_status kin_rename(kin_world *world, kin_entity entity, const char *name);

/** Makes `label` find `entity`, in this world and its saves. No entity clears the label. */
KIN_API kin_status kin_set_label(kin_world *world, const char *label, kin_entity entity);

/** The live entity with this label, or none. */
KIN_API kin_entity kin_labelled(const kin_world *world, const char *label);

/* ---- Components ------------------------------------------------------------------------------
 * `T` is a component's type. A pointer to an owned component lasts until remove, revert, destroy
 * or a load; one to an inherited component lasts until a load, or until an edit or identification
 * changes that component's value in the prototype. A `T` that the world's schema does not declare
 * reads as absent, and writing it fails with KIN_ERR_SCHEMA.
 * A restore and an import end pointers as a load does, and so does an entity's falling asleep. */

/** `const T *`: the entity's own value, else its prototype's, else NULL. */
#define kin_get(world, entity, T) ((const T *)kin_get_(world, entity, KIN_KEY_(T), sizeof(T)))

/** `T *`: the entity's own value, copied from its prototype first if need be.
 *  NULL if it has none, or if memory runs out. */
#define kin_mut(world, entity, T) ((T *)kin_mut_(world, entity, KIN_KEY_(T), sizeof(T)))

/** `kin_status`: the entity owns this value, given in braces or as a T.
 *  Fails with KIN_ERR_VALUE if it holds a bad enum or handle. */
#define kin_set(world, entity, T, ...) \
    kin_assign_##T##_(world, entity, KIN_ADDRESS_(T, __VA_ARGS__))

/** `kin_status`: the entity has none, even if its prototype does.
 *  Fails with KIN_ERR_KIND if the entity's kind requires it. */
#define kin_remove(world, entity, T) kin_remove_(world, entity, KIN_KEY_(T))

/** `kin_status`: forgets the own value or the removal, and inherits again. */
#define kin_revert(world, entity, T) kin_revert_(world, entity, KIN_KEY_(T))

/** `bool`: whether the entity has a value of its own. */
#define kin_owns(world, entity, T) kin_owns_(world, entity, KIN_KEY_(T))

/** Writes "Health.hp", or all of "Health", into `json` as JSON text. As with snprintf(), it returns
 *  the full length and writes at most `size` bytes, NUL included. Returns 0 if there is no such
 *  value. It reaches components declared only in data too. For a `json` field it calls the
 *  allocator, the only const call to do so, and returns 0 if that fails. */
KIN_API size_t kin_get_field(const kin_world *world, kin_entity entity, const char *path,
                             char *json, size_t size);

/** Edits by name, adding the component if need be. `value` is as in a data file, relative edits
 *  included, or else plain text; `min` and `max` bind it. A field is changed as by kin_mut(). A
 *  whole component is changed as by kin_set(), and its omitted fields keep their values. */
KIN_API kin_status kin_set_field(kin_world *world, kin_entity entity, const char *path,
                                 const char *value);

/* ---- Mixins ----------------------------------------------------------------------------------
 * Any prototype can be mixed into an entity during play: an enchantment, a curse, a ring's bonus.
 * The entity's values are its mixins, by `order` and then by id, applied to its *bare* values. What
 * the game writes meanwhile is kept relative to their result, so they come off cleanly. When its
 * mixins change or it is revealed, pointers to its inherited and removed components end. If it has
 * mixins or is revealed, they also end when it gets a new parent or is destroyed. */

/** Mixes `mixin` in, once more. Unless `source` is none, the mixin comes off when that is destroyed
 *  or, if the entity held it, when it no longer does.
 *  Fails with KIN_ERR_KIND if it removes a component that the entity's kind requires. */
KIN_API kin_status kin_mix(kin_world *world, kin_entity entity, kin_proto mixin, kin_entity source);

/** Takes off one of the times that `mixin` was mixed in with this source, which may be none.
 *  Fails with KIN_ERR_NOT_FOUND if there is no such. */
KIN_API kin_status kin_unmix(kin_world *world, kin_entity entity, kin_proto mixin,
                             kin_entity source);

/** Lets the entity's `secret` mixins, now and later, edit its Name. */
KIN_API kin_status kin_reveal(kin_world *world, kin_entity entity);
KIN_API bool kin_revealed(const kin_world *world, kin_entity entity);

/** The entity's mixins from index 0, in the order in which they apply and once for each time that
 *  one is mixed in; none past the last. `source`, unless NULL, gets that one's source or none. */
KIN_API kin_proto kin_mixin(const kin_world *world, kin_entity entity, size_t index,
                            kin_entity *source);

/** `bool`: copies the entity's bare value to `*value`, which is a T. False if, but for its mixins,
 *  it has none. */
#define kin_bare(world, entity, T, value) \
    kin_bare_(world, entity, KIN_KEY_(T), 1 ? (value) : (T *)0)

/* ---- Kinds and loops -------------------------------------------------------------------------
 * Loops go in slot order, over inherited components too. The body may do anything: an entity that
 * it destroys or spawns is not visited. `break` and `continue` work. */

/** `kin_kind`: the kind that the entity's prototype declares, as KIN_KIND_Creature and so on;
 *  KIN_KIND_OTHER if it declares none, or one that C does not. */
#define kin_kind_of(world, entity) kin_kind_in(world, entity, kin)

/** `bool`: whether the entity has all that kind `K` requires, declared or not.
 *  If so it fills `*view`, a K, with pointers that are never NULL. */
#define kin_as(world, entity, K, view) kin_as_##K##_(world, entity, view)

/** Loops over each entity `e` that has `X`, a component or a kind. */
#define KIN_EACH(world, e, X) KIN_EACH_AS_(kin_loop_begin_(world), e, e##_view_, X)

/** KIN_EACH that also declares `view`: a `const X *` for a component, an X for a kind. */
#define KIN_EACH_AS(world, e, view, X) KIN_EACH_AS_(kin_loop_begin_(world), e, view, X)

/** KIN_EACH_AS over what stands on one level. It costs nothing for the rest of the world, and an
 *  entity that moves from cell to cell meanwhile is still visited once. */
#define KIN_EACH_ON(world, e, view, X, level) \
    KIN_EACH_AS_(kin_loop_begin_on_(world, level), e, view, X)

/** KIN_EACH_AS a *span* at a time, for plain inner loops that a compiler can vectorize. A span is
 *  `count` entities in the slots from `e` on. Each pointer in `view` is an array of their values,
 *  or of copies, for this turn of the loop. A component of over 16 bytes makes `count` 1. */
#define KIN_EACH_SPAN(world, e, view, count, X) \
    KIN_EACH_SPAN_(kin_loop_begin_(world), e, view, count, X)

/** `T *`: kin_mut() of a whole span, as an array. NULL if that fails for one of its entities, which
 *  may leave those before it with copies; or if `e` and `count` are no span for a T. */
#define kin_span_mut(world, e, count, T) \
    ((T *)kin_span_mut_(world, e, count, KIN_KEY_(T), sizeof(T)))

/** The entity at `index` in the span that starts with `first`; none if that slot is now empty. */
KIN_INLINE_ kin_entity kin_span_entity(const kin_world *world, kin_entity first, size_t index) {
    return kin_slot_entity_(kin_store_of_(world), kin_slot(first) + index);
}

/** Loops over each entity that meets every term: KIN_WITH(X) or KIN_WITHOUT(X). */
#define KIN_EACH_WHERE(world, e, ...) KIN_EACH_WHERE_(world, e, __VA_ARGS__, KIN_LAST_TERM_)
#define KIN_WITH(X) ((int)KIN_TERM_##X)
#define KIN_WITHOUT(X) (-(int)KIN_TERM_##X)

/** Loops over every live entity. */
#define KIN_EACH_ENTITY(world, e) KIN_EACH_WHERE_(world, e, KIN_LAST_TERM_)

/* ---- Prototypes ------------------------------------------------------------------------------
 * An edit shows at once in all descendants and their entities, except where they override it. It
 * is saved, and outlasts a reload. It fails if any descendant would break its kind (KIN_ERR_KIND)
 * or a field's range (KIN_ERR_VALUE). */

/** The prototype with this id, or none. */
KIN_API kin_proto kin_proto_find(const kin_world *world, const char *id);

/** `kin_proto`: kin_proto_new(world, id, parent, parts...) makes a prototype. The parent may be
 *  none. A part is KIN_VALUE(T, {...}), KIN_OF_KIND(K) or KIN_ABSTRACT. */
#define kin_proto_new(world, id, ...) KIN_PROTO_NEW_(world, id, __VA_ARGS__, KIN_LAST_ARGUMENT_)
#define KIN_VALUE(T, ...) kin_argument_of_(KIN_KEY_(T), KIN_ADDRESS_(T, __VA_ARGS__))
#define KIN_OF_KIND(K) kin_argument_of_(KIN_KIND_KEY_(K), NULL)
#define KIN_ABSTRACT kin_argument_of_(KIN_ABSTRACT_KEY_, NULL)

/** The prototype's id, or "" if there is no such prototype. */
KIN_API const char *kin_proto_id(const kin_world *world, kin_proto proto);

/** The name players see, which is its look's while it is unknown; or "". */
KIN_API const char *kin_proto_name(const kin_world *world, kin_proto proto);

KIN_API kin_proto kin_proto_parent(const kin_world *world, kin_proto proto);

/** Whether `proto` is `ancestor` or descends from it. */
KIN_API bool kin_proto_is(const kin_world *world, kin_proto proto, kin_proto ancestor);

/** Whether `proto` exists and is not abstract. */
KIN_API bool kin_proto_spawnable(const kin_world *world, kin_proto proto);

/** Loops over every prototype `p`, in the order of their ids. */
#define KIN_EACH_PROTO(world, p) \
    for (kin_proto p = KIN_NO_PROTO; (p = kin_proto_after_(world, p)).bits;)

/** `const T *`: what the prototype's entities inherit, or NULL. */
#define kin_proto_get(world, proto, T) ((const T *)kin_proto_value_(world, proto, KIN_KEY_(T)))

/** `kin_status`: adds the component if need be, and records the fields that differ from the
 *  present ones; the rest go on inheriting. A new Name.text clears an unchanged plural. */
#define kin_proto_set(world, proto, T, ...) \
    kin_proto_set_(world, proto, KIN_KEY_(T), KIN_ADDRESS_(T, __VA_ARGS__))

/** `kin_status`: the prototype has none, even if its parent does. */
#define kin_proto_remove(world, proto, T) kin_proto_remove_(world, proto, KIN_KEY_(T))

/** `kin_status`: drops the edits made to this component during play. */
#define kin_proto_revert(world, proto, T) kin_proto_revert_(world, proto, KIN_KEY_(T))

/** Sets Name.text and clears Name.plural, which renames every entity without a custom name.
 *  It identifies an unknown prototype too, so that the name shows. */
KIN_API kin_status kin_proto_rename(kin_world *world, kin_proto proto, const char *name);

/** `parent` may be none. Fails with KIN_ERR_CYCLE if it is `proto` or descends from it. */
KIN_API kin_status kin_proto_set_parent(kin_world *world, kin_proto proto, kin_proto parent);

/** kin_get_field() and kin_set_field() for a prototype. A relative edit stays relative. */
KIN_API size_t kin_proto_get_field(const kin_world *world, kin_proto proto, const char *path,
                                   char *json, size_t size);
KIN_API kin_status kin_proto_set_field(kin_world *world, kin_proto proto, const char *path,
                                       const char *value);

/* ---- Text and lists --------------------------------------------------------------------------
 * Both are immutable and live in the world. The zero handle is the empty value. */

/** The handle of `string`; equal strings have equal handles. Zero on failure. */
KIN_API kin_text kin_text_of(kin_world *world, const char *string);

/** The string behind a handle, or "". */
KIN_API const char *kin_string(const kin_world *world, kin_text text);

/** `kin_list`: a list of the `count` elements at `items`, each an E. Zero on failure. */
#define kin_list_of(world, E, items, count) \
    kin_list_of_(world, KIN_CHECKED_(E, items), count, sizeof(E))

KIN_API size_t kin_list_count(const kin_world *world, kin_list list);

/** `const E *`: the elements; NULL if there are none, or if they are not the size of an E. */
#define kin_list_items(world, list, E) ((const E *)kin_list_items_(world, list, sizeof(E)))

/** Frees the text and lists that nothing in the world refers to. Their handles and strings end. */
KIN_API kin_status kin_collect(kin_world *world);

/* ---- Behaviour ------------------------------------------------------------------------------- */

/** Runs once the change is complete. It may change the world, but not load or collect it
 *  (KIN_ERR_BUSY); the hooks that it sets off run after it returns. */
typedef void kin_hook_fn(kin_world *world, kin_entity entity, void *user);

/** Each may be NULL. Inherited components count. `changed` follows a set, a revert, an edit by
 *  name, a prototype edit, a new parent or a reload, never a write through a pointer. In `gained`
 *  and `changed` the entity has the component; in `lost` it may be dead. */
typedef struct kin_hooks {
    kin_hook_fn *gained, *changed, *lost;
    void *user;
} kin_hooks;

/** `kin_status`: replaces T's hooks with a copy of a `const kin_hooks *`. NULL clears them. */
#define kin_set_hooks(world, T, ...) kin_set_hooks_(world, KIN_KEY_(T), __VA_ARGS__)

/** `const T *`: inside T's `lost` hook, the value that was lost; elsewhere NULL. */
#define kin_lost_value(world, T) ((const T *)kin_lost_value_(world, KIN_KEY_(T)))

typedef enum kin_visit { KIN_VISIT_CONTENTS, KIN_SKIP_CONTENTS, KIN_STOP } kin_visit;
typedef kin_visit kin_visit_fn(kin_world *world, kin_entity entity, void *user);

/** Visits `root`, or every entity if it is none: a holder before its contents, and a level before
 *  what stands on it. The order is fixed when the pass begins, so `visit` may spawn, destroy and
 *  move: nothing is visited twice, and the dead and the new not at all. */
KIN_API kin_status kin_update(kin_world *world, kin_entity root, kin_visit_fn *visit, void *user);

/* ---- Places ----------------------------------------------------------------------------------
 * These loops go in order of arrival, and over a rectangle row by row. The body may do anything:
 * what it moves, destroys or adds is not visited afterwards. */

/** Inside `holder`, or on a cell of `level`, or (all zero) nowhere. */
typedef struct kin_place {
    kin_entity holder, level;
    int x, y;
} kin_place;

KIN_API kin_place kin_where(const kin_world *world, kin_entity entity);

/** kin_spawn(), straight into a place. */
KIN_API kin_entity kin_spawn_at(kin_world *world, kin_proto proto, kin_place place);

/** Moves `entity` to any place, as from kin_where(). The next three are its short forms. */
KIN_API kin_status kin_set_place(kin_world *world, kin_entity entity, kin_place place);

/** Moves `item` into `holder`, after its other contents. Fails with KIN_ERR_DEAD if either is not
 *  alive, or KIN_ERR_CYCLE if `holder` is `item` or lies inside it. */
KIN_API kin_status kin_put(kin_world *world, kin_entity item, kin_entity holder);

/** Moves `entity` onto a cell. Fails with KIN_ERR_VALUE if the level has no such cell. */
KIN_API kin_status kin_move(kin_world *world, kin_entity entity, kin_entity level, int x, int y);

/** Moves `entity` to nowhere. */
KIN_API kin_status kin_take_out(kin_world *world, kin_entity entity);

/** Runs as a kin_hook_fn does, after one of the four calls above has changed an entity's place. A
 *  hook before it may have moved the entity again, or destroyed it. */
typedef void kin_move_fn(kin_world *world, kin_entity entity, kin_place from, kin_place to,
                         void *user);

/** Replaces the hook on moves. NULL clears it. Spawning and destroying are not moves. */
KIN_API kin_status kin_set_move_hook(kin_world *world, kin_move_fn *hook, void *user);

/** Loops over what `holder` holds, what stands on a cell, or what stands in a rectangle. */
#define KIN_EACH_IN(world, e, holder) KIN_EACH_PLACED_(world, e, kin_scan_holder_(holder))
#define KIN_EACH_AT(world, e, level, x, y) KIN_EACH_WITHIN (world, e, level, x, y, 1, 1)
#define KIN_EACH_WITHIN(world, e, level, x, y, width, height) \
    KIN_EACH_PLACED_(world, e, kin_scan_cells_(level, x, y, width, height))

/* ---- A world in parts ------------------------------------------------------------------------ */

/** Packs away all within `root`, and its cells if it is a level. The root stays. Sleepers read as
 *  absent, but keep their handles and labels for when they wake. No hooks run. */
KIN_API kin_status kin_sleep(kin_world *world, kin_entity root);

/** Wakes all within `root`. After a failure it all still sleeps. */
KIN_API kin_status kin_wake(kin_world *world, kin_entity root);

/** Whether `root` is alive, and what is within it was put to sleep there. */
KIN_API bool kin_asleep(const kin_world *world, kin_entity root);

/** A world of its own, in which every handle means the same; or NULL. It has no hooks, and may be
 *  used on another thread if the allocator allows that. Free it with kin_world_free(). */
KIN_API kin_world *kin_world_copy(kin_world *world);

/** Makes the world equal to a copy of it, as a load would. Handles and strings from before the copy
 *  are good again, and later ones must be dropped. Any world with the same schema and allocator
 *  will do for `copy`, which is left as it was. */
KIN_API kin_status kin_restore(kin_world *world, kin_world *copy);

/** Writes a save of `root`, all within it, and the definitions that they use. */
KIN_API kin_status kin_export(kin_world *world, kin_entity root, const char *path);
KIN_API kin_status kin_export_with(kin_world *world, kin_entity root, const kin_save_desc *desc);

/** Adds an export to this world, converted to its data, and returns the new root. References to
 *  anything outside it become none. Pointers to components end, as after a load. */
KIN_API kin_entity kin_import(kin_world *world, const char *path, kin_place place);
KIN_API kin_entity kin_import_from(kin_world *world, const kin_source *source, kin_place place);

/* ---- Levels, tables and chance --------------------------------------------------------------- */

/** In place of a depth: every entry of a table is eligible. */
#define KIN_ANY_DEPTH INT32_MIN

typedef struct kin_size {
    int width, height;
} kin_size;

/** A level for your own generator, filled with `terrain`, which may be abstract or none. */
KIN_API kin_entity kin_level_new(kin_world *world, int width, int height, kin_proto terrain);

/** A level built from the map with this id, with its tables rolled at `depth`. */
KIN_API kin_entity kin_level_from(kin_world *world, const char *map, int32_t depth);

/** Stamps a map into a level as a vault, with its top left corner at (x, y).
 *  Fails with KIN_ERR_VALUE unless all of it fits. */
KIN_API kin_status kin_stamp(kin_world *world, const char *map, int32_t depth, kin_entity level,
                             int x, int y);

/** kin_stamp() of the map mirrored from left to right, if asked, and then turned clockwise.
 *  (x, y) is the top left corner of what it then covers. */
KIN_API kin_status kin_stamp_turned(kin_world *world, const char *map, int32_t depth,
                                    kin_entity level, int x, int y, int quarter_turns,
                                    bool mirrored);

/** Zero by zero if there is no such level or map, or while the level sleeps. */
KIN_API kin_size kin_level_size(const kin_world *world, kin_entity level);
KIN_API kin_size kin_map_size(const kin_world *world, const char *map);

/** A cell's terrain, and its eight bits for the game's own use. Zero outside the level. */
KIN_API kin_proto kin_terrain(const kin_world *world, kin_entity level, int x, int y);
KIN_API uint8_t kin_cell_bits(const kin_world *world, kin_entity level, int x, int y);
KIN_API kin_status kin_set_terrain(kin_world *world, kin_entity level, int x, int y,
                                   kin_proto terrain);
KIN_API kin_status kin_set_cell_bits(kin_world *world, kin_entity level, int x, int y,
                                     uint8_t bits);

/** A level's terrain and bits, row by row, for loops in which a call would cost too much. It shows
 *  every later change, and lasts until the level sleeps or is destroyed, or until a load, a restore
 *  or an import. */
typedef struct kin_cells {
    int width, height;
    const kin_proto *terrain;
    uint8_t *bits;
} kin_cells;

/** All zero if there is no such level, or while it sleeps. It also makes kin_proto_get() of the
 *  level's terrain as quick as kin_get(). */
KIN_API kin_cells kin_level_cells(kin_world *world, kin_entity level);

KIN_INLINE_ bool kin_cells_have(kin_cells cells, int x, int y) {
    return KIN_USUALLY_((unsigned)x < (unsigned)cells.width &&
                        (unsigned)y < (unsigned)cells.height);
}

/** As kin_terrain(), kin_cell_bits() and kin_set_cell_bits(), but the last does nothing outside. */
KIN_INLINE_ kin_proto kin_cells_terrain(kin_cells cells, int x, int y) {
    return kin_cells_have(cells, x, y) ? cells.terrain[y * cells.width + x] : KIN_NO_PROTO;
}

KIN_INLINE_ uint8_t kin_cells_bits(kin_cells cells, int x, int y) {
    return kin_cells_have(cells, x, y) ? cells.bits[y * cells.width + x] : 0;
}

KIN_INLINE_ void kin_cells_set_bits(kin_cells cells, int x, int y, uint8_t bits) {
    if (kin_cells_have(cells, x, y)) cells.bits[y * cells.width + x] = bits;
}

/** `E *`: one of the level's layers, which data declares, as an array to read and write, row by
 *  row. The first use allocates it, all zero, and it lasts as a kin_cells does. NULL on failure:
 *  KIN_ERR_NOT_FOUND for the name, or KIN_ERR_VALUE if its values are not the size of an E. */
#define kin_layer(world, level, name, E) ((E *)kin_layer_(world, level, name, sizeof(E)))

KIN_API bool kin_has_table(const kin_world *world, const char *table);

/** Rolls once on a table and spawns the outcome at `place`. That may be several entities or none,
 *  as when no entry suits the depth; `first`, unless NULL, gets the first of them. */
KIN_API kin_status kin_roll(kin_world *world, const char *table, int32_t depth, kin_place place,
                            kin_entity *first);

/** Whether a prototype may be picked. It must not change the world. */
typedef bool kin_filter_fn(const kin_world *world, kin_proto proto, void *user);

/** Rolls once on a table, of mixins or terrain too, and spawns nothing. The table chooses among
 *  what is available and passes `filter`, which may be NULL. Returns how many prototypes came up,
 *  and writes the first `capacity` to `picked`; or 0 on failure. No unique is used up. */
KIN_API size_t kin_pick(kin_world *world, const char *table, int32_t depth, kin_filter_fn *filter,
                        void *user, kin_proto *picked, size_t capacity);

/** Whether tables, kits and maps may give the prototype. kin_spawn() gives it in any case. */
KIN_API bool kin_available(const kin_world *world, kin_proto proto);

/** Overrides the data, for this prototype alone. A unique made available comes once more. */
KIN_API kin_status kin_set_available(kin_world *world, kin_proto proto, bool available);

/** Chooses the stream that kits, tables and maps draw on. NULL is "kindred.spawn", as at first.
 *  The choice is saved. */
KIN_API kin_status kin_use_stream(kin_world *world, const char *stream);

/** Starts a stream again from its first number. NULL is "kindred.spawn". */
KIN_API kin_status kin_forget_stream(kin_world *world, const char *stream);

/** The named stream's next number from `low` to `high`, both included: unbiased, the same on every
 *  platform, and saved. A stream's first use allocates. On failure the result is `low`. */
KIN_API int32_t kin_random(kin_world *world, const char *stream, int32_t low, int32_t high);

/** A stream that remembers where it was last found. Give it only its name, which must then stay as
 *  it is: `kin_stream combat = {.name = "combat"}`. It never goes stale, and serves any world. */
typedef struct kin_stream {
    const char *name;
    uint64_t key_;
    uint32_t number_;
} kin_stream;

/** kin_random() without the search for the name, which is half its cost. */
KIN_API int32_t kin_random_from(kin_world *world, kin_stream *stream, int32_t low, int32_t high);

/* ---- Identification -------------------------------------------------------------------------- */

/** Whether the prototype wears a look that the player has not seen through. */
KIN_API bool kin_unknown(const kin_world *world, kin_proto proto);

/** Lifts the components that its pool reveals, for all its entities, and drops its nickname.
 *  Does nothing if it is not unknown. */
KIN_API kin_status kin_identify(kin_world *world, kin_proto proto);

/** Makes an identified prototype unknown again, and drops its nickname. */
KIN_API kin_status kin_forget(kin_world *world, kin_proto proto);

/** Gives an unknown prototype a nickname; "" clears it. Fails with KIN_ERR_VALUE on a known one. */
KIN_API kin_status kin_call(kin_world *world, kin_proto proto, const char *nickname);

/** The prototype's nickname, and the name of its look (even once identified); or "". */
KIN_API const char *kin_called(const kin_world *world, kin_proto proto);
KIN_API const char *kin_look_name(const kin_world *world, kin_proto proto);

/** kin_proto_name(), kin_proto_get() and kin_proto_get_field(), beneath the prototype's look. */
KIN_API const char *kin_proto_true_name(const kin_world *world, kin_proto proto);
#define kin_proto_get_true(world, proto, T) \
    ((const T *)kin_proto_get_true_(world, proto, KIN_KEY_(T)))
KIN_API size_t kin_proto_get_true_field(const kin_world *world, kin_proto proto, const char *path,
                                        char *json, size_t size);

/** The prototype that was identified `index`th, from 0, or none past the last. */
KIN_API kin_proto kin_discovery(const kin_world *world, size_t index);

/* ---- What the macros above call -------------------------------------------------------------- */

KIN_API bool kin_equal_except_(const kin_world *world, kin_entity a, kin_entity b, uint64_t key);
KIN_API kin_status kin_remove_(kin_world *world, kin_entity entity, uint64_t key);
KIN_API kin_status kin_revert_(kin_world *world, kin_entity entity, uint64_t key);
KIN_API bool kin_owns_(const kin_world *world, kin_entity entity, uint64_t key);
KIN_API bool kin_bare_(const kin_world *world, kin_entity entity, uint64_t key, void *value);
KIN_API uint64_t kin_kind_of_(const kin_world *world, kin_entity entity);
KIN_API kin_proto kin_proto_new_(kin_world *world, const char *id, kin_proto parent,
                                 const kin_argument_ *parts);
KIN_API kin_proto kin_proto_after_(const kin_world *world, kin_proto proto);
KIN_API const void *kin_proto_get_true_(const kin_world *world, kin_proto proto, uint64_t key);
KIN_API void *kin_layer_(kin_world *world, kin_entity level, const char *name, size_t size);
KIN_API kin_status kin_proto_set_(kin_world *world, kin_proto proto, uint64_t key,
                                  const void *value);
KIN_API kin_status kin_proto_remove_(kin_world *world, kin_proto proto, uint64_t key);
KIN_API kin_status kin_proto_revert_(kin_world *world, kin_proto proto, uint64_t key);
KIN_API kin_list kin_list_of_(kin_world *world, const void *items, size_t count, size_t size);
KIN_API const void *kin_list_items_(const kin_world *world, kin_list list, size_t size);
KIN_API kin_status kin_set_hooks_(kin_world *world, uint64_t key, const kin_hooks *hooks);
KIN_API const void *kin_lost_value_(const kin_world *world, uint64_t key);

#ifdef __cplusplus
}
#endif

#endif
