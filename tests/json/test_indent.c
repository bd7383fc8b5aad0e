#include "support/suite.h"
#include "json/indent.h"

#include <string.h>

START_TEST(brackets_in_strings_and_comments_do_not_count_even_in_broken_text) {
    static const struct {
        const char *text;
        int surplus;
    } cases[] = {{"", 0},
                 {"{[", 2},
                 {"]", -1},
                 {"{\"[\\\"[\" /* [ */ // [\n}", 0},
                 {"{\"C:\\games [\t[\xff[\\u12[\\ud800[\n[\"}", 0},
                 {"{ // caf\xe9 [ \"\n}", 0},
                 {"{ oops \xff / 01 }", 0},
                 {"{\"]\\", 1},
                 {"{/* }", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(indent_find_strays(cases[i].text, strlen(cases[i].text)).surplus,
                         cases[i].surplus);
}
END_TEST

SUITE("json indent", NULL, NULL, brackets_in_strings_and_comments_do_not_count_even_in_broken_text)
