/* Field of view by recursive shadowcasting. Each side compiles a copy of its own, around the two
 * functions that it defines. */
#ifndef BENCH_SHADOWCAST_H
#define BENCH_SHADOWCAST_H

#include "bench/play.h"

static inline bool is_opaque(const dungeon *dungeon, int x, int y);
static inline void mark_seen(dungeon *dungeon, int x, int y);

typedef struct octant {
    spot eye, ahead, across;
} octant;

/* Lights the rows from `row` on, between two slopes, and returns how many cells that is. */
static uint64_t cast_light(dungeon *dungeon, const octant *part, int row, float high, float low) {
    uint64_t lit = 0;
    for (bool blocked = false; row <= RADIUS && !blocked && high > low; row++) {
        for (int column = row; column >= 0; column--) {
            float upper = ((float)column + 0.5F) / ((float)row - 0.5F);
            float lower = ((float)column - 0.5F) / ((float)row + 0.5F);
            if (lower > high) continue;
            if (upper < low) break;
            int x = part->eye.x + row * part->ahead.x + column * part->across.x;
            int y = part->eye.y + row * part->ahead.y + column * part->across.y;
            if (row * row + column * column <= RADIUS * RADIUS) {
                mark_seen(dungeon, x, y);
                lit++;
            }
            bool opaque = is_opaque(dungeon, x, y);
            if (opaque && !blocked) lit += cast_light(dungeon, part, row + 1, high, upper);
            if (opaque) high = lower;
            blocked = opaque;
        }
    }
    return lit;
}

static uint64_t look_from(dungeon *dungeon, const spot eyes[VIEWS]) {
    uint64_t lit = 0;
    for (int i = 0; i < 8 * VIEWS; i++) {
        int ahead = i & 1 ? 1 : -1, across = i & 2 ? 1 : -1;
        octant part = i & 4 ? (octant){eyes[i / 8], {ahead, 0}, {0, across}}
                            : (octant){eyes[i / 8], {0, ahead}, {across, 0}};
        lit += cast_light(dungeon, &part, 1, 1, 0);
    }
    return lit;
}

#endif
