/* explain: replays the edits that make a prototype, field by field. */
#include "cli/output.h"

#include <stdlib.h>

typedef struct step {
    const edit *edit;
    uint32_t owner;
    uint32_t order;
    uint32_t component;
} step;

typedef struct explanation {
    session *session;
    const store *store;
    printer *out;
    VEC(step) steps;
    buffer text;
} explanation;

/* A run of steps. */
typedef struct span {
    const step *at;
    uint32_t count;
} span;

static void collect(void *user, uint32_t owner, const edit *head, bool from_play) {
    (void)from_play; /* packs have none */
    explanation *explanation = user;
    (void)vec_push(&explanation->session->heap, &explanation->steps,
                   (step){head, owner, explanation->steps.count, head->key});
    NESTED_EACH(change, head)
    (void)vec_push(&explanation->session->heap, &explanation->steps,
                   (step){change, owner, explanation->steps.count, head->key});
}

/* ---- Finding the steps ----------------------------------------------------------------------- */

/* Each component's heads come first, and then its leaves' changes. */
static uint32_t key_for(uint32_t component, uint32_t leaf) {
    return component << 17 | (leaf == NOT_FOUND ? 0 : leaf + 1);
}

static uint32_t key_of(const step *step) {
    return key_for(step->component, step->edit->is_head ? NOT_FOUND : step->edit->key);
}

static int compare_steps(const void *first, const void *second) {
    const step *a = first, *b = second;
    if (key_of(a) != key_of(b)) return key_of(a) < key_of(b) ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* The steps for a leaf, or with NOT_FOUND for the component's heads, from `since` on. */
static span steps_for(const explanation *explanation, uint32_t component, uint32_t leaf,
                      uint32_t since) {
    const step *steps = explanation->steps.at;
    uint32_t key = key_for(component, leaf), low = 0, high = explanation->steps.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, found = key_of(&steps[middle]);
        if (found < key || (found == key && steps[middle].order < since))
            low = middle + 1;
        else
            high = middle;
    }
    while (high < explanation->steps.count && key_of(&steps[high]) == key) high++;
    return (span){high > low ? &steps[low] : NULL, high - low};
}

/* ---- Printing -------------------------------------------------------------------------------- */

static void print_pack_of(const explanation *explanation, position at) {
    const char *pack = heading_pack_of(&explanation->session->world->state.heading, at.path);
    if (pack) print_in(explanation->out, STYLE_FAINT, " (%s)", pack);
}

static void print_source(const explanation *explanation, const step *step) {
    position at = step->edit->at;
    print_cell(explanation->out, "      %s", proto_id(explanation->store, step->owner));
    if (at.path) print_in(explanation->out, STYLE_FAINT, "%s:%lu", at.path, (unsigned long)at.line);
    print_pack_of(explanation, at);
    print_tab(explanation->out);
}

static const char *leaf_text(explanation *explanation, const leaf *leaf,
                             const unsigned char *value) {
    return value_text(&explanation->text, explanation->store, leaf->type, value + leaf->offset);
}

/* `value` is the whole component so far. A list is not repeated after each change to it. */
static void print_change(explanation *explanation, const step *step, const leaf *leaf,
                         unsigned char *value) {
    json_output output;
    writing *writing = output_to_text(&output, explanation->store, &explanation->text);
    edit_write(writing, leaf->type, step->edit);
    output_end(&output);
    print_source(explanation, step);
    print(explanation->out, "%s", buffer_string(&explanation->text));

    if (leaf->type->tag != TYPE_LIST)
        edit_apply(&(editor){.context = &writing->context}, step->edit, leaf->type, TRAIL_START(""),
                   value + leaf->offset);
    if (step->edit->op == EDIT_ADJUST)
        print(explanation->out, " -> %s", leaf_text(explanation, leaf, value));
    print_end(explanation->out);
}

static void print_leaf(explanation *explanation, const leaf *leaf, span changes,
                       const unsigned char *result, unsigned char *value) {
    printer *out = explanation->out;
    print(out, "  %s = ", leaf->path);
    print_in(out, STYLE_STRONG, "%s", leaf_text(explanation, leaf, result));
    if (changes.count == 0) print_in(out, STYLE_FAINT, " (default)");
    print_end(out);
    if (changes.at && changes.at[0].edit->op != EDIT_SET) {
        print_cell(out, "      (default)");
        print_tab(out);
        print_line(out, "%s", leaf_text(explanation, leaf, value));
    }
    VEC_EACH (const step, step, &changes) print_change(explanation, step, leaf, value);
}

/* Prints the heads that change anything, and returns the order of the last. */
static uint32_t print_heads(const explanation *explanation, span heads) {

    uint32_t latest = 0;
    bool present = false;
    VEC_EACH (const step, head, &heads) {
        if (head->edit->op == EDIT_MERGE && !head->edit->resets && present) continue;
        present = head->edit->op != EDIT_REMOVE;
        latest = head->order;
        print_source(explanation, head);
        print_line(explanation->out, "%s",
                   !present             ? "removes it"
                   : head->edit->resets ? "resets it"
                                        : "adds it");
    }
    return latest;
}

static void print_component(explanation *explanation, const row *truth, uint32_t number) {
    span heads = steps_for(explanation, number, NOT_FOUND, 0);
    if (heads.count == 0) return;
    const component *component = store_component(explanation->store, number);
    const unsigned char *result = row_find(truth, number);
    print_end(explanation->out);
    print_in(explanation->out, STYLE_STRONG, "%s", component->name);
    print_line(explanation->out, "%s", result ? "" : " (removed)");
    uint32_t since = print_heads(explanation, heads);
    if (!result) return;

    heap *heap = &explanation->session->heap;
    unsigned char *value = heap_copy(heap, component->type->initial, 1, component->type->size);
    for (uint32_t i = 0; value && i < component->type->leaf_count; i++)
        print_leaf(explanation, &component->leaves[i], steps_for(explanation, number, i, since),
                   result, value);
    heap_free(heap, value);
}

static void print_prototype(explanation *explanation, uint32_t number) {
    const store *store = explanation->store;
    const proto *proto = &store->protos.at[number];
    printer *out = explanation->out;
    print_in(out, STYLE_STRONG, "%s", proto_id(store, number));
    print(out, ", defined at %s:%lu", proto->at.path, (unsigned long)proto->at.line);
    print_pack_of(explanation, proto->at);
    print_end(out);
    print_lineage(out, store, number);
    print_flush(out);
    VEC_EACH (const uint32_t, component, &explanation->session->components)
        print_component(explanation, proto->truth, *component);
}

bool run_explain(session *session) {
    kin_proto proto;
    if (!session_load_packs(session) ||
        !lookup_proto(session, session_option(session, OPTION_ID), &proto))
        return false;

    explanation explanation = {session, session_store(session), &session->out,
                               .text.heap = &session->heap};
    if (proto_trace(explanation.store, proto.bits, collect, &explanation) &&
        !session->heap.failed) {
        if (explanation.steps.count)
            qsort(explanation.steps.at, explanation.steps.count, sizeof(step), compare_steps);
        print_prototype(&explanation, proto.bits);
    }
    vec_free(&session->heap, &explanation.steps);
    buffer_free(&explanation.text);
    return session_check(session, world_finish(session->world));
}
