#include "vector/plan/router.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/plan/place.h"
#include "vector/plan/refresh.h"

// The steps of thinning: the fine tolerances, each stroke of scenery, the coarse tolerances, and
// then each normal stroke. The first tolerance keeps every point.
static const float TOLERANCES[] = { -1, 0.0002f, 0.0005f, 0.001f, 0.002f, 0.0035f, 0.006f };
enum { FINE_STEPS = 4, COARSE_STEPS = COUNT_OF(TOLERANCES) - 1 - FINE_STEPS };

// Shares of the frame. A picture that is cut down gets room to move, so that the cut can stay where
// it is. Detail comes back once there has been room for a while, or at once if there is plenty.
static const double FITTED = 0.94, ROOM = 0.8, PLENTY = 0.5;

// In frames. Each time that a picture has to be cut down further, it waits twice as long.
enum { LEAST_PATIENCE = 45, MOST_PATIENCE = 8 * LEAST_PATIENCE };

// A list that grows or shrinks by this factor is taken for a new picture.
static const double NEW_PICTURE = 1.5;

typedef struct {
    float tolerance;
    size_t kept; // strokes
} detail_t;

// One picture's work.
typedef struct {
    router_t *router;
    const rig_t *rig;
    size_t budget; // samples
} routing_job_t;

void router_free(router_t *router)
{
    free(router->route.points);
    history_free(&router->history);
    display_list_free(&router->split);
    joiner_free(&router->joiner);
    strokes_free(&router->strokes);
    order_free(&router->order);
    *router = (router_t){ 0 };
}

static size_t take_steps(size_t *steps, size_t most)
{
    const size_t taken = *steps < most ? *steps : most;
    *steps -= taken;
    return taken;
}

static size_t scenery_count(const strokes_t *strokes)
{
    return strokes->count - strokes->vital_count - strokes->normal_count;
}

static detail_t detail_at(const strokes_t *strokes, size_t thinning)
{
    size_t tolerance = take_steps(&thinning, FINE_STEPS);
    size_t dropped = take_steps(&thinning, scenery_count(strokes));
    tolerance += take_steps(&thinning, COARSE_STEPS);
    dropped += take_steps(&thinning, strokes->normal_count);
    if (dropped > 0 && dropped == strokes->count) {
        dropped--;
    }
    return (detail_t){ TOLERANCES[tolerance], strokes->count - dropped };
}

static size_t most_thinning(const strokes_t *strokes)
{
    return FINE_STEPS + COARSE_STEPS + strokes->count - strokes->vital_count;
}

// The first step of thinning that keeps no more than `kept` strokes, or the last.
static size_t thinning_keeping(const strokes_t *strokes, size_t kept)
{
    if (kept < strokes->vital_count) {
        return most_thinning(strokes);
    }
    if (kept >= strokes->count) {
        return 0;
    }
    const size_t dropped = strokes->count - kept;
    return FINE_STEPS + dropped + (dropped > scenery_count(strokes) ? COARSE_STEPS : 0);
}

// Draws the ordered strokes that a step of thinning keeps, and returns the samples that they need.
static size_t draw(const routing_job_t *job, size_t thinning)
{
    router_t *router = job->router;
    strokes_t *strokes = &router->strokes;
    const detail_t detail = detail_at(strokes, thinning);
    router->route.count = router->merged_segments = 0;
    for (size_t i = 0; i < router->order.count; i++) {
        const order_entry_t *entry = &router->order.entries[i];
        if (strokes->items[entry->stroke].rank >= detail.kept) {
            continue;
        }
        if (detail.tolerance > 0) {
            strokes_measure(strokes, entry->stroke, TOLERANCES[1]);
        }
        router->merged_segments += entry_draw(entry, strokes, detail.tolerance, &router->route);
    }
    router->simplified_by = router->merged_segments > 0 ? detail.tolerance : 0;
    router->demand = rig_traits(job->rig)->plan->demand(job->rig, &router->route);
    return router->demand.least;
}

// No order can help more strokes than there are samples.
static bool put_in_order(const routing_job_t *job, size_t thinning)
{
    router_t *router = job->router;
    const plan_ops_t *ops = rig_traits(job->rig)->plan;
    const size_t kept = detail_at(&router->strokes, thinning).kept;
    if (!router->joiner.style.reorder || !ops->route_costs || kept > job->budget) {
        return order_as_listed(&router->order, &router->strokes, kept);
    }
    route_costs_t costs = ops->route_costs(job->rig);
    if (!router->joiner.style.retrace) {
        costs.per_retrace = 0;
    }
    return order_plan(&router->order, &router->strokes, kept, &costs);
}

// Sets the thinning to the first step from `low` on that fits with room to spare, and draws it.
// The order must hold the strokes of step `low`.
static void thin_to_fit(const routing_job_t *job, size_t low)
{
    router_t *router = job->router;
    size_t high = most_thinning(&router->strokes);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((double)draw(job, middle) <= FITTED * (double)job->budget) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    router->thinning = high;
    router->roomy_frames = 0;
    draw(job, high);
}

static bool fills_less_than(const routing_job_t *job, double share)
{
    return (double)job->router->demand.least < share * (double)job->budget;
}

static void count_room(const routing_job_t *job)
{
    router_t *router = job->router;
    router->roomy_frames = fills_less_than(job, ROOM) ? router->roomy_frames + 1 : 0;
}

static bool has_room(const routing_job_t *job)
{
    return job->router->roomy_frames >= job->router->patience || fills_less_than(job, PLENTY);
}

// `least` is the first step of thinning that could fit at all.
static bool fit(const routing_job_t *job, size_t least)
{
    router_t *router = job->router;
    if (!put_in_order(job, router->thinning)) {
        return false;
    }
    const bool overruns = draw(job, router->thinning) > job->budget;
    count_room(job);
    const bool can_change = overruns ? router->thinning < most_thinning(&router->strokes)
                                     : router->thinning > least && has_room(job);
    if (!can_change) {
        return true;
    }
    if (!overruns && !put_in_order(job, least)) {
        return false;
    }
    if (overruns && router->thinning > least && router->patience < MOST_PATIENCE) {
        router->patience *= 2;
    }
    thin_to_fit(job, overruns ? router->thinning : least);
    if (detail_at(&router->strokes, router->thinning).kept == router->order.count) {
        return true;
    }
    // The gaps that dropped strokes leave may call for another order.
    if (!put_in_order(job, router->thinning)) {
        return false;
    }
    if (draw(job, router->thinning) > job->budget) {
        thin_to_fit(job, router->thinning);
    }
    return true;
}

// Only a crowded picture has anything to keep steady, and only its list is never split.
static bool uses_history(const router_t *router)
{
    return router->crowding != CROWDING_NONE && router->history.count > 0;
}

static bool make_strokes(const routing_job_t *job, const display_list_t *list)
{
    router_t *router = job->router;
    const bool reorder = job->rig->reorder && job->rig->corrections;
    const join_style_t style = {
        .reorder = reorder,
        .retrace = reorder && !rig_blanks(job->rig) && router->crowding == CROWDING_NONE,
        .chop = router->crowding == CROWDING_HEAVY,
    };
    if (style.retrace) {
        if (!place_split_meetings(&router->split, list)) {
            return false;
        }
        list = &router->split;
    }
    const bool has_pasts = uses_history(router) && router->history.has_still;
    const segment_past_t *pasts = has_pasts ? router->history.pasts : NULL;
    if (!joiner_join(&router->joiner, list, pasts, style) ||
        !strokes_build(&router->strokes, &router->joiner, list, pasts)) {
        return false;
    }
    return ARRAY_RESERVE(router->route.points, router->route.capacity,
                         2 * router->strokes.point_count);
}

// The step that keeps as many strokes of each priority as the last picture's did. Counting the
// dropped ones instead would eat into the score each time that dropped debris faded.
static size_t carry_thinning(size_t thinning, const strokes_t *before, const strokes_t *now)
{
    const size_t fine = take_steps(&thinning, FINE_STEPS);
    if (thinning == 0) {
        return fine;
    }
    size_t scenery = scenery_count(now), normal = now->normal_count;
    const size_t scenery_dropped = take_steps(&thinning, scenery_count(before));
    take_steps(&scenery, scenery_count(before) - scenery_dropped);
    const size_t coarse = take_steps(&thinning, COARSE_STEPS);
    if (thinning == 0) {
        return fine + scenery + coarse;
    }
    const size_t normal_dropped = take_steps(&thinning, before->normal_count);
    take_steps(&normal, before->normal_count - normal_dropped);
    return fine + scenery + coarse + normal;
}

// Moves the cut back to where it was among the strokes that stand still, since the others come, go
// and change their ranks.
static size_t steady_thinning(const strokes_t *strokes, size_t thinning)
{
    const size_t kept = detail_at(strokes, thinning).kept;
    const size_t steady = strokes_steady_count(strokes, kept);
    if (steady > kept) {
        return thinning_keeping(strokes, steady - 1) - 1;
    }
    return steady < kept ? thinning_keeping(strokes, steady) : thinning;
}

static void note_fates(router_t *router)
{
    segment_past_t *pasts = router->history.pasts;
    if (!uses_history(router)) {
        for (size_t i = 0; i < router->history.count; i++) {
            pasts[i].dropped = false;
        }
        return;
    }
    const strokes_t *strokes = &router->strokes;
    const size_t kept = detail_at(strokes, router->thinning).kept;
    const joined_segment_t *joined = router->joiner.joined;
    for (size_t i = 0; i < strokes->count; i++) {
        const stroke_t *stroke = &strokes->items[i];
        for (const joined_segment_t *end = joined + stroke->count - 1; joined < end; joined++) {
            pasts[joined->segment].dropped = stroke->rank >= kept;
        }
    }
}

static crowding_t crowding_found(const router_t *router)
{
    const strokes_t *strokes = &router->strokes;
    if (router->thinning > FINE_STEPS + scenery_count(strokes) + COARSE_STEPS) {
        return CROWDING_HEAVY;
    }
    return router->thinning > 0 ? CROWDING_LIGHT : CROWDING_NONE;
}

// The whole list is not ordered, so what was dropped is priced at the rate of what was drawn.
static void count_losses(const routing_job_t *job, size_t segment_count)
{
    router_t *router = job->router;
    const strokes_t *strokes = &router->strokes;
    router->dropped_segments = 0;
    for (size_t rank = detail_at(strokes, router->thinning).kept; rank < strokes->count; rank++) {
        router->dropped_segments += strokes->items[strokes->by_rank[rank]].segments;
    }
    const size_t drawn = segment_count - router->dropped_segments;
    router->whole_demand = drawn > 0 ? router->demand.least * segment_count / drawn : 0;
    if (router->dropped_segments + router->merged_segments > 0 &&
        router->whole_demand <= job->budget) {
        router->whole_demand = job->budget + 1;
    }
}

bool router_route(router_t *router, const rig_t *rig, const display_list_t *placed)
{
    const routing_job_t job = { router, rig, refresh_budget(rig) };
    const double growth = (double)(placed->count + 1) / (double)(router->segment_count + 1);
    if (router->patience == 0 || growth > NEW_PICTURE || growth < 1 / NEW_PICTURE) {
        router->patience = LEAST_PATIENCE;
        router->segment_count = placed->count;
        router->thinning = 0;
        router->crowding = placed->count > 2 * job.budget ? CROWDING_LIGHT : CROWDING_NONE;
    }
    if (!history_advance(&router->history, placed)) {
        return false;
    }
    for (;;) {
        const strokes_t before = router->strokes; // only for its counts
        if (!make_strokes(&job, placed)) {
            return false;
        }
        router->thinning = carry_thinning(router->thinning, &before, &router->strokes);
        if (router->thinning > FINE_STEPS && router->history.has_still) {
            router->thinning = steady_thinning(&router->strokes, router->thinning);
        }
        // A stroke takes two samples at the very least, so more than this are never ordered.
        const size_t least = thinning_keeping(&router->strokes, job.budget / 2);
        if (router->thinning < least) {
            router->thinning = least;
        }
        if (crowding_found(router) <= router->crowding && !fit(&job, least)) {
            return false;
        }
        const crowding_t found = crowding_found(router);
        if (found <= router->crowding) {
            break;
        }
        router->crowding = found;
        order_forget(&router->order);
        router->thinning = 0;
    }
    note_fates(router);
    count_losses(&job, placed->count);
    return true;
}

bool router_keep(router_t *router, const rig_t *rig)
{
    const routing_job_t job = { router, rig, refresh_budget(rig) };
    count_room(&job);
    return router->roomy_frames != router->patience || router->thinning == 0;
}
