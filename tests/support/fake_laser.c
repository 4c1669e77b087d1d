#include "tests/support/fake_laser.h"

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    fake_laser_t *laser = self;
    size_t lit = 0;
    for (size_t i = 0; i < frame->count; i++) {
        lit += colour_is_lit(frame->samples[i].colour);
    }
    laser->samples += frame->count;
    laser->lit += lit;
    return true;
}

static bool close_laser(void *self, problem_t *problem)
{
    (void)self, (void)problem;
    return true;
}

static laser_status_t laser_status(void *self)
{
    fake_laser_t *laser = self;
    if (laser->switch_held) {
        laser->stopped = true;
    }
    return (laser_status_t){ .dark = !laser->stays_lit,
                             .away = laser->away,
                             .emergency_stop = laser->stopped,
                             .contests = laser->contests };
}

static void blank(void *self)
{
    fake_laser_t *laser = self;
    laser->blanks++;
}

static void set_stop(void *self, bool engaged)
{
    fake_laser_t *laser = self;
    laser->stops_engaged += engaged;
    laser->stops_released += !engaged;
    laser->stopped = engaged || laser->switch_held;
}

sink_t fake_laser_sink(fake_laser_t *laser)
{
    static const sink_ops_t OPS = { .write = write_frame,
                                    .close = close_laser,
                                    .laser_status = laser_status,
                                    .blank = blank,
                                    .set_stop = set_stop };
    return (sink_t){ &OPS, laser };
}
