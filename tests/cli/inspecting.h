/* A small world in an inspector, driven by keys with no terminal. */
#ifndef TESTS_CLI_INSPECTING_H
#define TESTS_CLI_INSPECTING_H

#include "cli/inspect/inspector.h"
#include "support/counter.h"

extern counter memory;
extern kin_world *world;
extern kin_entity door, bat, troll; /* @1, @2 and @3; the troll holds @4 */
extern inspector it;
extern buffer text, before; /* for a test's own use; shown() overwrites the first */

void inspecting_setup(void);
void inspecting_teardown(void);

void load_json(const char *json);

/* Starts a new inspector on the world as it is. */
void restart(void);

void press(const char *keys);

/* These two first put the sheet's cursor on `path`. The first gives "value|source". */
const char *shown(const char *path);
void press_on(const char *path, const char *keys);

const char *footer_message(void);

/* The world's save, written into `out`. */
const char *saved(buffer *out);

#endif
