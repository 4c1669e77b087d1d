#include "input/ilda.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/format.h"
#include "vector/ilda_palette.h"

enum { MAGIC_BYTES = 4, HEADER_BYTES = 32, SHORT_HEADER_BYTES = 16, RGB_BYTES = 3 };
enum { AT_FORMAT = 7, AT_SHORT_LENGTH = 8, AT_SHORT_COUNT = 12, AT_COUNT = 24, AT_PROJECTOR = 30 };
enum { FORMAT_PALETTE = 2, FORMAT_POINT_COLOURS = 3, STATUS_BLANKED = 0x40, PROJECTORS = 256 };
enum { AT_NAME = 8, AT_COMPANY = 16, NAME_BYTES = 8 };

// LaserBoy's default palette has black here, and its fonts move with it and without the blank bit.
enum { BLANKING_INDEX = 64 };

static const struct {
    size_t record_bytes, at_status;
    bool true_colour;
} LAYOUTS[] = {
    { 8, 6, false },         { 6, 4, false }, { RGB_BYTES, 0, false },
    { RGB_BYTES, 0, false }, { 10, 6, true }, { 8, 4, true },
};

typedef struct {
    unsigned format, projector;
    const uint8_t *header, *records;
    size_t count;
} ilda_section_t;

typedef struct {
    const uint8_t *data;
    size_t size, at;
    size_t section_at; // where the last section began
    ilda_options_t options;
    ilda_section_t palettes[PROJECTORS];
    ilda_section_t point_colours; // format 3: for the next frame only
    display_list_t frame;
} ilda_reader_t;

typedef enum { NEXT_FRAME, NEXT_END, NEXT_FAILED } ilda_next_t;

typedef struct {
    size_t frames, points;
    bool recorded; // beamcade wrote one of the frames
} ilda_contents_t;

static size_t read_u16(const uint8_t *bytes)
{
    return (size_t)bytes[0] << 8 | bytes[1];
}

static size_t read_u32(const uint8_t *bytes)
{
    return read_u16(bytes) << 16 | read_u16(bytes + 2);
}

static float read_coordinate(const uint8_t *bytes)
{
    const long value = (long)(read_u16(bytes) ^ 0x8000) - 0x8000;
    return clampf((float)value / INT16_MAX, -1, 1);
}

static colour_t colour_from_bytes(uint8_t r, uint8_t g, uint8_t b)
{
    return (colour_t){ (float)r / UINT8_MAX, (float)g / UINT8_MAX, (float)b / UINT8_MAX };
}

// White past the end of the table, so that the point still shows.
static colour_t table_colour(const ilda_section_t *table, size_t index)
{
    if (index >= table->count) {
        return colour_grey(1);
    }
    const uint8_t *rgb = table->records + index * RGB_BYTES;
    return colour_from_bytes(rgb[0], rgb[1], rgb[2]);
}

static colour_t point_colour(const ilda_reader_t *reader, const ilda_section_t *frame, size_t index,
                             const uint8_t *status)
{
    if (*status & STATUS_BLANKED) {
        return colour_grey(0);
    }
    if (LAYOUTS[frame->format].true_colour) {
        return colour_from_bytes(status[3], status[2], status[1]);
    }
    if (index < reader->point_colours.count) {
        return table_colour(&reader->point_colours, index);
    }
    const ilda_section_t *palette = &reader->palettes[frame->projector];
    if (palette->count > 0) {
        return table_colour(palette, status[1]);
    }
    return status[1] == BLANKING_INDEX ? colour_grey(0) : ilda_default_colour(status[1]);
}

static bool read_moves(ilda_reader_t *reader, const ilda_section_t *frame)
{
    display_list_t *moves = &reader->frame;
    if (!ARRAY_RESERVE(moves->segments, moves->capacity, frame->count)) {
        return false;
    }
    point_t last = { 0, 0 };
    for (size_t i = 0; i < frame->count; i++) {
        const uint8_t *record = frame->records + i * LAYOUTS[frame->format].record_bytes;
        const point_t at = { read_coordinate(record), read_coordinate(record + 2) };
        const pen_t pen = { .colour = point_colour(reader, frame, i,
                                                   record + LAYOUTS[frame->format].at_status) };
        moves->segments[i] = (segment_t){ i > 0 ? last : at, at, pen };
        last = at;
    }
    moves->count = frame->count;
    reader->point_colours.count = 0;
    return true;
}

// Blanked moves and dwell suited the author's projector; the planner makes its own.
static void keep_lit_moves(display_list_t *moves)
{
    size_t kept = 0;
    bool in_run = false;
    for (size_t i = 0; i < moves->count; i++) {
        const segment_t move = moves->segments[i];
        const bool lit = colour_is_lit(move.pen.colour);
        if (lit && !in_run) {
            moves->segments[kept++] = move;
        } else if (lit && !point_equal(move.from, move.to)) {
            const segment_t *before = &moves->segments[kept - 1];
            if (point_equal(before->from, before->to)) {
                kept--;
            }
            moves->segments[kept++] = move;
        }
        in_run = lit;
    }
    moves->count = kept;
}

static bool at_magic(const ilda_reader_t *reader)
{
    return reader->size - reader->at >= MAGIC_BYTES &&
           memcmp(reader->data + reader->at, "ILDA", MAGIC_BYTES) == 0;
}

// Passes over any junk. False at the end of the file.
static bool find_section(ilda_reader_t *reader)
{
    while (reader->at < reader->size && !at_magic(reader)) {
        reader->at++;
    }
    return reader->at < reader->size;
}

static bool read_section(ilda_reader_t *reader, ilda_section_t *section, problem_t *problem)
{
    const uint8_t *header = reader->data + reader->at;
    const size_t left = reader->size - reader->at;
    if (left < HEADER_BYTES) {
        return FAIL(problem, "the file is truncated in this header; copy or export it again");
    }
    *section = (ilda_section_t){ header[AT_FORMAT], header[AT_PROJECTOR], header,
                                 header + HEADER_BYTES, read_u16(header + AT_COUNT) };
    // Format 3 was never approved, and one of its two layouts has a header of its own.
    const size_t short_count = read_u32(header + AT_SHORT_COUNT);
    if (section->format == FORMAT_POINT_COLOURS && short_count > 0 && short_count <= UINT16_MAX &&
        read_u32(header + AT_SHORT_LENGTH) == sizeof(uint32_t) + RGB_BYTES * short_count) {
        section->records = header + SHORT_HEADER_BYTES;
        section->count = short_count;
    }
    size_t bytes = (size_t)(section->records - header);
    if (section->count > 0) {
        if (section->format >= COUNT_OF(LAYOUTS)) {
            return FAIL(problem, "ILDA format %u is unknown; export as format 0, 1, 4 or 5",
                        section->format);
        }
        bytes += section->count * LAYOUTS[section->format].record_bytes;
    }
    if (bytes > left) {
        return FAIL(problem,
                    "the file is truncated: this section needs %zu bytes and has %zu; "
                    "copy or export it again",
                    bytes, left);
    }
    reader->at += bytes;
    return true;
}

// Takes in the colour tables on the way to the next frame.
static ilda_next_t next_frame(ilda_reader_t *reader, ilda_section_t *section, problem_t *problem)
{
    while (find_section(reader)) {
        reader->section_at = reader->at;
        if (!read_section(reader, section, problem)) {
            return NEXT_FAILED;
        }
        if (section->count == 0) {
            // The end header. Only another file, joined on directly, may follow it.
            if (!at_magic(reader)) {
                reader->at = reader->size;
            }
            memset(reader->palettes, 0, sizeof reader->palettes);
        } else if (section->format == FORMAT_PALETTE) {
            reader->palettes[section->projector] = *section;
        } else if (section->format == FORMAT_POINT_COLOURS) {
            reader->point_colours = *section;
        } else {
            return NEXT_FRAME;
        }
    }
    return NEXT_END;
}

static void rewind_reader(ilda_reader_t *reader)
{
    *reader = (ilda_reader_t){ .data = reader->data,
                               .size = reader->size,
                               .options = reader->options,
                               .frame = reader->frame };
}

// Leaves its segments in the reader.
static bool read_frame(ilda_reader_t *reader, const ilda_section_t *frame, problem_t *problem)
{
    if (!read_moves(reader, frame)) {
        return FAIL(problem, "out of memory");
    }
    if (!reader->options.all_moves) {
        keep_lit_moves(&reader->frame);
    }
    return true;
}

// The points a second of a frame that beamcade wrote, which is named like "30000/s" or with eight
// digits. 0 for any other.
static uint32_t recorded_rate_hz(const ilda_reader_t *reader, const ilda_section_t *frame)
{
    if (memcmp(frame->header + AT_COMPANY, "beamcade", NAME_BYTES) != 0) {
        return 0;
    }
    char name[NAME_BYTES + 1] = "";
    memcpy(name, frame->header + AT_NAME, NAME_BYTES);
    const size_t digits = strspn(name, "0123456789");
    if (digits == NAME_BYTES) {
        return reader->options.rate_hz > 0 ? reader->options.rate_hz : ILDA_USUAL_RATE_HZ;
    }
    return digits > 0 && name[digits] == '/' ? (uint32_t)strtoul(name, NULL, 10) : 0;
}

// From the headers alone.
static bool survey(ilda_reader_t *reader, ilda_contents_t *contents, problem_t *problem)
{
    ilda_section_t frame;
    for (;;) {
        const ilda_next_t next = next_frame(reader, &frame, problem);
        if (next != NEXT_FRAME) {
            return next == NEXT_END;
        }
        contents->frames++;
        contents->points += frame.count;
        contents->recorded |= recorded_rate_hz(reader, &frame) > 0;
        const size_t segments = reader->options.all_moves ? contents->points : 0;
        if (!animation_check_size(contents->frames, segments, problem)) {
            return false;
        }
    }
}

// How many of the points make segments shows only when they are read, but none need be kept.
static bool check_segment_count(ilda_reader_t *reader, problem_t *problem)
{
    rewind_reader(reader);
    size_t segments = 0;
    ilda_section_t frame;
    while (next_frame(reader, &frame, problem) == NEXT_FRAME) {
        if (!read_frame(reader, &frame, problem)) {
            return false;
        }
        segments += reader->frame.count;
        if (!animation_check_size(0, segments, problem)) {
            return false;
        }
    }
    return true;
}

static bool make_room(animation_t *animation, const ilda_contents_t *contents)
{
    if (!ARRAY_RESERVE(animation->frames, animation->capacity, contents->frames)) {
        return false;
    }
    if (contents->recorded) {
        animation->ends_s = calloc(contents->frames, sizeof *animation->ends_s);
    }
    return !contents->recorded || animation->ends_s != NULL;
}

static bool read_frames(ilda_reader_t *reader, animation_t *animation, problem_t *problem)
{
    rewind_reader(reader);
    double time_s = 0;
    ilda_section_t frame;
    while (next_frame(reader, &frame, problem) == NEXT_FRAME) {
        if (!read_frame(reader, &frame, problem) ||
            !animation_add_frame(animation, &reader->frame, problem)) {
            return false;
        }
        if (animation->ends_s) {
            const uint32_t rate_hz = recorded_rate_hz(reader, &frame);
            time_s += rate_hz > 0 ? (double)frame.count / rate_hz : 1 / ANIMATION_USUAL_FPS;
            animation->ends_s[animation->count - 1] = time_s;
        }
    }
    return true;
}

static bool read_file(ilda_reader_t *reader, animation_t *animation, problem_t *problem)
{
    ilda_contents_t contents = { 0 };
    if (!survey(reader, &contents, problem)) {
        return false;
    }
    if (contents.points > ANIMATION_MAX_SEGMENTS && !check_segment_count(reader, problem)) {
        return false;
    }
    if (!make_room(animation, &contents)) {
        return FAIL(problem, "out of memory");
    }
    return read_frames(reader, animation, problem);
}

bool ilda_parse(bytes_t bytes, const char *name, ilda_options_t options, animation_t *animation,
                problem_t *problem)
{
    ilda_reader_t reader = { .data = (const uint8_t *)bytes.data,
                             .size = bytes.size,
                             .options = options };
    if (!at_magic(&reader)) {
        return FAIL(problem, "%s is not an ILDA file, which starts with \"ILDA\"; check its ending",
                    name);
    }
    const bool read = read_file(&reader, animation, problem);
    display_list_free(&reader.frame);
    if (!read) {
        animation_free(animation);
        return FAIL(problem, "%s, byte %zu: %s", name, reader.section_at, problem->text);
    }
    if (animation->count == 0) {
        return FAIL(problem, "%s has no frames; export it again", name);
    }
    return true;
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    const rig_t *rig = &file->options->rig;
    const uint32_t rate_hz = rig_traits(rig)->has_point_rate ? rig->rate_hz : 0;
    const ilda_options_t options = { .all_moves = file->options->raw, .rate_hz = rate_hz };
    return ilda_parse(file->bytes, file->path, options, &drawing->animation, problem);
}

const drawing_format_t ILDA_FORMAT = {
    .endings = { ".ild", ".ilda" },
    .max_megabytes = ILDA_MAX_MEGABYTES,
    .can_be_raw = true,
    .is_for_beams = true,
    .load = load,
};
