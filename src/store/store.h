/* Entities, prototypes and their components. kindred/inline.h describes the columns.
 *
 * A function here that fails has reported why, or run out of memory, and has changed nothing that
 * a reader can see. Slots and numbers passed in are taken on trust. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/events.h"
#include "store/proto.h"
#include "store/slots.h"
#include "store/touched.h"

/* What a kin_column_ needs only when it changes. */
typedef struct column_storage {
    uint32_t size; /* of a value */
    uint32_t inherited_count;
    uint32_t chunk_count, chunk_capacity;
    uint32_t last_index; /* handed out so far; 0 never is, and stands for none */
    uint32_t free_index; /* the head of a list through the freed chunk entries */
    bool needs_check;    /* as type_needs_check() */
} column_storage;

/* It holds no pointer to itself, so that a copy of the struct moves it. */
typedef struct store {
    kin_store_ head;
    heap *heap;
    report *report;
    interner *interner; /* borrowed */
    events *events;     /* NULL while no hook is to hear of changes */
    schema schema;
    column_storage *storages;
    free_slots free;
    /* A page of slots is *open* once an entity has been in it. By page: its rank in the order of
     * opening, from 1; or 0. */
    uint16_t *page_ranks;
    uint16_t open_pages;
    size_t first_closed;  /* the first slot whose page is not open */
    uint64_t packed_mask; /* which of the first 64 columns are packed */
    uint64_t hooked_mask; /* and which have a hook; and MASK_NOT_PLAIN */
    size_t packed_limit;  /* above every packed slot */
    uint32_t count;       /* of live entities */
    uint32_t sleepers;
    uint64_t *asleep; /* a bit for each slot below the next, which is on for a sleeper's */
    size_t asleep_limit;
    names proto_ids; /* number 0, and those of dropped prototypes, are unused */
    /* The ids that unused numbers had, so that an id which comes back gets its handle back. */
    names retired_ids;
    bool from_save; /* the game has had no handle from it */
    VEC(proto) protos;
    uint32_t proto_count;  /* of those that exist */
    index_vec proto_order; /* see store/id_order.h */
    uint32_t recent_protos;
    bool depths_stale; /* a parent has changed since the prototypes were measured */
    kit_links kit_links;
    uint32_t spare_proto;  /* the first hidden number that is free, or 0; `next_sibling` goes on */
    struct mixers *mixers; /* or NULL */
    touched touched;
    arena arena; /* for the paths of positions */
} store;

/* An empty store with a schema of Name alone. After a failure it can still be freed. */
INTERNAL bool store_init(store *store, report *report, interner *interner);
INTERNAL void store_free(store *store);

/* Gives a column to each component that the schema has gained. */
INTERNAL bool store_fit_schema(store *store);

/* Gives its columns and kinds the keys of what its schema was declared from, which may be NULL. */
INTERNAL void store_take_keys(store *store, const kin_schema *declared);

/* The number of the component with this key, or NOT_FOUND. */
static inline uint32_t store_keyed(const store *store, uint64_t key) {
    return kin_column_of_(&store->head, key)->key == key ? kin_key_number_(key) : NOT_FOUND;
}

/* The key of any kind's number; 0 unless C declares it. */
INTERNAL uint64_t store_kind_key(const store *store, uint32_t kind);

/* Lets these hooks, or none if NULL, hear of changes. Call it again whenever they change. */
INTERNAL void store_attach(store *store, events *events);

INTERNAL value_context store_context(const store *store);

/* Marks all the text and lists that the store refers to. */
INTERNAL void store_mark(const store *store);
INTERNAL void store_mark_row(const store *store, const row *row);

static inline const component *store_component(const store *store, uint32_t number) {
    return &store->schema.components.at[number];
}

/* ---- Slots ----------------------------------------------------------------------------------- */

/* Opens the page of any slot below KIN_MAX_ENTITIES, if need be. */
INTERNAL bool pages_open(store *store, size_t slot);

/* Lengthens an array that has `page_size` bytes for each page, and is zero for the closed ones,
 * from `old` slots to `limit`. As heap_extend(). */
INTERNAL void *pages_extend(store *store, void *array, size_t old, size_t limit, size_t page_size);

/* Where a column keeps a slot below `head.limit`. The inline code needs the slot itself. The other
 * columns *pack* it: they put pages in order of rank, and so pay for the open ones alone. */
static inline size_t column_index(const store *store, uint32_t component, uint32_t slot) {
    if (component < store->head.declared) return slot;
    return (size_t)store->page_ranks[slot / KIN_PAGE_] * KIN_PAGE_ + slot % KIN_PAGE_;
}

/* The bits of a slot below the column's limit. */
static inline kin_block_ *column_block(const store *store, uint32_t component, uint32_t slot) {
    return &store->head.columns[component]
                .blocks[column_index(store, component, slot) / KIN_BLOCK_];
}

/* ---- Entities -------------------------------------------------------------------------------- */

#define MAX_UID (UINT64_MAX >> KIN_SLOT_BITS_)

static inline bool store_alive(const store *store, kin_entity entity) {
    uint32_t slot = kin_slot(entity);
    return slot < store->head.limit && kin_uid(entity) != 0 &&
           store->head.slots[slot] >> KIN_SLOT_BITS_ == kin_uid(entity);
}

/* The entity in a slot below `head.limit`, or none. */
static inline kin_entity store_entity_at(const store *store, uint32_t slot) {
    uint64_t uid_bits = store->head.slots[slot] & ~(uint64_t)KIN_SLOT_MASK_;
    return (kin_entity){uid_bits ? uid_bits | slot : 0};
}

/* What an entity inherits from directly: its prototype, or a blend of that and its mixins. */
static inline uint32_t store_base(const store *store, uint32_t slot) {
    return (uint32_t)(store->head.slots[slot] & KIN_SLOT_MASK_);
}

static inline uint32_t store_parent(const store *store, uint32_t slot) {
    uint32_t base = store_base(store, slot);
    return store->protos.at[base].blend ? store->protos.at[base].parent : base;
}

/* All that it inherits, with its mixins applied. */
static inline const row *store_row(const store *store, uint32_t slot) {
    return store->protos.at[store_base(store, slot)].shown;
}

static inline uint32_t store_slots_taken(const store *store) {
    return store->count + store->sleepers;
}

static inline bool store_slot_is_taken(const store *store, uint32_t slot) {
    return slot < store->head.limit && !(store->free.blocks[slot / KIN_BLOCK_] & bit_of(slot));
}

static inline bool store_slot_is_asleep(const store *store, uint32_t slot) {
    return slot < store->asleep_limit && store->asleep[slot / KIN_BLOCK_] & bit_of(slot);
}

/* Whether it is alive or, as far as its slot can tell, asleep. */
static inline bool store_exists(const store *store, kin_entity entity) {
    return store_alive(store, entity) ||
           (entity.bits && store_slot_is_asleep(store, kin_slot(entity)));
}

/* A sleeper's slot is empty, but not free. The first call makes room for those below `end`. */
INTERNAL bool store_reserve_sleep(store *store, uint32_t end);
INTERNAL void store_set_asleep(store *store, uint32_t slot, bool asleep);

/* One bit for each of the KIN_BLOCK_ slots from `base`. */
static inline uint64_t store_alive_in_block(const store *store, size_t base) {
    uint64_t asleep = base < store->asleep_limit ? store->asleep[base / KIN_BLOCK_] : 0;
    return ~(store->free.blocks[base / KIN_BLOCK_] | asleep);
}

/* The first slot from `slot` on that has an entity, or NOT_FOUND. */
static inline uint32_t store_next_slot(const store *store, uint32_t slot) {
    while (slot < store->head.limit) {
        uint64_t ahead = store_alive_in_block(store, slot) >> slot % KIN_BLOCK_;
        if (ahead) return slot + (uint32_t)kin_lowest_bit_(ahead);
        slot =
            (slot | (store->page_ranks[slot / KIN_PAGE_] ? KIN_BLOCK_ - 1U : KIN_PAGE_ - 1U)) + 1;
    }
    return NOT_FOUND;
}

#define STORE_EACH(slot, store) \
    for (uint32_t slot = 0; (slot = store_next_slot(store, slot)) != NOT_FOUND; slot++)

/* Searches the slots. */
INTERNAL kin_entity store_find(const store *store, uint64_t uid);

INTERNAL bool store_refuse_entity(store *store, kin_entity entity);

/* These report a dead handle as KIN_ERR_DEAD, and an abstract prototype as KIN_ERR_ABSTRACT. */
static inline bool store_check_entity(store *store, kin_entity entity) {
    return store_alive(store, entity) || store_refuse_entity(store, entity);
}
INTERNAL bool store_check_proto(store *store, kin_proto proto);
INTERNAL bool store_check_spawnable(store *store, kin_proto proto);

/* An entity of a spawnable prototype, or of 0 for none; without its kit. */
INTERNAL kin_entity store_spawn(store *store, uint32_t proto);

/* Readies a prototype for entities, or for the inline kin_proto_get(). */
INTERNAL bool store_ready_proto(store *store, uint32_t proto);

/* A prototype's mask (see kin_store_) also spares a spawn and a destroy two cache misses. It has
 * this bit until the prototype has been spawned since its last edit; and for good if that is
 * unique, or has a kit, a component to copy, or a component with no bit. */
#define MASK_NOT_PLAIN ((uint64_t)1 << KIN_MASKED_)

static inline uint64_t store_mask(const store *store, uint32_t proto) {
    return proto < store->head.mask_count ? store->head.masks[proto] : 0;
}

/* An entity with the same prototype, mixins, owned components and removals. The mixins have no
 * sources. The stores may be one. */
INTERNAL kin_entity store_copy(store *to, const store *from, uint32_t slot, bool keep_handle);

/* Destroying takes two steps, so that many can go at once: the first queues the hooks and can fail,
 * the second cannot. To undo a spawn, take the second alone and put back `head.next_uid`. */
INTERNAL bool store_announce_destroy(store *store, uint32_t slot);
INTERNAL void store_destroy(store *store, uint32_t slot);

INTERNAL bool store_set_parent(store *store, uint32_t slot, uint32_t proto);

/* ---- An entity's components ------------------------------------------------------------------ */

typedef enum ownership { INHERITS, REMOVED, OWNS_COPIED, OWNS_SET } ownership;

static inline ownership store_ownership(const store *store, uint32_t slot, uint32_t component) {
    if (slot >= store->head.columns[component].limit) return INHERITS;
    const kin_block_ *block = column_block(store, component, slot);
    if (block->own & bit_of(slot))
        return block->set_or_removed & bit_of(slot) ? OWNS_SET : OWNS_COPIED;
    return block->set_or_removed & bit_of(slot) ? REMOVED : INHERITS;
}

/* NULL if the entity is dead or has none. */
INTERNAL const void *store_get(const store *store, kin_entity entity, uint32_t component);

/* Copies a component that the entity inherits, and returns the copy. */
INTERNAL void *store_copy_inherited(store *store, uint32_t slot, uint32_t component);

/* `how` is OWNS_SET, or OWNS_COPIED, which leaves a value that was set as set. */
INTERNAL bool store_set(store *store, uint32_t slot, uint32_t component, const void *value,
                        ownership how);
INTERNAL bool store_remove(store *store, uint32_t slot, uint32_t component);
INTERNAL bool store_revert(store *store, uint32_t slot, uint32_t component);

/* Applies a group, and holds the leaves that it changes to their bounds. */
INTERNAL bool store_edit(store *store, uint32_t slot, const edit *head, ownership how);

/* ---- Rebuilding a store, with no hooks ------------------------------------------------------- */

/* Revives an entity in its own slot, which is free, with no prototype and no components. */
INTERNAL bool store_restore(store *store, kin_entity entity);

/* Gives it a component, which is uninitialized for the caller to fill; or removes one.
 * store_set_parent() comes last, or store_set_base() with what blend_acquire() gave. */
INTERNAL void *store_restore_owned(store *store, uint32_t slot, uint32_t component, ownership how);
INTERNAL bool store_restore_removed(store *store, uint32_t slot, uint32_t component);
INTERNAL bool store_set_base(store *store, uint32_t slot, uint32_t base);

#endif
