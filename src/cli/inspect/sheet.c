#include "cli/inspect/sheet.h"

#include "cli/output.h"

#include <inttypes.h>
#include <string.h>

/* ---- Filling --------------------------------------------------------------------------------- */

static uint32_t shared_proto(const store *store, const targets *targets) {
    if (targets->proto || !targets->slots.count) return targets->proto;
    uint32_t proto = store_parent(store, targets->slots.at[0]);
    VEC_EACH (const uint32_t, slot, &targets->slots)
        if (store_parent(store, *slot) != proto) return 0;
    return proto;
}

static bool is_own_edit(const sheet *sheet, origin origin) {
    return origin.owner == sheet->proto && origin.layer != FROM_LOOK;
}

/* Counts the targets that have and own a component. False if it is not worth a row. */
static bool survey(const sheet *sheet, sheet_row *heading) {
    const targets *targets = &sheet->targets;
    bool removed = false;
    for (uint32_t i = 0; i < targets_count(targets); i++) {
        const void *value = targets_value(sheet->store, targets, i, heading->component);
        if (!heading->value) heading->value = value;
        heading->holders += value != NULL;
    }
    VEC_EACH (const uint32_t, slot, &targets->slots) {
        ownership how = store_ownership(sheet->store, *slot, heading->component);
        heading->owners += how >= OWNS_COPIED;
        removed |= how == REMOVED;
    }
    if (targets->proto) {
        origin origin = origin_of(&sheet->origins, heading->component, NOT_FOUND);
        heading->owners = is_own_edit(sheet, origin);
        removed = origin.op == EDIT_REMOVE;
    }
    heading->standing = !heading->holders                    ? STANDING_REMOVED
                        : !heading->owners                   ? STANDING_INHERITED
                        : heading->owners < heading->holders ? STANDING_MIXED
                                                             : STANDING_OWNED;
    return heading->holders || removed;
}

/* The heading's fields follow it. */
static void find_differences(const sheet *sheet, sheet_row *heading) {
    const component *component = store_component(sheet->store, heading->component);
    const unsigned char *previous = heading->value;
    for (uint32_t i = 0; i < targets_count(&sheet->targets); i++) {
        const unsigned char *value =
            targets_value(sheet->store, &sheet->targets, i, heading->component);
        if (!value || value == previous) continue;
        previous = value;
        for (uint32_t n = 0; n < component->type->leaf_count; n++) {
            const leaf *leaf = &component->leaves[n];
            sheet_row *row = heading + 1 + n;
            if (!row->differs &&
                !value_equal(sheet->store->interner, leaf->type, row->value, value + leaf->offset))
                row->differs = heading->differs = true;
        }
    }
}

static bool add_component(sheet *sheet, uint32_t number) {
    const component *component = store_component(sheet->store, number);
    sheet_row heading = {.component = number, .leaf = NOT_FOUND};
    if (!survey(sheet, &heading)) return true;
    uint32_t first = sheet->rows.count;
    if (!vec_push(sheet->heap, &sheet->rows, heading)) return false;
    if (!heading.value) return true;

    for (uint32_t n = 0; n < component->type->leaf_count; n++) {
        sheet_row row = heading;
        row.leaf = n;
        row.value = (const unsigned char *)heading.value + component->leaves[n].offset;
        if (sheet->targets.proto)
            row.standing = is_own_edit(sheet, origin_of(&sheet->origins, number, n))
                               ? STANDING_OWNED
                               : STANDING_INHERITED;
        if (!vec_push(sheet->heap, &sheet->rows, row)) return false;
    }
    find_differences(sheet, &sheet->rows.at[first]);
    return true;
}

bool sheet_fill(sheet *sheet) {
    sheet_row was = sheet->rows.count ? *sheet_current(sheet) : (sheet_row){.leaf = NOT_FOUND};
    sheet->rows.count = 0;
    sheet->proto = shared_proto(sheet->store, &sheet->targets);
    bool ok = origins_trace(&sheet->origins, sheet->heap, sheet->store, sheet->proto);
    for (uint32_t i = 0; ok && i < sheet->store->schema.components.count; i++)
        ok = add_component(sheet, i);
    if (!ok) sheet->rows.count = 0;
    if (!sheet_visit(sheet, was.component, was.leaf) &&
        !sheet_visit(sheet, was.component, NOT_FOUND))
        sheet->cursor = sheet->top = 0;
    return ok;
}

void sheet_free(sheet *sheet) {
    vec_free(sheet->heap, &sheet->targets.slots);
    vec_free(sheet->heap, &sheet->rows);
    origins_free(&sheet->origins, sheet->heap);
}

/* ---- Reading --------------------------------------------------------------------------------- */

const sheet_row *sheet_current(const sheet *sheet) {
    return sheet->rows.count ? &sheet->rows.at[sheet->cursor] : NULL;
}

bool sheet_visit(sheet *sheet, uint32_t component, uint32_t leaf) {
    for (uint32_t i = 0; i < sheet->rows.count; i++) {
        if (sheet->rows.at[i].component != component || sheet->rows.at[i].leaf != leaf) continue;
        sheet->cursor = i;
        return true;
    }
    return false;
}

const char *sheet_path(const sheet *sheet, const sheet_row *row) {
    const component *component = store_component(sheet->store, row->component);
    return row->leaf == NOT_FOUND ? component->name : component->leaves[row->leaf].path;
}

const type *sheet_type(const sheet *sheet, const sheet_row *row) {
    const component *component = store_component(sheet->store, row->component);
    return row->leaf == NOT_FOUND ? component->type : component->leaves[row->leaf].type;
}

static void add_origin(const sheet *sheet, origin origin, buffer *out) {
    if (origin.layer == FROM_DEFAULT || origin.layer == FROM_LOOK) {
        buffer_add_string(out, origin.layer == FROM_LOOK ? "look" : "default");
        return;
    }
    bool play = origin.layer == FROM_PLAY;
    if (origin.owner == sheet->targets.proto) {
        buffer_add_string(out, play ? "own (play)" : "own");
        return;
    }
    bool mixin = sheet->store->protos.at[origin.owner].mixed_in &&
                 !proto_is(sheet->store, sheet->proto, origin.owner);
    /* The id comes last, because it may be cut short. */
    buffer_printf(out, "%s%s%s", play ? "play: " : "", mixin ? "mixin " : "",
                  proto_id(sheet->store, origin.owner));
}

/* Whether an entity's own value is a copy that an upgrade would still bring up to date. */
static bool is_plain_copy(const sheet *sheet, const sheet_row *row) {
    const store *store = sheet->store;
    if (sheet->targets.slots.count != 1 ||
        store_ownership(store, sheet->targets.slots.at[0], row->component) != OWNS_COPIED)
        return false;
    const unsigned char *inherited = row_find(store->protos.at[sheet->proto].shown, row->component);
    if (!inherited) return false;
    if (row->leaf != NOT_FOUND)
        inherited += store_component(store, row->component)->leaves[row->leaf].offset;
    return value_equal(store->interner, sheet_type(sheet, row), row->value, inherited);
}

void sheet_add_source(const sheet *sheet, const sheet_row *row, buffer *out) {
    if (sheet->targets.proto || (sheet->proto && row->standing == STANDING_INHERITED))
        add_origin(sheet, origin_of(&sheet->origins, row->component, row->leaf), out);
    else if (row->standing == STANDING_INHERITED)
        buffer_add_string(out, "inherited");
    else if (row->standing == STANDING_MIXED)
        buffer_printf(out, "own in %" PRIu32, row->owners);
    else
        buffer_add_string(out, row->value && is_plain_copy(sheet, row) ? "own (copy)" : "own");
}

/* Whether a JSON string means the same to an edit by name without its quotes. */
static bool can_unquote(const type *type, const char *json) {
    if (json[0] != '"' || type->tag == TYPE_JSON || strchr(json, '\\')) return false;
    return type->tag == TYPE_TEXT || !(strpbrk(json, "[{") || strstr(json, "null"));
}

void sheet_add_input(const sheet *sheet, const sheet_row *row, buffer *out) {
    buffer text = {.heap = sheet->heap};
    value_text(&text, sheet->store, sheet_type(sheet, row), row->value);
    if (!sheet->heap->failed) {
        size_t quote = can_unquote(sheet_type(sheet, row), text.bytes);
        buffer_add(out, text.bytes + quote, text.size - 2 * quote);
    }
    buffer_free(&text);
}
