/* One record as a cJSON tree, with the text and position of each node. reader.h has the functions
 * that look at it.
 *
 * cJSON is given only the record's *shape*: its text with `null` in place of each scalar. It would
 * round numbers, and fail on long ones and in some locales. Besides, the records of one file have
 * few shapes between them, so most can take over the tree of an earlier one. */
#ifndef JSON_TREE_H
#define JSON_TREE_H

#include "base/buffer.h"
#include "base/vec.h"

#include <cjson/cJSON.h>

/* cJSON recurses, and its own limit of 1,000 levels overflows a small stack. */
enum { JSON_MAX_DEPTH = 64 };

/* What the scanner knows about one value. */
typedef struct json_token {
    uint32_t start, end; /* in the compact form */
    uint32_t line, column;
    uint32_t key_line, key_column; /* the value's own place if it has no key */
} json_token;

typedef struct json_shape {
    buffer text;
    cJSON *root; /* NULL if there is no shape here */
} json_shape;

enum { JSON_SHAPES = 64 };

typedef struct json_tree {
    cJSON *root;
    const char *path;
    buffer text;                    /* the compact form */
    VEC(json_token) tokens;         /* in preorder; a node's `valueint` is its index here */
    buffer strings;                 /* a copy of `text`, with each string decoded where it stands */
    json_shape spare;               /* the record's shape, unless it is among those below */
    json_shape shapes[JSON_SHAPES]; /* small ones, by their hash */
} json_tree;

INTERNAL void json_tree_init(json_tree *tree, heap *heap);

/* Makes `root` from `text` and `tokens`, which describe valid JSON. False if memory runs out. */
INTERNAL bool json_tree_build(json_tree *tree);

/* Empties the tree, and keeps its buffers for the next record. */
INTERNAL void json_tree_clear(json_tree *tree);

INTERNAL void json_tree_free(json_tree *tree);

#endif
