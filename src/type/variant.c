/* Variants: the number of a case, and then that case's record.
 *
 * An edit with no tag is for whichever case it finds, which is not known as it is read. So it is
 * read once for each case that could take it, and the MERGE holds those as alternatives. */
#include "base/spelling.h"
#include "type/record.h"

#include <inttypes.h>
#include <stdio.h>

static children variant_children(const interner *interner, const type *type, const void *value) {
    (void)interner;
    bool sound = load_u32(value) < type->field_count;
    return (children){value, &type->fields[sound ? load_u32(value) : 0], 1, sound, type->size};
}

/* Makes a variant this case, with its defaults, and returns its record. */
static void *choose_case(const type *type, uint32_t number, void *value) {
    const field *chosen = &type->fields[number];
    memset(value, 0, type->size);
    store_u32(value, number);
    return memcpy((char *)value + chosen->offset, chosen->type->initial, chosen->type->size);
}

static bool has_key(const names *set, const char *key) {
    return names_find(set, key) != NOT_FOUND || names_find_loosely(set, key) != NOT_FOUND;
}

static bool any_case_has(const type *type, const char *key) {
    for (uint32_t i = 0; i < type->field_count; i++)
        if (names_find(&type->fields[i].type->names, key) != NOT_FOUND) return true;
    return false;
}

/* The node that names the case, or NULL. The tag may be loosely spelt, unless a field is so. */
static const json_node *find_tag(const type *type, const json_node *node) {
    if (json_type_of(node) != JSON_OBJECT) return json_string_of(node) ? node : NULL;
    JSON_EACH (member, node)
        if (strcmp(json_key_of(member), type->tag_key) == 0) return member;
    const names tag = {.at = (const char **)&type->tag_key, .count = 1};
    JSON_EACH (member, node)
        if (has_key(&tag, json_key_of(member)) && !any_case_has(type, json_key_of(member)))
            return member;
    return NULL;
}

/* Reports a member that names a case under some other key than the tag, if there is one. */
static NOINLINE bool has_wrong_tag(reading *reading, const json_node *object, const type *type,
                                   const trail *at) {
    JSON_EACH (member, object) {
        const char *key = json_key_of(member), *name = json_string_of(member);
        if (name && names_find(&type->names, name) != NOT_FOUND && !is_comment_key(key) &&
            !any_case_has(type, key))
            return !reading_error(reading, reading_key_at(reading, member),
                                  "%s has no field \"%s\"; did you mean \"%s\"?",
                                  trail_spell(at).text, key, type->tag_key);
    }
    return false;
}

static COLD bool needs_tag(reading *reading, const json_node *node, const type *type,
                           const trail *at) {
    char wanted[200];
    snprintf(wanted, sizeof wanted, "a case, such as {\"%.60s\": \"%.60s\", ...}", type->tag_key,
             type->names.at[0]);
    if (json_type_of(node) != JSON_OBJECT) return value_unwanted(reading, node, at, wanted);
    return reading_error(reading, reading_at(reading, node), "%s: wanted %s, found no \"%s\"",
                         trail_spell(at).text, wanted, type->tag_key);
}

static bool read_variant(reading *reading, const json_node *node, const type *type, const trail *at,
                         void *value) {
    const json_node *tag = find_tag(type, node);
    uint32_t number = load_u32(value);
    if (!tag && json_type_of(node) == JSON_OBJECT && has_wrong_tag(reading, node, type, at))
        return false;
    if (!tag && (json_type_of(node) != JSON_OBJECT || at->sort == TRAIL_TO_INDEX))
        return needs_tag(reading, node, type, at);
    if (tag && tag != node && strcmp(json_key_of(tag), type->tag_key) != 0)
        reading_warning(reading, reading_key_at(reading, tag), "taking \"%s\" as \"%s\"",
                        json_key_of(tag), type->tag_key);
    if (tag) {
        const char *name = json_string_of(tag);
        if (!name) return needs_tag(reading, tag, type, at);
        number = names_find(&type->names, name);
        if (number == NOT_FOUND &&
            !reading_near_name(reading, name, reading_at(reading, tag), type, at, "case", &number))
            return false;
        choose_case(type, number, value);
    }
    if (!reading_descend(reading, node, at, 1)) return false;
    const field *chosen = &type->fields[number];
    bool ok = record_read(reading, node, tag, chosen->type, at, tag != NULL,
                          (char *)value + chosen->offset);
    reading->depth--;
    return ok;
}

static void write_variant(writing *writing, const type *type, const void *value) {
    children within = variant_children(NULL, type, value);
    if (!within.rows) {
        json_null(writing->json);
        return;
    }
    json_begin_object(writing->json);
    json_key(writing->json, type->tag_key);
    json_string(writing->json, type->names.at[load_u32(value)]);
    record_write_fields(writing, within.fields->type, child_at(within, 0, within.fields));
    json_end_object(writing->json);
}

static const char *spell_case(const value_context *context, const type *type, const void *value,
                              short_text *space) {
    (void)context, (void)space;
    return load_u32(value) < type->field_count ? type->names.at[load_u32(value)] : NULL;
}

static bool check_variant(const value_context *context, const type *type, const void *value,
                          const trail *at, message *why) {
    (void)context;
    return load_u32(value) < type->field_count ||
           trail_message(why, at, "wanted a case below %" PRIu32 ", found %" PRIu32,
                         type->field_count, load_u32(value));
}

/* An enum's value becomes the case of that name. */
static bool convert_variant(converter *converter, const conversion *plan, const void *old,
                            void *value) {
    if (!plan->numbers) return conversion_refuse_unrelated(converter, plan, old);
    uint32_t number = load_u32(old);
    if (number >= plan->from->names.count) return conversion_refuse_wild(converter, plan);
    if (plan->numbers[number] == NOT_FOUND)
        return conversion_refuse_name(converter, plan, plan->from->names.at[number]);
    void *record = choose_case(plan->to, plan->numbers[number], value);
    return plan->from->tag == TYPE_ENUM ||
           value_convert(converter, plan->within[number],
                         (const char *)old + plan->from->fields[number].offset, record);
}

/* ---- Edits ----------------------------------------------------------------------------------- */

/* How many of the object's keys the case lacks. */
static uint32_t count_strangers(const type *record, const json_node *object) {
    uint32_t count = 0;
    JSON_EACH (member, object)
        count +=
            !is_comment_key(json_key_of(member)) && !has_key(&record->names, json_key_of(member));
    return count;
}

/* How many slips of spelling part the object's keys from the case's fields. */
static COLD uint32_t count_slips(const type *record, const json_node *object) {
    uint32_t count = 0;
    spelling key, name;
    JSON_EACH (member, object) {
        uint32_t fewest = SPELLING_FAR;
        bool spelt = !is_comment_key(json_key_of(member)) && spelling_of(json_key_of(member), &key);
        for (uint32_t i = 0; spelt && i < record->field_count; i++) {
            uint32_t slips = spelling_of(record->names.at[i], &name)
                                 ? spelling_slips(&key, &name, SPELLING_MAX_SLIPS)
                                 : SPELLING_FAR;
            if (slips < fewest) fewest = slips;
        }
        count += fewest;
    }
    return count;
}

/* The case that an edit which suits none was likely meant for. */
static COLD uint32_t likeliest_case(const reading *reading, const type *type,
                                    const json_node *object) {
    enum { MOST_GUESSES = 100 };
    uint32_t likeliest = 0, fewest = UINT32_MAX;
    bool guesses = !reading->muted && reading_errors(reading) < MOST_GUESSES;
    for (uint32_t i = 0; i < type->field_count; i++) {
        uint32_t count = (guesses ? count_slips : count_strangers)(type->fields[i].type, object);
        if (count < fewest) likeliest = i, fewest = count;
    }
    return likeliest;
}

/* Variants within variants multiply the tries. */
enum { MOST_TRIES = 1 << 17 };

/* Appends the edit for one case if it reads cleanly, and else says nothing. */
static void try_case(reading *reading, const json_node *node, const type *type, const trail *at,
                     uint32_t number, edit_list *edits) {
    uint32_t count = edits->count, excused = reading->excused;
    reading->muted++;
    if (!edit_read(reading, node, type->fields[number].type, at, number, edits))
        edits->count = count;
    reading->muted--;
    reading->excused = excused;
}

static COLD bool too_many_tries(reading *reading, const json_node *node, const type *type,
                                const trail *at) {
    if (reading->tries <= MOST_TRIES) return reading_charge(reading, node, type, at, type->initial);
    return reading_error(
        reading, reading_at(reading, node),
        "%s: too many cases, one within another, could take this edit; give \"%s\"",
        trail_spell(at).text, type->tag_key);
}

/* The likeliest case is read aloud, for its warnings, or for its errors if none is sound. */
static bool read_alternatives(reading *reading, const json_node *node, const type *type,
                              const trail *at, edit_list *edits) {
    uint32_t first = edits->count, nearest = 0, takers = 0, keys = json_count(node);
    if (!reading->muted) reading->tries = 0;
    for (uint32_t i = type->field_count; i-- > 0;)
        if (count_strangers(type->fields[i].type, node) == 0) nearest = i, takers++;
    budget *budget = reading->context.budget;
    budget_spend(budget, (uint64_t)keys * (type->field_count + 4 * sizeof(edit) * takers));
    reading->tries += takers > 1 ? takers : 0;
    for (uint32_t i = nearest; takers > 1 && i < type->field_count &&
                               reading->tries <= MOST_TRIES && budget_spend(budget, 0);
         i++)
        if (count_strangers(type->fields[i].type, node) == 0)
            try_case(reading, node, type, at, i, edits);
    if (reading->tries > MOST_TRIES || !budget_spend(budget, 0))
        return too_many_tries(reading, node, type, at);

    uint32_t tried = edits->count;
    if (tried > first) nearest = edits->at[first].key;
    if (takers > 1 && reading->muted)
        return tried > first || reading_error(reading, NOWHERE, "no case takes it");
    if (!takers && has_wrong_tag(reading, node, type, at)) return false;
    if (!takers) nearest = likeliest_case(reading, type, node);
    bool ok = edit_read(reading, node, type->fields[nearest].type, at, nearest, edits);
    if (tried > first) edits->count = tried;
    return ok;
}

/* A save names the cases: {"$cases": {"heal": edit, ...}}. */
static bool read_listed_cases(reading *reading, const json_node *cases, const type *type,
                              const trail *at, edit_list *edits) {
    uint32_t least = 0;
    JSON_EACH (member, cases) {
        uint32_t number = names_find(&type->names, json_key_of(member));
        if (number == NOT_FOUND || number < least)
            return value_unwanted(reading, cases, at, "the edits of cases, in their order");
        if (!edit_read(reading, member, type->fields[number].type, at, number, edits)) return false;
        least = number + 1;
    }
    return true;
}

static bool read_variant_edit(reading *reading, const json_node *node, const type *type,
                              const trail *at, edit_list *edits) {
    if (json_type_of(node) != JSON_OBJECT || find_tag(type, node))
        return edit_read_value(reading, node, type, at, edits);
    const json_node *cases = reading_exact(reading, node, "$cases", JSON_OBJECT);
    uint32_t merge = edits->count;
    if (!edit_open(reading->context.heap, edits, 0, reading_at(reading, node)) ||
        !reading_descend(reading, node, at, 2))
        return false;
    bool ok = cases ? read_listed_cases(reading, cases, type, at, edits)
                    : !node->child || read_alternatives(reading, node, type, at, edits);
    reading->depth -= 2;
    return ok && edit_close(&reading->context, type, edits, merge);
}

static void write_variant_edit(writing *writing, const type *type, const edit *edit) {
    if (!writing->exact) {
        edit_write(writing, type->fields[edit[1].key].type, edit + 1);
        return;
    }
    json_begin_object(writing->json);
    json_key(writing->json, "$cases");
    json_begin_object(writing->json);
    NESTED_EACH(alternative, edit) {
        json_key(writing->json, type->names.at[alternative->key]);
        edit_write(writing, type->fields[alternative->key].type, alternative);
    }
    json_end_object(writing->json);
    json_end_object(writing->json);
}

static bool merge_variant(const editor *editor, const edit *edit, const type *type, const trail *at,
                          void *value) {
    uint32_t present = load_u32(value);
    NESTED_EACH(alternative, edit) {
        const field *chosen = &type->fields[alternative->key];
        if (alternative->key == present)
            return edit_apply(editor, alternative, chosen->type, at,
                              (char *)value + chosen->offset);
    }
    return edit_fails(
        editor, edit, at,
        "the edit suits the case \"%s\", but the case here is \"%s\"; to replace it, give \"%s\"",
        type->names.at[edit[1].key], present < type->field_count ? type->names.at[present] : "?",
        type->tag_key);
}

const type_ops *variant_ops(void) {
    static const type_ops ops = {
        .options = OPTION_CASES | OPTION_TAG,
        .needed_options = OPTION_CASES,
        .read = read_variant,
        .write = write_variant,
        .check = check_variant,
        .children = variant_children,
        .spell = spell_case,
        .read_edit = read_variant_edit,
        .write_edit = write_variant_edit,
        .apply = merge_variant,
        .convert = convert_variant,
    };
    return &ops;
}
