#include "output/laser/dac_sender.h"

#include <stdlib.h>

#include "base/clock.h"

enum { QUEUE_SLOTS = 8, LEAST_PIECE = 24 };

static const double TICK_S = 0.001, AWAY_TICK_S = 0.01;
// With the longest latency and a 30 Hz frame, a stalled beam thread is still dark within 100 ms.
static const float MIN_LATENCY_S = 0.015f, MAX_LATENCY_S = 0.06f;
static const double LONGEST_PIECE_S = 0.04;
// When another device sets the pace, frames that come this far ahead of the latency are left out.
static const double SURPLUS_S = 0.03;
static const double RETRY_S = 0.5;
// A device is only reported back once it has stayed, so that a bad link does not fill the log.
static const double STEADY_S = 0.25;
static const double LONGEST_DRAIN_S = 0.5;

bool dac_sender_init(dac_sender_t *sender, const sink_desc_t *desc, const dac_driver_t *driver,
                     void *device)
{
    const rig_t *rig = desc->rig;
    sender->driver = driver;
    sender->device = device;
    sender->reporter = desc->reporter;
    sender->rate_hz = rig->rate_hz;
    sender->latency_s = clampf(rig->latency_ms / 1000, MIN_LATENCY_S, MAX_LATENCY_S);
    if (driver->max_latency_s > 0) {
        sender->latency_s = fmin(sender->latency_s, driver->max_latency_s);
    }
    sender->low_water_s = fmin(driver->low_water_s, sender->latency_s / 2);
    sender->rule = (dac_piece_rule_t){
        .least = (size_t)fmax(driver->least_piece_s * rig->rate_hz, LEAST_PIECE),
        .most = (size_t)fmin(LONGEST_PIECE_S * rig->rate_hz, DAC_MAX_PIECE),
        .end_dark = driver->pieces_end_dark,
        .refuses = driver->refuses,
    };
    if (!device || !dac_feed_init(&sender->feed, rig)) {
        return false;
    }
    return frame_queue_init(&sender->mailbox.frames, QUEUE_SLOTS, rig_max_frame_samples(rig));
}

void dac_sender_free(dac_sender_t *sender)
{
    frame_queue_free(&sender->mailbox.frames);
    dac_feed_free(&sender->feed);
    free(sender->device);
}

// A sender that is closing may have been left behind, and its reporter may be gone.
static void say(const dac_sender_t *sender, const char *news, const char *detail)
{
    if (!sender->mailbox.closing) {
        report(&sender->reporter, "%s %s%s", sender->driver->label(sender->device), news, detail);
    }
}

static void count_underrun(dac_sender_t *sender)
{
    if (!sender->feed.flowing || sender->mailbox.closing) {
        return;
    }
    sender->mailbox.underruns++;
    if (sender->mailbox.underruns == 1) {
        say(sender, "ran out of points and went dark for a moment",
            "; if it flickers, raise latency_ms");
    }
}

static void forget_light(dac_sender_t *sender)
{
    while (frame_queue_peek(&sender->mailbox.frames, 0)) {
        frame_queue_pop(&sender->mailbox.frames);
    }
    dac_feed_restart(&sender->feed, false);
    sender->restarting = true;
    sender->sent_s = sender->dry_s = clock_now_s();
}

static bool darken(dac_sender_t *sender, problem_t *problem)
{
    const bool reached = sender->driver->darken(sender->device, problem);
    forget_light(sender);
    return reached;
}

static bool poll_device(dac_sender_t *sender, dac_state_t *state, problem_t *problem)
{
    *state = (dac_state_t){ 0 };
    const bool reached = sender->driver->poll(sender->device, state, problem);
    // A stop counts even if it was the last thing that the device said.
    if (state->emergency_stop && !atomic_exchange(&sender->mailbox.emergency_stop, true)) {
        say(sender, "reports an emergency stop", "");
    }
    return reached;
}

static bool set_stop(dac_sender_t *sender, bool engaged, problem_t *problem)
{
    const dac_driver_t *driver = sender->driver;
    sender->stop_engaged = engaged;
    if (driver->set_stop && !driver->set_stop(sender->device, engaged, problem)) {
        return false;
    }
    return darken(sender, problem);
}

static bool clear_stop(dac_sender_t *sender, problem_t *problem)
{
    dac_state_t state;
    if (!set_stop(sender, false, problem) || !poll_device(sender, &state, problem)) {
        return false;
    }
    if (state.emergency_stop) {
        say(sender, "keeps its emergency stop", "; release its switch, then clear the stop again");
    }
    sender->mailbox.emergency_stop = state.emergency_stop;
    return true;
}

// Fails if the request is another, so that a newer one is never overwritten.
static bool replace_request(dac_sender_t *sender, dac_stop_request_t from, dac_stop_request_t to)
{
    return atomic_compare_exchange_strong(&sender->mailbox.stop_request, &from, to);
}

static bool obey(dac_sender_t *sender, problem_t *problem)
{
    if (replace_request(sender, DAC_STOP_ENGAGE, DAC_STOP_UNCHANGED)) {
        return set_stop(sender, true, problem);
    }
    if (replace_request(sender, DAC_STOP_CLEAR, DAC_STOP_CLEARING)) {
        const bool reached = clear_stop(sender, problem);
        replace_request(sender, DAC_STOP_CLEARING, DAC_STOP_UNCHANGED);
        return reached;
    }
    if (atomic_exchange(&sender->mailbox.blank_wanted, false)) {
        return darken(sender, problem);
    }
    return true;
}

static double waiting_s(const dac_sender_t *sender)
{
    return (double)sender->feed.count / sender->rate_hz;
}

static void publish_due(dac_sender_t *sender)
{
    // What is too short to send cannot help the device.
    const double useful_s = sender->feed.count > sender->rule.least ? waiting_s(sender) : 0;
    sender->mailbox.frame_due_s =
        sender->feed.flowing ? sender->dry_s + useful_s - sender->latency_s : 0;
    // The lag is the most that a device may add.
    sender->mailbox.next_seen_s = sender->dry_s + waiting_s(sender) + sender->driver->lag_s / 2;
}

static void collect_frames(dac_sender_t *sender, double buffered_s)
{
    frame_queue_t *frames = &sender->mailbox.frames;
    for (const queued_frame_t *frame = frame_queue_peek(frames, 0); frame;
         frame = frame_queue_peek(frames, 0)) {
        const double ahead_s = buffered_s + waiting_s(sender) - sender->latency_s;
        if (frame->count == 0 || (ahead_s > SURPLUS_S && sender->feed.count > 0)) {
            dac_feed_break(&sender->feed);
        } else {
            dac_feed_add(&sender->feed, frame->samples, frame->count);
        }
        if (beam_has_light(frame->samples, frame->count)) {
            sender->mailbox.lit_until_s = sender->dry_s + waiting_s(sender) + sender->driver->lag_s;
        }
        publish_due(sender); // before the beam thread sees an empty queue
        frame_queue_pop(frames);
    }
}

static bool top_up(dac_sender_t *sender, const dac_state_t *state, problem_t *problem)
{
    dac_feed_t *feed = &sender->feed;
    dac_piece_rule_t rule = sender->rule;
    rule.most = state->room < rule.most ? state->room : rule.most;
    if (state->buffered_s >= sender->latency_s || rule.most <= rule.least) {
        return true;
    }
    const size_t wanted = (size_t)((sender->latency_s - state->buffered_s) * sender->rate_hz);
    if (feed->count <= rule.least && (!feed->flowing || state->buffered_s < sender->low_water_s)) {
        count_underrun(sender);
        dac_feed_pad(feed, wanted > rule.least ? wanted : rule.least + 1);
    }
    const size_t count = dac_feed_take(feed, &rule, wanted, sender->piece);
    if (count == 0) {
        return true;
    }
    sender->restarting = false;
    sender->sent_s = clock_now_s();
    sender->dry_s += (double)count / sender->rate_hz;
    return sender->driver->send(sender->device, sender->piece, count, problem);
}

// One tick with a connected device. Returns false if it is lost.
static bool serve(dac_sender_t *sender, problem_t *problem)
{
    dac_mailbox_t *mailbox = &sender->mailbox;
    dac_state_t state;
    if (!obey(sender, problem) || !poll_device(sender, &state, problem)) {
        return false;
    }
    if (state.unavailable || mailbox->emergency_stop || sender->stop_engaged) {
        mailbox->taking_until_s = 0;
        forget_light(sender);
        return true;
    }
    // Judged after the poll, which is where a frozen device or a stopped process loses its time.
    const double now_s = clock_now_s();
    if (now_s > sender->sent_s + DAC_STALE_S) {
        count_underrun(sender);
        return darken(sender, problem);
    }
    if (state.ran_dry) {
        count_underrun(sender);
        forget_light(sender);
    }
    sender->dry_s = now_s + state.buffered_s;
    if (sender->restarting) {
        // The first piece is all dark, which gives the mirrors time whatever they were doing.
        dac_feed_restart(&sender->feed, state.centred);
    } else {
        collect_frames(sender, state.buffered_s);
    }
    if (!top_up(sender, &state, problem)) {
        return false;
    }
    publish_due(sender);
    mailbox->taking_until_s = sender->sent_s + DAC_STALE_S;
    return true;
}

static void disconnect(dac_sender_t *sender)
{
    sender->mailbox.taking_until_s = 0;
    sender->driver->disconnect(sender->device);
    sender->mailbox.connected = false;
}

// Call it after each failure.
static void note_contest(dac_sender_t *sender)
{
    const dac_driver_t *driver = sender->driver;
    sender->contested = driver->is_contested && driver->is_contested(sender->device);
    sender->mailbox.contests += sender->contested;
}

static bool begin_serving(dac_sender_t *sender, problem_t *problem)
{
    if (sender->stop_engaged && !set_stop(sender, true, problem)) {
        return false;
    }
    return serve(sender, problem);
}

static bool connect_device(dac_sender_t *sender, problem_t *problem)
{
    const bool connected = sender->driver->connect(sender->device, problem);
    // Clearing is never put off: by the time that the device is back it may be a different stop.
    if (replace_request(sender, DAC_STOP_CLEAR, DAC_STOP_UNCHANGED)) {
        sender->stop_engaged = false;
    }
    sender->connected_s = clock_now_s();
    if (!connected) {
        note_contest(sender);
        return false;
    }
    // The end of a contest counts too: whoever armed during it has not seen this device light.
    sender->mailbox.contests += sender->contested;
    sender->contested = false;
    forget_light(sender);
    if (!begin_serving(sender, problem)) {
        note_contest(sender);
        disconnect(sender);
        return false;
    }
    sender->mailbox.connected = true;
    return true;
}

bool dac_sender_start(dac_sender_t *sender, bool patient, problem_t *problem)
{
    if (connect_device(sender, problem)) {
        report(&sender->reporter, "opened %s, at %.0f points a second",
               sender->driver->label(sender->device), sender->rate_hz);
        return true;
    }
    if (patient) {
        report(&sender->reporter, "%s; waiting for it", problem->text);
        sender->reported_away = true;
    }
    return patient;
}

static void tend_absent_device(dac_sender_t *sender)
{
    problem_t problem;
    if (!sender->driver->holds_light) {
        sender->mailbox.minded_s = clock_now_s();
    }
    const bool was_contested = sender->contested;
    const double pause_s = was_contested ? sender->driver->contested_retry_s : 0;
    const double due_s = sender->connected_s + fmax(pause_s, RETRY_S);
    if (clock_now_s() < due_s) {
        return;
    }
    if (connect_device(sender, &problem)) {
        return;
    }
    if (sender->contested && !was_contested && !sender->mailbox.closing) {
        report(&sender->reporter, "%s; waiting for it", problem.text);
    }
}

static void tend_present_device(dac_sender_t *sender)
{
    problem_t problem;
    const double began_s = clock_now_s();
    if (!serve(sender, &problem)) {
        note_contest(sender);
        disconnect(sender);
        if (sender->contested) {
            say(sender, "is closed until it is free: ", problem.text);
            sender->connected_s = began_s;
        } else if (!sender->reported_away) {
            say(sender, "is lost and will be reopened on its return: ", problem.text);
        }
        sender->reported_away = true;
        return;
    }
    sender->mailbox.minded_s = began_s;
    if (sender->reported_away && began_s > sender->connected_s + STEADY_S) {
        say(sender, "is back", "");
        sender->reported_away = false;
    }
}

static void tick(dac_sender_t *sender)
{
    if (sender->mailbox.connected) {
        tend_present_device(sender);
    } else {
        tend_absent_device(sender);
    }
    clock_sleep_s(sender->mailbox.connected ? TICK_S : AWAY_TICK_S);
}

// Plays out the frames that were written, and darkness after them.
static void drain(dac_sender_t *sender)
{
    problem_t problem;
    const double limit_s = clock_now_s() + LONGEST_DRAIN_S;
    // Twice: the first tick may do no more than start a device that was blanked.
    bool reached = serve(sender, &problem);
    if (reached) {
        reached = serve(sender, &problem);
    }
    const double played_s = sender->dry_s + waiting_s(sender) + sender->driver->lag_s;
    const double end_s = fmin(played_s + DAC_DARK_TAIL_S, limit_s);
    dac_feed_break(&sender->feed);
    while (reached && clock_now_s() < end_s) {
        clock_sleep_s(TICK_S);
        reached = serve(sender, &problem);
    }
}

void dac_sender_run(dac_sender_t *sender)
{
    while (!sender->mailbox.closing) {
        tick(sender);
    }
    if (sender->mailbox.connected) {
        drain(sender);
        disconnect(sender);
    }
}
