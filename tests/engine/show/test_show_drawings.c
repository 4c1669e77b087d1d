// The drawings of a show's items. Those that name one file share one load of it.
#include "tests/support/show_player.h"

static void refresh(show_player_t *show)
{
    file_watch_look(show->loaded.drawings.files);
    file_watch_look(show->loaded.drawings.files);
    show_drawings_update(&show->loaded.drawings);
}

static size_t lines_of(show_player_t *show, size_t item, double time_s)
{
    problem_t problem;
    display_list_clear(&show->picture.list);
    assert_true(show_drawings_draw(&show->loaded.drawings, item, time_s, &show->picture, &problem));
    return show->picture.list.count;
}

static size_t users_of(const show_player_t *show, size_t item)
{
    const file_watch_t *files = show->loaded.drawings.files;
    size_t users = 0;
    for (size_t i = 0; i < show->loaded.show.layer_count; i++) {
        users += file_watch_content(files, i) == file_watch_content(files, item);
    }
    return users;
}

static show_player_t *open_four_spellings(sandbox_t *box)
{
    write_text("a.vec", "0 0 1 0\n");
    assert_int_equal(sandbox_run(box, "mkdir art && ln -s a.vec soft.vec && ln a.vec hard.VEC"), 0);
    return show_player_open("[item]\nfile = a.vec\n[item]\nfile = art/.././a.vec\n"
                            "[item]\nfile = soft.vec\n[item]\nfile = hard.VEC\n"
                            "[item]\nfile = square.vec\n",
                            "scope", NULL);
}

static void every_spelling_of_a_path_shares_one_load_and_one_reload(void **state)
{
    show_player_t *show = open_four_spellings(*state);
    assert_int_equal(users_of(show, 0), 4);
    assert_int_equal(users_of(show, 4), 1);

    write_text("a.vec", "0 0 1 0\n0 0 0 1\n");
    refresh(show);
    assert_int_equal(users_of(show, 0), 4);
    for (size_t item = 0; item < 4; item++) {
        assert_int_equal(lines_of(show, item, 0), 2);
    }
    assert_string_equal(show->log, "reloaded a.vec\n");
    show_player_close(show);
}

static void links_that_part_each_follow_their_own_path(void **state)
{
    show_player_t *show = open_four_spellings(*state);
    write_text("new.vec", "0 0 1 0\n0 0 0 1\n");
    assert_int_equal(sandbox_run(*state, "mv new.vec a.vec && ln -sf square.vec soft.vec"), 0);
    refresh(show);
    const size_t lines[] = { 2, 2, 4, 1, 4 }, users[] = { 2, 2, 2, 1, 2 };
    for (size_t item = 0; item < COUNT_OF(lines); item++) {
        assert_int_equal(lines_of(show, item, 0), lines[item]);
        assert_int_equal(users_of(show, item), users[item]);
    }
    show_player_close(show);
}

static void a_broken_file_takes_all_its_items_out_until_it_is_mended(void **state)
{
    show_player_t *show = open_four_spellings(*state);
    write_text("a.vec", "0 0\n");
    refresh(show);
    for (size_t item = 0; item < 5; item++) {
        assert_int_equal(show->loaded.drawings.broken[item], item < 4);
    }
    assert_int_equal(lines_of(show, 2, 0), 1);
    write_text("a.vec", "0 0 1 0\n0 0 0 1\n");
    refresh(show);
    for (size_t item = 0; item < 4; item++) {
        assert_false(show->loaded.drawings.broken[item]);
        assert_int_equal(lines_of(show, item, 0), 2);
    }
    show_player_close(show);
}

static void files_that_vanish_together_are_each_named(void **state)
{
    show_player_t *show =
        show_player_open("[item]\nfile = bar.vec\n[item]\nfile = square.vec\n", "scope", NULL);
    assert_int_equal(sandbox_run(*state, "rm bar.vec square.vec"), 0);
    refresh(show);
    assert_contains(show->log, "show.ini:2: skipped until it is mended: cannot read bar.vec");
    assert_contains(show->log, "show.ini:4: skipped until it is mended: cannot read square.vec");
    show_player_close(show);
}

TEST(items_that_share_an_animation_keep_their_own_speeds)
{
    show_player_t *show = show_player_open("[item]\nfile = count.vec\nfps = 1\n"
                                           "[item]\nfile = count.vec\nfps = 20\n"
                                           "[item]\nfile = count.vec\n",
                                           "scope", NULL);
    assert_int_equal(users_of(show, 0), 3);
    assert_int_equal(lines_of(show, 0, 0.075), 1);
    assert_int_equal(lines_of(show, 1, 0.075), 2);
    assert_int_equal(lines_of(show, 2, 0.075), 3);
    assert_int_equal(lines_of(show, 0, 1.5), 2);
    show_player_close(show);
}

static void text_takes_its_font_and_falls_back_on_others(void **state)
{
    (void)state;
#ifndef HAVE_PANGO
    skip();
#endif
    show_player_t *show = show_player_open(
        "[item]\ntext = L\nfont = DejaVu Sans\n[item]\ntext = L שלום\n", "scope", NULL);
    assert_int_equal(lines_of(show, 0, 0), 6);
    assert_true(lines_of(show, 1, 0) > 10);
    assert_string_equal(show->log, "");
    show_player_close(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_spelling_of_a_path_shares_one_load_and_one_reload),
        SANDBOX_TEST(links_that_part_each_follow_their_own_path),
        SANDBOX_TEST(a_broken_file_takes_all_its_items_out_until_it_is_mended),
        SANDBOX_TEST(files_that_vanish_together_are_each_named),
        SANDBOX_TEST(items_that_share_an_animation_keep_their_own_speeds),
        SANDBOX_TEST(text_takes_its_font_and_falls_back_on_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
