#include "input/xy_audio.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "input/endings.h"
#include "vector/geometry.h"

enum { DEPTH_CHANNEL = 2, DEPTH_SURVEY_S = 2, DEPTH_BLOCK = 64, DEPTH_LEVELS = 32 };

typedef enum { USE_AS_PICTURE, USE_AS_MUSIC } use_t;

static bool check_format(const SF_INFO *info, const char *path, use_t use, problem_t *problem)
{
    if (use == USE_AS_MUSIC && info->channels > XY_AUDIO_MAX_CHANNELS) {
        return FAIL(problem, "%s has %d channels; mix it down to stereo", path, info->channels);
    }
    if (use == USE_AS_PICTURE && (info->channels < 2 || info->channels > XY_AUDIO_MAX_CHANNELS)) {
        return FAIL(problem,
                    "%s has %d channel%s; X-Y audio needs from 2 to %d, with X on the left and Y "
                    "on the right",
                    path, info->channels, info->channels == 1 ? "" : "s", XY_AUDIO_MAX_CHANNELS);
    }
    if (info->samplerate < XY_AUDIO_MIN_RATE_HZ || info->samplerate > XY_AUDIO_MAX_RATE_HZ) {
        return FAIL(problem, "%s has a rate of %d Hz; resample it to between %d and %d Hz", path,
                    info->samplerate, XY_AUDIO_MIN_RATE_HZ, XY_AUDIO_MAX_RATE_HZ);
    }
    if (info->frames <= 0) {
        return FAIL(problem, "%s holds no samples; export it again", path);
    }
    return true;
}

static bool explain_refusal(const char *path, use_t use, problem_t *problem)
{
    const int cause = errno, error = sf_error(NULL);
    struct stat status;
    const bool folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (folder) {
        return FAIL(problem, "%s is a folder; name a sound file in it", path);
    }
    if (error == SF_ERR_SYSTEM) {
        return FAIL(problem, "cannot read %s: %s; check the path", path, strerror(cause));
    }
    if (use == USE_AS_PICTURE && error == SF_ERR_UNRECOGNISED_FORMAT && !ending_is_audio(path)) {
        ending_refuse(path, problem);
        return false;
    }
    return FAIL(problem, "cannot read %s as audio: %s Export it as WAV or FLAC", path,
                sf_strerror(NULL));
}

static bool open_file(xy_audio_t *audio, const char *path, use_t use, problem_t *problem)
{
    SF_INFO info = { 0 };
    *audio = (xy_audio_t){ .file = sf_open(path, SFM_READ, &info) };
    if (!audio->file) {
        return explain_refusal(path, use, problem);
    }
    if (!check_format(&info, path, use, problem)) {
        xy_audio_close(audio);
        return false;
    }
    audio->rate_hz = (uint32_t)info.samplerate;
    audio->channel_count = (size_t)info.channels;
    audio->length = info.frames;
    audio->seekable = info.seekable != 0;
    return true;
}

bool xy_audio_open(xy_audio_t *audio, const char *path, problem_t *problem)
{
    return open_file(audio, path, USE_AS_PICTURE, problem);
}

bool xy_audio_open_music(xy_audio_t *audio, const char *path, problem_t *problem)
{
    return open_file(audio, path, USE_AS_MUSIC, problem);
}

void xy_audio_close(xy_audio_t *audio)
{
    if (audio->file) {
        sf_close(audio->file);
    }
    *audio = (xy_audio_t){ 0 };
}

bool xy_audio_seek(xy_audio_t *audio, int64_t place)
{
    if (sf_seek(audio->file, place, SEEK_SET) != place) {
        return false;
    }
    audio->place = place;
    return true;
}

static bool is_damaged(const xy_audio_t *audio)
{
    return sf_error(audio->file) != SF_ERR_NO_ERROR;
}

size_t xy_audio_read(xy_audio_t *audio, float *values, size_t count, bool loop)
{
    size_t done = 0;
    while (done < count) {
        const sf_count_t got = sf_readf_float(audio->file, values + done * audio->channel_count,
                                              (sf_count_t)(count - done));
        done += (size_t)got;
        audio->place += got;
        if (is_damaged(audio)) {
            break;
        }
        if (got > 0) {
            continue;
        }
        if (!loop || audio->place == 0) {
            break;
        }
        if (!xy_audio_seek(audio, 0)) {
            break;
        }
    }
    return done;
}

bool xy_audio_check_intact(const xy_audio_t *audio, const char *name, problem_t *problem)
{
    if (is_damaged(audio)) {
        return FAIL(problem, "%s is damaged at %.2f s: %s Export it again", name,
                    (double)audio->place / audio->rate_hz, sf_strerror(audio->file));
    }
    return true;
}

void xy_audio_to_stereo(const float *values, size_t channel_count, size_t count, float *stereo)
{
    const size_t right = channel_count > 1 ? 1 : 0;
    for (size_t i = 0; i < count; i++) {
        stereo[2 * i] = values[i * channel_count];
        stereo[2 * i + 1] = values[i * channel_count + right];
    }
}

double xy_audio_length_s(const xy_audio_t *audio)
{
    // A FLAC file that was written to a pipe does not tell its length.
    const bool known = audio->file && audio->length < SF_COUNT_MAX;
    return known ? (double)audio->length / audio->rate_hz : 0;
}

// `counts` are those of the levels from -1 to 1. Depth spends a fifth of its time or more on each
// side of zero, and no more than half of the time below zero at any one level.
static bool swings_freely(const size_t counts[DEPTH_LEVELS + 1], size_t total)
{
    size_t below = 0, above = 0, commonest = 0;
    for (size_t i = 0; i < DEPTH_LEVELS / 2; i++) {
        below += counts[i];
        above += counts[DEPTH_LEVELS - i];
        commonest = counts[i] > commonest ? counts[i] : commonest;
    }
    return 5 * below > total && 5 * above > total && 2 * commonest <= below;
}

bool xy_audio_has_depth(xy_audio_t *audio)
{
    if (audio->channel_count <= DEPTH_CHANNEL || !audio->seekable) {
        return false;
    }
    float values[DEPTH_BLOCK * XY_AUDIO_MAX_CHANNELS];
    size_t counts[DEPTH_LEVELS + 1] = { 0 }, total = 0, count = DEPTH_BLOCK;
    while (count == DEPTH_BLOCK && total < DEPTH_SURVEY_S * audio->rate_hz) {
        count = xy_audio_read(audio, values, DEPTH_BLOCK, false);
        for (size_t i = 0; i < count; i++) {
            const float value = clampf(values[i * audio->channel_count + DEPTH_CHANNEL], -1, 1);
            counts[lroundf((value + 1) * DEPTH_LEVELS / 2)]++;
        }
        total += count;
    }
    xy_audio_rewind(audio);
    return swings_freely(counts, total);
}

void xy_audio_rewind(xy_audio_t *audio)
{
    xy_audio_seek(audio, 0);
}

void xy_audio_skip(xy_audio_t *audio, double by_s)
{
    int64_t place = audio->place + llround(by_s * audio->rate_hz);
    if (place < 0) {
        place = 0;
    } else if (place >= audio->length) {
        place = audio->length - 1;
    }
    xy_audio_seek(audio, place);
}
