#include "core/aim.h"

aim_t aim_lead(const field_t *field, const gun_t *gun, const thing_t *shooter,
               const thing_t *target)
{
    const point_t offset = field_offset(field, shooter->position, target->position);
    const point_t drift =
        gun->inherits ? point_sub(target->velocity, shooter->velocity) : target->velocity;

    // Solves |offset + drift t| = muzzle + speed t for the earliest t.
    const float a = point_dot(drift, drift) - gun->speed * gun->speed;
    const float b = gun->muzzle * gun->speed - point_dot(offset, drift);
    const float c = point_dot(offset, offset) - gun->muzzle * gun->muzzle;
    if (c <= 0) {
        return (aim_t){ angle_of(offset), 0 };
    }
    const float discriminant = b * b - a * c;
    if (discriminant < 0 || b + sqrtf(discriminant) <= 0) {
        return (aim_t){ angle_of(offset), INFINITY };
    }
    const float flight_s = c / (b + sqrtf(discriminant));
    return (aim_t){ angle_of(point_add(offset, point_scale(drift, flight_s))), flight_s };
}

unsigned aim_steer(const thing_t *ship, const ship_engine_t *engine, float heading_deg)
{
    const float turn_deg = angle_between(ship->heading_deg, heading_deg);
    if (fabsf(turn_deg) <= 0.6f * engine->turn_deg_s * TICK_S) {
        return 0;
    }
    return turn_deg > 0 ? BUTTON_LEFT : BUTTON_RIGHT;
}

bool aim_will_hit(const field_t *field, const thing_t *shot, const thing_t *target)
{
    const float flight_s = time_to_touch(field, shot, target, 0);
    if (flight_s == INFINITY) {
        return false;
    }
    const point_t flight = point_scale(shot->velocity, flight_s);
    const point_t end = point_add(shot->position, flight);
    const bool leaves = fabsf(end.x) > field->width / 2 || fabsf(end.y) > field->height / 2;
    const float life_s = (float)(shot->life_ticks - shot->age_ticks) * TICK_S;
    return !(leaves && shot->edge == EDGE_ENDS) && (shot->life_ticks == 0 || flight_s < life_s) &&
           (shot->range == 0 || point_length(flight) < shot->range);
}

bool aim_is_doomed(const world_t *world, const thing_t *target, int owner)
{
    int hits = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *shot = &world->things[i];
        hits += shot->kind == THING_SHOT && shot->owner == owner &&
                aim_will_hit(&world->field, shot, target);
    }
    return hits > target->armour;
}
