// buffering.h: how much signal to keep between the planner and a sound card. Every millisecond of
// it delays the player's keys, so it starts small and grows where it proves too small. It has two
// parts. The margin is queued for the callback, and covers a planner that is late. The latency is
// the device's own buffer, and covers a callback that is late.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    double margin_s, least_margin_s;
    _Atomic double latency_s; // to ask of the device; any thread may read it
    double max_latency_s;

    double held_s;       // the latency that the open device has
    double settled_at_s; // until then a late callback says nothing new; 0 before the first
    double ran_dry_at_s; // the last time that the device did
} buffering_t;

// `latency_s` is what the user asks for. Unless `may_grow`, the device's stays at that.
void buffering_init(buffering_t *buffering, double latency_s, bool may_grow);

// The latency at which growth ends.
double buffering_max_latency_s(double latency_s, bool may_grow);

// Before the first callback of each opening. `reported_s` is the latency that the driver gave.
void buffering_note_opening(buffering_t *buffering, double reported_s);

// The rest only count, so they are safe in the callback.

// The queue was empty when the callback needed it.
void buffering_note_underrun(buffering_t *buffering);

// A callback took `served_s` of signal and left `spare_s` in the queue.
void buffering_note_spare(buffering_t *buffering, double served_s, double spare_s);

// A callback for `served_s` came `waited_s` after the device was last full. `glitch` is the
// driver's word that it ran dry.
void buffering_note_call(buffering_t *buffering, double served_s, double waited_s, bool glitch,
                         double now_s);
