#include "tests/support/test.h"

#include <string.h>

#include "output/audio/beam_player.h"

enum { FRAME = 800, PERIOD = 480, MOST_CHANNELS = 5 };

static const double BURST_S = 0.06;

typedef struct {
    rig_t rig;
    beam_player_t player;
    double now_s;
    float sent[4 * FRAME][MOST_CHANNELS]; // by the last call of `play`
} card_t;

static void card_open(card_t *card, const char *profile)
{
    card->rig = test_rig(profile, strcmp(profile, "laser") == 0
                                      ? "rate=48000;refresh=60"
                                      : "rate=48000;refresh=60;channels=x y z - -");
    card->now_s = 1;
    assert_true(beam_player_init(&card->player, &card->rig, BURST_S));
}

// A lit line from `from_x` to a little further right; its Y says which frame it is.
static void write_line(card_t *card, float from_x, float y, size_t count)
{
    beam_sample_t samples[FRAME];
    for (size_t i = 0; i < count; i++) {
        samples[i] = (beam_sample_t){ { from_x + (float)i / 4096, y }, colour_grey(1) };
    }
    beam_player_write(&card->player, samples, count);
}

static void play(card_t *card, size_t count, bool glitch)
{
    beam_player_play(&card->player, &card->sent[0][0], count, glitch, card->now_s);
}

static size_t count_lit(const card_t *card, size_t count)
{
    size_t lit = 0;
    for (size_t i = 0; i < count; i++) {
        lit += card->sent[i][2] > 0;
    }
    return lit;
}

TEST(a_late_planner_gets_the_last_whole_picture_repeated)
{
    card_t card;
    card_open(&card, "scope");
    write_line(&card, 0, 0.1f, FRAME);
    write_line(&card, 0, 0.2f, 3);
    play(&card, FRAME + 3, false);
    assert_int_equal(card.player.underruns, 0);

    play(&card, FRAME + 100, false);
    for (size_t i = 0; i < FRAME + 100; i++) {
        assert_true(card.sent[i][0] == (float)(i % FRAME) / 4096 && card.sent[i][1] == 0.1f);
    }
    // The repeat that has begun is finished before the new frame.
    write_line(&card, 0, 0.3f, FRAME);
    play(&card, FRAME, false);
    assert_true(card.sent[FRAME - 101][1] == 0.1f && card.sent[FRAME - 100][1] == 0.3f);
    assert_int_equal(card.player.underruns, 1);
    beam_player_free(&card.player);
}

TEST(a_laser_is_dark_once_the_card_has_played_out_its_light)
{
    card_t card;
    card_open(&card, "laser");
    assert_true(beam_player_is_dark(&card.player, card.now_s));
    write_line(&card, 0, 0.1f, FRAME);
    write_line(&card, 0, 0.1f, FRAME);
    assert_false(beam_player_is_dark(&card.player, card.now_s + 10));
    play(&card, FRAME, false);
    assert_true(count_lit(&card, FRAME) > 0);

    beam_player_drop(&card.player);
    assert_false(beam_player_is_dark(&card.player, card.now_s + BURST_S));
    assert_true(beam_player_is_dark(&card.player, card.now_s + 2 * BURST_S));
    beam_player_free(&card.player);
}

TEST(the_device_starts_only_with_enough_for_its_first_burst)
{
    card_t card;
    card_open(&card, "scope");
    assert_false(beam_player_ready(&card.player, true));
    size_t written = 0;
    for (; !beam_player_ready(&card.player, false); written += FRAME) {
        assert_true(beam_player_hungry(&card.player, card.now_s));
        write_line(&card, 0, 0.1f, FRAME);
        assert_true(beam_player_ready(&card.player, true));
    }
    assert_between((double)written / 48000, BURST_S, 2 * BURST_S);
    beam_player_free(&card.player);
}

// A minute in steps of a millisecond. Returns the most that was queued ahead of a new frame, less
// what the device was owed.
static double run_device(card_t *card, double clock_ratio, float lateness_s)
{
    uint64_t seed = 1;
    double served_s = 0, wake_s = 0, longest_s = 0;
    for (int ms = 0; ms < 60000; ms++) {
        const double time_s = ms / 1e3, owed_s = time_s * clock_ratio - served_s;
        card->now_s = 1 + time_s;
        while (beam_player_hungry(&card->player, card->now_s)) {
            const double queued_s = (double)(card->player.written - card->player.taken) / 48000;
            longest_s = time_s > 1 ? fmax(longest_s, queued_s - owed_s) : 0;
            write_line(card, 0, 0.1f, FRAME);
        }
        if (time_s >= wake_s) {
            for (; served_s + PERIOD / 48000.0 <= time_s * clock_ratio;
                 served_s += PERIOD / 48000.0) {
                play(card, PERIOD, false);
            }
            wake_s = time_s + random_between(&seed, 0, lateness_s);
        }
    }
    return longest_s;
}

TEST(the_queue_stays_short_and_never_dry_whatever_the_devices_clock_and_bursts)
{
    const struct {
        double clock_ratio;
        float lateness_s;
    } cases[] = { { 1, 0 }, { 0.999, 0 }, { 1.001, 0.02f }, { 1, 0.035f } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        card_t card;
        card_open(&card, "scope");
        assert_between(run_device(&card, cases[i].clock_ratio, cases[i].lateness_s), 0, 0.02);
        assert_int_equal(card.player.underruns, 0);
        beam_player_free(&card.player);
    }
}

TEST(frames_that_come_too_fast_build_up_no_delay)
{
    card_t card;
    card_open(&card, "scope");
    for (int frame = 1; frame <= 200; frame++) {
        write_line(&card, 0, (float)frame / 256, FRAME);
        play(&card, FRAME / 2, false);
        assert_between(card.sent[0][1] * 256, frame - 15, frame);
    }
    beam_player_free(&card.player);
}

TEST(a_new_rig_takes_effect_with_the_next_frame)
{
    card_t card;
    card_open(&card, "scope");
    card.rig.channels[1].negated = true;
    beam_player_adjust(&card.player, &card.rig);
    write_line(&card, 0, 0.5f, FRAME);
    play(&card, 1, false);
    assert_true(card.sent[0][1] == -0.5f);
    beam_player_free(&card.player);
}

TEST(a_starved_laser_goes_dark_and_holds_still)
{
    card_t card;
    card_open(&card, "laser");
    write_line(&card, 0.5f, 0.5f, FRAME);
    play(&card, 2 * FRAME, false);
    assert_int_equal(count_lit(&card, 2 * FRAME), FRAME);
    play(&card, 4 * FRAME, false);
    assert_int_equal(count_lit(&card, 4 * FRAME), 0);
    assert_memory_equal(card.sent[0], card.sent[4 * FRAME - 1], sizeof card.sent[0]);
    assert_near(card.sent[0][0], 0.5 + FRAME / 4096.0, 0.001);
    assert_int_equal(card.player.underruns, 1);
    beam_player_free(&card.player);
}

TEST(blanking_drops_all_queued_light_and_is_no_underrun)
{
    card_t card;
    card_open(&card, "laser");
    write_line(&card, 0, 0, FRAME);
    write_line(&card, 0, 0, FRAME);
    play(&card, FRAME / 2, false);
    beam_player_drop(&card.player);
    play(&card, 4 * FRAME, false);
    assert_int_equal(count_lit(&card, 4 * FRAME), 0);
    assert_int_equal(card.player.underruns, 0);
    beam_player_free(&card.player);
}

TEST(after_the_cards_own_underrun_a_laser_comes_back_from_the_centre_in_the_dark)
{
    card_t card;
    card_open(&card, "laser");
    write_line(&card, 0.7f, 0.7f, FRAME);
    play(&card, FRAME / 2, false);
    play(&card, 10, true);
    assert_int_equal(count_lit(&card, 10), 0);
    assert_near(card.sent[0][0], 0, 0.001);
    assert_int_equal(card.player.underruns, 1);
    beam_player_free(&card.player);
}

TEST(a_laser_ends_dark_in_the_centre)
{
    card_t card;
    card_open(&card, "laser");
    write_line(&card, 0.7f, 0.7f, FRAME);
    beam_player_end(&card.player);
    play(&card, FRAME, false);
    assert_false(card.player.ended);
    play(&card, FRAME, false);
    assert_true(card.player.ended);
    assert_memory_equal(card.sent[FRAME - 1], (float[MOST_CHANNELS]){ 0 }, sizeof card.sent[0]);
    beam_player_free(&card.player);
}

TEST(through_any_breaks_a_laser_repeats_no_light_and_keeps_to_the_mirrors_limits)
{
    card_t card;
    card_open(&card, "laser");
    const float max_step = card.rig.laser.scanner_x.max_speed_per_s / 48000;
    const float max_turn = card.rig.laser.scanner_x.max_accel_per_s2 / 48000 / 48000;
    uint64_t seed = 5;
    size_t lit_written = 0, lit_played = 0;
    point_t at = { 0, 0 }, step = { 0, 0 };
    for (int round = 0; round < 2000; round++) {
        // Each frame follows a break, and may start anywhere.
        write_line(&card, 0, 0, 1);
        beam_player_drop(&card.player);
        const size_t length = (size_t)random_between(&seed, 1, FRAME);
        write_line(&card, random_between(&seed, -1, 0.8f), random_between(&seed, -1, 1), length);
        lit_written += length;
        const size_t count = (size_t)random_between(&seed, 1, 2 * FRAME);
        play(&card, count, false);
        assert_in_range(count_lit(&card, count), 0, length);
        lit_played += count_lit(&card, count);
        for (size_t i = 0; i < count; i++) {
            const point_t next = point_sub((point_t){ card.sent[i][0], card.sent[i][1] }, at);
            assert_between(point_length(next), 0, card.sent[i][2] > 0 ? 0.001 : max_step);
            assert_between(point_distance(next, step), 0, max_turn);
            at = (point_t){ card.sent[i][0], card.sent[i][1] };
            step = next;
        }
    }
    assert_in_range(lit_played, lit_written / 3, lit_written);
    beam_player_free(&card.player);
}

// The device takes 4 ms at a time, and each frame comes `planning_ms` after it was asked for.
static void run_planner(card_t *card, int planning_ms, int duration_ms)
{
    for (int ms = 0, busy_ms = 0; ms < duration_ms; ms++) {
        card->now_s += 0.001;
        if (ms % 4 == 0) {
            play(card, 4 * 48, false);
        }
        if (busy_ms > 0 || beam_player_hungry(&card->player, card->now_s)) {
            busy_ms++;
        }
        if (busy_ms > planning_ms) {
            write_line(card, 0, 0.1f, FRAME);
            busy_ms = 0;
        }
    }
}

TEST(the_lead_is_short_for_a_quick_planner_and_settles_at_what_a_slow_one_needs)
{
    card_t card;
    card_open(&card, "scope");
    write_line(&card, 0, 0.1f, FRAME);
    run_planner(&card, 1, 2000);
    assert_int_equal(card.player.underruns, 0);
    assert_between(card.player.reserve_s, 0, 0.009);

    run_planner(&card, 13, 2000);
    const uint64_t underruns = card.player.underruns;
    run_planner(&card, 13, 20000);
    assert_int_equal(card.player.underruns, underruns);
    assert_between(card.player.reserve_s, 0.013, 0.02);
    beam_player_free(&card.player);
}

static double latency_after_glitches(const char *profile)
{
    const rig_t rig = test_rig(profile, "rate=48000;latency_ms=16");
    card_t card = { .now_s = 1 };
    assert_true(beam_player_init(&card.player, &rig, BURST_S));
    for (int second = 0; second < 3; second++) {
        play(&card, PERIOD, true);
        card.now_s += 1;
    }
    const double latency_s = card.player.buffering.latency_s;
    beam_player_free(&card.player);
    return latency_s;
}

TEST(only_a_scope_asks_a_starving_device_for_more_latency)
{
    assert_near(latency_after_glitches("scope"), 0.024, 1e-9);
    assert_near(latency_after_glitches("laser"), 0.016, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_planner_gets_the_last_whole_picture_repeated),
        cmocka_unit_test(a_laser_is_dark_once_the_card_has_played_out_its_light),
        cmocka_unit_test(the_device_starts_only_with_enough_for_its_first_burst),
        cmocka_unit_test(the_queue_stays_short_and_never_dry_whatever_the_devices_clock_and_bursts),
        cmocka_unit_test(frames_that_come_too_fast_build_up_no_delay),
        cmocka_unit_test(a_new_rig_takes_effect_with_the_next_frame),
        cmocka_unit_test(a_starved_laser_goes_dark_and_holds_still),
        cmocka_unit_test(blanking_drops_all_queued_light_and_is_no_underrun),
        cmocka_unit_test(
            after_the_cards_own_underrun_a_laser_comes_back_from_the_centre_in_the_dark),
        cmocka_unit_test(a_laser_ends_dark_in_the_centre),
        cmocka_unit_test(
            through_any_breaks_a_laser_repeats_no_light_and_keeps_to_the_mirrors_limits),
        cmocka_unit_test(
            the_lead_is_short_for_a_quick_planner_and_settles_at_what_a_slow_one_needs),
        cmocka_unit_test(only_a_scope_asks_a_starving_device_for_more_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
