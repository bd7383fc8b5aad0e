/* Runs the tool in this process, in a scratch folder that holds a small pack, "pack.json", and its
 * save, "game.json". Each run must free all that it allocates. */
#ifndef TESTS_CLI_RUNNING_H
#define TESTS_CLI_RUNNING_H

#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

/* On the level @1 stand the mole @2 and the queen @3, who holds the tonic @4. */
void running_setup(void);
void running_teardown(void);

/* Writes a file, with each ' as a double quote, and returns `name`. */
const char *write_json(const char *name, const char *text);

/* Of the latest run; they last until the next. */
extern char *tool_out, *tool_err;
extern counter tool_memory;

/* Returns the exit status. `words` ends with NULL. */
int tool_status(const char *const *words);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Asserts the status, and returns standard output. */
const char *tool_expect(const char *file, int line, int status, const char *const *words);
#define SUCCEEDS(...) tool_expect(__FILE__, __LINE__, 0, WORDS(__VA_ARGS__))
#define DIFFERS(first, second) tool_expect(__FILE__, __LINE__, 1, WORDS("diff", first, second))

/* Asserts the status, no output and no change to the folder's save; and returns standard error. */
const char *tool_expect_refusal(const char *file, int line, int status, const char *const *words);
#define REFUSED(...) tool_expect_refusal(__FILE__, __LINE__, 1, WORDS(__VA_ARGS__))
#define MISUSED(...) tool_expect_refusal(__FILE__, __LINE__, 2, WORDS(__VA_ARGS__))

/* `show --json` of a target in "game.json". */
#define JSON_OF(target) SUCCEEDS("show", "game.json", target, "--json")

/* For what only a game can do: loads "game.json"; and saves a world, and frees it. */
kin_world *game_open(uint32_t game_version);
void game_close(kin_world *game, const char *path);

#endif
