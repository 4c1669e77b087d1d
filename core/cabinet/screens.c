// What each of the cabinet's screens looks like. A sound card cannot blank its beam and has about a
// thousand samples for a picture, so no screen holds more than some fifty letters.
#include "core/cabinet/cabinet.h"
#include "core/cabinet/hint.h"

enum { WANDER_X_TICKS = 43 * TICKS_PER_SECOND, WANDER_Y_TICKS = 29 * TICKS_PER_SECOND };
enum { HINT_TICKS = 3 * TICKS_PER_SECOND / 2, PROMPT_TICKS = TICKS_PER_SECOND };
enum { PAUSE_STILL_TICKS = 10 * TICKS_PER_SECOND, PAUSE_PAGE_TICKS = 6 * TICKS_PER_SECOND };

static const char PROMPT[] = "PRESS FIRE";
static const float WANDER = 0.05f, ICON_SIZE = 0.035f, PROMPT_HEIGHT = 0.075f;
static const float TITLE_WIDTH = 1.8f;

point_t cabinet_wander(const cabinet_t *cabinet)
{
    const float x_deg = (float)(cabinet->tick % WANDER_X_TICKS) * 360 / WANDER_X_TICKS;
    const float y_deg = (float)(cabinet->tick % WANDER_Y_TICKS) * 360 / WANDER_Y_TICKS;
    return (point_t){ angle_vector(x_deg, WANDER).y, angle_vector(y_deg, WANDER).y };
}

// In a game it keeps clear of the touch buttons, or of where a turret is aimed.
point_t cabinet_corner_button(const cabinet_t *cabinet)
{
    point_t place = { -0.88f, -0.64f };
    if (cabinet->screen == SCREEN_PLAY &&
        cabinet->game.setup.rule_set->touch.kind != TOUCH_POINTER) {
        const field_t *field = &cabinet->game.world.field;
        place = (point_t){ 0, field->height / field->width - 0.1f };
    }
    return point_add(place, point_scale(cabinet_wander(cabinet), 0.5f));
}

static void move_from(display_list_t *list, size_t first, point_t shift, float scale)
{
    const transform_t move = { { scale, 0 }, { 0, scale }, shift };
    display_list_transform(list, first, &move, INK_WHITE);
}

static void draw_game(const cabinet_t *cabinet, const game_t *game, art_t art, display_list_t *list)
{
    const score_table_t *table = cabinet_table(cabinet, game->setup.rule_set);
    art.best_points = table->count > 0 ? table->scores[0].points : 0;
    game_draw(game, art, list);
}

// A game behind words is the first thing that an overloaded beam may leave out.
static void draw_backdrop(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const size_t first = list->count;
    draw_game(cabinet, &cabinet->game, art, list);
    for (size_t i = first; i < list->count; i++) {
        pen_t *pen = &list->segments[i].pen;
        if (pen->priority == PRIORITY_VITAL) {
            pen->priority = PRIORITY_SCENERY;
        }
    }
}

static point_t prompt_place(const cabinet_t *cabinet)
{
    return point_add((point_t){ 0, -0.62f }, cabinet_wander(cabinet));
}

static void blink_prompt(const cabinet_t *cabinet, display_list_t *list)
{
    if (cabinet->screen_ticks / PROMPT_TICKS % 2 == 1) {
        sketch_text(list, PROMPT, prompt_place(cabinet), PROMPT_HEIGHT,
                    colour_scale(INK_WHITE, 0.7f));
    }
}

// A script's title stands over them.
static void draw_controls(const cabinet_t *cabinet, display_list_t *list)
{
    const game_t *game = &cabinet->game;
    const game_type_t *type = game->setup.rule_set->type;
    const float pitch = type->is_script ? 0.19f : 0.25f, height = type->is_script ? 0.1f : 0.12f;
    hint_t hints[MOST_HINTS];
    const size_t count = type->hints(game, hints);
    const float top = pitch * ((float)count - 1) / 2;
    for (size_t i = 0; i < count; i++) {
        const point_t centre = { 0, top - pitch * (float)i };
        hint_draw(&hints[i], &cabinet->setup.keys, centre, height, list);
    }
    if (type->is_script) {
        sketch_text_within(list, type->title, (point_t){ 0, top + 0.28f }, 0.17f, TITLE_WIDTH,
                           INK_CYAN);
    }
}

// A game that starts at once shows its controls one at a time, which costs the beam little.
static void draw_play(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const game_t *game = &cabinet->game;
    draw_game(cabinet, game, art, list);
    if (game->setup.demo) {
        if (cabinet->setup.drop_in) {
            blink_prompt(cabinet, list);
        }
    } else if (!cabinet->briefed) {
        hint_t hints[MOST_HINTS];
        const size_t last = game->setup.rule_set->type->hints(game, hints);
        const size_t index = game->world.tick / HINT_TICKS;
        hints[last] = (hint_t){ "PAUSE", { BUTTON_PAUSE }, NULL };
        if (index <= last) {
            hint_draw(&hints[index], &cabinet->setup.keys, prompt_place(cabinet), PROMPT_HEIGHT,
                      list);
        }
    }
}

// It stands still for a moment, then shrinks a little to wander, and takes turns with the controls.
static void draw_pause(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const size_t first = list->count;
    const uint32_t late_ticks =
        cabinet->screen_ticks > PAUSE_STILL_TICKS ? cabinet->screen_ticks - PAUSE_STILL_TICKS : 0;
    if (late_ticks / PAUSE_PAGE_TICKS % 2 == 1) {
        draw_controls(cabinet, list);
    } else {
        draw_backdrop(cabinet, art, list);
        sketch_text(list, "PAUSED", (point_t){ 0, -0.35f }, 0.15f, INK_WHITE);
    }
    const float share = clampf((float)late_ticks * TICK_S, 0, 1);
    move_from(list, first, point_scale(cabinet_wander(cabinet), share), 1 - WANDER * share);
}

static void draw_game_over(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const game_t *game = &cabinet->game;
    const char *(*verdict)(const game_t *) = game->setup.rule_set->type->verdict;
    draw_backdrop(cabinet, art, list);
    sketch_text(list, verdict ? verdict(game) : "GAME OVER",
                point_add((point_t){ 0, 0.3f }, cabinet_wander(cabinet)), 0.15f, INK_WHITE);
    blink_prompt(cabinet, list);
}

static void draw_scores(const cabinet_t *cabinet, const rule_set_t *set, int marked,
                        display_list_t *list)
{
    const float height = 0.115f, pitch = 0.23f;
    const score_table_t *table = cabinet_table(cabinet, set);
    const bool prompts = cabinet->screen == SCREEN_SCORES && cabinet->played &&
                         cabinet->screen_ticks / (2 * PROMPT_TICKS) % 2 == 1;
    sketch_text_within(list, prompts ? PROMPT : set->title, (point_t){ 0, 0.56f }, 0.13f,
                       TITLE_WIDTH, colour_scale(INK_CYAN, 0.8f));
    if (table->count == 0) {
        sketch_text(list, "NO SCORES", (point_t){ 0, 0 }, height, INK_GREEN);
    }
    for (int row = 0; row < SCORE_ROWS; row++) {
        const int place = cabinet->score_page * SCORE_ROWS + row;
        if (place >= table->count) {
            break;
        }
        const float y = 0.2f - pitch * (float)row;
        const pen_t pen = pen_normal(place == marked ? INK_YELLOW : colour_scale(INK_GREEN, 0.7f));
        const text_style_t right = { height, ALIGN_RIGHT, pen }, left = { height, ALIGN_LEFT, pen };
        char text[NUMERAL_SIZE];
        font_draw(list, numeral(text, (uint32_t)place + 1, 1), (point_t){ -0.62f, y }, right);
        font_draw(list, table->scores[place].initials, (point_t){ -0.46f, y }, left);
        font_draw(list, numeral(text, table->scores[place].points, 1), (point_t){ 0.78f, y },
                  right);
    }
}

// The screens that are only words, and wander as a whole.
static void draw_card(const cabinet_t *cabinet, display_list_t *list)
{
    const size_t first = list->count;
    const rule_set_t *attraction = cabinet->attraction.setup.rule_set;
    switch (cabinet->screen) {
    case SCREEN_MENU:
        menu_draw(&cabinet->menu, list);
        break;
    case SCREEN_CONTROLS:
        draw_controls(cabinet, list);
        break;
    case SCREEN_INITIALS:
        initials_draw(&cabinet->initials, list);
        break;
    case SCREEN_SCORES:
        draw_scores(cabinet, cabinet->game.setup.rule_set, cabinet->new_place, list);
        break;
    case SCREEN_ATTRACT_SCORES:
        draw_scores(cabinet, attraction, TABLE_PLACES, list);
        break;
    default:
        sketch_text_within(list, attraction->type->title, (point_t){ 0, 0.15f }, 0.2f, TITLE_WIDTH,
                           INK_CYAN);
        if (!attraction->type->is_script) {
            sketch_text(list, attraction->title, (point_t){ 0, -0.2f }, 0.12f, INK_YELLOW);
        }
        break;
    }
    move_from(list, first, cabinet_wander(cabinet), 1);
    if (cabinet->screen == SCREEN_CONTROLS && cabinet->game.setup.rule_set->type->is_script) {
        blink_prompt(cabinet, list);
    }
}

// With no monitor, only the beam can show where the pointer is. A turret has its own cursor.
static void draw_pointer(const cabinet_t *cabinet, display_list_t *list)
{
    static const point_t BACK[] = { { 1, 1.5f }, { -1, 0 }, { 1, -1.5f } };
    static const point_t ARROW[] = { { 0, 0 }, { 0.3f, -2 }, { 1.6f, -1.2f } };
    const sketch_t screen = sketch_screen(list);
    const bool playing = cabinet->screen == SCREEN_PLAY;
    const point_t corner = cabinet_corner_button(cabinet);
    if (playing) {
        sketch_text(list, "| |", corner, 2 * ICON_SIZE, colour_grey(0.5f));
    } else {
        sketch_figure(&screen, &(game_figure_t)FIGURE(BACK, false),
                      (pose_t){ corner, 0, ICON_SIZE }, pen_normal(colour_grey(0.5f)));
    }
    if (!playing || cabinet->game.setup.rule_set->touch.kind != TOUCH_POINTER) {
        sketch_figure(&screen, &(game_figure_t)FIGURE(ARROW, true),
                      (pose_t){ cabinet->panel.pointer, 0, ICON_SIZE }, pen_vital(INK_WHITE));
    }
}

void cabinet_draw(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    switch (cabinet->screen) {
    case SCREEN_PLAY:
        draw_play(cabinet, art, list);
        break;
    case SCREEN_PAUSE:
        draw_pause(cabinet, art, list);
        break;
    case SCREEN_GAME_OVER:
        draw_game_over(cabinet, art, list);
        break;
    case SCREEN_ATTRACT_GAME:
        draw_game(cabinet, &cabinet->attraction, art, list);
        blink_prompt(cabinet, list);
        break;
    default:
        draw_card(cabinet, list);
        break;
    }
    if (cabinet->panel.pointer_ticks > 0 && cabinet_has_visitor(cabinet)) {
        draw_pointer(cabinet, list);
    }
}
