#include "tests/support/laser_bench.h"

#include <stdlib.h>
#include <string.h>

int bench_setup(void **state)
{
    bench_t *bench = calloc(1, sizeof *bench);
    assert_non_null(bench);
    bench->kind = *state;
    bench->rig = test_rig("laser", "rate=30000;refresh_min=5;latency_ms=40");
    bench->frame_samples = 500;
    bench->centre = (point_t){ 0.3f, -0.2f };
    bench->tag = 1;
    pthread_mutex_init(&bench->news_lock, NULL);
    *state = bench;
    return 0;
}

int bench_teardown(void **state)
{
    bench_t *bench = *state;
    bench_close(bench);
    if (bench->device) {
        standin_record(bench->device);
    }
    standin_free(bench->device);
    standin_free(bench->others[0]);
    standin_free(bench->others[1]);
    free(bench);
    return 0;
}

static void note(void *context, const char *text)
{
    bench_t *bench = context;
    pthread_mutex_lock(&bench->news_lock);
    const size_t used = strlen(bench->news);
    snprintf(bench->news + used, sizeof bench->news - used, "%s\n", text);
    pthread_mutex_unlock(&bench->news_lock);
}

bool bench_reported(bench_t *bench, const char *text)
{
    pthread_mutex_lock(&bench->news_lock);
    const bool found = strstr(bench->news, text);
    pthread_mutex_unlock(&bench->news_lock);
    return found;
}

sink_desc_t bench_desc(bench_t *bench, const char *name)
{
    return (sink_desc_t){ .rig = &bench->rig, .name = name, .reporter = { note, bench } };
}

bool bench_open(bench_t *bench, const char *name)
{
    const sink_desc_t desc = bench_desc(bench, name);
    return bench->kind->open(&bench->sink, &desc, &bench->problem);
}

void bench_connect(bench_t *bench, standin_knobs_t knobs)
{
    bench->device = bench->kind->create(knobs);
    if (!bench_open(bench, bench->device->name)) {
        fail_msg("%s", bench->problem.text);
    }
}

void bench_close(bench_t *bench)
{
    if (bench->sink.ops) {
        assert_true(bench->sink.ops->close(bench->sink.self, &bench->problem));
    }
    bench->sink.ops = NULL;
}

device_status_t bench_status(bench_t *bench)
{
    return bench->sink.ops->status(bench->sink.self);
}

laser_status_t bench_laser_status(bench_t *bench)
{
    return bench->sink.ops->laser_status(bench->sink.self);
}

beam_sample_t bench_sample(const bench_t *bench, size_t index)
{
    const float angle = 2 * PI_F * (float)index / (float)bench->frame_samples;
    const point_t radius = { 0.4f * cosf(angle), 0.4f * sinf(angle) };
    const colour_t colour = { 0.2f, (float)bench->tag / 255, 0.6f };
    return (beam_sample_t){ point_add(bench->centre, radius),
                            index + BENCH_GAP < bench->frame_samples ? colour : colour_grey(0) };
}

void bench_write(bench_t *bench)
{
    beam_sample_t samples[BENCH_MAX_FRAME];
    for (size_t i = 0; i < bench->frame_samples; i++) {
        samples[i] = bench_sample(bench, i);
    }
    const beam_frame_t frame = { .samples = samples, .count = bench->frame_samples };
    assert_true(bench->sink.ops->write(bench->sink.self, &frame, &bench->problem));
    bench->frames_written++;
}

void bench_feed(bench_t *bench)
{
    if (bench_status(bench).hungry) {
        bench_write(bench);
    }
}

void bench_show(bench_t *bench, uint8_t tag)
{
    bench->tag = tag;
    BENCH_PLAY_UNTIL(bench, seen.by_green[tag] >= 2 * bench->frame_samples);
}

void bench_play_frames(bench_t *bench, unsigned count)
{
    const unsigned end = bench->frames_written + count;
    BENCH_PLAY_UNTIL(bench, bench->frames_written >= end);
}

void bench_assert_gentle(bench_t *bench)
{
    const float limit = bench->rig.laser.scanner_x.max_speed_per_s / (float)bench->rig.rate_hz;
    assert_between(standin_record(bench->device).longest_step, 0.001, limit / 2 + 0.001);
}
