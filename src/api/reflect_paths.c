/* Paths that are resolved once, and again by each load. */
#include "api/reflect.h"
#include "type/number.h"

static int64_t integer_bound(const type *type, const void *bound, int64_t otherwise) {
    if (!bound) return otherwise;
    number exact = load_number(type, bound);
    if (exact.real < 0) return -(int64_t)(exact.magnitude - 1) - 1;
    return exact.magnitude > INT64_MAX ? INT64_MAX : (int64_t)exact.magnitude;
}

static void measure_integer(route *route) {
    const type *type = route->type;
    bool is_signed = type->tag <= TYPE_I64;
    uint64_t most = UINT64_MAX >> (64 - 8 * type->size + (is_signed || type->size == 8));
    route->low = integer_bound(type, type->min, is_signed ? -(int64_t)most - 1 : 0);
    route->high = integer_bound(type, type->max, (int64_t)most);
    /* The least value of a u64 may be more than an int64_t can say. */
    route->integer_size = route->low == INT64_MAX ? 0 : type->size;
}

static route find_route(const store *store, const char *text) {
    value_context context = store_context(store);
    path_cursor cursor;
    if (!path_begin(&context, NULL, text, &cursor)) return (route){0};
    const unsigned char *start = cursor.value;
    route route = {.component = cursor.component, .whole = !*cursor.rest};
    while (*cursor.rest && type_is(cursor.type, TYPE_BIT(TYPE_RECORD) | TYPE_BIT(TYPE_ARRAY)))
        if (!path_step(&context, NULL, &cursor)) return (struct route){0};
    route.direct = !*cursor.rest;
    route.offset = (uint32_t)(cursor.value - start);
    cursor.any_case = true;
    if (!path_follow(&context, &cursor)) return (struct route){0};
    route.type = cursor.type;
    if (route.direct && type_is(route.type, TYPES_INTEGER)) measure_integer(&route);
    return route;
}

route route_of(const kin_world *world, const kin_path *path) {
    if (!path) return (route){0};
    return path->world == world ? path->route : find_route(&world->state.store, path->text);
}

static NOINLINE const route *remember_route(kin_world *world, const char *text, size_t size,
                                            recent_route *place) {
    place->route = find_route(&world->state.store, text);
    bool fits = size < sizeof place->text;
    memcpy(place->text, fits ? text : "", fits ? size + 1 : 1);
    return &place->route;
}

const route *route_named(kin_world *world, const char *text) {
    size_t size = 0, hash = 0;
    for (; text[size]; size++) hash = hash * 3 + (unsigned char)text[size];
    recent_route *place = &world->routes[hash % RECENT_ROUTES];
    if (size && strcmp(place->text, text) == 0) return &place->route;
    return remember_route(world, text, size, place);
}

void world_resolve_paths(kin_world *world) {
    world->loads++;
    for (size_t i = 0; i < RECENT_ROUTES; i++) world->routes[i].text[0] = '\0';
    for (kin_path *path = world->paths; path; path = path->next)
        path->route = find_route(&world->state.store, path->text);
}

/* Follows the path as an edit would, for the sake of its messages. */
static COLD bool explain_path(kin_world *world, const char *text) {
    report reasons = {.heap = &world->heap};
    reading reading = state_reading(&world->state, KIN_ERR_SCHEMA);
    reading.report = &reasons;
    path_cursor cursor;
    bool sound = path_begin(&reading.context, &reading, text, &cursor);
    cursor.any_case = true;
    for (int steps = 0; sound && *cursor.rest && steps < 3 * KIN_MAX_VALUE_DEPTH; steps++)
        sound = path_step(&reading.context, &reading, &cursor);

    /* An edit forgives a name that is nearly right, with a warning; a path must be exact. */
    report_lines lines = {0};
    if (report_list(&reasons, reasons.errors ? SEVERITY_ERROR : SEVERITY_WARNING, &lines)) {
        const char *reason = lines.count ? lines.at->message : "going past the limit on nesting";
        if (reasons.errors)
            report_fail(&world->report, KIN_ERR_SCHEMA, "%s", reason);
        else
            report_fail(&world->report, KIN_ERR_SCHEMA,
                        "there is no path \"%s\": it must be exact, and matches only by %s", text,
                        reason);
    }
    report_lines_free(&world->heap, &lines);
    report_clear(&reasons);
    return false;
}

bool check_route(kin_world *world, const kin_path *path, const route *route) {
    if (!path) return report_fail(&world->report, KIN_ERR_SCHEMA, "wanted a path, found NULL");
    return route->type || explain_path(world, path->text);
}

bool check_whole_route(kin_world *world, const kin_path *path, const route *route) {
    return check_route(world, path, route) &&
           (route->whole || report_fail(&world->report, KIN_ERR_VALUE,
                                        "wanted a whole component, found %s", path->text));
}

static kin_path *add_path(kin_world *world, const char *text) {
    route route = find_route(&world->state.store, text);
    if (!route.type && !explain_path(world, text)) return NULL;
    size_t size = strlen(text) + 1;
    kin_path *path = heap_new(&world->heap, 1, sizeof *path + size);
    if (!path) return NULL;
    *path = (kin_path){world, route, world->paths, &world->paths};
    memcpy(path->text, text, size);
    if (path->next) path->next->link = &path->next;
    return world->paths = path;
}

kin_path *kin_path_new(kin_world *world, const char *text) {
    bool sound = world_usable(world) && world_check_text(world, text, KIN_MAX_TEXT, "the path");
    kin_path *path = sound ? add_path(world, text) : NULL;
    world_finish(world);
    return path;
}

void kin_path_free(kin_path *path) {
    if (!path) return;
    *path->link = path->next;
    if (path->next) path->next->link = path->link;
    heap_free(&path->world->heap, path);
}

kin_status kin_path_describe(const kin_world *world, const kin_path *path, kin_path_info *info) {
    const store *store = &world->state.store;
    route route = route_of(world, path);
    info = OR_UNWANTED(info, kin_path_info);
    *info = (kin_path_info){.text = path ? path->text : "", .component = "", .policy = ""};
    if (!route.type) return KIN_ERR_SCHEMA;
    const component *component = store_component(store, route.component);
    info->component = component->name;
    info->policy = policy_names().at[component->policy];
    info->in_c = route.component < store->schema.declared_components;
    info->type = type_handle(world, route.type);
    return KIN_OK;
}

kin_status route_follow(const kin_world *world, kin_subject subject, const kin_path *path,
                        path_cursor *end) {
    const store *store = &world->state.store;
    route route = route_of(world, path);
    *end = (path_cursor){.type = route.type};
    if (!route.type) return KIN_ERR_SCHEMA;
    if (!subject_exists(store, subject)) return KIN_ERR_DEAD;
    const unsigned char *value = subject_get(store, subject, route.component);
    if (!value) return KIN_ERR_NOT_FOUND;
    if (route.direct) {
        end->value = value + route.offset;
        return KIN_OK;
    }
    value_context context = store_context(store);
    path_begin(&context, NULL, path->text, end);
    end->value = value;
    if (path_follow(&context, end)) return end->absent ? KIN_ERR_NOT_FOUND : KIN_OK;
    /* The present case has a field of that name, but with something else within it. */
    *end = (path_cursor){.type = route.type, .value = route.type->initial};
    return KIN_ERR_NOT_FOUND;
}
