// standin.h: strict imitations of laser DACs, written from their protocols and sharing no code with
// the senders. Each plays its buffer in real time and keeps a record of what a projector would
// show.
#pragma once

#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>

#include "tests/support/test.h"

enum { STANDIN_BUFFER = 1 << 15, STANDIN_LOG = 1 << 18 };
enum { STANDIN_DARK_TAIL = 600 }; // 20 ms at 30,000 points a second

typedef struct {
    char fault[200]; // the first thing that a real device would have rejected or choked on
    uint64_t played, lit;
    uint64_t by_green[256]; // lit points by their 8-bit green, which tests use as a tag
    uint64_t dark_run;      // points played since the last lit one
    float longest_step;     // that the sender asked of the mirrors
    double rate_hz;
    unsigned links, stops, underflows;
    unsigned callers; // the sockets that have reached it over the network
    bool linked, playing, shutter_open, emergency_stop;
    bool ran_dry_lit; // when the buffer last emptied, that was on a lit point
} standin_record_t;

// What a test can do to a device. Each kind of stand-in heeds those that apply to it.
typedef struct {
    bool unplugged;
    bool frozen;        // it neither reads nor answers
    bool underflow;     // once
    bool stop_pressed;  // its emergency stop input
    bool split_replies; // and run together
    bool mute;          // it listens, but never answers
    bool occupied;      // by another client
    bool busy;          // IDN: another client has its projector, though the unit takes more
    bool pro;           // Helios: it is a HeliosPRO
    bool shutter_open;  // Helios: as a host that crashed has left it
    bool announcing;    // on loopback
} standin_knobs_t;

typedef struct standin standin_t;
struct standin {
    char name[32];              // what follows the colon in --out
    struct sockaddr_in address; // of one on the network
    size_t size;

    // The lock covers all below. `tick` is called under it about once a millisecond.
    pthread_mutex_t lock;
    standin_knobs_t knobs;
    standin_record_t record;
    beam_sample_t log[STANDIN_LOG]; // the first points played
    beam_sample_t buffer[STANDIN_BUFFER], beam;
    size_t first, fill;
    double clock_s;
    void (*tick)(standin_t *standin);
    void (*release)(standin_t *standin);
    pthread_t thread;
    atomic_bool begun, ending;
};

standin_t *etherdream_standin(standin_knobs_t knobs);
standin_t *idn_standin(standin_knobs_t knobs);

// Plugs a unit into an imitation of libusb, which replaces the real one in any test that calls
// this. Here `occupied` is a claim by another program, and `mute` a lack of permission.
standin_t *helios_standin_named(standin_knobs_t knobs, const char *name);
standin_t *helios_standin(standin_knobs_t knobs);

// Fails the test if the device found a fault.
standin_record_t standin_record(standin_t *standin);
void standin_set(standin_t *standin, standin_knobs_t knobs);
void standin_free(standin_t *standin);

// Runs `step` until `condition` holds of `seen`, the device's record, or fails after a minute.
#define STANDIN_UNTIL(standin, condition, step)                                                    \
    for (unsigned tries = 0;; standin_pause(&tries, #condition)) {                                 \
        const standin_record_t seen = standin_record(standin);                                     \
        (void)seen;                                                                                \
        if (condition) {                                                                           \
            break;                                                                                 \
        }                                                                                          \
        (step);                                                                                    \
    }
#define STANDIN_AWAIT(standin, condition) STANDIN_UNTIL(standin, condition, (void)0)
void standin_pause(unsigned *tries, const char *condition);

// Each waits, from now on, for more than that many lit points, or dark points in a row.
void standin_await_light(standin_t *standin, uint64_t points);
void standin_await_dark_stream(standin_t *standin, uint64_t points);

// Waits until it has played out, and has ended on a tail of dark points.
void standin_await_dark_ending(standin_t *standin);

// The rest is for the stand-ins themselves, whose structs begin with a standin_t.

void *standin_create(size_t size, standin_knobs_t knobs);
void standin_start(standin_t *standin, void (*tick)(standin_t *), void (*release)(standin_t *));
PRINTF_LIKE(2) void standin_fault(standin_t *standin, const char *format, ...);
void standin_enqueue(standin_t *standin, beam_sample_t point);

// Starts playback as of a time on the clock, unless it is under way.
void standin_play(standin_t *standin, double from_s);

// Plays what is due by now. Returns false if that empties the buffer, which ends playback.
bool standin_advance(standin_t *standin);

// Ends playback, empties the buffer and darkens the beam.
void standin_halt(standin_t *standin, bool centre);

// A socket on loopback that never blocks. If `address` has no port yet it gets one, and the first
// socket gives the name.
// The host is this process's own, so even a protocol's fixed port is shared with no other test.
int standin_socket(standin_t *standin, int type, struct sockaddr_in *address);
