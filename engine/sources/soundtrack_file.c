#include "engine/sources/soundtrack_file.h"

#include <string.h>

#include "base/file_info.h"

enum { STEREO = 2, READ_VALUES = 4096 };

// After a seek, the meter and the resampler first hear this much of what comes before.
enum { RUN_UP = SOUND_TRACK_RATE_HZ / 4 };

static const double CUT_FADE_S = 0.005;
static const double JOIN_S = 0.002;     // a period this near to the file's length is meant to be it
static const double SHORTFALL_S = 0.25; // a compressed file may be a little wrong about its length

static bool out_of_memory(const soundtrack_file_t *file, problem_t *problem)
{
    return FAIL(problem, "out of memory for %s", file->path);
}

// A FLAC file that was written to a pipe does not tell its length.
static bool count_samples(soundtrack_file_t *file, problem_t *problem)
{
    xy_audio_t *audio = &file->audio;
    float values[READ_VALUES];
    while (xy_audio_read(audio, values, READ_VALUES / audio->channel_count, false) > 0) {
        if (!xy_audio_check_intact(audio, file->path, problem)) {
            return false;
        }
    }
    audio->length = audio->place;
    return audio->length > 0 || FAIL(problem, "%s holds no samples; export it again", file->path);
}

bool soundtrack_file_open(soundtrack_file_t *file, const char *path, problem_t *problem)
{
    *file = (soundtrack_file_t){ .path = path };
    if (file_info_of(path).kind == FILE_OTHER) {
        return FAIL(problem, "%s is a pipe or a device, and a soundtrack has to be a file", path);
    }
    if (!xy_audio_open_music(&file->audio, path, problem)) {
        return false;
    }
    if (xy_audio_length_s(&file->audio) == 0 && !count_samples(file, problem)) {
        return false;
    }
    if (!resampler_init(&file->resampler, file->audio.rate_hz, SOUND_TRACK_RATE_HZ, STEREO)) {
        return out_of_memory(file, problem);
    }
    return true;
}

void soundtrack_file_close(soundtrack_file_t *file)
{
    xy_audio_close(&file->audio);
    resampler_free(&file->resampler);
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

// Some formats, such as GSM, can only be read from the start.
static bool wind_to(soundtrack_file_t *file, int64_t place, problem_t *problem)
{
    xy_audio_t *audio = &file->audio;
    if (audio->place == place || xy_audio_seek(audio, place)) {
        return true;
    }
    const int64_t length = audio->length;
    xy_audio_t again;
    if (!xy_audio_open_music(&again, file->path, problem)) {
        return false;
    }
    xy_audio_close(audio);
    *audio = again;
    audio->length = length;
    while (audio->place < place) {
        float values[READ_VALUES];
        const int64_t count = least(place - audio->place, READ_VALUES / XY_AUDIO_MAX_CHANNELS);
        if (xy_audio_read(audio, values, (size_t)count, false) == 0) {
            break;
        }
    }
    return true;
}

// Reads a stretch that lies within the file.
static bool read_stretch(soundtrack_file_t *file, int64_t place, int64_t count, float *stereo,
                         problem_t *problem)
{
    xy_audio_t *audio = &file->audio;
    if (!wind_to(file, place, problem)) {
        return false;
    }
    float values[READ_VALUES];
    count = least(count, (int64_t)(READ_VALUES / audio->channel_count));
    const size_t got = xy_audio_read(audio, values, (size_t)count, false);
    xy_audio_to_stereo(values, audio->channel_count, got, stereo);
    if (!xy_audio_check_intact(audio, file->path, problem)) {
        return false;
    }
    if (got == (size_t)count) {
        return true;
    }
    if ((double)(audio->length - audio->place) > SHORTFALL_S * audio->rate_hz ||
        audio->place == 0) {
        return FAIL(problem, "%s breaks off at %.2f s; export it again", file->path,
                    (double)audio->place / audio->rate_hz);
    }
    audio->length = audio->place;
    return true;
}

// `place` is within a period.
static bool read_repeats(soundtrack_file_t *file, int64_t place, int64_t count, float *stereo,
                         problem_t *problem)
{
    const xy_audio_t *audio = &file->audio;
    memset(stereo, 0, (size_t)count * sizeof(float[STEREO]));
    for (int64_t done = 0; done < count;) {
        const int64_t from = file->loop.repeats ? (place + done) % audio->length : place + done;
        if (from >= audio->length) {
            break;
        }
        const int64_t part = least(count - done, audio->length - from);
        if (!read_stretch(file, from, part, stereo + done * STEREO, problem)) {
            return false;
        }
        done += audio->place > from ? audio->place - from : 0;
    }
    return true;
}

static int64_t period_start(const soundtrack_file_t *file, int64_t period)
{
    return llround((double)period * file->loop.period_s * file->audio.rate_hz);
}

// Where a period ends in the middle of the file, what was playing fades out under the new start.
static bool add_cut_end(soundtrack_file_t *file, int64_t cut_at, int64_t place, int64_t count,
                        float *stereo, problem_t *problem)
{
    const double rate_hz = file->audio.rate_hz;
    const int64_t fade = (int64_t)(CUT_FADE_S * rate_hz), past = cut_at % file->audio.length;
    const bool joins = (double)least(past, file->audio.length - past) < JOIN_S * rate_hz;
    count = least(count, fade - place);
    if (joins || count <= 0) {
        return true;
    }
    float old[READ_VALUES];
    if (!read_repeats(file, cut_at + place, count, old, problem)) {
        return false;
    }
    for (int64_t i = 0; i < count * STEREO; i++) {
        const int64_t left = fade - place - i / STEREO;
        stereo[i] += old[i] * (float)left / (float)fade;
    }
    return true;
}

// Gives the resampler up to `count` samples, without passing the end of a period.
static bool feed_resampler(soundtrack_file_t *file, int64_t count, problem_t *problem)
{
    int64_t period = 0;
    if (file->loop.period_s > 0) {
        period = (int64_t)((double)file->next / file->audio.rate_hz / file->loop.period_s);
        while (period_start(file, period + 1) <= file->next) {
            period++;
        }
        count = least(count, period_start(file, period + 1) - file->next);
    }
    count = least(count, READ_VALUES / STEREO);
    const int64_t start = least(period_start(file, period), file->next);
    const int64_t place = file->next - start;
    float stereo[READ_VALUES];
    if (!read_repeats(file, place, count, stereo, problem)) {
        return false;
    }
    if (period > 0 &&
        !add_cut_end(file, start - period_start(file, period - 1), place, count, stereo, problem)) {
        return false;
    }
    file->next += count;
    if (!resampler_write(&file->resampler, stereo, (size_t)count, STEREO)) {
        return out_of_memory(file, problem);
    }
    return true;
}

static bool read_samples(soundtrack_file_t *file, float *stereo, size_t count, problem_t *problem)
{
    size_t done = resampler_read(&file->resampler, stereo, count);
    while (done < count) {
        const size_t needed = resampler_needs(&file->resampler, count - done);
        if (!feed_resampler(file, needed > 0 ? (int64_t)needed : 1, problem)) {
            return false;
        }
        done += resampler_read(&file->resampler, stereo + done * STEREO, count - done);
    }
    return true;
}

bool soundtrack_file_read(soundtrack_file_t *file, soundtrack_block_t *block, problem_t *problem)
{
    if (!read_samples(file, block->stereo[0], SOUNDTRACK_BLOCK, problem)) {
        return false;
    }
    band_meter_add(&file->meter, block->stereo[0], SOUNDTRACK_BLOCK);
    block->levels = band_meter_levels(&file->meter);
    return true;
}

bool soundtrack_file_seek(soundtrack_file_t *file, soundtrack_loop_t loop, int64_t place,
                          problem_t *problem)
{
    // It starts where a sample of the file falls on one of the track's, as each whole second does.
    const int64_t rate_hz = file->audio.rate_hz;
    int64_t at = place > RUN_UP ? place - RUN_UP : 0;
    while (at * rate_hz % SOUND_TRACK_RATE_HZ != 0) {
        at--;
    }
    file->loop = loop;
    file->next = at * rate_hz / SOUND_TRACK_RATE_HZ;
    file->meter = band_meter_make(SOUND_TRACK_RATE_HZ);
    resampler_clear(&file->resampler);
    while (at < place) {
        float stereo[SOUNDTRACK_BLOCK * STEREO];
        const int64_t count = least(place - at, SOUNDTRACK_BLOCK);
        if (!read_samples(file, stereo, (size_t)count, problem)) {
            return false;
        }
        band_meter_add(&file->meter, stereo, (size_t)count);
        at += count;
    }
    return true;
}
