#include "vector/plan/router.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/plan/fitting.h"
#include "vector/plan/layer_ranks.h"
#include "vector/plan/place.h"
#include "vector/plan/refresh.h"

// In the ranking's units. With this a single line may take about half of a frame.
static const float COST_A_SAMPLE = 0.04f;

// A list that grows or shrinks by this factor is taken for a new picture.
static const double NEW_PICTURE = 1.5;

// The tiers that a picture has, in order. A blank one is taken to have one.
typedef struct {
    uint8_t numbers[UINT8_MAX + 1];
    size_t count;
    size_t thinned; // an index
} tiers_t;

void router_free(router_t *router)
{
    free(router->route.points);
    layers_free(&router->layers);
    display_list_free(&router->split);
    joiner_free(&router->joiner);
    strokes_free(&router->strokes);
    order_free(&router->order);
    *router = (router_t){ 0 };
}

// Only a crowded picture has anything to keep steady, and only its list is never split.
static bool uses_history(const router_t *router)
{
    return router->crowding != CROWDING_NONE;
}

static bool rank(const routing_job_t *job, const display_list_t *list, const segment_past_t *pasts)
{
    router_t *router = job->router;
    if (router->crowding < CROWDING_SCENERY) {
        return layers_rank_by_priority(&router->layers, list);
    }
    const int whole_from = router->crowding == CROWDING_HEAVY ? PRIORITY_VITAL : PRIORITY_NORMAL;
    const ranking_desc_t desc = { whole_from, fitting_most_strokes(job),
                                  COST_A_SAMPLE * (float)job->budget, pasts };
    return layers_rank(&router->layers, desc);
}

// `pasts` may be NULL.
static bool make_strokes(const routing_job_t *job, const display_list_t *list,
                         const segment_past_t *pasts)
{
    router_t *router = job->router;
    const bool reorder = job->rig->reorder && job->rig->corrections;
    const join_style_t style = {
        .reorder = reorder,
        .retrace = reorder && !rig_blanks(job->rig) && router->crowding == CROWDING_NONE,
    };
    if (style.retrace) {
        if (!place_split_meetings(&router->split, list)) {
            return false;
        }
        list = &router->split;
    }
    const ranks_t *ranks = &router->layers.ranks;
    if (!rank(job, list, pasts) ||
        !joiner_join(&router->joiner, list, (weld_rules_t){ pasts, ranks->of_segments }, style) ||
        !strokes_build(&router->strokes, &router->joiner, list, ranks, pasts)) {
        return false;
    }
    return ARRAY_RESERVE(router->route.points, router->route.capacity,
                         2 * router->strokes.point_count);
}

// Goes on thinning the same tier if there was one, and otherwise the last.
static void find_tiers(const routing_job_t *job, tiers_t *tiers)
{
    const router_t *router = job->router;
    bool present[COUNT_OF(tiers->numbers)] = { false };
    for (size_t i = 0; i < job->placed->count; i++) {
        present[job->placed->segments[i].pen.tier] = true;
    }
    present[router->layers.tier] |= job->placed->count == 0;
    tiers->count = tiers->thinned = 0;
    for (size_t number = 0; number < COUNT_OF(present); number++) {
        if (!present[number]) {
            continue;
        }
        if (number <= router->layers.tier || !router->omits_tiers) {
            tiers->thinned = tiers->count;
        }
        tiers->numbers[tiers->count++] = (uint8_t)number;
    }
}

static bool fits_up_to(const routing_job_t *job, uint8_t tier, bool *fits)
{
    display_list_t *list = &job->router->split;
    display_list_clear(list);
    for (size_t i = 0; i < job->placed->count; i++) {
        const segment_t *segment = &job->placed->segments[i];
        if (segment->pen.tier <= tier) {
            display_list_add_line(list, segment->from, segment->to, segment->pen);
        }
    }
    return !list->overflowed && make_strokes(job, list, NULL) && fitting_try_whole(job, fits);
}

// Goes over to thinning the first tier from `low` to `high` that does not fit whole after those
// before it, or else `high`.
static bool choose_tier(const routing_job_t *job, tiers_t *tiers, size_t low, size_t high)
{
    router_t *router = job->router;
    router->crowding = CROWDING_LIGHT;
    router->thinning = 0;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        bool fits;
        if (!fits_up_to(job, tiers->numbers[middle], &fits)) {
            return false;
        }
        if (fits) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (high == tiers->thinned) {
        return true;
    }
    tiers->thinned = high;
    router->growth = (growth_t){ 0 };
    router->roomy_frames = 0;
    return layers_advance(&router->layers, job->placed, tiers->numbers[high]);
}

// Makes the strokes for the router's crowding, and fits them unless they need a heavier one.
static bool try_crowding(const routing_job_t *job, const tiers_t *tiers)
{
    router_t *router = job->router;
    const layers_t *layers = &router->layers;
    const strokes_t before = router->strokes; // only for its counts
    if (!make_strokes(job, layers->list,
                      uses_history(router) && layers->has_fates ? layers->pasts : NULL)) {
        return false;
    }
    const strokes_t *strokes = &router->strokes;
    router->thinning = thinning_carried(router->thinning, &before, strokes);
    if (router->thinning > FINE_STEPS && layers->has_fates) {
        // Or a ticker would dwindle, as its words leave and no others take their places.
        const bool takes_new = layers_are_several(layers) && fitting_has_slack(job);
        router->thinning = thinning_steadied(strokes, router->thinning, takes_new);
    }
    size_t least =
        thinning_keeping(strokes, strokes_ranks_holding(strokes, fitting_most_strokes(job)));
    if (tiers->thinned + 1 < tiers->count && least < FINE_STEPS) {
        least = FINE_STEPS; // no tier is left out for the sake of detail that nobody sees
    }
    if (router->thinning < least) {
        router->thinning = least;
    }
    return thinning_crowding(strokes, router->thinning) > router->crowding ||
           fitting_route(job, least);
}

// Routes the picture, with heavier crowding for as long as it needs that. Before any line is
// ranked it makes sure of the tier, unless that has just been `chosen`.
static bool route_tier(const routing_job_t *job, tiers_t *tiers, bool chosen)
{
    router_t *router = job->router;
    for (;;) {
        const size_t patience = router->patience;
        if (!try_crowding(job, tiers)) {
            return false;
        }
        const crowding_t found = thinning_crowding(&router->strokes, router->thinning);
        if (found <= router->crowding) {
            if (router->crowding < CROWDING_SCENERY ||
                !layers_need_parts(&router->layers, fitting_kept_ranks(router))) {
                return true;
            }
            router->patience = patience;
        } else if (found > CROWDING_LIGHT && tiers->thinned > 0 && !chosen) {
            chosen = true;
            if (!choose_tier(job, tiers, 0, tiers->thinned)) {
                return false;
            }
        } else {
            layers_want_parts(&router->layers);
            router->crowding = found;
            order_forget(&router->order);
            router->thinning = 0;
        }
    }
}

// A later tier comes back once there is room for it. An earlier one is thinned if need be.
static bool route_tiers(const routing_job_t *job, tiers_t *tiers)
{
    router_t *router = job->router;
    const bool waited = router->roomy_frames + 1 >= router->patience;
    if (!layers_advance(&router->layers, job->placed, tiers->numbers[tiers->thinned]) ||
        !route_tier(job, tiers, false)) {
        return false;
    }
    if (tiers->thinned + 1 < tiers->count && fitting_has_room_for_tier(job, waited) &&
        !(choose_tier(job, tiers, tiers->thinned + 1, tiers->count - 1) &&
          route_tier(job, tiers, true))) {
        return false;
    }
    while (tiers->thinned > 0 && router->bare_need > job->budget) {
        if (!choose_tier(job, tiers, 0, tiers->thinned - 1) || !route_tier(job, tiers, true)) {
            return false;
        }
    }
    return true;
}

// The whole list is not ordered, so what was dropped is priced at the rate of what was drawn.
static void count_losses(const routing_job_t *job)
{
    router_t *router = job->router;
    const strokes_t *strokes = &router->strokes;
    const size_t segment_count = job->placed->count;
    router->dropped_segments = segment_count - router->layers.list->count;
    for (size_t rank = fitting_kept_ranks(router); rank < strokes->rank_count; rank++) {
        router->dropped_segments += strokes->ranks[rank].segments;
    }
    const size_t drawn = segment_count - router->dropped_segments;
    router->whole_demand = drawn > 0 ? router->demand.least * segment_count / drawn : 0;
    if (router->dropped_segments + router->merged_segments > 0 &&
        router->whole_demand <= job->budget) {
        router->whole_demand = job->budget + 1;
    }
}

static bool drops_lines(const router_t *router)
{
    return fitting_kept_ranks(router) < router->strokes.rank_count;
}

// Time that a layer has given up for good should not lie unused for long.
static void notice_layers(router_t *router, const display_list_t *placed)
{
    uint64_t present = 0;
    for (size_t i = 0; i < placed->count; i++) {
        present |= UINT64_C(1) << placed->segments[i].pen.layer % 64;
    }
    if (router->layers_present & ~present) {
        router->patience = LEAST_PATIENCE;
    }
    router->layers_present = present;
}

bool router_route(router_t *router, const rig_t *rig, const display_list_t *placed)
{
    const routing_job_t job = { router, rig, refresh_budget(rig), placed };
    const double growth = (double)(placed->count + 1) / (double)(router->segment_count + 1);
    if (router->patience == 0 || growth > NEW_PICTURE || growth < 1 / NEW_PICTURE) {
        router->patience = LEAST_PATIENCE;
        router->segment_count = placed->count;
        router->omits_tiers = false;
        router->thinning = 0;
        router->crowding = placed->count > 2 * job.budget ? CROWDING_LIGHT : CROWDING_NONE;
    }
    if (growth_has_ended(&router->growth)) {
        layers_forget(&router->layers);
        router->growth = (growth_t){ 0 };
        router->thinning = 0;
    }
    notice_layers(router, placed);
    tiers_t tiers;
    find_tiers(&job, &tiers);
    if (!route_tiers(&job, &tiers)) {
        return false;
    }
    router->omits_tiers = tiers.thinned + 1 < tiers.count;
    count_losses(&job);
    fitting_share_time(&job);
    growth_add(&router->growth, router->layers.list, router->layers.zoom, drops_lines(router));
    if (!drops_lines(router) && router->crowding > CROWDING_LIGHT) {
        router->crowding = CROWDING_LIGHT;
    }
    return layers_note(&router->layers, uses_history(router), fitting_kept_ranks(router));
}

bool router_keep(router_t *router, const rig_t *rig)
{
    const routing_job_t job = { router, rig, refresh_budget(rig), NULL };
    fitting_count_room(&job);
    growth_add(&router->growth, NULL, 0, drops_lines(router));
    if (growth_has_ended(&router->growth)) {
        return false;
    }
    return router->roomy_frames != router->patience || router->thinning == 0;
}
