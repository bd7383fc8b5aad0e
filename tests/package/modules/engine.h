/* An engine that knows nothing of the games that are built on it. */
#ifndef ENGINE_H
#define ENGINE_H

#include <kindred.h>

/* clang-format off */
#define Side_VALUES(V) V(ours) V(theirs)
#define Position_FIELDS(F) F(i32, x) F(Side, side) F(dice, step)
#define Actor_REQUIRES(R) R(kin_Name) R(Position)
#define ENGINE_COMPONENTS(C) C(Position)
#define ENGINE_KINDS(K) K(Actor)
#define ENGINE_ENUMS(E) E(Side)
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif

KIN_DECLARE_MODULE(engine, kindred, ENGINE_COMPONENTS, ENGINE_KINDS, ENGINE_ENUMS)

/* Moves each actor, and returns how many were declared as such. */
int engine_step(kin_world *world);

#ifdef __cplusplus
}
#endif

#endif
