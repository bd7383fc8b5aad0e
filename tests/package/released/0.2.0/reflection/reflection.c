/* Uses each call of reflect.h as 0.2.0 has it, on a world that data alone declares. */
#include <assert.h>
#include <kindred/reflect.h>
#include <stdio.h>
#include <string.h>

#define OK(call) assert((call) == KIN_OK)
#define SAYS(text, wanted) assert(strcmp(text, wanted) == 0)

static kin_world *w;
static kin_path *health;

static kin_type type_at(const kin_path *path) {
    kin_path_info info;
    OK(kin_path_describe(w, path, &info));
    return info.type;
}

static void names(kin_subject rat) {
    const char *found[4];
    kin_pack_info pack;
    assert(kin_names(w, KIN_ALL_PROTOTYPES, found, 4) == 2 && kin_packs(w, &pack, 1) == 1);
    printf("%s has %s and %s\n", pack.id, found[0], found[1]);
    assert(kin_components_of(w, rat, found, 4) == 2);
    assert(kin_requirements(w, kin_kind_name(w, rat), found, 4) == 1);
    SAYS(found[0], "Health");

    kin_type_info info;
    kin_member members[2];
    kin_type mood = kin_type_find(w, "Mood");
    assert(kin_type_describe(w, mood, &info) && info.family == KIN_IS_ENUM);
    assert(kin_type_members(w, mood, members, 2) == info.member_count);
    SAYS(members[1].name, "angry");
}

static void values(kin_subject rat) {
    kin_path *hp = kin_path_new(w, "Health.hp"), *pace = kin_path_new(w, "Mind.pace");
    kin_path *mood = kin_path_new(w, "Mind.mood"), *haunts = kin_path_new(w, "Mind.haunts");
    int64_t whole;
    double real;
    const char *text;
    assert(kin_path_set_int(w, rat, hp, 100) == KIN_ERR_VALUE);
    OK(kin_path_set_int(w, rat, hp, 6));
    ++*(int32_t *)kin_path_mut(w, rat, hp, type_at(hp));
    assert(kin_path_get_int(w, rat, hp, &whole) == KIN_OK && whole == 7);
    OK(kin_path_set_real(w, rat, pace, 1.5));
    assert(kin_path_get_real(w, rat, pace, &real) == KIN_OK && real == 1.5);
    OK(kin_path_set_text(w, rat, mood, "angry"));
    OK(kin_path_get_text(w, rat, mood, &text));
    SAYS(text, "angry");

    uint32_t set;
    kin_value value = {type_at(haunts), &set};
    const void *rows;
    char json[32];
    OK(kin_value_of_rows(w, value.type, (uint8_t[]){9, 3, 9}, 3, &set));
    OK(kin_path_set(w, rat, haunts, &value));
    OK(kin_path_get(w, rat, haunts, &value));
    assert(kin_value_rows(w, &value, &rows) == 2 && *(const uint8_t *)rows == 3);
    kin_value_json(w, &value, json, sizeof json);
    SAYS(json, "[3,9]");
    kin_path_free(haunts);
}

static void note_event(kin_world *world, kin_subject entity, kin_event event, const kin_value *lost,
                       void *heard) {
    (void)world, (void)entity;
    assert((lost != NULL) == (event == KIN_LOST));
    *(unsigned *)heard |= (unsigned)event;
}

static void components(kin_entity rat) {
    kin_path *mind = kin_path_new(w, "Mind");
    unsigned heard = 0;
    assert(kin_path_ownership(w, rat.bits, mind) == KIN_OWNS_COPY);
    OK(kin_path_watch(w, mind, KIN_GAINED | KIN_CHANGED | KIN_LOST, note_event, &heard));
    OK(kin_path_remove(w, rat.bits, mind));
    assert(kin_removals_of(w, rat.bits, NULL, 0) == 1);
    OK(kin_path_revert(w, rat.bits, mind));
    assert(heard == (KIN_LOST | KIN_GAINED));
    OK(kin_path_watch(w, mind, 0, NULL, NULL));

    int32_t bare;
    OK(kin_mix(w, rat, kin_proto_find(w, "big"), KIN_NO_ENTITY));
    assert(kin_path_bare(w, rat.bits, health, type_at(health), &bare) == KIN_OK && bare == 7);
    kin_part part = {health, {type_at(health), &bare}};
    assert(kin_proto_make(w, "ghost", 0, "Creature", false, &part, 1));
}

static void finding(kin_entity rat) {
    kin_entity level = kin_level_new(w, 2, 2, KIN_NO_PROTO), cheese = kin_create(w);
    kin_subject found;
    kin_reference reference;
    kin_family family;
    size_t count;
    OK(kin_move(w, rat, level, 1, 1));
    OK(kin_put(w, cheese, rat));
    OK(kin_select(w, "Creature !Name", &found, 1, &count));
    assert(count == 1 && found == rat.bits);
    assert(kin_contents(w, rat.bits, &found, 1) == 1 && found == cheese.bits);
    assert(kin_occupants(w, level.bits, 0, 0, 2, 2, &found, 1) == 1 && found == rat.bits);
    OK(kin_path_set_int(w, rat.bits, kin_path_new(w, "Mind.foe"), (int64_t)cheese.bits));
    assert(kin_referrers(w, cheese.bits, &reference, 1) == 1 && reference.entity == rat.bits);
    SAYS(reference.path, "Mind.foe");
    assert(kin_level_layer(w, level.bits, "scent", &family) && family == KIN_IS_U8);
}

int main(void) {
    kin_diagnostic error;
    w = kin_world_new(NULL);
    assert(kin_load_pack(w, "missing.json") != KIN_OK);
    assert(kin_diagnostics(w, KIN_ERRORS, &error, 1) == 1 && error.line == 0);
    SAYS(error.file, "missing.json");

    OK(kin_load_pack(w, "rats.json"));
    health = kin_path_new(w, "Health");
    kin_entity rat = kin_spawn(w, kin_proto_find(w, "rat"));
    names(rat.bits);
    values(rat.bits);
    components(rat);
    finding(rat);
    kin_world_free(w);
}
