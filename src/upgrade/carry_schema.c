/* Carrying components and kinds over, and the edits that are written in their terms. */
#include "upgrade/carry.h"

#include <string.h>

/* ---- Components and kinds -------------------------------------------------------------------- */

static const char *old_name(const carrier *carrier, uint32_t old) {
    return store_component(&carrier->from->store, old)->name;
}

/* NULL if it is cut. */
static const char *final_name(const carrier *carrier, uint32_t old) {
    if (carrier->components[old].emptied) return NULL;
    return renames_final(carrier->planner.renames, RENAME_COMPONENT, old_name(carrier, old));
}

bool carry_outranks(const carrier *carrier, uint32_t rival, uint32_t old) {
    const carried_component *plan = &carrier->components[old], *other = &carrier->components[rival];
    return plan->renamed && other->plan && other->to == plan->to &&
           (!other->renamed || strcmp(old_name(carrier, rival), old_name(carrier, old)) < 0);
}

static const carried_component *plan_component(carrier *carrier, uint32_t old, uint32_t number) {
    const component *from = store_component(&carrier->from->store, old),
                    *to = store_component(&carrier->to->store, number);
    carried_component *carried = &carrier->components[old];
    carried->plan = conversion_plan(&carrier->planner, from->type, to->type, to->name);
    carried->to = number;
    carried->renamed = strcmp(from->name, to->name) != 0;
    field_route whole = {.plan = carried->plan, .component = number};
    return carried->plan && conversion_routes(carrier->report->heap, whole, &carried->routes)
               ? carried
               : NULL;
}

/* With no packs to add to an open enum, it keeps the values that they once did. */
static void keep_open_values(carrier *carrier) {
    schema *to = &carrier->to->store.schema;
    VEC_EACH (type *const, open, &to->named_types) {
        const type *old = (*open)->values_in_c
                              ? schema_find_type(&carrier->from->store.schema, (*open)->name)
                              : NULL;
        for (uint32_t i = 0; old && old->tag == TYPE_ENUM && i < old->names.count; i++)
            if (names_find(&(*open)->names, old->names.at[i]) == NOT_FOUND)
                schema_add_name(to, *open, old->names.at[i]);
    }
    schema_share_values(to);
}

bool carry_types(carrier *carrier) {
    schema *to = &carrier->to->store.schema;
    VEC_EACH (type *const, old, &carrier->from->store.schema.named_types)
        if (!schema_find_type(to, (*old)->name) && !convert_keep_type(&carrier->planner, *old, to))
            return false;
    return true;
}

bool carry_match_components(carrier *carrier) {
    if (carrier->keep_all || carrier->scope == CARRY_TREE) keep_open_values(carrier);
    const schema *from = &carrier->from->store.schema, *to = &carrier->to->store.schema;
    for (uint32_t old = 0; old < from->components.count; old++) {
        carrier->components[old].from = old;
        if (!carry_find_moves(carrier, old)) return false;
        const char *name = old_name(carrier, old), *final = final_name(carrier, old);
        uint32_t number = final ? names_find(&to->component_names, final) : NOT_FOUND;
        if (number == NOT_FOUND) continue;
        if (final != name) report_note(carrier->report, "renamed component %s to %s", name, final);
        plan_component(carrier, old, number);
    }
    return report_ok(carrier->report);
}

const carried_component *carry_component(carrier *carrier, uint32_t old) {
    if (carrier->components[old].plan) return &carrier->components[old];
    if (!report_ok(carrier->report) || !final_name(carrier, old)) return NULL;
    store *store = &carrier->to->store;
    const component *kept = store_component(&carrier->from->store, old);
    const type *type = convert_keep_type(&carrier->planner, kept->type, &store->schema);
    uint32_t number = type ? schema_add_component(&store->schema, carrier->report, kept->name, type,
                                                  kept->policy, NOWHERE)
                           : NOT_FOUND;
    if (number == NOT_FOUND || !store_fit_schema(store)) return NULL;
    carry_announce_kept(carrier, "component", kept->name);
    return plan_component(carrier, old, number);
}

uint32_t carry_kind(carrier *carrier, uint32_t old) {
    if (!old) return 0;
    schema *schema = &carrier->to->store.schema;
    kind kind = carrier->from->store.schema.kinds.at[old - 1];
    uint32_t number = names_find(&schema->kind_names, kind.name);
    if (number != NOT_FOUND) return number + 1;

    index_vec requires = {0};
    for (uint32_t i = 0; i < kind.count; i++) {
        const carried_component *plan = carry_component(carrier, kind.requires[i]);
        struct kind so_far = {.requires = requires.at, .count = requires.count};
        if (plan && schema->components.at[plan->to].policy != POLICY_INSTANCE &&
            !kind_requires(&so_far, plan->to))
            (void)vec_push(schema->heap, &requires, plan->to);
    }
    kind.requires = requires.at;
    kind.count = requires.count;
    kind.at = NOWHERE;
    number = schema_add_kind(schema, carrier->report, kind);
    vec_free(schema->heap, &requires);
    carry_announce_kept(carrier, "kind", kind.name);
    return number + 1;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

typedef struct edit_job {
    const edit_list *old;
    edits_use use;
    const char *subject;
    edit_list *edits;
} edit_job;

static bool is_displaced(const carrier *carrier, const edit_list *old, const edit *head) {
    GROUPS_EACH(rival, old)
    if (carry_outranks(carrier, rival->key, head->key)) return true;
    return false;
}

const char *carry_policy_objection(const carrier *carrier, uint32_t component, edits_use use) {
    policy policy = store_component(&carrier->to->store, component)->policy;
    if (use != EDITS_OF_ENTRY && policy == POLICY_INSTANCE) return "its policy is now \"instance\"";
    return use == EDITS_OF_LOOK && policy == POLICY_COPY ? "its policy is now \"copy\"" : NULL;
}

/* Why a group cannot stay, or NULL. Only a prototype may edit one component twice. */
static const char *objection(const carrier *carrier, const edit_job *job, const edit *head) {
    if (job->use != EDITS_OF_PROTO && is_displaced(carrier, job->old, head))
        return "it is merged into another component that is edited there";
    return carry_policy_objection(carrier, carrier->components[head->key].to, job->use);
}

static void carry_group(carrier *carrier, const edit_job *job, const edit *head) {
    static const char *const places[] = {"its edits", "a spawn entry", "a look"};
    const carried_component *plan = carry_component(carrier, head->key);
    if (!plan) return;
    const char *reason = objection(carrier, job, head);
    if (reason) {
        report_warning(carrier->report, NOWHERE, "%s: %s is dropped from %s, since %s",
                       job->subject, old_name(carrier, plan->from), places[job->use], reason);
        return;
    }

    uint32_t first = job->edits->count;
    if (!convert_group(&carrier->planner.converter, plan->plan, head, plan->to, job->edits)) return;
    /* A component that is renamed to Name comes under the rules for Name. */
    if (job->use == EDITS_OF_LOOK && plan->to == KIN_ID_Name && head->op == EDIT_MERGE)
        job->edits->at[first].resets = true;
}

bool carry_edits(carrier *carrier, const edit_list *old, edits_use use, const char *subject,
                 edit_list *edits) {
    const edit_job job = {old, use, subject, edits};
    carrier->planner.converter.subject = subject;
    GROUPS_EACH(head, old) carry_group(carrier, &job, head);
    return carry_moved_edits(carrier, old, use, edits) && report_ok(carrier->report);
}

bool carry_spares_any(const carrier *carrier, const edit_list *old) {
    const edit_job job = {.old = old, .use = EDITS_OF_PROTO};
    GROUPS_EACH(head, old) {
        const carried_component *carried = &carrier->components[head->key];
        if (carried->plan ? !objection(carrier, &job, head)
                          : final_name(carrier, head->key) != NULL)
            return true;
        VEC_EACH (const field_route, move, &carried->moves)
            if (group_leaf(head, move->old_leaf)) return true;
    }
    return false;
}
