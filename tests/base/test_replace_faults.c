/* Fails or stops each step of replace_file() in turn. */
#include "base/faults.h"
#include "base/fixture.h"
#include "base/versions.h"

#include <string.h>

/* The versions of the file and its backup, on the way to saving version 'c'. */
typedef struct story {
    const char *before, *backed_up, *after;
    bool no_links;
} story;

static const story stories[] = {
    {"--", "--", "c-", false}, {"b-", "bb", "cb", false}, {"ba", "bb", "cb", false},
    {"ba", "bb", "cb", true},  {"?a", "?a", "ca", false}, {"?a", "?a", "ca", true},
    {"b?", "bb", "cb", false},
};

static void begin(const story *tale) {
    scratch_remove();
    scratch_folder();
    plant_version("save", tale->before[0]);
    plant_version("save.bak", tale->before[1]);
}

static bool save(void) {
    report_clear(&test_report);
    return save_version(&test_report, scratch_path("save"), 'c');
}

static void assert_on_the_way(const story *tale, int step) {
    const char *found = versions_of("save");
    ck_assert_msg(strcmp(found, tale->before) == 0 || strcmp(found, tale->backed_up) == 0 ||
                      strcmp(found, tale->after) == 0,
                  "step %d turned %s into %s", step, tale->before, found);
}

static size_t litter(void) {
    const char *found = versions_of("save");
    return scratch_count() - kept_count() - (found[0] != ABSENT) - (found[1] != ABSENT);
}

static void assert_next_save_tidies_up(void) {
    ck_assert(save());
    ck_assert(versions_of("save")[0] == 'c' && versions_of("save")[1] != DAMAGED);
    ck_assert_uint_eq(litter(), 0);
}

/* Returns how many steps there are. */
static int fail_each_step(const story *tale, fault_kind kind) {
    for (int step = 1;; step++) {
        begin(tale);
        faults_arm((fault_plan){.kind = kind, .step = step, .no_links = tale->no_links});
        bool ok = save();
        const char *call = faults_disarm();
        ck_assert_uint_eq(test_report.errors, !ok);
        assert_on_the_way(tale, step);
        if (ok) assert_versions(tale->after);
        if (!strchr(versions_of("save"), DAMAGED))
            ck_assert_uint_eq(kept_count(), strchr(tale->before, DAMAGED) != NULL);
        if (!call) return ok ? step - 1 : 0;

        if (!ok) assert_contains(rendered(SEVERITY_ERROR), "save: error: ");
        if (faults_is_vital(call)) ck_assert_msg(!ok, "a failed %s went unnoticed", call);
        if (kind == FAULT_ONCE) ck_assert_msg(litter() == 0, "%s at step %d", call, step);
        assert_next_save_tidies_up();
    }
}

START_TEST(any_failed_step_leaves_a_whole_file_and_no_litter) {
    for (size_t i = 0; i < COUNT_OF(stories); i++)
        ck_assert_int_gt(fail_each_step(&stories[i], FAULT_ONCE), 15);
}
END_TEST

START_TEST(a_disk_that_dies_at_any_step_leaves_a_whole_file) {
    for (size_t i = 0; i < COUNT_OF(stories); i++)
        ck_assert_int_gt(fail_each_step(&stories[i], FAULT_ONWARD), 15);
}
END_TEST

START_TEST(a_crash_at_any_step_leaves_a_whole_file_that_the_next_save_tidies) {
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        const story *tale = &stories[i];
        fault_plan plan = {.step = 1, .no_links = tale->no_links};
        for (begin(tale); faults_stop_child(plan, save); begin(tale)) {
            assert_on_the_way(tale, plan.step++);
            assert_next_save_tidies_up();
        }
        assert_versions(tale->after);
        ck_assert_int_gt(plan.step, 15);
    }
}
END_TEST

START_TEST(crash_after_crash_piles_up_no_litter) {
    begin(&stories[2]);
    for (int crash = 0; crash < 150; crash++) {
        faults_stop_child((fault_plan){.step = 1 + (int)random_below(40)}, save);
        const char *found = versions_of("save");
        ck_assert(found[0] >= 'b' && found[1] >= 'a');
        ck_assert_uint_le(litter(), 2);
    }
    assert_next_save_tidies_up();
}
END_TEST

START_TEST(a_failed_close_fails_the_save) {
    begin(&stories[2]);
    faults_arm((fault_plan){.kind = FAULT_ONCE, .step = 1, .call = "close"});
    ck_assert(!save());
    faults_disarm();
    assert_versions("ba");
}
END_TEST

START_TEST(content_is_synced_before_its_rename_and_the_folder_after) {
    for (int no_links = 0; no_links < 2; no_links++) {
        begin(&stories[2]);
        faults_arm((fault_plan){.no_links = no_links});
        ck_assert(save());
        faults_disarm();
        ck_assert_str_eq(faults_log(),
                         no_links ? "write write write fsync write write fsync rename rename fsync "
                                  : "write write write fsync link rename rename fsync ");
    }
}
END_TEST

START_TEST(signals_short_writes_and_a_plain_file_system_do_no_harm) {
    begin(&stories[2]);
    plant_version("save~new", DAMAGED);
    faults_arm((fault_plan){.kind = FAULT_SIGNALS, .no_links = true, .no_locks = true});
    ck_assert(save());
    faults_disarm();
    assert_versions("cb");
    ck_assert_uint_eq(litter(), 0);
}
END_TEST

START_TEST(any_failed_allocation_changes_nothing) {
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        bool ok = false;
        for (size_t n = 1; !ok; n++) {
            begin(&stories[i]);
            fail_allocation(n);
            ok = save();
            ck_assert(ok != counter_disarm(&memory));
            assert_versions(ok ? stories[i].after : stories[i].before);
            ck_assert_uint_eq(litter(), 0);
        }
    }
}
END_TEST

SUITE("replace faults", fixture_setup, fixture_teardown,
      any_failed_step_leaves_a_whole_file_and_no_litter,
      a_disk_that_dies_at_any_step_leaves_a_whole_file,
      a_crash_at_any_step_leaves_a_whole_file_that_the_next_save_tidies,
      crash_after_crash_piles_up_no_litter, a_failed_close_fails_the_save,
      content_is_synced_before_its_rename_and_the_folder_after,
      signals_short_writes_and_a_plain_file_system_do_no_harm,
      any_failed_allocation_changes_nothing)
