/* The components of the property test, and their values as the model holds them: three numbers,
 * of which some stand for text or lists. */
#ifndef STORE_MODEL_VALUES_H
#define STORE_MODEL_VALUES_H

#include <kindred.h>

#define COMMON_FIELDS(F) F(i32, low) F(i32, high, "default": 10, "min": 1, "max": 99)
#define SMALL_FIELDS(F) COMMON_FIELDS(F) F(text, extra)
#define PLAIN_FIELDS(F) COMMON_FIELDS(F) F(i32, extra)
#define LARGE_FIELDS(F) F(array, ballast, i64, 2) COMMON_FIELDS(F) F(list, extra, i32)

/* A small and a large component for each policy. Brain is as large as a small one can be.
 * It and Shield hold no handles, so that a set of them takes the inline path. */
#define Health_FIELDS(F) SMALL_FIELDS(F)
#define Armor_FIELDS(F) LARGE_FIELDS(F)
#define Brain_FIELDS(F) F(u32, ballast) PLAIN_FIELDS(F)
#define Memory_FIELDS(F) LARGE_FIELDS(F)
#define Turn_FIELDS(F) SMALL_FIELDS(F)
#define Route_FIELDS(F) LARGE_FIELDS(F)
#define Flying_FIELDS(F)
#define Shield_FIELDS(F) PLAIN_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)
#define Gear_REQUIRES(R) R(Armor)

/* clang-format off */
#define MODEL_COMPONENTS(C) \
    C(Health) C(Armor) \
    C(Brain, "policy": "copy") C(Memory, "policy": "copy") \
    C(Turn, "policy": "instance") C(Route, "policy": "instance") \
    C(Flying) C(Shield)
/* clang-format on */
#define MODEL_KINDS(K) K(Creature) K(Gear)
KIN_DECLARE(MODEL_COMPONENTS, MODEL_KINDS)

extern const kin_schema model_schema;

enum { COMPONENTS = KIN_ID_Shield + 1, FIELDS = 3, LOW = 0, HIGH = 1, EXTRA = 2 };
enum { HIGH_DEFAULT = 10, HIGH_MIN = 1, HIGH_MAX = 99, NAME_TEXT = 0, NAME_PLURAL = 1 };

/* What the macros pass for a component, which here is chosen at run time. */
static inline uint64_t key_of(int component) {
    if (component == KIN_ID_Name) return KIN_KEY_(Name);
    return kin_key_from_(model_schema.declarations_[component - 1].digest(), (uint32_t)component);
}

typedef enum model_policy { INHERIT, COPY, INSTANCE } model_policy;
typedef enum field_sort { NUMBER, TEXT, LIST } field_sort;

typedef struct model_component {
    const char *name;
    size_t size;
    model_policy policy;
    int field_count;
    struct model_field {
        const char *name;
        size_t offset;
        field_sort sort;
    } fields[FIELDS];
} model_component;

extern const model_component model_components[COMPONENTS];

/* All zero if it is not present. In a text or a list, 0 stands for the empty one. */
typedef struct value {
    bool present;
    int32_t fields[FIELDS];
} value;

typedef union any_struct {
    Armor largest;
    unsigned char bytes[sizeof(Armor)];
} any_struct;

typedef struct phrase {
    char text[96];
} phrase;

value default_value(int component);
bool same_value(value a, value b);
bool has_bounds(int component);
bool out_of_bounds(int component, value found);
bool requires_component(kin_kind kind, int component);

/* The text that a number stands for; and a field's value as JSON. */
phrase text_for(int32_t number);
phrase json_for(int component, int field, int32_t number);

any_struct struct_of(kin_world *world, int component, value from);

/* `bytes` may be NULL. A text or a list that no number stands for reads as -1. */
value value_at(const kin_world *world, int component, const void *bytes);

#endif
