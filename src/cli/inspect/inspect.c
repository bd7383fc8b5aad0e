#include "cli/inspect/inspect.h"

#include "cli/inspect/saving.h"
#include "cli/inspect/terminal.h"
#include "cli/inspect/view.h"

/* Nothing is changed unseen: a terminal that is too small takes only the keys that quit. */
static void press_when_cramped(inspector *inspector, int key) {
    if (inspector->mode == MODE_CONFIRM_QUIT) {
        inspector_press(inspector, key);
    } else if (key == 'q' || key == PRESS_INTERRUPT) {
        inspector->mode = MODE_BROWSE;
        inspector_press(inspector, 'q');
    }
}

/* NULL, or what went wrong. */
static const char *converse(inspector *inspector, bool colored) {
    const char *failure = terminal_open(colored);
    if (failure) return failure;
    while (!inspector->done && !terminal_ended()) {
        bool fits = view_draw(inspector);
        (fits ? inspector_press : press_when_cramped)(inspector, terminal_key());
    }
    bool cut_off = !inspector->done && inspector->unsaved;
    if (cut_off) saving_rescue(inspector); /* first, since a dead terminal can block */
    terminal_close();
    return cut_off ? buffer_string(&inspector->message) : NULL;
}

bool inspect_run(session *session) {
    inspector inspector;
    bool ready = inspector_init(&inspector, session->world, session->heap.allocator,
                                session_destination(session));
    const char *failure = ready ? converse(&inspector, session->out.colored) : "out of memory";
    if (failure) session_fail(session, "%s", failure);
    inspector_free(&inspector);
    return !failure;
}
