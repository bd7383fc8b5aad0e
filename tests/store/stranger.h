/* Calls made with a second schema in the same program, whose numbers are those of the cave's. */
#ifndef TESTS_STORE_STRANGER_H
#define TESTS_STORE_STRANGER_H

#include <kindred.h>

/* Fails the test unless the world treats all that schema as unknown. `entity` is a cave Creature.
 */
void assert_schema_is_foreign(kin_world *world, kin_entity entity);

/* The same calls find that schema in a world of its own. */
void assert_schema_works_at_home(void);

#endif
