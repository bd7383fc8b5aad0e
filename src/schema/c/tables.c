#include "schema/c/tables.h"

#include <string.h>

c_word c_next_argument(const char **text) {
    const char *start = *text + strspn(*text, " "), *end = start;
    /* As for the preprocessor, a comma in parentheses does not end an argument. */
    for (int depth = 0; *end && (*end != ',' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    *text = *end ? end + 1 + strspn(end + 1, " ") : end;
    while (end > start && end[-1] == ' ') end--;
    return (c_word){start, (size_t)(end - start)};
}

static bool word_is(c_word word, const char *string) {
    return strncmp(string, word.bytes, word.size) == 0 && string[word.size] == '\0';
}

static uint32_t c_find_tag(c_word word) {
    if (word_is(word, "_Bool")) return TYPE_BOOL; /* `bool`, after another macro has expanded it */
    for (uint32_t tag = 0; tag <= TYPE_LIST; tag++)
        if (word_is(word, type_tag_name((type_tag)tag))) return tag;
    return NOT_FOUND;
}

size_t c_size_of(const kin_member_ *members) {
    while (members->text) members++;
    return members->size;
}

static void set_declared_base(c_field *field, type_tag tag, const kin_member_ *members) {
    field->base_known = true;
    field->base_tag = tag;
    field->base_members = members;
    field->base_size = c_size_of(members);
}

/* A component is a struct like any other, so it can serve as a record. */
static void find_declared_base(const kin_schema *tables, c_field *field) {
    static const kin_member_ name_members[] = {
        {"text", "text", offsetof(Name, text), sizeof(kin_text)},
        {"text", "plural", offsetof(Name, plural), sizeof(kin_text)},
        {"text", "description", offsetof(Name, description), sizeof(kin_text)},
        {NULL, NULL, 0, sizeof(Name)}};
    if (word_is(field->base_name, "Name")) set_declared_base(field, TYPE_RECORD, name_members);

    for (const kin_declaration_ *row = tables->declarations_;
         row->sort != KIN_END_ && !field->base_known; row++) {
        const char *text = row->text;
        c_word name = c_next_argument(&text);
        if (row->sort != KIN_KIND_ && name.size == field->base_name.size &&
            memcmp(name.bytes, field->base_name.bytes, name.size) == 0)
            set_declared_base(field, row->sort == KIN_ENUM_ ? TYPE_ENUM : TYPE_RECORD,
                              row->members());
        field->base_named = field->base_known && row->sort != KIN_COMPONENT_;
    }
}

c_field c_field_of(const kin_schema *tables, const kin_member_ *row) {
    c_field field = {.options = row->text, .base_name = {row->type, strlen(row->type)}};
    field.name = c_next_argument(&field.options);
    uint32_t tag = c_find_tag(field.base_name);
    if (tag == NOT_FOUND) return field;

    field.tag = (type_tag)tag;
    if (tag >= TYPE_ENUM) field.base_name = c_next_argument(&field.options);
    if (tag == TYPE_ARRAY) c_next_argument(&field.options); /* the length may be any expression */

    uint32_t base_tag = c_find_tag(field.base_name);
    if (base_tag < TYPE_ENUM && tag != TYPE_ENUM && tag != TYPE_RECORD) {
        type plain = type_of_tag((type_tag)base_tag);
        field.base_known = true;
        field.base_tag = plain.tag;
        field.base_size = plain.size;
    } else {
        find_declared_base(tables, &field);
    }
    return field;
}
