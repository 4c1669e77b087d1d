// The program on the outputs of a real PulseAudio server: where the beam and the sound go, and what
// is kept from a laser.
#include "tests/support/sound_card.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { RATE_HZ = 48000, CHANNELS = 6, SOME_SAMPLES = RATE_HZ / 5 };

// The beam keeps off the first two channels, where stereo sound would land.
#define DEMO "$BEAMCADE play asteroids --demo --seed 1 "
#define SCOPE DEMO "--set 'channels=- - x y' "
#define LASER DEMO "--profile laser --rate 48000 --set 'channels=- - x y z' --arm "
#define BRIEFLY " --seconds 0.05"
#define STREAM_OF(purpose)                                                                         \
    "$(pactl list sink-inputs | awk '/^Sink Input/ { n = substr($3, 2) } "                         \
    "/media.name = \"" purpose "\"/ { print n }')"

// The server's outputs are `beam` and `speakers`. Only ALSA's `default` knows of the server, and it
// follows the server's default.
static void start_server(sandbox_t *box, const char *default_output)
{
    pulse_cards_start(box, CHANNELS, RATE_HZ);
    write_text("alsa.conf", "pcm.!default { type pulse }\n");
    assert_int_equal(sandbox_run(box, "pactl set-default-sink %s", default_output), 0);
}

// An output that the server says is on this ALSA card. Its module's number goes into NAME.module.
static void add_card(sandbox_t *box, const char *name, int card, int channel_count)
{
    assert_int_equal(sandbox_run(box,
                                 "pactl load-module module-null-sink sink_name=%s channels=%d "
                                 "norewinds=1 sink_properties=alsa.card=%d >%s.module",
                                 name, channel_count, card, name),
                     0);
}

static size_t count_signal(const char *path, size_t channel)
{
    const recording_t got = recording_load(path, CHANNELS);
    size_t count = 0;
    for (size_t i = 0; i < got.count; i++) {
        count += got.values[i * CHANNELS + channel] != 0;
    }
    free(got.values);
    return count;
}

static void assert_has_only_the_beam(const char *path)
{
    assert_true(count_signal(path, 2) > 0);
    assert_int_equal(count_signal(path, 0) + count_signal(path, 1) + count_signal(path, 5), 0);
}

static void outputs_are_listed_and_taken_by_name_or_description(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    assert_int_equal(
        sandbox_run(
            box,
            "pactl load-module module-null-sink sink_name=usb.stereo "
            "sink_properties=device.description=Dongle && pactl set-sink-volume usb.stereo 50%%"),
        0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE devices"), 0);
    assert_contains(box->output, "audio:usb.stereo  Dongle (PulseAudio): 2 channels out");
    assert_contains(box->output, "rate 44100 Hz; the server's default");
    assert_int_equal(sandbox_run(box, DEMO "--out audio:dong --sound audio:beam" BRIEFLY), 0);
    assert_contains(box->output, "audio output: opened device 3 \"usb.stereo\"");
    assert_contains(box->output, "sound: opened device 1 \"beam\"");
    assert_contains(box->output, "is at a volume of 50%");
    assert_int_equal(sandbox_run(box, SCOPE "--out audio:speakers" BRIEFLY), 1);
    assert_contains(box->output, "4 channels that are needed (it has 2)");
}

static void effects_find_another_output_even_if_the_beam_has_the_default(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "beam");
    pulse_record(box, "speakers", 2, 44100, "speakers.f32");
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    const pid_t program = sandbox_start(box, "log", SCOPE "--out audio:beam");
    recording_await("speakers.f32", 2, SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    assert_has_only_the_beam("beam.f32");

    assert_int_equal(sandbox_run(box, DEMO "--out audio" BRIEFLY), 0);
    assert_contains(box->output, "on the output \"beam\"");
    assert_contains(box->output, "the sound goes to \"speakers\"");
}

static void effects_take_the_spare_channels_and_no_others(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    const pid_t program = sandbox_start(box, "log", SCOPE "--out audio:beam --sound channels:2,5");
    AWAIT(count_signal("beam.f32", 1) > SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    assert_true(count_signal("beam.f32", 2) > SOME_SAMPLES / 2);
    assert_true(count_signal("beam.f32", 4) >= SOME_SAMPLES);
    assert_int_equal(count_signal("beam.f32", 0) + count_signal("beam.f32", 5), 0);

    assert_int_equal(sandbox_run(box, DEMO "--out audio:speakers --sound channels:3" BRIEFLY), 1);
    assert_int_equal(sandbox_run(box, DEMO "--out audio --sound channels:3,4" BRIEFLY), 1);
    assert_contains(box->output, "has 2 channels, and the beam with its sound needs 4");
    assert_int_equal(sandbox_run(box, LASER "--out audio:beam --sound channels:1,2" BRIEFLY), 2);
    assert_contains(box->output, "no other sound may reach a laser's card");
}

static void the_mute_key_silences_another_output_and_spare_channels(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    sandbox_start_display(box);
    write_text("hum.lua", "function draw() beam.circle(0, 0, 1) end\n"
                          "function update() beam.sound('thrust') end\n");
    pulse_record(box, "speakers", 2, 44100, "speakers.f32");
    pid_t program = sandbox_start(box, "log", "$BEAMCADE show hum.lua --out audio:beam");
    sandbox_focus_window(box);
    recording_await("speakers.f32", 2, SOME_SAMPLES);
    assert_int_equal(sandbox_run(box, "xdotool key m"), 0);
    recording_await_silence("speakers.f32", 2, SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);

    // It starts muted, as it was left.
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    program =
        sandbox_start(box, "log", "$BEAMCADE show hum.lua --out audio:beam --sound channels:3");
    sandbox_focus_window(box);
    AWAIT(count_signal("beam.f32", 0) > SOME_SAMPLES);
    assert_int_equal(count_signal("beam.f32", 2), 0);
    assert_int_equal(sandbox_run(box, "xdotool key m"), 0);
    AWAIT(count_signal("beam.f32", 2) > SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
}

static void no_name_leads_our_sound_to_a_lasers_card(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    add_card(box, "projector", 3, CHANNELS);
    add_card(box, "its_headphones", 3, 2);
    assert_int_equal(sandbox_run(box, "pactl load-module module-remap-sink sink_name=filter "
                                      "master=its_headphones && "
                                      "pactl set-default-sink its_headphones"),
                     0);
    const char *const names[] = { "projector", "its_headphones", "filter", "default" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(
            sandbox_run(box, LASER "--out audio:projector --sound %s" BRIEFLY, names[i]), 0);
        assert_contains(box->output, "could lead to the laser's card");
        assert_null(strstr(box->output, "sound: opened"));
    }
    assert_int_equal(sandbox_run(box, LASER "--out audio:projector" BRIEFLY), 0);
    assert_contains(box->output, "the sound goes to \"speakers\"");
}

static void a_laser_is_refused_where_every_program_plays(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    add_card(box, "projector", 3, CHANNELS);
    assert_int_equal(sandbox_run(box, "pactl set-default-sink projector"), 0);
    const char *const sinks[] = { "audio", "audio:projector" };
    for (size_t i = 0; i < COUNT_OF(sinks); i++) {
        assert_int_equal(sandbox_run(box, LASER "--out %s" BRIEFLY, sinks[i]), 1);
        assert_contains(box->output, "is the sound server's default");
    }
}

static void another_programs_stream_mutes_the_output_and_the_laser_stays_dark(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "before.f32");
    const pid_t program = sandbox_start(box, "log", LASER "--out audio:beam");
    AWAIT(count_signal("before.f32", 4) > 0);

    assert_int_equal(sandbox_run(box, DEMO "--out audio:beam" BRIEFLY), 1);
    assert_contains(box->output, "drives a laser");
    assert_null(strstr(sandbox_text(box, "log"), "has a stream"));

    const pid_t other = sandbox_start(box, "other.log", "pacat -d beam -n Player /dev/urandom");
    sandbox_await(box, "log", "\"Player\" has a stream on the laser's output");
    recording_await_silence("before.f32", CHANNELS, SOME_SAMPLES);
    sandbox_stop(box, other, SIGTERM);
    sandbox_await(box, "log", "stays dark until it is armed again");
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "after.f32");
    AWAIT(count_signal("after.f32", 2) > SOME_SAMPLES);
    assert_int_equal(count_signal("after.f32", 4), 0);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
}

static void sound_does_not_fall_back_to_the_laser_when_its_output_vanishes(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "beam");
    add_card(box, "headset", 1, 2);
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    const pid_t program = sandbox_start(box, "log", LASER "--out audio:beam --sound headset");
    sandbox_await(box, "log", "sound: opened");
    assert_int_equal(sandbox_run(box, "pactl move-sink-input " STREAM_OF("sound") " beam"), 1);
    assert_int_equal(sandbox_run(box, "pactl unload-module $(cat headset.module)"), 0);
    sandbox_await(box, "log", "sound: lost device");
    add_card(box, "headset", 1, 2);
    sandbox_await(box, "log", "sound: reconnected");
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    assert_has_only_the_beam("beam.f32");
    assert_null(strstr(sandbox_text(box, "log"), "has a stream"));
}

static void a_beam_does_not_stay_on_the_speakers_when_its_output_vanishes(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    add_card(box, "scope", 1, 2);
    assert_int_equal(sandbox_run(box, "pactl set-default-sink scope"), 0);
    const pid_t named = sandbox_start(box, "named.log", DEMO "--out audio:scope --sound off");
    const pid_t plugin = sandbox_start(box, "plugin.log", DEMO "--out audio --sound off");
    sandbox_await(box, "named.log", "opened");
    sandbox_await(box, "plugin.log", "opened");
    assert_int_equal(sandbox_run(box, "pactl unload-module $(cat scope.module)"), 0);
    sandbox_await(box, "named.log", "lost device \"scope\", which disappeared");
    sandbox_await(box, "plugin.log", "no longer leads to the output \"scope\"");
    pulse_record(box, "speakers", 2, 44100, "speakers.f32");
    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    recording_await_silence("speakers.f32", 2, SOME_SAMPLES);
    recording_await_silence("beam.f32", CHANNELS, SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, named, SIGTERM), 0);
    assert_int_equal(sandbox_stop(box, plugin, SIGTERM), 0);
}

// Goes through the last step of the guide, and saves.
static void calibrate(sandbox_t *box, const char *options)
{
    const pid_t program = sandbox_start(box, "log", "$BEAMCADE calibrate %s", options);
    sandbox_focus_window(box);
    sandbox_await(box, "log", "opened");
    AWAIT(sandbox_run(box, "xdotool key Return; sleep 0.1; grep -q remembers log") == 0);
    assert_int_equal(sandbox_stop(box, program, 0), 0);
}

static void calibration_remembers_a_scopes_device_and_arms_no_laser(void **state)
{
    sandbox_t *box = *state;
    start_server(box, "speakers");
    add_card(box, "usb_dongle", 1, 2);
    sandbox_start_display(box);
    calibrate(box, "--out audio:dongle --step filter-cutoff");
    calibrate(box, "--out audio:beam --profile laser --rate 48000 --step blue-gamma --arm");
    unsetenv("DISPLAY");
    const char *const short_ways[] = { "--out audio", "--profile my-scope" };
    for (size_t i = 0; i < COUNT_OF(short_ways); i++) {
        assert_int_equal(sandbox_run(box, DEMO "%s" BRIEFLY, short_ways[i]), 0);
        assert_contains(box->output, "audio output: opened device 3 \"usb_dongle\"");
    }
    assert_int_equal(sandbox_run(box, DEMO "--profile my-scope --out a.wav" BRIEFLY), 0);
    assert_null(strstr(box->output, "opened"));

    pulse_record(box, "beam", CHANNELS, RATE_HZ, "beam.f32");
    const pid_t laser = sandbox_start(box, "log", DEMO "--profile my-laser --out audio");
    AWAIT(count_signal("beam.f32", 0) > SOME_SAMPLES);
    assert_int_equal(sandbox_stop(box, laser, SIGTERM), 0);
    for (size_t colour = 2; colour < CHANNELS; colour++) {
        assert_int_equal(count_signal("beam.f32", colour), 0);
    }
    sandbox_run(box, "SDL_VIDEODRIVER=dummy " DEMO "--profile my-laser --arm --sound off" BRIEFLY);
    assert_contains(box->output, "no output is a live laser");

    assert_int_equal(sandbox_run(box, "pactl unload-module $(cat usb_dongle.module)"), 0);
    add_card(box, "usb_dongle_2", 1, 2);
    assert_int_equal(sandbox_run(box, DEMO "--out audio" BRIEFLY), 1);
    assert_contains(box->output, "the profile's device \"usb_dongle\" is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(outputs_are_listed_and_taken_by_name_or_description),
        SANDBOX_TEST(effects_find_another_output_even_if_the_beam_has_the_default),
        SANDBOX_TEST(effects_take_the_spare_channels_and_no_others),
        SANDBOX_TEST(the_mute_key_silences_another_output_and_spare_channels),
        SANDBOX_TEST(no_name_leads_our_sound_to_a_lasers_card),
        SANDBOX_TEST(a_laser_is_refused_where_every_program_plays),
        SANDBOX_TEST(another_programs_stream_mutes_the_output_and_the_laser_stays_dark),
        SANDBOX_TEST(sound_does_not_fall_back_to_the_laser_when_its_output_vanishes),
        SANDBOX_TEST(a_beam_does_not_stay_on_the_speakers_when_its_output_vanishes),
        SANDBOX_TEST(calibration_remembers_a_scopes_device_and_arms_no_laser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
