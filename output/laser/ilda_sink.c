// Writes each refresh as an ILDA frame. Every header holds the number of frames and the palette
// comes first, so both are filled in at the end. For a pipe that is done in a temporary file.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/staged_file.h"
#include "output/laser/wire.h"
#include "output/sink.h"
#include "vector/ilda_palette.h"

enum { INDEXED_3D = 0, INDEXED_2D = 1, PALETTE = 2, TRUE_COLOUR_3D = 4, TRUE_COLOUR_2D = 5 };
enum { HEADER_BYTES = 32, FORMAT_AT = 7, NAME_AT = 8, COMPANY_AT = 16, COUNT_AT = 24 };
enum { MAX_RECORD_BYTES = 10, PALETTE_BYTES = HEADER_BYTES + 3 * ILDA_DEFAULT_COLOURS };
enum { LAST_POINT = 0x80, BLANKED = 0x40, MAX_POINTS = UINT16_MAX };

typedef struct {
    colour_t hue; // at full saturation and power
    float saturation;
} tint_t;

typedef struct {
    FILE *file;
    FILE *spool; // NULL if the file itself can be written in any order
    int fd;      // of whichever is written
    off_t end;   // of the last whole frame
    const char *path;
    int format;
    uint32_t rate_hz;
    float fixed_refresh_hz; // 0 if the refresh goes with the picture
    reporter_t reporter;
    const _Atomic pipe_urgency_t *urgency; // may be NULL
    size_t frame_count, record_bytes;
    uint16_t point_counts[ILDA_SINK_MAX_FRAMES];
    tint_t tints[ILDA_DEFAULT_COLOURS];
    float levels[ILDA_DEFAULT_COLOURS]; // the brightest use of each
    uint8_t bytes[HEADER_BYTES + MAX_POINTS * MAX_RECORD_BYTES + HEADER_BYTES];
} ilda_sink_t;

static bool is_indexed(int format)
{
    return format == INDEXED_3D || format == INDEXED_2D;
}

// A colour too dim for eight bits is raised to their first step, so that its line is not lost.
static colour_t visible(colour_t colour)
{
    const float least = 1.0f / UINT8_MAX, brightness = colour_brightness(colour);
    return brightness > 0 && brightness < least ? colour_scale(colour, least / brightness) : colour;
}

static tint_t tint_of(colour_t colour)
{
    const float high = colour_brightness(colour), low = fminf(colour.r, fminf(colour.g, colour.b));
    const colour_t excess = { colour.r - low, colour.g - low, colour.b - low };
    return high > low ? (tint_t){ colour_scale(excess, 1 / (high - low)), 1 - low / high }
                      : (tint_t){ 0 };
}

// Brightness plays no part, since every default colour is at full power. Hue counts for more than
// saturation: pale blue should become blue or white, not violet.
static float tint_error(tint_t a, tint_t b)
{
    const float hue_weight = 4 * a.saturation * b.saturation, paler = a.saturation - b.saturation;
    const float red = a.hue.r - b.hue.r, green = a.hue.g - b.hue.g, blue = a.hue.b - b.hue.b;
    return hue_weight * (red * red + green * green + blue * blue) + paler * paler;
}

static uint8_t choose_index(ilda_sink_t *ilda, colour_t colour)
{
    const tint_t tint = tint_of(colour);
    size_t best = 0;
    float least_error = INFINITY;
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        const float error = tint_error(tint, ilda->tints[i]);
        if (error < least_error) {
            least_error = error;
            best = i;
        }
    }
    ilda->levels[best] = fmaxf(ilda->levels[best], colour_brightness(colour));
    return (uint8_t)best;
}

static uint8_t *put_record(ilda_sink_t *ilda, uint8_t *at, const beam_sample_t *sample, bool last)
{
    const colour_t colour = visible(sample->colour);
    const bool lit = colour_is_lit(colour);
    at = put_be16(put_be16(at, wire_position(sample->at.x)), wire_position(sample->at.y));
    if (ilda->format == INDEXED_3D || ilda->format == TRUE_COLOUR_3D) {
        at = put_be16(at, 0);
    }
    at = put_u8(at, (last ? LAST_POINT : 0U) | (lit ? 0U : BLANKED));
    if (is_indexed(ilda->format)) {
        if (!lit) {
            return put_u8(at, 0);
        }
        return put_u8(at, choose_index(ilda, colour));
    }
    at = put_u8(put_u8(at, wire_level8(colour.b)), wire_level8(colour.g));
    return put_u8(at, wire_level8(colour.r));
}

static bool storage_failed(const ilda_sink_t *ilda, problem_t *problem)
{
    if (!ilda->spool) {
        return write_failed(problem, ilda->path);
    }
    return FAIL(problem, "cannot keep the points for %s in a temporary file: %s; check /tmp",
                ilda->path, strerror(errno));
}

// A short write is followed by another, which tells the cause.
static bool store(const ilda_sink_t *ilda, const uint8_t *bytes, size_t size, off_t place)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = pwrite(ilda->fd, bytes + done, size - done, place + (off_t)done);
        if (written <= 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

// The format has no field for the rate, so each frame is named for it, as in "30000/s".
static uint8_t *put_header(const ilda_sink_t *ilda, uint8_t *at, int format, size_t count,
                           size_t number)
{
    uint8_t header[HEADER_BYTES] = "ILDA";
    char name[16] = "";
    header[FORMAT_AT] = (uint8_t)format;
    snprintf(name, sizeof name, "%u/s", ilda->rate_hz);
    memcpy(header + NAME_AT, name, COMPANY_AT - NAME_AT);
    snprintf((char *)header + COMPANY_AT, COUNT_AT - COMPANY_AT + 1, "beamcade");
    const size_t total = format == PALETTE ? 0 : ilda->frame_count;
    put_be16(put_be16(put_be16(header + COUNT_AT, (unsigned)count), (unsigned)number),
             (unsigned)total);
    memcpy(at, header, HEADER_BYTES);
    return at + HEADER_BYTES;
}

static bool add_frame(ilda_sink_t *ilda, const beam_sample_t *samples, size_t count,
                      problem_t *problem)
{
    if (ilda->frame_count == ILDA_SINK_MAX_FRAMES) {
        return FAIL(problem,
                    "%s would have more than %d frames, the most that an ILDA file holds; use "
                    "fewer --seconds or a lower --refresh",
                    ilda->path, ILDA_SINK_MAX_FRAMES);
    }
    uint8_t *const records = put_header(ilda, ilda->bytes, ilda->format, count, ilda->frame_count);
    uint8_t *at = records;
    for (size_t i = 0; i < count; i++) {
        at = put_record(ilda, at, &samples[i], i + 1 == count);
    }
    // The header that ends the file goes behind each frame, so that a full disk has room for it.
    const size_t size = (size_t)(at - ilda->bytes);
    put_header(ilda, at, ilda->format, 0, 0);
    if (!store(ilda, ilda->bytes, size + HEADER_BYTES, ilda->end)) {
        return storage_failed(ilda, problem);
    }
    ilda->end += (off_t)size;
    ilda->record_bytes = (size_t)(at - records) / count;
    ilda->point_counts[ilda->frame_count] = (uint16_t)count;
    ilda->frame_count++;
    return true;
}

// A frame without points would end the file.
static bool add_empty_frame(ilda_sink_t *ilda, problem_t *problem)
{
    const beam_sample_t dark = { 0 };
    return add_frame(ilda, &dark, 1, problem);
}

static bool ilda_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    ilda_sink_t *ilda = self;
    // A player that steps frames would show a part of a picture.
    if (frame->cut_short && ilda->fixed_refresh_hz > 0 && ilda->frame_count > 0) {
        return true;
    }
    if (frame->count == 0) {
        return add_empty_frame(ilda, problem);
    }
    for (size_t done = 0; done < frame->count; done += MAX_POINTS) {
        const size_t left = frame->count - done;
        if (!add_frame(ilda, frame->samples + done, left < MAX_POINTS ? left : MAX_POINTS,
                       problem)) {
            return false;
        }
    }
    return true;
}

// The default colours, each dimmed to its brightest use. A player that reads the palette keeps to
// the power cap, and one that ignores it still gets the right hues.
static bool store_palette(ilda_sink_t *ilda)
{
    uint8_t *at = put_header(ilda, ilda->bytes, PALETTE, ILDA_DEFAULT_COLOURS, 0);
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        const colour_t colour = colour_scale(ilda_default_colour(i), ilda->levels[i]);
        at = put_u8(put_u8(at, wire_level8(colour.r)), wire_level8(colour.g));
        at = put_u8(at, wire_level8(colour.b));
    }
    return store(ilda, ilda->bytes, PALETTE_BYTES, 0);
}

static off_t first_frame_place(const ilda_sink_t *ilda)
{
    return is_indexed(ilda->format) ? PALETTE_BYTES : 0;
}

static bool store_headers(ilda_sink_t *ilda)
{
    if (ftruncate(ilda->fd, ilda->end + HEADER_BYTES) != 0) {
        return false;
    }
    off_t place = first_frame_place(ilda);
    for (size_t i = 0; i < ilda->frame_count; i++) {
        put_header(ilda, ilda->bytes, ilda->format, ilda->point_counts[i], i);
        if (!store(ilda, ilda->bytes, HEADER_BYTES, place)) {
            return false;
        }
        place += (off_t)(HEADER_BYTES + ilda->point_counts[i] * ilda->record_bytes);
    }
    put_header(ilda, ilda->bytes, ilda->format, 0, 0);
    if (!store(ilda, ilda->bytes, HEADER_BYTES, place)) {
        return false;
    }
    if (is_indexed(ilda->format)) {
        return store_palette(ilda);
    }
    return true;
}

static bool copy_spool(ilda_sink_t *ilda, problem_t *problem)
{
    while (!feof(ilda->spool) && !ferror(ilda->file)) {
        const size_t size = fread(ilda->bytes, 1, sizeof ilda->bytes, ilda->spool);
        if (ferror(ilda->spool)) {
            return storage_failed(ilda, problem);
        }
        fwrite(ilda->bytes, 1, size, ilda->file);
    }
    if (fflush(ilda->file) != 0 || ferror(ilda->file)) {
        return write_failed(problem, ilda->path);
    }
    return true;
}

static bool finish(ilda_sink_t *ilda, problem_t *problem)
{
    if (ilda->frame_count == 0 && !add_empty_frame(ilda, problem)) {
        return false;
    }
    if (!store_headers(ilda)) {
        return storage_failed(ilda, problem);
    }
    if (ilda->spool) {
        return copy_spool(ilda, problem);
    }
    return true;
}

// It goes by what was written, since ready-made samples keep their own frames at any refresh.
static void report_how_to_play(const ilda_sink_t *ilda)
{
    double fewest = MAX_POINTS, most = 0;
    for (size_t i = 0; i < ilda->frame_count; i++) {
        fewest = fmin(fewest, ilda->point_counts[i]);
        most = fmax(most, ilda->point_counts[i]);
    }
    problem_t frames;
    problem_set(&frames, "%s has %zu frames of %.0f", ilda->path, ilda->frame_count, fewest);
    if (most > fewest) {
        problem_set(&frames, "%s to %.0f", frames.text, most);
    }
    const double hz = ilda->fixed_refresh_hz;
    if (hz > 0 && fewest > ilda->rate_hz / hz - 1 && most < ilda->rate_hz / hz + 1) {
        report(&ilda->reporter, "%s points; play it at %g frames and %u points a second",
               frames.text, hz, ilda->rate_hz);
    } else {
        report(&ilda->reporter, "%s points; play it at %u points a second, each frame once%s",
               frames.text, ilda->rate_hz,
               hz > 0 ? "" : ", or export it with --fps N for a steady N frames a second");
    }
}

static bool ilda_close(void *self, problem_t *problem)
{
    ilda_sink_t *ilda = self;
    const bool written = finish(ilda, problem);
    const bool is_given_up = ilda->urgency && *ilda->urgency == PIPE_OVERDUE;
    if (written && !is_given_up && ilda->frame_count > 1) {
        report_how_to_play(ilda);
    }
    if (ilda->spool) {
        fclose(ilda->spool);
    }
    free(ilda);
    return written;
}

static bool choose_storage(ilda_sink_t *ilda, problem_t *problem)
{
    ilda->fd = fileno(ilda->file);
    if (stream_is_file(ilda->file)) {
        return true;
    }
    ilda->spool = tmpfile();
    if (!ilda->spool) {
        return FAIL(problem, "cannot make a temporary file for %s: %s; check /tmp", ilda->path,
                    strerror(errno));
    }
    ilda->fd = fileno(ilda->spool);
    return true;
}

bool ilda_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t OPS = { .write = ilda_write, .close = ilda_close };
    const int format = desc->ilda_format;
    if (!is_indexed(format) && format != TRUE_COLOUR_3D && format != TRUE_COLOUR_2D) {
        return FAIL(problem, "ILDA format %d holds no frames; choose 0, 1, 4 or 5", format);
    }
    ilda_sink_t *ilda = calloc(1, sizeof *ilda);
    if (!ilda) {
        return FAIL(problem, "out of memory");
    }
    ilda->file = desc->file;
    ilda->path = desc->name;
    ilda->format = format;
    ilda->rate_hz = desc->rig->rate_hz;
    if (desc->rig->refresh_min_hz == desc->rig->refresh_max_hz) {
        ilda->fixed_refresh_hz = desc->rig->refresh_min_hz;
    }
    ilda->reporter = desc->reporter;
    ilda->urgency = desc->urgency;
    ilda->end = first_frame_place(ilda);
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        ilda->tints[i] = tint_of(ilda_default_colour(i));
    }
    if (!choose_storage(ilda, problem)) {
        free(ilda);
        return false;
    }
    *sink = (sink_t){ &OPS, ilda };
    return true;
}

// The refresh rate may go with the picture.
bool ilda_check_length(const sink_desc_t *desc, double seconds, problem_t *problem)
{
    const double most_s = ILDA_SINK_MAX_FRAMES / (double)desc->rig->refresh_min_hz;
    const double least_s = ILDA_SINK_MAX_FRAMES / (double)desc->rig->refresh_max_hz;
    if (seconds > most_s) {
        return FAIL(problem,
                    "cannot write %.0f s to %s: an ILDA file holds %d frames, which is at most "
                    "%.0f s at %g frames a second; lower --seconds or --refresh, or export a show "
                    "in parts with --seek",
                    seconds, desc->name, ILDA_SINK_MAX_FRAMES, floor(most_s),
                    desc->rig->refresh_min_hz);
    }
    if (seconds > least_s) {
        report(&desc->reporter,
               "warning: %s holds %d frames, which a light picture fills in %.0f s; with "
               "--refresh %g all of it fits",
               desc->name, ILDA_SINK_MAX_FRAMES, floor(least_s), desc->rig->refresh_min_hz);
    }
    return true;
}

double ilda_bytes_per_s(const sink_desc_t *desc)
{
    enum { LEAST_RECORD_BYTES = 6 };
    return (double)desc->rig->rate_hz * LEAST_RECORD_BYTES;
}
