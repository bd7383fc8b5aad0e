/* Bounds what each kit, table and map can expand to.
 *
 * Kits and tables are the nodes of a graph, whose edges are their entries. One depth-first search
 * finds its cycles, and each node's size: the most entities and rolls that it can give. A faulty
 * entry or node has size 0, so that whatever leads to it is not reported as well. */
#include "rogue/kits.h"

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

static bool is_table(const expansion_search *search, uint32_t number) {
    return number < search->catalog->tables.count;
}

static const entry_list *entries_of(const expansion_search *search, uint32_t number) {
    const catalog *catalog = search->catalog;
    if (is_table(search, number)) return &catalog->tables.at[number].entries;
    return &catalog->kits.at[number - catalog->tables.count];
}

static const char *id_of(const expansion_search *search, uint32_t number) {
    const catalog *catalog = search->catalog;
    if (is_table(search, number)) return catalog->table_ids.at[number];
    return proto_id(search->store, search->owners[number - catalog->tables.count + 1]);
}

/* The node that an entry leads to, or NOT_FOUND for a prototype with no kit. */
static uint32_t target_of(const expansion_search *search, const spawn_entry *entry) {
    if (!entry->proto) return entry->table;
    const row *row = search->store->protos.at[entry->proto].truth;
    return row && row->kit ? search->catalog->tables.count + row->kit - 1 : NOT_FOUND;
}

static void name_target(const expansion_search *search, const spawn_entry *entry, buffer *out) {
    if (entry->proto)
        buffer_add_string(out, proto_id(search->store, entry->proto));
    else
        buffer_printf(out, "table %s", search->catalog->table_ids.at[entry->table]);
}

/* The entry on top of the stack leads back to the node in frame `start`. */
static void report_cycle(expansion_search *search, const spawn_entry *closing, uint32_t start) {
    buffer chain = {.heap = search->store->heap};
    name_target(search, closing, &chain);
    for (uint32_t i = start; i < search->stack.count; i++) {
        if (i - start == MOST_NAMED_IN_A_CYCLE && i + 2 < search->stack.count) {
            buffer_printf(&chain, " -> (%" PRIu32 " more)", search->stack.count - 1 - i);
            i = search->stack.count - 1;
        }
        const frame *frame = &search->stack.at[i];
        buffer_add_string(&chain, " -> ");
        name_target(search, &entries_of(search, frame->node)->at[frame->next], &chain);
    }
    if (!chain.heap->failed)
        report_error(search->store->report, KIN_ERR_CYCLE, closing->at,
                     "%s: this entry could expand without end, in the cycle %s",
                     id_of(search, vec_last(&search->stack)->node), buffer_string(&chain));
    buffer_free(&chain);
}

/* The size of an entry whose target is measured. */
static uint64_t measure_entry(expansion_search *search, const char *subject,
                              const spawn_entry *entry) {
    store *store = search->store;
    if (entry->proto && store->protos.at[entry->proto].abstract) {
        /* A kit that edits another has its entries too. */
        uint64_t place = (uint64_t)entry->at.line << 32 | entry->at.column;
        if (entry->at.path && !report_first(store->report, hash_string(entry->at.path, place)))
            return 0;
        report_error(store->report, KIN_ERR_ABSTRACT, entry->at,
                     "%s: wanted a prototype that can be spawned, found \"%s\", which is abstract",
                     subject, proto_id(store, entry->proto));
        return 0;
    }
    uint32_t target = target_of(search, entry);
    return entry->most * (1 + (uint64_t)(target == NOT_FOUND ? 0 : search->nodes[target].size));
}

static void report_size(expansion_search *search, const char *subject, const spawn_entry *entry,
                        const char *noun, uint64_t size) {
    report_error(search->store->report, KIN_ERR_LIMIT, entry->at,
                 "%s: with this entry the %s could expand to %" PRIu64
                 " entities and rolls; the limit is %d",
                 subject, noun, size, KIN_MAX_SPAWN);
}

/* A kit gives all its entries, and a table one of them. */
static uint32_t measure_node(expansion_search *search, uint32_t number) {
    const char *subject = id_of(search, number);
    bool table = is_table(search, number), too_large = false;
    uint64_t size = 0;
    VEC_EACH (const spawn_entry, entry, entries_of(search, number)) {
        uint64_t with = measure_entry(search, subject, entry) + (table ? 0 : size);
        if (with <= KIN_MAX_SPAWN) {
            if (with > size) size = with;
            continue;
        }
        if (table || !too_large) report_size(search, subject, entry, table ? "table" : "kit", with);
        too_large = true;
    }
    return too_large ? 0 : (uint32_t)size;
}

static bool enter_node(expansion_search *search, uint32_t number) {
    if (!vec_push(search->store->heap, &search->stack, (frame){.node = number})) return false;
    search->nodes[number] = (node){.frame = search->stack.count, .seen = true};
    return true;
}

/* Takes one step from the node on top of the stack: along an entry, or back once all are done. */
static bool advance(expansion_search *search) {
    frame *top = vec_last(&search->stack);
    const entry_list *entries = entries_of(search, top->node);
    if (top->next == entries->count) {
        search->nodes[top->node] = (node){.size = measure_node(search, top->node), .seen = true};
        search->stack.count--;
        return true;
    }
    const spawn_entry *entry = &entries->at[top->next];
    uint32_t target = target_of(search, entry);
    if (target != NOT_FOUND) {
        const node *reached = &search->nodes[target];
        if (!reached->seen) return enter_node(search, target);
        if (reached->frame) report_cycle(search, entry, reached->frame - 1);
    }
    top->next++;
    return true;
}

static bool measure_nodes(expansion_search *search) {
    uint32_t tables = search->catalog->tables.count;
    for (uint32_t number = 0; number < tables + search->catalog->kits.count; number++) {
        bool replaced = !is_table(search, number) && !search->owners[number - tables + 1];
        if (replaced || search->nodes[number].seen) continue;
        if (!enter_node(search, number)) return false;
        while (search->stack.count)
            if (!advance(search)) return false;
    }
    return true;
}

static void measure_map(expansion_search *search, const char *id, const level_map *map) {
    uint32_t *uses = heap_new(search->store->heap, map->legend.count, sizeof *uses);
    if (!uses) return;
    VEC_EACH (const uint32_t, cell, &map->cells) uses[*cell]++;
    uint64_t size = 0;
    for (uint32_t i = 0; i < map->legend.count; i++) {
        VEC_EACH (const spawn_entry, entry, &map->legend.at[i].entries) {
            uint64_t each = measure_entry(search, id, entry);
            if (size > KIN_MAX_SPAWN) continue;
            size += each * uses[i]; /* below 2^40 times 2^24 */
            if (size > KIN_MAX_SPAWN) report_size(search, id, entry, "map", size);
        }
    }
    heap_free(search->store->heap, uses);
}

bool catalog_check(state *state) {
    heap *heap = state->store.heap;
    const catalog *catalog = &state->catalog;
    if (!kits_fill(state)) return false;
    size_t count = (size_t)catalog->tables.count + catalog->kits.count;
    if (!count && !catalog->maps.count) return report_ok(state->store.report);

    expansion_search search = {.store = &state->store, .catalog = catalog};
    search.owners = catalog_kit_owners(state);
    search.nodes = heap_new(heap, count, sizeof *search.nodes);
    if (search.owners && search.nodes && measure_nodes(&search))
        for (uint32_t i = 0; i < catalog->maps.count; i++)
            measure_map(&search, catalog->map_ids.at[i], &catalog->maps.at[i]);
    vec_free(heap, &search.stack);
    heap_free(heap, search.nodes);
    heap_free(heap, search.owners);
    return report_ok(state->store.report);
}
