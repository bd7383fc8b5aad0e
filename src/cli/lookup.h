/* What words on the command line stand for in the session's world. A name that differs from one
 * known name only in letter case is taken with a warning, as in a data file. A function that fails
 * has said why. */
#ifndef CLI_LOOKUP_H
#define CLI_LOOKUP_H

#include "cli/session.h"

/* `*name` gets the world's own string. */
bool lookup_name(session *session, const char *word, kin_listing listing, const char *noun,
                 const char **name);
bool lookup_proto(session *session, const char *word, kin_proto *proto);

/* "@17", or "@" and a label. */
bool lookup_entity(session *session, const char *word, kin_entity *entity);

/* An entity, or a prototype. */
bool lookup_target(session *session, const char *word, kin_subject *target);

#endif
