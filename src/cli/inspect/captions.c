#include "cli/inspect/captions.h"

#include "cli/output.h"
#include "cli/type_words.h"

#include <inttypes.h>

/* A caption that is longer than this fits on no screen. */
enum { ENOUGH = 1024 };

/* The details stop listing entities at this many bytes. */
enum { MAX_DETAILS = 1 << 18 };

static const char *label_of(const labels *labels, kin_entity entity) {
    for (uint32_t i = 0; i < labels->entities.count; i++)
        if (labels->entities.at[i].bits == entity.bits) return labels->names.at[i];
    return "";
}

void caption_entity(buffer *out, const kin_world *world, kin_entity entity) {
    const char *name = kin_name(world, entity);
    if (!*name) name = level_map_id(&world->state, entity);
    if (!*name) name = kin_proto_id(world, kin_parent(world, entity));
    if (!*name) name = label_of(&world->state.labels, entity);
    if (!*name) name = level_grid(&world->state, entity) ? "level" : "entity";
    buffer_printf(out, "%.*s", ENOUGH, name);
}

static void add_entity(buffer *out, const kin_world *world, kin_entity entity) {
    caption_entity(out, world, entity);
    buffer_printf(out, " @%" PRIu64, kin_uid(entity));
}

/* Begins one more item of a subtitle. */
static buffer *next(buffer *out) {
    if (out->size) buffer_add_string(out, " · ");
    return out;
}

void caption_title(buffer *out, const kin_world *world, const targets *targets) {
    const store *store = &world->state.store;
    kin_proto proto = {targets->proto};
    if (proto.bits) {
        buffer_add_string(out, kin_proto_id(world, proto));
        const char *name = kin_proto_name(world, proto);
        if (*name) buffer_printf(out, " \"%.*s\"", ENOUGH, name);
    } else if (targets->slots.count == 1) {
        add_entity(out, world, store_entity_at(store, targets->slots.at[0]));
    } else if (targets->slots.count) {
        buffer_printf(out, "%" PRIu32 " entities", targets->slots.count);
    }
}

static void describe_entity(buffer *out, const kin_world *world, kin_entity entity) {
    kin_proto proto = kin_parent(world, entity);
    kin_size size = kin_level_size(world, entity);
    kin_place place = kin_where(world, entity);
    const char *label = label_of(&world->state.labels, entity);
    buffer_add_string(out, proto.bits ? kin_proto_id(world, proto) : "no prototype");
    if (size.width) buffer_printf(next(out), "a level of %dx%d", size.width, size.height);
    if (*label) buffer_printf(next(out), "label %s", label);
    if (place.holder.bits) buffer_add_string(next(out), "in ");
    if (place.level.bits) buffer_printf(next(out), "at %d,%d on ", place.x, place.y);
    if (place_container(place).bits) add_entity(out, world, place_container(place));
}

static void describe_prototype(buffer *out, const kin_world *world, uint32_t number) {
    const store *store = &world->state.store;
    const proto *proto = &store->protos.at[number];
    const char *called = kin_called(world, (kin_proto){number});
    if (proto->abstract) buffer_add_string(next(out), "abstract");
    if (proto->shown->kind) buffer_add_string(next(out), kind_name(store, proto->shown));
    if (kin_unknown(world, (kin_proto){number})) buffer_add_string(next(out), "unidentified");
    if (*called) buffer_printf(next(out), "called %.*s", ENOUGH, called);
    if (proto->parent) buffer_printf(next(out), "parent %s", proto_id(store, proto->parent));
    for (uint32_t i = 0; i < proto->mixins.count && out->size < ENOUGH; i++)
        buffer_printf(i ? out : next(out), "%s %s", i ? "," : "mixes in",
                      proto_id(store, proto->mixins.at[i]));
}

void caption_subtitle(buffer *out, const kin_world *world, const targets *targets) {
    const store *store = &world->state.store;
    if (targets->proto) {
        describe_prototype(out, world, targets->proto);
    } else if (targets->slots.count == 1) {
        describe_entity(out, world, store_entity_at(store, targets->slots.at[0]));
    } else {
        for (uint32_t i = 0; i < targets->slots.count && out->size < ENOUGH; i++)
            add_entity(next(out), world, store_entity_at(store, targets->slots.at[i]));
    }
}

void caption_value(buffer *out, const sheet *sheet, const sheet_row *row) {
    value_context context = store_context(sheet->store);
    context.heap = sheet->heap;
    uint32_t total = targets_count(&sheet->targets);
    if (!row->value)
        buffer_add_string(out, "removed");
    else if (row->leaf != NOT_FOUND && row->differs)
        buffer_add_string(out, "(differs)");
    else if (row->leaf != NOT_FOUND)
        buffer_add_string(out, value_excerpt(&context, sheet_type(sheet, row), row->value).text);
    else if (total > 1)
        buffer_printf(out, "in %" PRIu32 " of %" PRIu32, row->holders, total);
}

void caption_row(buffer *out, const sheet *sheet, const sheet_row *row) {
    value_context context = store_context(sheet->store);
    const component *component = store_component(sheet->store, row->component);
    buffer_printf(out, "%s · ", sheet_path(sheet, row));
    sheet_add_source(sheet, row, out);
    if (row->leaf != NOT_FOUND) {
        type_describe(next(out), &context, sheet_type(sheet, row));
        return;
    }
    buffer_printf(next(out), "policy %s", policy_names().at[component->policy]);
    if (component->type->doc) buffer_printf(out, ". %s", component->type->doc);
}

/* Lines for the page of details, in which a line break in someone's text must not end one. */
typedef struct listing {
    buffer *out;
    buffer part;
    const kin_world *world;
    const sheet *sheet;
} listing;

/* Moves the part into the listing, and adds `ending` as it is. */
static void end_part(listing *listing, const char *ending) {
    buffer_add_escaped(listing->out, buffer_string(&listing->part));
    buffer_add_string(listing->out, ending);
    buffer_cut(&listing->part, 0);
}

static void list_value(listing *listing, const sheet_row *row, const void *value) {
    const sheet *sheet = listing->sheet;
    if (value) value_text(&listing->part, sheet->store, sheet_type(sheet, row), value);
    end_part(listing, value ? "\n" : "removed\n");
}

static void list_each_value(listing *listing, const sheet_row *row) {
    const store *store = listing->sheet->store;
    const targets *targets = &listing->sheet->targets;
    const component *component = store_component(store, row->component);
    size_t offset = row->leaf == NOT_FOUND ? 0 : component->leaves[row->leaf].offset;
    uint32_t left = row->holders;
    for (uint32_t i = 0; left && listing->out->size < MAX_DETAILS; i++) {
        const unsigned char *value = targets_value(store, targets, i, row->component);
        if (!value) continue;
        add_entity(&listing->part, listing->world, store_entity_at(store, targets->slots.at[i]));
        end_part(listing, ": ");
        list_value(listing, row, value + offset);
        left--;
    }
    if (left) buffer_printf(listing->out, "and %" PRIu32 " more\n", left);
}

void caption_details(buffer *out, const kin_world *world, const sheet *sheet,
                     const sheet_row *row) {
    listing listing = {out, {.heap = out->heap}, world, sheet};
    caption_title(&listing.part, world, &sheet->targets);
    end_part(&listing, "\n");
    if (targets_count(&sheet->targets) == 1)
        caption_subtitle(&listing.part, world, &sheet->targets);
    if (listing.part.size) end_part(&listing, "\n");
    caption_row(&listing.part, sheet, row);
    end_part(&listing, "\n\n");
    if (row->differs)
        list_each_value(&listing, row);
    else
        list_value(&listing, row, row->value);
    buffer_free(&listing.part);
}
