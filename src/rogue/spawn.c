/* Spawning one prototype or one roll, and picking without spawning. */
#include "rogue/spawner.h"
#include "store/spawning.h"

static kin_entity spawn_entry_at(state *state, const spawn_entry *entry, int32_t depth,
                                 kin_place place) {
    spawner *spawner = spawner_open(state, depth);
    if (!spawner) return KIN_NO_ENTITY;
    bool done = spawner_expand(spawner, entry, 1, TO_SPAWN, place);
    kin_entity first = spawner->made.count ? spawner->made.at[0] : KIN_NO_ENTITY;
    return spawner_close(spawner, done) ? first : KIN_NO_ENTITY;
}

kin_entity spawn_with_kit(state *state, uint32_t proto, kin_place place) {
    store *store = &state->store;
    if (store->protos.at[proto].shown->kit || store->protos.at[proto].unique) {
        spawn_entry entry = entry_of(proto);
        entry.demanded = true;
        return spawn_entry_at(state, &entry, KIN_ANY_DEPTH, place);
    }
    kin_entity entity = store_spawn_quickly(store, (kin_proto){proto});
    if (!entity.bits || place_attach(state, entity, place)) return entity;
    store_destroy(store, kin_slot(entity));
    store->head.next_uid--;
    return KIN_NO_ENTITY;
}

kin_entity spawn_roll(state *state, uint32_t table, int32_t depth, kin_place place) {
    spawn_entry entry = entry_of_table(table);
    return spawn_entry_at(state, &entry, depth, place);
}

size_t spawn_pick(state *state, uint32_t table, int32_t depth, sieve *sieve, kin_proto *picked,
                  size_t capacity) {
    spawner *spawner = spawner_open(state, depth);
    if (!spawner) return 0;
    spawner->sieve = sieve;
    state->store.events = spawner->hooks; /* the filter is the game's code, and may call anything */
    spawner->hooks = NULL;
    bool done = spawner_list(spawner, table);
    size_t count = done ? spawner->listed.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        picked[i] = (kin_proto){spawner->listed.at[i]};
    spawner_close(spawner, done);
    return count;
}
