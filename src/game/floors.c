/* Builds each floor from its Layout: a drawn map, or rooms and corridors around a vault. */
#include "game.h"

enum { MAX_ROOMS = 10, ROOM_TRIES = 200 };

typedef struct room {
    int x, y, width, height;
} room;

typedef struct site {
    kin_world *w;
    kin_entity level;
    Layout layout;
    const char *stream;
    room rooms[MAX_ROOMS];
    int room_count;
} site;

static int pick(site *s, int low, int high) {
    return kin_random(s->w, s->stream, low, high);
}

static void lay(site *s, kin_place at, kin_proto terrain) {
    if (terrain.bits) kin_set_terrain(s->w, s->level, at.x, at.y, terrain);
}

static bool inside(room r, kin_place at, int margin) {
    return at.x >= r.x - margin && at.x < r.x + r.width + margin && at.y >= r.y - margin &&
           at.y < r.y + r.height + margin;
}

/* Two cells of rock leave each room a wall of its own. */
static bool apart(room a, room b) {
    return a.x >= b.x + b.width + 2 || b.x >= a.x + a.width + 2 || a.y >= b.y + b.height + 2 ||
           b.y >= a.y + a.height + 2;
}

static kin_place somewhere_in(site *s, room r) {
    int x = pick(s, r.x, r.x + r.width - 1); /* apart, as arguments have no fixed order */
    return cell(s->level, x, pick(s, r.y, r.y + r.height - 1));
}

static void try_room(site *s, int width, int height) {
    kin_place at = somewhere_in(s, (room){1, 1, MAP_WIDTH - width - 1, MAP_HEIGHT - height - 1});
    room made = {at.x, at.y, width, height};
    for (const room *r = s->rooms; r < s->rooms + s->room_count; r++)
        if (!apart(made, *r)) return;
    s->rooms[s->room_count++] = made;
    EACH_CELL (c, s->level)
        if (inside(made, c, 0)) lay(s, c, s->layout.ground);
}

static void dig_corridor(site *s, room from, room to) {
    kin_place at = somewhere_in(s, from), goal = somewhere_in(s, to);
    bool across_first = pick(s, 0, 1);
    while (distance(at, goal) > 0) {
        if (at.y == goal.y || (across_first && at.x != goal.x))
            at.x += at.x < goal.x ? 1 : -1;
        else
            at.y += at.y < goal.y ? 1 : -1;
        lay(s, at, s->layout.ground);
    }
}

/* Joining each room to the nearest earlier one connects them all. One more makes a loop. */
static void join_rooms(site *s) {
    for (int i = 1; i < s->room_count; i++) {
        kin_place at = somewhere_in(s, s->rooms[i]);
        int near = 0;
        for (int margin = 0; !inside(s->rooms[near], at, margin); margin += near == 0)
            near = (near + 1) % i;
        dig_corridor(s, s->rooms[i], s->rooms[near]);
    }
    dig_corridor(s, s->rooms[s->room_count / 2], s->rooms[s->room_count - 1]);
}

/* A bit for each of the four sides of a cell that is open. */
static unsigned open_sides(site *s, kin_place at) {
    unsigned sides = 0;
    for (int d = WEST; d <= SOUTH; d++) sides |= walkable(s->w, beside(at, d)) ? 1U << d : 0;
    return sides;
}

static void furnish(site *s, room r) {
    kin_place patch = somewhere_in(s, r);
    EACH_CELL (at, s->level) {
        if (!inside(r, at, 1) || !walkable(s->w, at)) continue;
        unsigned sides = open_sides(s, at);
        bool gap = sides == (1U << WEST | 1U << EAST) || sides == (1U << NORTH | 1U << SOUTH);
        if (gap && percent(s->w, s->stream, 60)) lay(s, at, s->layout.door);
        if (!gap && percent(s->w, s->stream, 70 - 25 * distance(at, patch)))
            lay(s, at, s->layout.decor);
    }
}

static bool scatter(site *s, const paths *p, const char *table, int depth, int rolls, int far) {
    for (int i = 0; i < rolls; i++) {
        kin_place at = random_cell(s->w, s->stream, p, far);
        if (kin_roll(s->w, table, depth, at, NULL) != KIN_OK) return false;
        KIN_EACH_AT (s->w, e, at.level, at.x, at.y) /* a pack of jackals spreads out */
            if (kin_get(s->w, e, Brain) && !kin_same(e, creature_at(s->w, at)))
                put_near(s->w, e, at);
    }
    return true;
}

/* The first room is the vault's. It leaves a way around, so the vault cuts no corridor. */
static const char *reserve_vault(site *s) {
    int count = (int)kin_list_count(s->w, s->layout.vaults);
    if (count == 0) return NULL;
    kin_text id = kin_list_items(s->w, s->layout.vaults, kin_text)[pick(s, 0, count - 1)];
    kin_size size = kin_map_size(s->w, kin_string(s->w, id));
    try_room(s, size.width + 2, size.height + 2);
    return kin_string(s->w, id);
}

static void erode(site *s) {
    EACH_CELL (at, s->level)
        if (inside((room){0, 0, MAP_WIDTH, MAP_HEIGHT}, at, -1) && open_sides(s, at) &&
            percent(s->w, s->stream, s->layout.erosion))
            lay(s, at, s->layout.ground);
}

static bool generate(site *s, int depth) {
    kin_world *w = s->w;
    const char *vault = reserve_vault(s);
    for (int i = 0; i < ROOM_TRIES && s->room_count < MAX_ROOMS; i++) {
        int width = pick(s, 4, 11);
        try_room(s, width, pick(s, 3, 5));
    }
    join_rooms(s);
    erode(s);
    for (int i = 0; i < s->room_count; i++) furnish(s, s->rooms[i]);
    room first = s->rooms[0], last = s->rooms[s->room_count - 1];
    if (vault && kin_stamp(w, vault, depth, s->level, first.x + 1, first.y + 1) != KIN_OK)
        return false;

    paths p;
    find_paths(w, cell(s->level, last.x, last.y), walkable, &p);
    lay(s, path_cell(&p, 0), kin_proto_find(w, "stairs_up"));
    lay(s, random_cell(w, s->stream, &p, 60), kin_proto_find(w, "stairs_down"));
    return scatter(s, &p, "monsters", depth, s->layout.monsters, 20) &&
           scatter(s, &p, "loot", depth, s->layout.items, 0);
}

/* A level is an entity, so it can take its plan as a prototype and inherit the plan's name. */
static bool build(site *s, kin_proto plan, int depth) {
    bool drawn = s->layout.map.bits;
    s->level = drawn ? kin_level_from(s->w, kin_string(s->w, s->layout.map), depth)
                     : kin_level_new(s->w, MAP_WIDTH, MAP_HEIGHT, s->layout.wall);
    if (!kin_alive(s->w, s->level)) return false;
    if (kin_set_parent(s->w, s->level, plan) == KIN_OK && (drawn || generate(s, depth)))
        return true;
    kin_destroy(s->w, s->level);
    return false;
}

/* Each floor draws on a stream of its own, so nothing that the hero did above can change it. */
static bool add_floor(kin_world *w, kin_proto plan, int depth) {
    phrase name = words("floor %d", depth);
    site s = {.w = w, .layout = *kin_proto_get(w, plan, Layout), .stream = name.text};
    kin_use_stream(w, s.stream);
    bool built = build(&s, plan, depth) && kin_set_label(w, name.text, s.level) == KIN_OK;
    kin_use_stream(w, NULL);
    kin_forget_stream(w, s.stream);
    return built;
}

kin_entity floor_at(const kin_world *w, int depth) {
    return kin_labelled(w, words("floor %d", depth).text);
}

/* The stairs, or failing those any open cell. */
static kin_place landing(const kin_world *w, kin_entity level, cell_test *stairs) {
    kin_place open = cell(level, 0, 0);
    EACH_CELL (at, level) {
        if (stairs(w, at)) return at;
        if (walkable(w, at)) open = at;
    }
    return open;
}

bool enter_floor(kin_world *w, int depth) {
    kin_list floors = campaign(w)->floors;
    if (depth < 1 || depth > (int)kin_list_count(w, floors)) return false;
    if (!floor_at(w, depth).bits &&
        !add_floor(w, kin_list_items(w, floors, kin_proto)[depth - 1], depth))
        return false;
    kin_entity level = floor_at(w, depth), left = here(w).level;
    if (kin_asleep(w, level) && kin_wake(w, level) != KIN_OK) return false;
    cell_test *way_back = depth > this_run(w)->depth ? leads_up : leads_down;
    if (!put_near(w, player(w), landing(w, level, way_back))) return false;
    if (kin_alive(w, left) && !kin_same(left, level)) kin_sleep(w, left);
    edit_run(w)->depth = (uint8_t)depth;
    look_around(w);
    return true;
}
