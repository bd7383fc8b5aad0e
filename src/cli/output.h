/* Parts of a world as JSON and as words, for the commands that print them. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/lookup.h"

/* JSON about a world, spaced for people. It points into itself, so it must not be copied. */
typedef struct json_output {
    json_writer json;
    writing writing;
} json_output;

/* Goes to standard output, with a line for each member of the outer `lines` levels. Memory that
 * runs out shows in the session's heap. */
writing *output_to_stdout(json_output *output, session *session, uint8_t lines);

/* Replaces the content of `text`, on one line. */
writing *output_to_text(json_output *output, const store *store, buffer *text);

/* Either kind of output ends with this. */
bool output_end(json_output *output);

/* A value as JSON on one line. Returns the buffer's string. */
const char *value_text(buffer *text, const store *store, const type *type, const void *value);

/* The value that a target shows, looks applied; or NULL. */
const unsigned char *target_value(const store *store, target target, uint32_t component);

/* What the target's entities inherit, or what it inherits itself. */
static inline const row *target_row(const store *store, target target) {
    return store->protos.at[target.proto.bits].shown;
}

/* NULL if the row has no kind. */
const char *kind_name(const store *store, const row *row);

/* Prints "rat < vermin < animal", from this prototype up. */
void print_ancestry(printer *printer, const store *store, uint32_t number);

/* Prints "giant, winged". */
void print_protos(printer *printer, const store *store, const index_vec *numbers);

/* Prints the lines that a prototype's heading has in `show` and `explain`, as cells. */
void print_lineage(printer *printer, const store *store, uint32_t number);

/* "in @3", "on @1 at 4,2" or "nowhere". */
typedef struct place_text {
    char text[64];
} place_text;

place_text place_text_of(kin_place place);

#endif
