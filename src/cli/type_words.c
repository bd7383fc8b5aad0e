#include "cli/type_words.h"

#include <inttypes.h>

/* More names than this would bury the doc. */
enum { MOST_NAMES = 24 };

static const char *const family_words[] = {
    "bool", "i8",  "i16",  "i32",      "i64",     "u8",    "u16",   "u32",    "u64",
    "f32",  "f64", "text", "json",     "entity",  "proto", "enum",  "record", "array",
    "list", "set", "map",  "optional", "variant", "dice",  "table", "level"};
_Static_assert(COUNT_OF(family_words) == KIN_IS_LEVEL + 1, "a word for each kin_family");

static const char *word_for(const kin_type_info *info) {
    return *info->name ? info->name : family_words[info->family];
}

/* Returns the innermost type that it has spelt. A name ends the spelling, as it may recur. */
static kin_type spell_type(buffer *out, viewer *viewer, kin_type type) {
    const kin_type_info *info = &shape_of(viewer, type)->info;
    buffer_add_string(out, word_for(info));
    if (*info->name) buffer_printf(out, " (%s)", family_words[info->family]);
    if (*info->name || !info->of) return type;
    if (info->family == KIN_IS_MAP)
        buffer_printf(out, " from %s to ", word_for(&shape_of(viewer, info->key)->info));
    else if (info->family == KIN_IS_ARRAY)
        buffer_printf(out, " of %" PRIu32 " ", info->length);
    else
        buffer_add_string(out, " of ");
    return spell_type(out, viewer, info->of);
}

static void add_bound(buffer *out, viewer *viewer, const char *words, kin_value bound) {
    if (!bound.bytes) return;
    buffer_add_string(out, words);
    add_json(viewer, bound, out);
}

void type_describe(buffer *out, viewer *viewer, kin_type type) {
    const kin_type_info *outer = &shape_of(viewer, type)->info;
    type = spell_type(out, viewer, type);
    const shape *inner = shape_of(viewer, type);
    add_bound(out, viewer, ", at least ", (kin_value){type, inner->info.min});
    add_bound(out, viewer, ", at most ", (kin_value){type, inner->info.max});
    if (*inner->info.ancestor) buffer_printf(out, ", a descendant of %s", inner->info.ancestor);
    if (outer->required) buffer_add_string(out, ", required");
    const char *lead = inner->info.family <= KIN_IS_F64 ? ", in " : ": ";
    for (uint32_t i = 0; i < inner->info.member_count && i <= MOST_NAMES; i++)
        buffer_printf(out, "%s%s", i ? ", " : lead,
                      i < MOST_NAMES ? inner->members[i].name : "...");
    if (*outer->doc) buffer_printf(out, ". %s", outer->doc);
}
