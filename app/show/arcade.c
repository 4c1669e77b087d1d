#include "app/show/arcade.h"

#include <time.h>

static tick_input_t next_input(void *context)
{
    arcade_t *arcade = context;
    tick_input_t input = input_feed_next(&arcade->pads);
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        input.buttons[player] |= arcade->held[player] | arcade->tapped[player];
        arcade->tapped[player] = 0;
    }
    return arcade->last = input;
}

bool arcade_open(arcade_t *arcade, const show_t *show, const source_context_t *context,
                 problem_t *problem)
{
    arcade->pads = context->input;
    arcade->context = *context;
    arcade->context.input = (input_feed_t){ next_input, arcade };
    arcade->context.one_pass = false;
    // Files must come out the same each time, but a gallery wants new games each day.
    const uint64_t seed = context->live ? (uint64_t)time(NULL) : 1;
    for (size_t i = 0; i < show->item_count; i++) {
        game_desc_t desc = show->items[i].game;
        desc.seed = seed + i;
        desc.drop_in = true;
        desc.idle_s = (double)show->idle_us / US_PER_S;
        if (desc.game &&
            !game_source_open(&arcade->slots[i].source, &desc, &arcade->context, problem)) {
            return false;
        }
    }
    return true;
}

void arcade_close(arcade_t *arcade)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        source_t *source = &arcade->slots[i].source;
        problem_t nothing_is_saved;
        if (source->ops) {
            source->ops->close(source->self, false, &nothing_is_saved);
        }
        *source = (source_t){ 0 };
    }
}

void arcade_take_remote(arcade_t *arcade, const remote_t *remote)
{
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        arcade->held[player] = remote->settings.held[player];
        arcade->tapped[player] |= remote->events.pressed[player];
    }
}

// Only a fresh press counts, so that a button that is stuck cannot keep calling. Nor does Back,
// which is how a visitor leaves.
bool arcade_is_called(arcade_t *arcade)
{
    const tick_input_t before = arcade->last, now = next_input(arcade);
    bool called = false;
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        arcade->tapped[player] =
            (uint8_t)(now.buttons[player] & ~before.buttons[player] & ~BUTTON_BACK);
        called |= arcade->tapped[player] != 0;
    }
    return called;
}

bool arcade_has_visitor(const arcade_t *arcade, size_t item)
{
    const source_t *source = &arcade->slots[item].source;
    return source->ops && game_source_has_visitor(source);
}

bool arcade_draw(arcade_t *arcade, size_t item, int64_t step_us, picture_t *picture,
                 problem_t *problem)
{
    game_slot_t *slot = &arcade->slots[item];
    slot->played_us += step_us;
    return slot->source.ops->draw(slot->source.self, (double)slot->played_us / US_PER_S, picture,
                                  problem);
}
