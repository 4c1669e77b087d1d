#include "core/cabinet/list.h"

const list_layout_t LIST_PAGE = { .rows = 6, .first_y = 0.34f, .pitch = 0.16f, .height = 0.095f };

static const float HEADING_Y = 0.59f, HEADING_HEIGHT = 0.15f, FOOT_Y = -0.65f, FOOT_HEIGHT = 0.065f;
static const float HEADING_WIDTH = 1.8f, ITEM_WIDTH = 1.3f, FOOT_WIDTH = 1.55f, ARROW_X = 0.82f;

static int first_shown(const list_layout_t *layout, int choice)
{
    return choice / layout->rows * layout->rows;
}

// `way` is -1 for the arrow to the items before, and 1 for that to those after.
static bool has_arrow(const list_layout_t *layout, int count, int choice, int way)
{
    const int first = first_shown(layout, choice) + way * layout->rows;
    return first >= 0 && first < count;
}

point_t list_place(const list_layout_t *layout, int item)
{
    return (point_t){ 0, layout->first_y - layout->pitch * (float)(item % layout->rows) };
}

static point_t arrow_place(const list_layout_t *layout, int way)
{
    return (point_t){ ARROW_X, list_place(layout, way > 0 ? layout->rows - 1 : 0).y };
}

bool list_tick(const list_layout_t *layout, int count, const panel_t *panel, int step, int *choice)
{
    *choice = (*choice + step + count) % count;
    for (int way = -1; way <= 1; way += 2) {
        if (has_arrow(layout, count, *choice, way) &&
            panel_taps(panel, arrow_place(layout, way), layout->height)) {
            *choice = first_shown(layout, *choice) + way * layout->rows;
            return false;
        }
    }
    const int row = (int)floorf((layout->first_y - panel->pointer.y) / layout->pitch + 0.5f);
    const int item = first_shown(layout, *choice) + row;
    const bool on_item =
        (panel->moved || panel->tapped) && row >= 0 && row < layout->rows && item < count;
    if (on_item) {
        *choice = item;
    }
    return panel_accepts(panel) || (on_item && panel->tapped);
}

colour_t list_ink(bool chosen)
{
    return chosen ? INK_YELLOW : colour_scale(INK_GREEN, 0.55f);
}

void list_draw_arrow(display_list_t *list, pose_t pose, pen_t pen)
{
    static const point_t POINTS[] = { { -0.5f, -0.9f }, { 0.6f, 0 }, { -0.5f, 0.9f } };
    static const game_figure_t ARROW = FIGURE(POINTS, false);
    const sketch_t screen = sketch_screen(list);
    sketch_figure(&screen, &ARROW, pose, pen);
}

void list_draw(const list_layout_t *layout, const list_t *items, int choice, display_list_t *list)
{
    const float height = layout->height;
    const int first = first_shown(layout, choice);
    for (int i = first; i < items->count && i < first + layout->rows; i++) {
        const point_t centre = list_place(layout, i);
        const float width = sketch_text_within(list, items->items[i], centre, height, ITEM_WIDTH,
                                               list_ink(i == choice));
        if (i == choice) {
            const pose_t pose = { { -width / 2 - height, centre.y }, 0, height / 2 };
            list_draw_arrow(list, pose, pen_vital(INK_YELLOW));
        }
    }
    for (int way = -1; way <= 1; way += 2) {
        if (has_arrow(layout, items->count, choice, way)) {
            const pose_t pose = { arrow_place(layout, way), -ANGLE_UP * (float)way, height / 2 };
            list_draw_arrow(list, pose, pen_normal(list_ink(false)));
        }
    }
}

void list_draw_page_text(const char *heading, const char *foot, display_list_t *list)
{
    sketch_text_within(list, heading, (point_t){ 0, HEADING_Y }, HEADING_HEIGHT, HEADING_WIDTH,
                       colour_scale(INK_CYAN, 0.8f));
    if (foot) {
        sketch_text_within(list, foot, (point_t){ 0, FOOT_Y }, FOOT_HEIGHT, FOOT_WIDTH,
                           colour_scale(INK_WHITE, 0.7f));
    }
}
