#include "engine/calibrate/zone_shape.h"
#include "engine/profile/profile.h"
#include "tests/support/guided.h"
#include "tests/support/projector.h"
#include "tests/support/sandbox.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_order.h"

#define TEN(presses) presses presses presses presses presses presses presses presses presses presses

static const char *const ASKEW = "size=0.5;flip_x=yes;swap_xy=yes;rotation_deg=30;x_offset=0.1;"
                                 "top_left=-0.8 0.9;pincushion_x=0.1;pincushion_y=-0.1";

static bool is_dark(const rig_t *rig, float x, float y)
{
    const point_t at = { x, y };
    return keep_out_touches(&rig->laser, at, at, 0);
}

static bool is_dark_in_picture(const rig_t *rig, float x, float y)
{
    const wall_t wall = wall_make(rig);
    const point_t at = wall_to_device(&wall, (point_t){ x, y });
    return is_dark(rig, at.x, at.y);
}

TEST(the_wall_can_be_undone)
{
    const rig_t rig = test_rig("laser", ASKEW);
    const wall_t wall = wall_make(&rig);
    uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        const point_t at = { random_between(&seed, -1, 1), random_between(&seed, -1, 1) };
        assert_near(point_distance(wall_from_device(&wall, wall_to_device(&wall, at)), at), 0,
                    1e-5);
    }
}

TEST(a_zone_on_the_pictures_edge_covers_the_field_beyond_it_at_once_and_is_saved)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", "size=0.3"), "zones");
    guided_press(&guided, "LsRDsn");
    const rig_t drawn = *guided_rig(&guided);
    assert_true(is_dark(&drawn, -1, -1) && is_dark(&drawn, 1, -1) && is_dark(&drawn, 1, -0.16f));
    assert_false(is_dark(&drawn, 0, -0.14f) || is_dark(&drawn, -1, -0.14f));
    while (!guided.picture.ended) {
        guided_press(&guided, "n");
    }
    guided_close(&guided);
    const rig_t saved = test_rig("mine", "");
    assert_int_equal(saved.laser.keep_out_count, 1);
    assert_true(keep_out_has(&saved.laser, &drawn.laser.keep_out[0]));
}

TEST(the_arrows_follow_the_picture_whichever_way_the_projector_hangs)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", ASKEW), "zones");
    guided_press(&guided, "sRDn");
    const rig_t *rig = guided_rig(&guided);
    assert_true(is_dark_in_picture(rig, 0.05f, -0.55f) && is_dark_in_picture(rig, 1, -1));
    assert_false(is_dark_in_picture(rig, -0.05f, -0.6f) || is_dark_in_picture(rig, 0.5f, -0.45f));
    guided_close(&guided);
}

TEST(crossed_sides_are_mended_and_a_zone_without_area_is_refused)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", ""), "zones");
    guided_press(&guided, "sn");
    assert_contains(guided.said, "enclose nothing");
    guided_press(&guided, TEN("rr") "sn");
    assert_contains(guided.said, "enclose nothing");
    assert_int_equal(guided_rig(&guided)->laser.keep_out_count, 0);
    guided_press(&guided, TEN("lldd") "s" TEN("rr") "sn");
    assert_contains(guided.said, "put in order");
    const rig_t *rig = guided_rig(&guided);
    assert_true(is_dark_in_picture(rig, 0.02f, -0.6f) && is_dark_in_picture(rig, 0.1f, -0.52f));
    guided_close(&guided);
}

TEST(backspace_takes_back_only_what_was_drawn_here_and_never_in_passing)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", "keep_out=-1 -1, 1 -1, 1 0, -1 0"), "zones");
    guided_press(&guided, "rb");
    assert_contains(guided.said, "pincushion:");
    guided_press(&guided, "nsRsDsUsbbn");
    assert_int_equal(guided_rig(&guided)->laser.keep_out[1].corner_count, 5);
    guided_press(&guided, "nbb");
    assert_contains(guided.said, "pincushion:");
    assert_int_equal(guided_rig(&guided)->laser.keep_out_count, 2);
    guided_press(&guided, "nub");
    assert_contains(guided.said, "zone 2 is removed");
    guided_press(&guided, "ub");
    assert_int_equal(guided_rig(&guided)->laser.keep_out_count, 1);
    guided_close(&guided);
}

TEST(whatever_corners_are_set_the_zone_is_sound_and_covers_their_shape)
{
    uint64_t seed = 7;
    size_t added = 0;
    for (int trial = 0; trial < 300; trial++) {
        rig_t rig = test_rig("laser", trial % 2 ? ASKEW : "size=1;rotation_deg=45;x_offset=0.5");
        keep_out_t draft = { .corner_count = (size_t)random_between(&seed, 2, 8) };
        for (size_t i = 0; i < draft.corner_count; i++) {
            const point_t at = { random_between(&seed, -2, 2), random_between(&seed, -2, 2) };
            draft.corners[i] = within_full_scale(at);
        }
        problem_t problem;
        if (!zone_shape_add(&rig, &draft, &problem)) {
            assert_int_equal(rig.laser.keep_out_count, 0);
            continue;
        }
        added++;
        assert_true(profile_check(&rig, &problem));
        assert_false(zone_crosses_itself(&rig.laser.keep_out[0]));
        const wall_t wall = wall_make(&rig);
        const keep_out_t outline = zone_shape_outline(&draft);
        for (int i = 0; i < 50; i++) {
            const point_t at = { random_between(&seed, -1, 1), random_between(&seed, -1, 1) };
            const point_t sent = wall_to_device(&wall, at);
            // The margin takes in what the pincushion bends.
            assert_true(keep_out_winding(&outline, at) == 0 ||
                        keep_out_touches(&rig.laser, sent, sent, rig.laser.keep_out_margin));
        }
    }
    assert_in_range(added, 250, 300);
}

TEST(a_zone_more_than_a_profile_holds_is_refused)
{
    rig_t rig = test_rig("laser", "");
    const keep_out_t draft = { { { 0, 0 }, { 0.5f, 0.5f } }, 2 };
    problem_t problem;
    for (int i = 0; i < KEEP_OUT_MAX_ZONES; i++) {
        assert_true(zone_shape_add(&rig, &draft, &problem));
    }
    assert_false(zone_shape_add(&rig, &draft, &problem));
}

static void assert_passes_guard(guided_t *guided, const char *settings)
{
    projector_t projector;
    projector_open(&projector, "laser", settings);
    projector.rig = *guided_rig(guided);
    planner_adjust(&projector.planner, &projector.rig);
    size_t lit = 0;
    for (int frame = 0; frame < 6; frame++) {
        projector_draw(&projector, &guided->picture.list);
        for (size_t i = 0; i < projector.plan.count; i++) {
            lit += colour_is_lit(projector.plan.samples[i].colour);
        }
    }
    assert_int_equal(projector.guard.blanked[GUARD_STILL_BEAM], 0);
    assert_between(guard_total(&projector.guard), 0, 0.02 * (double)lit);
    projector_close(&projector);
}

TEST(the_outlines_and_the_cursor_stay_clear_of_the_guard)
{
    const char *const settings[] = { "", "size=0.3", ASKEW };
    const char *const moves[] = { "", "LU", "sRs" TEN("ddd"), "sn", "D", "s" TEN("lluu") "sn" };
    for (size_t s = 0; s < COUNT_OF(settings); s++) {
        guided_t guided;
        guided_open(&guided, test_rig("laser", settings[s]), "zones");
        for (size_t i = 0; i < COUNT_OF(moves); i++) {
            guided_press(&guided, moves[i]);
            assert_passes_guard(&guided, settings[s]);
        }
        assert_int_equal(guided_rig(&guided)->laser.keep_out_count, 2);
        guided_close(&guided);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wall_can_be_undone),
        SANDBOX_TEST(a_zone_on_the_pictures_edge_covers_the_field_beyond_it_at_once_and_is_saved),
        SANDBOX_TEST(the_arrows_follow_the_picture_whichever_way_the_projector_hangs),
        SANDBOX_TEST(crossed_sides_are_mended_and_a_zone_without_area_is_refused),
        SANDBOX_TEST(backspace_takes_back_only_what_was_drawn_here_and_never_in_passing),
        cmocka_unit_test(whatever_corners_are_set_the_zone_is_sound_and_covers_their_shape),
        cmocka_unit_test(a_zone_more_than_a_profile_holds_is_refused),
        SANDBOX_TEST(the_outlines_and_the_cursor_stay_clear_of_the_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
