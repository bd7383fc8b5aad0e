#include "save/runs.h"

enum { LETTERS = 26, LONGEST_RUN = 10 + 7 /* digits and letters for 32 bits each */ };

static bool add_run(buffer *text, uint32_t length, uint32_t number) {
    char run[LONGEST_RUN], *end = run + sizeof run, *start = end;
    *--start = (char)('a' + number % LETTERS);
    while (number /= LETTERS) *--start = (char)('A' + number % LETTERS);
    if (length > 1)
        for (; length; length /= 10) *--start = (char)('0' + length % 10);
    return buffer_add(text, start, (size_t)(end - start));
}

bool runs_encode(const uint32_t *numbers, uint32_t count, buffer *text) {
    buffer_cut(text, 0);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && numbers[end] == numbers[start]) end++;
        if (!add_run(text, end - start, numbers[start])) return false;
    }
    return true;
}

/* Reads the digits that count up from `zero`. A value past 32 bits stays past them. */
static uint64_t read_digits(const char **cursor, char zero, int base) {
    uint64_t value = 0;
    for (; **cursor >= zero && **cursor < zero + base; ++*cursor)
        if (value <= UINT32_MAX) value = value * (uint64_t)base + (uint64_t)(**cursor - zero);
    return value;
}

const char *runs_decode(const char *text, uint32_t *numbers, uint32_t count, uint32_t bound) {
    uint32_t filled = 0;
    while (*text) {
        const char *start = text;
        uint64_t length = read_digits(&text, '0', 10);
        if (text == start) length = 1;
        if (length == 0) return "has a run of no cells";

        uint64_t number = read_digits(&text, 'A', LETTERS) * LETTERS;
        if (*text < 'a' || *text > 'z') return "has a run that does not end in a small letter";
        number += (uint64_t)(*text++ - 'a');
        if (number >= bound) return "has a value that is out of range";
        if (length > count - filled) return "has too many cells";
        for (; length; length--) numbers[filled++] = (uint32_t)number;
    }
    return filled < count ? "has too few cells" : NULL;
}
