#include "core/stars.h"

enum { SKY_SEED = 1962, TWINKLE_TICKS = 5 * TICKS_PER_SECOND };

// The sky moves by one width in this time, as that of 1962 did.
enum { LAP_TICKS = 27 * 60 * TICKS_PER_SECOND };

// A dot's light falls on one spot, so even the brightest class is far from full power.
static const struct {
    int end; // one past the rank of its last star
    float brightness;
    float share_in_band;
} CLASSES[] = {
    { 9, 0.26f, 0 }, { 40, 0.09f, 0.15f }, { 120, 0.035f, 0.4f }, { INT32_MAX, 0.014f, 0.65f }
};

static const colour_t TINTS[] = {
    { 1, 1, 1 }, { 0.6f, 0.75f, 1 }, { 0.8f, 0.9f, 1 }, { 1, 0.8f, 0.55f }
};

// In shares of the field. The band of faint stars is a wave, so that it meets itself at the edge.
static float band_height(dice_t *sky, float x)
{
    float scatter = dice_between(sky, -0.1f, 0.1f);
    scatter += dice_between(sky, -0.1f, 0.1f);
    return angle_vector(360 * x + 200, 0.22f).y + scatter;
}

// Steps of the golden ratio keep the first few stars apart, however few are drawn.
static point_t star_place(dice_t *sky, int rank, float share_in_band)
{
    const float x = dice_between(sky, 0, 1);
    if (dice_chance(sky, share_in_band)) {
        return (point_t){ x, band_height(sky, x) };
    }
    const float step = 0.618034f * (float)rank + dice_between(sky, 0.1f, 0.2f);
    return (point_t){ x, step - floorf(step) - 0.5f };
}

static float twinkle(const sketch_t *sketch, int rank)
{
    const float phase_deg = 360.0f / TWINKLE_TICKS * (float)(sketch->tick % TWINKLE_TICKS);
    return 1 + angle_vector(phase_deg * (float)(1 + rank % 3) + 137.5f * (float)rank, 0.2f).x;
}

void stars_draw(const sketch_t *sketch, int fewest, int most)
{
    if (sketch->art.shows_jumps) {
        return;
    }
    const int count = (int)clampf((float)sketch->art.spare_dots, (float)fewest, (float)most);
    const field_t sky_field = { sketch->field.width, sketch->field.height, true };
    const float drift = (float)(sketch->tick % LAP_TICKS) / LAP_TICKS;
    dice_t sky = { SKY_SEED };
    size_t magnitude = 0;
    for (int rank = 0; rank < count; rank++) {
        magnitude += rank == CLASSES[magnitude].end;
        const point_t share = star_place(&sky, rank, CLASSES[magnitude].share_in_band);
        const point_t place = { (share.x - drift) * sky_field.width, share.y * sky_field.height };
        colour_t colour = colour_grey(CLASSES[magnitude].brightness);
        if (sketch_is_rich(sketch)) {
            colour = colour_scale(TINTS[(size_t)rank % COUNT_OF(TINTS)],
                                  CLASSES[magnitude].brightness * twinkle(sketch, rank));
        }
        sketch_dot(sketch, field_wrap(&sky_field, place), pen_scenery(colour));
    }
}
