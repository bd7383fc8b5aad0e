/* Handles, statuses and limits. Include <kindred.h>, not this file. */
#ifndef KINDRED_TYPES_H
#define KINDRED_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Define KIN_BUILD_DLL to compile the library as a DLL. A program that uses one defines nothing. */
#if defined _WIN32 && defined KIN_BUILD_DLL
#define KIN_API __declspec(dllexport)
#elif defined __GNUC__ && !defined _WIN32
#define KIN_API __attribute__((visibility("default")))
#else
#define KIN_API
#endif

#if defined __GNUC__ || defined __clang__
#define KIN_INLINE_ static inline __attribute__((always_inline, unused))
#define KIN_FOLDED_ static inline __attribute__((const, unused))
#define KIN_PURE_ __attribute__((pure))
#else
#define KIN_FOLDED_ static inline
#define KIN_INLINE_ static inline
#define KIN_PURE_
#endif

typedef struct kin_world kin_world;

/** A 40-bit unique id, never reused, above a 24-bit slot, which is. Zero is no entity. */
typedef struct kin_entity {
    uint64_t bits;
} kin_entity;

/** Zero is no prototype. */
typedef struct kin_proto {
    uint32_t bits;
} kin_proto;

/** Zero is "". */
typedef struct kin_text {
    uint32_t bits;
} kin_text;

/** Zero is the empty list. */
typedef struct kin_list {
    uint32_t bits;
} kin_list;

/** `count` dice of `sides` sides, and a bonus: "2d6+1" is {2, 6, 1}. */
typedef struct kin_dice {
    int32_t count, sides, bonus;
} kin_dice;

#ifdef __cplusplus
#define KIN_NO_ENTITY (kin_entity{0})
#define KIN_NO_PROTO (kin_proto{0})
#else
#define KIN_NO_ENTITY ((kin_entity){0})
#define KIN_NO_PROTO ((kin_proto){0})
#endif

#define KIN_SLOT_BITS_ 24
#define KIN_SLOT_MASK_ 0xffffffU

KIN_INLINE_ uint64_t kin_uid(kin_entity entity) {
    return entity.bits >> KIN_SLOT_BITS_;
}

KIN_INLINE_ uint32_t kin_slot(kin_entity entity) {
    return (uint32_t)(entity.bits & KIN_SLOT_MASK_);
}

/** Whether two handles are the same. kin_equal() compares what they stand for. */
KIN_INLINE_ bool kin_same(kin_entity a, kin_entity b) {
    return a.bits == b.bits;
}

KIN_INLINE_ bool kin_proto_same(kin_proto a, kin_proto b) {
    return a.bits == b.bits;
}

/** A later release may add to these. */
typedef enum kin_status {
    KIN_OK,
    KIN_ERR_MEMORY,    /* an allocation failed */
    KIN_ERR_DEAD,      /* a zero, stale or forged handle */
    KIN_ERR_NOT_FOUND, /* no such id, component, field or file */
    KIN_ERR_VALUE,     /* an argument or a value is malformed or out of range */
    KIN_ERR_ABSTRACT,  /* the prototype cannot have entities */
    KIN_ERR_KIND,      /* the change would break a kind */
    KIN_ERR_CYCLE,     /* something would inherit from, or lie inside, itself */
    KIN_ERR_LIMIT,     /* past one of the limits below */
    KIN_ERR_BUSY,      /* not allowed inside a callback */
    KIN_ERR_SCHEMA,    /* the C declarations have errors, or are not this world's */
    KIN_ERR_DATA,      /* a pack has errors, or a save cannot be carried over to it */
    KIN_ERR_IO,        /* a read or a write failed */
    KIN_ERR_DAMAGED,   /* the save is cut, altered or not a save */
    KIN_ERR_VERSION    /* a newer format or game version, or zstd in a build without it */
} kin_status;

/* Limits. A later release may raise them. */
#define KIN_MAX_ENTITIES 16777216    /* alive at once */
#define KIN_MAX_PROTOTYPES 1000000   /* in one world */
#define KIN_MAX_COMPONENTS 4096      /* types in one world; the same for kinds */
#define KIN_MAX_FIELDS 1024          /* in one component, those of its records included */
#define KIN_MAX_COMPONENT_SIZE 65536 /* bytes */
#define KIN_MAX_TYPE_DEPTH 12        /* records, arrays and lists inside one another */
#define KIN_MAX_VALUE_DEPTH 54       /* objects, lists and optionals in one value */
#define KIN_MAX_DICE 1000
#define KIN_MAX_DICE_SIDES 1000000
#define KIN_MAX_DICE_BONUS 1000000000 /* either way */
#define KIN_MAX_JSON_DEPTH 32         /* nesting in a `json` field */
#define KIN_MAX_ID 1024               /* bytes in an id, a label or a name in the schema */
#define KIN_MAX_TEXT 1048576          /* bytes */
#define KIN_MAX_LIST 1048576          /* elements */
#define KIN_MAX_LIST_SIZE 67108864    /* bytes */
#define KIN_MAX_LEVEL_SIDE 4096       /* cells */
#define KIN_MAX_CELLS 67108864        /* in all the levels of one world */
#define KIN_MAX_LAYER_SIZE 1073741824 /* bytes in all the layers of one world */
#define KIN_MAX_SPAWN 1000000         /* entities and table rolls from one kit, table or map */
#define KIN_MAX_SUMMARY 4096          /* bytes in a save's summary */
#define KIN_MAX_BACKUPS 99            /* of one save */
#define KIN_MAX_EXPANSION 268435456   /* bytes of values from packs, and 32 for each of theirs */
#define KIN_MAX_FILE_SIZE 268435456   /* bytes in a data file, or in one record of a save */

#endif
