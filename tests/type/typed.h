/* Trying types through the public interface. Packs, values and messages here have ' for ". */
#ifndef TESTS_TYPE_TYPED_H
#define TESTS_TYPE_TYPED_H

#include "pack/packs.h"

#define NAMED_TYPES                                                                                \
    "'Damage': {'type': 'enum', 'values': ['cut', 'fire', 'cold']},"                               \
    "'Mass': {'type': 'i32', 'units': {'g': 1, 'kg': 1000}},"                                      \
    "'Node': {'type': 'record', 'fields': {'n': 'u8', 'next': " OPTIONAL(                          \
        "'Node'") "}},"                                                                            \
                  "'Tree': " MAP(                                                                  \
                      "'Tree'") ","                                                                \
                                "'Effect': {'type': 'variant', 'tag': 'does', 'cases': {'sleep': " \
                                "{},"                                                              \
                                "  'heal': {'amount': {'type': 'dice', 'required': true}},"        \
                                "  'burn': {'amount': 'u8', 'as': {'type': 'Damage', 'default': "  \
                                "'fire'}},"                                                        \
                                "  'blink': {'range': {'type': 'u8', 'default': 5}, 'safe': "      \
                                "'bool'},"                                                         \
                                "  'either': {'of': " LIST("'Effect'") "}}}"

#define LIST(of) "{'type': 'list', 'of': " of "}"
#define SET(of) "{'type': 'set', 'of': " of "}"
#define MAP(of) "{'type': 'map', 'of': " of "}"
#define MAP_BY(key, of) "{'type': 'map', 'key': " key ", 'of': " of "}"
#define OPTIONAL(of) "{'type': 'optional', 'of': " of "}"
#define RECORD(fields) "{'type': 'record', 'fields': {" fields "}}"

/* Lasts for the next seven calls. */
static inline const char *unquoted(const char *text) {
    static char copies[8][4096];
    static size_t next;
    char *copy = copies[next++ % COUNT_OF(copies)];
    (void)snprintf(copy, sizeof copies[0], "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    return copy;
}

/* Loads a pack in which T has the one field `v`. The type is on line 2, and the prototypes are on
 * line 3. There are also the prototypes orc and bat, the table loot and the level cave. */
static inline kin_status try_typed(const char *type, const char *prototypes) {
    buffer pack = new_text();
    buffer_printf(&pack,
                  "{'types': {" NAMED_TYPES "}, 'components': {'T': {'fields': {'v':\n%s}}},"
                  "'tables': {'loot': {'entries': ['orc']}},"
                  "'levels': {'cave': {'map': ['.'], 'legend': {'.': 'bat'}}},"
                  "'prototypes': {'orc': {}, 'bat': {},\n%s}}",
                  type, prototypes);
    kin_status status = try_pack(pack.bytes);
    buffer_free(&pack);
    return status;
}

static inline void stock_typed(const char *type, const char *prototypes) {
    open_default_world();
    assert_ok(try_typed(type, prototypes));
}

static inline kin_status set_proto(const char *id, const char *path, const char *value) {
    return kin_proto_set_field(world, proto(id), unquoted(path), unquoted(value));
}

static inline kin_status set_entity(kin_entity entity, const char *path, const char *value) {
    return kin_set_field(world, entity, unquoted(path), unquoted(value));
}

#define assert_field(entity, path, wanted) \
    assert_same_text(requoted(field(entity, unquoted(path))), wanted)

/* What an edit in a pack makes of a value, or else the errors. The edit starts line 4. If it loads,
 * the same edit of an entity and of a prototype during play must agree, as must their save. */
static inline const char *edited(const char *type, const char *start, const char *edit) {
    char prototypes[2048], wanted[4096];
    (void)snprintf(
        prototypes, sizeof prototypes,
        "'a': {'T': {%s%s}}, 'c': {'parent': 'a'}, 'b': {'parent': 'a', 'T': {'v':\n%s}}",
        start ? "'v': " : "", start ? start : "", edit);
    open_default_world();
    if (try_typed(type, prototypes) != KIN_OK) return requoted(kin_error(world));
    if (*kin_warnings(world)) return requoted(kin_warnings(world));
    (void)snprintf(wanted, sizeof wanted, "%s", value_of("b", "T.v"));
    kin_entity entity = spawn("a");
    assert_ok(set_entity(entity, "T.v", edit));
    assert_ok(set_proto("c", "T.v", edit));
    assert_ok(kin_collect(world));
    save_and_load();
    assert_field(entity, "T.v", wanted);
    assert_value("c", "T.v", wanted);
    return value_of("b", "T.v");
}

#define turns(type, start, edit, wanted) assert_same_text(edited(type, start, edit), wanted)
#define reads(type, value, wanted) turns(type, NULL, value, wanted)

/* There is just one message, and it has `part` in it. */
static inline void assert_one_message(const char *messages, const char *part) {
    assert_contains(messages, part);
    assert_same_text(messages + strcspn(messages, "\n"), "\n");
}

#define says(type, start, edit, part) assert_one_message(edited(type, start, edit), part)

/* `inner` within `depth` pairs of `before` and `after`. Lasts for the next call. */
static inline const char *nested(int depth, const char *before, const char *inner,
                                 const char *after) {
    static char texts[2][4096];
    static size_t next;
    char *text = texts[next++ % 2];
    size_t size = 0;
    for (int i = -depth; i <= depth; i++) {
        size += (size_t)snprintf(text + size, sizeof texts[0] - size, "%s",
                                 i < 0   ? before
                                 : i > 0 ? after
                                         : inner);
        ck_assert_uint_lt(size, sizeof texts[0]);
    }
    return text;
}

#endif
