/* Carrying definitions over: which are kept, and what becomes of the edits made during play. */
#include "world/carry.h"

static const char *final_name(const carrier *carrier, rename_sort sort, const char *name) {
    return renames_final(carrier->converter.renames, sort, name);
}

static void announce_kept(const carrier *carrier, const char *noun, const char *name) {
    if (carrier->keep_all) return;
    report_warning(carrier->report, NOWHERE,
                   "the new data has no %s \"%s\", which is still in use; the old one is kept",
                   noun, name);
    report_note(carrier->report, "kept %s %s", noun, name);
}

/* ---- Components and kinds -------------------------------------------------------------------- */

const conversion *carry_component(carrier *carrier, uint32_t old) {
    const char *name = store_component(&carrier->from->store, old)->name;
    if (carrier->conversions[old] || !report_ok(carrier->report) ||
        !final_name(carrier, RENAME_COMPONENT, name))
        return carrier->conversions[old];

    store *store = &carrier->to->store;
    uint32_t number = convert_component(&carrier->converter, old, &store->schema);
    if (number == NOT_FOUND || !store_fit_schema(store)) return NULL;
    announce_kept(carrier, "component", name);
    return carrier->conversions[old] = conversion_plan(&carrier->converter, old, number);
}

/* Takes and returns a kind's number plus one. */
static uint32_t carry_kind(carrier *carrier, uint32_t old) {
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
    announce_kept(carrier, "kind", kind.name);
    return number + 1;
}

bool carry_edits(carrier *carrier, const edit_list *old, bool for_entities, const char *subject,
                 edit_list *edits) {
    const conversion *plan = NULL;
    VEC_EACH (const edit, edit, old) {
        if (edit_is_head(edit)) plan = carry_component(carrier, edit->component);
        if (!plan) continue;
        const component *component = store_component(&carrier->to->store, plan->to);
        if (for_entities || component->policy != POLICY_INSTANCE)
            convert_edit(&carrier->converter, plan, edit, subject, edits);
        else if (edit_is_head(edit))
            report_warning(carrier->report, NOWHERE,
                           "%s: its %s is dropped, since that now has the policy \"instance\"",
                           subject, component->name);
    }
    return report_ok(carrier->report);
}

/* ---- Prototypes ------------------------------------------------------------------------------ */

/* Gives an old prototype its old number back. Its definition follows in keep_definition(). */
static uint32_t keep(carrier *carrier, uint32_t old) {
    const store *from = &carrier->from->store;
    if (!proto_add(&carrier->to->store, old, proto_id(from, old)) ||
        !vec_push(from->heap, &carrier->kept, old))
        return 0;
    if (!from->protos.at[old].made) announce_kept(carrier, "prototype", proto_id(from, old));
    return old;
}

kin_proto carry_proto(carrier *carrier, kin_proto old) {
    if (!proto_exists(&carrier->from->store, old)) return KIN_NO_PROTO;
    uint32_t *number = &carrier->protos[old.bits];
    if (*number == NOT_FOUND) *number = keep(carrier, old.bits);
    return (kin_proto){*number};
}

static kin_proto convert_proto(void *carrier, kin_proto old) {
    return carry_proto(carrier, old);
}

/* One that is cut has no entities, but stays, abstract, for the sake of what inherits from it. */
static uint32_t carry_ancestor(carrier *carrier, uint32_t old) {
    if (!old || carrier->protos[old]) return carry_proto(carrier, (kin_proto){old}).bits;
    return proto_exists(&carrier->to->store, (kin_proto){old}) ? old : keep(carrier, old);
}

/* The table of prototypes has room for every old number, so these pointers hold. */
static void keep_definition(carrier *carrier, uint32_t number) {
    const proto *old = &carrier->from->store.protos.at[number];
    proto *kept = &carrier->to->store.protos.at[number];
    const char *id = proto_id(&carrier->from->store, number);
    kept->abstract = old->abstract || carrier->protos[number] == 0;
    kept->made = old->made;
    kept->reparented = old->reparented;
    kept->parent = carry_ancestor(carrier, old->parent);
    VEC_EACH (const uint32_t, mixin, &old->mixins) {
        uint32_t carried = carry_ancestor(carrier, *mixin);
        if (carried) (void)vec_push(carrier->report->heap, &kept->mixins, carried);
    }
    kept->kind = carry_kind(carrier, old->kind);
    carry_edits(carrier, &old->edits, false, id, &kept->edits);
    carry_edits(carrier, &old->play, false, id, &kept->play);
    if (old->kit) kept->kit = carry_kit(carrier, old->kit, id);
}

static void carry_play(carrier *carrier, uint32_t number) {
    const proto *old = &carrier->from->store.protos.at[number];
    const char *id = proto_id(&carrier->from->store, number);
    uint32_t target = carrier->protos[number];
    if (!old->made && !old->reparented && old->play.count == 0) return;
    if (target == NOT_FOUND) {
        carry_proto(carrier, (kin_proto){number});
    } else if (target == number) {
        proto *proto = &carrier->to->store.protos.at[number];
        if (!proto->truth) return; /* it is being kept, and its edits come with its definition */
        proto->reparented = old->reparented;
        if (old->reparented) proto->parent = carry_ancestor(carrier, old->parent);
        carry_edits(carrier, &old->play, false, id, &proto->play);
    } else if (target && target != number) {
        report_warning(carrier->report, NOWHERE,
                       "%s is merged into %s, and the edits made to it during play are dropped", id,
                       proto_id(&carrier->to->store, target));
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool match_components(carrier *carrier) {
    const schema *from = &carrier->from->store.schema, *to = &carrier->to->store.schema;
    for (uint32_t old = 0; old < from->components.count; old++) {
        const char *name = from->components.at[old].name;
        const char *final = final_name(carrier, RENAME_COMPONENT, name);
        uint32_t number = final ? names_find(&to->component_names, final) : NOT_FOUND;
        if (number == NOT_FOUND) continue;
        if (final != name) report_note(carrier->report, "renamed component %s to %s", name, final);
        carrier->conversions[old] = conversion_plan(&carrier->converter, old, number);
    }
    return report_ok(carrier->report);
}

static void match_protos(carrier *carrier) {
    const store *from = &carrier->from->store;
    VEC_EACH (const uint32_t, old, &from->proto_order) {
        const char *id = proto_id(from, *old), *final = final_name(carrier, RENAME_PROTOTYPE, id);
        carrier->protos[*old] = final ? names_find(&carrier->to->store.proto_ids, final) : 0;
        if (final && final != id)
            report_note(carrier->report, "renamed prototype %s to %s", id, final);
    }
}

static bool keep_everything(carrier *carrier) {
    const store *from = &carrier->from->store;
    VEC_EACH (const uint32_t, old, &from->proto_order) carry_proto(carrier, (kin_proto){*old});
    for (uint32_t i = 0; i < from->schema.components.count; i++) carry_component(carrier, i);
    for (uint32_t i = 0; i < from->schema.kinds.count; i++) carry_kind(carrier, i + 1);
    return report_ok(carrier->report) && carry_catalog(carrier);
}

/* Copies every definition that has been asked for, and those that they ask for; then resolves. */
static bool settle(carrier *carrier) {
    state *to = carrier->to;
    do {
        while (carrier->kept.count && report_ok(carrier->report))
            keep_definition(carrier, carrier->kept.at[--carrier->kept.count]);
    } while (report_ok(carrier->report) && carry_looks(carrier) && carrier->kept.count);
    if (!report_ok(carrier->report)) return false;

    bool carried = carrier->from->store.proto_count != 0, dealt = false;
    if (carried && !(protos_resolve(&to->store) && catalog_check(to))) return false;
    return carrier->keep_all || (looks_deal(to, &dealt) && (!dealt || protos_resolve(&to->store)));
}

static void note_dropped(const carrier *carrier) {
    const store *from = &carrier->from->store;
    VEC_EACH (const uint32_t, old, &from->proto_order)
        if ((carrier->protos[*old] == NOT_FOUND || carrier->protos[*old] == 0) &&
            !proto_exists(&carrier->to->store, (kin_proto){*old}))
            report_note(carrier->report, "dropped prototype %s", proto_id(from, *old));
    for (uint32_t i = 0; i < from->schema.components.count; i++)
        if (!carrier->conversions[i])
            report_note(carrier->report, "dropped component %s", store_component(from, i)->name);
}

static bool carry_all(carrier *carrier) {
    const store *from = &carrier->from->store;
    match_protos(carrier);
    if (!match_components(carrier)) return false;
    VEC_EACH (const uint32_t, old, &from->proto_order) carry_play(carrier, *old);
    if (carrier->keep_all && !keep_everything(carrier)) return false;
    if (!carry_population(carrier) || !settle(carrier) || !carry_components(carrier)) return false;
    /* A value that was expected to follow the new data, and could not, may have kept one more. */
    if (carrier->kept.count && !settle(carrier)) return false;
    note_dropped(carrier);
    return report_ok(carrier->report);
}

bool carry_over(state *to, const state *from, const renames *renames, bool keep_all) {
    heap *heap = to->store.heap;
    to->seed = from->seed;
    to->game_version = from->game_version;
    to->store.head.next_uid = from->store.head.next_uid;

    carrier carrier = {.to = to, .from = from, .report = to->store.report, .keep_all = keep_all};
    carrier.converter = (converter){.report = carrier.report,
                                    .from = store_domain(&from->store),
                                    .to = store_domain(&to->store),
                                    .renames = renames,
                                    .proto = convert_proto,
                                    .user = &carrier};
    carrier.protos = heap_new(heap, from->store.protos.count, sizeof *carrier.protos);
    carrier.conversions = heap_new(heap, from->store.head.column_count, sizeof(const conversion *));
    bool ok = carrier.protos && carrier.conversions &&
              protos_reserve(&to->store, from->store.protos.count) &&
              labels_copy(heap, &to->labels, &from->labels) &&
              streams_copy(heap, &to->streams, &from->streams) && carry_all(&carrier);
    heap_free(heap, carrier.protos);
    heap_free(heap, carrier.conversions);
    vec_free(heap, &carrier.kept);
    arena_free(heap, &carrier.converter.arena);
    return ok;
}
