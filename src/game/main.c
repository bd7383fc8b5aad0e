/* delve: a small roguelike, built on kindred's public header alone. */
#include "ui.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PACKS = 64, WRONG_CALL = 2 };

static const char usage[] =
    "usage: delve [--seed N] [--save PATH] [--data PATH] [PACK...]\n"
    "\n"
    "Resumes the saved game, or begins a new one. In the game, ? lists the keys.\n"
    "\n"
    "  --seed N     the seed of a new game (default: from the clock)\n"
    "  --save PATH  where the game is kept (default: saves/delve.json)\n"
    "  --data PATH  the main pack (default: data/starter)\n"
    "  PACK...      more packs, such as data/mod\n";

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

static void parse_arguments(char **arg, session *s, const char **packs) {
    for (; *arg; arg++) {
        if (strcmp(*arg, "--help") == 0 || strcmp(*arg, "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(*arg, "--seed") == 0)
            s->seed = parse_seed(value_of(arg++));
        else if (strcmp(*arg, "--save") == 0)
            s->save = value_of(arg++);
        else if (strcmp(*arg, "--data") == 0)
            packs[0] = value_of(arg++);
        else if (**arg == '-')
            wrong_call(words("unknown option \"%s\"", *arg));
        else if (s->pack_count == MAX_PACKS)
            wrong_call(words("more than %d packs", MAX_PACKS));
        else
            packs[s->pack_count++] = *arg;
    }
}

/* Saves in a new temporary folder, when the proper place has failed. */
static bool rescue(kin_world *w, phrase *path) {
    const char *temporary = getenv("TMPDIR");
    phrase folder = words("%s/delve-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.text)) return false;
    *path = words("%s/delve.json", folder.text);
    if (kin_save(w, path->text) == KIN_OK) return true;
    rmdir(folder.text);
    return false;
}

/* If the game can be saved nowhere, it goes on, unless the player tries to leave again without
 * having played a turn. */
static int play_and_save(session *s) {
    kin_world *w = s->world;
    for (int64_t warned_at = -1;; warned_at = this_run(w)->turn) {
        ui_play(s);
        bool playing = this_run(w)->outcome == Outcome_playing;
        if (kin_save(w, s->save) == KIN_OK) {
            ui_close();
            if (playing) printf("Saved in %s.\n", words("%s", s->save).text);
            return EXIT_SUCCESS;
        }
        snprintf(s->report, sizeof s->report, "%s", kin_error(w));
        phrase path;
        bool rescued = playing && rescue(w, &path);
        if (rescued || !playing || warned_at == this_run(w)->turn) {
            ui_close();
            fputs(s->report, stderr);
            if (rescued) fprintf(stderr, "Saved elsewhere. Resume with: --save %s\n", path.text);
            return EXIT_FAILURE;
        }
        ui_dismiss_interrupt();
        ui_page(w, "Not saved. Quit again to retry, and leave either way", s->report);
    }
}

static int run(session *s) {
    if (!session_open(s)) {
        fputs(s->report, stderr);
        return EXIT_FAILURE;
    }
    const char *trouble = ui_open();
    if (trouble) {
        fprintf(stderr, "delve: %s\n", trouble);
        return EXIT_FAILURE;
    }
    if (*s->report) ui_page(s->world, "While loading", s->report);
    return play_and_save(s);
}

int main(int argc, char **argv) {
    const char *packs[MAX_PACKS] = {"data/starter"};
    session s = {
        .save = "saves/delve.json", .packs = packs, .pack_count = 1, .seed = (uint64_t)time(NULL)};
    parse_arguments(argv + (argc > 0), &s, packs);
    int status = run(&s);
    session_close(&s);
    return status;
}
