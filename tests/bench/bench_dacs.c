// How quickly light starts and ends at each DAC's stand-in, with 30 Hz frames at 30 kpps.
#include <stdio.h>

#include "base/clock.h"
#include "tests/support/laser_bench.h"

enum { ROUNDS = 5, RATE_HZ = 30000, FRAME_SAMPLES = 1000, STEADY_FRAMES = 60 };

static double ms_since(double start_s)
{
    return 1000 * (clock_now_s() - start_s);
}

// Returns just after writing the first frame with a new tag.
static void write_when_hungry(bench_t *bench)
{
    bench->tag++;
    bench_play_frames(bench, 1);
}

static double time_to_light_ms(bench_t *bench)
{
    write_when_hungry(bench);
    const double start_s = clock_now_s();
    BENCH_PLAY_UNTIL(bench, seen.by_green[bench->tag] > 0);
    return ms_since(start_s);
}

static double time_to_dark_ms(bench_t *bench, bool blank)
{
    write_when_hungry(bench);
    const double start_s = clock_now_s();
    if (blank) {
        bench->sink.ops->blank(bench->sink.self);
    }
    STANDIN_AWAIT(bench->device,
                  (!seen.playing && !seen.ran_dry_lit) || seen.dark_run > 2 * (uint64_t)BENCH_GAP);
    return ms_since(start_s);
}

static void measure(const char *name, dac_kind_t kind)
{
    void *state = &kind;
    bench_setup(&state);
    bench_t *bench = state;
    bench->frame_samples = FRAME_SAMPLES;
    bench_connect(bench, (standin_knobs_t){ 0 });
    bench_play_frames(bench, STEADY_FRAMES);
    const unsigned underruns = (unsigned)bench_status(bench).underruns;
    double light_ms = 0, stall_ms = 0, blank_ms = 0;
    for (int round = 0; round < ROUNDS; round++) {
        bench_show(bench, bench->tag + 1);
        light_ms = fmax(light_ms, time_to_light_ms(bench));
        stall_ms = fmax(stall_ms, time_to_dark_ms(bench, false));
        bench_show(bench, bench->tag + 1);
        blank_ms = fmax(blank_ms, time_to_dark_ms(bench, true));
    }
    printf("%-12s %15.0f %15.0f %15.0f %10u\n", name, light_ms, stall_ms, blank_ms, underruns);
    bench_teardown(&state);
}

int main(void)
{
    printf("Laser DACs, worst of %d in ms; underruns in %d s\n", ROUNDS,
           STEADY_FRAMES * FRAME_SAMPLES / RATE_HZ);
    printf("%-12s %15s %15s %15s %10s\n", "", "frame to light", "stall to dark", "blank to dark",
           "underruns");
    printf("%-12s %15s %15s %15s %10s\n", "target", "40 (latency_ms)", "under 100", "at once", "0");
    measure("Ether Dream", (dac_kind_t){ etherdream_sink_open, etherdream_standin });
    measure("IDN", (dac_kind_t){ idn_sink_open, idn_standin });
#ifdef HAVE_LIBUSB
    measure("Helios", (dac_kind_t){ helios_sink_open, helios_standin });
#endif
    return 0;
}
