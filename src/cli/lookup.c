#include "cli/lookup.h"

#include "cli/arguments.h"

#include <string.h>

static bool is_digits(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

bool lookup_name(session *session, const char *word, const names *known, const char *noun,
                 uint32_t *number) {
    reading reading = {.context = store_context(session_store(session)),
                       .report = &session->world->report,
                       .status = KIN_ERR_NOT_FOUND,
                       .unplaced = true};
    *number = reading_name(&reading, NOWHERE, word, known, noun);
    return session_check(session, world_finish(session->world));
}

bool lookup_proto(session *session, const char *word, kin_proto *proto) {
    return lookup_name(session, word, &session_store(session)->proto_ids, "prototype",
                       &proto->bits);
}

static bool lookup_uid(session *session, const char *word, kin_entity *entity) {
    const char *digits = word + 1;
    uint64_t uid = 0;
    if (!take_digits(&digits, &uid) || uid == 0 || uid >= session_store(session)->head.next_uid)
        return session_fail(session, "there is no entity %s", word);
    *entity = kin_find(session->world, uid);
    return entity->bits || session_fail(session, "entity %s is not alive: it was destroyed", word);
}

bool lookup_entity(session *session, const char *word, kin_entity *entity) {
    if (word[0] != '@')
        return session_fail(
            session, "wanted an entity, such as @%s, found %s\"%s\"", is_digits(word) ? word : "17",
            kin_proto_find(session->world, word).bits ? "the prototype " : "", word);
    if (is_digits(word + 1)) return lookup_uid(session, word, entity);
    *entity = kin_labelled(session->world, word + 1);
    return entity->bits ||
           session_fail(session, "%s: no entity has the label \"%s\"%s", word, word + 1,
                        hint_for(word + 1, &session->world->state.labels.names).text);
}

bool lookup_target(session *session, const char *word, target *target) {
    *target = (struct target){0};
    if (word[0] == '@') {
        if (!lookup_entity(session, word, &target->entity)) return false;
        target->proto = kin_parent(session->world, target->entity);
        return true;
    }
    if (is_digits(word) && !kin_proto_find(session->world, word).bits)
        return session_fail(session, "unknown prototype \"%s\"; did you mean the entity @%s?", word,
                            word);
    return lookup_proto(session, word, &target->proto);
}
