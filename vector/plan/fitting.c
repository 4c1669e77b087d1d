#include "vector/plan/fitting.h"

#include "vector/plan/layer_ranks.h"
#include "vector/plan/tier_time.h"

// Shares of the frame. A picture that is cut down gets room to move, so that the cut can stay where
// it is. Detail comes back once there has been room for a while, or at once if there is plenty.
static const double FITTED = 0.94, ROOM = 0.8, PLENTY = 0.5;

// Once lines have to go anyway, a stroke is simplified by no more than this share of its length, so
// that small letters keep their shape.
static const float MOST_SIMPLIFIED = 0.01f;

// The fewest samples in which a route is worth drawing leave small letters barely legible. The more
// of a picture goes anyway, the more time the rest gets, up to this share.
static const double SHARPENING = 0.3;

// Higher tiers make do with this share of the extra time that they claim before a lower one is cut
// down for them. The cut then gives them all of it, so a ticker's changing load cannot move it.
static const float BARE_CLAIM = 0.6f;

size_t fitting_kept_ranks(const router_t *router)
{
    return thinning_detail(&router->strokes, router->thinning).kept;
}

static float tolerance_for(const router_t *router, const stroke_t *stroke, detail_t detail)
{
    if (router->layers.spared > 0 && stroke->rank == 0) {
        return fminf(detail.tolerance, FINE_TOLERANCE);
    }
    if (router->crowding < CROWDING_HEAVY) {
        return detail.tolerance;
    }
    const float most = fmaxf(MOST_SIMPLIFIED * stroke->length, FINE_TOLERANCE);
    return fminf(detail.tolerance, most);
}

// Of the ordinary lines.
static double share_dropped(const router_t *router, detail_t detail)
{
    const strokes_t *strokes = &router->strokes;
    const size_t whole = strokes->vital_count + strokes->normal_count;
    size_t all = 0, dropped = 0;
    for (size_t rank = router->layers.spared > 0; detail.kept < whole && rank < whole; rank++) {
        // Where there are several layers, one rank may be the whole of one.
        const size_t weight = router->layers.count > 1 ? strokes->ranks[rank].segments : 1;
        all += weight;
        dropped += rank < detail.kept ? 0 : weight;
    }
    return dropped > 0 ? (double)dropped / (double)all : 0;
}

// Higher tiers that fit by themselves must still fit when all of a lower one has gone, so only the
// strokes of the thinned tier ask for more time.
static double sharpening(const router_t *router, detail_t detail)
{
    const double whole = SHARPENING * share_dropped(router, detail);
    if (router->layers.spared == 0) {
        return whole;
    }
    const strokes_t *strokes = &router->strokes;
    return whole * (1 - strokes->ranks[0].strokes / (double)strokes_within(strokes, detail.kept));
}

static float most_claimed(const routing_job_t *job)
{
    return rig_traits(job->rig)->plan->most_claimed;
}

static bool favours_tiers(const routing_job_t *job)
{
    const strokes_t *strokes = &job->router->strokes;
    return strokes->first_tier < strokes->last_tier && most_claimed(job) > 0;
}

static void find_needs(const routing_job_t *job, detail_t detail)
{
    router_t *router = job->router;
    router->need = (size_t)((double)router->demand.least * (1 + sharpening(router, detail)));
    router->bare_need = router->need;
    if (!favours_tiers(job)) {
        return;
    }
    tier_time_t time;
    tier_time_measure(&time, &router->route, router->strokes.last_tier, router->demand,
                      job->budget);
    const size_t for_sharpening = router->need - router->demand.least;
    router->need = tier_time_need(&time, most_claimed(job), 1) + for_sharpening;
    router->bare_need = tier_time_need(&time, most_claimed(job), BARE_CLAIM) + for_sharpening;
}

void fitting_share_time(const routing_job_t *job)
{
    router_t *router = job->router;
    if (favours_tiers(job)) {
        tier_time_t time;
        tier_time_measure(&time, &router->route, router->strokes.last_tier, router->demand,
                          job->budget);
        tier_time_share(&time, &router->route);
    }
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
    find_needs(job, detail);
    return router->need;
}

static bool overruns_as_it_is(const routing_job_t *job)
{
    draw(job, job->router->thinning);
    return job->router->bare_need > job->budget;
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
    router->order.thrifty = layers_are_several(&router->layers) || router->omits_tiers;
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

void fitting_count_room(const routing_job_t *job)
{
    router_t *router = job->router;
    router->roomy_frames = fills_less_than(job, ROOM) ? router->roomy_frames + 1 : 0;
}

bool fitting_has_slack(const routing_job_t *job)
{
    return fills_less_than(job, (FITTED + ROOM) / 2);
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
    if (overruns_as_it_is(job)) {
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
    if (!fitting_has_slack(job) || router->need == 0) {
        return true;
    }
    const size_t more = fitting_kept_ranks(router) * job->budget / router->need;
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
    size_t kept = fitting_kept_ranks(router);
    layers_t *layers = &router->layers;
    bool changed;
    if (!layers_spread(layers, &kept, &changed)) {
        return false;
    }
    if (changed &&
        !strokes_build(&router->strokes, &router->joiner, layers->list, &layers->ranks, NULL)) {
        return false;
    }
    if (kept != fitting_kept_ranks(router)) {
        router->thinning = thinning_keeping(&router->strokes, kept);
    }
    return true;
}

bool fitting_route(const routing_job_t *job, size_t least)
{
    router_t *router = job->router;
    if (!put_in_order(job, router->thinning)) {
        return false;
    }
    const bool overruns = overruns_as_it_is(job);
    fitting_count_room(job);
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
    if (strokes_within(&router->strokes, fitting_kept_ranks(router)) == router->order.count) {
        return true;
    }
    if (!take_up_slack(job, least)) {
        return false;
    }
    if (router->crowding >= CROWDING_SCENERY && !spread_hatching(job)) {
        return false;
    }
    return order_what_is_kept(job);
}

bool fitting_try_whole(const routing_job_t *job, bool *fits)
{
    *fits = job->router->strokes.count <= fitting_most_strokes(job);
    if (!*fits) {
        return true;
    }
    if (!put_in_order(job, FINE_STEPS)) {
        return false;
    }
    draw(job, FINE_STEPS);
    *fits = fills_less_than(job, FITTED);
    return true;
}

bool fitting_has_room_for_tier(const routing_job_t *job, bool waited)
{
    return job->router->thinning <= FINE_STEPS && fills_less_than(job, waited ? ROOM : PLENTY);
}
