#include "cli/lookup.h"

#include "cli/arguments.h"

#include <inttypes.h>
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

/* By its label if that is not NULL, or else by its unique id. */
static kin_entity find_entity(const kin_world *world, const char *label, uint64_t uid) {
    return label ? kin_labelled(world, label) : kin_find(world, uid);
}

/* The root within which an entity sleeps, or none. Only a world that is awake can tell, so this
 * wakes a copy. */
static kin_entity sleeping_root(kin_world *world, const char *label, uint64_t uid) {
    if (!facts_of(world).sleepers) return KIN_NO_ENTITY;
    kin_world *awake = kin_world_copy(world);
    if (!awake) return KIN_NO_ENTITY;
    KIN_EACH_ENTITY (awake, entity)
        if (kin_asleep(awake, entity)) kin_wake(awake, entity);
    kin_entity root = find_entity(awake, label, uid);
    while (root.bits && !kin_alive(world, root)) {
        kin_place place = kin_where(awake, root);
        root = place.holder.bits ? place.holder : place.level;
    }
    kin_world_free(awake);
    return root;
}

static bool unknown_label(session *session, const char *label) {
    word_vec list = list_names_of(&session->viewer, KIN_ALL_LABELS);
    names labels = names_of_list(&list);
    session_fail(session, "@%s: no entity has the label \"%s\"%s", label, label,
                 hint_for(label, &labels).text);
    vec_free(&session->heap, &list);
    return false;
}

bool lookup_entity(session *session, const char *word, kin_entity *entity) {
    kin_world *world = session->world;
    if (word[0] != '@')
        return session_fail(session, "wanted an entity, such as @%s, found %s\"%s\"",
                            is_digits(word) ? word : "17",
                            kin_proto_find(world, word).bits ? "the prototype " : "", word);
    const char *digits = word + 1, *label = is_digits(digits) ? NULL : digits;
    uint64_t uid = 0;
    if (!label && (!take_digits(&digits, &uid) || uid == 0 || uid >= facts_of(world).next_uid))
        return session_fail(session, "there is no entity %s", word);
    *entity = find_entity(world, label, uid);
    if (entity->bits) return true;

    kin_entity root = sleeping_root(world, label, uid);
    if (root.bits)
        return session_fail(session, "entity %s is asleep within @%" PRIu64 "; wake that first",
                            word, kin_uid(root));
    return label ? unknown_label(session, label)
                 : session_fail(session, "entity %s is not alive: it was destroyed", word);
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
