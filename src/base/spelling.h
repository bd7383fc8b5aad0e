/* Comparing names as a person would: without their letter case and surrounding spaces. Case is
 * known for ASCII, Latin-1, Latin Extended-A, Greek and Cyrillic. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "base/heap.h"

INTERNAL bool spelling_alike(const char *a, const char *b);

/* The same for names that are alike. For a short name in lower case it is hash_string(name, 0). */
INTERNAL uint64_t spelling_hash(const char *name);

enum { SPELLING_MAX_LENGTH = 128, SPELLING_MAX_SLIPS = 3, SPELLING_FAR };

/* A name's characters, in lower case. */
typedef struct spelling {
    uint32_t at[SPELLING_MAX_LENGTH];
    uint32_t length;
    uint64_t present; /* a bit for each character, which others may share */
} spelling;

/* False if the name is too long. */
INTERNAL bool spelling_of(const char *name, spelling *letters);

/* How many characters must be added, dropped, changed or swapped with a neighbour to turn one name
 * into the other. SPELLING_FAR if that is more than `most`, or too many for names so short. */
INTERNAL uint32_t spelling_slips(const spelling *a, const spelling *b, uint32_t most);

#endif
