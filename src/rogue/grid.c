#include "rogue/grid.h"

#include <string.h>

_Static_assert(KIN_MAX_LEVEL_SIDE <= 1 << 3 * GRID_TIERS, "the top tier must fit in one word");

grid *grid_new(heap *heap, uint32_t width, uint32_t height, const char *map) {
    size_t area = (size_t)width * height, map_size = strlen(map) + 1;

    /* Each tier has one bit more, so that a search may start just past its end. */
    size_t words[GRID_TIERS], word_count = 0;
    for (size_t tier = 0; tier < GRID_TIERS; tier++) {
        words[tier] = (tier ? words[tier - 1] : area) / 64 + 1;
        word_count += words[tier];
    }

    size_t cell_size = sizeof(kin_proto) + sizeof(uint32_t) + sizeof(uint8_t);
    size_t header_words = sizeof(grid) / sizeof(uint64_t) + 1;
    size_t size = (header_words + word_count) * sizeof(uint64_t) + area * cell_size + map_size;
    void *block = heap_new(heap, 1, size);
    if (!block) return NULL;

    grid *made = block;
    made->width = width;
    made->height = height;
    uint64_t *word = (uint64_t *)block + header_words;
    for (size_t tier = 0; tier < GRID_TIERS; tier++) {
        made->occupied[tier] = word;
        word += words[tier];
    }
    made->terrain = (void *)word;
    made->heads = (void *)(made->terrain + area);
    made->bits = (void *)(made->heads + area);
    made->map = memcpy(made->bits + area, map, map_size);
    return made;
}

/* What lies in the copy where `array` does in the original. */
static void *same_array(grid *copy, const grid *original, const void *array) {
    return (char *)copy + ((const char *)array - (const char *)original);
}

grid *grid_duplicate(heap *heap, const grid *original) {
    const char *end = original->map + strlen(original->map) + 1;
    grid *copy = heap_copy(heap, original, (size_t)(end - (const char *)original), 1);
    if (!copy) return NULL;
    for (size_t tier = 0; tier < GRID_TIERS; tier++)
        copy->occupied[tier] = same_array(copy, original, original->occupied[tier]);
    copy->terrain = same_array(copy, original, original->terrain);
    copy->heads = same_array(copy, original, original->heads);
    copy->bits = same_array(copy, original, original->bits);
    copy->map = same_array(copy, original, original->map);
    return copy;
}

void grid_set_head(grid *grid, uint32_t cell, uint32_t head) {
    grid->heads[cell] = head;
    for (uint32_t tier = 0, at = cell; tier < GRID_TIERS; tier++, at /= 64) {
        uint64_t *word = &grid->occupied[tier][at / 64], bit = (uint64_t)1 << at % 64;
        bool others = *word & ~bit;
        *word = head ? *word | bit : *word & ~bit;
        if (others) break;
    }
}

uint32_t grid_next_occupied(const grid *grid, uint32_t from) {
    size_t at = from;
    for (size_t tier = 0; tier < GRID_TIERS; tier++, at = at / 64 + 1) {
        uint64_t rest = grid->occupied[tier][at / 64] >> at % 64;
        if (!rest) continue;
        at += kin_lowest_bit_(rest);
        for (; tier > 0; tier--) at = at * 64 + kin_lowest_bit_(grid->occupied[tier - 1][at]);
        return (uint32_t)at;
    }
    return NOT_FOUND;
}
