#include "engine/sources/music.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/sources/speaker_feed.h"
#include "input/xy_audio.h"
#include "output/audio/capture.h"

enum { STEREO = BAND_METER_CHANNELS, INPUT_RATE_HZ = 48000 };

static const double MAX_STEP_S = 0.5, MAX_BACKLOG_S = 0.1;
// An input comes in blocks, so the levels stand still for this long before a gap counts as silence.
static const double MAX_GAP_S = 0.1;
// In samples. Steps that add up to a whole number are not to fall short of it by rounding.
static const double ROUNDING = 1e-6;

struct music {
    char *name;
    bool live;
    xy_audio_t file;   // either this is open
    capture_t capture; // or this
    uint32_t rate_hz;
    size_t channel_count;

    double owed;  // the part of a sample that the steps so far have left over
    double gap_s; // for which the input has given nothing
    band_meter_t meter;
    speaker_feed_t to_speaker;
    float *values, *stereo; // scratch: one step, with the input's channels and with two
    size_t value_capacity, stereo_capacity;
};

static bool out_of_memory(const char *name, problem_t *problem)
{
    return FAIL(problem, "out of memory for the music %s", name);
}

static bool open_input(music_t *music, const reporter_t *reporter, problem_t *problem)
{
    const char *device = capture_device_in(music->name);
    if (!device) {
        const bool opened = xy_audio_open_music(&music->file, music->name, problem);
        music->rate_hz = music->file.rate_hz;
        music->channel_count = music->file.channel_count;
        return opened;
    }
    if (!capture_open_nearest(&music->capture, device, INPUT_RATE_HZ, true, reporter, problem)) {
        return FAIL(problem, "cannot listen to %s: %s", music->name, problem->text);
    }
    music->rate_hz = music->capture.rate_hz;
    music->channel_count = music->capture.channel_count;
    return true;
}

static bool prepare(music_t *music, const char *name, const source_context_t *context,
                    problem_t *problem)
{
    music->live = context->live;
    music->name = strdup(name);
    if (!music->name) {
        return out_of_memory(name, problem);
    }
    if (!open_input(music, &context->reporter, problem)) {
        return false;
    }
    music->meter = band_meter_make(music->rate_hz);
    if (!speaker_feed_init(&music->to_speaker, context->sound, music->rate_hz)) {
        return out_of_memory(name, problem);
    }
    return true;
}

music_t *music_open(const char *name, const source_context_t *context, problem_t *problem)
{
    music_t *music = calloc(1, sizeof *music);
    if (!music) {
        out_of_memory(name, problem);
        return NULL;
    }
    if (!prepare(music, name, context, problem)) {
        music_close(music);
        return NULL;
    }
    return music;
}

static void fill_with_silence(music_t *music, size_t from, size_t to)
{
    const size_t width = music->channel_count;
    memset(music->values + from * width, 0, (to - from) * width * sizeof *music->values);
}

// A pipe cannot loop, so silence follows its end.
static bool read_file(music_t *music, size_t count, problem_t *problem)
{
    size_t got = count;
    if (!speaker_feed_read(&music->to_speaker, &music->file, music->values, &got,
                           music->file.seekable)) {
        return out_of_memory(music->name, problem);
    }
    if (got < count && !xy_audio_check_intact(&music->file, music->name, problem)) {
        return false;
    }
    fill_with_silence(music, got, count);
    return true;
}

// Sets `*count` to 0 while the samples are merely late.
static bool read_live(music_t *music, size_t *count, problem_t *problem)
{
    if (music->live) {
        capture_catch_up(&music->capture, *count, MAX_BACKLOG_S);
    } else if (!capture_await(&music->capture, *count, problem)) {
        return FAIL(problem, "cannot listen to %s: %s", music->name, problem->text);
    }
    if (capture_read(&music->capture, music->values, *count) > 0) {
        music->gap_s = 0;
        return true;
    }
    music->gap_s += (double)*count / music->rate_hz;
    if (music->gap_s > MAX_GAP_S) {
        fill_with_silence(music, 0, *count);
    } else {
        *count = 0;
    }
    return true;
}

static bool read_input(music_t *music, size_t *count, problem_t *problem)
{
    if (music->file.file) {
        return read_file(music, *count, problem);
    }
    return read_live(music, count, problem);
}

static bool listen_to(music_t *music, size_t count, problem_t *problem)
{
    if (!ARRAY_RESERVE(music->values, music->value_capacity, count * music->channel_count) ||
        !ARRAY_RESERVE(music->stereo, music->stereo_capacity, count * STEREO)) {
        return out_of_memory(music->name, problem);
    }
    if (!read_input(music, &count, problem)) {
        return false;
    }
    xy_audio_to_stereo(music->values, music->channel_count, count, music->stereo);
    band_meter_add(&music->meter, music->stereo, count);
    return true;
}

bool music_advance(music_t *music, double step_s, music_levels_t *levels, problem_t *problem)
{
    assert(step_s >= 0 && step_s <= MAX_STEP_S);
    music->owed += step_s * music->rate_hz;
    const size_t count = (size_t)(music->owed + ROUNDING);
    music->owed -= (double)count;
    if (count > 0 && !listen_to(music, count, problem)) {
        return false;
    }
    *levels = band_meter_levels(&music->meter);
    return true;
}

void music_set_gain(music_t *music, float gain)
{
    music->to_speaker.stream.gain = gain;
}

void music_pass_over(music_t *music, bool passes_over)
{
    if (music) {
        music->to_speaker.passes_over = passes_over;
    }
}

double music_length_s(const music_t *music)
{
    return xy_audio_length_s(&music->file);
}

void music_rewind(music_t *music)
{
    if (!music->file.file) {
        return;
    }
    speaker_feed_clear(&music->to_speaker, &music->file);
    xy_audio_rewind(&music->file);
    music->meter = band_meter_make(music->rate_hz);
    music->owed = 0;
}

void music_close(music_t *music)
{
    if (!music) {
        return;
    }
    xy_audio_close(&music->file);
    capture_close(&music->capture);
    speaker_feed_free(&music->to_speaker);
    free(music->values);
    free(music->stereo);
    free(music->name);
    free(music);
}
