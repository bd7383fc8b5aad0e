/* diff, of two values, whose types may differ: down to each field, key and element. */
#include "cli/diff.h"

#include <string.h>

/* Fills the diff's texts, and returns whether they are equal. */
static bool spell(diff *diff, const kin_value values[SIDES]) {
    EACH_SIDE (side) {
        buffer_cut(&diff->texts[side], 0);
        add_json(diff->viewers[side], values[side], &diff->texts[side]);
    }
    return strcmp(buffer_string(&diff->texts[FIRST]), buffer_string(&diff->texts[SECOND])) == 0;
}

static void compare_values(diff *diff, const kin_value values[SIDES]);

/* Compares the children at these indexes, one of which may be NOT_FOUND. */
static void compare_children(diff *diff, const inside insides[SIDES], uint32_t first,
                             uint32_t second) {
    const uint32_t indexes[SIDES] = {first, second};
    kin_value values[SIDES] = {{0}};
    EACH_SIDE (side)
        if (indexes[side] != NOT_FOUND) values[side] = inside_value(&insides[side], indexes[side]);
    size_t above = diff->path.size;
    int side = first == NOT_FOUND ? SECOND : FIRST;
    add_step(diff->viewers[side], &insides[side], indexes[side], &diff->path);
    compare_values(diff, values);
    buffer_cut(&diff->path, above);
}

/* Fields, a map's keys and a set's elements are paired by the step that leads to them. */
static void compare_by_step(diff *diff, const inside insides[SIDES]) {
    names steps[SIDES] = {{0}};
    arena arena = {0};
    buffer step = {.heap = diff->heap};
    EACH_SIDE (side) {
        for (size_t i = 0; i < insides[side].count && !diff->heap->failed; i++) {
            buffer_cut(&step, 0);
            add_step(diff->viewers[side], &insides[side], i, &step);
            const char *kept = arena_string(diff->heap, &arena, buffer_string(&step));
            if (!diff->heap->failed) names_add(diff->heap, &steps[side], kept);
        }
    }
    for (uint32_t i = 0; i < steps[FIRST].count; i++)
        compare_children(diff, insides, i, names_find(&steps[SECOND], steps[FIRST].at[i]));
    for (uint32_t i = 0; i < steps[SECOND].count; i++)
        if (names_find(&steps[FIRST], steps[SECOND].at[i]) == NOT_FOUND)
            compare_children(diff, insides, NOT_FOUND, i);
    EACH_SIDE (side) names_free(diff->heap, &steps[side]);
    arena_free(diff->heap, &arena);
    buffer_free(&step);
}

static bool same_elements(diff *diff, const inside insides[SIDES], size_t first, size_t second) {
    return spell(diff, (kin_value[]){inside_value(&insides[FIRST], first),
                                     inside_value(&insides[SECOND], second)});
}

/* What two lists begin and end with alike is left out, so that one element more is one line. */
static void compare_by_index(diff *diff, const inside insides[SIDES]) {
    uint32_t start = 0, first = (uint32_t)insides[FIRST].count,
             second = (uint32_t)insides[SECOND].count;
    while (start < first && start < second && same_elements(diff, insides, start, start)) start++;
    while (start < first && start < second && same_elements(diff, insides, first - 1, second - 1))
        first--, second--;
    for (uint32_t i = start; i < first || i < second; i++)
        compare_children(diff, insides, i < first ? i : NOT_FOUND, i < second ? i : NOT_FOUND);
}

static void compare_values(diff *diff, const kin_value values[SIDES]) {
    if (spell(diff, values)) return;
    inside insides[SIDES];
    EACH_SIDE (side) insides[side] = inside_of(diff->viewers[side], values[side]);
    kin_family family = insides[FIRST].family;
    bool same_shape = family == insides[SECOND].family &&
                      (family != KIN_IS_VARIANT ||
                       strcmp(insides[FIRST].case_name, insides[SECOND].case_name) == 0);
    if (!same_shape || (!insides[FIRST].count && !insides[SECOND].count))
        diff_texts(diff, buffer_string(&diff->path));
    else if (family == KIN_IS_LIST || family == KIN_IS_ARRAY)
        compare_by_index(diff, insides);
    else
        compare_by_step(diff, insides);
}

void diff_component(diff *diff, const char *name, const kin_value values[SIDES]) {
    buffer_cut(&diff->path, 0);
    buffer_add_string(&diff->path, name);
    compare_values(diff, values);
}
