/* Reading the "levels" member. A record with a size begins a level, and those without one that
 * follow it continue its lists. */
#include "save/record_writer.h"
#include "save/runs.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LEVEL_ENTITY,
    LEVEL_MAP,
    LEVEL_WIDTH,
    LEVEL_HEIGHT,
    LEVEL_PALETTE,
    LEVEL_TERRAIN,
    LEVEL_BITS,
    LEVEL_LAYERS,
    LEVEL_OCCUPANTS,
    LEVEL_KEYS
};
static const char *const level_keys[LEVEL_KEYS] = {
    "level", "map", "width", "height", "palette", "terrain", "bits", "layers", "occupants"};

/* What is known of the level being read. */
typedef struct level_reader {
    kin_entity level; /* none before the first record */
    grid *cells;
    position at;
    char subject[32];
    VEC(kin_proto) palette;
    hashmap in_palette;
    uint64_t *row; /* room for one row's numbers */
    uint32_t terrain_rows, bit_rows;
} level_reader;

typedef bool item_reader(reading *reading, state *state, level_reader *level,
                         const json_node *item);

static void level_reader_clear(heap *heap, level_reader *level) {
    vec_free(heap, &level->palette);
    hashmap_free(heap, &level->in_palette);
    heap_free(heap, level->row);
    *level = (level_reader){0};
}

static bool read_palette_entry(reading *reading, state *state, level_reader *level,
                               const json_node *item) {
    uint32_t number = 0;
    if (json_type_of(item) != JSON_NULL)
        number = reading_reference(reading, item, &state->store.proto_ids, "prototype");
    if (number == NOT_FOUND) return false;
    if (hashmap_get(&level->in_palette, number) != NOT_FOUND)
        return reading_unwanted(reading, item, level_keys[LEVEL_PALETTE],
                                "terrain that is not yet listed");
    return hashmap_put(state->store.heap, &level->in_palette, number, 0) &&
           vec_push(state->store.heap, &level->palette, (kin_proto){number});
}

/* Decodes row `y` of a list into `level->row`. */
static bool read_runs(reading *reading, level_reader *level, const json_node *item,
                      const char *list, uint32_t y, uint64_t most) {
    const char *text = json_string_of(item);
    if (!text) return reading_unwanted(reading, item, list, "a row as a string");
    const char *problem = y < level->cells->height
                              ? runs_decode(text, level->row, level->cells->width, most)
                              : "lies past the level's height";
    return !problem || reading_error(reading, reading_at(reading, item), "%s: row %" PRIu32 " %s",
                                     list, y, problem);
}

static bool read_protos(reading *reading, level_reader *level, const json_node *item,
                        const char *list, uint32_t y, kin_proto *protos) {
    if (!level->palette.count)
        return reading_error(reading, reading_at(reading, item),
                             "%s: row %" PRIu32 " has a value that is out of range", list, y);
    if (!read_runs(reading, level, item, list, y, level->palette.count - 1)) return false;
    for (uint32_t x = 0, width = level->cells->width; x < width; x++)
        protos[y * width + x] = level->palette.at[level->row[x]];
    return true;
}

static bool read_terrain_row(reading *reading, state *state, level_reader *level,
                             const json_node *item) {
    (void)state;
    return read_protos(reading, level, item, level_keys[LEVEL_TERRAIN], level->terrain_rows++,
                       level->cells->terrain);
}

static bool read_bit_row(reading *reading, state *state, level_reader *level,
                         const json_node *item) {
    (void)state;
    uint32_t y = level->bit_rows++, width = level->cells->width;
    if (!read_runs(reading, level, item, level_keys[LEVEL_BITS], y, UINT8_MAX)) return false;
    for (uint32_t x = 0; x < width; x++) level->cells->bits[y * width + x] = (uint8_t)level->row[x];
    return true;
}

static bool read_layer_row(reading *reading, state *state, level_reader *level,
                           const json_node *item) {
    if (json_type_of(item) != JSON_ARRAY || json_count(item) != 3)
        return reading_unwanted(reading, item, level_keys[LEVEL_LAYERS], "[layer, y, row]");
    const json_node *y_node = item->child->next;
    uint32_t number = reading_reference(reading, item->child, &state->layers.ids, "layer");
    int64_t y = 0;
    if (number == NOT_FOUND ||
        !reading_integer(reading, y_node, "a layer's y", 0, level->cells->height - 1, &y))
        return false;
    const char *id = state->layers.ids.at[number];
    grid_layer *layer = layer_find(level->cells, id);
    if (!layer) layer = layer_add(state, level->cells, id, state->layers.tags.at[number]);
    if (!layer) return false;
    if (layer->tag == TYPE_PROTO)
        return read_protos(reading, level, y_node->next, id, (uint32_t)y, layer_cell(layer, 0));
    if (!read_runs(reading, level, y_node->next, id, (uint32_t)y, run_number_limit(layer)))
        return false;
    for (size_t x = 0, width = level->cells->width; x < width; x++)
        run_number_store(layer, (size_t)y * width + x, level->row[x]);
    return true;
}

static bool read_occupant(reading *reading, state *state, level_reader *level,
                          const json_node *item) {
    if (json_type_of(item) != JSON_ARRAY || json_count(item) != 3)
        return reading_unwanted(reading, item, level_keys[LEVEL_OCCUPANTS], "[x, y, entity]");
    const json_node *x_node = item->child, *y_node = x_node->next;
    int64_t x = 0, y = 0;
    return reading_integer(reading, x_node, "an occupant's x", 0, level->cells->width - 1, &x) &&
           reading_integer(reading, y_node, "an occupant's y", 0, level->cells->height - 1, &y) &&
           member_read_occupant(reading, state, y_node->next, level_keys[LEVEL_OCCUPANTS],
                                (kin_place){.level = level->level, .x = (int)x, .y = (int)y});
}

static bool read_level_list(reading *reading, state *state, level_reader *level,
                            const json_node *list, item_reader *read_item) {
    if (!list) return true;
    if (!member_check_list(reading, list)) return false;
    JSON_EACH (item, list)
        if (!read_item(reading, state, level, item)) return false;
    return true;
}

static bool check_rows(reading *reading, const level_reader *level, const char *list,
                       uint32_t rows) {
    return rows == level->cells->height ||
           reading_error(reading, level->at, "%s: wanted %" PRIu32 " rows, found %" PRIu32, list,
                         level->cells->height, rows);
}

static bool finish_level(reading *reading, const level_reader *level) {
    if (!level->cells) return true;
    return check_rows(reading, level, level_keys[LEVEL_TERRAIN], level->terrain_rows) &&
           (level->bit_rows == 0 ||
            check_rows(reading, level, level_keys[LEVEL_BITS], level->bit_rows));
}

/* The id, "" if there is none, or NULL. It need not be that of a map which the data still has. */
static const char *read_map_id(reading *reading, const json_node *node) {
    if (!node) return "";
    const char *id = reading_string(reading, node, level_keys[LEVEL_MAP]);
    return id && reading_check_id(reading, reading_at(reading, node), id, "map") ? id : NULL;
}

static bool add_grid(reading *reading, state *state, level_reader *level,
                     const json_node *const *found) {
    if (!found[LEVEL_WIDTH] || !found[LEVEL_HEIGHT])
        return reading_error(reading, level->at, "its first record needs \"width\" and \"height\"");
    if (level_grid(state, level->level))
        return reading_error(reading, level->at, "it is given twice");

    int64_t width = 0, height = 0;
    const char *map_id = read_map_id(reading, found[LEVEL_MAP]);
    if (!map_id ||
        !reading_integer(reading, found[LEVEL_WIDTH], level_keys[LEVEL_WIDTH], 1,
                         KIN_MAX_LEVEL_SIDE, &width) ||
        !reading_integer(reading, found[LEVEL_HEIGHT], level_keys[LEVEL_HEIGHT], 1,
                         KIN_MAX_LEVEL_SIDE, &height))
        return false;
    if (!level_fits(state, (uint32_t)(width * height)))
        return reading_error(reading, level->at, "it takes the world past its limit of %d cells",
                             KIN_MAX_CELLS);

    level->cells = level_add_grid(state, level->level, (uint32_t)width, (uint32_t)height, map_id);
    if (level->cells) level->row = heap_new(state->store.heap, (size_t)width, sizeof *level->row);
    return level->row != NULL;
}

/* Makes `level` the draft that this record belongs to. */
static bool turn_to_level(reading *reading, state *state, level_reader *level,
                          const json_node *const *found) {
    kin_entity entity =
        member_read_entity(reading, state, found[LEVEL_ENTITY], level_keys[LEVEL_ENTITY]);
    if (!entity.bits) return false;
    bool continues = kin_same(entity, level->level) && !found[LEVEL_MAP] && !found[LEVEL_WIDTH] &&
                     !found[LEVEL_HEIGHT];
    if (continues) return true;

    reading->subject = level->subject;
    if (!finish_level(reading, level)) return false;
    level_reader_clear(state->store.heap, level);
    level->level = entity;
    level->at = reading_at(reading, found[LEVEL_ENTITY]);
    snprintf(level->subject, sizeof level->subject, "level @%" PRIu64, kin_uid(entity));
    return add_grid(reading, state, level, found);
}

static bool read_level_record(reading *reading, state *state, level_reader *level,
                              const json_node *record) {
    const json_node *found[LEVEL_KEYS];
    reading->subject = NULL;
    if (!reading_keys(reading, record, "levels", level_keys, LEVEL_KEYS, found) ||
        !report_ok(reading->report))
        return false;
    if (!found[LEVEL_ENTITY])
        return reading_error(reading, reading_at(reading, record),
                             "levels: a record needs \"level\"");
    if (!turn_to_level(reading, state, level, found)) return false;

    reading->subject = level->subject;
    return read_level_list(reading, state, level, found[LEVEL_PALETTE], read_palette_entry) &&
           read_level_list(reading, state, level, found[LEVEL_TERRAIN], read_terrain_row) &&
           read_level_list(reading, state, level, found[LEVEL_BITS], read_bit_row) &&
           read_level_list(reading, state, level, found[LEVEL_LAYERS], read_layer_row) &&
           read_level_list(reading, state, level, found[LEVEL_OCCUPANTS], read_occupant);
}

bool levels_read(reading *reading, state *state) {
    const char *subject = reading->subject;
    level_reader level = {0};
    bool sound = member_enter(reading, JSON_ARRAY, "levels");
    while (sound && json_next(reading->json)) {
        const json_node *record = json_take_bulk(reading->json);
        sound = record && read_level_record(reading, state, &level, record);
    }
    sound = sound && !reading->json->failed && finish_level(reading, &level);
    reading->subject = subject;
    level_reader_clear(state->store.heap, &level);
    return sound;
}
