#include "bench/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: make bench ARGS='[OPTION]...'\n"
    "Measures kindred beside EnTT, flecs and plain C, and how its costs grow.\n"
    "\n"
    "  --sizes N,N...  entities in the comparison (10000,100000,1000000; targets at 100000)\n"
    "  --large N       entities in the largest world of the rows on growth; it scales the\n"
    "                  dungeon and the packs too (1000000, where the targets are)\n"
    "  --rows ID,...   only the rows whose ids begin so, such as get,loop-pos; the other\n"
    "                  sections are play, grow, pack, parts and tenfold\n"
    "  --runs N        takes the least of this many interleaved runs (5)\n"
    "  --alone         runs no other store, for a profiler\n"
    "  --cpu-time      counts only the time that it runs, for a busy machine\n"
    "  --pack PATH     loads this pack in `pack-parse` and `pack-resume`, not a generated one\n"
    "  --json FILE     also writes the results there\n"
    "  --tiny          a check that it all works: --sizes 1000 --large 10000 --runs 1\n"
    "\n"
    "The status is 1 if the stores disagree on a sum. A missed target does not change it.\n";

/* EnTT's handles index 2^20 entities, and B needs some of them for prototypes. */
enum { FEWEST_ENTITIES = 1000, MOST_ENTITIES = 1000000, MOST_RUNS = 1000 };

static _Noreturn void refuse(const char *what, const char *argument) {
    fprintf(stderr, "bench: %s \"%s\"; try --help\n", what, argument);
    exit(2);
}

/* Reads at most `room` numbers, with commas between, and returns how many. */
static size_t read_numbers(const char *text, size_t low, size_t high, size_t *numbers,
                           size_t room) {
    const char *next = text;
    for (size_t count = 0; count < room;) {
        char *end = NULL;
        unsigned long number = strtoul(next, &end, 10);
        if (number < low || number > high || (*end && *end != ',')) {
            fprintf(stderr, "bench: wanted a number from %zu to %zu, found \"%s\"\n", low, high,
                    text);
            exit(2);
        }
        numbers[count++] = number;
        if (!*end) return count;
        next = end + 1;
    }
    refuse("too many numbers in", text);
}

static void read_valued(options *read, const char *name, const char *value) {
    if (strcmp(name, "--sizes") == 0)
        read->size_count =
            read_numbers(value, FEWEST_ENTITIES, MOST_ENTITIES, read->sizes, MAX_SIZES);
    else if (strcmp(name, "--large") == 0)
        read_numbers(value, 10 * (size_t)FEWEST_ENTITIES, MOST_ENTITIES, &read->large, 1);
    else if (strcmp(name, "--runs") == 0)
        read_numbers(value, 1, MOST_RUNS, &read->runs, 1);
    else if (strcmp(name, "--rows") == 0)
        read->rows = value;
    else if (strcmp(name, "--pack") == 0)
        read->pack = value;
    else if (strcmp(name, "--json") == 0)
        read->json = value;
    else
        refuse("unknown option", name);
}

options options_read(int argc, char **argv) {
    options read = {
        .sizes = {10000, TARGET_SIZE, 1000000}, .size_count = 3, .large = TARGET_LARGE, .runs = 5};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(HELP, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(argv[i], "--alone") == 0) {
            read.alone = true;
        } else if (strcmp(argv[i], "--cpu-time") == 0) {
            read.cpu_time = true;
        } else if (strcmp(argv[i], "--tiny") == 0) {
            read_valued(&read, "--sizes", "1000");
            read_valued(&read, "--large", "10000");
            read_valued(&read, "--runs", "1");
        } else if (i + 1 < argc) {
            read_valued(&read, argv[i], argv[i + 1]);
            i++;
        } else {
            refuse("unknown option, or no value after", argv[i]);
        }
    }
    return read;
}

bool options_want(const options *options, const char *row_id) {
    if (!options->rows) return true;
    for (const char *next = options->rows; *next;) {
        size_t length = strcspn(next, ",");
        if (length && strncmp(row_id, next, length) == 0) return true;
        next += length + (next[length] == ',');
    }
    return false;
}
