/* What a search finds: part of a name, a prototype's id or a label in any letter case, or all of
 * "@17" or of a component's name. */
#ifndef CLI_INSPECT_QUERY_H
#define CLI_INSPECT_QUERY_H

#include "rogue/state.h"

/* It lasts while the world and the text are unchanged. */
typedef struct query {
    const state *state;
    const char *text;
    uint64_t uid;       /* or 0 */
    uint32_t component; /* or NOT_FOUND */

    /* Many entities share few names and ids, so the verdicts on those are kept, by address. */
    struct query_verdict {
        const char *on;
        bool found;
    } verdicts[1021];
} query;

query query_of(const state *state, const char *text);

bool query_matches_prototype(query *query, uint32_t number);
bool query_matches_entity(query *query, uint32_t slot);

#endif
