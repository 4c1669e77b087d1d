#include "engine/calibrate/loopback.h"

#include <stdlib.h>
#include <string.h>

#include "engine/calibrate/loopback_analysis.h"
#include "output/audio/capture.h"

// Long enough for a corner of 0.5 Hz to settle, and then to leave a choice of seconds.
enum { RECORDING_S = 4, READS_PER_SECOND = 10 };

static const double LATENCY_S = 0.1; // nobody is waiting, so be safe from dropouts

// What a profile can hold, and how far past it a measurement may be and still count as that.
static const double MAX_HIGHPASS_HZ = 20, HIGHPASS_TOLERANCE = 1.1;
static const double MAX_SKEW_US = 1000, MIN_BALANCE = 0.1;

// Correcting AC coupling takes room around the picture.
static const float AC_SIZE = 0.5f, AC_SIZE_FOR_HIGH_CORNER = 0.4f, HIGH_CORNER_HZ = 8;

// One second of the test signal, as the card's channels.
typedef struct {
    size_t count, channel_count, place;
    float channels[];
} chord_t;

static void play_chord(void *self, float *channels, size_t count, audio_timing_t timing)
{
    (void)timing;
    chord_t *chord = self;
    const size_t width = chord->channel_count;
    for (size_t i = 0; i < count; i++) {
        memcpy(channels + i * width, chord->channels + chord->place * width,
               width * sizeof *channels);
        chord->place = (chord->place + 1) % chord->count;
    }
}

static bool is_axis(signal_t signal)
{
    return signal == SIGNAL_X || signal == SIGNAL_Y;
}

static audio_stream_t *start_chord(const loopback_desc_t *desc, rig_t rig, problem_t *problem)
{
    static const audio_client_t CLIENT = { .play = play_chord, .release = free };
    chord_t *chord = malloc(sizeof *chord + rig.rate_hz * rig.channel_count * sizeof(float));
    if (!chord) {
        problem_set(problem, "out of memory for the test signal");
        return NULL;
    }
    *chord = (chord_t){ .count = rig.rate_hz, .channel_count = rig.channel_count };
    // The card is measured bare, without what an earlier calibration found.
    for (size_t c = 0; c < rig.channel_count; c++) {
        rig.channels[c].negated &= !is_axis(rig.channels[c].signal);
    }
    for (size_t i = 0; i < chord->count; i++) {
        const beam_sample_t sample = { .at = loopback_signal((double)i / rig.rate_hz) };
        rig_encode(&rig, &sample, 1, chord->channels + i * rig.channel_count);
    }
    const audio_stream_desc_t stream_desc = {
        .device = desc->output,
        .by_whole_name = desc->by_whole_name,
        .use = USE_SCOPE,
        .purpose = "audio output",
        .format = { AUDIO_OUTPUT, rig.channel_count, rig.rate_hz, LATENCY_S },
        .client = &CLIENT,
        .self = chord,
        .reporter = desc->reporter,
    };
    return audio_stream_open(&stream_desc, problem);
}

static bool record(const loopback_desc_t *desc, const rig_t *rig, float *recording, size_t count,
                   problem_t *problem)
{
    capture_t capture;
    if (!capture_open(&capture, desc->input, rig->rate_hz, &desc->reporter, problem)) {
        return false;
    }
    audio_stream_t *output = start_chord(desc, *rig, problem);
    bool good = output != NULL;
    if (good) {
        report(&desc->reporter, "playing a test signal for %d s", RECORDING_S);
        ring_skip(capture.ring, SIZE_MAX);
    }
    for (size_t done = 0; good && done < count;) {
        good = capture_await(&capture, rig->rate_hz / READS_PER_SECOND, problem);
        done += ring_read(capture.ring, recording + done * CAPTURE_CHANNELS, count - done);
    }
    audio_stream_close(output);
    capture_close(&capture);
    return good;
}

static void report_result(const loopback_desc_t *desc, const loopback_result_t *result)
{
    const reporter_t *reporter = &desc->reporter;
    for (size_t i = 0; i < LOOPBACK_AXES; i++) {
        const loopback_axis_t *axis = &result->axes[i];
        report(reporter, "%c: high-pass corner %.2f Hz%s, gain %.3f, polarity %s",
               i == 0 ? 'X' : 'Y', axis->highpass_hz, axis->highpass_hz > 0 ? "" : " (passes DC)",
               axis->gain, axis->inverted ? "inverted" : "normal");
    }
    report(reporter, "skew: Y is %.1f us %s X", fabs(result->skew_us),
           result->skew_us < 0 ? "ahead of" : "behind");
    if (result->crossed) {
        report(reporter, "X came back on the right and Y on the left, which was allowed for");
    }
    if (desc->input_highpass_hz > 0) {
        report(reporter,
               "the input's own coupling, a corner of %g Hz, has been taken out; its gain, "
               "polarity and skew are still part of the result",
               desc->input_highpass_hz);
    } else {
        report(reporter, "the input's own coupling is part of this result, as are its gain, "
                         "polarity and skew; if you know its corner, give --input-highpass HZ");
    }
}

static bool apply_result(const loopback_result_t *result, const reporter_t *reporter, rig_t *rig,
                         problem_t *problem)
{
    const loopback_axis_t *x = &result->axes[0], *y = &result->axes[1];
    const double corner_hz = (x->highpass_hz + y->highpass_hz) / 2, weaker = fmin(x->gain, y->gain);
    if (corner_hz > MAX_HIGHPASS_HZ * HIGHPASS_TOLERANCE) {
        return FAIL(problem,
                    "a corner of %.0f Hz is past the %.0f Hz that can be corrected; if part of it "
                    "is the input's, give --input-highpass, or use a line input",
                    corner_hz, MAX_HIGHPASS_HZ);
    }
    if (weaker < MIN_BALANCE * fmax(x->gain, y->gain) || fabs(result->skew_us) > MAX_SKEW_US) {
        return FAIL(problem, "X and Y differ too much to be corrected; check the cable, centre "
                             "the balance and switch off any sound processing");
    }
    rig->scope.highpass_hz = (float)fmin(corner_hz, MAX_HIGHPASS_HZ);
    // Only the balance is the card's to correct: the size depends on the input's gain as well.
    rig->x.gain = (float)(weaker / x->gain);
    rig->y.gain = (float)(weaker / y->gain);
    rig->x.delay_us = (float)(result->skew_us / 2);
    rig->y.delay_us = -rig->x.delay_us;
    for (size_t c = 0; c < rig->channel_count; c++) {
        channel_t *channel = &rig->channels[c];
        if (is_axis(channel->signal)) {
            channel->negated = channel->signal == SIGNAL_X ? x->inverted : y->inverted;
        }
    }
    const float room = corner_hz > HIGH_CORNER_HZ ? AC_SIZE_FOR_HIGH_CORNER : AC_SIZE;
    if (corner_hz > 0 && rig->size > room) {
        rig->size = room;
        report(reporter, "size is now %g, which leaves room to correct the coupling", room);
    }
    return true;
}

bool loopback_calibrate(const loopback_desc_t *desc, rig_t *rig, problem_t *problem)
{
    if (!rig_traits(rig)->has_card_filters) {
        return FAIL(problem, "a loopback measures a scope's sound card; give a scope's --profile");
    }
    if (rig->rate_hz < LOOPBACK_MIN_RATE_HZ) {
        return FAIL(problem, "a loopback needs a --rate of %d Hz or more", LOOPBACK_MIN_RATE_HZ);
    }
    const size_t count = (size_t)RECORDING_S * rig->rate_hz;
    float *recording = calloc(count * CAPTURE_CHANNELS, sizeof *recording);
    if (!recording) {
        return FAIL(problem, "out of memory for the recording");
    }
    loopback_result_t result;
    bool measured = record(desc, rig, recording, count, problem);
    if (measured) {
        measured = loopback_analyse(recording, count, rig->rate_hz, desc->input_highpass_hz,
                                    &result, problem);
    }
    free(recording);
    if (!measured) {
        return false;
    }
    report_result(desc, &result);
    return apply_result(&result, &desc->reporter, rig, problem);
}
