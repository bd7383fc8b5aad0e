#include "cli/inspect/query.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* Takes a character from text that is not at its end. */
static wint_t take_folded(const char **text) {
    uint32_t character = (unsigned char)**text;
    size_t size = character < 0x80 ? 1 : utf8_decode(*text, strnlen(*text, 4), &character);
    *text += size ? size : 1;
    return towlower((wint_t)character);
}

static bool begins_with(const char *text, const char *start) {
    while (*start)
        if (!*text || take_folded(&text) != take_folded(&start)) return false;
    return true;
}

static bool contains(const char *text, const char *part) {
    for (; *text; take_folded(&text))
        if (begins_with(text, part)) return true;
    return false;
}

static uint64_t uid_in(const char *text) {
    bool is_uid = *text == '@' && text[1 + strspn(text + 1, "0123456789")] == '\0';
    return is_uid ? strtoull(text + 1, NULL, 10) : 0;
}

query query_of(const state *state, const char *text) {
    return (query){.state = state,
                   .text = text,
                   .uid = uid_in(text),
                   .component = names_find(&state->store.schema.component_names, text)};
}

static bool is_in(query *query, const char *text) {
    struct query_verdict *verdict = &query->verdicts[(uintptr_t)text % COUNT_OF(query->verdicts)];
    if (verdict->on != text) *verdict = (struct query_verdict){text, contains(text, query->text)};
    return verdict->found;
}

static bool is_in_name(query *query, const Name *name) {
    return name && is_in(query, interned_string(query->state->store.interner, name->text));
}

static bool is_in_label(query *query, kin_entity entity) {
    const labels *labels = &query->state->labels;
    for (uint32_t i = 0; i < labels->entities.count; i++)
        if (labels->entities.at[i].bits == entity.bits && is_in(query, labels->names.at[i]))
            return true;
    return false;
}

bool query_matches_prototype(query *query, uint32_t number) {
    const store *store = &query->state->store;
    const proto *proto = &store->protos.at[number];
    return is_in(query, proto_id(store, number)) ||
           is_in_name(query, row_find(proto->shown, KIN_ID_Name)) ||
           is_in_name(query, row_find(proto->truth, KIN_ID_Name)) ||
           (query->component != NOT_FOUND && row_find(proto->shown, query->component));
}

bool query_matches_entity(query *query, uint32_t slot) {
    const store *store = &query->state->store;
    kin_entity entity = store_entity_at(store, slot);
    uint32_t parent = store_parent(store, slot);
    return kin_uid(entity) == query->uid ||
           is_in_name(query, store_get(store, entity, KIN_ID_Name)) ||
           (parent && is_in(query, proto_id(store, parent))) ||
           (query->component != NOT_FOUND && store_get(store, entity, query->component)) ||
           is_in(query, level_map_id(query->state, entity)) || is_in_label(query, entity);
}
