/* A temporary folder for one test. It is made on first use, and removed with all in it when the
 * process exits. Any failure here fails the test. */
#ifndef SUPPORT_SCRATCH_H
#define SUPPORT_SCRATCH_H

#include <stddef.h>

/* Every string returned below lasts until scratch_remove(). */
const char *scratch_folder(void);

/* The path of `name` in the folder. It creates nothing. */
const char *scratch_path(const char *name);

/* Writes a file, making any folders in `name`, and returns its path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t size);

/* A file's bytes and a NUL, which the test may alter; NULL if there is no such file.
 * `size` may be NULL. */
char *scratch_read(const char *name, size_t *size);

/* How many entries the folder itself has, hidden ones included. */
size_t scratch_count(void);

/* Removes the folder now; the next use makes a new one. It can serve as a teardown. */
void scratch_remove(void);

#endif
