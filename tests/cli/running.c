#include "running.h"

#include "cli/tool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *tool_out, *tool_err;
counter tool_memory;

static char home[4096];

static const char pack[] =
    "{'components': {'Life': {'fields': {'hp': 'i32', 'max': {'type': 'i32', 'default': 8}}},\n"
    "  'Mind': {'policy': 'copy', 'fields': {'foe': 'entity'}}, 'Digs': {},\n"
    "  'Bite': {'fields': {'dice': {'type': 'record', 'fields': {'n': 'u8', 'sides': 'u8'}},\n"
    "                      'tags': {'type': 'list', 'of': 'text'}}}},\n"
    " 'kinds': {'Beast': {'requires': ['Life']}},\n"
    " 'prototypes': {'rock': {'abstract': true}, 'dirt': {'abstract': true},\n"
    "  'beast': {'abstract': true, 'kind': 'Beast', 'Life': {'hp': 5}, 'Mind': {}},\n"
    "  'royal': {'abstract': true, 'Life': {'max': {'scale': 3}}},\n"
    "  'mole': {'parent': 'beast', 'Name': {'text': 'mole'}, 'Digs': {},\n"
    "           'Bite': {'dice': {'n': 2}, 'tags': ['blunt']}},\n"
    "  'queen': {'parent': 'mole', 'mixins': ['royal'], 'contains': 'tonic', 'Digs': null,\n"
    "            'Life': {'max': {'add': 1}}, 'reset': ['Bite'], 'Bite': {'dice': {'sides': 6}}},\n"
    "  'flask': {'abstract': true}, 'tonic': {'parent': 'flask', 'Name': {'text': 'tonic'}}},\n"
    " 'appearances': {'flasks': {'of': 'flask', 'looks': [{'Name': {'text': 'red flask'}}]}},\n"
    " 'levels': {'burrow': {'map': ['▓▓▓▓▓', '▓m.Q▓', '▓▓▓▓▓'], 'legend': {'▓': 'rock',\n"
    "  '.': 'dirt', 'm': ['dirt', 'mole'], 'Q': ['dirt', {'proto': 'queen', 'label': 'boss'}]}}}}";

const char *write_json(const char *name, const char *text) {
    char *copy = strdup(text);
    ck_assert_ptr_nonnull(copy);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_write(name, copy);
    free(copy);
    return name;
}

void running_setup(void) {
    ck_assert_ptr_nonnull(getcwd(home, sizeof home));
    ck_assert_int_eq(chdir(scratch_folder()), 0);
    SUCCEEDS("new", write_json("pack.json", pack), "-o", "game.json", "--level", "burrow");
}

static void forget_output(void) {
    free(tool_out);
    free(tool_err);
    tool_out = tool_err = NULL;
}

void running_teardown(void) {
    forget_output();
    ck_assert_int_eq(chdir(home), 0);
    scratch_remove();
}

int tool_status(const char *const *words) {
    int count = 0;
    while (words[count]) count++;
    forget_output();
    size_t out_size, err_size;
    FILE *out = open_memstream(&tool_out, &out_size), *err = open_memstream(&tool_err, &err_size);
    ck_assert(out && err);
    int status = tool_run(count, words, out, err, counter_allocator(&tool_memory));
    fclose(out);
    fclose(err);
    ck_assert_uint_eq(tool_memory.live_blocks, 0);
    return status;
}

const char *tool_expect(const char *file, int line, int status, const char *const *words) {
    int found = tool_status(words);
    ck_assert_msg(found == status, "%s:%d: wanted status %d, found %d: %.500s", file, line, status,
                  found, tool_err);
    return tool_out;
}

const char *tool_expect_refusal(const char *file, int line, int status, const char *const *words) {
    const char *before = scratch_read("game.json", NULL);
    size_t files = scratch_count();
    assert_same_text_at(file, line, tool_expect(file, line, status, words), "");
    assert_same_text_at(file, line, scratch_read("game.json", NULL), before);
    ck_assert_msg(scratch_count() == files, "%s:%d: a refused command left a file", file, line);
    return tool_err;
}

kin_world *game_open(uint32_t game_version) {
    kin_world *game = kin_world_new(&(kin_world_desc){.game_version = game_version});
    ck_assert_int_eq(kin_load(game, "game.json"), KIN_OK);
    return game;
}

void game_close(kin_world *game, const char *path) {
    ck_assert_msg(kin_error_status(game) == KIN_OK, "%s", kin_error(game));
    ck_assert_int_eq(kin_save(game, path), KIN_OK);
    kin_world_free(game);
}
