/* Things in a world as JSON and as words, for the commands that print them. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/lookup.h"
#include "cli/origins.h"
#include "json/writer.h"

/* Starts JSON on standard output, with a line for each member of the outer `lines` levels. */
void json_to_stdout(json_writer *json, session *session, uint8_t lines);

/* Writes a member of an object. `scratch` is any buffer. */
void write_member(json_writer *json, viewer *viewer, const char *key, kin_value value,
                  buffer *scratch);

/* Prints "giant, winged"; and with `ancestry`, "giant < large, winged". */
void print_mixins(printer *printer, const kin_world *world, kin_proto proto, bool ancestry);

/* Prints the lines that a prototype's heading has in `show` and `explain`, as cells. */
void print_lineage(printer *printer, const kin_world *world, kin_proto proto);

/* "in @3", "on @1 at 4,2" or "nowhere". */
typedef struct place_text {
    char text[64];
} place_text;

place_text place_text_of(kin_place place);

/* "inherited", "owned (set)" and so on; "" for a component that is simply absent. */
const char *ownership_words(kin_ownership how);

/* Replaces `text` with the packs that have manifests, as "base 1.4, dinos". */
const char *packs_text(buffer *text, const kin_world *world);

#endif
