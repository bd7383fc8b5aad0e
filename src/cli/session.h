/* One run of the tool. A function here that fails has said why, or has run out of memory. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/commands.h"
#include "cli/listings.h"
#include "cli/printer.h"

typedef struct session {
    heap heap; /* the tool's own: a failure stays set, which in the world's it does not */
    printer out, err;

    const command *command;
    word_vec operands;
    word_vec options[OPTION_TOTAL]; /* each one's values; "" for one that takes none */
    bool misused;                   /* the call is wrong */
    bool warned;                    /* the library has given a warning */

    kin_world *world;
    viewer viewer;       /* of that world */
    const char *written; /* the path of the save that this run wrote, or NULL */
} session;

/* The value of an option, or NULL if it was not given. */
static inline const char *session_option(const session *session, option_id id) {
    return session->options[id].count ? session->options[id].at[0] : NULL;
}

/* These print an error and return false. The second is for a wrong call. */
bool session_fail(session *session, const char *format, ...) PRINTF_LIKE(2);
bool session_misuse(session *session, const char *format, ...) PRINTF_LIKE(2);

/* Prints a warning. False under --strict. */
bool session_warn(session *session, const char *format, ...) PRINTF_LIKE(2);

/* Takes the result of a call on the world, and prints its warnings and errors. False if it failed,
 * or warned under --strict. */
bool session_check(session *session, kin_status status);

/* session_check() for a call that returns an entity. */
bool session_check_entity(session *session, kin_entity entity);

/* Makes `world` from a save, unless that is NULL, and the operands from `first_pack` on. */
bool session_load(session *session, const char *save, uint32_t first_pack, uint64_t seed);

/* All the operands are packs; or the first is a save. */
bool session_load_packs(session *session);
bool session_load_save(session *session);

/* Where a changed save goes: to --output, or else back to the first operand. */
const char *session_destination(const session *session);
bool session_save(session *session);

/* What the tool alone needs to know of the save that a world came from. */
typedef struct save_facts {
    uint64_t next_uid;
    uint32_t game_version;
    bool compressed, in_folder;
    uint32_t sleepers;
} save_facts;

save_facts facts_of(const kin_world *world);

/* A world keeps its warnings until a later call gives any, so they would be shown twice. */
void forget_warnings(kin_world *world);

void session_free(session *session);

#endif
