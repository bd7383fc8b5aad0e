/* Making and freeing a world, and how its calls report. */
#include "api/world.h"

#include "base/utf8.h"
#include "schema/declare.h"

#include <string.h>

const char *kin_version(void) {
    return KIN_VERSION;
}

bool world_blank_state(kin_world *world, state *state) {
    if (!state_init(state, &world->report, world->interner)) return false;
    state->seed = world->desc.seed;
    state->game_version = world->desc.game_version;
    if (!schema_declare(&state->store.schema, &world->report, world->interner,
                        world->desc.schema) ||
        !store_fit_schema(&state->store))
        return false;
    store_take_keys(&state->store, world->desc.schema);
    return true;
}

/* Leaves the world empty, with the schema's errors as its error for good. */
static bool become_broken(kin_world *world) {
    if (world_settle(world) == KIN_ERR_MEMORY) return false;
    world->broken = true;
    world->error_status = KIN_ERR_SCHEMA;
    state_free(&world->state);
    return state_init(&world->state, &world->report, world->interner);
}

kin_world *world_allocate(kin_world_desc given) {
    heap heap = heap_from(given.allocator);
    kin_world *world = heap_new(&heap, 1, sizeof *world);
    if (!world) return NULL;

    world->desc = given;
    world->heap = heap;
    world->report.heap = world->error.heap = &world->heap;
    world->warnings.heap = world->changes.heap = &world->heap;
    events_init(&world->events, &world->heap);
    return world;
}

kin_world *kin_world_new(const kin_world_desc *desc) {
    kin_world *world = world_allocate(desc ? *desc : (kin_world_desc){0});
    if (!world) return NULL;
    world->interner = interner_new(&world->heap);
    if (world->interner) {
        bool sound = world_blank_state(world, &world->state);
        if (sound ? world_settle(world) == KIN_OK : become_broken(world)) return world;
    }
    kin_world_free(world);
    return NULL;
}

void kin_world_free(kin_world *world) {
    if (!world) return;
    while (world->paths) kin_path_free(world->paths);
    watches_free(world);
    state_free(&world->state);
    if (world->interner) interner_free(world->interner);
    heading_free(&world->heap, &world->peeked);
    hashmap_free(&world->heap, &world->parts.sizes);
    events_free(&world->events);
    report_clear(&world->report);
    report_lines_free(&world->heap, &world->error_lines);
    report_lines_free(&world->heap, &world->warning_lines);
    buffer_free(&world->error);
    buffer_free(&world->warnings);
    buffer_free(&world->changes);
    heap heap = world->heap;
    heap_free(&heap, world);
}

const char *kin_error(const kin_world *world) {
    return world->error_status == KIN_ERR_MEMORY ? "error: out of memory\n"
                                                 : buffer_string(&world->error);
}

kin_status kin_error_status(const kin_world *world) {
    return world->error_status;
}

void kin_clear_error(kin_world *world) {
    if (world->broken) return;
    buffer_cut(&world->error, 0);
    world->error_status = KIN_OK;
}

const char *kin_warnings(const kin_world *world) {
    return buffer_string(&world->warnings);
}

const char *kin_changes(const kin_world *world) {
    return buffer_string(&world->changes);
}

uint64_t kin_seed(const kin_world *world) {
    return world->state.seed;
}

static kin_status record_error(kin_world *world) {
    if (world->broken) return KIN_ERR_SCHEMA;
    buffer_cut(&world->error, 0);
    if (!world->heap.failed && report_list(&world->report, SEVERITY_ERROR, &world->error_lines))
        report_render(&world->report, SEVERITY_ERROR, &world->error);
    return world->error_status = world->heap.failed ? KIN_ERR_MEMORY : world->report.status;
}

bool world_keep_warnings(kin_world *world) {
    return report_list(&world->report, SEVERITY_WARNING, &world->warning_lines) &&
           report_render(&world->report, SEVERITY_WARNING, &world->warnings);
}

kin_status world_settle(kin_world *world) {
    report *report = &world->report;
    kin_status status = report_ok(report) ? KIN_OK : record_error(world);
    if (report->warnings) {
        buffer_cut(&world->warnings, 0);
        world_keep_warnings(world);
    }
    report_clear(report);
    world->heap.failed = false;

    if (status == KIN_OK)
        events_deliver(&world->events, world, &world->state.store);
    else
        events_withdraw(&world->events);
    return status;
}

bool world_usable(kin_world *world) {
    return !world->broken || report_fail(&world->report, KIN_ERR_SCHEMA, "the schema has errors");
}

bool world_idle(kin_world *world, const char *action) {
    return (!world->calls && !world->events.delivering) ||
           report_fail(&world->report, KIN_ERR_BUSY, "cannot %s inside a hook or another callback",
                       action);
}

bool world_check_text(kin_world *world, const char *text, size_t limit, const char *what) {
    if (!text)
        return report_fail(&world->report, KIN_ERR_VALUE, "%s: wanted text, found NULL", what);
    size_t size = strlen(text);
    if (size > limit)
        return report_fail(&world->report, KIN_ERR_LIMIT, "%s: wanted at most %zu bytes, found %zu",
                           what, limit, size);
    return utf8_valid(text, size) ||
           report_fail(&world->report, KIN_ERR_VALUE, "%s: wanted UTF-8, found \"%s\"", what, text);
}

bool world_check_name(kin_world *world, const char *name, const char *what) {
    if (!world_usable(world) || !world_check_text(world, name, KIN_MAX_ID, what)) return false;
    return *name || report_fail(&world->report, KIN_ERR_VALUE, "%s is empty", what);
}

bool world_check_component(kin_world *world, uint64_t key) {
    return store_keyed(&world->state.store, key) != NOT_FOUND ||
           report_fail(&world->report, KIN_ERR_SCHEMA,
                       "the world's schema does not declare this component: was it given in "
                       "kin_world_desc?");
}

bool world_check_value(kin_world *world, uint32_t id, const void *value) {
    const store *store = &world->state.store;
    const component *component = store_component(store, id);
    value_context context = store_context(store);
    message message;
    if (value_check(&context, component->type, value, component->name, &message)) return true;
    return !world->heap.failed && report_fail(&world->report, KIN_ERR_VALUE, "%s", message.text);
}
