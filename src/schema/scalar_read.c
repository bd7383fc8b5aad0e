/* Single values from JSON. Each reader takes a well-formed value without spelling out its trail. */
#include "schema/scalar.h"
#include "schema/snippet.h"
#include "schema/value_read.h"

#include <math.h>
#include <stdio.h>

COLD bool value_unwanted(reading *reading, const json_node *node, const trail *at,
                         const char *wanted) {
    return reading_unwanted(reading, node, trail_spell(at).text, wanted);
}

json_text numeral_of(const reading *reading, const json_node *node) {
    if (json_type_of(node) == JSON_NUMBER) return json_text_of(&reading->json->tree, node);
    const char *string = json_string_of(node);
    return string ? (json_text){string, strlen(string)} : (json_text){"", 0};
}

static bool read_bool(reading *reading, const json_node *node, const trail *at, void *value) {
    bool truth = json_is_true(node);
    if (json_type_of(node) != JSON_BOOL &&
        !reading_bool(reading, node, trail_spell(at).text, &truth))
        return false;
    *(uint8_t *)value = truth;
    return true;
}

static bool read_integer(reading *reading, const json_node *node, const type *type, const trail *at,
                         void *value) {
    json_text text = numeral_of(reading, node);
    number parsed;
    if (number_parse(text.bytes, text.size, &parsed) && store_integer(type, parsed, value))
        return true;
    return value_unwanted(reading, node, at, range_of(type).text);
}

static bool read_real(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    json_text text = numeral_of(reading, node);
    number parsed;
    if (number_parse(text.bytes, text.size, &parsed)) {
        double real = type->tag == TYPE_F32 ? number_parse_f32(text.bytes, text.size) : parsed.real;
        if (!isfinite(real)) return value_unwanted(reading, node, at, range_of(type).text);
        return store_real(type, real, value);
    }
    const char *word = json_string_of(node);
    if (word && strcmp(word, "NaN") == 0) return store_real(type, NAN, value);
    if (word && strcmp(word, "Infinity") == 0) return store_real(type, INFINITY, value);
    if (word && strcmp(word, "-Infinity") == 0) return store_real(type, -INFINITY, value);
    return value_unwanted(reading, node, at, "a number");
}

static bool store_text(reading *reading, const char *bytes, size_t size, void *value) {
    kin_text text = intern_text(reading->context.interner, bytes, size);
    if (size && !text.bits) return false;
    store_u32(value, text.bits);
    return true;
}

static bool read_text(reading *reading, const json_node *node, const trail *at, void *value) {
    const char *string = json_string_of(node);
    size_t size = string ? strlen(string) : 0;
    if (string && size <= KIN_MAX_TEXT) return store_text(reading, string, size, value);
    reading_string(reading, node, trail_spell(at).text); /* for its message */
    return false;
}

static bool read_json(reading *reading, const json_node *node, const trail *at, void *value) {
    if (json_type_of(node) == JSON_NULL) return store_text(reading, "", 0, value);
    message why;
    const json_node *culprit;
    if (json_field_takes(reading->context.heap, reading->json, node, &why, &culprit)) {
        json_text compact = json_text_of(&reading->json->tree, node);
        return store_text(reading, compact.bytes, compact.size, value);
    }
    if (!why.text[0]) return false;
    position place = culprit ? reading_key_at(reading, culprit) : reading_at(reading, node);
    return reading_error(reading, place, "%s: %s", trail_spell(at).text, why.text);
}

/* Returns what follows the digits; NULL if there are none, or if they exceed `max`. */
static const char *parse_digits(const char *text, uint64_t max, uint64_t *value) {
    const char *next = text;
    for (*value = 0; *next >= '0' && *next <= '9'; next++) {
        *value = *value * 10 + (uint64_t)(*next - '0');
        if (*value > max) return NULL;
    }
    return next == text ? NULL : next;
}

static bool read_entity(reading *reading, const json_node *node, const trail *at, void *value) {
    kin_entity entity = KIN_NO_ENTITY;
    if (json_type_of(node) != JSON_NULL) {
        const char *text = json_string_of(node);
        uint64_t uid = 0, slot = 0;
        const char *rest = text && *text == '@'
                               ? parse_digits(text + 1, UINT64_MAX >> KIN_SLOT_BITS_, &uid)
                               : NULL;
        bool has_slot = rest && *rest == ':';
        if (has_slot) rest = parse_digits(rest + 1, KIN_SLOT_MASK_, &slot);
        if (!rest || *rest)
            return value_unwanted(reading, node, at, "an entity such as \"@17\", or null");

        if (has_slot)
            entity.bits = uid << KIN_SLOT_BITS_ | slot;
        else if (reading->find_entity)
            entity = reading->find_entity(reading->user, uid);
        if (!has_slot && !entity.bits)
            return reading_error(reading, reading_at(reading, node), "%s: there is no entity %s",
                                 trail_spell(at).text, text);
    }
    memcpy(value, &entity, sizeof entity);
    return true;
}

/* reading_name() for a name that is not in the set as it stands. */
static COLD uint32_t near_name(reading *reading, const json_node *node, const names *set,
                               const trail *at, const char *noun) {
    char described[sizeof(trail_text) + 16];
    snprintf(described, sizeof described, "%s %s", trail_spell(at).text, noun);
    return reading_name(reading, reading_at(reading, node), json_string_of(node), set, described);
}

static bool read_name(reading *reading, const json_node *node, const names *set, const trail *at,
                      const char *noun, void *value) {
    uint32_t found = names_find(set, json_string_of(node));
    if (found == NOT_FOUND) found = near_name(reading, node, set, at, noun);
    if (found == NOT_FOUND) return false;
    store_u32(value, found);
    return true;
}

static bool read_proto(reading *reading, const json_node *node, const trail *at, void *value) {
    if (json_type_of(node) == JSON_NULL) {
        store_u32(value, 0);
        return true;
    }
    const names *ids = reading->context.prototypes;
    if (!ids) return value_unwanted(reading, node, at, "null");
    if (!json_string_of(node)) return value_unwanted(reading, node, at, "a prototype's id or null");
    return read_name(reading, node, ids, at, "prototype", value);
}

static COLD bool not_an_enum(reading *reading, const json_node *node, const type *type,
                             const trail *at) {
    char wanted[160];
    snprintf(wanted, sizeof wanted, "the name of a value, such as \"%.100s\"",
             type->names.count ? type->names.at[0] : "");
    return value_unwanted(reading, node, at, wanted);
}

bool scalar_read(reading *reading, const json_node *node, const type *type, const trail *at,
                 void *value) {
    switch (type->tag) {
    case TYPE_BOOL: return read_bool(reading, node, at, value);
    case TYPE_F32:
    case TYPE_F64: return read_real(reading, node, type, at, value);
    case TYPE_TEXT: return read_text(reading, node, at, value);
    case TYPE_JSON: return read_json(reading, node, at, value);
    case TYPE_ENTITY: return read_entity(reading, node, at, value);
    case TYPE_PROTO: return read_proto(reading, node, at, value);
    case TYPE_ENUM:
        if (!json_string_of(node)) return not_an_enum(reading, node, type, at);
        return read_name(reading, node, &type->names, at, "value", value);
    default: return read_integer(reading, node, type, at, value);
    }
}
