/* A world that tests stock from packs given as text, in which ' stands for ". */
#ifndef TESTS_STORE_FIXTURE_H
#define TESTS_STORE_FIXTURE_H

#include "base/buffer.h"
#include "support/counter.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const kin_schema *world_schema; /* for open_world(); NULL unless a test sets it */
static counter memory;
static kin_world *world;
static heap test_heap;

static inline void close_world(void) {
    kin_world_free(world);
    world = NULL;
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static inline void open_world(uint64_t seed) {
    if (world) close_world();
    world = kin_world_new(&(kin_world_desc){
        .schema = world_schema, .seed = seed, .allocator = counter_allocator(&memory)});
    ck_assert_ptr_nonnull(world);
}

static inline void open_default_world(void) {
    open_world(0);
}

static inline buffer new_text(void) {
    test_heap = heap_from((kin_allocator){0});
    return (buffer){.heap = &test_heap};
}

#define assert_ok(call) ck_assert_msg((call) == KIN_OK, "%.900s", kin_error(world))
#define assert_entity(found, wanted) ck_assert_uint_eq((found).bits, (wanted).bits)

/* The call fails with this status, and an error that has `part` in it. */
#define assert_fails(call, status, part)                   \
    do {                                                   \
        ck_assert_int_eq(call, status);                    \
        ck_assert_int_eq(kin_error_status(world), status); \
        assert_contains(kin_error(world), part);           \
    } while (0)

/* The status of a call that returns a handle. */
#define STATUS_OF(call) ((call).bits ? KIN_OK : kin_error_status(world))

/* Loads up to four packs, as a.json, b.json and so on. */
static inline kin_status try_packs(const char *const *packs, size_t count) {
    static const char *const paths[] = {"a.json", "b.json", "c.json", "d.json"};
    buffer texts[COUNT_OF(paths)];
    kin_source sources[COUNT_OF(paths)];
    for (size_t i = 0; i < count; i++) {
        texts[i] = new_text();
        ck_assert(buffer_add_string(&texts[i], packs[i]));
        for (char *c = texts[i].bytes; *c; c++)
            if (*c == '\'') *c = '"';
        sources[i] = (kin_source){paths[i], texts[i].bytes, texts[i].size};
    }
    kin_status status =
        kin_load_from(world, &(kin_load_desc){.packs = sources, .pack_count = count});
    for (size_t i = 0; i < count; i++) buffer_free(&texts[i]);
    return status;
}

static inline kin_status try_pack(const char *pack) {
    return try_packs(&pack, 1);
}

static inline void stock(const char *pack) {
    assert_ok(try_pack(pack));
}

static inline size_t error_count(void) {
    size_t count = 0;
    for (const char *c = kin_error(world); *c; c++) count += *c == '\n';
    return count;
}

/* The pack is refused with one error, which has `part` in it. */
#define assert_refused(pack, part)                                     \
    do {                                                               \
        ck_assert_int_eq(try_pack(pack), KIN_ERR_DATA);                \
        assert_contains(kin_error(world), part);                       \
        ck_assert_msg(error_count() == 1, "%.900s", kin_error(world)); \
    } while (0)

/* The caller frees it. */
static inline buffer saved(void) {
    buffer save = new_text();
    assert_ok(kin_save_to(world, buffer_write, &save));
    return save;
}

static inline void assert_saves_as(const buffer *wanted) {
    buffer save = saved();
    assert_same_text(save.bytes, wanted->bytes);
    buffer_free(&save);
}

static inline kin_status try_save(const buffer *save) {
    kin_source source = {"save.json", save->bytes, save->size};
    return kin_load_from(world, &(kin_load_desc){.save = source, .accept_edits = true});
}

/* Loads the world's save with its first `old` replaced. */
static inline kin_status try_edited(const char *old, const char *replacement) {
    buffer save = saved(), edited = new_text();
    const char *at = strstr(save.bytes, old);
    ck_assert_ptr_nonnull(at);
    buffer_add(&edited, save.bytes, (size_t)(at - save.bytes));
    buffer_printf(&edited, "%s%s", replacement, at + strlen(old));
    kin_status status = try_save(&edited);
    buffer_free(&save);
    buffer_free(&edited);
    return status;
}

/* Replaces the world with a new one that has loaded its save, and that saves the same bytes. */
static inline void save_and_load(void) {
    buffer save = saved();
    open_world(12345);
    assert_ok(try_save(&save));
    assert_saves_as(&save);
    buffer_free(&save);
}

static inline kin_proto proto(const char *id) {
    kin_proto found = kin_proto_find(world, id);
    ck_assert_msg(found.bits, "no prototype %s", id);
    return found;
}

static inline kin_entity spawn(const char *id) {
    kin_entity entity = kin_spawn(world, proto(id));
    ck_assert_msg(entity.bits, "%.900s", kin_error(world));
    return entity;
}

static inline const char *id_of(kin_entity entity) {
    return kin_proto_id(world, kin_parent(world, entity));
}

static inline size_t count_of(const char *id) {
    size_t count = 0;
    KIN_EACH_ENTITY (world, e) count += strcmp(id_of(e), id) == 0;
    return count;
}

/* As JSON, or "" if there is none. Lasts until the next call. */
static inline const char *field(kin_entity entity, const char *path) {
    static char json[256];
    return kin_get_field(world, entity, path, json, sizeof json) ? json : "";
}

#endif
