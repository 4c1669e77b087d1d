#include "input/vec.h"

#include <float.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"
#include "input/format.h"

enum { PLAIN_NUMBERS = 4, GREY_NUMBERS = 5, COLOURED_NUMBERS = 7 };

// A script's sum may come out a hair past 0 or 1.
static const double LEVEL_SLACK = 1e-3;

static bool read_number(const char *word, bool is_level, float *number, problem_t *problem)
{
    double value;
    if (!number_parse(word, &value, problem)) {
        return false;
    }
    if (is_level && (value < -LEVEL_SLACK || value > 1 + LEVEL_SLACK)) {
        return FAIL(problem, "%.40s is out of range: brightness and colours run from 0 to 1", word);
    }
    if (fabs(value) > FLT_MAX) {
        return FAIL(problem, "%.40s is too large: the screen runs from -1 to 1", word);
    }
    *number = is_level ? clampf((float)value, 0, 1) : (float)value;
    return true;
}

static bool frame_too_large(problem_t *problem)
{
    return FAIL(problem, "a frame may have at most %d segments; end each with a line \"frame\"",
                VEC_MAX_FRAME_SEGMENTS);
}

static bool read_segment(vec_reader_t *reader, const char *word, problem_t *problem)
{
    float n[COLOURED_NUMBERS] = { [PLAIN_NUMBERS] = 1 };
    size_t count = 0;
    for (; word; word = line_reader_word(&reader->lines), count++) {
        if (count < COLOURED_NUMBERS &&
            !read_number(word, count >= PLAIN_NUMBERS, &n[count], problem)) {
            return false;
        }
    }
    if (count != PLAIN_NUMBERS && count != GREY_NUMBERS && count != COLOURED_NUMBERS) {
        return FAIL(problem,
                    "a line is \"x0 y0 x1 y1\", then optionally a brightness or \"r g b\", "
                    "but this has %zu number%s",
                    count, count == 1 ? "" : "s");
    }
    // "0,5,0,1,1" is more likely four numbers on the screen than five with one far off it.
    if (reader->lines.bare_commas && count > PLAIN_NUMBERS && fmaxf(fmaxf(n[1], n[2]), n[3]) > 1) {
        return line_reader_doubt_commas(problem);
    }
    if (reader->frame.count == VEC_MAX_FRAME_SEGMENTS) {
        return frame_too_large(problem);
    }
    const pen_t pen = { .colour = count == COLOURED_NUMBERS ? (colour_t){ n[4], n[5], n[6] }
                                                            : colour_grey(n[4]),
                        .priority = (int16_t)reader->priority };
    display_list_add_line(&reader->frame, (point_t){ n[0], n[1] }, (point_t){ n[2], n[3] }, pen);
    if (reader->frame.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

// Acts on the word "priority".
static bool read_priority(vec_reader_t *reader, problem_t *problem)
{
    static const struct {
        const char *name;
        priority_t priority;
    } NAMED[] = { { "scenery", PRIORITY_SCENERY },
                  { "normal", PRIORITY_NORMAL },
                  { "essential", PRIORITY_VITAL } };
    const char *word = line_reader_word(&reader->lines);
    const bool has_more = line_reader_word(&reader->lines) != NULL;
    for (size_t i = 0; word && !has_more && i < COUNT_OF(NAMED); i++) {
        if (same_word(word, NAMED[i].name)) {
            reader->priority = NAMED[i].priority;
            return true;
        }
    }
    return FAIL(problem, "\"priority\" takes one word: scenery, normal or essential");
}

static bool read_line(vec_reader_t *reader, const char *word, problem_t *problem)
{
    if (word && same_word(word, "priority")) {
        return read_priority(reader, problem);
    }
    return read_segment(reader, word, problem);
}

// Acts on the word "frame".
static vec_event_t end_frame(vec_reader_t *reader, problem_t *problem)
{
    const bool was_spoiled = reader->spoiled;
    reader->delivered = true;
    reader->spoiled = false;
    reader->priority = PRIORITY_NORMAL;
    if (was_spoiled) {
        return VEC_HUNGRY;
    }
    if (line_reader_word(&reader->lines)) {
        problem_set(problem, "\"frame\" stands alone on its line; put a # before the rest");
        return VEC_BAD_LINE;
    }
    return VEC_FRAME;
}

// Acts on one line; VEC_HUNGRY means that it brought no news.
static vec_event_t take_line(vec_reader_t *reader, problem_t *problem)
{
    const bool is_text = line_reader_check(&reader->lines, problem);
    const char *word = NULL;
    if (is_text) {
        word = line_reader_word(&reader->lines);
    }
    if (word && same_word(word, "frame")) {
        return end_frame(reader, problem);
    }
    if (reader->spoiled) {
        return VEC_HUNGRY;
    }
    if (!is_text || !read_line(reader, word, problem)) {
        reader->spoiled = true;
        return VEC_BAD_LINE;
    }
    return VEC_HUNGRY;
}

vec_event_t vec_reader_next(vec_reader_t *reader, bytes_t *input, bool last, const char *name,
                            problem_t *problem)
{
    vec_event_t event = VEC_HUNGRY;
    while (event == VEC_HUNGRY) {
        if (reader->delivered) {
            display_list_clear(&reader->frame);
            reader->delivered = false;
        }
        if (!line_reader_next(&reader->lines, input, last)) {
            reader->delivered = last && !reader->spoiled && reader->frame.count > 0;
            return reader->delivered ? VEC_FRAME : VEC_HUNGRY;
        }
        event = take_line(reader, problem);
    }
    if (event == VEC_BAD_LINE) {
        line_reader_blame(&reader->lines, name, problem);
    }
    return event;
}

bool vec_reader_is_in_frame(const vec_reader_t *reader)
{
    return !reader->delivered && !reader->spoiled && reader->frame.count > 0;
}

void vec_reader_free(vec_reader_t *reader)
{
    display_list_free(&reader->frame);
    line_reader_free(&reader->lines);
    *reader = (vec_reader_t){ 0 };
}

// Counts lines without reading them. It stops at one that is plainly wrong, which the reader will
// explain.
static bool check_size(bytes_t text, const char *name, problem_t *problem)
{
    line_reader_t place = { 0 };
    size_t frames = 0, segments = 0, in_frame = 0;
    for (;;) {
        const char first = line_reader_skim(&text, &place.number);
        if (first == 'f' || first == 'F') {
            frames++;
            in_frame = 0;
        } else if (first != '\0' && strchr("+-.0123456789", first)) {
            segments++;
            in_frame++;
        } else if (first != 'p' && first != 'P') {
            break;
        }
        if (in_frame > VEC_MAX_FRAME_SEGMENTS) {
            frame_too_large(problem);
            return line_reader_blame(&place, name, problem);
        }
        if (!animation_check_size(frames + (in_frame > 0), segments, problem)) {
            return line_reader_blame(&place, name, problem);
        }
    }
    return true;
}

static bool read_frames(vec_reader_t *reader, bytes_t text, const char *name,
                        animation_t *animation, problem_t *problem)
{
    vec_event_t event;
    do {
        event = vec_reader_next(reader, &text, true, name, problem);
        if (event == VEC_BAD_LINE) {
            return false;
        }
        // Text without a segment or a "frame" is one empty picture.
        const bool has_frame = event == VEC_FRAME || animation->count == 0;
        if (has_frame && !animation_add_frame(animation, &reader->frame, problem)) {
            return line_reader_blame(&reader->lines, name, problem);
        }
    } while (event == VEC_FRAME);
    return true;
}

bool vec_parse(bytes_t text, const char *name, animation_t *animation, problem_t *problem)
{
    if (!check_size(text, name, problem)) {
        return false;
    }
    vec_reader_t reader = { 0 };
    const bool good = read_frames(&reader, text, name, animation, problem);
    vec_reader_free(&reader);
    if (!good) {
        animation_free(animation);
    }
    return good;
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    return vec_parse(file->bytes, file->path, &drawing->animation, problem);
}

const drawing_format_t VEC_FORMAT = {
    .endings = { ".vec" },
    .max_megabytes = VEC_MAX_MEGABYTES,
    .is_framed = true,
    .is_for_beams = true,
    .load = load,
};
