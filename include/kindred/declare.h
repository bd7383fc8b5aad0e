/* Declaring components, kinds, enums and records in C. Include <kindred.h>, not this file.
 *
 *   #define Mood_VALUES(V)       V(asleep) V(hunting)       (Mood_asleep, Mood_hunting)
 *   #define Dice_FIELDS(F)       F(u8, count) F(u8, sides)
 *   #define Health_FIELDS(F)     F(i32, hp) F(i32, max, "default": 10, "min": 1)
 *   #define Brain_FIELDS(F)      F(enum, mood, Mood)
 *   #define Attack_FIELDS(F)     F(record, dice, Dice) F(array, resist, f32, 3) F(list, tags, text)
 *   #define Flying_FIELDS(F)                                (a tag, whose value is {0})
 *   #define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)
 *
 *   #define COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Flying)
 *   #define KINDS(K)      K(Creature)
 *   #define ENUMS(E)      E(Mood)
 *   #define RECORDS(R)    R(Dice)
 *
 * Options are JSON, as in data files. The element of an array or a list is a plain type, an enum
 * or a record; options other than "default" and "doc" apply to it. List a record after those that
 * it contains.
 */
#ifndef KINDRED_DECLARE_H
#define KINDRED_DECLARE_H

#include "inline.h"

/** KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS), in a header, declares the types, and the enum
 *  kin_kind. The last three lists are optional. */
#define KIN_DECLARE(...) \
    KIN_DECLARE_(__VA_ARGS__, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, ~)

/** KIN_DEFINE(name, the same lists), in one source file, defines `const kin_schema name`. */
#define KIN_DEFINE(name, ...) \
    KIN_DEFINE_(name, __VA_ARGS__, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, ~)

/** Stands for a list that you skip. */
#define KIN_EMPTY_LIST(X)

/** The one built-in component. */
typedef struct Name {
    kin_text text, plural, description;
} Name;

/* ---- The tables that KIN_DEFINE makes -------------------------------------------------------- */

/* A field, an enum's value or a kind's requirement. A list of them ends with one whose `text` is
 * NULL, and whose `size` is that of the whole type. */
typedef struct kin_member_ {
    const char *type; /* a field's first argument */
    const char *text; /* the other arguments, as written */
    size_t offset, size;
} kin_member_;

typedef enum kin_sort_ { KIN_END_, KIN_COMPONENT_, KIN_KIND_, KIN_ENUM_, KIN_RECORD_ } kin_sort_;

typedef struct kin_declaration_ {
    kin_sort_ sort;
    const char *text; /* the name and any options, as written */
    const kin_member_ *(*members)(void);
    uint64_t (*digest)(void); /* of a component or a kind, for its key */
} kin_declaration_;

typedef struct kin_schema {
    int abi_;
    const kin_declaration_ *declarations_;
} kin_schema;

/* ---- The machinery ---------------------------------------------------------------------------
 * A trailing `~` keeps `...` from being empty, which C11 forbids. */
/* clang-format off */

#define KIN_EXPAND_(...) __VA_ARGS__
#define KIN_FIRST_(first, ...) first
#define KIN_SECOND_(...) KIN_SECOND_OF_(__VA_ARGS__)
#define KIN_SECOND_OF_(first, second, ...) second

typedef bool kin_bool_;
typedef int8_t kin_i8_;
typedef int16_t kin_i16_;
typedef int32_t kin_i32_;
typedef int64_t kin_i64_;
typedef uint8_t kin_u8_;
typedef uint16_t kin_u16_;
typedef uint32_t kin_u32_;
typedef uint64_t kin_u64_;
typedef float kin_f32_;
typedef double kin_f64_;
typedef kin_text kin_text_;
typedef kin_text kin_json_;
typedef kin_entity kin_entity_;
typedef kin_proto kin_proto_;
#ifndef __cplusplus
typedef bool kin__Bool_; /* what <stdbool.h> makes of an array's `bool` on its way here */
#endif

#define KIN_MEMBER_(type, ...) KIN_MEMBER_##type##_(__VA_ARGS__, ~)
#define KIN_MEMBER_bool_(name, ...) bool name;
#define KIN_MEMBER_i8_(name, ...) int8_t name;
#define KIN_MEMBER_i16_(name, ...) int16_t name;
#define KIN_MEMBER_i32_(name, ...) int32_t name;
#define KIN_MEMBER_i64_(name, ...) int64_t name;
#define KIN_MEMBER_u8_(name, ...) uint8_t name;
#define KIN_MEMBER_u16_(name, ...) uint16_t name;
#define KIN_MEMBER_u32_(name, ...) uint32_t name;
#define KIN_MEMBER_u64_(name, ...) uint64_t name;
#define KIN_MEMBER_f32_(name, ...) float name;
#define KIN_MEMBER_f64_(name, ...) double name;
#define KIN_MEMBER_text_(name, ...) kin_text name;
#define KIN_MEMBER_json_(name, ...) kin_text name;
#define KIN_MEMBER_entity_(name, ...) kin_entity name;
#define KIN_MEMBER_proto_(name, ...) kin_proto name;
#define KIN_MEMBER_list_(name, E, ...) kin_list name;
#define KIN_MEMBER_enum_(name, T, ...) enum T name;
#define KIN_MEMBER_record_(name, T, ...) struct T name;
#define KIN_MEMBER_array_(name, E, length, ...) kin_##E##_ name[length];

/* C has no empty struct, so one with no fields gets a byte. */
#define KIN_NO_FILLER_(...) ,
#define KIN_STRUCT_(T) \
    typedef struct T { \
        T##_FIELDS(KIN_MEMBER_) \
        KIN_SECOND_(~ T##_FIELDS(KIN_NO_FILLER_), char unused_;, ~) \
    } T; \
    typedef T kin_##T##_;

/* V(asleep) must become Mood_asleep, but V is given only `asleep`. So V is the front half of a
 * call, whose opening parenthesis is held back until the list has supplied the rest. */
#define KIN_NOTHING_()
#define KIN_OPEN_() (
#define KIN_CLOSE_(value) value)
#define KIN_PREFIX_(T) KIN_ENUMERATOR_ KIN_OPEN_ KIN_NOTHING_() () T, KIN_CLOSE_
#define KIN_ENUMERATOR_(T, value) T##_##value,
#define KIN_ENUM_TYPE_(T) \
    typedef enum T { KIN_EXPAND_(T##_VALUES(KIN_PREFIX_(T))) } T; \
    typedef T kin_##T##_;

/* A digest is a function, so that a build which folds nothing has the work in one place. */
#define KIN_DIGEST_(function, X, mix_members) \
    KIN_FOLDED_ uint64_t function(void) { \
        uint64_t kin_sum = kin_mix_32_bytes_(sizeof(X) << 16 | sizeof #X, #X KIN_PADDING_); \
        mix_members \
        return kin_sum; \
    }
#define KIN_MIX_FIELD_(type, ...) KIN_MIX_FIELD_OF_(#type, __VA_ARGS__, ~)
#define KIN_MIX_FIELD_OF_(type, name, ...) kin_sum = kin_mix_8_bytes_(kin_sum, type #name KIN_PADDING_);
#define KIN_MIX_REQUIRED_(T) kin_sum = kin_mix_word_(kin_sum, kin_digest_##T##_());

/* The state and the step of KIN_EACH_AS over X, which needs the components that LIST names. */
#define KIN_LANE_(T) kin_lane_ T##_lane;
#define KIN_ENTER_LANE_(T) kin_lane_enter_(&kin_each->loop, &kin_each->T##_lane, KIN_KEY_(T), sizeof(T));
#define KIN_LANE_VALUE_(T) (const T *)kin_lane_value_(&kin_each->loop, &kin_each->T##_lane, kin_in_run, sizeof(T))
#define KIN_LOOP_(X, lanes, enter_lanes, fill_view) \
    typedef struct kin_each_##X##_ { kin_loop_ loop; lanes } kin_each_##X##_; \
    KIN_INLINE_ kin_each_##X##_ kin_begin_##X##_(const kin_world *kin_from) { \
        kin_each_##X##_ kin_each = KIN_ZERO_; \
        kin_each.loop = kin_loop_begin_(kin_from); \
        return kin_each; \
    } \
    KIN_INLINE_ bool kin_next_##X##_(kin_each_##X##_ *kin_each, kin_entity *kin_found, \
                                     kin_view_##X##_ *kin_view) { \
        bool kin_in_run = kin_run_step_(&kin_each->loop); \
        while (!kin_in_run && !kin_loop_step_(&kin_each->loop)) { \
            if (!kin_loop_enter_(&kin_each->loop)) return false; \
            enter_lanes \
            kin_in_run = kin_run_start_(&kin_each->loop); \
        } \
        *kin_found = kin_loop_entity_(&kin_each->loop); \
        fill_view \
        return true; \
    }

#define KIN_COMPONENT_ID_(...) KIN_COMPONENT_ID_OF_(__VA_ARGS__, ~)
#define KIN_COMPONENT_ID_OF_(T, ...) KIN_ID_##T,
#define KIN_COMPONENT_TYPE_(...) KIN_COMPONENT_TYPE_OF_(__VA_ARGS__, ~)
#define KIN_COMPONENT_TYPE_OF_(T, ...) \
    KIN_STRUCT_(T) KIN_DIGEST_(kin_digest_##T##_, T, T##_FIELDS(KIN_MIX_FIELD_)) KIN_ACCESS_(T)
#define KIN_ACCESS_(T) \
    enum { KIN_TERM_##T = (int)KIN_ID_##T }; \
    KIN_INLINE_ kin_status kin_assign_##T##_(kin_world *kin_in, kin_entity kin_owner, const T *kin_value) { \
        T *kin_own = (T *)kin_claim_(kin_in, kin_owner, KIN_KEY_(T), sizeof(T)); \
        if (kin_own) return *kin_own = *kin_value, KIN_OK; \
        T kin_copy = *kin_value; /* so that the caller's can stay in registers */ \
        return kin_checked_set_(kin_in, kin_owner, KIN_KEY_(T), &kin_copy); \
    } \
    typedef const T *kin_view_##T##_; \
    KIN_LOOP_(T, KIN_LANE_(T), KIN_ENTER_LANE_(T), *kin_view = KIN_LANE_VALUE_(T);)

#define KIN_KIND_ID_(K) KIN_KIND_##K,
#define KIN_VIEW_MEMBER_(T) const struct T *T;
#define KIN_VIEW_FROM_LANE_(T) kin_view->T = KIN_LANE_VALUE_(T);
#define KIN_VIEW_FROM_ENTITY_(T) \
    kin_whole.T = (const T *)kin_get_(kin_from, kin_viewed, KIN_KEY_(T), sizeof(T)); \
    if (!kin_whole.T) return false;
#define KIN_KIND_IF_KEY_(K) if (kin_wanted == KIN_KIND_KEY_(K)) return KIN_KIND_##K;
#define KIN_KIND_TYPE_(K) \
    enum { KIN_TERM_##K = (int)KIN_KIND_BIT_ + (int)KIN_KIND_##K - 1 }; \
    typedef struct K { K##_REQUIRES(KIN_VIEW_MEMBER_) } K; \
    typedef K kin_view_##K##_; \
    KIN_DIGEST_(kin_digest_##K##_, K, K##_REQUIRES(KIN_MIX_REQUIRED_)) \
    KIN_INLINE_ bool kin_as_##K##_(const kin_world *kin_from, kin_entity kin_viewed, K *kin_view) { \
        K kin_whole; \
        K##_REQUIRES(KIN_VIEW_FROM_ENTITY_) \
        *kin_view = kin_whole; \
        return true; \
    } \
    KIN_LOOP_(K, K##_REQUIRES(KIN_LANE_), K##_REQUIRES(KIN_ENTER_LANE_), \
              K##_REQUIRES(KIN_VIEW_FROM_LANE_))

#define KIN_DECLARE_(COMPONENTS, KINDS, ENUMS, RECORDS, ...) \
    enum { KIN_BUILT_IN_ID_ = KIN_ID_Name, COMPONENTS(KIN_COMPONENT_ID_) }; \
    typedef enum kin_kind { KIN_KIND_OTHER, KINDS(KIN_KIND_ID_) } kin_kind; \
    ENUMS(KIN_ENUM_TYPE_) \
    RECORDS(KIN_STRUCT_) \
    COMPONENTS(KIN_COMPONENT_TYPE_) \
    KINDS(KIN_KIND_TYPE_) \
    KIN_FOLDED_ kin_kind kin_kind_with_key_(uint64_t kin_wanted) { \
        (void)kin_wanted; \
        KINDS(KIN_KIND_IF_KEY_) \
        return KIN_KIND_OTHER; \
    }

enum { KIN_ID_Name };
KIN_DIGEST_(kin_digest_Name_, Name, )
KIN_ACCESS_(Name)

/* Each table sits in a function, whose local typedef tells offsetof which struct is meant. */
#define KIN_TABLE_(T, members) \
    static const kin_member_ *kin_members_##T##_(void) { \
        typedef T kin_self; \
        static const kin_member_ kin_table[] = {members {NULL, NULL, 0, sizeof(kin_self)}}; \
        return kin_table; \
    }
#define KIN_FIELD_ROW_(type, ...) \
    {#type, #__VA_ARGS__, offsetof(kin_self, KIN_FIRST_(__VA_ARGS__, ~)), \
     sizeof(((kin_self *)NULL)->KIN_FIRST_(__VA_ARGS__, ~))},
#define KIN_NAME_ROW_(name) {NULL, #name, 0, 0},
#define KIN_RECORD_TABLE_(T) KIN_TABLE_(T, T##_FIELDS(KIN_FIELD_ROW_))
#define KIN_ENUM_TABLE_(T) KIN_TABLE_(T, T##_VALUES(KIN_NAME_ROW_))
#define KIN_KIND_TABLE_(K) KIN_TABLE_(K, K##_REQUIRES(KIN_NAME_ROW_))
#define KIN_COMPONENT_TABLE_(...) KIN_COMPONENT_TABLE_OF_(__VA_ARGS__, ~)
#define KIN_COMPONENT_TABLE_OF_(T, ...) \
    KIN_RECORD_TABLE_(T) KIN_DIGEST_(kin_table_digest_##T##_, T, T##_FIELDS(KIN_MIX_FIELD_))

#define KIN_FUNCTIONS_OF_(T, ...) kin_members_##T##_, kin_table_digest_##T##_
#define KIN_COMPONENT_ROW_(...) {KIN_COMPONENT_, #__VA_ARGS__, KIN_FUNCTIONS_OF_(__VA_ARGS__, ~)},
#define KIN_KIND_ROW_(K) {KIN_KIND_, #K, kin_members_##K##_, kin_digest_##K##_},
#define KIN_ENUM_ROW_(T) {KIN_ENUM_, #T, kin_members_##T##_, NULL},
#define KIN_RECORD_ROW_(T) {KIN_RECORD_, #T, kin_members_##T##_, NULL},

#define KIN_DEFINE_(name, COMPONENTS, KINDS, ENUMS, RECORDS, ...) \
    COMPONENTS(KIN_COMPONENT_TABLE_) \
    KINDS(KIN_KIND_TABLE_) \
    ENUMS(KIN_ENUM_TABLE_) \
    RECORDS(KIN_RECORD_TABLE_) \
    static const kin_declaration_ kin_declarations_##name##_[] = { \
        COMPONENTS(KIN_COMPONENT_ROW_) KINDS(KIN_KIND_ROW_) ENUMS(KIN_ENUM_ROW_) \
        RECORDS(KIN_RECORD_ROW_) {KIN_END_, NULL, NULL, NULL}}; \
    extern const kin_schema name; \
    const kin_schema name = {KIN_ABI_, kin_declarations_##name##_};

/* clang-format on */

#endif
