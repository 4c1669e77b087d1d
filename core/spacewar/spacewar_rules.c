#include "core/spacewar/spacewar.h"

const spacewar_rules_t SPACEWAR_CLASSIC = {
    .field = { 1024, 1024, true },
    .engine = { .turn_deg_s = 72, .thrust = 3.125f },
    .gun = { .speed = 80,
             .inherits = true,
             .muzzle = 32,
             .radius = 6,
             .life_s = 4.8f,
             .puff_radius = 4,
             .hits = THING_SHIP | THING_SHOT,
             .most_in_flight = 11,
             .reload_s = 0.8f },
    .radius = 6,
    .torpedoes = 32,
    .fuel_s = 55,
    .own_torpedoes_collide = true,
    .hyperspace = true,
    .gravity = 204800,
    .sun_radius = 12,
    .stars = 9,
    .start = { 256, 256 },
    .start_heading_deg = 270,
    .ending_s = 9.6f,
};

// A missile starts just out of reach of its own ship, so it cannot hit at launch.
const spacewar_rules_t SPACEWAR_OPEN = {
    .field = { 1024, 768, true },
    .engine = { .turn_deg_s = 50, .thrust = 50, .top_speed = 150 },
    .gun = { .speed = 50,
             .inherits = true,
             .muzzle = 24,
             .radius = 10,
             .life_s = 30,
             .range = 1.4f * 1024,
             .hits = THING_SHIP | THING_SHOT,
             .most_in_flight = 12,
             .reload_s = 1.0f / 3 },
    .radius = 10,
    .torpedoes = 50,
    .start = { 0, 200 },
    .start_heading_deg = 180,
    .ending_s = 3,
};

bool spacewar_is_changed_by(const void *row, setting_t setting, int value)
{
    (void)value;
    const spacewar_rules_t *rules = row;
    return setting == SETTING_SPEED || (setting == SETTING_GRAVITY && rules->gravity > 0);
}

// Speed scales time, so that every path keeps its shape.
spacewar_rules_t spacewar_changed_rules(const game_setup_t *setup)
{
    spacewar_rules_t rules = *(const spacewar_rules_t *)setup->rule_set->rules;
    const float gravity = (float)settings_value(&setup->settings, SETTING_GRAVITY) / 100;
    const float speed = (float)settings_value(&setup->settings, SETTING_SPEED) / 100;
    rules.gravity *= gravity * speed * speed;
    rules.engine.thrust *= speed * speed;
    rules.engine.turn_deg_s *= speed;
    rules.engine.top_speed *= speed;
    rules.gun.speed *= speed;
    rules.gun.life_s /= speed;
    rules.gun.reload_s /= speed;
    rules.fuel_s /= speed;
    rules.ending_s /= speed;
    return rules;
}
