/* A field's type in words, for the inspector and for an editor's hints. */
#ifndef CLI_TYPE_WORDS_H
#define CLI_TYPE_WORDS_H

#include "cli/viewer.h"

/* Appends a type for people: "i32, at least 1. Upper bound of hp". */
void type_describe(buffer *out, viewer *viewer, kin_type type);

#endif
