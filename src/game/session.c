/* Makes the world, and fills it from the packs or from a save. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

KIN_DEFINE(delve_schema, COMPONENTS, KINDS, ENUMS, RECORDS)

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

static void announce_active(kin_world *w, kin_entity e, void *user) {
    (void)user;
    if (!kin_same(kin_where(w, e).holder, player(w))) return;
    bool on = kin_get(w, e, Active) != NULL;
    if (kin_get(w, e, Gear))
        say(w, "You %s %s.", on ? "equip" : "put away", the(w, e).text);
    else
        say(w, "You are %s%s.", on ? "" : "no longer ", kin_name(w, e));
}

/* A reload can lower the `max` of a wounded creature below its `hp`. */
static void cap_health(kin_world *w, kin_entity e, void *user) {
    (void)user;
    const Health *health = kin_get(w, e, Health);
    if (health->hp > health->max) heal(w, e, 0);
}

static kin_world *new_world(uint64_t seed) {
    kin_world *w = kin_world_new(&(kin_world_desc){.schema = &delve_schema,
                                                   .seed = seed,
                                                   .allocator = {resize_or_exit, NULL},
                                                   .game_version = 1});
    kin_set_hooks(w, Active, &(kin_hooks){.gained = announce_active, .lost = announce_active});
    kin_set_hooks(w, Health, &(kin_hooks){.changed = cap_health});
    return w;
}

static bool failed(session *s, const kin_world *w) {
    snprintf(s->report, sizeof s->report, "%s", kin_error(w));
    return false;
}

static bool refused(session *s, phrase why) {
    snprintf(s->report, sizeof s->report, "error: %s\n", why.text);
    return false;
}

static bool loaded(session *s) {
    snprintf(s->report, sizeof s->report, "%s%s", kin_warnings(s->world), kin_changes(s->world));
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
    if (kin_load_packs(w, s->packs, s->pack_count) != KIN_OK) return failed(s, w);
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
    KIN_EACH_IN (w, item, hero) equip(w, item); /* quietly: there is no "player" to tell yet */
    kin_set_label(w, "player", hero);
    say(w, "%s", kin_string(w, story->opening));
    return enter_floor(w, 1) || failed(s, w);
}

/* Packs can be valid and still not make a game. Building a whole dungeon in a world of its own
 * finds that out now, and not on the stairs. */
static bool rehearse(session *s) {
    kin_world *w = new_world(s->seed);
    bool ok = begin(s, w);
    for (int depth = 2; ok && depth <= (int)kin_list_count(w, campaign(w)->floors); depth++)
        ok = enter_floor(w, depth) || failed(s, w);

    const char *id = kin_proto_id(s->world, kin_parent(s->world, player(s->world)));
    kin_entity hero = kin_spawn(w, kin_proto_find(w, id));
    if (ok && kin_alive(w, hero) && kin_kind_of(w, hero) != KIN_KIND_Hero)
        ok = refused(s, words("\"%s\" is being played, so it must stay a Hero", id));
    kin_world_free(w);
    return ok;
}

bool session_open(session *s) {
    kin_world *w = s->world = new_world(s->seed);
    if (!rehearse(s)) return false;
    kin_status status = kin_upgrade(w, s->save, s->packs, s->pack_count);
    if (status == KIN_OK) {
        Hero hero;
        if (!this_run(w) || !kin_as(w, player(w), Hero, &hero) || !on_map(w, here(w)))
            return refused(s, words("%s holds no game of delve", s->save));
        if (this_run(w)->outcome == Outcome_playing) return loaded(s);
    } else if (status != KIN_ERR_NOT_FOUND) {
        return failed(s, w);
    }
    kin_world_free(w);
    s->world = new_world(s->seed);
    return begin(s, s->world) && loaded(s);
}

bool session_reload(session *s) {
    if (!rehearse(s)) return false;
    if (kin_load_packs(s->world, s->packs, s->pack_count) != KIN_OK) return failed(s, s->world);
    look_around(s->world);
    return loaded(s);
}

void session_close(session *s) {
    kin_world_free(s->world);
    s->world = NULL;
}
