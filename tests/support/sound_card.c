#include "tests/support/sound_card.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

static const double PATIENCE_S = 60, POLL_S = 0.02;

// PulseAudio recycles memory between threads through lock-free lists that TSan cannot see into.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): TSan looks for this name
const char *__tsan_default_suppressions(void)
{
    return "race:libpulse\n";
}

void file_card_make(const char *path)
{
    char text[512];
    snprintf(text, sizeof text,
             "pcm.!default { type file; slave.pcm { type null }; file \"%s\"; format raw }\n",
             path);
    write_text("alsa.conf", text);
}

// In ALSA's order, so that the server moves no channel.
static const char *channel_map(size_t channel_count)
{
    assert_true(channel_count == 2 || channel_count == 6);
    return channel_count == 2 ? "front-left,front-right"
                              : "front-left,front-right,rear-left,rear-right,front-center,lfe";
}

pid_t pulse_cards_start(sandbox_t *box, size_t channel_count, uint32_t rate_hz)
{
    write_text("alsa.conf", "pcm.!default { type pulse; device beam }\n"
                            "pcm.beam { type pulse; device beam }\n"
                            "pcm.speakers { type pulse; device speakers }\n"
                            "pcm.loop { type pulse; device beam.monitor }\n");
    const pid_t server = sandbox_start(
        box, "pulse.log",
        "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm "
        "-L 'module-null-sink sink_name=beam format=float32le rate=%u channels=%zu "
        "channel_map=%s norewinds=1' "
        "-L 'module-null-sink sink_name=speakers format=float32le rate=44100 norewinds=1' "
        "-L \"module-native-protocol-unix socket=$PULSE_SERVER auth-anonymous=1\"",
        (unsigned)rate_hz, channel_count, channel_map(channel_count));
    assert_int_equal(sandbox_run(box, "until pactl info; do sleep 0.02; done"), 0);
    return server;
}

pid_t pulse_record(sandbox_t *box, const char *sink, size_t channel_count, uint32_t rate_hz,
                   const char *path)
{
    const pid_t recorder =
        sandbox_start(box, "parec.log",
                      "parec -d %s.monitor --raw --format=float32le --rate=%u --channels=%zu "
                      "--channel-map=%s --latency-msec=20 >%s",
                      sink, (unsigned)rate_hz, channel_count, channel_map(channel_count), path);
    assert_int_equal(sandbox_run(box, "until test -s %s; do sleep 0.02; done", path), 0);
    return recorder;
}

recording_t recording_load(const char *path, size_t channel_count)
{
    size_t size, first = 0;
    float *values = read_bytes(path, &size);
    const size_t total = size / sizeof *values / channel_count;
    size_t end = total * channel_count;
    while (end > 0 && values[end - 1] == 0) {
        end--;
    }
    while (first < end && values[first] == 0) {
        first++;
    }
    const size_t count = (end + channel_count - 1) / channel_count - first / channel_count;
    memmove(values, values + first - first % channel_count, count * channel_count * sizeof *values);
    return (recording_t){ values, count, channel_count, total - count - first / channel_count };
}

static void await(const char *path, size_t channel_count, size_t count, size_t silent_count)
{
    for (const double end_s = clock_now_s() + PATIENCE_S; clock_now_s() < end_s;) {
        if (access(path, R_OK) == 0) {
            const recording_t recording = recording_load(path, channel_count);
            free(recording.values);
            if (recording.count >= count && recording.silent_count >= silent_count) {
                return;
            }
        }
        clock_sleep_s(POLL_S);
    }
    fail_msg("%s never got %zu samples of signal and then %zu of silence", path, count,
             silent_count);
}

void recording_await(const char *path, size_t channel_count, size_t count)
{
    await(path, channel_count, count, 0);
}

void recording_await_silence(const char *path, size_t channel_count, size_t count)
{
    await(path, channel_count, 0, count);
}

size_t recording_longest_rest(const recording_t *recording)
{
    size_t longest = 0, rest = 0;
    for (size_t i = 1; i < recording->count; i++) {
        const float *now = recording->values + i * recording->channel_count;
        const float *before = now - recording->channel_count;
        rest = now[0] == before[0] && now[1] == before[1] ? rest + 1 : 0;
        longest = rest > longest ? rest : longest;
    }
    return longest;
}
