#include "vector/plan/router.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/plan/place.h"
#include "vector/plan/rank/spread.h"
#include "vector/plan/refresh.h"

// Shares of the frame. A picture that is cut down gets room to move, so that the cut can stay where
// it is. Detail comes back once there has been room for a while, or at once if there is plenty.
static const double FITTED = 0.94, ROOM = 0.8, PLENTY = 0.5;

// In frames. Each time that a picture has to be cut down further, it waits twice as long.
enum { LEAST_PATIENCE = 45, MOST_PATIENCE = 8 * LEAST_PATIENCE };

// Once lines have to go anyway, a stroke is simplified by no more than this share of its length, so
// that small letters keep their shape.
static const float MOST_SIMPLIFIED = 0.01f;

// In the ranking's units. With this a single line may take about half of a frame.
static const float COST_A_SAMPLE = 0.04f;

// The fewest samples in which a route is worth drawing leave small letters barely legible. The more
// of a picture goes anyway, the more time the rest gets, up to this share.
static const double SHARPENING = 0.3;

// A list that only moves keeps its ranking for this many pictures, as its shapes may slowly change.
enum { RANKING_LIFE = 100 };

// A list that grows or shrinks by this factor is taken for a new picture.
static const double NEW_PICTURE = 1.5;

// One picture's work.
typedef struct {
    router_t *router;
    const rig_t *rig;
    size_t budget; // samples
    const display_list_t *placed;
} routing_job_t;

void router_free(router_t *router)
{
    free(router->route.points);
    history_free(&router->history);
    display_list_free(&router->split);
    ranking_free(&router->ranking);
    joiner_free(&router->joiner);
    strokes_free(&router->strokes);
    order_free(&router->order);
    *router = (router_t){ 0 };
}

static size_t kept_ranks(const router_t *router)
{
    return thinning_detail(&router->strokes, router->thinning).kept;
}

static float tolerance_for(const router_t *router, const stroke_t *stroke, detail_t detail)
{
    if (router->crowding < CROWDING_HEAVY) {
        return detail.tolerance;
    }
    const float most = fmaxf(MOST_SIMPLIFIED * stroke->length, FINE_TOLERANCE);
    return fminf(detail.tolerance, most);
}

// Of the ranks of ordinary lines.
static double share_dropped(const strokes_t *strokes, detail_t detail)
{
    const size_t whole = strokes->vital_count + strokes->normal_count;
    return detail.kept < whole ? (double)(whole - detail.kept) / (double)whole : 0;
}

// Draws the ordered strokes that a step of thinning keeps, and returns the samples that they need.
static size_t draw(const routing_job_t *job, size_t thinning)
{
    router_t *router = job->router;
    strokes_t *strokes = &router->strokes;
    const detail_t detail = thinning_detail(strokes, thinning);
    router->route.count = router->merged_segments = 0;
    for (size_t i = 0; i < router->order.count; i++) {
        const order_entry_t *entry = &router->order.entries[i];
        if (strokes->items[entry->stroke].rank >= detail.kept) {
            continue;
        }
        if (detail.tolerance > 0) {
            strokes_measure(strokes, entry->stroke, FINEST_TOLERANCE);
        }
        const float tolerance = tolerance_for(router, &strokes->items[entry->stroke], detail);
        router->merged_segments += entry_draw(entry, strokes, tolerance, &router->route);
    }
    router->simplified_by = router->merged_segments > 0 ? detail.tolerance : 0;
    router->demand = rig_traits(job->rig)->plan->demand(job->rig, &router->route);
    router->need =
        (size_t)((double)router->demand.least * (1 + SHARPENING * share_dropped(strokes, detail)));
    return router->need;
}

// No order can help more strokes than there are samples.
static bool put_in_order(const routing_job_t *job, size_t thinning)
{
    router_t *router = job->router;
    const plan_ops_t *ops = rig_traits(job->rig)->plan;
    const size_t kept = thinning_detail(&router->strokes, thinning).kept;
    if (!router->joiner.style.reorder || !ops->route_costs ||
        strokes_within(&router->strokes, kept) > job->budget) {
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
    size_t high = thinning_last(&router->strokes);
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
    return (double)job->router->need < share * (double)job->budget;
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

// The gaps that dropped strokes leave may call for another order.
static bool order_what_is_kept(const routing_job_t *job)
{
    router_t *router = job->router;
    if (!put_in_order(job, router->thinning)) {
        return false;
    }
    if (draw(job, router->thinning) > job->budget) {
        thin_to_fit(job, router->thinning);
    }
    return true;
}

// A few strokes in an order of their own may take far less time than they did in that of many.
static bool take_up_slack(const routing_job_t *job, size_t least)
{
    router_t *router = job->router;
    if (!order_what_is_kept(job)) {
        return false;
    }
    if (!fills_less_than(job, (FITTED + ROOM) / 2) || router->need == 0) {
        return true;
    }
    const size_t more = kept_ranks(router) * job->budget / router->need;
    const size_t thinning = thinning_keeping(&router->strokes, more);
    const size_t low = thinning > least ? thinning : least;
    if (!put_in_order(job, low)) {
        return false;
    }
    thin_to_fit(job, low);
    return true;
}

static bool spread_hatching(const routing_job_t *job)
{
    router_t *router = job->router;
    size_t kept = kept_ranks(router);
    if (!ranking_spread(&router->ranking, &kept) ||
        !strokes_build(&router->strokes, &router->joiner, job->placed, &router->ranking, NULL)) {
        return false;
    }
    if (kept != kept_ranks(router)) {
        router->thinning = thinning_keeping(&router->strokes, kept);
    }
    return true;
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
    const bool can_change = overruns ? router->thinning < thinning_last(&router->strokes)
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
    if (strokes_within(&router->strokes, kept_ranks(router)) == router->order.count) {
        return true;
    }
    if (!take_up_slack(job, least)) {
        return false;
    }
    if (router->crowding >= CROWDING_SCENERY && router->ranking_age == 0 && !spread_hatching(job)) {
        return false;
    }
    return order_what_is_kept(job);
}

// Only a crowded picture has anything to keep steady, and only its list is never split.
static bool uses_history(const router_t *router)
{
    return router->crowding != CROWDING_NONE && router->history.count > 0;
}

// A stroke takes two samples at the very least, so more than this are never ordered.
static size_t most_strokes(const routing_job_t *job)
{
    return job->budget / 2;
}

static int lowest_kept_whole(crowding_t crowding)
{
    if (crowding == CROWDING_HEAVY) {
        return PRIORITY_VITAL;
    }
    return crowding == CROWDING_SCENERY ? PRIORITY_NORMAL : PRIORITY_SCENERY;
}

static bool update_ranking(const routing_job_t *job, const display_list_t *list,
                           const segment_past_t *pasts)
{
    router_t *router = job->router;
    router->ranking_age++;
    if (router->history.same_list && router->ranked_for == router->crowding &&
        router->ranking_age < RANKING_LIFE) {
        return true;
    }
    router->ranked_for = router->crowding;
    router->ranking_age = 0;
    const ranking_desc_t desc = { lowest_kept_whole(router->crowding), most_strokes(job),
                                  COST_A_SAMPLE * (float)job->budget, pasts };
    return ranking_make(&router->ranking, list, desc);
}

static bool make_strokes(const routing_job_t *job)
{
    router_t *router = job->router;
    const display_list_t *list = job->placed;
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
    const bool has_pasts = uses_history(router) && router->history.has_fates;
    const segment_past_t *pasts = has_pasts ? router->history.pasts : NULL;
    if (!update_ranking(job, list, pasts) ||
        !joiner_join(&router->joiner, list, (weld_rules_t){ pasts, router->ranking.ranks },
                     style) ||
        !strokes_build(&router->strokes, &router->joiner, list, &router->ranking, pasts)) {
        return false;
    }
    return ARRAY_RESERVE(router->route.points, router->route.capacity,
                         2 * router->strokes.point_count);
}

// The whole list is not ordered, so what was dropped is priced at the rate of what was drawn.
static void count_losses(const routing_job_t *job, size_t segment_count)
{
    router_t *router = job->router;
    const strokes_t *strokes = &router->strokes;
    router->dropped_segments = 0;
    for (size_t rank = kept_ranks(router); rank < strokes->rank_count; rank++) {
        router->dropped_segments += strokes->ranks[rank].segments;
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
    const routing_job_t job = { router, rig, refresh_budget(rig), placed };
    const double growth = (double)(placed->count + 1) / (double)(router->segment_count + 1);
    if (router->patience == 0 || growth > NEW_PICTURE || growth < 1 / NEW_PICTURE) {
        router->patience = LEAST_PATIENCE;
        router->segment_count = placed->count;
        router->thinning = 0;
        router->crowding = placed->count > 2 * job.budget ? CROWDING_LIGHT : CROWDING_NONE;
    }
    if (growth_has_ended(&router->growth)) {
        history_free(&router->history);
        router->growth = (growth_t){ 0 };
        router->thinning = 0;
    }
    if (!history_advance(&router->history, placed)) {
        return false;
    }
    for (;;) {
        const strokes_t before = router->strokes; // only for its counts
        if (!make_strokes(&job)) {
            return false;
        }
        router->thinning = thinning_carried(router->thinning, &before, &router->strokes);
        if (router->thinning > FINE_STEPS && router->history.has_fates) {
            router->thinning = thinning_steadied(&router->strokes, router->thinning);
        }
        const size_t most_ranks = strokes_ranks_holding(&router->strokes, most_strokes(&job));
        const size_t least = thinning_keeping(&router->strokes, most_ranks);
        if (router->thinning < least) {
            router->thinning = least;
        }
        if (thinning_crowding(&router->strokes, router->thinning) <= router->crowding &&
            !fit(&job, least)) {
            return false;
        }
        const crowding_t found = thinning_crowding(&router->strokes, router->thinning);
        if (found <= router->crowding) {
            break;
        }
        router->crowding = found;
        order_forget(&router->order);
        router->thinning = 0;
    }
    count_losses(&job, placed->count);
    growth_add(&router->growth, placed, router->history.zoom, router->dropped_segments > 0);
    if (router->dropped_segments == 0 && router->crowding > CROWDING_LIGHT) {
        router->crowding = CROWDING_LIGHT;
    }
    const uint32_t *ranks = uses_history(router) ? router->ranking.ranks : NULL;
    return history_note(&router->history, placed, ranks, kept_ranks(router));
}

bool router_keep(router_t *router, const rig_t *rig)
{
    const routing_job_t job = { router, rig, refresh_budget(rig), NULL };
    count_room(&job);
    growth_add(&router->growth, NULL, 0, router->dropped_segments > 0);
    if (growth_has_ended(&router->growth)) {
        return false;
    }
    return router->roomy_frames != router->patience || router->thinning == 0;
}
