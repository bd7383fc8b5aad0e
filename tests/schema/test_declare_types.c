/* The list of types in C declarations: what it declares, and the calls on such values. */
#include "support/counter.h"
#include "support/suite.h"
#include "support/text.h"

#include <kindred.h>

/* clang-format off */
#define Damage_VALUES(V) V(cut) V(fire)
#define Mood_VALUES(V) V(asleep) V(hunting)
#define Span_FIELDS(F) F(u8, low) F(i64, high, "default": 9)
#define Effect_CASES(V) V(sleep) V(heal) V(blink) V(either)
#define Effect_sleep_FIELDS(F)
#define Effect_heal_FIELDS(F) F(dice, amount, "required": true)
#define Effect_blink_FIELDS(F) F(Span, range) F(bool, safe)
#define Effect_either_FIELDS(F) F(list, of, Effect) F(MaybeEffect, after)
#define Resist_FIELDS(F) F(Resists, to, "default": {"cut": 1}) F(Flags, flags) F(Spans, spans)
#define Use_FIELDS(F) F(Effect, first) F(MaybeEffect, worn) F(array, hits, dice, 2) F(Foes, foes)
#define Drops_FIELDS(F) F(table, from) F(level, lair) F(Grams, mass, "default": "1 kg") F(Mood, mood)
#define COMPONENTS(C) C(Resist) C(Use) C(Drops)
#define ENUMS(E) E(Mood)
#define TYPES(T) \
    T(map, Resists, Damage, i32, "max": 100) T(enum, Damage, "open": true) T(set, Flags, text) \
    T(record, Span) T(variant, Effect, "tag": "does") T(optional, MaybeEffect, Effect) \
    T(map, Spans, i8, Span) T(map, Foes, proto, entity) T(i32, Grams, "units": {"g": 1, "kg": 1000})
/* clang-format on */

KIN_DECLARE(COMPONENTS, KIN_EMPTY_LIST, ENUMS, KIN_EMPTY_LIST, TYPES)
KIN_DEFINE(game, COMPONENTS, KIN_EMPTY_LIST, ENUMS, KIN_EMPTY_LIST, TYPES)

static kin_world *world;

static kin_world *new_world(const kin_schema *schema) {
    kin_world *made = kin_world_new(&(kin_world_desc){.schema = schema});
    ck_assert_str_eq(kin_error(made), "");
    return made;
}

static void open_world(void) {
    world = new_world(&game);
}

static void close_world(void) {
    kin_world_free(world);
}

/* A pack, with ' for ". */
static kin_status load(kin_world *into, const char *text) {
    char json[2048];
    size_t size = strlen(text);
    for (size_t i = 0; i < size; i++) json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return kin_load_from(
        into, &(kin_load_desc){.packs = &(kin_source){"pack.json", json, size}, .pack_count = 1});
}

#define assert_ok(status) ck_assert_msg((status) == KIN_OK, "%s", kin_error(world))

static kin_entity spawn(const char *id) {
    return kin_spawn(world, kin_proto_find(world, id));
}

/* With ' for ". */
static const char *field_of(kin_entity entity, const char *path) {
    static char json[512];
    ck_assert(kin_get_field(world, entity, path, json, sizeof json));
    for (char *quote = json; (quote = strchr(quote, '"'));) *quote = '\'';
    return json;
}

typedef struct document {
    char text[8192];
    size_t size;
} document;

static bool append(void *user, const char *bytes, size_t size) {
    document *to = user;
    ck_assert_uint_lt(to->size + size, sizeof to->text);
    memcpy(to->text + to->size, bytes, size);
    to->size += size;
    return true;
}

/* Moves the world through a save into a new one, with no packs. */
static void resume(void) {
    document save = {0};
    assert_ok(kin_save_to(world, append, &save));
    close_world();
    open_world();
    assert_ok(kin_load_from(world, &(kin_load_desc){.save = {"save", save.text, save.size}}));
}

static const char wand[] =
    "{'tables': {'loot': {'entries': [{'proto': 'wand'}]}}, 'prototypes': {'wand': {"
    "'Resist': {'to': {'fire': 50}, 'flags': ['b', 'a'], 'spans': {'-1': {'low': 2}}},"
    "'Use': {'first': {'does': 'either', 'of': [{'does': 'heal', 'amount': '2d6+1'}, 'sleep'],"
    "'after': 'blink'}, 'hits': ['d4', 3]}, 'Drops': {'from': 'loot', 'mass': {'add': '200 g'}}}}}";

static void check_wand(kin_entity e) {
    const Resist *resist = kin_get(world, e, Resist);
    ck_assert_int_eq(*kin_lookup(world, resist->to, Resists, Damage_cut), 1);
    ck_assert_int_eq(*kin_lookup_word(world, resist->to, Resists, "fire"), 50);
    ck_assert(kin_lookup_word(world, resist->flags, Flags, "a"));
    ck_assert(!kin_lookup_word(world, resist->flags, Flags, "c"));
    ck_assert_int_eq(kin_lookup(world, resist->spans, Spans, -1)->high, 9);

    const Use *use = kin_get(world, e, Use);
    ck_assert(use->first.tag == Effect_either && !kin_optional_get(world, use->worn, MaybeEffect));
    const Effect *options = kin_list_items(world, use->first.as.either.of, Effect);
    ck_assert(options[0].as.heal.amount.sides == 6 && options[1].tag == Effect_sleep);
    ck_assert_int_eq(
        kin_optional_get(world, use->first.as.either.after, MaybeEffect)->as.blink.range.high, 9);
    ck_assert(use->hits[0].sides == 4 && use->hits[1].bonus == 3);
    ck_assert_int_eq(kin_get(world, e, Drops)->mass, 1200);
    ck_assert_str_eq(kin_string(world, kin_get(world, e, Drops)->from), "loot");
}

START_TEST(c_reads_what_data_wrote) {
    assert_ok(load(world, wand));
    kin_entity e = spawn("wand");
    check_wand(e);
    resume();
    check_wand(e);
}
END_TEST

START_TEST(data_reads_what_c_wrote) {
    kin_entity e = kin_create(world);
    Resist resist = {0};
    resist.to = kin_with_key(world, resist.to, Resists, Damage_fire, 5);
    resist.to = kin_with_key(world, resist.to, Resists, Damage_cut, 6);
    resist.to = kin_with_key(world, resist.to, Resists, Damage_fire, 7);
    for (const char *const *flag = (const char *[]){"z", "m", "z", "a", NULL}; *flag; flag++)
        resist.flags = kin_with_key(world, resist.flags, Flags, kin_text_of(world, *flag));
    resist.flags = kin_without_key(world, resist.flags, Flags, kin_text_of(world, "m"));
    resist.flags = kin_without_key(world, resist.flags, Flags, kin_text_of(world, "absent"));
    assert_ok(kin_set(world, e, Resist, resist));
    Effect heal = kin_case(Effect, heal, {.amount = {2, 6, 1}});
    assert_ok(kin_set(world, e, Use, {.worn = kin_optional_of(world, MaybeEffect, heal)}));
    assert_ok(kin_collect(world));
    resume();
    assert_same_text(field_of(e, "Resist"),
                     "{'to':{'cut':6,'fire':7},'flags':['a','z'],'spans':{}}");
    assert_same_text(field_of(e, "Use.worn"), "{'does':'heal','amount':'2d6+1'}");
}
END_TEST

START_TEST(a_map_of_any_length_is_searched_and_looped_over_in_order) {
    Spans spans = {0};
    for (int count = 1; count <= 200; count++) {
        int8_t key = (int8_t)(count * 37 % 200 - 100);
        ck_assert(!kin_lookup(world, spans, Spans, key));
        spans = kin_with_key(world, spans, Spans, key, (Span){.high = key});
        ck_assert_int_eq(kin_lookup(world, spans, Spans, key)->high, key);
        ck_assert_uint_eq(kin_key_count(world, spans, Spans), (size_t)count);
    }
    int next = -100;
    KIN_EACH_KEY (world, entry, spans, Spans) {
        ck_assert(entry->key == next && entry->value.high == next);
        next++;
        spans = kin_without_key(world, spans, Spans, entry->key);
    }
    ck_assert(next == 100 && !spans.bits);
}
END_TEST

START_TEST(equal_values_share_a_handle_whatever_their_padding) {
    Effect dirty;
    memset(&dirty, 0x55, sizeof dirty);
    dirty.tag = Effect_blink;
    dirty.as.blink.range.low = 1;
    dirty.as.blink.range.high = 2;
    dirty.as.blink.safe = true;
    ck_assert_uint_eq(
        kin_optional_of(world, MaybeEffect, dirty).bits,
        kin_optional_of(world, MaybeEffect, kin_case(Effect, blink, {{1, 2}, true})).bits);
}
END_TEST

START_TEST(a_bad_key_value_or_handle_leaves_the_map_as_it_was) {
    Resists one = kin_with_key(world, (Resists){0}, Resists, Damage_cut, 1), forged = {12345};
    ck_assert_uint_eq(kin_with_key(world, one, Resists, (Damage)2, 1).bits, one.bits);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_VALUE);
    ck_assert_uint_eq(kin_without_key(world, forged, Resists, Damage_cut).bits, forged.bits);
    assert_contains(kin_error(world), "stale or forged");
    ck_assert(!kin_lookup(world, forged, Resists, Damage_cut));
    ck_assert(!kin_lookup_word(world, one, Resists, NULL));
    ck_assert_uint_eq(kin_key_count(world, (Spans){one.bits}, Spans), 0);
    ck_assert(!kin_optional_of(world, MaybeEffect, (Effect){.tag = (Effect_case)9}).bits);
    ck_assert(!kin_with_key(world, (Foes){0}, Foes, KIN_NO_PROTO, kin_create(world)).bits);
    assert_contains(kin_error(world), "Foes: wanted a key, found no prototype");

    kin_world *other = new_world(NULL);
    ck_assert(!kin_with_key(other, (Resists){0}, Resists, Damage_cut, 1).bits);
    ck_assert_int_eq(kin_error_status(other), KIN_ERR_SCHEMA);
    kin_world_free(other);
}
END_TEST

START_TEST(a_null_value_takes_its_key_out) {
    kin_proto rat = kin_proto_new(world, "rat", KIN_NO_PROTO);
    Foes foes = kin_with_key(world, (Foes){0}, Foes, rat, kin_create(world));
    ck_assert(kin_lookup_word(world, foes, Foes, "rat"));
    ck_assert(!kin_with_key(world, foes, Foes, rat, KIN_NO_ENTITY).bits);
}
END_TEST

START_TEST(dice_roll_as_single_draws_would) {
    kin_world *twin = new_world(&game);
    int32_t wanted = -2;
    for (int i = 0; i < 5; i++) wanted += kin_random(twin, "hits", 1, 20);
    ck_assert_int_eq(kin_roll_dice(world, "hits", (kin_dice){1, 0, 5}), 0);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_roll_dice(world, "hits", (kin_dice){0, 0, 7}), 7);
    ck_assert_int_eq(kin_roll_dice(world, "hits", (kin_dice){5, 20, -2}), wanted);
    kin_dice most = {KIN_MAX_DICE, KIN_MAX_DICE_SIDES, KIN_MAX_DICE_BONUS};
    ck_assert_int_gt(kin_roll_dice(world, "hits", most), KIN_MAX_DICE_BONUS);
    kin_world_free(twin);
}
END_TEST

/* ---- C and data together --------------------------------------------------------------------- */

START_TEST(the_written_schema_agrees_with_c_and_stands_alone) {
    document schema = {0};
    assert_ok(kin_write_schema(world, append, &schema));
    const kin_load_desc desc = {.packs = &(kin_source){"schema.json", schema.text, schema.size},
                                .pack_count = 1,
                                .strict = true};
    assert_ok(kin_load_from(world, &desc));
    close_world();
    world = new_world(NULL);
    assert_ok(kin_load_from(world, &desc));
}
END_TEST

START_TEST(data_may_repeat_a_type_but_not_differ_or_add_to_it) {
    static const char *const refused[][2] = {
        {"'Flags': {'type': 'set', 'of': 'i32'}", "is i32 here, but text as declared in C"},
        {"'Resists': {'type': 'map', 'key': 'Damage', 'of': 'i32'}", "max is absent here"},
        {"'Grams': {'type': 'i32', 'units': {'g': 1}}", "the units here are not those"},
        {"'MaybeEffect': {'type': 'list', 'of': 'Effect'}", "is list here, but optional"},
        {"'Mood': {'patch': true, 'values': ['sad']}", "declared in C, and not as"},
        {"'Span': {'patch': true, 'fields': {'mid': 'u8'}}", "declared in C"},
        {"'Effect': {'patch': true, 'cases': {'burn': {}}}", "declared in C"},
        {"'Effect': {'patch': true, 'cases': {'sleep': {'turns': 'u8'}}}", "declared in C"}};
    assert_ok(load(world, "{'types': {'Flags': {'type': 'set', 'of': 'text'}}}"));
    for (int resumed = 0; resumed < 2; resumed++, resume())
        for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
            char pack[256];
            snprintf(pack, sizeof pack, "{'types': {%s}}", refused[i][0]);
            ck_assert_int_eq(load(world, pack), KIN_ERR_DATA);
            assert_contains(kin_error(world), refused[i][1]);
        }
}
END_TEST

START_TEST(a_mod_adds_to_an_open_enum_and_a_save_keeps_it) {
    static const char *const mods[] = {
        "{'types': {'Damage': {'patch': true, 'values': ['acid']}},"
        "'prototypes': {'slime': {'Resist': {'to': {'acid': 3}}}}}",
        "{'types': {'Damage': {'patch': true, 'values': ['cold', 'acid']}},"
        "'prototypes': {'slime': {'Resist': {'to': {'acid': 3}}}}}"};
    assert_ok(load(world, mods[0]));
    kin_entity e = spawn("slime");
    Resist *own = kin_mut(world, e, Resist);
    own->to = kin_with_key(world, own->to, Resists, (Damage)2, 4);
    resume();
    ck_assert_int_eq(*kin_lookup(world, kin_get(world, e, Resist)->to, Resists, (Damage)2), 4);
    assert_ok(load(world, mods[1]));
    resume();
    ck_assert_int_eq(*kin_lookup(world, kin_get(world, e, Resist)->to, Resists, (Damage)3), 4);
    assert_same_text(field_of(e, "Resist.to"), "{'cut':1,'acid':4}");
}
END_TEST

START_TEST(required_binds_a_field_that_c_declares) {
    ck_assert_int_eq(load(world, "{'prototypes': {'a': {'Use': {'first': {'does': 'heal'}}}}}"),
                     KIN_ERR_DATA);
    assert_contains(kin_error(world), "amount");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    counter memory = {0};
    bool refused = true;
    for (size_t n = 1; refused; n++) {
        counter_fail_at(&memory, n);
        kin_world *made = kin_world_new(
            &(kin_world_desc){.schema = &game, .allocator = counter_allocator(&memory)});
        Spans spans = {0};
        for (int8_t key = 0; made && key < 4; key++) {
            Spans more = kin_with_key(made, spans, Spans, key, (Span){0});
            ck_assert(more.bits != spans.bits || kin_error_status(made) == KIN_ERR_MEMORY);
            ck_assert(more.bits == spans.bits || kin_lookup(made, more, Spans, key));
            spans = more;
        }
        if (made && !kin_roll_dice(made, "hits", (kin_dice){1, 6, 0}))
            ck_assert_int_eq(kin_error_status(made), KIN_ERR_MEMORY);
        refused = counter_disarm(&memory);
        kin_world_free(made);
        ck_assert_uint_eq(memory.live_blocks, 0);
    }
}
END_TEST

SUITE("declare_types", open_world, close_world, c_reads_what_data_wrote, data_reads_what_c_wrote,
      a_map_of_any_length_is_searched_and_looped_over_in_order,
      equal_values_share_a_handle_whatever_their_padding,
      a_bad_key_value_or_handle_leaves_the_map_as_it_was, a_null_value_takes_its_key_out,
      dice_roll_as_single_draws_would, the_written_schema_agrees_with_c_and_stands_alone,
      data_may_repeat_a_type_but_not_differ_or_add_to_it,
      a_mod_adds_to_an_open_enum_and_a_save_keeps_it, required_binds_a_field_that_c_declares,
      any_allocation_may_fail)
