#include "cli/inspect/query.h"

#include "base/utf8.h"
#include "cli/origins.h"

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

query query_of(viewer *viewer, const label_index *labels, const char *text) {
    word_vec list = list_names_of(viewer, KIN_ALL_COMPONENTS);
    names components = names_of_list(&list);
    uint32_t number = names_find(&components, text);
    const kin_path *component =
        number == NOT_FOUND ? NULL : component_path(viewer, list.at[number]);
    vec_free(viewer->heap, &list);
    return (query){viewer->world, labels, text, uid_in(text), .component = component};
}

static bool is_in(query *query, const char *text) {
    struct query_verdict *verdict = &query->verdicts[(uintptr_t)text % COUNT_OF(query->verdicts)];
    if (verdict->on != text) *verdict = (struct query_verdict){text, contains(text, query->text)};
    return verdict->found;
}

static bool is_in_label(query *query, kin_entity entity) {
    EACH_LABEL (label, query->labels, entity)
        if (is_in(query, query->labels->labels.at[label])) return true;
    return false;
}

bool query_matches(query *query, kin_subject subject) {
    const kin_world *world = query->world;
    kin_proto proto = proto_of(world, subject);
    kin_entity entity = as_entity(subject);
    kin_value value;
    if (is_in(query, name_of(world, subject)) || is_in(query, kin_proto_id(world, proto)) ||
        kin_path_get(world, subject, query->component, &value) == KIN_OK)
        return true;
    if (!entity.bits) return is_in(query, true_name_of(world, proto));
    return kin_uid(entity) == query->uid || is_in(query, map_of(world, entity)) ||
           is_in_label(query, entity);
}
