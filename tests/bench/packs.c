/* Loading a pack, against bare parsing and against ten times the data. */
#include "bench/generate.h"
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"

#include <cjson/cJSON.h>
#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_PROTOTYPES = 7000 };

typedef struct parsing {
    size_t files, bytes;
    double ms;
} parsing;

static parsing parsed; /* nftw() passes no pointer of the caller's */

/* Reading the file and parsing it count. Finding it and freeing the tree do not. */
static int parse_file(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    const char *suffix = strrchr(path, '.');
    if (type != FTW_F) return 0;
    if (walk->level > 0 && (path[walk->base] == '.' || !suffix || strcasecmp(suffix, ".json") != 0))
        return 0;

    size_t size = 0;
    double start = now_ns();
    char *text = read_file(path, &size);
    cJSON *tree = cJSON_ParseWithLength(text, size + 1);
    parsed.ms += (now_ns() - start) / 1e6;
    if (!tree) die("%s is not plain JSON, so cJSON alone cannot be timed on it", path);
    parsed.files++;
    parsed.bytes += size;
    cJSON_Delete(tree);
    free(text);
    return 0;
}

static parsing parse_pack(const char *pack) {
    enum { OPEN_FOLDERS = 16 };
    parsed = (parsing){0};
    heap_settle();
    if (nftw(pack, parse_file, OPEN_FOLDERS, 0) != 0) die("cannot read %s", pack);
    return parsed;
}

static kin_world *new_world(void) {
    heap_settle();
    kin_world *world = kin_world_new(NULL);
    if (!world) die("out of memory");
    return world;
}

static double time_loading(const char *pack) {
    kin_world *world = new_world();
    double start = now_ns();
    require(world, kin_load_pack(world, pack));
    double ms = (now_ns() - start) / 1e6;
    kin_world_free(world);
    return ms;
}

static void add_against_parsing(const options *options, const char *pack, table *table) {
    parsing bare = {0};
    double parse = NAN, load = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        if (!options->alone) {
            bare = parse_pack(pack);
            parse = fmin(parse, bare.ms);
        }
        load = fmin(load, time_loading(pack));
    }
    if (options->alone)
        table_add_pair(table, "pack-parse", "ms", NAN, load, 0, "load a pack");
    else
        table_add_pair(table, "pack-parse", "ms", parse, load, 3,
                       "%zu files, %.1f MB: cJSON alone, kindred", bare.files,
                       (double)bare.bytes / 1e6);
}

static void add_tenfold(const options *options, const char *usual, size_t prototypes,
                        table *table) {
    char tenfold[PATH_SIZE];
    temporary_path(tenfold, "tenfold");
    generate_pack(tenfold, 10 * prototypes);
    double small = NAN, large = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        small = fmin(small, time_loading(usual));
        large = fmin(large, time_loading(tenfold));
    }
    table_add_pair(table, "pack-tenfold", "ms", small, large, 13,
                   "load a pack: %zu, %zu prototypes", prototypes, 10 * prototypes);
}

/* Resumes a game that has no entities yet, under the packs that it was saved with. */
static void add_resuming(const options *options, const char *pack, table *table) {
    char save[PATH_SIZE];
    temporary_path(save, "resumed.json");
    kin_world *world = new_world();
    require(world, kin_load_pack(world, pack));
    require(world, kin_save(world, save));
    kin_world_free(world);

    double load = NAN, resume = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        load = fmin(load, time_loading(pack));
        world = new_world();
        double start = now_ns();
        require(world, kin_upgrade(world, save, &pack, 1));
        resume = fmin(resume, (now_ns() - start) / 1e6);
        kin_world_free(world);
    }
    table_add_pair(table, "pack-resume", "ms", load, resume, 1.3,
                   "load a pack, resume a game under it");
}

void measure_packs(const options *options, table *table) {
    bool parse = options_want(options, "pack-parse"), grow = options_want(options, "pack-tenfold");
    bool resume = options_want(options, "pack-resume");
    if (!parse && !grow && !resume) return;
    size_t prototypes = options->large / 1000 * USUAL_PROTOTYPES / (TARGET_LARGE / 1000);
    char usual[PATH_SIZE];
    temporary_path(usual, "pack");
    generate_pack(usual, prototypes);
    if (parse) add_against_parsing(options, options->pack ? options->pack : usual, table);
    if (resume) add_resuming(options, options->pack ? options->pack : usual, table);
    if (grow) add_tenfold(options, usual, prototypes, table);
}
