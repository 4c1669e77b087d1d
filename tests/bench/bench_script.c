// What a refresh of 2,000 lines costs in the script layer: two ticks, the drawing, the way back
// from the helper and the inspection.
#include <stdio.h>

#include "engine/stats.h"
#include "tests/support/script_run.h"

enum { REFRESHES = 2000, REFRESH_HZ = 60 };
static const double TARGET_MS = 1;

static void measure(const char *name, const char *code)
{
    script_run_t run;
    script_run_init(&run, "scope");
    script_run_open(&run, code, (script_desc_t){ 0 });
    timings_t timings = { 0 };
    for (int i = 0; i < REFRESHES; i++) {
        const double began_s = clock_now_s();
        assert_string_equal(script_run_draw(&run, (double)i / REFRESH_HZ), "");
        timings_add(&timings, 1000 * (clock_now_s() - began_s));
    }
    assert_int_equal(run.test.picture.list.count, 2000);
    test_source_free(&run.test);
    printf("script: 2,000 %s take %.2f ms a refresh, and %.2f ms at p99 (target: %g)\n", name,
           timings_quantile_ms(&timings, 0.5), timings_quantile_ms(&timings, 0.99), TARGET_MS);
    assert_between(timings_quantile_ms(&timings, 0.5), 0, TARGET_MS);
}

TEST(lines)
{
    measure("calls of beam.line, each with a sine and a cosine",
            "local t = 0 function update(dt) t = t + dt end\n"
            "function draw() beam.rotate(t) for i = 1, 2000 do\n"
            "  local x, y = math.cos(i + t) * i / 2200, math.sin(i + t) * i / 2200\n"
            "  beam.line(x, y, x + 0.02, y) end end");
    measure("calls of beam.line3",
            "function draw() beam.rotate3(beam.time(), 0, 1, 0) for i = 1, 2000 do\n"
            "  beam.line3(i / 4000, -0.5, 0, i / 4000, 0.5, 0.2) end end");
    measure("lines of one beam.path",
            "local points = {} for i = 1, 4000 do points[i] = math.sin(i * i) * 0.7 end\n"
            "function draw() beam.rotate(beam.time()) beam.path(points, true) end");
}

int main(void)
{
    const struct CMUnitTest parts[] = { SANDBOX_TEST(lines) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
