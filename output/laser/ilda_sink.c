// Writes each refresh as an ILDA frame. Every header holds the number of frames and the palette
// comes first, but the file may be a pipe, so the points wait in a temporary file until the end.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "output/laser/wire.h"
#include "output/sink.h"
#include "output/staged_file.h"
#include "vector/ilda_palette.h"

enum { INDEXED_3D = 0, INDEXED_2D = 1, PALETTE = 2, TRUE_COLOUR_3D = 4, TRUE_COLOUR_2D = 5 };
enum { HEADER_BYTES = 32, FORMAT_AT = 7, NAMES_AT = 8, COUNT_AT = 24, MAX_RECORD_BYTES = 10 };
enum { LAST_POINT = 0x80, BLANKED = 0x40, MAX_POINTS = UINT16_MAX, MAX_FRAMES = UINT16_MAX };

typedef struct {
    colour_t hue; // at full saturation and power
    float saturation;
} tint_t;

typedef struct {
    FILE *file, *spool;
    const char *path;
    int format;
    size_t frame_count, record_bytes;
    uint16_t point_counts[MAX_FRAMES];
    tint_t tints[ILDA_DEFAULT_COLOURS];
    float levels[ILDA_DEFAULT_COLOURS]; // the brightest use of each
    uint8_t records[MAX_POINTS * MAX_RECORD_BYTES];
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
        return put_u8(at, lit ? choose_index(ilda, colour) : 0);
    }
    at = put_u8(put_u8(at, wire_level8(colour.b)), wire_level8(colour.g));
    return put_u8(at, wire_level8(colour.r));
}

static bool spool_failed(const ilda_sink_t *ilda, problem_t *problem)
{
    return FAIL(problem, "cannot keep the points for %s in a temporary file: %s; check /tmp",
                ilda->path, strerror(errno));
}

static bool spool_frame(ilda_sink_t *ilda, const beam_sample_t *samples, size_t count,
                        problem_t *problem)
{
    if (ilda->frame_count == MAX_FRAMES) {
        return FAIL(problem,
                    "%s would have more than %d frames, the most that an ILDA file holds; use "
                    "fewer --seconds or a lower --refresh",
                    ilda->path, MAX_FRAMES);
    }
    uint8_t *at = ilda->records;
    for (size_t i = 0; i < count; i++) {
        at = put_record(ilda, at, &samples[i], i + 1 == count);
    }
    ilda->record_bytes = (size_t)(at - ilda->records) / count;
    ilda->point_counts[ilda->frame_count++] = (uint16_t)count;
    return fwrite(ilda->records, ilda->record_bytes, count, ilda->spool) == count ||
           spool_failed(ilda, problem);
}

// A frame without points would end the file.
static bool spool_empty_frame(ilda_sink_t *ilda, problem_t *problem)
{
    const beam_sample_t dark = { 0 };
    return spool_frame(ilda, &dark, 1, problem);
}

static bool ilda_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    ilda_sink_t *ilda = self;
    bool spooled = frame->count > 0 || spool_empty_frame(ilda, problem);
    for (size_t done = 0; spooled && done < frame->count; done += MAX_POINTS) {
        const size_t left = frame->count - done;
        spooled = spool_frame(ilda, frame->samples + done, left < MAX_POINTS ? left : MAX_POINTS,
                              problem);
    }
    return spooled;
}

static void write_header(FILE *file, int format, size_t count, size_t number, size_t total)
{
    uint8_t header[HEADER_BYTES] = "ILDA";
    header[FORMAT_AT] = (uint8_t)format;
    snprintf((char *)header + NAMES_AT, COUNT_AT - NAMES_AT + 1, "%08ubeamcade", (uint16_t)number);
    put_be16(put_be16(put_be16(header + COUNT_AT, (unsigned)count), (unsigned)number),
             (unsigned)total);
    fwrite(header, 1, sizeof header, file);
}

// The default colours, each dimmed to its brightest use. A player that reads the palette keeps to
// the power cap, and one that ignores it still gets the right hues.
static void write_palette(const ilda_sink_t *ilda)
{
    write_header(ilda->file, PALETTE, ILDA_DEFAULT_COLOURS, 0, 0);
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        const colour_t colour = colour_scale(ilda_default_colour(i), ilda->levels[i]);
        const uint8_t rgb[] = { wire_level8(colour.r), wire_level8(colour.g),
                                wire_level8(colour.b) };
        fwrite(rgb, 1, sizeof rgb, ilda->file);
    }
}

static bool write_file(ilda_sink_t *ilda, problem_t *problem)
{
    if (fseek(ilda->spool, 0, SEEK_SET) != 0) {
        return spool_failed(ilda, problem);
    }
    if (is_indexed(ilda->format)) {
        write_palette(ilda);
    }
    for (size_t i = 0; i < ilda->frame_count && !ferror(ilda->file); i++) {
        const size_t count = ilda->point_counts[i];
        if (fread(ilda->records, ilda->record_bytes, count, ilda->spool) != count) {
            return spool_failed(ilda, problem);
        }
        write_header(ilda->file, ilda->format, count, i, ilda->frame_count);
        fwrite(ilda->records, ilda->record_bytes, count, ilda->file);
    }
    write_header(ilda->file, ilda->format, 0, 0, ilda->frame_count);
    return (fflush(ilda->file) == 0 && !ferror(ilda->file)) || write_failed(problem, ilda->path);
}

static bool ilda_close(void *self, problem_t *problem)
{
    ilda_sink_t *ilda = self;
    const bool written =
        (ilda->frame_count > 0 || spool_empty_frame(ilda, problem)) && write_file(ilda, problem);
    fclose(ilda->spool);
    free(ilda);
    return written;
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
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        ilda->tints[i] = tint_of(ilda_default_colour(i));
    }
    ilda->spool = tmpfile();
    if (!ilda->spool) {
        spool_failed(ilda, problem);
        free(ilda);
        return false;
    }
    *sink = (sink_t){ &OPS, ilda };
    return true;
}
