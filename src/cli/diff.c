/* diff: pairing things, comparing values, and printing a difference. */
#include "cli/diff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WHOLE = 100, CONTEXT = 24 };

static int compare_pairs(const void *a, const void *b) {
    return strcmp(((const pair *)a)->name, ((const pair *)b)->name);
}

pair_vec diff_pairs(diff *diff, const names *first, const names *second) {
    pair_vec pairs = {0};
    for (uint32_t i = 0; i < first->count; i++)
        if (first->at[i])
            (void)vec_push(diff->heap, &pairs,
                           (pair){first->at[i], {i, names_find(second, first->at[i])}});
    for (uint32_t i = 0; i < second->count; i++)
        if (second->at[i] && names_find(first, second->at[i]) == NOT_FOUND)
            (void)vec_push(diff->heap, &pairs, (pair){second->at[i], {NOT_FOUND, i}});
    if (pairs.count) qsort(pairs.at, pairs.count, sizeof *pairs.at, compare_pairs);
    return pairs;
}

/* ---- Printing -------------------------------------------------------------------------------- */

void diff_about(diff *diff, const char *noun, const char *name) {
    diff->entity = KIN_NO_ENTITY;
    buffer_cut(&diff->subject, 0);
    buffer_printf(&diff->subject, "%s%s%s", noun, *name ? " " : "", name);
}

static printer *begin_line(diff *diff, const char *what) {
    printer *out = &diff->session->out;
    if (diff->entity.bits) {
        const kin_world *world = diff->worlds[diff->entity_side];
        const char *id = kin_proto_id(world, kin_parent(world, diff->entity));
        print_in(out, STYLE_STRONG, "@%" PRIu64, kin_uid(diff->entity));
        if (*id) print(out, " (%s)", id);
    } else {
        print_in(out, STYLE_STRONG, "%s", buffer_string(&diff->subject));
    }
    print(out, "%s%s: ", *what ? " " : "", what);
    diff->count++;
    return out;
}

void diff_only_in(diff *diff, int side) {
    printer *out = begin_line(diff, "");
    print_in(out, side == FIRST ? STYLE_RED : STYLE_GREEN, "only in %s",
             diff->session->operands.at[side]);
    print_end(out);
}

/* The bytes at either end of two long texts that are the same, and are left out. */
typedef struct margins {
    size_t head, tail;
} margins;

/* It cuts at spaces, which keeps characters and numbers whole, and leaves some context. */
static margins margins_of(const char *a, const char *b) {
    size_t sizes[SIDES] = {strlen(a), strlen(b)}, head = 0, tail = 0;
    size_t shorter = sizes[FIRST] < sizes[SECOND] ? sizes[FIRST] : sizes[SECOND];
    if (shorter <= LONGEST_WHOLE) return (margins){0, 0};
    while (head < shorter && a[head] == b[head]) head++;
    while (head + tail < shorter && a[sizes[FIRST] - tail - 1] == b[sizes[SECOND] - tail - 1])
        tail++;

    head = head > 2 * CONTEXT ? head - CONTEXT : 0;
    tail = tail > 2 * CONTEXT ? tail - CONTEXT : 0;
    while (head && a[head] != ' ') head--;
    while (tail && a[sizes[FIRST] - tail - 1] != ' ') tail--;
    return (margins){head, tail};
}

static void print_side(printer *out, style style, const char *text, margins cut) {
    if (!*text) text = "(none)";
    print_in(out, style, "%s%.*s%s", cut.head ? "..." : "",
             (int)(strlen(text) - cut.head - cut.tail), text + cut.head, cut.tail ? "..." : "");
}

void diff_strings(diff *diff, const char *what, const char *first, const char *second) {
    if (strcmp(first, second) == 0) return;
    margins cut = margins_of(first, second);
    printer *out = begin_line(diff, what);
    print_side(out, STYLE_RED, first, cut);
    print(out, " -> ");
    print_side(out, STYLE_GREEN, second, cut);
    print_end(out);
}

void diff_texts(diff *diff, const char *what) {
    diff_strings(diff, what, buffer_string(&diff->texts[FIRST]),
                 buffer_string(&diff->texts[SECOND]));
}

void diff_numbers(diff *diff, const char *what, uint64_t first, uint64_t second) {
    if (first == second) return;
    char texts[SIDES][24];
    snprintf(texts[FIRST], sizeof *texts, "%" PRIu64, first);
    snprintf(texts[SECOND], sizeof *texts, "%" PRIu64, second);
    diff_strings(diff, what, texts[FIRST], texts[SECOND]);
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* Zero on a side that has no such value. */
typedef struct typed_value {
    const type *type;
    const unsigned char *bytes;
} typed_value;

/* Fills the diff's texts, and returns whether they are equal. */
static bool spell(diff *diff, const typed_value values[SIDES], bool slots) {
    EACH_SIDE (side) {
        json_output output;
        writing *writing = output_to_text(&output, diff->stores[side], &diff->texts[side]);
        writing->slots = slots;
        if (values[side].bytes) value_write(writing, values[side].type, values[side].bytes);
        output_end(&output);
    }
    return strcmp(buffer_string(&diff->texts[FIRST]), buffer_string(&diff->texts[SECOND])) == 0;
}

static bool is_record(typed_value value) {
    return value.bytes && value.type->tag == TYPE_RECORD;
}

static typed_value field_of(typed_value record, const char *name) {
    uint32_t number = names_find(&record.type->names, name);
    if (number == NOT_FOUND) return (typed_value){0};
    const field *field = &record.type->fields[number];
    return (typed_value){field->type, record.bytes + field->offset};
}

static void compare_values(diff *diff, const char *name, const typed_value values[SIDES]);

static void compare_fields(diff *diff, const typed_value records[SIDES]) {
    EACH_SIDE (side) {
        const names *fields = &records[side].type->names;
        for (uint32_t i = 0; i < fields->count; i++) {
            typed_value values[SIDES] = {field_of(records[FIRST], fields->at[i]),
                                         field_of(records[SECOND], fields->at[i])};
            if (side == FIRST || !values[FIRST].bytes) compare_values(diff, fields->at[i], values);
        }
    }
}

static void compare_values(diff *diff, const char *name, const typed_value values[SIDES]) {
    if (spell(diff, values, true)) return;
    size_t above = diff->path.size;
    buffer_printf(&diff->path, "%s%s", above ? "." : "", name);
    if (is_record(values[FIRST]) && is_record(values[SECOND])) {
        compare_fields(diff, values);
    } else {
        /* An entity's slot is shown only where nothing else tells the two apart. */
        if (spell(diff, values, false)) spell(diff, values, true);
        diff_texts(diff, buffer_string(&diff->path));
    }
    buffer_cut(&diff->path, above);
}

void diff_component(diff *diff, const pair *component, const void *const values[SIDES]) {
    if (!values[FIRST] && !values[SECOND]) return;
    typed_value typed[SIDES] = {{0}};
    EACH_SIDE (side)
        if (values[side])
            typed[side] = (typed_value){
                store_component(diff->stores[side], component->numbers[side])->type, values[side]};
    compare_values(diff, component->name, typed);
}

/* ---- The command ----------------------------------------------------------------------------- */

/* Returns whether the worlds are the same. */
static bool compare_worlds(session *session, const kin_world *first, const kin_world *second) {
    heap *heap = &session->heap;
    diff diff = {session,
                 heap,
                 {first, second},
                 {&first->state.store, &second->state.store},
                 .subject.heap = heap,
                 .path.heap = heap,
                 .texts = {{.heap = heap}, {.heap = heap}}};
    diff.components = diff_pairs(&diff, &diff.stores[FIRST]->schema.component_names,
                                 &diff.stores[SECOND]->schema.component_names);
    diff_definitions(&diff);
    diff_entities(&diff);
    vec_free(heap, &diff.components);
    buffer_free(&diff.subject);
    buffer_free(&diff.path);
    EACH_SIDE (side) buffer_free(&diff.texts[side]);
    return diff.count == 0;
}

bool run_diff(session *session) {
    if (!session_load_save(session)) return false;
    kin_world *first = session->world;
    bool same = session_load(session, session->operands.at[SECOND], SIDES, 0) &&
                compare_worlds(session, first, session->world);
    kin_world_free(first);
    return same;
}
