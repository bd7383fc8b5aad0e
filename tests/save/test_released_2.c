/* The saves of format 2 still open, whole. Each check runs on every form of the save, opened in
 * every way: with no C schema, with the game's, with its packs too, and with a further mod. */
#include "base/files.h"
#include "save/format_2.h"
#include "save/released.h"
#include "support/suite.h"
#include "support/text.h"

#include <kindred/reflect.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

KIN_DEFINE(format_2, FORMAT_2_COMPONENTS, FORMAT_2_KINDS, KIN_EMPTY_LIST, KIN_EMPTY_LIST,
           FORMAT_2_TYPES)

#define EXPORT "saves/format-2.export.json"

static const char *const forms[] = {
    "saves/format-2.json",
    "saves/format-2.plain-folder",
#ifdef KIN_HAVE_ZSTD
    "saves/format-2.json.zst",
    "saves/format-2.folder",
#endif
};
typedef enum way { NO_SCHEMA, SCHEMA, PACKS, MOD, WAYS } way;

#define IN_EACH_WORLD_FROM(first_way)                     \
    for (size_t form = 0; form < COUNT_OF(forms); form++) \
        for (way way = first_way; way < WAYS && open_save(forms[form], way); way++)
#define IN_EACH_WORLD IN_EACH_WORLD_FROM(NO_SCHEMA)

/* The save, the mod or both may be NULL. */
static void load_with_packs(const char *save, const char *mod) {
    kin_source packs[] = {{.path = "tests/save/format_2/base.json"},
                          {.path = "tests/save/format_2/frost.json"},
                          {"mod.json", mod, mod ? strlen(mod) : 0}};
    assert_ok(kin_load_from(
        world, &(kin_load_desc){.save.path = save, .packs = packs, .pack_count = mod ? 3 : 2}));
}

static bool open_save(const char *path, way way) {
    new_world(way == NO_SCHEMA ? NULL : &format_2);
    if (way < PACKS)
        assert_ok(kin_load(world, path));
    else
        load_with_packs(path, way == MOD ? "{\"prototypes\": {\"acorn\": {}}}" : NULL);
    ck_assert_str_eq(kin_warnings(world), "");
    return true;
}

static void unmix(const char *label, const char *mixin) {
    assert_ok(kin_unmix(world, labelled(label), proto_of(mixin), KIN_NO_ENTITY));
}

/* JSON gets single quotes. */
static const char *requoted(void) {
    for (char *quote = found; (quote = strchr(quote, '"'));) *quote = '\'';
    return found;
}

static const char *entity_field(kin_entity entity, const char *path) {
    kin_get_field(world, entity, path, found, sizeof found);
    return requoted();
}

static const char *proto_field(const char *id, const char *path) {
    kin_proto_get_field(world, proto_of(id), path, found, sizeof found);
    return requoted();
}

static const char *mixins(kin_entity entity) {
    int size = 0;
    found[0] = '\0';
    kin_proto mixin;
    for (size_t i = 0; (mixin = kin_mixin(world, entity, i, NULL)).bits; i++)
        size +=
            snprintf(found + size, sizeof found - (size_t)size, "%s;", kin_proto_id(world, mixin));
    return found;
}

#define assert_field(label, path, json) ck_assert_str_eq(entity_field(labelled(label), path), json)

/* ---- The document ---------------------------------------------------------------------------- */

/* All that follows the format's version, up to the checksum. */
static const char *body_of(buffer *save) {
    *strstr(save->bytes, "\"checksum\":") = '\0';
    return strstr(save->bytes, "\"game_version\":");
}

START_TEST(every_form_is_written_as_it_was_released) {
    heap plain = heap_from((kin_allocator){0});
    buffer released = {.heap = &plain}, written = {.heap = &plain};
    ck_assert(files_read(&(report){.heap = &plain}, forms[0], &released));
    const char *wanted = body_of(&released);
    IN_EACH_WORLD {
        if (way == MOD) continue;
        for (int woken = 0; woken < 2; woken++) {
            buffer_cut(&written, 0);
            assert_ok(kin_save_to(world, buffer_write, &written));
            assert_same_text(body_of(&written), wanted);
            assert_ok(kin_wake(world, labelled("cave")));
            assert_ok(kin_sleep(world, labelled("cave")));
        }
    }
    buffer_free(&released);
    buffer_free(&written);
}
END_TEST

START_TEST(a_peek_gives_the_heading) {
    new_world(NULL);
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        kin_save_info info;
        assert_ok(kin_peek(world, &(kin_source){.path = forms[form]}, &info));
        ck_assert(info.format_version == 2 && info.game_version == 7 && info.pack_count == 2);
        ck_assert_str_eq(info.packs[0].id, "base");
        ck_assert_str_eq(info.packs[0].version, "1.4");
        ck_assert_str_eq(info.packs[1].id, "frost");
        ck_assert_str_eq(info.packs[1].version, "");
        ck_assert_str_eq(info.summary,
                         "{\"hero\":\"Zoë\",\"depth\":3,\"score\":1.50,\"gear\":[\"sword\",null]}");
    }
}
END_TEST

START_TEST(an_upgrade_misses_a_pack) {
    static const char mod[] = "{\"types\": {\"Damage\": {\"patch\": true, \"values\": [\"cold\"]},"
                              "\"Shape\": {\"patch\": true, \"cases\": {\"flake\": {}}}}}";
    kin_source packs[] = {{.path = "tests/save/format_2/base.json"}, {"mod", mod, sizeof mod - 1}};
    new_world(&format_2);
    assert_ok(kin_load_from(
        world, &(kin_load_desc){.save.path = forms[1], .packs = packs, .pack_count = 2}));
    assert_contains(kin_warnings(world), "\"frost\"");
    /* Frost defined it anew, so the game's old rename to a rat does not touch it. */
    assert_ok(kin_wake(world, labelled("chest")));
    ck_assert_str_eq(contents(labelled("chest")), "yeti;staff;");
}
END_TEST

/* ---- Types and prototypes -------------------------------------------------------------------- */

START_TEST(every_type_of_value_is_read_by_name) {
    IN_EACH_WORLD {
        assert_field("wand", "Use",
                     "{'zap':{'does':'blink','range':5,'safe':false},'effects':[{'does':'sleep'},"
                     "{'does':'either','of':[{'does':'heal','amount':'1d8'},"
                     "{'does':'blink','range':5,'safe':false}]}],'worn':null}");
        assert_field("wand", "Traits",
                     "{'resists':{'cut':10,'fire':50,'cold':-5},'flags':['cursed','old']}");
        assert_field("wand", "Keys",
                     "{'by_text':{'$reset':1,'//':2,']':3},'by_number':{'-2':'debt','10':'ten'},"
                     "'by_proto':{'hero':'@2'},'numbers':[3,'18446744073709551615'],"
                     "'moods':['calm','afraid'],'protos':['coin','sword']}");
        assert_field("wand", "Odd",
                     "{'tree':{'size':1,'left':{'size':2,'left':null,'named':{'twig':{'size':3,"
                     "'left':null,'named':{}}}},'named':{}},'shape':{'type':'flake','arms':6},"
                     "'pair':[1,2],'maybe':4,'about':'coin','aim':{'x':1,'y':2}}");
        assert_field("wand", "Drops", "{'from':'folk','lair':'cave'}");
        assert_field("rat", "Mind", "{'mood':'afraid','rank':1}");
    }
}
END_TEST

START_TEST(every_type_of_value_is_read_as_a_struct) {
    IN_EACH_WORLD_FROM(SCHEMA) {
        kin_entity wand = labelled("wand");
        const Use *use = kin_get(world, wand, Use);
        ck_assert(use->zap.tag == Effect_blink && use->zap.as.blink.range == 5);
        ck_assert(kin_list_items(world, use->effects, Effect)[1].tag == Effect_either);
        ck_assert_ptr_null(kin_optional_get(world, use->worn, MaybeEffect));
        MaybeEffect worn = kin_proto_get(world, proto_of("wand"), Use)->worn;
        ck_assert_int_eq(kin_optional_get(world, worn, MaybeEffect)->as.heal.amount.bonus, 7);

        const Traits *traits = kin_get(world, wand, Traits);
        ck_assert_int_eq(*kin_lookup(world, traits->resists, Resists, Damage_fire), 50);
        ck_assert_int_eq(*kin_lookup_word(world, traits->resists, Resists, "cold"), -5);
        ck_assert_ptr_nonnull(kin_lookup_word(world, traits->flags, Flags, "cursed"));

        const Stats *stats = kin_get(world, labelled("sword"), Stats);
        ck_assert(stats->hit.count == 2 && stats->hit.sides == 6 && stats->hit.bonus == 3);
        ck_assert(stats->weight == 600 && stats->reach.high == 3);

        ck_assert_str_eq(kin_string(world, kin_get(world, wand, Notes)->script), "{ \"a\": 1 }");
        ck_assert_str_eq(kin_string(world, kin_proto_get(world, proto_of("staff"), Notes)->script),
                         "[1, 2]");
    }
}
END_TEST

START_TEST(units_bounds_and_required_fields_still_bind) {
    IN_EACH_WORLD {
        kin_entity wand = labelled("wand");
        assert_ok(kin_set_field(world, wand, "Stats.weight", "2 kg 5 g"));
        assert_field("wand", "Stats.weight", "2005");
        assert_ok(
            kin_set_field(world, wand, "Odd.shape", "{\"type\":\"ring\",\"radius\":\"25 cm\"}"));
        assert_field("wand", "Odd.shape.radius", "0.25");
        ck_assert_int_eq(kin_set_field(world, wand, "Use.zap", "{\"does\":\"heal\"}"),
                         KIN_ERR_VALUE);
        ck_assert_int_eq(kin_set_field(world, wand, "Mind.rank", "0"), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_set_field(world, wand, "Drops.lair", "folk"), KIN_ERR_VALUE);
    }
}
END_TEST

START_TEST(prototypes_resolve_through_every_spelling_of_an_edit) {
    IN_EACH_WORLD {
        ck_assert_str_eq(proto_field("staff", "Use.zap.range"), "7");
        ck_assert_str_eq(proto_field("staff", "Use.worn.amount"), "'9'");
        ck_assert_str_eq(proto_field("staff", "Use.effects[1].of[0].amount"), "'1d8+3'");
        ck_assert_str_eq(proto_field("staff", "Traits"),
                         "{'resists':{'cut':1},'flags':['cursed','long']}");
        ck_assert_str_eq(proto_field("staff", "Keys.by_text"), "{'$reset':5,'//':2,']':3}");
        ck_assert_str_eq(proto_field("staff", "Keys.by_number"), "{'-2':'debt'}");
        ck_assert_str_eq(proto_field("staff", "Odd.pair"), "[1,9]");
        ck_assert_str_eq(proto_field("staff", "Odd.maybe"), "null");
        ck_assert_str_eq(proto_field("staff", "Odd.about"), "'coin'");
        ck_assert_str_eq(proto_field("staff", "Odd.aim"), "{'x':0,'y':2}");
        ck_assert_str_eq(proto_field("chest", "Notes.script"), "{'$reset':[]}");

        ck_assert_str_eq(proto_field("captain", "Name.text"), "'big guard'");
        ck_assert_str_eq(proto_field("captain", "Health"), "{'hp':15,'max':25}");
        ck_assert_str_eq(contents(kin_spawn(world, proto_of("captain"))), "sword;lamp;ring;");
        ck_assert_str_eq(proto_field("pet", "Health"), "{'hp':7,'max':7}");
        ck_assert(kin_proto_is(world, proto_of("newt"), proto_of("rat")));
        ck_assert_str_eq(kin_name(world, labelled("wisp")), "wisp");
        ck_assert(!kin_proto_spawnable(world, proto_of("wisp")));
    }
}
END_TEST

/* Each touched field has the value that it would inherit, so only the mark can keep it. */
START_TEST(touched_fields_and_looks_meet_new_data) {
    static const char mod[] =
        "{\"prototypes\": {\"rat\": {\"patch\": true, \"Health\": {\"hp\": 6, \"max\": 6},"
        "\"Mind\": {\"rank\": 2}},"
        "\"lamp\": {\"patch\": true, \"Glow\": {\"radius\": 5, \"color\": \"blue\"}}},"
        "\"appearances\": {\"potions\": {\"patch\": true, \"looks\": [{\"id\": \"murky\", "
        "\"Name\": {\"text\": \"trüber Trank\"}}]}}}";
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        new_world(&format_2);
        load_with_packs(forms[form], mod);
        assert_field("rat", "Health", "{'hp':4,'max':6}");
        unmix("lamp", "doused");
        assert_field("lamp", "Glow", "{'radius':3,'color':'blue','flickers':false}");
        unmix("torch", "doused");
        assert_field("torch", "Glow", "{'radius':3,'color':'gold','flickers':true}");

        ck_assert(kin_asleep(world, labelled("cave")));
        assert_ok(kin_wake(world, labelled("cave")));
        assert_field("sleeper", "Health", "{'hp':4,'max':20}"); /* a last edit touches too */
        assert_field("sleeper", "Mind.rank", "2");
        ck_assert_str_eq(kin_name(world, labelled("bane")), "trüber Trank");
    }
}
END_TEST

/* ---- Mixins ---------------------------------------------------------------------------------- */

START_TEST(mixins_apply_in_order_and_keep_their_secrets) {
    IN_EACH_WORLD {
        ck_assert_str_eq(mixins(labelled("sword")), "mithril;flaming;plus;plus;");
        ck_assert_str_eq(kin_name(world, labelled("sword")), "+2 flaming mithril sword");
        assert_field("sword", "Stats.power", "10");
        assert_field("sword", "Burns", "{}");
        ck_assert_str_eq(kin_name(world, labelled("heirloom")), "sword");
        ck_assert(kin_revealed(world, labelled("revealed")));
        ck_assert(!kin_revealed(world, labelled("sting")));
        assert_ok(kin_reveal(world, labelled("sting")));
        ck_assert_str_eq(kin_name(world, labelled("sting")), "Sting");
    }
}
END_TEST

START_TEST(mixins_come_off_and_leave_the_last_edits) {
    IN_EACH_WORLD {
        assert_field("hero", "Stats.power", "29");
        unmix("hero", "rage");
        assert_field("hero", "Stats.power", "15");
        assert_ok(kin_take_out(world, labelled("ring")));
        assert_field("hero", "Stats.power", "13");
        assert_field("hero", "Traits", "{'resists':{'cut':5,'fire':5},'flags':['brave','tired']}");

        /* These two are held at an edge, which hides the size of their last edits. */
        assert_field("heirloom", "Stats.power", "100");
        unmix("heirloom", "godly");
        assert_field("heirloom", "Stats.power", "20");
        unmix("ember", "flaming");
        assert_field("ember", "Glow.radius", "255");
    }
}
END_TEST

START_TEST(components_come_and_go_with_their_mixins) {
    IN_EACH_WORLD {
        assert_field("sword", "Glow.color", "'red'");
        unmix("sword", "flaming");
        assert_field("sword", "Glow", "");
        assert_field("ember", "Burns", "");
        unmix("ember", "flaming");
        unmix("ember", "flaming");
        assert_field("ember", "Glow", "");

        assert_field("torch", "Glow", "");
        unmix("torch", "doused");
        assert_field("torch", "Glow.color", "'gold'");
        assert_field("relit", "Glow.radius", "9");
    }
}
END_TEST

START_TEST(sources_bind_across_sleep) {
    IN_EACH_WORLD {
        ck_assert_str_eq(kin_name(world, labelled("rat")), "flaming rat");
        assert_ok(kin_destroy(world, labelled("ring")));
        assert_ok(kin_wake(world, labelled("cave")));
        ck_assert_str_eq(mixins(labelled("sleeper")), "");
        assert_field("sleeper", "Health.max", "11");
        assert_ok(kin_destroy(world, labelled("altar")));
        ck_assert_str_eq(kin_name(world, labelled("rat")), "rat");

        ck_assert_str_eq(mixins(labelled("pet")), "big;");
        assert_ok(kin_destroy(world, labelled("rat")));
        ck_assert_str_eq(mixins(labelled("pet")), "");
    }
}
END_TEST

/* ---- Levels, sleep and chance ---------------------------------------------------------------- */

static bool has_bytes(const void *layer, const void *wanted, size_t size) {
    return layer && memcmp(layer, wanted, size) == 0;
}

static void assert_is_painted(kin_entity level) {
    static const int16_t slope[] = {INT16_MIN, -1, -1, 0, 0, 0, 0, INT16_MAX};
    static const float heat[8] = {[4] = 0.1F, -0.0F};
    static const double depth[8] = {[3] = -2.5, INFINITY};
    ck_assert_uint_eq(kin_cell_bits(world, level, 1, 1), 200);
    ck_assert_uint_eq(kin_layer(world, level, "scent", uint8_t)[5], 255);
    ck_assert(has_bytes(kin_layer(world, level, "slope", int16_t), slope, sizeof slope));
    ck_assert(has_bytes(kin_layer(world, level, "heat", float), heat, sizeof heat));
    ck_assert(has_bytes(kin_layer(world, level, "depth", double), depth, sizeof depth));
    ck_assert(kin_layer(world, level, "lit", bool)[6]);
    ck_assert_uint_eq(kin_layer(world, level, "marks", uint64_t)[0], UINT64_MAX);
    const kin_proto *seen = kin_layer(world, level, "seen", kin_proto);
    ck_assert(kin_proto_same(seen[0], proto_of("wall")) && !seen[1].bits);
    ck_assert(kin_proto_same(seen[6], proto_of("ring")));
}

START_TEST(sleepers_wake_with_their_handles_labels_and_layers) {
    IN_EACH_WORLD {
        kin_entity cave = labelled("cave"), chest = labelled("chest");
        assert_is_painted(labelled("town"));
        ck_assert_uint_eq(kin_count(world), 19);
        ck_assert(kin_asleep(world, cave) && kin_asleep(world, labelled("revealed")));
        ck_assert(!labelled("sleeper").bits && kin_level_size(world, cave).width == 0);
        ck_assert_uint_eq(kin_create(world).bits, (uint64_t)28 << 24 | 25);
        ck_assert_uint_eq(kin_create(world).bits, (uint64_t)29 << 24 | 27);

        assert_ok(kin_wake(world, cave));
        assert_ok(kin_wake(world, chest));
        assert_ok(kin_wake(world, labelled("revealed")));
        ck_assert_uint_eq(kin_count(world), 19 + 2 + 7);
        assert_is_painted(cave);
        ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, cave, 2, 1)), "moss");
        ck_assert_uint_eq(labelled("sleeper").bits, (uint64_t)10 << 24 | 9);
        ck_assert_int_eq(kin_where(world, labelled("sleeper")).x, 3);
        assert_field("king", "Guards.whom", "'@10'");
        assert_field("sleeper", "Name.text", "'big rat'");
        ck_assert_str_eq(contents(labelled("sleeper")), "bane;");
        ck_assert_str_eq(contents(chest), "yeti;staff;");
    }
}
END_TEST

START_TEST(a_change_reaches_the_sleepers_that_a_block_lists) {
    IN_EACH_WORLD {
        assert_ok(kin_proto_set_field(world, proto_of("titanic"), "Health.max", "{\"add\": 100}"));
        assert_ok(kin_wake(world, labelled("cave")));
        assert_field("sleeper", "Health.max", "120");
    }
}
END_TEST

START_TEST(looks_and_availability_return) {
    IN_EACH_WORLD {
        ck_assert_str_eq(kin_name(world, labelled("cure")), "potion of cure");
        ck_assert_str_eq(kin_look_name(world, proto_of("cure")), "fizzy potion");
        ck_assert_str_eq(kin_proto_name(world, proto_of("water")), "clear potion");
        ck_assert_str_eq(kin_called(world, proto_of("bane")), "bad?");

        ck_assert(!kin_available(world, proto_of("king")) &&
                  kin_available(world, proto_of("queen")));
        ck_assert(!kin_available(world, proto_of("dragon")) &&
                  kin_available(world, proto_of("dodo")));
        ck_assert(!kin_available(world, proto_of("newt")));
        kin_spawn(world, proto_of("queen"));
        ck_assert(!kin_available(world, proto_of("queen")));
    }
}
END_TEST

START_TEST(streams_tables_and_maps_go_on) {
    IN_EACH_WORLD {
        ck_assert_int_eq(kin_random(world, "fate", 1, 1000000), 776658);
        kin_entity box = kin_create(world), first;
        assert_ok(kin_roll(world, "hoard", 1, (kin_place){.holder = box}, &first));
        ck_assert_str_eq(mixins(first), "mithril;plus;");
        ck_assert_str_eq(entity_field(first, "Stats"),
                         "{'power':7,'weight':317,'hit':'2d6+2','reach':{'low':0,'high':3}}");
        for (int depth = 1; depth <= 9; depth++)
            assert_ok(kin_roll(world, "folk", depth, (kin_place){.holder = box}, NULL));
        ck_assert_str_eq(contents(box),
                         "sword;chest;dodo;rat;rat;queen;guard;rat;guard;guard;guard;");
        /* Those drew on the stream that was in use, and not on the usual one. */
        ck_assert_int_eq(kin_random(world, "floor 3", 1, 1000000), 244878);
        ck_assert_int_eq(kin_random(world, "kindred.spawn", 1, 1000000), 96278);

        kin_entity level = kin_level_from(world, "cave", 1), nest = labelled("nest");
        ck_assert(kin_same(kin_where(world, nest).level, level));
        char uid[32];
        snprintf(uid, sizeof uid, "'@%d'", (int)kin_uid(nest));
        ck_assert_str_eq(entity_field(kin_find(world, kin_uid(nest) - 1), "Guards.whom"), uid);
    }
}
END_TEST

/* ---- Imports --------------------------------------------------------------------------------- */

static kin_entity first_on(kin_entity level, int x, int y) {
    KIN_EACH_AT (world, entity, level, x, y) return entity;
    return KIN_NO_ENTITY;
}

static void assert_imports_the_town(void) {
    size_t before = kin_count(world);
    kin_entity town = kin_import(world, EXPORT, (kin_place){0}), hero = first_on(town, 0, 0);
    ck_assert_msg(town.bits, "%.900s", kin_error(world));
    ck_assert_uint_eq(kin_count(world) - before, 20);
    assert_is_painted(town);
    ck_assert_str_eq(contents(first_on(town, 0, 1)), "yeti;staff;");
    ck_assert_str_eq(entity_field(first_on(town, 3, 1), "Guards.whom"), "null");
    ck_assert_str_eq(mixins(first_on(town, 2, 0)), "");
    ck_assert_str_eq(mixins(hero), "might;rage;");
    assert_ok(kin_unmix(world, hero, proto_of("rage"), KIN_NO_ENTITY));
    ck_assert_str_eq(entity_field(hero, "Stats.power"), "15");
}

START_TEST(the_export_joins_any_world) {
    new_world(NULL);
    assert_imports_the_town();
    ck_assert_str_eq(proto_field("yeti", "Traits.resists"), "{'cold':90}");
    new_world(&format_2);
    load_with_packs(NULL, NULL);
    assert_imports_the_town();
    IN_EACH_WORLD {
        assert_imports_the_town();
        ck_assert_str_eq(proto_field("pet.2", "Health.max"), "7");
    }
}
END_TEST

START_TEST(an_export_takes_the_values_that_a_mod_has_added_to_an_open_enum) {
    heap plain = heap_from((kin_allocator){0});
    buffer text = {.heap = &plain};
    IN_EACH_WORLD {
        buffer_cut(&text, 0);
        assert_ok(kin_export_with(world, labelled("wand"),
                                  &(kin_save_desc){.write = buffer_write, .user = &text}));
        assert_contains(text.bytes, "\"cold\":-5");
    }
    buffer_free(&text);
}
END_TEST

START_TEST(an_import_follows_the_saved_renames) {
    static const char pack[] = "{\"components\": {\"Life\": {\"fields\": {\"cur\": \"i32\"}}}, "
                               "\"prototypes\": {\"blade\": {}}}";
    heap plain = heap_from((kin_allocator){0});
    buffer old = {.heap = &plain};
    new_world(NULL);
    kin_source source = {"old.json", pack, sizeof pack - 1};
    assert_ok(kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1}));
    kin_entity blade = kin_spawn(world, proto_of("blade"));
    assert_ok(kin_set_field(world, blade, "Life", "{\"cur\": 3}"));
    assert_ok(kin_export_with(world, blade, &(kin_save_desc){.write = buffer_write, .user = &old}));
    IN_EACH_WORLD {
        kin_entity sword =
            kin_import_from(world, &(kin_source){"bones", old.bytes, old.size}, (kin_place){0});
        ck_assert_str_eq(kin_name(world, sword), "sword");
        ck_assert_str_eq(entity_field(sword, "Health.hp"), "3");
    }
    buffer_free(&old);
}
END_TEST

SUITE("released 2", NULL, close_save, every_form_is_written_as_it_was_released,
      a_peek_gives_the_heading, an_upgrade_misses_a_pack, every_type_of_value_is_read_by_name,
      every_type_of_value_is_read_as_a_struct, units_bounds_and_required_fields_still_bind,
      prototypes_resolve_through_every_spelling_of_an_edit, touched_fields_and_looks_meet_new_data,
      mixins_apply_in_order_and_keep_their_secrets, mixins_come_off_and_leave_the_last_edits,
      components_come_and_go_with_their_mixins, sources_bind_across_sleep,
      sleepers_wake_with_their_handles_labels_and_layers,
      a_change_reaches_the_sleepers_that_a_block_lists, looks_and_availability_return,
      streams_tables_and_maps_go_on, the_export_joins_any_world,
      an_export_takes_the_values_that_a_mod_has_added_to_an_open_enum,
      an_import_follows_the_saved_renames)
