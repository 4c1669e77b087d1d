#include "engine/calibrate/zone_editor.h"

#include <stdio.h>
#include <string.h>

#include "engine/calibrate/prompt.h"
#include "engine/calibrate/zone_pen.h"
#include "engine/calibrate/zone_shape.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_order.h"

enum { GLIDE_AFTER_TICKS = 30, HURRY_AFTER_TICKS = 90 };
static const float PRESS_MOVE = 0.01f, GLIDE_MOVE = 0.003f, HURRY_MOVE = 0.01f;
static const point_t CURSOR_START = { 0, -0.5f };
static const float LEAST_CURSOR_REACH = 0.08f;

zone_editor_t zone_editor_make(const rig_t *rig)
{
    return (zone_editor_t){ .fixed_count = rig->laser.keep_out_count, .cursor = CURSOR_START };
}

void zone_editor_free(zone_editor_t *editor)
{
    display_list_free(&editor->outlines);
}

void zone_editor_enter(zone_editor_t *editor, const reporter_t *reporter)
{
    editor->used = false;
    editor->outlines_are_fresh = false;
    report(reporter, "zones: fence off each place that the beam must never light. Enter goes on");
    report(reporter, "  Arrows move the cross, faster when held, and Space sets a corner there");
    report(reporter, "  Enter then closes the zone as it is shown; two corners make a rectangle");
    report(reporter, "  A side on the picture's edge also covers all that lies beyond that edge");
    report(reporter, "  Backspace takes back a corner, or the new zone that the cross is in");
    if (editor->fixed_count > 0) {
        report(reporter,
               "  The zones that the profile already has can be removed only in its file");
    }
}

static float cursor_move(presses_t presses)
{
    if (presses.held_ticks >= HURRY_AFTER_TICKS) {
        return HURRY_MOVE;
    }
    return presses.held_ticks >= GLIDE_AFTER_TICKS ? GLIDE_MOVE : 0;
}

// Rounded, so that going there and back ends on the very same line.
static float moved(float coordinate, presses_t presses, unsigned less, unsigned more)
{
    const float move = presses.pressed & (less | more) ? PRESS_MOVE : cursor_move(presses);
    coordinate += presses.held & more ? move : 0;
    coordinate -= presses.held & less ? move : 0;
    return clampf(roundf(coordinate * 1000) / 1000, -1, 1);
}

// The cursor is the corner that is being placed, so the zone that is closed is the one on the wall.
static keep_out_t with_cursor(const zone_editor_t *editor)
{
    keep_out_t draft = editor->draft;
    for (size_t i = 0; i < draft.corner_count; i++) {
        if (point_equal(draft.corners[i], editor->cursor)) {
            return draft;
        }
    }
    draft.corners[draft.corner_count] = editor->cursor;
    draft.corner_count++;
    return draft;
}

static void set_corner(zone_editor_t *editor, const reporter_t *reporter)
{
    const keep_out_t draft = with_cursor(editor);
    if (draft.corner_count == KEEP_OUT_MAX_CORNERS) {
        report(reporter, "a zone has at most %d corners; Enter closes it", KEEP_OUT_MAX_CORNERS);
        return;
    }
    editor->draft = draft;
}

static void close_zone(zone_editor_t *editor, rig_t *rig, const reporter_t *reporter)
{
    const keep_out_t draft = with_cursor(editor);
    problem_t problem;
    if (!zone_shape_add(rig, &draft, &problem)) {
        report(reporter, "the zone is not closed: %s. Backspace takes back a corner", problem.text);
        return;
    }
    if (zone_crosses_itself(&draft)) {
        report(reporter, "its sides crossed, so its corners were put in order; check the outline");
    }
    report(reporter, "zone %zu is dark from now on. Draw another, or Enter goes on",
           rig->laser.keep_out_count);
    editor->draft.corner_count = 0;
    editor->outlines_are_fresh = false;
}

static bool is_under_cursor(const zone_editor_t *editor, const rig_t *rig, size_t zone)
{
    const wall_t wall = wall_make(rig);
    const point_t at = wall_to_device(&wall, editor->cursor);
    const laser_rig_t alone = { .keep_out = { rig->laser.keep_out[zone] }, .keep_out_count = 1 };
    return keep_out_touches(&alone, at, at, rig->laser.keep_out_margin);
}

static bool remove_zone(zone_editor_t *editor, rig_t *rig, const reporter_t *reporter)
{
    laser_rig_t *laser = &rig->laser;
    for (size_t number = laser->keep_out_count; number > editor->fixed_count; number--) {
        if (is_under_cursor(editor, rig, number - 1)) {
            memmove(&laser->keep_out[number - 1], &laser->keep_out[number],
                    (laser->keep_out_count - number) * sizeof *laser->keep_out);
            laser->keep_out_count--;
            editor->outlines_are_fresh = false;
            report(reporter, "zone %zu is removed, and the beam may light it again", number);
            return true;
        }
    }
    return false;
}

static bool undo(zone_editor_t *editor, rig_t *rig, const reporter_t *reporter)
{
    keep_out_t *draft = &editor->draft;
    if (draft->corner_count > 0) {
        draft->corner_count--;
        editor->cursor = draft->corners[draft->corner_count];
        // The cross may now be in a zone, which one press too many must not remove.
        editor->used = false;
        return true;
    }
    if (!editor->used) {
        return false;
    }
    editor->used = false;
    return remove_zone(editor, rig, reporter);
}

bool zone_editor_tick(zone_editor_t *editor, rig_t *rig, presses_t presses,
                      const reporter_t *reporter)
{
    if (presses.pressed & BUTTON_BACK) {
        return undo(editor, rig, reporter);
    }
    if (presses.pressed & BUTTON_START) {
        if (editor->draft.corner_count == 0) {
            return false;
        }
        close_zone(editor, rig, reporter);
        return true;
    }
    if (presses.pressed & BUTTON_FIRE) {
        set_corner(editor, reporter);
    }
    editor->cursor.x = moved(editor->cursor.x, presses, BUTTON_LEFT, BUTTON_RIGHT);
    editor->cursor.y = moved(editor->cursor.y, presses, BUTTON_HYPERSPACE, BUTTON_THRUST);
    editor->used |= (presses.pressed & (BUTTONS_ACROSS | BUTTONS_UPRIGHT | BUTTON_FIRE)) != 0;
    return true;
}

// A cross too large to count as a still beam. In a zone, where that would be dark, lines from edge
// to edge point at it.
static void draw_cursor(point_t at, const rig_t *rig, display_list_t *list)
{
    if (!zone_pen_reaches(rig, at)) {
        zone_pen_line(list, rig, (point_t){ -1, at.y }, (point_t){ 1, at.y });
        zone_pen_line(list, rig, (point_t){ at.x, -1 }, (point_t){ at.x, 1 });
        return;
    }
    const float reach = fmaxf(LEAST_CURSOR_REACH, rig->laser.still_size / rig->size);
    for (int way = -1; way <= 1; way += 2) {
        const point_t arm = { reach, (float)way * reach };
        point_t from = point_sub(at, arm), to = point_add(at, arm);
        if (clip_to_box(&from, &to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
            zone_pen_line(list, rig, from, to);
        }
    }
}

static void draw_draft(const zone_editor_t *editor, const rig_t *rig, display_list_t *list)
{
    const keep_out_t draft = with_cursor(editor), outline = zone_shape_outline(&draft);
    const size_t count = outline.corner_count;
    for (size_t i = 0; i < count; i++) {
        zone_pen_line(list, rig, outline.corners[i], outline.corners[(i + 1) % count]);
    }
}

void zone_editor_draw(zone_editor_t *editor, const rig_t *rig, display_list_t *list)
{
    if (!editor->outlines_are_fresh) {
        display_list_clear(&editor->outlines);
        zone_pen_outlines(&editor->outlines, rig);
        editor->outlines_are_fresh = true;
    }
    display_list_append(list, &editor->outlines);
    draw_draft(editor, rig, list);
    draw_cursor(editor->cursor, rig, list);

    char text[80];
    const size_t corners = editor->draft.corner_count, first_letter = list->count;
    if (corners > 0) {
        snprintf(text, sizeof text, "CORNERS: %zu\nENTER CLOSES", corners);
    } else {
        snprintf(text, sizeof text, "DARK ZONES: %zu\nSPACE ADDS ONE", rig->laser.keep_out_count);
    }
    prompt_draw(list, text);
    zone_pen_erase(list, first_letter, rig);
}
