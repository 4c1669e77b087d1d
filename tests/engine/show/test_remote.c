#include "engine/show/remote/remote.h"
#include "tests/support/test.h"

static void pass_events(remote_t *to, remote_events_t events)
{
    remote_t from = { .events = events };
    remote_pass_on(to, &from);
    assert_true(from.events.item == 0 && from.events.steps == 0 && !from.events.seeks);
}

TEST(events_add_up_until_they_are_obeyed)
{
    remote_t remote = { 0 };
    pass_events(&remote, (remote_events_t){ .steps = 2, .pressed = { BUTTON_FIRE } });
    pass_events(&remote, (remote_events_t){ .steps = 1, .pressed = { BUTTON_LEFT } });
    assert_int_equal(remote.events.steps, 3);
    pass_events(&remote, (remote_events_t){ .item = 4, .steps = -1, .pause = PAUSE_ON });
    pass_events(&remote, (remote_events_t){ 0 });
    assert_true(remote.events.item == 4 && remote.events.steps == -1);
    pass_events(&remote, (remote_events_t){ .seeks = true });
    assert_true(remote.events.seeks && remote.events.item == 0 && remote.events.steps == 0);
    assert_int_equal(remote.events.pause, PAUSE_ON);
    assert_int_equal(remote.events.pressed[0], BUTTON_FIRE | BUTTON_LEFT);
}

TEST(a_frame_stays_until_a_newer_one)
{
    remote_t remote = { .pictures[0].sent = SENT_END }, sender = { .pictures[0].sent = SENT_LINES };
    display_list_add_line(&sender.pictures->list, (point_t){ 0, 0 }, (point_t){ 1, 0 },
                          (pen_t){ 0 });
    remote_pass_on(&remote, &sender);
    sender.settings.blackout = true;
    remote_pass_on(&remote, &sender);
    assert_true(remote.pictures->sent == SENT_LINES && remote.settings.blackout);
    assert_int_equal(remote.pictures->list.count, 1);
    remote_free(&remote);
}

TEST(changes_wait_in_order_for_a_stalled_beam_up_to_a_limit)
{
    remote_t remote = { 0 }, sender = { 0 };
    problem_t problem;
    size_t sent = 0;
    while (remote_add_change(&sender, &(remote_change_t){ .glide_s = (double)sent }, &problem)) {
        sent++;
        remote_pass_on(&remote, &sender);
    }
    assert_int_equal(sent, 2 * REMOTE_MAX_CHANGES);
    remote.change_count = 0;
    remote_pass_on(&remote, &sender);
    assert_near(remote.changes[1].glide_s, REMOTE_MAX_CHANGES + 1, 0);
    remote_free(&remote);
    remote_free(&sender);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_add_up_until_they_are_obeyed),
        cmocka_unit_test(a_frame_stays_until_a_newer_one),
        cmocka_unit_test(changes_wait_in_order_for_a_stalled_beam_up_to_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
