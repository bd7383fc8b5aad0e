/* Files for the tests of replace_file(). Version 'a' is VERSION_SIZE bytes of 'a', and so on; any
 * other content is damaged. Names are relative to the scratch folder. */
#ifndef TESTS_BASE_VERSIONS_H
#define TESTS_BASE_VERSIONS_H

#include "base/replace.h"

enum { VERSION_SIZE = 12000, ABSENT = '-', DAMAGED = '?' };

/* None asserts, so a child process or a thread may call them. */
bool save_version(report *log, const char *path, char version);
bool save_with_backups(report *log, const char *path, char version, uint32_t backups);
char version_at(const char *path);

void plant_version(const char *name, char version);

/* `wanted` is the version of "save" and then that of its backup. */
#define assert_versions(wanted) ck_assert_str_eq(versions_of("save"), wanted)
const char *versions_of(const char *name);

/* How many files in the scratch folder are kept aside. */
size_t kept_count(void);

#endif
