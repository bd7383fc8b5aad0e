/* Reads JSON a record at a time. The caller steps through the outer objects and arrays, and takes
 * each record as a tree, so memory follows the largest record and not the document.
 *
 * A scanner stands in front of cJSON. It refuses what cJSON would misread, notes positions, and
 * copies each record in *compact form*: no white space, comments or trailing commas, and strings
 * escaped just as the writer escapes them. The tree is built from that copy.
 *
 * A syntax error is reported once, with its position. It sets `failed`, as running out of memory
 * does, and every later call then returns false, NULL or JSON_NONE. */
#ifndef JSON_READER_H
#define JSON_READER_H

#include "json/scanner.h"
#include "json/tree.h"

typedef enum json_type {
    JSON_NONE,
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} json_type;

/* A reader points into itself, so it cannot be copied or moved while it is open. */
typedef struct json_reader {
    const char *key; /* after json_next() in an object; lasts until the next json_next() */
    position key_at;
    bool failed;
    bool cut_short; /* the failure was that the input ended too soon */

    /* The rest is private. */
    bool at_first; /* the innermost level has had no member or element yet */
    uint32_t depth;
    char closers[JSON_MAX_DEPTH];   /* of each object or array that the reader is inside */
    uint32_t lines[JSON_MAX_DEPTH]; /* where each opens */
    buffer key_text;
    json_tree tree;
    scanner scanner;
} json_reader;

/* Starts at the top of `input`, past a UTF-8 BOM. `input` must outlive the reader. */
INTERNAL void json_open(json_reader *reader, report *report, const input *input,
                        json_options options);
INTERNAL void json_close(json_reader *reader);

/* The type of the next value, judged by its first character. JSON_NONE after a failure; where no
 * value starts, which is one; or, with no failure, if the document is empty. */
INTERNAL json_type json_peek(json_reader *reader);

/* Where the next value starts. */
INTERNAL json_location json_here(json_reader *reader);

/* Goes to a place in `input`, which need not be the one that the reader was on, to read that value
 * as if it were the document. It clears `failed`. */
INTERNAL void json_seek(json_reader *reader, const input *input, json_location place);

/* Steps into the next value, which json_peek() has shown to be an object or an array. */
INTERNAL bool json_enter(json_reader *reader);

/* Moves to the next member or element, whose value the caller must then enter, take or skip.
 * At the end of the object or array, steps out of it and returns false. */
INTERNAL bool json_next(json_reader *reader);

/* Checks the next value and passes over it, in constant memory. */
INTERNAL bool json_skip(json_reader *reader);

/* Checks that nothing follows the document. */
INTERNAL bool json_finish(json_reader *reader);

/* Gives the tap all that is read so far. After json_next() in an object, that ends in the colon. */
INTERNAL void json_sync(json_reader *reader);

/* ---- Trees ----------------------------------------------------------------------------------- */

typedef cJSON json_node;

typedef struct json_text {
    const char *bytes;
    size_t size;
} json_text;

/* The next value, of at most KIN_MAX_FILE_SIZE bytes. The tree lasts until the next json_take() or
 * json_close(). Duplicate keys are kept. */
INTERNAL const json_node *json_take(json_reader *reader);

/* json_take() for records that come by the thousand: the same tree, laid out in an array that the
 * next record uses again. */
INTERNAL const json_node *json_take_bulk(json_reader *reader);

/* The next value's compact form alone, which lasts as a tree would. */
INTERNAL json_text json_take_text(json_reader *reader);

/* Hands the latest tree to the caller, and leaves `reader->tree` empty. Its nodes and texts stay
 * where they are until json_release(), and need only the heap and the input's `path` to last as
 * long. NULL if memory runs out, and the reader then still has the tree. */
INTERNAL json_tree *json_keep(json_reader *reader);

/* Takes NULL. */
INTERNAL void json_release(json_tree *tree);

/* Loops over the members of an object or the elements of an array. */
#define JSON_EACH(item, node) for (const json_node *item = (node)->child; item; item = item->next)

static inline json_type json_type_of(const json_node *node) {
    switch (node->type & 0xff) {
    case cJSON_False:
    case cJSON_True: return JSON_BOOL;
    case cJSON_Number: return JSON_NUMBER;
    case cJSON_String: return JSON_STRING;
    case cJSON_Array: return JSON_ARRAY;
    case cJSON_Object: return JSON_OBJECT;
    default: return JSON_NULL;
    }
}

/* A member's key. */
static inline const char *json_key_of(const json_node *member) {
    return member->string;
}

/* Valid UTF-8; NULL if the node is not a string. */
static inline const char *json_string_of(const json_node *node) {
    return json_type_of(node) == JSON_STRING ? node->valuestring : NULL;
}

static inline bool json_is_true(const json_node *node) {
    return (node->type & 0xff) == cJSON_True;
}

/* The node's compact form, with no NUL. Numbers are read from this, as a double would round them.
 */
INTERNAL json_text json_text_of(const json_tree *tree, const json_node *node);

INTERNAL position json_position(const json_tree *tree, const json_node *node);
INTERNAL position json_key_position(const json_tree *tree, const json_node *member);

INTERNAL uint32_t json_count(const json_node *node);

/* 0 for a scalar, 1 for an object or array of scalars, and so on. */
INTERNAL uint32_t json_depth(const json_node *node);

/* A member, at any depth, whose key its object already has; or NULL, as also if memory runs out. */
INTERNAL const json_node *json_duplicate(heap *heap, const json_node *node);

#endif
