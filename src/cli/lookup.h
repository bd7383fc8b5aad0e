/* What words on the command line stand for in the session's world. A name that differs from one
 * known name only in letter case is taken with a warning, as in a data file. A function that fails
 * has said why. */
#ifndef CLI_LOOKUP_H
#define CLI_LOOKUP_H

#include "cli/session.h"

/* An entity with its prototype, which may be none; or a prototype alone. */
typedef struct target {
    kin_entity entity;
    kin_proto proto;
} target;

bool lookup_name(session *session, const char *word, const names *known, const char *noun,
                 uint32_t *number);
bool lookup_proto(session *session, const char *word, kin_proto *proto);

/* "@17", or "@" and a label. */
bool lookup_entity(session *session, const char *word, kin_entity *entity);
bool lookup_target(session *session, const char *word, target *target);

#endif
