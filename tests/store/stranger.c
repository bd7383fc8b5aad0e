#include "store/stranger.h"

#include <check.h>

/* Against the cave's, in order: another name alone, other types alone, and another size. */
/* clang-format off */
#define Shield_FIELDS(F) F(i32, hp) F(i32, max)
#define Stats_FIELDS(F)  F(f32, power) F(i32, speed)
#define Brain_FIELDS(F)  F(array, cells, i64, 500)
#define Creature_REQUIRES(R) R(Name)
#define STRANGE_COMPONENTS(C) C(Shield) C(Stats) C(Brain)
#define STRANGE_KINDS(K) K(Creature)
/* clang-format on */
KIN_DECLARE(STRANGE_COMPONENTS, STRANGE_KINDS)
KIN_DEFINE(strange_schema, STRANGE_COMPONENTS, STRANGE_KINDS)

#define assert_foreign(call) ck_assert_int_eq(call, KIN_ERR_SCHEMA)

#define ASSERT_FOREIGN(T)                                                         \
    static void assert_##T##_is_foreign(kin_world *world, kin_entity entity) {    \
        static const T value;                                                     \
        kin_proto proto = kin_parent(world, entity);                              \
        ck_assert(!kin_get(world, entity, T) && !kin_owns(world, entity, T));     \
        ck_assert(!kin_proto_get(world, proto, T) && !kin_mut(world, entity, T)); \
        assert_foreign(kin_error_status(world));                                  \
        assert_foreign(kin_set(world, entity, T, value));                         \
        assert_foreign(kin_remove(world, entity, T));                             \
        assert_foreign(kin_revert(world, entity, T));                             \
        assert_foreign(kin_set_hooks(world, T, NULL));                            \
        assert_foreign(kin_proto_set(world, proto, T, value));                    \
        assert_foreign(kin_proto_remove(world, proto, T));                        \
        assert_foreign(kin_proto_revert(world, proto, T));                        \
        ck_assert(!kin_proto_new(world, "new", proto, KIN_VALUE(T, value)).bits); \
        assert_foreign(kin_error_status(world));                                  \
        KIN_EACH (world, e, T) ck_abort_msg("a loop found " #T);                  \
        KIN_EACH_SPAN (world, e, view, count, T) ck_abort_msg("a span of " #T);   \
    }
STRANGE_COMPONENTS(ASSERT_FOREIGN)

void assert_schema_is_foreign(kin_world *world, kin_entity entity) {
    assert_Shield_is_foreign(world, entity);
    assert_Stats_is_foreign(world, entity);
    assert_Brain_is_foreign(world, entity);
    ck_assert(kin_kind_of(world, entity) == KIN_KIND_OTHER);
    ck_assert(!kin_proto_new(world, "new", KIN_NO_PROTO, KIN_OF_KIND(Creature)).bits);
    assert_foreign(kin_error_status(world));
}

void assert_schema_works_at_home(void) {
    kin_world *home = kin_world_new(&(kin_world_desc){.schema = &strange_schema});
    kin_entity entity =
        kin_spawn(home, kin_proto_new(home, "imp", KIN_NO_PROTO, KIN_OF_KIND(Creature),
                                      KIN_VALUE(Name, {{0}, {0}, {0}})));
    ck_assert(kin_set(home, entity, Shield, {1, 2}) == KIN_OK && kin_owns(home, entity, Shield));
    ck_assert(kin_kind_of(home, entity) == KIN_KIND_Creature);
    kin_world_free(home);
}
