#include "tests/support/art.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"
#include "vector/morph.h"

enum { STEPS = 24 };

typedef struct {
    morpher_t morpher;
    display_list_t from, to, out, last;
} morph_t;

static void morph_to(morph_t *morph, float share)
{
    const display_list_t spare = morph->last;
    morph->last = morph->out;
    morph->out = spare;
    display_list_clear(&morph->out);
    assert_true(morph_lists(&morph->morpher, &morph->from, &morph->to, share, &morph->out));
}

static void morph_close(morph_t *morph)
{
    morpher_free(&morph->morpher);
    display_list_free(&morph->from);
    display_list_free(&morph->to);
    display_list_free(&morph->out);
    display_list_free(&morph->last);
}

// The furthest that the middle of a segment of one list lies from the lines of another.
static float furthest_from(const display_list_t *list, const display_list_t *other)
{
    float furthest = 0;
    for (size_t i = 0; i < list->count; i++) {
        const point_t middle = segment_middle(&list->segments[i]);
        float nearest = INFINITY;
        for (size_t j = 0; j < other->count && nearest > furthest; j++) {
            const segment_t *line = &other->segments[j];
            nearest = fminf(nearest, point_segment_distance(middle, line->from, line->to));
        }
        furthest = fmaxf(furthest, nearest);
    }
    return furthest;
}

static float apart(const display_list_t *a, const display_list_t *b)
{
    return fmaxf(furthest_from(a, b), furthest_from(b, a));
}

// Rings, dashes and dots that turn as a whole. Restless rings change their number of corners.
static void draw_random(display_list_t *list, uint64_t seed, int frame, bool restless)
{
    display_list_clear(list);
    for (int rings = (int)random_between(&seed, 1, 5); rings > 0; rings--) {
        const point_t centre = { random_between(&seed, -1.5f, 1.5f), random_between(&seed, -1, 1) };
        const float radius = random_between(&seed, 0.05f, 0.4f);
        const size_t corners = restless ? 16 + (size_t)(frame * rings % 5) : 3 + (size_t)rings;
        add_polygon(list, centre, radius, corners, WHITE_PEN);
    }
    add_scatter(list, seed, (size_t)random_between(&seed, 0, 12), 0.2f, WHITE_PEN);
    const size_t dots = (size_t)random_between(&seed, 0, 6);
    add_scatter(list, seed, dots, 0, WHITE_PEN);
    const transform_t turn = transform_make((point_t){ 0 }, 1, 0.004f * (float)frame);
    display_list_transform(list, 0, &turn, colour_grey(1));
}

TEST(changing_pictures_morph_smoothly_from_end_to_end)
{
    morph_t morph = { 0 };
    for (uint64_t seed = 0; seed < 24; seed++) {
        morpher_reset(&morph.morpher);
        for (int step = 0; step <= STEPS; step++) {
            draw_random(&morph.from, 2 * seed, step, seed % 2);
            draw_random(&morph.to, 2 * seed + 1, step, seed / 2 % 2);
            const float share = clampf((float)step / STEPS, 0.0001f, 0.9999f);
            morph_to(&morph, share);
            assert_between(morph.out.count, 1, 1.3 * (double)(morph.from.count + morph.to.count));
            const display_list_t *end = step == 0 ? &morph.from : &morph.to;
            if (step % STEPS == 0) {
                assert_between(apart(&morph.out, end), 0, 0.001);
                assert_near(list_length(&morph.out), list_length(end), 0.02);
            }
            if (step > 0) {
                assert_between(apart(&morph.out, &morph.last), 0, 4.5 / STEPS);
            }
        }
    }
    morph_close(&morph);
}

TEST(the_ends_are_the_pictures_themselves_and_are_appended)
{
    morph_t morph = { 0 };
    draw_random(&morph.from, 1, 0, false);
    draw_random(&morph.to, 2, 0, false);
    morph_to(&morph, 0);
    assert_true(display_list_equal(&morph.out, &morph.from));
    assert_true(morph_lists(&morph.morpher, &morph.from, &morph.to, 1, &morph.out));
    display_list_append(&morph.from, &morph.to);
    assert_true(display_list_equal(&morph.out, &morph.from));
    morph_close(&morph);
}

TEST(a_ring_stays_one_round_stroke_whichever_way_it_was_drawn)
{
    morph_t morph = { 0 };
    add_polygon(&morph.from, (point_t){ 0 }, 0.5f, 40, WHITE_PEN);
    add_polygon(&morph.to, (point_t){ 0 }, 0.5f, 27, WHITE_PEN);
    const transform_t mirror = { { -1, 0 }, { 0, 1 }, { 0, 0 } };
    display_list_transform(&morph.to, 0, &mirror, colour_grey(1));
    morph_to(&morph, 0.5f);
    assert_between(apart(&morph.out, &morph.from), 0, 0.01);
    for (size_t i = 1; i < morph.out.count; i++) {
        assert_true(point_equal(morph.out.segments[i - 1].to, morph.out.segments[i].from));
    }
    morph_close(&morph);
}

TEST(strokes_go_to_near_ones_whatever_their_order)
{
    morph_t morph = { 0 };
    for (int i = 0; i < 16; i++) {
        const point_t at = { 0.4f * (float)(i % 4), 0.4f * floorf((float)i / 4) };
        add_polygon(&morph.from, at, 0.1f, 4, WHITE_PEN);
        add_polygon(&morph.to, point_add(at, (point_t){ 0.02f, 0 }), 0.1f, 7, WHITE_PEN);
    }
    list_shuffle(&morph.to, 1, NULL);
    morph_to(&morph, 0.5f);
    assert_between(apart(&morph.out, &morph.from), 0, 0.04);
    morph_close(&morph);
}

TEST(what_both_pictures_have_stays_still)
{
    morph_t morph = { 0 };
    display_list_t logo = { 0 };
    add_scene(&logo, "duel");
    display_list_append(&morph.from, &logo);
    display_list_append(&morph.to, &logo);
    add_polygon(&morph.from, (point_t){ -0.7f, 0 }, 0.2f, 5, WHITE_PEN);
    add_scatter(&morph.to, 3, 9, 0.2f, WHITE_PEN);
    morph_to(&morph, 0.5f);
    assert_between(furthest_from(&logo, &morph.out), 0, 0.0001);
    display_list_free(&logo);
    morph_close(&morph);
}

TEST(colours_blend_without_dimming_and_tiers_are_kept)
{
    morph_t morph = { 0 };
    add_polygon(&morph.from, (point_t){ 0 }, 0.5f, 3, (pen_t){ .colour.r = 1, .tier = 2 });
    add_polygon(&morph.to, (point_t){ 0 }, 0.5f, 4, (pen_t){ .colour.g = 1, .tier = 5 });
    morph_to(&morph, 0.25f);
    assert_int_equal(morph.out.segments[0].pen.tier, 2);
    morph_to(&morph, 0.5f);
    assert_true(colour_equal(morph.out.segments[0].pen.colour, (colour_t){ 1, 1, 0 }));
    assert_int_equal(morph.out.segments[0].pen.tier, 5);
    morph_close(&morph);
}

TEST(a_picture_is_drawn_off_for_an_empty_one_which_may_fill_and_empty_again)
{
    morph_t morph = { 0 };
    add_polygon(&morph.from, (point_t){ -0.5f, 0 }, 0.3f, 30, WHITE_PEN);
    const float whole = list_length(&morph.from);
    for (int step = 1; step < STEPS; step++) {
        display_list_clear(&morph.to);
        if (step > STEPS / 4 && step < STEPS / 2) {
            add_polygon(&morph.to, (point_t){ 0.5f, 0 }, 0.3f, 20, WHITE_PEN);
        }
        morph_to(&morph, (float)step / STEPS);
        if (step > 1) {
            assert_between(apart(&morph.out, &morph.last), 0, 0.2);
        }
    }
    assert_between(list_length(&morph.out), 0.01 * whole, 0.1 * whole);
    morph_close(&morph);
}

TEST(any_lists_give_a_finite_and_bounded_result)
{
    const float odd[] = { NAN, INFINITY, 1e30f, 9e5f, 1e-30f, 0, 0, 0.5f };
    morph_t morph = { 0 };
    uint64_t seed = 1;
    for (int frame = 0; frame < 600; frame++) {
        display_list_t *list = frame % 2 ? &morph.from : &morph.to;
        display_list_clear(list);
        for (int left = (int)random_between(&seed, -5, 40); left > 0; left--) {
            float v[5];
            for (size_t k = 0; k < COUNT_OF(v); k++) {
                const size_t pick = (size_t)random_between(&seed, 0, frame % 3 ? 100 : 9);
                v[k] = pick < COUNT_OF(odd) ? odd[pick] : random_between(&seed, -1, 1);
            }
            display_list_add_line(list, (point_t){ v[0], v[1] }, (point_t){ v[2], v[3] },
                                  (pen_t){ .colour = colour_grey(fabsf(v[4])) });
        }
        if (frame % 20 == 0) {
            morpher_reset(&morph.morpher);
        }
        morph_to(&morph, random_between(&seed, 0.01f, 0.99f));
        assert_between(morph.out.count, 0, 120);
        for (size_t i = 0; i < morph.out.count; i++) {
            const segment_t *line = &morph.out.segments[i];
            assert_true(point_is_finite(line->from) && point_is_finite(line->to));
        }
    }
    morph_close(&morph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_pictures_morph_smoothly_from_end_to_end),
        cmocka_unit_test(the_ends_are_the_pictures_themselves_and_are_appended),
        cmocka_unit_test(a_ring_stays_one_round_stroke_whichever_way_it_was_drawn),
        cmocka_unit_test(strokes_go_to_near_ones_whatever_their_order),
        cmocka_unit_test(what_both_pictures_have_stays_still),
        cmocka_unit_test(colours_blend_without_dimming_and_tiers_are_kept),
        cmocka_unit_test(a_picture_is_drawn_off_for_an_empty_one_which_may_fill_and_empty_again),
        cmocka_unit_test(any_lists_give_a_finite_and_bounded_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
