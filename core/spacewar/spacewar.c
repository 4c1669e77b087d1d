#include "core/spacewar/spacewar.h"

static const float HIDDEN_S = 1.6f, BREAKOUT_S = 3.2f, RECHARGE_S = 6.4f, BREAKOUT_SPEED = 40;
static const float WRECK_S = 2.5f;
static const float COURTESY_S = 2;   // the computer waits this long for a second person
static const float SKIP_AFTER_S = 1; // so that a trigger finger does not skip by accident
static const float FORECAST_STEP_S = 0.05f;
enum { JUMP_ODDS = 8, ROUND_POINTS = 1000, POINTS_PER_TORPEDO = 10 };
enum {
    FLIGHT_BUTTONS = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_THRUST | BUTTON_HYPERSPACE | BUTTON_FIRE
};

static thing_t *add_ship(game_t *game, int player, point_t position, float heading_deg)
{
    return world_add(&game->world, (thing_t){ .kind = THING_SHIP,
                                              .hits = THING_SHIP,
                                              .owner = player,
                                              .position = position,
                                              .heading_deg = angle_wrap(heading_deg),
                                              .radius = spacewar_rules(game)->radius });
}

static void start_round(game_t *game)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    spacewar_t *state = &game->spacewar;
    game->world.thing_count = 0;
    state->round++;
    state->round_ticks = 0;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        state->crafts[player] =
            (craft_t){ .torpedoes = rules->torpedoes, .fuel_ticks = ticks_in(rules->fuel_s) };
        add_ship(game, player, point_scale(rules->start, player == 0 ? 1 : -1),
                 rules->start_heading_deg + 180 * (float)player);
    }
}

static void start(game_t *game)
{
    const game_setup_t *setup = &game->setup;
    const int usual_level = setup->demo ? LEVEL_COUNT : DEFAULT_LEVEL;
    const int level = setup->level ? setup->level : usual_level;
    game->spacewar = (spacewar_t){
        .rules = spacewar_changed_rules(setup),
        .levels = { setup->demo ? LEVEL_COUNT : 0, setup->demo || game->players == 1 ? level : 0 },
        .seat_open = !setup->demo && setup->players == 0,
    };
    game->world.field = spacewar_rules(game)->field;
    start_round(game);
}

void spacewar_fall(const spacewar_rules_t *rules, thing_t *ship, float duration_s)
{
    if (rules->gravity > 0) {
        const float distance = clampf(point_length(ship->position), rules->sun_radius, INFINITY);
        const float pull = rules->gravity * duration_s / (distance * distance * distance);
        ship->velocity = point_sub(ship->velocity, point_scale(ship->position, pull));
    }
}

bool spacewar_meets_sun(const spacewar_rules_t *rules, const thing_t *ship, float within_s)
{
    const thing_t sun = { .radius = rules->sun_radius - ship->radius };
    return rules->gravity > 0 && time_to_touch(&rules->field, ship, &sun, 0) <= within_s;
}

static void destroy(game_t *game, thing_t *thing)
{
    if (thing->kind == THING_GONE) {
        return;
    }
    const colour_t ink = spacewar_ink(thing->owner);
    const bool ship = thing->kind == THING_SHIP;
    world_burst(&game->world, (burst_t){ .position = thing->position,
                                         .radius = ship ? 16 : 6,
                                         .growth = 4,
                                         .life_s = ship ? 1 : 0.4f,
                                         .colour = ink });
    if (ship) {
        game->spacewar.crafts[thing->owner].phase = CRAFT_LOST;
        world_wreck(&game->world, thing, &SPACEWAR_SHIPS[thing->owner], SPACEWAR_SHIP_SIZE, WRECK_S,
                    ink);
    } else {
        world_cue(&game->world, CUE_BANG_SMALL);
        thing->kind = THING_GONE;
    }
}

static unsigned buttons_for(game_t *game, const thing_t *ship)
{
    const spacewar_t *state = &game->spacewar;
    if (state->levels[ship->owner] == 0) {
        return game->players == 1 ? either(game->held) : game->held[ship->owner];
    }
    const bool waits = state->seat_open && game->world.tick < (uint32_t)ticks_in(COURTESY_S);
    if (waits) {
        return 0;
    }
    return spacewar_opponent(game, ship);
}

static void fly(game_t *game, craft_t *craft, thing_t *ship)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    unsigned buttons = buttons_for(game, ship);
    const bool both_turns = (buttons & BUTTON_LEFT) && (buttons & BUTTON_RIGHT);
    const bool charged = timer_run(&craft->recharge_ticks);
    if (rules->hyperspace && charged && (both_turns || (buttons & BUTTON_HYPERSPACE))) {
        ship->kind = THING_GONE;
        craft->phase = CRAFT_HIDDEN;
        craft->phase_ticks = ticks_in(HIDDEN_S);
        world_cue(&game->world, CUE_HYPERSPACE);
        return;
    }
    if (rules->fuel_s > 0 && craft->fuel_ticks == 0) {
        buttons &= ~(unsigned)BUTTON_THRUST;
    }
    thing_fly(ship, &rules->engine, buttons, TICK_S);
    spacewar_fall(rules, ship, TICK_S);
    if (ship->thrusting) {
        timer_run(&craft->fuel_ticks);
        world_cue(&game->world, CUE_THRUST);
    }
    const bool reloaded = timer_run(&craft->reload_ticks);
    if (!reloaded || !(buttons & BUTTON_FIRE) || craft->torpedoes <= 0) {
        return;
    }
    if (world_shoot(&game->world, &rules->gun, ship, ship->heading_deg)) {
        craft->torpedoes--;
        craft->reload_ticks = ticks_in(rules->gun.reload_s);
    }
}

// The nth return blows up n times in eight.
static void leave_hyperspace(game_t *game, craft_t *craft, thing_t *ship)
{
    dice_t *dice = &game->world.dice;
    ship->heading_deg = dice_between(dice, 0, 360);
    ship->velocity.x = dice_between(dice, -BREAKOUT_SPEED, BREAKOUT_SPEED);
    ship->velocity.y = dice_between(dice, -BREAKOUT_SPEED, BREAKOUT_SPEED);
    craft->phase = CRAFT_FLYING;
    craft->recharge_ticks = ticks_in(RECHARGE_S);
    craft->jumps++;
    if (dice_below(dice, JUMP_ODDS) < craft->jumps) {
        destroy(game, ship);
    }
}

static void tick_craft(game_t *game, int player)
{
    craft_t *craft = &game->spacewar.crafts[player];
    thing_t *ship = world_find(&game->world, THING_SHIP, player);
    if (craft->phase == CRAFT_LOST || !timer_run(&craft->phase_ticks)) {
        return;
    }
    if (craft->phase == CRAFT_FLYING) {
        fly(game, craft, ship);
    } else if (craft->phase == CRAFT_HIDDEN) {
        add_ship(game, player, world_random_place(&game->world, 0), 0);
        craft->phase = CRAFT_BREAKING_OUT;
        craft->phase_ticks = ticks_in(BREAKOUT_S);
    } else {
        leave_hyperspace(game, craft, ship);
    }
}

// Everything that touches anything explodes, even if that other thing also met a third.
static void collide(game_t *game)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    contact_t contacts[WORLD_MAX_CONTACTS];
    const size_t count = world_contacts(&game->world, contacts);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const thing_t *a = contacts[i].a, *b = contacts[i].b;
        if (a->kind == THING_SHIP || a->owner != b->owner || rules->own_torpedoes_collide) {
            contacts[kept++] = contacts[i];
        }
    }
    for (size_t i = 0; i < kept; i++) {
        destroy(game, contacts[i].a);
        destroy(game, contacts[i].b);
    }
    for (int player = 0; player < PLAYER_COUNT; player++) {
        thing_t *ship = world_find(&game->world, THING_SHIP, player);
        if (ship && spacewar_meets_sun(rules, ship, TICK_S)) {
            destroy(game, ship);
        }
    }
}

static void score_round(game_t *game)
{
    spacewar_t *state = &game->spacewar;
    const bool pilots_score = game->setup.demo && rules_are_since(game->setup.rules_version, 2);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        const craft_t *craft = &state->crafts[player];
        const int other = 1 - player;
        state->wins[player] += craft->phase != CRAFT_LOST;
        if (craft->phase != CRAFT_LOST && state->crafts[other].phase == CRAFT_LOST &&
            (state->levels[player] == 0 || pilots_score)) {
            const int level = state->levels[other] ? state->levels[other] : 1;
            game->points[player] +=
                (uint32_t)(level * (ROUND_POINTS + POINTS_PER_TORPEDO * craft->torpedoes));
        }
    }
    world_cue(&game->world, CUE_REWARD);
    game->over = state->round >= MOST_ROUNDS ||
                 (state->round >= MATCH_ROUNDS && state->wins[0] != state->wins[1]);
    if (!game->over) {
        start_round(game);
    }
}

static bool round_is_decided(const game_t *game)
{
    const craft_t *crafts = game->spacewar.crafts;
    if (crafts[0].phase == CRAFT_LOST || crafts[1].phase == CRAFT_LOST) {
        return true;
    }
    // Torpedoes that would outlast the end of the round get their chance first.
    const spacewar_rules_t *rules = spacewar_rules(game);
    return crafts[0].torpedoes == 0 && crafts[1].torpedoes == 0 &&
           (rules->gun.life_s < rules->ending_s ||
            !world_find(&game->world, THING_SHOT, OWNER_ANY));
}

static bool would_fall_into_sun(const spacewar_rules_t *rules, thing_t ship, int within_ticks)
{
    for (int tick = 0; tick < within_ticks; tick += ticks_in(FORECAST_STEP_S)) {
        spacewar_fall(rules, &ship, FORECAST_STEP_S);
        if (spacewar_meets_sun(rules, &ship, FORECAST_STEP_S)) {
            return true;
        }
        const point_t step = point_scale(ship.velocity, FORECAST_STEP_S);
        ship.position = field_wrap(&rules->field, point_add(ship.position, step));
    }
    return false;
}

// The wait is there to see whether the survivor lives, so it is no way out of a danger. A person
// who has lost may always give the round up.
static bool may_skip(const game_t *game, int player)
{
    const spacewar_t *state = &game->spacewar;
    const spacewar_rules_t *rules = spacewar_rules(game);
    const int waited_ticks = ticks_in(rules->ending_s) - state->ending_ticks;
    if (!rules_are_since(game->setup.rules_version, 2) || state->levels[player] != 0 ||
        state->ending_ticks == 0 || waited_ticks < ticks_in(SKIP_AFTER_S)) {
        return false;
    }
    if (state->crafts[player].phase != CRAFT_FLYING) {
        return state->crafts[player].phase == CRAFT_LOST;
    }
    const thing_t *ship = world_find(&game->world, THING_SHIP, player);
    return !world_find(&game->world, THING_SHOT, 1 - player) &&
           !would_fall_into_sun(rules, *ship, state->ending_ticks);
}

static bool can_skip(const game_t *game)
{
    return may_skip(game, 0) || may_skip(game, 1);
}

static bool is_skipped(const game_t *game)
{
    for (int player = 0; player < PLAYER_COUNT; player++) {
        const unsigned pressed = game->players == 1 ? either(game->pressed) : game->pressed[player];
        if ((pressed & BUTTON_FIRE) && may_skip(game, player)) {
            return true;
        }
    }
    return false;
}

static void tick(game_t *game, const tick_input_t *input)
{
    (void)input;
    spacewar_t *state = &game->spacewar;
    if (state->seat_open && (game->pressed[1] & FLIGHT_BUTTONS)) {
        state->seat_open = false;
        state->levels[1] = 0;
        game->players = 2;
    }
    if (is_skipped(game)) {
        state->ending_ticks = 0;
        score_round(game);
        // The same press is not to fire the next round's first torpedo.
        for (int player = 0; player < PLAYER_COUNT; player++) {
            state->crafts[player].reload_ticks = ticks_in(spacewar_rules(game)->gun.reload_s);
        }
        return;
    }
    for (int player = 0; player < PLAYER_COUNT; player++) {
        tick_craft(game, player);
    }
    collide(game);
    if (game->over) {
        return;
    }
    if (state->round_ticks < INT32_MAX) {
        state->round_ticks++;
    }
    if (state->ending_ticks == 0) {
        state->ending_ticks = round_is_decided(game) ? ticks_in(spacewar_rules(game)->ending_s) : 0;
    } else if (timer_run(&state->ending_ticks)) {
        score_round(game);
    }
}

// In a demo the computer already has both seats.
static tick_input_t pilot(game_t *game)
{
    (void)game;
    return (tick_input_t){ 0 };
}

static hint_t hint_for_all(const game_t *game, const char *action, uint8_t buttons)
{
    return (hint_t){ action, { buttons, game->players == 2 ? buttons : 0 }, NULL };
}

static size_t list_hints(const game_t *game, hint_t hints[MOST_HINTS])
{
    size_t count = 0;
    hints[count++] = hint_for_all(game, "TURN", BUTTON_LEFT | BUTTON_RIGHT);
    hints[count++] = hint_for_all(game, "THRUST", BUTTON_THRUST);
    hints[count++] = hint_for_all(game, "FIRE", BUTTON_FIRE);
    if (spacewar_rules(game)->hyperspace) {
        hints[count++] = hint_for_all(game, "JUMP", BUTTON_HYPERSPACE);
    }
    if (game->spacewar.seat_open) {
        hints[count++] = (hint_t){ "PLAYER 2", { 0, BUTTON_THRUST }, NULL };
    }
    return count;
}

static const char *verdict(const game_t *game)
{
    const int *wins = game->spacewar.wins;
    if (wins[0] == wins[1]) {
        return "A DRAW";
    }
    if (game->players == 1) {
        return wins[0] > wins[1] ? "YOU WIN" : "YOU LOSE";
    }
    return wins[0] > wins[1] ? "PLAYER 1 WINS" : "PLAYER 2 WINS";
}

const game_type_t SPACEWAR = {
    .name = "spacewar",
    .title = "SPACEWAR",
    .has_opponent = true,
    .start = start,
    .pilot = pilot,
    .tick = tick,
    .draw = spacewar_draw,
    .hints = list_hints,
    .verdict = verdict,
    .can_skip = can_skip,
    .is_changed_by = spacewar_is_changed_by,
};
