#include "cli/inspect/captions.h"

#include "base/utf8.h"
#include "cli/mixins.h"
#include "cli/type_words.h"

#include <inttypes.h>
#include <string.h>

/* A caption that is longer than this fits on no screen. */
enum { ENOUGH = 1024 };

/* The details stop listing entities at this many bytes. */
enum { MAX_DETAILS = 1 << 18 };

/* ---- Entities and prototypes ----------------------------------------------------------------- */

static const char *label_of(const sheet *sheet, kin_entity entity) {
    uint32_t first = hashmap_get(&sheet->labels.first, entity.bits);
    return first == NOT_FOUND ? "" : sheet->labels.labels.at[first];
}

void caption_entity(buffer *out, const sheet *sheet, kin_entity entity) {
    const kin_world *world = sheet->viewer->world;
    const char *name = kin_alive(world, entity) ? kin_name(world, entity) : "(destroyed)";
    if (!*name) name = map_of(world, entity);
    if (!*name) name = kin_proto_id(world, kin_parent(world, entity));
    if (!*name) name = label_of(sheet, entity);
    if (!*name) name = kin_level_size(world, entity).width ? "level" : "entity";
    buffer_printf(out, "%.*s", ENOUGH, name);
}

static void add_subject(buffer *out, const sheet *sheet, kin_subject subject) {
    const kin_world *world = sheet->viewer->world;
    if (is_entity(subject)) {
        caption_entity(out, sheet, as_entity(subject));
        buffer_printf(out, " @%" PRIu64, kin_uid(as_entity(subject)));
        return;
    }
    buffer_add_string(out, kin_proto_id(world, proto_of(world, subject)));
    if (*name_of(world, subject)) buffer_printf(out, " \"%.*s\"", ENOUGH, name_of(world, subject));
}

/* Begins one more item of a subtitle. */
static buffer *next(buffer *out) {
    if (out->size) buffer_add_string(out, " · ");
    return out;
}

void caption_title(buffer *out, const sheet *sheet) {
    if (sheet_target(sheet))
        add_subject(out, sheet, sheet_target(sheet));
    else if (sheet->targets.count)
        buffer_printf(out, "%" PRIu32 " entities", sheet->targets.count);
}

static void describe_entity(buffer *out, const sheet *sheet, kin_entity entity) {
    const kin_world *world = sheet->viewer->world;
    kin_size size = kin_level_size(world, entity);
    kin_place place = kin_where(world, entity);
    const char *label = label_of(sheet, entity);
    buffer_add_string(out, sheet->proto.bits ? kin_proto_id(world, sheet->proto) : "no prototype");
    buffer mixins = {.heap = out->heap};
    if (*mixins_text(&mixins, world, entity)) buffer_printf(next(out), "with %s", mixins.bytes);
    buffer_free(&mixins);
    if (kin_revealed(world, entity)) buffer_add_string(next(out), "revealed");
    if (kin_asleep(world, entity)) buffer_add_string(next(out), "asleep");
    if (size.width) buffer_printf(next(out), "a level of %dx%d", size.width, size.height);
    const char *layer;
    for (uint32_t i = 0; (layer = used_layer(world, entity, i)) && out->size < ENOUGH; i++)
        buffer_printf(i ? out : next(out), "%s %s", i ? "," : "layers", layer);
    if (*label) buffer_printf(next(out), "label %s", label);
    if (place.holder.bits) buffer_add_string(next(out), "in ");
    if (place.level.bits) buffer_printf(next(out), "at %d,%d on ", place.x, place.y);
    if (container_of(place).bits) add_subject(out, sheet, container_of(place).bits);
}

static void describe_prototype(buffer *out, const kin_world *world, kin_proto proto) {
    const char *called = kin_called(world, proto), *kind = kin_kind_name(world, proto.bits);
    kin_proto parent = kin_proto_parent(world, proto), mixin;
    if (!kin_proto_spawnable(world, proto)) buffer_add_string(next(out), "abstract");
    if (*kind) buffer_add_string(next(out), kind);
    proto_traits traits = traits_of(world, proto);
    if (traits.unique) buffer_add_string(next(out), "unique");
    if (!kin_available(world, proto)) buffer_add_string(next(out), "unavailable");
    if (traits.secret) buffer_add_string(next(out), "secret");
    if (traits.order) buffer_printf(next(out), "order %" PRId32, traits.order);
    if (kin_unknown(world, proto)) buffer_add_string(next(out), "unidentified");
    if (*called) buffer_printf(next(out), "called %.*s", ENOUGH, called);
    if (parent.bits) buffer_printf(next(out), "parent %s", kin_proto_id(world, parent));
    for (uint32_t i = 0; (mixin = mixin_of(world, proto, i)).bits && out->size < ENOUGH; i++)
        buffer_printf(i ? out : next(out), "%s %s", i ? "," : "mixes in",
                      kin_proto_id(world, mixin));
}

void caption_subtitle(buffer *out, const sheet *sheet) {
    if (sheet->of_referrers)
        buffer_printf(out, "is referred to by %" PRIu32 " field%s", sheet->rows.count,
                      sheet->rows.count == 1 ? "" : "s");
    else if (sheet_of_prototype(sheet))
        describe_prototype(out, sheet->viewer->world, sheet->proto);
    else if (sheet_target(sheet))
        describe_entity(out, sheet, as_entity(sheet_target(sheet)));
    else
        for (uint32_t i = 0; i < sheet->targets.count && out->size < ENOUGH; i++)
            add_subject(next(out), sheet, sheet->targets.at[i]);
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static void add_excerpt(buffer *out, viewer *viewer, kin_value value) {
    size_t end = out->size + ENOUGH;
    add_json(viewer, value, out);
    if (out->size <= end) return;
    while (utf8_continues(out->bytes[end])) end--;
    buffer_cut(out, end);
}

/* What is unfolded is not said twice. */
static void add_value(buffer *out, const sheet *sheet, const sheet_row *row) {
    kin_subject referent = value_referent(sheet->viewer, row->value);
    const char *case_name = inside_of(sheet->viewer, row->value).case_name;
    if (referent)
        add_subject(out, sheet, referent);
    else if (case_name && (row->unfolded || !row->foldable))
        buffer_printf(out, "\"%s\"", case_name);
    else if (!row->unfolded)
        add_excerpt(out, sheet->viewer, row->value);
}

void caption_value(buffer *out, const sheet *sheet, const sheet_row *row) {
    if (!row->component)
        add_subject(out, sheet, row->referent);
    else if (!row->value.bytes)
        buffer_add_string(out, "removed");
    else if (row->depth && row->differs && !row_is_in_set(row))
        buffer_add_string(out, "(differs)");
    else if (row->depth)
        add_value(out, sheet, row);
    else if (sheet->targets.count > 1)
        buffer_printf(out, "in %" PRIu32 " of %" PRIu32, row->holders, sheet->targets.count);
}

static void add_origin(buffer *out, const sheet *sheet, origin origin) {
    bool play = origin.stage == FROM_PLAY;
    if (!origin.owner.bits || origin.stage == FROM_LOOK)
        buffer_add_string(out, origin.owner.bits ? "look" : "default");
    else if (origin.owner.bits == sheet_target(sheet))
        buffer_add_string(out, play ? "own (play)" : "own");
    else /* The id comes last, because it may be cut short. */
        buffer_printf(out, "%s%s%s", play ? "play: " : "", origin.by_mixin ? "mixin " : "",
                      kin_proto_id(sheet->viewer->world, origin.owner));
}

/* Whether an entity's own value is in a copy, and still what it would inherit. */
static bool is_plain_copy(const sheet *sheet, const sheet_row *row) {
    viewer *viewer = sheet->viewer;
    if (kin_path_ownership(viewer->world, sheet_target(sheet),
                           component_path(viewer, row->component)) != KIN_OWNS_COPY)
        return false;
    if (row_is_in_set(row)) row = &sheet->rows.at[row->outer];
    kin_value inherited = value_at(viewer, sheet->proto.bits, row->path);
    return inherited.type == row->value.type && values_alike(viewer, row->value, inherited);
}

/* Whether the row is a touched field of a copy, or lies within one. */
static bool is_touched(const sheet *sheet, const sheet_row *row) {
    if (!row->depth || !sheet_target(sheet)) return false;
    const char *path = row->path + strlen(row->component) + 1, *field;
    kin_entity entity = as_entity(sheet_target(sheet));
    uint32_t leaf = 0;
    while ((field = next_touched(sheet->viewer->world, entity, row->component, &leaf)))
        if (strncmp(path, field, strlen(field)) == 0 && strchr(".[", path[strlen(field)]))
            return true;
    return false;
}

static bool add_mixins(buffer *out, const sheet *sheet, const sheet_row *row) {
    buffer text = {.heap = out->heap};
    bool any =
        sheet->targets.count == 1 &&
        *mixins_behind(&text, sheet->viewer->world, as_entity(sheet->targets.at[0]), row->path);
    if (any) buffer_printf(out, "%s%s", row->owners ? "own, " : "", text.bytes);
    buffer_free(&text);
    return any;
}

void caption_source(buffer *out, const sheet *sheet, const sheet_row *row) {
    if (!row->component || add_mixins(out, sheet, row)) return;
    if (sheet_of_prototype(sheet) || (sheet->proto.bits && row->standing == STANDING_INHERITED))
        add_origin(out, sheet, row->origin);
    else if (row->standing == STANDING_INHERITED)
        buffer_add_string(out, "inherited");
    else if (row->standing == STANDING_MIXED)
        buffer_printf(out, "own in %" PRIu32, row->owners);
    else if (is_touched(sheet, row))
        buffer_add_string(out, "own (touched)");
    else
        buffer_add_string(out, is_plain_copy(sheet, row) ? "own (copy)" : "own");
}

/* Whether a JSON string means the same to an edit by name without its quotes. */
static bool can_unquote(kin_family family, const char *json) {
    if (json[0] != '"' || family == KIN_IS_JSON || strchr(json, '\\') || strstr(json, "null"))
        return false;
    return !strpbrk(json, family == KIN_IS_TEXT ? "{" : "[{");
}

void caption_input(buffer *out, const sheet *sheet, const sheet_row *row) {
    buffer text = {.heap = out->heap};
    add_json(sheet->viewer, row->value, &text);
    if (text.size) {
        size_t quote = can_unquote(inside_of(sheet->viewer, row->value).family, text.bytes);
        buffer_add(out, text.bytes + quote, text.size - 2 * quote);
    }
    buffer_free(&text);
}

void caption_row(buffer *out, const sheet *sheet, const sheet_row *row) {
    viewer *viewer = sheet->viewer;
    buffer_printf(out, "%s · ", row->path);
    if (!row->component) add_subject(out, sheet, row->referent);
    caption_source(out, sheet, row);
    kin_path_info info;
    if (row->depth) {
        type_describe(next(out), viewer, row->value.type);
    } else if (row->component &&
               kin_path_describe(viewer->world, component_path(viewer, row->component), &info) ==
                   KIN_OK) {
        const char *doc = shape_of(viewer, info.type)->info.doc;
        buffer_printf(next(out), "policy %s%s%s", info.policy, *doc ? ". " : "", doc);
    }
}

/* ---- Details --------------------------------------------------------------------------------- */

/* Moves `text` to the page, where a line break in it must not end a line, and adds `ending`. */
static void add_to_page(buffer *page, buffer *text, const char *ending) {
    buffer_add_escaped(page, buffer_string(text));
    buffer_add_string(page, ending);
    buffer_cut(text, 0);
}

static void list_each_value(buffer *page, buffer *text, const sheet *sheet, const sheet_row *row) {
    viewer *viewer = sheet->viewer;
    uint32_t left = row->holders;
    for (uint32_t i = 0; i < sheet->targets.count && page->size < MAX_DETAILS; i++) {
        kin_subject target = sheet->targets.at[i];
        if (!component_value(viewer, target, row->component).bytes) continue;
        add_subject(text, sheet, target);
        add_to_page(page, text, ": ");
        add_json(viewer, value_at(viewer, target, row->path), text);
        add_to_page(page, text, text->size ? "\n" : "(none)\n");
        left--;
    }
    if (left) buffer_printf(page, "and %" PRIu32 " more\n", left);
}

void caption_details(buffer *out, const sheet *sheet, const sheet_row *row) {
    buffer text = {.heap = out->heap};
    if (row_is_in_set(row)) row = &sheet->rows.at[row->outer];
    caption_title(&text, sheet);
    add_to_page(out, &text, "\n");
    if (sheet_target(sheet)) caption_subtitle(&text, sheet);
    if (text.size) add_to_page(out, &text, "\n");
    caption_row(&text, sheet, row);
    add_to_page(out, &text, "\n\n");
    if (row->differs) {
        list_each_value(out, &text, sheet, row);
    } else if (row->component) {
        add_json(sheet->viewer, row->value, &text);
        add_to_page(out, &text, row->value.bytes ? "\n" : "removed\n");
    }
    buffer_free(&text);
}
