/* Shapes of data and of play that invite a quadratic cost. Ten times the work may take 13 times as
 * long. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"

#include <math.h>
#include <stdlib.h>

/* ---- Play: each returns the time at which its work began ------------------------------------- */

static kin_proto numbered_proto(kin_world *world, size_t number, kin_proto parent) {
    char id[32];
    snprintf(id, sizeof id, "p%010zu", number);
    kin_proto made = kin_proto_new(world, id, parent);
    if (!made.bits) die("%s", kin_error(world));
    return made;
}

static double make_unsorted(kin_world *world, size_t count) {
    double start = now_ns();
    for (size_t i = 0; i < count; i++)
        numbered_proto(world, (uint32_t)(i * 2654435761U), KIN_NO_PROTO);
    return start;
}

static double change_parents(kin_world *world, size_t count) {
    kin_proto from = numbered_proto(world, count, KIN_NO_PROTO);
    kin_proto to = numbered_proto(world, count + 1, KIN_NO_PROTO);
    kin_proto *children = allocate(count, sizeof *children);
    for (size_t i = 0; i < count; i++) children[i] = numbered_proto(world, i, from);
    kin_proto *shuffled = shuffled_copy(children, count, sizeof *children, 1);
    double start = now_ns();
    for (size_t i = 0; i < count; i++) require(world, kin_proto_set_parent(world, shuffled[i], to));
    free(children);
    free(shuffled);
    return start;
}

/* Of every three items, it keeps the first, and at the second destroys that and the third. */
static double destroy_in_pairs(kin_world *world, size_t count) {
    kin_entity holder = kin_create(world), *items = allocate(count + 1, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = kin_create(world);
        require(world, kin_put(world, items[i], holder));
    }
    size_t next = 0;
    double start = now_ns();
    KIN_EACH_IN (world, item, holder) {
        if (!kin_same(item, items[next])) die("a loop over a holder lost its way");
        if (next++ % 3 == 0) continue;
        require(world, kin_destroy(world, item));
        if (next < count) require(world, kin_destroy(world, items[next++]));
    }
    if (next != count) die("a loop over a holder ended early");
    free(items);
    return start;
}

/* ---- Data: each writes the members of a pack, beside the components -------------------------- */

static const char COMPONENTS[] =
    "\"components\": {\"Size\": {\"fields\": {\"n\": {\"type\": \"i32\", \"min\": 0}}},"
    " \"Kin\": {\"fields\": {\"to\": {\"type\": \"proto\", \"of\": \"p0\"}}}}";

static void write_of_checks(FILE *file, size_t count) {
    fputs("\"prototypes\": {\"p0\": {},", file);
    for (size_t i = 1; i < count; i++)
        fprintf(file, "\"p%zu\": {\"parent\": \"p%zu\", \"Kin\": {\"to\": \"p%zu\"}},\n", i, i - 1,
                i);
    fputs("}", file);
}

/* Every other link is abstract, so none can lean on the verdict on its parent. */
static void write_broken_bounds(FILE *file, size_t count) {
    fputs("\"prototypes\": {\"p0\": {\"abstract\": true, \"Size\": {\"n\": {\"add\": -1}}},", file);
    for (size_t i = 1; i < count; i++)
        fprintf(file, "\"p%zu\": {\"parent\": \"p%zu\", \"abstract\": %s},\n", i, i - 1,
                i % 2 ? "false" : "true");
    fputs("}", file);
}

/* A chain of mixins, each of which is also mixed into a prototype that has a parent. */
static void write_mixins(FILE *file, size_t count) {
    fputs("\"prototypes\": {\"p0\": {\"Size\": {}}, \"m0\": {\"abstract\": true},", file);
    for (size_t i = 1; i < count; i++) {
        fprintf(file, "\"m%zu\": {\"abstract\": true, \"mixins\": [\"m%zu\"], ", i, i - 1);
        fputs("\"Size\": {\"n\": {\"add\": 1}}},\n", file);
        fprintf(file, "\"p%zu\": {\"parent\": \"p0\", \"mixins\": [\"m%zu\"]},\n", i, i);
    }
    fputs("}", file);
}

static void write_family(FILE *file, size_t count) {
    fputs("\"prototypes\": {\"p0\": {\"abstract\": true},", file);
    for (size_t i = 1; i <= count; i++)
        fprintf(file, "\"p%zu\": {\"parent\": \"p0\", \"Size\": {\"n\": %zu}},\n", i, i);
    fputs("},", file);
}

static void write_looks(FILE *file, size_t count) {
    write_family(file, count);
    fputs("\"appearances\": {\"all\": {\"of\": \"p0\", \"looks\": [", file);
    for (size_t i = 1; i <= count; i++)
        fprintf(file, "{\"Name\": {\"text\": \"look %zu\"}, \"Size\": {\"n\": {\"add\": %zu}}},\n",
                i, i);
    fputs("]}}", file);
}

static void write_entry_edits(FILE *file, size_t count) {
    write_family(file, count);
    fputs("\"tables\": {\"any\": {\"entries\": [", file);
    for (size_t i = 1; i <= count; i++) fprintf(file, "\"p%zu\",\n", i);
    fputs("]}, \"edited\": {\"entries\": [", file);
    for (size_t i = 1; i <= count; i++)
        fprintf(file, "{\"table\": \"any\", \"Size\": {\"n\": {\"add\": %zu}}},\n", i);
    fputs("]}}", file);
}

/* ---- The rows -------------------------------------------------------------------------------- */

static const struct shape {
    const char *id, *title;
    size_t count; /* the smaller one, at the size that targets are set at */
    double (*play)(kin_world *world, size_t count);
    void (*write)(FILE *file, size_t count);
    kin_status loads_as;
} SHAPES[] = {
    {"tenfold-ids", "make prototypes, ids unsorted", 20000, .play = make_unsorted},
    {"tenfold-parent", "re-parent prototypes", 500, .play = change_parents},
    {"tenfold-holder", "destroy this item and the next", 3000, .play = destroy_in_pairs},
    {"tenfold-of", "`of` checks down a chain", 2000, .write = write_of_checks},
    {"tenfold-bounds", "errors in bounds down a chain", 2000, .write = write_broken_bounds,
     .loads_as = KIN_ERR_DATA},
    {"tenfold-mixins", "mixins of mixins", 500, .write = write_mixins},
    {"tenfold-looks", "looks with relative edits", 300, .write = write_looks},
    {"tenfold-entries", "entries' edits over outcomes", 300, .write = write_entry_edits},
};

static double load_shape(const struct shape *shape, kin_world *world, size_t count) {
    char path[PATH_SIZE];
    temporary_path(path, "shape.json");
    FILE *file = open_file(path, "w");
    fprintf(file, "{%s,\n", COMPONENTS);
    shape->write(file, count);
    fputs("}\n", file);
    close_file(file);
    double start = now_ns();
    if (kin_load_pack(world, path) != shape->loads_as)
        die("%s did not load as it should: %s", shape->id, kin_error(world));
    return start;
}

static double time_shape(const struct shape *shape, size_t count) {
    heap_settle();
    kin_world *world = kindred_world((kin_allocator){0});
    double start = shape->play ? shape->play(world, count) : load_shape(shape, world, count);
    double ms = (now_ns() - start) / 1e6;
    kin_world_free(world);
    return ms;
}

void measure_shapes(const options *options, table *table) {
    for (const struct shape *shape = SHAPES; shape < SHAPES + LENGTH(SHAPES); shape++) {
        if (!options_want(options, shape->id)) continue;
        size_t count = shape->count * (options->large / 1000) / (TARGET_LARGE / 1000);
        double small = NAN, large = NAN;
        for (size_t run = 0; run < options->runs; run++) {
            small = fmin(small, time_shape(shape, count));
            large = fmin(large, time_shape(shape, 10 * count));
        }
        table_add_pair(table, shape->id, "ms", small, large, 13, "%s: %zu, %zu", shape->title,
                       count, 10 * count);
    }
}
