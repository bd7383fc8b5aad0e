#include "cli/tool.h"

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/progress.h"

#include <errno.h>
#include <string.h>

static bool is(const char *word, const char *name) {
    return strcmp(word, name) == 0;
}

static bool asks_for_help(const char *word) {
    return is(word, "help") || is(word, "--help") || is(word, "-h");
}

static bool give_help(session *session, const char *topic) {
    if (!topic || asks_for_help(topic))
        help_overview(&session->out);
    else if (arguments_command(session, topic))
        help_command(&session->out, session->command);
    return !session->misused;
}

static bool dispatch(session *session, int count, const char *const *words) {
    if (asks_for_help(words[0])) return give_help(session, count > 1 ? words[1] : NULL);
    if (is(words[0], "--version")) {
        print_line(&session->out, "kindred %s", kin_version());
        return true;
    }
    if (!arguments_command(session, words[0]) || !arguments_read(session, count - 1, words + 1))
        return false;
    if (session_option(session, OPTION_HELP)) return give_help(session, words[0]);
    return session->command->run(session);
}

/* False if the results are not whole. */
static bool deliver(session *session) {
    bool delivered = print_flush(&session->out);
    /* A reader that leaves early, as `head` does, has had what it wanted. */
    if (!delivered && session->out.error != EPIPE)
        session_fail(session, "cannot write to standard output: %s", strerror(session->out.error));
    if (session->heap.failed) print_messages(&session->err, "error", "error: out of memory\n");
    if (delivered && !session->heap.failed) return true;
    if (session->written) print_line(&session->err, "note: %s is written", session->written);
    return false;
}

int tool_run(int count, const char *const *words, FILE *out, FILE *err, kin_allocator allocator) {
    session session = {.heap = heap_from(allocator), .misused = count < 1};
    session.out = printer_on(out, &session.heap);
    session.err = printer_on(err, &session.heap);

    bool done = false;
    if (count < 1) {
        help_overview(&session.err);
    } else {
        progress_begin(err);
        done = dispatch(&session, count, words);
        progress_end();
        if (session.misused) help_reminder(&session.err, session.command);
    }
    done &= deliver(&session);
    print_flush(&session.err);
    session_free(&session);
    if (session.misused) return STATUS_MISUSED;
    return done ? STATUS_DONE : STATUS_FAILED;
}
