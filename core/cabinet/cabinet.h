// cabinet.h: everything round the games: the menu, pausing, high scores and attract mode. Like a
// game, it follows from its setup and its inputs alone.
#pragma once

#include "core/cabinet/initials.h"
#include "core/cabinet/menu.h"

// A replay holds only inputs, so this goes up with any change in core/ that makes the same inputs
// play differently: the rules, the pilots, the screens' order or their timing. Such a change keeps
// the old behaviour for a setup with an older `rules_version`. A new game or rule set is no change.
enum { RULES_VERSION = 1 };

enum { SCORE_ROWS = 4 };

typedef struct {
    game_setup_t game;    // without a rule set, it opens on the menu
    bool drop_in;         // a demo until someone presses a button, and again when they leave
    uint32_t visit_ticks; // with drop_in: how long a game may go without a change of input
    score_table_t tables[LINEUP_MAX_SETS]; // by place in the lineup
    key_names_t keys;
    lineup_t lineup;        // zeroed for the full one; it must offer the rule set of `game`
    unsigned rules_version; // 0 for RULES_VERSION
    bool titled;            // a game that it opens with waits behind its title card
} cabinet_setup_t;

static inline lineup_t cabinet_lineup(const cabinet_setup_t *setup)
{
    return setup->lineup.count > 0 ? setup->lineup : lineup_full();
}

typedef enum {
    SCREEN_MENU,
    SCREEN_CONTROLS,
    SCREEN_PLAY,
    SCREEN_PAUSE,
    SCREEN_GAME_OVER,
    SCREEN_INITIALS,
    SCREEN_SCORES,
    SCREEN_ATTRACT_TITLE,
    SCREEN_ATTRACT_GAME,
    SCREEN_ATTRACT_SCORES,
} cabinet_screen_t;

typedef struct {
    const rule_set_t *rule_set;
    score_t score;
} new_score_t;

typedef struct {
    // What the last tick, or cabinet_switch_off, gave out.
    unsigned cues; // a bit for each cue_t
    new_score_t new_scores[PLAYER_COUNT];
    size_t new_score_count;
    bool finished; // the last screen was left

    cabinet_setup_t setup; // its lineup is filled in, and its tables take the new scores
    dice_t dice;
    uint64_t tick;
    panel_t panel;
    cabinet_screen_t screen;
    uint32_t screen_ticks, idle_ticks;
    menu_t menu;

    game_t game;
    bool briefed;                 // the controls were shown before the game
    bool touched;                 // a person has played it
    bool signed_up[PLAYER_COUNT]; // their score has been dealt with
    bool played;                  // the score table follows a game, not the menu
    initials_t initials;
    int new_place, score_page;

    game_t attraction;
    unsigned attractions_shown;
    cabinet_screen_t before_attract;
} cabinet_t;

void cabinet_start(cabinet_t *cabinet, const cabinet_setup_t *setup);
void cabinet_tick(cabinet_t *cabinet, const tick_input_t *input);

// Enters any score that is still unsigned, under the initials that were chosen last.
void cabinet_switch_off(cabinet_t *cabinet);

void cabinet_draw(const cabinet_t *cabinet, art_t art, display_list_t *list);
touch_layout_t cabinet_touch_layout(const cabinet_t *cabinet);

// Whether a person is playing, or at a screen that follows a game.
bool cabinet_has_visitor(const cabinet_t *cabinet);

// The game that is on the screen, or about to be. NULL in the menu and on the score screens.
const game_t *cabinet_game_shown(const cabinet_t *cabinet);

// In place of a tick, gives up that game because it cannot go on: for the menu, or for the attract
// mode's next game.
void cabinet_drop_game(cabinet_t *cabinet, const tick_input_t *input);

// For screens.c, which lays the screens out, and cabinet.c, which acts on taps.

// How far everything but a running game has wandered from its place, to spare the tube.
point_t cabinet_wander(const cabinet_t *cabinet);

// Where the pointer pauses a game, or goes back from any other screen.
point_t cabinet_corner_button(const cabinet_t *cabinet);

static inline const score_table_t *cabinet_table(const cabinet_t *cabinet, const rule_set_t *set)
{
    return &cabinet->setup.tables[lineup_place(&cabinet->setup.lineup, set)];
}
