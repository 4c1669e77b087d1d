#include "tests/support/arcade.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"
#include "vector/font.h"

const char *const ARCADE_NAMES[ARCADE_KINDS] = { "rocks", "tunnel", "flight" };

static const pen_t STILL = { .colour = { 0, 0.7f, 0.7f } };
static const pen_t MOVING = { .colour = { 0.7f, 0, 0.2f } }, BRIGHT = { .colour = { 1, 0, 1 } };

static const float GRID = 1.0f / 512, TEXT_HEIGHT = 0.04f;
enum { WEB_LANES = 16 };

// A moving thing's place in its life, which it lives again and again with other luck.
typedef struct {
    float age; // from 0 to 1
    uint64_t luck;
} life_t;

static float chance(life_t *life, float low, float high)
{
    return random_between(&life->luck, low, high);
}

// Returns false while the thing is absent. Things come in waves, of which the longest take 10 s.
static bool is_alive(size_t thing, int frame, life_t *life)
{
    uint64_t seed = thing;
    const int span = (int)random_between(&seed, 1, 4) * ARCADE_FPS + (int)(thing % 50);
    const int time = frame + (int)random_between(&seed, 0, (float)span);
    *life = (life_t){ (float)(time % span) / (float)span, thing * 1000 + (size_t)(time / span) };
    const float born_s = (float)(frame - time % span) / ARCADE_FPS;
    return chance(life, 0, 1) < 0.75f + 0.25f * cosf(2 * PI_F * born_s / 10);
}

static point_t polar(float radius, float angle_rad)
{
    return (point_t){ radius * cosf(angle_rad), radius * sinf(angle_rad) };
}

static void add_rock(display_list_t *list, life_t life)
{
    const float x = chance(&life, -0.7f, 0.7f), y = chance(&life, -0.45f, 0.45f);
    const point_t centre =
        point_add((point_t){ x, y }, polar(0.2f * life.age, chance(&life, 0, 7)));
    const float radius = chance(&life, 0.02f, 0.08f), burst = 10 * (life.age - 0.9f);
    point_t corners[10];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float reach = radius * chance(&life, 0.6f, 1) * (burst > 0 ? 0.5f + burst : 1);
        corners[i] = point_add(centre, polar(reach, 0.2f * PI_F * (float)i));
        if (burst > 0) {
            display_list_add_line(list, corners[i], corners[i], BRIGHT);
        }
    }
    if (burst <= 0) {
        display_list_add_stroke(list, corners, COUNT_OF(corners), true, MOVING);
    }
}

static point_t web_point(size_t lane, float depth)
{
    return polar(0.07f + 0.45f * depth, 2 * PI_F * (float)(lane % WEB_LANES) / WEB_LANES);
}

static void add_web(display_list_t *list)
{
    for (size_t lane = 0; lane < WEB_LANES; lane++) {
        display_list_add_line(list, web_point(lane, 0), web_point(lane, 1), STILL);
        display_list_add_line(list, web_point(lane, 1), web_point(lane + 1, 1), STILL);
        display_list_add_line(list, web_point(lane, 0), web_point(lane + 1, 0), STILL);
    }
}

static void add_climber(display_list_t *list, life_t life)
{
    const size_t lane = (size_t)(chance(&life, 0, WEB_LANES) + 4 * life.age);
    const float depth = fminf(1.3f * life.age * life.age, 1), tail = 0.85f * depth;
    const point_t bow[] = { web_point(lane, depth), web_point(lane + 1, tail),
                            web_point(lane + 1, depth), web_point(lane, tail) };
    display_list_add_stroke(list, bow, COUNT_OF(bow), true, MOVING);
    const point_t shot =
        point_lerp(web_point(lane, 1 - life.age), web_point(lane + 1, 1 - life.age), 0.5f);
    add_polygon(list, shot, 0.012f, 5, BRIGHT);
    display_list_add_line(list, shot, shot, BRIGHT);
}

static void add_tower(display_list_t *list, life_t life)
{
    const float near = 1 / (4 - 3 * life.age), side = chance(&life, -0.9f, 0.9f);
    const point_t foot = { side * near, -0.4f * near },
                  top = { foot.x, chance(&life, -0.3f, 0) * near };
    for (int edge = -1; edge <= 1; edge++) {
        const point_t across = { 0.03f * near * (float)edge, 0.01f * near * (float)abs(edge) };
        display_list_add_line(list, point_add(foot, across), point_add(top, across), MOVING);
        if (edge != 0) {
            display_list_add_line(list, top, point_add(top, across), MOVING);
            display_list_add_line(list, foot, point_add(foot, across), MOVING);
        }
    }
    for (int i = 0; i < 3; i++) {
        const float distance = chance(&life, 0.2f, 0.7f);
        const point_t star = polar(distance * near, chance(&life, 0, PI_F));
        display_list_add_line(list, star, star, BRIGHT);
    }
}

// Each thing has ten segments.
static void add_things(display_list_t *list, arcade_t kind, size_t first, size_t end, int frame)
{
    void (*const add[ARCADE_KINDS])(display_list_t *, life_t) = { add_rock, add_climber,
                                                                  add_tower };
    for (size_t thing = first; thing < end; thing++) {
        life_t life;
        if (is_alive(thing, frame, &life)) {
            add[kind](list, life);
        }
    }
}

// Fills rows from the top and the bottom inwards.
static void add_still_text(display_list_t *list, size_t segments)
{
    static const char *const WORDS[] = { "HIGH", "SCORE", "1 KIM", "48250", "WAVE 7", "EXTRA",
                                         "LIFE", "AT",    "10000", "2 LEN", "SHIELD", "CREDIT" };
    const size_t end = list->count + segments;
    for (size_t word = 0; list->count < end; word++) {
        const size_t row = word / 7;
        const float y = (0.62f - 0.035f * (float)(row - row % 2)) * (row % 2 ? -1.0f : 1.0f);
        font_draw(list, WORDS[word * 5 % COUNT_OF(WORDS)],
                  (point_t){ 0.27f * (float)(word % 7) - 0.93f, y },
                  (text_style_t){ TEXT_HEIGHT, ALIGN_LEFT, STILL });
    }
}

static point_t on_grid(point_t p)
{
    return (point_t){ GRID * roundf(p.x / GRID), GRID * roundf(p.y / GRID) };
}

void arcade_draw(display_list_t *list, arcade_t kind, size_t size, int frame)
{
    const text_style_t changing = { TEXT_HEIGHT, ALIGN_CENTRE, BRIGHT };
    const size_t things = size / 22;
    char score[16];
    snprintf(score, sizeof score, "%d", frame / 20 * 130);
    display_list_clear(list);
    font_draw(list, score, (point_t){ 0, 0.7f }, changing);
    add_things(list, kind, 0, things / 2, frame);
    if (kind == ARCADE_TUNNEL) {
        add_web(list);
    }
    add_still_text(list, size * 9 / 20);
    if (frame / 32 % 2 == 0) {
        font_draw(list, "PUSH START", (point_t){ 0, -0.72f }, changing);
    }
    add_things(list, kind, things / 2, things, frame);
    for (size_t i = 0; i < list->count; i++) {
        list->segments[i].from = on_grid(list->segments[i].from);
        list->segments[i].to = on_grid(list->segments[i].to);
    }
}

static bool is_still(colour_t colour)
{
    return colour.g > 0;
}

// Simplifying a line does not count as losing it. The search begins just before `found`, where the
// last one ended.
static bool passes(const route_t *route, point_t p, size_t *found)
{
    static const float NEAR = 0.0061f;
    for (size_t left = route->count, i = *found > 12 ? *found - 12 : 1; left > 1; left--, i++) {
        i = i < route->count ? i : 1;
        const point_t a = route->points[i - 1].at, b = route->points[i].at;
        const bool beside =
            (a.y < p.y - NEAR && b.y < p.y - NEAR) || (a.y > p.y + NEAR && b.y > p.y + NEAR);
        if (!beside && is_still(route->points[i].colour) &&
            point_segment_distance(p, a, b) < NEAR) {
            *found = i;
            return true;
        }
    }
    return false;
}

static size_t count_blinks(steadiness_t *steadiness, const route_t *route,
                           const display_list_t *list)
{
    size_t line = 0, blinks = 0, found = 0;
    for (const segment_t *s = list->segments; s < list->segments + list->count; s++) {
        if (is_still(s->pen.colour)) {
            const bool drawn = passes(route, point_lerp(s->from, s->to, 0.5f), &found);
            blinks += drawn != steadiness->drawn[line];
            steadiness->drawn[line] = drawn;
            line++;
        }
    }
    return blinks;
}

static bool is_still_jump(const route_t *route, size_t i)
{
    const route_point_t *to = &route->points[i];
    return i + 1 < route->count && !colour_is_lit(to->colour) && is_still(to[-1].colour) &&
           is_still(to[1].colour);
}

static bool has_jump(const route_t *route, point_t a, point_t b)
{
    for (size_t i = 1; i < route->count; i++) {
        const point_t from = route->points[i - 1].at, to = route->points[i].at;
        if ((point_equal(from, a) && point_equal(to, b)) ||
            (point_equal(from, b) && point_equal(to, a))) {
            return true;
        }
    }
    return false;
}

static void count_jumps(steadiness_t *steadiness, const route_t *route)
{
    for (size_t i = 1; i < route->count; i++) {
        if (is_still_jump(route, i)) {
            steadiness->jumps++;
            steadiness->new_jumps +=
                !has_jump(&steadiness->route, route->points[i - 1].at, route->points[i].at);
        }
    }
}

void steadiness_add(steadiness_t *steadiness, const plotter_t *plotter, const display_list_t *list)
{
    const route_t *route = plotter_route(plotter);
    const bool is_first = !steadiness->drawn;
    if (is_first) {
        steadiness->drawn = calloc(list->count, sizeof *steadiness->drawn);
        assert_non_null(steadiness->drawn);
    }
    const size_t blinks = count_blinks(steadiness, route, list);
    if (!is_first) {
        steadiness->refreshes++;
        steadiness->blinks += blinks;
        steadiness->blinking_refreshes += blinks > 0;
        steadiness->rate_changes += plotter->plan.count != steadiness->samples;
        count_jumps(steadiness, route);
    }
    steadiness->samples = plotter->plan.count;
    route_copy(&steadiness->route, route);
}

void steadiness_free(steadiness_t *steadiness)
{
    free(steadiness->drawn);
    free(steadiness->route.points);
}
