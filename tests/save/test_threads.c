/* Separate worlds share nothing that changes, and reading a world writes nothing. Check's
 * assertions are for one thread, so the threads only hand back what they have seen. */
#include "save/played.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 20 };

typedef struct job {
    pthread_t thread;
    const char *path;
    buffer seen;
    heap heap;
} job;

/* Runs the work alone, and then on all the threads at once, each of which must see the same. */
static void assert_same_on_threads(void *(*work)(void *)) {
    job jobs[THREADS + 1];
    for (int i = 0; i <= THREADS; i++) {
        jobs[i] = (job){.path = scratch_path((char[]){(char)('a' + i), '\0'}),
                        .seen.heap = &jobs[i].heap,
                        .heap = heap_from((kin_allocator){0})};
    }
    job *alone = &jobs[THREADS];
    ck_assert_ptr_nonnull(work(alone));
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&jobs[i].thread, NULL, work, &jobs[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        void *result;
        ck_assert(pthread_join(jobs[i].thread, &result) == 0 && result);
        assert_same_text(jobs[i].seen.bytes, alone->seen.bytes);
    }
    for (int i = 0; i <= THREADS; i++) buffer_free(&jobs[i].seen);
}

static void *play_own_world(void *user) {
    job *job = user;
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        kin_world *own = kin_world_new(&(kin_world_desc){.schema = &sample_schema});
        ok = own && sample_play(own) && kin_save(own, job->path) == KIN_OK &&
             kin_upgrade(own, job->path, &(const char *){SAMPLE_UPDATE}, 1) == KIN_OK &&
             kin_load_pack(own, job->path) == KIN_ERR_DATA &&
             kin_save_to(own, buffer_write, &job->seen) == KIN_OK;
        kin_world_free(own);
    }
    return ok ? job : NULL;
}

START_TEST(worlds_on_separate_threads_play_save_and_load_as_one_alone_does) {
    assert_same_on_threads(play_own_world);
}
END_TEST

/* Copying is a call on the original, so the threads take turns at it. */
static void *play_copy(void *user) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    job *job = user;
    pthread_mutex_lock(&turn);
    kin_world *copy = kin_world_copy(world);
    pthread_mutex_unlock(&turn);
    kin_entity den = kin_labelled(copy, "den");
    kin_proto bat = kin_proto_find(copy, "bat"), giant = kin_proto_find(copy, "giant");
    bool ok = kin_wake(copy, den) == KIN_OK &&
              kin_mix(copy, kin_labelled(copy, "boss"), giant, KIN_NO_ENTITY) == KIN_OK &&
              kin_proto_set_field(copy, bat, "Health.hp", "2") == KIN_OK &&
              kin_proto_set_parent(copy, kin_proto_find(copy, "bag"), bat) == KIN_OK &&
              kin_identify(copy, kin_proto_find(copy, "bane")) == KIN_OK &&
              kin_level_from(copy, "den", 2).bits &&
              kin_destroy(copy, kin_labelled(copy, "pet")) == KIN_OK &&
              kin_load_pack(copy, SAMPLE_UPDATE) == KIN_OK && kin_collect(copy) == KIN_OK &&
              kin_save_to(copy, buffer_write, &job->seen) == KIN_OK;
    kin_world_free(copy);
    return ok ? job : NULL;
}

START_TEST(copies_of_one_world_are_played_on_separate_threads) {
    kin_world *counted = world; /* whose allocator is for one thread */
    world = kin_world_new(&(kin_world_desc){.schema = &sample_schema});
    ck_assert(sample_play(world) && kin_sleep(world, kin_labelled(world, "den")) == KIN_OK);
    assert_same_on_threads(play_copy);
    kin_world_free(world);
    world = counted;
}
END_TEST

static void describe_entity(const kin_world *shared, kin_entity entity, buffer *seen) {
    char json[256] = "";
    Creature creature;
    kin_get_field(shared, entity, "Attack", json, sizeof json);
    buffer_printf(seen, "%s %s %d %d %d %zu", kin_name(shared, entity), json,
                  kin_as(shared, entity, Creature, &creature) ? creature.Health->max : 0,
                  kin_equal(shared, entity, kin_find(shared, 7)), kin_where(shared, entity).x,
                  kin_get_field(shared, entity, "No.such", json, sizeof json));
    KIN_EACH_IN (shared, item, entity) buffer_add_string(seen, kin_name(shared, item));
    KIN_EACH_WITHIN (shared, occupant, entity, 0, 0, 3, 2)
        buffer_add_string(seen, kin_name(shared, occupant));
}

static void *read_shared_world(void *user) {
    const kin_world *shared = world;
    buffer *seen = &((job *)user)->seen;
    for (int round = 0; round < 10 * ROUNDS; round++) {
        KIN_EACH_ENTITY (shared, entity) describe_entity(shared, entity, seen);
        KIN_EACH_AS (shared, entity, health, Health) buffer_printf(seen, "%d", health->hp);
        KIN_EACH_PROTO (shared, proto) {
            char json[256] = "";
            kin_proto_get_field(shared, proto, "Attack", json, sizeof json);
            buffer_printf(seen, "%s %s %s\n", kin_proto_name(shared, proto),
                          kin_called(shared, proto), json);
        }
    }
    return *kin_error(shared) ? NULL : user;
}

START_TEST(many_threads_read_one_world_and_never_call_its_allocator) {
    size_t allocations = memory.allocations;
    assert_same_on_threads(read_shared_world);
    ck_assert_uint_eq(memory.allocations, allocations);
}
END_TEST

SUITE("threads", play_sample, end_sample,
      worlds_on_separate_threads_play_save_and_load_as_one_alone_does,
      copies_of_one_world_are_played_on_separate_threads,
      many_threads_read_one_world_and_never_call_its_allocator)
