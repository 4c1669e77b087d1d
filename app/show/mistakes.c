#include "app/show/mistakes.h"

#include <string.h>

static size_t kept_count(const mistakes_t *mistakes)
{
    return mistakes->count < MISTAKES_KEPT ? mistakes->count : MISTAKES_KEPT;
}

void mistakes_add(mistakes_t *mistakes, int line, const problem_t *cause)
{
    size_t place = kept_count(mistakes);
    while (place > 0 && mistakes->first[place - 1].line > line) {
        place--;
    }
    mistakes->count++;
    if (place < MISTAKES_KEPT) {
        mistake_t *slot = &mistakes->first[place];
        memmove(slot + 1, slot, (kept_count(mistakes) - 1 - place) * sizeof *slot);
        *slot = (mistake_t){ line, *cause };
    }
}

void mistakes_report(const mistakes_t *mistakes, const char *path, const reporter_t *reporter)
{
    for (const mistake_t *m = mistakes->first; m < mistakes->first + kept_count(mistakes); m++) {
        if (m->line > 0) {
            report(reporter, "%s:%d: %s", path, m->line, m->cause.text);
        } else {
            report(reporter, "%s: %s", path, m->cause.text);
        }
    }
    if (mistakes->count > MISTAKES_KEPT) {
        report(reporter, "%s: and %zu more mistakes", path, mistakes->count - MISTAKES_KEPT);
    }
}
