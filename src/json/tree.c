#include "json/tree.h"

#include "json/reader.h"

#include <string.h>

/* ---- Walking in preorder --------------------------------------------------------------------- */

typedef struct walk {
    uint32_t depth;
    const cJSON *parents[JSON_MAX_DEPTH];
} walk;

/* The node after `node`, or NULL at the end of the one where `depth` was 0. */
static cJSON *walk_on(walk *walk, const cJSON *node) {
    if (node->child) {
        walk->parents[walk->depth++] = node;
        return node->child;
    }
    while (walk->depth > 0 && !node->next) node = walk->parents[--walk->depth];
    return walk->depth > 0 ? node->next : NULL;
}

/* ---- Building -------------------------------------------------------------------------------- */

static bool is_number(const json_tree *tree, const json_token *token) {
    char first = tree->text.bytes[token->start];
    return first == '-' || (first >= '0' && first <= '9');
}

/* Copies the text with `null` in place of each number. cJSON would round the numbers, fail on long
 * ones and in some locales, and spend much of its time in strtod(). */
static bool mask_numbers(json_tree *tree) {
    static const char mask[4] = {'n', 'u', 'l', 'l'};
    size_t most = tree->text.size + (sizeof mask - 1) * tree->tokens.count;
    tree->masked.size = 0;
    if (most >= tree->masked.capacity && !buffer_reserve(&tree->masked, most)) return false;

    const char *text = tree->text.bytes;
    char *out = tree->masked.bytes;
    size_t from = 0;
    VEC_EACH (const json_token, token, &tree->tokens) {
        if (!is_number(tree, token)) continue;
        memcpy(out, text + from, token->start - from);
        out += token->start - from;
        memcpy(out, mask, sizeof mask);
        out += sizeof mask;
        from = token->end;
    }
    memcpy(out, text + from, tree->text.size - from + 1);
    tree->masked.size = (size_t)(out - tree->masked.bytes) + tree->text.size - from;
    return true;
}

/* Ties each node to its token, and gives the masked numbers their type back. */
static void label_nodes(json_tree *tree) {
    walk walk;
    walk.depth = 0;
    int index = 0;
    for (cJSON *node = tree->root; node; node = walk_on(&walk, node), index++) {
        node->valueint = index;
        if (is_number(tree, &tree->tokens.at[index])) node->type = cJSON_Number;
    }
}

bool json_tree_build(json_tree *tree) {
    if (!mask_numbers(tree)) return false;
    /* The length takes in the NUL, without which some versions of cJSON read past the end. */
    tree->root = cJSON_ParseWithLengthOpts(tree->masked.bytes, tree->masked.size + 1, NULL, false);
    if (!tree->root) {
        tree->text.heap->failed = true; /* the text is valid, so nothing else can be wrong */
        return false;
    }
    label_nodes(tree);
    return true;
}

void json_tree_clear(json_tree *tree) {
    cJSON_Delete(tree->root);
    tree->root = NULL;
    tree->tokens.count = 0;
    buffer_cut(&tree->text, 0);
}

void json_tree_free(json_tree *tree) {
    json_tree_clear(tree);
    vec_free(tree->text.heap, &tree->tokens);
    buffer_free(&tree->masked);
    buffer_free(&tree->text);
}

/* ---- Looking at nodes ------------------------------------------------------------------------ */

static const json_token *token_of(const json_reader *reader, const json_node *node) {
    return &reader->tree.tokens.at[node->valueint];
}

json_text json_text_of(const json_reader *reader, const json_node *node) {
    const json_token *token = token_of(reader, node);
    return (json_text){reader->tree.text.bytes + token->start, token->end - token->start};
}

position json_position(const json_reader *reader, const json_node *node) {
    const json_token *token = token_of(reader, node);
    return (position){reader->tree.path, token->line, token->column};
}

position json_key_position(const json_reader *reader, const json_node *member) {
    const json_token *token = token_of(reader, member);
    return (position){reader->tree.path, token->key_line, token->key_column};
}

uint32_t json_count(const json_node *node) {
    uint32_t count = 0;
    JSON_EACH (item, node) count++;
    return count;
}

uint32_t json_depth(const json_node *node) {
    walk walk;
    walk.depth = 0;
    uint32_t deepest = 0;
    for (; node; node = walk_on(&walk, node)) {
        json_type type = json_type_of(node);
        bool nests = type == JSON_ARRAY || type == JSON_OBJECT;
        if (nests && walk.depth >= deepest) deepest = walk.depth + 1;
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
    map seen = {0};
    const json_node *found = NULL;
    for (const json_node *member = object->child; member && !found; member = member->next) {
        uint64_t hash = hash_string(member->string, 0);
        if (map_get(&seen, hash) != NOT_FOUND && repeats_a_key(object, member)) found = member;
        if (!found && !map_put(heap, &seen, hash, 0)) break;
    }
    map_free(heap, &seen);
    return found;
}

const json_node *json_duplicate(heap *heap, const json_node *node) {
    walk walk;
    walk.depth = 0;
    for (; node; node = walk_on(&walk, node)) {
        if (json_type_of(node) != JSON_OBJECT) continue;
        const json_node *found = json_count(node) <= FEW_KEYS ? duplicate_among_few(node)
                                                              : duplicate_among_many(heap, node);
        if (found) return found;
    }
    return NULL;
}
