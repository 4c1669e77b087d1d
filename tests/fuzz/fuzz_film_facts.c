// Whatever ffprobe says, a film that is accepted has a rate and a length that can be played.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "input/film/facts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *answer = strndup(size > 0 ? (const char *)data : "", size);
    film_facts_t facts;
    problem_t problem;
    if (answer && film_facts_parse(answer, &facts, &problem)) {
        const bool has_rate = facts.fps >= FILM_MIN_FPS && facts.fps <= FILM_MAX_FPS;
        if (!has_rate || !isfinite(facts.length_s) || facts.length_s < 0) {
            abort();
        }
    }
    free(answer);
    return 0;
}
