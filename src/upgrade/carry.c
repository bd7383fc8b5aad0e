/* The order of the work, which prototypes are kept, and what becomes of edits made during play. */
#include "upgrade/carry.h"

#include "rogue/availability.h"
#include "store/blend.h"

void carry_announce_kept(const carrier *carrier, const char *noun, const char *name) {
    if (carrier->keep_all) return;
    report_warning(carrier->report, NOWHERE,
                   "the new data has no %s \"%s\", which is still in use; the old one is kept",
                   noun, name);
    report_note(carrier->report, "kept %s %s", noun, name);
}

const char *carry_proto_id(const carrier *carrier, uint32_t old) {
    const store *from = &carrier->from->store;
    bool is_hosts = carrier->scope == CARRY_GUESTS &&
                    names_find(&carrier->to->store.proto_ids, proto_id(from, old)) != NOT_FOUND;
    if (is_hosts || proto_outlives_renames(&from->protos.at[old])) return proto_id(from, old);
    return renames_final(carrier->planner.renames, RENAME_PROTOTYPE, proto_id(from, old));
}

/* ---- Prototypes ------------------------------------------------------------------------------ */

/* Gives an old prototype its old number back. Its definition follows in keep_definition(). */
static uint32_t keep(carrier *carrier, uint32_t old) {
    const store *from = &carrier->from->store;
    if (!proto_add(&carrier->to->store, old, proto_id(from, old)) ||
        !vec_push(from->heap, &carrier->kept, old))
        return 0;
    if (!from->protos.at[old].made) carry_announce_kept(carrier, "prototype", proto_id(from, old));
    return old;
}

kin_proto carry_proto(carrier *carrier, kin_proto old) {
    if (!proto_exists(&carrier->from->store, old)) return KIN_NO_PROTO;
    uint32_t *number = &carrier->protos[old.bits];
    if (*number == NOT_FOUND) *number = keep(carrier, old.bits);
    return (kin_proto){*number};
}

uint32_t carry_successor(const carrier *carrier, uint32_t old) {
    uint32_t number = carrier->protos[old];
    return number == old || (number != NOT_FOUND && carrier->origins[number] == old) ? number : 0;
}

static bool follow_reference(void *user, const type *type, void *reference) {
    carrier *carrier = user;
    uint32_t bits = load_u32(reference);
    if (type->tag != TYPE_PROTO)
        return carry_id(carrier, type->tag,
                        interned_string(carrier->to->store.interner, (kin_text){bits}));
    store_u32(reference, carry_proto(carrier, (kin_proto){bits}).bits);
    return !carrier->report->heap->failed;
}

/* One that is cut has no entities, but stays, abstract, for the sake of what inherits from it. */
static uint32_t carry_ancestor(carrier *carrier, uint32_t old) {
    if (!old || carrier->protos[old]) return carry_proto(carrier, (kin_proto){old}).bits;
    return proto_exists(&carrier->to->store, (kin_proto){old}) ? old : keep(carrier, old);
}

/* What it removes is named by id, and is not kept for that. */
static void keep_kit_edit(const carrier *carrier, const proto *old, proto *kept) {
    store *to = &carrier->to->store;
    kept->edits_kit = old->edits_kit && kept->kit;
    VEC_EACH (const entry_removal, removal, &old->kit_removals) {
        uint32_t number = names_find(&carrier->from->store.proto_ids, removal->id);
        const char *id =
            removal->of_proto && number != NOT_FOUND ? carry_proto_id(carrier, number) : NULL;
        entry_removal carried = {.id = arena_string(to->heap, &to->arena, id ? id : removal->id),
                                 .of_proto = removal->of_proto,
                                 .of_table = removal->of_table};
        if (carried.id) (void)vec_push(to->heap, &kept->kit_removals, carried);
    }
}

/* The table of prototypes reaches every old number, so these pointers hold. */
static void keep_definition(carrier *carrier, uint32_t number) {
    const proto *old = &carrier->from->store.protos.at[number];
    proto *kept = &carrier->to->store.protos.at[number];
    const char *id = proto_id(&carrier->from->store, number);
    kept->abstract = old->abstract || carrier->protos[number] == 0;
    kept->order = old->order;
    kept->secret = old->secret;
    kept->unavailable = old->unavailable;
    kept->unique = old->unique;
    kept->made = old->made;
    kept->anew = old->anew;
    kept->reparented = old->reparented;
    kept->parent = carry_ancestor(carrier, old->parent);
    VEC_EACH (const uint32_t, mixin, &old->mixins) {
        uint32_t carried = carry_ancestor(carrier, *mixin);
        if (carried) (void)vec_push(carrier->report->heap, &kept->mixins, carried);
    }
    kept->kind = carry_kind(carrier, old->kind);
    carry_edits(carrier, &old->edits, EDITS_OF_PROTO, id, &kept->edits);
    carry_edits(carrier, &old->play, EDITS_OF_PROTO, id, &kept->play);
    if (old->kit) kept->kit = carry_kit(carrier, old->kit, id);
    keep_kit_edit(carrier, old, kept);
}

static void carry_play(carrier *carrier, uint32_t number) {
    const proto *old = &carrier->from->store.protos.at[number];
    const char *id = proto_id(&carrier->from->store, number);
    uint32_t target = carrier->protos[number];
    if (!old->made && !old->reparented && old->play.count == 0) return;
    if (target == NOT_FOUND) {
        if (old->made || old->reparented || carry_spares_any(carrier, &old->play))
            carry_proto(carrier, (kin_proto){number});
    } else if (carry_successor(carrier, number)) {
        proto *proto = &carrier->to->store.protos.at[target];
        if (!proto->truth) return; /* it is being kept, and its edits come with its definition */
        if (old->made)
            report_warning(carrier->report, proto->at,
                           "%s was made during play; its edits now apply on top of this one", id);
        proto->reparented = old->reparented;
        if (old->reparented) {
            parent_choice choice = {target, carry_ancestor(carrier, old->parent), proto->parent};
            lineage_set_parent(&carrier->to->store, target, choice.chosen);
            (void)vec_push(carrier->report->heap, &carrier->choices, choice);
        }
        carry_edits(carrier, &old->play, EDITS_OF_PROTO, id, &proto->play);
    } else if (target) {
        report_warning(carrier->report, NOWHERE,
                       "%s is merged into %s, and the edits made to it during play are dropped", id,
                       proto_id(&carrier->to->store, target));
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* Of those that become one prototype, it continues the one with its id, or else the first. */
static void match_protos(carrier *carrier) {
    const store *from = &carrier->from->store;
    PROTOS_EACH (old, from) {
        const char *id = proto_id(from, *old), *final = carry_proto_id(carrier, *old);
        carrier->protos[*old] = final ? names_find(&carrier->to->store.proto_ids, final) : 0;
        uint32_t number = carrier->protos[*old];
        if (number && number != NOT_FOUND && (final == id || !carrier->origins[number]))
            carrier->origins[number] = *old;
        if (final && final != id)
            report_note(carrier->report, "renamed prototype %s to %s", id, final);
    }
}

static bool keep_everything(carrier *carrier) {
    const store *from = &carrier->from->store;
    PROTOS_EACH (old, from) carry_proto(carrier, (kin_proto){*old});
    for (uint32_t i = 0; i < from->schema.components.count; i++) carry_component(carrier, i);
    for (uint32_t i = 0; i < from->schema.kinds.count; i++) carry_kind(carrier, i + 1);
    return report_ok(carrier->report) && carry_types(carrier) && carry_catalog(carrier) &&
           (!carries_play(carrier) || carry_pools(carrier)) && carry_layer_types(carrier);
}

/* Copies every definition that has been asked for, and those that they ask for; then resolves. */
static bool complete_definitions(carrier *carrier) {
    do {
        while (carrier->kept.count && report_ok(carrier->report))
            keep_definition(carrier, carrier->kept.at[--carrier->kept.count]);
    } while (report_ok(carrier->report) &&
             (carry_fill_catalog(carrier) ||
              (carries_play(carrier) && carry_looks(carrier) && carrier->kept.count)));
    if (!report_ok(carrier->report)) return false;
    return carrier->from->store.proto_count == 0 || carry_resolve(carrier);
}

static void note_missing(const carrier *carrier, const char *noun, const names *old,
                         const names *now) {
    for (uint32_t i = 0; i < old->count; i++)
        if (names_find(now, old->at[i]) == NOT_FOUND)
            report_note(carrier->report, "dropped %s %s", noun, old->at[i]);
}

static void note_dropped(const carrier *carrier) {
    const state *from = carrier->from, *to = carrier->to;
    PROTOS_EACH (old, &from->store)
        if ((carrier->protos[*old] == NOT_FOUND || carrier->protos[*old] == 0) &&
            !proto_exists(&to->store, (kin_proto){*old}))
            report_note(carrier->report, "dropped prototype %s", proto_id(&from->store, *old));
    VEC_EACH (const component, old, &from->store.schema.components)
        if (!carrier->components[old - from->store.schema.components.at].plan)
            report_note(carrier->report, "dropped component %s", old->name);
    note_missing(carrier, "kind", &from->store.schema.kind_names, &to->store.schema.kind_names);
    note_missing(carrier, "table", &from->catalog.table_ids, &to->catalog.table_ids);
    note_missing(carrier, "level", &from->catalog.map_ids, &to->catalog.map_ids);
    note_missing(carrier, "layer", &from->layers.ids, &to->layers.ids);
    note_missing(carrier, "appearance pool", &from->looks.pool_ids, &to->looks.pool_ids);
}

/* Finds what each old prototype and component has become. All the other steps look that up. */
static bool match_definitions(carrier *carrier) {
    match_protos(carrier);
    return carry_match_components(carrier);
}

/* Asks for the prototypes that play has made or edited, and those of entities and cells. */
static bool keep_what_play_needs(carrier *carrier) {
    if (carries_play(carrier))
        PROTOS_EACH (old, &carrier->from->store) carry_play(carrier, *old);
    if ((carrier->keep_all && !keep_everything(carrier)) || !carry_population(carrier))
        return false;
    carry_ask_for_listed(carrier);
    return complete_definitions(carrier);
}

static bool complete_if_asked(carrier *carrier) {
    return !(carry_fill_catalog(carrier) || carrier->kept.count) || complete_definitions(carrier);
}

/* Needs the prototypes resolved: a field of a copy that follows the new data keeps nothing. */
bool carry_ask_for_batch(carrier *carrier) {
    return complete_if_asked(carrier) && carry_ask_for_values(carrier) &&
           carry_ask_for_last_edits(carrier) && complete_if_asked(carrier);
}

/* Waits until every kept prototype has claimed its look, so that none is dealt twice. */
static bool deal_new_looks(carrier *carrier) {
    return carrier->keep_all || !carries_play(carrier) || carry_deal(carrier);
}

static void carry_supplies(carrier *carrier) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    PROTOS_EACH (old, from) {
        uint32_t successor = carry_successor(carrier, *old);
        if (successor) to->protos.at[successor].supply = from->protos.at[*old].supply;
    }
}

/* A prototype that has only now become unique is spent if it has an entity, or is mixed in. */
static void spend_new_uniques(carrier *carrier) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    BATCH_EACH (slot, carrier, to) {
        if (!from->protos.at[store_parent(from, slot)].unique)
            availability_spend(carrier->to, store_parent(to, slot));
        formula formula = store_formula(from, slot);
        VEC_EACH (const dose, dose, &formula)
            if (!from->protos.at[dose->mixin].unique)
                availability_spend(carrier->to, carry_successor(carrier, dose->mixin));
    }
}

bool carry_give_batch(carrier *carrier) {
    if (!carry_values(carrier) || !carry_mixins(carrier)) return false;
    if (carries_play(carrier)) spend_new_uniques(carrier);
    return true;
}

static const char *rename_word(void *user, const conversion *plan, const char *word) {
    const carrier *carrier = user;
    return renames_field(carrier->report->heap, carrier->planner.renames, plan->path, plan->to,
                         word);
}

/* The values come last, since they start from what their prototypes show. */
static bool carry_all(carrier *carrier) {
    if (carrier->scope == CARRY_LACKING)
        return match_definitions(carrier) && keep_everything(carrier) &&
               complete_definitions(carrier);
    if (!carry_bare_values(carrier) || !match_definitions(carrier) ||
        !keep_what_play_needs(carrier) || !carry_ask_for_batch(carrier) ||
        !carry_ask_for_sleepers(carrier) || !deal_new_looks(carrier))
        return false;
    if (carries_play(carrier)) carry_supplies(carrier);
    if (!carry_give_batch(carrier) || !carry_sleepers(carrier)) return false;
    if (carries_play(carrier)) note_dropped(carrier);
    return report_ok(carrier->report);
}

static bool carry_header(const carrier *carrier) {
    state *to = carrier->to;
    const state *from = carrier->from;
    heap *heap = to->store.heap;
    if (carrier->scope == CARRY_LACKING) return true;
    to->game_version = from->game_version;
    to->places.arrivals = from->places.arrivals;
    to->store.head.next_uid = from->store.head.next_uid;
    to->seed = carries_play(carrier) ? from->seed : 0;
    return !carries_play(carrier) ||
           (heading_copy(heap, &to->heading, &from->heading, carrier->keep_all) &&
            labels_copy(heap, &to->labels, &from->labels, &from->store) &&
            streams_copy(heap, &to->streams, &from->streams));
}

bool carry_over(state *to, const state *from, const carry_terms *terms, bool *gave_way) {
    heap *heap = to->store.heap;
    uint32_t all_slots[] = {0, NOT_FOUND};
    carrier carrier = {.to = to,
                       .from = from,
                       .report = to->store.report,
                       .keep_all = terms->keep_all,
                       .scope = terms->scope,
                       .root = terms->root,
                       .sleepers = terms->sleepers,
                       .batch.runs = {.at = all_slots, .count = 2}};
    carrier.planner =
        (planner){{carrier.report, store_context(&from->store), store_context(&to->store),
                   follow_reference, rename_word, .user = &carrier},
                  .renames = terms->renames};
    if (terms->accept_loss) carrier.planner.converter.on_loss = LOSS_IS_WARNING;
    carrier.planner.converter.importing = terms->scope == CARRY_GUESTS;
    carrier.data_kits = to->catalog.kits.count;
    carrier.filled_tables = carrier.data_tables = to->catalog.tables.count;
    carrier.filled_maps = carrier.data_maps = to->catalog.maps.count;
    carrier.protos = heap_new(heap, from->store.protos.count, sizeof *carrier.protos);
    carrier.origins = heap_new(heap, to->store.protos.count, sizeof *carrier.origins);
    carrier.components = heap_new(heap, from->store.head.column_count, sizeof *carrier.components);
    bool ok = carrier.protos && carrier.origins && carrier.components && carry_header(&carrier) &&
              carry_all(&carrier);
    carry_cover_values(&carrier);
    *gave_way = carrier.gave_way || carrier.planner.converter.lost;
    for (uint32_t i = 0; carrier.components && i < from->store.head.column_count; i++) {
        vec_free(heap, &carrier.components[i].routes);
        vec_free(heap, &carrier.components[i].moves);
    }
    vec_free(heap, &carrier.choices);
    hashmap_free(heap, &carrier.changed);
    heap_free(heap, carrier.protos);
    heap_free(heap, carrier.origins);
    heap_free(heap, carrier.components);
    vec_free(heap, &carrier.kept);
    planner_free(&carrier.planner);
    return ok;
}
