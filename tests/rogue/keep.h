/* A pack that uses all that entries, tables, maps, looks and layers can say. */
#ifndef TESTS_ROGUE_KEEP_H
#define TESTS_ROGUE_KEEP_H

#include "rogue/stocked.h"

#define KEEP_WITH(prototypes, rest)                                                             \
    "{'components': {'Stats': {'fields': {'power': {'type': 'i8', 'max': 50}, 'luck': 'f32'}}," \
    "  'Ward': {'fields': {'who': 'entity', 'all': {'type': 'list', 'of': 'entity'}}}},"        \
    " 'prototypes': {" prototypes "'floor': {'abstract': true}, 'moss': {'abstract': true},"    \
    "  'rat': {}, 'gem': {}, 'king': {'unique': true, 'Stats': {}},"                            \
    "  'ghost': {'available': false}, 'bag': {'contains': ['gem', 'ghost']}}," rest "}"

#define KEEP_TABLES                                                                              \
    "'layers': {'scent': 'i16', 'seen': 'proto', 'heat': 'f64', 'lit': 'bool'},"                 \
    "'tables': {'ground': {'entries': ['floor', 'moss']}, 'empty': {'entries': []},"             \
    "  'royal': {'entries': ['king', 'ghost']},"                                                 \
    "  'foes': {'entries': [{'table': 'royal', 'weight': 1000000}, 'rat', {'table': 'empty'}]}," \
    "  'curve': {'entries': [{'proto': 'rat', 'weight': [[1, 1], [5, 0]]},"                      \
    "                        {'nothing': true, 'depth': [0, 9]}]},"                              \
    "  'camp': {'all': true, 'entries': [{'proto': 'bag', 'contains': ['rat']}, 'king',"         \
    "    {'proto': 'gem', 'depth': 3, 'count': 200,"                                             \
    "     'Stats': {'power': {'roll': [-2, 1]}, 'luck': {'roll': [0.5, 0.75]}}},"                \
    "    {'proto': 'rat', 'depth': 4, 'count': 200, 'Stats': {'power': {'roll': '2d2+1'}}}]}},"  \
    "'legends': {'old': {'.': 'moss', 'r': ['floor', 'gem']},"                                   \
    "  'cave': {'.': 'floor', 'r': ['floor', 'rat'], '?': {'table': 'ground'},"                  \
    "    'w': ['floor', {'proto': 'rat', 'Ward': {'who': '@boss', 'all': ['@boss']}}]}},"        \
    "'levels': {'den': {'map': ['wB'], 'legends': 'cave',"                                       \
    "                   'legend': {'B': ['moss', {'proto': 'gem', 'label': 'boss'}]}},"          \
    "  'hall': {'map': ['N.r', 'N.?', '..K'], 'legends': ['old', 'cave'],"                       \
    "           'legend': {'N': [null, {'map': 'den'}], 'K': ['floor', 'king']}}}"

static inline void open_keep(void) {
    open_world(7);
    stock(KEEP_WITH("", KEEP_TABLES));
}

static inline kin_entity roll(const char *table, int32_t depth) {
    kin_entity first;
    assert_ok(kin_roll(world, table, depth, (kin_place){0}, &first));
    return first;
}

#endif
