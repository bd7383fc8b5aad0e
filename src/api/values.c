/* Text and lists. */
#include "api/world.h"
#include "store/mixers.h"

#include <string.h>

kin_text kin_text_of(kin_world *world, const char *string) {
    kin_text text = {0};
    if (world_usable(world) && world_check_text(world, string, KIN_MAX_TEXT, "kin_text_of"))
        text = intern_text(world->interner, string, strlen(string));
    world_finish(world);
    return text;
}

const char *kin_string(const kin_world *world, kin_text text) {
    return interned_string(world->interner, text);
}

static bool check_list_arguments(kin_world *world, const void *items, size_t count, size_t size) {
    if (count && !items)
        return report_fail(&world->report, KIN_ERR_VALUE, "a list of %zu elements is at NULL",
                           count);
    return (count <= KIN_MAX_LIST && size <= KIN_MAX_LIST_SIZE / (count ? count : 1)) ||
           report_fail(&world->report, KIN_ERR_LIMIT,
                       "a list has at most %d elements and %d bytes; found %zu of %zu bytes each",
                       KIN_MAX_LIST, KIN_MAX_LIST_SIZE, count, size);
}

kin_list kin_list_of_(kin_world *world, const void *items, size_t count, size_t size) {
    kin_list list = {0};
    if (world_usable(world) && check_list_arguments(world, items, count, size))
        list = intern_list(world->interner, items, (uint32_t)count, (uint32_t)size);
    world_finish(world);
    return list;
}

size_t kin_list_count(const kin_world *world, kin_list list) {
    return interned_items(world->interner, list).count;
}

const void *kin_list_items_(const kin_world *world, kin_list list, size_t size) {
    list_view view = interned_items(world->interner, list);
    return view.count && view.item_size == size ? view.items : NULL;
}

kin_status kin_collect(kin_world *world) {
    if (world_usable(world) && world_idle(world, "collect") &&
        labels_prune(&world->state.labels, &world->state.store)) {
        mixers_trim(&world->state.store);
        store_mark(&world->state.store);
        catalog_mark(&world->state);
        looks_mark(&world->state);
        interner_sweep(world->interner);
    }
    return world_finish(world);
}
