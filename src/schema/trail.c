#include "schema/trail.h"

#include <string.h>

trail trail_begin(reading *reading, const char *name) {
    trail trail = {.reading = reading,
                   .outer_subject = reading->subject,
                   .path = {.heap = reading->domain.heap}};
    trail_enter(&trail, name, strlen(name));
    return trail;
}

size_t trail_enter(trail *trail, const char *name, size_t size) {
    size_t mark = trail->path.size;
    if (mark) buffer_add(&trail->path, ".", 1);
    buffer_add(&trail->path, name, size);
    trail_leave(trail, trail->path.size);
    return mark;
}

void trail_leave(trail *trail, size_t mark) {
    buffer_cut(&trail->path, mark);
    trail->reading->subject = mark ? buffer_string(&trail->path) : NULL;
}

void trail_end(trail *trail) {
    trail->reading->subject = trail->outer_subject;
    buffer_free(&trail->path);
}
