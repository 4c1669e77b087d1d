#include "engine/sources/error_card.h"

#include <string.h>

#include "core/sketch.h"
#include "vector/text_wrap.h"

enum { CAUSE_LINES = 3 };
static const float WIDTH = 1.8f, PLACE_HEIGHT = 0.14f, CAUSE_HEIGHT = 0.1f;

void error_card_draw(const problem_t *error, display_list_t *list)
{
    problem_t place = { "ERROR" };
    const char *cause = error->text, *end = strstr(cause, ": ");
    if (end) {
        problem_set(&place, "%.*s", (int)(end - cause), cause);
        cause = end + strlen(": ");
    }
    const char *slash = strrchr(place.text, '/');
    sketch_text_within(list, slash ? slash + 1 : place.text, (point_t){ 0, 0.35f }, PLACE_HEIGHT,
                       WIDTH, INK_RED);
    const wrapped_text_t lines = text_wrap(cause, WIDTH / CAUSE_HEIGHT, CAUSE_LINES);
    font_draw(list, lines.text, (point_t){ 0, 0 },
              (text_style_t){ CAUSE_HEIGHT, ALIGN_CENTRE, pen_scenery(INK_WHITE) });
}
