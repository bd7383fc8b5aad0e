/* A target's components, with where each value comes from. */
#include "cli/origins.h"
#include "cli/show.h"

#include <string.h>

typedef struct listing {
    printer *out;
    const store *store;
    target target;
    origins origins;
    buffer text;
    bool begun;
} listing;

static void print_origin(const listing *listing, const char *verb, origin origin) {
    static const char *const layers[] = {
        [FROM_FILE] = "", [FROM_PLAY] = ", during play", [FROM_LOOK] = "'s look"};
    if (origin.owner)
        print_in(listing->out, STYLE_FAINT, "%s %s%s", verb, proto_id(listing->store, origin.owner),
                 layers[origin.layer]);
    else
        print_in(listing->out, STYLE_FAINT, "default");
}

static void print_fields(listing *listing, uint32_t number, const unsigned char *value,
                         bool owned) {
    const store *store = listing->store;
    const component *component = store_component(store, number);
    const unsigned char *inherited = row_find(target_row(store, listing->target), number);
    for (uint32_t i = 0; i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        print_cell(listing->out, "  %s", leaf->path + strlen(component->name) + 1);
        print_cell(listing->out, "%s",
                   value_text(&listing->text, store, leaf->type, value + leaf->offset));
        origin origin = origin_of(&listing->origins, number, i);
        if (!owned)
            print_origin(listing, origin.op == EDIT_SET ? "from" : "adjusted by", origin);
        else if (inherited && !value_equal(store->interner, leaf->type, value + leaf->offset,
                                           inherited + leaf->offset))
            print_in(listing->out, STYLE_GREEN, "instead of %s",
                     value_text(&listing->text, store, leaf->type, inherited + leaf->offset));
        print_end(listing->out);
    }
}

/* A tag has no fields to say where it comes from. */
static void print_standing(const listing *listing, ownership how, origin head, bool is_tag) {
    static const char *const words[] = {
        [REMOVED] = "removed", [OWNS_COPIED] = "owned (copied)", [OWNS_SET] = "owned (set)"};
    bool is_own = !listing->target.entity.bits && head.owner == listing->target.proto.bits;
    if (how != INHERITS)
        print_in(listing->out, how == REMOVED ? STYLE_RED : STYLE_GREEN, "%s", words[how]);
    else if (head.op == EDIT_REMOVE)
        print_origin(listing, "removed by", head);
    else if (is_own)
        print_origin(listing, "added by", head);
    else if (is_tag)
        print_origin(listing, "inherited from", head);
    else
        print_in(listing->out, STYLE_FAINT, "inherited");
}

static void print_component(listing *listing, uint32_t number) {
    const store *store = listing->store;
    kin_entity entity = listing->target.entity;
    const unsigned char *value = target_value(store, listing->target, number);
    ownership how = entity.bits ? store_ownership(store, kin_slot(entity), number) : INHERITS;
    origin head = origin_of(&listing->origins, number, NOT_FOUND);
    if (!value && how != REMOVED && (entity.bits || head.op != EDIT_REMOVE)) return;

    if (!listing->begun) print_end(listing->out);
    listing->begun = true;
    print_in(listing->out, STYLE_STRONG, "%s", store_component(store, number)->name);
    print(listing->out, ": ");
    print_standing(listing, how, head, store_component(store, number)->type->leaf_count == 0);
    print_end(listing->out);
    if (value) print_fields(listing, number, value, how != INHERITS);
}

void show_components(session *session, target target) {
    listing listing = {&session->out, session_store(session), target, .text.heap = &session->heap};
    if (origins_trace(&listing.origins, &session->heap, listing.store, target.proto.bits))
        VEC_EACH (const uint32_t, number, &session->components) print_component(&listing, *number);
    print_flush(listing.out);
    origins_free(&listing.origins, &session->heap);
    buffer_free(&listing.text);
}
