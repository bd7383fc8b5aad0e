/* Bounds what each kit, table and map can expand to.
 *
 * Kits and tables are the nodes of a graph, whose edges are their entries. One depth-first search
 * finds its cycles, and each node's size: the most entities and rolls that it can give. A faulty
 * entry or node has size 0, so that whatever leads to it is not reported as well. */
#include "rogue/state.h"

#include <inttypes.h>

enum { MOST_NAMED_IN_A_CYCLE = 24 };

typedef struct node {
    uint32_t size;
    uint32_t frame; /* its place on the stack plus one, while it is there */
    bool seen;
} node;

typedef struct frame {
    uint32_t node;
    uint32_t next; /* the entry to measure */
} frame;

typedef struct expansion_search {
    store *store;
    const catalog *catalog;
    uint32_t *owners; /* of kits */
    node *nodes;      /* the tables, and then the kits */
    VEC(frame) stack;
} expansion_search;

static bool is_table(const expansion_search *expansion_search, uint32_t number) {
    return number < expansion_search->catalog->tables.count;
}

static const entry_list *entries_of(const expansion_search *expansion_search, uint32_t number) {
    const catalog *catalog = expansion_search->catalog;
    if (is_table(expansion_search, number)) return &catalog->tables.at[number].entries;
    return &catalog->kits.at[number - catalog->tables.count];
}

static const char *id_of(const expansion_search *expansion_search, uint32_t number) {
    const catalog *catalog = expansion_search->catalog;
    if (is_table(expansion_search, number)) return catalog->table_ids.at[number];
    return proto_id(expansion_search->store,
                    expansion_search->owners[number - catalog->tables.count + 1]);
}

/* The node that an entry leads to, or NOT_FOUND for a prototype with no kit. */
static uint32_t target_of(const expansion_search *expansion_search, const spawn_entry *entry) {
    if (!entry->proto) return entry->table;
    const row *row = expansion_search->store->protos.at[entry->proto].truth;
    return row && row->kit ? expansion_search->catalog->tables.count + row->kit - 1 : NOT_FOUND;
}

static void name_target(const expansion_search *expansion_search, const spawn_entry *entry,
                        buffer *out) {
    if (entry->proto)
        buffer_add_string(out, proto_id(expansion_search->store, entry->proto));
    else
        buffer_printf(out, "table %s", expansion_search->catalog->table_ids.at[entry->table]);
}

/* The entry on top of the stack leads back to the node in frame `start`. */
static void report_cycle(expansion_search *expansion_search, const spawn_entry *closing,
                         uint32_t start) {
    buffer chain = {.heap = expansion_search->store->heap};
    name_target(expansion_search, closing, &chain);
    for (uint32_t i = start; i < expansion_search->stack.count; i++) {
        if (i - start == MOST_NAMED_IN_A_CYCLE && i + 2 < expansion_search->stack.count) {
            buffer_printf(&chain, " -> (%" PRIu32 " more)", expansion_search->stack.count - 1 - i);
            i = expansion_search->stack.count - 1;
        }
        const frame *frame = &expansion_search->stack.at[i];
        buffer_add_string(&chain, " -> ");
        name_target(expansion_search, &entries_of(expansion_search, frame->node)->at[frame->next],
                    &chain);
    }
    if (!chain.heap->failed)
        report_error(expansion_search->store->report, KIN_ERR_CYCLE, closing->at,
                     "%s: this entry could expand without end, in the cycle %s",
                     id_of(expansion_search, vec_last(&expansion_search->stack)->node),
                     buffer_string(&chain));
    buffer_free(&chain);
}

/* The size of an entry whose target is measured. */
static uint64_t measure_entry(expansion_search *expansion_search, const char *subject,
                              const spawn_entry *entry) {
    store *store = expansion_search->store;
    if (entry->proto && store->protos.at[entry->proto].abstract) {
        report_error(store->report, KIN_ERR_ABSTRACT, entry->at,
                     "%s: wanted a prototype that can be spawned, found \"%s\", which is abstract",
                     subject, proto_id(store, entry->proto));
        return 0;
    }
    uint32_t target = target_of(expansion_search, entry);
    return entry->most *
           (1 + (uint64_t)(target == NOT_FOUND ? 0 : expansion_search->nodes[target].size));
}

static void report_size(expansion_search *expansion_search, const char *subject,
                        const spawn_entry *entry, const char *noun, uint64_t size) {
    report_error(expansion_search->store->report, KIN_ERR_LIMIT, entry->at,
                 "%s: with this entry the %s could expand to %" PRIu64
                 " entities and rolls; the limit is %d",
                 subject, noun, size, KIN_MAX_SPAWN);
}

/* A kit gives all its entries, and a table one of them. */
static uint32_t measure_node(expansion_search *expansion_search, uint32_t number) {
    const char *subject = id_of(expansion_search, number);
    bool table = is_table(expansion_search, number), too_large = false;
    uint64_t size = 0;
    VEC_EACH (const spawn_entry, entry, entries_of(expansion_search, number)) {
        uint64_t with = measure_entry(expansion_search, subject, entry) + (table ? 0 : size);
        if (with <= KIN_MAX_SPAWN) {
            if (with > size) size = with;
            continue;
        }
        if (table || !too_large)
            report_size(expansion_search, subject, entry, table ? "table" : "kit", with);
        too_large = true;
    }
    return too_large ? 0 : (uint32_t)size;
}

static bool enter_node(expansion_search *expansion_search, uint32_t number) {
    if (!vec_push(expansion_search->store->heap, &expansion_search->stack, (frame){.node = number}))
        return false;
    expansion_search->nodes[number] = (node){.frame = expansion_search->stack.count, .seen = true};
    return true;
}

/* Takes one step from the node on top of the stack: along an entry, or back once all are done. */
static bool advance(expansion_search *expansion_search) {
    frame *top = vec_last(&expansion_search->stack);
    const entry_list *entries = entries_of(expansion_search, top->node);
    if (top->next == entries->count) {
        expansion_search->nodes[top->node] =
            (node){.size = measure_node(expansion_search, top->node), .seen = true};
        expansion_search->stack.count--;
        return true;
    }
    const spawn_entry *entry = &entries->at[top->next];
    uint32_t target = target_of(expansion_search, entry);
    if (target != NOT_FOUND) {
        const node *reached = &expansion_search->nodes[target];
        if (!reached->seen) return enter_node(expansion_search, target);
        if (reached->frame) report_cycle(expansion_search, entry, reached->frame - 1);
    }
    top->next++;
    return true;
}

static bool measure_nodes(expansion_search *expansion_search) {
    uint32_t tables = expansion_search->catalog->tables.count;
    for (uint32_t number = 0; number < tables + expansion_search->catalog->kits.count; number++) {
        bool replaced =
            !is_table(expansion_search, number) && !expansion_search->owners[number - tables + 1];
        if (replaced || expansion_search->nodes[number].seen) continue;
        if (!enter_node(expansion_search, number)) return false;
        while (expansion_search->stack.count)
            if (!advance(expansion_search)) return false;
    }
    return true;
}

static void measure_map(expansion_search *expansion_search, const char *id, const level_map *map) {
    uint32_t *uses = heap_new(expansion_search->store->heap, map->legend.count, sizeof *uses);
    if (!uses) return;
    VEC_EACH (const uint32_t, cell, &map->cells) uses[*cell]++;
    uint64_t size = 0;
    for (uint32_t i = 0; i < map->legend.count; i++) {
        VEC_EACH (const spawn_entry, entry, &map->legend.at[i].entries) {
            uint64_t each = measure_entry(expansion_search, id, entry);
            if (size > KIN_MAX_SPAWN) continue;
            size += each * uses[i]; /* below 2^40 times 2^24 */
            if (size > KIN_MAX_SPAWN) report_size(expansion_search, id, entry, "map", size);
        }
    }
    heap_free(expansion_search->store->heap, uses);
}

bool catalog_check(state *state) {
    heap *heap = state->store.heap;
    const catalog *catalog = &state->catalog;
    size_t count = (size_t)catalog->tables.count + catalog->kits.count;
    if (!count && !catalog->maps.count) return report_ok(state->store.report);

    expansion_search expansion_search = {.store = &state->store, .catalog = catalog};
    expansion_search.owners = catalog_kit_owners(state);
    expansion_search.nodes = heap_new(heap, count, sizeof *expansion_search.nodes);
    if (expansion_search.owners && expansion_search.nodes && measure_nodes(&expansion_search))
        for (uint32_t i = 0; i < catalog->maps.count; i++)
            measure_map(&expansion_search, catalog->map_ids.at[i], &catalog->maps.at[i]);
    vec_free(heap, &expansion_search.stack);
    heap_free(heap, expansion_search.nodes);
    heap_free(heap, expansion_search.owners);
    return report_ok(state->store.report);
}
