#include "cli/progress.h"

#ifdef _WIN32 /* which has no alarm to draw the line, and so shows none */

void progress_begin(FILE *err) {
    (void)err;
}

void progress_end(void) {}

void progress_say(const char *activity) {
    (void)activity;
}

void progress_give_way(FILE *file) {
    (void)file;
}

#else

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static int terminal = -1;
static _Atomic(const char *) current;
static volatile sig_atomic_t seconds, on_screen;

/* The handler may call nothing of stdio. */
static void put(const char *text) {
    if (write(terminal, text, strlen(text)) < 0) current = NULL;
}

/* A job in the background keeps quiet. */
static void tick(void) {
    alarm(1);
    seconds++;
    const char *doing = current;
    pid_t foreground = tcgetpgrp(terminal);
    if (!doing || (foreground > 0 && foreground != getpgrp())) return;
    char digits[16], *first = &digits[sizeof digits - 1];
    *first = '\0';
    for (int left = seconds; left; left /= 10) *--first = (char)('0' + left % 10);
    const char *const pieces[] = {ERASE_LINE, doing, "... ", first, " s"};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) put(pieces[i]);
    on_screen = true;
}

static void on_alarm(int signal_number) {
    (void)signal_number;
    int error = errno;
    tick();
    errno = error;
}

void progress_begin(FILE *err) {
    const char *kind = getenv("TERM");
    if (!isatty(fileno(err)) || (kind && strcmp(kind, "dumb") == 0)) return;
    terminal = fileno(err);
    seconds = 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    alarm(1);
}

void progress_say(const char *activity) {
    if (terminal >= 0) current = activity;
}

static void erase(void) {
    current = NULL;
    if (on_screen) put(ERASE_LINE);
    on_screen = false;
}

/* A pipe may lead to a pager. */
void progress_give_way(FILE *file) {
    static FILE *plain_file;
    if (!current || file == plain_file) return;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode))
        plain_file = file;
    else
        erase();
}

void progress_end(void) {
    if (terminal < 0) return;
    alarm(0);
    erase();
    terminal = -1;
}

#endif
