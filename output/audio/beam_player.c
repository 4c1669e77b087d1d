#include "output/audio/beam_player.h"

#include <stdlib.h>
#include <string.h>

static const double START_RESERVE_S = 0.03;
static const double SURPLUS_S = 0.15; // too much: another device, with a faster clock, is pacing
static const double SLOWEST_CLOCK = 0.97; // of any real device, against ours

// A laser's light that has been held up this long, as by SIGSTOP, is never played.
static const double STALE_S = 0.1;

bool beam_player_init(beam_player_t *player, const rig_t *rig, double burst_s)
{
    *player = (beam_player_t){ .rig = *rig,
                               .rate_hz = rig->rate_hz,
                               .burst_s = burst_s,
                               .is_laser = rig_traits(rig)->hazardous };
    buffering_init(&player->buffering, rig->latency_ms / 1e3, !player->is_laser);
    const size_t longest = rig_max_frame_samples(rig);
    const size_t slot_count = (size_t)((burst_s + SURPLUS_S) * rig->refresh_max_hz) + 4;
    player->picture = calloc(longest, sizeof(beam_sample_t));
    if (!player->picture || !frame_queue_init(&player->queue, slot_count, longest)) {
        beam_player_free(player);
        return false;
    }
    beam_player_reset(player);
    return true;
}

void beam_player_free(beam_player_t *player)
{
    frame_queue_free(&player->queue);
    free(player->picture);
    player->picture = NULL;
}

static double queued_s(const beam_player_t *player)
{
    const uint64_t taken = player->taken, dropped = player->dropped, written = player->written;
    const uint64_t gone = taken > dropped ? taken : dropped;
    return written > gone ? (double)(written - gone) / player->rate_hz : 0;
}

bool beam_player_hungry(const beam_player_t *player, double now_s)
{
    // A callback that is late will make up for it in one burst, so what it is owed is kept ready.
    // That adds no delay, since the device's own buffer is shorter by as much.
    const double due_s = player->due_s;
    const double owed_s = due_s > 0 ? fmin(now_s - due_s, player->burst_s) : player->burst_s;
    return !frame_queue_is_full(&player->queue) && queued_s(player) < owed_s + player->reserve_s;
}

void beam_player_write(beam_player_t *player, const beam_sample_t *samples, size_t count)
{
    if (player->rig_changed && !player->rig_offered) {
        player->offered = player->wanted;
        player->rig_changed = false;
        player->rig_offered = true;
    }
    if (frame_queue_is_full(&player->queue) || queued_s(player) > player->burst_s + SURPLUS_S) {
        beam_player_drop(player);
    }
    if (count == 0 || frame_queue_is_full(&player->queue)) {
        return;
    }
    if (beam_has_light(samples, count)) {
        player->lit_end = player->written + count; // before the callback can see the frame
    }
    if (frame_queue_push(&player->queue, samples, count)) {
        player->written += count;
    }
}

double beam_player_next_seen_s(const beam_player_t *player, double now_s)
{
    const double start_s = player->start_s;
    if (start_s == 0) {
        return now_s + queued_s(player);
    }
    return start_s + (double)player->written / player->rate_hz;
}

bool beam_player_is_dark(const beam_player_t *player, double now_s)
{
    const uint64_t lit_end = player->lit_end;
    return (player->taken >= lit_end || player->dropped >= lit_end) && now_s > player->lit_until_s;
}

void beam_player_drop(beam_player_t *player)
{
    player->dropped = player->written;
}

void beam_player_adjust(beam_player_t *player, const rig_t *rig)
{
    player->wanted = *rig;
    player->rig_changed = true;
}

void beam_player_end(beam_player_t *player)
{
    player->ending = true;
}

static void advance(beam_player_t *player, const queued_frame_t *frame, size_t count)
{
    player->offset += count;
    player->taken += count;
    if (player->offset < frame->count) {
        return;
    }
    // A scrap of a frame, repeated, would be little better than a dot.
    const bool whole = (double)frame->count + 1 >= player->rate_hz / player->rig.refresh_max_hz;
    if (!player->is_laser && (whole || frame->count > player->picture_count)) {
        memcpy(player->picture, frame->samples, frame->count * sizeof *frame->samples);
        player->picture_count = frame->count;
    }
    player->offset = 0;
    frame_queue_pop(&player->queue);
}

static void skip_until(beam_player_t *player, uint64_t place)
{
    while (player->taken < place) {
        const queued_frame_t *frame = frame_queue_peek(&player->queue, 0);
        advance(player, frame, frame->count - player->offset);
        player->starved = true; // on purpose, so it is no underrun
        player->mirrors.adrift = true;
    }
}

void beam_player_reset(beam_player_t *player)
{
    skip_until(player, player->written);
    player->repeated = 0;
    player->starved = true;
    player->mirrors = (dark_path_t){ .adrift = true };
    player->due_s = 0;
    player->start_s = 0;
    player->reserve_s = START_RESERVE_S;
}

bool beam_player_ready(const beam_player_t *player, bool urgent)
{
    if (urgent) {
        return queued_s(player) > 0;
    }
    return !beam_player_hungry(player, player->due_s);
}

static void note_underrun(beam_player_t *player)
{
    if (!player->starved && !player->ending) {
        player->underruns++;
        buffering_note_underrun(&player->buffering);
    }
    player->starved = true;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Each play_ function sends between one and `room` samples, and returns how many.
static size_t play_queued(beam_player_t *player, const queued_frame_t *frame, float *channels,
                          size_t room)
{
    const size_t count = smaller(room, frame->count - player->offset);
    const beam_sample_t *samples = frame->samples + player->offset;
    rig_encode(&player->rig, samples, count, channels);
    if (player->taken < player->lit_end) {
        player->lit_until_s = player->heard_s; // before `taken` moves on
    }
    dark_path_t *mirrors = &player->mirrors;
    const point_t before = count > 1 ? samples[count - 2].at : mirrors->at;
    mirrors->at = samples[count - 1].at;
    mirrors->step = point_sub(mirrors->at, before);
    player->starved = false;
    advance(player, frame, count);
    return count;
}

static size_t play_dark(beam_player_t *player, point_t at, float *channels)
{
    rig_encode(&player->rig, &(beam_sample_t){ .at = at }, 1, channels);
    player->mirrors.step = point_sub(at, player->mirrors.at);
    player->mirrors.at = at;
    return 1;
}

static size_t play_scope(beam_player_t *player, float *channels, size_t room, bool ending)
{
    const queued_frame_t *frame = frame_queue_peek(&player->queue, 0);
    if (frame && player->repeated == 0) {
        return play_queued(player, frame, channels, room);
    }
    note_underrun(player);
    player->ended = ending && !frame;
    if (player->picture_count == 0) { // only if the device was started before the player was ready
        return play_dark(player, player->mirrors.at, channels);
    }
    const size_t start = smaller(player->repeated, player->picture_count - 1);
    const size_t count = smaller(room, player->picture_count - start);
    rig_encode(&player->rig, player->picture + start, count, channels);
    player->repeated = (start + count) % player->picture_count;
    return count;
}

// Decides what the mirrors do next, when no frame can simply follow on.
static dark_move_t next_move(beam_player_t *player, const queued_frame_t *frame, bool ending)
{
    const point_t zero = { 0, 0 };
    dark_path_t *mirrors = &player->mirrors;
    mirrors->adrift = !frame;
    if (frame) {
        const beam_sample_t *start = frame->samples + player->offset;
        return dark_move_to(&player->rig, mirrors->at, mirrors->step, start->at,
                            start[player->offset + 1 < frame->count].at);
    }
    note_underrun(player);
    player->ended = ending && point_equal(mirrors->at, zero) && point_equal(mirrors->step, zero);
    if (ending && !player->ended) { // a closed card leaves them in the centre
        return dark_move_to(&player->rig, mirrors->at, mirrors->step, zero, zero);
    }
    return dark_move_stop(&player->rig, mirrors->at, mirrors->step);
}

// Light is played once or not at all, and after any break the mirrors are led back to it in the
// dark.
static size_t play_laser(beam_player_t *player, float *channels, size_t room, bool ending)
{
    dark_path_t *mirrors = &player->mirrors;
    if (mirrors->moved == mirrors->move.length) {
        const queued_frame_t *frame = frame_queue_peek(&player->queue, 0);
        if (frame && !mirrors->adrift) {
            return play_queued(player, frame, channels, room);
        }
        mirrors->move = next_move(player, frame, ending);
        mirrors->moved = 0;
    }
    const point_t at = dark_move_point(&mirrors->move, mirrors->moved);
    mirrors->moved++;
    return play_dark(player, at, channels);
}

static void keep_time(beam_player_t *player, size_t count, bool glitch, double now_s)
{
    const double served_s = (double)count / player->rate_hz;
    const double waited_s = player->due_s > 0 ? now_s - player->due_s : 0;
    const double owed_s = fmin(waited_s, player->burst_s) - served_s / SLOWEST_CLOCK;
    player->due_s = now_s - fmax(0, owed_s);
    buffering_note_call(&player->buffering, served_s, waited_s, glitch, now_s);
    if (!player->starved) {
        buffering_note_spare(&player->buffering, served_s, queued_s(player));
    }
    // Half a period allows for a callback that comes early.
    player->reserve_s = served_s / 2 + player->buffering.margin_s;
}

void beam_player_play(beam_player_t *player, float *channels, size_t count, bool glitch,
                      double now_s)
{
    // Read before the queue is, so that an empty queue then means that the last frame has gone.
    const bool ending = player->ending;
    if (player->rig_offered) {
        player->rig = player->offered;
        player->rig_offered = false;
    }
    const double due_s = player->due_s;
    const bool stale = player->is_laser && due_s > 0 && now_s > due_s + player->burst_s + STALE_S;
    skip_until(player, stale ? player->written : player->dropped);
    player->heard_s = now_s + player->burst_s + (double)count / player->rate_hz;
    if (glitch) {
        // The card fell silent, which pulled the mirrors to the centre.
        player->underruns++;
        player->mirrors = (dark_path_t){ .adrift = true };
    }
    for (size_t done = 0; done < count;) {
        float *next = channels + done * player->rig.channel_count;
        if (player->is_laser) {
            done += play_laser(player, next, count - done, ending);
        } else {
            done += play_scope(player, next, count - done, ending);
        }
    }
    keep_time(player, count, glitch, now_s);
}

void beam_player_note_time(beam_player_t *player, double seen_s)
{
    player->start_s = seen_s - (double)player->taken / player->rate_hz;
}
