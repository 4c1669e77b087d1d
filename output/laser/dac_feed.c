#include "output/laser/dac_feed.h"

#include <stdlib.h>
#include <string.h>

// The guard does not see these moves, so they keep well inside the scanners' limits.
static const float SPEED_SHARE = 0.5f, ACCEL_SHARE = 0.1f;
static const float MAX_RAMP_S = 0.005f, MAX_TRAVEL_S = 0.05f, SETTLE_S = 0.001f;
// Holds the backlog and the longest move between two frames.
static const float SPARE_S = 0.2f;

bool dac_feed_init(dac_feed_t *feed, const rig_t *rig)
{
    const float rate_hz = (float)rig->rate_hz;
    const scanner_t *scanner = &rig->laser.scanner;
    *feed = (dac_feed_t){
        .capacity = rig_max_frame_samples(rig) + (size_t)(SPARE_S * rate_hz),
        .rate_hz = rate_hz,
        .speed = SPEED_SHARE * scanner->max_speed_per_s / rate_hz,
        .accel = ACCEL_SHARE * scanner->max_accel_per_s2 / (rate_hz * rate_hz),
    };
    feed->samples = calloc(feed->capacity, sizeof *feed->samples);
    return feed->samples != NULL;
}

void dac_feed_free(dac_feed_t *feed)
{
    free(feed->samples);
    feed->samples = NULL;
}

static void append(dac_feed_t *feed, beam_sample_t sample)
{
    if (feed->count < feed->capacity) {
        feed->samples[feed->count++] = sample;
        feed->step = point_sub(sample.at, feed->at);
        feed->at = sample.at;
    }
}

static point_t within_field(point_t p)
{
    return (point_t){ clampf(p.x, -1, 1), clampf(p.y, -1, 1) };
}

static void append_dark(dac_feed_t *feed, point_t at)
{
    append(feed, (beam_sample_t){ .at = within_field(at) });
}

// How many samples lie between rest and moving by `step` each sample.
static int ramp_length(const dac_feed_t *feed, point_t step)
{
    return (int)ceilf(clampf(point_length(step) / feed->accel, 0, MAX_RAMP_S * feed->rate_hz));
}

// Where a beam that passes `from` at `step` is `index` samples later, if it stops in `length`.
static point_t ramp_point(point_t from, point_t step, int length, int index)
{
    const float lost = index ? (float)index * (float)(index + 1) / (float)(2 * length) : 0;
    return point_add(from, point_scale(step, (float)index - lost));
}

static void brake(dac_feed_t *feed)
{
    const point_t from = feed->at, step = feed->step;
    const int length = ramp_length(feed, step);
    for (int i = 1; i <= length; i++) {
        append_dark(feed, ramp_point(from, step, length, i));
    }
}

// From rest to rest along a smoothstep, whose speed peaks at 1.5 d / t and acceleration at 6 d /
// t².
static void travel(dac_feed_t *feed, point_t to)
{
    const point_t from = feed->at;
    const float distance = point_distance(from, to);
    const float needed = fmaxf(1.5f * distance / feed->speed, sqrtf(6 * distance / feed->accel));
    const int length = (int)ceilf(clampf(needed, 1, MAX_TRAVEL_S * feed->rate_hz));
    const int settle = (int)ceilf(SETTLE_S * feed->rate_hz);
    for (int i = 1; i <= length + settle; i++) {
        const float share = fminf((float)i / (float)length, 1);
        append_dark(feed, point_lerp(from, to, share * share * (3 - 2 * share)));
    }
}

// A frame starts in mid-motion, so the mirrors take a run-up: a stop, played backwards.
static void approach(dac_feed_t *feed, point_t start, point_t next)
{
    const point_t back = point_sub(start, next);
    const int length = ramp_length(feed, back);
    brake(feed);
    travel(feed, within_field(ramp_point(start, back, length, length)));
    for (int i = length - 1; i > 0; i--) {
        append_dark(feed, ramp_point(start, back, length, i));
    }
}

void dac_feed_add(dac_feed_t *feed, const beam_sample_t *samples, size_t count)
{
    if (!feed->flowing) {
        approach(feed, samples[0].at, samples[count > 1].at);
    }
    feed->flowing = count <= feed->capacity - feed->count;
    for (size_t i = 0; feed->flowing && i < count; i++) {
        append(feed, samples[i]);
    }
}

void dac_feed_break(dac_feed_t *feed)
{
    feed->flowing = false;
}

void dac_feed_pad(dac_feed_t *feed, size_t count)
{
    dac_feed_break(feed);
    brake(feed);
    for (size_t i = feed->count; i < count; i++) {
        append_dark(feed, feed->at);
    }
}

void dac_feed_restart(dac_feed_t *feed, bool centred)
{
    dac_feed_break(feed);
    feed->count = 0;
    feed->step = (point_t){ 0, 0 };
    feed->at = feed->taken_at = centred ? (point_t){ 0, 0 } : feed->taken_at;
}

static bool is_refused(const dac_piece_rule_t *rule, size_t length)
{
    return rule->refuses && rule->refuses(length);
}

static bool ends_well(const dac_feed_t *feed, const dac_piece_rule_t *rule, size_t length)
{
    return !colour_is_lit(feed->samples[length - 1].colour) && !is_refused(rule, length);
}

static size_t piece_length(const dac_feed_t *feed, const dac_piece_rule_t *rule, size_t wanted)
{
    const size_t most = feed->count < rule->most ? feed->count : rule->most;
    wanted = wanted < rule->least ? rule->least : wanted;
    for (size_t length = wanted; length <= most; length++) {
        // A rest too short to go by itself would have to wait for the next frame.
        if (length + rule->least <= feed->count && ends_well(feed, rule, length)) {
            return length;
        }
    }
    for (size_t length = most; length >= rule->least; length--) {
        if (ends_well(feed, rule, length)) {
            return length;
        }
    }
    const size_t length = most - is_refused(rule, most);
    return length >= rule->least ? length : 0;
}

size_t dac_feed_take(dac_feed_t *feed, const dac_piece_rule_t *rule, size_t wanted,
                     beam_sample_t *piece)
{
    const size_t length = piece_length(feed, rule, wanted);
    if (length > 0) {
        memcpy(piece, feed->samples, length * sizeof *piece);
        feed->count -= length;
        memmove(feed->samples, feed->samples + length, feed->count * sizeof *piece);
        feed->taken_at = piece[length - 1].at;
        if (rule->end_dark) {
            piece[length - 1].colour = colour_grey(0);
        }
    }
    return length;
}
