#include "schema/group.h"

static const component *component_of(const value_context *context, const edit *head) {
    return &context->schema->components.at[head->key];
}

const edit *group_leaf(const edit *head, uint32_t leaf) {
    NESTED_EACH(change, head)
    if (change->key == leaf) return change;
    return NULL;
}

bool groups_edit(const edit_list *edits, uint32_t component) {
    GROUPS_EACH(head, edits)
    if (head->key == component) return true;
    return false;
}

static const edit *sets_name(const edit *head) {
    const edit *text = head->key == KIN_ID_Name ? group_leaf(head, NAME_TEXT_LEAF) : NULL;
    return text && text->op == EDIT_SET ? text : NULL;
}

const edit *groups_rename(const edit_list *edits) {
    const edit *last = NULL;
    GROUPS_EACH(head, edits)
    if (sets_name(head)) last = sets_name(head);
    return last;
}

void groups_mark(interner *interner, const schema *schema, const edit_list *edits) {
    GROUPS_EACH(head, edits) edit_mark(interner, schema->components.at[head->key].type, head);
}

/* ---- Making groups --------------------------------------------------------------------------- */

bool group_finish(const value_context *context, edit_list *edits, uint32_t head) {
    edits->at[head].is_head = true;
    const edit *group = &edits->at[head];
    const edit *text = group->key == KIN_ID_Name ? group_leaf(group, NAME_TEXT_LEAF) : NULL;
    if (!text || text->op == EDIT_MERGE || group_leaf(group, NAME_PLURAL_LEAF)) return true;
    edit plural = {.at = text->at, .key = NAME_PLURAL_LEAF, .op = text->op};
    if (text->op == EDIT_WRAP) plural.operand = text->operand;
    return vec_push(context->heap, edits, plural) &&
           edit_close(context, component_of(context, &edits->at[head])->type, edits, head);
}

bool group_between(const value_context *context, uint32_t component, const void *from,
                   const void *to, edit_list *edits) {
    uint32_t head = edits->count;
    if (edit_between(context, context->schema->components.at[component].type, from, to, component,
                     edits) &&
        group_finish(context, edits, head))
        return true;
    edits->count = head;
    return false;
}

bool group_of_name(heap *heap, Name name, bool resets, edit_list *edits) {
    edit group[] = {{.operand.nested = 2, .key = KIN_ID_Name, .resets = resets, .is_head = true},
                    {.operand.small = 0, .key = NAME_TEXT_LEAF, .op = EDIT_SET},
                    {.operand.small = 0, .key = NAME_PLURAL_LEAF, .op = EDIT_SET}};
    store_u32(&group[1].operand.small, name.text.bits);
    store_u32(&group[2].operand.small, name.plural.bits);
    return edit_copy(heap, edits, group);
}

static COLD void not_a_component(reading *reading, const json_node *node, const component *edited) {
    if (json_type_of(node) == JSON_BOOL || edited->type->field_count == 0)
        reading_unwanted(reading, node, edited->name,
                         "{} to add the component or null to remove it");
    else
        reading_wanted_object(reading, node, edited->name, &edited->type->names);
}

void group_read(reading *reading, uint32_t component, const json_node *node, edit_list *edits) {
    const struct component *edited = &reading->context.schema->components.at[component];
    uint32_t head = edits->count, errors = reading_errors(reading);
    if (json_type_of(node) == JSON_OBJECT)
        edit_read(reading, node, edited->type, TRAIL_START(edited->name), component, edits);
    else
        edit_open(reading->context.heap, edits, component, NOWHERE);
    if (edits->count == head) return;

    if (json_type_of(node) == JSON_NULL)
        edits->at[head].op = EDIT_REMOVE;
    else if (json_type_of(node) != JSON_OBJECT)
        not_a_component(reading, node, edited);
    else if (edits->at[head].resets) /* no writer spells it so, and an entry could not keep it */
        reading_error(reading, reading_at(reading, node),
                      "%s: \"$reset\" is for a field, not for a whole component", edited->name);
    edits->at[head].at =
        json_key_of(node) ? reading_key_at(reading, node) : reading_at(reading, node);
    edits->at[head].misread = reading_errors(reading) != errors;
    if (!group_finish(&reading->context, edits, head)) edits->count = head;
}

/* ---- Using them ------------------------------------------------------------------------------ */

bool group_apply(const editor *editor, const edit *head, void *value) {
    const component *edited = component_of(editor->context, head);
    return edit_apply_to_child(editor, head, edited->type, edited->type->initial,
                               TRAIL_START(edited->name), value);
}

bool group_apply_within_bounds(const editor *editor, const edit *head, void *value) {
    if (!group_apply(editor, head, value)) return false;
    bool ok = true;
    NESTED_EACH(change, head) {
        const leaf *leaf = &component_of(editor->context, head)->leaves[change->key];
        message why;
        if (value_in_bounds(editor->context, leaf->type, (char *)value + leaf->offset, leaf->path,
                            &why))
            continue;
        if (editor->complain) editor->complain(editor->user, SEVERITY_ERROR, change, why.text);
        ok = false;
    }
    return ok;
}

uint32_t groups_batch_length(const edit *edits, uint32_t count) {
    uint64_t seen[KIN_MAX_COMPONENTS / 64] = {0};
    for (const edit *head = edits; head < edits + count; head = edit_after(head)) {
        uint64_t *word = &seen[head->key / 64], bit = (uint64_t)1 << head->key % 64;
        if (*word & bit) return (uint32_t)(head - edits);
        *word |= bit;
    }
    return count;
}

static void write_resets(writing *writing, const edit *edits, uint32_t count) {
    bool any = false;
    for (const edit *head = edits; head < edits + count; head = edit_after(head)) {
        if (!head->resets) continue;
        if (!any) {
            json_key(writing->json, "reset");
            json_begin_array(writing->json);
            any = true;
        }
        json_string(writing->json, component_of(&writing->context, head)->name);
    }
    if (any) json_end_array(writing->json);
}

void groups_write(writing *writing, const edit *edits, uint32_t count, bool resets) {
    if (resets) write_resets(writing, edits, count);
    for (const edit *head = edits; head < edits + count; head = edit_after(head)) {
        const component *edited = component_of(&writing->context, head);
        json_key(writing->json, edited->name);
        edit_write(writing, edited->type, head);
    }
}
