/* explain: replays the edits that make a prototype, value by value. */
#include "cli/definitions.h"
#include "cli/history.h"

typedef struct explanation {
    const store *store;
    const heading *heading;
    printer *out;
    buffer text;
} explanation;

static const char *text_of(explanation *explanation, const type *type, const void *value) {
    json_output output;
    value_write(output_to_text(&output, explanation->store, &explanation->text), type, value);
    json_flush(&output.json);
    return buffer_string(&explanation->text);
}

static void print_pack_of(const explanation *explanation, position at) {
    const char *pack = heading_pack_of(explanation->heading, at.path);
    if (pack) print_in(explanation->out, STYLE_FAINT, " (%s)", pack);
}

static void print_source(const explanation *explanation, const step *step) {
    position at = step->edit->at;
    print_cell(explanation->out, "      %s", proto_id(explanation->store, step->origin.owner.bits));
    if (at.path) print_in(explanation->out, STYLE_FAINT, "%s:%lu", at.path, (unsigned long)at.line);
    print_pack_of(explanation, at);
    print_tab(explanation->out);
}

/* Prints a step that does something to the whole of a value. */
static void print_whole_step(explanation *explanation, const story *story, const step *step) {
    origin_action action = step->origin.action;
    print_source(explanation, step);
    print_line(explanation->out, "%s",
               action == SETS     ? text_of(explanation, story->type, step->value)
               : action == RESETS ? "resets it"
               : action == ADDS   ? "adds it"
               : story->optional  ? "clears it"
                                  : "removes it");
}

/* `value` is the one so far. What is within a list or a record is not repeated after each change.
 */
static void print_adjustment(explanation *explanation, const story *story, const step *step,
                             void *value) {
    json_output output;
    writing *writing = output_to_text(&output, explanation->store, &explanation->text);
    edit_write(writing, story->type, step->edit);
    json_flush(&output.json);
    print_source(explanation, step);
    print(explanation->out, "%s", buffer_string(&explanation->text));
    if (!story->type->field_count && story->type->tag != TYPE_RECORD) {
        edit_apply(&(editor){.context = &writing->context}, step->edit, story->type,
                   TRAIL_START(""), value);
        print(explanation->out, " -> %s", text_of(explanation, story->type, value));
    }
    print_end(explanation->out);
}

static void print_leaf_steps(explanation *explanation, const story *story) {
    heap *heap = explanation->text.heap;
    void *value = heap_new(heap, 1, story->type->size);
    for (uint32_t i = 0; value && i < story->step_count; i++) {
        const step *step = &story->steps[i];
        origin_action action = step->origin.action;
        if (action != ADJUSTS && action != REMOVES) memcpy(value, step->value, story->type->size);
        if (action == ADJUSTS) {
            print_adjustment(explanation, story, step, value);
        } else if (action != IS_DEFAULT && action != ADDS) {
            print_whole_step(explanation, story, step);
        } else if (i + 1 < story->step_count && step[1].origin.action == ADJUSTS) {
            print_cell(explanation->out, "      (default)");
            print_tab(explanation->out);
            print_line(explanation->out, "%s", text_of(explanation, story->type, value));
        }
    }
    heap_free(heap, value);
}

static bool is_whole_step(const step *step) {
    return step->origin.action != ADJUSTS && step->origin.action != IS_DEFAULT;
}

/* A map with keys, or a record, gets a line only if something happened to all of it. */
static bool print_heading(explanation *explanation, const story *story) {
    printer *out = explanation->out;
    bool edited = false, replaced = false;
    for (uint32_t i = 0; i < story->step_count; i++) {
        edited |= story->steps[i].origin.action != IS_DEFAULT;
        replaced |= is_whole_step(&story->steps[i]);
    }
    bool is_case = story->value && story->type->tag == TYPE_VARIANT;
    bool has_value = story->sort == OF_LEAF || is_case ||
                     (story->value && story->type->tag == TYPE_MAP && !load_u32(story->value));
    if (!has_value && !replaced) return false;

    print(out, "  %s%s", story->path, has_value && (story->value || story->optional) ? " = " : "");
    if (is_case)
        print_in(out, STYLE_STRONG, "\"%s\"", story->type->names.at[load_u32(story->value)]);
    else if (has_value && story->value)
        print_in(out, STYLE_STRONG, "%s", text_of(explanation, story->type, story->value));
    else if (has_value)
        print_in(out, STYLE_STRONG, "%s", story->optional ? "null" : " (removed)");
    if (is_case ? !replaced : !edited) print_in(out, STYLE_FAINT, " (default)");
    print_end(out);
    return true;
}

static void print_story(void *user, const story *story) {
    explanation *explanation = user;
    if (story->sort == OF_COMPONENT) {
        print_end(explanation->out);
        print_in(explanation->out, STYLE_STRONG, "%s", story->path);
        print_line(explanation->out, "%s", story->value ? "" : " (removed)");
    } else if (!print_heading(explanation, story)) {
        return;
    }
    if (story->sort == OF_LEAF) {
        print_leaf_steps(explanation, story);
        return;
    }
    for (uint32_t i = 0; i < story->step_count; i++)
        if (is_whole_step(&story->steps[i])) print_whole_step(explanation, story, &story->steps[i]);
}

bool run_explain(session *session) {
    kin_proto proto;
    if (!session_load_packs(session) ||
        !lookup_proto(session, session_option(session, OPTION_ID), &proto))
        return false;

    explanation explanation = {store_of(session->world),
                               &session->world->state.heading,
                               &session->out,
                               {.heap = &session->heap}};
    position at = explanation.store->protos.at[proto.bits].at;
    print_in(explanation.out, STYLE_STRONG, "%s", kin_proto_id(session->world, proto));
    print(explanation.out, ", defined at %s:%lu", at.path, (unsigned long)at.line);
    print_pack_of(&explanation, at);
    print_end(explanation.out);
    print_lineage(explanation.out, session->world, proto);
    print_flush(explanation.out);
    history_tell(&session->heap, explanation.store, proto.bits, false, print_story, &explanation);
    buffer_free(&explanation.text);
    return true;
}
