/* What outlasts a turn: the save and its summary, the bones of the dead, and copies for undo. */
#include "game.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* ---- Saves ----------------------------------------------------------------------------------- */

static bool is_folder(const char *save) {
    struct stat found;
    const char *dot = strrchr(save, '.');
    return stat(save, &found) == 0 ? S_ISDIR(found.st_mode) : !dot || strcmp(dot, ".json") != 0;
}

/* A folder takes only what is awake, so that saving on every turn costs one floor. */
bool session_save(session *s) {
    kin_world *w = s->world;
    const Run *run = this_run(w);
    kin_set_summary(w,
                    words("{\"depth\":%d,\"level\":%d,\"turn\":%u,\"outcome\":%d,\"explore\":%d}",
                          run->depth, kin_get(w, player(w), Career)->level, run->turn,
                          (int)run->outcome, run->explore)
                        .text);
    kin_save_desc desc = {.path = s->save, .folder = is_folder(s->save)};
    return kin_save_with(w, &desc) == KIN_OK || session_failed(s, w);
}

static long summary_field(const kin_save_info *info, const char *name) {
    phrase key = words("\"%s\":", name);
    const char *found = strstr(info->summary, key.text);
    return found ? strtol(found + strlen(key.text), NULL, 10) : 0;
}

static phrase describe_summary(const kin_save_info *info) {
    if (!summary_field(info, "depth")) return words("a game from an earlier delve");
    long outcome = summary_field(info, "outcome");
    const char *fate = outcome == Outcome_won ? "won on " : outcome ? "died on " : "";
    phrase line = words("%sfloor %ld, level %ld, turn %ld%s", fate, summary_field(info, "depth"),
                        summary_field(info, "level"), summary_field(info, "turn"),
                        summary_field(info, "explore") ? ", exploring" : "");
    for (size_t i = 1; i < info->pack_count; i++)
        line = words("%s, with %s", line.text, info->packs[i].id);
    return line;
}

phrase describe_save(const char *path, bool *taken) {
    kin_world *w = kin_world_new(NULL);
    kin_save_info info;
    kin_status status = w ? kin_peek(w, &(kin_source){.path = path}, &info) : KIN_ERR_MEMORY;
    phrase line = words(status == KIN_ERR_NOT_FOUND ? "empty" : "cannot be read");
    *taken = status != KIN_ERR_NOT_FOUND;
    if (status == KIN_OK) {
        line = describe_summary(&info);
        *taken = summary_field(&info, "outcome") == Outcome_playing;
    }
    kin_world_free(w);
    return line;
}

/* ---- Bones: one file for each depth, beside the save ----------------------------------------- */

static void find_bones(const session *s, char path[PATH_MAX]) {
    char save[PATH_MAX];
    snprintf(save, sizeof save, "%s", s->save);
    snprintf(path, PATH_MAX, "%s/delve-bones-%d.json", dirname(save), this_run(s->world)->depth);
}

/* The ghost is made in a copy, so that the last save shows the hero whole. A unique is no longer
 * available, and stays behind: the next game has its own. */
static void leave_bones(const session *s, const char *path) {
    kin_world *w = kin_world_copy(s->world);
    kin_entity ghost = kin_spawn(w, kin_proto_find(w, "ghost"));
    for (int i = 0; i < kin_get(w, player(w), Career)->level; i++)
        kin_mix(w, ghost, kin_proto_find(w, "restless"), KIN_NO_ENTITY);
    KIN_EACH_IN (w, e, player(w)) {
        if (kin_kind_of(w, e) != KIN_KIND_Item || !kin_available(w, kin_parent(w, e))) continue;
        kin_revert(w, e, Worn);
        kin_put(w, e, ghost);
    }
    kin_export_with(w, ghost, &(kin_save_desc){.path = path, .backups = KIN_NO_BACKUPS});
    kin_world_free(w);
}

/* Bones that cannot be read are left where they are, and the game goes on without them. */
static bool raise_ghost(kin_world *w, const char *path) {
    paths p;
    find_paths(w, here(w), walkable, &p);
    kin_entity ghost = kin_import(w, path, (kin_place){0});
    if (kin_kind_of(w, ghost) != KIN_KIND_Creature) {
        kin_destroy(w, ghost);
        return false;
    }
    kin_set_place(w, ghost, random_cell(w, "bones", &p, 60));
    say(w, "A chill runs through you. Someone has died here.");
    return true;
}

/* ---- Undo ------------------------------------------------------------------------------------ */

static void push_history(session *s, kin_world *copy) {
    kin_world_free(s->history[MAX_UNDO]);
    memmove(s->history + 1, s->history, MAX_UNDO * sizeof *s->history);
    s->history[0] = copy;
}

static void pop_history(session *s) {
    kin_world_free(s->history[0]);
    memmove(s->history, s->history + 1, MAX_UNDO * sizeof *s->history);
    s->history[MAX_UNDO] = NULL;
}

void forget_history(session *s) {
    while (s->history[0]) pop_history(s);
}

bool session_undo(session *s) {
    if (!this_run(s->world)->explore) return cannot(s->world, "Only --explore allows undo.");
    if (!s->history[1]) return cannot(s->world, "There is nothing more to undo.");
    if (kin_restore(s->world, s->history[1]) != KIN_OK) return false;
    pop_history(s);
    pop_history(s);
    return true;
}

/* A game that can be undone neither leaves bones nor uses them up. */
bool session_commit(session *s) {
    kin_world *w = s->world;
    Run run = *this_run(w);
    char bones[PATH_MAX];
    find_bones(s, bones);
    bool first_visit = run.depth > run.deepest, alive = run.outcome != Outcome_died;
    if (first_visit) edit_run(w)->deepest = run.depth;
    bool haunted = !run.explore && first_visit && alive && raise_ghost(w, bones);
    if (!run.explore && !alive) leave_bones(s, bones);
    if (run.explore) push_history(s, kin_world_copy(w));
    if (!session_save(s)) return false;
    if (haunted) remove(bones); /* only now that the save has the ghost */
    return true;
}
