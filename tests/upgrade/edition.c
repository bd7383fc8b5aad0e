#include "upgrade/edition.h"

#include <stdio.h>
#include <string.h>

/* The first prototypes are mixins, and the next heads the pool. */
enum { MIXINS = 2, POOL_ROOT = MIXINS, LOOKS = 2 * EDITION_PROTOS };

typedef struct author {
    const edition *edition;
    buffer *out;
    stream dice;
} author;

static int roll(stream *dice, int sides) {
    return (int)stream_below(dice, (uint64_t)sides);
}

static void start(author *author, uint64_t content) {
    author->dice = stream_start(content, "content");
}

static bool is_defined(const item *item) {
    return item->fate == FATE_DEFINED;
}

/* ---- Changing -------------------------------------------------------------------------------- */

static void change_item(item *items, int count, stream *dice) {
    item *changed = &items[roll(dice, count)];
    int choice = roll(dice, 10);
    if (choice < 3) {
        changed->content = stream_next(dice);
    } else if (choice < 5) {
        changed->version++;
    } else {
        changed->fate = is_defined(changed) ? (fate)(1 + roll(dice, 5) % 3) : FATE_DEFINED;
        changed->into = roll(dice, count);
    }
}

void edition_change(edition *edition, stream *dice) {
    int choice = roll(dice, 12);
    if (choice < 6)
        change_item(edition->protos, EDITION_PROTOS, dice);
    else if (choice < 8)
        change_item(edition->components, EDITION_COMPONENTS, dice);
    else if (choice < 11)
        change_item(edition->fields[roll(dice, EDITION_COMPONENTS)], EDITION_FIELDS, dice);
    else
        edition->catalog = stream_next(dice);
}

edition edition_first(stream *dice) {
    edition first = {.catalog = stream_next(dice)};
    for (int p = 0; p < EDITION_PROTOS; p++) first.protos[p].content = stream_next(dice);
    for (int c = 0; c < EDITION_COMPONENTS; c++) {
        first.components[c].content = stream_next(dice);
        for (int f = 0; f < EDITION_FIELDS; f++) first.fields[c][f].content = stream_next(dice);
    }
    return first;
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* In a value, # stands for a digit and % for a prototype. */
static const struct shape {
    const char *type, *values[3];
} shapes[] = {
    {"'u8'", {"#", "1##", "{'add': #}"}},
    {"'i32'", {"#", "-####0", "{'scale': 1.5}"}},
    {"'f64'", {"#", "#.5", "{'add': 1}"}},
    {"'text'", {"'a'", "'b'", "'text #'"}},
    {"{'type': 'enum', 'values': ['a', 'b', 'c']}", {"'a'", "'b'", "'c'"}},
    {"{'type': 'enum', 'values': ['b', 'a']}", {"'a'", "'b'", "'a'"}},
    {"'proto'", {"%", "%", "null"}},
    {"{'type': 'proto', 'default': %}", {"%", "%", "null"}},
    {"{'type': 'list', 'of': 'proto'}", {"[%, %]", "{'append': [%]}", "{'remove': [%]}"}},
    {"{'type': 'list', 'of': 'i32'}", {"[#, #]", "{'append': [#]}", "[]"}},
    {"{'type': 'array', 'of': 'u8', 'size': 2}", {"[#, #]", "[#, 0]", "[0, 0]"}},
    {"{'type': 'record', 'fields': {'n': 'u8', 'p': 'proto'}}", {"{'n': #}", "{'p': %}", "{}"}},
    {"{'type': 'record', 'fields': {'p': 'proto', 'n': 'f32'}}", {"{'n': #}", "{'p': %}", "{}"}},
};

static const struct shape *shape_of(const item *field) {
    return &shapes[field->content % COUNT_OF(shapes)];
}

static const char *policy_of(const item *component) {
    static const char *const policies[] = {"instance", "copy", "inherit"};
    return policies[component->content % 6 < 2 ? component->content % 6 : 2];
}

/* Writes the id of a prototype in a range or, if that is not defined, of one that always is. */
static void write_proto(author *author, int first, int end) {
    int p = first + roll(&author->dice, end - first);
    if (is_defined(&author->edition->protos[p]))
        buffer_printf(author->out, "'p%d_%d'", p, author->edition->protos[p].version);
    else
        buffer_add_string(author->out, "'plain'");
}

static void write_pattern(author *author, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern == '%')
            write_proto(author, 0, EDITION_PROTOS);
        else if (*pattern == '#')
            buffer_printf(author->out, "%d", 1 + roll(&author->dice, 3));
        else
            buffer_add(author->out, pattern, 1);
    }
}

static void write_value(author *author, const item *field) {
    write_pattern(author, shape_of(field)->values[roll(&author->dice, 3)]);
}

void edition_edit(const edition *edition, stream *dice, buffer *path, buffer *value) {
    int c = roll(dice, EDITION_COMPONENTS), f = roll(dice, EDITION_FIELDS);
    author author = {edition, value, stream_start(stream_next(dice), "edit")};
    buffer_printf(path, "c%d_%d", c, edition->components[c].version);
    if (roll(dice, 4) == 0) {
        buffer_add_string(value, roll(dice, 3) ? "{}" : "null");
    } else {
        buffer_printf(path, ".f%d_%d", f, edition->fields[c][f].version);
        write_value(&author, &edition->fields[c][f]);
    }
}

/* Edits about one in `odds` of the components that a prototype, or else a look, may have. */
static void write_edits(author *author, int odds, bool in_look) {
    for (int c = 0; c < EDITION_COMPONENTS; c++) {
        const item *component = &author->edition->components[c];
        const char *policy = policy_of(component);
        if (roll(&author->dice, odds) || !is_defined(component) || !strcmp(policy, "instance") ||
            (in_look && !strcmp(policy, "copy")))
            continue;
        buffer_printf(author->out, "'c%d_%d': ", c, component->version);
        if (c > 0 && roll(&author->dice, 8) == 0) {
            buffer_add_string(author->out, "null,");
            continue;
        }
        buffer_add_string(author->out, "{");
        for (int f = 0; f < EDITION_FIELDS; f++) {
            const item *field = &author->edition->fields[c][f];
            if (roll(&author->dice, 2) || !is_defined(field)) continue;
            buffer_printf(author->out, "'f%d_%d': ", f, field->version);
            write_value(author, field);
            buffer_add_string(author->out, ",");
        }
        buffer_add_string(author->out, "},");
    }
}

/* ---- Sections -------------------------------------------------------------------------------- */

static void write_component(author *author, int c) {
    const item *component = &author->edition->components[c];
    buffer_printf(author->out, "'c%d_%d': {'policy': '%s', 'fields': {", c, component->version,
                  policy_of(component));
    for (int turn = 0; turn < EDITION_FIELDS; turn++) {
        int f = (int)((component->content / 8 + (uint64_t)turn) % EDITION_FIELDS);
        const item *field = &author->edition->fields[c][f];
        if (!is_defined(field)) continue;
        start(author, field->content);
        buffer_printf(author->out, "'f%d_%d': ", f, field->version);
        write_pattern(author, shape_of(field)->type);
        buffer_add_string(author->out, ",");
    }
    buffer_add_string(author->out, "}},\n");
}

static bool has_kind(const edition *edition) {
    const item *required = &edition->components[0];
    return edition->catalog % 3 && is_defined(required) &&
           strcmp(policy_of(required), "instance") != 0;
}

/* A kit holds only earlier prototypes, and a parent is one too, so there is no cycle. */
static void write_prototype(author *author, int p) {
    const edition *edition = author->edition;
    start(author, edition->protos[p].content);
    buffer_printf(author->out, "'p%d_%d': {'Name': {'text': 'thing %d'},", p,
                  edition->protos[p].version, roll(&author->dice, 9));
    if (p > POOL_ROOT) {
        buffer_add_string(author->out, "'parent': ");
        write_proto(author, POOL_ROOT, p);
        int mixin = roll(&author->dice, 2 * MIXINS), kit = roll(&author->dice, 6);
        buffer_add_string(author->out, ",");
        if (mixin < MIXINS && is_defined(&edition->protos[mixin]))
            buffer_printf(author->out, "'mixins': 'p%d_%d',", mixin,
                          edition->protos[mixin].version);
        if (kit == 0)
            buffer_printf(author->out, "'contains': {'table': 't%d'},",
                          (int)(edition->catalog % 2));
        if (kit == 1) {
            buffer_add_string(author->out, "'contains': {'proto': ");
            write_proto(author, 0, p);
            buffer_add_string(author->out, ",");
            write_edits(author, 2, false);
            buffer_add_string(author->out, "},");
        }
    }
    if (p == EDITION_PROTOS - 1 && has_kind(edition))
        buffer_printf(author->out, "'kind': 'k%d', 'c0_%d': {},", (int)(edition->catalog % 3),
                      edition->components[0].version);
    else
        write_edits(author, 2, false);
    buffer_add_string(author->out, "},\n");
}

static void write_catalog(author *author) {
    const edition *edition = author->edition;
    start(author, edition->catalog);
    if (has_kind(edition))
        buffer_printf(author->out, "'kinds': {'k%d': {'requires': 'c0_%d'}},\n",
                      (int)(edition->catalog % 3), edition->components[0].version);
    buffer_printf(author->out,
                  "'tables': {'t%d': {'entries': {'proto': ", (int)(edition->catalog % 2));
    write_proto(author, 0, MIXINS);
    buffer_add_string(author->out, ",");
    write_edits(author, 2, false);
    buffer_add_string(author->out, "}}},\n");

    if (!is_defined(&edition->protos[POOL_ROOT]) || roll(&author->dice, 5) == 0) return;
    buffer_printf(author->out, "'appearances': {'pool%d': {'of': 'p%d_%d', 'looks': [",
                  roll(&author->dice, 2), POOL_ROOT, edition->protos[POOL_ROOT].version);
    for (int look = 0; look < LOOKS; look++) {
        buffer_printf(author->out, "{'Name': {'text': 'look %d'},", look);
        write_edits(author, 4, true);
        buffer_add_string(author->out, "},\n");
    }
    buffer_add_string(author->out, "]}},\n");
}

/* The chain from each earlier name to the latest, and on to its fate. */
static void write_renames(buffer *out, const char *path, char letter, const item *items,
                          int count) {
    for (int i = 0; i < count; i++) {
        const item *old = &items[i], *into = &items[old->into];
        if (old->fate == FATE_MISSING || (old->fate == FATE_MERGED && !is_defined(into))) continue;
        for (int version = 0; version < old->version; version++)
            buffer_printf(out, "'%s%c%d_%d': '%c%d_%d',", path, letter, i, version, letter, i,
                          version + 1);
        if (is_defined(old)) continue;
        buffer_printf(out, "'%s%c%d_%d': ", path, letter, i, old->version);
        if (old->fate == FATE_CUT)
            buffer_add_string(out, "null,");
        else
            buffer_printf(out, "'%c%d_%d',", letter, old->into, into->version);
    }
}

void edition_write(const edition *edition, buffer *pack) {
    author author = {.edition = edition, .out = pack};
    buffer_add_string(pack, "{'components': {\n");
    for (int c = 0; c < EDITION_COMPONENTS; c++)
        if (is_defined(&edition->components[c])) write_component(&author, c);
    buffer_add_string(pack, "},\n'prototypes': {'plain': {},\n");
    for (int p = 0; p < EDITION_PROTOS; p++)
        if (is_defined(&edition->protos[p])) write_prototype(&author, p);
    buffer_add_string(pack, "},\n");
    write_catalog(&author);

    buffer_add_string(pack, "'renames': {'prototypes': {");
    write_renames(pack, "", 'p', edition->protos, EDITION_PROTOS);
    buffer_add_string(pack, "},\n'components': {");
    write_renames(pack, "", 'c', edition->components, EDITION_COMPONENTS);
    buffer_add_string(pack, "},\n'fields': {");
    for (int c = 0; c < EDITION_COMPONENTS; c++) {
        char path[32];
        snprintf(path, sizeof path, "c%d_%d.", c, edition->components[c].version);
        if (is_defined(&edition->components[c]))
            write_renames(pack, path, 'f', edition->fields[c], EDITION_FIELDS);
    }
    buffer_add_string(pack, "}}}\n");
}
