// scores.h: a table of the ten best scores.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TABLE_PLACES = 10, INITIALS_LENGTH = 3 };

// What an initial can be, in the order in which a player steps through them. The last is a blank.
#define INITIAL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"

typedef struct {
    uint32_t points;
    char initials[INITIALS_LENGTH + 1];
} score_t;

// Best first. A zeroed one is empty.
typedef struct {
    score_t scores[TABLE_PLACES];
    int count;
} score_table_t;

// Whether they are three of INITIAL_LETTERS.
bool initials_are_valid(const char initials[INITIALS_LENGTH + 1]);

// Whether a score has points and valid initials.
bool score_is_valid(const score_t *score);

// The index that so many points would take, behind any equal score; TABLE_PLACES for none.
int score_table_place(const score_table_t *table, uint32_t points);

// Returns the place that the score took, or TABLE_PLACES.
int score_table_add(score_table_t *table, score_t score);
