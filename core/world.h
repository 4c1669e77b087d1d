// world.h: what all the games are made of: things that move on a field, meet, shoot and burst.
// Lengths are in the field's own units, from its centre, y up. Speeds are per second.
#pragma once

#include <stddef.h>

#include "core/angle.h"
#include "core/dice.h"
#include "core/input.h"
#include "vector/colour.h"

#define TICK_S (1.0f / TICKS_PER_SECOND)

enum { WORLD_MAX_THINGS = 96, WORLD_MAX_BURSTS = 12 };

// Every pair of two ships and two dozen missiles.
enum { WORLD_MAX_CONTACTS = 26 * 25 / 2 };

// Players own things under their own numbers.
enum { OWNER_ENEMY = PLAYER_COUNT, OWNER_ANY };

typedef struct {
    float width, height;
    bool wraps;
} field_t;

typedef enum {
    THING_GONE = 0,
    THING_SHIP = 1 << 0,
    THING_SHOT = 1 << 1,
    THING_ROCK = 1 << 2,
    THING_SAUCER = 1 << 3,
    THING_ATTACKER = 1 << 4,
} thing_kind_t;

typedef enum { EDGE_WRAPS, EDGE_ENDS, EDGE_IGNORED } edge_rule_t;

typedef struct {
    thing_kind_t kind;
    unsigned hits; // the kinds that it runs into; it is enough that one of a pair names the other
    int owner;
    int type, look; // what these mean is up to the game
    int armour;     // hits that it can still shrug off
    point_t position, velocity;
    float heading_deg, radius;
    edge_rule_t edge;
    bool thrusting;
    uint32_t age_ticks;
    uint32_t life_ticks; // 0 for no limit
    float range;         // left to travel; 0 for no limit
    float puff_radius;   // of the burst that it leaves when its life ends; 0 for none
} thing_t;

// A figure of one stroke, which faces right and reaches about 1 from its centre.
typedef struct {
    const point_t *points;
    size_t count;
    bool closed;
} game_figure_t;

// Dots that spread and fade or, if it has a figure, that figure's lines drifting apart.
typedef struct {
    point_t position, velocity;
    float radius, growth; // the radius ends `growth` times as large
    float life_s;
    colour_t colour;
    const game_figure_t *wreck;
    float heading_deg;
    uint32_t age_ticks, seed; // set by the world
} burst_t;

typedef enum {
    CUE_SHOT,
    CUE_ENEMY_SHOT,
    CUE_BANG_SMALL,
    CUE_BANG_MEDIUM,
    CUE_BANG_LARGE,
    CUE_BEAT_LOW,
    CUE_BEAT_HIGH,
    CUE_HYPERSPACE,
    CUE_REWARD,
    CUE_BLIP,
    // These are given on every tick for which they last.
    CUE_THRUST,
    CUE_SAUCER_LARGE,
    CUE_SAUCER_SMALL,
    CUE_COUNT
} cue_t;

// Among the cues' bits: the game has sounds of its own, and this tick's are to be heard.
enum { CUES_OF_ITS_OWN = 1 << CUE_COUNT };

// A pointer to a thing holds until the next world_move.
typedef struct {
    field_t field;
    dice_t dice;
    uint32_t tick;
    thing_t things[WORLD_MAX_THINGS];
    size_t thing_count;
    burst_t bursts[WORLD_MAX_BURSTS];
    size_t burst_count;
    unsigned cues; // the sounds of this tick, a bit for each cue_t
} world_t;

typedef struct {
    float turn_deg_s, thrust;
    float top_speed; // 0 for none
    bool per_axis;   // the top speed holds for x and y separately
    float drag;      // the share of its speed lost in a second's ticks, while not thrusting
} ship_engine_t;

typedef struct {
    float speed;
    bool inherits;    // the shooter's velocity is added
    float axis_limit; // on the speed along each axis; 0 for none
    float muzzle;     // how far from the shooter's centre a shot starts
    float radius;
    float life_s, range; // 0 for no limit
    float puff_radius;
    edge_rule_t edge;
    unsigned hits;
    int most_in_flight; // of one owner
    float reload_s;     // while the trigger is held; 0 if each shot takes a press
} gun_t;

// Two things that touch during the coming tick.
typedef struct {
    thing_t *a, *b; // a's kind is not after b's in thing_kind_t
    float when;     // 0..1 through the tick
} contact_t;

static inline int ticks_in(float duration_s)
{
    return (int)floorf(duration_s * TICKS_PER_SECOND + 0.5f);
}

// Counts a timer down. True on the tick on which it runs out, and from then on.
static inline bool timer_run(int *ticks)
{
    if (*ticks > 0) {
        --*ticks;
    }
    return *ticks == 0;
}

static inline void world_cue(world_t *world, cue_t cue)
{
    world->cues |= 1u << cue;
}

// The shortest way from one place to another, which may cross an edge.
point_t field_offset(const field_t *field, point_t from, point_t to);

// The same place, on the field if it wraps.
point_t field_wrap(const field_t *field, point_t place);

// A random place at least `margin` from every edge.
point_t world_random_place(world_t *world, float margin);

// Returns NULL if the world is full.
thing_t *world_add(world_t *world, thing_t thing);

// The first thing of a kind and owner, or NULL. As with strchr, the caller keeps track of const.
thing_t *world_find(const world_t *world, thing_kind_t kind, int owner);
int world_count(const world_t *world, thing_kind_t kind, int owner);

// Turns and accelerates a ship. Left and right together cancel.
void thing_fly(thing_t *ship, const ship_engine_t *engine, unsigned buttons, float duration_s);

// The shot that a gun would fire.
thing_t gun_shot(const gun_t *gun, const thing_t *shooter, float heading_deg);

// Fires, with the sound of it. False if the shooter has too many shots in flight.
bool world_shoot(world_t *world, const gun_t *gun, const thing_t *shooter, float heading_deg);

// Takes the place of the oldest burst if there is no room.
void world_burst(world_t *world, burst_t burst);

// Removes a ship, and leaves its lines drifting apart for `life_s`.
void world_wreck(world_t *world, thing_t *ship, const game_figure_t *figure, float size,
                 float life_s, colour_t colour);

// How long until two circles touch if both keep their velocities: 0 if they do now, INFINITY if
// they never will.
float time_to_touch(const field_t *field, const thing_t *a, const thing_t *b, float margin);

// Finds the contacts along the paths of the coming tick, earliest first, and returns their number.
size_t world_contacts(world_t *world, contact_t contacts[WORLD_MAX_CONTACTS]);

// Ends the tick: moves and ages everything, and forgets what is gone or spent.
void world_move(world_t *world);
