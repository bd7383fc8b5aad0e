/* delve: a small roguelike, built on kindred's public headers alone. */
#include "ui.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DATA "data/starter"
#define SAVES "saves"

enum { MAX_PACKS = 64, SLOTS = 5, WRONG_CALL = 2 };

typedef struct options {
    session session;
    const char *packs[MAX_PACKS];
    bool seeded;
    const char *folder;              /* of the slots */
    char slots[SLOTS + 1][PATH_MAX]; /* the last is the one save that delve had before slots */
} options;

static const char usage[] =
    "usage: delve [--new] [--seed N] [--explore] [--save PATH] [--saves DIR] [--data PATH] "
    "[PACK...]\n"
    "\n"
    "Offers the saved games, or begins a new one. In the game, ? lists the keys.\n"
    "\n"
    "  --new        begin a new game: in a free slot, or in place of --save\n"
    "  --seed N     the seed of a new game (default: from the clock)\n"
    "  --explore    allow undo in this game, from now on\n"
    "  --save PATH  play this save, with no menu: a folder, or a file named *.json\n"
    "  --saves DIR  where the slots are (default: " SAVES ")\n"
    "  --data PATH  the main pack (default: " DATA ")\n"
    "  PACK...      more packs; name them again when you resume\n"
    "\n"
    "Example: delve --new --seed 7 data/mod\n";

_Noreturn static void wrong_call(phrase what) {
    fprintf(stderr, "delve: %s; see delve --help\n", what.text);
    exit(WRONG_CALL);
}

static uint64_t parse_seed(const char *text) {
    char *end;
    errno = 0;
    uint64_t seed = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno)
        wrong_call(words("--seed wants a whole number below 2^64, not \"%s\"", text));
    return seed;
}

static const char *value_of(char *const *option) {
    if (!option[1] || !*option[1]) wrong_call(words("%s wants a value", option[0]));
    return option[1];
}

static void parse_arguments(char **arg, options *o) {
    session *s = &o->session;
    for (; *arg; arg++) {
        if (strcmp(*arg, "--help") == 0 || strcmp(*arg, "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(*arg, "--new") == 0) {
            s->anew = true;
        } else if (strcmp(*arg, "--seed") == 0) {
            s->seed = parse_seed(value_of(arg++));
            o->seeded = true;
        } else if (strcmp(*arg, "--save") == 0) {
            s->save = value_of(arg++);
        } else if (strcmp(*arg, "--saves") == 0) {
            o->folder = value_of(arg++);
        } else if (strcmp(*arg, "--explore") == 0) {
            s->explore = true;
        } else if (strcmp(*arg, "--data") == 0) {
            o->packs[0] = value_of(arg++);
        } else if (**arg == '-') {
            wrong_call(words("unknown option \"%s\"", *arg));
        } else if (s->pack_count == MAX_PACKS) {
            wrong_call(words("more than %d packs", MAX_PACKS));
        } else {
            o->packs[s->pack_count++] = *arg;
        }
    }
}

/* Saves in a new temporary folder, when the proper place has failed. */
static bool rescue(kin_world *w, char path[PATH_MAX]) {
    static const char name[] = "/delve.json";
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX - sizeof name, "%s/delve-XXXXXX", folder && *folder ? folder : "/tmp");
    if (!mkdtemp(path)) return false;
    char *end = memcpy(path + strlen(path), name, sizeof name);
    if (kin_save(w, path) == KIN_OK) return true;
    *end = 0;
    rmdir(path);
    return false;
}

/* If the game can be saved nowhere, it goes on, unless the player tries to leave again without
 * having played a turn. */
static int play_and_save(session *s) {
    kin_world *w = s->world;
    for (int64_t warned_at = -1;; warned_at = this_run(w)->turn) {
        ui_play(s, warned_at >= 0);
        bool playing = this_run(w)->outcome == Outcome_playing;
        if (session_save(s)) {
            ui_close();
            if (playing) printf("Saved in %s.\n", s->save);
            return EXIT_SUCCESS;
        }
        char path[PATH_MAX];
        bool rescued = playing && rescue(w, path);
        if (rescued || !playing || warned_at == this_run(w)->turn) {
            ui_close();
            fputs(s->report, stderr);
            if (rescued) fprintf(stderr, "Saved elsewhere. Resume with: --save %s\n", path);
            return EXIT_FAILURE;
        }
        ui_dismiss_interrupt();
        ui_page(w, "Not saved. Quit again to retry, and leave either way", s->report);
    }
}

static int give_up(const char *why) {
    fprintf(stderr, "delve: %s\n", why);
    return EXIT_FAILURE;
}

/* There is no menu when no game is saved, or when a new one has a free slot. NULL if the player
 * leaves. */
static const char *choose_slot(options *o) {
    phrase lines[SLOTS + 1];
    int count = 0, vacancy = -1, games = 0;
    mkdir(o->folder, 0777);
    for (int i = 0; i <= SLOTS; i++) {
        phrase name = i < SLOTS ? words("delve-%d", i + 1) : words("delve.json");
        snprintf(o->slots[i], PATH_MAX, "%s/%s", o->folder, name.text);
        bool taken;
        lines[i] = words("%-11s %s", name.text, describe_save(o->slots[i], &taken).text);
        if (!taken && vacancy < 0 && i < SLOTS) vacancy = i;
        count += i < SLOTS || taken;
        games += taken;
    }
    if (vacancy >= 0 && (o->session.anew || games == 0)) return o->slots[vacancy];
    int chosen = ui_menu(o->session.anew ? "No slot is free. Give up which game?"
                                         : "Resume a game, or begin one in a free slot",
                         lines, count);
    return chosen < 0 ? NULL : o->slots[chosen];
}

static int run(options *o) {
    session *s = &o->session;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return give_up("this game needs a terminal");
    if (strcmp(o->packs[0], DATA) == 0 && access(DATA, F_OK) != 0)
        return give_up("there is no " DATA " here; say where it is with --data");
    if (!ui_open()) return give_up("this terminal cannot draw the game; check TERM");
    if (!s->save) s->save = choose_slot(o);
    if (!s->save) return EXIT_SUCCESS;
    if (strncmp(s->save, SAVES "/", sizeof SAVES) == 0) mkdir(SAVES, 0777);
    if (!session_open(s)) {
        ui_close();
        fputs(s->report, stderr);
        return EXIT_FAILURE;
    }

    if (*s->report) ui_page(s->world, "While loading", s->report);
    if (o->seeded && kin_seed(s->world) != s->seed)
        ui_page(s->world, "This is the saved game",
                "--seed is for a new one. Add --new to begin one, in a free slot or in place of "
                "--save.");
    return play_and_save(s);
}

int main(int argc, char **argv) {
    options o = {.packs = {DATA}, .folder = SAVES};
    o.session = (session){.packs = o.packs, .pack_count = 1, .seed = (uint64_t)time(NULL)};
    parse_arguments(argv + (argc > 0), &o);
    int status = run(&o);
    session_close(&o.session);
    return status;
}
