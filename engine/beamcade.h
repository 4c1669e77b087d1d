// beamcade.h: draws your lines on an oscilloscope, a laser, an emulated tube or into files.
//
// Make an engine with beamcade_new, describe it, open it, submit a display list for each frame,
// and close it. An engine without sinks gives its samples to beamcade_pull instead.
//
// A function that returns bool returns false on failure, and beamcade_error then says why. Calls
// for one engine must not overlap, unless a function says otherwise. Engines share nothing but the
// emergency stop. The library never ends the process, forks it or handles a signal. The manual's
// page library.md says what SDL and PortAudio do beneath it.
#ifndef BEAMCADE_H
#define BEAMCADE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct beamcade beamcade_t;

// A line of no length is a dot.
typedef struct {
    float x0, y0, x1, y1;   // from -1 to 1, y up; what lies beyond is cut off
    float red, green, blue; // from 0 to 1; what lies beyond is clamped
    int priority;           // when the beam is short of time, -1 goes first, then 0; 1 stays
} beamcade_line_t;

// What the device is sent: the profile's size, orientation and corrections are already in it.
typedef struct {
    float x, y;             // from -1 to 1
    float red, green, blue; // from 0 to 1
} beamcade_sample_t;

typedef enum {
    BEAMCADE_NO_LASER = 0, // files and windows need no arming
    BEAMCADE_DISARMED = 1,
    BEAMCADE_ARMED = 2,
    BEAMCADE_STOPPED = 3 // by an emergency stop, until a person runs `beamcade clear-stop`
} beamcade_laser_state_t;

// Such as "0.1.0".
const char *beamcade_version(void);

// Returns NULL if memory runs out.
beamcade_t *beamcade_new(void);

// Closes the engine if it is open, and frees it. Accepts NULL.
void beamcade_free(beamcade_t *handle);

// Why the last call that failed did so, as one line; "" if none has, or if that call found that the
// user had closed the window. It lasts until the next failure.
const char *beamcade_error(const beamcade_t *handle);

// These describe an engine before it is opened. Strings are copied.

// Adds a sink, spelled as for `beamcade --out`: "window", "audio:USB", "helios", "spiral.wav".
bool beamcade_add_sink(beamcade_t *handle, const char *sink);

// Chooses the rig by a profile's name or path. Without it, the sinks choose, as they do on the
// command line.
bool beamcade_set_profile(beamcade_t *handle, const char *profile);

// Overrides one of the profile's keys, such as "max_power". beamcade_open checks it.
bool beamcade_set_key(beamcade_t *handle, const char *key, const char *value);

// Sets the size of a window, PNG or video (900 by 900), and its phosphor, such as "p7", or NULL for
// what suits the rig.
bool beamcade_set_view(beamcade_t *handle, int width_px, int height_px, const char *phosphor);

// A live or pulled laser goes dark when no list has been submitted for this long (1 s). With a
// window beside a live laser, 1 s is the most.
bool beamcade_set_timeout(beamcade_t *handle, double timeout_s);

// Sends warnings and news, such as a device that has gone away, to `log` and not to standard error.
// NULL drops them. `log` is called on a thread of the library's, one line at a time, until
// beamcade_close returns. It must not call the engine.
bool beamcade_set_log(beamcade_t *handle, void (*log)(void *context, const char *line),
                      void *context);

// Loads the profile and opens the sinks. It fails if any earlier call has, and keeps that call's
// error. A laser starts disarmed. With a window, this and all later
// calls belong on the program's main thread.
bool beamcade_open(beamcade_t *handle);

// Makes `lines` the picture. There may be up to 2,000,000.
// - With a device or a window, the beam draws the picture until the next one comes. The call waits
//   until the beam has taken it, so a loop of these runs at the refresh rate.
// - With only files, the call writes one refresh.
// - With no sink, the call returns at once, and beamcade_pull draws the picture.
// A list with a coordinate that is not a number, or is beyond a million, is refused, and the engine
// goes on. The call also returns false, without an error, once the user has closed the window.
bool beamcade_submit(beamcade_t *handle, const beamcade_line_t *lines, size_t count);

// For an engine without sinks: gives the next `count` samples, planned and guarded. A laser's are
// dark unless it is armed. It plans a refresh when it needs one, so keep it out of an audio
// callback. A stop cannot reach what you have already pulled, so keep your own queue short.
// What it fails to fill is made dark.
bool beamcade_pull(beamcade_t *handle, beamcade_sample_t *samples, size_t count);

// The same, as a sound card needs them: `count` times the figure "channels" values, interleaved as
// the profile's key `channels` says.
bool beamcade_pull_channels(beamcade_t *handle, float *values, size_t count);

// Lets a live or pulled laser light, which nothing else does. Call it only at a person's word. It
// fails while an emergency stop is latched, and does nothing if there is no such laser. In a
// window, Esc disarms and Delete is the emergency stop.
bool beamcade_arm(beamcade_t *handle);

// Darkens the laser at once. While the engine is open, any thread may call this and the next.
void beamcade_disarm(beamcade_t *handle);

beamcade_laser_state_t beamcade_laser_state(beamcade_t *handle);

// One of the engine's figures, which stay readable after it is closed; NAN for an unknown name.
//   seconds                 the signal drawn so far, which is the clock to animate by
//   frames                  refreshes drawn so far
//   rate_hz, channels       of the rig
//   refresh_hz, load        of the last refresh; above a load of 1 the picture is too heavy
//   refresh_hz_min, refresh_hz_max, plan_ms_p50, plan_ms_p99, underruns, dropped_segments,
//   merged_segments, guard_blanked_samples       as in `beamcade --stats`
//   devices_away            devices that are not connected just now
double beamcade_figure(beamcade_t *handle, const char *name);

// Ends the beam, dark, and puts the files in place. It fails if any of that does, or if the engine
// could not be opened or has failed since; an engine with only files then writes none.
bool beamcade_close(beamcade_t *handle);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
