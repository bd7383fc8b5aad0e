#include "base/spelling.h"

#include "base/hash.h"
#include "base/utf8.h"

#include <string.h>

/* ---- Letter case ----------------------------------------------------------------------------- */

/* Every `step`th character from `first` to `last` is a capital, whose small letter is as far from
 * `small` as it is from `first`. */
static const struct capitals {
    uint16_t first, last, step, small;
} capitals[] = {
    /* Latin-1 and Latin Extended-A. The Turkish dotted and dotless I stay apart. */
    {0x0c0, 0x0d6, 1, 0x0e0},
    {0x0d8, 0x0de, 1, 0x0f8},
    {0x100, 0x12e, 2, 0x101},
    {0x132, 0x136, 2, 0x133},
    {0x139, 0x147, 2, 0x13a},
    {0x14a, 0x176, 2, 0x14b},
    {0x178, 0x178, 1, 0x0ff},
    {0x179, 0x17d, 2, 0x17a},
    /* Greek. A final sigma counts as a sigma. */
    {0x386, 0x386, 1, 0x3ac},
    {0x388, 0x38a, 1, 0x3ad},
    {0x38c, 0x38c, 1, 0x3cc},
    {0x38e, 0x38f, 1, 0x3cd},
    {0x391, 0x3a1, 1, 0x3b1},
    {0x3a3, 0x3ab, 1, 0x3c3},
    {0x3c2, 0x3c2, 1, 0x3c3},
    /* Cyrillic. */
    {0x400, 0x40f, 1, 0x450},
    {0x410, 0x42f, 1, 0x430},
    {0x460, 0x480, 2, 0x461},
    {0x48a, 0x4be, 2, 0x48b},
    {0x4c0, 0x4c0, 1, 0x4cf},
    {0x4c1, 0x4cd, 2, 0x4c2},
    {0x4d0, 0x52e, 2, 0x4d1},
};

static uint32_t small_letter(uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(capitals) && character >= capitals[i].first; i++) {
        uint32_t offset = character - capitals[i].first;
        if (character <= capitals[i].last && offset % capitals[i].step == 0)
            return capitals[i].small + offset;
    }
    return character;
}

/* What is left of a name to read. */
typedef struct cursor {
    const char *at, *end;
} cursor;

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static cursor trimmed(const char *name) {
    while (is_blank(*name)) name++;
    const char *end = name + strlen(name);
    while (end > name && is_blank(end[-1])) end--;
    return (cursor){name, end};
}

/* An invalid byte reads as a surrogate, which no character is. */
static uint32_t take_beyond_ascii(cursor *text) {
    uint32_t character;
    size_t length = utf8_decode(text->at, (size_t)(text->end - text->at), &character);
    if (length == 0) return 0xdc00U + (unsigned char)*text->at++;
    text->at += length;
    return small_letter(character);
}

static inline uint32_t take_small_letter(cursor *text) {
    uint32_t byte = (unsigned char)*text->at;
    if (byte >= 0x80) return take_beyond_ascii(text);
    text->at++;
    return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

bool spelling_alike(const char *a, const char *b) {
    cursor left = trimmed(a);
    cursor right = trimmed(b);
    while (left.at < left.end && right.at < right.end)
        if (take_small_letter(&left) != take_small_letter(&right)) return false;
    return left.at == left.end && right.at == right.end;
}

uint64_t spelling_hash(const char *name) {
    cursor text = trimmed(name);
    uint64_t hash = 0;
    do {
        char piece[256];
        size_t size = 0;
        while (text.at < text.end && size + 4 <= sizeof piece) {
            uint32_t letter = take_small_letter(&text);
            if (letter < 0x80)
                piece[size++] = (char)letter;
            else
                size += utf8_encode(letter, piece + size);
        }
        hash = hash_bytes(size ? piece : NULL, size, hash);
    } while (text.at < text.end);
    return hash;
}

bool spelling_of(const char *name, spelling *letters) {
    cursor text = trimmed(name);
    uint32_t length = 0;
    uint64_t present = 0;
    while (text.at < text.end && length < SPELLING_MAX_LENGTH) {
        uint32_t letter = take_small_letter(&text);
        letters->at[length++] = letter;
        present |= UINT64_C(1) << letter % 64;
    }
    letters->length = length;
    letters->present = present;
    return text.at == text.end;
}

/* ---- Slips ----------------------------------------------------------------------------------- */

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* With more slips than this, two names are different words. */
static uint32_t slips_allowed(uint32_t length) {
    if (length < 2) return 0;
    if (length < 6) return 1;
    return length < 10 ? 2 : SPELLING_MAX_SLIPS;
}

/* Whether `a` has more than `most` characters that `b` lacks, each of which costs a slip. */
static bool has_too_many_extra(const spelling *a, const spelling *b, uint32_t most) {
    uint64_t extra = a->present & ~b->present;
    for (uint32_t i = 0; i < most; i++) extra &= extra - 1;
    return extra != 0;
}

/* Whether `most` slips turn `a` from `i` on into `b` from `j` on. At the first difference it tries
 * each kind of slip, so it recurses no deeper than `most`. */
static bool within(const spelling *a, uint32_t i, const spelling *b, uint32_t j, uint32_t most) {
    uint32_t shorter = lesser(a->length - i, b->length - j);
    uint32_t longer = (a->length - i) + (b->length - j) - shorter;
    if (longer - shorter > most) return false;

    for (; shorter && a->at[i] == b->at[j]; shorter--) i++, j++;
    if (shorter == 0) return true;
    if (most == 0) return false;

    bool swapped = shorter > 1 && a->at[i] == b->at[j + 1] && a->at[i + 1] == b->at[j];
    return within(a, i + 1, b, j + 1, most - 1) || within(a, i + 1, b, j, most - 1) ||
           within(a, i, b, j + 1, most - 1) || (swapped && within(a, i + 2, b, j + 2, most - 1));
}

uint32_t spelling_slips(const spelling *a, const spelling *b, uint32_t most) {
    most = lesser(most, slips_allowed(a->length > b->length ? a->length : b->length));
    if (has_too_many_extra(a, b, most) || has_too_many_extra(b, a, most)) return SPELLING_FAR;
    if (!within(a, 0, b, 0, most)) return SPELLING_FAR;
    while (most > 0 && within(a, 0, b, 0, most - 1)) most--;
    return most;
}
