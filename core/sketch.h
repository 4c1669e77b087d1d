// sketch.h: how all the games draw. A field fills the width of the screen, and whatever crosses an
// edge of one that wraps shows on both sides.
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

// The two ends of the score line.
typedef enum { SLOT_LEFT, SLOT_RIGHT } slot_t;

typedef struct {
    display_list_t *list;
    field_t field;
    uint32_t tick; // for flicker
    art_t art;
} sketch_t;

static inline pen_t pen_vital(colour_t colour)
{
    return (pen_t){ colour, PRIORITY_VITAL };
}

static inline pen_t pen_normal(colour_t colour)
{
    return (pen_t){ colour, PRIORITY_NORMAL };
}

static inline pen_t pen_scenery(colour_t colour)
{
    return (pen_t){ colour, PRIORITY_SCENERY };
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

void sketch_line(const sketch_t *sketch, point_t from, point_t to, pen_t pen);
void sketch_figure(const sketch_t *sketch, const game_figure_t *figure, pose_t pose, pen_t pen);

// A ship whose figure has its exhaust at `tail`, with a flickering flame while it thrusts.
void sketch_ship(const sketch_t *sketch, const thing_t *ship, const game_figure_t *figure,
                 float size, float tail, colour_t colour);

// A dot, or a streak of `length` along its heading.
void sketch_shot(const sketch_t *sketch, const thing_t *shot, float length, colour_t colour);

void sketch_bursts(const sketch_t *sketch, const world_t *world);

// The score line moves a little once a minute, to spare the tube. A slot holds a score or a
// multiplier. Under it go a row of small figures, or a small number and a gauge that is 0..1 full.
void sketch_score(const sketch_t *sketch, slot_t slot, uint32_t score, int digits, colour_t colour);
void sketch_multiplier(const sketch_t *sketch, slot_t slot, int factor, colour_t colour);
void sketch_tally(const sketch_t *sketch, slot_t slot, const game_figure_t *figure, int count,
                  colour_t colour);
void sketch_stock(const sketch_t *sketch, slot_t slot, int count, colour_t colour);
void sketch_gauge(const sketch_t *sketch, slot_t slot, float share, colour_t colour);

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
