/* Hooks, and the queue of changes that they have yet to hear of. An operation queues its events
 * before it commits, since that can fail; if it does fail, they are withdrawn. */
#ifndef STORE_EVENTS_H
#define STORE_EVENTS_H

#include "base/buffer.h"
#include "base/vec.h"

struct store;

typedef enum event_sort {
    EVENT_CANCELLED,
    EVENT_GAINED,
    EVENT_CHANGED,
    EVENT_LOST,
    EVENT_MOVED
} event_sort;

typedef struct event {
    kin_entity entity;
    size_t value_offset; /* in `lost_values`, which has the two places of a move too */
    uint32_t component;
    event_sort sort;
} event;

typedef struct listener {
    kin_hooks hooks;
    uint32_t component, size;
    void *lost_value; /* where a lost value waits during its hook, while the queue may move */
} listener;

typedef struct events {
    VEC(listener) listeners; /* by component number */
    VEC(event) queue;
    uint32_t committed; /* how much of the queue comes from operations that succeeded */
    buffer lost_values;
    uint32_t losing; /* the component whose `lost` hook is running, plus one */
    bool delivering;
    kin_move_fn *moved; /* or NULL */
    void *moved_user;
} events;

INTERNAL void events_init(events *events, heap *heap);
INTERNAL void events_free(events *events);

/* `hooks` may be NULL. */
INTERNAL bool events_listen(events *events, uint32_t component, uint32_t size,
                            const kin_hooks *hooks);

/* Takes NULL. */
INTERNAL bool events_wanted(const events *events, uint32_t component);

/* Queues the event, if a hook wants it, for a component that goes from `before` to `after`. Either
 * is NULL where there is none; only a lost `before` is read. Takes NULL for `events`. */
INTERNAL bool events_announce(events *events, kin_entity entity, uint32_t component,
                              const void *before, const void *after);

INTERNAL bool events_announce_move(events *events, kin_entity entity, kin_place from, kin_place to);

INTERNAL void events_withdraw(events *events);

/* Cancels what the present operation has queued for those that now sleep. Takes NULL. */
INTERNAL void events_cancel_sleepers(events *events, const struct store *store);

/* Commits the queue and runs its hooks, unless an outer call is doing so. `store` is the world's.
 */
INTERNAL void events_deliver(events *events, kin_world *world, const struct store *store);

INTERNAL const void *events_lost_value(const events *events, uint32_t component);

#endif
