#include "engine/show/file/line_errors.h"

#include <string.h>

static size_t kept_count(const line_errors_t *errors)
{
    return errors->count < LINE_ERRORS_KEPT ? errors->count : LINE_ERRORS_KEPT;
}

void line_errors_add(line_errors_t *errors, int line, const problem_t *cause)
{
    size_t place = kept_count(errors);
    while (place > 0 && errors->first[place - 1].line > line) {
        place--;
    }
    errors->count++;
    if (place < LINE_ERRORS_KEPT) {
        line_error_t *slot = &errors->first[place];
        memmove(slot + 1, slot, (kept_count(errors) - 1 - place) * sizeof *slot);
        *slot = (line_error_t){ line, *cause };
    }
}

void line_errors_report_first(const line_errors_t *errors, size_t most, const char *path,
                              const reporter_t *reporter)
{
    const size_t count = kept_count(errors) < most ? kept_count(errors) : most;
    for (const line_error_t *error = errors->first; error < errors->first + count; error++) {
        if (error->line > 0) {
            report(reporter, "%s:%d: %s", path, error->line, error->cause.text);
        } else {
            report(reporter, "%s: %s", path, error->cause.text);
        }
    }
    if (errors->count > count) {
        report(reporter, "%s: and %zu more mistakes", path, errors->count - count);
    }
}

void line_errors_report(const line_errors_t *errors, const char *path, const reporter_t *reporter)
{
    line_errors_report_first(errors, LINE_ERRORS_KEPT, path, reporter);
}
