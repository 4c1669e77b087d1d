// list.h: a column of items, of which a person picks one with the buttons or the pointer.
#pragma once

#include "core/cabinet/lineup.h"
#include "core/cabinet/panel.h"

enum { LIST_MOST_ITEMS = LINEUP_MAX_SETS + 1 };

// A longer list is shown `rows` at a time, with arrows that lead to the rest. Where a pointer lands
// is part of a replay, so a layout is the same on every rig.
typedef struct {
    int rows;
    float first_y, pitch, height;
} list_layout_t;

// Six rows, between a heading and a line at the foot.
extern const list_layout_t LIST_PAGE;

typedef struct {
    const char *items[LIST_MOST_ITEMS];
    int count;
} list_t;

// Moves the choice by `step`, or to where the pointer is. Returns true if that item is taken.
bool list_tick(const list_layout_t *layout, int count, const panel_t *panel, int step, int *choice);

// The middle of an item that is shown.
point_t list_place(const list_layout_t *layout, int item);

colour_t list_ink(bool chosen);

void list_draw(const list_layout_t *layout, const list_t *items, int choice, display_list_t *list);

// An open arrowhead, which cannot be taken for a ship.
void list_draw_arrow(display_list_t *list, pose_t pose, pen_t pen);

// The heading and the foot of LIST_PAGE. `foot` may be NULL.
void list_draw_page_text(const char *heading, const char *foot, display_list_t *list);
