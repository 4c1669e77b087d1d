// What each of the cabinet's screens looks like. A sound card cannot blank its beam and has about a
// thousand samples for a picture, so no screen holds more than some fifty letters.
#include "core/cabinet/cabinet.h"
#include "core/cabinet/hint.h"

#include <string.h>

enum { CHANGES_SIZE = SETTING_COUNT * 2 * (SETTING_WORD_SIZE + 2) };
enum { WANDER_X_TICKS = 43 * TICKS_PER_SECOND, WANDER_Y_TICKS = 29 * TICKS_PER_SECOND };
enum { HINT_TICKS = 3 * TICKS_PER_SECOND / 2, PROMPT_TICKS = TICKS_PER_SECOND };

static const char PROMPT[] = "PRESS FIRE";
static const float WANDER = 0.05f, ICON_SIZE = 0.035f, CROSS_SIZE = 0.045f, PROMPT_HEIGHT = 0.075f;
static const float TITLE_WIDTH = 1.8f, PAUSED_BRIGHTNESS = 0.35f;

static point_t wander_at(uint64_t tick)
{
    const float x_deg = (float)(tick % WANDER_X_TICKS) * 360 / WANDER_X_TICKS;
    const float y_deg = (float)(tick % WANDER_Y_TICKS) * 360 / WANDER_Y_TICKS;
    return (point_t){ angle_vector(x_deg, WANDER).y, angle_vector(y_deg, WANDER).y };
}

point_t cabinet_wander(const cabinet_t *cabinet)
{
    return wander_at(cabinet->tick);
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

void cabinet_move_paused(display_list_t *list, size_t first, uint64_t paused_ticks)
{
    const float share = clampf(((float)paused_ticks - PAUSE_STILL_TICKS) * TICK_S, 0, 1);
    move_from(list, first, point_scale(wander_at(paused_ticks), share), 1 - WANDER * share);
}

static void draw_game(const cabinet_t *cabinet, const game_t *game, art_t art, display_list_t *list)
{
    const score_table_t *table = cabinet_table(cabinet, game);
    art.best_points = table->count > 0 ? table->scores[0].points : 0;
    game_draw(game, art, list);
}

// A game behind words is the first thing that an overloaded beam may leave out.
static void draw_backdrop(const cabinet_t *cabinet, art_t art, float brightness,
                          display_list_t *list)
{
    const size_t first = list->count;
    draw_game(cabinet, &cabinet->game, art, list);
    for (size_t i = first; i < list->count; i++) {
        pen_t *pen = &list->segments[i].pen;
        if (pen->priority == PRIORITY_VITAL || brightness < 1) {
            *pen = pen_scenery(colour_scale(pen->colour, brightness));
        }
    }
}

static point_t prompt_place(const cabinet_t *cabinet)
{
    return point_add((point_t){ 0, -0.62f }, cabinet_wander(cabinet));
}

static void draw_prompt(const cabinet_t *cabinet, const char *words, display_list_t *list)
{
    sketch_text(list, words, prompt_place(cabinet), PROMPT_HEIGHT, colour_scale(INK_WHITE, 0.7f));
}

static void blink_prompt(const cabinet_t *cabinet, display_list_t *list)
{
    if (cabinet->screen_ticks / PROMPT_TICKS % 2 == 1) {
        draw_prompt(cabinet, PROMPT, list);
    }
}

// A script's title stands over them.
static void draw_controls(const cabinet_t *cabinet, display_list_t *list)
{
    const game_t *game = &cabinet->game;
    const game_type_t *type = game->setup.rule_set->type;
    const float pitch = 0.19f, height = 0.1f;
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
    const game_type_t *type = game->setup.rule_set->type;
    draw_game(cabinet, game, art, list);
    if (game->setup.demo) {
        if (cabinet->setup.drop_in) {
            blink_prompt(cabinet, list);
        }
    } else if (type->can_skip && type->can_skip(game)) {
        draw_prompt(cabinet, "FIRE TO GO ON", list);
    } else if (!cabinet->briefed) {
        hint_t hints[MOST_HINTS];
        const size_t last = type->hints(game, hints);
        const size_t index = game->world.tick / HINT_TICKS;
        hints[last] = (hint_t){ "PAUSE", { BUTTON_PAUSE }, NULL };
        if (index <= last) {
            hint_draw(&hints[index], &cabinet->setup.keys, prompt_place(cabinet), PROMPT_HEIGHT,
                      list);
        }
    }
}

static void draw_over_game(const cabinet_t *cabinet, art_t art, const char *heading,
                           const list_t *items, display_list_t *list)
{
    size_t first = list->count;
    draw_backdrop(cabinet, art, PAUSED_BRIGHTNESS, list);
    cabinet_move_paused(list, first, cabinet->screen_ticks);
    first = list->count;
    sketch_text(list, heading, (point_t){ 0, 0.3f }, 0.15f, INK_WHITE);
    list_draw(&LIST_OVER_GAME, items, cabinet->choice, list);
    move_from(list, first, cabinet_wander(cabinet), 1);
}

static void draw_pause(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    if (cabinet->pause_shows_controls) {
        const size_t first = list->count;
        draw_controls(cabinet, list);
        move_from(list, first, cabinet_wander(cabinet), 1);
        return;
    }
    const list_t items = {
        { [PAUSE_RESUME] = "RESUME", [PAUSE_OPTIONS] = "OPTIONS", [PAUSE_END_GAME] = "END GAME" },
        cabinet_has_options(cabinet) ? PAUSE_ITEM_COUNT : 0
    };
    draw_over_game(cabinet, art, "PAUSED", &items, list);
}

static void draw_quit(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const list_t items = { { [QUIT_NO] = "NO", [QUIT_YES] = "YES" }, QUIT_ITEM_COUNT };
    draw_over_game(cabinet, art, "QUIT?", &items, list);
}

static void draw_game_over(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const game_t *game = &cabinet->game;
    const char *(*verdict)(const game_t *) = game->setup.rule_set->type->verdict;
    draw_backdrop(cabinet, art, 1, list);
    sketch_text(list, verdict ? verdict(game) : "GAME OVER",
                point_add((point_t){ 0, 0.3f }, cabinet_wander(cabinet)), 0.15f, INK_WHITE);
    blink_prompt(cabinet, list);
}

// Such as "LIVES 5  BONUS NONE". Empty for the usual rules.
static const char *describe_changes(const settings_t *settings, char text[CHANGES_SIZE])
{
    size_t length = 0;
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        if (settings->steps[setting] == 0) {
            continue;
        }
        char word[SETTING_WORD_SIZE];
        const char *parts[] = { length > 0 ? "  " : "", SETTINGS[setting].label, " ",
                                setting_word(setting, settings->steps[setting], word) };
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            memcpy(text + length, parts[i], strlen(parts[i]));
            length += strlen(parts[i]);
        }
    }
    text[length] = '\0';
    return text;
}

static void draw_scores(const cabinet_t *cabinet, const game_t *game, int marked, art_t art,
                        display_list_t *list)
{
    static const list_layout_t SOME = { SCORE_ROWS, 0.25f, 0.21f, 0.115f };
    static const list_layout_t ALL = { TABLE_PLACES, 0.39f, 0.1f, 0.066f };
    const list_layout_t *layout = art.detail == DETAIL_RICH ? &ALL : &SOME;
    const score_table_t *table = cabinet_table(cabinet, game);
    const bool prompts = cabinet->screen == SCREEN_SCORES && cabinet->played &&
                         cabinet->screen_ticks / (2 * PROMPT_TICKS) % 2 == 1;
    char changes[CHANGES_SIZE];
    list_draw_page_text(prompts ? PROMPT : game->setup.rule_set->title,
                        describe_changes(&game->setup.settings, changes), list);
    if (table->count == 0) {
        sketch_text(list, "NO SCORES", (point_t){ 0, 0 }, SOME.height, INK_GREEN);
    }
    const float height = layout->height;
    const int first = layout == &ALL ? 0 : cabinet->score_page * SCORE_ROWS;
    for (int place = first; place < table->count && place < first + layout->rows; place++) {
        const float y = list_place(layout, place).y - height / 2;
        const pen_t pen = pen_normal(place == marked ? INK_YELLOW : colour_scale(INK_GREEN, 0.7f));
        const text_style_t right = { height, ALIGN_RIGHT, pen }, left = { height, ALIGN_LEFT, pen };
        char text[NUMERAL_SIZE];
        font_draw(list, numeral(text, (uint32_t)place + 1, 1), (point_t){ -5.2f * height, y },
                  right);
        font_draw(list, table->scores[place].initials, (point_t){ -3.8f * height, y }, left);
        font_draw(list, numeral(text, table->scores[place].points, 1),
                  (point_t){ 6.6f * height, y }, right);
        // A tube with one colour needs more than a colour.
        if (place == marked) {
            list_draw_arrow(list, (pose_t){ { -7.6f * height, y + height / 2 }, 0, height / 2 },
                            pen);
        }
    }
}

// The screens that are only words, and wander as a whole.
static void draw_card(const cabinet_t *cabinet, art_t art, display_list_t *list)
{
    const size_t first = list->count;
    const rule_set_t *attraction = cabinet->attraction.setup.rule_set;
    switch (cabinet->screen) {
    case SCREEN_MENU:
        menu_draw(&cabinet->menu, art, list);
        break;
    case SCREEN_OPTIONS:
        options_screen_draw(&cabinet->options, &cabinet->setup.settings, &cabinet->setup.keys,
                            cabinet->interrupted == SCREEN_PAUSE, list);
        break;
    case SCREEN_CONTROLS:
        draw_controls(cabinet, list);
        break;
    case SCREEN_INITIALS:
        initials_draw(&cabinet->initials, list);
        break;
    case SCREEN_SCORES:
        draw_scores(cabinet, &cabinet->game, cabinet->new_place, art, list);
        break;
    case SCREEN_ATTRACT_SCORES:
        draw_scores(cabinet, &cabinet->attraction, TABLE_PLACES, art, list);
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
    if (cabinet->screen == SCREEN_CONTROLS) {
        draw_prompt(cabinet, "FIRE TO START", list);
    }
}

// Open lines, since any small closed shape looks like a ship or a rock.
static void draw_cross(const sketch_t *screen, point_t centre)
{
    const point_t arms[] = { { CROSS_SIZE, 0 }, { 0, CROSS_SIZE } };
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        sketch_line(screen, point_sub(centre, arms[i]), point_add(centre, arms[i]),
                    pen_vital(colour_grey(0.7f)));
    }
}

// With no monitor, only the beam can show where the pointer is. A turret has its own cursor.
static void draw_pointer(const cabinet_t *cabinet, display_list_t *list)
{
    static const point_t BACK[] = { { 1, 1.5f }, { -1, 0 }, { 1, -1.5f } };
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
        draw_cross(&screen, cabinet->panel.pointer);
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
    case SCREEN_QUIT:
        draw_quit(cabinet, art, list);
        break;
    case SCREEN_GAME_OVER:
        draw_game_over(cabinet, art, list);
        break;
    case SCREEN_ATTRACT_GAME:
        draw_game(cabinet, &cabinet->attraction, art, list);
        blink_prompt(cabinet, list);
        break;
    default:
        draw_card(cabinet, art, list);
        break;
    }
    if (cabinet->panel.pointer_ticks > 0 && cabinet_has_visitor(cabinet)) {
        draw_pointer(cabinet, list);
    }
}
