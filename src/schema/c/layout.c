#include "schema/c/layout.h"

#include "schema/c/restate.h"
#include "schema/subject.h"

#include <string.h>

#define PACKING_ADVICE "; is a packing pragma or option in force?"

static bool check_member_place(subject *subject, const kin_member_ *row, const field *field) {
    return (row->offset == field->offset && row->size == field->type->size) ||
           reading_error(subject->reading, NOWHERE,
                         "wanted %u bytes at offset %u, found %zu at %zu" PACKING_ADVICE,
                         (unsigned)field->type->size, (unsigned)field->offset, row->size,
                         row->offset);
}

static bool check_struct_size(subject *subject, const kin_member_ *members, uint32_t size) {
    return c_size_of(members) == size ||
           reading_error(subject->reading, NOWHERE,
                         "wanted a struct of %u bytes, found one of %zu" PACKING_ADVICE,
                         (unsigned)size, c_size_of(members));
}

static bool check_record_layout(subject *subject, const kin_schema *tables,
                                const kin_member_ *members, const type *record) {
    bool same = true;
    for (uint32_t i = 0; same && i < record->field_count; i++) {
        const field *field = &record->fields[i];
        const c_field in_c = c_field_of(tables, &members[i]);
        size_t mark = subject_enter(subject, in_c.name.bytes, in_c.name.size);
        if (in_c.base.tag == TYPE_RECORD && in_c.container != TYPE_LIST)
            same = check_record_layout(subject, tables, in_c.base.members,
                                       in_c.container == TYPE_ARRAY ? type_element(field->type)
                                                                    : field->type);
        same = same && check_member_place(subject, &members[i], field);
        subject_leave(subject, mark);
    }
    return same && check_struct_size(subject, members, record->size);
}

static bool check_variant_layout(subject *subject, const kin_schema *tables,
                                 const kin_declaration_ *row, const type *variant) {
    const kin_member_ *places = row->members() + 1;
    const kin_declaration_ *cases = row + 1;
    bool same = true;
    for (uint32_t i = 0; same && i < variant->field_count; i++) {
        size_t mark = subject_enter(subject, cases[i].text, strlen(cases[i].text));
        same = check_record_layout(subject, tables, cases[i].members(), variant->fields[i].type) &&
               check_member_place(subject, &places[i], &variant->fields[i]);
        subject_leave(subject, mark);
    }
    return same && check_struct_size(subject, places, variant->size);
}

static bool check_entry_layout(subject *subject, const kin_member_ *members, const type *box) {
    for (uint32_t i = 0; i < box->field_count; i++)
        if (!check_member_place(subject, &members[i], &box->fields[i])) return false;
    return check_struct_size(subject, members, box->stride);
}

static const type *type_declared_by(const schema *schema, const kin_declaration_ *row, c_word word,
                                    buffer *name) {
    if (row->sort != KIN_COMPONENT_) {
        c_type_name(word, name);
        return schema_find_type(schema, buffer_string(name));
    }
    buffer_add(name, word.bytes, word.size);
    uint32_t number = names_find(&schema->component_names, buffer_string(name));
    return number == NOT_FOUND ? NULL : schema->components.at[number].type;
}

/* An enum's size is checked where it is used, and any other type is as its parts make it. */
void c_check_layout(reading *reading, const schema *schema, const kin_schema *tables,
                    const kin_declaration_ *row) {
    const c_declared declared = c_declared_in(row);
    buffer name = {.heap = schema->heap};
    const type *type = type_declared_by(schema, row, declared.name, &name);
    subject subject = subject_begin(reading, buffer_string(&name));
    if (type && !schema->heap->failed) {
        if (declared.tag == TYPE_RECORD)
            check_record_layout(&subject, tables, row->members(), type);
        else if (declared.tag == TYPE_VARIANT)
            check_variant_layout(&subject, tables, row, type);
        else if (TYPE_BIT(declared.tag) & TYPES_BOXED)
            check_entry_layout(&subject, row->members(), type);
    }
    subject_end(&subject);
    buffer_free(&name);
}
