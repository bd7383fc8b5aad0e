/* Brings new data to the world in both ways, by a reload and by an upgrade of its save, and holds
 * them to what every upgrade promises. In packs and in wanted values, ' stands for ". */
#ifndef TESTS_UPGRADE_UPGRADED_H
#define TESTS_UPGRADE_UPGRADED_H

#include "rogue/stocked.h"

#include <kindred/reflect.h>

/* What the program under test gives to kin_world_new(), but for the allocator. */
static kin_world_desc program;

static inline kin_world *new_world(void) {
    kin_world_desc desc = program;
    desc.allocator = counter_allocator(&memory);
    kin_world *made = kin_world_new(&desc);
    ck_assert_ptr_nonnull(made);
    return made;
}

static inline void open_program(kin_world_desc desc) {
    if (world) close_world();
    program = desc;
    world = new_world();
}

static inline void open_with(const char *pack) {
    open_program((kin_world_desc){0});
    stock(pack);
}

/* The caller frees it. */
static inline buffer requoted(const char *text) {
    buffer copy = new_text();
    ck_assert(buffer_add_string(&copy, text));
    for (size_t i = 0; i < copy.size; i++)
        if (copy.bytes[i] == '\'') copy.bytes[i] = '"';
    return copy;
}

/* Either may be NULL. */
static inline kin_status load_into(kin_world *target, const buffer *save, const char *pack) {
    buffer text = requoted(pack ? pack : "");
    kin_source source = {"a.json", buffer_string(&text), text.size};
    kin_load_desc desc = {.packs = pack ? &source : NULL, .pack_count = pack != NULL};
    if (save) desc.save = (kin_source){"save.json", save->bytes, save->size};
    kin_status status = kin_load_from(target, &desc);
    buffer_free(&text);
    return status;
}

static inline void assert_holds(kin_world *other, const buffer *wanted) {
    buffer save = new_text();
    ck_assert_msg(kin_save_to(other, buffer_write, &save) == KIN_OK, "%.900s", kin_error(other));
    assert_same_text(save.bytes, wanted->bytes);
    buffer_free(&save);
}

static inline void assert_loads_as(kin_world *other, const buffer *save, const char *pack,
                                   const buffer *wanted) {
    ck_assert_msg(load_into(other, save, pack) == KIN_OK, "%.900s", kin_error(other));
    assert_holds(other, wanted);
}

/* The world's save loads, and the pack changes neither it nor the world any further. */
static inline void assert_settled(kin_world *twin, const char *pack) {
    buffer after = saved();
    assert_holds(twin, &after);
    assert_loads_as(twin, NULL, pack, &after);
    assert_loads_as(twin, &after, NULL, &after);
    assert_loads_as(twin, &after, pack, &after);
    buffer_free(&after);
}

/* Two copies of the world have all their entities put into a few chests, which sleep in only one of
 * them. The new data must do the same to both. */
static inline void assert_sleep_is_unseen(const kin_load_desc *desc) {
    enum { CHESTS = 3 };
    kin_world *both[] = {kin_world_copy(world), kin_world_copy(world)};
    kin_entity chests[CHESTS];
    kin_status status[2];
    size_t said[2];
    for (int asleep = 0; asleep < 2; asleep++) {
        kin_world *in = both[asleep];
        for (int i = 0; i < CHESTS; i++) chests[i] = kin_create(in);
        KIN_EACH_ENTITY (world, each)
            if (!kin_where(in, each).holder.bits && !kin_where(in, each).level.bits)
                kin_put(in, each, chests[kin_uid(each) % CHESTS]);
        for (int i = 0; asleep && i < CHESTS; i++) ck_assert(kin_sleep(in, chests[i]) == KIN_OK);
        status[asleep] = kin_load_accept_loss(in, desc);
        said[asleep] = kin_diagnostics(in, KIN_WARNINGS, NULL, 0);
        for (int i = 0; i < CHESTS; i++) ck_assert(kin_wake(in, chests[i]) == KIN_OK);
    }
    ck_assert_int_eq(status[1], status[0]);
    ck_assert_uint_eq(said[1], said[0]);
    buffer awake = new_text();
    ck_assert_int_eq(kin_save_to(both[0], buffer_write, &awake), KIN_OK);
    assert_holds(both[1], &awake);
    buffer_free(&awake);
    kin_world_free(both[0]);
    kin_world_free(both[1]);
}

/* Reloads the world. Whatever the outcome, an upgrade of its save must have the same. */
static inline kin_status try_upgrade(const char *pack) {
    buffer before = saved(), text = requoted(pack);
    kin_source source = {"a.json", buffer_string(&text), text.size};
    assert_sleep_is_unseen(&(kin_load_desc){.packs = &source, .pack_count = 1});
    buffer_free(&text);
    kin_world *twin = new_world();
    kin_status status = load_into(world, NULL, pack);
    ck_assert_int_eq(load_into(twin, &before, pack), status);
    if (status == KIN_OK) {
        assert_settled(twin, pack);
    } else {
        assert_saves_as(&before);
        ck_assert_uint_eq(kin_count(twin), 0);
        ck_assert_str_eq(kin_changes(world), "");
    }
    kin_world_free(twin);
    buffer_free(&before);
    return status;
}

#define upgrade(pack) assert_ok(try_upgrade(pack))

#define assert_upgrade_refused(pack, part)                 \
    do {                                                   \
        ck_assert_int_eq(try_upgrade(pack), KIN_ERR_DATA); \
        assert_says(kin_error(world), part);               \
    } while (0)

/* The upgrade succeeds with this warning. */
#define upgrade_warning(pack, part)             \
    do {                                        \
        upgrade(pack);                          \
        assert_says(kin_warnings(world), part); \
    } while (0)

#define assert_says(text, part) compare_requoted(assert_contains_at, __FILE__, __LINE__, text, part)
#define assert_is(text, whole) \
    compare_requoted(assert_same_text_at, __FILE__, __LINE__, text, whole)
#define assert_field(entity, path, json) assert_is(field(entity, path), json)

static inline void compare_requoted(void (*compare)(const char *, int, const char *, const char *),
                                    const char *file, int line, const char *found,
                                    const char *wanted) {
    buffer text = requoted(wanted);
    compare(file, line, found, buffer_string(&text));
    buffer_free(&text);
}

static inline void edit_entity(kin_entity entity, const char *path, const char *value) {
    buffer text = requoted(value);
    assert_ok(kin_set_field(world, entity, path, buffer_string(&text)));
    buffer_free(&text);
}

static inline void edit_proto(const char *id, const char *path, const char *value) {
    buffer text = requoted(value);
    assert_ok(kin_proto_set_field(world, proto(id), path, buffer_string(&text)));
    buffer_free(&text);
}

static inline kin_entity spawn_with(const char *id, const char *path, const char *value) {
    kin_entity entity = spawn(id);
    edit_entity(entity, path, value);
    return entity;
}

static inline bool has_proto(const char *id) {
    return kin_proto_find(world, id).bits != 0;
}

#endif
