// Long runs of random input, which must keep the invariants and play the same on every machine.
#include "tests/support/game_play.h"

enum { TICKS_PER_GAME = 1000000, MOST_SEGMENTS = 800, DRAW_TICKS = 101 };
enum { FLIGHT_BUTTONS = BUTTON_START - 1, ALL_BUTTONS = 0xFF };

static void check_world(const world_t *world)
{
    // Only the turret's shots and attackers are ever off the field.
    const float slack = world->field.wraps ? 0.01f : 150;
    const float right = world->field.width / 2 + slack, top = world->field.height / 2 + slack;
    bool sane = world->thing_count < WORLD_MAX_THINGS && world->burst_count <= WORLD_MAX_BURSTS;
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *thing = &world->things[i];
        sane &= thing->kind != THING_GONE && fabsf(thing->position.x) <= right &&
                fabsf(thing->position.y) <= top &&
                fabsf(thing->velocity.x) + fabsf(thing->velocity.y) < 5000;
    }
    assert_true(sane);
}

static void check_picture(const display_list_t *list, float top)
{
    bool sane = list->count > 0 && list->count <= MOST_SEGMENTS && !list->overflowed;
    for (size_t i = 0; i < list->count; i++) {
        const segment_t *line = &list->segments[i];
        const float brightness = colour_brightness(line->pen.colour);
        sane &= fabsf(line->from.x) <= 1 && fabsf(line->to.x) <= 1 && fabsf(line->from.y) <= top &&
                fabsf(line->to.y) <= top && brightness > 0 && brightness <= 1;
    }
    assert_true(sane);
}

static void mash(const rule_set_t *set, int ticks)
{
    dice_t dice = { (uint64_t)(set - RULE_SETS) };
    game_t game = { .over = true };
    tick_input_t input = { 0 };
    display_list_t list = { 0 };
    for (int tick = 0; tick < ticks; tick++) {
        if (game.over) {
            const int players = 1 + dice_below(&dice, set->most_players);
            game_start(&game, (game_setup_t){ set, .seed = dice_roll(&dice), players, 1 + tick % 3,
                                              false });
        }
        play_randomly(&dice, FLIGHT_BUTTONS, &input);
        game_tick(&game, &input);
        check_world(&game.world);
        if (tick % DRAW_TICKS == 0) {
            display_list_clear(&list);
            game_draw(&game, (art_t){ 0 }, &list);
            check_picture(&list, game.world.field.height / game.world.field.width);
        }
    }
    display_list_free(&list);
}

TEST(a_million_ticks_of_each_game_keep_the_invariants)
{
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        int siblings = 0;
        for (int i = 0; i < RULE_SET_COUNT; i++) {
            siblings += RULE_SETS[i].type == set->type;
        }
        mash(set, TICKS_PER_GAME / siblings);
    }
}

static uint8_t random_event(dice_t *dice)
{
    if (!dice_chance(dice, 0.01f)) {
        return EVENT_NONE;
    }
    return (uint8_t)(dice_chance(dice, 0.5f) ? dice_below(dice, EVENT_COUNT)
                                             : 'A' + dice_below(dice, 26));
}

TEST(random_input_reaches_every_screen_and_breaks_none)
{
    dice_t dice = { 1 };
    tick_input_t input = { 0 };
    display_list_t list = { 0 };
    cabinet_t cabinet = { .finished = true };
    score_table_add(&cabinet.setup.tables[0], (score_t){ UINT32_MAX, "WWW" });
    unsigned screens = 0;
    for (int tick = 0; tick < 400000; tick++) {
        if (cabinet.finished) {
            cabinet.setup.game.seed++;
            const cabinet_setup_t setup = cabinet.setup;
            cabinet_start(&cabinet, &setup);
        }
        // Spells of every button, of play alone and of nobody at all.
        const int spell = tick / 12000 % 3;
        if (spell == 2) {
            input = (tick_input_t){ 0 };
        } else {
            play_randomly(&dice, spell ? FLIGHT_BUTTONS : ALL_BUTTONS, &input);
            input.event = spell ? EVENT_NONE : random_event(&dice);
        }
        cabinet_tick(&cabinet, &input);
        screens |= 1u << cabinet.screen;
        if (tick % DRAW_TICKS == 0) {
            display_list_clear(&list);
            cabinet_draw(&cabinet, (art_t){ .detail = tick % 2 - 1 }, &list);
            check_picture(&list, 1);
        }
    }
    assert_int_equal(screens, (1u << SCREEN_COUNT) - 1);
    display_list_free(&list);
}

static uint64_t hash_of_play(const rule_set_t *set, unsigned rules_version)
{
    uint64_t hash = 0;
    for (int demo = 0; demo < 2; demo++) {
        cabinet_t cabinet;
        cabinet_start(&cabinet, &(cabinet_setup_t){ .game = { set, .seed = 1979, 1, 0, demo },
                                                    .rules_version = rules_version });
        dice_t dice = { 1962 };
        tick_input_t input = { 0 };
        for (int tick = 0; tick < ticks_in(90); tick++) {
            play_randomly(&dice, FLIGHT_BUTTONS, &input);
            cabinet_tick(&cabinet, demo ? &(tick_input_t){ 0 } : &input);
            if (tick % 60 == 0) {
                hash = play_hash(hash, &cabinet.game) + cabinet.screen;
            }
        }
    }
    return hash;
}

// If this fails after a deliberate change, raise RULES_VERSION, keep the old rules for old
// replays, and add a row of hashes. If it fails on a new compiler or processor, that is a fault.
TEST(the_same_inputs_give_the_same_games_everywhere)
{
    static const uint64_t GOLDEN[RULES_VERSION][RULE_SET_COUNT] = {
        { 0x8e5df26c006c3010u, 0x162ce36b97401370u, 0x518fadebabaff1d2u, 0xf5bd1ef479f6df27u,
          0x0c190c19abe5b2dbu, 0x0c6b22816bc2a1eeu, 0xcb20c16bf4c468a4u, 0xa912c671b621997bu },
        { 0x8e5df26c006c3010u, 0x162ce36b97401370u, 0x518fadebabaff1d2u, 0xf5bd1ef479f6df27u,
          0x16a27ceb52535c67u, 0x9f34634638eb8fc0u, 0xcb20c16bf4c468a4u, 0xa912c671b621997bu },
    };
    bool same = true;
    for (unsigned version = 1; version <= RULES_VERSION; version++) {
        for (int i = 0; i < RULE_SET_COUNT; i++) {
            const uint64_t hash = hash_of_play(&RULE_SETS[i], version);
            if (hash != GOLDEN[version - 1][i]) {
                print_message("version %u of %s gives 0x%016llxu\n", version, RULE_SETS[i].name,
                              (unsigned long long)hash);
                same = false;
            }
        }
    }
    assert_true(same);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_ticks_of_each_game_keep_the_invariants),
        cmocka_unit_test(random_input_reaches_every_screen_and_breaks_none),
        cmocka_unit_test(the_same_inputs_give_the_same_games_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
