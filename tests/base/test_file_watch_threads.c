// The content of each file is its size, and an empty file does not load.
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/file_info.h"
#include "base/file_watch.h"
#include "tests/support/sandbox.h"

typedef struct {
    atomic_int loads, frees, changes, failures;
    atomic_bool disk_is_stuck;
} watch_counts_t;

typedef struct {
    uint64_t size;
    watch_counts_t *counts;
} sized_file_t;

static void *load_size(const char *path, const void *options, problem_t *problem)
{
    sized_file_t loaded = *(const sized_file_t *)options;
    loaded.counts->loads++;
    while (loaded.counts->disk_is_stuck) {
        clock_sleep_s(0.001);
    }
    loaded.size = file_info_of(path).size;
    if (loaded.size == 0) {
        problem_set(problem, "%s is empty", path);
        return NULL;
    }
    sized_file_t *content = malloc(sizeof *content);
    if (content) {
        *content = loaded;
    }
    return content;
}

static void free_size(void *content)
{
    watch_counts_t *counts = ((sized_file_t *)content)->counts;
    free(content);
    counts->frees++;
}

static void count_change(void *context, const file_change_t *change)
{
    watch_counts_t *counts = context;
    counts->changes++;
    counts->failures += !change->content;
}

// Each of the files is a.txt.
static file_watch_t *open_watch(watch_counts_t *counts, size_t file_count)
{
    static const file_loader_t LOADER = { load_size, free_size,
                                          .options_bytes = sizeof(sized_file_t) };
    const file_watch_desc_t desc = { &LOADER, file_count, count_change, counts };
    const sized_file_t options = { .counts = counts };
    problem_t problem;
    write_text("a.txt", "1");
    file_watch_t *watch = file_watch_open(&desc, &problem);
    assert_non_null(watch);
    for (size_t i = 0; i < file_count; i++) {
        bool is_shared;
        assert_true(file_watch_add(watch, i, "a.txt", &options, &is_shared, &problem));
        assert_int_equal(is_shared, i > 0);
    }
    return watch;
}

static uint64_t size_held(const file_watch_t *watch, size_t file)
{
    const sized_file_t *content = file_watch_content(watch, file);
    return content->size;
}

static void save_and_look(file_watch_t *watch, const char *text)
{
    write_text("a.txt", text);
    file_watch_look(watch);
    file_watch_look(watch);
}

TEST(the_reader_keeps_its_version_until_it_moves_on_and_frees_nothing)
{
    watch_counts_t counts = { 0 };
    file_watch_t *watch = open_watch(&counts, 1);
    save_and_look(watch, "22");
    save_and_look(watch, "333");
    assert_int_equal(size_held(watch, 0), 1);
    const int frees = counts.frees;
    assert_true(file_watch_update(watch, 0));
    assert_false(file_watch_update(watch, 0));
    assert_int_equal(size_held(watch, 0), 3);
    assert_int_equal(counts.frees, frees);
    file_watch_look(watch);
    assert_int_equal(counts.frees, 2);
    file_watch_close(watch);
    assert_int_equal(counts.frees, 3);
}

TEST(a_bad_save_is_loaded_once_and_blamed_once_for_each_file)
{
    watch_counts_t counts = { 0 };
    file_watch_t *watch = open_watch(&counts, 5);
    save_and_look(watch, "");
    file_watch_look(watch);
    assert_int_equal(counts.loads, 2);
    assert_int_equal(counts.failures, 5);
    assert_false(file_watch_update(watch, 4));
    assert_int_equal(size_held(watch, 4), 1);
    file_watch_close(watch);
}

TEST(a_stuck_load_holds_up_neither_the_reader_nor_closing_and_is_not_announced)
{
    static watch_counts_t counts; // the thread outlives the watch
    file_watch_t *watch = open_watch(&counts, 1);
    problem_t problem;
    counts.disk_is_stuck = true;
    write_text("a.txt", "22");
    assert_true(file_watch_start(watch, &problem));
    AWAIT(counts.loads == 2);
    assert_false(file_watch_update(watch, 0));
    assert_int_equal(size_held(watch, 0), 1);
    file_watch_close(watch);
    counts.disk_is_stuck = false;
    AWAIT(counts.frees == 2);
    assert_int_equal(counts.changes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_reader_keeps_its_version_until_it_moves_on_and_frees_nothing),
        SANDBOX_TEST(a_bad_save_is_loaded_once_and_blamed_once_for_each_file),
        SANDBOX_TEST(a_stuck_load_holds_up_neither_the_reader_nor_closing_and_is_not_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
