// beam_player.h: carries frames from the beam thread to a sound card's callback, and decides what
// the card gets when there is none. It has no lock, and is told the time.
#pragma once

#include "output/audio/buffering.h"
#include "output/frame_queue.h"
#include "vector/laser/dark_move.h"

// A laser's mirrors while they move in the dark, outside any frame.
typedef struct {
    point_t at, step; // the last sample sent, and how far that was from the one before
    bool adrift;      // `at` is not where the next sample of the queue expects them
    dark_move_t move;
    size_t moved; // samples of it that have been sent
} dark_path_t;

typedef struct {
    frame_queue_t queue;
    // Places in the signal, in samples. What lies before `dropped` is not to be played.
    atomic_uint_fast64_t written, taken, dropped;
    atomic_uint_fast64_t lit_end; // of the last frame that has light
    _Atomic double lit_until_s;   // when the device will have played the light that it was given
    atomic_uint_fast64_t underruns;
    _Atomic double due_s;     // the time up to which the device has been served; 0 until it starts
    _Atomic double reserve_s; // to have queued beyond what the device is owed
    _Atomic double
        start_s; // when place 0 left the device, had there been no gap; 0 until it starts
    atomic_bool ending, ended;
    double rate_hz, burst_s;
    bool is_laser;

    // A new rig goes from `wanted`, the writer's, through `offered` to `rig`, the callback's.
    rig_t wanted, offered, rig;
    bool rig_changed;
    atomic_bool rig_offered;

    // The callback's.
    size_t offset; // in the oldest frame
    bool starved;
    double heard_s; // when the device will have played all that this call gives it
    buffering_t buffering;
    beam_sample_t *picture; // a scope's last whole one
    size_t picture_count;
    size_t repeated; // samples of it, in a repeat that has begun
    dark_path_t mirrors;
} beam_player_t;

// `burst_s` is the most that the device takes at once. False if memory runs out.
bool beam_player_init(beam_player_t *player, const rig_t *rig, double burst_s);
void beam_player_free(beam_player_t *player);

// For the writer. Any thread may drop.
bool beam_player_hungry(const beam_player_t *player, double now_s);
void beam_player_write(beam_player_t *player, const beam_sample_t *samples, size_t count);
void beam_player_drop(beam_player_t *player); // all that has been written and not played
void beam_player_adjust(beam_player_t *player, const rig_t *rig);
void beam_player_end(beam_player_t *player); // `ended` follows, with a laser at rest in the centre

// For the writer: when the next frame that it writes will begin to leave the device.
double beam_player_next_seen_s(const beam_player_t *player, double now_s);

// For any thread: whether all the light that was written has been played or dropped.
bool beam_player_is_dark(const beam_player_t *player, double now_s);

// For the reader. Reset it before each start of the device, and start only when it is ready.
// Once the device runs, ready means that its next call will find enough.
void beam_player_reset(beam_player_t *player);
bool beam_player_ready(const beam_player_t *player, bool urgent);
void beam_player_play(beam_player_t *player, float *channels, size_t count, bool glitch,
                      double now_s);

// After playing: the time at which the next call's first sample will leave the device.
void beam_player_note_time(beam_player_t *player, double seen_s);
