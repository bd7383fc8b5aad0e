/* A prototype in a data file: directives, and edits of components. */
#include "pack/advice.h"
#include "pack/sections.h"

enum { DIRECTIVE_RESET = SHARED_DIRECTIVES, DIRECTIVE_PATCH };

/* The edits that one object adds to a list. */
typedef struct layer {
    edit_list *edits;
    uint32_t first;
    const json_node *reset;
} layer;

static bool allowed_on_prototype(reading *reading, position at, uint32_t number) {
    const component *component = &reading->context.schema->components.at[number];
    return component->policy != POLICY_INSTANCE ||
           reading_error(reading, at, "%s has the policy \"instance\", so no prototype may have it",
                         component->name);
}

/* Returns how many faults the value has. They cast doubt on this component alone. */
static uint32_t read_component(reading *reading, layer *layer, const members *member) {
    position at = reading_key_at(reading, member->node);
    if (!allowed_on_prototype(reading, at, member->number)) return 1;
    uint32_t before = reading_errors(reading);
    edits_read(reading, member->number, member->node, layer->edits);
    uint32_t errors = reading_errors(reading) - before;
    edit mark = {.at = at, .component = (uint16_t)member->number, .op = EDIT_ADD, .misread = true};
    if (errors) (void)vec_push(reading->context.heap, layer->edits, mark);
    return errors;
}

static void reset(reading *reading, layer *layer, position at, uint32_t component) {
    for (uint32_t i = layer->first; i < layer->edits->count; i++) {
        edit *edit = &layer->edits->at[i];
        if (!edit_is_head(edit) || edit->component != component) continue;
        if (edit->op == EDIT_REMOVE)
            reading_error(reading, at, "%s is both reset and removed",
                          reading->context.schema->components.at[component].name);
        else
            edit->op = EDIT_RESET;
        return;
    }
    (void)vec_push(reading->context.heap, layer->edits,
                   (edit){.at = at, .component = (uint16_t)component, .op = EDIT_RESET});
}

/* "reset" may stand anywhere in the object, so it comes last and changes the heads. */
static void read_resets(reading *reading, layer *layer) {
    if (!layer->reset) return;
    bool done[KIN_MAX_COMPONENTS] = {0};
    READING_EACH (item, layer->reset) {
        position at = reading_at(reading, item);
        uint32_t component = reading_reference(
            reading, item, &reading->context.schema->component_names, "component to reset");
        if (component == NOT_FOUND || done[component]) continue;
        done[component] = true;
        if (allowed_on_prototype(reading, at, component)) reset(reading, layer, at, component);
    }
}

void layer_read(reading *reading, const json_node *node, edit_list *edits) {
    const char *keys[] = {"reset"};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    layer layer = {edits, edits->count, NULL};
    for (members m = members_of(reading, node, "a layer of edits", &directives,
                                &reading->context.schema->component_names);
         members_next(&m);) {
        if (m.from_more)
            read_component(reading, &layer, &m);
        else
            layer.reset = m.node;
    }
    read_resets(reading, &layer);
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
    case DIRECTIVE_CONTAINS: proto->kit = kit_read(reading, state, node); break;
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

/* A patch is one more layer, and a later directive replaces an earlier one. */
void prototype_read(reading *reading, state *state, uint32_t number, const json_node *node,
                    bool patch) {
    const char *keys[] = {SHARED_DIRECTIVE_KEYS, "reset", "patch"};
    const json_node *found[COUNT_OF(keys)] = {0};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    proto *proto = &state->store.protos.at[number];
    layer layer = {&proto->edits, proto->edits.count, NULL};
    uint32_t errors = reading_errors(reading), in_values = 0;

    members m =
        members_of(reading, node, NULL, &directives, &reading->context.schema->component_names);
    m.noun = "component or directive";
    m.advise = advice_on_prototype_key;
    while (members_next(&m)) {
        if (m.from_more)
            in_values += read_component(reading, &layer, &m);
        else
            found[m.number] = m.node;
    }
    for (int key = 0; key < SHARED_DIRECTIVES; key++)
        if (found[key]) directive_read(reading, state, number, (directive)key, found[key]);
    check_nulls(reading, proto, found, patch);
    layer.reset = found[DIRECTIVE_RESET];
    read_resets(reading, &layer);
    if (reading_errors(reading) - errors > in_values && proto->doubt != DOUBT_ORPHANED)
        proto->doubt = (uint8_t)doubt_from_keys(node, &directives);
}
