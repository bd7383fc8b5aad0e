/* Fails or stops each system call of kin_save() and kin_load() in turn. */
#include "base/faults.c" /* NOLINT(bugprone-suspicious-include): it stands in for os_*.c */

#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <glob.h>
#include <kindred.h>

#define Turn_FIELDS(F) F(i32, number)
#define COMPONENTS(C) C(Turn)
KIN_DECLARE(COMPONENTS)
KIN_DEFINE(game, COMPONENTS)

/* A save is known by its turn. There are enough entities that it takes several writes. */
enum { ABSENT = -1, DAMAGED = 0, OLDER, OLD, NEW, ENTITIES = 4000 };

typedef struct on_disk {
    int save, backup;
} on_disk;

typedef struct story {
    on_disk before, backed_up, after;
    bool no_links;
} story;

static const story first_save = {{ABSENT, ABSENT}, {ABSENT, ABSENT}, {NEW, ABSENT}, false};
static const story autosave = {{OLD, OLDER}, {OLD, OLD}, {NEW, OLD}, false};
static const story without_links = {{OLD, OLDER}, {OLD, OLD}, {NEW, OLD}, true};
static const story over_damage = {{DAMAGED, OLDER}, {DAMAGED, OLDER}, {NEW, OLDER}, false};
static const story *const stories[] = {&first_save, &autosave, &without_links, &over_damage, NULL};

static counter memory;
static kin_world *world; /* at turn NEW */
static const char *texts[NEW + 1];
static int descriptors;

static kin_world *new_world(void) {
    return kin_world_new(
        &(kin_world_desc){.schema = &game, .allocator = counter_allocator(&memory)});
}

static int turn_of(const kin_world *loaded) {
    const Turn *turn = kin_get(loaded, kin_labelled(loaded, "clock"), Turn);
    ck_assert(turn && kin_count(loaded) == ENTITIES);
    return turn->number;
}

static void set_turn(int number) {
    ck_assert_int_eq(kin_set(world, kin_labelled(world, "clock"), Turn, {number}), KIN_OK);
}

/* Keeps the text of each turn's save, having seen it load as that turn. */
static void setup(void) {
    descriptors = faults_open_descriptors();
    world = new_world();
    for (int i = 1; i < ENTITIES; i++) kin_set(world, kin_create(world), Turn, {i});
    kin_set_label(world, "clock", kin_create(world));

    for (int turn = OLDER; turn <= NEW; turn++) {
        set_turn(turn);
        ck_assert_int_eq(kin_save(world, scratch_path("game.json")), KIN_OK);
        texts[turn] = scratch_read("game.json", NULL);
        kin_world *loaded = new_world();
        ck_assert_int_eq(kin_load(loaded, scratch_path("game.json")), KIN_OK);
        ck_assert_int_eq(turn_of(loaded), turn);
        kin_world_free(loaded);
    }
    char *cut = scratch_read("game.json", NULL);
    cut[strlen(cut) / 2] = '\0';
    texts[DAMAGED] = cut;
}

static void teardown(void) {
    kin_world_free(world);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
    ck_assert_int_eq(faults_open_descriptors(), descriptors);
}

static void plant(const char *name, int turn) {
    remove(scratch_path(name));
    if (turn != ABSENT) scratch_write(name, texts[turn]);
}

/* Removes the files that are kept aside, and returns how many there were. */
static size_t remove_kept(void) {
    glob_t kept;
    if (glob(scratch_path("game.json.unreadable-*"), 0, NULL, &kept) != 0) return 0;
    size_t count = kept.gl_pathc;
    for (size_t i = 0; i < count; i++) remove(kept.gl_pathv[i]);
    globfree(&kept);
    return count;
}

static void begin(const story *tale) {
    remove_kept();
    plant("game.json", tale->before.save);
    plant("game.json.bak", tale->before.backup);
}

static int turn_in(const char *name) {
    size_t size;
    const char *text = scratch_read(name, &size);
    if (!text) return ABSENT;
    for (int turn = DAMAGED; turn <= NEW; turn++)
        if (size == strlen(texts[turn]) && strcmp(text, texts[turn]) == 0) return turn;
    ck_abort_msg("%s is not a whole save", name);
    return DAMAGED;
}

static on_disk look(void) {
    return (on_disk){turn_in("game.json"), turn_in("game.json.bak")};
}

static bool same(on_disk a, on_disk b) {
    return a.save == b.save && a.backup == b.backup;
}

static size_t litter(on_disk found) {
    ck_assert_uint_le(remove_kept(), 1);
    return scratch_count() - (found.save != ABSENT) - (found.backup != ABSENT);
}

static bool save(void) {
    return kin_save(world, scratch_path("game.json")) == KIN_OK;
}

static on_disk assert_on_the_way(const story *tale, int step) {
    on_disk found = look();
    ck_assert_msg(same(found, tale->before) || same(found, tale->backed_up) ||
                      same(found, tale->after),
                  "step %d leaves turn %d and a backup of %d", step, found.save, found.backup);
    return found;
}

START_TEST(any_failed_step_of_a_save_is_reported_and_leaves_whole_files) {
    for (const story *const *tale = stories; *tale; tale++) {
        for (int step = 1;; step++) {
            begin(*tale);
            faults_arm((fault_plan){FAULT_ONCE, step, .no_links = (*tale)->no_links});
            bool ok = save();
            const char *call = faults_disarm();
            if (!call) {
                ck_assert(ok && step > 15 && same(look(), (*tale)->after));
                ck_assert_uint_eq(remove_kept(), (*tale)->before.save == DAMAGED);
                break;
            }
            on_disk found = look();
            ck_assert_msg(litter(found) == 0, "%s at step %d leaves litter", call, step);
            if (ok) {
                ck_assert_msg(!faults_is_vital(call), "a failed %s went unnoticed", call);
                /* An old save that cannot be read does not displace the backup. */
                ck_assert(same(found, (*tale)->after) ||
                          same(found, (on_disk){NEW, (*tale)->before.backup}));
            } else {
                assert_on_the_way(*tale, step);
                ck_assert_int_eq(kin_error_status(world), KIN_ERR_IO);
                assert_contains(kin_error(world), "game.json: error: ");
            }
        }
    }
}
END_TEST

START_TEST(a_crash_at_any_step_leaves_whole_files_that_the_next_save_tidies) {
    for (const story *const *tale = stories; *tale; tale++) {
        fault_plan plan = {.step = 1, .no_links = (*tale)->no_links};
        for (begin(*tale); faults_stop_child(plan, save); begin(*tale)) {
            ck_assert_uint_le(litter(assert_on_the_way(*tale, plan.step++)), 2);
            ck_assert(save());
            on_disk found = look();
            ck_assert(found.save == NEW && found.backup != DAMAGED && litter(found) == 0);
        }
        ck_assert(plan.step > 15 && same(look(), (*tale)->after));
    }
}
END_TEST

START_TEST(a_save_that_fails_midway_says_so_once) {
    begin(&autosave);
    faults_arm((fault_plan){.kind = FAULT_ONWARD, .step = 2, .call = "write"});
    ck_assert(!save());
    ck_assert_pstr_eq(faults_disarm(), "write");
    assert_contains(kin_error(world), FAULT_MESSAGE);
    ck_assert_str_eq(strchr(kin_error(world), '\n'), "\n");
    ck_assert(same(look(), autosave.before));
}
END_TEST

START_TEST(any_failed_step_of_a_load_leaves_the_world_as_it_was) {
    begin(&autosave);
    for (int step = 1;; step++) {
        set_turn(NEW);
        faults_arm((fault_plan){.kind = FAULT_ONCE, .step = step});
        kin_status status = kin_load(world, scratch_path("game.json"));
        const char *call = faults_disarm();
        ck_assert_int_eq(turn_of(world), status == KIN_OK ? OLD : NEW);
        /* A read that fails is not damage: the player should try again, not give the save up. */
        bool matters = call && strcmp(call, "close") != 0 && strcmp(call, "stat") != 0;
        ck_assert_msg(status == (matters ? KIN_ERR_IO : KIN_OK), "step %d gives status %d: %s",
                      step, status, kin_error(world));
        if (!call) break;
    }
}
END_TEST

START_TEST(two_processes_saving_at_once_leave_whole_files) {
    begin(&autosave);
    for (int turn = OLD; turn <= NEW; turn++) {
        set_turn(turn);
        if (fork() != 0) continue;
        bool ok = true;
        for (int round = 0; round < 10; round++) ok = ok && save();
        _exit(!ok);
    }
    for (int round = 0; round < 20; round++) ck_assert_int_ge(turn_in("game.json"), OLD);
    for (int child = 0; child < 2; child++) {
        int status;
        ck_assert(wait(&status) > 0 && status == 0);
    }
    on_disk found = look();
    ck_assert(found.save >= OLD && found.backup >= OLD && litter(found) == 0);
}
END_TEST

SUITE("crash", setup, teardown, any_failed_step_of_a_save_is_reported_and_leaves_whole_files,
      a_crash_at_any_step_leaves_whole_files_that_the_next_save_tidies,
      a_save_that_fails_midway_says_so_once, any_failed_step_of_a_load_leaves_the_world_as_it_was,
      two_processes_saving_at_once_leave_whole_files)
