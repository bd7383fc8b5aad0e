/* Bounds what each kit, table and map can expand to.
 *
 * They are the nodes of a graph, whose edges are their entries. One depth-first search finds its
 * cycles, and each node's size: the most entities, mixins and rolls that it can give. A faulty
 * entry or node has size 0, so that whatever leads to it is not reported as well. */
#include "rogue/kits.h"

#include <inttypes.h>

enum { MOST_NAMED_IN_A_CYCLE = 24 };

/* An entry leads to what it names, and to its own two lists. */
enum { EDGE_TARGET, EDGE_CONTAINS, EDGE_MIXINS, EDGES };

typedef struct extent {
    uint64_t size;
    uint64_t given; /* the most outcomes, kits aside; for a map, the most cells that it paints */
} extent;

typedef struct node {
    extent extent;
    uint32_t frame; /* its place on the stack plus one, while it is there */
    bool seen;
} node;

typedef struct frame {
    const char *subject;
    uint32_t node;
    uint32_t symbol, next, edge; /* the one to follow */
    bool mixing;                 /* its outcomes are mixins, whose kits do not count */
} frame;

typedef struct expansion_search {
    store *store;
    catalog *catalog;
    node *nodes; /* the tables, the kits, the maps and the legends */
    uint32_t first_kit, first_map, first_legend, count;
    VEC(frame) stack;
} expansion_search;

/* ---- The graph ------------------------------------------------------------------------------- */

static spawn_table *node_table(const expansion_search *search, uint32_t number) {
    return number < search->first_kit ? &search->catalog->tables.at[number] : NULL;
}

static const level_map *node_map(const expansion_search *search, uint32_t number) {
    if (number < search->first_map) return NULL;
    if (number < search->first_legend) return &search->catalog->maps.at[number - search->first_map];
    return &search->catalog->legends.at[number - search->first_legend];
}

/* The list that a frame is in, or NULL once it has passed the last. */
static const entry_list *entries_of(const expansion_search *search, const frame *frame) {
    const level_map *map = node_map(search, frame->node);
    if (frame->symbol >= (map ? map->legend.count : 1)) return NULL;
    if (map) return &map->legend.at[frame->symbol].entries;
    if (frame->node < search->first_kit) return &search->catalog->tables.at[frame->node].entries;
    return &search->catalog->kits.at[frame->node - search->first_kit];
}

static uint32_t kit_node(const expansion_search *search, uint32_t kit) {
    return kit ? search->first_kit + kit - 1 : NOT_FOUND;
}

/* The node that an edge leads to, or NOT_FOUND. */
static uint32_t target_of(const expansion_search *search, const frame *frame,
                          const spawn_entry *entry, uint32_t edge) {
    if (edge != EDGE_TARGET)
        return kit_node(search, edge == EDGE_MIXINS ? entry->mixins : entry->contains);
    if (entry->gives == GIVES_TABLE) return entry->table;
    if (entry->gives == GIVES_MAP) return search->first_map + entry->map;
    const row *row = entry->proto ? search->store->protos.at[entry->proto].truth : NULL;
    return row && !frame->mixing ? kit_node(search, row->kit) : NOT_FOUND;
}

static void name_target(const expansion_search *search, const spawn_entry *entry, buffer *out) {
    if (entry->gives == GIVES_TABLE)
        buffer_printf(out, "table %s", search->catalog->table_ids.at[entry->table]);
    else if (entry->gives == GIVES_MAP)
        buffer_printf(out, "map %s", search->catalog->map_ids.at[entry->map]);
    else
        buffer_add_string(out, proto_id(search->store, entry->proto));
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
        name_target(search, &entries_of(search, frame)->at[frame->next], &chain);
    }
    if (!chain.heap->failed)
        report_error(search->store->report, KIN_ERR_CYCLE, closing->at,
                     "%s: this entry could expand without end, in the cycle %s",
                     vec_last(&search->stack)->subject, buffer_string(&chain));
    buffer_free(&chain);
}

/* ---- Measuring ------------------------------------------------------------------------------- */

static bool gives_abstract(const expansion_search *search, const spawn_entry *entry) {
    if (entry->gives == GIVES_TABLE) return search->catalog->tables.at[entry->table].abstract;
    return entry->proto && search->store->protos.at[entry->proto].abstract;
}

/* Reports an entry that does not suit what its list is for. */
static bool check_use(const expansion_search *search, const frame *frame,
                      const spawn_entry *entry) {
    report *report = search->store->report;
    const spawn_table *table = node_table(search, frame->node);
    if (frame->mixing)
        return !entry_adds(entry) ||
               report_error(report, KIN_ERR_DATA, entry->at,
                            "%s: an entry for a mixin spawns nothing, so it cannot have edits, a "
                            "\"label\", \"contains\" or \"mixins\"",
                            frame->subject);
    if (!gives_abstract(search, entry) || (table && table->terrain)) return true;
    /* A kit that edits another has its entries too. */
    uint64_t place = (uint64_t)entry->at.line << 32 | entry->at.column;
    if (entry->at.path && !report_first(report, hash_string(entry->at.path, place))) return false;
    const char *advice = table ? "; a table of mixins says \"mixins\": true" : "";
    if (entry->gives != GIVES_TABLE)
        return report_error(
            report, KIN_ERR_ABSTRACT, entry->at,
            "%s: wanted a prototype that can be spawned, found \"%s\", which is abstract%s",
            frame->subject, proto_id(search->store, entry->proto), advice);
    /* NOLINTBEGIN(clang-analyzer-core.NullDereference): the table that it names exists */
    const char *id = search->catalog->table_ids.at[entry->table];
    bool of_mixins = search->catalog->tables.at[entry->table].mixins;
    /* NOLINTEND(clang-analyzer-core.NullDereference) */
    return report_error(report, KIN_ERR_ABSTRACT, entry->at,
                        "%s: wanted a table of things to spawn, found \"%s\", which gives %s%s",
                        frame->subject, id, of_mixins ? "mixins" : "terrain", advice);
}

static extent extent_along(const expansion_search *search, const frame *frame,
                           const spawn_entry *entry, uint32_t edge) {
    uint32_t target = target_of(search, frame, entry, edge);
    return target == NOT_FOUND ? (extent){0} : search->nodes[target].extent;
}

/* Far past any limit, and yet small enough to multiply by a map's area. */
static uint64_t capped(uint64_t size) {
    const uint64_t cap = UINT64_C(1) << 39;
    return size < cap ? size : cap;
}

/* The extent of an entry whose targets are measured. */
static extent measure_entry(const expansion_search *search, const frame *frame,
                            const spawn_entry *entry) {
    extent target = extent_along(search, frame, entry, EDGE_TARGET);
    uint64_t given = entry->proto ? 1 : target.given;
    uint64_t added = extent_along(search, frame, entry, EDGE_CONTAINS).size +
                     extent_along(search, frame, entry, EDGE_MIXINS).size;
    return (extent){capped(entry->most * (1 + target.size + given * added)),
                    capped(entry->most * given)};
}

static void report_size(expansion_search *search, const frame *frame, position at, const char *noun,
                        uint64_t size) {
    report_error(search->store->report, KIN_ERR_LIMIT, at,
                 "%s: with this entry the %s could expand to %s%" PRIu64
                 " entities and rolls; the limit is %d",
                 frame->subject, noun, capped(size + 1) <= size ? "over " : "", size,
                 KIN_MAX_SPAWN);
}

/* A kit gives all its entries, and most tables one of them. */
static extent measure_list(expansion_search *search, frame frame) {
    spawn_table *table = node_table(search, frame.node);
    bool one = table && !table->all, too_large = false;
    extent most = {0};
    frame.symbol = 0;
    VEC_EACH (const spawn_entry, entry, entries_of(search, &frame)) {
        if (!check_use(search, &frame, entry)) continue;
        if (table && gives_abstract(search, entry)) table->abstract = true;
        extent with = measure_entry(search, &frame, entry);
        if (!one) with = (extent){with.size + most.size, with.given + most.given};
        if (with.size <= KIN_MAX_SPAWN) {
            if (with.size > most.size) most.size = with.size;
            if (with.given > most.given) most.given = with.given;
            continue;
        }
        if (one || !too_large)
            report_size(search, &frame, entry->at, table ? "table" : "kit", with.size);
        too_large = true;
    }
    return too_large ? (extent){0} : most;
}

static void add_to_map(expansion_search *search, const frame *frame, position at, extent more,
                       uint32_t uses, extent *total) {
    if (total->size > KIN_MAX_SPAWN || total->given > KIN_MAX_CELLS) return;
    total->size += more.size * uses;
    total->given += more.given * uses;
    if (total->size > KIN_MAX_SPAWN)
        report_size(search, frame, at, "map", total->size);
    else if (total->given > KIN_MAX_CELLS)
        report_error(search->store->report, KIN_ERR_LIMIT, at,
                     "%s: with this entry the map could stamp %" PRIu64 " cells; the limit is %d",
                     frame->subject, total->given, KIN_MAX_CELLS);
}

static extent measure_map(expansion_search *search, const frame *frame, const level_map *map) {
    uint32_t *uses = heap_new(search->store->heap, map->legend.count, sizeof *uses);
    if (!uses) return (extent){0};
    VEC_EACH (const uint32_t, cell, &map->cells) uses[*cell]++;
    extent total = {.given = map->cells.count};
    for (uint32_t i = 0; i < map->legend.count; i++) {
        const map_symbol *symbol = &map->legend.at[i];
        if (symbol->terrain_table) {
            extent roll = {.size = search->nodes[symbol->terrain_table - 1].extent.size};
            add_to_map(search, frame, map->at, roll, uses[i], &total);
        }
        VEC_EACH (const spawn_entry, entry, &symbol->entries) {
            if (!check_use(search, frame, entry)) continue;
            extent each = measure_entry(search, frame, entry);
            if (entry->gives != GIVES_MAP) each.given = 0;
            add_to_map(search, frame, entry->at, each, uses[i], &total);
        }
    }
    heap_free(search->store->heap, uses);
    return total.size > KIN_MAX_SPAWN || total.given > KIN_MAX_CELLS ? (extent){0} : total;
}

/* ---- The search ------------------------------------------------------------------------------ */

static bool enter_node(expansion_search *search, frame frame) {
    const catalog *catalog = search->catalog;
    spawn_table *table = node_table(search, frame.node);
    if (table) {
        frame.subject = catalog->table_ids.at[frame.node];
        frame.mixing = table->abstract = table->mixins;
    } else if (frame.node >= search->first_legend) {
        frame.subject = catalog->legend_ids.at[frame.node - search->first_legend];
    } else if (frame.node >= search->first_map) {
        frame.subject = catalog->map_ids.at[frame.node - search->first_map];
    }
    if (!vec_push(search->store->heap, &search->stack, frame)) return false;
    search->nodes[frame.node] = (node){.frame = search->stack.count, .seen = true};
    return true;
}

/* Takes one step from the node on top of the stack: along an edge, or back once all are done. */
static bool advance(expansion_search *search, const uint32_t *owners) {
    frame *top = vec_last(&search->stack);
    const entry_list *entries = entries_of(search, top);
    if (!entries) {
        const level_map *map = node_map(search, top->node);
        extent measured = map ? measure_map(search, top, map) : measure_list(search, *top);
        search->nodes[top->node] = (node){.extent = measured, .seen = true};
        search->stack.count--;
        return true;
    }
    if (top->next == entries->count) {
        top->symbol++;
        top->next = 0;
        return true;
    }
    const spawn_entry *entry = &entries->at[top->next];
    search->store->protos.at[entry->proto].in_entry = true;
    for (; top->edge < EDGES; top->edge++) {
        uint32_t target = target_of(search, top, entry, top->edge);
        if (target == NOT_FOUND) continue;
        const node *reached = &search->nodes[target];
        if (reached->frame) report_cycle(search, entry, reached->frame - 1);
        if (reached->seen) continue;
        frame next = {.subject = top->subject, .node = target, .mixing = top->edge == EDGE_MIXINS};
        if (top->edge == EDGE_TARGET && entry->proto)
            next.subject = proto_id(search->store, owners[target - search->first_kit + 1]);
        return enter_node(search, next);
    }
    top->edge = 0;
    top->next++;
    return true;
}

/* A kit with no owner has been replaced, or belongs to an entry and is reached from there. */
static void measure_nodes(expansion_search *search, const uint32_t *owners) {
    for (uint32_t number = 0; number < search->count; number++) {
        bool kit = number >= search->first_kit && number < search->first_map;
        uint32_t owner = kit ? owners[number - search->first_kit + 1] : 0;
        if ((kit && !owner) || search->nodes[number].seen) continue;
        if (!enter_node(search, (frame){.subject = proto_id(search->store, owner), .node = number}))
            return;
        while (search->stack.count)
            if (!advance(search, owners)) return;
    }
}

static uint32_t mark_as_terrain(void *catalog, uint32_t table) {
    ((struct catalog *)catalog)->tables.at[table].terrain = true;
    return 0;
}

static void mark_terrain_tables(state *state, const level_map *maps, uint32_t count) {
    hashmap done = {0};
    for (uint32_t i = 0; i < count; i++)
        VEC_EACH (const map_symbol, symbol, &maps[i].legend)
            if (symbol->terrain_table)
                tables_visit(state, symbol->terrain_table - 1, &done, 0, mark_as_terrain,
                             &state->catalog);
    hashmap_free(state->store.heap, &done);
}

bool catalog_check(state *state) {
    heap *heap = state->store.heap;
    catalog *catalog = &state->catalog;
    if (!kits_fill(state)) return false;
    expansion_search search = {.store = &state->store, .catalog = catalog};
    search.first_kit = catalog->tables.count;
    search.first_map = search.first_kit + catalog->kits.count;
    search.first_legend = search.first_map + catalog->maps.count;
    search.count = search.first_legend + catalog->legends.count;
    if (!search.count) return report_ok(state->store.report);

    mark_terrain_tables(state, catalog->maps.at, catalog->maps.count);
    mark_terrain_tables(state, catalog->legends.at, catalog->legends.count);
    uint32_t *owners = catalog_kit_owners(state);
    search.nodes = heap_new(heap, search.count, sizeof *search.nodes);
    if (!heap->failed && owners && search.nodes) measure_nodes(&search, owners);
    vec_free(heap, &search.stack);
    heap_free(heap, search.nodes);
    heap_free(heap, owners);
    return report_ok(state->store.report);
}
