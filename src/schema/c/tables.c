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

bool c_word_is(c_word word, const char *string) {
    return strncmp(string, word.bytes, word.size) == 0 && string[word.size] == '\0';
}

/* The tag among `tags` that has this name, or TYPE_TAGS. */
static type_tag c_find_tag(c_word word, uint32_t tags) {
    /* This is `bool`, after another macro has expanded it. */
    if (c_word_is(word, "_Bool")) word = (c_word){"bool", strlen("bool")};
    for (type_tag tag = 0; tag < TYPE_TAGS; tag++)
        if (TYPE_BIT(tag) & tags && c_word_is(word, type_tag_name(tag))) return tag;
    return TYPE_TAGS;
}

#define C_PLAIN (TYPE_BIT(TYPE_ENUM) - 1)
#define C_SPARE (TYPE_BIT(TYPE_DICE) | TYPES_ID) /* a game may have its own of these names */
#define C_HANDLES (TYPES_BOXED - TYPE_BIT(TYPE_LIST))
#define C_SHAPED (TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_RECORD))

size_t c_size_of(const kin_member_ *members) {
    while (members->text) members++;
    return members->size;
}

c_declared c_declared_in(const kin_declaration_ *row) {
    const char *form = row->sort == KIN_ENUM_ ? "enum" : "record";
    c_declared declared = {.arguments = row->text};
    declared.form = c_next_argument(row->sort == KIN_TYPE_ ? &declared.arguments : &form);
    declared.name = c_next_argument(&declared.arguments);
    declared.tag = c_find_tag(declared.form, C_SHAPED | C_HANDLES | TYPE_BIT(TYPE_VARIANT));
    return declared;
}

static c_type c_built_in(c_word name, c_word word, uint32_t tags) {
    type_tag tag = c_find_tag(word, tags);
    if (tag == TYPE_TAGS) return (c_type){name, C_UNKNOWN, .tag = tag};
    return (c_type){name, C_BUILT_IN, tag, .size = type_of_tag(tag).size};
}

static c_type c_find_declared(const kin_schema *tables, c_word name) {
    static const kin_member_ name_members[] = {
        {"text", "text", offsetof(Name, text), sizeof(kin_text)},
        {"text", "plural", offsetof(Name, plural), sizeof(kin_text)},
        {"text", "description", offsetof(Name, description), sizeof(kin_text)},
        {NULL, NULL, 0, sizeof(Name)}};
    if (c_word_is(name, "Name") || c_word_is(name, "kin_Name"))
        return (c_type){name, C_COMPONENT, TYPE_RECORD, name_members, sizeof(Name)};

    for (; tables; tables = c_base_module(tables))
        for (const kin_declaration_ *row = tables->declarations_; row->sort != KIN_END_; row++) {
            if (row->sort == KIN_KIND_ || row->sort > KIN_TYPE_) continue;
            const char *text = row->text;
            if (row->sort == KIN_TYPE_) c_next_argument(&text);
            c_word own = c_next_argument(&text);
            if (own.size != name.size || memcmp(own.bytes, name.bytes, name.size) != 0) continue;
            type_tag tag = c_declared_in(row).tag;
            return (c_type){
                name, row->sort == KIN_COMPONENT_ ? C_COMPONENT : C_NAMED, tag, row->members(),
                TYPE_BIT(tag) & C_HANDLES ? sizeof(kin_list) : c_size_of(row->members())};
        }
    return (c_type){name, C_UNKNOWN, .tag = TYPE_TAGS};
}

static c_type c_find_type(const kin_schema *tables, c_word name) {
    c_type found = c_built_in(name, name, C_PLAIN);
    if (!found.source) found = c_find_declared(tables, name);
    if (found.source) return found;
    size_t prefix = strncmp(name.bytes, "kin_", 4) == 0 ? 4 : 0;
    return c_built_in(name, (c_word){name.bytes + prefix, name.size - prefix}, C_SPARE);
}

/* `containers` are the forms that may stand here. */
static c_field c_read_field(const kin_schema *tables, c_word form, c_word name,
                            const char *arguments, uint32_t containers) {
    c_field field = {name, c_find_tag(form, containers), .options = arguments};
    if (field.container == TYPE_MAP)
        field.key = c_find_type(tables, c_next_argument(&field.options));
    if (field.container != TYPE_TAGS)
        field.base = c_find_type(tables, c_next_argument(&field.options));
    else if (c_find_tag(form, C_SHAPED) != TYPE_TAGS)
        field.base = c_find_declared(tables, c_next_argument(&field.options));
    else
        field.base = c_find_type(tables, form);
    /* The length may be any expression. */
    if (field.container == TYPE_ARRAY) c_next_argument(&field.options);
    return field;
}

c_field c_field_of(const kin_schema *tables, const kin_member_ *row) {
    const char *arguments = row->text;
    c_word name = c_next_argument(&arguments);
    return c_read_field(tables, (c_word){row->type, strlen(row->type)}, name, arguments,
                        TYPE_BIT(TYPE_ARRAY) | TYPE_BIT(TYPE_LIST));
}

c_field c_declared_as_field(const kin_schema *tables, c_declared declared) {
    return c_read_field(tables, declared.form, declared.name, declared.arguments,
                        TYPE_BIT(TYPE_ARRAY) | TYPES_BOXED);
}
