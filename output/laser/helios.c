// A Helios plays one frame while one waits. Each piece goes as a frame that is played once, because
// any other kind would repeat for ever if this process died.
#include "output/sink.h"

#ifdef HAVE_LIBUSB

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "output/laser/dac.h"
#include "output/laser/helios_usb.h"
#include "output/laser/wire.h"

enum { POINT_BYTES = 7, TRAILER_BYTES = 5, PLAY_ONCE = 0x02, USB_PACKET_BYTES = 64 };
enum { MAX_RATE_HZ = UINT16_MAX, CLOSED = 0, OPEN = 1 };
// A HeliosPRO looks for the stop in a command's second byte, which the original ignores. So it also
// takes the opening of the shutter for a stop.
enum { STOP_ARGUMENT = HELIOS_STOP };

// After a stop it discards frames for 100 ms.
static const double DEAF_S = 0.12, NOT_READY_LIMIT_S = 1;

typedef struct {
    bool ready; // for one frame
    bool playing, centred, shutter_open;
    double dry_s, last_frame_s, deaf_until_s;
    double unready_since_s; // 0 unless the last poll found it not ready
} playback_t;

typedef struct {
    size_t index;
    uint32_t rate_hz;
    reporter_t reporter;
    // A unit has no serial number, and its place on the bus changes when it is plugged in again.
    char name[HELIOS_PACKET_BYTES], label[64];
    bool chosen, has_namesake;
    bool contested; // known only of a unit given by number: one that is in use tells no name

    helios_bus_t bus;
    helios_unit_t unit;
    playback_t playback;
    uint8_t bytes[DAC_MAX_PIECE * POINT_BYTES + TRAILER_BYTES];
} helios_t;

// Opens a unit with the chosen name, leaving out the one at `except`.
static bool open_by_name(const helios_t *dac, helios_unit_t *unit, size_t except)
{
    problem_t ignored;
    for (size_t i = 0; i < dac->bus.count; i++) {
        if (i != except && helios_unit_open(unit, dac->bus.units[i], &ignored)) {
            if (strcmp(unit->name, dac->name) == 0) {
                return true;
            }
            helios_unit_close(unit);
        }
    }
    return false;
}

static bool choose_unit(helios_t *dac, problem_t *problem)
{
    if (dac->index >= dac->bus.count) {
        return FAIL(problem,
                    "there is no Helios %zu, with %zu plugged in; check its USB cable and see "
                    "`beamcade devices`",
                    dac->index, dac->bus.count);
    }
    if (!helios_unit_open(&dac->unit, dac->bus.units[dac->index], problem)) {
        dac->contested = dac->unit.in_use;
        return FAIL(problem, "cannot open Helios %zu: %s", dac->index, problem->text);
    }
    memcpy(dac->name, dac->unit.name, sizeof dac->name);
    snprintf(dac->label, sizeof dac->label, "the Helios \"%s\"", dac->name);
    dac->chosen = true;
    helios_unit_t other;
    dac->has_namesake = open_by_name(dac, &other, dac->index);
    if (dac->has_namesake) {
        helios_unit_close(&other);
        report(&dac->reporter,
               "another Helios is also called \"%s\", so this one will not be reopened if it is "
               "lost; give them different names with their maker's tool",
               dac->name);
    }
    return true;
}

// Finding a namesake is a refusal, since guessing could light the wrong projector.
static bool choose_named_unit(helios_t *dac, problem_t *problem)
{
    if (!open_by_name(dac, &dac->unit, SIZE_MAX)) {
        return FAIL(
            problem,
            "no free Helios is called \"%s\"; check its USB cable and see `beamcade devices`",
            dac->name);
    }
    helios_unit_t other;
    if (open_by_name(dac, &other, SIZE_MAX)) {
        helios_unit_close(&other);
        helios_unit_close(&dac->unit);
        return FAIL(problem,
                    "two Helios units are called \"%s\"; give them different names with their "
                    "maker's tool",
                    dac->name);
    }
    snprintf(dac->label, sizeof dac->label, "the Helios \"%s\"", dac->name);
    dac->chosen = true;
    return true;
}

static bool find_unit_again(helios_t *dac, problem_t *problem)
{
    if (dac->has_namesake) {
        return FAIL(problem, "it cannot be told from its namesake");
    }
    if (!open_by_name(dac, &dac->unit, SIZE_MAX)) {
        return FAIL(problem, "it is not plugged in");
    }
    return true;
}

static bool open_unit(helios_t *dac, problem_t *problem)
{
    if (dac->chosen) {
        return find_unit_again(dac, problem);
    }
    if (*dac->name) {
        return choose_named_unit(dac, problem);
    }
    return choose_unit(dac, problem);
}

static bool helios_connect(void *device, problem_t *problem)
{
    helios_t *dac = device;
    dac->playback = (playback_t){ .centred = true };
    dac->contested = false;
    helios_bus_open(&dac->bus);
    if (!open_unit(dac, problem)) {
        helios_bus_close(&dac->bus);
        return false;
    }
    // A host that crashed has left the shutter open.
    if (!helios_succeeded(helios_command(&dac->unit, HELIOS_SHUTTER, CLOSED), problem)) {
        helios_unit_close(&dac->unit);
        helios_bus_close(&dac->bus);
        return FAIL(problem, "cannot close the shutter of %s: %s", dac->label, problem->text);
    }
    return true;
}

static bool helios_is_contested(const void *device)
{
    return ((const helios_t *)device)->contested;
}

static const char *helios_label(const void *device)
{
    return ((const helios_t *)device)->label;
}

// The answer also ties our estimate of the buffer to the device's clock: it is ready from the
// moment that the last frame starts.
static bool ask_if_ready(helios_t *dac, problem_t *problem)
{
    playback_t *playback = &dac->playback;
    uint8_t reply[HELIOS_PACKET_BYTES];
    const double asked_s = clock_now_s();
    const int result = helios_query(&dac->unit, HELIOS_STATUS, reply);
    playback->ready = result == 0 && reply[1] == 1;
    if (playback->ready) {
        playback->dry_s = fmin(playback->dry_s, clock_now_s() + playback->last_frame_s);
        playback->unready_since_s = 0;
        return true;
    }
    if (result == 0) {
        playback->dry_s = fmax(playback->dry_s, asked_s + playback->last_frame_s);
    }
    if (playback->unready_since_s == 0) {
        playback->unready_since_s = asked_s;
    }
    if (result == LIBUSB_ERROR_NO_DEVICE ||
        asked_s > playback->unready_since_s + NOT_READY_LIMIT_S) {
        if (!helios_succeeded(result, problem)) {
            return false;
        }
        return FAIL(problem, "it takes no more frames");
    }
    return true;
}

static bool helios_poll(void *device, dac_state_t *state, problem_t *problem)
{
    helios_t *dac = device;
    playback_t *playback = &dac->playback;
    state->unavailable = clock_now_s() < playback->deaf_until_s;
    if (!state->unavailable && !playback->ready && !ask_if_ready(dac, problem)) {
        return false;
    }
    const double left_s = playback->dry_s - clock_now_s();
    state->ran_dry = playback->playing && left_s < 0;
    playback->playing &= !state->ran_dry;
    state->centred = playback->centred;
    state->buffered_s = fmax(left_s, 0);
    state->room = playback->ready ? DAC_MAX_PIECE : 0;
    return true;
}

// A transfer that fills its last packet is never seen to end.
static bool helios_refuses(size_t count)
{
    return (count * POINT_BYTES + TRAILER_BYTES) % USB_PACKET_BYTES == 0;
}

static unsigned position12(float coordinate)
{
    const float centre = 0x800, swing = 0x7FF;
    return (unsigned)lrintf(centre + swing * clampf(coordinate, -1, 1));
}

static uint8_t *put_point(uint8_t *at, point_t position, colour_t colour)
{
    const unsigned x = position12(position.x), y = position12(position.y);
    at = put_be16(put_u8(at, x >> 4), x << 12 | y);
    at = put_u8(put_u8(at, wire_level8(colour.r)), wire_level8(colour.g));
    return put_u8(put_u8(at, wire_level8(colour.b)), wire_level8(colour_brightness(colour)));
}

// Sends the first `count` points that `bytes` holds.
static int write_points(helios_t *dac, size_t count)
{
    uint8_t *trailer = dac->bytes + count * POINT_BYTES;
    put_u8(put_le16(put_le16(trailer, dac->rate_hz), (unsigned)count), PLAY_ONCE);
    return helios_write_frame(&dac->unit, dac->bytes, count * POINT_BYTES + TRAILER_BYTES);
}

static bool helios_send(void *device, const beam_sample_t *samples, size_t count,
                        problem_t *problem)
{
    helios_t *dac = device;
    playback_t *playback = &dac->playback;
    // The shutter stays closed until there is something to see. The piece that opens it goes dark,
    // since a HeliosPRO then drops the move that led up to it.
    const bool opens = !playback->shutter_open && beam_has_light(samples, count);
    if (opens && !helios_succeeded(helios_command(&dac->unit, HELIOS_SHUTTER, OPEN), problem)) {
        return false;
    }
    uint8_t *at = dac->bytes;
    for (const beam_sample_t *sample = samples; sample < samples + count; sample++) {
        at = put_point(at, sample->at, opens ? colour_grey(0) : sample->colour);
    }
    const int result = write_points(dac, count);
    playback->shutter_open |= opens;
    playback->playing = true;
    playback->ready = playback->centred = false;
    playback->last_frame_s = (double)count / dac->rate_hz;
    playback->dry_s = fmax(playback->dry_s, clock_now_s()) + playback->last_frame_s;
    return helios_succeeded(result, problem);
}

// A stopped HeliosPRO only empties its queue, which may leave it on a lit point. The original has
// blanked itself, and discards this frame.
static int write_darkness(helios_t *dac)
{
    uint8_t reply[HELIOS_PACKET_BYTES];
    const int result = helios_query(&dac->unit, HELIOS_STATUS, reply);
    if (result != 0 || reply[1] != 1) {
        return result;
    }
    size_t count = (size_t)ceil(DAC_DARK_TAIL_S * dac->rate_hz);
    count += helios_refuses(count);
    for (size_t i = 0; i < count; i++) {
        put_point(dac->bytes + i * POINT_BYTES, (point_t){ 0, 0 }, colour_grey(0));
    }
    return write_points(dac, count);
}

static bool helios_darken(void *device, problem_t *problem)
{
    helios_t *dac = device;
    int result = helios_command(&dac->unit, HELIOS_STOP, STOP_ARGUMENT);
    const int closed = helios_command(&dac->unit, HELIOS_SHUTTER, CLOSED);
    // After every stop, since a second one drops the darkness that followed the first.
    if (result == 0) {
        result = write_darkness(dac);
    }
    dac->playback = (playback_t){ .centred = true,
                                  .deaf_until_s = clock_now_s() + DEAF_S,
                                  .unready_since_s = dac->playback.unready_since_s };
    return helios_succeeded(result ? result : closed, problem);
}

static void helios_disconnect(void *device)
{
    helios_t *dac = device;
    problem_t ignored;
    helios_darken(dac, &ignored);
    helios_unit_close(&dac->unit);
    helios_bus_close(&dac->bus);
}

bool helios_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const dac_driver_t DRIVER = {
        .kind = "a Helios",
        .max_rate_hz = MAX_RATE_HZ,
        .least_piece_s = 0.016,
        .low_water_s = 0.005,
        .lag_s = 0.03, // a HeliosPRO calls itself ready with 25 ms in its queue
        .pieces_end_dark = true,
        .refuses = helios_refuses,
        .connect = helios_connect,
        .is_contested = helios_is_contested,
        .label = helios_label,
        .poll = helios_poll,
        .send = helios_send,
        .darken = helios_darken,
        .disconnect = helios_disconnect,
    };
    const bool numbered = !desc->name[strspn(desc->name, "0123456789")];
    const unsigned long index = numbered ? strtoul(desc->name, NULL, 10) : 0;
    if (index >= HELIOS_MAX_UNITS || strlen(desc->name) >= HELIOS_PACKET_BYTES) {
        return FAIL(problem,
                    "\"%.60s\" is no number or name of a Helios; give one that `beamcade devices` "
                    "lists, as in --out helios:0",
                    desc->name);
    }
    helios_t *dac = calloc(1, sizeof *dac);
    if (dac) {
        dac->index = index;
        snprintf(dac->name, sizeof dac->name, "%s", numbered ? "" : desc->name);
        dac->reporter = desc->reporter;
        dac->rate_hz = desc->rig->rate_hz;
    }
    return dac_sink_open(sink, desc, &DRIVER, dac, problem);
}

#else

bool helios_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    (void)sink;
    (void)desc;
    return helios_list_devices(NULL, problem); // which says what is missing
}

#endif
