/* set, remove, revert, rename, call and identify: the commands that change one target. */
#include "base/spelling.h"
#include "cli/lookup.h"
#include "schema/path.h"

#include <string.h>

enum { TARGET = 1, AFTER_TARGET };

static bool load_target(session *session, target *target) {
    return session_load_save(session) &&
           lookup_target(session, session->operands.at[TARGET], target);
}

static bool save_after(session *session, kin_status status) {
    return session_check(session, status) && session_save(session);
}

/* ---- set ------------------------------------------------------------------------------------- */

static bool check_assignments(session *session) {
    for (uint32_t i = AFTER_TARGET; i < session->operands.count; i++) {
        const char *word = session->operands.at[i];
        if (word[0] == '=' || !strchr(word, '='))
            return session_misuse(session, "wanted PATH=VALUE, such as Health.hp=3, found \"%s\"",
                                  word);
    }
    return true;
}

/* Makes the assignments to Name.plural, or all the others. It goes on after one that is refused, so
 * that one run reports them all. */
static bool assign(session *session, target target, bool plurals) {
    kin_world *world = session->world;
    buffer path = {.heap = &session->heap};
    bool ok = true;
    for (uint32_t i = AFTER_TARGET; i < session->operands.count; i++) {
        const char *word = session->operands.at[i];
        size_t size = strcspn(word, "=");
        const char *value = word + size + 1;
        buffer_cut(&path, 0);
        if (!buffer_add(&path, word, size) || spelling_alike(path.bytes, "Name.plural") != plurals)
            continue;
        ok &= session_check(session,
                            target.entity.bits
                                ? kin_set_field(world, target.entity, path.bytes, value)
                                : kin_proto_set_field(world, target.proto, path.bytes, value));
    }
    buffer_free(&path);
    return ok;
}

bool run_set(session *session) {
    target target;
    if (!check_assignments(session) || !load_target(session, &target)) return false;
    /* Setting Name.text clears Name.plural, so the plural goes last. */
    bool ok = assign(session, target, false);
    return assign(session, target, true) && ok && session_save(session);
}

/* ---- remove and revert ----------------------------------------------------------------------- */

typedef bool entity_edit(store *store, uint32_t slot, uint32_t component);
typedef void proto_edit(kin_world *world, uint32_t number, uint32_t component);

static bool lookup_component(session *session, const char *word, uint32_t *component) {
    const schema *schema = &session_store(session)->schema;
    value_context context = store_context(session_store(session));
    path_cursor field;
    if (path_begin(&context, NULL, word, &field) && *field.rest && path_follow(&context, &field))
        return session_fail(session, "%s takes a whole component, such as %s, and %s is a field",
                            session->command->name, schema->components.at[field.component].name,
                            word);
    return lookup_name(session, word, &schema->component_names, "component", component);
}

static bool edit_component(session *session, entity_edit *on_entity, proto_edit *on_proto) {
    target target;
    uint32_t component = 0;
    if (!load_target(session, &target) ||
        !lookup_component(session, session->operands.at[AFTER_TARGET], &component))
        return false;
    if (target.entity.bits)
        on_entity(session_store(session), kin_slot(target.entity), component);
    else
        on_proto(session->world, target.proto.bits, component);
    return save_after(session, world_finish(session->world));
}

bool run_remove(session *session) {
    return edit_component(session, store_remove, world_remove_from_proto);
}

bool run_revert(session *session) {
    return edit_component(session, store_revert, world_revert_proto);
}

/* ---- Names ----------------------------------------------------------------------------------- */

bool run_rename(session *session) {
    target target;
    if (!load_target(session, &target)) return false;
    const char *name = session->operands.at[AFTER_TARGET];
    return save_after(session, target.entity.bits
                                   ? kin_rename(session->world, target.entity, name)
                                   : kin_proto_rename(session->world, target.proto, name));
}

static bool load_proto(session *session, kin_proto *proto) {
    target target;
    if (!load_target(session, &target)) return false;
    *proto = target.proto;
    return proto->bits ||
           session_fail(session, "%s has no prototype", session->operands.at[TARGET]);
}

bool run_call(session *session) {
    kin_proto proto;
    return load_proto(session, &proto) &&
           save_after(session, kin_call(session->world, proto, session->operands.at[AFTER_TARGET]));
}

bool run_identify(session *session) {
    kin_proto proto;
    return load_proto(session, &proto) && save_after(session, kin_identify(session->world, proto));
}
