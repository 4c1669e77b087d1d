// A clip as MP4: the emulator's picture and the run's sound, encoded by the ffmpeg program.
#include <stdlib.h>

#include "base/program.h"
#include "base/staged_file.h"
#include "output/avi_stream.h"
#include "output/video_frames.h"

static const double POLL_S = 0.05;
// Without its index a clip is of no use, so a live run gives ffmpeg this long to write that.
static const double LAST_CHANCE_S = 5;

typedef struct {
    video_frames_t frames;
    program_t ffmpeg;
    FILE *file;
    const _Atomic pipe_urgency_t *urgency;
    double last_chance_s; // that is left
    bool live, has_begun, failed;
} clip_sink_t;

// After one poll in which ffmpeg did nothing.
static bool keeps_waiting(clip_sink_t *clip, problem_t *problem)
{
    if (*clip->urgency != PIPE_OVERDUE) {
        return true;
    }
    if (!clip->live) {
        return FAIL(problem, "%s was given up with the run", clip->frames.name);
    }
    clip->last_chance_s -= POLL_S;
    if (clip->last_chance_s < 0) {
        return FAIL(problem, "cannot write %s: ffmpeg did not finish in time", clip->frames.name);
    }
    return true;
}

static bool await_ffmpeg(clip_sink_t *clip, problem_t *problem)
{
    program_end_input(&clip->ffmpeg);
    while (!program_await(&clip->ffmpeg, POLL_S)) {
        if (!keeps_waiting(clip, problem)) {
            return false;
        }
    }
    if (!program_succeeded(&clip->ffmpeg, problem)) {
        return FAIL(problem, "cannot write %s: ffmpeg %s", clip->frames.name, problem->text);
    }
    return true;
}

static bool send_bytes(clip_sink_t *clip, const void *data, size_t size, problem_t *problem)
{
    for (size_t done = 0; done < size;) {
        size_t sent;
        if (!program_send(&clip->ffmpeg, (const uint8_t *)data + done, size - done, POLL_S,
                          &sent)) {
            if (await_ffmpeg(clip, problem)) {
                problem_set(problem, "cannot write %s: ffmpeg ended early", clip->frames.name);
            }
            return false;
        }
        if (sent == 0 && !keeps_waiting(clip, problem)) {
            return false;
        }
        done += sent;
    }
    return true;
}

static bool send_chunk(clip_sink_t *clip, avi_chunk_t kind, const void *data, size_t size,
                       problem_t *problem)
{
    uint8_t header[AVI_CHUNK_HEADER_BYTES];
    avi_put_chunk_header(header, kind, size);
    if (!send_bytes(clip, header, sizeof header, problem)) {
        return false;
    }
    return send_bytes(clip, data, size, problem);
}

static bool send_planes(void *self, const uint8_t *planes, size_t bytes, problem_t *problem)
{
    return send_chunk(self, AVI_PICTURE, planes, bytes, problem);
}

static bool clip_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    clip_sink_t *clip = self;
    if (frame->sound_count > 0) {
        const size_t bytes = frame->sound_count * sizeof(float[2]);
        clip->failed = !send_chunk(clip, AVI_SOUND, frame->sound, bytes, problem);
    }
    if (!clip->failed && frame->count > 0) {
        clip->has_begun = true;
        clip->failed = !video_frames_add(&clip->frames, frame, problem);
    }
    return !clip->failed;
}

static void clip_free(clip_sink_t *clip)
{
    program_stop(&clip->ffmpeg);
    video_frames_free(&clip->frames);
    free(clip);
}

static bool finish(clip_sink_t *clip, problem_t *problem)
{
    if (!video_frames_end(&clip->frames, problem) || !await_ffmpeg(clip, problem)) {
        return false;
    }
    if (fseeko(clip->file, 0, SEEK_END) != 0 || ftello(clip->file) <= 0) {
        return FAIL(problem, "cannot write %s: ffmpeg wrote nothing", clip->frames.name);
    }
    return true;
}

static bool clip_close(void *self, problem_t *problem)
{
    clip_sink_t *clip = self;
    FILE *file = clip->file;
    const bool is_wanted = !clip->failed && clip->has_begun;
    const bool finished = is_wanted && finish(clip, problem);
    clip_free(clip);
    if (!finished) {
        stream_cut_back(file, 0);
    }
    return finished || !is_wanted;
}

// ffmpeg is never told the file's name, so that no name can pass for an option or an address.
static bool start_ffmpeg(clip_sink_t *clip, problem_t *problem)
{
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-f", "avi", "-i", PROGRAM_INPUT,
        "-c:v", "libx264", "-preset", clip->live ? "ultrafast" : "veryfast", "-crf", "18",
        "-pix_fmt", "yuv420p", "-color_range", "tv", "-colorspace", "bt709",
        "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-chroma_sample_location", "center",
        "-c:a", "aac", "-b:a", "192k",
        "-fflags", "+bitexact", "-movflags", "+faststart", "-f", "mp4", "-y", PROGRAM_OUTPUT, NULL,
    };
    // clang-format on
    if (!program_start(&clip->ffmpeg, arguments, clip->file, problem)) {
        return FAIL(problem, "cannot write %s: %s; install ffmpeg, or write a .y4m file",
                    clip->frames.name, problem->text);
    }
    if (clip->live) {
        program_give_way(&clip->ffmpeg);
    }
    return true;
}

static bool start(clip_sink_t *clip, sink_desc_t desc, problem_t *problem)
{
    view_desc_t *view = &desc.view;
    if (view->width_px % 2 != 0 || view->height_px % 2 != 0) {
        view->width_px += view->width_px % 2;
        view->height_px += view->height_px % 2;
        report(&desc.reporter, "%s will be %dx%d, since players need even sides", desc.name,
               view->width_px, view->height_px);
    }
    if (!video_frames_init(&clip->frames, &desc, problem) || !start_ffmpeg(clip, problem)) {
        return false;
    }
    const avi_format_t format = { .width_px = (uint32_t)view->width_px,
                                  .height_px = (uint32_t)view->height_px,
                                  .fps_numerator = (uint32_t)clip->frames.rate.numerator,
                                  .fps_denominator = (uint32_t)clip->frames.rate.denominator,
                                  .sound_rate_hz = desc.has_sound ? SOUND_TRACK_RATE_HZ : 0 };
    uint8_t header[AVI_HEADER_MAX_BYTES];
    return send_bytes(clip, header, avi_put_header(header, &format), problem);
}

bool clip_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t OPS = { .write = clip_write, .close = clip_close };
    if (!stream_is_file(desc->file)) {
        return FAIL(problem,
                    "cannot write %s: MP4 cannot go into a pipe or a device; write to an ordinary "
                    "file, or use --out video",
                    desc->name);
    }
    clip_sink_t *clip = calloc(1, sizeof *clip);
    if (!clip) {
        return FAIL(problem, "not enough memory to write %s", desc->name);
    }
    clip->frames.name = desc->name;
    clip->frames.matrix = MATRIX_BT709;
    clip->frames.emit = send_planes;
    clip->frames.context = clip;
    clip->file = desc->file;
    clip->urgency = desc->urgency;
    clip->live = desc->live;
    clip->last_chance_s = LAST_CHANCE_S;
    if (!start(clip, *desc, problem)) {
        clip_free(clip);
        return false;
    }
    *sink = (sink_t){ &OPS, clip };
    return true;
}
