#include "cli/inspect/jumps.h"

#include "cli/inspect/actions.h"

static void arrive(inspector *inspector, bookmark place) {
    inspector->tree = is_entity(place.subject) ? &inspector->entities : &inspector->prototypes;
    tree_view_select_none(inspector->tree);
    tree_view_visit(inspector->tree, place.subject);
    inspector->in_sheet = place.in_sheet;
    inspector->sheet.of_referrers = place.of_referrers;
    action_show(inspector);
}

/* The sheet's cursor keeps to its path, if the subject has one like it. */
static void jump(inspector *inspector, kin_subject subject, bool in_sheet) {
    const sheet *sheet = &inspector->sheet;
    const tree_node *from = tree_view_current(inspector->tree);
    if (from)
        (void)vec_push(
            &inspector->heap, &inspector->bookmarks,
            (bookmark){from->subject, sheet->cursor, inspector->in_sheet, sheet->of_referrers});
    arrive(inspector, (bookmark){.subject = subject, .in_sheet = in_sheet});
}

void jump_to_referent(inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (!row || !row->referent || (row->differs && !row_is_in_set(row)))
        action_say(inspector, TONE_WARNING, "There is no one reference here to follow.");
    else if (is_entity(row->referent) && !kin_alive(inspector->world, as_entity(row->referent)))
        action_say(inspector, TONE_WARNING, "That entity has been destroyed.");
    else
        jump(inspector, row->referent, true);
}

void jump_to_prototype(inspector *inspector) {
    const sheet *sheet = &inspector->sheet;
    const sheet_row *row = inspector->in_sheet ? sheet_current(sheet) : NULL;
    kin_proto proto = row ? row->origin.owner : KIN_NO_PROTO;
    if (!proto.bits || proto.bits == sheet_target(sheet))
        proto = sheet_of_prototype(sheet) ? kin_proto_parent(inspector->world, sheet->proto)
                                          : sheet->proto;
    if (proto.bits)
        jump(inspector, proto.bits, row != NULL);
    else
        action_say(inspector, TONE_WARNING, "There is no one prototype to go to.");
}

void jump_back(inspector *inspector) {
    if (!inspector->bookmarks.count) {
        action_say(inspector, TONE_WARNING, "There is nowhere to go back to.");
        return;
    }
    bookmark place = inspector->bookmarks.at[--inspector->bookmarks.count];
    arrive(inspector, place);
    if (place.row < inspector->sheet.rows.count) inspector->sheet.cursor = place.row;
}

void jump_to_referrers(inspector *inspector) {
    sheet *sheet = &inspector->sheet;
    if (!sheet_target(sheet)) {
        action_say(inspector, TONE_WARNING, "That takes one entity or prototype.");
        return;
    }
    sheet->of_referrers = !sheet->of_referrers;
    sheet_fill(sheet);
    sheet->cursor = 0;
    inspector->in_sheet |= sheet->of_referrers;
}
