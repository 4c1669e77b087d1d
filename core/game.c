#include "core/game.h"

#include <assert.h>

#include "core/asteroids/asteroids.h"
#include "core/spacewar/spacewar.h"
#include "core/turret/turret.h"

// clang-format off
const rule_set_t RULE_SETS[] = {
    { &ASTEROIDS, "arcade", "ARCADE", &ASTEROIDS_ARCADE, 2, { TOUCH_ONE_PLAYER, true }, true,
      "1979 RULES, WITH SAUCERS", "p4" },
    { &ASTEROIDS, "stages", "STAGES", &ASTEROIDS_STAGES, 1, { TOUCH_ONE_PLAYER, false }, true,
      "ONE SHIP, BEAT THE CLOCK", NULL },
    { &ASTEROIDS, "drift", "DRIFT", &ASTEROIDS_DRIFT, 2, { TOUCH_ONE_PLAYER, false }, true,
      "NO DRAG, BIG FAST ROCKS", NULL },
    { &ASTEROIDS, "simple", "SIMPLE", &ASTEROIDS_SIMPLE, 2, { TOUCH_ONE_PLAYER, false }, true,
      "ROCKS DO NOT SPLIT", NULL },
    { &SPACEWAR, "classic", "CLASSIC", &SPACEWAR_CLASSIC, 2, { TOUCH_TWO_PLAYERS, true }, true,
      "THE 1962 DUEL ROUND A SUN", "p7" },
    { &SPACEWAR, "open", "OPEN", &SPACEWAR_OPEN, 2, { TOUCH_TWO_PLAYERS, false }, true,
      "A DUEL IN EMPTY SPACE", NULL },
    { &TURRET, "defence", "DEFENCE", &TURRET_DEFENCE, 1, { TOUCH_POINTER, false }, true,
      "HOLD OFF THE WAVES", NULL },
    { &TURRET, "practice", "PRACTICE", &TURRET_PRACTICE, 1, { TOUCH_POINTER, false }, false,
      "NOTHING ATTACKS YOU", NULL },
};
// clang-format on
static_assert(COUNT_OF(RULE_SETS) == RULE_SET_COUNT, "RULE_SET_COUNT must count the rows");

// `name` is in lower case.
static bool is_named(const char *word, const char *name)
{
    while (*name && (*word == *name || *word == *name - 'a' + 'A')) {
        word++;
        name++;
    }
    return *word == '\0' && *name == '\0';
}

const rule_set_t *rule_set_find(const char *game, const char *rules)
{
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        if (is_named(game, set->type->name) && (!rules || is_named(rules, set->name))) {
            return set;
        }
    }
    return NULL;
}

settings_t rule_set_settings(const rule_set_t *set, const settings_t *all)
{
    settings_t kept = { 0 };
    for (setting_t setting = 0; setting < SETTING_COUNT && set->type->is_changed_by; setting++) {
        if (set->type->is_changed_by(set->rules, setting, settings_value(all, setting))) {
            kept.steps[setting] = all->steps[setting];
        }
    }
    return kept;
}

bool rule_set_takes(const rule_set_t *set, const settings_t *settings)
{
    const settings_t kept = rule_set_settings(set, settings);
    return settings_equal(&kept, settings);
}

void game_start(game_t *game, game_setup_t setup)
{
    *game = (game_t){ .setup = setup,
                      .world.dice = { setup.seed },
                      .players = setup.players ? setup.players : 1 };
    setup.rule_set->type->start(game);
    assert(game->world.field.width > 0 && game->world.field.height > 0); // or nothing is drawn
}

void game_tick(game_t *game, const tick_input_t *input)
{
    const game_type_t *type = game->setup.rule_set->type;
    tick_input_t used;
    if (game->setup.demo) {
        used = type->pilot(game);
    } else {
        used = *input;
    }
    for (int player = 0; player < PLAYER_COUNT; player++) {
        game->pressed[player] = used.buttons[player] & (uint8_t)~game->held[player];
        game->held[player] = used.buttons[player];
    }
    game->world.cues = 0;
    type->tick(game, &used);
    world_move(&game->world);
}

void game_draw(const game_t *game, art_t art, display_list_t *list)
{
    const sketch_t sketch = { list, game->world.field, game->world.tick, art };
    game->setup.rule_set->type->draw(game, &sketch);
    sketch_bursts(&sketch, &game->world);
}
