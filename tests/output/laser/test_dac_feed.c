#include "output/laser/dac_feed.h"
#include "tests/support/test.h"

enum { FRAME = 400, ROUNDS = 300 };

static bool refuses_some(size_t count)
{
    return count % 7 == 3;
}

// A straight line at a steady speed, lit but for its last sample.
static void add_line(dac_feed_t *feed, point_t from, point_t to)
{
    beam_sample_t samples[FRAME];
    for (size_t i = 0; i < FRAME; i++) {
        samples[i] = (beam_sample_t){ point_lerp(from, to, (float)i / FRAME),
                                      colour_grey(i + 1 < FRAME ? 1 : 0) };
    }
    dac_feed_add(feed, samples, FRAME);
}

static point_t random_point(uint64_t *seed)
{
    return (point_t){ random_between(seed, -0.9f, 0.9f), random_between(seed, -0.9f, 0.9f) };
}

TEST(gaps_are_crossed_dark_and_well_within_the_scanners_limits)
{
    const rig_t rig = test_rig("laser", "rate=30000;scanner_speed=1000;scanner_accel=4e6");
    const dac_piece_rule_t rule = { .least = 2, .most = DAC_MAX_PIECE };
    dac_feed_t feed;
    assert_true(dac_feed_init(&feed, &rig));
    uint64_t seed = 1;
    point_t at = { 0, 0 }, step = { 0, 0 };
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 2) {
            dac_feed_pad(&feed, 100);
        }
        dac_feed_break(&feed);
        const point_t from = random_point(&seed);
        add_line(&feed, from, random_point(&seed));

        beam_sample_t piece[DAC_MAX_PIECE];
        const size_t count = dac_feed_take(&feed, &rule, DAC_MAX_PIECE, piece);
        assert_true(count > FRAME && feed.count == 0);
        assert_true(point_equal(piece[count - FRAME].at, from));
        for (size_t i = 0; i < count; i++) {
            const point_t next = point_sub(piece[i].at, at);
            assert_between(point_length(next) * 30000, 0, 501);
            assert_between(point_distance(next, step) * 30000 * 30000, 0, 2.01e6);
            assert_true(colour_is_lit(piece[i].colour) == (i >= count - FRAME && i + 1 < count));
            at = piece[i].at;
            step = next;
        }
    }
    dac_feed_free(&feed);
}

TEST(braking_from_full_speed_stays_within_the_range)
{
    const rig_t rig = test_rig("laser", "max_range=0.5");
    const beam_sample_t dash[] = { { .at = { 0.3f, 0 } }, { .at = { 0.43f, 0 } } };
    dac_feed_t feed;
    assert_true(dac_feed_init(&feed, &rig));
    dac_feed_add(&feed, dash, COUNT_OF(dash));
    dac_feed_pad(&feed, 1000);
    for (size_t i = 0; i < feed.count; i++) {
        assert_between(feed.samples[i].at.x, -0.5, 0.5);
    }
    dac_feed_free(&feed);
}

TEST(pieces_obey_their_rule_and_lose_no_sample)
{
    const rig_t rig = test_rig("laser", "rate=30000");
    dac_feed_t feed;
    assert_true(dac_feed_init(&feed, &rig));
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        const size_t least = (size_t)random_between(&seed, 2, 600);
        const size_t most = least + (size_t)random_between(&seed, 1, 900);
        const dac_piece_rule_t rule = { least, most, true, refuses_some };
        while (feed.count <= least) {
            add_line(&feed, feed.at, random_point(&seed));
        }
        beam_sample_t piece[DAC_MAX_PIECE];
        const size_t before = feed.count, wanted = (size_t)random_between(&seed, 0, 2000);
        const size_t count = dac_feed_take(&feed, &rule, wanted, piece);
        assert_between(count, least, most);
        assert_false(refuses_some(count));
        assert_false(colour_is_lit(piece[count - 1].colour));
        assert_int_equal(feed.count, before - count);
    }
    dac_feed_free(&feed);
}

TEST(a_piece_runs_on_to_the_end_of_its_stroke)
{
    const rig_t rig = test_rig("laser", "rate=30000");
    const dac_piece_rule_t rule = { .least = 100, .most = 1200, .end_dark = true };
    dac_feed_t feed;
    assert_true(dac_feed_init(&feed, &rig));
    add_line(&feed, (point_t){ 0, 0 }, (point_t){ 0.5f, 0 });
    const size_t first_end = feed.count;
    add_line(&feed, (point_t){ 0.5f, 0 }, (point_t){ 1, 0 });

    beam_sample_t piece[DAC_MAX_PIECE];
    assert_int_equal(dac_feed_take(&feed, &rule, 200, piece), first_end);
    assert_int_equal(dac_feed_take(&feed, &rule, 200, piece), FRAME);
    assert_int_equal(dac_feed_take(&feed, &rule, 200, piece), 0);
    dac_feed_free(&feed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_crossed_dark_and_well_within_the_scanners_limits),
        cmocka_unit_test(braking_from_full_speed_stays_within_the_range),
        cmocka_unit_test(pieces_obey_their_rule_and_lose_no_sample),
        cmocka_unit_test(a_piece_runs_on_to_the_end_of_its_stroke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
