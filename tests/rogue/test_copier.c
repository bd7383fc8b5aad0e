/* Copies of trees of entities, and what becomes of the references in them. */
#include "api/world.h"
#include "rogue/copier.h"

/* The fixture has functions with the names of two of the library's types. */
#define proto fixture_proto
#define field fixture_field
#include "store/cave.h"

static kin_entity orc, bag, axe, club, foe;

static void aim(kin_entity entity, kin_entity target) {
    assert_ok(kin_set(world, entity, Brain, {.target = target}));
}

static kin_entity put_new(kin_entity holder) {
    kin_entity item = kin_create(world);
    assert_ok(kin_put(world, item, holder));
    return item;
}

static kin_entity nth_in(const kin_world *in, kin_entity holder, int index) {
    KIN_EACH_IN (in, e, holder)
        if (index-- == 0) return e;
    return KIN_NO_ENTITY;
}

/* The orc wields the axe in its bag, which knows its owner. The club knows only the foe. */
static void arm_orc(void) {
    open_cave();
    orc = spawn("goblin");
    foe = spawn("bat");
    bag = put_new(orc);
    club = put_new(bag);
    axe = put_new(bag);
    put_new(bag);
    aim(orc, axe);
    aim(axe, orc);
    aim(club, foe);
}

START_TEST(a_clones_references_follow_its_copies) {
    kin_entity listed[] = {foe, club, orc};
    assert_ok(kin_set(world, orc, Lore, {.foes = kin_list_of(world, kin_entity, listed, 3)}));
    kin_entity twin = kin_clone(world, orc), twin_bag = nth_in(world, twin, 0);
    kin_entity twin_club = nth_in(world, twin_bag, 0), twin_axe = nth_in(world, twin_bag, 1);
    assert_entity(GET(twin, Brain)->target, twin_axe);
    assert_entity(GET(twin_axe, Brain)->target, twin);
    assert_entity(GET(twin_club, Brain)->target, foe);
    kin_entity wanted[] = {foe, twin_club, twin};
    const kin_entity *found = kin_list_items(world, GET(twin, Lore)->foes, kin_entity);
    for (size_t i = 0; i < 3; i++) assert_entity(found[i], wanted[i]);
    assert_entity(GET(orc, Brain)->target, axe);
    ck_assert(kin_equal(world, orc, twin) && kin_equal(world, twin, orc));
}
END_TEST

START_TEST(references_are_equal_only_in_one_position) {
    kin_entity twin = kin_clone(world, orc), twin_bag = nth_in(world, twin, 0);
    kin_entity ours[] = {orc, bag, club, axe, nth_in(world, bag, 2), foe, KIN_NO_ENTITY};
    kin_entity theirs[] = {twin,
                           twin_bag,
                           nth_in(world, twin_bag, 0),
                           nth_in(world, twin_bag, 1),
                           nth_in(world, twin_bag, 2),
                           foe,
                           KIN_NO_ENTITY};
    for (size_t from = 0; from < 5; from++)
        for (size_t i = 0; i < COUNT_OF(ours); i++) {
            aim(ours[from], ours[i]);
            for (size_t j = 0; j < COUNT_OF(theirs); j++) {
                aim(theirs[from], theirs[j]);
                ck_assert(kin_equal(world, orc, twin) == (i == j));
            }
            aim(theirs[from], theirs[i]);
        }
    aim(orc, axe);
    aim(twin, axe);
    ck_assert(!kin_equal(world, orc, twin));
}
END_TEST

START_TEST(a_clone_that_cannot_remap_a_list_changes_nothing) {
    assert_ok(kin_set(world, orc, Lore, {.foes = kin_list_of(world, kin_entity, &axe, 1)}));
    buffer before = saved();
    for (size_t n = 1;; n++) {
        counter_fail_at(&memory, n);
        kin_entity twin = kin_clone(world, orc);
        if (!counter_disarm(&memory)) break;
        ck_assert(!twin.bits && kin_error_status(world) == KIN_ERR_MEMORY);
        assert_saves_as(&before);
    }
    buffer_free(&before);
}
END_TEST

/* Copies the bag and the foe to a state with the same components, and no prototypes. */
static void copy_away(state *away, copy_mode mode, kin_entity copies[2]) {
    assert_ok(kin_set_parent(world, foe, KIN_NO_PROTO));
    stock("{}");
    ck_assert(world_blank_state(world, away));
    ck_assert(copy_trees(away, &world->state, mode, (kin_entity[]){foe, bag}, copies, 2));
    ck_assert_uint_eq(away->store.count, 5);
}

static kin_entity target_in(const state *away, kin_entity entity) {
    return ((const Brain *)present(store_get(&away->store, entity, KIN_ID_Brain)))->target;
}

START_TEST(in_another_state_a_reference_to_what_was_left_behind_is_none) {
    state away;
    kin_entity copies[2];
    copy_away(&away, COPY_ANEW, copies);
    kin_entity new_club = place_walk(&away, copies[1], copies[1]);
    assert_entity(target_in(&away, new_club), copies[0]);
    assert_entity(target_in(&away, place_walk(&away, copies[1], new_club)), KIN_NO_ENTITY);
    state_free(&away);
}
END_TEST

START_TEST(copies_that_keep_their_handles_keep_their_references) {
    state away;
    kin_entity copies[2];
    copy_away(&away, COPY_AS_IS, copies);
    ck_assert(kin_same(copies[1], bag) && kin_same(place_of(&away, axe).holder, bag));
    assert_entity(target_in(&away, axe), orc);
    ck_assert(!store_alive(&away.store, orc) && !place_of(&away, bag).holder.bits);
    state_free(&away);
}
END_TEST

SUITE("copier", arm_orc, close_world, a_clones_references_follow_its_copies,
      references_are_equal_only_in_one_position, a_clone_that_cannot_remap_a_list_changes_nothing,
      in_another_state_a_reference_to_what_was_left_behind_is_none,
      copies_that_keep_their_handles_keep_their_references)
