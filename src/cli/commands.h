/* The tables of commands and options, which drive both parsing and help. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "base/heap.h"

/* In the order of a synopsis. */
typedef enum option_id {
    OPTION_ID,
    OPTION_TABLE,
    OPTION_DEPTH,
    OPTION_DOT,
    OPTION_JSON,
    OPTION_SEED,
    OPTION_LEVEL,
    OPTION_EACH,
    OPTION_COUNT,
    OPTION_IN,
    OPTION_AT,
    OPTION_SOURCE,
    OPTION_DRY_RUN,
    OPTION_COMPRESS,
    OPTION_FOLDER,
    OPTION_OUTPUT,
    OPTION_ACCEPT_EDITS,
    OPTION_ACCEPT_LOSS,
    OPTION_STRICT,
    OPTION_HELP,
    OPTION_TOTAL
} option_id;

#define OPTION_BIT(id) ((uint32_t)1 << (id))

typedef struct option {
    const char *name;
    const char *help;
    const char *value; /* what a synopsis calls its value; NULL if it takes none */
    char letter;       /* of its short form, or 0 */
    bool repeats;
} option;

extern const option option_table[OPTION_TOTAL];

typedef enum command_group { GROUP_PACKS, GROUP_READING, GROUP_CHANGING } command_group;

struct session;

/* False after a failure, which has been reported, or if the command's answer is "no". */
typedef bool command_fn(struct session *session);

typedef struct command {
    const char *name;
    command_fn *run;
    command_group group;
    /* Such as "SAVE [TARGET]". The parser goes by it: a word in brackets may be left out, and one
     * that ends in "..." may be repeated. */
    const char *operands;
    uint32_t required, optional; /* OPTION_BITs, beyond those that its group has */
    const char *summary, *details, *example;
} command;

extern const command command_table[];
extern const uint32_t command_count;

/* The OPTION_BITs of all that a command takes. */
uint32_t command_options(const command *command);

command_fn run_check, run_resolve, run_explain, run_tree, run_odds, run_schema, run_new;
command_fn run_show, run_peek, run_verify, run_convert, run_diff, run_inspect;
command_fn run_spawn, run_set, run_remove, run_revert, run_destroy, run_sleep, run_wake, run_export,
    run_import, run_move;
command_fn run_mix, run_unmix, run_reveal;
command_fn run_rename, run_call, run_identify, run_upgrade;

#endif
