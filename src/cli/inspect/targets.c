#include "cli/inspect/targets.h"

#include "cli/origins.h"
#include "cli/session.h"

/* Whether the entity has this mixin. `source` gets that of the first. */
static bool find_mixin(const kin_world *world, kin_entity entity, const char *id,
                       kin_entity *source) {
    kin_proto wanted = kin_proto_find(world, id), mixin;
    for (size_t i = 0; (mixin = kin_mixin(world, entity, i, source)).bits; i++)
        if (kin_proto_same(mixin, wanted)) return true;
    return false;
}

static kin_status change_mixins(kin_world *world, kin_entity entity, const change *change) {
    kin_proto mixin = kin_proto_find(world, change->path);
    kin_entity source = KIN_NO_ENTITY;
    if (change->verb == CHANGE_MIX) return kin_mix(world, entity, mixin, source);
    find_mixin(world, entity, change->path, &source);
    return kin_unmix(world, entity, mixin, source);
}

static bool is_concerned(viewer *viewer, kin_subject target, const change *change) {
    const kin_world *world = viewer->world;
    if (change->verb == CHANGE_MIX) return true;
    if (change->verb == CHANGE_UNMIX)
        return find_mixin(world, as_entity(target), change->path, NULL);
    if (change->verb != CHANGE_REVERT)
        return (change->verb == CHANGE_ADD) ==
               !component_value(viewer, target, change->component).bytes;
    if (!is_entity(target))
        return is_edited_in_play(world, proto_of(world, target), change->component);
    kin_ownership how =
        kin_path_ownership(world, target, component_path(viewer, change->component));
    return how != KIN_INHERITS && how != KIN_LACKS;
}

static kin_status change_one(viewer *viewer, kin_subject target, const change *change) {
    const kin_path *component =
        change->component ? component_path(viewer, change->component) : NULL;
    switch (change->verb) {
    case CHANGE_MIX:
    case CHANGE_UNMIX: return change_mixins(viewer->world, as_entity(target), change);
    case CHANGE_SET: return set_by_name(viewer->world, target, change->path, change->value);
    case CHANGE_ADD: return set_by_name(viewer->world, target, change->component, "{}");
    case CHANGE_REMOVE: return kin_path_remove(viewer->world, target, component);
    case CHANGE_REVERT: break;
    }
    return kin_path_revert(viewer->world, target, component);
}

change_result targets_change(viewer *viewer, const subject_vec *targets, change change) {
    kin_world *before = targets->count > 1 ? kin_world_copy(viewer->world) : NULL;
    change_result result = {.ok = targets->count < 2 || before};
    forget_warnings(viewer->world);
    for (uint32_t i = 0; result.ok && i < targets->count; i++) {
        bool concerned = is_concerned(viewer, targets->at[i], &change);
        result.ok = !viewer->heap->failed &&
                    (!concerned || change_one(viewer, targets->at[i], &change) == KIN_OK);
        result.count += concerned && result.ok;
        if (!result.ok) result.refuser = as_entity(targets->at[i]);
    }
    if (!result.ok && result.count) {
        viewer_free(viewer);
        if (kin_restore(viewer->world, before) == KIN_OK) result.count = 0;
    }
    kin_world_free(before);
    return result;
}
