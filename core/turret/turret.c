#include "core/turret/turret.h"

#define CONTROLS                                                                                   \
    .field = { 320, 240, false }, .turn_deg_s = 90, .firing_arc_deg = 5,                           \
    .gun = { .speed = 512,                                                                         \
             .muzzle = TURRET_MUZZLE,                                                              \
             .radius = 2,                                                                          \
             .range = 250,                                                                         \
             .edge = EDGE_IGNORED,                                                                 \
             .hits = THING_ATTACKER,                                                               \
             .most_in_flight = 10,                                                                 \
             .reload_s = 0.25f }

const turret_rules_t TURRET_DEFENCE = { CONTROLS, .attacked = true };
const turret_rules_t TURRET_PRACTICE = { CONTROLS };

static const float CURSOR_DISTANCE = 85; // for a stick or keys
static const float KEY_HOLD_S = 0.8f;    // the barrel waits this long for the next key

typedef struct {
    float target_deg;
    bool firing;
} turret_command_t;

static void start(game_t *game)
{
    game->world.field = turret_rules(game)->field;
    game->turret = (turret_t){ .barrel_deg = ANGLE_UP,
                               .cursor = { 0, CURSOR_DISTANCE },
                               .pilot.aim = { 0, CURSOR_DISTANCE } };
    if (turret_rules(game)->attacked) {
        siege_mend(game, SHIELD_SECTORS * SHIELD_LAYERS);
    }
}

// Keys push the target round ahead of the barrel, and fire stands for the pointer being down.
static turret_command_t read_keys(game_t *game)
{
    turret_t *turret = &game->turret;
    const unsigned held = either(game->held);
    if (held & (BUTTON_LEFT | BUTTON_RIGHT | BUTTON_FIRE)) {
        turret->key_hold_ticks = ticks_in(KEY_HOLD_S);
        turret->pointing = false;
    } else if (timer_run(&turret->key_hold_ticks)) {
        return (turret_command_t){ ANGLE_UP, false };
    }
    thing_t barrel = turret_thing(turret);
    thing_fly(&barrel, &(ship_engine_t){ .turn_deg_s = turret_rules(game)->turn_deg_s }, held,
              TICK_S);
    return (turret_command_t){ barrel.heading_deg, held & BUTTON_FIRE };
}

static turret_command_t read_controls(game_t *game, const tick_input_t *input)
{
    turret_t *turret = &game->turret;
    const point_t pointer = pointer_of(input), stick = { input->stick_x, input->stick_y };
    turret->pointing |= input->pointer_down || !point_equal(pointer, turret->pointer);
    turret->pointer = pointer;

    turret_command_t command;
    if (input->pointer_down || stick.x != 0 || stick.y != 0) {
        command = (turret_command_t){ angle_of(input->pointer_down ? pointer : stick), true };
        turret->pointing = input->pointer_down;
        turret->key_hold_ticks = 0;
    } else {
        command = read_keys(game);
    }
    const float right = game->world.field.width / 2, top = game->world.field.height / 2;
    turret->cursor = turret->pointing
                         ? (point_t){ pointer.x * right, clampf(pointer.y * right, -top, top) }
                         : angle_vector(command.target_deg, CURSOR_DISTANCE);
    return command;
}

static void obey(game_t *game, turret_command_t command)
{
    const turret_rules_t *rules = turret_rules(game);
    turret_t *turret = &game->turret;
    const float step_deg = rules->turn_deg_s * TICK_S;
    const float turn_deg = angle_between(turret->barrel_deg, command.target_deg);
    if (fabsf(turn_deg) <= step_deg) {
        turret->barrel_deg = command.target_deg;
    } else {
        turret->barrel_deg = angle_wrap(turret->barrel_deg + (turn_deg > 0 ? step_deg : -step_deg));
    }
    const float off_deg = fabsf(angle_between(turret->barrel_deg, command.target_deg));
    const bool reloaded = timer_run(&turret->reload_ticks);
    if (reloaded && command.firing && off_deg <= rules->firing_arc_deg) {
        const thing_t shooter = turret_thing(turret);
        world_shoot(&game->world, &rules->gun, &shooter, turret->barrel_deg);
        turret->reload_ticks = ticks_in(rules->gun.reload_s);
    }
}

static void tick(game_t *game, const tick_input_t *input)
{
    if (game->turret.wreck_ticks == 0) {
        obey(game, read_controls(game, input));
    }
    if (turret_rules(game)->attacked) {
        siege_tick(game);
    }
}

static size_t list_hints(const game_t *game, hint_t hints[MOST_HINTS])
{
    hints[0] = (hint_t){ "AIM, FIRE", .way = "HOLD MOUSE" };
    hints[1] = (hint_t){ "TURN", { BUTTON_LEFT | BUTTON_RIGHT }, NULL };
    hints[2] = (hint_t){ "FIRE", { BUTTON_FIRE }, NULL };
    hints[3] = (hint_t){ "MEND", .way = "HIT +" };
    return turret_rules(game)->attacked ? 4 : 3;
}

const game_type_t TURRET = {
    .name = "turret",
    .title = "TURRET",
    .start = start,
    .pilot = turret_pilot,
    .tick = tick,
    .draw = turret_draw,
    .hints = list_hints,
};
