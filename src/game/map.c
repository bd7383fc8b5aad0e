/* Cells, what the hero sees of them, and the ways between them. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

kin_place beside(kin_place at, int direction) {
    static const int dx[DIRECTIONS] = {-1, 1, 0, 0, -1, 1, -1, 1};
    static const int dy[DIRECTIONS] = {0, 0, -1, 1, -1, -1, 1, 1};
    return cell(at.level, at.x + dx[direction], at.y + dy[direction]);
}

int distance(kin_place a, kin_place b) {
    int across = abs(a.x - b.x), down = abs(a.y - b.y);
    return across > down ? across : down;
}

bool on_map(const kin_world *w, kin_place at) {
    kin_size size = kin_level_size(w, at.level);
    return at.x >= 0 && at.x < size.width && at.x < MAP_WIDTH && at.y >= 0 && at.y < size.height &&
           at.y < MAP_HEIGHT;
}

kin_proto terrain_at(const kin_world *w, kin_place at) {
    return kin_terrain(w, at.level, at.x, at.y);
}

/* Where there is no terrain, as beyond the edge, there is rock. */
Tile tile_at(const kin_world *w, kin_place at) {
    const Tile *tile = kin_proto_get(w, terrain_at(w, at), Tile);
    return tile ? *tile : (Tile){.solid = true, .opaque = true};
}

bool cell_is(const kin_world *w, kin_place at, unsigned bit) {
    return kin_cell_bits(w, at.level, at.x, at.y) & bit;
}

void mark_cell(kin_world *w, kin_place at, unsigned bits, bool on) {
    unsigned old = kin_cell_bits(w, at.level, at.x, at.y), now = on ? old | bits : old & ~bits;
    if (now != old && on_map(w, at)) kin_set_cell_bits(w, at.level, at.x, at.y, (uint8_t)now);
}

kin_entity creature_at(const kin_world *w, kin_place at) {
    Creature creature;
    KIN_EACH_AT (w, e, at.level, at.x, at.y)
        if (kin_as(w, e, Creature, &creature)) return e;
    return KIN_NO_ENTITY;
}

bool walkable(const kin_world *w, kin_place at) {
    return !tile_at(w, at).solid && on_map(w, at);
}

bool vacant(const kin_world *w, kin_place at) {
    return walkable(w, at) && !kin_alive(w, creature_at(w, at));
}

bool leads_down(const kin_world *w, kin_place at) {
    return tile_at(w, at).stairs > 0;
}

bool leads_up(const kin_world *w, kin_place at) {
    return tile_at(w, at).stairs < 0;
}

kin_entity thing_at(const kin_world *w, kin_place at) {
    kin_entity top = KIN_NO_ENTITY;
    KIN_EACH_AT (w, e, at.level, at.x, at.y)
        if (kin_get(w, e, Glyph) && !kin_get(w, e, Health)) top = e;
    return top;
}

static kin_proto *memory_of(kin_world *w, kin_place at) {
    kin_proto *layer = on_map(w, at) ? kin_layer(w, at.level, "memory", kin_proto) : NULL;
    return layer ? &layer[at.y * kin_level_size(w, at.level).width + at.x] : NULL;
}

kin_proto remembered(kin_world *w, kin_place at) {
    const kin_proto *memory = memory_of(w, at);
    return memory ? *memory : KIN_NO_PROTO;
}

void remember(kin_world *w, kin_place at) {
    kin_proto *memory = memory_of(w, at), thing = kin_parent(w, thing_at(w, at));
    if (memory) *memory = thing.bits ? thing : terrain_at(w, at);
}

static void show_one(kin_world *w, kin_place at, unsigned bits) {
    mark_cell(w, at, bits, true);
    remember(w, at);
}

/* The point `step` of `steps` along the way from `a` to `b`, rounded. */
static int along(int a, int b, int step, int steps) {
    return (2 * (a * (steps - step) + b * step) + steps) / (2 * steps);
}

/* The line is the same from either end, so whatever the hero sees can see the hero. */
static bool clear_line(const kin_world *w, kin_place a, kin_place b) {
    int steps = distance(a, b);
    for (int i = 1; i < steps; i++)
        if (tile_at(w, cell(a.level, along(a.x, b.x, i, steps), along(a.y, b.y, i, steps))).opaque)
            return false;
    return true;
}

/* Lines alone leave gaps in walls, so an open cell also shows the walls around it. */
static void show_cell(kin_world *w, kin_place at, unsigned bits) {
    show_one(w, at, bits);
    if (tile_at(w, at).opaque) return;
    for (int d = 0; d < DIRECTIONS; d++) {
        kin_place next = beside(at, d);
        if (!cell_is(w, next, VISIBLE) && tile_at(w, next).opaque) show_one(w, next, bits);
    }
}

void look_around(kin_world *w) {
    kin_place eye = here(w);
    EACH_CELL (at, eye.level) mark_cell(w, at, VISIBLE, false);
    for (int dy = -SIGHT; dy <= SIGHT; dy++)
        for (int dx = -SIGHT; dx <= SIGHT; dx++) {
            kin_place at = cell(eye.level, eye.x + dx, eye.y + dy);
            bool near = dx * dx + dy * dy <= SIGHT * SIGHT + SIGHT;
            if (near && on_map(w, at) && clear_line(w, eye, at)) show_cell(w, at, SEEN | VISIBLE);
        }
}

void reveal_map(kin_world *w) {
    EACH_CELL (at, here(w).level)
        if (walkable(w, at) || !tile_at(w, at).opaque) show_cell(w, at, SEEN);
}

kin_place path_cell(const paths *p, int index) {
    return cell(p->level, p->cells[index].x, p->cells[index].y);
}

void find_paths(const kin_world *w, kin_place from, cell_test *passable, paths *out) {
    memset(out->steps, 0, sizeof out->steps);
    out->level = from.level;
    out->cells[0] = (waypoint){from.x, from.y, WEST};
    out->count = out->steps[from.y][from.x] = 1;
    for (int i = 0; i < out->count; i++) {
        kin_place at = path_cell(out, i);
        for (int d = 0; d < DIRECTIONS; d++) {
            kin_place next = beside(at, d);
            if (next.x < 0 || next.x >= MAP_WIDTH || next.y < 0 || next.y >= MAP_HEIGHT) continue;
            int *steps = &out->steps[next.y][next.x];
            if (*steps) continue;
            *steps = passable(w, next) ? out->steps[at.y][at.x] + 1 : -1;
            if (*steps > 0)
                out->cells[out->count++] =
                    (waypoint){next.x, next.y, i ? out->cells[i].heading : d};
        }
    }
}

int nearest_cell(const kin_world *w, const paths *p, int skip, cell_test *test) {
    for (int i = skip; i < p->count; i++)
        if (test(w, path_cell(p, i))) return i;
    return -1;
}

static bool plain(const kin_world *w, kin_place at) {
    return vacant(w, at) && !tile_at(w, at).stairs && !kin_proto_get(w, terrain_at(w, at), Magic);
}

kin_place random_cell(kin_world *w, const char *stream, const paths *p, int far) {
    int start = kin_random(w, stream, p->count * far / 100, p->count - 1);
    int found = nearest_cell(w, p, start, plain);
    if (found < 0) found = nearest_cell(w, p, 0, plain);
    return path_cell(p, found < 0 ? 0 : found);
}

bool put_near(kin_world *w, kin_entity e, kin_place at) {
    paths p;
    find_paths(w, at, walkable, &p);
    int found = nearest_cell(w, &p, 0, vacant);
    return kin_set_place(w, e, found < 0 ? at : path_cell(&p, found)) == KIN_OK;
}
