#include "output/laser/dac_feed.h"

#include <stdlib.h>
#include <string.h>

#include "vector/laser/dark_move.h"

// Holds the backlog and the longest move between two frames.
static const float SPARE_S = 0.2f;

bool dac_feed_init(dac_feed_t *feed, const rig_t *rig)
{
    const size_t spare = (size_t)(SPARE_S * (float)rig->rate_hz);
    *feed = (dac_feed_t){ .rig = *rig, .capacity = rig_max_frame_samples(rig) + spare };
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

static void append_move(dac_feed_t *feed, dark_move_t move)
{
    for (size_t i = 0; i < move.length; i++) {
        append(feed, (beam_sample_t){ .at = dark_move_point(&move, i) });
    }
}

void dac_feed_add(dac_feed_t *feed, const beam_sample_t *samples, size_t count)
{
    if (!feed->flowing) {
        append_move(feed, dark_move_to(&feed->rig, feed->at, feed->step, samples[0].at,
                                       samples[count > 1].at));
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
    append_move(feed, dark_move_stop(&feed->rig, feed->at, feed->step));
    for (size_t i = feed->count; i < count; i++) {
        append(feed, (beam_sample_t){ .at = feed->at });
    }
}

void dac_feed_restart(dac_feed_t *feed, bool centred)
{
    dac_feed_break(feed);
    feed->count = 0;
    feed->step = (point_t){ 0, 0 };
    if (centred) {
        feed->taken_at = (point_t){ 0, 0 };
    }
    feed->at = feed->taken_at;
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
