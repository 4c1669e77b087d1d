#include "input/trace/paths.h"

void paths_free(paths_t *paths)
{
    free(paths->points);
    free(paths->paths);
    *paths = (paths_t){ 0 };
}

void paths_clear(paths_t *paths)
{
    paths->point_count = paths->count = paths->next_first = 0;
    paths->failed = false;
}

void paths_add_point(paths_t *paths, point_t at, rgba_t ink)
{
    if (!ARRAY_RESERVE(paths->points, paths->point_capacity, paths->point_count + 1)) {
        paths->failed = true;
        return;
    }
    paths->points[paths->point_count++] = (path_point_t){ at, ink };
}

void paths_finish(paths_t *paths, path_t path)
{
    path.first = paths->next_first;
    path.count = paths->point_count - path.first;
    paths->next_first = paths->point_count;
    if (!ARRAY_RESERVE(paths->paths, paths->capacity, paths->count + 1)) {
        paths->failed = true;
    } else if (path.count > 0) {
        paths->paths[paths->count++] = path;
    }
}

void paths_smooth(paths_t *paths, int passes, bool is_closed)
{
    const size_t count = paths->point_count - paths->next_first;
    for (int pass = 0; count > 2 && pass < passes; pass++) {
        path_point_t *points = &paths->points[paths->next_first];
        const point_t first = points[0].at;
        point_t before = is_closed ? points[count - 1].at : first;
        for (size_t i = is_closed ? 0 : 1; i < (is_closed ? count : count - 1); i++) {
            const point_t here = points[i].at, after = i + 1 < count ? points[i + 1].at : first;
            points[i].at = point_lerp(here, point_lerp(before, after, 0.5f), 0.5f);
            before = here;
        }
    }
}
