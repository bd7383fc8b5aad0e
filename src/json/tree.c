#include "json/tree.h"

#include "base/hash.h"
#include "json/escape.h"
#include "json/reader.h"

#include <string.h>

/* ---- Walking in preorder --------------------------------------------------------------------- */

typedef struct preorder {
    uint32_t depth;
    const cJSON *parents[JSON_MAX_DEPTH];
} preorder;

/* The node after `node`, or NULL at the end of the one where `depth` was 0. */
static cJSON *walk_on(preorder *preorder, const cJSON *node) {
    if (node->child) {
        preorder->parents[preorder->depth++] = node;
        return node->child;
    }
    while (preorder->depth > 0 && !node->next) node = preorder->parents[--preorder->depth];
    return preorder->depth > 0 ? node->next : NULL;
}

/* ---- Building -------------------------------------------------------------------------------- */

/* Larger shapes seldom come twice, and keeping them would make memory follow the document. */
enum { LARGEST_KEPT_SHAPE = 1024 };

void json_tree_init(json_tree *tree, heap *heap) {
    *tree = (json_tree){.text.heap = heap, .strings.heap = heap, .spare.text.heap = heap};
    for (size_t i = 0; i < JSON_SHAPES; i++) tree->shapes[i].text.heap = heap;
}

static bool clear_and_reserve(buffer *buffer, size_t size) {
    buffer->size = 0;
    return size < buffer->capacity || buffer_reserve(buffer, size);
}

static bool write_shape(const json_tree *tree, buffer *shape) {
    static const char mask[4] = {'n', 'u', 'l', 'l'};
    if (!clear_and_reserve(shape, tree->text.size + (sizeof mask - 1) * tree->tokens.count))
        return false;

    const char *text = tree->text.bytes;
    char *out = shape->bytes;
    size_t from = 0;
    VEC_EACH (const json_token, token, &tree->tokens) {
        if (text[token->start] == '{' || text[token->start] == '[') continue;
        memcpy(out, text + from, token->start - from);
        out += token->start - from;
        memcpy(out, mask, sizeof mask);
        out += sizeof mask;
        from = token->end;
    }
    memcpy(out, text + from, tree->text.size - from + 1);
    shape->size = (size_t)(out - shape->bytes) + tree->text.size - from;
    return true;
}

/* The tree for the text in `spare`, or NULL if memory runs out. */
static cJSON *tree_of_shape(json_tree *tree) {
    json_shape *shape = &tree->spare, *kept = NULL;
    const char *text = shape->text.bytes;
    size_t size = shape->text.size;
    if (size <= LARGEST_KEPT_SHAPE) {
        kept = &tree->shapes[hash_bytes(text, size, 0) % JSON_SHAPES];
        if (kept->root && kept->text.size == size && memcmp(kept->text.bytes, text, size) == 0)
            return kept->root;
        if (!clear_and_reserve(&kept->text, size)) return NULL;
        buffer_add(&kept->text, text, size);
        shape = kept;
    }
    cJSON_Delete(shape->root);
    /* The length takes in the NUL, without which some versions of cJSON read past the end. */
    shape->root = cJSON_ParseWithLengthOpts(text, size + 1, NULL, false);
    if (!shape->root) tree->text.heap->failed = true; /* the text is valid */
    return shape->root;
}

static void fill_node(cJSON *node, char *text) {
    if (*text == '{' || *text == '[') return;
    int type = cJSON_Number;
    if (*text == '"') {
        type = cJSON_String;
        node->valuestring = escape_undo(text);
    } else if (*text > '9') {
        type = *text == 'n' ? cJSON_NULL : *text == 't' ? cJSON_True : cJSON_False;
    }
    node->type = type | cJSON_IsReference; /* so that cJSON does not free a string of ours */
}

/* Ties each node to its token, and gives each scalar its value. */
static void fill_nodes(json_tree *tree) {
    preorder preorder;
    preorder.depth = 0;
    int index = 0;
    for (cJSON *node = tree->root; node; node = walk_on(&preorder, node), index++) {
        node->valueint = index;
        fill_node(node, tree->strings.bytes + tree->tokens.at[index].start);
    }
}

bool json_tree_build(json_tree *tree) {
    if (!write_shape(tree, &tree->spare.text) ||
        !clear_and_reserve(&tree->strings, tree->text.size))
        return false;
    buffer_add(&tree->strings, tree->text.bytes, tree->text.size);
    tree->root = tree_of_shape(tree);
    fill_nodes(tree);
    return tree->root != NULL;
}

void json_tree_clear(json_tree *tree) {
    if (tree->spare.root) cJSON_Delete(tree->spare.root);
    tree->root = tree->spare.root = NULL;
    tree->tokens.count = 0;
    buffer_cut(&tree->text, 0);
}

void json_tree_free(json_tree *tree) {
    json_tree_clear(tree);
    for (json_shape *shape = tree->shapes; shape < tree->shapes + JSON_SHAPES; shape++) {
        cJSON_Delete(shape->root);
        shape->root = NULL;
        buffer_free(&shape->text);
    }
    vec_free(tree->text.heap, &tree->tokens);
    buffer_free(&tree->spare.text);
    buffer_free(&tree->strings);
    buffer_free(&tree->text);
}

/* ---- Looking at nodes ------------------------------------------------------------------------ */

static const json_token *token_of(const json_tree *tree, const json_node *node) {
    return &tree->tokens.at[node->valueint];
}

json_text json_text_of(const json_tree *tree, const json_node *node) {
    const json_token *token = token_of(tree, node);
    return (json_text){tree->text.bytes + token->start, token->end - token->start};
}

position json_position(const json_tree *tree, const json_node *node) {
    const json_token *token = token_of(tree, node);
    return (position){tree->path, token->line, token->column};
}

position json_key_position(const json_tree *tree, const json_node *member) {
    const json_token *token = token_of(tree, member);
    return (position){tree->path, token->key_line, token->key_column};
}

uint32_t json_count(const json_node *node) {
    uint32_t count = 0;
    JSON_EACH (item, node) count++;
    return count;
}

uint32_t json_depth(const json_node *node) {
    preorder preorder;
    preorder.depth = 0;
    uint32_t deepest = 0;
    for (; node; node = walk_on(&preorder, node)) {
        json_type type = json_type_of(node);
        bool nests = type == JSON_ARRAY || type == JSON_OBJECT;
        if (nests && preorder.depth >= deepest) deepest = preorder.depth + 1;
    }
    return deepest;
}

/* ---- Duplicate keys -------------------------------------------------------------------------- */

/* Up to this many keys, comparing every pair beats hashing. */
enum { FEW_KEYS = 16 };

static bool repeats_a_key(const json_node *object, const json_node *member) {
    const char *key = member->string;
    for (const json_node *other = object->child; other != member; other = other->next)
        if (other->string[0] == key[0] && strcmp(other->string, key) == 0) return true;
    return false;
}

static const json_node *duplicate_among_few(const json_node *object) {
    JSON_EACH (member, object)
        if (repeats_a_key(object, member)) return member;
    return NULL;
}

static const json_node *duplicate_among_many(heap *heap, const json_node *object) {
    hashmap seen = {0};
    const json_node *found = NULL;
    for (const json_node *member = object->child; member && !found; member = member->next) {
        uint64_t hash = hash_string(member->string, 0);
        if (hashmap_get(&seen, hash) != NOT_FOUND && repeats_a_key(object, member)) found = member;
        if (!found && !hashmap_put(heap, &seen, hash, 0)) break;
    }
    hashmap_free(heap, &seen);
    return found;
}

const json_node *json_duplicate(heap *heap, const json_node *node) {
    preorder preorder;
    preorder.depth = 0;
    for (; node; node = walk_on(&preorder, node)) {
        if (json_type_of(node) != JSON_OBJECT) continue;
        const json_node *found = json_count(node) <= FEW_KEYS ? duplicate_among_few(node)
                                                              : duplicate_among_many(heap, node);
        if (found) return found;
    }
    return NULL;
}
