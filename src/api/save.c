/* Saving to a file or a callback, and what a save says of itself. */
#include "save/save.h"
#include "api/world.h"
#include "base/compress.h"
#include "base/replace.h"

typedef struct save_job {
    kin_world *world;
    const state *state;
} save_job;

static bool produce_plain(void *job, kin_write_fn *write, void *sink) {
    return save_write(((save_job *)job)->state, write, sink);
}

static bool produce_compressed(void *job, kin_write_fn *write, void *sink) {
    return compress_stream(&((save_job *)job)->world->report, produce_plain, job, write, sink);
}

static bool produce_schema(void *job, kin_write_fn *write, void *sink) {
    return schema_write(((save_job *)job)->state, write, sink);
}

static bool is_good(void *job, const char *path) {
    kin_world *world = ((save_job *)job)->world;
    return save_is_intact(&world->heap, path, world->desc.game_version);
}

static void stream_out(save_job *job, producer *produce, kin_write_fn *write, void *user) {
    kin_world *world = job->world;
    if (!write) {
        report_fail(&world->report, KIN_ERR_VALUE, "wanted a write callback, found NULL");
    } else if (world_usable(world)) {
        world->calls++;
        bool written = produce(job, write, user);
        world->calls--;
        if (!written && report_ok(&world->report))
            report_fail(&world->report, KIN_ERR_IO, "the write callback failed");
    }
}

void world_save(kin_world *world, state *state, const kin_save_desc *desc) {
    kin_save_desc given = desc ? *desc : (kin_save_desc){0};
    producer *produce = given.compress ? produce_compressed : produce_plain;
    save_job job = {world, state};
    int backups = given.backups == KIN_NO_BACKUPS ? 0 : given.backups ? given.backups : 1;
    if (given.write && !given.path && !given.folder)
        stream_out(&job, produce, given.write, given.user);
    else if (given.write && given.path)
        report_fail(&world->report, KIN_ERR_VALUE, "wanted a path or a write callback, found both");
    else if (!given.path || !*given.path)
        report_fail(&world->report, KIN_ERR_VALUE, "a save needs a path");
    else if (backups < 0 || backups > KIN_MAX_BACKUPS)
        report_fail(&world->report, KIN_ERR_VALUE,
                    "backups: wanted 1 to %d, or KIN_NO_BACKUPS, found %d", KIN_MAX_BACKUPS,
                    backups);
    else if (!world_usable(world))
        return;
    else if (given.folder)
        folder_write(state, &world->parts,
                     &(folder_desc){given.path, given.compress, (uint32_t)backups,
                                    world->desc.game_version});
    else
        replace_file(&world->report,
                     &(replace_desc){given.path, produce, is_good, &job, (uint32_t)backups});
}

kin_status kin_save_with(kin_world *world, const kin_save_desc *desc) {
    world_save(world, &world->state, desc);
    return world_finish(world);
}

kin_status kin_save(kin_world *world, const char *path) {
    return kin_save_with(world, &(kin_save_desc){.path = path});
}

kin_status kin_save_folder(kin_world *world, const char *path) {
    return kin_save_with(world, &(kin_save_desc){.path = path, .folder = true});
}

kin_status kin_save_to(kin_world *world, kin_write_fn *write, void *user) {
    stream_out(&(save_job){world, &world->state}, produce_plain, write, user);
    return world_finish(world);
}

kin_status kin_write_schema(kin_world *world, kin_write_fn *write, void *user) {
    stream_out(&(save_job){world, &world->state}, produce_schema, write, user);
    return world_finish(world);
}

/* ---- The heading ----------------------------------------------------------------------------- */

kin_status kin_set_summary(kin_world *world, const char *json) {
    if (world_usable(world) && world_check_text(world, json, KIN_MAX_TEXT, "summary"))
        summary_parse(&world->report, json, &world->state.heading);
    return world_finish(world);
}

static void peek_source(kin_world *world, const kin_source *save, kin_save_info *info) {
    heading found = {0};
    uint32_t game_version = 0;
    if (save_peek_source(&world->report, save, &found, &game_version)) {
        heading_free(&world->heap, &world->peeked);
        world->peeked = found;
        *info = (kin_save_info){found.format, game_version, found.packs.at, found.packs.count,
                                heading_summary(&found)};
    } else {
        heading_free(&world->heap, &found);
    }
}

kin_status kin_peek(kin_world *world, const kin_source *save, kin_save_info *info) {
    if (!save || (!save->path && !save->text) || !info)
        report_fail(&world->report, KIN_ERR_VALUE,
                    "a peek needs a save and a place for its answer");
    else if (world_usable(world))
        peek_source(world, save, info);
    return world_finish(world);
}
