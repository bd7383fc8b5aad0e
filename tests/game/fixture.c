#include "fixture.h"

#include "support/scratch.h"
#include "support/suite.h"

session game;
kin_world *w;

void begin_game(void) {
    static const char *packs[2] = {"data/starter"};
    packs[1] = scratch_write("mod.json", "{}");
    game = (session){.save = scratch_path("save"), .packs = packs, .pack_count = 2};
    reopen();
}

void end_game(void) {
    session_close(&game);
    scratch_remove();
}

void reopen(void) {
    session_close(&game);
    ck_assert_msg(session_open(&game), "%s", game.report);
    w = game.world;
}

void reload_with(const char *mod) {
    scratch_write("mod.json", mod);
    ck_assert_msg(session_reload(&game), "%s", game.report);
}

static kin_entity spawn(const char *id, kin_place at) {
    kin_entity e = kin_spawn_at(w, kin_proto_find(w, id), at);
    ck_assert_msg(e.bits, "%s: %s", id, kin_error(w));
    return e;
}

kin_entity give(const char *id) {
    return spawn(id, (kin_place){.holder = player(w)});
}

kin_entity place(const char *id, int direction) {
    return spawn(id, beside(here(w), direction));
}

void mix(kin_entity e, const char *id) {
    ck_assert_int_eq(kin_mix(w, e, kin_proto_find(w, id), KIN_NO_ENTITY), KIN_OK);
}

const char *last_message(void) {
    kin_list log = this_run(w)->log;
    return kin_string(w, kin_list_items(w, log, Message)[kin_list_count(w, log) - 1].text);
}
