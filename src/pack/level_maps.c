/* The maps of the "levels" section: rows of characters, and a legend for them. */
#include "base/utf8.h"
#include "pack/legends.h"

#include <string.h>

/* In place of an index into the legend: the character has none, and that has been reported. */
enum { REPORTED = INT32_MAX };

typedef struct level_map_reader {
    reading *reading;
    const state *state;
    level_map *map;
    index_vec legends; /* the shared ones that it names */
    bool has_legend;
} level_map_reader;

/* ---- The rows -------------------------------------------------------------------------------- */

static void read_cell(level_map_reader *reader, const json_node *row, uint32_t character,
                      size_t x) {
    heap *heap = reader->reading->context.heap;
    uint32_t index = hashmap_get(&reader->map->symbols, character);
    if (index == NOT_FOUND)
        index = symbol_borrow(reader->state, reader->map, &reader->legends, character);
    if (index < REPORTED) {
        (void)vec_push(heap, &reader->map->cells, index);
    } else if (index == NOT_FOUND && reader->has_legend) {
        char text[5] = "";
        utf8_encode(character, text);
        reading_error(reader->reading, reading_at(reader->reading, row),
                      "the legend has no \"%s\", which is character %zu of this row", text, x + 1);
        hashmap_put(heap, &reader->map->symbols, character, REPORTED);
    }
}

/* Returns the row's width, or 0 if that is faulty in itself. */
static int read_row(level_map_reader *reader, const json_node *row) {
    reading *reading = reader->reading;
    const char *text = reading_string(reading, row, "map");
    if (!text) return 0;
    size_t width = 0;
    for (size_t at = 0, size = strlen(text); at < size; width++) {
        uint32_t character;
        at += utf8_decode(text + at, size - at, &character);
        if (width < KIN_MAX_LEVEL_SIDE) read_cell(reader, row, character, width);
    }
    if (width && width <= KIN_MAX_LEVEL_SIDE) return (int)width;
    reading_error(reading, reading_at(reading, row),
                  "map: wanted a row of 1 to %d characters, found %zu", KIN_MAX_LEVEL_SIDE, width);
    return 0;
}

static int width_of(const json_node *row) {
    const char *text = json_string_of(row);
    int width = 0;
    for (; text && *text && width <= KIN_MAX_LEVEL_SIDE; text++) width += !utf8_continues(*text);
    return width <= KIN_MAX_LEVEL_SIDE ? width : 0;
}

/* The width of more than half of the rows, so that a slip in the first is one error; else 0. */
static int usual_width(const json_node *rows) {
    int usual = 0, lead = 0;
    READING_EACH (row, rows) {
        int width = width_of(row);
        if (lead == 0) usual = width;
        lead += width == usual ? 1 : -1;
    }
    lead = 0;
    READING_EACH (row, rows) lead += width_of(row) == usual ? 1 : -1;
    return lead > 0 ? usual : 0;
}

static void read_rows(level_map_reader *reader, const json_node *rows) {
    reading *reading = reader->reading;
    level_map *map = reader->map;
    size_t height = 0;
    READING_EACH (row, rows) height++;
    if (!height || height > KIN_MAX_LEVEL_SIDE) {
        reading_error(reading, reading_at(reading, rows), "map: wanted 1 to %d rows, found %zu",
                      KIN_MAX_LEVEL_SIDE, height);
        return;
    }
    map->height = (int)height;
    map->width = usual_width(rows);
    const char *model = map->width ? "the others" : "the first";
    READING_EACH (row, rows) {
        int width = read_row(reader, row);
        if (!map->width) map->width = width;
        if (width && width != map->width)
            reading_error(reading, reading_at(reading, row),
                          "map: wanted a row of %d characters, like %s, found %d", map->width,
                          model, width);
    }
}

/* False if any is unknown. */
static bool read_legend_ids(level_map_reader *reader, const json_node *list) {
    reading *reading = reader->reading;
    bool known = true;
    READING_EACH (item, list) {
        uint32_t number =
            reading_reference(reading, item, &reader->state->catalog.legend_ids, "legend");
        known &= number != NOT_FOUND && vec_push(reading->context.heap, &reader->legends, number);
    }
    return known;
}

enum { MAP_ROWS, MAP_LEGENDS, MAP_LEGEND };
static const char *const map_keys[] = {"map", "legends", "legend", "patch", "replace"};

static void patch_map(reading *reading, state *state, level_map *map,
                      const json_node *const *found) {
    for (int key = MAP_ROWS; key <= MAP_LEGENDS; key++)
        if (found[key])
            reading_error(reading, reading_key_at(reading, found[key]),
                          "a patch can edit a level's \"legend\", but cannot change its \"%s\"; "
                          "to define the level anew, write \"replace\": true",
                          map_keys[key]);
    if (found[MAP_LEGEND]) symbols_read(reading, state, map, found[MAP_LEGEND], true);
}

void level_map_read(reading *reading, state *state, uint32_t number, const json_node *node,
                    bool patch) {
    const json_node *found[COUNT_OF(map_keys)];
    level_map *map = &state->catalog.maps.at[number];
    position at = reading_at(reading, node);
    uint32_t errors = reading->report->errors;
    if (!reading_keys(reading, node, "a level", map_keys, COUNT_OF(map_keys), found)) return;
    if (patch) {
        patch_map(reading, state, map, found);
        return;
    }
    bool has_symbols = found[MAP_LEGEND] || found[MAP_LEGENDS];
    if (reading->report->errors == errors) { /* else the missing key is likely there, misspelt */
        if (!found[MAP_ROWS]) reading_error(reading, at, "a level needs a \"map\"");
        if (!has_symbols) reading_error(reading, at, "a level needs a \"legend\"");
    }

    level_map_reader reader = {.reading = reading, .state = state, .map = map};
    reader.has_legend = read_legend_ids(&reader, found[MAP_LEGENDS]) && has_symbols;
    if (found[MAP_LEGEND] && !symbols_read(reading, state, map, found[MAP_LEGEND], false))
        reader.has_legend = false;
    if (found[MAP_ROWS]) read_rows(&reader, found[MAP_ROWS]);
    vec_free(reading->context.heap, &reader.legends);
    if (map->cells.count == (uint32_t)(map->width * map->height)) return;
    vec_free(reading->context.heap, &map->cells);
    map->width = map->height = 0;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_rows(json_writer *json, heap *heap, const level_map *map) {
    char *row = heap_new(heap, (size_t)map->width + 1, 4); /* the longest character */
    json->failed |= !row;
    if (!row) return;
    const uint32_t *cell = map->cells.at;
    json_begin_array(json);
    for (int y = 0; y < map->height; y++) {
        size_t size = 0;
        for (int x = 0; x < map->width; x++)
            size += utf8_encode(map->legend.at[*cell++].character, row + size);
        row[size] = '\0';
        json_string(json, row);
    }
    json_end_array(json);
    heap_free(heap, row);
}

void level_map_write(writing *writing, const state *state, uint32_t number) {
    const level_map *map = &state->catalog.maps.at[number];
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, "map");
    write_rows(json, writing->context.heap, map);
    json_key(json, "legend");
    symbols_write(writing, state, map);
    json_end_object(json);
}
