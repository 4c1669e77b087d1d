#include "input/xy_audio.h"

#include <errno.h>
#include <string.h>

#include "vector/laser/ready_made.h"

enum { Z_CHANNELS = 3, COLOUR_CHANNELS = 5 };

static bool check_format(const SF_INFO *info, const char *path, problem_t *problem)
{
    if (info->channels < 2 || info->channels > XY_AUDIO_MAX_CHANNELS) {
        return FAIL(problem,
                    "%s has %d channel%s; X-Y audio needs from 2 to %d, with X on the left and Y "
                    "on the right",
                    path, info->channels, info->channels == 1 ? "" : "s", XY_AUDIO_MAX_CHANNELS);
    }
    if (info->samplerate < XY_AUDIO_MIN_RATE_HZ || info->samplerate > XY_AUDIO_MAX_RATE_HZ) {
        return FAIL(problem, "%s has a rate of %d Hz; resample it to between %d and %d Hz", path,
                    info->samplerate, XY_AUDIO_MIN_RATE_HZ, XY_AUDIO_MAX_RATE_HZ);
    }
    return info->frames > 0 || FAIL(problem, "%s holds no samples; export it again", path);
}

bool xy_audio_open(xy_audio_t *audio, const char *path, problem_t *problem)
{
    SF_INFO info = { 0 };
    *audio = (xy_audio_t){ .file = sf_open(path, SFM_READ, &info) };
    if (!audio->file) {
        const int cause = errno;
        return sf_error(NULL) == SF_ERR_SYSTEM
                   ? FAIL(problem, "cannot read %s: %s; check the path", path, strerror(cause))
                   : FAIL(problem,
                          "cannot read %s as audio: %s Export it as WAV or FLAC, or a drawing as "
                          ".svg, .ild, .obj or .vec",
                          path, sf_strerror(NULL));
    }
    if (!check_format(&info, path, problem)) {
        xy_audio_close(audio);
        return false;
    }
    audio->rate_hz = (uint32_t)info.samplerate;
    audio->channel_count = (size_t)info.channels;
    audio->length = info.frames;
    return true;
}

void xy_audio_close(xy_audio_t *audio)
{
    if (audio->file) {
        sf_close(audio->file);
    }
    *audio = (xy_audio_t){ 0 };
}

static bool seek(xy_audio_t *audio, int64_t place)
{
    const bool moved = sf_seek(audio->file, place, SEEK_SET) == place;
    audio->place = moved ? place : audio->place;
    return moved;
}

size_t xy_audio_read(xy_audio_t *audio, float *values, size_t count, bool loop)
{
    size_t done = 0;
    while (done < count) {
        const sf_count_t got = sf_readf_float(audio->file, values + done * audio->channel_count,
                                              (sf_count_t)(count - done));
        done += (size_t)got;
        audio->place += got;
        if (xy_audio_damage(audio) || (got == 0 && !(loop && audio->place > 0 && seek(audio, 0)))) {
            break;
        }
    }
    return done;
}

const char *xy_audio_damage(const xy_audio_t *audio)
{
    return sf_error(audio->file) == SF_ERR_NO_ERROR ? NULL : sf_strerror(audio->file);
}

void xy_audio_skip(xy_audio_t *audio, double by_s)
{
    const int64_t place = audio->place + llround(by_s * audio->rate_hz);
    seek(audio, place < 0 ? 0 : place < audio->length ? place : audio->length - 1);
}

static bool has_z_input(const rig_t *rig)
{
    bool found = false;
    for (size_t i = 0; i < rig->channel_count; i++) {
        found |= rig->channels[i].signal == SIGNAL_Z;
    }
    return found;
}

void xy_audio_to_beam(const rig_t *rig, const float *values, size_t channel_count, size_t count,
                      beam_sample_t *samples)
{
    // Elsewhere a third channel may be anything: some programs put depth there.
    const bool has_z = channel_count >= Z_CHANNELS && has_z_input(rig);
    const bool has_colour = channel_count >= COLOUR_CHANNELS && rig_blanks(rig);
    for (size_t i = 0; i < count; i++, values += channel_count) {
        point_t at = { values[0], values[1] };
        colour_t colour = colour_grey(has_z ? clampf(values[2], 0, 1) : 1);
        if (has_colour) {
            colour = (colour_t){ clampf(values[2], 0, 1), clampf(values[3], 0, 1),
                                 clampf(values[4], 0, 1) };
        }
        if (rig->kind == RIG_LASER) {
            // The guard blanks what is off the field or not finite, so it has to see that.
            ready_made_fit(rig, &at, &colour);
        } else {
            at = (point_t){ isnan(at.x) ? 0 : clampf(at.x, -1, 1),
                            isnan(at.y) ? 0 : clampf(at.y, -1, 1) };
            colour = rig->kind == RIG_SCOPE ? colour_grey(colour_brightness(colour)) : colour;
        }
        samples[i] = (beam_sample_t){ at, colour };
    }
}
