#include "store/model_values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

KIN_DEFINE(model_schema, MODEL_COMPONENTS, MODEL_KINDS)

/* clang-format off */
#define FIELD(T, name, sort) {#name, offsetof(T, name), sort}
#define ROW(T, policy, sort) \
    {#T, sizeof(T), policy, FIELDS, \
     {FIELD(T, low, NUMBER), FIELD(T, high, NUMBER), FIELD(T, extra, sort)}}

const model_component model_components[COMPONENTS] = {
    {"Name", sizeof(Name), INHERIT, FIELDS,
     {FIELD(Name, text, TEXT), FIELD(Name, plural, TEXT), FIELD(Name, description, TEXT)}},
    ROW(Health, INHERIT, TEXT), ROW(Armor, INHERIT, LIST),
    ROW(Brain, COPY, NUMBER), ROW(Memory, COPY, LIST),
    ROW(Turn, INSTANCE, TEXT), ROW(Route, INSTANCE, LIST),
    {.name = "Flying", .size = sizeof(Flying)},
    ROW(Shield, INHERIT, NUMBER),
};
/* clang-format on */

bool has_bounds(int component) {
    return component != KIN_ID_Name && component != KIN_ID_Flying;
}

bool out_of_bounds(int component, value found) {
    return has_bounds(component) &&
           (found.fields[HIGH] < HIGH_MIN || found.fields[HIGH] > HIGH_MAX);
}

value default_value(int component) {
    return (value){true, {0, has_bounds(component) ? HIGH_DEFAULT : 0, 0}};
}

bool same_value(value a, value b) {
    return a.present == b.present && memcmp(a.fields, b.fields, sizeof a.fields) == 0;
}

bool requires_component(kin_kind kind, int component) {
    switch (kind) {
    case KIN_KIND_Creature:
        return component == KIN_ID_Name || component == KIN_ID_Health || component == KIN_ID_Brain;
    case KIN_KIND_Gear: return component == KIN_ID_Armor;
    case KIN_KIND_OTHER: break;
    }
    return false;
}

phrase text_for(int32_t number) {
    phrase result = {""};
    if (number) snprintf(result.text, sizeof result.text, "t%d", number);
    return result;
}

phrase json_for(int component, int field, int32_t number) {
    phrase result = {"[]"};
    field_sort sort = model_components[component].fields[field].sort;
    if (sort == NUMBER) snprintf(result.text, sizeof result.text, "%d", number);
    if (sort == TEXT) snprintf(result.text, sizeof result.text, "\"%.20s\"", text_for(number).text);
    if (sort == LIST && number)
        snprintf(result.text, sizeof result.text, "[%d,%d]", number, -number);
    return result;
}

static uint32_t bits_for(kin_world *world, field_sort sort, int32_t number) {
    if (sort == NUMBER) return (uint32_t)number;
    if (sort == TEXT) return kin_text_of(world, text_for(number).text).bits;
    const int32_t items[] = {number, -number};
    return kin_list_of(world, int32_t, items, number ? 2 : 0).bits;
}

any_struct struct_of(kin_world *world, int component, value from) {
    const model_component *type = &model_components[component];
    any_struct result = {.bytes = {0}};
    for (int i = 0; i < type->field_count; i++) {
        uint32_t bits = bits_for(world, type->fields[i].sort, from.fields[i]);
        memcpy(result.bytes + type->fields[i].offset, &bits, sizeof bits);
    }
    return result;
}

static int32_t number_for(const kin_world *world, field_sort sort, uint32_t bits) {
    if (sort == NUMBER || bits == 0) return (int32_t)bits;
    if (sort == TEXT) {
        const char *text = kin_string(world, (kin_text){bits});
        return text[0] == 't' ? (int32_t)strtol(text + 1, NULL, 10) : -1;
    }
    kin_list list = {bits};
    const int32_t *items = kin_list_items(world, list, int32_t);
    return items && kin_list_count(world, list) == 2 && items[1] == -items[0] ? items[0] : -1;
}

value value_at(const kin_world *world, int component, const void *bytes) {
    const model_component *type = &model_components[component];
    value result = {.present = bytes != NULL};
    for (int i = 0; bytes && i < type->field_count; i++) {
        uint32_t bits;
        memcpy(&bits, (const unsigned char *)bytes + type->fields[i].offset, sizeof bits);
        result.fields[i] = number_for(world, type->fields[i].sort, bits);
    }
    return result;
}
