/* Whether a value is sound, and whether it keeps to its bounds. */
#include "schema/scalar.h"
#include "schema/snippet.h"
#include "schema/trail.h"

#include <inttypes.h>

typedef bool check_fn(const value_context *context, const type *type, const void *value,
                      const trail *at, message *message);

/* Applies a check to each field of a record, or to each element of an array or a list. */
static inline bool check_parts(check_fn *check, const value_context *context, const type *type,
                               const char *value, const trail *at, message *message) {
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++)
            if (!check(context, type->fields[i].type, value + type->fields[i].offset,
                       TRAIL_FIELD(at, type->names.at[i]), message))
                return false;
        return true;
    }
    list_view list = value_items(context->interner, type, value);
    for (uint32_t i = 0; i < list.count; i++)
        if (!check(context, type->element, list_item(list, i), TRAIL_ITEM(at, i), message))
            return false;
    return true;
}

static bool check_text(const interner *interner, kin_text text, const trail *at, message *message) {
    size_t size = interned_string_size(interner, text);
    if (text.bits && size == 0)
        return trail_message(message, at, "wanted text, found the stale or forged handle %" PRIu32,
                             text.bits);
    if (size > KIN_MAX_TEXT)
        return trail_message(message, at, "wanted at most %d bytes of text, found %zu",
                             KIN_MAX_TEXT, size);
    return true;
}

static COLD bool check_json(const value_context *context, kin_text text, const trail *at,
                            message *message) {
    if (!check_text(context->interner, text, at, message)) return false;
    snippet parsed;
    struct message why;
    bool valid =
        snippet_open_field(&parsed, context->heap, interned_string(context->interner, text),
                           interned_string_size(context->interner, text), &why);
    snippet_close(&parsed);
    return valid || trail_message(message, at, "%s", why.text);
}

static bool check_list(const interner *interner, const type *element, kin_list handle,
                       const trail *at, message *message) {
    if (!handle.bits) return true;
    list_view list = interned_items(interner, handle);
    if (list.count == 0)
        return trail_message(
            message, at, "wanted a list, found the stale or forged handle %" PRIu32, handle.bits);
    if (list.item_size != element->size)
        return trail_message(message, at,
                             "wanted a list of %s, of %" PRIu32
                             " bytes each, found elements of %" PRIu32,
                             type_tag_name(element->tag), element->size, list.item_size);
    if (!list_fits(element, list.count))
        return trail_message(message, at, "wanted at most %" PRIu32 " elements, found %" PRIu32,
                             list_limit(element), list.count);
    return true;
}

static bool is_sound(const value_context *context, const type *type, const void *value,
                     const trail *at, message *message) {
    if (!type_needs_check(type)) return true;
    if (type->tag == TYPE_RECORD || type->tag == TYPE_ARRAY)
        return check_parts(is_sound, context, type, value, at, message);
    if (type->tag == TYPE_BOOL) {
        uint8_t byte = *(const uint8_t *)value;
        return byte <= 1 ||
               trail_message(message, at, "wanted true or false, found the byte %d", byte);
    }

    uint32_t bits = load_u32(value);
    switch (type->tag) {
    case TYPE_ENUM:
        return bits < type->names.count ||
               trail_message(message, at, "wanted an enum value below %" PRIu32 ", found %" PRIu32,
                             type->names.count, bits);
    case TYPE_PROTO:
        return !bits || context_proto_id(context, (kin_proto){bits}) ||
               trail_message(message, at,
                             "wanted a prototype, found the stale or forged handle %" PRIu32, bits);
    case TYPE_TEXT: return check_text(context->interner, (kin_text){bits}, at, message);
    case TYPE_JSON: return !bits || check_json(context, (kin_text){bits}, at, message);
    default:
        return check_list(context->interner, type->element, (kin_list){bits}, at, message) &&
               (!type_needs_check(type->element) ||
                check_parts(is_sound, context, type, value, at, message));
    }
}

bool value_check(const value_context *context, const type *type, const void *value,
                 const char *what, message *message) {
    return is_sound(context, type, value, TRAIL_START(what), message);
}

static bool is_at_most(const type *type, const void *a, const void *b) {
    if (type_is_signed(type)) return load_signed(type, a) <= load_signed(type, b);
    if (type_is_integer(type)) return load_unsigned(type, a) <= load_unsigned(type, b);
    return load_real(type, a) <= load_real(type, b);
}

static COLD bool past_bound(const value_context *context, const type *type, const void *value,
                            bool low, const trail *at, message *message) {
    return trail_message(message, at, "wanted at %s %s, found %s", low ? "least" : "most",
                         value_excerpt(context, type, low ? type->min : type->max).text,
                         value_excerpt(context, type, value).text);
}

static bool is_in_bounds(const value_context *context, const type *type, const void *value,
                         const trail *at, message *message) {
    if (!type->bounded) return true;
    if (type_is_number(type)) {
        if (type->min && !is_at_most(type, type->min, value))
            return past_bound(context, type, value, true, at, message);
        if (type->max && !is_at_most(type, value, type->max))
            return past_bound(context, type, value, false, at, message);
        return true;
    }
    if (type->tag != TYPE_PROTO)
        return check_parts(is_in_bounds, context, type, value, at, message);

    kin_proto proto = {load_u32(value)};
    if (!proto.bits || !context->descends) return true;
    const char *id = context_proto_id(context, proto);
    if (id && context->descends(context->user, proto, type->ancestor)) return true;
    return trail_message(message, at, "wanted a descendant of \"%s\", found %s", type->ancestor,
                         id ? value_excerpt(context, type, value).text
                            : "a stale or forged handle");
}

bool value_in_bounds(const value_context *context, const type *type, const void *value,
                     const char *what, message *message) {
    return is_in_bounds(context, type, value, TRAIL_START(what), message);
}
