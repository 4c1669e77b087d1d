#include "vector/plan/demand.h"

#include "vector/laser/galvo_trace.h"

// Samples that a sound card needs for each part of a picture.
typedef struct {
    float per_jump, per_length, per_right_angle, per_line;
} prices_t;

static const prices_t COMFORTABLE = { 6, 35, 1, 0.25f };
static const prices_t LEAST = { 2, 10, 0.6f, 0.2f };

// A card takes nearly as long over a short jump as over a long one: with the negative term, the
// cost of a jump on the screen follows the logarithm of its length. Turns matter little.
static const route_costs_t SCOPE_COSTS = { .per_jump = 0.1f,
                                           .per_root_length = 1,
                                           .per_length = -0.2f,
                                           .per_turn = 0.01f,
                                           .per_retrace = 0.2f };

static size_t price(const prices_t *prices, const prices_t *amounts)
{
    return (size_t)(prices->per_jump * amounts->per_jump +
                    prices->per_length * amounts->per_length +
                    prices->per_right_angle * amounts->per_right_angle +
                    prices->per_line * amounts->per_line);
}

static demand_t scope_demand(const route_t *route)
{
    prices_t amounts = { .per_jump = 1 };
    point_t heading = { 0 };
    for (size_t i = 1; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        const point_t before = heading;
        if (!colour_is_lit(to->colour)) {
            amounts.per_jump++;
            heading = (point_t){ 0 };
            continue;
        }
        heading = point_direction(to[-1].at, to->at);
        amounts.per_line++;
        amounts.per_length += route_move_length(route, i);
        amounts.per_right_angle += point_dot(before, before) - point_dot(before, heading);
    }
    return (demand_t){ price(&COMFORTABLE, &amounts), price(&LEAST, &amounts) };
}

demand_t route_demand(const rig_t *rig, const route_t *route)
{
    if (rig->kind == RIG_LASER) {
        const galvo_budget_t budget = galvo_budget(rig, route);
        return (demand_t){ budget.comfortable, budget.least };
    }
    // An ideal tube needs a sample for each point, and some over to even out the light.
    const size_t exact = route->count + route->count / 4;
    return rig->kind == RIG_MONITOR ? (demand_t){ 2 * exact, exact } : scope_demand(route);
}

route_costs_t route_costs(const rig_t *rig)
{
    return rig->kind == RIG_LASER ? galvo_route_costs(rig) : SCOPE_COSTS;
}
