#include "fuzz/harness.h"

#include "api/world.h"
#include "fuzz/play.h"
#include "save/sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

DEFINE_SAMPLE_SCHEMA

/* A short input may rightly ask for a million entities, and would slow the search to a crawl. */
enum { LARGEST_BLOCK = 1 << 18, MOST_ALLOCATIONS = 30000 };

static size_t allocations;
static bool overdrawn;
static heap plain_heap;

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) return free(block), NULL;
    if (size > LARGEST_BLOCK || ++allocations > MOST_ALLOCATIONS) return overdrawn = true, NULL;
    return realloc(block, size);
}

void harness_begin(void) {
    plain_heap = heap_from((kin_allocator){0});
    overdrawn = false;
}

kin_world *harness_world(bool with_schema) {
    allocations = 0;
    kin_world *world = kin_world_new(&(kin_world_desc){
        .schema = with_schema ? &sample_schema : NULL, .allocator = {resize, NULL}});
    if (!world) abort();
    return world;
}

static void require(bool kept, const char *promise, const char *detail) {
    if (kept || overdrawn) return;
    fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

static buffer saved(kin_world *world) {
    buffer text = {.heap = &plain_heap};
    kin_status status = kin_save_to(world, buffer_write, &text);
    require(status == KIN_OK, "whatever loads can be saved", kin_error(world));
    return text;
}

static void require_saves_as(kin_world *world, const buffer *wanted, const char *promise) {
    buffer found = saved(world);
    const char *a = buffer_string(wanted), *b = buffer_string(&found);
    size_t line = 0, at = 0;
    for (; a[at] && a[at] == b[at]; at++)
        if (a[at] == '\n') line = at + 1;
    char detail[1024] = "";
    if (a[at] != b[at])
        snprintf(detail, sizeof detail, "wanted: %.400s\nfound: %.400s", a + line, b + line);
    require(a[at] == b[at], promise, detail);
    buffer_free(&found);
}

static kin_world *loaded(const buffer *save, bool with_schema) {
    kin_world *world = harness_world(with_schema);
    kin_load_desc desc = {.save = {"again.json", buffer_string(save), save->size}};
    kin_status status = kin_load_from(world, &desc);
    require(status == KIN_OK, "whatever is saved loads", kin_error(world));
    return world;
}

kin_world *harness_played_world(void) {
    kin_world *world = harness_world(true);
    require(sample_play(world), "the sample game plays", kin_error(world));
    return world;
}

bool harness_load(kin_world *world, const kin_load_desc *desc) {
    buffer before = saved(world);
    kin_status status = kin_load_from(world, desc);
    if (status != KIN_OK) {
        require(status != KIN_ERR_MEMORY && strstr(kin_error(world), "error: "),
                "a refusal gives its cause", kin_error(world));
        require_saves_as(world, &before, "a refused load changes nothing");
    }
    buffer_free(&before);
    return status == KIN_OK;
}

void harness_repeat(kin_world *world, const kin_load_desc *desc) {
    buffer before = saved(world);
    kin_status status = kin_load_from(world, desc);
    require(status == KIN_OK, "a reload can be repeated", kin_error(world));
    require_saves_as(world, &before, "a repeated reload changes nothing");
    buffer_free(&before);
}

static kin_world *twin_of(kin_world *world) {
    buffer save = saved(world);
    kin_world *twin = loaded(&save, world->desc.schema != NULL);
    require_saves_as(twin, &save, "save, load, save gives the same bytes");
    buffer_free(&save);
    return twin;
}

static bool wake(kin_world *world, kin_entity root) {
    buffer before = saved(world);
    bool woke = kin_wake(world, root) == KIN_OK;
    if (!woke) {
        require(strstr(kin_error(world), "error: "), "a refusal gives its cause", kin_error(world));
        require_saves_as(world, &before, "a block that does not wake sleeps on");
    }
    buffer_free(&before);
    return woke;
}

bool harness_wake(kin_world *world) {
    KIN_EACH_ENTITY (world, entity)
        if (kin_asleep(world, entity) && !wake(world, entity)) return false;
    return true;
}

void harness_import(kin_world *from, kin_entity root) {
    buffer bones = {.heap = &plain_heap};
    kin_status status =
        kin_export_with(from, root, &(kin_save_desc){.write = buffer_write, .user = &bones});
    require(status == KIN_OK, "whatever is awake can be exported", kin_error(from));
    kin_world *host = harness_played_world();
    buffer before = saved(host);
    kin_source source = {"bones.json", buffer_string(&bones), bones.size};
    if (kin_import_from(host, &source, (kin_place){0}).bits)
        kin_world_free(twin_of(host));
    else
        require_saves_as(host, &before, "a refused import changes nothing");
    kin_world_free(host);
    buffer_free(&before);
    buffer_free(&bones);
}

/* Frees the copy, early, since the world must not depend on it. */
static void replay(kin_world *world, kin_world *copy, const buffer *before, const buffer *after) {
    allocations = 0;
    require_saves_as(copy, before, "play in a world leaves its copy alone");
    kin_status status = kin_restore(world, copy);
    require(status == KIN_OK, "a copy can be restored", kin_error(world));
    kin_world_free(copy);
    require_saves_as(world, before, "a restored world equals its copy");
    play(world);
    require_saves_as(world, after, "a restored world goes on as it did before");
}

void harness_prove(kin_world *world) {
    kin_world *twin = twin_of(world), *copy = kin_world_copy(world);
    require(copy != NULL, "a world can be copied", kin_error(world));
    buffer before = saved(world);
    play(world);
    play(twin);
    buffer after = saved(world);
    require_saves_as(twin, &after, "a loaded world goes on as the original does");
    kin_world_free(twin);
    if (copy) replay(world, copy, &before, &after);
    buffer_free(&before);
    buffer_free(&after);
    kin_world_free(twin_of(world));
}
