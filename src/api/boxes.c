/* Maps, sets and optionals, for the types that C declares. */
#include "api/world.h"

#include "type/box.h"

#include <inttypes.h>

/* The world's type for a handle; NULL unless it is laid out as the caller's is. */
static const type *type_of_box(const kin_world *world, kin_box_ box) {
    const type *found = schema_find_type(&world->state.store.schema, box.type);
    if (!found || !found->in_c || !type_is(found, TYPES_BOXED) || found->stride != box.entry_size)
        return NULL;
    size_t key_size = found->tag == TYPE_OPTIONAL ? 0 : found->fields->type->size;
    return found->tag != TYPE_LIST && key_size == box.key_size ? found : NULL;
}

/* Equal keys have equal bytes, so a short search needs no order, and no type. */
static const void *scan_for_key(list_view list, kin_box_ box, const void *key) {
    const unsigned char *row = list.items;
    for (uint32_t i = 0; i < list.count; i++, row += list.item_size)
        if (box.key_size == sizeof(uint32_t) ? load_u32(row) == load_u32(key)
                                             : memcmp(row, key, box.key_size) == 0)
            return row;
    return NULL;
}

const void *kin_box_find_(const kin_world *world, kin_box_ box, const void *key, const char *word) {
    enum { MOST_TO_SCAN = 64 };
    list_view list = interned_items(world->interner, box.entries);
    if (list.item_size != box.entry_size || (!key && !word)) return NULL;
    if (key && list.count <= MOST_TO_SCAN) return scan_for_key(list, box, key);

    const type *type = type_of_box(world, box);
    if (!type) return NULL;
    const value_context context = store_context(&world->state.store);
    children within = box_children(world->interner, type, &box.entries);
    uint32_t row = key ? key_find(&context, within, key) : key_find_word(&context, within, word);
    return row == NOT_FOUND ? NULL : child_at(within, row, within.fields);
}

/* Leaves out the game's padding, which may be anything, so that equal values share a handle. */
static void copy_without_padding(const type *type, const void *from, unsigned char *zeroed) {
    if (!type->ops->children || type_is(type, TYPES_BOXED)) {
        memcpy(zeroed, from, type->size);
        return;
    }
    if (type->tag == TYPE_VARIANT) store_u32(zeroed, load_u32(from));
    children within = value_children(NULL, type, from);
    CHILDREN_EACH(row, field, within) {
        copy_without_padding(field->type, child_at(within, row, field),
                             zeroed + (size_t)row * within.stride + field->offset);
    }
}

static bool check_box_edit(kin_world *world, const type *type, kin_box_ box, const void *key,
                           const void *value) {
    const value_context context = store_context(&world->state.store);
    message why;
    bool sound = type->ops->check(&context, type, &box.entries, TRAIL_START(box.type), &why);
    if (sound && key && value)
        sound = value_check(&context, type->fields->type, key, box.type, &why) &&
                (!value_is_null(type->fields->type, key) ||
                 trail_message(&why, TRAIL_START(box.type), "wanted a key, found no prototype"));
    if (sound && value) sound = value_check(&context, type_element(type), value, box.type, &why);
    return sound ||
           (!world->heap.failed && report_fail(&world->report, KIN_ERR_VALUE, "%s", why.text));
}

static void edit_box(kin_world *world, const type *type, const void *key, const void *value,
                     kin_list *entries) {
    const value_context context = store_context(&world->state.store);
    children old = box_children(world->interner, type, entries);
    uint32_t replaced = key ? key_find(&context, old, key) : NOT_FOUND;
    if (value && replaced == NOT_FOUND && old.rows == box_limit(type)) {
        report_fail(&world->report, KIN_ERR_LIMIT, "%s: wanted at most %" PRIu32 " keys",
                    type->name, old.rows);
        return;
    }
    rows rows;
    if (!rows_begin(&world->heap, &rows, type, (size_t)old.rows + 1)) return;
    for (uint32_t i = 0; i < old.rows; i++)
        if (i != replaced) rows_add(&rows, type, child_at(old, i, old.fields));
    if (value) {
        const field *element = &type->fields[type->field_count - 1];
        unsigned char *row = memset(rows_add(&rows, type, NULL), 0, type->stride);
        if (key) memcpy(row, key, type->fields->type->size);
        copy_without_padding(element->type, value, row + element->offset);
    }
    box_store(&context, type, rows.bytes, rows.count, entries);
    rows_free(&world->heap, &rows);
}

uint32_t kin_box_edit_(kin_world *world, kin_box_ box, const void *key, const void *value) {
    const type *type = type_of_box(world, box);
    if (!type)
        report_fail(&world->report, KIN_ERR_SCHEMA,
                    "the world's schema does not declare %s: was it given in kin_world_desc?",
                    box.type);
    else if (check_box_edit(world, type, box, key, value))
        edit_box(world, type, key, value, &box.entries);
    world_finish(world);
    return box.entries.bits;
}
