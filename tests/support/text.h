/* Assertions on long strings, for which Check's own print nothing of use. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

/* Fails with the first offset at which the strings differ, and the text around it. */
#define assert_same_text(found, wanted) assert_same_text_at(__FILE__, __LINE__, found, wanted)

/* Fails unless `part` occurs in `text`. */
#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part)

void assert_same_text_at(const char *file, int line, const char *found, const char *wanted);
void assert_contains_at(const char *file, int line, const char *text, const char *part);

#endif
