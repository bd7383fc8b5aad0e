/* The library's os_*.c, built over system calls that a test can fail or stop at. Linking it
 * replaces the library's own copy. Each system call is a step. */
#ifndef TESTS_BASE_FAULTS_H
#define TESTS_BASE_FAULTS_H

#include <stdbool.h>

typedef enum fault_kind {
    FAULT_NONE,
    FAULT_ONCE,    /* the step fails */
    FAULT_ONWARD,  /* the step fails, and so do all after it: the disk is gone */
    FAULT_STOP,    /* the process ends in place of the step */
    FAULT_SIGNALS, /* every other call that can be is interrupted, and transfers are short */
} fault_kind;

/* What the system says of a step that fails. */
#ifdef _WIN32
#define FAULT_MESSAGE "I/O device error"
#else
#define FAULT_MESSAGE strerror(EIO)
#endif

typedef struct fault_plan {
    fault_kind kind;
    int step;         /* from 1 */
    const char *call; /* unless NULL, only this system call counts as a step */
    bool no_links;    /* the file system has no hard links */
    bool no_locks;    /* or no locks */
} fault_plan;

/* Only one thread may call the library while a plan is armed. */
void faults_arm(fault_plan plan);

/* Returns the system call that the plan first struck, or NULL if it struck none. */
const char *faults_disarm(void);

/* The calls since faults_arm() that write to the disk, as "write fsync rename ". */
const char *faults_log(void);

/* Runs `work`, which must succeed if it is not stopped, in a child process under a FAULT_STOP plan.
 * Returns whether it was stopped. */
bool faults_stop_child(fault_plan plan, bool (*work)(void));

/* Whether a save must fail when this call does. */
bool faults_is_vital(const char *call);

int faults_open_descriptors(void);

#endif
