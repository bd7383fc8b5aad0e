/* The saves of earlier releases still open, whole. This examines format 1, and test_released_2.c
 * format 2. Each check runs on a world with no C schema, and on one with the schema of the game
 * that wrote the save. */
#include "base/files.h"
#include "save/format_1.h"
#include "save/released.h"
#include "save/save.h"
#include "support/suite.h"
#include "support/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

KIN_DEFINE(format_1, FORMAT_1_COMPONENTS, FORMAT_1_KINDS, FORMAT_1_ENUMS, FORMAT_1_RECORDS)

#define FORMAT_1 "saves/format-1.json"
#define IN_EACH_WORLD for (int i = 0; i < 2 && open_save(i ? &format_1 : NULL); i++)

static bool open_save(const kin_schema *schema) {
    new_world(schema);
    assert_ok(kin_load(world, FORMAT_1));
    ck_assert_str_eq(kin_warnings(world), "");
    return true;
}

static const char *entity_field(kin_entity entity, const char *path) {
    kin_get_field(world, entity, path, found, sizeof found);
    return found;
}

static const char *proto_field(const char *id, const char *path) {
    kin_proto_get_field(world, proto_of(id), path, found, sizeof found);
    return found;
}

static const char *terrain(const char *level, int x, int y) {
    return kin_proto_id(world, kin_terrain(world, labelled(level), x, y));
}

static uint64_t handle(uint64_t uid, uint64_t slot) {
    return uid << 24 | slot;
}

enum { LAST_RELEASED_FORMAT = 2 };

START_TEST(every_format_has_a_save_that_loads) {
    world = kin_world_new(NULL);
    for (int format = 1; format <= LAST_RELEASED_FORMAT; format++) {
        char path[64], header[64];
        snprintf(path, sizeof path, "saves/format-%d.json", format);
        assert_ok(kin_load(world, path));

        FILE *file = fopen(path, "rb");
        found[fread(found, 1, sizeof header, file)] = '\0';
        fclose(file);
        snprintf(header, sizeof header, "\"format_version\":%d,", format);
        assert_contains(found, header);
    }
}
END_TEST

/* In order, and but for the two that depend on the format. */
static void assert_has_each_line(const char *written, const char *released) {
    for (const char *line = released, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (line == strstr(line, "\"format_version\"") || line == strstr(line, "\"checksum\""))
            continue;
        size_t size = (size_t)(end + 1 - line);
        for (; strncmp(written, line, size) != 0; written = strchr(written, '\n') + 1)
            ck_assert_msg(*written, "lost: %.*s", (int)size, line);
        written += size;
    }
}

START_TEST(all_that_format_1_holds_is_written_as_it_was_released) {
    heap plain = heap_from((kin_allocator){0});
    buffer released = {.heap = &plain}, written = {.heap = &plain};
    ck_assert(files_read(&(report){.heap = &plain}, FORMAT_1, &released));
    IN_EACH_WORLD {
        buffer_cut(&written, 0);
        assert_ok(kin_save_to(world, buffer_write, &written));
        /* The records and enums that C declares are now named types, which its components refer to.
         */
        bool names_types = !strstr(written.bytes, "\"types\":{}");
        if (names_types)
            assert_contains(written.bytes, "\"Attack\":{\"fields\":{\"dice\":\"Dice\",");
        assert_has_each_line(written.bytes,
                             names_types ? strstr(released.bytes, "\"kinds\":") : released.bytes);
    }
    buffer_free(&released);
    buffer_free(&written);
}
END_TEST

START_TEST(the_game_version_is_3) {
    for (uint32_t version = 2; version <= 3; version++) {
        world = kin_world_new(&(kin_world_desc){.game_version = version});
        ck_assert_int_eq(kin_load(world, FORMAT_1), version < 3 ? KIN_ERR_VERSION : KIN_OK);
        close_save();
    }
}
END_TEST

START_TEST(handles_and_random_numbers_go_on) {
    IN_EACH_WORLD {
        ck_assert_uint_eq(kin_count(world), 15);
        ck_assert_uint_eq(labelled("pet").bits, handle(13, 0));
        ck_assert_uint_eq(labelled("boss").bits, handle(4, 3));
        ck_assert_uint_eq(labelled("größte").bits, handle(15, 13));
        ck_assert(!kin_alive(world, (kin_entity){handle(1, 0)}));
        ck_assert_uint_eq(kin_create(world).bits, handle(18, 1));
        ck_assert_uint_eq(kin_create(world).bits, handle(19, 16));

        ck_assert_uint_eq(kin_seed(world), 0xfedcba9876543210U);
        ck_assert_int_eq(kin_random(world, "fate", 1, 1000000), 989583);
        ck_assert_int_eq(kin_random(world, "fate", 1, 1000000), 353799);
        ck_assert_int_eq(kin_random(world, "fresh", INT32_MIN, INT32_MAX), -150634859);
    }
}
END_TEST

START_TEST(every_type_of_value_is_read_by_name) {
    IN_EACH_WORLD {
        kin_entity least = labelled("least"), most = labelled("größte");
        ck_assert_str_eq(entity_field(least, "Signed"),
                         "{\"a\":-128,\"b\":-32768,\"c\":-2147483648,"
                         "\"d\":\"-9223372036854775808\"}");
        ck_assert_str_eq(entity_field(most, "Unsigned"), "{\"a\":255,\"b\":65535,\"c\":4294967295,"
                                                         "\"d\":\"18446744073709551615\"}");
        ck_assert_str_eq(entity_field(most, "Reals.wide"),
                         "[-0.0,0.30000000000000004,5e-324,1.7976931348623157e+308,"
                         "\"Infinity\",\"-Infinity\",\"NaN\"]");
        ck_assert_str_eq(entity_field(least, "Lore"),
                         "{\"read\":false,\"about\":null,\"notes\":null,\"rolls\":[]}");
        ck_assert_str_eq(entity_field(most, "Lore.notes"), "{\"$a\":[1.50,null],\"b\":\"é\\n\"}");
        ck_assert_str_eq(entity_field(least, "Extras"),
                         "{\"fires\":\"dart\",\"luck\":0.5,\"gold\":0,\"grid\":[[1,2]],"
                         "\"friends\":[\"@4\",null],\"script\":{\"on\":[]}}");
        ck_assert_str_eq(kin_name(world, labelled("pet")),
                         "Zoë \"🐉\" \\/\b\f\n\r\t\1\177\xc2\x85\xe2\x80\xa8");
    }
}
END_TEST

START_TEST(every_type_of_value_is_read_as_a_struct) {
    static const float narrow[] = {-0.0F, 0.1F, FLT_TRUE_MIN, FLT_MAX, INFINITY, -INFINITY};
    static const double wide[] = {-0.0,     0.30000000000000004, DBL_TRUE_MIN, DBL_MAX, INFINITY,
                                  -INFINITY};
    open_save(&format_1);
    kin_entity least = labelled("least"), most = labelled("größte");
    const Reals *reals = kin_get(world, most, Reals);
    ck_assert_mem_eq(reals->narrow, narrow, sizeof narrow);
    ck_assert_mem_eq(reals->wide, wide, sizeof wide);
    ck_assert(isnan(reals->narrow[6]) && isnan(reals->wide[6]));

    const Signed *top = kin_get(world, most, Signed);
    ck_assert(top->a == INT8_MAX && top->b == INT16_MAX && top->c == INT32_MAX);
    ck_assert_int_eq(top->d, INT64_MAX);
    ck_assert_uint_eq(kin_get(world, least, Unsigned)->d, 9007199254740991U);

    const Lore *lore = kin_get(world, most, Lore);
    ck_assert(lore->read && kin_proto_same(lore->about, proto_of("flèche")));
    ck_assert_uint_eq(kin_list_count(world, lore->rolls), 2);
    ck_assert_uint_eq(kin_list_items(world, lore->rolls, Dice)[1].sides, 8);

    Creature pet;
    ck_assert(kin_as(world, labelled("pet"), Creature, &pet));
    ck_assert_int_eq(kin_kind_of(world, labelled("pet")), KIN_KIND_Creature);
    ck_assert_int_eq(pet.Brain->mood, Mood_fleeing);
    ck_assert_uint_eq(pet.Brain->target.bits, handle(1, 0));
    ck_assert_uint_eq(kin_get(world, labelled("boss"), Brain)->target.bits, handle(13, 0));
}
END_TEST

START_TEST(bounds_kinds_and_policies_still_bind) {
    IN_EACH_WORLD {
        kin_entity least = labelled("least");
        ck_assert_int_eq(kin_set_field(world, least, "Extras.luck", "2.75"), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_set_field(world, least, "Extras.grid", "[[-10,0]]"), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_set_field(world, least, "Extras.fires", "coin"), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_remove(world, labelled("boss"), Name), KIN_ERR_KIND);
        ck_assert_int_eq(kin_proto_set_field(world, proto_of("cure"), "Glyph", "null"),
                         KIN_ERR_KIND);
        ck_assert_int_eq(kin_proto_set_field(world, proto_of("bag"), "Worn", "{}"), KIN_ERR_VALUE);

        kin_entity bat = kin_spawn(world, proto_of("bat"));
        assert_ok(kin_proto_set_field(world, proto_of("bat"), "Brain.mood", "hunting"));
        ck_assert_str_eq(entity_field(bat, "Brain.mood"), "\"asleep\"");
    }
}
END_TEST

START_TEST(prototypes_resolve_through_every_sort_of_edit) {
    IN_EACH_WORLD {
        ck_assert_str_eq(proto_field("bat", "Name"), "{\"text\":\"cave bat\",\"plural\":\"\","
                                                     "\"description\":\"It bites.\"}");
        ck_assert_str_eq(proto_field("bat", "Health"), "{\"hp\":4,\"max\":24}");
        ck_assert_str_eq(proto_field("ogre", "Health"), "{\"hp\":7,\"max\":65}");
        ck_assert_str_eq(proto_field("ogre", "Attack"),
                         "{\"dice\":{\"count\":2,\"sides\":6},"
                         "\"resist\":[0.5,0,1],\"tags\":[\"bite\",\"loud\"]}");
        ck_assert_str_eq(proto_field("ghost", "Attack"), "{\"dice\":{\"count\":8,\"sides\":6},"
                                                         "\"resist\":[0,0,0],\"tags\":[\"cold\"]}");
        ck_assert_str_eq(proto_field("bat", "Flying"), "{}");
        ck_assert_str_eq(proto_field("ogre", "Flying"), "");
        ck_assert_str_eq(proto_field("bag", "Name"), "");
        ck_assert_str_eq(proto_field("bow", "Extras.script"), "{\"add\":1}");
        ck_assert_str_eq(proto_field("newt", "Brain"), "{\"mood\":\"hunting\",\"target\":\"@4\"}");
        ck_assert(proto_of("spirit").bits && !kin_proto_spawnable(world, proto_of("spirit")));
    }
}
END_TEST

/* Only new data tells edits of play from those of files, and a copied component from a set one. */
START_TEST(what_play_made_outlasts_new_data) {
    static const char pack[] = "{\"prototypes\": {\"beast\": {\"abstract\": true, \"Name\": {}, "
                               "\"Brain\": {}, \"Health\": {\"hp\": 5}},"
                               "\"bat\": {\"parent\": \"beast\", \"Health\": {\"max\": 50}}, "
                               "\"ogre\": {\"parent\": \"bat\"}, \"newt\": {}}}";
    open_save(&format_1);
    kin_source source = {"update.json", pack, sizeof pack - 1};
    assert_ok(kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1}));
    ck_assert_str_eq(kin_proto_name(world, proto_of("bat")), "cave bat");
    ck_assert_str_eq(proto_field("familiar", "Health"), "{\"hp\":5,\"max\":7}");
    ck_assert(kin_proto_same(kin_proto_parent(world, proto_of("newt")), proto_of("beast")));
    ck_assert(proto_of("spirit").bits && !proto_of("haste").bits);
    ck_assert_str_eq(entity_field(labelled("boss"), "Health"), "{\"hp\":9,\"max\":54}");
    ck_assert_str_eq(entity_field(labelled("pet"), "Health"), "{\"hp\":4,\"max\":7}");
    ck_assert(kin_owns(world, labelled("sack"), Worn));
}
END_TEST

START_TEST(a_removal_and_the_lack_of_a_prototype_return) {
    IN_EACH_WORLD {
        ck_assert_str_eq(proto_field("familiar", "Flying"), "{}");
        ck_assert_str_eq(entity_field(labelled("pet"), "Flying"), "");
        ck_assert_uint_eq(kin_parent(world, labelled("least")).bits, 0);
    }
}
END_TEST

START_TEST(looks_and_knowledge_return) {
    IN_EACH_WORLD {
        ck_assert(kin_unknown(world, proto_of("bane")) && !kin_unknown(world, proto_of("cure")));
        ck_assert_str_eq(kin_called(world, proto_of("bane")), "bad?");
        ck_assert_str_eq(proto_field("strong_bane", "Name"),
                         "{\"text\":\"ruby potion\","
                         "\"plural\":\"ruby potions\",\"description\":\"\"}");
        ck_assert_str_eq(kin_proto_name(world, proto_of("cure")), "potion of cure");
        ck_assert_str_eq(kin_look_name(world, proto_of("cure")), "inky potion");
        ck_assert_str_eq(proto_field("cure", "Glyph.color"), "\"blue\"");
        ck_assert_str_eq(proto_field("haste", "Extras.luck"), "1.5");
        ck_assert_str_eq(kin_proto_name(world, proto_of("blink")), "scroll of ZUKAKA ZUZU");
        ck_assert_str_eq(kin_proto_id(world, kin_discovery(world, 0)), "doom");
        ck_assert_str_eq(kin_proto_id(world, kin_discovery(world, 1)), "cure");

        assert_ok(kin_forget(world, proto_of("doom")));
        ck_assert_str_eq(kin_proto_name(world, proto_of("doom")), "scroll of KAKAZU ÖMZUZU");
    }
}
END_TEST

START_TEST(levels_and_holders_return) {
    IN_EACH_WORLD {
        kin_entity den = labelled("den"), shaft = labelled("shaft");
        ck_assert(kin_level_size(world, den).width == 5 && kin_level_size(world, den).height == 3);
        ck_assert_str_eq(terrain("den", 3, 0), "rock");
        ck_assert_str_eq(terrain("den", 4, 0), "");
        ck_assert_str_eq(terrain("den", 3, 1), "moss");
        ck_assert_uint_eq(kin_cell_bits(world, den, 1, 1), 255);
        ck_assert_uint_eq(kin_cell_bits(world, den, 3, 1), 26);
        ck_assert_int_eq(kin_level_size(world, labelled("void")).width, 12);

        uint64_t uids = 0;
        KIN_EACH_WITHIN (world, e, den, 0, 0, 5, 3) uids = uids * 100 + kin_uid(e);
        ck_assert_uint_eq(uids, 413101112);
        ck_assert_str_eq(contents(labelled("boss")), "bag;dart;dart;bow;");
        ck_assert_str_eq(contents(labelled("sack")), "coin;;");

        /* The shaft's lists go on in a second record. */
        ck_assert_str_eq(terrain("shaft", 0, 999), "moss");
        ck_assert_uint_eq(kin_cell_bits(world, shaft, 0, 999), 3);
        kin_place place = kin_where(world, labelled("größte"));
        ck_assert(kin_same(place.level, shaft) && place.x == 0 && place.y == 999);
    }
}
END_TEST

START_TEST(tables_kits_and_maps_still_spawn) {
    IN_EACH_WORLD {
        kin_entity chest = kin_create(world);
        for (int roll = 0; roll < 12; roll++)
            assert_ok(kin_roll(world, "loot", 3, (kin_place){.holder = chest}, NULL));
        ck_assert_str_eq(contents(chest), "coin;coin;blink;coin;coin;coin;coin;bow;coin;cure;bow;"
                                          "blink;coin;coin;coin;coin;");
        ck_assert_str_eq(contents(kin_spawn(world, proto_of("ghost"))), "");

        kin_entity level = kin_level_from(world, "den", 1);
        ck_assert(kin_same(kin_where(world, labelled("boss")).level, level));
        ck_assert_str_eq(entity_field(labelled("boss"), "Health.hp"), "9");
        ck_assert_str_eq(contents(labelled("sack")), "coin;");
    }
}
END_TEST

SUITE("released", NULL, close_save, every_format_has_a_save_that_loads,
      all_that_format_1_holds_is_written_as_it_was_released, the_game_version_is_3,
      handles_and_random_numbers_go_on, every_type_of_value_is_read_by_name,
      every_type_of_value_is_read_as_a_struct, bounds_kinds_and_policies_still_bind,
      prototypes_resolve_through_every_sort_of_edit, what_play_made_outlasts_new_data,
      a_removal_and_the_lack_of_a_prototype_return, looks_and_knowledge_return,
      levels_and_holders_return, tables_kits_and_maps_still_spawn)
