/* Turns spawn entries into entities, all or nothing. The order of the draws is part of what a seed
 * means: for each entry its chance, its count, and then each outcome in full, kit included. */
#include "rogue/state.h"

/* A list of entries, part way through. */
typedef struct task {
    const spawn_entry *entry; /* under way */
    uint32_t repeats;         /* of that entry, still to come */
    uint32_t remaining;       /* entries after it */
    /* The nearest task, plus one, whose entry rolled this one and has edits or a label for it. */
    uint32_t rolled_by;
    kin_place place;
} task;

typedef struct pending_label {
    uint32_t index;
    kin_entity entity;
} pending_label;

typedef struct spawner {
    state *state;
    heap *heap;
    int32_t depth;
    stream *saved, dice; /* the world's stream, and the copy that is drawn from */
    uint64_t first_uid;
    VEC(task) tasks;
    VEC(kin_entity) made;
    VEC(pending_label) labels;
} spawner;

/* ---- Dice ------------------------------------------------------------------------------------ */

static uint32_t draw_count(stream *dice, const spawn_entry *entry) {
    if (entry->chance < 1 && (double)(stream_next(dice) >> 11) * 0x1p-53 >= entry->chance) return 0;
    if (entry->least == entry->most) return entry->least;
    return entry->least + (uint32_t)stream_below(dice, (uint64_t)entry->most - entry->least + 1);
}

static const spawn_entry *pick_from_all(stream *dice, const spawn_table *table) {
    if (!table_weight(table)) return NULL;
    uint64_t point = stream_below(dice, table_weight(table));
    uint32_t low = 0, high = table->entries.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table->entries.at[middle].weight_so_far > point)
            high = middle;
        else
            low = middle + 1;
    }
    return &table->entries.at[low];
}

static uint32_t weight_at(const spawn_entry *entry, int32_t depth) {
    return depth >= entry->shallowest && depth <= entry->deepest ? entry->weight : 0;
}

/* NULL if no entry is eligible. */
static const spawn_entry *pick(stream *dice, const spawn_table *table, int32_t depth) {
    if (depth == KIN_ANY_DEPTH || !table->by_depth) return pick_from_all(dice, table);
    uint64_t total = 0;
    VEC_EACH (const spawn_entry, entry, &table->entries) total += weight_at(entry, depth);
    if (!total) return NULL;
    const spawn_entry *entry = table->entries.at;
    for (uint64_t point = stream_below(dice, total); point >= weight_at(entry, depth); entry++)
        point -= weight_at(entry, depth);
    return entry;
}

/* ---- Expanding ------------------------------------------------------------------------------- */

static bool begin_task(spawner *spawner, const spawn_entry *entries, uint32_t count,
                       kin_place place, uint32_t rolled_by) {
    if (!count) return true;
    task task = {entries, draw_count(&spawner->dice, entries), count - 1, rolled_by, place};
    return vec_push(spawner->heap, &spawner->tasks, task);
}

/* Gives a new entity one entry's edits and label. */
static bool dress(spawner *spawner, kin_entity entity, const spawn_entry *entry) {
    store *store = &spawner->state->store;
    GROUPS_EACH(head, &entry->edits)
    if (!store_edit(store, kin_slot(entity), head, OWNS_COPIED)) return false;
    if (!entry->label.bits) return true;
    const char *label = interned_string(store->interner, entry->label);
    uint32_t index = labels_entry(spawner->heap, &spawner->state->labels, label);
    return index != NOT_FOUND &&
           vec_push(spawner->heap, &spawner->labels, (pending_label){index, entity});
}

/* The entity of an entry, in its place and with its edits; none on failure. */
static kin_entity build(spawner *spawner, const task *top) {
    state *state = spawner->state;
    if (!vec_reserve(spawner->heap, &spawner->made, 1)) return KIN_NO_ENTITY;
    kin_entity entity = store_spawn(&state->store, top->entry->proto);
    if (!entity.bits) return entity;
    spawner->made.at[spawner->made.count++] = entity;

    if (!place_attach(state, entity, top->place)) return KIN_NO_ENTITY;
    for (const task *task = top;; task = &spawner->tasks.at[task->rolled_by - 1]) {
        if (!dress(spawner, entity, task->entry)) return KIN_NO_ENTITY;
        if (!task->rolled_by) return entity;
    }
}

static bool announce_gains(const store *store, kin_entity entity) {
    VEC_EACH (const listener, listener, &store->events->listeners)
        if (listener->hooks.gained &&
            !events_announce(store->events, entity, listener->component, NULL,
                             store_get(store, entity, listener->component)))
            return false;
    return true;
}

static bool spawn_one(spawner *spawner, const task *top) {
    state *state = spawner->state;
    /* Hooks hear of the finished entity, and not of the edits that made it so. */
    events *hooks = state->store.events;
    state->store.events = NULL;
    kin_entity entity = build(spawner, top);
    state->store.events = hooks;
    if (!entity.bits || (hooks && !announce_gains(&state->store, entity))) return false;

    uint32_t kit = state->store.protos.at[top->entry->proto].truth->kit;
    if (!kit) return true;
    const entry_list *entries = &state->catalog.kits.at[kit - 1];
    return begin_task(spawner, entries->at, entries->count, (kin_place){.holder = entity}, 0);
}

static bool roll_one(spawner *spawner, const task *top) {
    const spawn_table *table = &spawner->state->catalog.tables.at[top->entry->table];
    const spawn_entry *outcome = pick(&spawner->dice, table, spawner->depth);
    if (!outcome) return true;
    bool dresses = top->entry->edits.count || top->entry->label.bits;
    return begin_task(spawner, outcome, 1, top->place,
                      dresses ? spawner->tasks.count : top->rolled_by);
}

static bool expand(spawner *spawner, const spawn_entry *entries, uint32_t count, kin_place place) {
    if (!begin_task(spawner, entries, count, place, 0)) return false;
    while (spawner->tasks.count) {
        task *top = vec_last(&spawner->tasks);
        if (top->repeats) {
            top->repeats--;
            if (!(top->entry->proto ? spawn_one(spawner, top) : roll_one(spawner, top)))
                return false;
        } else if (top->remaining) {
            top->remaining--;
            top->repeats = draw_count(&spawner->dice, ++top->entry);
        } else {
            spawner->tasks.count--;
        }
    }
    return true;
}

/* ---- All or nothing -------------------------------------------------------------------------- */

static bool spawner_open(spawner *spawner, state *state, int32_t depth) {
    *spawner = (struct spawner){.state = state,
                                .heap = state->store.heap,
                                .depth = depth,
                                .first_uid = state->store.head.next_uid};
    spawner->saved = streams_entry(spawner->heap, &state->streams, state->seed, "kindred.spawn");
    if (!spawner->saved) return false;
    spawner->dice = *spawner->saved;
    return true;
}

/* Commits the work or undoes it. Returns the first entity made, or none. */
static kin_entity spawner_close(spawner *spawner, bool succeeded) {
    state *state = spawner->state;
    if (succeeded) {
        *spawner->saved = spawner->dice;
        VEC_EACH (const pending_label, label, &spawner->labels)
            state->labels.entities.at[label->index] = label->entity;
    } else {
        while (spawner->made.count) place_discard(state, spawner->made.at[--spawner->made.count]);
        state->store.head.next_uid = spawner->first_uid;
    }
    kin_entity first = spawner->made.count ? spawner->made.at[0] : KIN_NO_ENTITY;
    vec_free(spawner->heap, &spawner->tasks);
    vec_free(spawner->heap, &spawner->made);
    vec_free(spawner->heap, &spawner->labels);
    return first;
}

static kin_entity spawn_entry_at(state *state, const spawn_entry *entry, int32_t depth,
                                 kin_place place) {
    spawner spawner;
    bool done = spawner_open(&spawner, state, depth) && expand(&spawner, entry, 1, place);
    return spawner_close(&spawner, done);
}

kin_entity spawn_with_kit(state *state, uint32_t proto, kin_place place) {
    spawn_entry entry = entry_of(proto);
    return spawn_entry_at(state, &entry, KIN_ANY_DEPTH, place);
}

kin_entity spawn_roll(state *state, uint32_t table, int32_t depth, kin_place place) {
    spawn_entry entry = entry_of(0);
    entry.table = table;
    return spawn_entry_at(state, &entry, depth, place);
}

/* ---- Maps ------------------------------------------------------------------------------------ */

static const map_symbol *symbol_at(const level_map *map, int x, int y) {
    return &map->legend.at[map->cells.at[y * map->width + x]];
}

static bool populate(spawner *spawner, const level_map *map, kin_place corner) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const entry_list *entries = &symbol_at(map, x, y)->entries;
            kin_place cell = {.level = corner.level, .x = corner.x + x, .y = corner.y + y};
            if (!expand(spawner, entries->at, entries->count, cell)) return false;
        }
    }
    return true;
}

static void paint(state *state, const level_map *map, kin_place corner) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            kin_proto terrain = {symbol_at(map, x, y)->terrain};
            if (terrain.bits) level_paint(state, corner.level, corner.x + x, corner.y + y, terrain);
        }
    }
}

bool spawn_stamp(state *state, uint32_t number, int32_t depth, kin_place corner) {
    const level_map *map = &state->catalog.maps.at[number];
    spawner spawner;
    bool done = spawner_open(&spawner, state, depth) && populate(&spawner, map, corner);
    spawner_close(&spawner, done);
    if (done) paint(state, map, corner); /* last, since it cannot fail */
    return done;
}

kin_entity spawn_level(state *state, uint32_t number, int32_t depth) {
    const level_map *map = &state->catalog.maps.at[number];
    uint64_t first_uid = state->store.head.next_uid;
    kin_entity level =
        level_new(state, map->width, map->height, KIN_NO_PROTO, state->catalog.map_ids.at[number]);
    if (!level.bits || spawn_stamp(state, number, depth, (kin_place){.level = level})) return level;
    place_discard(state, level);
    state->store.head.next_uid = first_uid;
    return KIN_NO_ENTITY;
}
