#include "engine/show/remote/remote.h"
#include "tests/support/test.h"

static void pass_events(remote_t *to, remote_events_t events)
{
    remote_t from = { .events = events };
    remote_pass_on(to, &from);
    assert_true(from.events.item == 0 && from.events.steps == 0 && !from.events.resumed);
}

TEST(events_add_up_until_they_are_obeyed)
{
    remote_t remote = REMOTE_AT_REST;
    pass_events(&remote, (remote_events_t){ .steps = 2, .pressed = { BUTTON_FIRE } });
    pass_events(&remote, (remote_events_t){ .steps = 1, .pressed = { BUTTON_LEFT } });
    assert_int_equal(remote.events.steps, 3);
    pass_events(&remote, (remote_events_t){ .item = 4, .steps = -1, .resumed = true });
    pass_events(&remote, (remote_events_t){ 0 });
    assert_true(remote.events.item == 4 && remote.events.steps == -1 && remote.events.resumed);
    assert_int_equal(remote.events.pressed[0], BUTTON_FIRE | BUTTON_LEFT);
}

TEST(a_frame_stays_until_a_newer_one_and_ends_a_resumption)
{
    remote_t remote = { .events.resumed = true }, sender = { .events.new_frame = true };
    display_list_add_line(&sender.frame, (point_t){ 0, 0 }, (point_t){ 1, 0 }, (pen_t){ 0 });
    remote_pass_on(&remote, &sender);
    sender.settings.blackout = true;
    remote_pass_on(&remote, &sender);
    assert_true(remote.events.new_frame && !remote.events.resumed && remote.settings.blackout);
    assert_int_equal(remote.frame.count, 1);
    pass_events(&remote, (remote_events_t){ .resumed = true });
    assert_true(remote.events.resumed && !remote.events.new_frame);
    display_list_free(&remote.frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_add_up_until_they_are_obeyed),
        cmocka_unit_test(a_frame_stays_until_a_newer_one_and_ends_a_resumption),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
