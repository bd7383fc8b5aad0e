/* mix, unmix and reveal; and mixins in words. */
#include "cli/mixins.h"

#include "api/world.h"
#include "cli/arguments.h"
#include "cli/lookup.h"
#include "schema/path.h"
#include "store/ledger.h"

#include <inttypes.h>

typedef kin_status mixing_fn(kin_world *world, kin_entity entity, kin_proto mixin,
                             kin_entity source);

static bool change_mixins(session *session, mixing_fn *change) {
    const char *named_source = session_option(session, OPTION_SOURCE);
    kin_entity entity, source = KIN_NO_ENTITY;
    kin_proto mixin;
    return session_load_save(session) && lookup_entity(session, session->operands.at[1], &entity) &&
           lookup_proto(session, session->operands.at[2], &mixin) &&
           (!named_source || lookup_entity(session, named_source, &source)) &&
           session_check(session, change(session->world, entity, mixin, source)) &&
           session_save(session);
}

bool run_mix(session *session) {
    return change_mixins(session, kin_mix);
}

bool run_unmix(session *session) {
    return change_mixins(session, kin_unmix);
}

bool run_reveal(session *session) {
    kin_entity entity;
    return session_load_save(session) && lookup_entity(session, session->operands.at[1], &entity) &&
           session_check(session, kin_reveal(session->world, entity)) && session_save(session);
}

/* ---- In words -------------------------------------------------------------------------------- */

/* NULL for a handle that is no live entity's, too. */
static const blend *blend_of(const kin_world *world, kin_entity entity) {
    const store *store = &world->state.store;
    return store_alive(store, entity) ? store_blend(store, kin_slot(entity)) : NULL;
}

const char *mixins_text(buffer *text, const kin_world *world, kin_entity entity) {
    const store *store = &world->state.store;
    const blend *blend = blend_of(world, entity);
    buffer_cut(text, 0);
    if (!blend) return "";
    VEC_EACH (const dose, dose, &blend->formula) {
        const char *id = proto_id(store, dose->mixin);
        uint32_t times = dose->times;
        BONDS_EACH(bond, store_bonds(store, kin_slot(entity))) times -= bond->mixin == dose->mixin;
        if (times) buffer_printf(text, "%s%s", text->size ? ", " : "", id);
        if (times > 1) buffer_printf(text, " x%" PRIu32, times);
        BONDS_EACH(bond, store_bonds(store, kin_slot(entity))) {
            if (bond->mixin == dose->mixin)
                buffer_printf(text, "%s%s from @%" PRIu64, text->size ? ", " : "", id,
                              kin_uid(bond->source));
        }
    }
    return buffer_string(text);
}

/* Whether a path is `outer`, or leads within it. */
static bool is_path_within(const char *path, const char *outer) {
    size_t size = strlen(outer);
    return strncmp(path, outer, size) == 0 && strchr(".[", path[size]);
}

/* A component's edits of the leaf that a path is in. */
static edit_stack edits_at(const store *store, const mixture *mixture, const effect *effect,
                           const char *path) {
    const leaf *leaves = store_component(store, effect->component)->leaves;
    for (edit_stack rest = effect_edits(mixture, effect); rest.count;) {
        edit_stack edits = stack_take_key(&rest);
        if (is_path_within(path, leaves[edits.at->key].path)) return edits;
    }
    return (edit_stack){0};
}

static void add_last_edit(buffer *text, const store *store, uint32_t slot, uint32_t component,
                          uint32_t leaf) {
    if (store_ownership(store, slot, component) < OWNS_COPIED) return;
    ledger *opened = ledger_open(store, slot, component, &store_blend(store, slot)->mixture);
    if (!opened) text->heap->failed = true;
    if (opened && !ledger_agrees(store, opened, &store_component(store, component)->leaves[leaf],
                                 LEDGER_FROM, LEDGER_TO))
        buffer_add_string(text, ", and a last edit");
    ledger_free(store, opened);
}

const char *mixins_behind(buffer *text, const kin_world *world, kin_entity entity,
                          const char *path) {
    const store *store = &world->state.store;
    const blend *blend = blend_of(world, entity);
    buffer_cut(text, 0);
    if (!blend) return "";
    VEC_EACH (const effect, effect, &blend->mixture.effects) {
        const char *name = store_component(store, effect->component)->name;
        bool has = store_get(store, entity, effect->component) != NULL;
        if (!is_path_within(path, name) || effect->removes == has ||
            store_ownership(store, kin_slot(entity), effect->component) == REMOVED)
            continue;
        uint32_t owner = has ? effect->giver : effect->remover;
        if (strcmp(path, name) == 0 && owner &&
            !(has && row_find(blend->mixture.bare, effect->component)))
            buffer_printf(text, "mixin %s", proto_id(store, owner));
        edit_stack edits = edits_at(store, &blend->mixture, effect, path);
        for (uint32_t i = 0; i < edits.count; i++) {
            owner = edits.at[i].owner;
            if (i == 0)
                buffer_add_string(text,
                                  owner == edits.at[edits.count - 1].owner ? "mixin " : "mixins ");
            if (i == 0 || owner != edits.at[i - 1].owner)
                buffer_printf(text, "%s%s", i ? ", " : "", proto_id(store, owner));
        }
        if (edits.count)
            add_last_edit(text, store, kin_slot(entity), effect->component, edits.at->key);
    }
    return buffer_string(text);
}

const char *bare_text(buffer *text, viewer *viewer, kin_entity entity, const char *path) {
    const store *store = &viewer->world->state.store;
    value_context context = store_context(store);
    context.heap = text->heap;
    path_cursor cursor;
    buffer_cut(text, 0);
    if (!path_begin(&context, NULL, path, &cursor)) return "";
    void *bare = heap_new(text->heap, 1, store->storages[cursor.component].size);
    cursor.value = bare;
    if (bare && store_read_bare(store, kin_slot(entity), cursor.component, bare) &&
        path_follow(&context, &cursor) && !cursor.absent) {
        json_writer json;
        json_start(&json, buffer_write, text, (json_style){0});
        value_write(&(writing){.context = context, .json = &json}, cursor.type, cursor.value);
        json_flush(&json);
    }
    heap_free(text->heap, bare);
    return buffer_string(text);
}

void add_mixin_removals(viewer *viewer, kin_entity entity, word_vec *components) {
    const store *store = &viewer->world->state.store;
    const blend *blend = blend_of(viewer->world, entity);
    if (!blend) return;
    VEC_EACH (const effect, effect, &blend->mixture.effects)
        if (effect->removes &&
            store_ownership(store, kin_slot(entity), effect->component) == INHERITS)
            (void)vec_push(viewer->heap, components,
                           store_component(store, effect->component)->name);
}

void add_own_bare_values(viewer *viewer, kin_entity entity, word_vec *components) {
    const store *store = &viewer->world->state.store;
    const annex *annex = annex_find(store, kin_slot(entity));
    for (const ledger *kept = annex ? annex->ledgers : NULL; kept; kept = kept->next)
        (void)vec_push(viewer->heap, components, store_component(store, kept->component)->name);
}
