// aim.h: the gunnery that the pilots share.
#pragma once

#include "core/world.h"

typedef struct {
    float heading_deg;
    float flight_s; // INFINITY if no shot can catch the target
} aim_t;

// Where to point so that a shot meets a target that keeps its velocity.
aim_t aim_lead(const field_t *field, const gun_t *gun, const thing_t *shooter,
               const thing_t *target);

// The button that turns a ship towards a heading, or none once it is within a tick's turn.
unsigned aim_steer(const thing_t *ship, const ship_engine_t *engine, float heading_deg);

// Whether an owner has enough shots on their way to destroy a target.
bool aim_is_doomed(const world_t *world, const thing_t *target, int owner);

// Whether a shot will reach a target before it is spent.
bool aim_will_hit(const field_t *field, const thing_t *shot, const thing_t *target);
