/* Turns spawn entries into entities. The order of the draws is part of what a seed means: for each
 * entry its chance, its count, and then each outcome in full: its rolled numbers, its mixins, its
 * kit, and what the entry adds to that. */
#include "rogue/spawner.h"

#include "rogue/availability.h"
#include "store/mixing.h"
#include "store/spawning.h"
#include "type/walk.h"

/* A spawner that has made more than this is not kept for the next call. */
enum { MOST_KEPT = 256 };

static bool add_note(spawner *spawner, spawn_notes *notes, spawn_note note) {
    return vec_push(spawner->heap, notes, note);
}

static inline bool begin_task(spawner *spawner, const spawn_entry *entries, uint32_t count,
                              spawn_task task) {
    if (!count) return true;
    task.next = entries;
    task.end = entries + count;
    return vec_push(spawner->heap, &spawner->tasks, task);
}

/* ---- One entity ------------------------------------------------------------------------------ */

static bool apply_entry_group(spawner *spawner, kin_entity entity, const spawn_entry *entry,
                              const edit *head) {
    store *store = &spawner->state->store;
    const type *type = store_component(store, head->key)->type;
    if (edit_has_roll(head)) {
        spawner->settled.count = 0;
        if (!edit_copy(spawner->heap, &spawner->settled, head)) return false;
        rolls_settle(store->interner, type, spawner->settled.at, pick_number, &spawner->dice);
        head = spawner->settled.at;
    }
    return store_edit(store, kin_slot(entity), head, OWNS_COPIED) &&
           (!entry->refers || !type_holds(type, TYPE_BIT(TYPE_ENTITY)) ||
            add_note(spawner, &spawner->referrers, (spawn_note){entity, head->key, 0}));
}

/* Gives a new entity one entry's edits and label. */
static bool dress(spawner *spawner, kin_entity entity, const spawn_entry *entry) {
    GROUPS_EACH(head, &entry->edits) {
        if (!apply_entry_group(spawner, entity, entry, head)) return false;
    }
    if (!entry->label.bits) return true;
    const char *label = interned_string(spawner->state->store.interner, entry->label);
    uint32_t index = labels_entry(spawner->heap, &spawner->state->labels, label);
    return index != NOT_FOUND &&
           add_note(spawner, &spawner->labels, (spawn_note){entity, index, entry->label.bits});
}

static bool begin_kit(spawner *spawner, uint32_t kit, outcome_use use, kin_entity entity) {
    if (!kit) return true;
    const entry_list *entries = &spawner->state->catalog.kits.at[kit - 1];
    return begin_task(spawner, entries->at, entries->count,
                      (spawn_task){.use = use, .place.holder = entity});
}

static void reverse_tasks(spawn_task *first, spawn_task *last) {
    for (; first < last; first++, last--) {
        spawn_task swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

/* Begins the tasks that complete an entity. An entry goes before those that rolled it. */
static bool furnish(spawner *spawner, kin_entity entity, uint32_t proto) {
    uint32_t top = spawner->tasks.count;
    for (uint32_t at = top; at; at = spawner->tasks.at[at - 1].rolled_by) {
        const spawn_entry *entry = spawner->tasks.at[at - 1].entry;
        if (!dress(spawner, entity, entry) || !begin_kit(spawner, entry->mixins, TO_MIX, entity))
            return false;
    }
    if (!begin_kit(spawner, spawner->state->store.protos.at[proto].truth->kit, TO_SPAWN, entity))
        return false;
    for (uint32_t at = top; at; at = spawner->tasks.at[at - 1].rolled_by)
        if (!begin_kit(spawner, spawner->tasks.at[at - 1].entry->contains, TO_SPAWN, entity))
            return false;
    reverse_tasks(spawner->tasks.at + top, vec_last(&spawner->tasks));
    return true;
}

static bool spawn_one(spawner *spawner, uint32_t proto, kin_place place) {
    if (!vec_reserve(spawner->heap, &spawner->made, 1)) return false;
    kin_entity entity = store_spawn_quickly(&spawner->state->store, (kin_proto){proto});
    if (!entity.bits) return false;
    spawner->made.at[spawner->made.count++] = entity;
    const spawn_task *top = vec_last(&spawner->tasks);
    bool complete = !top->rolled_by && !entry_adds(top->entry) &&
                    !spawner->state->store.protos.at[proto].truth->kit;
    return place_attach(spawner->state, entity, place) &&
           (complete || furnish(spawner, entity, proto));
}

/* ---- Expanding ------------------------------------------------------------------------------- */

static bool spend_unique(spawner *spawner, uint32_t number) {
    const proto *proto = &spawner->state->store.protos.at[number];
    if (!proto_runs_out(proto)) return true;
    if (!add_note(spawner, &spawner->spent, (spawn_note){.number = number, .extra = proto->supply}))
        return false;
    availability_set(spawner->state, number, SUPPLY_SPENT);
    sieve_clear(spawner->heap, spawner->sieve);
    return true;
}

static bool give_proto(spawner *spawner, const spawn_task *top) {
    uint32_t proto = top->entry->proto;
    if (!top->entry->demanded && !sieve_admits(spawner->state, spawner->sieve, proto))
        return !spawner->heap->failed;
    if (!spend_unique(spawner, proto)) return false;
    if (top->use == TO_SPAWN) return spawn_one(spawner, proto, top->place);
    if (top->use == TO_LIST) return vec_push(spawner->heap, &spawner->listed, proto);
    return add_note(spawner, &spawner->mixes, (spawn_note){top->place.holder, proto, 0});
}

static bool give_table(spawner *spawner, const spawn_task *top) {
    const state *state = spawner->state;
    uint32_t number = top->entry->table;
    const spawn_table *table = &state->catalog.tables.at[number];
    spawn_task task = {.rolled_by = entry_adds(top->entry) ? spawner->tasks.count : top->rolled_by,
                       .use = top->use,
                       .place = top->place};
    if (table->all) {
        task.all_of = table;
        return begin_task(spawner, table->entries.at, table->entries.count, task);
    }
    if (!sieve_prepare(state, spawner->sieve, number, spawner->depth)) return false;
    const spawn_entry *outcome = pick_entry(state, spawner->sieve, &spawner->dice, number);
    return !outcome || begin_task(spawner, outcome, 1, task);
}

/* A nested map is for the stamp to carry out. */
static void begin_entry(spawner *spawner, spawn_task *top) {
    const spawn_entry *entry = top->entry = top->next++;
    if (entry->gives == GIVES_NOTHING || entry->gives == GIVES_MAP) return;
    if (!top->all_of ||
        entry_weight(spawner->state->store.interner, top->all_of, entry, spawner->depth))
        top->repeats = pick_count(&spawner->dice, entry);
}

bool spawner_expand(spawner *spawner, const spawn_entry *entries, uint32_t count, outcome_use use,
                    kin_place place) {
    if (!begin_task(spawner, entries, count, (spawn_task){.use = use, .place = place}))
        return false;
    while (spawner->tasks.count) {
        spawn_task *top = vec_last(&spawner->tasks);
        if (top->repeats) {
            top->repeats--;
            if (!(top->entry->proto ? give_proto(spawner, top) : give_table(spawner, top)))
                return false;
        } else if (top->next < top->end) {
            begin_entry(spawner, top);
        } else {
            spawner->tasks.count--;
        }
    }
    return true;
}

static void unspend(spawner *spawner, uint32_t keep) {
    while (spawner->spent.count > keep) {
        const spawn_note *note = &spawner->spent.at[--spawner->spent.count];
        availability_set(spawner->state, note->number, (supply)note->extra);
    }
}

/* A unique comes up once in a roll, but listing it does not use it up. */
bool spawner_list(spawner *spawner, uint32_t table) {
    spawn_entry entry = entry_of_table(table);
    uint32_t spent = spawner->spent.count;
    spawner->listed.count = 0;
    bool listed = spawner_expand(spawner, &entry, 1, TO_LIST, (kin_place){0});
    unspend(spawner, spent);
    return listed;
}

/* ---- References to labels -------------------------------------------------------------------- */

typedef struct label_finder {
    const spawn_notes *labels;
    hashmap by_text;
} label_finder;

static bool follow_label(void *user, const type *type, void *reference) {
    const label_finder *finder = user;
    kin_entity entity;
    memcpy(&entity, reference, type->size);
    kin_text label = label_of_entity(entity);
    if (!label.bits) return true;
    uint32_t index = hashmap_get(&finder->by_text, label.bits);
    entity = index == NOT_FOUND ? KIN_NO_ENTITY : finder->labels->at[index].entity;
    return memcpy(reference, &entity, type->size);
}

bool spawner_link(spawner *spawner, uint32_t first_label) {
    if (!spawner->referrers.count) return true;
    store *store = &spawner->state->store;
    value_context context = store_context(store);
    label_finder finder = {.labels = &spawner->labels};
    bool ok = true;
    for (uint32_t i = first_label; ok && i < spawner->labels.count; i++)
        ok = hashmap_put(spawner->heap, &finder.by_text, spawner->labels.at[i].extra, i);
    VEC_EACH (const spawn_note, note, &spawner->referrers) {
        uint32_t slot = kin_slot(note->entity);
        if (ok && store_ownership(store, slot, note->number) >= OWNS_COPIED)
            ok = value_remap(&context, store_component(store, note->number)->type,
                             column_value(store, note->number, slot), TYPE_BIT(TYPE_ENTITY),
                             follow_label, &finder);
    }
    spawner->referrers.count = 0;
    hashmap_free(spawner->heap, &finder.by_text);
    return ok;
}

/* ---- All or nothing -------------------------------------------------------------------------- */

spawner *spawner_open(state *state, int32_t depth) {
    heap *heap = state->store.heap;
    const stream *chosen = streams_for_spawning(heap, &state->streams, state->seed);
    if (!chosen) return NULL;
    spawner *spawner =
        state->idle_spawner ? state->idle_spawner : heap_new(heap, 1, sizeof *spawner);
    if (!spawner) return NULL;
    state->idle_spawner = NULL;
    spawner->state = state;
    spawner->heap = heap;
    spawner->sieve = &state->sieve;
    spawner->depth = depth;
    spawner->stream = (uint32_t)(chosen - state->streams.streams.at);
    spawner->dice = *chosen;
    spawner->first_uid = state->store.head.next_uid;
    spawner->hooks = state->store.events;
    state->store.events = NULL;
    return spawner;
}

static bool announce_gains(const spawner *spawner, kin_entity entity) {
    VEC_EACH (const listener, listener, &spawner->hooks->listeners)
        if (listener->hooks.gained &&
            !events_announce(spawner->hooks, entity, listener->component, NULL,
                             store_get(&spawner->state->store, entity, listener->component)))
            return false;
    return true;
}

/* The mixins come after every edit, so that those make the bare values. */
static bool finish_entities(const spawner *spawner) {
    VEC_EACH (const spawn_note, mix, &spawner->mixes)
        if (!store_mix(&spawner->state->store, kin_slot(mix->entity), mix->number, KIN_NO_ENTITY))
            return false;
    for (uint32_t i = 0; spawner->hooks && i < spawner->made.count; i++)
        if (!announce_gains(spawner, spawner->made.at[i])) return false;
    return true;
}

bool spawner_close(spawner *spawner, bool succeeded) {
    state *state = spawner->state;
    succeeded = succeeded && finish_entities(spawner);
    if (succeeded) {
        state->streams.streams.at[spawner->stream] = spawner->dice;
        VEC_EACH (const spawn_note, label, &spawner->labels)
            state->labels.entities.at[label->number] = label->entity;
    } else {
        if (spawner->made.count) state->store.head.next_uid = spawner->first_uid;
        while (spawner->made.count) place_discard(state, spawner->made.at[--spawner->made.count]);
        unspend(spawner, 0);
    }
    if (spawner->hooks) state->store.events = spawner->hooks;
    if (state->idle_spawner ||
        spawner->made.count + spawner->mixes.count + spawner->listed.count > MOST_KEPT) {
        spawner_free(spawner->heap, spawner);
    } else {
        spawner->tasks.count = spawner->made.count = spawner->labels.count = 0;
        spawner->referrers.count = spawner->mixes.count = spawner->spent.count = 0;
        state->idle_spawner = spawner;
    }
    return succeeded;
}

void spawner_free(heap *heap, spawner *spawner) {
    if (!spawner) return;
    vec_free(heap, &spawner->tasks);
    vec_free(heap, &spawner->made);
    vec_free(heap, &spawner->listed);
    vec_free(heap, &spawner->settled);
    vec_free(heap, &spawner->labels);
    vec_free(heap, &spawner->referrers);
    vec_free(heap, &spawner->mixes);
    vec_free(heap, &spawner->spent);
    heap_free(heap, spawner);
}
