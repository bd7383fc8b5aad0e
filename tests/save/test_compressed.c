/* A compressed save holds the same world, and is checked like any other. */
#include "api/world.h"
#include "base/compress.h"
#include "save/played.h"

static char *text;
static buffer packed;

static void pack_world(void) {
    buffer_cut(&packed, 0);
    assert_ok(kin_save_with(
        world, &(kin_save_desc){.write = buffer_write, .user = &packed, .compress = true}));
}

static void setup(void) {
    play_sample();
    assert_ok(kin_set_summary(world, "\"Zoe\""));
    text = saved_text();
    packed = new_text();
    pack_world();
}

static void teardown(void) {
    free(text);
    buffer_free(&packed);
    end_sample();
}

static kin_status save_compressed(void) {
    return kin_save_with(world, &(kin_save_desc){.path = scratch_path("game"), .compress = true});
}

START_TEST(it_loads_as_the_same_world_and_is_backed_up) {
    ck_assert_uint_lt(packed.size, strlen(text) / 2);
    assert_ok(load_bytes(packed.bytes, packed.size, false));
    assert_saves_as(text);
    for (int i = 0; i < 3; i++) assert_ok(save_compressed());
    ck_assert_uint_eq(scratch_count(), 2);
    assert_ok(kin_load(world, scratch_path("game.bak")));
    assert_saves_as(text);

    scratch_write_bytes("game", packed.bytes, packed.size - 1);
    assert_ok(save_compressed());
    assert_contains(kin_warnings(world), "game.unreadable-");
    assert_ok(kin_load(world, scratch_path("game.bak")));
}
END_TEST

START_TEST(any_cut_or_flip_is_refused_or_gives_the_same_world) {
    for (size_t at = 4; at < packed.size; at++) {
        ck_assert_int_eq(load_bytes(packed.bytes, at, true), KIN_ERR_DAMAGED);
        assert_contains(kin_error(world), "cut short");
        unsigned char *byte = (unsigned char *)packed.bytes + at,
                      flip = (unsigned char)(1U << at % 8);
        *byte ^= flip;
        kin_status status = load_bytes(packed.bytes, packed.size, true);
        *byte ^= flip;
        ck_assert(status == KIN_OK || status == KIN_ERR_DAMAGED || status == KIN_ERR_LIMIT);
        if (status == KIN_OK) assert_saves_as(text);
    }
}
END_TEST

START_TEST(a_peek_reads_a_heading_of_any_length) {
    for (size_t count = 0; count <= 20000; count += 20000) {
        for (size_t i = 0; i < count; i++)
            ck_assert(heading_add_pack(&world->heap, &world->state.heading, "frost", "1.2"));
        pack_world();
        kin_save_info info;
        assert_ok(kin_peek(world, &(kin_source){NULL, packed.bytes, packed.size}, &info));
        ck_assert(info.pack_count == count && strcmp(info.summary, "\"Zoe\"") == 0);
    }
}
END_TEST

START_TEST(a_small_file_that_expands_without_bound_is_refused_under_a_cap) {
    /* A frame's header, and then blocks that each stand for 128 KiB of spaces. */
    buffer_cut(&packed, 0);
    buffer_add(&packed, "\x28\xb5\x2f\xfd\x00\x38", 6);
    for (int i = 0; i < 10000; i++) buffer_add(&packed, "\x02\x00\x10 ", 4);
    memory.peak_bytes = 0;
    ck_assert_int_eq(load_bytes(packed.bytes, packed.size, false), KIN_ERR_LIMIT);
    assert_contains(kin_error(world), "zstd -d");
    ck_assert_uint_lt(memory.peak_bytes, (size_t)4 * EXPANSION_ALLOWANCE);

    packed.bytes[5] = (char)0xa0; /* a window of 1 GiB */
    ck_assert_int_eq(load_bytes(packed.bytes, 10, false), KIN_ERR_LIMIT);
}
END_TEST

START_TEST(a_block_returns_however_well_it_shrinks) {
    static const size_t sizes[] = {0, 1, 65536, 131072, EXPANSION_ALLOWANCE + (4 << 20)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        buffer again = new_text();
        report log = {.heap = again.heap};
        char *spaces = malloc(sizes[i] + 1);
        ck_assert_ptr_nonnull(spaces);
        memset(spaces, ' ', sizes[i]);
        buffer_cut(&packed, 0);
        ck_assert(compress_block(spaces, sizes[i], &packed) && packed.size < 40000);
        ck_assert(expand_block(&log, "block", packed.bytes, packed.size, &again));
        ck_assert(again.size == sizes[i] && memcmp(buffer_string(&again), spaces, sizes[i]) == 0);
        free(spaces);
        buffer_free(&again);
    }
}
END_TEST

static kin_status attempt(int call) {
    kin_source game = {.path = scratch_path("game")};
    if (call == 0) return save_compressed();
    if (call == 1) return kin_peek(world, &game, &(kin_save_info){0});
    return call == 2 ? kin_set_summary(world, "\"Zoe\"") : kin_load(world, game.path);
}

START_TEST(any_failed_allocation_is_reported_and_changes_nothing) {
    for (int i = 0; i < 2; i++) assert_ok(save_compressed());
    for (int call = 0; call < 4; call++)
        for (size_t nth = 1;; nth++) {
            counter_fail_at(&memory, nth);
            kin_status status = attempt(call);
            bool refused = counter_disarm(&memory);
            ck_assert_int_eq(status, refused ? KIN_ERR_MEMORY : KIN_OK);
            ck_assert_uint_eq(scratch_count(), 2);
            assert_saves_as(text);
            if (!refused) break;
        }
}
END_TEST

SUITE("compressed", setup, teardown, it_loads_as_the_same_world_and_is_backed_up,
      any_cut_or_flip_is_refused_or_gives_the_same_world, a_peek_reads_a_heading_of_any_length,
      a_small_file_that_expands_without_bound_is_refused_under_a_cap,
      a_block_returns_however_well_it_shrinks,
      any_failed_allocation_is_reported_and_changes_nothing)
