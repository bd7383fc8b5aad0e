/* Makes the world, and fills it from the packs or from a save. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

KIN_DEFINE(delve_schema, COMPONENTS, KINDS, ENUMS, RECORDS, TYPES)

/* Out of memory, the game ends and its last save stands. So the rules can trust kin_mut(). */
static void *resize_or_exit(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, size);
    if (resized) return resized;
    fputs("delve: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void gear_changed(kin_world *w, kin_entity e, void *user) {
    (void)user;
    bestow(w, e);
    if (kin_same(kin_where(w, e).holder, player(w)) && kin_alive(w, player(w)))
        say(w, "You %s %s.", kin_get(w, e, Worn) ? "equip" : "put away", the(w, e).text);
}

/* A reload or a mixin can lower `max` below `hp`. And the wounds of a borrowed body stay when it
 * goes, but do not kill. */
static void bound_health(kin_world *w, kin_entity e, void *user) {
    (void)user;
    const Health *health = kin_get(w, e, Health);
    if (health->hp > health->max || health->hp < 1) heal(w, e, 1);
}

static kin_world *new_world(uint64_t seed) {
    kin_world *w = kin_world_new(&(kin_world_desc){.schema = &delve_schema,
                                                   .seed = seed,
                                                   .allocator = {resize_or_exit, NULL},
                                                   .game_version = GAME_VERSION,
                                                   .migrate = migrate});
    kin_set_hooks(w, Worn, &(kin_hooks){.gained = gear_changed, .lost = gear_changed});
    kin_set_hooks(w, Health, &(kin_hooks){.changed = bound_health});
    return w;
}

static void set_report(session *s, const char *text, const char *more) {
    size_t size = strlen(text) + strlen(more) + 1;
    s->report = resize_or_exit(NULL, s->report, size);
    snprintf(s->report, size, "%s%s", text, more);
}

bool session_failed(session *s, const kin_world *w) {
    set_report(s, kin_error(w), "");
    return false;
}

static bool refused(session *s, phrase why) {
    set_report(s, words("error: %s", why.text).text, "\n");
    return false;
}

static bool loaded(session *s) {
    set_report(s, kin_warnings(s->world), kin_changes(s->world));
    bestow_all(s->world);
    return true;
}

static bool check_map(session *s, const kin_world *w, kin_text id, int width, int height) {
    kin_size size = kin_map_size(w, kin_string(w, id));
    if (size.width > 0 && size.width <= width && size.height <= height) return true;
    return refused(s,
                   words("a Layout names \"%s\", which must be a level of at most %d by %d cells",
                         kin_string(w, id), width, height));
}

static bool check_floor(session *s, const kin_world *w, kin_proto plan) {
    const Layout *layout = kin_proto_get(w, plan, Layout);
    if (!layout) return refused(s, words("the floor \"%s\" has no Layout", kin_proto_id(w, plan)));
    const kin_text *vaults = kin_list_items(w, layout->vaults, kin_text);
    for (size_t i = 0; i < kin_list_count(w, layout->vaults); i++)
        if (!check_map(s, w, vaults[i], MAX_VAULT_WIDTH, MAX_VAULT_HEIGHT)) return false;
    return !layout->map.bits || check_map(s, w, layout->map, MAP_WIDTH, MAP_HEIGHT);
}

static bool begin(session *s, kin_world *w) {
    if (kin_load_packs(w, s->packs, s->pack_count) != KIN_OK) return session_failed(s, w);
    const Campaign *story = campaign(w);
    size_t floors = story ? kin_list_count(w, story->floors) : 0;
    if (floors == 0 || floors > UINT8_MAX)
        return refused(s, words("the data needs a \"campaign\" with 1 to 255 Campaign.floors"));
    for (size_t i = 0; i < floors; i++)
        if (!check_floor(s, w, kin_list_items(w, story->floors, kin_proto)[i])) return false;

    kin_entity run = kin_create(w), hero = kin_spawn(w, story->hero);
    if (kin_kind_of(w, hero) != KIN_KIND_Hero)
        return refused(s, words("Campaign.hero must be a spawnable prototype of kind Hero"));
    kin_set(w, run, Run, {0});
    kin_set_label(w, "run", run);
    KIN_EACH_IN (w, item, hero) {
        if (!kin_get(w, item, Gear)) continue;
        kin_reveal(w, item);
        equip(w, item); /* quietly: there is no "player" to tell yet */
    }
    kin_set_label(w, "player", hero);
    say(w, "%s", kin_string(w, story->opening));
    return (enter_floor(w, 1) && kin_layer(w, here(w).level, "memory", kin_proto)) ||
           session_failed(s, w);
}

static bool check_way_down(session *s, const kin_world *w) {
    paths p;
    find_paths(w, here(w), walkable, &p);
    if (nearest_cell(w, &p, 0, leads_down) >= 0) return true;
    return refused(s, words("the floor \"%s\" has no stairs down that can be reached",
                            kin_proto_id(w, kin_parent(w, here(w).level))));
}

/* Packs can be valid and still not make a game. Building a whole dungeon in a world of its own
 * finds that out now, and not on the stairs. */
static bool rehearse(session *s) {
    kin_world *w = new_world(kin_seed(s->world));
    bool ok = begin(s, w);
    for (int depth = 2; ok && depth <= (int)kin_list_count(w, campaign(w)->floors); depth++)
        ok = check_way_down(s, w) && (enter_floor(w, depth) || session_failed(s, w));
    kin_world_free(w);
    return ok;
}

/* What the rules take for granted. A foreign save lacks it, and new data can take it away. */
static bool holds_game(const kin_world *w) {
    Hero hero;
    return this_run(w) && kin_as(w, player(w), Hero, &hero) && on_map(w, here(w));
}

static bool resume_or_begin(session *s) {
    kin_status status =
        s->anew ? KIN_ERR_NOT_FOUND : kin_upgrade(s->world, s->save, s->packs, s->pack_count);
    if (status == KIN_OK) {
        if (!holds_game(s->world))
            return refused(s, words("with this data, there is no game of delve in %s", s->save));
        if (this_run(s->world)->outcome == Outcome_playing) return rehearse(s) && loaded(s);
        kin_world_free(s->world);
        s->world = new_world(s->seed);
    } else if (status != KIN_ERR_NOT_FOUND) {
        return session_failed(s, s->world);
    }
    return rehearse(s) && begin(s, s->world) && loaded(s);
}

bool session_open(session *s) {
    s->world = new_world(s->seed);
    if (!resume_or_begin(s)) return false;
    edit_run(s->world)->notice = (kin_text){0};
    if (s->explore) edit_run(s->world)->explore = true;
    return true;
}

bool session_reload(session *s) {
    if (!rehearse(s)) return false;
    kin_world *w = s->world, *before = kin_world_copy(w);
    bool ok = kin_load_packs(w, s->packs, s->pack_count) == KIN_OK || session_failed(s, w);
    if (ok && !holds_game(w)) {
        kin_restore(w, before);
        ok = refused(s, words("this data would leave the game without its hero"));
    }
    kin_world_free(before);
    if (!ok) return false;
    forget_history(s); /* which has the old data */
    look_around(w);
    return loaded(s);
}

void session_close(session *s) {
    forget_history(s);
    kin_world_free(s->world);
    free(s->report);
    s->world = NULL;
    s->report = NULL;
}
