// The device's signal as a float32 WAV file.
#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>

#include "base/staged_file.h"
#include "output/sink.h"

// RIFF counts bytes in 32 bits, the header's among them.
static const uint64_t MAX_DATA_BYTES = UINT32_MAX - 1024;

typedef struct {
    rig_t rig;
    const char *path;
    SNDFILE *file;
    uint64_t samples;
    float channels[]; // one frame, encoded
} wav_sink_t;

static bool library_failed(problem_t *problem, const char *path, int code)
{
    if (errno == ENOSPC || errno == EDQUOT || code == SF_ERR_SYSTEM) {
        return write_failed(problem, path);
    }
    return FAIL(problem, "cannot write %s: %s Write to an ordinary file", path,
                sf_error_number(code));
}

static double wav_max_s(const rig_t *rig)
{
    return (double)MAX_DATA_BYTES / (double)(rig->channel_count * sizeof(float)) / rig->rate_hz;
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    wav_sink_t *wav = self;
    const size_t sample_bytes = wav->rig.channel_count * sizeof(float);
    if ((wav->samples + frame->count) * sample_bytes > MAX_DATA_BYTES) {
        return FAIL(problem,
                    "cannot write %s: a WAV file holds 4 GB, which is %.0f s of this signal; "
                    "lower --seconds or --rate",
                    wav->path, floor(wav_max_s(&wav->rig)));
    }
    rig_encode(&wav->rig, frame->samples, frame->count, wav->channels);
    const sf_count_t count = (sf_count_t)frame->count;
    errno = 0;
    if (sf_writef_float(wav->file, wav->channels, count) == count) {
        wav->samples += frame->count;
        return true;
    }
    library_failed(problem, wav->path, sf_error(wav->file));
    sf_count_t whole = (sf_count_t)wav->samples;
    sf_command(wav->file, SFC_FILE_TRUNCATE, &whole, sizeof whole);
    return false;
}

static bool close_file(void *self, problem_t *problem)
{
    wav_sink_t *wav = self;
    errno = 0;
    const int code = sf_close(wav->file);
    if (code != SF_ERR_NO_ERROR) {
        library_failed(problem, wav->path, code);
    }
    free(wav);
    return code == SF_ERR_NO_ERROR;
}

static void adjust(void *self, const rig_t *rig)
{
    wav_sink_t *wav = self;
    wav->rig = *rig;
}

// SFM_WRITE adds a PEAK chunk, which holds the time and so makes every file different. Turning that
// off afterwards leaves padding that some readers complain of. SFM_RDWR needs a real file.
static int mode_for(FILE *file)
{
    return stream_is_file(file) ? SFM_RDWR : SFM_WRITE;
}

bool wav_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t OPS = { .write = write_frame, .close = close_file, .adjust = adjust };
    const rig_t *rig = desc->rig;
    if (fileno(desc->file) < 0) {
        return FAIL(problem,
                    "cannot write %s: WAV cannot go into a pipe; write to an ordinary file",
                    desc->name);
    }
    wav_sink_t *wav =
        malloc(sizeof *wav + rig_max_frame_samples(rig) * rig->channel_count * sizeof(float));
    if (!wav) {
        return FAIL(problem, "out of memory for %s", desc->name);
    }
    SF_INFO format = { .samplerate = (int)rig->rate_hz,
                       .channels = (int)rig->channel_count,
                       .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    *wav = (wav_sink_t){ .rig = *rig, .path = desc->name };
    errno = 0;
    wav->file = sf_open_fd(fileno(desc->file), mode_for(desc->file), &format, SF_FALSE);
    if (!wav->file) {
        library_failed(problem, desc->name, sf_error(NULL));
        free(wav);
        return false;
    }
    *sink = (sink_t){ &OPS, wav };
    return true;
}

bool wav_check_length(const sink_desc_t *desc, double seconds, problem_t *problem)
{
    if (seconds > wav_max_s(desc->rig)) {
        return FAIL(problem,
                    "cannot write %.0f s to %s: a WAV file holds 4 GB, which is %.0f s of this "
                    "signal; lower --seconds or --rate",
                    seconds, desc->name, floor(wav_max_s(desc->rig)));
    }
    return true;
}

double wav_bytes_per_s(const sink_desc_t *desc)
{
    return (double)desc->rig->rate_hz * (double)desc->rig->channel_count * sizeof(float);
}
