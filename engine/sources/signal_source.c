#include "engine/sources/signal_source.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/speaker_feed.h"
#include "input/resampler.h"
#include "input/xy_audio.h"
#include "input/xy_inspection.h"
#include "input/xy_survey.h"
#include "output/audio/capture.h"

static const double SEEK_S = 5, SEEK_SHOWN_S = 2;
// A pause goes round this much signal, as one refresh would hold only a part of a slower figure.
static const double HELD_S = 1.0 / 30;
static const char FILE_HELP[] = "Space, P\tpause\nLeft, Right\tback or on by 5 s\n";
static const char LIVE_HELP[] = "Space, P\thold the picture\n";
static const double MAX_BACKLOG_S = 0.2;

typedef struct {
    const source_context_t *context;
    char *name;
    xy_audio_t file;   // either this is open
    capture_t capture; // or this
    uint32_t rate_hz;
    size_t channel_count;
    xy_layout_t layout;
    bool layout_guessed, depth_ignored;

    xy_inspection_t inspection;
    xy_survey_t survey;
    findings_t told;

    resampler_t to_beam;
    speaker_feed_t to_speaker;
    float *values, *signals; // scratch: the input's channels, and XY_SIGNALS for each sample
    size_t value_capacity, signal_capacity;
    beam_sample_t *samples; // the last picture
    size_t sample_count;
    beam_sample_t *held; // the newest samples, and the next of them for a pause to give
    size_t held_count, held_wanted, held_next;

    uint64_t refreshes, ticks;
    unsigned buttons; // held in the last tick
    bool paused;
    double seek_shown_until_s;
    playhead_t playhead;
} signal_source_t;

bool signal_source_rate(const char *name, uint32_t *rate_hz, problem_t *problem)
{
    const char *device = capture_device_in(name);
    if (device) {
        return host_default_rate(device, AUDIO_INPUT, rate_hz, problem);
    }
    xy_audio_t file;
    if (!xy_audio_open(&file, name, problem)) {
        return false;
    }
    *rate_hz = file.rate_hz;
    xy_audio_close(&file);
    return true;
}

static bool out_of_memory(const char *name, problem_t *problem)
{
    return FAIL(problem, "out of memory for %s", name);
}

static void follow_buttons(signal_source_t *signal, double time_s)
{
    for (; (double)signal->ticks <= time_s * TICKS_PER_SECOND; signal->ticks++) {
        const tick_input_t input = input_feed_next(&signal->context->input);
        const unsigned held = input.buttons[0] | input.buttons[1];
        const unsigned pressed = held & ~signal->buttons;
        signal->buttons = held;
        signal->paused ^= (pressed & (BUTTON_PAUSE | BUTTON_FIRE | BUTTON_START)) != 0;
        if (signal->file.file && (pressed & (BUTTON_LEFT | BUTTON_RIGHT))) {
            speaker_feed_clear(&signal->to_speaker, &signal->file);
            xy_audio_skip(&signal->file, pressed & BUTTON_LEFT ? -SEEK_S : SEEK_S);
            resampler_clear(&signal->to_beam);
            signal->held_count = 0;
            signal->seek_shown_until_s = time_s + SEEK_SHOWN_S;
        }
    }
}

// The readers put up to `*count` samples in `values`, and say how many.
static bool read_file(signal_source_t *signal, size_t *count, problem_t *problem)
{
    const size_t wanted = *count;
    xy_audio_t *file = &signal->file;
    const bool loops = !signal->context->one_pass;
    if (signal->paused) {
        speaker_feed_clear(&signal->to_speaker, file);
        *count = xy_audio_read(file, signal->values, wanted, loops);
    } else if (!speaker_feed_read(&signal->to_speaker, file, signal->values, count, loops)) {
        return out_of_memory(signal->name, problem);
    }
    return *count == wanted || xy_audio_check_intact(file, signal->name, problem);
}

static bool read_live(signal_source_t *signal, size_t *count, problem_t *problem)
{
    if (signal->context->live) {
        capture_catch_up(&signal->capture, *count, MAX_BACKLOG_S);
    } else if (!capture_await(&signal->capture, *count, problem)) {
        return false;
    }
    *count = capture_read(&signal->capture, signal->values, *count);
    return true;
}

static bool read_input(signal_source_t *signal, size_t *count, problem_t *problem)
{
    if (signal->file.file) {
        return read_file(signal, count, problem);
    }
    return read_live(signal, count, problem);
}

// Keeps to a fixed refresh, whose frames need not be a whole number of samples long.
static size_t refresh_length(const signal_source_t *signal)
{
    const rig_t *rig = signal->context->rig;
    const double rate_hz = rig->rate_hz, k = (double)signal->refreshes;
    return (size_t)(floor((k + 1) * rate_hz / rig->refresh_max_hz) -
                    floor(k * rate_hz / rig->refresh_max_hz));
}

static void hold(signal_source_t *signal)
{
    const size_t count = signal->sample_count;
    const size_t room = signal->held_wanted > count ? signal->held_wanted - count : 0;
    const size_t kept = signal->held_count < room ? signal->held_count : room;
    memmove(signal->held, signal->held + signal->held_count - kept, kept * sizeof *signal->held);
    memcpy(signal->held + kept, signal->samples, count * sizeof *signal->held);
    signal->held_count = kept + count;
    signal->held_next = 0;
}

static void repeat_held(signal_source_t *signal)
{
    signal->sample_count = refresh_length(signal);
    for (size_t i = 0; i < signal->sample_count; i++) {
        signal->samples[i] = signal->held[signal->held_next];
        signal->held_next = (signal->held_next + 1) % signal->held_count;
    }
}

static void log_findings(signal_source_t *signal, bool whole)
{
    findings_t findings = xy_inspection_findings(&signal->inspection, whole);
    if (whole) {
        xy_survey_findings(&signal->survey, signal->inspection.picture.blanks,
                           signal->layout_guessed, &findings);
    }
    findings_log(&signal->told, &findings, signal->name, signal->context);
}

// A file is inspected for as long as one pass takes.
static void inspect(signal_source_t *signal, size_t count)
{
    const uint64_t length = signal->file.file ? (uint64_t)signal->file.length : UINT64_MAX;
    const uint64_t left = length - signal->inspection.picture.all;
    if (left > 0) {
        const size_t taken = left < count ? (size_t)left : count;
        xy_inspection_add(&signal->inspection, signal->signals, taken);
        xy_survey_add(&signal->survey, signal->values, signal->signals, taken);
        log_findings(signal, left <= count);
    }
}

// Replaces the last picture with the next, if there is one.
static bool move_on(signal_source_t *signal, bool *fresh, problem_t *problem)
{
    const size_t length = refresh_length(signal), width = signal->channel_count;
    const size_t needed = resampler_needs(&signal->to_beam, length);
    size_t count = needed;
    if (!ARRAY_RESERVE(signal->values, signal->value_capacity, (needed + 1) * width) ||
        !ARRAY_RESERVE(signal->signals, signal->signal_capacity, (needed + length) * XY_SIGNALS)) {
        return out_of_memory(signal->name, problem);
    }
    if (!read_input(signal, &count, problem)) {
        return false;
    }
    xy_layout_read(&signal->layout, signal->values, width, count, signal->signals);
    inspect(signal, count);
    if (!resampler_write(&signal->to_beam, signal->signals, count, XY_SIGNALS)) {
        return out_of_memory(signal->name, problem);
    }
    const bool file_ended = signal->file.file && count < needed;
    if (file_ended && !resampler_end(&signal->to_beam)) {
        return out_of_memory(signal->name, problem);
    }
    if (count == needed || file_ended) {
        count = resampler_read(&signal->to_beam, signal->signals, length);
    }
    *fresh = count > 0;
    if (*fresh) {
        xy_signals_to_beam(signal->context->rig, signal->signals, count, signal->samples);
        signal->sample_count = count;
        hold(signal);
    }
    return true;
}

static bool draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    signal_source_t *signal = self;
    follow_buttons(signal, time_s);
    bool fresh = false;
    if (!signal->paused || signal->held_count < signal->held_wanted) {
        if (!move_on(signal, &fresh, problem)) {
            return false;
        }
        picture->ended = signal->file.file && !fresh;
        if (picture->ended) {
            // A compressed file may be shorter than its header says.
            log_findings(signal, true);
        }
    }
    if (!fresh && signal->held_count > 0) {
        repeat_held(signal);
    }
    signal->playhead.place_s = (unsigned)(signal->file.place / signal->rate_hz);
    signal->playhead.paused = signal->paused;
    signal->playhead.just_moved = time_s < signal->seek_shown_until_s;
    signal->refreshes++;
    // An input that is away or has yet to start leaves the empty list, which parks no beam.
    const bool away = signal->capture.stream && !audio_stream_connected(signal->capture.stream);
    if (signal->sample_count > 0 && !picture->ended && (fresh || !away)) {
        picture->samples = signal->samples;
        picture->sample_count = signal->sample_count;
        picture->repeat = !fresh;
    }
    return true;
}

static bool close_source(void *self, bool keep, problem_t *problem)
{
    (void)problem;
    signal_source_t *signal = self;
    if (keep && signal->inspection.picture.all > 0) {
        log_findings(signal, true);
    }
    xy_audio_close(&signal->file);
    capture_close(&signal->capture);
    resampler_free(&signal->to_beam);
    speaker_feed_free(&signal->to_speaker);
    free(signal->values);
    free(signal->signals);
    free(signal->samples);
    free(signal->held);
    free(signal->name);
    free(signal);
    return true;
}

static bool open_input(signal_source_t *signal, const char *name, problem_t *problem)
{
    const char *device = capture_device_in(name);
    if (!device) {
        const bool opened = xy_audio_open(&signal->file, name, problem);
        signal->rate_hz = signal->file.rate_hz;
        signal->channel_count = signal->file.channel_count;
        return opened;
    }
    const source_context_t *context = signal->context;
    const bool opened = capture_open_nearest(&signal->capture, device, context->rig->rate_hz, false,
                                             &context->reporter, problem);
    signal->rate_hz = signal->capture.rate_hz;
    signal->channel_count = signal->capture.channel_count;
    return opened;
}

static bool make_buffers(signal_source_t *signal, const char *name)
{
    const source_context_t *context = signal->context;
    signal->name = strdup(name);
    const size_t most = rig_max_frame_samples(context->rig);
    signal->samples = calloc(most, sizeof *signal->samples);
    signal->held_wanted = (size_t)lround(HELD_S * context->rig->rate_hz);
    signal->held = calloc(signal->held_wanted + most, sizeof *signal->held);
    if (!signal->name || !signal->samples || !signal->held) {
        return false;
    }
    if (!resampler_init(&signal->to_beam, signal->rate_hz, context->rig->rate_hz, XY_SIGNALS)) {
        return false;
    }
    return speaker_feed_init(&signal->to_speaker, context->sound, signal->rate_hz);
}

// A laser or a Z input takes channel 3 as brightness whatever it looks like, since a wrong guess
// there would light what its author blanked.
static void choose_usual_layout(signal_source_t *signal)
{
    const rig_t *rig = signal->context->rig;
    signal->layout = xy_layout_usual(signal->channel_count);
    findings_t findings = { 0 };
    if (xy_survey_sixth_blanks(&signal->file)) {
        signal->layout.channels[signal->layout.count++].signal = SIGNAL_Z;
        findings_add(&findings, FINDING_SIXTH_AS_Z, 0);
        findings_log(&signal->told, &findings, signal->name, signal->context);
        return;
    }
    if (!xy_layout_has(&signal->layout, SIGNAL_Z) || !xy_audio_has_depth(&signal->file)) {
        return;
    }
    if (rig_traits(rig)->emulated_only) {
        findings_add(&findings, FINDING_DEPTH_IGNORED, 0);
        signal->depth_ignored = true;
    } else if (rig_blanks(rig)) {
        findings_add(&findings, FINDING_DEPTH_AS_Z, 0);
    }
    if (findings.of[FINDING_DEPTH_AS_Z].count == 0) {
        signal->layout = xy_layout_usual(2);
    }
    findings_log(&signal->told, &findings, signal->name, signal->context);
}

static bool prepare(signal_source_t *signal, const signal_desc_t *desc, problem_t *problem)
{
    if (!open_input(signal, desc->name, problem)) {
        return false;
    }
    if (desc->layout.count > signal->channel_count) {
        return FAIL(problem, "--channels names %zu channels, but %s has only %zu",
                    desc->layout.count, desc->name, signal->channel_count);
    }
    if (!make_buffers(signal, desc->name)) {
        return out_of_memory(desc->name, problem);
    }
    signal->layout = desc->layout;
    signal->layout_guessed = desc->layout.count == 0;
    if (signal->layout_guessed) {
        choose_usual_layout(signal);
    }
    signal->survey = xy_survey_make(&signal->layout, signal->channel_count);
    signal->survey.third_explained = signal->depth_ignored;
    signal->inspection = xy_inspection_make(signal->context->rig, &signal->layout, signal->rate_hz);
    return true;
}

bool signal_source_open(source_t *source, const signal_desc_t *desc,
                        const source_context_t *context, problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    signal_source_t *signal = calloc(1, sizeof *signal);
    if (!signal) {
        return out_of_memory(desc->name, problem);
    }
    signal->context = context;
    if (!prepare(signal, desc, problem)) {
        close_source(signal, false, problem);
        return false;
    }
    signal->playhead.length_s = (unsigned)(signal->file.length / signal->rate_hz);
    *source = (source_t){ .ops = &OPS,
                          .self = signal,
                          .help = signal->file.file ? FILE_HELP : LIVE_HELP,
                          .playhead = signal->file.file ? &signal->playhead : NULL,
                          .length_s = xy_audio_length_s(&signal->file) };
    return true;
}
