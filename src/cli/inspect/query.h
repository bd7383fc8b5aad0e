/* What a search finds: part of a name, a prototype's id or a label in any letter case, or all of
 * "@17" or of a component's name. */
#ifndef CLI_INSPECT_QUERY_H
#define CLI_INSPECT_QUERY_H

#include "cli/listings.h"

/* It lasts while the world and the text are unchanged. */
typedef struct query {
    const kin_world *world;
    const label_index *labels;
    const char *text;
    uint64_t uid;              /* or 0 */
    const kin_path *component; /* or NULL */

    /* Many entities share few names and ids, so the verdicts on those are kept, by address. */
    struct query_verdict {
        const char *on;
        bool found;
    } verdicts[1021];
} query;

query query_of(viewer *viewer, const label_index *labels, const char *text);
bool query_matches(query *query, kin_subject subject);

#endif
