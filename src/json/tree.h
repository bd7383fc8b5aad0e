/* One record as a tree of cJSON's nodes, with the text and position of each. reader.h has the
 * functions that look at it.
 *
 * The scanner notes a token for each value, in preorder. Then either cJSON parses the record, or
 * the nodes are laid out straight from the tokens. Whoever reads the tree cannot tell which. */
#ifndef JSON_TREE_H
#define JSON_TREE_H

#include "base/buffer.h"
#include "base/vec.h"

#include <cjson/cJSON.h>

/* cJSON recurses, and its own limit of 1,000 levels overflows a small stack. */
enum { JSON_MAX_DEPTH = 64 };

/* What the scanner knows about one value. */
typedef struct json_token {
    uint32_t key_start, start, end; /* in the compact form; the first two are equal with no key */
    uint32_t after;                 /* the first token that is not inside this one */
    uint32_t line, column;
    uint32_t key_line, key_column; /* the value's own place if it has no key */
} json_token;

typedef struct json_tree {
    cJSON *root;
    const char *path;
    buffer text;            /* the compact form */
    VEC(json_token) tokens; /* a node's `valueint` is its index here */

    /* Only for a tree that is laid out. */
    VEC(cJSON) nodes;
    buffer strings; /* a copy of `text`, with each key and string decoded where it stands */
} json_tree;

static inline json_tree json_tree_empty(heap *heap) {
    return (json_tree){.text.heap = heap, .strings.heap = heap};
}

/* These make `root` from `text` and `tokens`, which describe valid JSON. False if memory runs
 * out. */
INTERNAL bool json_tree_parse(json_tree *tree);
INTERNAL bool json_tree_lay_out(json_tree *tree);

/* Empties the tree, and keeps its buffers for the next record. */
INTERNAL void json_tree_clear(json_tree *tree);

INTERNAL void json_tree_free(json_tree *tree);

#endif
