/* Reading and writing integers, reals and text through paths, whatever the field's own type. */
#include "api/reflect.h"
#include "base/scratch.h"
#include "store/column.h"
#include "type/box.h"
#include "type/number.h"

#include <inttypes.h>
#include <stdio.h>

#define TYPES_NUMBERED (TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_PROTO))
#define TYPES_AS_INT (TYPES_NUMBER | TYPES_NUMBERED | TYPE_BIT(TYPE_BOOL) | TYPE_BIT(TYPE_ENTITY))
#define TYPES_AS_TEXT (TYPE_BIT(TYPE_TEXT) | TYPES_NUMBERED | TYPES_ID)

static const type *without_optional(const type *type) {
    return type->tag == TYPE_OPTIONAL ? type_element(type) : type;
}

/* route_follow(), and on into an optional, to a value of one of these types. */
static kin_status find_scalar(const kin_world *world, kin_subject subject, const kin_path *path,
                              uint32_t tags, path_cursor *end) {
    kin_status status = route_follow(world, subject, path, end);
    if (status != KIN_OK) return status;
    if (!type_is(without_optional(end->type), tags)) return KIN_ERR_VALUE;
    if (end->type->tag != TYPE_OPTIONAL) return KIN_OK;
    children within = value_children(world->interner, end->type, end->value);
    end->type = type_element(end->type);
    end->value = within.bytes;
    return within.rows ? KIN_OK : KIN_ERR_NOT_FOUND;
}

kin_status kin_path_get_int(const kin_world *world, kin_subject subject, const kin_path *path,
                            int64_t *value) {
    path_cursor end;
    kin_status status = find_scalar(world, subject, path, TYPES_AS_INT, &end);
    value = OR_UNWANTED(value, int64_t);
    *value = 0;
    if (status != KIN_OK) return status;
    if (end.type->tag == TYPE_ENTITY) {
        memcpy(value, end.value, sizeof *value);
    } else if (type_is(end.type, TYPES_NUMBERED)) {
        *value = load_u32(end.value);
    } else {
        type wide = {.tag = TYPE_I64, .size = sizeof *value};
        if (!store_number(&wide, load_number(end.type, end.value), value)) return KIN_ERR_VALUE;
    }
    return KIN_OK;
}

kin_status kin_path_get_real(const kin_world *world, kin_subject subject, const kin_path *path,
                             double *value) {
    path_cursor end;
    kin_status status = find_scalar(world, subject, path, TYPES_NUMBER, &end);
    if (value) *value = status == KIN_OK ? load_number(end.type, end.value).real : 0;
    return status;
}

kin_status kin_path_get_text(const kin_world *world, kin_subject subject, const kin_path *path,
                             const char **value) {
    path_cursor end;
    kin_status status = find_scalar(world, subject, path, TYPES_AS_TEXT, &end);
    value = OR_UNWANTED(value, const char *);
    *value = "";
    if (status != KIN_OK || value_is_null(end.type, end.value)) return status;
    value_context context = store_context(&world->state.store);
    const char *word = end.type->ops->spell(&context, end.type, end.value, NULL);
    if (word) *value = word;
    return word ? KIN_OK : KIN_ERR_VALUE;
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* Makes a value of `type`, in the eight bytes at `value`, from what a setter was given; or reports
 * why it cannot. */
typedef bool scalar_maker(kin_world *world, const char *what, const type *type, const void *given,
                          void *value);

static NOINLINE kin_status set_scalar(kin_world *world, kin_subject subject, const kin_path *path,
                                      scalar_maker *make, const void *given) {
    value_context context = store_context(&world->state.store);
    const type *wanted = NULL;
    uint64_t value = 0, inner = 0;
    if (!check_writable(world, subject, path, &wanted)) return world_finish(world);
    bool made = wanted->tag == TYPE_OPTIONAL
                    ? make(world, path->text, type_element(wanted), given, &inner) &&
                          box_store(&context, wanted, &inner,
                                    !value_is_null(type_element(wanted), &inner), &value)
                    : make(world, path->text, wanted, given, &value);
    if (made && check_typed_value(world, &(kin_value){type_handle(world, wanted), &value}, wanted,
                                  path->text))
        route_write(world, subject, path, &value);
    return world_finish(world);
}

static bool refuse_scalar(kin_world *world, const char *what, const type *type, const char *found) {
    return report_fail(&world->report, KIN_ERR_VALUE, "%s: wanted %s, found %s", what,
                       type_is(type, TYPES_NUMBER) ? range_of(type).text : type_spell(type).text,
                       found);
}

static bool make_from_int(kin_world *world, const char *what, const type *type, const void *given,
                          void *value) {
    const struct type wide = {.tag = TYPE_I64, .size = sizeof(int64_t)};
    int64_t integer = *(const int64_t *)given;
    if (type->tag == TYPE_ENTITY && !subject_is_proto((kin_subject)integer))
        return memcpy(value, given, sizeof integer);
    if (type_is(type, TYPES_NUMBERED) && integer >= 0 && integer <= UINT32_MAX) {
        store_u32(value, (uint32_t)integer);
        return true;
    }
    if (type_is(type, TYPES_NUMBER | TYPE_BIT(TYPE_BOOL)) &&
        store_number(type, load_number(&wide, given), value))
        return true;
    short_text found;
    snprintf(found.text, sizeof found.text, "%" PRId64, integer);
    return refuse_scalar(world, what, type, found.text);
}

static bool make_from_real(kin_world *world, const char *what, const type *type, const void *given,
                           void *value) {
    if (type_is(type, TYPES_NUMBER) &&
        store_number(type, number_from_real(*(const double *)given), value))
        return true;
    value_context context = store_context(&world->state.store);
    struct type real = type_of_tag(TYPE_F64);
    return refuse_scalar(world, what, type, value_excerpt(&context, &real, given).text);
}

static bool make_from_text(kin_world *world, const char *what, const type *type, const void *given,
                           void *value) {
    const char *word = given;
    if (!world_check_text(world, word, KIN_MAX_TEXT, what)) return false;
    if (!type_is(type, TYPES_AS_TEXT)) return refuse_scalar(world, what, type, "text");
    if (!*word && type->ops->nullable) return true;

    const state *state = &world->state;
    const names *known = type->tag == TYPE_ENUM    ? &type->names
                         : type->tag == TYPE_PROTO ? &state->store.proto_ids
                         : type->tag == TYPE_TABLE ? &state->catalog.table_ids
                         : type->tag == TYPE_LEVEL ? &state->catalog.map_ids
                                                   : NULL;
    if (known && names_find(known, word) == NOT_FOUND)
        return report_fail(&world->report, KIN_ERR_VALUE, "%s: unknown %s \"%s\"%s", what,
                           type->tag == TYPE_ENUM ? "value" : "id", word,
                           report_hint(&world->report, word, known, NULL).text);
    value_context context = store_context(&state->store);
    return type->ops->parse(&context, type, word, value);
}

static inline bool route_takes(const route *route, int64_t value) {
    return route->integer_size && value >= route->low && value <= route->high;
}

static inline void put_integer(const route *route, unsigned char *component, int64_t value) {
    unsigned char *field = component + route->offset;
    if (route->integer_size == 4)
        store_u32(field, (uint32_t)value);
    else if (route->integer_size == 1)
        *field = (uint8_t)value;
    else if (route->integer_size == 2)
        memcpy(field, &(uint16_t){(uint16_t)value}, 2);
    else
        memcpy(field, &value, 8);
}

/* The component, if a write to it is a plain store: the entity owns it, and no hook is to hear of
 * it. Else NULL. */
static inline unsigned char *plainly_owned(const store *store, kin_entity entity,
                                           uint32_t component) {
    uint32_t slot = kin_slot(entity);
    if (!store_alive(store, entity) || !store->head.columns[component].limit ||
        !(column_block(store, component, slot)->own & bit_of(slot)) ||
        (store->events && events_wanted(store->events, component)))
        return NULL;
    return column_value(store, component, slot);
}

static NOINLINE bool set_copy_with_integer(store *store, kin_entity entity, const route *route,
                                           int64_t value) {
    const void *present = store_get(store, entity, route->component);
    if (!present) return false;
    size_t size = store->storages[route->component].size;
    scratch memory;
    unsigned char *copy = scratch_take(store->heap, &memory, size);
    if (copy) {
        put_integer(route, memcpy(copy, present, size), value);
        store_set(store, kin_slot(entity), route->component, copy, OWNS_COPIED);
    }
    scratch_free(store->heap, &memory);
    return true;
}

bool route_try_integer(kin_world *world, kin_entity entity, const route *route, int64_t value) {
    if (!route_takes(route, value)) return false;
    unsigned char *own = plainly_owned(&world->state.store, entity, route->component);
    if (own) put_integer(route, own, value);
    return own || set_copy_with_integer(&world->state.store, entity, route, value);
}

static NOINLINE kin_status set_any_int(kin_world *world, kin_subject subject, const kin_path *path,
                                       int64_t value) {
    return set_scalar(world, subject, path, make_from_int, &value);
}

kin_status kin_path_set_int(kin_world *world, kin_subject subject, const kin_path *path,
                            int64_t value) {
    unsigned char *own =
        path && path->world == world && route_takes(&path->route, value)
            ? plainly_owned(&world->state.store, (kin_entity){subject}, path->route.component)
            : NULL;
    if (!own) return set_any_int(world, subject, path, value);
    put_integer(&path->route, own, value);
    return KIN_OK;
}

kin_status kin_path_set_real(kin_world *world, kin_subject subject, const kin_path *path,
                             double value) {
    return set_scalar(world, subject, path, make_from_real, &value);
}

kin_status kin_path_set_text(kin_world *world, kin_subject subject, const kin_path *path,
                             const char *value) {
    return set_scalar(world, subject, path, make_from_text, value);
}
