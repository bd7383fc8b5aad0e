/* A save that has been damaged is refused with the cause; one that is only laid out anew loads. */
#include "save/played.h"
#include "save/save.h"

#include <glob.h>
#include <sys/stat.h>

static char *text;
static size_t size;

static void setup(void) {
    play_sample();
    text = saved_text();
    size = strlen(text);
}

static void teardown(void) {
    free(text);
    end_sample();
}

static void assert_refused(kin_status status, kin_status wanted, const char *cause) {
    ck_assert_msg(status == wanted, "status %d: %.900s", status, kin_error(world));
    assert_contains(kin_error(world), cause);
}

/* The lowest bit turns a digit or a letter into another, and 0x20 changes a letter's case. */
START_TEST(a_flip_of_any_byte_is_refused_or_gives_the_same_world) {
    static const unsigned char flips[] = {0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0xff};
    unsigned char *copy = (unsigned char *)saved_text();
    for (size_t i = 0; i < 2 * size; i++) {
        size_t at = i / 2;
        unsigned char flip = i % 2 ? flips[at % COUNT_OF(flips)] : 0x01;
        copy[at] ^= flip;
        kin_status status = load_bytes((char *)copy, size, false);
        copy[at] ^= flip;
        if (status == KIN_OK)
            assert_saves_as(text);
        else if (status != KIN_ERR_DAMAGED && status != KIN_ERR_VERSION)
            ck_abort_msg("byte %zu gives status %d: %.900s", at, status, kin_error(world));
    }
    assert_saves_as(text);
    free(copy);
}
END_TEST

/* Each piece has a block of its own, so that a sanitizer sees a read past its end. */
START_TEST(a_save_cut_at_any_length_is_refused_as_cut) {
    size_t whole = (size_t)(strrchr(text, '}') + 1 - text);
    for (size_t length = 1; length < whole; length++) {
        char *piece = malloc(length);
        ck_assert_ptr_nonnull(piece);
        memcpy(piece, text, length);
        assert_refused(load_bytes(piece, length, false), KIN_ERR_DAMAGED, "cut short");
        assert_refused(load_bytes(piece, length, true), KIN_ERR_DAMAGED, "cut short");
        free(piece);
    }
    assert_saves_as(text);
    assert_ok(load_bytes(text, whole, false));
}
END_TEST

START_TEST(a_lost_or_repeated_line_is_refused) {
    for (const char *line = text, *next; *line; line = next) {
        next = strchr(line, '\n') + 1;
        for (int repeated = 0; repeated < 2; repeated++) {
            buffer changed = new_text();
            buffer_add(&changed, text, (size_t)((repeated ? next : line) - text));
            buffer_add_string(&changed, repeated ? line : next);
            ck_assert_int_eq(load_text(changed.bytes, false), KIN_ERR_DAMAGED);
            buffer_free(&changed);
        }
    }
}
END_TEST

START_TEST(what_is_not_a_save_is_called_so) {
    static const char zeros[4096];
    for (int edits = 0; edits < 2; edits++) {
        assert_refused(load_text("", edits), KIN_ERR_DAMAGED, "empty");
        assert_refused(load_text("[1]", edits), KIN_ERR_DAMAGED, "not a kindred save");
        assert_refused(load_text("{\"prototypes\": {}}", edits), KIN_ERR_DAMAGED,
                       "not a kindred save");
        assert_refused(load_bytes(zeros, sizeof zeros, edits), KIN_ERR_DAMAGED, "zero bytes");
    }
    assert_refused(kin_load(world, scratch_folder()), KIN_ERR_IO, "a folder with no save.json");
    assert_refused(kin_load(world, scratch_path("none.json")), KIN_ERR_NOT_FOUND, "none.json");
}
END_TEST

START_TEST(a_newer_format_is_refused_as_newer_whatever_it_holds) {
    const char *newer = "{\"kindred\": \"save\", \"format_version\": 3, \"novel\": []}";
    assert_refused(load_text(newer, false), KIN_ERR_VERSION, "format version 3");
    assert_refused(load_text(newer, true), KIN_ERR_VERSION, "format version 3");
}
END_TEST

static bool mentions_backup(void) {
    ck_assert_int_ne(kin_load(world, scratch_path("game.json")), KIN_OK);
    return strstr(kin_error(world), "game.json.bak") != NULL;
}

START_TEST(a_refusal_mentions_the_backup_only_if_that_is_intact) {
    scratch_write_bytes("game.json", text, size / 2);
    ck_assert(!mentions_backup());
    scratch_write_bytes("game.json.bak", text, size - 2);
    ck_assert(!mentions_backup());
    scratch_write("game.json.bak", text);
    ck_assert(mentions_backup());

    strstr(text, "\"format_version\":2")[strlen("\"format_version\":")] = '3';
    scratch_write("game.json", text);
    ck_assert(mentions_backup());
    remove(scratch_path("game.json"));
    ck_assert(mentions_backup());
}
END_TEST

START_TEST(a_save_with_one_wrong_digit_never_replaces_a_good_backup) {
    char *damaged = saved_text();
    strstr(damaged, "\"gold\":7")[strlen("\"gold\":")] = '8';
    scratch_write("game.json", damaged);
    scratch_write("game.json.bak", text);
    assert_ok(kin_destroy(world, labelled("pet")));
    assert_ok(kin_save(world, scratch_path("game.json")));
    assert_same_text(scratch_read("game.json.bak", NULL), text);
    assert_ok(kin_load(world, scratch_path("game.json")));
    free(damaged);
}
END_TEST

START_TEST(a_save_with_a_stretch_of_zeros_is_told_so) {
    for (size_t at = 0; at < size - 64; at += 397) {
        char *copy = saved_text();
        memset(copy + at, 0, at % 2 ? 64 : size - at);
        for (int edits = 0; edits < 2; edits++) {
            assert_refused(load_bytes(copy, size, edits), KIN_ERR_DAMAGED, "zero bytes");
            ck_assert_ptr_null(strstr(kin_error(world), "UTF-16"));
        }
        free(copy);
    }
}
END_TEST

START_TEST(nothing_waits_on_a_pipe_that_stands_for_the_backup) {
    ck_assert_int_eq(mkfifo(scratch_path("game.json.bak"), 0600), 0);
    scratch_write_bytes("game.json", text, size / 2);
    ck_assert(!mentions_backup());
    for (int i = 0; i < 2; i++) assert_ok(kin_save(world, scratch_path("game.json")));
    assert_same_text(scratch_read("game.json.bak", NULL), text);
}
END_TEST

/* The checksum leaves out line breaks, so one that splits a token is the hardest damage to see. */
START_TEST(a_file_counts_as_intact_just_if_it_loads) {
    heap plain = heap_from((kin_allocator){0});
    for (size_t at = 0; at < size; at += 3) {
        buffer changed = new_text();
        buffer_printf(&changed, "%.*s\n%s", (int)at, text, text + at + (at % 5 == 0));
        const char *path = scratch_write("game.json", changed.bytes);
        ck_assert_msg(save_is_intact(&plain, path, 0) == (kin_load(world, path) == KIN_OK),
                      "a line break at byte %zu", at);
        buffer_free(&changed);
    }
}
END_TEST

START_TEST(the_saves_of_a_newer_game_outlive_any_run_of_an_older_one) {
    const char *path = scratch_path("game.json");
    for (uint32_t version = 2; version >= 1; version--) {
        kin_world *game = kin_world_new(&(kin_world_desc){.game_version = version});
        for (int i = 0; i < 5; i++)
            ck_assert(kin_create(game).bits && kin_save(game, path) == KIN_OK);
        kin_world_free(game);
    }
    glob_t kept;
    ck_assert_int_eq(glob(scratch_path("game.json.unreadable-*"), 0, NULL, &kept), 0);
    ck_assert(kept.gl_pathc == 2 && scratch_count() == 4);
    size_t entities = 0;
    for (size_t i = 0; i < kept.gl_pathc; i++) {
        assert_ok(kin_load(world, kept.gl_pathv[i]));
        entities += kin_count(world);
    }
    ck_assert_uint_eq(entities, 5 + 4);
    globfree(&kept);
}
END_TEST

/* The save between `start` and `end`, with `gap` for all that may lie between two tokens. */
static buffer laid_out(const char *start, const char *gap, const char *end) {
    buffer copy = new_text();
    buffer_add_string(&copy, start);
    bool quoted = false;
    for (const char *c = text; *c; c++) {
        bool mark = !quoted && strchr("{}[]:,", *c);
        size_t length = *c == '\\' ? 2 : *c != '\n';
        buffer_printf(&copy, "%s%.*s%s", mark ? gap : "", (int)length, c, mark ? gap : "");
        quoted ^= *c == '"';
        c += length == 2;
    }
    buffer_add_string(&copy, end);
    return copy;
}

static void assert_loads_the_same(buffer copy) {
    assert_ok(kin_load(world, scratch_write_bytes("copy.json", copy.bytes, copy.size)));
    assert_saves_as(text);
    assert_ok(load_bytes(copy.bytes, copy.size, false));
    assert_saves_as(text);
    buffer_free(&copy);
}

START_TEST(white_space_and_a_byte_order_mark_are_outside_the_checksum) {
    assert_loads_the_same(laid_out("", "", ""));
    assert_loads_the_same(laid_out("\xef\xbb\xbf", "\r\n", ""));
    assert_loads_the_same(laid_out("\n", "\r", "\n\n"));
    assert_loads_the_same(laid_out("\t", "\n\t                                        ", " "));
}
END_TEST

/* The sample has one character outside ASCII. */
START_TEST(other_encodings_and_escapes_are_outside_the_checksum) {
    const char *wide = strstr(text, "ë");
    buffer escaped = new_text();
    buffer_printf(&escaped, "%.*s\\u00EB%s", (int)(wide - text), text, wide + strlen("ë"));
    assert_loads_the_same(escaped);

    for (int big_endian = 0; big_endian < 2; big_endian++) {
        buffer utf16 = new_text();
        buffer_add(&utf16, big_endian ? "\xfe\xff" : "\xff\xfe", 2);
        for (const char *c = text; *c; c += c == wide ? 2 : 1) {
            char unit[2] = {0};
            unit[big_endian] = *(c == wide ? "\xeb" : c);
            buffer_add(&utf16, unit, 2);
        }
        assert_loads_the_same(utf16);
    }
}
END_TEST

SUITE("damage", setup, teardown, a_flip_of_any_byte_is_refused_or_gives_the_same_world,
      a_save_cut_at_any_length_is_refused_as_cut, a_lost_or_repeated_line_is_refused,
      what_is_not_a_save_is_called_so, a_newer_format_is_refused_as_newer_whatever_it_holds,
      a_refusal_mentions_the_backup_only_if_that_is_intact,
      a_save_with_one_wrong_digit_never_replaces_a_good_backup,
      a_save_with_a_stretch_of_zeros_is_told_so, nothing_waits_on_a_pipe_that_stands_for_the_backup,
      a_file_counts_as_intact_just_if_it_loads,
      the_saves_of_a_newer_game_outlive_any_run_of_an_older_one,
      white_space_and_a_byte_order_mark_are_outside_the_checksum,
      other_encodings_and_escapes_are_outside_the_checksum)
