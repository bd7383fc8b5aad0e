#include "type/follow_on.h"

#include "json/scanner.h"

#include <string.h>

/* A failure shows in the heap. */
static void add_unread(heap *heap, unread *unread, const char *name, const char *end) {
    hashmap_put(heap, &unread->hashes, hash_bytes(name, (size_t)(end - name), 0), 0);
}

void unread_add(heap *heap, unread *unread, const char *name) {
    add_unread(heap, unread, name, name + strlen(name));
}

/* A key is in quotes of either sort, or is a bare word. */
static void add_key_before(heap *heap, unread *unread, const char *text, const char *colon) {
    const char *end = colon;
    while (end > text && (end[-1] == ' ' || end[-1] == '\t')) end--;
    const char *start = end;
    if (end > text && (end[-1] == '"' || end[-1] == '\'')) {
        for (start = --end; start > text && start[-1] != *end;) start--;
    } else {
        while (start > text && scanner_in_word((unsigned char)start[-1])) start--;
    }
    if (start < end) add_unread(heap, unread, start, end);
}

void unread_add_keys(heap *heap, unread *unread, const char *text, const char *end) {
    for (const char *at = text; at < end && !heap->failed; at++)
        if (*at == ':') add_key_before(heap, unread, text, at);
}

bool unread_has(const unread *unread, const char *name) {
    return unread->anything || hashmap_get(&unread->hashes, hash_string(name, 0)) != NOT_FOUND;
}

void unread_free(heap *heap, unread *unread) {
    hashmap_free(heap, &unread->hashes);
}
