#include "pack/load_order.h"

#include <string.h>

/* ---- What the manifests ask for -------------------------------------------------------------- */

static void gather_pack_ids(const load_order *order, report *report, names *ids) {
    for (uint32_t pack = 0; pack < order->packs.count; pack++) {
        const manifest *manifest = &order->packs.at[pack].manifest;
        if (!manifest->id) continue;
        uint32_t earlier = names_find(ids, manifest->id);
        if (earlier == NOT_FOUND) {
            names_put(report->heap, ids, pack, manifest->id);
            continue;
        }
        position at = order->packs.at[earlier].manifest.at;
        report_error(report, KIN_ERR_DATA, manifest->at,
                     "pack \"%s\" is a duplicate: the pack at %s:%u:%u has that id too",
                     manifest->id, at.path, at.line, at.column);
    }
}

/* A pack that is not loaded is no error, so an id in the wrong case would go unnoticed. */
static void find_mentioned(report *report, const mentions *mentions, const names *ids) {
    VEC_EACH (mention, mention, mentions) {
        mention->pack = names_find(ids, mention->id);
        if (mention->pack != NOT_FOUND || !ids->at) continue;
        mention->pack = names_find_loosely(ids, mention->id);
        if (mention->pack != NOT_FOUND)
            report_warning(report, mention->at, "taking pack \"%s\" as \"%s\"", mention->id,
                           ids->at[mention->pack]);
    }
}

static bool is_met(const load_order *order, report *report, const names *ids, const char *id,
                   const mention *required) {
    if (required->pack == NOT_FOUND) {
        VEC_EACH (const data_pack, pack, &order->packs)
            if (pack->damaged && !pack->manifest.id) return false; /* that may be the one */
        return report_error(report, KIN_ERR_DATA, required->at,
                            "pack \"%s\" requires pack \"%s\", which is not loaded%s", id,
                            required->id, report_hint(report, required->id, ids, NULL).text);
    }
    const data_pack *found = &order->packs.at[required->pack];
    const char *version = found->manifest.version;
    if (!version_is_older(version, required->least)) return true;
    if (found->damaged && !*version) return false;
    return report_error(report, KIN_ERR_DATA, required->at,
                        "pack \"%s\" requires pack \"%s\" %s or later, found %s", id, required->id,
                        required->least, *version ? version : "one with no version");
}

static bool link_manifests(load_order *order, report *report) {
    uint32_t errors = report->errors;
    bool met = true;
    names ids = {0};
    gather_pack_ids(order, report, &ids);
    VEC_EACH (const data_pack, pack, &order->packs) {
        const manifest *manifest = &pack->manifest;
        find_mentioned(report, &manifest->required, &ids);
        find_mentioned(report, &manifest->after, &ids);
        find_mentioned(report, &manifest->conflicts, &ids);
        VEC_EACH (const mention, required, &manifest->required)
            met &= is_met(order, report, &ids, manifest->id, required);
        VEC_EACH (const mention, other, &manifest->conflicts)
            if (other->pack != NOT_FOUND)
                report_error(report, KIN_ERR_DATA, other->at,
                             "pack \"%s\" conflicts with pack \"%s\"; load only one of them",
                             manifest->id, other->id);
    }
    for (uint32_t i = 0; i < order->files.count; i++)
        find_mentioned(report, &order->files.at[i]->when, &ids);
    names_free(report->heap, &ids);
    return met && report->errors == errors && !report->heap->failed;
}

/* ---- The order of packs ---------------------------------------------------------------------- */

static const mention *first_unmarked(const mentions *mentions, const bool *marked) {
    VEC_EACH (const mention, mention, mentions)
        if (mention->pack != NOT_FOUND && !marked[mention->pack]) return mention;
    return NULL;
}

/* A pack that this one still waits for, or NULL. */
static const mention *awaited_by(const load_order *order, uint32_t pack, const bool *placed) {
    const manifest *manifest = &order->packs.at[pack].manifest;
    const mention *required = first_unmarked(&manifest->required, placed);
    return required ? required : first_unmarked(&manifest->after, placed);
}

/* Every pack that is left waits for another, so enough steps from any of them end on a cycle. */
static bool report_pack_cycle(const load_order *order, report *report, uint32_t start,
                              const bool *placed) {
    for (uint32_t step = 0; step < order->packs.count; step++)
        start = awaited_by(order, start, placed)->pack;
    buffer chain = {.heap = report->heap};
    uint32_t pack = start;
    do {
        const mention *next = awaited_by(order, pack, placed);
        buffer_printf(&chain, "%s waits for \"%s\"", pack == start ? "" : ", which", next->id);
        pack = next->pack;
    } while (pack != start);
    report_error(report, KIN_ERR_DATA, awaited_by(order, start, placed)->at,
                 "the packs form a cycle: \"%s\"%s", order->packs.at[start].manifest.id,
                 buffer_string(&chain));
    buffer_free(&chain);
    return false;
}

bool load_order_packs(load_order *order, report *report) {
    uint32_t count = order->packs.count;
    bool *placed = arena_new(report->heap, &order->arena, count + 1U, sizeof *placed);
    if (!placed || !link_manifests(order, report)) return false;
    for (uint32_t first = 0; order->pack_order.count < count;) {
        while (placed[first]) first++;
        uint32_t next = first;
        while (next < count && (placed[next] || awaited_by(order, next, placed))) next++;
        if (next == count) return report_pack_cycle(order, report, first, placed);
        placed[next] = true;
        if (!vec_push(report->heap, &order->pack_order, next)) return false;
    }
    return true;
}

/* ---- What a file comes after ----------------------------------------------------------------- */

/* A pack that is reached by `when` is waited for whole, its own files with `when` included. */
typedef struct pack_search {
    heap *heap;
    bool *reached, *whole;
    index_vec queue;
} pack_search;

static void reach_packs(pack_search *search, const mentions *mentions, bool whole) {
    VEC_EACH (const mention, mention, mentions) {
        uint32_t pack = mention->pack;
        if (pack == NOT_FOUND || (whole ? search->whole : search->reached)[pack]) continue;
        search->reached[pack] = true;
        search->whole[pack] = whole;
        (void)vec_push(search->heap, &search->queue, pack);
    }
}

static bool *packs_before(load_order *order, heap *heap, const data_file *file) {
    pack_search search = {.heap = heap,
                          .reached = arena_new(heap, &order->arena, order->packs.count, 1),
                          .whole = heap_new(heap, order->packs.count, 1)};
    if (search.reached && search.whole && vec_push(heap, &search.queue, file->pack))
        reach_packs(&search, &file->when, true);
    for (uint32_t next = 0; next < search.queue.count; next++) {
        uint32_t number = search.queue.at[next];
        const data_pack *pack = &order->packs.at[number];
        reach_packs(&search, &pack->manifest.required, false);
        reach_packs(&search, &pack->manifest.after, false);
        for (uint32_t i = 0; search.whole[number] && i < pack->file_count; i++) {
            const data_file *other = order->files.at[pack->first_file + i];
            if (!other->left_out) reach_packs(&search, &other->when, true);
        }
    }
    vec_free(heap, &search.queue);
    heap_free(heap, search.whole);
    return search.reached;
}

bool load_order_follows(load_order *order, heap *heap, data_file *file, uint32_t pack) {
    if (!file->follows) file->follows = packs_before(order, heap, file);
    return file->follows && file->follows[pack];
}

/* ---- The order of files ---------------------------------------------------------------------- */

typedef struct file_sorter {
    load_order *order;
    heap *heap;
    uint32_t *unplaced; /* by pack: how many of its files are yet to apply */
    index_vec waiting;  /* files whose own pack has had its turn */
    uint32_t turns;     /* how many packs have had theirs */
} file_sorter;

static bool is_due(const file_sorter *sorter, const data_file *file) {
    VEC_EACH (const mention, mention, &file->when)
        if (sorter->unplaced[mention->pack] > (mention->pack == file->pack)) return false;
    return true;
}

/* Whether no pack that is yet to have its turn holds the file up. If it is still not due, it waits
 * for files that wait for each other. */
static bool is_overdue(const file_sorter *sorter, data_file *file) {
    load_order *order = sorter->order;
    for (uint32_t turn = sorter->turns; turn < order->packs.count; turn++)
        if (load_order_follows(order, sorter->heap, file, order->pack_order.at[turn])) return false;
    return true;
}

static void place_file(file_sorter *sorter, uint32_t number) {
    load_order *order = sorter->order;
    data_file *file = order->files.at[number];
    file->rank = order->file_order.count;
    sorter->unplaced[file->pack]--;
    (void)vec_push(sorter->heap, &order->file_order, number);
}

/* Places the first waiting file that is due, or failing that overdue. False if there is none. */
static bool place_waiting_file(file_sorter *sorter) {
    index_vec *waiting = &sorter->waiting;
    for (int forced = 0; forced <= 1; forced++)
        for (uint32_t i = 0; i < waiting->count; i++) {
            data_file *file = sorter->order->files.at[waiting->at[i]];
            if (!(forced ? is_overdue(sorter, file) : is_due(sorter, file))) continue;
            place_file(sorter, waiting->at[i]);
            memmove(waiting->at + i, waiting->at + i + 1,
                    (--waiting->count - i) * sizeof *waiting->at);
            return true;
        }
    return false;
}

static void take_turn(file_sorter *sorter, const data_pack *pack) {
    for (uint32_t number = pack->first_file; number < pack->first_file + pack->file_count;
         number++) {
        const data_file *file = sorter->order->files.at[number];
        if (file->left_out) continue;
        if (is_due(sorter, file))
            place_file(sorter, number);
        else
            (void)vec_push(sorter->heap, &sorter->waiting, number);
    }
    sorter->turns++;
    while (place_waiting_file(sorter)) continue;
}

bool load_order_files(load_order *order, heap *heap) {
    file_sorter sorter = {.order = order, .heap = heap};
    sorter.unplaced = arena_new(heap, &order->arena, order->packs.count + 1U, sizeof(uint32_t));
    if (!sorter.unplaced) return false;
    for (uint32_t i = 0; i < order->files.count; i++) {
        data_file *file = order->files.at[i];
        VEC_EACH (const mention, mention, &file->when) file->left_out |= mention->pack == NOT_FOUND;
        sorter.unplaced[file->pack] += !file->left_out;
    }
    VEC_EACH (const uint32_t, pack, &order->pack_order) take_turn(&sorter, &order->packs.at[*pack]);
    vec_free(heap, &sorter.waiting);
    return !heap->failed;
}

void load_order_free(load_order *order, heap *heap) {
    for (uint32_t i = 0; i < order->files.count; i++) buffer_free(&order->files.at[i]->text);
    vec_free(heap, &order->packs);
    vec_free(heap, &order->files);
    vec_free(heap, &order->pack_order);
    vec_free(heap, &order->file_order);
    arena_free(heap, &order->arena);
}
