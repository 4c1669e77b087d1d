#include "tests/support/script_run.h"

#include <stdio.h>

static tick_input_t read_pad(void *context)
{
    return ((const script_run_t *)context)->pad;
}

void script_run_init(script_run_t *run, const char *profile)
{
    test_source_init(&run->test, profile, "");
    run->pad = (tick_input_t){ 0 };
    run->test.context.input = (input_feed_t){ read_pad, run };
}

void script_run_open(script_run_t *run, const char *code, script_desc_t desc)
{
    test_source_t *test = &run->test;
    write_text("s.lua", code);
    desc.path = "s.lua";
    if (!script_source_open(&test->source, &desc, &test->context, &test->problem)) {
        fail_msg("%s", test->problem.text);
    }
}

const char *script_run_draw(script_run_t *run, double time_s)
{
    test_source_t *test = &run->test;
    picture_clear(&test->picture);
    const bool drew =
        test->source.ops->draw(test->source.self, time_s, &test->picture, &test->problem);
    return drew ? "" : test->problem.text;
}

problem_t script_error_of(const char *code)
{
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run, code, (script_desc_t){ 0 });
    problem_t error;
    problem_set(&error, "%s", script_run_draw(&run, 1.0 / TICKS_PER_SECOND));
    test_source_free(&run.test);
    return error;
}

problem_t script_output_of(const char *code, uint64_t seed)
{
    char whole[8192];
    snprintf(whole, sizeof whole, "function draw() beam.circle(0, 0, 0.5) end %s", code);
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run, whole, (script_desc_t){ .seed = seed });
    assert_string_equal(script_run_draw(&run, 1.0 / TICKS_PER_SECOND), "");
    problem_t output;
    snprintf(output.text, sizeof output.text, "%.1000s", run.test.news.text);
    test_source_free(&run.test);
    return output;
}
