// library_user.h: what a small program does with libbeamcade, for the tests of that library.
#pragma once

#include "engine/beamcade.h"
#include "tests/support/test.h"

// Fails the test with the engine's error unless the call succeeds.
#define assert_done(engine, call)                                                                  \
    assert_string_equal((call) ? "done" : beamcade_error(engine), "done")

// An engine that logs nothing and is not open yet. Either string may be NULL.
static inline beamcade_t *engine_for(const char *sink, const char *profile)
{
    beamcade_t *engine = beamcade_new();
    assert_non_null(engine);
    assert_done(engine, beamcade_set_log(engine, NULL, NULL));
    assert_done(engine, beamcade_set_profile(engine, profile));
    if (sink) {
        assert_done(engine, beamcade_add_sink(engine, sink));
    }
    return engine;
}

static inline beamcade_t *open_engine_for(const char *sink, const char *profile)
{
    beamcade_t *engine = engine_for(sink, profile);
    assert_done(engine, beamcade_open(engine));
    return engine;
}

// A white square that reaches `r` from the centre.
static inline bool submit_square(beamcade_t *engine, float r)
{
    const beamcade_line_t lines[] = { { -r, -r, r, -r, 1, 1, 1, 0 },
                                      { r, -r, r, r, 1, 1, 1, 0 },
                                      { r, r, -r, r, 1, 1, 1, 0 },
                                      { -r, r, -r, -r, 1, 1, 1, 0 } };
    return beamcade_submit(engine, lines, 4);
}

static inline bool sample_is_lit(const beamcade_sample_t *sample)
{
    return sample->red > 0 || sample->green > 0 || sample->blue > 0;
}

// Pulls that many samples, and returns how many are lit.
static inline size_t pull_lit(beamcade_t *engine, size_t count)
{
    size_t lit = 0;
    for (size_t i = 0; i < count; i++) {
        beamcade_sample_t sample;
        assert_done(engine, beamcade_pull(engine, &sample, 1));
        lit += sample_is_lit(&sample);
    }
    return lit;
}
