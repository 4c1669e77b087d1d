#include "input/film/facts.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/program.h"
#include "input/animation.h"

enum { ANSWER_MAX_BYTES = 32768 };

static const double PATIENCE_S = 20;

static const char ENTRIES[] = "stream=codec_type,width,height,r_frame_rate:"
                              "stream_disposition=attached_pic:"
                              "format=format_name,start_time,duration";

// A line is like "stream|codec_type=video|r_frame_rate=25/1". Gives 0 for what is not a number
// above that.
static double number_after(const char *line, const char *key)
{
    const char *found = strstr(line, key);
    if (!found) {
        return 0;
    }
    char *end;
    double number = strtod(found + strlen(key), &end);
    if (*end == '/') {
        number /= strtod(end + 1, NULL);
    }
    return isfinite(number) && number > 0 ? number : 0;
}

static bool take_pictures(const char *line, film_facts_t *facts, problem_t *problem)
{
    const double width = number_after(line, "|width="), height = number_after(line, "|height=");
    if (fmax(width, height) > FILM_MAX_SIDE_PX) {
        return FAIL(problem,
                    "it has %.0f by %.0f pixels, and the limit is %d a side; scale it down", width,
                    height, FILM_MAX_SIDE_PX);
    }
    const double fps = number_after(line, "|r_frame_rate=");
    facts->fps = fps > 0 ? fmin(fmax(fps, FILM_MIN_FPS), FILM_MAX_FPS) : ANIMATION_USUAL_FPS;
    return true;
}

// Some containers tell when they end, which is not their length if their clock starts late, as it
// does in a piece of a longer film.
static double length_in(const char *line)
{
    const double duration_s = number_after(line, "|duration=");
    const double start_s = number_after(line, "|start_time=");
    const bool tells_end =
        strstr(line, "=matroska") || strstr(line, "=mov") || strstr(line, "=asf");
    return tells_end && duration_s > start_s ? duration_s - start_s : duration_s;
}

bool film_facts_parse(char *answer, film_facts_t *facts, problem_t *problem)
{
    *facts = (film_facts_t){ 0 };
    char *rest;
    for (char *line = strtok_r(answer, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const bool is_cover = strstr(line, "attached_pic=1");
        const bool is_video = strstr(line, "|codec_type=video") && !is_cover;
        if (is_video && facts->fps == 0 && !take_pictures(line, facts, problem)) {
            return false;
        }
        facts->has_sound |= strstr(line, "|codec_type=audio") != NULL;
        facts->length_s = fmax(facts->length_s, length_in(line));
    }
    if (facts->fps == 0) {
        return FAIL(problem, "it has no pictures; if it is X-Y audio, export it as WAV or FLAC");
    }
    return true;
}

static bool hear_answer(program_t *ffprobe, char answer[ANSWER_MAX_BYTES], problem_t *problem)
{
    size_t size = 0, got = 1;
    while (got > 0 && size < ANSWER_MAX_BYTES - 1) {
        program_receive(ffprobe, answer + size, ANSWER_MAX_BYTES - 1 - size, PATIENCE_S, &got);
        size += got;
    }
    answer[size] = '\0';
    if (!program_await(ffprobe, 1)) {
        return FAIL(problem, "ffprobe did not get to the end of it in %.0f s", PATIENCE_S);
    }
    if (!program_succeeded(ffprobe, problem)) {
        return FAIL(problem, "it is damaged, or is no film: ffprobe %s", problem->text);
    }
    return true;
}

static bool ask(program_t *ffprobe, const char *path, film_facts_t *facts, problem_t *problem)
{
    const file_info_t info = file_info_of(path);
    if (!file_info_exists(info)) {
        return FAIL(problem, "%s", strerror(errno));
    }
    if (info.kind != FILE_REGULAR) {
        return FAIL(problem, "a film must be an ordinary file, since it is read more than once");
    }
    const program_file_t input = program_file(path);
    // clang-format off
    const char *const arguments[] = {
        "ffprobe", "-loglevel", "error", FILM_INPUT_LIMITS, "-of", "compact", "-show_entries", ENTRIES,
        input.text, NULL,
    };
    // clang-format on
    if (!program_start(ffprobe, arguments, NULL, problem)) {
        return FAIL(problem, "%s; install ffmpeg", problem->text);
    }
    char answer[ANSWER_MAX_BYTES];
    if (!hear_answer(ffprobe, answer, problem)) {
        return false;
    }
    return film_facts_parse(answer, facts, problem);
}

bool film_probe(const char *path, film_facts_t *facts, problem_t *problem)
{
    program_t ffprobe = { 0 };
    const bool known = ask(&ffprobe, path, facts, problem);
    program_stop(&ffprobe);
    if (!known) {
        return FAIL(problem, "cannot read %s: %s", path, problem->text);
    }
    return true;
}
