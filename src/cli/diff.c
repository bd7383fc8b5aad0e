/* diff: pairing things, and printing a difference. */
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

/* ---- The command ----------------------------------------------------------------------------- */

static void compare_sleep(diff *diff) {
    KIN_EACH_ENTITY (diff->worlds[SECOND], entity) {
        if (!kin_alive(diff->worlds[FIRST], entity)) continue;
        const char *asleep[SIDES];
        EACH_SIDE (side) asleep[side] = kin_asleep(diff->worlds[side], entity) ? "true" : "false";
        diff->entity = entity;
        diff->entity_side = SECOND;
        diff_strings(diff, "asleep", asleep[FIRST], asleep[SECOND]);
    }
}

/* The loop may or may not meet those that wake, and none of them has a block. */
static bool wake_all(session *session, kin_world *world) {
    KIN_EACH_ENTITY (world, entity)
        if (kin_asleep(world, entity) && kin_wake(world, entity) != KIN_OK) {
            print_messages(&session->err, "error", kin_error(world));
            return false;
        }
    return true;
}

/* Returns whether the worlds are the same. */
static bool compare_worlds(session *session, viewer *first, viewer *second) {
    heap *heap = &session->heap;
    diff diff = {session,
                 heap,
                 {first->world, second->world},
                 {first, second},
                 .subject.heap = heap,
                 .path.heap = heap,
                 .texts = {{.heap = heap}, {.heap = heap}}};
    compare_sleep(&diff);
    bool awake = wake_all(session, first->world) && wake_all(session, second->world);
    if (awake) {
        diff_definitions(&diff);
        diff_entities(&diff);
    }
    buffer_free(&diff.subject);
    buffer_free(&diff.path);
    EACH_SIDE (side) buffer_free(&diff.texts[side]);
    return awake && diff.count == 0;
}

bool run_diff(session *session) {
    if (!session_load_save(session)) return false;
    viewer first = session->viewer; /* which has kept nothing yet */
    bool same = session_load(session, session->operands.at[SECOND], SIDES, 0) &&
                compare_worlds(session, &first, &session->viewer);
    viewer_free(&first);
    kin_world_free(first.world);
    return same;
}
