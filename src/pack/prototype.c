/* A prototype in a data file: directives, and edits of components. */
#include "pack/advice.h"
#include "pack/splices.h"
#include "schema/path.h"

enum { DIRECTIVE_RESET = SHARED_DIRECTIVES, DIRECTIVE_PATCH, DIRECTIVE_REPLACE };

/* The edits that one object adds to a list. */
typedef struct batch {
    edit_list *edits;
    uint32_t first;
    const json_node *reset;
} batch;

static bool allowed_on_prototype(reading *reading, position at, uint32_t number) {
    const component *component = &reading->context.schema->components.at[number];
    return component->policy != POLICY_INSTANCE ||
           reading_error(reading, at, "%s has the policy \"instance\", so no prototype may have it",
                         component->name);
}

/* Returns how many faults the value has. They cast doubt on this component alone. */
static uint32_t read_component(reading *reading, batch *batch, const members *member) {
    position at = reading_key_at(reading, member->node);
    if (!allowed_on_prototype(reading, at, member->number)) return 1;
    uint32_t before = reading_errors(reading);
    group_read(reading, member->number, member->node, batch->edits);
    return reading_errors(reading) - before;
}

/* Puts a group that resets before the batch's own group of that component, and folds the two. */
static void add_reset(reading *reading, batch *batch, const edit *reset) {
    heap *heap = reading->context.heap;
    const component *component = &reading->context.schema->components.at[reset->key];
    edit_list *edits = batch->edits, merged = {0};
    const edit *own = edits->count ? edits->at + batch->first : NULL,
               *end = own ? edits->at + edits->count : NULL;
    while (own < end && own->key != reset->key) own = edit_after(own);
    if (own == end) {
        edit_copy(heap, edits, reset);
        return;
    }
    if (own->op == EDIT_REMOVE) {
        reading_error(reading, reset->at, "%s is both reset and removed", component->name);
        return;
    }
    uint32_t place = (uint32_t)(own - edits->at), after = (uint32_t)(edit_after(own) - edits->at);
    if (edit_fold(&(folder){.context = &reading->context, .edits = &merged}, component->type, reset,
                  own, NULL)) {
        merged.at->at = own->at;
        merged.at->misread = own->misread;
    } else if (edit_copy(heap, &merged, reset)) {
        edit_copy(heap, &merged, own);
    }
    if (!heap->failed && vec_reserve(heap, edits, merged.count)) {
        memmove(edits->at + place + merged.count, edits->at + after,
                (edits->count - after) * sizeof *edits->at);
        memcpy(edits->at + place, merged.at, merged.count * sizeof *edits->at);
        edits->count += merged.count - (after - place);
    }
    vec_free(heap, &merged);
}

static void read_reset(reading *reading, batch *batch, const json_node *item) {
    const char *path = json_string_of(item);
    position at = reading->path_at = reading_at(reading, item);
    edit_list reset = {0};
    path_cursor cursor = {0};
    if (path && strpbrk(path, ".[")) {
        if (path_begin(&reading->context, reading, path, &cursor))
            path_reset(reading, cursor, at, &reset);
    } else {
        uint32_t component =
            reading_reference(reading, item, reading->components, "component to reset");
        if (component != NOT_FOUND)
            (void)vec_push(reading->context.heap, &reset,
                           (edit){.at = at, .key = component, .resets = true, .is_head = true});
    }
    if (reset.count && allowed_on_prototype(reading, at, reset.at->key))
        add_reset(reading, batch, reset.at);
    vec_free(reading->context.heap, &reset);
}

/* "reset" may stand anywhere in the object, so it comes last and changes the groups. */
static void read_resets(reading *reading, batch *batch) {
    READING_EACH (item, batch->reset) read_reset(reading, batch, item);
}

void batch_read(reading *reading, const json_node *node, edit_list *edits) {
    const char *keys[] = {"reset"};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    batch batch = {edits, edits->count, NULL};
    for (members m = members_of(reading, node, "an object of edits", &directives,
                                &reading->context.schema->component_names);
         members_next(&m);) {
        if (m.from_more)
            read_component(reading, &batch, &m);
        else
            batch.reset = m.node;
    }
    read_resets(reading, &batch);
}

/* A prototype's number; 0, with the reader marked as orphaned, if there is none. */
static uint32_t read_ancestor(reading *reading, proto *reader, const json_node *node,
                              const char *noun) {
    uint32_t number = reading_reference(reading, node, reading->context.prototypes, noun);
    if (number != NOT_FOUND) return number;
    reader->doubt = DOUBT_ORPHANED;
    return 0;
}

static uint32_t read_kind(reading *reading, const json_node *node) {
    uint32_t number =
        reading_reference(reading, node, &reading->context.schema->kind_names, "kind");
    return number == NOT_FOUND ? 0 : number + 1;
}

static void read_order(reading *reading, const json_node *node, int32_t *order) {
    int64_t value = 0;
    if (reading_integer(reading, node, "order", INT32_MIN, INT32_MAX, &value))
        *order = (int32_t)value;
}

static void read_available(reading *reading, const json_node *node, proto *proto) {
    bool available = true;
    if (reading_bool(reading, node, "available", &available)) proto->unavailable = !available;
}

void directive_read(reading *reading, state *state, uint32_t number, directive directive,
                    const json_node *node) {
    proto *proto = &state->store.protos.at[number];
    bool null = json_type_of(node) == JSON_NULL;
    switch (directive) {
    case DIRECTIVE_PARENT:
        proto->parent = null ? 0 : read_ancestor(reading, proto, node, "parent");
        break;
    case DIRECTIVE_MIXINS:
        READING_EACH (item, node) {
            uint32_t mixin = read_ancestor(reading, proto, item, "mixin");
            if (mixin) (void)vec_push(state->store.heap, &proto->mixins, mixin);
        }
        break;
    case DIRECTIVE_ABSTRACT: reading_bool(reading, node, "abstract", &proto->abstract); break;
    case DIRECTIVE_KIND: proto->kind = null ? 0 : read_kind(reading, node); break;
    case DIRECTIVE_CONTAINS: contains_read(reading, state, proto, node); break;
    case DIRECTIVE_ORDER: read_order(reading, node, &proto->order); break;
    case DIRECTIVE_SECRET: reading_bool(reading, node, "secret", &proto->secret); break;
    case DIRECTIVE_AVAILABLE: read_available(reading, node, proto); break;
    case DIRECTIVE_UNIQUE: reading_bool(reading, node, "unique", &proto->unique); break;
    case SHARED_DIRECTIVES: break;
    }
}

/* Warns of a null that looks like a removal and is none. */
static void check_nulls(reading *reading, const proto *proto, const json_node *const *found,
                        bool patch) {
    const json_node *mixins = found[DIRECTIVE_MIXINS], *kind = found[DIRECTIVE_KIND];
    if (patch && mixins && json_type_of(mixins) == JSON_NULL)
        reading_warning(reading, reading_at(reading, mixins),
                        "mixins: null removes nothing, since a patch can only add mixins");
    if (!patch && proto->parent && kind && json_type_of(kind) == JSON_NULL)
        reading_warning(reading, reading_at(reading, kind),
                        "kind: null removes nothing, since the parent's kind is always inherited");
}

/* What a key that was refused may have cost the prototype: a component, or all that it inherits. */
static doubt doubt_from_keys(const json_node *node, const names *directives) {
    JSON_EACH (member, node) {
        const char *key = json_key_of(member);
        if (key && !is_comment_key(key) && names_find_loosely(directives, key) == NOT_FOUND &&
            key_suggests_ancestry(key))
            return DOUBT_ORPHANED;
    }
    return DOUBT_MISREAD;
}

/* About one for each component and each field, so that their list is allocated once. */
static size_t expected_edits(const json_node *node) {
    size_t count = 0;
    JSON_EACH (member, node)
        if (json_type_of(member) == JSON_OBJECT) count += 1 + json_count(member);
    return count ? count + 3 : 0;
}

/* A patch is one more batch, and a later directive replaces an earlier one. */
void prototype_read(reading *reading, state *state, uint32_t number, const json_node *node,
                    bool patch) {
    const char *keys[] = {SHARED_DIRECTIVE_KEYS, "reset", "patch", "replace"};
    const json_node *found[COUNT_OF(keys)] = {0};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    proto *proto = &state->store.protos.at[number];
    batch batch = {&proto->edits, proto->edits.count, NULL};
    uint32_t errors = reading_errors(reading), in_values = 0;
    size_t expected = expected_edits(node);
    if (!vec_reserve(state->store.heap, &proto->edits, expected)) return;

    members m =
        members_of(reading, node, NULL, &directives, &reading->context.schema->component_names);
    m.noun = "component or directive";
    m.advise = advice_on_prototype_key;
    while (members_next(&m)) {
        members_prefer_more(&m, DIRECTIVE_ORDER, SHARED_DIRECTIVES);
        members_prefer_more(&m, DIRECTIVE_REPLACE, DIRECTIVE_REPLACE + 1);
        if (m.from_more)
            in_values += read_component(reading, &batch, &m);
        else
            found[m.number] = m.node;
    }
    for (int key = 0; key < SHARED_DIRECTIVES; key++)
        if (found[key]) directive_read(reading, state, number, (directive)key, found[key]);
    check_nulls(reading, proto, found, patch);
    const json_node *replace = found[DIRECTIVE_REPLACE]; /* the first pass has read any other */
    if (replace && (json_type_of(replace) == JSON_OBJECT || json_type_of(replace) == JSON_NULL))
        reading_unwanted(reading, replace, "replace", "true or false");
    batch.reset = found[DIRECTIVE_RESET];
    read_resets(reading, &batch);
    if (reading_errors(reading) - errors > in_values && proto->doubt != DOUBT_ORPHANED)
        proto->doubt = (uint8_t)doubt_from_keys(node, &directives);
}
