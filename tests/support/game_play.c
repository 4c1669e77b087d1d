#include "tests/support/game_play.h"

#include <string.h>

void play_start(game_t *game, const char *name, const char *rules, uint64_t seed)
{
    const rule_set_t *set = rule_set_find(name, rules);
    assert_non_null(set);
    game_start(game, (game_setup_t){ .rule_set = set,
                                     .seed = seed,
                                     .players = set->type->has_opponent ? 2 : 1 });
}

unsigned play_ticks(game_t *game, unsigned buttons, int ticks)
{
    const tick_input_t input = { .buttons = { (uint8_t)buttons, (uint8_t)(buttons >> 8) } };
    unsigned cues = 0;
    for (int i = 0; i < ticks; i++) {
        game_tick(game, &input);
        cues |= game->world.cues;
    }
    return cues;
}

unsigned play_for(game_t *game, unsigned buttons, float duration_s)
{
    return play_ticks(game, buttons, ticks_in(duration_s));
}

int play_count(const game_t *game, thing_kind_t kind)
{
    return world_count(&game->world, kind, OWNER_ANY);
}

thing_t *play_find(game_t *game, thing_kind_t kind, int owner)
{
    thing_t *thing = world_find(&game->world, kind, owner);
    assert_non_null(thing);
    return thing;
}

static int16_t random_axis(dice_t *dice)
{
    return (int16_t)(dice_below(dice, 2 * INPUT_AXIS_MAX + 1) - INPUT_AXIS_MAX);
}

void play_randomly(dice_t *dice, unsigned allowed, tick_input_t *input)
{
    const int change = dice_below(dice, 120);
    if (change < 16) {
        input->buttons[change / 8] ^= (uint8_t)(1u << change % 8 & allowed);
    } else if (change == 16) {
        input->pointer_x = random_axis(dice);
        input->pointer_y = random_axis(dice);
    } else if (change == 17) {
        input->pointer_down = dice_chance(dice, 0.7f);
    } else if (change == 18) {
        const bool pushed = dice_chance(dice, 0.3f);
        input->stick_x = (int16_t)(random_axis(dice) * pushed);
        input->stick_y = (int16_t)(random_axis(dice) * pushed);
    }
}

uint64_t picture_hash(uint64_t hash, const display_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        uint32_t words[sizeof(segment_t) / sizeof(uint32_t)];
        memcpy(words, &list->segments[i], sizeof words);
        for (size_t word = 0; word < COUNT_OF(words); word++) {
            hash = (hash ^ words[word]) * 0x100000001B3u;
            hash ^= hash >> 29;
        }
    }
    return hash;
}

uint64_t play_hash(uint64_t hash, const game_t *game)
{
    for (size_t i = 0; i < game->world.thing_count; i++) {
        const thing_t *thing = &game->world.things[i];
        segment_t state = { thing->position, thing->velocity, { .colour.r = thing->heading_deg } };
        hash = picture_hash(hash, &(display_list_t){ .segments = &state, .count = 1 });
    }
    return (hash ^ game->world.dice.state) + game->points[0] + game->points[1];
}

static bool is_scaled_copy(const segment_t *copy, const display_list_t *original)
{
    const segment_t *first = original->segments;
    const float scale =
        point_distance(copy->from, copy->to) / point_distance(first->from, first->to);
    for (size_t i = 0; i < original->count; i++) {
        const point_t wanted = point_scale(point_sub(first[i].to, first->from), scale);
        if (point_distance(point_sub(copy[i].to, copy->from), wanted) > 0.001f) {
            return false;
        }
    }
    return scale > 0;
}

bool picture_says(const display_list_t *list, const char *text)
{
    display_list_t wanted = { 0 };
    font_draw(&wanted, text, (point_t){ 0, 0 },
              (text_style_t){ .height = 1, .pen.colour = INK_WHITE });
    assert_true(wanted.count > 0);
    bool found = false;
    for (size_t i = 0; !found && i + wanted.count <= list->count; i++) {
        found = is_scaled_copy(&list->segments[i], &wanted);
    }
    display_list_free(&wanted);
    return found;
}

bool game_says(const game_t *game, const char *text)
{
    display_list_t list = { 0 };
    game_draw(game, (art_t){ 0 }, &list);
    const bool found = picture_says(&list, text);
    display_list_free(&list);
    return found;
}
