/* Fails each allocation of one call in turn. */
#ifndef TESTS_FAULTS_EACH_ALLOCATION_H
#define TESTS_FAULTS_EACH_ALLOCATION_H

#include "save/played.h"

typedef kin_status call_fn(void);

/* A digest of which hooks ran, for whom and in what order. */
static uint64_t heard;

static inline void hear(uint64_t event, kin_entity entity, const char *component) {
    heard = heard * 1000003 + (entity.bits * 4 + event) * (unsigned char)*component;
}

static inline void hear_gained(kin_world *in, kin_entity entity, void *component) {
    ck_assert(kin_alive(in, entity));
    hear(1, entity, component);
}

static inline void hear_changed(kin_world *in, kin_entity entity, void *component) {
    ck_assert(kin_alive(in, entity));
    hear(2, entity, component);
}

static inline void hear_lost(kin_world *in, kin_entity entity, void *component) {
    (void)in;
    hear(3, entity, component);
}

#define LISTEN(T) kin_set_hooks(world, T, &(kin_hooks){hear_gained, hear_changed, hear_lost, #T})

/* The sample game with hooks, as a load leaves it, so that little has room to spare. */
static inline void play_with_hooks(void) {
    play_sample();
    save_and_load();
    ck_assert(!LISTEN(Name) && !LISTEN(Health) && !LISTEN(Brain) && !LISTEN(Attack) &&
              !LISTEN(Lore) && !LISTEN(Flying));
}

/* For a call that returns a handle or a pointer. */
static inline kin_status status_of(bool made) {
    ck_assert(made || kin_error_status(world) != KIN_OK);
    return made ? KIN_OK : kin_error_status(world);
}

/* The save, and then what a save only implies: the values that each entity inherits.
 * The caller frees it. */
static inline char *portrait(void) {
    static const char *const components[] = {"Name", "Health", "Brain", "Attack",
                                             "Lore", "Flying", "Glyph"};
    buffer text = new_text();
    assert_ok(kin_save_to(world, buffer_write, &text));
    KIN_EACH_ENTITY (world, entity)
        for (size_t i = 0; i < COUNT_OF(components); i++) {
            char json[256] = "";
            kin_get_field(world, entity, components[i], json, sizeof json);
            buffer_printf(&text, "%s\n", json);
        }
    return text.bytes;
}

static inline void assert_portrait(const char *wanted) {
    char *found = portrait();
    assert_same_text(found, wanted);
    free(found);
}

typedef struct outcome {
    char *before, *after;
    kin_status status;
    uint64_t heard;
    size_t allocations;
} outcome;

static inline outcome undisturbed(void (*prepare)(void), call_fn *call) {
    prepare();
    outcome wanted = {.before = portrait()};
    size_t start = memory.allocations;
    heard = 0;
    wanted.status = call();
    wanted.allocations = memory.allocations - start;
    wanted.heard = heard;
    wanted.after = portrait();
    end_sample();
    return wanted;
}

/* Each failure gets a fresh world from `prepare`, since one that has failed before may have kept
 * some room. The call must fail for want of memory, with no change and no hook run; done again, it
 * must give `status` and all that it would have given at first; and nothing may leak. */
static inline void fail_each(const char *name, void (*prepare)(void), call_fn *call,
                             kin_status status) {
    outcome wanted = undisturbed(prepare, call);
    ck_assert_msg(wanted.status == status && wanted.allocations > 0,
                  "%s gives status %d after %zu allocations", name, wanted.status,
                  wanted.allocations);
    for (size_t n = 1; n <= wanted.allocations; n++) {
        prepare();
        free(portrait());
        heard = 0;
        counter_fail_at(&memory, n);
        kin_status found = call();
        ck_assert(counter_disarm(&memory));
        ck_assert_msg(found == KIN_ERR_MEMORY && kin_error_status(world) == found && heard == 0,
                      "%s gives status %d when allocation %zu fails", name, found, n);
        assert_contains(kin_error(world), "out of memory");
        assert_portrait(wanted.before);

        ck_assert_msg(call() == status && heard == wanted.heard,
                      "%s goes otherwise once allocation %zu has failed", name, n);
        assert_portrait(wanted.after);
        end_sample();
    }
    free(wanted.before);
    free(wanted.after);
}

#define FAIL_EACH(prepare, call) fail_each(#call, prepare, call, KIN_OK)

#endif
