#include "bench/trial.h"

#include "bench/machine.h"

#include <stdlib.h>

enum { PROTO_SEED = 1, READER_SEED, WRITER_SEED };
enum { READS_PER_SAMPLE = 2000000, MOST_PASSES = 200 };

static sample timed(const trial *trial, operation what, batch entities) {
    double start = now_ns();
    uint64_t sum = trial->who->run[what](trial->store, entities);
    return (sample){now_ns() - start, sum};
}

static sample per_entity(sample whole, size_t count) {
    return (sample){whole.value / (double)count, whole.sum};
}

trial trial_begin(const contender *who, void *store, uint32_t depth, size_t count) {
    trial begun = {.who = who, .store = store, .protos = random_protos(count, depth, PROTO_SEED)};
    batch all = {allocate(count, who->handle_size), begun.protos, count};

    heap_settle();
    double before = heap_in_use();
    if (who->reserve) who->reserve(store, count);
    begun.spawning = per_entity(timed(&begun, SPAWN, all), count);
    begun.entity_bytes = heap_in_use() - before;
    if (begun.spawning.sum != count) die("%s could not spawn %zu entities", who->name, count);

    begun.readers = begun.writers = all;
    begun.readers.handles = shuffled_copy(all.handles, count, who->handle_size, READER_SEED);
    begun.writers.handles = shuffled_copy(all.handles, count, who->handle_size, WRITER_SEED);
    free(all.handles);
    return begun;
}

void trial_end(trial *trial) {
    trial->who->close(trial->store);
    free(trial->readers.handles);
    free(trial->writers.handles);
    free(trial->protos);
}

sample trial_read(const trial *trial, operation what) {
    sample best = timed(trial, what, trial->readers);
    for (size_t done = 1; done < MOST_PASSES && done * trial->readers.count < READS_PER_SAMPLE;
         done++) {
        sample next = timed(trial, what, trial->readers);
        if (next.value < best.value) best = next;
    }
    return per_entity(best, trial->readers.count);
}

static uint64_t sum_of_everything(const trial *trial) {
    return timed(trial, GET_POS, trial->readers).sum + timed(trial, GET_STATS, trial->readers).sum +
           timed(trial, GET_HEALTH, trial->readers).sum;
}

sample trial_respawn(const trial *trial) {
    sample result = per_entity(timed(trial, RESPAWN, trial->readers), trial->readers.count);
    result.sum += sum_of_everything(trial);
    return result;
}

sample trial_change(const trial *trial, operation what, size_t count) {
    return per_entity(timed(trial, what, (batch){trial->writers.handles, NULL, count}), count);
}

sample trial_save(const trial *trial, format_name as, const char *path) {
    remove(path);
    heap_settle();
    double start = now_ns();
    trial->who->formats[as].save(trial->store, path);
    double ms = (now_ns() - start) / 1e6;
    return (sample){ms, sum_of_everything(trial)};
}

sample trial_load(trial *trial, format_name as, const char *path) {
    uint64_t saved = sum_of_everything(trial);
    trial->who->close(trial->store);
    heap_settle();
    double start = now_ns();
    trial->store = trial->who->formats[as].load(path);
    double ms = (now_ns() - start) / 1e6;
    if (sum_of_everything(trial) != saved) die("%s did not load what it saved", trial->who->name);
    return (sample){ms, saved};
}
