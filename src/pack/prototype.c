/* A prototype in a data file: directives, and edits of components. */
#include "pack/sections.h"

enum { DIRECTIVE_RESET = SHARED_DIRECTIVES, DIRECTIVE_PATCH };

/* The edits that one object adds to a list. */
typedef struct layer {
    edit_list *edits;
    uint32_t first;
    const json_node *reset;
} layer;

static bool allowed_on_prototype(reading *reading, position at, uint32_t number) {
    const component *component = &reading->domain.schema->components.at[number];
    return component->policy != POLICY_INSTANCE ||
           reading_error(reading, at, "%s has the policy \"instance\", so no prototype may have it",
                         component->name);
}

static void read_component(reading *reading, layer *layer, const members *member) {
    if (allowed_on_prototype(reading, reading_key_at(reading, member->node), member->number))
        edits_read(reading, member->number, member->node, layer->edits);
}

static void reset(reading *reading, layer *layer, position at, uint32_t component) {
    for (uint32_t i = layer->first; i < layer->edits->count; i++) {
        edit *edit = &layer->edits->at[i];
        if (!edit_is_head(edit) || edit->component != component) continue;
        if (edit->op == EDIT_REMOVE)
            reading_error(reading, at, "%s is both reset and removed",
                          reading->domain.schema->components.at[component].name);
        else
            edit->op = EDIT_RESET;
        return;
    }
    (void)vec_push(reading->domain.heap, layer->edits,
                   (edit){.at = at, .component = (uint16_t)component, .op = EDIT_RESET});
}

/* "reset" may stand anywhere in the object, so it comes last and changes the heads. */
static void read_resets(reading *reading, layer *layer) {
    if (!layer->reset) return;
    READING_EACH (item, layer->reset) {
        position at = reading_at(reading, item);
        uint32_t component =
            reading_reference(reading, item, &reading->domain.schema->component_names, "component");
        if (component != NOT_FOUND && allowed_on_prototype(reading, at, component))
            reset(reading, layer, at, component);
    }
}

void layer_read(reading *reading, const json_node *node, edit_list *edits) {
    const char *keys[] = {"reset"};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    layer layer = {edits, edits->count, NULL};
    for (members m = members_of(reading, node, "a layer of edits", &directives,
                                &reading->domain.schema->component_names);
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
    uint32_t number = reading_reference(reading, node, reading->domain.prototypes, noun);
    if (number != NOT_FOUND) return number;
    reader->doubt = DOUBT_ORPHANED;
    return 0;
}

static uint32_t read_kind(reading *reading, const json_node *node) {
    uint32_t number = reading_reference(reading, node, &reading->domain.schema->kind_names, "kind");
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

void prototype_read(reading *reading, state *state, uint32_t number, const json_node *node,
                    bool patch) {
    (void)patch; /* a patch is one more layer, and a later directive replaces an earlier one */
    const char *keys[] = {SHARED_DIRECTIVE_KEYS, "reset", "patch"};
    names directives = {.at = keys, .count = COUNT_OF(keys)};
    proto *proto = &state->store.protos.at[number];
    layer layer = {&proto->edits, proto->edits.count, NULL};
    uint32_t faults = reading->report->errors + reading->excused;

    members m = members_of(reading, node, "a prototype", &directives,
                           &reading->domain.schema->component_names);
    m.noun = "component or directive";
    while (members_next(&m)) {
        if (m.from_more)
            read_component(reading, &layer, &m);
        else if (m.number == DIRECTIVE_RESET)
            layer.reset = m.node;
        else if (m.number != DIRECTIVE_PATCH)
            directive_read(reading, state, number, (directive)m.number, m.node);
    }
    read_resets(reading, &layer);
    if (reading->report->errors + reading->excused != faults && proto->doubt == DOUBT_NONE)
        proto->doubt = DOUBT_MISREAD;
}
