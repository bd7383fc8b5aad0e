#include "cli/type_words.h"

#include <inttypes.h>

void type_describe(buffer *out, const value_context *context, const type *type) {
    const char *doc = type->doc;
    buffer_add_string(out, type_spell(type).text);
    for (int depth = 0; depth < KIN_MAX_TYPE_DEPTH && type_element(type); depth++)
        type = type_element(type);
    if (type->min)
        buffer_printf(out, ", at least %s", value_excerpt(context, type, type->min).text);
    if (type->max) buffer_printf(out, ", at most %s", value_excerpt(context, type, type->max).text);
    if (type->ancestor) buffer_printf(out, ", a descendant of %s", type->ancestor);
    for (uint32_t i = 0; i < type->names.count; i++)
        buffer_printf(out, "%s%s", i ? ", " : ": ", type->names.at[i]);
    if (doc) buffer_printf(out, ". %s", doc);
}
