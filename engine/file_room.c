#include "engine/file_room.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "base/paths.h"

static bool fits_format(const sink_spec_t *spec, const rig_t *rig, double seconds,
                        const reporter_t *reporter, problem_t *problem)
{
    if (spec->kind == SINK_WAV && seconds > wav_max_s(rig)) {
        return FAIL(problem,
                    "cannot write %.0f s to %s: a WAV file holds 4 GB, which is %.0f s of this "
                    "signal; lower --seconds or --rate",
                    seconds, spec->name, floor(wav_max_s(rig)));
    }
    if (spec->kind != SINK_ILDA) {
        return true;
    }
    // The refresh rate goes with the picture.
    const double most_s = ILDA_SINK_MAX_FRAMES / (double)rig->refresh_min_hz;
    const double least_s = ILDA_SINK_MAX_FRAMES / (double)rig->refresh_max_hz;
    if (seconds > most_s) {
        return FAIL(
            problem,
            "cannot write %.0f s to %s: an ILDA file holds %d frames, which is at most %.0f s "
            "on this rig; lower --seconds or --refresh",
            seconds, spec->name, ILDA_SINK_MAX_FRAMES, floor(most_s));
    }
    if (seconds > least_s) {
        report(reporter,
               "warning: %s holds %d frames, which a light picture fills in %.0f s; with "
               "--refresh %g all of it fits",
               spec->name, ILDA_SINK_MAX_FRAMES, floor(least_s), rig->refresh_min_hz);
    }
    return true;
}

// At least this much; 0 for a PNG, and for a .vec file, whose size goes with the picture.
static double bytes_per_s(const sink_spec_t *spec, const rig_t *rig, const options_t *options)
{
    enum { ILDA_POINT_BYTES = 6 };
    if (spec->kind == SINK_WAV) {
        return (double)rig->rate_hz * (double)rig->channel_count * sizeof(float);
    }
    if (spec->kind == SINK_ILDA) {
        return (double)rig->rate_hz * ILDA_POINT_BYTES;
    }
    if (spec->open == video_sink_open) {
        return 1.5 * options->view.width_px * options->view.height_px * options->video_fps;
    }
    return 0;
}

// Infinite for a pipe or a device, and wherever the system does not tell.
static double free_bytes(const char *path)
{
    char folder[PATH_MAX];
    problem_t too_long;
    struct stat info;
    struct statvfs disk;
    const bool exists = stat(path, &info) == 0;
    if (strcmp(path, "-") == 0 || (exists && !S_ISREG(info.st_mode)) ||
        !path_beside(path, ".", folder, &too_long)) {
        return INFINITY;
    }
    if (statvfs(exists ? path : folder, &disk) != 0 || disk.f_blocks == 0) {
        return INFINITY;
    }
    return (double)disk.f_bfree * (double)disk.f_frsize;
}

bool check_file_room(const output_t *output, const options_t *options, double seconds, bool live,
                     const reporter_t *reporter, problem_t *problem)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        const sink_spec_t *spec = &output->sinks[i];
        if (!fits_format(spec, &output->rig, seconds, reporter, problem)) {
            return false;
        }
        const double needed = seconds * bytes_per_s(spec, &output->rig, options);
        const double available = needed > 0 ? free_bytes(spec->name) : 0;
        if (needed <= available) {
            continue;
        }
        problem_set(problem, "%s needs %.1f MB for %g s, and its disk has %.1f MB free", spec->name,
                    needed / 1e6, seconds, available / 1e6);
        if (!live) {
            return FAIL(problem, "%s; free some space or write elsewhere", problem->text);
        }
        report(reporter, "warning: %s", problem->text);
    }
    return true;
}
