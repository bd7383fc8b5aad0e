/* A target's components, with where each value comes from. */
#include "cli/mixins.h"
#include "cli/show.h"

#include <string.h>

typedef struct listing {
    printer *out;
    viewer *viewer;
    kin_subject target;
    kin_proto proto;
    origins origins;
    buffer path, text;
    bool owned; /* the component that is being printed */
} listing;

static void print_origin(const listing *listing, const char *verb, const origin *origin) {
    static const char *const stages[] = {
        [FROM_FILE] = "", [FROM_PLAY] = ", during play", [FROM_LOOK] = "'s look"};
    if (origin && origin->owner.bits)
        print_in(listing->out, STYLE_FAINT, "%s %s%s", verb,
                 kin_proto_id(listing->viewer->world, origin->owner), stages[origin->stage]);
    else
        print_in(listing->out, STYLE_FAINT, "default");
}

/* A variant is told by its case, since its fields follow. */
static const char *brief_text(listing *listing, kin_value value) {
    const char *case_name = inside_of(listing->viewer, value).case_name;
    buffer_cut(&listing->text, 0);
    if (!case_name) return add_json(listing->viewer, value, &listing->text);
    buffer_printf(&listing->text, "\"%s\"", case_name);
    return buffer_string(&listing->text);
}

static void print_inherited(listing *listing, kin_value value) {
    viewer *viewer = listing->viewer;
    kin_value inherited = value_at(viewer, listing->proto.bits, listing->path.bytes);
    if (!inherited.bytes) return;
    const char *case_name = inside_of(viewer, value).case_name;
    if (case_name ? case_name != inside_of(viewer, inherited).case_name
                  : inherited.type != value.type || !values_alike(viewer, value, inherited))
        print_in(listing->out, STYLE_GREEN, "instead of %s", brief_text(listing, inherited));
}

/* As mixins_behind(). It lasts until the listing's text is next used. */
static const char *mixins_at(listing *listing, const char *path) {
    return mixins_behind(&listing->text, listing->viewer->world, as_entity(listing->target), path);
}

/* "8 with mixin plus". */
static void print_mixing(listing *listing) {
    const char *path = listing->path.bytes;
    if (*bare_text(&listing->text, listing->viewer, as_entity(listing->target), path))
        print_in(listing->out, STYLE_FAINT, "%s with ", listing->text.bytes);
    print_in(listing->out, STYLE_FAINT, "%s", mixins_at(listing, path));
}

/* A mixin that edits a map or a variant may leave this key or field of it as it was. */
static bool is_left_bare(listing *listing, kin_value value, const inside *outer) {
    if (!outer || !(outer->case_name || strchr(listing->path.bytes, '['))) return false;
    buffer bare = {.heap = listing->text.heap};
    bare_text(&bare, listing->viewer, as_entity(listing->target), listing->path.bytes);
    bool same = strcmp(buffer_string(&bare), brief_text(listing, value)) == 0;
    buffer_free(&bare);
    return same;
}

static bool print_field(void *user, kin_value value, const inside *outer, uint32_t depth) {
    (void)depth;
    static const char *const verbs[] = {
        [IS_DEFAULT] = "", [ADDS] = "added by",       [RESETS] = "reset by",
        [SETS] = "from",   [ADJUSTS] = "adjusted by", [REMOVES] = "cleared by"};
    listing *listing = user;
    inside within = inside_of(listing->viewer, value);
    if (within.count && !within.case_name && !has_elements(&within)) return true;

    print_cell(listing->out, "  %s", strchr(listing->path.bytes, '.') + 1);
    print_cell(listing->out, "%s", brief_text(listing, value));
    const origin *origin = origin_of(&listing->origins, listing->path.bytes);
    if (*mixins_at(listing, listing->path.bytes) && !is_left_bare(listing, value, outer))
        print_mixing(listing);
    else if (listing->owned)
        print_inherited(listing, value);
    else
        print_origin(listing, origin ? verbs[origin->action] : "", origin);
    print_end(listing->out);
    return within.case_name != NULL;
}

/* A tag has no fields to say where it comes from. */
static void print_standing(const listing *listing, kin_ownership how, const origin *head,
                           bool is_tag) {
    if (how != KIN_INHERITS && how != KIN_LACKS)
        print_in(listing->out, how == KIN_REMOVED ? STYLE_RED : STYLE_GREEN, "%s",
                 ownership_words(how));
    else if (head && head->action == REMOVES)
        print_origin(listing, "removed by", head);
    else if (head && head->owner.bits == listing->target)
        print_origin(listing, "added by", head);
    else if (is_tag)
        print_origin(listing, "inherited from", head);
    else
        print_in(listing->out, STYLE_FAINT, "inherited");
}

static void print_component(listing *listing, const char *name) {
    viewer *viewer = listing->viewer;
    kin_value value = component_value(viewer, listing->target, name);
    kin_ownership how =
        kin_path_ownership(viewer->world, listing->target, component_path(viewer, name));
    print_in(listing->out, STYLE_STRONG, "%s", name);
    print(listing->out, ": ");
    if ((how == KIN_INHERITS || how == KIN_LACKS) && *mixins_at(listing, name))
        print_in(listing->out, STYLE_FAINT, "%s by %s", value.bytes ? "added" : "removed",
                 listing->text.bytes);
    else
        print_standing(listing, how, origin_of(&listing->origins, name),
                       !inside_of(viewer, value).count);
    if (how == KIN_OWNS_COPY &&
        *touched_text(&listing->text, viewer->world, as_entity(listing->target), name))
        print_in(listing->out, STYLE_FAINT, "; touched: %s", listing->text.bytes);
    print_end(listing->out);

    listing->owned = how == KIN_OWNS_COPY || how == KIN_OWNS_SET;
    buffer_cut(&listing->path, 0);
    buffer_add_string(&listing->path, name);
    visit_inside(viewer, value, &listing->path, print_field, listing);
}

void show_components(session *session, kin_subject target) {
    heap *heap = &session->heap;
    listing listing = {
        &session->out,     &session->viewer, target, proto_of(session->world, target),
        .path.heap = heap, .text.heap = heap};
    origins_trace(&listing.origins, listing.viewer, listing.proto);
    word_vec components = {0};
    add_components(listing.viewer, target, &components);
    if (is_entity(target))
        add_removals(listing.viewer, target, &components);
    else
        VEC_EACH (const char *, name, &listing.origins.removed)
            (void)vec_push(heap, &components, *name);
    add_mixin_removals(listing.viewer, as_entity(target), &components);
    sort_components(&components);

    if (components.count) print_end(listing.out);
    VEC_EACH (const char *, name, &components) print_component(&listing, *name);
    print_flush(listing.out);
    vec_free(heap, &components);
    origins_free(&listing.origins, heap);
    buffer_free(&listing.path);
    buffer_free(&listing.text);
}
