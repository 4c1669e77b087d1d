// The beam thread's side of a laser DAC. Nothing here waits for the device.
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "output/laser/dac_sender.h"

enum { MIN_RATE_HZ = 1000 };

// How long closing waits for the sender. One that is looking for its device has nothing to darken.
static const double CLOSE_CONNECTED_S = 1.5, CLOSE_AWAY_S = 0.2, CLOSE_POLL_S = 0.002;

typedef struct {
    dac_sender_t sender;
    thread_t thread;
    atomic_bool released; // by the sink or by the thread; the second of them frees

    atomic_uint_fast64_t lit_frames; // how many had been queued when the last lit one was
    double rate_hz;
    double called_s;    // when the beam thread last asked or wrote; 0 before that
    double discarded_s; // when the frames that were discarded would have ended
    bool stalled;       // it has been away since it last wrote
    bool left_out;      // a frame was, since the last one that was queued
} dac_sink_t;

static void destroy(dac_sink_t *dac)
{
    dac_sender_free(&dac->sender);
    free(dac);
}

static void run_sender(void *self)
{
    dac_sink_t *dac = self;
    dac_sender_run(&dac->sender);
    if (atomic_exchange(&dac->released, true)) {
        destroy(dac);
    }
}

// Returns the time.
static double note_call(dac_sink_t *dac)
{
    const double now_s = clock_now_s();
    dac->stalled |= dac->called_s > 0 && now_s > dac->called_s + DAC_STALE_S;
    dac->called_s = now_s;
    return now_s;
}

static device_status_t dac_status(void *self)
{
    dac_sink_t *dac = self;
    dac_mailbox_t *mailbox = &dac->sender.mailbox;
    const double now_s = note_call(dac);
    const bool away = now_s > mailbox->taking_until_s;
    const bool collected = mailbox->frames.ring.read == mailbox->frames.ring.written;
    return (device_status_t){
        .hungry = away ? now_s >= dac->discarded_s : collected && now_s >= mailbox->frame_due_s,
        .connected = mailbox->connected,
        .underruns = mailbox->underruns,
        .next_seen_s = away ? 0 : mailbox->next_seen_s,
    };
}

static laser_status_t dac_laser_status(void *self)
{
    dac_sink_t *dac = self;
    dac_mailbox_t *mailbox = &dac->sender.mailbox;
    // Each is read before what it vouches for: the sender writes them in the opposite order.
    const bool connected = mailbox->connected;
    const dac_stop_request_t request = mailbox->stop_request;
    const bool clearing = connected && (request == DAC_STOP_CLEAR || request == DAC_STOP_CLEARING);
    const bool queue_is_dark = !connected || mailbox->frames.ring.read >= dac->lit_frames;
    const bool played_out = mailbox->minded_s >= mailbox->lit_until_s;
    return (laser_status_t){ .dark = queue_is_dark && played_out,
                             .away = !connected,
                             .emergency_stop = mailbox->emergency_stop,
                             .clearing = clearing,
                             .contests = mailbox->contests };
}

static void queue_frame(dac_sink_t *dac, const beam_frame_t *frame)
{
    frame_queue_t *frames = &dac->sender.mailbox.frames;
    // An empty frame marks the gap.
    if (dac->left_out && !frame_queue_push(frames, frame->samples, 0)) {
        return;
    }
    dac->left_out = !frame_queue_push(frames, frame->samples, frame->count);
    if (beam_has_light(frame->samples, frame->count)) {
        dac->lit_frames = frames->ring.written;
    }
}

static bool dac_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    dac_sink_t *dac = self;
    dac_mailbox_t *mailbox = &dac->sender.mailbox;
    const double now_s = note_call(dac);
    // This frame may have been planned before the stall, or before the process was stopped.
    const bool stale = dac->stalled;
    dac->stalled = false;
    if (stale || now_s > mailbox->taking_until_s) {
        // Keeps time over small delays, but neither makes up for a pause nor builds up a lead.
        const bool in_step = fabs(dac->discarded_s - now_s) < DAC_STALE_S;
        dac->discarded_s =
            (in_step ? dac->discarded_s : now_s) + (double)frame->count / dac->rate_hz;
        dac->left_out = true;
    } else {
        queue_frame(dac, frame);
    }
    return true;
}

static void dac_blank(void *self)
{
    dac_sink_t *dac = self;
    dac->sender.mailbox.blank_wanted = true;
}

static void dac_set_stop(void *self, bool engaged)
{
    dac_sink_t *dac = self;
    dac->sender.mailbox.stop_request = engaged ? DAC_STOP_ENGAGE : DAC_STOP_CLEAR;
}

static bool dac_close(void *self, problem_t *problem)
{
    (void)problem;
    dac_sink_t *dac = self;
    thread_t thread = dac->thread; // a copy, since the thread may free the sink
    const double end_s =
        clock_now_s() + (dac->sender.mailbox.connected ? CLOSE_CONNECTED_S : CLOSE_AWAY_S);
    dac->sender.mailbox.closing = true;
    while (!dac->released && clock_now_s() < end_s) {
        clock_sleep_s(CLOSE_POLL_S);
    }
    if (atomic_exchange(&dac->released, true)) {
        thread_join(&thread);
        destroy(dac);
    } else {
        thread_detach(&thread); // stuck in a driver; the device or its watchdog has darkened it
    }
    return true;
}

static bool start(dac_sink_t *dac, bool patient, problem_t *problem)
{
    if (!dac_sender_start(&dac->sender, patient, problem)) {
        return false;
    }
    if (!thread_start(&dac->thread, "laser", run_sender, dac, problem)) {
        dac->sender.mailbox.closing = true;
        dac_sender_run(&dac->sender);
        return false;
    }
    return true;
}

bool dac_sink_open(sink_t *sink, const sink_desc_t *desc, const dac_driver_t *driver, void *device,
                   problem_t *problem)
{
    static const sink_ops_t OPS = { .write = dac_write,
                                    .close = dac_close,
                                    .status = dac_status,
                                    .laser_status = dac_laser_status,
                                    .blank = dac_blank,
                                    .set_stop = dac_set_stop };
    const uint32_t rate_hz = desc->rig->rate_hz;
    if (rate_hz < MIN_RATE_HZ || rate_hz > driver->max_rate_hz) {
        free(device);
        return FAIL(problem, "%s takes %d to %u points a second, not %u; change --rate",
                    driver->kind, MIN_RATE_HZ, driver->max_rate_hz, rate_hz);
    }
    dac_sink_t *dac = calloc(1, sizeof *dac);
    if (!dac) {
        free(device);
        return FAIL(problem, "out of memory");
    }
    dac->rate_hz = rate_hz;
    if (!dac_sender_init(&dac->sender, desc, driver, device)) {
        destroy(dac);
        return FAIL(problem, "out of memory");
    }
    if (!start(dac, desc->patient, problem)) {
        destroy(dac);
        return false;
    }
    *sink = (sink_t){ &OPS, dac };
    return true;
}
