#include "output/window/pane_feed.h"

static const double MOST_LEFT_WAITING_S = 0.025, MOST_IN_A_PICTURE_S = 0.045;

bool pane_feed_init(pane_feed_t *feed, const rig_t *rig)
{
    if (!inbox_init(&feed->inbox, rig)) {
        return false;
    }
    return plain_beam_init(&feed->plain, rig);
}

void pane_feed_free(pane_feed_t *feed)
{
    inbox_free(&feed->inbox);
    plain_beam_free(&feed->plain);
}

static void expose_frame(pane_feed_t *feed, tube_t *tube, beam_frame_t frame)
{
    if (feed->inbox.wants_list && frame.list) {
        inbox_take_list(&feed->inbox, &feed->plain.list);
        // Only the newest list is kept, so one refresh of it stands for all in this picture.
        if (tube->exposure_s > 0 || !plain_beam_replace(&feed->plain, &frame)) {
            return;
        }
    }
    // If memory runs out this refresh is missing from the preview, and that is all.
    tube_expose(tube, &frame);
}

double pane_feed_expose(pane_feed_t *feed, tube_t *tube, double period_s)
{
    inbox_t *inbox = &feed->inbox;
    double backlog_s = inbox_backlog_s(inbox), taken_s = 0, refresh_s = 0;
    beam_frame_t frame;
    while ((taken_s < PANE_HASTE * period_s || backlog_s > MOST_LEFT_WAITING_S) &&
           inbox_peek(inbox, &frame)) {
        refresh_s = (double)frame.count / inbox->rate_hz;
        backlog_s -= refresh_s;
        // After a stall, the oldest frames are not worth catching up on.
        if (backlog_s < MOST_IN_A_PICTURE_S) {
            expose_frame(feed, tube, frame);
            taken_s += refresh_s;
        }
        inbox_pop(inbox);
    }
    return refresh_s;
}
