#include "type/wrap.h"

#include <inttypes.h>

const char *wrap_pattern(const interner *interner, const edit *edit) {
    return interned_string(interner, edit->operand.pattern);
}

bool wrap_counts(const interner *interner, const edit *edit) {
    return edit->op == EDIT_WRAP && strstr(wrap_pattern(interner, edit), "{n}");
}

NOINLINE bool wrap_read(reading *reading, const json_node *node, const type *type, const trail *at,
                        edit_list *edits) {
    if (json_type_of(node) != JSON_OBJECT) return edit_read_value(reading, node, type, at, edits);
    static const char *const keys[] = {"wrap"};
    const json_node *found[1];
    uint32_t errors = reading_errors(reading);
    reading_keys(reading, node, trail_spell(at).text, keys, 1, found);
    if (reading_errors(reading) != errors) return false;
    if (!found[0]) return value_unwanted(reading, node, at, "text, or {\"wrap\": \"flaming {}\"}");

    const trail *below = TRAIL_FIELD(at, keys[0]);
    edit change = {.at = reading_at(reading, node), .op = EDIT_WRAP};
    if (!value_read_at(reading, found[0], type, below, &change.operand.pattern)) return false;
    if (!strstr(wrap_pattern(reading->context.interner, &change), "{}"))
        return value_unwanted(reading, found[0], below, "text with {} where the old text goes");
    return vec_push(reading->context.heap, edits, change);
}

void wrap_write(writing *writing, const type *type, const edit *edit) {
    (void)type;
    json_begin_object(writing->json);
    json_key(writing->json, "wrap");
    json_string(writing->json, wrap_pattern(writing->context.interner, edit));
    json_end_object(writing->json);
}

/* It stops once the text is too long. */
static bool spell_wrapped(buffer *text, const char *pattern, const char *old, uint32_t times) {
    bool ok = true;
    while (ok && *pattern && text->size <= KIN_MAX_TEXT) {
        size_t taken = 0;
        if (strncmp(pattern, "{}", taken = 2) == 0)
            ok = buffer_add_string(text, old);
        else if (strncmp(pattern, "{n}", taken = 3) == 0)
            ok = buffer_printf(text, "%" PRIu32, times);
        else
            ok = buffer_add(text, pattern, taken = 1 + strcspn(pattern + 1, "{"));
        pattern += taken;
    }
    return ok;
}

bool wrap_apply(const editor *editor, const edit *edit, const type *type, const trail *at,
                void *value) {
    (void)type;
    interner *interner = editor->context->interner;
    const char *old = interned_string(interner, (kin_text){load_u32(value)});
    if (!*old) return true;

    buffer text = {.heap = editor->context->heap};
    kin_text wrapped = {0};
    if (spell_wrapped(&text, wrap_pattern(interner, edit), old, editor->repeats + 1)) {
        if (text.size > KIN_MAX_TEXT)
            edit_fails(editor, edit, at, "the wrap makes text of more than %d bytes", KIN_MAX_TEXT);
        else if (edit_spends(editor, edit, at, text.size))
            wrapped = intern_text(interner, text.bytes, text.size);
    }
    buffer_free(&text);
    if (wrapped.bits) store_u32(value, wrapped.bits);
    return wrapped.bits != 0;
}
