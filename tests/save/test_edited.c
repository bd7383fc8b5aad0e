/* With accept_edits, a save is still checked in full. tests/rogue does so for places and labels. */
#include "save/played.h"

static char *text;

static void setup(void) {
    play_sample();
    text = saved_text();
}

static void teardown(void) {
    free(text);
    end_sample();
}

static void add_quoted(buffer *out, const char *piece) {
    for (; *piece; piece++) buffer_add(out, *piece == '\'' ? "\"" : piece, 1);
}

/* Loads the save with the first `old` replaced. In both, ' stands for ". */
static kin_status load_edited(const char *old, const char *replacement, bool accept_edits) {
    buffer wanted = new_text(), changed = new_text();
    add_quoted(&wanted, old);
    const char *at = strstr(text, buffer_string(&wanted));
    ck_assert_msg(at, "the save has no %s", old);
    buffer_add(&changed, text, (size_t)(at - text));
    add_quoted(&changed, replacement);
    buffer_add_string(&changed, at + wanted.size);
    kin_status status = load_text(changed.bytes, accept_edits);
    buffer_free(&wanted);
    buffer_free(&changed);
    return status;
}

START_TEST(an_edit_counts_only_if_the_caller_accepts_it) {
    ck_assert_int_eq(load_edited("'hp':9,'max'", "'hp':99,'max'", false), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "checksum");
    assert_ok(load_edited("'hp':9,'max'", "'hp':99,'max'", true));
    ck_assert_int_eq(kin_get(world, labelled("boss"), Health)->hp, 99);
    save_and_load();
}
END_TEST

START_TEST(a_respelt_number_is_refused_with_the_way_out) {
    ck_assert_int_eq(load_edited("[0.25,", "[2.5e-1,", false), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "respelt its numbers");
    assert_contains(kin_error(world), "--accept-edits (in C, accept_edits)");
    assert_ok(load_edited("[0.25,", "[2.5e-1,", true));
}
END_TEST

START_TEST(what_is_forgiven_in_a_data_file_changes_nothing) {
    static const char *const edits[][2] = {
        {"'seed':0,", "// mine\n'$note':1,'seed':'0', /* ! */"},
        {"'kindred':'save',\n'format_version':2,", "'format_version':2.0,'kindred':'save',"},
        {"'checksum':", "'// checksum':"},
        {"'gold':7", "'Gold':'7'"},
        {"'removed':['Flying']", "'removed':'Flying',"},
        {"'prototype':'orc'", "'prototype':'Orc'"},
        {"{'uid':2,'slot':1}", "{'slot':1,'uid':2,'prototype':null,'set':{}}"},
        {"'orc','copied':{'Brain':{'mood':'asleep','target':null},", "'orc','copied':{"},
        {"'boss':'@3:2'", "'boss':'@3'"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_ok(load_edited(edits[i][0], edits[i][1], true));
        assert_saves_as(text);
    }
}
END_TEST

START_TEST(a_reference_without_its_slot_finds_an_entity_further_down) {
    assert_ok(load_edited("'target':'@1:0'", "'target':'@3'", true));
    ck_assert(kin_same(kin_get(world, labelled("pet"), Brain)->target, labelled("boss")));
}
END_TEST

START_TEST(the_last_unique_id_is_given_out_once_and_nothing_wraps) {
    assert_ok(load_edited("'next_uid':11", "'next_uid':1099511627775", true));
    ck_assert_uint_eq(kin_uid(kin_create(world)), 1099511627775);
    save_and_load();
    ck_assert(!kin_create(world).bits && kin_error_status(world) == KIN_ERR_LIMIT);
}
END_TEST

/* What to replace, with what, and a part of the message. */
static const char *const flaws[][3] = {
    {"'save'", "'pack'", "\"save\""},
    {"'format_version':2", "'format_version':0", "format_version"},
    {"'format_version':2", "'format_version':1", "format 1 has no member \"packs\""},
    {"'packs':[]", "'packs':[{'id':'frost'}]", "a \"version\""},
    {"'summary':null,", "", "no \"summary\""},
    {"'game_version':0", "'game_version':-1", "game_version"},
    {"'seed':0,", "", "no \"seed\""},
    {"'seed':0", "'seed':0,'seed':0", "duplicate key"},
    {"'seed':0", "'seed':0,'entitys':[]", "did you mean \"entities\""},
    {"'next_uid':11", "'next_uid':10", "uid"},
    {"'next_uid':11", "'next_uid':1099511627777", "next_uid"},

    {"'size':2", "'size':4000000000", "size"},
    {"'Worn':{'policy'", "'Glyph':{},'Worn':{'policy'", "Glyph"},
    {"'Name','Health','Brain'", "'Name','Helth'", "did you mean \"Health\""},
    {"'Name','Health','Brain'", "'Name','Purse'", "requires Purse"},
    {"'coin':{}", "'coin':{},'coin':{}", "coin"},
    {"'coin':{}", "'coin':{},'@coin':{}", "@coin"},
    {"'coin':{}", "'coin':{'parent':'coin'}", "coin"},
    {"'coin':{}", "'coin':{'parent':'mint'}", "mint"},
    {"'coin':{}", "'coin':{'mixins':['coin']}", "cycle"},
    {"'coin':{}", "'coin':{'contains':['bag']}", "without end"},
    {"'coin':{}", "'coin':{'contains':['rock']}", "abstract"},
    {"'coin':{}", "'coin':{'abstract':true}", "abstract"},
    {"'coin':{}", "'coin':{'play':[{'Worn':{}}]}", "Worn"},
    {"'coin':{}", "'coin':{'play':[{'Health':{'$reset':[]}}]}", "not for a whole component"},
    {"'max':{'add':2}", "'max':{'add':-99}", "Health.max"},
    {"'play':[{'Health':{'hp':1,'max':3}}]", "'play':[{'Health':null}]", "requires Health"},
    {"'table':'loot','count':2", "'table':'loot','count':4000000000", "count"},
    {"'words':2", "'words':4000000000", "words"},

    {"{'prototype':'bane',", "{", "needs a \"prototype\""},
    {"{'prototype':'bane',", "{'prototype':'cure',", "a look already"},
    {"'called':'bad?'", "'discovery':1", "same \"discovery\""},
    {"'called':'bad?'", "'called':'bad?','discovery':2", "nickname"},
    {"'discovery':1", "'discovery':4000000000", "discovery"},
    {"'look':{", "'look':{'Brain':{},", "Brain"},

    {"{'uid':2,'slot':1}", "7", "found 7"},
    {"'uid':2,'slot':1", "'uid':2", "a uid and a slot"},
    {"'uid':2,'slot':1", "'uid':0,'slot':1", "uid"},
    {"'uid':2,'slot':1", "'uid':2,'slot':0", "two entities have slot 0"},
    {"'uid':2,'slot':1", "'uid':9,'slot':1", "two entities have uid 9"},
    {"'uid':2,'slot':1", "'uid':2,'slot':16777215", "slot"},
    {"'uid':2,'slot':1", "'uid':2,'slot':1,'prototype':'rock'", "abstract"},
    {"'prototype':'orc'", "'prototype':'ork'", "did you mean \"orc\""},
    {"'removed':['Flying']", "'removed':['Health']", "Creature requires"},
    {"'removed':['Flying']", "'removed':['Lore']", "Lore twice"},
    {"'Worn':{}}}", "'Warn':{}}}", "did you mean \"Worn\""},
    {"'gold':7", "'gold':32768", "Purse.gold"},
    {"'gold':7", "'gold':7,'gold':7", "duplicate"},
    {"'gold':7", "'gold':{'add':1}", "Purse.gold"},
    {"'mood':'hunting'", "'mood':'cross'", "Brain.mood"},
    {"'about':'orc'", "'about':'elf'", "Lore.about"},
    {"'target':'@1:0'", "'target':'@11'", "no entity @11"},
    {"'target':'@1:0'", "'target':'@1:16777216'", "Brain.target"},
    {"[0.25,'NaN']", "[0.25,1,2]", "Attack.resist"},
    {"[0.25,'NaN']", "[0.25,1e39]", "Attack.resist"},

    {"'width':3,'height':2", "'width':65536,'height':65536", "width"},
    {"[1,1,'@9:8']", "[3,1,'@9:8']", "occupant's x"},
    {"'holds':['@5:4']", "'holds':['@2:1']", "inside itself"},
};

START_TEST(each_flaw_is_refused_with_its_cause_and_sizes_no_allocation) {
    enum { MODEST = 1 << 20 };
    for (size_t i = 0; i < COUNT_OF(flaws); i++) {
        memory.peak_bytes = 0;
        kin_status status = load_edited(flaws[i][0], flaws[i][1], true);
        ck_assert_msg(status == KIN_ERR_DAMAGED, "status %d for %s", status, flaws[i][1]);
        ck_assert_msg(memory.peak_bytes < MODEST, "much memory for %s", flaws[i][1]);
        assert_contains(kin_error(world), "save.json:");
        assert_contains(kin_error(world), flaws[i][2]);
        assert_saves_as(text);
    }
}
END_TEST

SUITE("edited", setup, teardown, an_edit_counts_only_if_the_caller_accepts_it,
      a_respelt_number_is_refused_with_the_way_out, what_is_forgiven_in_a_data_file_changes_nothing,
      a_reference_without_its_slot_finds_an_entity_further_down,
      the_last_unique_id_is_given_out_once_and_nothing_wraps,
      each_flaw_is_refused_with_its_cause_and_sizes_no_allocation)
