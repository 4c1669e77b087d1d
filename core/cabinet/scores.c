#include "core/cabinet/scores.h"

#include <string.h>

bool initials_are_valid(const char initials[INITIALS_LENGTH + 1])
{
    return initials[INITIALS_LENGTH] == '\0' &&
           strspn(initials, INITIAL_LETTERS) == INITIALS_LENGTH;
}

bool score_is_valid(const score_t *score)
{
    return score->points > 0 && initials_are_valid(score->initials);
}

int score_table_place(const score_table_t *table, uint32_t points)
{
    int place = 0;
    while (place < table->count && table->scores[place].points >= points) {
        place++;
    }
    return points > 0 ? place : TABLE_PLACES;
}

int score_table_add(score_table_t *table, score_t score)
{
    const int place = score_table_place(table, score.points);
    if (place < TABLE_PLACES) {
        if (table->count < TABLE_PLACES) {
            table->count++;
        }
        for (int i = table->count - 1; i > place; i--) {
            table->scores[i] = table->scores[i - 1];
        }
        table->scores[place] = score;
    }
    return place;
}
