// sketch.h: how all the games draw. A field fills the width of the screen, and whatever crosses an
// edge of one that wraps shows on both sides.
//
// One rule holds on every rig, with or without colour: whatever can kill is an outline at full
// brightness, and whatever is harmless is dots or open lines, and dimmer.
#pragma once

#include "core/art.h"
#include "core/world.h"
#include "vector/font.h"

// The strongest component of each is 1, so that all are equally bright on a one-colour rig.
#define INK_WHITE ((colour_t){ 1, 1, 1 })
#define INK_CYAN ((colour_t){ 0, 1, 1 })
#define INK_GREEN ((colour_t){ 0, 1, 0.1f })
#define INK_YELLOW ((colour_t){ 1, 1, 0 })
#define INK_ORANGE ((colour_t){ 1, 0.4f, 0 })
#define INK_RED ((colour_t){ 1, 0.05f, 0.05f })
#define INK_MAGENTA ((colour_t){ 1, 0.1f, 1 })
#define INK_BLUE ((colour_t){ 0.25f, 0.55f, 1 })

// Initialises a game_figure_t from an array of points.
#define FIGURE(points, closed)                                                                     \
    {                                                                                              \
        points, COUNT_OF(points), closed                                                           \
    }

typedef struct {
    point_t position;
    float heading_deg, size;
} pose_t;

enum { MOST_TRIM = 4 };

// One thing at each level of detail. Only `plain` is needed, which stands in for an empty outline.
typedef struct {
    game_figure_t plain, lean, rich;
    game_figure_t trim[MOST_TRIM]; // fainter lines that rich art adds
} shape_t;

typedef struct {
    display_list_t *list;
    field_t field;
    uint32_t tick; // for flicker
    art_t art;
} sketch_t;

static inline pen_t pen_vital(colour_t colour)
{
    return (pen_t){ .colour = colour, .priority = PRIORITY_VITAL };
}

static inline pen_t pen_normal(colour_t colour)
{
    return (pen_t){ .colour = colour, .priority = PRIORITY_NORMAL };
}

static inline pen_t pen_scenery(colour_t colour)
{
    return (pen_t){ .colour = colour, .priority = PRIORITY_SCENERY };
}

// For the lines inside an outline.
static inline pen_t pen_trim(colour_t colour)
{
    return pen_scenery(colour_scale(colour, 0.3f));
}

static inline size_t figure_line_count(const game_figure_t *figure)
{
    return figure->closed ? figure->count : figure->count - 1;
}

static inline transform_t pose_transform(pose_t pose)
{
    const point_t ahead = angle_vector(pose.heading_deg, pose.size);
    return (transform_t){ ahead, { -ahead.y, ahead.x }, pose.position };
}

static inline pose_t pose_of(const thing_t *thing, float size)
{
    return (pose_t){ thing->position, thing->heading_deg, size };
}

// A sketch in display-list coordinates.
static inline sketch_t sketch_screen(display_list_t *list)
{
    return (sketch_t){ .list = list, .field = { 2, 2, false } };
}

static inline bool sketch_is_rich(const sketch_t *sketch)
{
    return sketch->art.detail == DETAIL_RICH;
}

static inline bool sketch_is_lean(const sketch_t *sketch)
{
    return sketch->art.detail == DETAIL_LEAN;
}

// A length of the display list, in the field's units.
static inline float sketch_length(const sketch_t *sketch, float on_screen)
{
    return on_screen * sketch->field.width / 2;
}

void sketch_dot(const sketch_t *sketch, point_t place, pen_t pen);
void sketch_line(const sketch_t *sketch, point_t from, point_t to, pen_t pen);
void sketch_figure(const sketch_t *sketch, const game_figure_t *figure, pose_t pose, pen_t pen);

// Its outline is vital.
void sketch_shape(const sketch_t *sketch, const shape_t *shape, pose_t pose, colour_t colour);

// A part of the circle of radius `start.size`, anticlockwise from `start.heading_deg`.
void sketch_arc(const sketch_t *sketch, pose_t start, float sweep_deg, int lines, pen_t pen);

// The world's explosions, puffs and wrecks. In sketch_bursts.c.
void sketch_bursts(const sketch_t *sketch, const world_t *world);

// Words across the upper half of the field, such as "WAVE 3". A number of 0 is left out.
void sketch_banner(const sketch_t *sketch, const char *words, int number, colour_t colour);

// Text centred on `centre`, in display-list coordinates.
void sketch_text(display_list_t *list, const char *text, point_t centre, float height,
                 colour_t colour);

// The same, but smaller if it would be wider than `width`. Returns how wide it is.
float sketch_text_within(display_list_t *list, const char *text, point_t centre, float height,
                         float width, colour_t colour);

// Writes a number with zeros in front up to `digits`, and returns `text`.
enum { NUMERAL_SIZE = 11 };
const char *numeral(char text[NUMERAL_SIZE], uint32_t number, int digits);
