#include "cli/lookup.h"

#include "cli/arguments.h"

#include <string.h>

static bool is_digits(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

bool lookup_name(session *session, const char *word, kin_listing listing, const char *noun,
                 const char **name) {
    word_vec list = list_names_of(&session->viewer, listing);
    names known = names_of_list(&list);
    uint32_t exact = names_find(&known, word);
    uint32_t number = exact == NOT_FOUND ? names_find_loosely(&known, word) : exact;
    bool found = number != NOT_FOUND;
    if (found)
        *name = list.at[number];
    else if (!session->heap.failed)
        session_fail(session, "unknown %s \"%s\"%s", noun, word, hint_for(word, &known).text);
    vec_free(&session->heap, &list);
    return found && (number == exact ||
                     session_warn(session, "taking %s \"%s\" as \"%s\"", noun, word, *name));
}

bool lookup_proto(session *session, const char *word, kin_proto *proto) {
    const char *id;
    if (!lookup_name(session, word, KIN_ALL_PROTOTYPES, "prototype", &id)) return false;
    *proto = kin_proto_find(session->world, id);
    return true;
}

static bool lookup_uid(session *session, const char *word, kin_entity *entity) {
    const char *digits = word + 1;
    uint64_t uid = 0;
    if (!take_digits(&digits, &uid) || uid == 0 || uid >= facts_of(session->world).next_uid)
        return session_fail(session, "there is no entity %s", word);
    *entity = kin_find(session->world, uid);
    return entity->bits ||
           session_fail(session, "entity %s is not alive: it was destroyed%s", word,
                        facts_of(session->world).sleepers ? ", or it is asleep" : "");
}

bool lookup_entity(session *session, const char *word, kin_entity *entity) {
    if (word[0] != '@')
        return session_fail(
            session, "wanted an entity, such as @%s, found %s\"%s\"", is_digits(word) ? word : "17",
            kin_proto_find(session->world, word).bits ? "the prototype " : "", word);
    if (is_digits(word + 1)) return lookup_uid(session, word, entity);
    *entity = kin_labelled(session->world, word + 1);
    if (entity->bits) return true;
    word_vec list = list_names_of(&session->viewer, KIN_ALL_LABELS);
    names labels = names_of_list(&list);
    session_fail(session, "%s: no entity has the label \"%s\"%s", word, word + 1,
                 hint_for(word + 1, &labels).text);
    vec_free(&session->heap, &list);
    return false;
}

bool lookup_target(session *session, const char *word, kin_subject *target) {
    if (is_digits(word) && !kin_proto_find(session->world, word).bits)
        return session_fail(session, "unknown prototype \"%s\"; did you mean the entity @%s?", word,
                            word);
    kin_entity entity = KIN_NO_ENTITY;
    kin_proto proto = KIN_NO_PROTO;
    bool found = word[0] == '@' ? lookup_entity(session, word, &entity)
                                : lookup_proto(session, word, &proto);
    *target = entity.bits | proto.bits;
    return found;
}
