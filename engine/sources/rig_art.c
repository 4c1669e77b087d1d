// The rig's own planner prices a sample of rocks and one of dots, so its rate, its size, its
// scanners and whatever a calibration found all count.
#include "engine/sources/rig_art.h"

#include "core/angle.h"
#include "vector/plan/plan_ops.h"
#include "vector/plan/refresh.h"

enum { SAMPLE_FIGURES = 6, ROCK_CORNERS = 11 };
static const float SAMPLE_SPACING = 0.3f, ROCK_RADIUS = 0.036f;

// Whole pictures, as so many of those rocks: the most crowded wave in plain art and in rich art,
// and a duel without its stars.
static const float PLAIN_WAVE_ROCKS = 60, RICH_WAVE_ROCKS = 80, DUEL_ROCKS = 40;

// A frame that has less than this much over a picture's least time may have to drop a part of it.
static const float HEADROOM = 1.15f;

typedef struct {
    float comfortable, least;
} price_t;

// In samples, with the jump to it. A figure of one corner is a dot.
static price_t price_of_figure(const rig_t *rig, int corners)
{
    route_point_t points[SAMPLE_FIGURES * (ROCK_CORNERS + 1)];
    route_t route = { .points = points };
    for (int figure = 0; figure < SAMPLE_FIGURES; figure++) {
        const point_t centre =
            angle_vector(360.0f * (float)figure / SAMPLE_FIGURES, SAMPLE_SPACING);
        for (int i = 0; i <= corners; i++) {
            const float angle_deg = 360 * (float)(i % corners) / (float)corners;
            points[route.count++] =
                (route_point_t){ point_add(centre, angle_vector(angle_deg, ROCK_RADIUS)),
                                 colour_grey(i > 0 ? 1 : 0), .extra_ink = 0 };
        }
    }
    const demand_t demand = rig_traits(rig)->plan->demand(rig, &route);
    return (price_t){ (float)demand.comfortable / SAMPLE_FIGURES,
                      (float)demand.least / SAMPLE_FIGURES };
}

static detail_t choose_detail(const rig_t *rig, price_t rock)
{
    // A profile may allow a refresh that flickers, but a game gives up detail first.
    const float slowest_hz = clampf(REFRESH_STEADY_HZ, rig->refresh_min_hz, rig->refresh_max_hz);
    const float frame_samples = (float)rig->rate_hz / slowest_hz;
    const bool would_slow = slowest_hz > rig->refresh_min_hz;
    const float plain_price = would_slow ? rock.comfortable : HEADROOM * rock.least;
    if (frame_samples < PLAIN_WAVE_ROCKS * plain_price) {
        return DETAIL_LEAN;
    }
    // Rich art is mostly faint dots and short strokes. Without blanking the jumps between them
    // would outshine them, and mirrors would have to stop for each.
    const bool suits_rich = rig_blanks(rig) && !rig_traits(rig)->has_mirrors;
    if (suits_rich && frame_samples >= RICH_WAVE_ROCKS * rock.comfortable) {
        return DETAIL_RICH;
    }
    return DETAIL_PLAIN;
}

// Scenery may not pull the refresh below the middle of its range.
static int count_spare_dots(const rig_t *rig, price_t rock)
{
    const float frame_samples =
        2 * (float)rig->rate_hz / (rig->refresh_min_hz + rig->refresh_max_hz);
    const float spare_samples = frame_samples - DUEL_ROCKS * rock.comfortable;
    return (int)clampf(spare_samples / price_of_figure(rig, 1).comfortable, 0, INT16_MAX);
}

art_t rig_art(const rig_t *rig)
{
    const price_t rock = price_of_figure(rig, ROCK_CORNERS);
    return (art_t){ .detail = choose_detail(rig, rock),
                    .shows_jumps = !rig_blanks(rig),
                    .spare_dots = count_spare_dots(rig, rock) };
}
