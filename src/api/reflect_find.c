/* Filling arrays with entities: by terms, by place, and by what they refer to. */
#include "api/reflect.h"
#include "type/walk.h"

#include <stdio.h>

typedef struct select_term {
    const uint32_t *components; /* a kind's; or NULL, for `component` alone */
    uint32_t count, component;
    bool excludes;
} select_term;

typedef VEC(select_term) select_terms;

static bool add_term(kin_world *world, const char *word, select_terms *terms) {
    const schema *schema = &world->state.store.schema;
    select_term term = {.count = 1, .excludes = *word == '!'};
    word += term.excludes;
    term.component = names_find(&schema->component_names, word);
    if (term.component == NOT_FOUND) {
        uint32_t kind = names_find(&schema->kind_names, word);
        if (kind == NOT_FOUND)
            return report_fail(
                &world->report, KIN_ERR_SCHEMA, "unknown component or kind \"%s\"%s", word,
                report_hint(&world->report, word, &schema->component_names, &schema->kind_names)
                    .text);
        term.components = schema->kinds.at[kind].requires;
        term.count = schema->kinds.at[kind].count;
    }
    return vec_push(&world->heap, terms, term);
}

static bool read_terms(kin_world *world, const char *text, select_terms *terms) {
    static const char gaps[] = " ,";
    while (*(text += strspn(text, gaps))) {
        char word[KIN_MAX_ID + 3]; /* one that is cut to this is too long to be found */
        size_t size = strcspn(text, gaps), kept = size < sizeof word ? size : sizeof word - 1;
        memcpy(word, text, kept);
        word[kept] = '\0';
        if (!add_term(world, word, terms)) return false;
        text += size;
    }
    return true;
}

static uint64_t block_meeting(const store *store, const select_term *term, uint32_t base) {
    uint64_t bits = UINT64_MAX;
    for (uint32_t i = 0; i < term->count; i++) {
        uint32_t component = term->components ? term->components[i] : term->component;
        bool covered = base < store->head.columns[component].limit;
        bits &= covered ? column_block(store, component, base)->has : 0;
    }
    return term->excludes ? ~bits : bits;
}

static size_t fill_selection(const store *store, const select_terms *terms, kin_subject *entities,
                             size_t capacity) {
    size_t count = 0;
    for (uint32_t base = 0; base < store->head.limit; base += KIN_BLOCK_) {
        uint64_t bits = store_alive_in_block(store, base);
        for (uint32_t i = 0; bits && i < terms->count; i++)
            bits &= block_meeting(store, &terms->at[i], base);
        for (; bits; bits &= bits - 1, count++)
            if (entities && count < capacity)
                entities[count] =
                    store_entity_at(store, base + (uint32_t)kin_lowest_bit_(bits)).bits;
    }
    return count;
}

kin_status kin_select(kin_world *world, const char *terms, kin_subject *entities, size_t capacity,
                      size_t *count) {
    select_terms read = {0};
    bool sound = world_usable(world) && world_check_text(world, terms, KIN_MAX_TEXT, "the terms") &&
                 read_terms(world, terms, &read);
    size_t found = sound ? fill_selection(&world->state.store, &read, entities, capacity) : 0;
    if (count) *count = found;
    vec_free(&world->heap, &read);
    return world_finish(world);
}

/* ---- Places ---------------------------------------------------------------------------------- */

static size_t fill_placed(const kin_world *world, kin_scan_ scan, kin_subject *entities,
                          size_t capacity) {
    size_t count = 0;
    for (kin_entity entity; (entity = place_scan(&world->state, &scan)).bits; count++)
        if (entities && count < capacity) entities[count] = entity.bits;
    return count;
}

size_t kin_contents(const kin_world *world, kin_subject holder, kin_subject *entities,
                    size_t capacity) {
    return fill_placed(world, kin_scan_holder_((kin_entity){holder}), entities, capacity);
}

size_t kin_occupants(const kin_world *world, kin_subject level, int x, int y, int width, int height,
                     kin_subject *entities, size_t capacity) {
    return fill_placed(world, kin_scan_cells_((kin_entity){level}, x, y, width, height), entities,
                       capacity);
}

/* ---- References ------------------------------------------------------------------------------ */

typedef struct referrer_search {
    kin_subject wanted, entity;
    kin_reference *found;
    size_t capacity, count;
} referrer_search;

static bool visit_for_referrer(walker *walker, const type *type, void *value, const trail *at) {
    referrer_search *search = walker->user;
    kin_subject target = load_u32(value);
    if (type->tag == TYPE_ENTITY) memcpy(&target, value, sizeof target);
    if (target != search->wanted || search->count++ >= search->capacity) return true;
    kin_reference *reference = &search->found[search->count - 1];
    reference->entity = search->entity;
    snprintf(reference->path, sizeof reference->path, "%.*s", (int)sizeof reference->path - 1,
             trail_spell(at).text);
    return true;
}

size_t kin_referrers(const kin_world *world, kin_subject subject, kin_reference *references,
                     size_t capacity) {
    const store *store = &world->state.store;
    value_context context = store_context(store);
    referrer_search search = {subject, 0, references, references ? capacity : 0, 0};
    uint32_t tags = subject_is_proto(subject) ? TYPE_BIT(TYPE_PROTO) : TYPE_BIT(TYPE_ENTITY);
    for (uint32_t i = 0; subject && i < store->schema.components.count; i++) {
        const component *component = store_component(store, i);
        if (!type_holds(component->type, tags) || !store->head.columns[i].limit) continue;
        STORE_EACH (slot, store) {
            search.entity = store_entity_at(store, slot).bits;
            const void *value = subject_get(store, search.entity, i);
            if (value)
                value_walk(&(walker){&context, tags, visit_for_referrer, .user = &search},
                           component->type, value, TRAIL_START(component->name));
        }
    }
    return search.count;
}
