#include "tests/support/test.h"

#include "engine/safety/laser_set.h"
#include "tests/support/fake_laser.h"

static laser_state_t after(laser_state_t state, arming_event_t event)
{
    arming_t arming = { .state = state };
    arming_apply(&arming, event);
    return arming.state;
}

TEST(the_only_way_to_light_is_a_persons_word_and_then_a_writable_latch)
{
    for (laser_state_t from = 0; from < LASER_STATE_COUNT; from++) {
        for (arming_event_t event = 0; event < ARMING_EVENT_COUNT; event++) {
            const laser_state_t to = after(from, event);
            assert_int_equal(to == LASER_ARMED && from != to,
                             from == LASER_ARMING && event == ARMING_LATCH_ABSENT);
            assert_int_equal(to == LASER_ARMING && from != to,
                             from == LASER_DISARMED && event == ARMING_ARM);
        }
    }
    assert_int_equal(after(LASER_ARMING, ARMING_LATCH_FAILED), LASER_DISARMED);
}

TEST(a_stop_stops_in_every_state_and_every_way_out_of_light_blanks)
{
    for (laser_state_t from = 0; from < LASER_STATE_COUNT; from++) {
        arming_t arming = { .state = from };
        assert_int_equal(arming_apply(&arming, ARMING_STOP), DEVICES_STOP);
        assert_int_equal(arming.state, LASER_LATCHING);
        assert_true(laser_state_is_stopped(after(from, ARMING_LATCH_FOUND)));
    }
    for (arming_event_t event = 0; event < ARMING_EVENT_COUNT; event++) {
        arming_t arming = { .state = LASER_ARMED };
        const device_order_t order = arming_apply(&arming, event);
        assert_int_equal(arming.state != LASER_ARMED,
                         order == DEVICES_BLANK || order == DEVICES_STOP);
    }
}

TEST(news_from_the_disk_does_not_undo_a_later_stop)
{
    arming_t arming = { .state = LASER_STOPPED };
    const arming_t before = arming;
    arming_apply(&arming, ARMING_STOP);
    arming_apply(&arming, ARMING_LATCH_FOUND);
    arming_apply_latch(&arming, &before, ARMING_LATCH_ABSENT);
    assert_int_equal(arming.state, LASER_STOPPED);
}

TEST(a_contested_laser_waits_for_a_new_arming_and_the_others_do_not)
{
    fake_laser_t fakes[2] = { 0 };
    laser_set_t set = { .arming.state = LASER_ARMED, .count = 2 };
    set.lasers[0].sink = fake_laser_sink(&fakes[0]);
    set.lasers[1].sink = fake_laser_sink(&fakes[1]);
    fakes[1].contests = 1;
    laser_set_poll(&set);
    laser_set_poll(&set);
    assert_true(set.lasers[1].contested && !set.lasers[0].contested);
    assert_int_equal(fakes[1].blanks, 1);
    laser_set_apply(&set, ARMING_ARM);
    laser_set_poll(&set);
    assert_false(set.lasers[1].contested);
}

// A program, its DAC and its disk. Work on the disk begins, happens and is reported in three
// steps, with anything else in between.
typedef struct {
    laser_set_t set;
    fake_laser_t dac;
    bool latch, disk_broken;
    int disk_step;
    arming_t disk_began;
    arming_event_t disk_result;

    bool arm_asked; // since the last stop or disarming
    bool stop_owed; // there has been a stop, and nobody has cleared it since
} situation_t;

static arming_event_t use_disk(situation_t *situation)
{
    const laser_state_t state = situation->disk_began.state;
    const bool writes =
        state == LASER_ARMING || state == LASER_LATCHING || state == LASER_UNLATCHING;
    if (writes && situation->disk_broken) {
        return ARMING_LATCH_FAILED;
    }
    if (state == LASER_LATCHING || state == LASER_UNLATCHING) {
        situation->latch = state == LASER_LATCHING;
    }
    return situation->latch ? ARMING_LATCH_FOUND : ARMING_LATCH_ABSENT;
}

static void step_disk(situation_t *situation)
{
    if (situation->disk_step == 0) {
        situation->disk_began = situation->set.arming;
    } else if (situation->disk_step == 1) {
        situation->disk_result = use_disk(situation);
    } else {
        laser_set_apply_latch(&situation->set, &situation->disk_began, situation->disk_result);
    }
    situation->disk_step = (situation->disk_step + 1) % 3;
}

static void act(situation_t *situation, arming_event_t event)
{
    if (event == ARMING_CLEAR) {
        situation->stop_owed = false;
    } else {
        situation->arm_asked = event == ARMING_ARM && !situation->stop_owed;
        situation->stop_owed |= event == ARMING_STOP;
    }
    laser_set_apply(&situation->set, event);
}

static void do_something(situation_t *situation, uint64_t *seed)
{
    const arming_event_t people[] = { ARMING_ARM,  ARMING_ARM,   ARMING_ARM,  ARMING_DISARM,
                                      ARMING_STOP, ARMING_CLEAR, ARMING_CLEAR };
    const size_t choice = (size_t)random_between(seed, 0, 30);
    if (choice < COUNT_OF(people)) {
        act(situation, people[choice]);
    } else if (choice == 7) {
        situation->dac.switch_held = random_between(seed, 0, 1) < 0.2f;
    } else if (choice == 8) {
        situation->disk_broken = random_between(seed, 0, 1) < 0.2f;
    } else if (choice < 15) {
        laser_set_poll(&situation->set);
        assert_false(situation->dac.switch_held && situation->set.arming.state == LASER_ARMED);
    } else {
        step_disk(situation);
    }
}

static void settle(situation_t *situation)
{
    situation->disk_broken = false;
    for (int i = 0; i < 18; i++) {
        step_disk(situation);
        laser_set_poll(&situation->set);
    }
}

TEST(no_order_of_events_lights_unasked_or_loses_a_stop)
{
    uint64_t seed = 10;
    size_t visits[LASER_STATE_COUNT] = { 0 };
    for (int round = 0; round < 5000; round++) {
        situation_t situation = { .set.count = 1 };
        situation.set.lasers[0].sink = fake_laser_sink(&situation.dac);
        for (int i = 0; i < 80; i++) {
            do_something(&situation, &seed);
            const laser_state_t now = situation.set.arming.state;
            visits[now]++;
            assert_true(now != LASER_ARMED || (situation.arm_asked && !situation.latch));
            assert_true(!situation.stop_owed || laser_state_is_stopped(now));
        }
        settle(&situation);
        const bool stopped = situation.set.arming.state == LASER_STOPPED;
        assert_int_equal(situation.latch, stopped);
        assert_true(stopped || !(situation.stop_owed || situation.dac.stopped));

        situation.dac.switch_held = false;
        act(&situation, ARMING_DISARM);
        act(&situation, ARMING_CLEAR);
        settle(&situation);
        assert_int_equal(situation.set.arming.state, LASER_DISARMED);
        assert_false(situation.latch || situation.dac.stopped);
    }
    for (int i = 0; i < LASER_STATE_COUNT; i++) {
        assert_true(visits[i] > 1000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_only_way_to_light_is_a_persons_word_and_then_a_writable_latch),
        cmocka_unit_test(a_stop_stops_in_every_state_and_every_way_out_of_light_blanks),
        cmocka_unit_test(news_from_the_disk_does_not_undo_a_later_stop),
        cmocka_unit_test(a_contested_laser_waits_for_a_new_arming_and_the_others_do_not),
        cmocka_unit_test(no_order_of_events_lights_unasked_or_loses_a_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
