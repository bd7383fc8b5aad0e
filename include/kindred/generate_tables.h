/* The tables that KIN_DEFINE makes. Nothing here but the name kin_schema is interface. */
#ifndef KINDRED_GENERATE_TABLES_H
#define KINDRED_GENERATE_TABLES_H

#include "generate.h"

/* A field, an enum's value, a variant's case or a kind's requirement. A list of them ends with one
 * whose `text` is NULL, and whose `size` is that of the whole type, or of a handle's entry. */
typedef struct kin_member_ {
    const char *type; /* a field's first argument */
    const char *text; /* the other arguments, as written */
    size_t offset, size;
} kin_member_;

typedef enum kin_sort_ {
    KIN_END_,
    KIN_COMPONENT_,
    KIN_KIND_,
    KIN_ENUM_,
    KIN_RECORD_,
    KIN_TYPE_, /* an entry of TYPES, whose text begins with its form */
    KIN_CASE_, /* these follow their variant, whose members are its tag and then they */
    KIN_BASE_  /* first in a module: `members` gives the base's kin_schema, or NULL */
} kin_sort_;

typedef struct kin_declaration_ {
    kin_sort_ sort;
    const char *text; /* the name and any options, as written */
    const kin_member_ *(*members)(void);
    uint64_t (*digest)(void); /* of a component or a kind, for its key; of a base, its counts */
} kin_declaration_;

typedef struct kin_schema {
    int abi_;
    const kin_declaration_ *declarations_;
} kin_schema;

KIN_INLINE_ uint64_t kin_base_counts_(uint32_t components, uint32_t kinds) {
    return (uint64_t)components << 32 | kinds;
}

KIN_INLINE_ const kin_schema *kin_schema_of_kindred_(void) {
    return NULL;
}

/* clang-format off */

#define KIN_MODULE_(name, base) \
    extern const kin_schema name; \
    KIN_INLINE_ const kin_schema *kin_schema_of_##name##_(void) { return &name; } \
    KIN_FOLDED_ const kin_member_ *kin_base_of_##name##_(void) { \
        return (const kin_member_ *)(const void *)kin_schema_of_##base##_(); \
    } \
    KIN_FOLDED_ uint64_t kin_base_counts_of_##name##_(void) { \
        return kin_base_counts_(kin_last_component_##base##_, kin_last_kind_##base##_); \
    }
#define KIN_BASE_ROW_(name) {KIN_BASE_, #name, kin_base_of_##name##_, kin_base_counts_of_##name##_},

/* Each table sits in a function, whose local typedef tells offsetof which struct is meant. */
#define KIN_TABLE_(T, members) KIN_TABLE_OF_(kin_members_##T##_, T, members)
#define KIN_TABLE_OF_(function, T, ...) \
    static const kin_member_ *function(void) { \
        typedef T kin_self; \
        static const kin_member_ kin_table[] = {__VA_ARGS__ {NULL, NULL, 0, sizeof(kin_self)}}; \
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

#define KIN_PLACE_ROW_(name, member) \
    {NULL, name, offsetof(kin_self, member), sizeof(((kin_self *)NULL)->member)},
#define KIN_CASE_PLACE_ROW_(T, name) KIN_PLACE_ROW_(#name, as.name)
#define KIN_CASE_TABLE_(T, name) KIN_TABLE_(T##_##name##_fields, T##_##name##_FIELDS(KIN_FIELD_ROW_))
#define KIN_VARIANT_TABLE_(form, T, ...) \
    KIN_EACH_NAME_(T##_CASES, KIN_CASE_TABLE_, T) \
    KIN_TABLE_(T, KIN_PLACE_ROW_("tag", tag) KIN_EACH_NAME_(T##_CASES, KIN_CASE_PLACE_ROW_, T))
#define KIN_NAMED_ENUM_TABLE_(form, T, ...) KIN_ENUM_TABLE_(T)
#define KIN_NAMED_RECORD_TABLE_(form, T, ...) KIN_RECORD_TABLE_(T)
#define KIN_ALIAS_TABLE_(form, T, ...) KIN_TABLE_(T, )
#define KIN_MAP_TABLE_(form, T, ...) \
    KIN_TABLE_OF_(kin_members_##T##_, T##_entry, KIN_PLACE_ROW_("key", key) KIN_PLACE_ROW_("value", value))
#define KIN_SET_TABLE_(form, T, ...) KIN_TABLE_OF_(kin_members_##T##_, T##_entry, KIN_PLACE_ROW_("key", key))
#define KIN_OPTIONAL_TABLE_(form, T, ...) \
    KIN_TABLE_OF_(kin_members_##T##_, T##_entry, KIN_PLACE_ROW_("value", value))
#define KIN_TYPE_TABLE_(form, ...) KIN_PASS_(KIN_PASS_4_, KIN_PASSES_##form##_)(form, __VA_ARGS__, ~)

#define KIN_FUNCTIONS_OF_(T, ...) kin_members_##T##_, kin_table_digest_##T##_
#define KIN_COMPONENT_ROW_(...) {KIN_COMPONENT_, #__VA_ARGS__, KIN_FUNCTIONS_OF_(__VA_ARGS__, ~)},
#define KIN_KIND_ROW_(K) {KIN_KIND_, #K, kin_members_##K##_, kin_digest_##K##_},
#define KIN_ENUM_ROW_(T) {KIN_ENUM_, #T, kin_members_##T##_, NULL},
#define KIN_RECORD_ROW_(T) {KIN_RECORD_, #T, kin_members_##T##_, NULL},
#define KIN_CASE_ROW_(T, name) {KIN_CASE_, #name, kin_members_##T##_##name##_fields_, NULL},
#define KIN_CASE_ROWS_(form, T, ...) KIN_EACH_NAME_(T##_CASES, KIN_CASE_ROW_, T)
#define KIN_MEMBERS_OF_(T, ...) kin_members_##T##_
#define KIN_TYPE_ROW_(form, ...) \
    {KIN_TYPE_, #form ", " #__VA_ARGS__, KIN_MEMBERS_OF_(__VA_ARGS__, ~), NULL}, \
    KIN_PASS_(KIN_PASS_5_, KIN_PASSES_##form##_)(form, __VA_ARGS__, ~)

#define KIN_DEFINE_(name, FIRST_ROW, COMPONENTS, KINDS, ENUMS, RECORDS, TYPES, ...) \
    COMPONENTS(KIN_COMPONENT_TABLE_) \
    KINDS(KIN_KIND_TABLE_) \
    ENUMS(KIN_ENUM_TABLE_) \
    RECORDS(KIN_RECORD_TABLE_) \
    TYPES(KIN_TYPE_TABLE_) \
    static const kin_declaration_ kin_declarations_##name##_[] = { \
        FIRST_ROW(name) COMPONENTS(KIN_COMPONENT_ROW_) KINDS(KIN_KIND_ROW_) ENUMS(KIN_ENUM_ROW_) \
        RECORDS(KIN_RECORD_ROW_) TYPES(KIN_TYPE_ROW_) {KIN_END_, NULL, NULL, NULL}}; \
    extern const kin_schema name; \
    const kin_schema name = {KIN_ABI_, kin_declarations_##name##_};

/* clang-format on */

#endif
