#include "vector/measure/probes.h"

#include <stdlib.h>
#include <string.h>

#include "vector/measure/quantile.h"

#define POINT_PITCH 0.004f
#define SHARPEST_TURN 0.55f // radians, from the chord before a probe to the one after it
#define FAST_LINE 0.6f      // a beat: about five times the speed of the rings
#define FAR_MISS 0.003f
#define LONE_DOT 0.04f // from its neighbours, so that its light stays apart from theirs

// A probe is left out if the cells around it hold light from further along the path than this.
#define SAME_LINE 0.11f
#define VISIT_CELL 0.02f

enum {
    POINTS_PER_PROBE = 3,
    CHORD_POINTS = 3,
    VISIT_SIDE = 132,
    MAX_POINTS = 40000, // four times what the pattern needs
};

// The path again, at even steps of its length.
struct path_point {
    point_t at;
    float step;
};

// The first and last lit points in one cell. Both are 0 if it has none.
struct visits {
    uint32_t first, last;
};

void probes_free(probes_t *probes)
{
    free(probes->items);
    free(probes->points);
    free(probes->visits);
    *probes = (probes_t){ 0 };
}

static size_t spread_points(struct path_point *points, const pattern_path_t *path,
                            const warp_t *warp)
{
    size_t count = 0;
    float ahead = 0; // from this step's start to the next point
    for (size_t i = 0; i + 1 < path->count; i++) {
        const float length = point_distance(path->at[i], path->at[i + 1]);
        while (ahead < length && count < MAX_POINTS) {
            const point_t at = point_lerp(path->at[i], path->at[i + 1], ahead / length);
            points[count++] =
                (struct path_point){ warp_point(warp, at), (float)i + ahead / length };
            ahead += POINT_PITCH;
        }
        ahead -= length;
    }
    return count;
}

static size_t cell_of(float coordinate)
{
    return (size_t)clampf(coordinate / VISIT_CELL + VISIT_SIDE / 2.0f, 1, VISIT_SIDE - 2);
}

static struct visits *visits_at(const probes_t *probes, point_t p)
{
    return &probes->visits[cell_of(p.y) * VISIT_SIDE + cell_of(p.x)];
}

static void note_visits(probes_t *probes, size_t point_count, const pattern_path_t *path)
{
    memset(probes->visits, 0, VISIT_SIDE * VISIT_SIDE * sizeof *probes->visits);
    for (uint32_t i = 1; i < point_count; i++) {
        if (path->light[(size_t)probes->points[i].step] > 0.5f) {
            struct visits *visits = visits_at(probes, probes->points[i].at);
            *visits = (struct visits){ visits->first ? visits->first : i, i };
        }
    }
}

static bool is_crowded(const probes_t *probes, size_t index)
{
    const size_t same_line = (size_t)(SAME_LINE / POINT_PITCH);
    const struct visits *middle = visits_at(probes, probes->points[index].at);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const struct visits *visits = &middle[row * VISIT_SIDE + column];
            if (visits->first &&
                (visits->first + same_line < index || visits->last > index + same_line)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_lit_around(const pattern_path_t *path, size_t step, size_t doubt_steps)
{
    const size_t first = step > doubt_steps ? step - doubt_steps : 0;
    for (size_t i = first; i <= step + doubt_steps && i < path->count; i++) {
        if (path->light[i] < 0.5f) {
            return false;
        }
    }
    return true;
}

static const pattern_part_t *part_at(const measuring_pattern_t *pattern, size_t step)
{
    for (size_t i = 0; i < pattern->part_count; i++) {
        const pattern_part_t *part = &pattern->parts[i];
        if (step >= part->first * PATH_STEPS && step < part->end * PATH_STEPS) {
            return part;
        }
    }
    return NULL;
}

// Returns false if the path turns too sharply there.
static bool aim_probe(probe_t *probe, const struct path_point *point)
{
    const point_t before = point[-CHORD_POINTS].at, after = point[CHORD_POINTS].at;
    const point_t in = point_direction(before, point->at), out = point_direction(point->at, after);
    const point_t heading = point_direction(before, after);
    const float chord = CHORD_POINTS * POINT_PITCH, turn = point_cross(in, out);
    probe->across = (point_t){ -heading.y, heading.x };
    probe->bend = turn / chord;
    return fabsf(turn) < SHARPEST_TURN && point_distance(before, after) > 1.85f * chord;
}

static bool is_chosen(const probe_t *probe, const measuring_pattern_t *pattern,
                      const pattern_path_t *path, probe_choice_t choice)
{
    const unsigned bit = probe->part ? PART_BIT(probe->part->kind) : MOVES_BIT;
    const size_t doubt_steps = (size_t)(choice.light_doubt_beats * pattern->beat * PATH_STEPS);
    if (!(choice.parts & bit)) {
        return false;
    }
    return is_lit_around(path, (size_t)probe->step, doubt_steps);
}

bool probes_place(probes_t *probes, const measuring_pattern_t *pattern, const pattern_path_t *path,
                  const warp_t *warp, probe_choice_t choice)
{
    probes->count = 0;
    if (!ARRAY_RESERVE(probes->points, probes->point_capacity, MAX_POINTS) ||
        !ARRAY_RESERVE(probes->items, probes->capacity,
                       MAX_POINTS / POINTS_PER_PROBE + 2 * pattern->count) ||
        !ARRAY_RESERVE(probes->visits, probes->visit_capacity, VISIT_SIDE * VISIT_SIDE)) {
        return false;
    }
    const size_t point_count = spread_points(probes->points, path, warp);
    note_visits(probes, point_count, path);
    for (size_t i = CHORD_POINTS; i + CHORD_POINTS < point_count; i += POINTS_PER_PROBE) {
        const struct path_point *point = &probes->points[i];
        probe_t probe = { point->step, part_at(pattern, (size_t)point->step), .at = point->at };
        const float beats = (point[1].step - point->step) / (PATH_STEPS * pattern->beat);
        probe.kind = POINT_PITCH > FAST_LINE * beats ? PROBE_ON_FAST_LINE : PROBE_ON_LINE;
        if (is_chosen(&probe, pattern, path, choice) && !is_crowded(probes, i) &&
            aim_probe(&probe, point)) {
            probes->items[probes->count++] = probe;
        }
    }
    return true;
}

// Behind a slow low-pass, the beam never gets to a sample before it is sent to the next.
static bool rests_at(const pattern_path_t *path, size_t held_step)
{
    const point_t before = pattern_path_at(path, (float)held_step - 1);
    return point_distance(before, pattern_path_at(path, (float)held_step)) <= FAR_MISS;
}

void probes_add_dots(probes_t *probes, const measuring_pattern_t *pattern,
                     const pattern_path_t *path, const warp_t *warp, probe_choice_t choice)
{
    for (size_t i = 0; i < probes->count; i++) {
        const size_t sample = (size_t)lroundf(probes->items[i].step / PATH_STEPS);
        // Where there is no dot to look for, the line itself has to show.
        if (rests_at(path, sample * PATH_STEPS + HELD_STEP)) {
            probes->items[i].kind = PROBE_BETWEEN_DOTS;
        }
    }
    for (size_t step = PATH_STEPS + HELD_STEP; step + PATH_STEPS < path->count;
         step += PATH_STEPS) {
        const point_t *at = &path->at[step];
        const point_t heading = point_direction(at[-PATH_STEPS], at[PATH_STEPS]);
        probe_t probe = { (float)step, part_at(pattern, step), warp_point(warp, *at),
                          .across = { -heading.y, heading.x }, .kind = PROBE_ACROSS_DOT };
        if (!is_chosen(&probe, pattern, path, choice) || !rests_at(path, step)) {
            continue;
        }
        probes->items[probes->count++] = probe;
        if (fminf(point_distance(*at, at[-PATH_STEPS]), point_distance(*at, at[PATH_STEPS])) >
            LONE_DOT) {
            probe.across = heading;
            probe.kind = PROBE_ALONG_DOT;
            probes->items[probes->count++] = probe;
        }
    }
}

// The camera's blur is that of the thinnest lines, since the others may be burnt out.
static float measure_blur(const probes_t *probes)
{
    enum { MOST = 200 };
    float sigmas[MOST];
    size_t count = 0;
    for (size_t i = 0; i < probes->count; i += probes->count / MOST + 1) {
        if (probes->items[i].ridge.height > 0) {
            sigmas[count++] = probes->items[i].ridge.sigma;
        }
    }
    return quantile(sigmas, count, 0.08f);
}

void probes_look(probes_t *probes, const flat_view_t *view, float reach)
{
    for (size_t i = 0; i < probes->count; i++) {
        probe_t *probe = &probes->items[i];
        probe->ridge = flat_view_find_ridge(view, probe->at, probe->across, reach);
    }
    // Blur pulls a line into its bends.
    const float sigma = measure_blur(probes);
    for (size_t i = 0; i < probes->count; i++) {
        probes->items[i].ridge.offset -= sigma * sigma / 2 * probes->items[i].bend;
    }
}

float probes_mismatch(const probes_t *probes, float tolerance)
{
    float sum = 0;
    for (size_t i = 0; i < probes->count; i++) {
        const ridge_t ridge = probes->items[i].ridge;
        const float miss = ridge.offset / tolerance;
        sum += ridge.height > 0 ? fminf(miss * miss, 1) : 1;
    }
    return probes->count > 0 ? sum / (float)probes->count : 1;
}

float probes_misfit(const probes_t *probes)
{
    float sum = 0, count = 0;
    for (size_t i = 0; i < probes->count; i++) {
        const ridge_t ridge = probes->items[i].ridge;
        const probe_kind_t kind = probes->items[i].kind;
        if (ridge.height > 0 && kind != PROBE_ACROSS_DOT && kind != PROBE_ALONG_DOT) {
            sum += fminf(ridge.offset * ridge.offset, FAR_MISS * FAR_MISS);
            count++;
        }
    }
    return count > 0 ? sum / count : FAR_MISS * FAR_MISS;
}

float probes_dark_share(const probes_t *probes)
{
    float dark = 0, count = 0;
    for (size_t i = 0; i < probes->count; i++) {
        const probe_t *probe = &probes->items[i];
        if (probe->ridge.height > 0) {
            count++;
        } else if (probe_needs_line(probe)) {
            count++;
            dark++;
        }
    }
    return count > 0 ? dark / count : 1;
}
