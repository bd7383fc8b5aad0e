/* A world is played at random while its data changes at random. try_upgrade() holds each change to
 * being all or nothing, harmless to repeat, and fit to save. Set KINDRED_SEEDS for a longer run. */
#include "upgrade/edition.h"
#include "upgrade/upgraded.h"

/* A program that declares two of the first edition's components in its own way. */
#define c0_0_FIELDS(F) F(f64, f0_0) F(u8, novel)
#define c1_0_FIELDS(F) F(list, f1_0, proto)
#define OTHER_COMPONENTS(C) C(c0_0, "policy": "copy") C(c1_0, "policy": "instance")
KIN_DECLARE(OTHER_COMPONENTS)
KIN_DEFINE(other_schema, OTHER_COMPONENTS)

enum { EDITIONS = 12, MOST_PROTOS = 256 };

static stream dice;
static edition data;
static struct { int upgraded, refused, kept, renamed, destroyed, converted; } tally;

static size_t roll(size_t sides) {
    return (size_t)stream_below(&dice, sides);
}

static kin_proto any_proto(void) {
    kin_proto chosen = KIN_NO_PROTO;
    size_t seen = 0;
    KIN_EACH_PROTO (world, each)
        if (roll(++seen) == 0) chosen = each;
    return chosen;
}

static kin_entity any_entity(void) {
    kin_entity chosen = KIN_NO_ENTITY;
    size_t seen = 0;
    KIN_EACH_ENTITY (world, each)
        if (roll(++seen) == 0) chosen = each;
    return chosen;
}

static void edit_something(kin_entity entity, kin_proto prototype) {
    buffer path = new_text(), value = new_text();
    edition_edit(&data, &dice, &path, &value);
    buffer json = requoted(value.bytes);
    if (roll(6))
        kin_set_field(world, entity, path.bytes, json.bytes);
    else
        kin_proto_set_field(world, prototype, path.bytes, json.bytes);
    buffer_free(&json);
    buffer_free(&value);
    buffer_free(&path);
}

/* The library may refuse any of these. */
static void play_a_turn(void) {
    static const char *const ids[] = {"made", "p5_1", "p9_0"};
    kin_entity entity = any_entity();
    kin_proto prototype = any_proto();
    switch (roll(40)) {
    case 0: kin_proto_new(world, ids[roll(COUNT_OF(ids))], prototype); break;
    case 1: kin_proto_set_parent(world, prototype, any_proto()); break;
    case 2: kin_proto_rename(world, prototype, "renamed"); break;
    case 3: kin_identify(world, prototype); break;
    case 4: kin_call(world, prototype, "called"); break;
    case 5: kin_forget(world, prototype); break;
    case 6: kin_put(world, kin_level_new(world, 2, 1, prototype), entity); break;
    case 7: kin_set_parent(world, entity, prototype); break;
    case 8: kin_set_label(world, "label", entity); break;
    case 9: assert_ok(kin_collect(world)); break;
    case 10:
    case 11:
    case 12:
    case 13:
    case 14:
    case 15: kin_destroy(world, entity); break;
    default:
        if (roll(3))
            edit_something(entity, prototype);
        else
            kin_spawn_at(world, prototype, (kin_place){.holder = roll(3) ? KIN_NO_ENTITY : entity});
    }
}

typedef struct knowledge {
    const char *look, *called;
    kin_proto proto;
    bool unknown;
} knowledge;

/* It leaves out a prototype made during play, which only borrows the look of an ancestor. */
static size_t note_knowledge(knowledge *notes) {
    buffer save = saved();
    size_t count = 0;
    KIN_EACH_PROTO (world, each) {
        char record[64];
        snprintf(record, sizeof record, "{\"prototype\":\"%s\",\"pool\"",
                 kin_proto_id(world, each));
        if (strstr(save.bytes, record) && count < MOST_PROTOS)
            notes[count++] = (knowledge){kin_look_name(world, each), kin_called(world, each), each,
                                         kin_unknown(world, each)};
    }
    buffer_free(&save);
    return count;
}

static void assert_knowledge_stays(const knowledge *notes, size_t count) {
    for (const knowledge *note = notes; note < notes + count; note++) {
        if (!kin_proto_spawnable(world, note->proto)) continue;
        ck_assert_str_eq(kin_look_name(world, note->proto), note->look);
        ck_assert_str_eq(kin_called(world, note->proto), note->called);
        ck_assert(kin_unknown(world, note->proto) == note->unknown);
    }
}

static bool try_edition(const edition *next) {
    knowledge notes[MOST_PROTOS];
    size_t known = note_knowledge(notes), population = kin_count(world);
    buffer pack = new_text();
    edition_write(next, &pack);
    kin_status status = try_upgrade(pack.bytes);
    buffer_free(&pack);
    ck_assert(status == KIN_OK || status == KIN_ERR_DATA);
    assert_knowledge_stays(notes, known);

    bool destroyed = strstr(kin_changes(world), "destroyed") != NULL;
    ck_assert(destroyed == (kin_count(world) != population));
    tally.destroyed += destroyed;
    tally.kept += strstr(kin_changes(world), "kept") != NULL;
    tally.renamed += strstr(kin_changes(world), "renamed") != NULL;
    tally.upgraded += status == KIN_OK;
    tally.refused += status != KIN_OK;
    return status == KIN_OK;
}

static void try_other_program(void) {
    buffer save = saved(), converted = new_text();
    kin_world *other = kin_world_new(&(kin_world_desc){.schema = &other_schema});
    kin_status status = load_into(other, &save, NULL);
    ck_assert(status == KIN_OK || status == KIN_ERR_DATA);
    if (status == KIN_OK) {
        ck_assert_uint_eq(kin_count(other), kin_count(world));
        ck_assert_int_eq(kin_save_to(other, buffer_write, &converted), KIN_OK);
        assert_loads_as(other, &converted, NULL, &converted);
        tally.converted++;
    }
    kin_world_free(other);
    buffer_free(&converted);
    buffer_free(&save);
}

static void run_seed(uint64_t seed) {
    dice = stream_start(seed, "editions");
    open_program((kin_world_desc){.seed = seed});
    do data = edition_first(&dice);
    while (!try_edition(&data));
    for (int i = 0; i < EDITIONS; i++) {
        for (size_t turns = roll(30); turns > 0; turns--) play_a_turn();
        edition next = data;
        for (size_t changes = 1 + roll(8); changes > 0; changes--) edition_change(&next, &dice);
        if (try_edition(&next)) data = next;
        if (i % 4 == 0) try_other_program();
    }
}

START_TEST(any_change_of_data_is_all_or_nothing_and_harmless_to_repeat) {
    const char *wanted = getenv("KINDRED_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 15;
    for (uint64_t seed = 0; seed < seeds; seed++) run_seed(seed);
    fprintf(stderr, "up %d ref %d kept %d ren %d des %d conv %d\n", tally.upgraded, tally.refused,
            tally.kept, tally.renamed, tally.destroyed, tally.converted);
    ck_assert_int_gt(tally.upgraded, tally.refused);
    ck_assert(tally.refused && tally.kept && tally.renamed && tally.destroyed && tally.converted);
}
END_TEST

SUITE("editions", NULL, close_world, any_change_of_data_is_all_or_nothing_and_harmless_to_repeat)
