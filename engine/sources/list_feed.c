#include "engine/sources/list_feed.h"

#include "base/clock.h"

void list_feed_init(list_feed_t *feed, list_feed_desc_t desc)
{
    *feed = (list_feed_t){ .desc = desc, .newest = NEWEST_INITIALIZER };
}

void list_feed_free(list_feed_t *feed)
{
    for (size_t i = 0; i < NEWEST_SLOTS; i++) {
        display_list_free(&feed->lists[i]);
    }
    reducer_free(&feed->reducer);
}

bool list_feed_reduce(list_feed_t *feed, display_list_t *list, reduction_t *reduction,
                      problem_t *problem)
{
    const source_context_t *context = feed->desc.context;
    if (!reduce_frame(&feed->reducer, list, reduce_moving_budget(context->rig), reduction,
                      problem)) {
        return false;
    }
    if (reduction_is_lossy(reduction) && reduction->before > 2 * feed->told_segments) {
        feed->told_segments = reduction->before;
        problem_t message;
        reduction_describe(reduction, feed->desc.frame_name, &message);
        report(&context->reporter, "%s", message.text);
    }
    return true;
}

void list_feed_send(list_feed_t *feed, display_list_t *list)
{
    display_list_t *slot = &feed->lists[feed->newest.writing];
    const display_list_t old = *slot;
    *slot = *list;
    *list = old;
    feed->sent_s = clock_now_s();
    newest_publish(&feed->newest);
    feed->cut_off = false;
}

void list_feed_cut_off(list_feed_t *feed)
{
    feed->cut_off = true;
}

bool list_feed_take(list_feed_t *feed)
{
    const bool taken = newest_take(&feed->newest);
    feed->has_list |= taken;
    return taken;
}

bool list_feed_has_timed_out(const list_feed_t *feed)
{
    const source_context_t *context = feed->desc.context;
    return context->live && rig_traits(context->rig)->hazardous && feed->has_list &&
           (feed->cut_off || clock_now_s() - feed->sent_s > feed->desc.timeout_s);
}

static void report_darkness(const list_feed_t *feed)
{
    const reporter_t *reporter = &feed->desc.context->reporter;
    if (feed->cut_off) {
        report(reporter, "the link has closed, so the laser is dark until a frame comes");
    } else {
        report(reporter,
               "no frame has come for %g s, so the laser is dark until one does; %s sets this",
               feed->desc.timeout_s, feed->desc.timeout_name);
    }
}

bool list_feed_draw(list_feed_t *feed, picture_t *picture, problem_t *problem)
{
    const bool timed_out = list_feed_has_timed_out(feed);
    if (timed_out && !feed->timed_out) {
        report_darkness(feed);
    }
    feed->timed_out = timed_out;
    if (!timed_out) {
        display_list_append(&picture->list, &feed->lists[feed->newest.reading]);
    }
    if (picture->list.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}
