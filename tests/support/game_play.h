// game_play.h: for tests that set a scene in a game, play it and watch.
#pragma once

#include "core/cabinet/cabinet.h"
#include "tests/support/test.h"

// For two people if the game has an opponent, so that no computer interferes; otherwise for one.
void play_start(game_t *game, const char *name, const char *rules, uint64_t seed);

// Plays with player 1's buttons held, and player 2's in the next byte. Returns all the cues.
unsigned play_ticks(game_t *game, unsigned buttons, int ticks);
unsigned play_for(game_t *game, unsigned buttons, float duration_s);

// Plays with nothing held until `condition` is true, and gives the seconds that it took.
#define PLAY_UNTIL(game, condition, elapsed_s)                                                     \
    for ((elapsed_s) = 0; !(condition); (elapsed_s) += 1.0 / TICKS_PER_SECOND) {                   \
        assert_between(elapsed_s, 0, 600);                                                         \
        play_ticks(game, 0, 1);                                                                    \
    }

int play_count(const game_t *game, thing_kind_t kind);

// The first thing of a kind and owner, which must exist.
thing_t *play_find(game_t *game, thing_kind_t kind, int owner);

// Changes a part of the input now and then, as someone mashing the controls would. Only the
// buttons in `allowed` are pressed.
void play_randomly(dice_t *dice, unsigned allowed, tick_input_t *input);

// Adds every bit of a picture to a running hash.
uint64_t picture_hash(uint64_t hash, const display_list_t *list);

// Adds the state of play, as opposed to its looks, which the font has a say in.
uint64_t play_hash(uint64_t hash, const game_t *game);

// Whether a picture holds all the strokes of a text, in order, at any place and size.
bool picture_says(const display_list_t *list, const char *text);
bool game_says(const game_t *game, const char *text);
