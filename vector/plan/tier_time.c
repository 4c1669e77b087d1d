#include "vector/plan/tier_time.h"

// Beam times, as lengths of line. They only divide up what the rig asks for the whole route.
static const float JUMP_COST = 0.25f, TURN_COST = 0.05f, LINE_COST = 0.01f;

// In a frame that is n times too short for comfort, the first of two tiers is drawn n ^ STEEPNESS
// times as slowly as the second. There is a limit, since on a scope slower is brighter.
static const float STEEPNESS = 2, MOST_CONTRAST = 4;

enum { SEARCH_STEPS = 16 };

void tier_time_measure(tier_time_t *time, const route_t *route, uint8_t last, demand_t demand,
                       size_t budget)
{
    *time = (tier_time_t){ .last = last,
                           .ample = (float)demand.ample,
                           .comfortable = (float)demand.comfortable,
                           .least = (float)demand.least,
                           .budget = (float)budget };
    float whole = 0;
    point_t heading = { 0 };
    for (size_t i = 0; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        const point_t before = heading;
        float cost = JUMP_COST;
        heading = (point_t){ 0 };
        if (colour_is_lit(to->colour)) {
            heading = point_direction(to[-1].at, to->at);
            cost = LINE_COST + route_move_length(route, i) +
                   TURN_COST * point_dot(before, point_sub(before, heading));
        }
        time->shares[to->tier] += cost;
        whole += cost;
    }
    for (size_t tier = 0; tier <= last && whole > 0; tier++) {
        time->shares[tier] /= whole;
    }
}

size_t tier_time_need(const tier_time_t *time, float most_claimed, float claim)
{
    float share = 0, extra = 0, earlier_extra = 0;
    for (size_t tier = 0; tier < time->last; tier++) {
        if (time->shares[tier] == 0) {
            continue;
        }
        share += time->shares[tier];
        const float wanted = share * (time->ample - time->least);
        const float most = most_claimed * (time->budget - share * time->least);
        earlier_extra = extra;
        extra = fmaxf(extra, claim * fminf(wanted, most));
    }
    // What the tier before the last claims is charged as a higher price for the last one's lines.
    // The need then falls with those as far as it would with no claim, and room can be seen.
    const float taken = share * time->least + earlier_extra;
    const float room = time->budget - taken, left = room - (extra - earlier_extra);
    const float price = left > 0 ? room / left : 1;
    return (size_t)(taken + price * time->shares[time->last] * time->least);
}

// A tier's ease is the share of its ample time that it gets. Returns their mean.
static float set_eases(const tier_time_t *time, const float *weights, float scale, float least,
                       float *eases)
{
    float mean = 0;
    for (size_t tier = 0; tier <= time->last; tier++) {
        eases[tier] = clampf(scale * weights[tier], least, 1);
        mean += time->shares[tier] * eases[tier];
    }
    return mean;
}

void tier_time_share(const tier_time_t *time, route_t *route)
{
    const float mean = time->budget / time->ample;
    const float least = time->least / time->ample;
    if (time->budget >= time->comfortable || time->budget <= time->least) {
        return;
    }
    const float contrast = fminf(powf(time->comfortable / time->budget, STEEPNESS), MOST_CONTRAST);
    // A tier's weight goes by how much comes before it, so one that dwindles leaves with no jolt.
    float weights[TIER_NUMBERS], eases[TIER_NUMBERS], before = 0;
    for (size_t tier = 0; tier <= time->last; tier++) {
        weights[tier] = powf(contrast, -(2 * before + time->shares[tier]));
        before += time->shares[tier];
    }
    float low = mean, high = contrast * contrast;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const float middle = sqrtf(low * high);
        if (set_eases(time, weights, middle, least, eases) > mean) {
            high = middle;
        } else {
            low = middle;
        }
    }
    for (size_t i = 0; i < route->count; i++) {
        route->points[i].slowing = eases[route->points[i].tier] / mean - 1;
    }
}
