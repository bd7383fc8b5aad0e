/* What KIN_DECLARE makes of fields and named types. Nothing here is interface.
 * A trailing `~` keeps `...` from being empty, which C11 forbids. */
#ifndef KINDRED_GENERATE_TYPES_H
#define KINDRED_GENERATE_TYPES_H

#include "values.h"

/* clang-format off */

#define KIN_EXPAND_(...) __VA_ARGS__
#define KIN_CALL_(macro, ...) macro(__VA_ARGS__)
#define KIN_NONE_(...)
#define KIN_FIRST_(first, ...) first
#define KIN_SECOND_(...) KIN_SECOND_OF_(__VA_ARGS__)
#define KIN_SECOND_OF_(first, second, ...) second

/* V(asleep) must become macro(Mood, asleep), but V is given only `asleep`. So V is the front half
 * of a call, whose opening parenthesis is held back until the list has supplied the rest. */
#define KIN_NOTHING_()
#define KIN_OPEN_() (
#define KIN_CLOSE_(value) value)
#define KIN_BIND_(macro, T) macro KIN_OPEN_ KIN_NOTHING_() () T, KIN_CLOSE_
#define KIN_EACH_NAME_(LIST, macro, T) KIN_EXPAND_(LIST(KIN_BIND_(macro, T)))

/* ---- Fields: the type that a declaration calls X is kin_type_X_ ------------------------------ */

typedef bool kin_type_bool_;
typedef int8_t kin_type_i8_;
typedef int16_t kin_type_i16_;
typedef int32_t kin_type_i32_;
typedef int64_t kin_type_i64_;
typedef uint8_t kin_type_u8_;
typedef uint16_t kin_type_u16_;
typedef uint32_t kin_type_u32_;
typedef uint64_t kin_type_u64_;
typedef float kin_type_f32_;
typedef double kin_type_f64_;
typedef kin_text kin_type_text_;
typedef kin_text kin_type_json_;
typedef kin_entity kin_type_entity_;
typedef kin_proto kin_type_proto_;
typedef kin_dice kin_type_kin_dice_;
typedef kin_text kin_type_kin_table_;
typedef kin_text kin_type_kin_level_;
#ifndef __cplusplus
typedef bool kin_type__Bool_; /* what <stdbool.h> makes of `bool` on its way here */
#endif

/* `dice`, `table` and `level` are the last three, unless the lists have a type of that name. Such
 * a one leaves two commas, and so an empty second argument in place of the typedef. */
#define KIN_OWNS_dice_dice_ , ,
#define KIN_OWNS_table_table_ , ,
#define KIN_OWNS_level_level_ , ,
#define KIN_IF_DICE_(...) KIN_OWNS_(KIN_OWNS_dice_, __VA_ARGS__, ~)
#define KIN_IF_TABLE_(...) KIN_OWNS_(KIN_OWNS_table_, __VA_ARGS__, ~)
#define KIN_IF_LEVEL_(...) KIN_OWNS_(KIN_OWNS_level_, __VA_ARGS__, ~)
#define KIN_IF_DICE_TYPE_(form, ...) KIN_IF_DICE_(__VA_ARGS__)
#define KIN_IF_TABLE_TYPE_(form, ...) KIN_IF_TABLE_(__VA_ARGS__)
#define KIN_IF_LEVEL_TYPE_(form, ...) KIN_IF_LEVEL_(__VA_ARGS__)
#define KIN_OWNS_(prefix, T, ...) prefix##T##_
#define KIN_SPARE_NAME_(IF, built_in, spare, C, E, R, T) \
    KIN_SECOND_(~ C(IF) E(IF) R(IF) T(IF##TYPE_), typedef built_in spare;, ~)
#define KIN_SPARE_NAMES_(C, E, R, T) \
    KIN_SPARE_NAME_(KIN_IF_DICE_, kin_dice, kin_type_dice_, C, E, R, T) \
    KIN_SPARE_NAME_(KIN_IF_TABLE_, kin_text, kin_type_table_, C, E, R, T) \
    KIN_SPARE_NAME_(KIN_IF_LEVEL_, kin_text, kin_type_level_, C, E, R, T)

/* Four forms of field take a type after the name. Any other form is itself the type. */
#define KIN_MEMBER_(form, ...) \
    KIN_SECOND_(KIN_FORM_##form##_, KIN_PLAIN_MEMBER_, ~)(kin_type_##form##_, __VA_ARGS__, ~)
#define KIN_FORM_list_ ~, KIN_LIST_MEMBER_
#define KIN_FORM_array_ ~, KIN_ARRAY_MEMBER_
#define KIN_FORM_enum_ ~, KIN_ENUM_MEMBER_
#define KIN_FORM_record_ ~, KIN_RECORD_MEMBER_
#define KIN_PLAIN_MEMBER_(type, name, ...) type name;
#define KIN_LIST_MEMBER_(unused, name, E, ...) kin_list name;
#define KIN_ARRAY_MEMBER_(unused, name, E, length, ...) kin_type_##E##_ name[length];
#define KIN_ENUM_MEMBER_(unused, name, T, ...) enum T name;
#define KIN_RECORD_MEMBER_(unused, name, T, ...) struct T name;

/* ---- Records, enums and variants ------------------------------------------------------------- */

/* C has no empty struct, so one with no fields gets a byte. */
#define KIN_NO_FILLER_(...) ,
#define KIN_STRUCT_OF_(T, FIELDS) \
    typedef struct T { \
        FIELDS(KIN_MEMBER_) \
        KIN_SECOND_(~ FIELDS(KIN_NO_FILLER_), char unused_;, ~) \
    } T;
#define KIN_STRUCT_(T) KIN_STRUCT_OF_(T, T##_FIELDS) typedef T kin_type_##T##_;

/* In C++ an enum may hold a value that a mod added only if its type is fixed. */
#ifdef __cplusplus
#define KIN_ANY_VALUE_ : int
#else
#define KIN_ANY_VALUE_
#endif

#define KIN_ENUMERATOR_(T, value) T##_##value,
#define KIN_ENUM_OF_(T, range) \
    typedef enum T range { KIN_EACH_NAME_(T##_VALUES, KIN_ENUMERATOR_, T) } T; \
    typedef T kin_type_##T##_;
#define KIN_ENUM_TYPE_(T) KIN_ENUM_OF_(T, )

#define KIN_CASE_STRUCT_(T, name) KIN_STRUCT_OF_(T##_##name##_fields, T##_##name##_FIELDS)
#define KIN_CASE_MEMBER_(T, name) T##_##name##_fields name;
#define KIN_CASE_MAKER_(T, name) \
    KIN_INLINE_ T kin_make_##T##_##name##_(const T##_##name##_fields *kin_fields) { \
        T kin_made; \
        memset(&kin_made, 0, sizeof kin_made); \
        kin_made.tag = T##_##name; \
        kin_made.as.name = *kin_fields; \
        return kin_made; \
    }

/* ---- The list of types: each of these takes one entry ---------------------------------------- */

#define KIN_NAMED_ENUM_(form, T, ...) KIN_ENUM_OF_(T, KIN_ANY_VALUE_)
#define KIN_NAMED_RECORD_(form, T, ...) KIN_STRUCT_(T)
#define KIN_ALIAS_(form, T, ...) typedef KIN_MEMBER_(form, T, __VA_ARGS__) typedef T kin_type_##T##_;
#define KIN_VARIANT_(form, T, ...) \
    typedef enum T##_case { KIN_EACH_NAME_(T##_CASES, KIN_ENUMERATOR_, T) } T##_case; \
    KIN_EACH_NAME_(T##_CASES, KIN_CASE_STRUCT_, T) \
    typedef struct T { \
        T##_case tag; \
        union { KIN_EACH_NAME_(T##_CASES, KIN_CASE_MEMBER_, T) } as; \
    } T; \
    typedef T kin_type_##T##_; \
    KIN_EACH_NAME_(T##_CASES, KIN_CASE_MAKER_, T)

#define KIN_HANDLE_(form, T, ...) typedef struct T { uint32_t bits; } T; typedef T kin_type_##T##_;

/* What a map and a set share. A look-up gives the member `found` of an entry, a `Found`. */
#define KIN_KEYED_(T, Key, Found, found) \
    KIN_INLINE_ const T##_entry *kin_entries_##T##_(const kin_world *kin_in, T kin_box, \
                                                    const T##_entry **kin_end) { \
        kin_list kin_rows = {kin_box.bits}; \
        const T##_entry *kin_first = (const T##_entry *)kin_list_items_(kin_in, kin_rows, sizeof *kin_first); \
        *kin_end = kin_first ? kin_first + kin_list_count(kin_in, kin_rows) : NULL; \
        return kin_first; \
    } \
    KIN_INLINE_ size_t kin_key_count_##T##_(const kin_world *kin_in, T kin_box) { \
        const T##_entry *kin_end, *kin_first = kin_entries_##T##_(kin_in, kin_box, &kin_end); \
        return kin_first ? (size_t)(kin_end - kin_first) : 0; \
    } \
    KIN_INLINE_ const Found *kin_search_##T##_(const kin_world *kin_in, T kin_box, const Key *kin_key, \
                                               const char *kin_word) { \
        const T##_entry *kin_row = (const T##_entry *)kin_box_find_( \
            kin_in, kin_box_of_(#T, sizeof(Key), sizeof *kin_row, kin_box.bits), kin_key, kin_word); \
        return kin_row ? &kin_row->found : NULL; \
    } \
    KIN_INLINE_ const Found *kin_lookup_##T##_(const kin_world *kin_in, T kin_box, Key kin_key) { \
        return kin_search_##T##_(kin_in, kin_box, &kin_key, NULL); \
    } \
    KIN_INLINE_ T kin_edit_##T##_(kin_world *kin_in, T kin_box, Key kin_key, const Found *kin_value) { \
        kin_box.bits = kin_box_edit_( \
            kin_in, kin_box_of_(#T, sizeof(Key), sizeof(T##_entry), kin_box.bits), &kin_key, kin_value); \
        return kin_box; \
    } \
    KIN_RESULT_ T kin_without_key_##T##_(kin_world *kin_in, T kin_box, Key kin_key) { \
        return kin_edit_##T##_(kin_in, kin_box, kin_key, NULL); \
    }
#define KIN_MAP_(form, T, K, V, ...) \
    typedef struct T##_entry { kin_type_##K##_ key; kin_type_##V##_ value; } T##_entry; \
    KIN_KEYED_(T, kin_type_##K##_, kin_type_##V##_, value) \
    KIN_RESULT_ T kin_with_key_##T##_(kin_world *kin_in, T kin_box, kin_type_##K##_ kin_key, \
                                      kin_type_##V##_ kin_value) { \
        return kin_edit_##T##_(kin_in, kin_box, kin_key, &kin_value); \
    }
#define KIN_SET_(form, T, K, ...) \
    typedef struct T##_entry { kin_type_##K##_ key; } T##_entry; \
    KIN_KEYED_(T, kin_type_##K##_, kin_type_##K##_, key) \
    KIN_RESULT_ T kin_with_key_##T##_(kin_world *kin_in, T kin_box, kin_type_##K##_ kin_key) { \
        return kin_edit_##T##_(kin_in, kin_box, kin_key, &kin_key); \
    }
#define KIN_OPTIONAL_(form, T, V, ...) \
    typedef struct T##_entry { kin_type_##V##_ value; } T##_entry; \
    KIN_INLINE_ const kin_type_##V##_ *kin_unwrap_##T##_(const kin_world *kin_in, T kin_box) { \
        kin_list kin_rows = {kin_box.bits}; \
        return (const kin_type_##V##_ *)kin_list_items_(kin_in, kin_rows, sizeof(T##_entry)); \
    } \
    KIN_RESULT_ T kin_wrap_##T##_(kin_world *kin_in, kin_type_##V##_ kin_value) { \
        T kin_box = {kin_box_edit_(kin_in, kin_box_of_(#T, 0, sizeof(T##_entry), 0), NULL, &kin_value)}; \
        return kin_box; \
    }

/* The list is gone through five times, so that types can hold one another through a handle. Each
 * form has a macro for each pass: early, in order, late, and the two of generate_tables.h. */
#define KIN_PASSES_enum_     ~, (KIN_NAMED_ENUM_, KIN_NONE_, KIN_NONE_, KIN_NAMED_ENUM_TABLE_, KIN_NONE_)
#define KIN_PASSES_record_   ~, (KIN_NONE_, KIN_NAMED_RECORD_, KIN_NONE_, KIN_NAMED_RECORD_TABLE_, KIN_NONE_)
#define KIN_PASSES_variant_  ~, (KIN_NONE_, KIN_VARIANT_, KIN_NONE_, KIN_VARIANT_TABLE_, KIN_CASE_ROWS_)
#define KIN_PASSES_map_      ~, (KIN_HANDLE_, KIN_NONE_, KIN_MAP_, KIN_MAP_TABLE_, KIN_NONE_)
#define KIN_PASSES_set_      ~, (KIN_HANDLE_, KIN_NONE_, KIN_SET_, KIN_SET_TABLE_, KIN_NONE_)
#define KIN_PASSES_optional_ ~, (KIN_HANDLE_, KIN_NONE_, KIN_OPTIONAL_, KIN_OPTIONAL_TABLE_, KIN_NONE_)
#define KIN_ALIAS_PASSES_       (KIN_NONE_, KIN_ALIAS_, KIN_NONE_, KIN_ALIAS_TABLE_, KIN_NONE_)

#define KIN_PASS_(pick, ...) KIN_PICK_(pick, KIN_SECOND_(__VA_ARGS__, KIN_ALIAS_PASSES_, ~))
#define KIN_PICK_(pick, passes) pick passes
#define KIN_PASS_1_(a, b, c, d, e) a
#define KIN_PASS_2_(a, b, c, d, e) b
#define KIN_PASS_3_(a, b, c, d, e) c
#define KIN_PASS_4_(a, b, c, d, e) d
#define KIN_PASS_5_(a, b, c, d, e) e
#define KIN_TYPE_EARLY_(form, ...) KIN_PASS_(KIN_PASS_1_, KIN_PASSES_##form##_)(form, __VA_ARGS__, ~)
#define KIN_TYPE_IN_ORDER_(form, ...) KIN_PASS_(KIN_PASS_2_, KIN_PASSES_##form##_)(form, __VA_ARGS__, ~)
#define KIN_TYPE_LATE_(form, ...) KIN_PASS_(KIN_PASS_3_, KIN_PASSES_##form##_)(form, __VA_ARGS__, ~)

/* clang-format on */

#endif
