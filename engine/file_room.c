#include "engine/file_room.h"

#include "base/file_place.h"

bool check_file_room(const sink_kind_t *kind, const sink_desc_t *desc, double seconds, bool live,
                     problem_t *problem)
{
    if (kind->check_length && !kind->check_length(desc, seconds, problem)) {
        return false;
    }
    if (!kind->bytes_per_s || seconds == 0) {
        return true;
    }
    const double needed = seconds * kind->bytes_per_s(desc);
    const double available = file_place_free_bytes(desc->name);
    if (needed <= available) {
        return true;
    }
    problem_set(problem, "%s needs %.1f MB for %g s, and its disk has %.1f MB free", desc->name,
                needed / 1e6, seconds, available / 1e6);
    if (!live) {
        return FAIL(problem, "%s; free some space or write elsewhere", problem->text);
    }
    report(&desc->reporter, "warning: %s", problem->text);
    return true;
}
