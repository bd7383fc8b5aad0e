/* Turns keys into commands. */
#include "ui.h"

#include <inttypes.h>

enum { MAX_REPEATS = 500, STEP_MS = 8 };

static const char help[] =
    "Go down to the last floor, and take the prize from the one who keeps it.\n"
    "\n"
    "  y k u    Move, or attack what is in the way. The arrows and the digits\n"
    "  h   l    work too. You pick up what you walk over, and a sleeping foe\n"
    "  b j n    (zz) takes double damage.\n"
    "\n"
    "  o    explore                    i    use or equip an item\n"
    "  Tab  fight the nearest foe      t    throw a missile or a potion\n"
    "  > <  go to stairs, take them    d    drop\n"
    "  .    wait a turn                g    pick up\n"
    "  z    rest until healed          c    call an unknown item something\n"
    "  x    look at something          I    examine an item\n"
    "  D    discoveries                R    reload the data files\n"
    "  m    past messages              Q    save and quit\n"
    "  U    undo, with --explore\n"
    "\n"
    "  @ you   # wall   + door   > stairs   8 statue   ~ water or lava\n"
    "  The panel on the right names whatever else is in sight.\n"
    "\n"
    "Potions (!) and scrolls (?) look different in each game. Use one, and you\n"
    "know all of its sort. Gear shows its secrets after a few blows.\n";

static int direction_of(int key) {
    static const int keys[DIRECTIONS][3] = {
        {'h', '4', -KEY_LEFT}, {'l', '6', -KEY_RIGHT}, {'k', '8', -KEY_UP},  {'j', '2', -KEY_DOWN},
        {'y', '7', -KEY_HOME}, {'u', '9', -KEY_PPAGE}, {'b', '1', -KEY_END}, {'n', '3', -KEY_NPAGE},
    };
    for (int d = 0; d < DIRECTIONS; d++)
        if (key == keys[d][0] || key == keys[d][1] || key == keys[d][2]) return d;
    return -1;
}

/* Goes on until there is something to see or to read. Equal lists have equal handles. */
static void repeat(kin_world *w, bool (*command)(kin_world *)) {
    for (int i = 0; i < MAX_REPEATS && !ui_interrupted(); i++) {
        kin_list log = this_run(w)->log;
        bool calm = !kin_alive(w, nearest_foe(w));
        if (!command(w) || this_run(w)->log.bits != log.bits || hunted(w)) return;
        if (calm && kin_alive(w, nearest_foe(w))) return;
        ui_draw(w);
        refresh();
        if (command != hero_rest) napms(STEP_MS);
    }
}

static void with_item(kin_world *w, const char *title, item_test *test,
                      bool (*command)(kin_world *, kin_entity)) {
    kin_entity item = ui_choose(w, title, test);
    if (kin_alive(w, item)) command(w, item);
}

static bool unknown(const kin_world *w, kin_entity item) {
    return kin_unknown(w, kin_parent(w, item));
}

static bool nickname(kin_world *w, kin_entity item) {
    phrase answer;
    if (!ui_ask(w, words("Call %s what?", the(w, item).text).text, &answer)) return false;
    if (kin_call(w, kin_parent(w, item), answer.text) != KIN_OK)
        ui_page(w, "That name will not do", kin_error(w));
    return false;
}

static bool examine(kin_world *w, kin_entity item) {
    phrase details = item_details(w, item);
    ui_page(w, capitalized(item_name(w, item)).text,
            *details.text ? details.text : "You can tell nothing more.");
    return false;
}

/* The next cell in sight that has something on it, in reading order and round again. */
static kin_place next_of_note(const kin_world *w, kin_place from) {
    for (int i = 1; i <= MAP_WIDTH * MAP_HEIGHT; i++) {
        int index = (from.y * MAP_WIDTH + from.x + i) % (MAP_WIDTH * MAP_HEIGHT);
        kin_place at = cell(from.level, index % MAP_WIDTH, index / MAP_WIDTH);
        if (cell_is(w, at, VISIBLE) && (creature_at(w, at).bits || thing_at(w, at).bits)) return at;
    }
    return from;
}

static void look(kin_world *w) {
    kin_entity foe = nearest_foe(w);
    for (kin_place at = kin_alive(w, foe) ? kin_where(w, foe) : here(w);;) {
        ui_draw_look(w, at);
        int key = ui_key(), direction = direction_of(key);
        if (key == ESCAPE || key == 'x' || key == 'q') return;
        if (key == '\t') at = next_of_note(w, at);
        if (direction >= 0 && on_map(w, beside(at, direction))) at = beside(at, direction);
    }
}

static void reload(session *s) {
    if (session_reload(s))
        ui_page(s->world, "Data reloaded", *s->report ? s->report : "No errors, no warnings.");
    else
        ui_page(s->world, "The data has errors; the game goes on without the changes", s->report);
}

static void obey(session *s, int key) {
    kin_world *w = s->world;
    switch (key) {
    case '.':
    case '5': end_turn(w); break;
    case '\t': hero_fight(w); break;
    case 'o': repeat(w, hero_explore); break;
    case 'z': repeat(w, hero_rest); break;
    case '>': repeat(w, hero_descend); break;
    case '<': repeat(w, hero_ascend); break;
    case ',':
    case 'g': hero_take(w); break;
    case 'i': with_item(w, "Use what?", NULL, hero_use); break;
    case 't': with_item(w, "Throw what?", throwable, hero_throw); break;
    case 'd': with_item(w, "Drop what?", NULL, hero_drop); break;
    case 'c': with_item(w, "Call what?", unknown, nickname); break;
    case 'I': with_item(w, "Examine what?", NULL, examine); break;
    case 'x': look(w); break;
    case 'U': session_undo(s); break;
    case 'D': ui_discoveries(w); break;
    case 'm': ui_messages(w); break;
    case 'R': reload(s); break;
    case '?': ui_page(w, "delve", help); break;
    default:
        if (direction_of(key) >= 0)
            hero_step(w, direction_of(key));
        else if (key > ' ')
            cannot(w, "That key does nothing. ? lists the keys, Q quits.");
    }
}

/* Says why a save failed when the one before it did not, and after that only that it did. */
static bool autosave(session *s, bool saved_before) {
    if (session_commit(s)) return true;
    if (saved_before) ui_page(s->world, "The game could not be saved", s->report);
    return cannot(s->world, "The game is not being saved.");
}

static void show_ending(kin_world *w) {
    const Run *run = this_run(w);
    const Career *career = kin_get(w, player(w), Career);
    bool won = run->outcome == Outcome_won;
    char text[2 * sizeof(phrase) + 1];
    snprintf(text, sizeof text, "%s\n%s",
             words("%s", won ? kin_string(w, campaign(w)->ending) : "The dark closes in.").text,
             words("Floor %d, level %d, %u gold, %u turns. Seed %" PRIu64 ".", run->depth,
                   career->level, career->gold, run->turn, kin_seed(w))
                 .text);
    ui_page(w, won ? "You win!" : "You have died", text);
}

/* In explore mode, death can be taken back. */
static bool reprieved(session *s) {
    const phrase choices[] = {{"Undo the last move"}, {"Rest in peace"}};
    return this_run(s->world)->outcome == Outcome_died && s->history[1] &&
           ui_menu("You have died", choices, 2) == 0 && session_undo(s);
}

/* Every turn at which the game waits for a key is saved. So is the first: a place that takes no
 * save is better found out now than after an hour. */
void ui_play(session *s, bool unsaved) {
    kin_world *w = s->world;
    bool saved = !unsaved;
    for (int64_t committed = unsaved ? (int64_t)this_run(w)->turn : -1;;) {
        if (committed != this_run(w)->turn || (this_run(w)->explore && !s->history[0]))
            saved = autosave(s, saved);
        committed = this_run(w)->turn;
        if (reprieved(s)) continue;
        if (this_run(w)->outcome != Outcome_playing) break;
        ui_draw(w);
        int key = ui_key();
        if (key == 'Q' || (key == ESCAPE && ui_interrupted())) return;
        obey(s, key);
    }
    show_ending(w);
}
