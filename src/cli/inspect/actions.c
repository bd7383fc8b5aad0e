#include "cli/inspect/actions.h"

#include "api/world.h"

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
    targets *targets = &inspector->sheet.targets;
    targets->proto = tree->of_prototypes && current ? current->id : 0;
    targets->slots.count = 0;
    if (tree->selected) {
        if (vec_reserve(&inspector->heap, &targets->slots, tree->selected))
            VEC_EACH (const tree_node, node, &tree->nodes)
                if (node->selected) targets->slots.at[targets->slots.count++] = node->id;
    } else if (current && !tree->of_prototypes) {
        (void)vec_push(&inspector->heap, &targets->slots, current->id);
    }
    if (!sheet_fill(&inspector->sheet)) {
        world_finish(inspector->world);
        inspector->heap.failed = true;
    }
}

static void report_change(inspector *inspector, const change *change, uint32_t count) {
    static const char *const done[] = {"Set", "Added", "Removed", "Reverted"};
    static const char *const needless[] = {"is absent", "is there already", "is absent already",
                                           "has no changes to revert"};
    const char *warnings = kin_warnings(inspector->world);
    uint32_t total = targets_count(&inspector->sheet.targets);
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

static void report_refusal(inspector *inspector, kin_entity refuser) {
    relay(inspector, TONE_ERROR, kin_error(inspector->world));
    if (refuser.bits && targets_count(&inspector->sheet.targets) > 1)
        buffer_printf(&inspector->message, " (on @%" PRIu64 ", so none is changed)",
                      kin_uid(refuser));
}

static bool apply(inspector *inspector, change change) {
    change_result result = targets_change(inspector->world, &inspector->sheet.targets, change);
    if (result.ok)
        report_change(inspector, &change, result.count);
    else
        report_refusal(inspector, result.refuser);
    inspector->unsaved |= result.count > 0;
    action_show(inspector); /* a value that is put back may have moved, too */
    return result.ok;
}

void action_begin_edit(inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (!row) return;
    if (!row->value) {
        action_say(inspector, TONE_WARNING, "%s is removed: r reverts that, and a adds it anew.",
                   sheet_path(&inspector->sheet, row));
        return;
    }
    line_clear(&inspector->line);
    if (!row->differs) sheet_add_input(&inspector->sheet, row, &inspector->line.text);
    line_offer(&inspector->line);
    if (!inspector->heap.failed) inspector->mode = MODE_EDIT;
}

void action_complete(inspector *inspector) {
    const char *truths[] = {"false", "true"};
    const store *store = inspector->sheet.store;
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (inspector->mode == MODE_ADD)
        line_complete(&inspector->line, &store->schema.component_names);
    if (inspector->mode != MODE_EDIT || !row) return;
    const type *type = sheet_type(&inspector->sheet, row);
    if (type->tag == TYPE_ENUM) line_complete(&inspector->line, &type->names);
    if (type->tag == TYPE_PROTO) line_complete(&inspector->line, &store->proto_ids);
    if (type->tag == TYPE_BOOL)
        line_complete(&inspector->line, &(names){.at = truths, .count = COUNT_OF(truths)});
}

static bool is_under_look(const sheet *sheet) {
    const sheet_row *row = sheet_current(sheet);
    return row && sheet->targets.proto &&
           origin_of(&sheet->origins, row->component, row->leaf).layer == FROM_LOOK;
}

bool action_edit(inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (!row || inspector->line.offered) return action_say(inspector, TONE_PLAIN, "Unchanged.");
    const char *path = sheet_path(&inspector->sheet, row);
    const char *value = buffer_string(&inspector->line.text);
    if (!apply(inspector, (change){CHANGE_SET, row->component, path, value})) return false;
    if (is_under_look(&inspector->sheet))
        action_say(inspector, TONE_WARNING, "Set %s, but its look covers it.", path);
    return true;
}

bool action_add(inspector *inspector) {
    const names *known = &inspector->sheet.store->schema.component_names;
    const char *name = buffer_string(&inspector->line.text);
    uint32_t number = names_find(known, name);
    if (number == NOT_FOUND) number = names_find_loosely(known, name);
    if (number == NOT_FOUND)
        return action_say(inspector, TONE_ERROR, "error: unknown component \"%s\"%s", name,
                          report_hint(&inspector->world->report, name, known, NULL).text);
    if (!apply(inspector, (change){CHANGE_ADD, number, known->at[number], NULL})) return false;
    inspector->in_sheet = sheet_visit(&inspector->sheet, number, NOT_FOUND);
    return true;
}

void action_on_component(inspector *inspector, change_verb verb) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (!row) return;
    const char *name = store_component(inspector->sheet.store, row->component)->name;
    apply(inspector, (change){verb, row->component, name, NULL});
}
