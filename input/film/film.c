#include "input/film/film.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/animation.h"
#include "vector/box.h"

enum { HEADER_MAX_BYTES = 128, FILTER_MAX_BYTES = 384, MAX_ARGUMENTS = 48 };

static const double POLL_S = 0.05, PATIENCE_S = 30;
// Encoders pad the sound a little. If it outlasts the pictures by more, the last one stays.
static const double PADDING_S = 0.5;

// Some containers cannot find the key frame before a time, so decoding starts this much earlier.
static const double RUN_UP_S = 2;

// In some containers the clock starts with the first stream that is used, so each ffmpeg uses both.
#define SAME_CLOCK "-map", "0:V:0", "-map", "0:a:0?", "-c", "copy", "-f", "null", "-"

static double first_frame_s(const film_t *film)
{
    return (double)film->desc.first_frame / film->desc.facts.fps;
}

static double seek_s(const film_t *film)
{
    return fmax(0, floor(first_frame_s(film) - RUN_UP_S));
}

// `output` is ffmpeg's arguments for its first output, up to a NULL.
static bool start(const film_t *film, program_t *ffmpeg, const char *const *output,
                  problem_t *problem)
{
    const program_file_t input = program_file(film->desc.path);
    char seek[32];
    snprintf(seek, sizeof seek, "%.0f", seek_s(film));
    const char *const *const groups[] = {
        (const char *[]){ "ffmpeg", "-nostdin", "-loglevel", "error", FILM_INPUT_LIMITS, NULL },
        (const char *[]){ seek_s(film) > 0 ? "-noaccurate_seek" : NULL, "-ss", seek, NULL },
        (const char *[]){ "-i", input.text, NULL },
        output,
        (const char *[]){ SAME_CLOCK, NULL },
    };
    const char *arguments[MAX_ARGUMENTS] = { 0 };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const char *const *word = groups[i]; *word; word++) {
            arguments[count++] = *word;
        }
    }
    if (!program_start(ffmpeg, arguments, NULL, problem)) {
        return FAIL(problem, "cannot read %s: %s; install ffmpeg", film->desc.path, problem->text);
    }
    if (film->desc.gives_way) {
        program_give_way(ffmpeg);
    }
    return true;
}

// They come upright, with square pixels and at a steady rate, and each has a header with its size.
static bool start_pictures(film_t *film, problem_t *problem)
{
    char filter[FILTER_MAX_BYTES];
    snprintf(filter, sizeof filter,
             "setpts=PTS+round(%.0f/TB),fps=%.9g:start_time=%.6f,setpts=PTS-STARTPTS,"
             "scale=w='ceil(min(iw*sar,%d*min(1,dar)))':h='ceil(min(ih,%d/max(1,dar)))':"
             "flags=area+accurate_rnd+bitexact,format=rgba",
             seek_s(film), film->desc.facts.fps, first_frame_s(film), TRACE_FILM_SIDE_PX,
             TRACE_FILM_SIDE_PX);
    // clang-format off
    const char *const output[] = {
        "-map", "0:V:0", "-vf", filter, "-c:v", "pam", "-threads", "1", "-f", "image2pipe", "pipe:1",
        NULL,
    };
    // clang-format on
    return start(film, &film->pictures, output, problem);
}

// Sound that starts late or has gaps is filled up with silence.
static bool start_sound(film_t *film, problem_t *problem)
{
    char filter[FILTER_MAX_BYTES];
    snprintf(filter, sizeof filter,
             "aresample=%d:async=1:min_hard_comp=0.02:first_pts=0,atrim=start_sample=%.0f,"
             "asetpts=PTS-STARTPTS",
             FILM_SOUND_RATE_HZ, (first_frame_s(film) - seek_s(film)) * FILM_SOUND_RATE_HZ);
    // clang-format off
    const char *const output[] = {
        "-map", "0:a:0", "-af", filter, "-ac", "2", "-f", "f32le", "pipe:1", NULL,
    };
    // clang-format on
    return start(film, &film->sound, output, problem);
}

static bool out_of_memory(const film_t *film, problem_t *problem)
{
    return FAIL(problem, "out of memory for %s", film->desc.path);
}

bool film_open(film_t *film, const film_desc_t *desc, problem_t *problem)
{
    // Rounding may add a pixel.
    const size_t pixels = (size_t)(TRACE_FILM_SIDE_PX + 1) * (TRACE_FILM_SIDE_PX + 1);
    const size_t samples = (size_t)(FILM_SOUND_RATE_HZ / desc->facts.fps) + 2;
    *film = (film_t){ .desc = *desc, .frames = desc->first_frame };
    film->tracer = tracer_open((trace_options_t){ .mode = desc->mode, .is_film = true });
    film->bitmap.pixels = malloc(pixels * sizeof(rgba_t));
    film->traced.pixels = malloc(pixels * sizeof(rgba_t));
    film->stereo = malloc(samples * sizeof(float[FILM_SOUND_CHANNELS]));
    if (!film->tracer || !film->bitmap.pixels || !film->traced.pixels || !film->stereo) {
        return out_of_memory(film, problem);
    }
    if (desc->wants_sound && desc->facts.has_sound && !start_sound(film, problem)) {
        return false;
    }
    return start_pictures(film, problem);
}

// Gives FILM_FRAME if all `size` bytes came, and FILM_END if the program had no more.
static film_step_t receive(const film_t *film, program_t *ffmpeg, void *data, size_t size,
                           problem_t *problem)
{
    double waited_s = 0;
    for (size_t done = 0, got; done < size; done += got) {
        if (!program_receive(ffmpeg, (char *)data + done, size - done, POLL_S, &got)) {
            return FILM_END;
        }
        waited_s = got > 0 ? 0 : waited_s + POLL_S;
        if (got == 0 && film->desc.quit && *film->desc.quit) {
            problem_set(problem, "%s was given up with the run", film->desc.path);
            return FILM_FAILED;
        }
        if (waited_s > PATIENCE_S) {
            problem_set(problem, "cannot read %s: ffmpeg gave nothing for %.0f s", film->desc.path,
                        PATIENCE_S);
            return FILM_FAILED;
        }
    }
    return FILM_FRAME;
}

static size_t side_in(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    const unsigned long side = found ? strtoul(found + strlen(key), NULL, 10) : 0;
    return side <= TRACE_FILM_SIDE_PX + 1 ? side : 0;
}

static film_step_t receive_picture(film_t *film, problem_t *problem)
{
    char header[HEADER_MAX_BYTES] = "";
    for (size_t i = 0; i + 1 < sizeof header && !strstr(header, "ENDHDR\n"); i++) {
        const film_step_t step = receive(film, &film->pictures, header + i, 1, problem);
        if (step != FILM_FRAME) {
            return step;
        }
    }
    bitmap_t *bitmap = &film->bitmap;
    bitmap->width = side_in(header, "WIDTH ");
    bitmap->height = side_in(header, "HEIGHT ");
    const size_t bytes = bitmap->width * bitmap->height * sizeof(rgba_t);
    if (bytes == 0) {
        problem_set(problem,
                    "cannot read %s: ffmpeg gave no picture of the size that was asked for",
                    film->desc.path);
        return FILM_FAILED;
    }
    return receive(film, &film->pictures, bitmap->pixels, bytes, problem);
}

// ffmpeg goes on past damage, and only complains of it. It may also complain of where a seek
// landed.
static bool ended_well(const film_t *film, program_t *ffmpeg, problem_t *problem)
{
    problem_set(problem, "did not end");
    const bool succeeded = program_await(ffmpeg, 1) && program_succeeded(ffmpeg, problem);
    return succeeded && (seek_s(film) > 0 || !program_complained(ffmpeg));
}

static bool end_pictures(film_t *film, problem_t *problem)
{
    film->pictures_ended = true;
    if (!ended_well(film, &film->pictures, problem)) {
        findings_add(&film->findings, FINDING_DAMAGED_FILM, 0);
    }
    if (film->frames > 0) {
        return true;
    }
    if (program_succeeded(&film->pictures, problem)) {
        return FAIL(problem, "cannot read %s: ffmpeg finds no picture in it", film->desc.path);
    }
    return FAIL(problem, "cannot read %s: ffmpeg %s", film->desc.path, problem->text);
}

static bool is_as_traced(const film_t *film)
{
    const bitmap_t *newest = &film->bitmap, *old = &film->traced;
    if (newest->width != old->width || newest->height != old->height) {
        return false;
    }
    return memcmp(newest->pixels, old->pixels, old->width * old->height * sizeof(rgba_t)) == 0;
}

static bool trace(film_t *film, problem_t *problem)
{
    const bitmap_t bitmap = film->bitmap;
    film->bitmap = film->traced;
    film->traced = bitmap;
    display_list_clear(&film->list);
    if (!tracer_trace(film->tracer, &bitmap, &film->list)) {
        return out_of_memory(film, problem);
    }
    const box_t frame = { .high = { (float)bitmap.width, (float)bitmap.height } };
    const transform_t fit = box_fit(frame, FITTED_EXTENT);
    display_list_transform(&film->list, 0, &fit, colour_grey(1));
    return reduce_frame(&film->reducer, &film->list, film->desc.budget, &film->reduction, problem);
}

static size_t samples_before(const film_t *film, uint64_t frame)
{
    return (size_t)llround((double)frame * FILM_SOUND_RATE_HZ / film->desc.facts.fps);
}

// Silence follows the end of the sound.
static bool receive_sound(film_t *film, problem_t *problem)
{
    if (!film->desc.wants_sound || !film->desc.facts.has_sound) {
        return true;
    }
    film->sound_count = samples_before(film, film->frames + 1) - samples_before(film, film->frames);
    const size_t bytes = film->sound_count * sizeof(float[FILM_SOUND_CHANNELS]);
    memset(film->stereo, 0, bytes);
    if (!film->sound.errors) {
        return true;
    }
    const film_step_t step = receive(film, &film->sound, film->stereo, bytes, problem);
    if (step == FILM_END) {
        if (!ended_well(film, &film->sound, problem)) {
            findings_add(&film->findings, FINDING_DAMAGED_SOUND, 0);
        }
        program_stop(&film->sound);
    }
    return step != FILM_FAILED;
}

// Whether the sound goes on after the pictures, and so the last of them stays.
static bool lingers(const film_t *film)
{
    const film_facts_t *facts = &film->desc.facts;
    const bool is_whole = film->findings.of[FINDING_DAMAGED_FILM].count == 0;
    const double left_s = facts->length_s - (double)film->frames / facts->fps;
    return facts->has_sound && is_whole && left_s > (film->is_lingering ? 0 : PADDING_S);
}

film_step_t film_read(film_t *film, bool hurry, problem_t *problem)
{
    film->is_new = false;
    if (!film->pictures_ended) {
        const film_step_t step = receive_picture(film, problem);
        if (step == FILM_FAILED || (step == FILM_END && !end_pictures(film, problem))) {
            return FILM_FAILED;
        }
        film->is_new = step == FILM_FRAME && !hurry && !is_as_traced(film);
    }
    if (film->pictures_ended) {
        film->is_lingering = lingers(film);
        if (!film->is_lingering) {
            return FILM_END;
        }
    }
    if ((film->is_new && !trace(film, problem)) || !receive_sound(film, problem)) {
        return FILM_FAILED;
    }
    film->frames++;
    return FILM_FRAME;
}

void film_close(film_t *film)
{
    program_stop(&film->pictures);
    program_stop(&film->sound);
    tracer_close(film->tracer);
    free(film->bitmap.pixels);
    free(film->traced.pixels);
    free(film->stereo);
    display_list_free(&film->list);
    reducer_free(&film->reducer);
    *film = (film_t){ 0 };
}
