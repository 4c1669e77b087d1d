#include "output/phosphor/tube.h"

#include "output/phosphor/markings.h"
#include "output/phosphor/meter.h"

// A beam that strays further than this from its own part of a picture is not shown on a neighbour.
static const float STRAY = 0.05f;

// Exposure is automatic for pictures with this much line. Less burns brighter, and more is dimmer.
static const float LEAST_INK = 0.6f, MOST_INK = 120;

// In music, loudness and pitch change the beam's speed, and that should show before it is evened
// out.
static const float UNFRAMED_METER_S = 0.25f;
// How much longer the flash lasts for each step of persistence above the natural one.
static const float LINGER_PER_PERSISTENCE_S = 0.012f;

// Additions to a pixel for each second of signal and each pixel of the picture's shorter side.
static const float HURRIED_WORK = 6e5f, PATIENT_WORK = 2e7f;

static const display_style_t *style_of(const tube_t *tube)
{
    return &rig_traits(&tube->model.rig)->display;
}

static float px_per_unit(const tube_t *tube)
{
    return tube->to_pixels.x_axis.x;
}

look_t tube_default_look(const rig_t *rig)
{
    problem_t unused;
    return (look_t){ .phosphor = phosphor_find(rig_traits(rig)->display.phosphor, &unused),
                     .follows_picture = true,
                     .spot_size = 1,
                     .intensity = 1,
                     .persistence = 1 };
}

static void set_spot(tube_t *tube)
{
    spot_init(&tube->spot, style_of(tube)->spot_sigma * tube->look.spot_size * px_per_unit(tube));
}

static void set_decay(tube_t *tube)
{
    const float persistence = tube->look.persistence;
    const float linger_s = fmaxf(persistence - 1, 0) * LINGER_PER_PERSISTENCE_S;
    const decay_t decay = phosphor_decay(tube->look.phosphor, persistence, linger_s);
    screen_set_decay(&tube->screen, &decay);
}

static void free_picture(tube_t *tube)
{
    canvas_free(&tube->canvas);
    screen_free(&tube->screen);
    glow_free(&tube->glow);
}

static bool is_part(const tube_t *tube)
{
    return tube->part.px_per_unit > 0;
}

static void lay_out(tube_t *tube, int width_px, int height_px)
{
    const display_style_t *style = style_of(tube);
    const box_t canvas = { { 0, 0 }, { (float)width_px, (float)height_px } };
    point_t middle = box_centre(canvas);
    const float shown_height = tube->look.zoomed ? GAME_HALF_HEIGHT : 1;
    float scale = fminf(middle.x, middle.y / shown_height) / style->half_view;
    point_t half_face = style->half_face;
    if (is_part(tube)) {
        middle = tube->part.centre_px;
        scale = tube->part.px_per_unit;
        half_face.x = fminf(half_face.x, tube->part.reach.x + STRAY);
        half_face.y = fminf(half_face.y, tube->part.reach.y + STRAY);
    }
    tube->to_pixels = (transform_t){ { scale, 0 }, { 0, -scale }, middle };

    const point_t margin = { SCREEN_MARGIN_PX, SCREEN_MARGIN_PX };
    const box_t face = box_overlap(box_around(middle, point_scale(half_face, scale)), canvas);
    tube->field = (spot_field_t){ { { scale, 0 }, { 0, -scale }, point_add(middle, margin) },
                                  point_add(face.low, margin),
                                  point_add(face.high, margin) };
}

bool tube_resize(tube_t *tube, int width_px, int height_px)
{
    free_picture(tube);
    lay_out(tube, width_px, height_px);
    screen_t *screen = &tube->screen;
    if (!canvas_init(&tube->canvas, width_px, height_px) ||
        !screen_init(screen, width_px, height_px) ||
        !glow_init(&tube->glow, screen->columns * TILE_PX, screen->rows * TILE_PX,
                   px_per_unit(tube))) {
        return false;
    }
    tube->line_level = 0;
    set_spot(tube);
    set_decay(tube);
    return true;
}

bool tube_set_look(tube_t *tube, const look_t *look)
{
    const look_t old = tube->look;
    tube->look = *look;
    if (look->follows_picture) {
        tube->look.phosphor = old.phosphor;
    }
    if (look->zoomed != old.zoomed) {
        return tube_resize(tube, tube->canvas.width, tube->canvas.height);
    }
    if (tube->look.phosphor != old.phosphor || look->persistence != old.persistence) {
        set_decay(tube);
    }
    if (look->spot_size != old.spot_size) {
        set_spot(tube);
    }
    return true;
}

void tube_set_rig(tube_t *tube, const rig_t *rig)
{
    rig_model_t model;
    if (rig_model_init(&model, rig)) {
        rig_model_free(&tube->model);
        tube->model = model;
        tube->path = (beam_path_t){ 0 };
    }
}

bool tube_init(tube_t *tube, const rig_t *rig, const view_desc_t *view, problem_t *problem)
{
    *tube = (tube_t){ .look = tube_default_look(rig),
                      .marks_zones = rig_traits(rig)->hazardous && !view->is_film };
    tube->look.zoomed = view->zoomed;
    const int width = view->width_px, height = view->height_px;
    if (width < 1 || height < 1 || width > TUBE_MAX_SIDE_PX || height > TUBE_MAX_SIDE_PX) {
        return FAIL(problem, "cannot draw a picture of %dx%d; each side may be 1 to %d pixels",
                    width, height, TUBE_MAX_SIDE_PX);
    }
    if (view->phosphor) {
        tube->look.follows_picture = false;
        tube->look.phosphor = phosphor_find(view->phosphor, problem);
        if (!tube->look.phosphor) {
            return false;
        }
    }
    if (!rig_model_init(&tube->model, rig) || !tube_resize(tube, width, height)) {
        tube_free(tube);
        return FAIL(problem, "not enough memory for a picture of %dx%d; choose a smaller size",
                    width, height);
    }
    return true;
}

void tube_free(tube_t *tube)
{
    free_picture(tube);
    rig_model_free(&tube->model);
    trigger_free(&tube->trigger);
}

static bool trace(tube_t *tube, const beam_frame_t *frame)
{
    rig_model_t *model = &tube->model;
    tube->unframed = frame->list == NULL;
    if (!tube->unframed) {
        return rig_model_run_frame(model, frame->samples, frame->count, &tube->path);
    }
    if (!rig_model_run(model, frame->samples, frame->count, &tube->path)) {
        return false;
    }
    return trigger_lengthen(&tube->trigger, model->steps_per_sample, &tube->path);
}

void tube_follow(tube_t *tube, const char *phosphor)
{
    // The refreshes of one picture share a phosphor.
    if (!tube->look.follows_picture || tube->exposure_s > 0) {
        return;
    }
    problem_t unused;
    const phosphor_t *wanted =
        phosphor_find(phosphor ? phosphor : style_of(tube)->phosphor, &unused);
    if (wanted != tube->look.phosphor) {
        tube->look.phosphor = wanted;
        set_decay(tube);
    }
}

bool tube_expose(tube_t *tube, const beam_frame_t *frame)
{
    tube_follow(tube, frame->phosphor);
    if (!trace(tube, frame)) {
        tube->path.count = 0;
        return false;
    }
    const beam_path_t *path = &tube->path;
    const double duration_s = (double)frame->count / tube->model.rig.rate_hz;
    tube->exposure_s += duration_s;
    tube->elapsed_s += (double)beam_frame_span(frame) / tube->model.rig.rate_hz;
    if (frame->is_empty && tube->hides_idling) {
        return true;
    }
    for (size_t i = 1; i < path->count; i++) {
        const float power = colour_brightness(path->spots[i].colour);
        tube->power_sum += power;
        tube->power_squares += power * power;
    }
    const float side_px = fmaxf(2 * px_per_unit(tube), 1000);
    const float max_work = (tube->hurried ? HURRIED_WORK : PATIENT_WORK) * side_px;
    spot_sweep(&tube->spot, &tube->field, path, max_work * (float)duration_s, &tube->screen);
    return true;
}

// The beam shares its time among all the lines, so on a real tube they dim whenever more appear.
// Metering every picture afresh cancels exactly that, and leaves nothing to pump. It allows for the
// beam's power, so that a picture that is meant to fade does.
static void meter(tube_t *tube)
{
    const float energy = meter_line_energy(&tube->screen);
    if (energy <= 0) {
        return;
    }
    const double power = tube->power_squares / tube->power_sum;
    const float unit_line = 1 / (px_per_unit(tube) * tube->spot.sigma_px * sqrtf(2 * PI_F));
    const float level = clampf((float)(energy / tube->exposure_s / power), unit_line / MOST_INK,
                               unit_line / LEAST_INK);
    if (tube->unframed && tube->line_level > 0) {
        const float follow = -expm1f((float)-tube->exposure_s / UNFRAMED_METER_S);
        tube->line_level *= powf(level / tube->line_level, follow);
    } else {
        tube->line_level = level;
    }
}

static void emit(tube_t *tube)
{
    meter(tube);
    const float duration_s = (float)tube->exposure_s;
    const float gain = tube->line_level > 0 ? 1 / (tube->line_level * duration_s) : 0;
    screen_emit(&tube->screen, gain, (float)tube->elapsed_s, &tube->glow);
    tube->exposure_s = tube->elapsed_s = tube->power_sum = tube->power_squares = 0;
}

void tube_skip(tube_t *tube)
{
    if (tube->exposure_s > 0) {
        emit(tube);
        screen_clear(&tube->screen);
    }
}

void tube_draw(tube_t *tube)
{
    if (tube->exposure_s <= 0) {
        return;
    }
    const display_style_t *style = style_of(tube);
    tone_curve_t tone = { style->gain, style->whitening, style->ambient };
    if (is_part(tube)) {
        tone.ambient = colour_grey(0); // or it would show where the parts overlap
    }
    // A wider spot spreads the same light; so does one that the pixels have made wider.
    const float widening = tube->spot.sigma_px / (style->spot_sigma * px_per_unit(tube));
    tone.gain *= tube->look.intensity / powf(widening, 0.8f);

    emit(tube);
    glow_spread(&tube->glow, (glow_strength_t){ style->halation, style->glare });
    tone_develop(&tone, &tube->screen, &tube->glow, &tube->canvas);
    screen_clear(&tube->screen);
    const markings_t markings = { &tube->canvas, tube->to_pixels,
                                  is_part(tube) ? tube->part.reach : (point_t){ 1e6f, 1e6f } };
    if (tube->look.graticule) {
        mark_graticule(&markings);
    }
    if (tube->marks_zones) {
        mark_keep_out(&markings, &tube->model.rig);
    }
}

float tube_memory_s(const tube_t *tube)
{
    const rig_t *rig = &tube->model.rig;
    const float time_constants = 7;
    const bool coupled = rig_traits(rig)->has_card_filters && rig->scope.highpass_hz > 0;
    const float coupling_s =
        coupled ? time_constants / (2 * PI_F * fmaxf(rig->scope.highpass_hz, 0.5f)) : 0;
    return coupling_s + fmaxf(decay_memory_s(&tube->screen.decay), UNFRAMED_METER_S);
}
