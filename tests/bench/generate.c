#include "bench/generate.h"

#include "bench/machine.h"
#include "bench/workload.h"

#include <sys/stat.h>

static const char SCHEMA[] =
    "{\n\"components\": {\n"
    "  \"Glyph\": {\"fields\": {\"symbol\": \"text\",\n"
    "    \"color\": {\"type\": \"enum\", \"values\": [\"red\", \"green\", \"blue\", \"gray\"]}}},\n"
    "  \"Item\": {\"fields\": {\"weight\": {\"type\": \"i32\", \"min\": 0}, \"volume\": \"f32\",\n"
    "    \"price\": \"u32\", \"repaired_with\": \"proto\"}},\n"
    "  \"Tags\": {\"fields\": {\"all\": {\"type\": \"list\", \"of\": \"text\"}}},\n"
    "  \"Attack\": {\"fields\": {\"to_hit\": \"i16\",\n"
    "    \"dice\": {\"type\": \"record\", \"fields\": {\"count\": \"u8\", \"sides\": \"u8\"}}}},\n"
    "  \"Armor\": {\"fields\": {\"warmth\": \"i32\",\n"
    "    \"resist\": {\"type\": \"array\", \"of\": \"f32\", \"size\": 3}}}\n"
    "},\n\"kinds\": {\"Thing\": {\"requires\": [\"Name\", \"Glyph\", \"Item\"]}},\n"
    "\"prototypes\": {\n"
    "  \"heavy\": {\"abstract\": true, \"Item\": {\"weight\": {\"scale\": 1.5}}}\n"
    "}\n}\n";

static const char *const WORDS[] = {
    "iron",  "worn",   "blade", "of",     "the",    "ancient", "leather", "heavy",
    "with",  "a",      "grip",  "carved", "small",  "bright",  "handle",  "rusted",
    "and",   "silver", "cloak", "that",   "smells", "faintly", "smoke",   "traveller's",
    "often", "found",  "in",    "caves",  "sharp",  "façade",  "stone",   "\\\"lucky\\\""};
static const char *const COLORS[] = {"red", "green", "blue", "gray"};

#define PICK(random, words) (words)[random_below(random, sizeof(words) / sizeof *(words))]

/* Each family has one root, and its other members descend from any earlier one. */
enum { FAMILY = 8, TAGS = 200, FILES_PER_7000 = 450 };

typedef struct writer {
    FILE *file;
    uint64_t random;
} writer;

static unsigned roll(writer *out, size_t bound) {
    return random_below(&out->random, bound);
}

static void write_words(writer *out, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        fprintf(out->file, "%s%s", i ? " " : "", PICK(&out->random, WORDS));
}

static void write_name(writer *out) {
    fputs("      \"Name\": { \"text\": \"", out->file);
    write_words(out, 2 + roll(out, 2));
    fputs("\", \"description\": \"", out->file);
    write_words(out, 9 + roll(out, 26));
    fputs(".\" }", out->file);
}

static void write_tags(writer *out, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        fprintf(out->file, "%s\"TAG_%u\"", i ? ", " : "[ ", roll(out, TAGS));
    fputs(" ]", out->file);
}

/* Each number is rolled in a statement of its own, as the order of arguments is unspecified. */
static void write_number(writer *out, const char *before, size_t bound) {
    fprintf(out->file, "%s%u", before, 1 + roll(out, bound));
}

static void write_root(writer *out, size_t prototypes) {
    fprintf(out->file, "      \"kind\": \"Thing\",\n      \"Glyph\": { \"symbol\": \"%c\", ",
            'a' + (int)roll(out, 26));
    fprintf(out->file, "\"color\": \"%s\" },\n", PICK(&out->random, COLORS));
    write_number(out, "      \"Item\": { \"weight\": ", 5000);
    write_number(out, ", \"volume\": 0.", 99);
    write_number(out, ", \"price\": ", 100000);
    fprintf(out->file, ", \"repaired_with\": \"thing_%u\" },\n", roll(out, prototypes));
    fputs("      \"Tags\": { \"all\": ", out->file);
    write_tags(out, 2 + roll(out, 5));
    fputs(" },\n", out->file);
}

static void write_variant(writer *out, size_t number) {
    fprintf(out->file, "      \"parent\": \"thing_%zu\",\n",
            number - 1 - roll(out, number % FAMILY));
    if (roll(out, 10) == 0) fputs("      \"mixins\": [ \"heavy\" ],\n", out->file);
    if (roll(out, 2))
        fprintf(out->file, "      \"Glyph\": { \"color\": \"%s\" },\n", PICK(&out->random, COLORS));
    if (roll(out, 3) == 0) {
        write_number(out, "      \"Item\": { \"weight\": { \"add\": ", 500);
        write_number(out, " }, \"price\": { \"scale\": 1.", 9);
        fputs(" } },\n", out->file);
    } else {
        write_number(out, "      \"Item\": { \"weight\": ", 5000);
        write_number(out, ", \"price\": ", 100000);
        fputs(" },\n", out->file);
    }
    if (roll(out, 2)) {
        fputs("      \"Tags\": { \"all\": { \"append\": ", out->file);
        write_tags(out, 1 + roll(out, 3));
        fputs(" } },\n", out->file);
    }
}

static void write_gear(writer *out) {
    if (roll(out, 2)) {
        write_number(out, "      \"Attack\": { \"to_hit\": ", 10);
        write_number(out, ", \"dice\": { \"count\": ", 4);
        write_number(out, ", \"sides\": ", 12);
        fputs(" } },\n", out->file);
    }
    if (roll(out, 3) == 0) {
        write_number(out, "      \"Armor\": { \"warmth\": ", 80);
        write_number(out, ", \"resist\": [ 0.", 99);
        write_number(out, ", 0, ", 5);
        fputs(" ] },\n", out->file);
    }
}

static FILE *create_in(const char *folder, const char *name, size_t number) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s_%zu.json", folder, name, number);
    return open_file(path, "w");
}

void generate_pack(const char *folder, size_t prototypes) {
    if (mkdir(folder, 0700) != 0) die("cannot make %s", folder);
    writer out = {create_in(folder, "schema", 0), 1};
    fputs(SCHEMA, out.file);
    close_file(out.file);

    size_t files = prototypes * FILES_PER_7000 / 7000 - 1, number = 0;
    for (size_t i = 1; i <= files; i++) {
        out.file = create_in(folder, "things", i);
        fputs("{\n  \"prototypes\": {\n", out.file);
        for (size_t end = prototypes * i / files; number < end; number++) {
            fprintf(out.file, "    \"thing_%zu\": {\n", number);
            if (number % FAMILY)
                write_variant(&out, number);
            else
                write_root(&out, prototypes);
            write_gear(&out);
            write_name(&out);
            fputs(number + 1 < end ? "\n    },\n" : "\n    }\n", out.file);
        }
        fputs("  }\n}\n", out.file);
        close_file(out.file);
    }
}
