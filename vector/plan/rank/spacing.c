#include "vector/plan/rank/spacing.h"

static const float CELL = 2.0f / SPACING_SIDE;

// What a right angle adds to a distance.
static const float ACROSS = 0.04f;

static int cell_along(float coordinate)
{
    return (int)clampf((coordinate + 1) / CELL, 0, SPACING_SIDE - 1);
}

size_t spacing_cell(point_t p)
{
    return (size_t)cell_along(p.y) * SPACING_SIDE + (size_t)cell_along(p.x);
}

void spacing_add(spacing_t *spacing, dash_t *dash)
{
    const size_t cell = spacing_cell(dash->at);
    dash->next = spacing->cells[cell];
    spacing->cells[cell] = dash;
}

static float nearest_in_cell(const dash_t *other, const dash_t *dash, float nearest)
{
    for (; other; other = other->next) {
        const point_t apart = point_sub(dash->at, other->at);
        const float along =
            clampf(point_dot(apart, other->heading), -other->half_length, other->half_length);
        const float distance = point_distance(apart, point_scale(other->heading, along)) +
                               ACROSS * fabsf(point_cross(dash->heading, other->heading));
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

// Its own cell comes first, since what is found there rules out most of the others.
float spacing_distance(const spacing_t *spacing, const dash_t *dash)
{
    const size_t own = spacing_cell(dash->at);
    float nearest = nearest_in_cell(spacing->cells[own], dash, SPACING_FURTHEST);
    const float reach = nearest + SPACING_LONGEST_DASH / 2;
    const int left = cell_along(dash->at.x - reach), right = cell_along(dash->at.x + reach);
    const int top = cell_along(dash->at.y + reach);
    for (int row = cell_along(dash->at.y - reach); row <= top; row++) {
        for (int cell = row * SPACING_SIDE + left; cell <= row * SPACING_SIDE + right; cell++) {
            if ((size_t)cell != own) {
                nearest = nearest_in_cell(spacing->cells[cell], dash, nearest);
            }
        }
    }
    return nearest;
}
