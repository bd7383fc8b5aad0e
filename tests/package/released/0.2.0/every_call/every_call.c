/* Uses each call that 0.2.0 added to kindred.h, and prints what a seed must go on giving. */
#include <assert.h>
#include <kindred.h>
#include <stdio.h>
#include <string.h>

#define Stats_FIELDS(F) F(i32, power)
#define COMPONENTS(C) C(Stats)
KIN_DECLARE(COMPONENTS)
KIN_DEFINE(game, COMPONENTS)

#define OK(call) assert((call) == KIN_OK)
#define SAYS(text, wanted) assert(strcmp(text, wanted) == 0)

static kin_world *w;

static kin_proto proto(const char *id) {
    return kin_proto_find(w, id);
}

static void mixins(void) {
    kin_entity sword = kin_spawn(w, proto("sword")), plain = kin_clone(w, sword);
    kin_entity altar = kin_create(w), source;
    OK(kin_mix(w, sword, proto("plus"), KIN_NO_ENTITY));
    OK(kin_mix(w, sword, proto("plus"), altar));
    assert(kin_proto_same(kin_mixin(w, sword, 1, &source), proto("plus")));
    assert(!kin_revealed(w, sword));
    OK(kin_reveal(w, sword));
    SAYS(kin_name(w, sword), "+2 sword");
    Stats bare;
    assert(kin_bare(w, sword, Stats, &bare) && bare.power == 8);
    OK(kin_unmix(w, sword, proto("plus"), KIN_NO_ENTITY));
    OK(kin_destroy(w, altar));
    assert(kin_get(w, sword, Stats)->power == 8);

    kin_entity worn = kin_clone(w, plain);
    kin_mut(w, worn, Stats)->power--;
    assert(kin_equal_except_names(w, plain, worn, (const char *[]){"Stats", "Name"}, 2));
}

static bool is_not(const kin_world *world, kin_proto candidate, void *id) {
    return strcmp(kin_proto_id(world, candidate), id) != 0;
}

static void chance(void) {
    kin_proto picked;
    assert(kin_pick(w, "foes", 1, is_not, "rat", &picked, 1) == 1 && kin_spawn(w, picked).bits);
    assert(!kin_available(w, proto("lich")));
    OK(kin_set_available(w, proto("lich"), true));

    kin_entity loot;
    OK(kin_use_stream(w, "floor 3"));
    OK(kin_roll(w, "loot", 3, (kin_place){0}, &loot));
    OK(kin_reveal(w, loot));
    printf("%s of power %d\n", kin_name(w, loot), (int)kin_get(w, loot, Stats)->power);

    kin_stream combat = {.name = "combat"};
    int32_t first = kin_random_from(w, &combat, 1, 1000);
    printf("%d, then %d\n", (int)first, (int)kin_roll_dice(w, "combat", (kin_dice){3, 100, 2}));
    OK(kin_forget_stream(w, "combat"));
    assert(kin_random(w, "combat", 1, 1000) == first);
}

static void looks(void) {
    char json[16];
    SAYS(kin_proto_name(w, proto("cure")), "murky");
    SAYS(kin_proto_true_name(w, proto("cure")), "cure");
    SAYS(kin_string(w, kin_proto_get_true(w, proto("cure"), Name)->text), "cure");
    kin_proto_get_true_field(w, proto("cure"), "Name.text", json, sizeof json);
    SAYS(json, "\"cure\"");
}

static void add_steps(kin_world *world, kin_entity entity, kin_place from, kin_place to,
                      void *steps) {
    (void)world, (void)entity;
    *(int *)steps += to.x - from.x;
}

static kin_entity build_level(void) {
    kin_entity level = kin_level_new(w, 3, 2, proto("floor"));
    OK(kin_stamp_turned(w, "nook", 1, level, 0, 0, 1, true));
    kin_cells cells = kin_level_cells(w, level);
    assert(kin_proto_same(kin_cells_terrain(cells, 0, 1), proto("wall")));
    kin_cells_set_bits(cells, 2, 1, 7);
    assert(kin_cells_bits(cells, 2, 1) == 7 && !kin_cells_have(cells, cells.width, 0));
    kin_layer(w, level, "scent", uint8_t)[5] = 9;

    int steps = 0;
    OK(kin_set_move_hook(w, add_steps, &steps));
    KIN_EACH_ON (w, rat, stats, Stats, level) OK(kin_move(w, rat, level, stats->power, 0));
    assert(steps == 2);
    OK(kin_set_move_hook(w, NULL, NULL));
    return level;
}

static void parts(kin_entity level) {
    size_t count = kin_count(w);
    kin_world *copy = kin_world_copy(w);
    OK(kin_export(w, level, "bones.json"));
    OK(kin_export_with(w, level, &(kin_save_desc){.path = "more.json"}));
    assert(kin_import(w, "bones.json", (kin_place){0}).bits);
    assert(kin_import_from(w, &(kin_source){.path = "more.json"}, (kin_place){0}).bits);
    assert(kin_count(w) == count + 4);
    OK(kin_restore(w, copy));
    kin_world_free(copy);
    OK(kin_sleep(w, level));
    assert(kin_asleep(w, level) && kin_count(w) == count - 1);
}

static void saves(kin_entity level) {
    kin_save_info info;
    OK(kin_set_summary(w, "{\"turn\": 7}"));
    OK(kin_save_folder(w, "slot"));
    OK(kin_save_with(w, &(kin_save_desc){.path = "slot", .folder = true, .backups = 2}));
    OK(kin_peek(w, &(kin_source){.path = "slot"}, &info));
    assert(info.format_version >= 2 && info.game_version == 0 && info.pack_count == 1);
    printf("%s %s %s\n", info.packs[0].id, info.packs[0].version, info.summary);

    OK(kin_load_accept_loss(w, &(kin_load_desc){.save.path = "slot"}));
    OK(kin_wake(w, level));
    assert(kin_layer(w, level, "scent", uint8_t)[5] == 9);
    assert(kin_save_with(w, &(kin_save_desc){.backups = KIN_NO_BACKUPS}) == KIN_ERR_VALUE);
    kin_clear_error(w);
    SAYS(kin_error(w), "");
}

int main(void) {
    w = kin_world_new(&(kin_world_desc){.schema = &game, .seed = 7});
    OK(kin_load_pack(w, "crypt.json"));
    mixins();
    chance();
    looks();
    kin_entity level = build_level();
    parts(level);
    saves(level);
    kin_world_free(w);
}
