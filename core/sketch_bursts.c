// Explosions, puffs and wrecks. Each follows from its burst's seed and age alone.
#include "core/sketch.h"

enum { PLAIN_DOTS = 10, LEAN_DOTS = 5, PUFF_DOTS = 4, RICH_DOTS = 36, FLASH_RAYS = 9 };

// Lean art shares this many figures between the things and the dots. The things come first.
enum { LEAN_FIGURES = 33, MOST_LEAN_DOTS = 2 * LEAN_DOTS };

// On the screen. Dots that started closer together would run into one bright spot, like a shot.
// Where jumps show, the short ones between such dots are as bright as a small rock's outline.
static const float LEAST_RADIUS = 0.02f, LEAST_RADIUS_WITH_JUMPS = 0.04f;

// Shorter pieces of a wreck would pass for shots too.
static const float LEAST_PIECE = 0.02f;

static const float PUFF_S = 0.3f;   // a burst that is no longer is a puff
static const float LINGERING_S = 2; // a burst that is longer has fewer dots, as many overlap
static const float FLASH_S = 0.16f, SHOCK_S = 0.55f;

static float age_s(const burst_t *burst)
{
    return (float)burst->age_ticks * TICK_S;
}

static float progress_of(const burst_t *burst)
{
    return (float)burst->age_ticks / (float)ticks_in(burst->life_s);
}

// From 0 to 1, fast at first.
static float slowing(float progress)
{
    return progress * (2 - progress);
}

static float first_radius(const sketch_t *sketch, const burst_t *burst)
{
    const float least = sketch->art.shows_jumps ? LEAST_RADIUS_WITH_JUMPS : LEAST_RADIUS;
    return clampf(burst->radius, sketch_length(sketch, least), INFINITY);
}

static colour_t whitened(colour_t colour, float share)
{
    return (colour_t){ colour.r + (1 - colour.r) * share, colour.g + (1 - colour.g) * share,
                       colour.b + (1 - colour.b) * share };
}

// The dots fill a disc. Joined by the retrace of a scope, a ring would pass for a rock.
static void draw_dots(const sketch_t *sketch, const burst_t *burst, int count)
{
    const float progress = progress_of(burst);
    const float radius = first_radius(sketch, burst) * (1 + (burst->growth - 1) * progress);
    const pen_t pen = pen_scenery(colour_scale(burst->colour, 0.4f * (1 - progress)));
    dice_t dice = { burst->seed };
    for (int i = 0; i < count; i++) {
        const float angle_deg = ((float)i + dice_between(&dice, 0, 0.9f)) * 360 / (float)count;
        const float nearest = i % 2 ? 0.25f : 0.7f;
        const float distance = radius * dice_between(&dice, nearest, nearest + 0.3f);
        sketch_dot(sketch, point_add(burst->position, angle_vector(angle_deg, distance)), pen);
    }
}

// They fly out white, slow down, take the burst's colour and go out one by one.
static void draw_embers(const sketch_t *sketch, const burst_t *burst, int count)
{
    const float progress = progress_of(burst);
    const float radius =
        first_radius(sketch, burst) * (0.7f + (burst->growth - 0.7f) * slowing(progress));
    const colour_t colour = whitened(burst->colour, clampf(0.7f - 2.5f * progress, 0, 1));
    dice_t dice = { burst->seed };
    for (int i = 0; i < count; i++) {
        const float angle_deg = ((float)i + dice_between(&dice, 0, 2)) * 360 / (float)count;
        const float distance = radius * sqrtf(dice_between(&dice, 0.03f, 1));
        const float left = 1 - progress / dice_between(&dice, 0.55f, 1);
        const float brightness = dice_between(&dice, 0.12f, 0.4f) * left;
        if (left > 0) {
            sketch_dot(sketch, point_add(burst->position, angle_vector(angle_deg, distance)),
                       pen_scenery(colour_scale(colour, brightness)));
        }
    }
}

static void draw_flash(const sketch_t *sketch, const burst_t *burst)
{
    const float progress = age_s(burst) / FLASH_S;
    if (progress >= 1) {
        return;
    }
    const float radius = first_radius(sketch, burst);
    const pen_t pen =
        pen_scenery(colour_scale(whitened(burst->colour, 0.5f), 0.6f * (1 - progress)));
    dice_t dice = { ~burst->seed };
    for (int i = 0; i < FLASH_RAYS; i++) {
        const float angle_deg = ((float)i + dice_between(&dice, 0, 0.8f)) * 360 / FLASH_RAYS;
        const float inner = radius * (0.2f + 1.3f * progress);
        const float outer = inner + radius * dice_between(&dice, 0.8f, 1.8f);
        sketch_line(sketch, point_add(burst->position, angle_vector(angle_deg, inner)),
                    point_add(burst->position, angle_vector(angle_deg, outer)), pen);
    }
}

// A broken ring, which nothing solid has.
static void draw_shock_wave(const sketch_t *sketch, const burst_t *burst)
{
    enum { ARCS = 8, ARC_LINES = 3 };
    const float progress = age_s(burst) / SHOCK_S;
    if (progress >= 1) {
        return;
    }
    const pen_t pen = pen_scenery(colour_scale(burst->colour, 0.5f * (1 - progress)));
    for (int i = 0; i < ARCS; i++) {
        const pose_t start = { burst->position, burst->heading_deg + 360.0f / ARCS * (float)i,
                               burst->radius * (1.5f + 4.5f * slowing(progress)) };
        sketch_arc(sketch, start, 270.0f / ARCS, ARC_LINES, pen);
    }
}

// Each line tumbles away from the centre, and goes out at a time of its own.
static void draw_wreck(const sketch_t *sketch, const burst_t *burst)
{
    const game_figure_t *figure = burst->wreck;
    const float progress = progress_of(burst);
    const pen_t pen = pen_normal(colour_scale(burst->colour, 0.5f - 0.35f * progress));
    const transform_t place =
        pose_transform((pose_t){ burst->position, burst->heading_deg, burst->radius });
    dice_t dice = { burst->seed };
    for (size_t i = 0; i < figure_line_count(figure); i++) {
        const float spin_deg = dice_between(&dice, -300, 300) * progress;
        const float flung = dice_between(&dice, 0.5f, 1) * (burst->growth - 1) * progress;
        const bool is_out = progress > dice_between(&dice, 0.6f, 1.1f);
        const point_t from = figure->points[i], to = figure->points[(i + 1) % figure->count];
        if (is_out ||
            point_distance(from, to) * burst->radius < sketch_length(sketch, LEAST_PIECE)) {
            continue;
        }
        const point_t middle = point_lerp(from, to, 0.5f), half = point_sub(to, middle);
        const point_t centre = point_add(middle, angle_vector(angle_of(middle), flung));
        const point_t arm = angle_vector(angle_of(half) + spin_deg, point_length(half));
        sketch_line(sketch, transform_point(&place, point_sub(centre, arm)),
                    transform_point(&place, point_add(centre, arm)), pen);
    }
}

static void draw_rich(const sketch_t *sketch, const burst_t *burst)
{
    if (burst->life_s <= PUFF_S) {
        draw_embers(sketch, burst, PLAIN_DOTS);
        return;
    }
    draw_flash(sketch, burst);
    if (burst->wreck) {
        draw_shock_wave(sketch, burst);
        draw_embers(sketch, burst, RICH_DOTS);
    } else {
        draw_embers(sketch, burst, burst->life_s > LINGERING_S ? RICH_DOTS / 2 : RICH_DOTS);
    }
}

// The newest bursts get what time the things leave.
static void draw_lean_dots(const sketch_t *sketch, const world_t *world)
{
    int spare = LEAN_FIGURES - (int)world->thing_count;
    spare = spare < MOST_LEAN_DOTS ? spare : MOST_LEAN_DOTS;
    for (size_t i = world->burst_count; i > 0 && spare >= LEAN_DOTS; i--) {
        const burst_t *burst = &world->bursts[i - 1];
        if (!burst->wreck) {
            draw_dots(sketch, burst, burst->life_s <= PUFF_S ? PUFF_DOTS : LEAN_DOTS);
            spare -= LEAN_DOTS;
        }
    }
}

void sketch_bursts(const sketch_t *sketch, const world_t *world)
{
    for (size_t i = 0; i < world->burst_count; i++) {
        const burst_t *burst = &world->bursts[i];
        if (burst->wreck) {
            draw_wreck(sketch, burst);
        }
        if (sketch_is_rich(sketch)) {
            draw_rich(sketch, burst);
        } else if (!burst->wreck && !sketch_is_lean(sketch)) {
            draw_dots(sketch, burst, burst->life_s <= PUFF_S ? PUFF_DOTS : PLAIN_DOTS);
        }
    }
    if (sketch_is_lean(sketch)) {
        draw_lean_dots(sketch, world);
    }
}
