/* Maps, sets, optionals, variants and dice. Include <kindred.h>, not this file.
 *
 * `T` is the name of a type in KIN_DECLARE's list of types. A map, a set or an optional is a handle
 * of its own type, like a list: it is immutable, it lives in the world until kin_collect() finds it
 * unused, and zero is the empty one. So does a pointer into one. */
#ifndef KINDRED_VALUES_H
#define KINDRED_VALUES_H

#include "inline.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A pointer to the constant value that a map has for `key`, or to the key in a set; or NULL. */
#define kin_lookup(world, map, T, key) kin_lookup_##T##_(world, map, key)

/** kin_lookup() with the key as a data file spells it: text, an enum's value, an id or a number. */
#define kin_lookup_word(world, map, T, word) kin_search_##T##_(world, map, NULL, word)

/** `size_t`: how many keys a map or a set has. */
#define kin_key_count(world, map, T) kin_key_count_##T##_(world, map)

/** Loops over a map or a set in the order of its keys. `entry` is a `const T_entry *`, with a `key`
 *  and, in a map, a `value`. The body may do anything but collect. */
#define KIN_EACH_KEY(world, entry, map, T)                                       \
    for (const T##_entry *entry##_end_ = NULL,                                   \
                         *entry = kin_entries_##T##_(world, map, &entry##_end_); \
         entry != entry##_end_; entry++)

/** `T`: kin_with_key(world, map, T, key, value), or for a set kin_with_key(world, set, T, key), is
 *  the same with that key added or replaced. A value that would be saved as null takes its key out.
 *  On failure, as for a bad enum or handle (KIN_ERR_VALUE), the result is the map as it was. */
#define kin_with_key(world, map, T, ...) kin_with_key_##T##_(world, map, __VA_ARGS__)

/** `T`: the map or set without this key, which it need not have. It fails likewise. */
#define kin_without_key(world, map, T, key) kin_without_key_##T##_(world, map, key)

/** `T`: an optional that holds this value. Zero on failure. */
#define kin_optional_of(world, T, ...) kin_wrap_##T##_(world, __VA_ARGS__)

/** A pointer to the constant value in an optional, or NULL. */
#define kin_optional_get(world, optional, T) kin_unwrap_##T##_(world, optional)

/** `T`: a variant in the case `name`, whose fields are given in braces or as a T_name_fields. */
#define kin_case(T, name, ...) \
    kin_make_##T##_##name##_(KIN_ADDRESS_(T##_##name##_fields, __VA_ARGS__))

/** Throws each die as kin_random() would, and adds the bonus. On failure, as for dice past the
 *  limits (KIN_ERR_VALUE), the result is 0 and the stream is as it was. */
KIN_API int32_t kin_roll_dice(kin_world *world, const char *stream, kin_dice dice);

/* ---- What the macros above call -------------------------------------------------------------- */

#ifdef __GNUC__
#define KIN_RESULT_ KIN_INLINE_ __attribute__((warn_unused_result))
#else
#define KIN_RESULT_ KIN_INLINE_
#endif

/* A handle, with its type's name and the compiler's sizes for its key and its entry. */
typedef struct kin_box_ {
    const char *type;
    size_t key_size, entry_size;
    kin_list entries;
} kin_box_;

KIN_INLINE_ kin_box_ kin_box_of_(const char *type, size_t key_size, size_t entry_size,
                                 uint32_t bits) {
    kin_box_ box = {type, key_size, entry_size, {bits}};
    return box;
}

/* The entry with this key or, if that is NULL, with the key that `word` spells. */
KIN_API const void *kin_box_find_(const kin_world *world, kin_box_ box, const void *key,
                                  const char *word);

/* An optional has no key. With no value, the key goes. */
KIN_API uint32_t kin_box_edit_(kin_world *world, kin_box_ box, const void *key, const void *value);

#ifdef __cplusplus
}
#endif

#endif
