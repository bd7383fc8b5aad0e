/* set, remove, revert, rename, call and identify: the commands that change one target. */
#include "base/spelling.h"
#include "cli/lookup.h"

#include <string.h>

enum { TARGET = 1, AFTER_TARGET };

static bool load_target(session *session, kin_subject *target) {
    return session_load_save(session) &&
           lookup_target(session, session->operands.at[TARGET], target);
}

static bool save_after(session *session, kin_status status) {
    return session_check(session, status) && session_save(session);
}

/* ---- set ------------------------------------------------------------------------------------- */

/* The size of an assignment's path: up to the first = that is not in brackets. */
static size_t path_size(const char *word) {
    const char *at = word;
    while (*(at += strcspn(at, "=[")) == '[') {
        if (*++at == '"')
            for (at++; *at && *at != '"'; at++) at += *at == '\\' && at[1];
        at += strcspn(at, "]");
    }
    return (size_t)(at - word);
}

static bool check_assignments(session *session) {
    for (uint32_t i = AFTER_TARGET; i < session->operands.count; i++) {
        const char *word = session->operands.at[i];
        if (word[0] == '=' || !word[path_size(word)])
            return session_misuse(session, "wanted PATH=VALUE, such as Health.hp=3, found \"%s\"",
                                  word);
    }
    return true;
}

/* Makes the assignments to Name.plural, or all the others. It goes on after one that is refused, so
 * that one run reports them all. */
static bool assign(session *session, kin_subject target, bool plurals) {
    buffer path = {.heap = &session->heap};
    bool ok = true;
    for (uint32_t i = AFTER_TARGET; i < session->operands.count; i++) {
        const char *word = session->operands.at[i];
        size_t size = path_size(word);
        const char *value = word + size + 1;
        buffer_cut(&path, 0);
        if (!buffer_add(&path, word, size) || spelling_alike(path.bytes, "Name.plural") != plurals)
            continue;
        ok &= session_check(session, set_by_name(session->world, target, path.bytes, value));
    }
    buffer_free(&path);
    return ok;
}

bool run_set(session *session) {
    kin_subject target;
    if (!check_assignments(session) || !load_target(session, &target)) return false;
    /* Setting Name.text clears Name.plural, so the plural goes last. */
    bool ok = assign(session, target, false);
    return assign(session, target, true) && ok && session_save(session);
}

/* ---- remove and revert ----------------------------------------------------------------------- */

typedef kin_status component_edit(kin_world *world, kin_subject subject, const kin_path *path);

static bool lookup_component(session *session, const char *word, const char **component) {
    kin_path *field = strpbrk(word, ".[") ? kin_path_new(session->world, word) : NULL;
    kin_path_info info;
    bool is_field = kin_path_describe(session->world, field, &info) == KIN_OK;
    if (is_field)
        session_fail(session, "%s takes a whole component, such as %s, and %s is a field",
                     session->command->name, info.component, word);
    kin_path_free(field);
    return !is_field && lookup_name(session, word, KIN_ALL_COMPONENTS, "component", component);
}

static bool edit_component(session *session, component_edit *edit) {
    kin_subject target;
    const char *component = NULL;
    if (!load_target(session, &target) ||
        !lookup_component(session, session->operands.at[AFTER_TARGET], &component))
        return false;
    const kin_path *path = component_path(&session->viewer, component);
    return path && save_after(session, edit(session->world, target, path));
}

bool run_remove(session *session) {
    return edit_component(session, kin_path_remove);
}

bool run_revert(session *session) {
    return edit_component(session, kin_path_revert);
}

/* ---- Names ----------------------------------------------------------------------------------- */

bool run_rename(session *session) {
    kin_subject target;
    if (!load_target(session, &target)) return false;
    const char *name = session->operands.at[AFTER_TARGET];
    kin_world *world = session->world;
    return save_after(session, is_entity(target)
                                   ? kin_rename(world, as_entity(target), name)
                                   : kin_proto_rename(world, proto_of(world, target), name));
}

static bool load_proto(session *session, kin_proto *proto) {
    kin_subject target;
    if (!load_target(session, &target)) return false;
    *proto = proto_of(session->world, target);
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
