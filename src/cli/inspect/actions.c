#include "cli/inspect/actions.h"

#include "cli/arguments.h"
#include "cli/inspect/captions.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool action_say(inspector *inspector, tone tone, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_cut(&inspector->message, 0);
    buffer_add_string(&inspector->message, text);
    inspector->tone = tone;
    return tone != TONE_ERROR;
}

/* Shows the first of the library's lines. */
static bool relay(inspector *inspector, tone tone, const char *lines) {
    size_t size = strcspn(lines, "\n");
    bool more = lines[size] && lines[size + 1];
    return action_say(inspector, tone, "%.*s%s", (int)size, lines, more ? " (and more)" : "");
}

void action_show(inspector *inspector) {
    const tree_view *tree = inspector->tree;
    const tree_node *current = tree_view_current(tree);
    sheet *sheet = &inspector->sheet;
    sheet->targets.count = 0;
    if (tree->selected) {
        VEC_EACH (const tree_node, node, &tree->nodes)
            if (node->selected) (void)vec_push(&inspector->heap, &sheet->targets, node->subject);
    } else if (current) {
        (void)vec_push(&inspector->heap, &sheet->targets, current->subject);
    }
    if (!sheet_target(sheet)) sheet->of_referrers = false;
    sheet_fill(sheet);
}

static void report_change(inspector *inspector, const change *change, uint32_t count) {
    static const char *const done[] = {"Set",      "Added",    "Removed",
                                       "Reverted", "Mixed in", "Took off"};
    static const char *const needless[] = {"is absent",         "is there already",
                                           "is absent already", "has no changes to revert",
                                           "is not mixed in",   "is not mixed in"};
    const char *warnings = kin_warnings(inspector->world);
    uint32_t total = inspector->sheet.targets.count;
    if (!count)
        action_say(inspector, TONE_WARNING, "%s %s.", change->path, needless[change->verb]);
    else if (*warnings)
        relay(inspector, TONE_WARNING, warnings);
    else if (total > 1)
        action_say(inspector, TONE_PLAIN, "%s %s on %" PRIu32 " of %" PRIu32 " entities.",
                   done[change->verb], change->path, count, total);
    else
        action_say(inspector, TONE_PLAIN, "%s %s.", done[change->verb], change->path);
}

static void report_refusal(inspector *inspector, change_result result) {
    relay(inspector, TONE_ERROR, kin_error(inspector->world));
    if (result.refuser.bits && inspector->sheet.targets.count > 1)
        buffer_printf(&inspector->message, " (on @%" PRIu64 ", %s)", kin_uid(result.refuser),
                      result.count ? "and those before it stay changed" : "so none is changed");
}

static bool apply(inspector *inspector, change change) {
    sheet *sheet = &inspector->sheet;
    change_result result = targets_change(&inspector->viewer, &sheet->targets, change);
    if (result.ok) {
        report_change(inspector, &change, result.count);
    } else {
        report_refusal(inspector, result);
        label_index_free(&inspector->heap, &sheet->labels);
        sheet->labels = index_labels(&inspector->viewer);
    }
    inspector->unsaved |= result.count > 0;
    action_show(inspector);
    return result.ok;
}

/* The current row, unless it is a referrer's. */
static const sheet_row *own_row(const inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    return row && row->component ? row : NULL;
}

void action_begin_edit(inspector *inspector) {
    sheet *sheet = &inspector->sheet;
    const sheet_row *row = own_row(inspector);
    if (!row) return;
    if (!row->value.bytes) {
        action_say(inspector, TONE_WARNING, "%s is removed: r reverts that, and a adds it anew.",
                   row->path);
        return;
    }
    if (row_is_in_set(row)) row = &sheet->rows.at[sheet->cursor = row->outer];
    if (inside_of(sheet->viewer, row->value).family == KIN_IS_MAP)
        action_say(inspector, TONE_PLAIN, "This merges by key: others stay, and null removes one.");
    line_clear(&inspector->line);
    if (!row->differs) caption_input(&inspector->line.text, sheet, row);
    line_offer(&inspector->line);
    if (!inspector->heap.failed) inspector->mode = MODE_EDIT;
}

/* The words that a value of this type can be. The caller frees them. */
static word_vec choices_for(viewer *viewer, kin_type type) {
    const shape *shape = shape_of(viewer, type);
    if (shape->info.family == KIN_IS_OPTIONAL) shape = shape_of(viewer, shape->info.of);
    word_vec words = {0};
    switch (shape->info.family) {
    case KIN_IS_PROTO: return list_names_of(viewer, KIN_ALL_PROTOTYPES);
    case KIN_IS_TABLE: return list_names_of(viewer, KIN_ALL_TABLES);
    case KIN_IS_LEVEL: return list_names_of(viewer, KIN_ALL_MAPS);
    case KIN_IS_BOOL:
        (void)(vec_push(viewer->heap, &words, "false") && vec_push(viewer->heap, &words, "true"));
        break;
    case KIN_IS_ENUM:
    case KIN_IS_VARIANT:
        for (uint32_t i = 0; i < shape->info.member_count; i++)
            (void)vec_push(viewer->heap, &words, shape->members[i].name);
        break;
    default: break;
    }
    return words;
}

void action_complete(inspector *inspector) {
    viewer *viewer = &inspector->viewer;
    const sheet_row *row = own_row(inspector);
    word_vec words = {0};
    if (inspector->mode == MODE_ADD) words = list_names_of(viewer, KIN_ALL_COMPONENTS);
    if (inspector->mode == MODE_MIX || inspector->mode == MODE_UNMIX)
        words = list_names_of(viewer, KIN_ALL_PROTOTYPES);
    if (inspector->mode == MODE_EDIT && row) words = choices_for(viewer, row->value.type);
    names choices = names_of_list(&words);
    line_complete(&inspector->line, &choices);
    vec_free(viewer->heap, &words);
}

bool action_edit(inspector *inspector) {
    const sheet_row *row = own_row(inspector);
    if (!row || inspector->line.offered) return action_say(inspector, TONE_PLAIN, "Unchanged.");
    const char *value = buffer_string(&inspector->line.text);
    if (!apply(inspector, (change){CHANGE_SET, row->component, row->path, value})) return false;
    row = own_row(inspector);
    if (row && sheet_of_prototype(&inspector->sheet) && row->origin.stage == FROM_LOOK)
        action_say(inspector, TONE_WARNING, "Set %s, but its look covers it.", row->path);
    return true;
}

/* The world's own string for the name on the line; NULL, with a message, if there is none. */
static const char *typed_name(inspector *inspector, kin_listing listing, const char *noun) {
    word_vec words = list_names_of(&inspector->viewer, listing);
    names known = names_of_list(&words);
    const char *typed = buffer_string(&inspector->line.text);
    uint32_t number = names_find(&known, typed);
    if (number == NOT_FOUND) number = names_find_loosely(&known, typed);
    if (number == NOT_FOUND)
        action_say(inspector, TONE_ERROR, "error: unknown %s \"%s\"%s", noun, typed,
                   hint_for(typed, &known).text);
    const char *name = number == NOT_FOUND ? NULL : words.at[number];
    vec_free(&inspector->heap, &words);
    return name;
}

bool action_add(inspector *inspector) {
    const char *name = typed_name(inspector, KIN_ALL_COMPONENTS, "component");
    inspector->sheet.of_referrers &= !name;
    if (!name || !apply(inspector, (change){CHANGE_ADD, name, name, NULL})) return false;
    inspector->in_sheet = sheet_visit(&inspector->sheet, name);
    return true;
}

bool action_mix(inspector *inspector) {
    const char *id = typed_name(inspector, KIN_ALL_PROTOTYPES, "prototype");
    change_verb verb = inspector->mode == MODE_MIX ? CHANGE_MIX : CHANGE_UNMIX;
    return id && apply(inspector, (change){verb, NULL, id, NULL});
}

void action_on_component(inspector *inspector, change_verb verb) {
    const sheet_row *row = own_row(inspector);
    if (row) apply(inspector, (change){verb, row->component, row->component, NULL});
}

void action_delete(inspector *inspector) {
    const sheet_row *row = own_row(inspector);
    kin_family outer = row && row->depth ? row->outer_family : KIN_IS_RECORD;
    buffer removal = {.heap = &inspector->heap};
    if (outer == KIN_IS_MAP) {
        apply(inspector, (change){CHANGE_SET, row->component, row->path, "null"});
    } else if (outer == KIN_IS_SET || outer == KIN_IS_LIST) {
        buffer_add_string(&removal, "{\"remove\": [");
        add_json(&inspector->viewer, row->value, &removal);
        if (buffer_add_string(&removal, "]}") && !inspector->heap.failed)
            apply(inspector, (change){CHANGE_SET, row->component,
                                      inspector->sheet.rows.at[row->outer].path, removal.bytes});
    } else {
        action_say(inspector, TONE_WARNING, "Only a key or an element can be deleted.");
    }
    buffer_free(&removal);
}
