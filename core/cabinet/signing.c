// High scores: who has one, their initials, and the table that follows.
#include "core/cabinet/flow.h"

#include <assert.h>
#include <string.h>

static const float IDLE_SIGNING_S = 50, SCORE_PAGE_S = 4;

// NULL for changed rules that have no score yet. As with strchr, the caller keeps track of const.
static score_table_t *find_table(const cabinet_setup_t *setup, const game_setup_t *game)
{
    if (settings_equal(&game->settings, &(settings_t){ 0 })) {
        return (score_table_t *)&setup->tables[lineup_place(&setup->lineup, game->rule_set)];
    }
    for (int i = 0; i < setup->changed_count; i++) {
        const changed_table_t *changed = &setup->changed_tables[i];
        if (changed->rule_set == game->rule_set &&
            settings_equal(&changed->settings, &game->settings)) {
            return (score_table_t *)&changed->table;
        }
    }
    return NULL;
}

const score_table_t *cabinet_table(const cabinet_t *cabinet, const game_t *game)
{
    static const score_table_t EMPTY = { 0 };
    const score_table_t *table = find_table(&cabinet->setup, &game->setup);
    return table ? table : &EMPTY;
}

score_table_t *cabinet_setup_table(cabinet_setup_t *setup, const game_setup_t *game)
{
    score_table_t *table = find_table(setup, game);
    if (table) {
        return table;
    }
    assert(setup->changed_count < MOST_CHANGED_TABLES);
    changed_table_t *added = &setup->changed_tables[setup->changed_count++];
    *added = (changed_table_t){ .rule_set = game->rule_set, .settings = game->settings };
    return &added->table;
}

// The next player who has a score to sign, or PLAYER_COUNT.
static int next_signer(const cabinet_t *cabinet)
{
    const game_t *game = &cabinet->game;
    const score_table_t *table = cabinet_table(cabinet, game);
    int player = cabinet->touched && !game->setup.demo ? 0 : PLAYER_COUNT;
    while (player < PLAYER_COUNT &&
           (cabinet->signed_up[player] ||
            score_table_place(table, game->points[player]) == TABLE_PLACES)) {
        player++;
    }
    return player;
}

bool cabinet_has_signer(const cabinet_t *cabinet)
{
    return next_signer(cabinet) < PLAYER_COUNT;
}

static void sign(cabinet_t *cabinet, int player)
{
    const game_setup_t *game = &cabinet->game.setup;
    score_t score = cabinet->initials.score;
    score.points = cabinet->game.points[player];
    cabinet->new_place = score_table_add(cabinet_setup_table(&cabinet->setup, game), score);
    cabinet->new_scores[cabinet->new_score_count++] = (new_score_t){ *game, score };
    memcpy(cabinet->setup.initials, score.initials, sizeof score.initials);
    cabinet->signed_up[player] = true;
}

void cabinet_sign_all(cabinet_t *cabinet)
{
    for (int player = next_signer(cabinet); player < PLAYER_COUNT; player = next_signer(cabinet)) {
        sign(cabinet, player);
    }
}

void cabinet_switch_off(cabinet_t *cabinet)
{
    cabinet->new_score_count = 0;
    cabinet_sign_all(cabinet);
}

void cabinet_show_scores(cabinet_t *cabinet, bool played)
{
    cabinet->played = played;
    cabinet->score_page = cabinet->new_place < TABLE_PLACES ? cabinet->new_place / SCORE_ROWS : 0;
    cabinet_show(cabinet, SCREEN_SCORES);
}

bool cabinet_ask_initials(cabinet_t *cabinet)
{
    const int player = next_signer(cabinet);
    if (player < PLAYER_COUNT) {
        cabinet->initials.score.points = cabinet->game.points[player];
        cabinet->initials.player = cabinet->game.players > 1 ? player + 1 : 0;
        cabinet->initials.at = 0;
        cabinet_show(cabinet, SCREEN_INITIALS);
    }
    return player < PLAYER_COUNT;
}

void cabinet_tick_initials(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (panel->repeated || panel->tapped || event_is_letter(panel->last.event)) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    const bool gives_up = back && cabinet->initials.at == 0;
    const bool done = initials_tick(&cabinet->initials, panel, back);
    if (done || gives_up || cabinet_is_idle(cabinet, IDLE_SIGNING_S)) {
        sign(cabinet, next_signer(cabinet));
        if (!cabinet_ask_initials(cabinet)) {
            cabinet->finished = cabinet->quitting;
            cabinet_show_scores(cabinet, true);
        }
    }
}

bool cabinet_turn_pages(cabinet_t *cabinet, const game_t *game, int step, uint32_t ticks)
{
    const int count = cabinet_table(cabinet, game)->count;
    const int pages = count > 0 ? (count + SCORE_ROWS - 1) / SCORE_ROWS : 1;
    const bool due = ticks > 0 && ticks % (uint32_t)ticks_in(SCORE_PAGE_S) == 0;
    cabinet->score_page = (cabinet->score_page + step + due + pages) % pages;
    return due && cabinet->score_page == 0;
}

void cabinet_tick_scores(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    cabinet_turn_pages(cabinet, &cabinet->game, panel_step(panel), cabinet->idle_ticks);
    if (!cabinet->played && (back || panel_accepts(panel) || panel->tapped)) {
        cabinet_show(cabinet, SCREEN_MENU);
    } else if (back) {
        cabinet_leave_game(cabinet);
    } else if (cabinet_goes_on(cabinet, panel)) {
        cabinet_play_again(cabinet, false);
    } else {
        cabinet_give_up_after(cabinet, IDLE_IN_MENU_S);
    }
}
