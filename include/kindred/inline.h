/* The inline half of the store: get, mut, set and the step of a loop, where a call would cost more
 * than the work. Nothing here is interface. Programs carry this layout in their code, so a change
 * to it raises KIN_ABI_ and the shared library's soname. */
#ifndef KINDRED_INLINE_H
#define KINDRED_INLINE_H

#include "types.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KIN_ABI_ 1

#ifdef __GNUC__
#define KIN_USUALLY_(condition) __builtin_expect(!!(condition), 1)
#define KIN_RARELY_(condition) __builtin_expect(!!(condition), 0)
#define KIN_UNREACHABLE_() __builtin_unreachable()
#else
#define KIN_USUALLY_(condition) (condition)
#define KIN_RARELY_(condition) (condition)
#define KIN_UNREACHABLE_() ((void)0)
#endif

#ifdef __cplusplus
#define KIN_ZERO_ \
    {}
#else
#define KIN_ZERO_ \
    { 0 }
#endif

enum {
    KIN_GROUP_ = 16,     /* slots that share a word of `overrides` */
    KIN_BLOCK_ = 64,     /* slots in a kin_block_ */
    KIN_PAGE_ = 1024,    /* slots in a page */
    KIN_COLUMNS_ = 64,   /* the least length of `columns` */
    KIN_CHUNK_ = 64,     /* values in a chunk */
    KIN_MAX_DIRECT_ = 16 /* the largest value that lives in a page itself */
};

/* ---- Keys -----------------------------------------------------------------------------------
 * Two schemas in one program use the same numbers, so a component or a kind is passed as a *key*:
 * its number below a digest of its name, size and fields. A compiler folds a key to a constant. */

enum { KIN_KIND_BIT_ = KIN_MAX_COMPONENTS, KIN_KEY_BIT_ = 2 * KIN_KIND_BIT_ };

/* Follows a literal, so that the functions below can read past its end. */
#define KIN_PADDING_ "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

KIN_INLINE_ uint64_t kin_mix_word_(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return digest ^ digest >> 32;
}

KIN_INLINE_ uint64_t kin_mix_8_bytes_(uint64_t digest, const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return kin_mix_word_(digest, word);
}

KIN_INLINE_ uint64_t kin_mix_32_bytes_(uint64_t digest, const char *text) {
    digest = kin_mix_8_bytes_(kin_mix_8_bytes_(digest, text), text + 8);
    return kin_mix_8_bytes_(kin_mix_8_bytes_(digest, text + 16), text + 24);
}

/* `number` has KIN_KIND_BIT_ for a kind. No key is below KIN_KEY_BIT_. */
KIN_INLINE_ uint64_t kin_key_from_(uint64_t digest, uint32_t number) {
    return kin_mix_word_(digest, 0) << 14 | (uint32_t)KIN_KEY_BIT_ | number;
}

KIN_INLINE_ uint32_t kin_key_number_(uint64_t key) {
    return (uint32_t)(key % KIN_MAX_COMPONENTS);
}

#define KIN_KEY_(T) kin_key_from_(kin_digest_##T##_(), KIN_ID_##T)
#define KIN_KIND_KEY_(K) \
    kin_key_from_(kin_digest_##K##_(), (uint32_t)KIN_KIND_BIT_ + (uint32_t)KIN_KIND_##K - 1)

/* ---- Columns --------------------------------------------------------------------------------- */

/* One bit per slot. `own` implies `has`. `set_or_removed` means "given by set" where `own` is on,
 * and "removed" where it is off. A free slot has none of them. */
typedef struct kin_block_ {
    uint64_t has, own, set_or_removed;
} kin_block_;

/* One component's storage. Pages and chunks never move, which keeps pointers to values stable.
 * A page holds small values directly. For large ones it holds a uint32_t index into the chunks, so
 * that a rare component costs little. */
typedef struct kin_column_ {
    kin_block_ *blocks;
    uint16_t *summary; /* by page: a bit for each block in which an entity has the component */
    unsigned char **pages;
    unsigned char **chunks;
    const void **inherited; /* by prototype; valid where an entity has, but does not own */
    size_t limit; /* the store's; or 0, until an entity first has or removes the component */
    uint64_t key; /* 0 unless C declares the component; no code here reads such a column */
    /* The key, if no hook hears of the component and any bytes are a valid value, so that a set is
     * just a copy; or 0. */
    uint64_t plain_key;
} kin_column_;

/* The start of every kin_world. */
typedef struct kin_store_ {
    uint64_t *slots; /* the entity's unique id above its prototype; zero if free */
    size_t limit;    /* the length of `slots`: a multiple of KIN_PAGE_ */
    uint64_t next_uid;
    kin_column_ *columns;
    uint32_t column_count;
    uint32_t declared; /* the columns that C declares, which come first */
    uint64_t changes;  /* moves on whenever anything that a loop has read may have changed */
    /* By group of slots: bit n is on if an entity there may own or remove a component 64k + n that
     * its prototype lacks. It tells a destroy which columns to visit. */
    uint64_t *overrides;
    /* By prototype: a bit for each component that it shows, of those that have one. Zero unless the
     * columns point at its values. */
    uint64_t *masks;
    size_t mask_count;
} kin_store_;

/* Components from this number on have no bit in a mask. */
enum { KIN_MASKED_ = 63 };

KIN_INLINE_ const kin_store_ *kin_store_of_(const kin_world *world) {
    return (const kin_store_ *)(const void *)world;
}

/* The only column that can have this key. The caller checks that it does. */
KIN_INLINE_ const kin_column_ *kin_column_of_(const kin_store_ *store, uint64_t key) {
    uint32_t number = kin_key_number_(key);
    return &store->columns[number < KIN_COLUMNS_ || number < store->column_count ? number : 0];
}

/* The column's limit, or 0 if the key is another's. With no branch, it can leave a loop. */
KIN_INLINE_ size_t kin_limit_for_(const kin_column_ *column, uint64_t key) {
    return column->limit & (0 - (size_t)(column->key == key));
}

/* Tells the compiler that a value is there, so that the caller's test for NULL costs nothing. */
KIN_INLINE_ void *kin_sure_(void *value) {
    if (!value) KIN_UNREACHABLE_();
    return value;
}

KIN_INLINE_ const void *kin_sure_const_(const void *value) {
    if (!value) KIN_UNREACHABLE_();
    return value;
}

KIN_INLINE_ size_t kin_stride_(size_t size) {
    return size <= KIN_MAX_DIRECT_ ? size : sizeof(uint32_t);
}

KIN_INLINE_ unsigned char *kin_entry_(const kin_column_ *column, size_t slot, size_t size) {
    return column->pages[slot / KIN_PAGE_] + slot % KIN_PAGE_ * kin_stride_(size);
}

/* The value that an entry of a page holds or points to. */
KIN_INLINE_ void *kin_entry_value_(unsigned char *entry, unsigned char **chunks, size_t size) {
    if (size <= KIN_MAX_DIRECT_) return entry;
    size_t index = *(const uint32_t *)(const void *)entry;
    return chunks[index / KIN_CHUNK_] + index % KIN_CHUNK_ * size;
}

KIN_INLINE_ void *kin_own_value_(const kin_column_ *column, size_t slot, size_t size) {
    return kin_entry_value_(kin_entry_(column, slot, size), column->chunks, size);
}

/* The entity's prototype, or a number above KIN_SLOT_MASK_ if its unique id does not match. */
KIN_INLINE_ uint64_t kin_parent_in_(const uint64_t *slots, kin_entity entity) {
    size_t slot = kin_slot(entity);
    return slots[slot] ^ slot ^ entity.bits;
}

KIN_INLINE_ const void *kin_get_(const kin_world *world, kin_entity entity, uint64_t key,
                                 size_t size) {
    const kin_store_ *store = kin_store_of_(world);
    /* Reading these before the first test lets a compiler lift them out of the caller's loop. */
    const uint64_t *slots = store->slots;
    const kin_column_ column = *kin_column_of_(store, key);
    size_t slot = kin_slot(entity);
    if (KIN_RARELY_(slot >= kin_limit_for_(&column, key))) return NULL;
    uint64_t proto = kin_parent_in_(slots, entity);
    if (KIN_RARELY_(proto > KIN_SLOT_MASK_)) return NULL;
    const kin_block_ *block = &column.blocks[slot / KIN_BLOCK_];
    if (!(block->has >> slot % KIN_BLOCK_ & 1)) return NULL;
    if (!block->own) return kin_sure_const_(column.inherited[proto]);
    const void *own = kin_sure_(kin_own_value_(&column, slot, size));
    if (block->own == block->has) return own;

    /* Where owners and heirs are mixed, a branch would often be guessed wrong, so this finds both
     * addresses. An owner reads the pointer of prototype 0, since its own may have none. */
    uint64_t owns = block->own >> slot % KIN_BLOCK_ & 1;
    const void *either[2] = {column.inherited[proto & (owns - 1)], own};
    return kin_sure_const_(either[owns]);
}

KIN_API KIN_PURE_ const void *kin_proto_get_(const kin_world *world, kin_proto proto, uint64_t key);

KIN_INLINE_ const void *kin_proto_value_(const kin_world *world, kin_proto proto, uint64_t key) {
    const kin_store_ *store = kin_store_of_(world);
    const kin_column_ column = *kin_column_of_(store, key);
    const uint64_t *masks = store->masks;
    uint32_t number = kin_key_number_(key);
    size_t count = store->mask_count & (0 - (size_t)(column.key == key));
    if (number < KIN_MASKED_ && KIN_USUALLY_(proto.bits < count)) {
        if (KIN_USUALLY_(masks[proto.bits] >> number & 1))
            return kin_sure_const_(column.inherited[proto.bits]);
        if (masks[proto.bits]) return NULL;
    }
    return kin_proto_get_(world, proto, key);
}

/* Whether the slot has its place for a value already, so that owning one allocates nothing. */
KIN_INLINE_ bool kin_has_page_(const kin_column_ *column, size_t slot, size_t size) {
    return size <= KIN_MAX_DIRECT_ && column->pages[slot / KIN_PAGE_];
}

KIN_INLINE_ void kin_note_change_(kin_world *world) {
    ((kin_store_ *)(void *)world)->changes++;
}

KIN_INLINE_ void kin_note_override_(const kin_store_ *store, size_t slot, uint32_t number) {
    store->overrides[slot / KIN_GROUP_] |= (uint64_t)1 << number % 64;
}

KIN_INLINE_ uint16_t kin_summary_bit_(size_t slot) {
    return (uint16_t)(1U << slot % KIN_PAGE_ / KIN_BLOCK_);
}

/* Turns on a slot's `has`. */
KIN_INLINE_ kin_block_ *kin_give_(const kin_column_ *column, size_t slot) {
    kin_block_ *block = &column->blocks[slot / KIN_BLOCK_];
    if (KIN_RARELY_(!block->has)) column->summary[slot / KIN_PAGE_] |= kin_summary_bit_(slot);
    block->has |= (uint64_t)1 << slot % KIN_BLOCK_;
    return block;
}

/* These two do all that the inline forms below leave out, failing included. */
KIN_API void *kin_first_write_(kin_world *world, kin_entity entity, uint64_t key);
KIN_API kin_status kin_checked_set_(kin_world *world, kin_entity entity, uint64_t key,
                                    const void *value);

KIN_INLINE_ void *kin_mut_(kin_world *world, kin_entity entity, uint64_t key, size_t size) {
    const kin_store_ *store = kin_store_of_(world);
    const kin_column_ *column = kin_column_of_(store, key);
    size_t slot = kin_slot(entity);
    uint64_t bit = (uint64_t)1 << slot % KIN_BLOCK_;
    if (KIN_RARELY_(slot >= column->limit || column->key != key))
        return kin_first_write_(world, entity, key);
    uint64_t proto = kin_parent_in_(store->slots, entity);
    if (KIN_RARELY_(proto > KIN_SLOT_MASK_)) return kin_first_write_(world, entity, key);
    kin_block_ *block = &column->blocks[slot / KIN_BLOCK_];
    if (block->own & bit) return kin_sure_(kin_own_value_(column, slot, size));
    if (KIN_RARELY_(!(block->has & bit) || !kin_has_page_(column, slot, size)))
        return kin_first_write_(world, entity, key);

    void *own = memcpy(kin_own_value_(column, slot, size), column->inherited[proto], size);
    block->own |= bit;
    kin_note_change_(world);
    return kin_sure_(own);
}

/* Makes a component owned and set, and returns where the caller must put the value; or does nothing
 * and returns NULL, if the set is one for kin_checked_set_(). */
KIN_INLINE_ void *kin_claim_(kin_world *world, kin_entity entity, uint64_t key, size_t size) {
    const kin_store_ *store = kin_store_of_(world);
    const kin_column_ *column = kin_column_of_(store, key);
    size_t slot = kin_slot(entity);
    if (KIN_RARELY_(slot >= column->limit || column->plain_key != key || kin_uid(entity) == 0 ||
                    kin_parent_in_(store->slots, entity) > KIN_SLOT_MASK_ ||
                    !kin_has_page_(column, slot, size)))
        return NULL;

    kin_block_ *block = &column->blocks[slot / KIN_BLOCK_];
    uint64_t bit = (uint64_t)1 << slot % KIN_BLOCK_;
    void *own = kin_sure_(kin_own_value_(column, slot, size));
    if (block->own & block->set_or_removed & bit) return own;
    bool had = block->has & bit;
    kin_give_(column, slot);
    block->own |= bit;
    block->set_or_removed |= bit;
    kin_note_change_(world);
    if (!had) kin_note_override_(store, slot, kin_key_number_(key));
    return own;
}

/* ---- Loops -----------------------------------------------------------------------------------
 * A loop reads a block of slots at a time, and reads it again if the body changed the store. Where
 * the body makes no call, the compiler sees that it cannot have, and drops those tests.
 *
 * A *run* is a block, or several from the start of a page, in which every slot is to be visited and
 * each component is owned by all or by none. In a run the loop counts, and tests no bits.
 *
 * Whatever narrows a block may also move the loop on, past blocks that it knows to be empty. */

typedef struct kin_loop_ {
    const kin_store_ *store;
    const uint64_t *slots; /* from `base` on */
    uint64_t pending;      /* the slots of this block that are still to come */
    uint64_t changes;      /* the store's, when the block was read */
    uint64_t next_uid;     /* the store's, when the loop began */
    size_t base, bit;      /* the current slot is their sum */
    size_t run_end;        /* the length of the run that starts at `base`, or 0 */
    kin_entity level;      /* the one whose occupants it visits, if `on_level` */
    bool on_level;
    bool running; /* lets the outer `for`s of a macro, which only declare, run once */
} kin_loop_;

/* One component's share of the current block. */
typedef struct kin_lane_ {
    unsigned char *entries, **chunks;
    const void **inherited;
    uint64_t own;
} kin_lane_;

KIN_INLINE_ size_t kin_lowest_bit_(uint64_t word) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(word);
#else
    size_t bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
#endif
}

KIN_INLINE_ kin_loop_ kin_loop_begin_(const kin_world *world) {
    const kin_store_ *store = kin_store_of_(world);
    kin_loop_ loop = KIN_ZERO_;
    loop.store = store;
    loop.changes = store->changes;
    loop.next_uid = store->next_uid;
    loop.base = 0 - (size_t)KIN_BLOCK_;
    loop.running = true;
    return loop;
}

/* Some of the slots in the block at `base`. */
typedef struct kin_slots_ {
    size_t base;
    uint64_t bits;
} kin_slots_;

/* Each gives the first block from `base` on in which it finds live entities: those that stand on
 * the level, or those that meet all the terms. If there is none, its `base` is the store's limit.
 */
KIN_API KIN_PURE_ kin_slots_ kin_standing_(const kin_world *world, kin_entity level, size_t base);
KIN_API KIN_PURE_ kin_slots_ kin_match_(const kin_world *world, const int *terms, size_t base);

KIN_INLINE_ const kin_world *kin_loop_world_(const kin_loop_ *loop) {
    return (const kin_world *)(const void *)loop->store;
}

/* Narrows the loop to what such a call gave. False at the end. */
KIN_INLINE_ bool kin_loop_take_(kin_loop_ *loop, kin_slots_ found) {
    loop->pending = found.base == loop->base ? loop->pending & found.bits : found.bits;
    loop->base = found.base;
    loop->run_end = 0;
    return found.base < loop->store->limit;
}

/* Moves to the next entity of this run. False if there is none, or the run is out of date. */
KIN_INLINE_ bool kin_run_step_(kin_loop_ *loop) {
    return KIN_USUALLY_(loop->store->changes == loop->changes && ++loop->bit < loop->run_end);
}

/* Moves to the next entity of this block. False if there is none, or the block is out of date. */
KIN_INLINE_ bool kin_loop_step_(kin_loop_ *loop) {
    const kin_store_ *store = loop->store;
    if (KIN_RARELY_(store->changes != loop->changes)) return false;
    while (loop->pending) {
        loop->bit = kin_lowest_bit_(loop->pending);
        loop->pending &= loop->pending - 1;
        if (store->next_uid == loop->next_uid ||
            store->slots[loop->base + loop->bit] >> KIN_SLOT_BITS_ < loop->next_uid)
            return true;
    }
    return false;
}

/* Moves to the slots that come next, all pending until the caller narrows them. */
KIN_INLINE_ bool kin_loop_enter_(kin_loop_ *loop) {
    const kin_store_ *store = loop->store;
    size_t step = loop->run_end ? loop->run_end : (size_t)KIN_BLOCK_;
    size_t next = loop->base + (store->changes == loop->changes ? step : loop->bit + 1);
    loop->changes = store->changes;
    loop->base = next - next % KIN_BLOCK_;
    loop->pending = UINT64_MAX << next % KIN_BLOCK_;
    loop->run_end = 0;
    if (loop->on_level)
        return kin_loop_take_(loop, kin_standing_(kin_loop_world_(loop), loop->level, loop->base));
    if (next % KIN_BLOCK_ == 0 && store->next_uid == loop->next_uid)
        loop->run_end = next % KIN_PAGE_ ? KIN_BLOCK_ : KIN_PAGE_;
    return next < store->limit;
}

/* Moves to the first entity of the run, if the lanes have left one. */
KIN_INLINE_ bool kin_run_start_(kin_loop_ *loop) {
    if (!loop->run_end) return false;
    loop->pending = loop->bit = 0;
    return true;
}

/* Cuts the run short of the first block that differs from `blocks[0]`, or is not all one way. */
KIN_INLINE_ void kin_run_narrow_(kin_loop_ *loop, const kin_block_ *blocks) {
    uint64_t own = 0 - (blocks->own & 1);
    size_t end = 0;
    for (; end < loop->run_end && blocks->has == UINT64_MAX && blocks->own == own; blocks++)
        end += KIN_BLOCK_;
    loop->run_end = end;
}

KIN_INLINE_ kin_entity kin_loop_entity_(const kin_loop_ *loop) {
    size_t slot = loop->base + loop->bit;
    kin_entity entity = {(loop->store->slots[slot] & ~(uint64_t)KIN_SLOT_MASK_) | slot};
    return entity;
}

/* The first block from `base` on in which an entity has the component; or the column's limit. */
KIN_INLINE_ size_t kin_column_next_(const kin_column_ *column, size_t base) {
    size_t page = base / KIN_PAGE_, pages = column->limit / KIN_PAGE_;
    unsigned blocks = page < pages ? column->summary[page] & (0U - kin_summary_bit_(base)) : 0;
    for (uint64_t four; !blocks && page + 4 < pages; page += 4) {
        memcpy(&four, &column->summary[page + 1], sizeof four);
        if (four) break;
    }
    while (!blocks && ++page < pages) blocks = column->summary[page];
    return blocks ? page * KIN_PAGE_ + kin_lowest_bit_(blocks) * KIN_BLOCK_ : column->limit;
}

/* Narrows the block to the entities that have this component. */
KIN_INLINE_ void kin_lane_enter_(kin_loop_ *loop, kin_lane_ *lane, uint64_t key, size_t size) {
    const kin_column_ *column = kin_column_of_(loop->store, key);
    bool in_use = kin_limit_for_(column, key) != 0;
    if (KIN_RARELY_(!in_use || !column->blocks[loop->base / KIN_BLOCK_].has)) {
        size_t next = in_use ? kin_column_next_(column, loop->base) : loop->store->limit;
        loop->base = next - KIN_BLOCK_;
        loop->pending = loop->run_end = 0;
        return;
    }
    const kin_block_ *block = &column->blocks[loop->base / KIN_BLOCK_];
    loop->pending &= block->has;
    kin_run_narrow_(loop, block);
    loop->slots = loop->store->slots + loop->base;
    lane->own = block->own;
    lane->chunks = column->chunks;
    lane->inherited = column->inherited;
    if (lane->own) lane->entries = kin_entry_(column, loop->base, size);
}

KIN_INLINE_ const void *kin_lane_value_(const kin_loop_ *loop, const kin_lane_ *lane, bool in_run,
                                        size_t size) {
    if (KIN_USUALLY_(in_run ? lane->own : lane->own >> loop->bit & 1))
        return kin_entry_value_(lane->entries + loop->bit * kin_stride_(size), lane->chunks, size);
    return lane->inherited[loop->slots[loop->bit] & KIN_SLOT_MASK_];
}

/* The longest span that a component allows: large values do not lie side by side, and inherited
 * ones are copied a block at a time. */
KIN_INLINE_ size_t kin_lane_longest_(const kin_lane_ *lane, size_t longest, size_t size) {
    size_t allowed = size > KIN_MAX_DIRECT_ ? 1
                     : lane->own            ? (size_t)KIN_PAGE_
                                            : (size_t)KIN_BLOCK_;
    return allowed < longest ? allowed : longest;
}

/* Takes the entities that follow this one without a gap, and returns how many that makes. */
KIN_INLINE_ size_t kin_loop_span_(kin_loop_ *loop, size_t longest) {
    size_t first = loop->bit;
    if (loop->run_end) {
        loop->bit = (first + longest < loop->run_end ? first + longest : loop->run_end) - 1;
    } else if (longest > 1 && loop->store->next_uid == loop->next_uid) {
        loop->bit += kin_lowest_bit_(~(loop->pending >> first >> 1));
        loop->pending &= UINT64_MAX << loop->bit << 1;
    }
    return loop->bit - first + 1;
}

/* The values of the span just taken: in their page if all are owned, or else in `copies`. */
KIN_INLINE_ const void *kin_lane_span_(const kin_loop_ *loop, const kin_lane_ *lane, size_t count,
                                       void *copies, size_t size) {
    if (size > KIN_MAX_DIRECT_) return kin_lane_value_(loop, lane, loop->run_end != 0, size);
    size_t first = loop->bit + 1 - count;
    uint64_t heirs = ~lane->own >> first % KIN_BLOCK_;
    if (!heirs || kin_lowest_bit_(heirs) >= count) return lane->entries + first * size;
    unsigned char *copy = (unsigned char *)copies;
    kin_loop_ at = *loop;
    if (lane->own)
        for (at.bit = first; at.bit <= loop->bit; at.bit++, copy += size)
            memcpy(copy, kin_lane_value_(&at, lane, false, size), size);
    else
        for (at.bit = first; at.bit <= loop->bit; at.bit++, copy += size)
            memcpy(copy, lane->inherited[loop->slots[at.bit] & KIN_SLOT_MASK_], size);
    return copies;
}

KIN_INLINE_ kin_entity kin_slot_entity_(const kin_store_ *store, size_t slot) {
    uint64_t id = slot < store->limit ? store->slots[slot] & ~(uint64_t)KIN_SLOT_MASK_ : 0;
    kin_entity entity = {id ? id | slot : 0};
    return entity;
}

KIN_INLINE_ void *kin_span_mut_(kin_world *world, kin_entity first, size_t count, uint64_t key,
                                size_t size) {
    const kin_store_ *store = kin_store_of_(world);
    size_t start = kin_slot(first);
    if (count > (size > KIN_MAX_DIRECT_ ? 1 : KIN_PAGE_ - start % KIN_PAGE_)) return NULL;
    void *values = kin_mut_(world, first, key, size);
    for (size_t slot = start + 1; values && slot < start + count; slot++) {
        if (kin_column_of_(store, key)->blocks[slot / KIN_BLOCK_].own == UINT64_MAX)
            slot |= KIN_BLOCK_ - 1;
        else if (!kin_mut_(world, kin_slot_entity_(store, slot), key, size))
            return NULL;
    }
    return values;
}

KIN_INLINE_ kin_loop_ kin_loop_begin_on_(const kin_world *world, kin_entity level) {
    kin_loop_ loop = kin_loop_begin_(world);
    loop.level = level;
    loop.on_level = true;
    return loop;
}

#define KIN_ONCE_(declaration, loop) for (declaration; (loop).running; (loop).running = false)

#define KIN_EACH_FROM_(start, e, view, X)                                           \
    KIN_ONCE_ (kin_each_##X##_ e##_each_ = kin_begin_##X##_(start), e##_each_.loop) \
        KIN_ONCE_ (kin_view_##X##_ view = KIN_ZERO_, e##_each_.loop)

#define KIN_EACH_AS_(start, e, view, X) \
    KIN_EACH_FROM_(start, e, view, X)   \
    for (kin_entity e = KIN_ZERO_; kin_next_##X##_(&e##_each_, &e, &view);)

#define KIN_EACH_SPAN_(start, e, view, count, X)                  \
    KIN_EACH_FROM_(start, e, view, X)                             \
    KIN_ONCE_ (size_t count = 0, e##_each_.loop)                  \
        KIN_ONCE_ (kin_copies_##X##_ e##_copies_, e##_each_.loop) \
            for (kin_entity e = KIN_ZERO_;                        \
                 kin_next_##X##_(&e##_each_, &e, &view) &&        \
                 (count = kin_widen_##X##_(&e##_each_, &e##_copies_, &view)) != 0;)

/* A term is the number of a component or a kind, as in a key; a negative one excludes. */
enum { KIN_LAST_TERM_ = 0 };

KIN_INLINE_ bool kin_next_match_(kin_loop_ *loop, const int *terms, kin_entity *entity) {
    while (!kin_loop_step_(loop))
        if (!kin_loop_enter_(loop) ||
            !kin_loop_take_(loop, kin_match_(kin_loop_world_(loop), terms, loop->base)))
            return false;
    *entity = kin_loop_entity_(loop);
    return true;
}

#define KIN_EACH_WHERE_(world, e, ...)                                                             \
    KIN_ONCE_ (kin_loop_ e##_loop_ = kin_loop_begin_(world), e##_loop_)                            \
        for (const int e##_terms_[] = {__VA_ARGS__}; e##_loop_.running; e##_loop_.running = false) \
            for (kin_entity e = KIN_ZERO_; kin_next_match_(&e##_loop_, e##_terms_, &e);)

/* A loop over a holder's contents or a level's cells. Entities are stamped as they arrive in a
 * place, so the loop can find its way again whatever the body did. */
typedef struct kin_scan_ {
    kin_entity container;
    int64_t left, right, bottom, x, y; /* `right` and `bottom` are just outside */
    kin_entity next;                   /* what followed the entity last visited */
    uint64_t last_stamp, end_stamp;
    bool cells, one_cell, running;
    bool ended;      /* the entity last visited was the last that can be */
    uint32_t behind; /* the slot, plus one, of what stood before the entity last visited */
} kin_scan_;

KIN_INLINE_ kin_scan_ kin_scan_holder_(kin_entity holder) {
    kin_scan_ scan = {holder, 0, 0, 0, 0, 0, {0}, 0, 0, false, false, true, false, 0};
    return scan;
}

KIN_INLINE_ kin_scan_ kin_scan_cells_(kin_entity level, int64_t x, int64_t y, int width,
                                      int height) {
    bool one = width == 1 && height == 1 && x == (int)x && y == (int)y;
    kin_scan_ scan = {level, x, x + width, y + height, x, y, {0}, 0, 0, true, one, true, false, 0};
    return scan;
}

KIN_API kin_entity kin_scan_next_(const kin_world *world, kin_scan_ *scan);

#define KIN_EACH_PLACED_(world, e, scan)                                           \
    for (kin_scan_ e##_scan_ = scan; e##_scan_.running; e##_scan_.running = false) \
        for (kin_entity e = KIN_ZERO_;                                             \
             !e##_scan_.ended && (e = kin_scan_next_(world, &e##_scan_)).bits;)

/* ---- Passing typed values to the library ----------------------------------------------------- */

enum { KIN_LAST_KEY_, KIN_ABSTRACT_KEY_ };

typedef struct kin_argument_ {
    uint64_t key;
    const void *value;
} kin_argument_;

KIN_INLINE_ kin_argument_ kin_argument_of_(uint64_t key, const void *value) {
    kin_argument_ argument = {key, value};
    return argument;
}

#define KIN_LAST_ARGUMENT_ kin_argument_of_(KIN_LAST_KEY_, NULL)

#ifdef __cplusplus
}

extern "C++" {
template <typename T> const T *kin_address_(const T &value) {
    return &value;
}
template <size_t N> const kin_argument_ *kin_arguments_(const kin_argument_ (&arguments)[N]) {
    return arguments;
}
}
#define KIN_ADDRESS_(T, ...) kin_address_<T>(__VA_ARGS__)
#define KIN_CHECKED_(E, items) static_cast<const E *>(items)
#define KIN_PROTO_NEW_(world, id, parent, ...) \
    kin_proto_new_(world, id, parent, kin_arguments_({__VA_ARGS__}))
#else
#define KIN_ADDRESS_(T, ...) ((const T[1]){__VA_ARGS__})
#define KIN_CHECKED_(E, items) ((const E *){items})
#define KIN_PROTO_NEW_(world, id, parent, ...) \
    kin_proto_new_(world, id, parent, (const kin_argument_[]){__VA_ARGS__})
#endif

#endif
