#include "fuzz/mutate.h"

#include "base/heap.h"

#include <string.h>

/* The input is searched without instruments, which would count this file as the code under test. */
#ifdef __clang__
#define UNWATCHED __attribute__((no_sanitize("coverage", "address", "undefined")))
#else
#define UNWATCHED
#endif

enum { LONGEST_PIECE = 1024 };

typedef struct span {
    const char *start, *end;
} span;

/* clang-format off */
static const char *const edge_values[] = {
    "null", "true", "false", "0", "1", "2", "-1", "-0.0", "0.5", "255", "256", "4096", "65536",
    "16777215", "2147483647", "-2147483648", "4294967295", "1099511627775", "1099511627776",
    "\"9223372036854775807\"", "\"-9223372036854775808\"", "\"18446744073709551615\"", "1e39",
    "1e308", "5e-324", "\"NaN\"", "\"-Infinity\"", "\"\"", "\"@1\"", "\"@3:0\"", "\"$\"", "\"//\"",
    "\"Name\"", "\"\\u0085\\n\"", "[]", "{}", "[0,3]", "{\"add\":-1}", "{\"scale\":1e9}",
    "{\"append\":[1]}", "\"u8\"", "\"i64\"", "\"f32\"", "\"text\"", "\"json\"", "\"proto\"",
    "\"entity\"", "\"bool\"", "\"copy\"", "\"instance\"", "{\"type\":\"list\",\"of\":\"u8\"}",
    "{\"wrap\":\"{n} {}\"}", "{\"roll\":\"2d4\"}", "{\"roll\":[2,8]}", "[[1,10],[9,0]]"};
/* clang-format on */

static size_t below(uint64_t *random, size_t limit) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*random >> 33) % limit;
}

static UNWATCHED bool among(char c, const char *set) {
    while (*set && *set != c) set++;
    return *set;
}

/* The first of `stops` that is outside strings and brackets, or a bracket that closes. */
static UNWATCHED const char *find(span text, const char *stops) {
    int depth = 0;
    bool quoted = false;
    for (const char *c = text.start; c < text.end; c++) {
        if (*c == '"') quoted = !quoted;
        if (quoted) {
            c += *c == '\\' && c + 1 < text.end;
            continue;
        }
        depth += among(*c, "[{") - among(*c, "]}");
        if (depth < 0 || (depth == 0 && among(*c, stops))) return c;
    }
    return text.end;
}

/* What lies between one of `starts`, picked at random, and the next of `stops`. */
static UNWATCHED span pick(uint64_t *random, span text, const char *starts, const char *stops) {
    const char *c = text.start + below(random, (size_t)(text.end - text.start));
    while (c < text.end && !among(*c++, starts)) continue;
    return (span){c, find((span){c, text.end}, stops)};
}

static size_t replace(char *data, size_t size, size_t capacity, span old, span with) {
    char piece[LONGEST_PIECE];
    size_t added = (size_t)(with.end - with.start), at = (size_t)(old.start - data);
    size_t rest = size - (size_t)(old.end - data);
    if (added > sizeof piece || at + added + rest > capacity) return size;
    memcpy(piece, with.start, added);
    memmove(data + at + added, old.end, rest);
    memcpy(data + at, piece, added);
    return at + added + rest;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    size_t choice = below(&random, 6);
    if (size == 0 || choice == 0) return LLVMFuzzerMutate(data, size, capacity);

    span text = {(char *)data, (char *)data + size};
    const char *starts = choice == 1 ? "{[," : choice == 2 ? ":[" : ":";
    span old = pick(&random, text, starts, ":,"), with = pick(&random, text, starts, ":,");
    if (choice == 3) {
        const char *edge = edge_values[below(&random, COUNT_OF(edge_values))];
        with = (span){edge, edge + strlen(edge)};
    } else if (choice > 3) {
        /* A whole member or element, with its comma, is dropped or is copied to another place. */
        old = pick(&random, text, "{[,", ",");
        old.end += old.end < text.end && *old.end == ',';
        with = (span){old.start, choice == 4 ? old.start : old.end};
        if (choice == 5) old.start = old.end = pick(&random, text, "{[,", ",").start;
    }
    return replace((char *)data, size, capacity, old, with);
}
