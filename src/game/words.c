/* What things are called, and the message log. */
#include "game.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LOG_LINES = 60 };

phrase words(const char *format, ...) {
    phrase p = {""};
    va_list args;
    va_start(args, format);
    int length = vsnprintf(p.text, sizeof p.text, format, args);
    va_end(args);

    unsigned char *bytes = (unsigned char *)p.text;
    if (length >= (int)sizeof p.text) { /* cut between characters, not inside one */
        size_t end = sizeof p.text - 2;
        while (end > 0 && (bytes[end] & 0xc0) == 0x80) end--;
        bytes[end] = 0;
    }
    for (unsigned char *c = bytes; *c; c++) {
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0) c[0] = c[1] = '?'; /* U+0080 to U+009F */
        if (*c < ' ' || *c == 0x7f) *c = '?';
    }
    return p;
}

phrase capitalized(phrase line) {
    if (line.text[0] >= 'a' && line.text[0] <= 'z') line.text[0] = (char)toupper(line.text[0]);
    return line;
}

/* Lists are immutable, so the log is copied out, changed and stored anew. The messages of one turn
 * share a line while they fit. */
void log_message(kin_world *w, phrase line) {
    Run *run = edit_run(w);
    line = capitalized(line);

    Message log[LOG_LINES];
    size_t total = kin_list_count(w, run->log), count = total < LOG_LINES ? total : LOG_LINES - 1;
    for (size_t i = 0; i < count; i++)
        log[i] = kin_list_items(w, run->log, Message)[total - count + i];

    if (count > 0 && log[count - 1].turn == run->turn) {
        const char *last = kin_string(w, log[count - 1].text);
        if (strlen(last) + 1 + strlen(line.text) <= LOG_WIDTH) {
            line = words("%s %s", last, line.text);
            count--;
        }
    }
    log[count++] = (Message){kin_text_of(w, line.text), run->turn};
    run->log = kin_list_of(w, Message, log, count);
}

/* A refusal stays out of the log, where it would push real news off the screen. */
bool cannot(kin_world *w, const char *why) {
    edit_run(w)->notice = kin_text_of(w, why);
    return false;
}

static bool proper(const char *name) {
    return name[0] >= 'A' && name[0] <= 'Z';
}

phrase the(const kin_world *w, kin_entity e) {
    return kin_same(e, player(w)) ? words("you") : words("the %s", kin_name(w, e));
}

/* Name is all that this reads, so an unknown item cannot give itself away. */
phrase some(const kin_world *w, kin_entity item, int count) {
    const char *name = kin_name(w, item);
    if (count == 1 && proper(name)) return the(w, item);
    if (count == 1) return words("%s %s", strspn(name, "aeiou") ? "an" : "a", name);
    const Name *names = kin_get(w, item, Name);
    if (names && names->plural.bits) return words("%d %s", count, kin_string(w, names->plural));
    return words("%d %ss", count, name);
}

phrase item_name(const kin_world *w, kin_entity item) {
    const Stack *stack = kin_get(w, item, Stack);
    phrase name = some(w, item, stack ? stack->count : 1);
    const char *nickname = kin_called(w, kin_parent(w, item));
    return *nickname ? words("%s called %s", name.text, nickname) : name;
}
