#include "json/tree.h"

#include "base/hash.h"
#include "base/os.h"
#include "json/escape.h"
#include "json/reader.h"

#include <string.h>

/* ---- Building -------------------------------------------------------------------------------- */

static int node_type(char first) {
    switch (first) {
    case '{': return cJSON_Object;
    case '[': return cJSON_Array;
    case '"': return cJSON_String;
    case 't': return cJSON_True;
    case 'f': return cJSON_False;
    case 'n': return cJSON_NULL;
    default: return cJSON_Number;
    }
}

/* Turns the quoted text from `start` to `end` into the string that it means. */
static inline char *decode_string(char *start, char *end, bool may_escape) {
    if (may_escape) return escape_undo(start);
    end[-1] = '\0';
    return start + 1;
}

bool json_tree_lay_out(json_tree *tree) {
    uint32_t count = tree->tokens.count;
    tree->strings.size = 0;
    if (!vec_reserve(tree->text.heap, &tree->nodes, count) ||
        !buffer_add(&tree->strings, tree->text.bytes, tree->text.size))
        return false;
    char *text = tree->strings.bytes;
    bool escapes = memchr(text, '\\', tree->text.size) != NULL;
    cJSON *nodes = tree->root = tree->nodes.at;
    const json_token *token = tree->tokens.at;
    for (uint32_t i = 0; i < count; i++, token++) {
        char *key = text + token->key_start, *start = text + token->start, *end = text + token->end;
        int type = node_type(*start);
        nodes[i] = (cJSON){
            .next = *end == ',' ? &nodes[token->after] : NULL,
            .child = token->after > i + 1 ? &nodes[i + 1] : NULL,
            .type = type,
            .valuestring = type == cJSON_String ? decode_string(start, end, escapes) : NULL,
            .valueint = (int)i,
            .string = key < start ? decode_string(key, start - 1, escapes) : NULL,
        };
    }
    return true;
}

/* cJSON copies a number to a buffer of 64 bytes, and fails on one that does not fit. */
static bool has_long_number(const json_tree *tree) {
    VEC_EACH (const json_token, token, &tree->tokens)
        if (token->end - token->start >= 64 &&
            node_type(tree->text.bytes[token->start]) == cJSON_Number)
            return true;
    return false;
}

/* Ties a node and those after it to their tokens, and returns the next token's index. */
static int number_nodes(cJSON *node, int index) {
    for (; node; node = node->next) {
        node->valueint = index++;
        if (node->child) index = number_nodes(node->child, index);
    }
    return index;
}

bool json_tree_parse(json_tree *tree) {
    if (has_long_number(tree)) return json_tree_lay_out(tree);
    os_locale locale = os_locale_enter();
    if (locale.failed) return json_tree_lay_out(tree);
    /* The length takes in the NUL, without which some versions of cJSON read past the end. */
    tree->root = cJSON_ParseWithLengthOpts(tree->text.bytes, tree->text.size + 1, NULL, false);
    os_locale_leave(locale);
    if (!tree->root) tree->text.heap->failed = true; /* the text is valid */

    number_nodes(tree->root, 0);
    return tree->root != NULL;
}

void json_tree_clear(json_tree *tree) {
    if (tree->root != tree->nodes.at) cJSON_Delete(tree->root);
    tree->root = NULL;
    tree->tokens.count = 0;
    tree->text.size = 0;
}

void json_tree_free(json_tree *tree) {
    json_tree_clear(tree);
    vec_free(tree->text.heap, &tree->tokens);
    vec_free(tree->text.heap, &tree->nodes);
    buffer_free(&tree->strings);
    buffer_free(&tree->text);
}

json_tree *json_keep(json_reader *reader) {
    heap *heap = reader->tree.text.heap;
    json_tree *kept = heap_copy(heap, &reader->tree, 1, sizeof *kept);
    if (kept) reader->tree = json_tree_empty(heap);
    return kept;
}

void json_release(json_tree *tree) {
    if (!tree) return;
    json_tree_free(tree);
    heap_free(tree->text.heap, tree);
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
    uint32_t deepest = 0;
    JSON_EACH (item, node) {
        uint32_t depth = json_depth(item);
        if (depth > deepest) deepest = depth;
    }
    return deepest + (json_type_of(node) == JSON_ARRAY || json_type_of(node) == JSON_OBJECT);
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

NOINLINE static const json_node *duplicate_member(heap *heap, const json_node *object) {
    bool few = json_count(object) <= FEW_KEYS;
    hashmap seen = {0};
    const json_node *found = NULL;
    for (const json_node *member = object->child; member && !found; member = member->next) {
        uint64_t hash = few ? 0 : hash_string(member->string, 0);
        if ((few || hashmap_get(&seen, hash) != NOT_FOUND) && repeats_a_key(object, member))
            found = member;
        else if (!few && !hashmap_put(heap, &seen, hash, 0))
            break;
    }
    hashmap_free(heap, &seen);
    return found;
}

const json_node *json_duplicate(heap *heap, const json_node *node) {
    const json_node *found =
        json_type_of(node) == JSON_OBJECT ? duplicate_member(heap, node) : NULL;
    for (const json_node *item = node->child; item && !found; item = item->next)
        if (item->child) found = json_duplicate(heap, item);
    return found;
}
