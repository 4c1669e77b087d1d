// beamcade-text: sets one text in installed fonts for installed_fonts.c, and ends.
#include <stdio.h>
#include <unistd.h>

#include "input/text/helper/font_choice.h"
#include "input/text/helper/glyph_lines.h"
#include "input/text/messages.h"

static fonts_result_t set_text(const text_request_t *request, lettering_t *lettering,
                               problem_t *problem)
{
    const style_t *style = &request->style;
    const bool has_font = style_has(style, STYLE_FONT);
    PangoContext *context;
    const fonts_result_t result = font_choose(has_font ? style->font : "sans", &context, problem);
    if (result != FONTS_OK) {
        return result;
    }
    const trace_mode_t usual = has_font ? TRACE_OUTLINE : TRACE_CENTRE;
    const trace_mode_t mode = style_has(style, STYLE_TRACE) ? style->trace : usual;
    page_t page = page_lay_out(context, request->text, style, mode, lettering);
    if (!glyph_lines_add(&page, mode, &lettering->lines) || lettering->lines.overflowed) {
        problem_set(problem, "the text has too many lines in this font; shorten it");
        return FONTS_FAILED;
    }
    return FONTS_OK;
}

static bool serve(void)
{
    text_request_t request;
    if (!child_receive(CHILD_SOCKET_FD, &request, sizeof request, INFINITY)) {
        return false;
    }
    child_limit_life(TEXT_LIMIT_S);
    lettering_t lettering = { 0 };
    text_answer_t answer = { 0 };
    answer.result = set_text(&request, &lettering, &answer.problem);
    answer.lacking = lettering.lacking;
    answer.segment_count = answer.result == FONTS_OK ? lettering.lines.count : 0;
    return child_send(CHILD_SOCKET_FD, &answer, sizeof answer, INFINITY) &&
           child_send(CHILD_SOCKET_FD, lettering.lines.segments,
                      answer.segment_count * sizeof(segment_t), INFINITY);
}

int main(void)
{
    if (!child_announce(TEXT_HELPER)) {
        fputs("beamcade-text: only beamcade runs this; try `beamcade show --text A --font serif`\n",
              stderr);
        return 2;
    }
    _exit(serve() ? 0 : 1); // freeing the fonts would only take time
}
