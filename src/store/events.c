#include "store/events.h"

#include "store/store.h"

#include <string.h>

/* A queue this short is not worth moving or freeing. */
enum { FEW_EVENTS = 256, FEW_LOST_BYTES = 16384 };

void events_init(events *events, heap *heap) {
    *events = (struct events){.lost_values.heap = heap};
}

void events_free(events *events) {
    heap *heap = events->lost_values.heap;
    VEC_EACH (listener, listener, &events->listeners) heap_free(heap, listener->lost_value);
    vec_free(heap, &events->listeners);
    vec_free(heap, &events->queue);
    buffer_free(&events->lost_values);
}

bool events_listen(events *events, uint32_t component, uint32_t size, const kin_hooks *hooks) {
    heap *heap = events->lost_values.heap;
    while (events->listeners.count <= component)
        if (!vec_push(heap, &events->listeners, (listener){.component = events->listeners.count}))
            return false;
    listener *listener = &events->listeners.at[component];
    if (!listener->lost_value) listener->lost_value = heap_new(heap, 1, size);
    if (!listener->lost_value) return false;
    listener->size = size;
    listener->hooks = hooks ? *hooks : (kin_hooks){0};
    return true;
}

bool events_wanted(const events *events, uint32_t component) {
    if (!events || component >= events->listeners.count) return false;
    const kin_hooks *hooks = &events->listeners.at[component].hooks;
    return hooks->gained || hooks->changed || hooks->lost;
}

static kin_hook_fn *hook_for(const kin_hooks *hooks, event_sort sort) {
    switch (sort) {
    case EVENT_GAINED: return hooks->gained;
    case EVENT_CHANGED: return hooks->changed;
    case EVENT_LOST: return hooks->lost;
    case EVENT_MOVED:
    case EVENT_CANCELLED: break;
    }
    return NULL;
}

bool events_announce(events *events, kin_entity entity, uint32_t component, const void *before,
                     const void *after) {
    if ((!before && !after) || !events_wanted(events, component)) return true;
    const listener *listener = &events->listeners.at[component];
    event event = {entity, events->lost_values.size, component, EVENT_CHANGED};
    if (!before) event.sort = EVENT_GAINED;
    if (!after) event.sort = EVENT_LOST;
    if (!hook_for(&listener->hooks, event.sort)) return true;
    if (!after && !buffer_add(&events->lost_values, before, listener->size)) return false;
    return vec_push(events->lost_values.heap, &events->queue, event);
}

bool events_announce_move(events *events, kin_entity entity, kin_place from, kin_place to) {
    const kin_place places[] = {from, to};
    event event = {.entity = entity, .value_offset = events->lost_values.size, .sort = EVENT_MOVED};
    return vec_push(events->lost_values.heap, &events->queue, event) &&
           buffer_add(&events->lost_values, (const char *)places, sizeof places);
}

void events_cancel_sleepers(events *events, const store *store) {
    for (uint32_t i = events ? events->committed : 0; events && i < events->queue.count; i++)
        if (store_slot_is_asleep(store, kin_slot(events->queue.at[i].entity)))
            events->queue.at[i].sort = EVENT_CANCELLED;
}

void events_withdraw(events *events) {
    if (events->committed < events->queue.count)
        buffer_cut(&events->lost_values, events->queue.at[events->committed].value_offset);
    events->queue.count = events->committed;
}

/* A gain that an earlier hook has undone is never heard of, and so neither is its loss. */
static void cancel_loss(events *events, uint32_t gain) {
    const event *gained = &events->queue.at[gain];
    for (uint32_t i = gain + 1; i < events->queue.count; i++) {
        event *later = &events->queue.at[i];
        if (later->sort == EVENT_LOST && later->component == gained->component &&
            kin_same(later->entity, gained->entity)) {
            later->sort = EVENT_CANCELLED;
            return;
        }
    }
}

static void deliver(events *events, kin_world *world, const store *store, uint32_t index) {
    event event = events->queue.at[index];
    if (event.sort == EVENT_MOVED) {
        kin_place places[2];
        memcpy(places, events->lost_values.bytes + event.value_offset, sizeof places);
        if (events->moved)
            events->moved(world, event.entity, places[0], places[1], events->moved_user);
        return;
    }
    listener listener = events->listeners.at[event.component];
    kin_hook_fn *hook = hook_for(&listener.hooks, event.sort);
    if (!hook) return;
    if (event.sort == EVENT_LOST) {
        memcpy(listener.lost_value, events->lost_values.bytes + event.value_offset, listener.size);
        events->losing = event.component + 1;
    } else if (!store_get(store, event.entity, event.component)) {
        if (event.sort == EVENT_GAINED && listener.hooks.lost) cancel_loss(events, index);
        return;
    }
    hook(world, event.entity, listener.hooks.user);
    events->losing = 0;
}

/* Drops the events before `next`, so that a chain of hooks of any length runs in little memory. */
static void drop_delivered(events *events, uint32_t next) {
    buffer *values = &events->lost_values;
    size_t dropped = events->queue.at[next].value_offset;
    if (dropped) memmove(values->bytes, values->bytes + dropped, values->size - dropped);
    buffer_cut(values, values->size - dropped);
    events->committed = events->queue.count -= next;
    memmove(events->queue.at, events->queue.at + next, events->queue.count * sizeof(event));
    VEC_EACH (event, event, &events->queue) event->value_offset -= dropped;
}

void events_deliver(events *events, kin_world *world, const store *store) {
    events->committed = events->queue.count;
    if (events->delivering || events->queue.count == 0) return;
    events->delivering = true;
    for (uint32_t i = 0; i < events->queue.count; i++) {
        if (i >= FEW_EVENTS && i >= events->queue.count / 2) {
            drop_delivered(events, i);
            i = 0;
        }
        deliver(events, world, store, i);
    }
    events->delivering = false;
    events->queue.count = events->committed = 0;
    buffer_cut(&events->lost_values, 0);
    if (events->queue.capacity > 4 * FEW_EVENTS) vec_free(events->lost_values.heap, &events->queue);
    if (events->lost_values.capacity > FEW_LOST_BYTES) buffer_free(&events->lost_values);
}

const void *events_lost_value(const events *events, uint32_t component) {
    return events->losing && events->losing - 1 == component
               ? events->listeners.at[component].lost_value
               : NULL;
}
