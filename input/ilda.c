#include "input/ilda.h"

#include <stdint.h>
#include <string.h>

#include "vector/ilda_palette.h"

enum { MAGIC_BYTES = 4, HEADER_BYTES = 32, SHORT_HEADER_BYTES = 16, RGB_BYTES = 3 };
enum { AT_FORMAT = 7, AT_SHORT_LENGTH = 8, AT_SHORT_COUNT = 12, AT_COUNT = 24, AT_PROJECTOR = 30 };
enum { FORMAT_PALETTE = 2, FORMAT_POINT_COLOURS = 3, STATUS_BLANKED = 0x40, PROJECTORS = 256 };

static const struct {
    size_t record_bytes, at_status;
    bool true_colour;
} LAYOUTS[] = {
    { 8, 6, false },         { 6, 4, false }, { RGB_BYTES, 0, false },
    { RGB_BYTES, 0, false }, { 10, 6, true }, { 8, 4, true },
};

typedef struct {
    unsigned format, projector;
    const uint8_t *records;
    size_t count;
} section_t;

typedef struct {
    const uint8_t *data;
    size_t size, at;
    section_t palettes[PROJECTORS];
    section_t point_colours; // format 3: for the next frame only
    display_list_t frame;
} ilda_reader_t;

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
static colour_t table_colour(const section_t *table, size_t index)
{
    if (index >= table->count) {
        return colour_grey(1);
    }
    const uint8_t *rgb = table->records + index * RGB_BYTES;
    return colour_from_bytes(rgb[0], rgb[1], rgb[2]);
}

static colour_t point_colour(const ilda_reader_t *reader, const section_t *frame, size_t index,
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
    const section_t *palette = &reader->palettes[frame->projector];
    return palette->count > 0 ? table_colour(palette, status[1]) : ilda_default_colour(status[1]);
}

static void read_moves(ilda_reader_t *reader, const section_t *frame)
{
    display_list_clear(&reader->frame);
    point_t last = { 0, 0 };
    for (size_t i = 0; i < frame->count; i++) {
        const uint8_t *record = frame->records + i * LAYOUTS[frame->format].record_bytes;
        const point_t at = { read_coordinate(record), read_coordinate(record + 2) };
        const pen_t pen = { .colour = point_colour(reader, frame, i,
                                                   record + LAYOUTS[frame->format].at_status) };
        display_list_add_line(&reader->frame, i > 0 ? last : at, at, pen);
        last = at;
    }
    reader->point_colours.count = 0;
}

// Blanked moves and dwell suited the author's projector; the planner makes its own.
static void keep_lit_path(display_list_t *moves)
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
            kept -= point_equal(before->from, before->to);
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

static bool read_section(ilda_reader_t *reader, section_t *section, problem_t *problem)
{
    const uint8_t *header = reader->data + reader->at;
    const size_t left = reader->size - reader->at;
    if (left < HEADER_BYTES) {
        return FAIL(problem, "the file is truncated in this header; copy or export it again");
    }
    *section = (section_t){ header[AT_FORMAT], header[AT_PROJECTOR], header + HEADER_BYTES,
                            read_u16(header + AT_COUNT) };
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

static bool take_section(ilda_reader_t *reader, bool all_moves, animation_t *animation,
                         problem_t *problem)
{
    section_t section;
    if (!read_section(reader, &section, problem)) {
        return false;
    }
    if (section.count == 0) {
        // The end header. Only another file, joined on directly, may follow it.
        reader->at = at_magic(reader) ? reader->at : reader->size;
        memset(reader->palettes, 0, sizeof reader->palettes);
    } else if (section.format == FORMAT_PALETTE) {
        reader->palettes[section.projector] = section;
    } else if (section.format == FORMAT_POINT_COLOURS) {
        reader->point_colours = section;
    } else {
        read_moves(reader, &section);
        if (!all_moves) {
            keep_lit_path(&reader->frame);
        }
        return animation_add_frame(animation, &reader->frame, problem);
    }
    return true;
}

static bool parse(bytes_t bytes, const char *name, bool all_moves, animation_t *animation,
                  problem_t *problem)
{
    ilda_reader_t reader = { .data = (const uint8_t *)bytes.data, .size = bytes.size };
    bool good =
        at_magic(&reader) ||
        FAIL(problem, "%s is not an ILDA file, which starts with \"ILDA\"; check its ending", name);
    while (good && find_section(&reader)) {
        const size_t start = reader.at;
        good = take_section(&reader, all_moves, animation, problem) ||
               FAIL(problem, "%s, byte %zu: %s", name, start, problem->text);
    }
    good =
        good && (animation->count > 0 || FAIL(problem, "%s has no frames; export it again", name));
    display_list_free(&reader.frame);
    if (!good) {
        animation_free(animation);
    }
    return good;
}

bool ilda_parse(bytes_t bytes, const char *name, animation_t *animation, problem_t *problem)
{
    return parse(bytes, name, false, animation, problem);
}

bool ilda_parse_moves(bytes_t bytes, const char *name, animation_t *animation, problem_t *problem)
{
    return parse(bytes, name, true, animation, problem);
}
