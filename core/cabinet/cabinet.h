// cabinet.h: everything round the games: the menu, pausing, high scores and attract mode. Like a
// game, it follows from its setup and its inputs alone.
#pragma once

#include "core/cabinet/initials.h"
#include "core/cabinet/menu.h"
#include "core/cabinet/options.h"

enum { SCORE_ROWS = 4 };

// Room for every way in which the settings can change every rule set.
enum { MOST_CHANGED_TABLES = 160 };

// Changed rules keep their own scores.
typedef struct {
    const rule_set_t *rule_set;
    settings_t settings; // as from rule_set_settings
    score_table_t table;
} changed_table_t;

typedef struct {
    game_setup_t game;    // without a rule set, it opens on the menu
    bool drop_in;         // a demo until someone presses a button, and again when they leave
    uint32_t visit_ticks; // with drop_in: how long a game may go without a change of input
    score_table_t tables[LINEUP_MAX_SETS]; // by place in the lineup
    changed_table_t changed_tables[MOST_CHANGED_TABLES];
    int changed_count;
    settings_t settings;
    char initials[INITIALS_LENGTH + 1]; // those that are offered first; empty for the usual ones
    key_names_t keys;
    lineup_t lineup;        // zeroed for the full one; it must offer the rule set of `game`
    unsigned rules_version; // 0 for RULES_VERSION
    bool titled;            // a game that it opens with waits behind its title card
} cabinet_setup_t;

static inline lineup_t cabinet_lineup(const cabinet_setup_t *setup)
{
    return setup->lineup.count > 0 ? setup->lineup : lineup_full();
}

// The table for a game's rule set and settings. It is added if there is none.
score_table_t *cabinet_setup_table(cabinet_setup_t *setup, const game_setup_t *game);

typedef enum {
    SCREEN_MENU,
    SCREEN_CONTROLS,
    SCREEN_PLAY,
    SCREEN_PAUSE,
    SCREEN_GAME_OVER,
    SCREEN_INITIALS,
    SCREEN_SCORES,
    // The rest interrupt another screen.
    SCREEN_ATTRACT_TITLE,
    SCREEN_ATTRACT_GAME,
    SCREEN_ATTRACT_SCORES,
    SCREEN_OPTIONS,
    SCREEN_QUIT,
    SCREEN_COUNT
} cabinet_screen_t;

typedef struct {
    game_setup_t game;
    score_t score;
} new_score_t;

typedef struct {
    // What the last tick, or cabinet_switch_off, gave out.
    unsigned cues; // a bit for each cue_t
    new_score_t new_scores[PLAYER_COUNT];
    size_t new_score_count;
    bool finished; // the last screen was left

    // Its lineup is filled in, and it takes the new scores, initials and settings. Between ticks
    // the caller may change its keys, and those settings that are no rules.
    cabinet_setup_t setup;
    dice_t dice;
    uint64_t tick;
    panel_t panel;
    cabinet_screen_t screen;
    uint32_t screen_ticks, idle_ticks;
    cabinet_screen_t interrupted;
    menu_t menu;
    options_screen_t options;
    int choice; // in the pause, or the answer to whether to quit
    bool pause_shows_controls;
    bool quitting; // it finishes once the scores are signed

    game_t game;
    bool briefed;                 // the controls were shown before the game
    bool touched;                 // a person has played it
    bool signed_up[PLAYER_COUNT]; // their score has been dealt with
    bool played;                  // the score table follows a game, not the menu
    initials_t initials;
    int new_place, score_page;

    game_t attraction;
    unsigned attractions_shown;
} cabinet_t;

void cabinet_start(cabinet_t *cabinet, const cabinet_setup_t *setup);
void cabinet_tick(cabinet_t *cabinet, const tick_input_t *input);

// Enters any score that is still unsigned, under the initials that were chosen last.
void cabinet_switch_off(cabinet_t *cabinet);

void cabinet_draw(const cabinet_t *cabinet, art_t art, display_list_t *list);

// Spares the tube: the segments from `first` on stand still for a moment, then shrink a little and
// wander.
void cabinet_move_paused(display_list_t *list, size_t first, uint64_t paused_ticks);

touch_layout_t cabinet_touch_layout(const cabinet_t *cabinet);
keyboard_t cabinet_keyboard(const cabinet_t *cabinet);

// Whether it is in the menu, or on a screen that leads back there.
bool cabinet_is_in_menu(const cabinet_t *cabinet);

// The game that is on the screen, or else the one that was played last.
const game_t *cabinet_last_game(const cabinet_t *cabinet);

// That of the game that the screen belongs to, or NULL.
const char *cabinet_phosphor(const cabinet_t *cabinet);

// Whether a person is playing, or at a screen that follows a game.
bool cabinet_has_visitor(const cabinet_t *cabinet);

// The game that is on the screen, or about to be. NULL in the menu and on the score screens.
const game_t *cabinet_game_shown(const cabinet_t *cabinet);

// In place of a tick, gives up that game because it cannot go on: for the menu, or for the attract
// mode's next game.
void cabinet_drop_game(cabinet_t *cabinet, const tick_input_t *input);

// For screens.c, which lays the screens out, and the files that act on taps.

enum { PAUSE_RESUME, PAUSE_OPTIONS, PAUSE_END_GAME, PAUSE_ITEM_COUNT };
enum { QUIT_NO, QUIT_YES, QUIT_ITEM_COUNT };
enum { PAUSE_STILL_TICKS = 10 * TICKS_PER_SECOND };

// For the items of those two.
extern const list_layout_t LIST_OVER_GAME;

// An installation's visitors have none.
static inline bool cabinet_has_options(const cabinet_t *cabinet)
{
    return rules_are_since(cabinet->setup.rules_version, 2) && !cabinet->setup.drop_in;
}

// How far everything but a running game has wandered from its place, to spare the tube.
point_t cabinet_wander(const cabinet_t *cabinet);

// Where the pointer pauses a game, or goes back from any other screen.
point_t cabinet_corner_button(const cabinet_t *cabinet);

const score_table_t *cabinet_table(const cabinet_t *cabinet, const game_t *game);
