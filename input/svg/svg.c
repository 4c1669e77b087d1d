#include "input/svg/svg.h"

#ifdef HAVE_RSVG

#include "base/array.h"
#include "input/svg/messages.h"

// Processor time, with room for a Raspberry Pi. A helper that waits for nothing gets far longer.
enum { BASE_LIMIT_S = 4, BYTES_A_SECOND = 300000, PATIENCE_FACTOR = 20 };

static bool exchange(int socket, bytes_t file, int limit_s, svg_answer_t *answer,
                     display_list_t *list)
{
    const double patience_s = PATIENCE_FACTOR * limit_s;
    const svg_request_t request = { .file_bytes = file.size, .limit_s = limit_s };
    if (!child_send(socket, &request, sizeof request, patience_s) ||
        !child_send(socket, file.data, file.size, patience_s) ||
        !child_receive(socket, answer, sizeof *answer, patience_s)) {
        return false;
    }
    const size_t count = answer->segment_count;
    if (!ARRAY_RESERVE(list->segments, list->capacity, count) ||
        !child_receive(socket, list->segments, count * sizeof(segment_t), patience_s)) {
        return false;
    }
    list->count = count;
    return true;
}

static bool render_in_helper(bytes_t file, display_list_t *list, svg_losses_t *losses,
                             problem_t *problem)
{
    const int limit_s = BASE_LIMIT_S + (int)(file.size / BYTES_A_SECOND);
    child_t child;
    if (!child_start(&child, SVG_HELPER, NULL, 0, PATIENCE_FACTOR * BASE_LIMIT_S, problem)) {
        return false;
    }
    svg_answer_t answer;
    const bool answered = exchange(child.socket, file, limit_s, &answer, list);
    child_stop(&child);
    if (!answered) {
        return FAIL(problem,
                    "it is too complex: librsvg crashed, or passed the limit of %d s for a file of "
                    "this size; simplify it",
                    limit_s);
    }
    *losses = answer.losses;
    *problem = answer.problem;
    return answer.good;
}

bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, svg_losses_t *losses,
               problem_t *problem)
{
    display_list_t list = { 0 };
    bool good = render_in_helper(bytes, &list, losses, problem);
    if (good) {
        good = animation_add_frame(animation, &list, problem);
    }
    display_list_free(&list);
    if (!good) {
        return FAIL(problem, "%s: %s", name, problem->text);
    }
    return true;
}

#else

bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, svg_losses_t *losses,
               problem_t *problem)
{
    (void)bytes;
    (void)animation;
    *losses = (svg_losses_t){ 0 };
    return FAIL(problem,
                "cannot show %s: this build has no SVG support; install librsvg (librsvg2-dev) and "
                "build again",
                name);
}

#endif
