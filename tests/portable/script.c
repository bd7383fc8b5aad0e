/* One seeded game, which must write the same files on every system. It reads the packs in the
 * working folder, and saves there. Compilers differ in the order of a call's arguments, so no
 * statement draws on a stream twice. */
#include <kindred.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Its padding differs between systems. */
#define Brew_FIELDS(F) \
    F(i8, grade)       \
    F(f64, purity)     \
    F(f32, warmth)     \
    F(i64, grains)     \
    F(i32, doses)      \
    F(dice, kick)      \
    F(Traces, traces)  \
    F(Marks, marks)    \
    F(entity, brewed_by)
#define COMPONENTS(C) C(Brew)
#define TYPES(T) T(map, Traces, text, f64) T(set, Marks, i32)
KIN_DECLARE(COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, TYPES)
KIN_DEFINE(game, COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, TYPES)

enum { DEPTHS = 3, BREWS = 40, TURNS = 400, EDIT_SIZE = 80 };

static const char *const packs[] = {"packs/starter", "packs/alchemy.json", "packs/mod"};
static kin_world *world;

/* Any call that has failed, whatever it returns, has left its error. */
static void check(void) {
    if (kin_error_status(world) == KIN_OK) return;
    fputs(kin_error(world), stderr);
    exit(EXIT_FAILURE);
}

static kin_proto proto(const char *id) {
    return kin_proto_find(world, id);
}

static int below(int limit) {
    return kin_random(world, "script", 0, limit - 1);
}

/* Any sign and digits, and an exponent from `lowest` to `highest`. */
static double any_real(int lowest, int highest) {
    uint64_t bits = (uint64_t)below(2) << 11;
    bits |= (uint64_t)(1023 + kin_random(world, "script", lowest, highest));
    for (int half = 0; half < 2; half++) bits = bits << 26 | (uint64_t)below(1 << 26);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static kin_place any_cell(kin_entity level) {
    kin_place place = {.level = level, .x = below(kin_level_size(world, level).width)};
    place.y = below(kin_level_size(world, level).height);
    return place;
}

static kin_entity build_level(const char *map, int depth) {
    kin_entity level = kin_level_from(world, map, depth);
    kin_set_label(world, map, level);
    kin_stamp_turned(world, "vault_smithy", depth, level, 2, 1, below(4), depth % 2);
    for (int i = 0; i < 30; i++)
        kin_roll(world, i % 3 ? "loot" : "monsters", depth, any_cell(level), NULL);

    uint16_t *scent = kin_layer(world, level, "scent", uint16_t);
    float *heat = kin_layer(world, level, "heat", float);
    kin_proto *seen = kin_layer(world, level, "seen", kin_proto);
    check();
    for (int i = 0; i < 100; i++) {
        kin_place at = any_cell(level);
        int cell = at.y * kin_level_size(world, level).width + at.x;
        scent[cell] = (uint16_t)below(1 << 16);
        heat[cell] = (float)any_real(-149, 126);
        seen[cell] = kin_terrain(world, level, at.x, at.y);
        kin_set_cell_bits(world, level, at.x, at.y, (uint8_t)below(256));
    }
    return level;
}

static void edit_relatively(kin_entity brew, const char *path) {
    char edit[EDIT_SIZE];
    int scale = below(1000000), add = below(1000000);
    snprintf(edit, sizeof edit, "{\"scale\": 0.9%06d, \"add\": %de-5}", scale, add);
    kin_set_field(world, brew, path, edit);
}

static void write_directly(kin_entity brew, kin_entity hero) {
    Brew *value = kin_mut(world, brew, Brew);
    check();
    value->purity = any_real(-30, 30);
    value->grains -= (int64_t)below(1 << 30) << 12;
    value->doses += kin_roll_dice(world, "dice", value->kick);
    value->marks = kin_with_key(world, value->marks, Marks, below(200000) - 100000);
    value->brewed_by = hero;
    char key[] = {(char)('a' + below(26)), '\0'};
    double trace = any_real(-1023, 1023);
    value->traces = kin_with_key(world, value->traces, Traces, kin_text_of(world, key), trace);
}

static void play(kin_entity level) {
    static const char *const vessels[] = {"alembic", "retort", "phial"};
    kin_entity hero = kin_labelled(world, "hero"), brews[BREWS];
    kin_set_place(world, hero, any_cell(level));
    for (int i = 0; i < BREWS; i++)
        brews[i] = kin_spawn_at(world, proto(vessels[i % 3]), any_cell(level));
    for (int turn = 0; turn < TURNS; turn++) {
        kin_entity *brew = &brews[below(BREWS)];
        switch (below(10)) {
        case 0: kin_mix(world, *brew, proto("boiled"), KIN_NO_ENTITY); break;
        case 1: kin_mix(world, *brew, proto("salted"), hero); break;
        case 2: edit_relatively(*brew, "Brew.purity"); break;
        case 3: edit_relatively(*brew, "Brew.warmth"); break;
        case 4: edit_relatively(*brew, "Brew.doses"); break;
        case 5: edit_relatively(*brew, "Brew.traces[salt]"); break;
        case 6: kin_put(world, kin_clone(world, *brew), hero); break;
        case 7: {
            kin_entity source;
            kin_proto mixin = kin_mixin(world, *brew, 0, &source);
            if (mixin.bits) kin_unmix(world, *brew, mixin, source);
            break;
        }
        default: write_directly(*brew, hero);
        }
        check();
    }
    for (int i = 0; i < BREWS; i += 7) kin_destroy(world, brews[i]);
    kin_proto_set_field(world, proto("retort"), "Brew.purity", "{\"scale\": 1.01, \"add\": 0.3}");
}

int main(void) {
    static const char *const maps[DEPTHS] = {"cellar", "cistern", "throne"};
    world = kin_world_new(&(kin_world_desc){.schema = &game, .seed = 0xfedcba9876543210U});
    if (!world) return EXIT_FAILURE;
    kin_load_packs(world, packs, 2);
    check();
    kin_set_label(world, "hero", kin_spawn(world, proto("goblin")));
    kin_identify(world, proto("potion_healing"));
    kin_set_summary(world, "{\"name\": \"Zo\xc3\xab\"}");

    for (int depth = 0; depth < DEPTHS; depth++) {
        play(build_level(maps[depth], 1 + 3 * depth));
        if (depth) kin_sleep(world, kin_labelled(world, maps[depth - 1]));
        kin_save_folder(world, "slot");
        kin_save(world, "game.json");
        kin_load(world, depth % 2 ? "slot" : "game.json");
        check();
    }

    kin_export(world, kin_labelled(world, "hero"), "bones.json");
    kin_upgrade(world, "slot", packs, 3);
    kin_entity cellar = kin_labelled(world, maps[0]);
    kin_wake(world, cellar);
    kin_import(world, "bones.json", any_cell(cellar));
    kin_call(world, proto("potion_frost"), "cold?");

    kin_world *copy = kin_world_copy(world);
    check();
    play(cellar);
    kin_save(world, "undone.json");
    kin_restore(world, copy);
    play(cellar);
    kin_collect(world);
    kin_save(world, "last.json");
    check();
    kin_world_free(copy);
    kin_world_free(world);
    return EXIT_SUCCESS;
}
