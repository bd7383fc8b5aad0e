/* A JSON Schema (draft-07) of a world's data files, for completion and checks in an editor. */
#ifndef CLI_JSON_SCHEMA_H
#define CLI_JSON_SCHEMA_H

#include <kindred.h>

/* False if `write` fails or memory runs out. */
bool json_schema_write(kin_world *world, kin_write_fn *write, void *user);

#endif
