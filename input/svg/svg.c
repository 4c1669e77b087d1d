#include "input/svg/svg.h"

#ifdef HAVE_RSVG

#include <stdlib.h>

#include "base/array.h"
#include "input/svg/messages.h"

// Processor time, with room for a Raspberry Pi. A helper that waits for nothing gets far longer.
enum { BASE_LIMIT_S = 4, BYTES_A_SECOND = 300000, PATIENCE_FACTOR = 20 };

static bool receive_frames(int socket, size_t count, double patience_s, animation_t *animation)
{
    animation->ends_s = count > 1 ? calloc(count, sizeof(double)) : NULL;
    display_list_t list = { 0 };
    problem_t problem;
    bool good = count <= 1 || animation->ends_s;
    for (size_t i = 0; good && i < count; i++) {
        svg_frame_t frame = { 0 };
        good = child_receive(socket, &frame, sizeof frame, patience_s) &&
               ARRAY_RESERVE(list.segments, list.capacity, frame.segment_count) &&
               child_receive(socket, list.segments, frame.segment_count * sizeof(segment_t),
                             patience_s);
        if (good) {
            list.count = frame.segment_count;
            good = animation_add_frame(animation, &list, &problem);
        }
        if (animation->ends_s) {
            animation->ends_s[i] = frame.end_s;
        }
    }
    display_list_free(&list);
    return good;
}

static bool exchange(int socket, bytes_t file, const svg_request_t *request, svg_answer_t *answer,
                     animation_t *animation)
{
    const double patience_s = PATIENCE_FACTOR * request->limit_s + 2 * SVG_MOST_SECONDS;
    return child_send(socket, request, sizeof *request, patience_s) &&
           child_send(socket, file.data, file.size, patience_s) &&
           child_receive(socket, answer, sizeof *answer, patience_s) &&
           receive_frames(socket, answer->frame_count, patience_s, animation);
}

static bool render_in_helper(bytes_t file, trace_mode_t trace, animation_t *animation,
                             svg_losses_t *losses, problem_t *problem)
{
    const svg_request_t request = { .file_bytes = file.size,
                                    .limit_s = BASE_LIMIT_S + (int)(file.size / BYTES_A_SECOND),
                                    .trace = trace };
    child_t child;
    if (!child_start(&child, SVG_HELPER, NULL, 0, PATIENCE_FACTOR * BASE_LIMIT_S, problem)) {
        return false;
    }
    svg_answer_t answer;
    const bool answered = exchange(child.socket, file, &request, &answer, animation);
    child_stop(&child);
    if (!answered) {
        return FAIL(problem,
                    "it is too complex: librsvg crashed, or passed the limit of %d s for a picture "
                    "in a file of "
                    "this size, or of %d s in all; simplify it",
                    request.limit_s, SVG_MOST_SECONDS);
    }
    *losses = answer.losses;
    *problem = answer.problem;
    return answer.good;
}

bool svg_parse(bytes_t bytes, const char *name, trace_mode_t trace, animation_t *animation,
               svg_losses_t *losses, problem_t *problem)
{
    if (!render_in_helper(bytes, trace, animation, losses, problem)) {
        animation_free(animation);
        return FAIL(problem, "%s: %s", name, problem->text);
    }
    return true;
}

#else

bool svg_parse(bytes_t bytes, const char *name, trace_mode_t trace, animation_t *animation,
               svg_losses_t *losses, problem_t *problem)
{
    (void)bytes;
    (void)trace;
    (void)animation;
    *losses = (svg_losses_t){ 0 };
    return FAIL(problem,
                "cannot show %s: this build has no SVG support; install librsvg (librsvg2-dev) and "
                "build again",
                name);
}

#endif
