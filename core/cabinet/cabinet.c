#include "core/cabinet/cabinet.h"

static const float IDLE_IN_MENU_S = 20, IDLE_IN_PLAY_S = 60, IDLE_SIGNING_S = 50;
static const float CONTROLS_S = 6, GAME_OVER_S = 4, SCORE_PAGE_S = 4;
static const float DEAF_S = 1; // to a trigger finger that has not yet seen the screen change
static const float ATTRACT_TITLE_S = 3, ATTRACT_GAME_S = 25;
static const float CORNER_REACH = 0.09f;

static bool after(uint32_t ticks, float duration_s)
{
    return ticks >= (uint32_t)ticks_in(duration_s);
}

static void show(cabinet_t *cabinet, cabinet_screen_t screen)
{
    cabinet->screen = screen;
    cabinet->screen_ticks = 0;
    cabinet->idle_ticks = 0;
    panel_mute_held(&cabinet->panel);
}

static void start_game(cabinet_t *cabinet, game_setup_t setup)
{
    game_start(&cabinet->game, setup);
    cabinet->touched = false;
    cabinet->signed_up[0] = cabinet->signed_up[1] = false;
    cabinet->new_place = TABLE_PLACES;
    show(cabinet, SCREEN_PLAY);
}

static void play_again(cabinet_t *cabinet, bool demo)
{
    game_setup_t setup = cabinet->game.setup;
    setup.seed = dice_roll(&cabinet->dice);
    setup.demo = demo;
    start_game(cabinet, setup);
}

// The next player who has a score to sign, or PLAYER_COUNT.
static int next_signer(const cabinet_t *cabinet)
{
    const game_t *game = &cabinet->game;
    const score_table_t *table = cabinet_table(cabinet, game->setup.rule_set);
    int player = cabinet->touched && !game->setup.demo ? 0 : PLAYER_COUNT;
    while (player < PLAYER_COUNT &&
           (cabinet->signed_up[player] ||
            score_table_place(table, game->points[player]) == TABLE_PLACES)) {
        player++;
    }
    return player;
}

static void sign(cabinet_t *cabinet, int player)
{
    const rule_set_t *set = cabinet->game.setup.rule_set;
    score_t score = cabinet->initials.score;
    score.points = cabinet->game.points[player];
    score_table_t *table = &cabinet->setup.tables[lineup_place(&cabinet->setup.lineup, set)];
    cabinet->new_place = score_table_add(table, score);
    cabinet->new_scores[cabinet->new_score_count++] = (new_score_t){ set, score };
    cabinet->signed_up[player] = true;
}

static void sign_all(cabinet_t *cabinet)
{
    for (int player = next_signer(cabinet); player < PLAYER_COUNT; player = next_signer(cabinet)) {
        sign(cabinet, player);
    }
}

void cabinet_switch_off(cabinet_t *cabinet)
{
    cabinet->new_score_count = 0;
    sign_all(cabinet);
}

static void show_scores(cabinet_t *cabinet, bool played)
{
    cabinet->played = played;
    cabinet->score_page = cabinet->new_place < TABLE_PLACES ? cabinet->new_place / SCORE_ROWS : 0;
    show(cabinet, SCREEN_SCORES);
}

// Returns false if nobody has a score to sign.
static bool ask_initials(cabinet_t *cabinet)
{
    const int player = next_signer(cabinet);
    if (player < PLAYER_COUNT) {
        cabinet->initials.score.points = cabinet->game.points[player];
        cabinet->initials.player = cabinet->game.players > 1 ? player + 1 : 0;
        cabinet->initials.at = 0;
        show(cabinet, SCREEN_INITIALS);
    }
    return player < PLAYER_COUNT;
}

static void leave_game(cabinet_t *cabinet)
{
    sign_all(cabinet);
    if (cabinet->setup.drop_in) {
        play_again(cabinet, true);
    } else if (cabinet->game.setup.demo) {
        cabinet->finished = true;
    } else {
        cabinet->menu.page = PAGE_GAMES;
        show(cabinet, SCREEN_MENU);
    }
}

static void next_attraction(cabinet_t *cabinet)
{
    const lineup_t *lineup = &cabinet->setup.lineup;
    const unsigned turn = cabinet->attractions_shown % (unsigned)lineup->attraction_count;
    cabinet->attractions_shown++;
    const rule_set_t *set = lineup->attractions[turn];
    const uint64_t seed = dice_roll(&cabinet->dice);
    // Against an equal, the spacewar pilot would spend its whole turn dodging.
    game_start(&cabinet->attraction,
               (game_setup_t){ .rule_set = set, .seed = seed, .level = 1, .demo = true });
    show(cabinet, SCREEN_ATTRACT_TITLE);
}

void cabinet_start(cabinet_t *cabinet, const cabinet_setup_t *setup)
{
    const lineup_t lineup = cabinet_lineup(setup);
    *cabinet = (cabinet_t){ .setup = *setup,
                            .dice = { ~setup->game.seed },
                            .menu = menu_make(&lineup, &setup->game),
                            .initials.score.initials = "AAA" };
    cabinet->setup.lineup = lineup;
    const bool in_game = setup->game.rule_set || setup->drop_in;
    game_setup_t game = setup->game;
    if (!game.rule_set) {
        game.rule_set = lineup.sets[0];
    }
    game.demo = in_game && (game.demo || setup->drop_in);
    start_game(cabinet, game);
    if (!in_game && setup->game.demo) {
        next_attraction(cabinet);
    } else if (!in_game) {
        show(cabinet, SCREEN_MENU);
    } else if (setup->titled) {
        show(cabinet, SCREEN_CONTROLS);
    }
    // A script's picture is its author's, and only a visitor has had no title card to read.
    cabinet->briefed = game.rule_set->type->is_script && !setup->drop_in;
}

// Round a visitor's game, no screen waits longer than the game itself would.
static bool is_idle(const cabinet_t *cabinet, float idle_s)
{
    const cabinet_setup_t *setup = &cabinet->setup;
    const bool in_game = cabinet->screen == SCREEN_PLAY || cabinet->screen == SCREEN_PAUSE;
    if (setup->drop_in && (in_game || cabinet->idle_ticks >= setup->visit_ticks)) {
        return cabinet->idle_ticks >= setup->visit_ticks;
    }
    return after(cabinet->idle_ticks, idle_s);
}

// A game that is left running or paused waits behind the attract mode.
static void give_up_after(cabinet_t *cabinet, float idle_s)
{
    if (!is_idle(cabinet, idle_s)) {
        return;
    }
    if (cabinet->setup.drop_in) {
        leave_game(cabinet);
    } else {
        cabinet->before_attract = cabinet->screen;
        next_attraction(cabinet);
    }
}

static void tick_menu(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const menu_t before = cabinet->menu;
    const menu_result_t result = menu_tick(&cabinet->menu, panel, back);
    if (result != MENU_OPEN || before.page != cabinet->menu.page ||
        before.choices[before.page] != cabinet->menu.choices[before.page]) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    if (result == MENU_OPEN) {
        give_up_after(cabinet, IDLE_IN_MENU_S);
    } else if (result == MENU_LEFT) {
        cabinet->finished = true;
    } else {
        cabinet->game.setup = menu_setup(&cabinet->menu);
        cabinet->briefed = true;
        play_again(cabinet, false);
        if (result == MENU_PLAY) {
            show(cabinet, SCREEN_CONTROLS);
        } else {
            show_scores(cabinet, false);
        }
    }
}

static void tick_demo(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const bool drop_in = cabinet->setup.drop_in;
    if (drop_in && (panel->pressed || panel->tapped)) {
        play_again(cabinet, false);
    } else if (back || (panel->pressed & (BUTTON_PAUSE | BUTTON_START))) {
        show(cabinet, SCREEN_PAUSE);
    } else {
        game_tick(&cabinet->game, &panel->last);
        cabinet->cues = drop_in ? 0 : cabinet->game.world.cues;
        if (cabinet->game.over) {
            play_again(cabinet, true);
        }
    }
}

static void tick_play(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (back || (panel->pressed & (BUTTON_PAUSE | BUTTON_START))) {
        show(cabinet, SCREEN_PAUSE);
        return;
    }
    const tick_input_t input = panel_game_input(panel, &cabinet->game);
    game_tick(&cabinet->game, &input);
    cabinet->cues = cabinet->game.world.cues;
    cabinet->touched |=
        either(input.buttons) || input.pointer_down || input.stick_x || input.stick_y;
    if (cabinet->game.over) {
        show(cabinet, SCREEN_GAME_OVER);
    } else {
        give_up_after(cabinet, IDLE_IN_PLAY_S);
    }
}

static void tick_pause(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (back) {
        if (!ask_initials(cabinet)) {
            leave_game(cabinet);
        }
    } else if (panel->tapped || (panel->pressed & (BUTTON_PAUSE | BUTTON_START))) {
        show(cabinet, SCREEN_PLAY);
    } else if (!cabinet->game.setup.demo) {
        give_up_after(cabinet, IDLE_IN_PLAY_S);
    }
}

static bool goes_on(const cabinet_t *cabinet, const panel_t *panel)
{
    return (panel->pressed & BUTTON_START) ||
           ((panel_accepts(panel) || panel->tapped) && after(cabinet->screen_ticks, DEAF_S));
}

static void tick_game_over(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    game_tick(&cabinet->game, &(tick_input_t){ 0 });
    const bool again = goes_on(cabinet, panel);
    const bool moves_on = again || back || after(cabinet->screen_ticks, GAME_OVER_S);
    if (moves_on && ask_initials(cabinet)) {
        return;
    }
    if (back) {
        leave_game(cabinet);
    } else if (again) {
        play_again(cabinet, false);
    } else {
        give_up_after(cabinet, IDLE_IN_MENU_S);
    }
}

static void tick_initials(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (panel->repeated || panel->tapped) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    const bool gives_up = back && cabinet->initials.at == 0;
    const bool done = initials_tick(&cabinet->initials, panel, back);
    if (done || gives_up || is_idle(cabinet, IDLE_SIGNING_S)) {
        sign(cabinet, next_signer(cabinet));
        if (!ask_initials(cabinet)) {
            show_scores(cabinet, true);
        }
    }
}

// Turns a page by itself as `ticks` go by, and returns true when that brings back the first.
static bool turn_pages(cabinet_t *cabinet, const rule_set_t *set, int step, uint32_t ticks)
{
    const int count = cabinet_table(cabinet, set)->count;
    const int pages = count > 0 ? (count + SCORE_ROWS - 1) / SCORE_ROWS : 1;
    const bool due = ticks > 0 && ticks % (uint32_t)ticks_in(SCORE_PAGE_S) == 0;
    cabinet->score_page = (cabinet->score_page + step + due + pages) % pages;
    return due && cabinet->score_page == 0;
}

static void tick_scores(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    turn_pages(cabinet, cabinet->game.setup.rule_set, panel_step(panel), cabinet->idle_ticks);
    if (!cabinet->played && (back || panel_accepts(panel) || panel->tapped)) {
        show(cabinet, SCREEN_MENU);
    } else if (back) {
        leave_game(cabinet);
    } else if (goes_on(cabinet, panel)) {
        play_again(cabinet, false);
    } else {
        give_up_after(cabinet, IDLE_IN_MENU_S);
    }
}

static void wake(cabinet_t *cabinet, bool back)
{
    const cabinet_screen_t before = cabinet->before_attract;
    const bool game_was_chosen = cabinet->setup.game.rule_set && before != SCREEN_MENU;
    if (before == SCREEN_PLAY || before == SCREEN_PAUSE) {
        show(cabinet, SCREEN_PAUSE);
    } else if (game_was_chosen && !back) {
        play_again(cabinet, false);
    } else {
        cabinet->menu.page = PAGE_GAMES;
        show(cabinet, SCREEN_MENU);
    }
}

static void tick_attract(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const rule_set_t *set = cabinet->attraction.setup.rule_set;
    if (panel->pressed || panel->tapped) {
        wake(cabinet, back);
    } else if (cabinet->screen == SCREEN_ATTRACT_TITLE) {
        if (after(cabinet->screen_ticks, ATTRACT_TITLE_S)) {
            show(cabinet, SCREEN_ATTRACT_GAME);
        }
    } else if (cabinet->screen == SCREEN_ATTRACT_SCORES) {
        if (turn_pages(cabinet, set, 0, cabinet->screen_ticks)) {
            next_attraction(cabinet);
        }
    } else if (!after(cabinet->screen_ticks, ATTRACT_GAME_S)) {
        game_tick(&cabinet->attraction, &panel->last);
    } else if (cabinet_table(cabinet, set)->count > 0) {
        cabinet->score_page = 0;
        show(cabinet, SCREEN_ATTRACT_SCORES);
    } else {
        next_attraction(cabinet);
    }
}

static void tick_controls(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (back) {
        show(cabinet, SCREEN_MENU);
    } else if (panel_accepts(panel) || panel->tapped || after(cabinet->screen_ticks, CONTROLS_S)) {
        show(cabinet, SCREEN_PLAY);
    }
}

void cabinet_tick(cabinet_t *cabinet, const tick_input_t *input)
{
    static void (*const TICKS[])(cabinet_t *, const panel_t *, bool back) = {
        [SCREEN_MENU] = tick_menu,
        [SCREEN_CONTROLS] = tick_controls,
        [SCREEN_PLAY] = tick_play,
        [SCREEN_PAUSE] = tick_pause,
        [SCREEN_GAME_OVER] = tick_game_over,
        [SCREEN_INITIALS] = tick_initials,
        [SCREEN_SCORES] = tick_scores,
        [SCREEN_ATTRACT_TITLE] = tick_attract,
        [SCREEN_ATTRACT_GAME] = tick_attract,
        [SCREEN_ATTRACT_SCORES] = tick_attract,
    };
    cabinet->cues = 0;
    cabinet->new_score_count = 0;
    panel_read(&cabinet->panel, input);
    cabinet->screen_ticks++;
    cabinet->idle_ticks = cabinet->panel.active ? 0 : cabinet->idle_ticks + 1;

    // Screens are laid out as if they did not wander, so the pointer wanders the other way.
    const bool playing = cabinet->screen == SCREEN_PLAY;
    panel_t panel = cabinet->panel;
    const bool back = (panel.pressed & BUTTON_BACK) ||
                      panel_taps(&panel, cabinet_corner_button(cabinet), CORNER_REACH);
    if (!playing) {
        panel.pointer = point_sub(panel.pointer, cabinet_wander(cabinet));
    }
    if (playing && cabinet->game.setup.demo) {
        tick_demo(cabinet, &panel, back);
    } else {
        TICKS[cabinet->screen](cabinet, &panel, back);
    }
    cabinet->tick++;
}

touch_layout_t cabinet_touch_layout(const cabinet_t *cabinet)
{
    const game_t *game = &cabinet->game;
    if (cabinet->screen != SCREEN_PLAY || game->setup.demo) {
        return (touch_layout_t){ TOUCH_POINTER, false };
    }
    touch_layout_t layout = game->setup.rule_set->touch;
    if (layout.kind == TOUCH_TWO_PLAYERS && game->setup.players == 1) {
        layout.kind = TOUCH_ONE_PLAYER;
    }
    return layout;
}

bool cabinet_has_visitor(const cabinet_t *cabinet)
{
    return !cabinet->game.setup.demo && cabinet->screen < SCREEN_ATTRACT_TITLE;
}

const game_t *cabinet_game_shown(const cabinet_t *cabinet)
{
    switch (cabinet->screen) {
    case SCREEN_CONTROLS:
    case SCREEN_PLAY:
    case SCREEN_PAUSE:
    case SCREEN_GAME_OVER:
        return &cabinet->game;
    case SCREEN_ATTRACT_TITLE:
    case SCREEN_ATTRACT_GAME:
        return &cabinet->attraction;
    default:
        return NULL;
    }
}

void cabinet_drop_game(cabinet_t *cabinet, const tick_input_t *input)
{
    panel_read(&cabinet->panel, input);
    cabinet->cues = 0;
    cabinet->new_score_count = 0;
    if (cabinet_game_shown(cabinet) == &cabinet->attraction && !either(input->buttons)) {
        next_attraction(cabinet);
    } else {
        leave_game(cabinet);
    }
}
