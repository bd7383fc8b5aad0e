#include "schema/trail.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void spell_steps(const trail *at, trail_text *out) {
    if (at->above) spell_steps(at->above, out);
    size_t used = strlen(out->text), left = sizeof out->text - used;
    if (at->name)
        snprintf(out->text + used, left, "%s%s", at->above ? "." : "", at->name);
    else if (at->above)
        snprintf(out->text + used, left, "[%" PRIu32 "]", at->index);
}

COLD trail_text trail_spell(const trail *at) {
    trail_text out = {""};
    spell_steps(at, &out);
    return out;
}

COLD bool trail_message(message *message, const trail *at, const char *format, ...) {
    if (!message) return false;
    snprintf(message->text, sizeof message->text, "%s: ", trail_spell(at).text);
    size_t used = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    va_end(arguments);
    return false;
}
