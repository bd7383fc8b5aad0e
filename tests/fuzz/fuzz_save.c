/* The input is a save, taken as edited by hand so that its checksum does not guard the reader. */
#include "fuzz/harness.h"
#include "save/sample.h"

/* An import checks the checksum, so the input reaches it by way of an export. */
static void import_first(kin_world *world) {
    KIN_EACH_ENTITY (world, entity) {
        harness_import(world, entity);
        return;
    }
}

/* The tool has no C schema, and a game converts the save to its own. */
static bool try_save(const kin_load_desc *save, bool with_schema) {
    kin_world *world = harness_world(with_schema);
    bool loaded = harness_load(world, save) && harness_wake(world);
    if (loaded && !with_schema) import_first(world);
    if (loaded) harness_prove(world);

    kin_load_desc update = {.packs = &(kin_source){.path = SAMPLE_UPDATE}, .pack_count = 1};
    if (loaded && with_schema && harness_load(world, &update)) {
        harness_repeat(world, &update);
        harness_prove(world);
    }
    kin_world_free(world);
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kin_load_desc save = {.save = {"save.json", (const char *)data, size}, .accept_edits = true};
    harness_begin();
    if (try_save(&save, false)) try_save(&save, true);
    return 0;
}
