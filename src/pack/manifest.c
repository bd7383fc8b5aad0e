#include "pack/manifest.h"

#include <string.h>

/* ---- Versions -------------------------------------------------------------------------------- */

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static bool is_version(const char *text) {
    for (size_t digits; (digits = count_digits(text)); text += digits + 1)
        if (text[digits] != '.') return text[digits] == '\0';
    return false;
}

static const char *next_version_number(const char *text) {
    const char *dot = strchr(text, '.');
    return dot ? dot + 1 : "";
}

/* The numbers are compared as text, so they may be of any size. */
bool version_is_older(const char *version, const char *other) {
    while (*version || *other) {
        version += strspn(version, "0");
        other += strspn(other, "0");
        size_t digits = count_digits(version), other_digits = count_digits(other);
        if (digits != other_digits) return digits < other_digits;
        int order = memcmp(version, other, digits);
        if (order) return order < 0;
        version = next_version_number(version);
        other = next_version_number(other);
    }
    return false;
}

/* A bare number is taken as it is written, so that 1.10 stays later than 1.9. */
static const char *read_pack_version(reading *reading, arena *arena, const json_node *node,
                                     const char *what) {
    if (!node || json_type_of(node) == JSON_NULL) return "";
    const char *quoted = json_string_of(node);
    json_text text =
        quoted ? (json_text){quoted, strlen(quoted)} : json_text_of(reading_tree(reading), node);
    char *version = arena_new(reading->context.heap, arena, text.size + 1, 1);
    if (!version) return "";
    memcpy(version, text.bytes, text.size);
    if (text.size <= KIN_MAX_ID && (!text.size || is_version(version))) return version;
    reading_unwanted(reading, node, what, "a version of numbers and dots, such as \"1.2\"");
    return "";
}

/* ---- Reading --------------------------------------------------------------------------------- */

static const char *keep_pack_id(reading *reading, arena *arena, position at, const char *id) {
    return reading_check_id(reading, at, id, "pack")
               ? arena_string(reading->context.heap, arena, id)
               : NULL;
}

static const char *read_pack_id(reading *reading, arena *arena, const json_node *node,
                                const char *what) {
    const char *id = json_string_of(node);
    if (id) return keep_pack_id(reading, arena, reading_at(reading, node), id);
    reading_unwanted(reading, node, what, "a pack's id in quotes");
    return NULL;
}

mentions mentions_read(reading *reading, arena *arena, const json_node *node, const char *key) {
    if (!node) return (mentions){0};
    mentions all = {
        .at = arena_new(reading->context.heap, arena, json_count(node) + 1U, sizeof *all.at)};
    if (!all.at) return all;
    READING_EACH (item, node) {
        const char *id = read_pack_id(reading, arena, item, key);
        if (id) all.at[all.count++] = (mention){id, "", reading_at(reading, item), NOT_FOUND};
    }
    return all;
}

static mentions read_required_packs(reading *reading, arena *arena, const json_node *node) {
    if (!node || json_type_of(node) != JSON_OBJECT)
        return mentions_read(reading, arena, node, "requires");
    mentions all = {
        .at = arena_new(reading->context.heap, arena, json_count(node) + 1U, sizeof *all.at)};
    if (!all.at) return all;
    JSON_EACH (member, node) {
        if (is_comment_key(json_key_of(member))) continue;
        position at = reading_key_at(reading, member);
        const char *id = keep_pack_id(reading, arena, at, json_key_of(member));
        const char *least = read_pack_version(reading, arena, member, "requires");
        if (id) all.at[all.count++] = (mention){id, least, at, NOT_FOUND};
    }
    return all;
}

void manifest_read(reading *reading, arena *arena, const json_node *node, manifest *manifest) {
    enum { ID, VERSION, TITLE, REQUIRES, AFTER, CONFLICTS };
    static const char *const keys[] = {"id", "version", "title", "requires", "after", "conflicts"};
    const json_node *found[COUNT_OF(keys)];
    uint32_t errors = reading_errors(reading);
    if (!reading_keys(reading, node, "a manifest", keys, COUNT_OF(keys), found)) return;
    if (!found[ID] && reading_errors(reading) == errors) /* else it is likely there, misspelt */
        reading_error(reading, reading_at(reading, node), "a manifest needs an \"id\"");
    if (found[TITLE] && json_type_of(found[TITLE]) != JSON_NULL)
        reading_string(reading, found[TITLE], keys[TITLE]);

    struct manifest read = {.at = reading_at(reading, found[ID] ? found[ID] : node)};
    read.id = found[ID] ? read_pack_id(reading, arena, found[ID], keys[ID]) : NULL;
    read.version = read_pack_version(reading, arena, found[VERSION], keys[VERSION]);
    read.required = read_required_packs(reading, arena, found[REQUIRES]);
    read.after = mentions_read(reading, arena, found[AFTER], keys[AFTER]);
    read.conflicts = mentions_read(reading, arena, found[CONFLICTS], keys[CONFLICTS]);
    if (read.id) *manifest = read;
}

/* ---- Upgrades -------------------------------------------------------------------------------- */

void manifests_compare(report *report, const heading *played, const heading *now) {
    names ids = {0};
    VEC_EACH (const kin_pack_info, pack, &now->packs)
        if (!names_add(report->heap, &ids, pack->id)) break;
    VEC_EACH (const kin_pack_info, pack, &played->packs) {
        uint32_t number = names_find(&ids, pack->id);
        const char *version = number == NOT_FOUND ? NULL : now->packs.at[number].version;
        if (!version)
            report_warning(report, NOWHERE,
                           "the game was played with pack \"%s\"%s%s, which is not loaded",
                           pack->id, *pack->version ? " " : "", pack->version);
        else if (version_is_older(version, pack->version))
            report_warning(report, NOWHERE,
                           "the game was played with pack \"%s\" %s, and the one that is loaded "
                           "is older: %s",
                           pack->id, pack->version, *version ? version : "it has no version");
    }
    names_free(report->heap, &ids);
}
