/* Saving to a file or a callback. */
#include "save/save.h"
#include "api/world.h"
#include "base/replace.h"

static bool produce(void *world, kin_write_fn *write, void *sink) {
    return save_write(&((kin_world *)world)->state, write, sink);
}

static bool is_good(void *user, const char *path) {
    kin_world *world = user;
    return save_is_intact(&world->heap, path, world->desc.game_version);
}

kin_status kin_save(kin_world *world, const char *path) {
    if (!path || !*path)
        report_fail(&world->report, KIN_ERR_VALUE, "a save needs a path");
    else if (world_usable(world))
        replace_file(&world->report, &(replace_desc){path, produce, is_good, world, 1});
    return world_finish(world);
}

typedef bool document_writer(const state *state, kin_write_fn *write, void *user);

static kin_status stream_out(kin_world *world, document_writer *document, kin_write_fn *write,
                             void *user) {
    if (!write) {
        report_fail(&world->report, KIN_ERR_VALUE, "wanted a write callback, found NULL");
    } else if (world_usable(world)) {
        world->calls++;
        bool written = document(&world->state, write, user);
        world->calls--;
        if (!written && report_ok(&world->report))
            report_fail(&world->report, KIN_ERR_IO, "the write callback failed");
    }
    return world_finish(world);
}

kin_status kin_save_to(kin_world *world, kin_write_fn *write, void *user) {
    return stream_out(world, save_write, write, user);
}

kin_status kin_write_schema(kin_world *world, kin_write_fn *write, void *user) {
    return stream_out(world, schema_write, write, user);
}
