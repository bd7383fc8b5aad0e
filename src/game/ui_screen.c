/* The main screen: the map, the side panel and the latest messages. It only reads the world. */
#include "ui.h"

#include <string.h>

enum { PANEL = MAP_WIDTH + 2, PANEL_WIDTH = SCREEN_WIDTH - PANEL };

/* Creatures cover things, and things cover the ground. Out of sight, there is only the memory. */
static const Glyph *top_glyph(kin_world *w, kin_place at) {
    if (!cell_is(w, at, VISIBLE)) return kin_proto_get(w, remembered(w, at), Glyph);
    kin_entity top = creature_at(w, at);
    if (!kin_alive(w, top)) top = thing_at(w, at);
    return kin_alive(w, top) ? kin_get(w, top, Glyph) : kin_proto_get(w, terrain_at(w, at), Glyph);
}

/* A small floor is drawn in the middle. */
static kin_place on_screen(const kin_world *w, kin_place at) {
    kin_size size = kin_level_size(w, at.level);
    at.x += clamp((MAP_WIDTH - size.width) / 2, 0, MAP_WIDTH);
    at.y += clamp((MAP_HEIGHT - size.height) / 2, 0, MAP_HEIGHT);
    return at;
}

static void draw_map(kin_world *w) {
    EACH_CELL (at, here(w).level) {
        kin_place to = on_screen(w, at);
        ui_glyph(w, to.y, to.x, top_glyph(w, at), cell_is(w, at, VISIBLE));
    }
}

static void panel_line(int *y, const char *color, phrase line) {
    if (*y < MAP_HEIGHT) ui_text((*y)++, PANEL, PANEL_WIDTH, ui_color(color), line.text);
}

/* What a thing is comes last in "cursed +2 flaming mace", so a long name loses its first words. */
static phrase fitted(phrase name, int width) {
    phrase shown = name;
    for (const char *rest = name.text; *ui_text(-1, 0, width, A_NORMAL, shown.text);) {
        rest = strchr(rest, ' ');
        if (!rest) break;
        shown = words("..%s", ++rest);
    }
    return shown;
}

/* A glyph and its name, over a bar if there is Health to show. */
static void panel_entry(const kin_world *w, int *y, const Glyph *glyph, phrase name,
                        const Health *health) {
    if (*y >= MAP_HEIGHT) return;
    ui_glyph(w, *y, PANEL, glyph, true);
    ui_text(*y, PANEL + 2, PANEL_WIDTH - 2, ui_color("gray"), fitted(name, PANEL_WIDTH - 2).text);
    if (health && health->max > 0) {
        int filled =
            clamp((health->hp * (PANEL_WIDTH - 2) - 1) / health->max + 1, 0, PANEL_WIDTH - 2);
        const char *color = health->hp * 3 <= health->max       ? "red"
                            : health->hp * 3 <= health->max * 2 ? "yellow"
                                                                : "green";
        short pair = (short)PAIR_NUMBER(ui_color(color));
        if (health->hp > 0) mvchgat(*y, PANEL + 2, filled, A_REVERSE, pair, NULL);
    }
    ++*y;
}

static void draw_hero(const kin_world *w, int *y) {
    Hero hero;
    if (!kin_as(w, player(w), Hero, &hero)) return;
    Stats stats = stats_of(w, player(w));
    panel_line(y, "yellow", words("%d: %s", this_run(w)->depth, kin_name(w, here(w).level)));
    panel_entry(w, y, hero.Glyph, words("Health %d/%d", hero.Health->hp, hero.Health->max),
                hero.Health);
    uint32_t goal = next_level_xp(hero.Career), xp = hero.Career->xp;
    panel_line(y, "white",
               words("Level %-2d Next in %u", hero.Career->level, goal > xp ? goal - xp : 0));
    panel_line(y, "white", words("Power %-2d Armor %d", stats.power, stats.armor));
    panel_line(y, "white", words("Dodge %-2d Gold %u", stats.dodge, hero.Career->gold));
    ++*y;
    for (Slot slot = Slot_weapon; slot <= Slot_ring; slot++) {
        Item item;
        kin_entity e = worn(w, player(w), slot);
        if (kin_as(w, e, Item, &item))
            panel_entry(w, y, item.Glyph, words("%s", kin_name(w, e)), NULL);
    }
    KIN_EACH_IN (w, e, player(w)) {
        Condition condition;
        if (kin_as(w, e, Condition, &condition))
            panel_line(y, kin_string(w, condition.Glyph->color),
                       words("%s (%d)", kin_name(w, e), condition.Timer->turns));
    }
}

static phrase caption(const kin_world *w, kin_entity thing) {
    const Stack *stack = kin_get(w, thing, Stack);
    return stack && stack->count > 1 ? some(w, thing, stack->count)
                                     : words("%s", kin_name(w, thing));
}

static void draw_in_sight(const kin_world *w, int *y) {
    KIN_EACH_ON (w, e, brain, Brain, here(w).level) {
        if (!foe_in_sight(w, e)) continue;
        bool asleep = brain->mood == Mood_asleep;
        panel_entry(w, y, kin_get(w, e, Glyph), words("%s%s", kin_name(w, e), asleep ? " zz" : ""),
                    kin_get(w, e, Health));
    }
    EACH_CELL (at, here(w).level) {
        if (!cell_is(w, at, VISIBLE)) continue;
        KIN_EACH_AT (w, e, at.level, at.x, at.y)
            if (!kin_get(w, e, Health))
                panel_entry(w, y, kin_get(w, e, Glyph), caption(w, e), NULL);
        kin_proto terrain = terrain_at(w, at);
        if (leads_down(w, at) || kin_proto_get(w, terrain, Magic))
            panel_entry(w, y, kin_proto_get(w, terrain, Glyph),
                        words("%s", kin_proto_name(w, terrain)), NULL);
    }
}

static void draw_log(const kin_world *w) {
    const Run *run = this_run(w);
    const Message *log = kin_list_items(w, run->log, Message);
    size_t count = kin_list_count(w, run->log), rows = (size_t)clamp(LINES - MAP_HEIGHT - 1, 0, 10);
    int y = MAP_HEIGHT + 1;
    for (size_t i = count > rows ? count - rows : 0; i < count; i++)
        ui_text(y++, 1, LOG_WIDTH, ui_color(log[i].turn + 1 >= run->turn ? "white" : "dark"),
                kin_string(w, log[i].text));
}

static void draw_all(kin_world *w, const char *hint) {
    erase();
    ui_style(ui_color("dark"));
    mvvline(0, MAP_WIDTH, ACS_VLINE, MAP_HEIGHT);
    mvhline(MAP_HEIGHT, 0, ACS_HLINE, SCREEN_WIDTH);
    mvaddch(MAP_HEIGHT, MAP_WIDTH, ACS_BTEE);
    const char *notice = kin_string(w, this_run(w)->notice);
    ui_text(MAP_HEIGHT, 1, MAP_WIDTH - 1, ui_color(*notice ? "yellow" : "gray"),
            words(" %s ", *notice ? notice : hint).text);
    ui_text(MAP_HEIGHT, PANEL, PANEL_WIDTH, ui_color("gray"),
            words(" Turn %u %s", this_run(w)->turn, this_run(w)->explore ? "U undo " : "").text);
    draw_map(w);
    int y = 0;
    draw_hero(w, &y);
    y++;
    draw_in_sight(w, &y);
}

void ui_draw(kin_world *w) {
    draw_all(w, "? help  o explore  Tab fight  i items  x look  Q quit");
    draw_log(w);
}

void ui_draw_look(kin_world *w, kin_place at) {
    phrase lines[LOOK_LINES];
    describe_cell(w, at, lines);
    draw_all(w, "Move the cursor, or Tab to the next thing. Esc closes");
    for (int i = 0; i < LOOK_LINES; i++)
        ui_text(MAP_HEIGHT + 1 + i, 1, LOG_WIDTH, ui_color(i ? "gray" : "white"), lines[i].text);
    kin_place to = on_screen(w, at);
    mvchgat(to.y, to.x, 1, A_REVERSE, (short)PAIR_NUMBER(ui_color("yellow")), NULL);
}
