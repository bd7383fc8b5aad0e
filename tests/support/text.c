#include "support/text.h"

#include <check.h>
#include <string.h>

/* Check drops a message of more than a few kilobytes. */
enum { BEFORE = 60, EXCERPT = 160, LONGEST = 1500 };

void assert_same_text_at(const char *file, int line, const char *found, const char *wanted) {
    ck_assert_msg(found && wanted, "%s:%d: a string is NULL", file, line);
    size_t offset = 0;
    while (found[offset] && found[offset] == wanted[offset]) offset++;
    size_t from = offset > BEFORE ? offset - BEFORE : 0;
    ck_assert_msg(found[offset] == wanted[offset],
                  "%s:%d: the strings differ at offset %zu\n   found: %.*s\n  wanted: %.*s", file,
                  line, offset, EXCERPT, found + from, EXCERPT, wanted + from);
}

void assert_contains_at(const char *file, int line, const char *text, const char *part) {
    ck_assert_msg(text && part, "%s:%d: a string is NULL", file, line);
    ck_assert_msg(strstr(text, part), "%s:%d: no \"%.*s\" in:\n%.*s", file, line, EXCERPT, part,
                  LONGEST, text);
}
