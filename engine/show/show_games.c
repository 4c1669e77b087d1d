#include "engine/show/show_games.h"

#include "base/wall_clock.h"

static tick_input_t next_input(void *context)
{
    show_games_t *games = context;
    tick_input_t input = input_feed_next(&games->pads);
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        input.buttons[player] |= games->held[player] | games->tapped[player];
        games->tapped[player] = 0;
    }
    games->last = input;
    return input;
}

bool show_games_open(show_games_t *games, const show_t *show, const source_context_t *context,
                     problem_t *problem)
{
    games->pads = context->input;
    games->context = *context;
    games->context.input = (input_feed_t){ next_input, games };
    games->context.one_pass = false;
    // Files must come out the same each time, but an installation wants new games each day.
    uint64_t seed = 1;
    if (context->live) {
        seed = (uint64_t)wall_clock_now();
    }
    for (size_t i = 0; i < show->item_count; i++) {
        game_desc_t desc = show->items[i].game;
        if (!desc.game) {
            continue;
        }
        desc.seed = seed + i;
        desc.drop_in = true;
        desc.idle_s = (double)show->idle_us / US_PER_S;
        if (!game_source_open(&games->slots[i].source, &desc, &games->context, problem)) {
            return false;
        }
    }
    return true;
}

void show_games_close(show_games_t *games)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        source_t *source = &games->slots[i].source;
        problem_t nothing_is_saved;
        if (source->ops) {
            source->ops->close(source->self, false, &nothing_is_saved);
        }
        *source = (source_t){ 0 };
    }
}

void show_games_take_remote(show_games_t *games, const remote_t *remote)
{
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        games->held[player] = remote->settings.held[player];
        games->tapped[player] |= remote->events.pressed[player];
    }
}

// Only a fresh press counts, so that a button that is stuck cannot keep calling. Nor does Back,
// which is how a visitor leaves.
bool show_games_button_pressed(show_games_t *games)
{
    const tick_input_t before = games->last;
    const tick_input_t now = next_input(games);
    bool called = false;
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        games->tapped[player] =
            (uint8_t)(now.buttons[player] & ~before.buttons[player] & ~BUTTON_BACK);
        called |= games->tapped[player] != 0;
    }
    return called;
}

bool show_games_has_visitor(const show_games_t *games, size_t item)
{
    const source_t *source = &games->slots[item].source;
    return source->ops && game_source_has_visitor(source);
}

bool show_games_draw(show_games_t *games, size_t item, int64_t step_us, picture_t *picture,
                     problem_t *problem)
{
    game_slot_t *slot = &games->slots[item];
    slot->played_us += step_us;
    return slot->source.ops->draw(slot->source.self, (double)slot->played_us / US_PER_S, picture,
                                  problem);
}
