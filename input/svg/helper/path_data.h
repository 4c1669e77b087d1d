// path_data.h: the grammar of a path's `d` and a polyline's `points`. librsvg draws them as far as
// their first error, and does not tell of it.
#pragma once

#include <stdbool.h>

typedef struct {
    bool cut_short; // there are numbers in or after a part that is wrong
    bool encloses;  // it has more than lone straight lines, so that a fill would show
} path_data_t;

path_data_t path_data_of_path(const char *text);
path_data_t path_data_of_points(const char *text);
