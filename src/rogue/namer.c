#include "rogue/namer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Words get fewer syllables if they would outnumber LARGEST_VOCABULARY. */
enum { MOST_SYLLABLES = 3, LARGEST_VOCABULARY = 65536 };

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_distinct(namer *namer) {
    const char **words = namer->vocabulary.at;
    if (!words) return;
    qsort(words, namer->vocabulary.count, sizeof *words, compare_words);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < namer->vocabulary.count; i++)
        if (!kept || strcmp(words[i], words[kept - 1]) != 0) words[kept++] = words[i];
    namer->vocabulary.count = kept;
}

/* Adds each word from `first` on with each syllable after it. The syllables are the first words. */
static bool lengthen(namer *namer, uint32_t first, uint32_t syllables) {
    for (uint32_t stem = first, end = namer->vocabulary.count; stem < end; stem++) {
        for (uint32_t last = 0; last < syllables; last++) {
            char word[MOST_SYLLABLES * MAX_SYLLABLE_SIZE + 1];
            snprintf(word, sizeof word, "%s%s", namer->vocabulary.at[stem],
                     namer->vocabulary.at[last]);
            const char *copy = arena_string(namer->heap, &namer->arena, word);
            if (!copy || !vec_push(namer->heap, &namer->vocabulary, copy)) return false;
        }
    }
    return true;
}

static bool build_vocabulary(namer *namer) {
    VEC_EACH (const kin_text, syllable, &namer->recipe->syllables)
        if (!vec_push(namer->heap, &namer->vocabulary, interned_string(namer->interner, *syllable)))
            return false;
    sort_distinct(namer);

    uint32_t syllables = namer->vocabulary.count, longest = 0; /* where the longest words start */
    for (int length = 2; length <= MOST_SYLLABLES; length++) {
        uint32_t count = namer->vocabulary.count;
        if (count + (uint64_t)(count - longest) * syllables > LARGEST_VOCABULARY) break;
        if (!lengthen(namer, longest, syllables)) return false;
        longest = count;
    }
    sort_distinct(namer); /* "A" + "AB" is "AA" + "B" */

    uint64_t words = namer->vocabulary.count;
    if (!words) return false;
    namer->possible = 1;
    for (uint32_t i = 0; i < namer->recipe->words; i++)
        namer->possible =
            namer->possible > UINT64_MAX / words ? UINT64_MAX : namer->possible * words;
    return true;
}

static bool draw_label(const namer *namer, stream *dice, buffer *label) {
    buffer_cut(label, 0);
    for (uint32_t i = 0; i < namer->recipe->words; i++) {
        const char *word = namer->vocabulary.at[stream_below(dice, namer->vocabulary.count)];
        if (!buffer_printf(label, "%s%s", i ? " " : "", word)) return false;
    }
    return true;
}

/* The pattern, with the label in place of each {}. */
static kin_text fill_pattern(const namer *namer, kin_text pattern, const buffer *label) {
    buffer out = {.heap = namer->heap};
    const char *rest = interned_string(namer->interner, pattern);
    for (const char *gap = strstr(rest, "{}"); gap; gap = strstr(rest, "{}")) {
        buffer_add(&out, rest, (size_t)(gap - rest));
        buffer_add(&out, label->bytes, label->size);
        rest = gap + 2;
    }
    buffer_add_string(&out, rest);
    kin_text text = intern_text(namer->interner, buffer_string(&out), out.size);
    buffer_free(&out);
    return text;
}

bool namer_next(namer *namer, stream *dice, Name *name) {
    if (!namer->recipe->words || (!namer->possible && !build_vocabulary(namer))) return false;
    buffer label = {.heap = namer->heap};
    bool found = false;
    while (!found && namer->given.count < namer->possible && draw_label(namer, dice, &label)) {
        *name = (Name){.text = fill_pattern(namer, namer->recipe->text, &label),
                       .plural = fill_pattern(namer, namer->recipe->plural, &label)};
        if (namer->heap->failed) break;
        found = hashmap_get(&namer->given, name->text.bits) == NOT_FOUND;
    }
    buffer_free(&label);
    return found && hashmap_put(namer->heap, &namer->given, name->text.bits, 0);
}

void namer_free(namer *namer) {
    vec_free(namer->heap, &namer->vocabulary);
    hashmap_free(namer->heap, &namer->given);
    arena_free(namer->heap, &namer->arena);
}
