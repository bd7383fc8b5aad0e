/* References to prototypes and to entities. */
#include "type/roll.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Prototypes ------------------------------------------------------------------------------ */

static const char *spell_proto(const value_context *context, const type *type, const void *value,
                               short_text *space) {
    (void)type, (void)space;
    return context_proto_id(context, (kin_proto){load_u32(value)});
}

static bool parse_proto(const value_context *context, const type *type, const char *word,
                        void *value) {
    (void)type;
    uint32_t number = names_find(context->prototypes, word);
    if (number != NOT_FOUND) store_u32(value, number);
    return number != NOT_FOUND;
}

static bool read_proto(reading *reading, const json_node *node, const type *type, const trail *at,
                       void *value) {
    if (json_type_of(node) == JSON_NULL) return memset(value, 0, sizeof(kin_proto));
    const char *id = json_string_of(node);
    if (!id) return value_unwanted(reading, node, at, "a prototype's id or null");
    return parse_proto(&reading->context, type, id, value) ||
           reading_near_name(reading, id, reading_at(reading, node), type, at, "prototype", value);
}

static bool check_proto(const value_context *context, const type *type, const void *value,
                        const trail *at, message *why) {
    return !load_u32(value) || spell_proto(context, type, value, NULL) ||
           trail_message(why, at, "wanted a prototype, found the stale or forged handle %" PRIu32,
                         load_u32(value));
}

static bool check_ancestor(const value_context *context, const type *type, const void *value,
                           const trail *at, message *why) {
    kin_proto proto = {load_u32(value)};
    if (!proto.bits || !context->descends) return true;
    const char *id = context_proto_id(context, proto);
    if (id && context->descends(context->user, proto, type->ancestor)) return true;
    return trail_message(why, at, "wanted a descendant of \"%s\", found %s", type->ancestor,
                         id ? value_excerpt(context, type, value).text
                            : "a stale or forged handle");
}

static bool convert_proto(converter *converter, const conversion *plan, const void *old,
                          void *value) {
    if (plan->from->tag != TYPE_PROTO) return conversion_refuse_unrelated(converter, plan, old);
    kin_proto proto = {load_u32(old)};
    if (proto.bits) {
        if (!context_proto_id(&converter->from, proto))
            return conversion_refuse_wild(converter, plan);
        if (!converter->follow(converter->user, plan->to, &proto)) return false;
        converter->gone = converter->removing && !proto.bits;
        if (converter->gone) return false;
    }
    store_u32(value, proto.bits);
    return true;
}

const type_ops *proto_ops(void) {
    static const type_ops ops = {
        .options = OPTION_OF,
        .nullable = true,
        .read = read_proto,
        .write = write_spelt,
        .read_verbatim = read_spelt_verbatim,
        .check = check_proto,
        .check_bounds = check_ancestor,
        .spell = spell_proto,
        .parse = parse_proto,
        .convert = convert_proto,
    };
    return &ops;
}

/* ---- Entities -------------------------------------------------------------------------------- */

static kin_entity load_entity(const void *value) {
    kin_entity entity;
    memcpy(&entity, value, sizeof entity);
    return entity;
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

/* Anything after the @ but digits and a colon. */
static bool names_label(const char *text) {
    return text && *text == '@' && text[1 + strspn(text + 1, "0123456789:")];
}

static bool read_label_reference(reading *reading, const json_node *node, const char *label,
                                 void *value) {
    if (!reading_check_id(reading, reading_at(reading, node), label, "label")) return false;
    kin_entity entity =
        entity_of_label(intern_text(reading->context.interner, label, strlen(label)));
    reading->labels_named++;
    return label_of_entity(entity).bits && memcpy(value, &entity, sizeof entity);
}

static NOINLINE void write_label_reference(writing *writing, kin_text label) {
    char text[KIN_MAX_ID + 2];
    snprintf(text, sizeof text, "@%s", interned_string(writing->context.interner, label));
    json_string(writing->json, text);
}

static bool read_entity(reading *reading, const json_node *node, const type *type, const trail *at,
                        void *value) {
    if (json_type_of(node) == JSON_NULL) return memset(value, 0, type->size);
    const char *text = json_string_of(node);
    if (reading->in_legend && names_label(text))
        return read_label_reference(reading, node, text + 1, value);
    uint64_t uid = 0, slot = 0;
    const char *rest =
        text && *text == '@' ? parse_digits(text + 1, UINT64_MAX >> KIN_SLOT_BITS_, &uid) : NULL;
    bool has_slot = rest && *rest == ':';
    if (has_slot) rest = parse_digits(rest + 1, KIN_SLOT_MASK_, &slot);
    if (!rest || *rest)
        return value_unwanted(reading, node, at, "an entity such as \"@17\", or null");

    kin_entity entity = {has_slot ? uid << KIN_SLOT_BITS_ | slot : 0};
    if (!has_slot && reading->find_entity) entity = reading->find_entity(reading->user, uid);
    if (!has_slot && !entity.bits)
        return reading_error(reading, reading_at(reading, node), "%s: there is no entity %s",
                             trail_spell(at).text, text);
    return memcpy(value, &entity, sizeof entity);
}

static void write_reference(writing *writing, const type *type, const void *value) {
    (void)type;
    kin_entity entity = load_entity(value);
    if (!entity.bits) {
        json_null(writing->json);
        return;
    }
    if (writing->labels && label_of_entity(entity).bits) {
        write_label_reference(writing, label_of_entity(entity));
        return;
    }
    char text[2 * NUMBER_TEXT_SIZE] = "\"@";
    size_t size = 2;
    size += number_format_u64(kin_uid(entity), text + size);
    if (writing->slots) {
        text[size++] = ':';
        size += number_format_u64(kin_slot(entity), text + size);
    }
    text[size++] = '"';
    json_raw(writing->json, text, size);
}

static bool read_entity_verbatim(verbatim *text, const value_context *context, const type *type,
                                 void *value) {
    (void)context;
    uint64_t uid = 0, slot = 0;
    if (!verbatim_match(text, "null") &&
        !(verbatim_match(text, "\"@") && verbatim_natural(text, &uid) &&
          verbatim_match(text, ":") && verbatim_natural(text, &slot) && verbatim_match(text, "\"")))
        return false;
    return uid <= UINT64_MAX >> KIN_SLOT_BITS_ && slot <= KIN_SLOT_MASK_ &&
           memcpy(value, &(kin_entity){uid << KIN_SLOT_BITS_ | slot}, type->size);
}

static int compare_entities(const comparer *comparer, const type *type, const void *a,
                            const void *b) {
    if (!comparer->same_entity) return memcmp(a, b, type->size);
    return !comparer->same_entity(comparer->user, load_entity(a), load_entity(b));
}

static const type_ops reference_ops = {
    .nullable = true,
    .read = read_entity,
    .write = write_reference,
    .read_verbatim = read_entity_verbatim,
    .compare = compare_entities,
};

const type_ops *entity_ops(void) {
    return &reference_ops;
}

const type *entity_type(void) {
    static const type entity = {
        .ops = &reference_ops, .tag = TYPE_ENTITY, .size = sizeof(kin_entity)};
    return &entity;
}
