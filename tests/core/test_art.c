// The pictures at each level of detail.
#include "core/spacewar/spacewar.h"
#include "tests/support/asteroids_scene.h"

static const art_t LEAN = { .detail = DETAIL_LEAN }, PLAIN = { 0 }, JACK = { .shows_jumps = true },
                   RICH = { .detail = DETAIL_RICH, .spare_dots = 1000 };
static const art_t *const ARTS[] = { &LEAN, &PLAIN, &JACK, &RICH };

static void redraw(const game_t *game, art_t art, display_list_t *list)
{
    display_list_clear(list);
    game_draw(game, art, list);
}

static bool is_dot(const segment_t *segment)
{
    return point_equal(segment->from, segment->to);
}

// Segments that follow on from one another.
typedef struct {
    size_t count;
    bool closed;
    float span; // the furthest that it gets from its start
} run_t;

static run_t run_at(const display_list_t *list, size_t first)
{
    const segment_t *segments = list->segments + first;
    run_t run = { 0 };
    do {
        run.span = fmaxf(run.span, point_distance(segments[0].from, segments[run.count].to));
        run.count++;
    } while (first + run.count < list->count &&
             point_equal(segments[run.count - 1].to, segments[run.count].from));
    run.closed = run.count > 2 && point_equal(segments[0].from, segments[run.count - 1].to);
    return run;
}

static void check_segment(const segment_t *segment, float top)
{
    const float brightness = colour_brightness(segment->pen.colour);
    assert_true(fabsf(segment->from.x) <= 1 && fabsf(segment->to.x) <= 1 &&
                fabsf(segment->from.y) <= top && fabsf(segment->to.y) <= top);
    assert_true(brightness > 0 && brightness <= 1);
    if (is_dot(segment)) {
        assert_true(segment->pen.priority == PRIORITY_SCENERY && brightness <= 0.4f);
    }
}

TEST(drawing_changes_no_game_and_its_dots_are_all_dim_scenery)
{
    display_list_t list = { 0 };
    for (size_t i = 0; i < RULE_SET_COUNT; i++) {
        const game_setup_t setup = { .rule_set = &RULE_SETS[i], .seed = i, .demo = true };
        game_t watched, unseen;
        game_start(&watched, setup);
        game_start(&unseen, setup);
        for (size_t step = 0; step < 160; step++) {
            play_ticks(&watched, 0, 23);
            play_ticks(&unseen, 0, 23);
            redraw(&watched, *ARTS[step % COUNT_OF(ARTS)], &list);
            const field_t *field = &watched.world.field;
            for (size_t n = 0; n < list.count; n++) {
                check_segment(&list.segments[n], field->height / field->width);
            }
        }
        assert_int_equal(play_hash(0, &watched), play_hash(0, &unseen));
    }
    display_list_free(&list);
}

// Whether a small, closed, vital stroke at full brightness starts beside the place.
static bool has_outline_round(const display_list_t *list, point_t place)
{
    for (size_t first = 0; first < list->count; first += run_at(list, first).count) {
        const run_t run = run_at(list, first);
        const segment_t *start = &list->segments[first];
        if (run.closed && run.span >= 0.02f && point_distance(start->from, place) < 0.04f &&
            start->pen.priority == PRIORITY_VITAL && colour_brightness(start->pen.colour) == 1) {
            return true;
        }
    }
    return false;
}

TEST(every_shot_is_a_bright_outline_on_every_rig)
{
    display_list_t list = { 0 };
    for (size_t i = 0; i < RULE_SET_COUNT * COUNT_OF(ARTS); i++) {
        const rule_set_t *set = &RULE_SETS[i / COUNT_OF(ARTS)];
        for (int owner = 0; owner <= OWNER_ENEMY; owner++) {
            game_t game;
            play_start(&game, set->type->name, set->name, 1);
            const point_t place = { 0.6f, -0.3f };
            game.world.things[0] =
                (thing_t){ .kind = THING_SHOT,
                           .owner = owner,
                           .position = point_scale(place, game.world.field.width / 2) };
            game.world.thing_count = 1;
            redraw(&game, *ARTS[i % COUNT_OF(ARTS)], &list);
            assert_true(has_outline_round(&list, place));
        }
    }
    display_list_free(&list);
}

TEST(a_ship_that_breaks_out_of_hyperspace_is_not_a_dot)
{
    display_list_t list = { 0 };
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    game.spacewar.crafts[0].phase = CRAFT_BREAKING_OUT;
    for (size_t i = 0; i < COUNT_OF(ARTS); i++) {
        redraw(&game, *ARTS[i], &list);
        assert_true(has_outline_round(&list, (point_t){ 0.5f, 0.5f }));
    }
    display_list_free(&list);
}

TEST(no_burst_puff_or_wreck_is_bright_or_closed_or_as_small_as_a_shot)
{
    display_list_t list = { 0 };
    for (size_t i = 0; i < 3 * COUNT_OF(ARTS); i++) {
        const burst_t kinds[] = {
            { .radius = 4, .growth = 3, .life_s = 0.25f, .colour = INK_WHITE },
            { .radius = 6, .growth = 4, .life_s = 0.4f, .colour = INK_CYAN },
            { .radius = 21, .growth = 4, .life_s = 1, .colour = INK_CYAN, .wreck = SPACEWAR_SHIPS },
        };
        world_t world = { .field = { 1024, 1024, true }, .dice = { i } };
        world_burst(&world, kinds[i % 3]);
        for (; world.burst_count > 0; world_move(&world)) {
            display_list_clear(&list);
            sketch_bursts(&(sketch_t){ &list, world.field, world.tick, *ARTS[i / 3] }, &world);
            float spread = 0;
            for (size_t n = 0; n < list.count; n++) {
                assert_false(run_at(&list, n).closed);
                assert_true(colour_brightness(list.segments[n].pen.colour) <= 0.6f);
                spread = fmaxf(spread, point_length(list.segments[n].to));
            }
            if (world.tick == 0) {
                assert_between(spread, 0.01, 0.2);
            }
        }
    }
    display_list_free(&list);
}

static size_t count_dots(const game_t *game, art_t art)
{
    display_list_t list = { 0 };
    redraw(game, art, &list);
    size_t dots = 0;
    for (size_t i = 0; i < list.count; i++) {
        dots += is_dot(&list.segments[i]);
    }
    display_list_free(&list);
    return dots;
}

TEST(the_sky_is_as_deep_as_the_beam_allows_and_empty_where_jumps_show)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    assert_in_range(count_dots(&game, RICH), 200, 470);
    assert_int_equal(count_dots(&game, (art_t){ .spare_dots = 40 }), 40);
    assert_int_equal(count_dots(&game, PLAIN), 9);
    assert_int_equal(count_dots(&game, (art_t){ .shows_jumps = true, .spare_dots = 40 }), 0);
    play_start(&game, "spacewar", "open", 1);
    assert_int_equal(count_dots(&game, RICH), 0);
}

enum { BEARINGS = 72 };

// How far a rock's outline reaches on each bearing, in radii.
static void measure_rock(thing_t rock, art_t art, float reach[BEARINGS])
{
    display_list_t list = { 0 };
    rock_draw(&(sketch_t){ &list, { 1024, 768, true }, 0, art }, &rock);
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const point_t way = angle_vector(360.0f / BEARINGS * ((float)bearing + 0.123f), 1);
        reach[bearing] = 0;
        for (const segment_t *edge = list.segments; edge < list.segments + list.count; edge++) {
            const float from = point_cross(way, edge->from), to = point_cross(way, edge->to);
            if (edge->pen.priority == PRIORITY_VITAL && from * to < 0) {
                const point_t met = point_lerp(edge->from, edge->to, from / (from - to));
                reach[bearing] = fmaxf(reach[bearing], point_dot(met, way) * 512 / rock.radius);
            }
        }
    }
    display_list_free(&list);
}

// The mean gap between two outlines, at the turn that makes them most alike.
static float unlikeness(const float a[BEARINGS], const float b[BEARINGS])
{
    float least = INFINITY;
    for (int turn = 0; turn < BEARINGS; turn++) {
        float sum = 0;
        for (int i = 0; i < BEARINGS; i++) {
            sum += fabsf(a[i] - b[(i + turn) % BEARINGS]);
        }
        least = fminf(least, sum / BEARINGS);
    }
    return least;
}

static thing_t random_rock(dice_t *dice, int look, float radius)
{
    return (thing_t){ .kind = THING_ROCK,
                      .look = look,
                      .radius = radius,
                      .velocity = angle_vector(dice_between(dice, 0, 360), 80) };
}

TEST(rocks_differ_in_shape_however_they_are_turned)
{
    enum { ROCKS = 12 };
    dice_t dice = { 1 };
    float rich[ROCKS][BEARINGS], plain[ROCKS][BEARINGS];
    for (int i = 0; i < ROCKS; i++) {
        const thing_t rock = random_rock(&dice, i % ROCK_OUTLINES, 33);
        measure_rock(rock, RICH, rich[i]);
        measure_rock(rock, PLAIN, plain[i]);
        for (int other = 0; other < i; other++) {
            const bool same_look = other % ROCK_OUTLINES == rock.look;
            assert_between(unlikeness(rich[i], rich[other]), same_look ? 0.015 : 0.05, 1);
            assert_between(unlikeness(plain[i], plain[other]), same_look ? 0 : 0.05, 1);
        }
    }
}

TEST(every_rock_keeps_close_to_the_circle_that_is_hit)
{
    dice_t dice = { 2 };
    for (int i = 0; i < 600; i++) {
        const float radius = dice_between(&dice, 12, 100);
        float reach[BEARINGS], mean = 0;
        measure_rock(random_rock(&dice, i % ROCK_OUTLINES, radius), *ARTS[i / 4 % 4], reach);
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            assert_between(reach[bearing], 0.3, 1.12);
            mean += reach[bearing] / BEARINGS;
        }
        assert_between(mean, 0.75, 1);
    }
}

TEST(a_rich_rock_keeps_its_shape_as_it_flies)
{
    game_t game;
    play_start(&game, "asteroids", "stages", 1);
    float before[BEARINGS], after[BEARINGS];
    thing_t rock = *play_find(&game, THING_ROCK, OWNER_ANY);
    rock.position = (point_t){ 0, 0 };
    measure_rock(rock, RICH, before);
    play_for(&game, 0, 1);
    rock = *play_find(&game, THING_ROCK, OWNER_ANY);
    rock.position = (point_t){ 0, 0 };
    measure_rock(rock, RICH, after);
    assert_memory_equal(before, after, sizeof before);
}

TEST(rich_art_shows_the_best_score_until_a_player_beats_it)
{
    static const char *const GAMES[] = { "asteroids", "spacewar", "turret" };
    display_list_t list = { 0 };
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        game_t game;
        play_start(&game, GAMES[i], NULL, 1);
        redraw(&game, (art_t){ .detail = DETAIL_RICH, .best_points = 4750 }, &list);
        assert_true(picture_says(&list, "BEST") && picture_says(&list, "4750"));
        redraw(&game, (art_t){ .best_points = 4750 }, &list);
        assert_false(picture_says(&list, "4750"));
        game.points[1] = 6120;
        redraw(&game, (art_t){ .detail = DETAIL_RICH, .best_points = 4750 }, &list);
        assert_true(picture_says(&list, "6120") && !picture_says(&list, "4750"));
    }
    display_list_free(&list);
}

TEST(stages_shows_the_time_of_this_attempt_on_every_rig)
{
    display_list_t list = { 0 };
    game_t game;
    start_alone(&game, "stages", 1);
    play_for(&game, 0, 67.5f);
    for (size_t i = 0; i < COUNT_OF(ARTS); i++) {
        redraw(&game, *ARTS[i], &list);
        assert_true(picture_says(&list, "1:07"));
    }
    crash(&game);
    play_for(&game, 0, 1.5f);
    assert_true(game_says(&game, "0:00"));
    play_start(&game, "asteroids", "arcade", 1);
    assert_false(game_says(&game, "0:00"));
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_changes_no_game_and_its_dots_are_all_dim_scenery),
        cmocka_unit_test(every_shot_is_a_bright_outline_on_every_rig),
        cmocka_unit_test(a_ship_that_breaks_out_of_hyperspace_is_not_a_dot),
        cmocka_unit_test(no_burst_puff_or_wreck_is_bright_or_closed_or_as_small_as_a_shot),
        cmocka_unit_test(the_sky_is_as_deep_as_the_beam_allows_and_empty_where_jumps_show),
        cmocka_unit_test(rocks_differ_in_shape_however_they_are_turned),
        cmocka_unit_test(every_rock_keeps_close_to_the_circle_that_is_hit),
        cmocka_unit_test(a_rich_rock_keeps_its_shape_as_it_flies),
        cmocka_unit_test(rich_art_shows_the_best_score_until_a_player_beats_it),
        cmocka_unit_test(stages_shows_the_time_of_this_attempt_on_every_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
