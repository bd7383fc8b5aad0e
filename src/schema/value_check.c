/* Whether a value is sound, and whether it keeps to its bounds. */
#include "schema/scalar.h"
#include "schema/snippet.h"
#include "schema/trail.h"

#include <inttypes.h>

typedef bool check_fn(const domain *domain, const type *type, const void *value, const trail *at,
                      fault *fault);

/* Applies a check to each field of a record, or to each element of an array or a list. */
static inline bool check_parts(check_fn *check, const domain *domain, const type *type,
                               const char *value, const trail *at, fault *fault) {
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++)
            if (!check(domain, type->fields[i].type, value + type->fields[i].offset,
                       TRAIL_FIELD(at, type->names.at[i]), fault))
                return false;
        return true;
    }
    list_view list = value_items(domain->pool, type, value);
    for (uint32_t i = 0; i < list.count; i++)
        if (!check(domain, type->element, list_item(list, i), TRAIL_ITEM(at, i), fault))
            return false;
    return true;
}

static bool check_text(const pool *pool, kin_text text, const trail *at, fault *fault) {
    size_t size = pool_string_size(pool, text);
    if (text.bits && size == 0)
        return trail_fault(fault, at, "wanted text, found the stale or forged handle %" PRIu32,
                           text.bits);
    if (size > KIN_MAX_TEXT)
        return trail_fault(fault, at, "wanted at most %d bytes of text, found %zu", KIN_MAX_TEXT,
                           size);
    return true;
}

static COLD bool check_json(const domain *domain, kin_text text, const trail *at, fault *fault) {
    if (!check_text(domain->pool, text, at, fault)) return false;
    snippet parsed;
    flaw why;
    bool valid = snippet_open_field(&parsed, domain->heap, pool_string(domain->pool, text),
                                    pool_string_size(domain->pool, text), &why);
    snippet_close(&parsed);
    return valid || trail_fault(fault, at, "%s", why.text);
}

static bool check_list(const pool *pool, const type *element, kin_list handle, const trail *at,
                       fault *fault) {
    if (!handle.bits) return true;
    list_view list = pool_items(pool, handle);
    if (list.count == 0)
        return trail_fault(fault, at, "wanted a list, found the stale or forged handle %" PRIu32,
                           handle.bits);
    if (list.item_size != element->size)
        return trail_fault(
            fault, at, "wanted a list of %s, of %" PRIu32 " bytes each, found elements of %" PRIu32,
            type_tag_name(element->tag), element->size, list.item_size);
    if (!list_fits(element, list.count))
        return trail_fault(fault, at, "wanted at most %" PRIu32 " elements, found %" PRIu32,
                           list_limit(element), list.count);
    return true;
}

static bool is_sound(const domain *domain, const type *type, const void *value, const trail *at,
                     fault *fault) {
    if (!type_needs_check(type)) return true;
    if (type->tag == TYPE_RECORD || type->tag == TYPE_ARRAY)
        return check_parts(is_sound, domain, type, value, at, fault);
    if (type->tag == TYPE_BOOL) {
        uint8_t byte = *(const uint8_t *)value;
        return byte <= 1 || trail_fault(fault, at, "wanted true or false, found the byte %d", byte);
    }

    uint32_t bits = load_u32(value);
    switch (type->tag) {
    case TYPE_ENUM:
        return bits < type->names.count ||
               trail_fault(fault, at, "wanted an enum value below %" PRIu32 ", found %" PRIu32,
                           type->names.count, bits);
    case TYPE_PROTO:
        return !bits || domain_proto_id(domain, (kin_proto){bits}) ||
               trail_fault(fault, at,
                           "wanted a prototype, found the stale or forged handle %" PRIu32, bits);
    case TYPE_TEXT: return check_text(domain->pool, (kin_text){bits}, at, fault);
    case TYPE_JSON: return !bits || check_json(domain, (kin_text){bits}, at, fault);
    default:
        return check_list(domain->pool, type->element, (kin_list){bits}, at, fault) &&
               (!type_needs_check(type->element) ||
                check_parts(is_sound, domain, type, value, at, fault));
    }
}

bool value_check(const domain *domain, const type *type, const void *value, const char *what,
                 fault *fault) {
    return is_sound(domain, type, value, TRAIL_START(what), fault);
}

static bool is_at_most(const type *type, const void *a, const void *b) {
    if (type_is_signed(type)) return load_signed(type, a) <= load_signed(type, b);
    if (type_is_integer(type)) return load_unsigned(type, a) <= load_unsigned(type, b);
    return load_real(type, a) <= load_real(type, b);
}

static COLD bool past_bound(const domain *domain, const type *type, const void *value, bool low,
                            const trail *at, fault *fault) {
    return trail_fault(fault, at, "wanted at %s %s, found %s", low ? "least" : "most",
                       value_excerpt(domain, type, low ? type->min : type->max).text,
                       value_excerpt(domain, type, value).text);
}

static bool is_in_bounds(const domain *domain, const type *type, const void *value, const trail *at,
                         fault *fault) {
    if (!type->bounded) return true;
    if (type_is_number(type)) {
        if (type->min && !is_at_most(type, type->min, value))
            return past_bound(domain, type, value, true, at, fault);
        if (type->max && !is_at_most(type, value, type->max))
            return past_bound(domain, type, value, false, at, fault);
        return true;
    }
    if (type->tag != TYPE_PROTO) return check_parts(is_in_bounds, domain, type, value, at, fault);

    kin_proto proto = {load_u32(value)};
    if (!proto.bits || !domain->descends) return true;
    const char *id = domain_proto_id(domain, proto);
    if (id && domain->descends(domain->user, proto, type->ancestor)) return true;
    return trail_fault(fault, at, "wanted a descendant of \"%s\", found %s", type->ancestor,
                       id ? value_excerpt(domain, type, value).text : "a stale or forged handle");
}

bool value_in_bounds(const domain *domain, const type *type, const void *value, const char *what,
                     fault *fault) {
    return is_in_bounds(domain, type, value, TRAIL_START(what), fault);
}
