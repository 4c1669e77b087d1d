#include "input/text/installed_fonts.h"

#ifdef HAVE_PANGO

#include <stdio.h>

#include "input/text/messages.h"

// A helper that waits for nothing gets far longer than its processor time.
enum { PATIENCE_S = 4 * TEXT_LIMIT_S };

static bool exchange(int socket, const text_request_t *request, text_answer_t *answer,
                     display_list_t *lines)
{
    if (!child_send(socket, request, sizeof *request, PATIENCE_S) ||
        !child_receive(socket, answer, sizeof *answer, PATIENCE_S) ||
        !ARRAY_RESERVE(lines->segments, lines->capacity, answer->segment_count)) {
        return false;
    }
    lines->count = answer->segment_count;
    return child_receive(socket, lines->segments, lines->count * sizeof(segment_t), PATIENCE_S);
}

fonts_result_t lettering_from_fonts(lettering_t *lettering, const char *text, const style_t *style,
                                    problem_t *problem)
{
    text_request_t request = { .style = *style };
    snprintf(request.text, sizeof request.text, "%s", text);
    child_t child;
    if (!child_start(&child, TEXT_HELPER, NULL, 0, PATIENCE_S, problem)) {
        return FONTS_FAILED;
    }
    text_answer_t answer;
    const bool answered = exchange(child.socket, &request, &answer, &lettering->lines);
    child_stop(&child);
    if (!answered) {
        problem_set(problem,
                    "setting the text crashed, or passed the limit of %d s; shorten it, or choose "
                    "another font",
                    TEXT_LIMIT_S);
        return FONTS_FAILED;
    }
    lettering->lacking = answer.lacking;
    *problem = answer.problem;
    return answer.result;
}

#else

fonts_result_t lettering_from_fonts(lettering_t *lettering, const char *text, const style_t *style,
                                    problem_t *problem)
{
    (void)lettering, (void)text, (void)style;
    problem_set(problem, "this build cannot use installed fonts; install Pango (libpango1.0-dev) "
                         "and build again");
    return FONTS_NONE;
}

#endif
