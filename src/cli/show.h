/* What the files of `show` share. Memory that runs out shows in the session's heap. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

#include "cli/output.h"

/* With no target, it prints every entity. */
bool show_json(session *session, const label_index *labels, kin_subject target);

/* Each component and field, with whether it is owned, or where it is inherited from. */
void show_components(session *session, kin_subject target);

/* A level's map, and a key to its characters. */
void show_map(session *session, kin_entity level);

#endif
