/* Plays at random, changes the data at random, and holds every upgrade to its promises. */
#include "upgrade/upgraded.h"

enum { FAMILY_SIZE = 9, MOD_FIRST = 7, POTION = 0, MOST_ENTITIES = 400, ROUNDS = 12, SEEDS = 30 };

typedef enum fate { DEFINED, RETIRED, CUT } fate;

typedef struct species {
    fate fate;
    int generation;         /* how often it has been renamed */
    int parent, mixin, kit; /* or -1 */
    int traits[2];
    bool abstract, creature;
} species;

typedef struct edition {
    species family[FAMILY_SIZE];
    int least, most, required, moods, looks, patched, patch;
    bool narrow, copied, modded;
} edition;

static uint64_t seed;
static int mixed;

static int below(int limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((seed >> 33) % (uint64_t)limit);
}

#define ANY(array) (array)[below((int)COUNT_OF(array))]

/* ---- The data -------------------------------------------------------------------------------- */

/* The traits of a prototype: one from each row. */
static const char *const traits[2][6] = {
    {"", "'Health': {'hp': 30},", "'Health': {'hp': 90},", "'Health': {'hp': {'add': -15}},",
     "'Health': {'hp': {'scale': 2}},", "'Health': null,"},
    {"", "'Mind': {'mood': 'calm'},", "'Bag': {'sizes': [25, 60]},",
     "'Bag': {'sizes': {'append': [45]}, 'resist': {'calm': 35}},",
     "'Bag': {'use': {'type': 'heal', 'amount': 50}},", "'Bag': {'use': 'rest'},"}};

static bool is_visible(const edition *data, int number, int user) {
    return number >= 0 && data->family[number].fate == DEFINED &&
           (number < MOD_FIRST || user >= MOD_FIRST);
}

static void write_link(buffer *out, const edition *data, const char *key, int number, int user) {
    if (is_visible(data, number, user))
        buffer_printf(out, "'%s': 'p%d_%d',", key, number, data->family[number].generation);
}

static void write_family(buffer *out, const edition *data, int first, int end) {
    for (int i = first; i < end; i++) {
        const species *one = &data->family[i];
        if (one->fate != DEFINED) continue;
        buffer_printf(out, "'p%d_%d': {", i, one->generation);
        write_link(out, data, "parent", one->parent, i);
        write_link(out, data, "mixins", one->mixin, i);
        write_link(out, data, "contains", one->kit, i);
        buffer_printf(out, "%s%s%s%s},", one->abstract ? "'abstract': true," : "",
                      one->creature ? "'kind': 'Creature'," : "", traits[0][one->traits[0]],
                      traits[1][one->traits[1]]);
    }
}

static void write_renames(buffer *out, const edition *data) {
    buffer_add_string(out, "'renames': {'prototypes': {");
    for (int i = 0; i < MOD_FIRST; i++) {
        const species *one = &data->family[i];
        for (int old = 0; one->fate != RETIRED && old < one->generation; old++)
            buffer_printf(out, "'p%d_%d': 'p%d_%d',", i, old, i, old + 1);
        if (one->fate == CUT) buffer_printf(out, "'p%d_%d': null,", i, one->generation);
    }
    buffer_add_string(out, "}}");
}

static void write_base(buffer *out, const edition *data) {
    static const char *const moods[] = {"'calm', 'wild', 'shy'", "'shy', 'calm'", "'calm'"};
    static const char *const required[] = {"", "'Health'", "'Health', 'Mind'", "'Bag'"};
    buffer_printf(out,
                  "{'pack': {'id': 'base'}, 'types': {'Mood': {'type': 'enum', 'values': [%s]},"
                  " 'Amount': {'type': '%s', 'default': 40, 'min': %d, 'max': %d}},",
                  moods[data->moods], data->narrow ? "i8" : "i32", data->least, data->most);
    buffer_printf(
        out,
        "'components': {'Health': {'policy': '%s', 'fields': {'hp': 'Amount', 'max': 'i32'}},"
        " 'Mind': {'fields': {'mood': 'Mood', 'foe': 'proto'}},"
        " 'Bag': {'fields': {'sizes': {'type': 'list', 'of': 'Amount'},"
        "  'resist': {'type': 'map', 'key': 'Mood', 'of': 'Amount'},"
        "  'use': {'type': 'variant', 'cases': {'heal': {'amount': 'Amount'}, 'rest': {}}}}}},"
        "'kinds': {'Creature': {'requires': [%s]}}, 'prototypes': {",
        data->copied ? "copy" : "inherit", required[data->required]);
    write_family(out, data, 0, MOD_FIRST);
    buffer_add_string(out, "},");
    if (data->looks && is_visible(data, POTION, 0)) {
        buffer_add_string(out, "'appearances': {'potions': {");
        write_link(out, data, "of", POTION, 0);
        buffer_add_string(out, "'looks': [");
        for (int i = 0; i < data->looks; i++)
            buffer_printf(out, "{'Name': {'text': 'look %d'}, 'Bag': {'sizes': [%d]}},", i,
                          30 + 9 * i);
        buffer_add_string(out, "], 'reveals': ['Name', 'Bag']}},");
    }
    write_renames(out, data);
    buffer_add_string(out, "}");
}

static void write_mod(buffer *out, const edition *data) {
    buffer_add_string(out, "{'pack': {'id': 'mod', 'requires': ['base']},"
                           " 'components': {'Glow': {'fields': {'red': 'i32', 'blue': 'i32'}}},"
                           " 'prototypes': {");
    write_family(out, data, MOD_FIRST, FAMILY_SIZE);
    if (is_visible(data, data->patched, 0))
        buffer_printf(out, "'p%d_%d': {'patch': true, %s 'Glow': {'red': 3}}", data->patched,
                      data->family[data->patched].generation, traits[0][data->patch]);
    buffer_add_string(out, "}}");
}

/* `save` may be NULL. */
static kin_status load_edition(kin_world *target, const buffer *save, const edition *data) {
    buffer texts[2] = {new_text(), new_text()};
    write_base(&texts[0], data);
    write_mod(&texts[1], data);
    buffer base = requoted(texts[0].bytes), mod = requoted(texts[1].bytes);
    kin_source packs[] = {{"base.json", base.bytes, base.size}, {"mod.json", mod.bytes, mod.size}};
    kin_load_desc desc = {.packs = packs, .pack_count = data->modded ? 2 : 1};
    if (save) desc.save = (kin_source){"save.json", save->bytes, save->size};
    if (target == world && !save && !memory.fail_at) assert_sleep_is_unseen(&desc);
    kin_status status = kin_load_accept_loss(target, &desc);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    buffer_free(&base);
    buffer_free(&mod);
    return status;
}

static bool is_valid(const edition *data) {
    kin_world *alone = new_world();
    bool valid = load_edition(alone, NULL, data) == KIN_OK;
    kin_world_free(alone);
    return valid;
}

static void change_species(species *one, bool may_rename) {
    int row = below(2);
    switch (below(12)) {
    case 0: one->generation += may_rename && one->fate == DEFINED; break;
    case 1: one->fate = one->fate == CUT ? CUT : one->fate == DEFINED ? RETIRED : DEFINED; break;
    case 2: one->fate = may_rename && below(4) == 0 ? CUT : one->fate; break;
    case 3: one->abstract = !one->abstract; break;
    case 4: one->creature = !one->creature; break;
    case 5: one->kit = below(FAMILY_SIZE + 3) - 3; break;
    case 6: one->mixin = below(FAMILY_SIZE + 3) - 3; break;
    case 7:
    case 8: one->parent = below(FAMILY_SIZE + 1) - 1; break;
    default: one->traits[row] = below(6); break;
    }
}

/* One change, unless the packs would then be invalid alone. */
static void change(edition *data) {
    edition next = *data;
    int number = below(FAMILY_SIZE);
    switch (below(24)) {
    case 0: next.least = below(60) - 30; break;
    case 1: next.most = 40 + below(88); break;
    case 2: next.required = below(4); break;
    case 3: next.moods = below(3); break;
    case 4: next.looks = below(5); break;
    case 5: next.narrow = !next.narrow; break;
    case 6: next.copied = !next.copied; break;
    case 7: next.modded = !next.modded; break;
    case 8: next.patched = below(MOD_FIRST); break;
    case 9: next.patch = below(6); break;
    default: change_species(&next.family[number], number < MOD_FIRST); break;
    }
    if (is_valid(&next)) *data = next;
}

/* ---- Play ------------------------------------------------------------------------------------ */

static kin_proto any_proto(void) {
    kin_proto chosen = KIN_NO_PROTO;
    int seen = 0;
    KIN_EACH_PROTO (world, each)
        if (below(++seen) == 0) chosen = each;
    return chosen;
}

static kin_entity any_entity(void) {
    int skip = below((int)kin_count(world) + 1);
    KIN_EACH_ENTITY (world, entity)
        if (skip-- == 0) return entity;
    return KIN_NO_ENTITY;
}

/* Many of these are refused, which is part of play too. */
static void play(void) {
    static const char *const edits[][2] = {{"Health.hp", "{\"add\": -25}"},
                                           {"Health.hp", "{\"scale\": 1.5}"},
                                           {"Health.hp", "30"},
                                           {"Health.hp", "120"},
                                           {"Health.max", "7"},
                                           {"Health", "null"},
                                           {"Mind", "null"},
                                           {"Mind.mood", "wild"},
                                           {"Mind.mood", "shy"},
                                           {"Mind.foe", "p7_0"},
                                           {"Bag.sizes[1]", "{\"add\": 40}"},
                                           {"Bag.sizes", "{\"append\": [100]}"},
                                           {"Bag.resist[wild]", "{\"scale\": 2}"},
                                           {"Bag.use.amount", "{\"add\": 60}"},
                                           {"Glow.blue", "5"},
                                           {"Glow", "null"},
                                           {"Name.text", "Rex"}};
    const char *const *edit = ANY(edits);
    kin_proto proto = any_proto(), other = any_proto();
    kin_entity entity = any_entity();
    char id[32];
    snprintf(id, sizeof id, "made%d", below(4));
    kin_entity source = below(3) ? KIN_NO_ENTITY : any_entity();
    switch (below(16)) {
    case 12:
    case 13:
    case 14: mixed += kin_mix(world, entity, proto, source) == KIN_OK; break;
    case 15:
        proto = kin_mixin(world, entity, 0, &source);
        (void)kin_unmix(world, entity, proto, source);
        break;
    case 0: (void)kin_proto_new(world, id, proto); break;
    case 1: (void)kin_proto_set_parent(world, proto, other); break;
    case 2: (void)(below(2) ? kin_identify : kin_forget)(world, proto); break;
    case 3: (void)kin_destroy(world, entity); break;
    case 4:
    case 5:
        if (kin_count(world) < MOST_ENTITIES / 8) (void)kin_spawn(world, proto);
        break;
    case 6:
    case 7:
    case 8: (void)kin_proto_set_field(world, proto, edit[0], edit[1]); break;
    default: (void)kin_set_field(world, entity, edit[0], edit[1]); break;
    }
}

/* ---- The promises ---------------------------------------------------------------------------- */

static bool is_doomed(const edition *data, kin_entity entity) {
    for (; entity.bits; entity = kin_where(world, entity).holder) {
        const char *id = id_of(entity);
        if (id[0] == 'p' && data->family[id[1] - '0'].fate == CUT) return true;
    }
    return false;
}

static bool is_creature(const edition *data, kin_proto line) {
    for (; line.bits; line = kin_proto_parent(world, line)) {
        const char *id = kin_proto_id(world, line);
        int number = id[1] - '0';
        if (id[0] == 'p' && is_visible(data, number, data->modded ? MOD_FIRST : 0) &&
            data->family[number].creature)
            return true;
    }
    return false;
}

/* The kinds of kept prototypes are checked when the save loads. */
static void assert_kinds_hold(const edition *data) {
    KIN_EACH_ENTITY (world, entity) {
        if (!is_creature(data, kin_parent(world, entity))) continue;
        if (data->required == 1 || data->required == 2) ck_assert(*field(entity, "Health"));
        if (data->required == 2) ck_assert(*field(entity, "Mind"));
        if (data->required == 3) ck_assert(*field(entity, "Bag"));
    }
}

/* By a reload or from the save. A first try may run out of memory, and then changes nothing. */
static void upgrade_despite_memory(const buffer *before, const edition *data) {
    const buffer *save = below(2) ? before : NULL;
    counter_fail_at(&memory, 1 + (size_t)below(1500));
    kin_status status = load_edition(world, save, data);
    if (counter_disarm(&memory)) {
        ck_assert_int_eq(status, KIN_ERR_MEMORY);
        assert_saves_as(before);
        status = load_edition(world, save, data);
    }
    assert_ok(status);
}

static void upgrade_to(const edition *data) {
    kin_entity spared[MOST_ENTITIES];
    size_t count = 0;
    KIN_EACH_ENTITY (world, entity)
        if (!is_doomed(data, entity)) spared[count++] = entity;

    buffer before = saved();
    upgrade_despite_memory(&before, data);
    ck_assert_uint_eq(kin_count(world), count);
    while (count) ck_assert(kin_alive(world, spared[--count]));
    assert_kinds_hold(data);

    buffer after = saved();
    kin_world *twin = new_world();
    assert_loads_as(twin, &after, NULL, &after);
    ck_assert_msg(load_edition(twin, &after, data) == KIN_OK, "%.900s", kin_error(twin));
    assert_holds(twin, &after);
    kin_world_free(twin);
    buffer_free(&before);
    buffer_free(&after);
}

static buffer describe_entities(void) {
    static const char *const components[] = {"Name", "Health", "Mind", "Bag", "Glow"};
    buffer out = new_text();
    KIN_EACH_ENTITY (world, entity)
        for (size_t i = 0; i < COUNT_OF(components); i++)
            buffer_printf(&out, "%s %s %s\n", id_of(entity), components[i],
                          field(entity, components[i]));
    return out;
}

/* Whether a warning tells of more than that the mod is missing, and that its definitions stay. */
static bool something_gave_way(void) {
    for (const char *line = kin_warnings(world), *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *kept = strstr(line, "the old one is kept"), *mod = strstr(line, "\"mod\"");
        if (!(kept && kept < end) && !(mod && mod < end)) return true;
    }
    return false;
}

/* Returns whether the world had to come back as it was. */
static bool turn_mod_off_and_on(const edition *data) {
    edition plain = *data;
    plain.modded = false;
    if (!data->modded || !is_valid(&plain)) return false;
    buffer before = describe_entities();
    upgrade_to(&plain);
    bool excused = something_gave_way();
    upgrade_to(data);
    excused |= something_gave_way();
    buffer after = describe_entities();
    if (!excused) assert_same_text(buffer_string(&after), buffer_string(&before));
    buffer_free(&before);
    buffer_free(&after);
    return !excused;
}

START_TEST(an_upgrade_to_valid_packs_never_strands_a_player) {
    int mended = 0, restored = 0;
    for (uint64_t run = 0; run < SEEDS; run++) {
        seed = run;
        edition data = {.least = -100, .most = 127, .modded = true};
        for (int i = 0; i < FAMILY_SIZE; i++)
            data.family[i] = (species){.parent = below(i + 1) - 1, .mixin = -1, .kit = -1};
        open_program((kin_world_desc){.seed = run});
        ck_assert_msg(is_valid(&data), "the first edition is invalid");
        for (int i = 0; i < 20; i++) change(&data);
        upgrade_to(&data);
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < 16; i++) play();
            for (int i = 0; i < 5; i++) change(&data);
            upgrade_to(&data);
            mended += something_gave_way();
            if (round % 3 == 0) restored += turn_mod_off_and_on(&data);
        }
    }
    ck_assert_int_gt(mixed, 10 * SEEDS);
    ck_assert_int_gt(mended, SEEDS);
    ck_assert_int_gt(restored, SEEDS / 2);
}
END_TEST

SUITE("random upgrades", open_default_world, close_world,
      an_upgrade_to_valid_packs_never_strands_a_player)
