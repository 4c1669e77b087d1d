#include "core/cabinet/options.h"

#include "core/cabinet/hint.h"
#include "core/cabinet/list.h"

static const float CHOOSING_S = 8;
static const float LABEL_X = -0.8f, VALUE_X = 0.49f, VALUE_WIDTH = 0.48f, ARROW_DISTANCE = 0.32f;

typedef enum { ROW_PAGE, ROW_SETTING, ROW_RESET, ROW_KEY } row_kind_t;

typedef struct page page_t;

typedef struct {
    row_kind_t kind;
    const page_t *page;
    setting_t setting;
    const char *action; // with the next two, for a key
    uint8_t player, button;
} row_t;

struct page {
    const char *heading;
    int count;
    row_t rows[6];
};

// clang-format off
static const page_t PICTURE_PAGE = { "PICTURE", 5, {
    { ROW_SETTING, .setting = SETTING_PHOSPHOR },
    { ROW_SETTING, .setting = SETTING_INTENSITY },
    { ROW_SETTING, .setting = SETTING_FOCUS },
    { ROW_SETTING, .setting = SETTING_PERSISTENCE },
    { .kind = ROW_RESET } } };
static const page_t WINDOW_PAGE = { "WINDOW", 3, {
    { ROW_SETTING, .setting = SETTING_FULLSCREEN },
    { ROW_SETTING, .setting = SETTING_ZOOM },
    { ROW_SETTING, .setting = SETTING_GRID } } };
static const page_t SOUND_PAGE = { "SOUND", 2, {
    { ROW_SETTING, .setting = SETTING_VOLUME },
    { ROW_SETTING, .setting = SETTING_MUTE } } };
static const page_t PLAYER_PAGES[PLAYER_COUNT] = {
    { "PLAYER 1", 5, {
        { ROW_KEY, .action = "LEFT", 0, BUTTON_LEFT },
        { ROW_KEY, .action = "RIGHT", 0, BUTTON_RIGHT },
        { ROW_KEY, .action = "THRUST", 0, BUTTON_THRUST },
        { ROW_KEY, .action = "JUMP", 0, BUTTON_HYPERSPACE },
        { ROW_KEY, .action = "FIRE", 0, BUTTON_FIRE } } },
    { "PLAYER 2", 5, {
        { ROW_KEY, .action = "LEFT", 1, BUTTON_LEFT },
        { ROW_KEY, .action = "RIGHT", 1, BUTTON_RIGHT },
        { ROW_KEY, .action = "THRUST", 1, BUTTON_THRUST },
        { ROW_KEY, .action = "JUMP", 1, BUTTON_HYPERSPACE },
        { ROW_KEY, .action = "FIRE", 1, BUTTON_FIRE } } } };
static const page_t GENERAL_PAGE = { "GENERAL", 3, {
    { ROW_KEY, .action = "START", 0, BUTTON_START },
    { ROW_KEY, .action = "PAUSE", 0, BUTTON_PAUSE },
    { ROW_KEY, .action = "BACK", 0, BUTTON_BACK } } };
static const page_t KEYS_PAGE = { "KEYS", 3, {
    { .page = &PLAYER_PAGES[0] }, { .page = &PLAYER_PAGES[1] }, { .page = &GENERAL_PAGE } } };
static const page_t ASTEROIDS_PAGE = { "ASTEROIDS", 3, {
    { ROW_SETTING, .setting = SETTING_LIVES },
    { ROW_SETTING, .setting = SETTING_BONUS },
    { .kind = ROW_RESET } } };
static const page_t SPACEWAR_PAGE = { "SPACEWAR", 3, {
    { ROW_SETTING, .setting = SETTING_GRAVITY },
    { ROW_SETTING, .setting = SETTING_SPEED },
    { .kind = ROW_RESET } } };
static const page_t FIRST_PAGE = { "OPTIONS", 6, {
    { .page = &PICTURE_PAGE }, { .page = &WINDOW_PAGE }, { .page = &SOUND_PAGE },
    { .page = &KEYS_PAGE }, { .page = &ASTEROIDS_PAGE }, { .page = &SPACEWAR_PAGE } } };
// clang-format on

static const page_t *page_of(const options_screen_t *screen)
{
    const page_t *page = &FIRST_PAGE;
    for (int depth = 0; depth < screen->depth; depth++) {
        page = page->rows[screen->path[depth]].page;
    }
    return page;
}

static const row_t *chosen_row(const options_screen_t *screen)
{
    return &page_of(screen)->rows[screen->path[screen->depth]];
}

static point_t arrow_place(int row, int way)
{
    return (point_t){ VALUE_X + ARROW_DISTANCE * (float)way, list_place(&LIST_PAGE, row).y };
}

// Left and right stop at the ends. Taking the row goes round, so that one button is enough.
static void change(int8_t *step, setting_t setting, int row, const panel_t *panel, bool taken)
{
    int way = panel_way(panel, BUTTON_LEFT, BUTTON_RIGHT);
    for (int side = -1; side <= 1; side += 2) {
        if (panel_taps(panel, arrow_place(row, side), LIST_PAGE.pitch / 2)) {
            way = side;
        }
    }
    if (way != 0) {
        *step = (int8_t)setting_clamp(setting, *step + way);
    } else if (taken) {
        const setting_info_t *info = &SETTINGS[setting];
        *step = (int8_t)(*step < info->highest ? *step + 1 : info->lowest);
    }
}

static settings_t with_page_reset(settings_t settings, const page_t *page)
{
    for (const row_t *row = page->rows; row < page->rows + page->count; row++) {
        if (row->kind == ROW_SETTING) {
            settings.steps[row->setting] = 0;
        }
    }
    return settings;
}

bool options_screen_tick(options_screen_t *screen, settings_t *settings, const panel_t *panel,
                         bool back)
{
    if (screen->choosing_ticks > 0) {
        timer_run(&screen->choosing_ticks);
        if (back || panel->tapped || panel->last.event == EVENT_KEY_CHOSEN) {
            screen->choosing_ticks = 0;
        }
        return true;
    }
    if (back && screen->depth == 0) {
        return false;
    }
    if (back) {
        screen->depth--;
        return true;
    }
    const page_t *page = page_of(screen);
    int *choice = &screen->path[screen->depth];
    const int step = panel_way(panel, BUTTON_THRUST, BUTTON_HYPERSPACE);
    const bool taken = list_tick(&LIST_PAGE, page->count, panel, step, choice);
    const row_t *row = &page->rows[*choice];
    if (row->kind == ROW_SETTING) {
        change(&settings->steps[row->setting], row->setting, *choice, panel, taken);
    } else if (taken && row->kind == ROW_PAGE) {
        screen->depth++;
        screen->path[screen->depth] = 0;
    } else if (taken && row->kind == ROW_RESET) {
        *settings = with_page_reset(*settings, page);
    } else if (taken) {
        screen->choosing_ticks = ticks_in(CHOOSING_S);
    }
    return true;
}

keyboard_t options_screen_keyboard(const options_screen_t *screen)
{
    if (screen->choosing_ticks == 0) {
        return (keyboard_t){ .use = KEYBOARD_BUTTONS };
    }
    const row_t *row = chosen_row(screen);
    return (keyboard_t){ KEYBOARD_CHOOSING, row->player, row->button };
}

static const char *label_of(const row_t *row)
{
    switch (row->kind) {
    case ROW_PAGE:
        return row->page->heading;
    case ROW_SETTING:
        return SETTINGS[row->setting].label;
    case ROW_KEY:
        return row->action;
    case ROW_RESET:
        break;
    }
    return "RESET";
}

static void draw_label(const row_t *row, int index, bool chosen, display_list_t *list)
{
    const float height = LIST_PAGE.height, y = list_place(&LIST_PAGE, index).y;
    font_draw(list, label_of(row), (point_t){ LABEL_X, y - height / 2 },
              (text_style_t){ 0.9f * height, ALIGN_LEFT, pen_normal(list_ink(chosen)) });
    if (chosen && row->kind != ROW_SETTING) {
        list_draw_arrow(list, (pose_t){ { LABEL_X - height, y }, 0, height / 2 },
                        pen_vital(INK_YELLOW));
    }
}

static void draw_value(const char *value, int index, bool chosen, display_list_t *list)
{
    const point_t centre = { VALUE_X, list_place(&LIST_PAGE, index).y };
    sketch_text_within(list, value, centre, LIST_PAGE.height, VALUE_WIDTH,
                       chosen ? INK_YELLOW : INK_CYAN);
}

static void draw_arrows(setting_t setting, int step, int index, display_list_t *list)
{
    for (int way = -1; way <= 1; way += 2) {
        if (setting_clamp(setting, step + way) != step) {
            const pose_t pose = { arrow_place(index, way), way > 0 ? 0 : 180,
                                  LIST_PAGE.height / 2 };
            list_draw_arrow(list, pose, pen_vital(INK_YELLOW));
        }
    }
}

static const char *foot_of(const page_t *page, const settings_t *settings, bool in_game)
{
    const row_t *first = &page->rows[0];
    if (first->kind != ROW_SETTING || !setting_is_rule(first->setting)) {
        return NULL;
    }
    if (in_game) {
        return "FOR THE NEXT GAME";
    }
    const settings_t usual = with_page_reset(*settings, page);
    return settings_equal(settings, &usual) ? "THE USUAL RULES" : "WITH THEIR OWN SCORES";
}

static void draw_choosing(const options_screen_t *screen, display_list_t *list)
{
    list_draw_page_text(page_of(screen)->heading, NULL, list);
    sketch_text(list, "PRESS A KEY FOR", list_place(&LIST_PAGE, 1), LIST_PAGE.height,
                list_ink(false));
    sketch_text(list, chosen_row(screen)->action, list_place(&LIST_PAGE, 3),
                1.5f * LIST_PAGE.height, INK_YELLOW);
}

void options_screen_draw(const options_screen_t *screen, const settings_t *settings,
                         const key_names_t *keys, bool in_game, display_list_t *list)
{
    if (screen->choosing_ticks > 0) {
        draw_choosing(screen, list);
        return;
    }
    const page_t *page = page_of(screen);
    const int choice = screen->path[screen->depth];
    list_draw_page_text(page->heading, foot_of(page, settings, in_game), list);
    if (page->rows[0].kind == ROW_PAGE) {
        list_t items = { 0 };
        for (; items.count < page->count; items.count++) {
            items.items[items.count] = label_of(&page->rows[items.count]);
        }
        list_draw(&LIST_PAGE, &items, choice, list);
        return;
    }
    for (int i = 0; i < page->count; i++) {
        const row_t *row = &page->rows[i];
        draw_label(row, i, i == choice, list);
        if (row->kind == ROW_KEY) {
            draw_value(hint_key_name(keys, row->player, row->button), i, i == choice, list);
        } else if (row->kind == ROW_SETTING) {
            char text[SETTING_WORD_SIZE];
            const int step = (int)settings->steps[row->setting];
            draw_value(setting_word(row->setting, step, text), i, i == choice, list);
            if (i == choice) {
                draw_arrows(row->setting, step, i, list);
            }
        }
    }
}
