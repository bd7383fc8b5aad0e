/* Drawing a level. The library knows nothing of glyphs, so a thing's character is the first of:
 * a one-character text in a field that looks like a glyph; its character in the legend of the
 * level's map; the first letter of its name or id. */
#include "base/spelling.h"
#include "base/utf8.h"
#include "cli/definitions.h"
#include "cli/show.h"

enum { KEY_WIDTH = 78 };

/* One character on the map, and the prototype that it stands for. */
typedef struct key_entry {
    uint32_t character, proto;
} key_entry;

typedef struct drawing {
    session *session;
    kin_entity level;
    kin_size size;
    const level_map *source;   /* NULL unless the level's map is still there, at the same size */
    uint32_t *terrain_glyphs;  /* by prototype: its own glyph plus one, once looked up */
    uint32_t *legend_terrain;  /* by prototype: the legend's character for it as bare terrain */
    uint32_t *legend_occupant; /* and as something that stands there */
    VEC(key_entry) key;
    hashmap in_key;
} drawing;

/* ---- Preparing ------------------------------------------------------------------------------- */

static bool is_glyph_word(const char *name) {
    return spelling_alike(name, "glyph") || spelling_alike(name, "symbol") ||
           spelling_alike(name, "char");
}

static void read_legend(drawing *drawing) {
    const catalog *catalog = &drawing->session->world->state.catalog;
    uint32_t number =
        names_find(&catalog->map_ids, map_of(drawing->session->world, drawing->level));
    if (number == NOT_FOUND) return;
    const level_map *source = &catalog->maps.at[number];
    if (source->width == drawing->size.width && source->height == drawing->size.height)
        drawing->source = source;
    VEC_EACH (const map_symbol, symbol, &source->legend) {
        if (!symbol->entries.count) drawing->legend_terrain[symbol->terrain] = symbol->character;
        VEC_EACH (const spawn_entry, entry, &symbol->entries)
            if (entry->proto) drawing->legend_occupant[entry->proto] = symbol->character;
    }
}

/* ---- Choosing characters --------------------------------------------------------------------- */

/* 0 if the text is empty or, with `alone`, goes on after its first character. */
static uint32_t first_character(const char *text, bool alone) {
    uint32_t character = 0;
    size_t length = utf8_decode(text, strnlen(text, 4), &character);
    return length && !(alone && text[length]) ? character : 0;
}

/* `any_field` says that the component's own name is such a word. */
static uint32_t glyph_in(viewer *viewer, kin_value record, bool any_field) {
    inside fields = inside_of(viewer, record);
    uint32_t character = 0;
    for (size_t i = 0; i < fields.count && !character; i++) {
        kin_value field = inside_value(&fields, i);
        kin_family family = shape_of(viewer, field.type)->info.family;
        if (family == KIN_IS_RECORD) character = glyph_in(viewer, field, any_field);
        if (family == KIN_IS_TEXT && (any_field || is_glyph_word(fields.shape->members[i].name)))
            character =
                first_character(kin_string(viewer->world, *(const kin_text *)field.bytes), true);
    }
    return character;
}

static uint32_t own_glyph(const drawing *drawing, kin_subject subject) {
    viewer *viewer = &drawing->session->viewer;
    word_vec components = {0};
    add_components(viewer, subject, &components);
    sort_components(&components);
    uint32_t character = 0;
    VEC_EACH (const char *, name, &components)
        if (!character)
            character =
                glyph_in(viewer, component_value(viewer, subject, *name), is_glyph_word(*name));
    vec_free(viewer->heap, &components);
    return character;
}

static uint32_t initial_of(const char *name, const char *id) {
    uint32_t character = first_character(*name ? name : id, false);
    return character ? character : '?';
}

/* What the level's map has at this cell, or NULL. */
static const map_symbol *symbol_at(const drawing *drawing, uint32_t cell) {
    const level_map *source = drawing->source;
    return source ? &source->legend.at[source->cells.at[cell]] : NULL;
}

static uint32_t terrain_character(const drawing *drawing, uint32_t cell, kin_proto terrain) {
    const kin_world *world = drawing->session->world;
    if (!terrain.bits) return ' ';
    uint32_t *known = &drawing->terrain_glyphs[terrain.bits];
    if (!*known) *known = 1 + own_glyph(drawing, terrain.bits);
    if (*known > 1) return *known - 1;

    const map_symbol *symbol = symbol_at(drawing, cell);
    if (symbol && symbol->terrain == terrain.bits && !symbol->entries.count)
        return symbol->character;
    if (drawing->legend_terrain[terrain.bits]) return drawing->legend_terrain[terrain.bits];
    return initial_of(kin_proto_name(world, terrain), kin_proto_id(world, terrain));
}

static uint32_t occupant_character(const drawing *drawing, uint32_t cell, kin_entity entity) {
    const kin_world *world = drawing->session->world;
    kin_proto proto = kin_parent(world, entity);
    uint32_t glyph = own_glyph(drawing, entity.bits);
    if (glyph) return glyph;

    const map_symbol *symbol = symbol_at(drawing, cell);
    if (symbol)
        VEC_EACH (const spawn_entry, entry, &symbol->entries)
            if (entry->gives == GIVES_TABLE || entry->proto == proto.bits) return symbol->character;
    if (drawing->legend_occupant[proto.bits]) return drawing->legend_occupant[proto.bits];
    return initial_of(kin_name(world, entity), kin_proto_id(world, proto));
}

/* ---- Printing -------------------------------------------------------------------------------- */

typedef struct letter {
    char text[5];
} letter;

/* An escape would push the rest of its row aside, so a control character is drawn as "?". */
static letter letter_of(uint32_t character, buffer *scratch) {
    letter letter = {""};
    size_t size = utf8_encode(character, letter.text);
    if (character >= ' ' && character <= '~') return letter;
    buffer_cut(scratch, 0);
    buffer_add_escaped(scratch, letter.text);
    return scratch->size == size ? letter : (struct letter){"?"};
}

static void add_to_key(drawing *drawing, key_entry entry) {
    heap *heap = &drawing->session->heap;
    uint64_t key = (uint64_t)entry.character << 32 | entry.proto;
    if (entry.proto && hashmap_get(&drawing->in_key, key) == NOT_FOUND &&
        hashmap_put(heap, &drawing->in_key, key, 0))
        (void)vec_push(heap, &drawing->key, entry);
}

/* The latest to arrive is on top. */
static void print_spot(drawing *drawing, int x, int y, buffer *scratch) {
    const kin_world *world = drawing->session->world;
    uint32_t cell = (uint32_t)(y * drawing->size.width + x);
    kin_entity top = KIN_NO_ENTITY;
    KIN_EACH_AT (world, entity, drawing->level, x, y) top = entity;
    kin_proto proto = top.bits ? kin_parent(world, top) : kin_terrain(world, drawing->level, x, y);
    uint32_t character =
        top.bits ? occupant_character(drawing, cell, top) : terrain_character(drawing, cell, proto);
    add_to_key(drawing, (key_entry){character, proto.bits});
    print_in(&drawing->session->out, top.bits ? STYLE_GREEN : STYLE_PLAIN, "%s",
             letter_of(character, scratch).text);
}

static void print_key(const drawing *drawing, buffer *scratch) {
    printer *out = &drawing->session->out;
    size_t used = KEY_WIDTH;
    if (drawing->key.count == 0) return;
    VEC_EACH (const key_entry, entry, &drawing->key) {
        const char *id = kin_proto_id(drawing->session->world, (kin_proto){entry->proto});
        size_t width = strlen(id) + sizeof "   #";
        if (used + width > KEY_WIDTH) {
            print_end(out);
            used = 0;
        }
        print(out, "%s", used ? "   " : "  ");
        print_in(out, STYLE_STRONG, "%s", letter_of(entry->character, scratch).text);
        print(out, " %s", id);
        used += width;
    }
    print_end(out);
}

static void draw(drawing *drawing) {
    printer *out = &drawing->session->out;
    buffer scratch = {.heap = &drawing->session->heap};
    read_legend(drawing);
    print_end(out);
    for (int y = 0; y < drawing->size.height; y++) {
        for (int x = 0; x < drawing->size.width; x++) print_spot(drawing, x, y, &scratch);
        print_end(out);
    }
    print_key(drawing, &scratch);
    buffer_free(&scratch);
}

void show_map(session *session, kin_entity level) {
    heap *heap = &session->heap;
    drawing drawing = {session, level, .size = kin_level_size(session->world, level)};
    size_t count = store_of(session->world)->protos.count;
    uint32_t *tables = heap_new(heap, 3 * count, sizeof *tables);
    if (!tables) return;
    drawing.terrain_glyphs = tables;
    drawing.legend_terrain = tables + count;
    drawing.legend_occupant = tables + 2 * count;
    draw(&drawing);
    heap_free(heap, tables);
    vec_free(heap, &drawing.key);
    hashmap_free(heap, &drawing.in_key);
}
