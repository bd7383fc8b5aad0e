/* The maps of the "levels" section: rows of characters, and a legend for them. */
#include "base/utf8.h"
#include "pack/entries.h"

#include <string.h>

/* In place of an index into the legend: the character has none, and that has been reported. */
enum { REPORTED = INT32_MAX };

typedef struct level_map_reader {
    reading *reading;
    const state *state;
    level_map *map;
    hashmap symbols; /* from a character to its index in the legend */
    bool has_legend;
} level_map_reader;

/* ---- The legend ------------------------------------------------------------------------------ */

static uint32_t read_terrain(reading *reading, const json_node *node) {
    if (json_type_of(node) == JSON_NULL) return 0;
    if (json_type_of(node) != JSON_STRING) {
        reading_unwanted(reading, node, "legend", "the terrain first, as a prototype's id or null");
        return 0;
    }
    uint32_t terrain = reading_reference(reading, node, reading->context.prototypes, "prototype");
    return terrain == NOT_FOUND ? 0 : terrain;
}

static void read_symbol(level_map_reader *reader, uint32_t character, const json_node *node) {
    reading *reading = reader->reading;
    heap *heap = reading->context.heap;
    if (!vec_push(heap, &reader->map->legend, (map_symbol){.character = character})) return;
    if (!hashmap_put(heap, &reader->symbols, character, reader->map->legend.count - 1)) return;
    map_symbol *symbol = vec_last(&reader->map->legend);
    READING_EACH (item, node) {
        if (item == reading_first(node))
            symbol->terrain = read_terrain(reading, item);
        else
            entry_read(reading, reader->state, item, false, &symbol->entries);
    }
}

static bool read_legend(level_map_reader *reader, const json_node *legend) {
    reading *reading = reader->reading;
    if (json_type_of(legend) != JSON_OBJECT)
        return reading_unwanted(reading, legend, "legend", "an object");
    JSON_EACH (member, legend) {
        const char *key = json_key_of(member);
        size_t size = strlen(key);
        uint32_t character = 0;
        if (!size || utf8_decode(key, size, &character) != size) {
            if (!is_comment_key(key))
                reading_error(reading, reading_key_at(reading, member),
                              "legend: wanted a key of one character, found \"%s\"", key);
        } else if (hashmap_get(&reader->symbols, character) != NOT_FOUND) {
            reading_error(reading, reading_key_at(reading, member), "legend: duplicate key \"%s\"",
                          key);
        } else {
            read_symbol(reader, character, member);
        }
    }
    return !reading->context.heap->failed;
}

/* ---- The rows -------------------------------------------------------------------------------- */

static void read_cell(level_map_reader *reader, const json_node *row, uint32_t character,
                      size_t x) {
    heap *heap = reader->reading->context.heap;
    uint32_t index = hashmap_get(&reader->symbols, character);
    if (index < REPORTED) {
        (void)vec_push(heap, &reader->map->cells, index);
    } else if (index == NOT_FOUND && reader->has_legend) {
        char text[5] = "";
        utf8_encode(character, text);
        reading_error(reader->reading, reading_at(reader->reading, row),
                      "the legend has no \"%s\", which is character %zu of this row", text, x + 1);
        hashmap_put(heap, &reader->symbols, character, REPORTED);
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

void level_map_read(reading *reading, state *state, uint32_t number, const json_node *node,
                    bool patch) {
    enum { MAP, LEGEND };
    static const char *const keys[] = {"map", "legend", "patch", "replace"};
    const json_node *found[COUNT_OF(keys)];
    position at = reading_at(reading, node);
    uint32_t errors = reading->report->errors;
    if (patch) {
        reading_error(reading, at, "a level cannot be patched; give the new map an id of its own");
        return;
    }
    if (!reading_keys(reading, node, "a level", keys, COUNT_OF(keys), found)) return;
    if (reading->report->errors == errors) /* else the missing key is likely there, misspelt */
        for (int key = MAP; key <= LEGEND; key++)
            if (!found[key]) reading_error(reading, at, "a level needs a \"%s\"", keys[key]);

    level_map *map = &state->catalog.maps.at[number];
    level_map_reader reader = {.reading = reading, .state = state, .map = map};
    reader.has_legend = found[LEGEND] && read_legend(&reader, found[LEGEND]);
    if (found[MAP]) read_rows(&reader, found[MAP]);
    hashmap_free(reading->context.heap, &reader.symbols);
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

static void write_symbol(writing *writing, const state *state, const map_symbol *symbol) {
    json_writer *json = writing->json;
    char key[5] = "";
    utf8_encode(symbol->character, key);
    json_key(json, key);
    json_begin_array(json);
    if (symbol->terrain)
        json_string(json, proto_id(&state->store, symbol->terrain));
    else
        json_null(json);
    entries_write(writing, state, &symbol->entries);
    json_end_array(json);
}

void level_map_write(writing *writing, const state *state, uint32_t number) {
    const level_map *map = &state->catalog.maps.at[number];
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, "map");
    write_rows(json, writing->context.heap, map);
    json_key(json, "legend");
    json_begin_object(json);
    VEC_EACH (const map_symbol, symbol, &map->legend) write_symbol(writing, state, symbol);
    json_end_object(json);
    json_end_object(json);
}
