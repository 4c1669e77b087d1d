#include "core/world.h"

#include <string.h>

static float wrap_axis(float value, float size)
{
    return fabsf(value) <= size / 2 ? value : value - size * floorf(value / size + 0.5f);
}

point_t field_wrap(const field_t *field, point_t place)
{
    if (!field->wraps) {
        return place;
    }
    return (point_t){ wrap_axis(place.x, field->width), wrap_axis(place.y, field->height) };
}

point_t field_offset(const field_t *field, point_t from, point_t to)
{
    return field_wrap(field, point_sub(to, from));
}

point_t world_random_place(world_t *world, float margin)
{
    const float right = world->field.width / 2 - margin, top = world->field.height / 2 - margin;
    const float x = dice_between(&world->dice, -right, right);
    return (point_t){ x, dice_between(&world->dice, -top, top) };
}

thing_t *world_add(world_t *world, thing_t thing)
{
    if (world->thing_count == WORLD_MAX_THINGS) {
        return NULL;
    }
    world->things[world->thing_count++] = thing;
    return &world->things[world->thing_count - 1];
}

static bool is_one_of(const thing_t *thing, thing_kind_t kind, int owner)
{
    return thing->kind == kind && (owner == OWNER_ANY || thing->owner == owner);
}

thing_t *world_find(const world_t *world, thing_kind_t kind, int owner)
{
    for (size_t i = 0; i < world->thing_count; i++) {
        if (is_one_of(&world->things[i], kind, owner)) {
            return (thing_t *)&world->things[i];
        }
    }
    return NULL;
}

int world_count(const world_t *world, thing_kind_t kind, int owner)
{
    int count = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        count += is_one_of(&world->things[i], kind, owner);
    }
    return count;
}

static point_t limit_speed(point_t velocity, float limit, bool per_axis)
{
    if (limit == 0) {
        return velocity;
    }
    if (per_axis) {
        return (point_t){ clampf(velocity.x, -limit, limit), clampf(velocity.y, -limit, limit) };
    }
    const float speed = point_length(velocity);
    return speed > limit ? point_scale(velocity, limit / speed) : velocity;
}

void thing_fly(thing_t *ship, const ship_engine_t *engine, unsigned buttons, float duration_s)
{
    const int turn = !!(buttons & BUTTON_LEFT) - !!(buttons & BUTTON_RIGHT);
    ship->heading_deg =
        angle_wrap(ship->heading_deg + (float)turn * engine->turn_deg_s * duration_s);
    ship->thrusting = buttons & BUTTON_THRUST;
    if (ship->thrusting) {
        const point_t push = angle_vector(ship->heading_deg, engine->thrust * duration_s);
        ship->velocity =
            limit_speed(point_add(ship->velocity, push), engine->top_speed, engine->per_axis);
    } else {
        ship->velocity = point_scale(ship->velocity, 1 - engine->drag * duration_s);
    }
}

thing_t gun_shot(const gun_t *gun, const thing_t *shooter, float heading_deg)
{
    const point_t ahead = angle_vector(heading_deg, 1);
    const point_t carried = gun->inherits ? shooter->velocity : (point_t){ 0, 0 };
    const point_t velocity = point_add(carried, point_scale(ahead, gun->speed));
    return (thing_t){ .kind = THING_SHOT,
                      .hits = gun->hits,
                      .owner = shooter->owner,
                      .position = point_add(shooter->position, point_scale(ahead, gun->muzzle)),
                      .velocity = limit_speed(velocity, gun->axis_limit, true),
                      .heading_deg = heading_deg,
                      .radius = gun->radius,
                      .edge = gun->edge,
                      .life_ticks = (uint32_t)ticks_in(gun->life_s),
                      .range = gun->range,
                      .puff_radius = gun->puff_radius };
}

bool world_shoot(world_t *world, const gun_t *gun, const thing_t *shooter, float heading_deg)
{
    if (world_count(world, THING_SHOT, shooter->owner) >= gun->most_in_flight) {
        return false;
    }
    thing_t shot = gun_shot(gun, shooter, heading_deg);
    shot.position = field_wrap(&world->field, shot.position);
    world_cue(world, shooter->owner == OWNER_ENEMY ? CUE_ENEMY_SHOT : CUE_SHOT);
    return world_add(world, shot) != NULL;
}

void world_burst(world_t *world, burst_t burst)
{
    if (world->burst_count == WORLD_MAX_BURSTS) {
        world->burst_count--;
        memmove(world->bursts, world->bursts + 1, world->burst_count * sizeof burst);
    }
    burst.seed = dice_roll(&world->dice);
    world->bursts[world->burst_count++] = burst;
}

void world_wreck(world_t *world, thing_t *ship, const game_figure_t *figure, float size,
                 float life_s, colour_t colour)
{
    world_burst(world, (burst_t){ .position = ship->position,
                                  .velocity = limit_speed(ship->velocity, size, false),
                                  .radius = size,
                                  .growth = 4,
                                  .life_s = life_s,
                                  .colour = colour,
                                  .wreck = figure,
                                  .heading_deg = ship->heading_deg });
    world_cue(world, CUE_BANG_LARGE);
    ship->kind = THING_GONE;
}

float time_to_touch(const field_t *field, const thing_t *a, const thing_t *b, float margin)
{
    // In double, because a grazing pass is the small difference of two large squares.
    const point_t offset = field_offset(field, a->position, b->position);
    const double x = offset.x, y = offset.y;
    const double vx = b->velocity.x - a->velocity.x, vy = b->velocity.y - a->velocity.y;
    const double reach = a->radius + b->radius + margin;
    const double outside = x * x + y * y - reach * reach, closing = -(x * vx + y * vy);
    if (outside <= 0) {
        return 0;
    }
    const double discriminant = closing * closing - (vx * vx + vy * vy) * outside;
    if (closing <= 0 || discriminant < 0) {
        return INFINITY;
    }
    return (float)(outside / (closing + sqrt(discriminant)));
}

// Keeps the list in order of time, and of discovery within one time. A full list loses its latest.
static size_t insert_contact(contact_t contacts[WORLD_MAX_CONTACTS], size_t count, contact_t added)
{
    size_t at = count;
    for (; at > 0 && contacts[at - 1].when > added.when; at--) {
        if (at < WORLD_MAX_CONTACTS) {
            contacts[at] = contacts[at - 1];
        }
    }
    if (at < WORLD_MAX_CONTACTS) {
        contacts[at] = added;
    }
    return count + (count < WORLD_MAX_CONTACTS);
}

size_t world_contacts(world_t *world, contact_t contacts[WORLD_MAX_CONTACTS])
{
    size_t count = 0;
    thing_t *const end = world->things + world->thing_count;
    for (thing_t *a = world->things; a < end; a++) {
        const unsigned hits = a->kind == THING_GONE ? 0 : a->hits;
        for (thing_t *b = world->things; hits && b < end; b++) {
            if (!(hits & b->kind) || (b <= a && (b == a || (b->hits & a->kind)))) {
                continue;
            }
            const float when = time_to_touch(&world->field, a, b, 0) * TICKS_PER_SECOND;
            if (when <= 1) {
                const bool swap = a->kind > b->kind;
                count = insert_contact(contacts, count,
                                       (contact_t){ swap ? b : a, swap ? a : b, when });
            }
        }
    }
    return count;
}

// Returns false if the thing is spent.
static bool move_thing(const field_t *field, thing_t *thing)
{
    const point_t step = point_scale(thing->velocity, TICK_S);
    const point_t place = point_add(thing->position, step);
    const bool outside = fabsf(place.x) > field->width / 2 || fabsf(place.y) > field->height / 2;
    thing->position = outside && thing->edge == EDGE_WRAPS ? field_wrap(field, place) : place;
    thing->age_ticks++;
    if (thing->range > 0) {
        thing->range -= point_length(step);
        if (thing->range <= 0) {
            return false;
        }
    }
    return !(outside && thing->edge == EDGE_ENDS) &&
           (thing->life_ticks == 0 || thing->age_ticks < thing->life_ticks);
}

static void move_bursts(world_t *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->burst_count; i++) {
        burst_t *burst = &world->bursts[i];
        burst->position = field_wrap(
            &world->field, point_add(burst->position, point_scale(burst->velocity, TICK_S)));
        burst->age_ticks++;
        if (burst->age_ticks < (uint32_t)ticks_in(burst->life_s)) {
            world->bursts[kept++] = *burst;
        }
    }
    world->burst_count = kept;
}

void world_move(world_t *world)
{
    move_bursts(world);
    size_t kept = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        thing_t *thing = &world->things[i];
        if (thing->kind == THING_GONE) {
            continue;
        }
        if (move_thing(&world->field, thing)) {
            if (kept != i) {
                world->things[kept] = *thing;
            }
            kept++;
        } else if (thing->puff_radius > 0) {
            world_burst(world, (burst_t){ .position = thing->position,
                                          .radius = thing->puff_radius,
                                          .growth = 3,
                                          .life_s = 0.25f,
                                          .colour = colour_grey(0.5f) });
        }
    }
    world->thing_count = kept;
    world->tick++;
}
