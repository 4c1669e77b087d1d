#include "app/sources/game_source.h"

#include <stdlib.h>

#include "core/game.h"

typedef struct {
    const source_context_t *context;
    game_t game;
    uint64_t ticks;
} player_t;

static const rule_set_t *find_rules(const game_desc_t *desc)
{
    return rule_set_find(desc->game ? desc->game : "asteroids", desc->rules);
}

bool game_desc_check(const game_desc_t *desc, problem_t *problem)
{
    return find_rules(desc) || FAIL(problem, "unknown game or rule set; try asteroids");
}

static bool draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    (void)problem;
    player_t *player = self;
    for (; (double)(player->ticks + 1) <= time_s * TICKS_PER_SECOND + 1e-4; player->ticks++) {
        const tick_input_t input = input_feed_next(&player->context->input);
        game_tick(&player->game, &input);
        if (player->game.over) {
            game_setup_t setup = player->game.setup;
            setup.seed++;
            game_start(&player->game, setup);
        }
    }
    game_draw(&player->game, &picture->list);
    picture->touch = player->game.setup.rule_set->touch;
    return true;
}

static bool close_source(void *self, bool keep, problem_t *problem)
{
    (void)keep;
    (void)problem;
    free(self);
    return true;
}

bool game_source_open(source_t *source, const game_desc_t *desc, const source_context_t *context,
                      problem_t *problem)
{
    static const source_ops_t OPS = { draw, close_source };
    if (!game_desc_check(desc, problem)) {
        return false;
    }
    player_t *player = calloc(1, sizeof *player);
    if (!player) {
        return FAIL(problem, "out of memory");
    }
    player->context = context;
    game_start(&player->game, (game_setup_t){ find_rules(desc), desc->seed, desc->players,
                                              desc->level, desc->demo || desc->drop_in });
    *source = (source_t){ &OPS, player, find_rules(desc)->type->help };
    return true;
}

bool game_source_has_visitor(const source_t *source)
{
    return !((const player_t *)source->self)->game.setup.demo;
}
