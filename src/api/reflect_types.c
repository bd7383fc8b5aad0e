/* Describing types, and looking inside values. */
#include "api/reflect.h"
#include "type/box.h"

_Static_assert((int)KIN_IS_TEXT == (int)TYPE_TEXT && (int)KIN_IS_LIST == (int)TYPE_LIST &&
                   (int)KIN_IS_LEVEL + 1 == (int)TYPE_TAGS,
               "kin_family has the numbers of type_tag");

static const char *or_empty(const char *string) {
    return string ? string : "";
}

kin_type kin_type_find(const kin_world *world, const char *name) {
    return name ? type_handle(world, schema_find_type(&world->state.store.schema, name)) : 0;
}

bool kin_type_describe(const kin_world *world, kin_type handle, kin_type_info *info) {
    const type *type = handle_type(world, handle), *element = type ? type_element(type) : NULL;
    info = OR_UNWANTED(info, kin_type_info);
    *info = (kin_type_info){.name = "", .doc = "", .ancestor = "", .tag = ""};
    if (!type) return false;
    const struct type *named = type;
    while (!named->name && named->base) named = named->base;
    *info = (kin_type_info){
        .family = (kin_family)type->tag,
        .name = or_empty(named->name),
        .doc = or_empty(type->doc),
        .size = type->size,
        .member_count = type->names.count,
        .key = type->tag == TYPE_MAP ? type_handle(world, type->fields->type) : 0,
        .of = type_handle(world, element),
        .row_size = element ? type->stride : 0,
        .of_offset = element ? type->fields[type->field_count - 1].offset : 0,
        .length = type->length,
        .initial = type->initial,
        .min = type->min,
        .max = type->max,
        .ancestor = or_empty(type->ancestor),
        .tag = or_empty(type->tag_key),
        .required = type->required,
    };
    return true;
}

size_t kin_type_members(const kin_world *world, kin_type handle, kin_member *members,
                        size_t capacity) {
    const type *type = handle_type(world, handle);
    if (!type) return 0;
    for (size_t i = 0; members && i < type->names.count && i < capacity; i++) {
        field field = i < type->field_count ? type->fields[i] : (struct field){0};
        members[i] = (kin_member){type->names.at[i], type_handle(world, field.type), field.offset,
                                  type->units ? type->units[i] : 0};
    }
    return type->names.count;
}

static const type *check_live_type(kin_world *world, kin_type handle, const char *what) {
    const type *type = handle_type(world, handle);
    if (!type)
        report_fail(&world->report, KIN_ERR_VALUE,
                    "%s: wanted a type, found a handle that is zero or from before a load", what);
    return type;
}

bool check_type_handle(kin_world *world, kin_type handle, const type *wanted, const char *what) {
    const type *given = check_live_type(world, handle, what);
    if (!given) return false;
    bool has_members =
        type_element(wanted) ||
        type_is(wanted, TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_RECORD) | TYPE_BIT(TYPE_VARIANT));
    if (has_members ? type_origin(given) == type_origin(wanted) : given->tag == wanted->tag)
        return true;
    return report_fail(&world->report, KIN_ERR_VALUE, "%s: wanted its own type, %s, found %s", what,
                       type_spell(wanted).text, type_spell(given).text);
}

bool check_typed_value(kin_world *world, const kin_value *value, const type *wanted,
                       const char *what) {
    if (!value || !value->bytes)
        return report_fail(&world->report, KIN_ERR_VALUE, "%s: wanted a value, found NULL", what);
    if (!check_type_handle(world, value->type, wanted, what)) return false;
    value_context context = store_context(&world->state.store);
    message why;
    if (value_check(&context, wanted, value->bytes, what, &why) &&
        value_in_bounds(&context, wanted, value->bytes, what, &why))
        return true;
    return !world->heap.failed && report_fail(&world->report, KIN_ERR_VALUE, "%s", why.text);
}

size_t kin_value_rows(const kin_world *world, const kin_value *value, const void **rows) {
    const type *type = value && value->bytes ? handle_type(world, value->type) : NULL;
    children within = {0};
    if (type && type_element(type)) within = value_children(world->interner, type, value->bytes);
    if (rows) *rows = within.rows ? within.bytes : NULL;
    return within.rows;
}

static bool check_boxable(kin_world *world, const type *type, const void *rows, size_t count) {
    if (!type_is(type, TYPES_BOXED))
        return report_fail(&world->report, KIN_ERR_VALUE,
                           "wanted a list, a set, a map or an optional, found %s",
                           type_spell(type).text);
    if (count && !rows) return report_fail(&world->report, KIN_ERR_VALUE, "the rows are at NULL");
    size_t limit = type->tag == TYPE_OPTIONAL ? 1 : box_limit(type);
    return count <= limit ||
           report_fail(&world->report, KIN_ERR_LIMIT, "%s: wanted at most %zu rows, found %zu",
                       type_spell(type).text, limit, count);
}

kin_status kin_value_of_rows(kin_world *world, kin_type type, const void *rows, size_t count,
                             uint32_t *handle) {
    const struct type *boxed = check_live_type(world, type, "kin_value_of_rows");
    handle = OR_UNWANTED(handle, uint32_t);
    *handle = 0;
    if (boxed && check_boxable(world, boxed, rows, count) && count) {
        value_context context = store_context(&world->state.store);
        void *sorted = heap_copy(&world->heap, rows, count, boxed->stride);
        if (sorted) box_store(&context, boxed, sorted, (uint32_t)count, handle);
        heap_free(&world->heap, sorted);
    }
    return world_finish(world);
}

size_t kin_value_json(const kin_world *world, const kin_value *value, char *json, size_t size) {
    const type *type = value ? handle_type(world, value->type) : NULL;
    return world_write_json(world, type, type ? value->bytes : NULL, json, size);
}

void *kin_level_layer(kin_world *world, kin_subject level, const char *name, kin_family *family) {
    const layer_types *layers = &world->state.layers;
    uint32_t number = name ? names_find(&layers->ids, name) : NOT_FOUND;
    type_tag tag = number == NOT_FOUND ? TYPE_U8 : layers->tags.at[number];
    if (family) *family = (kin_family)tag;
    return kin_layer_(world, (kin_entity){level}, name, type_of_tag(tag).size);
}
