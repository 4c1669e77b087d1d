#include "tests/support/projector.h"

#include <stdio.h>

#include "vector/font.h"

enum { SETTLING_FRAMES = 4, MOST_CORNERS = 24 };

void projector_open(projector_t *projector, const char *profile, const char *settings)
{
    const rig_t rig = test_rig(profile, settings);
    projector_open_rig(projector, &rig);
}

void projector_open_rig(projector_t *projector, const rig_t *rig)
{
    *projector = (projector_t){ .rig = *rig };
    assert_true(planner_init(&projector->planner, &projector->rig));
}

void projector_close(projector_t *projector)
{
    planner_free(&projector->planner);
}

void projector_draw(projector_t *projector, const display_list_t *list)
{
    plan_t *plan = &projector->plan;
    assert_true(planner_plan(&projector->planner, list, plan));
    guard_apply(&projector->guard, &projector->rig, true, plan->samples, plan->count);
}

uint64_t guard_total(const guard_t *guard)
{
    uint64_t total = 0;
    for (size_t i = 0; i < GUARD_REASON_COUNT; i++) {
        total += guard->blanked[i];
    }
    return total;
}

static void set_pace(scanner_t *scanner, float pace)
{
    scanner->natural_hz *= pace;
    scanner->max_speed_per_s *= pace;
    scanner->max_accel_per_s2 *= pace * pace;
}

picture_score_t projector_score(projector_t *projector, const display_list_t *list, float pace)
{
    rig_t real = projector->rig;
    set_pace(&real.laser.scanner_x, pace);
    set_pace(&real.laser.scanner_y, pace);
    return projector_score_on(projector, list, &real);
}

picture_score_t projector_score_on(projector_t *projector, const display_list_t *list,
                                   const rig_t *real)
{
    rig_model_t model;
    beam_path_t path;
    picture_score_t score;
    assert_true(rig_model_init(&model, real));
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        projector_draw(projector, list);
        assert_true(rig_model_run(&model, projector->plan.samples, projector->plan.count, &path));
    }
    assert_true(picture_score(list, &path, &score));
    rig_model_free(&model);
    return score;
}

static void randomise_scanner(uint64_t *seed, float pace, scanner_t *scanner)
{
    set_pace(scanner, pace * random_between(seed, 0.9f, 1.1f));
    scanner->damping = random_between(seed, 0.55f, 0.95f);
    scanner->input_lag_us = random_between(seed, 0, 30);
    scanner->coil_lag_us = random_between(seed, 0, 0.6f) * scanner_most_coil_lag_us(scanner);
}

void random_projector(uint64_t *seed, rig_t *rig)
{
    const float pace = random_between(seed, 0.55f, 1.1f);
    randomise_scanner(seed, pace, &rig->laser.scanner_x);
    randomise_scanner(seed, pace, &rig->laser.scanner_y);
    rig->laser.diode_lag_us = random_between(seed, 0, 120);
}

static void add_outline(uint64_t *seed, point_t centre, bool closed, pen_t pen,
                        display_list_t *list)
{
    point_t corners[MOST_CORNERS];
    const size_t count = (size_t)random_between(seed, 3, closed ? MOST_CORNERS : 6);
    const float radius = random_between(seed, 0.04f, 0.2f), turn = random_between(seed, 0, 7);
    const float roughness = count > MOST_CORNERS / 2 ? 0 : 0.5f;
    for (size_t i = 0; i < count; i++) {
        const float angle = turn + (closed ? 2 * PI_F / (float)count : 2.5f) * (float)i;
        const float reach = radius * random_between(seed, 1 - roughness, 1);
        corners[i] = point_add(centre, (point_t){ reach * cosf(angle), reach * sinf(angle) });
    }
    display_list_add_stroke(list, corners, count, closed, pen);
}

void random_scene(uint64_t *seed, size_t figure_count, display_list_t *list)
{
    const pen_t pen = WHITE_PEN;
    display_list_clear(list);
    for (size_t i = 0; i < figure_count; i++) {
        const float x = random_between(seed, -0.78f, 0.78f);
        const point_t centre = { x, random_between(seed, -0.78f, 0.78f) };
        const float kind = random_between(seed, 0, 1);
        if (kind < 0.7f) {
            add_outline(seed, centre, kind < 0.5f, pen, list);
        } else if (kind < 0.8f) {
            char word[8];
            snprintf(word, sizeof word, "K%d", (int)random_between(seed, 0, 100));
            font_draw(list, word, centre, (text_style_t){ 0.09f, ALIGN_CENTRE, pen });
        } else {
            display_list_add_line(list, centre, centre, pen);
        }
    }
}
