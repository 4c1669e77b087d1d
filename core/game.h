// game.h: the games behind one interface. A game is plain data: its next state, its picture
// and its sounds follow from its setup and its inputs alone.
#pragma once

#include "core/asteroids/asteroids_state.h"
#include "core/settings.h"
#include "core/sketch.h"
#include "core/spacewar/spacewar_state.h"
#include "core/turret/turret_state.h"

enum { RULE_SET_COUNT = 8, LEVEL_COUNT = 3, DEFAULT_LEVEL = 2, MOST_HINTS = 6 };

// A replay holds only inputs, so this goes up with any change in core/ that makes the same inputs
// play differently: the rules, the pilots, the screens' order or their timing. Such a change keeps
// the old behaviour for a setup with an older `rules_version`. A new game or rule set is no change.
// Version 2 has the options, six rows in the menu, and in spacewar a way to skip the end of a round
// and points for a demo's pilots.
enum { RULES_VERSION = 2 };

// A version of 0 stands for RULES_VERSION.
static inline bool rules_are_since(unsigned version, unsigned first)
{
    return version == 0 || version >= first;
}

typedef struct game game_t;

// One line about the controls.
typedef struct {
    const char *action;
    uint8_t buttons[PLAYER_COUNT]; // whose keys do it
    const char *way;               // in place of keys, or NULL
} hint_t;

typedef struct {
    const char *name, *title;
    bool has_opponent; // the computer takes an empty seat, at one of the levels
    bool is_script; // its functions keep its state elsewhere. It has one rule set, and a title card
    // Sets at least the size of `world.field`.
    void (*start)(game_t *game);
    // Returns the input of a pilot who plays in place of the people.
    tick_input_t (*pilot)(game_t *game);
    void (*tick)(game_t *game, const tick_input_t *input);
    void (*draw)(const game_t *game, const sketch_t *sketch);
    // Returns how many it filled in, which leaves room for one more.
    size_t (*hints)(const game_t *game, hint_t hints[MOST_HINTS]);
    // Who won, once the game is over. May be NULL.
    const char *(*verdict)(const game_t *game);
    // Whether it is only waiting, and fire would cut that short. May be NULL.
    bool (*can_skip)(const game_t *game);
    // Whether a value of a setting makes a difference to a rule set's row of data. May be NULL.
    bool (*is_changed_by)(const void *rules, setting_t setting, int value);
} game_type_t;

typedef struct {
    const game_type_t *type;
    const char *name, *title;
    const void *rules; // the game's own row of data
    int most_players;
    touch_layout_t touch; // with the most players
    bool scored;
    const char *summary;  // for the menu, in capitals and about 26 letters at most; may be NULL
    const char *phosphor; // of the machine that it follows; may be NULL
} rule_set_t;

// The table of games, with RULE_SET_COUNT rows. Those of one game are neighbours, default first.
extern const rule_set_t RULE_SETS[];

typedef struct {
    const rule_set_t *rule_set;
    uint64_t seed;
    int players; // 0 is one, whom a second may join against an opponent
    int level;   // of the opponent; 0 for the default
    bool demo;
    settings_t settings; // as from rule_set_settings
    unsigned rules_version;
} game_setup_t;

struct game {
    game_setup_t setup;
    world_t world;
    int players;
    uint8_t held[PLAYER_COUNT], pressed[PLAYER_COUNT]; // pressed: held now, but not a tick ago
    uint32_t points[PLAYER_COUNT];                     // what would go into the score table
    bool over;
    union {
        asteroids_t asteroids;
        spacewar_t spacewar;
        turret_t turret;
    };
};

// Finds a rule set, whatever the letter case. NULL for `rules` gives the game's default.
const rule_set_t *rule_set_find(const char *game, const char *rules);

// Keeps only those settings that change the rule set, so that equal games have equal settings.
settings_t rule_set_settings(const rule_set_t *set, const settings_t *all);

// Whether rule_set_settings would keep them all.
bool rule_set_takes(const rule_set_t *set, const settings_t *settings);

void game_start(game_t *game, game_setup_t setup);

// The world goes on moving after the game is over. A demo ignores the input.
void game_tick(game_t *game, const tick_input_t *input);

void game_draw(const game_t *game, art_t art, display_list_t *list);

// The buttons of both sets, for a game that one person plays at a time.
static inline unsigned either(const uint8_t buttons[PLAYER_COUNT])
{
    return buttons[0] | buttons[1];
}

// The pointer, in display-list coordinates.
static inline point_t pointer_of(const tick_input_t *input)
{
    return (point_t){ (float)input->pointer_x / INPUT_AXIS_MAX,
                      (float)input->pointer_y / INPUT_AXIS_MAX };
}
