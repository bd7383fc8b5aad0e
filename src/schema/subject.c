#include "schema/subject.h"

#include <string.h>

subject subject_begin(reading *reading, const char *name) {
    subject subject = {.reading = reading,
                       .outer_subject = reading->subject,
                       .path = {.heap = reading->context.heap}};
    subject_enter(&subject, name, strlen(name));
    return subject;
}

size_t subject_enter(subject *subject, const char *name, size_t size) {
    size_t mark = subject->path.size;
    if (mark) buffer_add(&subject->path, ".", 1);
    buffer_add(&subject->path, name, size);
    subject_leave(subject, subject->path.size);
    return mark;
}

void subject_leave(subject *subject, size_t mark) {
    buffer_cut(&subject->path, mark);
    subject->reading->subject = mark ? buffer_string(&subject->path) : NULL;
}

void subject_end(subject *subject) {
    subject->reading->subject = subject->outer_subject;
    buffer_free(&subject->path);
}
