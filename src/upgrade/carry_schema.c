/* Carrying components and kinds over, and the edits that are written in their terms. */
#include "schema/operand.h"
#include "upgrade/carry.h"

#include <string.h>

/* ---- Components and kinds -------------------------------------------------------------------- */

static const char *old_name(const carrier *carrier, uint32_t old) {
    return store_component(&carrier->from->store, old)->name;
}

/* NULL if it is cut. */
static const char *final_name(const carrier *carrier, uint32_t old) {
    return renames_final(carrier->converter.renames, RENAME_COMPONENT, old_name(carrier, old));
}

bool carry_outranks(const carrier *carrier, uint32_t rival, uint32_t old) {
    const conversion *plan = carrier->conversions[old], *other = carrier->conversions[rival];
    return plan->renamed && other && other->to == plan->to &&
           (!other->renamed || strcmp(old_name(carrier, rival), old_name(carrier, old)) < 0);
}

bool carry_match_components(carrier *carrier) {
    const schema *from = &carrier->from->store.schema, *to = &carrier->to->store.schema;
    for (uint32_t old = 0; old < from->components.count; old++) {
        const char *name = old_name(carrier, old), *final = final_name(carrier, old);
        uint32_t number = final ? names_find(&to->component_names, final) : NOT_FOUND;
        if (number == NOT_FOUND) continue;
        if (final != name) report_note(carrier->report, "renamed component %s to %s", name, final);
        carrier->conversions[old] = conversion_plan(&carrier->converter, old, number);
    }
    return report_ok(carrier->report);
}

const conversion *carry_component(carrier *carrier, uint32_t old) {
    if (carrier->conversions[old] || !report_ok(carrier->report) || !final_name(carrier, old))
        return carrier->conversions[old];

    store *store = &carrier->to->store;
    uint32_t number = convert_component(&carrier->converter, old, &store->schema);
    if (number == NOT_FOUND || !store_fit_schema(store)) return NULL;
    carry_announce_kept(carrier, "component", old_name(carrier, old));
    return carrier->conversions[old] = conversion_plan(&carrier->converter, old, number);
}

uint32_t carry_kind(carrier *carrier, uint32_t old) {
    if (!old) return 0;
    schema *schema = &carrier->to->store.schema;
    kind kind = carrier->from->store.schema.kinds.at[old - 1];
    uint32_t number = names_find(&schema->kind_names, kind.name);
    if (number != NOT_FOUND) return number + 1;

    index_vec requires = {0};
    for (uint32_t i = 0; i < kind.count; i++) {
        const conversion *plan = carry_component(carrier, kind.requires[i]);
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
    VEC_EACH (const edit, rival, old)
        if (carry_outranks(carrier, rival->component, head->component)) return true;
    return false;
}

/* Why a group cannot stay, or NULL. Only a prototype may edit one component twice. */
static const char *objection(const carrier *carrier, const edit_job *job, const edit *head) {
    uint32_t number = carrier->conversions[head->component]->to;
    policy policy = store_component(&carrier->to->store, number)->policy;
    if (job->use != EDITS_OF_ENTRY && policy == POLICY_INSTANCE)
        return "its policy is now \"instance\"";
    if (job->use == EDITS_OF_LOOK && policy == POLICY_COPY) return "its policy is now \"copy\"";
    if (job->use != EDITS_OF_PROTO && is_displaced(carrier, job->old, head))
        return "it is merged into another component that is edited there";
    return NULL;
}

static void carry_group(carrier *carrier, const edit_job *job, const edit *head) {
    static const char *const places[] = {"its edits", "a spawn entry", "a look"};
    const conversion *plan = carry_component(carrier, head->component);
    if (!plan) return;
    const char *reason = objection(carrier, job, head);
    if (reason) {
        report_warning(carrier->report, NOWHERE, "%s: %s is dropped from %s, since %s",
                       job->subject, old_name(carrier, plan->from), places[job->use], reason);
        return;
    }

    uint32_t first = job->edits->count;
    if (!convert_edit(&carrier->converter, plan, head, job->subject, job->edits)) return;
    for (const edit *change = head + 1; change <= vec_last(job->old) && !edit_is_head(change);
         change++)
        convert_edit(&carrier->converter, plan, change, job->subject, job->edits);

    /* A component that is renamed to Name comes under the rules for Name. */
    edit *carried = &job->edits->at[first];
    if (job->use == EDITS_OF_LOOK && plan->to == KIN_ID_Name && carried->op == EDIT_ADD)
        carried->op = EDIT_RESET;
    edits_clear_plural(carrier->report->heap, job->edits, first);
}

bool carry_edits(carrier *carrier, const edit_list *old, edits_use use, const char *subject,
                 edit_list *edits) {
    const edit_job job = {old, use, subject, edits};
    VEC_EACH (const edit, head, old)
        if (edit_is_head(head)) carry_group(carrier, &job, head);
    return report_ok(carrier->report);
}

bool carry_spares_any(const carrier *carrier, const edit_list *old) {
    const edit_job job = {.old = old, .use = EDITS_OF_PROTO};
    VEC_EACH (const edit, edit, old)
        if (carrier->conversions[edit->component] ? !objection(carrier, &job, edit)
                                                  : final_name(carrier, edit->component) != NULL)
            return true;
    return false;
}
