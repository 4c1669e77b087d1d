// Clips and sound files from the real program and the real ffmpeg, which also reads them back.
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/sound_card.h"

enum { RATE_HZ = 48000, SIDE_PX = 64 };

#define SMALL " --window 64x64 "
#define DEMO "$BEAMCADE play asteroids --demo --seconds 0.5" SMALL

// Light and a note begin together at 0.5 s, and again at 1.5 s.
static const char FLASH[] = "function update() if beam.time() % 1 == 0.5 then\n"
                            "beam.sound('square', 880, 0.1) end end\n"
                            "function draw() local t = beam.time() % 1\n"
                            "if t >= 0.5 and t < 0.7 then beam.circle(0, 0, 0.8) end end\n";

typedef struct {
    float *values; // the left channel
    size_t count;
} heard_t;

static heard_t listen_to(sandbox_t *box, const char *path)
{
    assert_int_equal(
        sandbox_run(box, "ffmpeg -v error -y -i %s -af 'pan=mono|c0=c0' -f f32le heard.f32", path),
        0);
    size_t size;
    float *values = read_bytes("heard.f32", &size);
    return (heard_t){ values, size / sizeof *values };
}

static double sound_begins_s(const heard_t *heard, double from_s)
{
    size_t i = (size_t)(from_s * RATE_HZ);
    while (i < heard->count && fabsf(heard->values[i]) < 0.05f) {
        i++;
    }
    return (double)i / RATE_HZ;
}

static double light_begins_s(sandbox_t *box, const char *path, double fps, double from_s)
{
    assert_int_equal(
        sandbox_run(box, "ffmpeg -v error -y -i %s -pix_fmt gray -f rawvideo seen.raw", path), 0);
    size_t size;
    uint8_t *pixels = read_bytes("seen.raw", &size);
    const size_t frame_bytes = (size_t)SIDE_PX * SIDE_PX;
    size_t i = (size_t)(from_s * fps) * frame_bytes;
    while (i < size && pixels[i] < 60) {
        i++;
    }
    free(pixels);
    const size_t frame = i / frame_bytes;
    return (double)frame / fps;
}

static const char *probe(sandbox_t *box, const char *path)
{
    assert_int_equal(sandbox_run(box,
                                 "ffprobe -v error -of compact -show_entries "
                                 "stream=codec_name,width,height,duration %s",
                                 path),
                     0);
    return box->output;
}

static void assert_nothing_is_left_over(sandbox_t *box)
{
    assert_int_equal(sandbox_run(box, "ls -A | grep -F .part"), 1);
}

static void picture_and_sound_are_in_step_and_of_one_length(void **state)
{
    sandbox_t *box = *state;
    write_text("flash.lua", FLASH);
    const struct {
        const char *options;
        double fps;
    } cases[] = { { "--refresh 60", 60 }, { "--profile scope-z --refresh 47", 25 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double fps = cases[i].fps;
        assert_int_equal(sandbox_run(box,
                                     "$BEAMCADE show flash.lua --seconds 2 --out a.mp4" SMALL
                                     "--video-fps %g %s",
                                     fps, cases[i].options),
                         0);
        assert_contains(probe(box, "a.mp4"), "h264|width=64|height=64|duration=2.000");
        assert_contains(box->output, "aac|duration=2.000");
        const heard_t heard = listen_to(box, "a.mp4");
        const double sound_s = sound_begins_s(&heard, 1.4);
        assert_between(sound_s, 1.5, 1.53);
        assert_near(light_begins_s(box, "a.mp4", fps, 1.4), sound_s, 1 / fps);
        free(heard.values);
    }
}

static void the_same_arguments_give_the_same_bytes_under_any_name(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, DEMO "--out a.mp4 --sound a.wav"), 0);
    assert_int_equal(sandbox_run(box,
                                 "mkdir -p .config/beamcade && printf '[sound]\\nvolume = 0\\n' "
                                 ">.config/beamcade/settings.ini"),
                     0);
    assert_int_equal(sandbox_run(box, DEMO "--out '-y pipe:%%d $(x).MP4' --sound 'http:%%s.wav'"),
                     0);
    assert_int_equal(
        sandbox_run(box, "cmp a.mp4 './-y pipe:%%d $(x).MP4' && cmp a.wav 'http:%%s.wav'"), 0);
    const heard_t heard = listen_to(box, "a.wav");
    assert_int_equal(heard.count, RATE_HZ / 2);
    assert_true(sound_begins_s(&heard, 0) < 0.4);
    free(heard.values);
}

static void a_replay_sounds_as_its_game_did(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "$BEAMCADE play spacewar --demo --seconds 3 --out a.vec "
                                      "--sound game.wav --record a.replay && "
                                      "$BEAMCADE play spacewar --replay a.replay --seconds 3 "
                                      "--out b.vec --sound replay.wav && cmp game.wav replay.wav"),
                     0);
    const heard_t heard = listen_to(box, "replay.wav");
    assert_true(sound_begins_s(&heard, 0) < 3);
    free(heard.values);
}

static void music_keeps_its_place_from_every_source(void **state)
{
    sandbox_t *box = *state;
    write_text("s.lua", "function draw() beam.circle(0, 0, 0.5 + beam.level() / 2) end");
    write_text("show.ini", "[item]\ntext = A\nduration = 0.5 s\n"
                           "[item]\nfile = s.lua\nmusic = tone.wav\nduration = 1 s\n");
    assert_int_equal(sandbox_run(box, "ffmpeg -v error -f lavfi -i "
                                      "'aevalsrc=gte(t\\,0.6)*cos(2000*t)/2:c=stereo:s=44100:d=1' "
                                      "tone.wav"),
                     0);
    const struct {
        const char *command;
        double begins_s, length_s;
    } cases[] = { { "show tone.wav", 0.6, 1 },
                  { "show s.lua --music tone.wav", 0.6, 1 },
                  { "run show.ini", 1.1, 1.5 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            sandbox_run(box, "$BEAMCADE %s --out a.mp4 --video-fps 10" SMALL, cases[i].command), 0);
        const heard_t heard = listen_to(box, "a.mp4");
        assert_near(sound_begins_s(&heard, 0), cases[i].begins_s, 0.02);
        assert_near((double)heard.count / RATE_HZ, cases[i].length_s, 0.05);
        assert_true(sound_begins_s(&heard, cases[i].length_s - 0.05) < cases[i].length_s - 0.04);
        free(heard.values);
    }
}

static void a_rule_set_is_filmed_in_its_own_phosphor_unless_another_is_given(void **state)
{
    sandbox_t *box = *state;
    const char *const runs[] = { "--out own.mp4 --out own.y4m",
                                 "--phosphor p4 --out p4.mp4 --out p4.y4m",
                                 "--phosphor p22 --out p22.y4m", "--out window --out live.y4m" };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(
            sandbox_run(box,
                        "SDL_VIDEODRIVER=dummy $BEAMCADE play asteroids --demo --seed 1 "
                        "--rules arcade --seconds 0.1 --sound off" SMALL "%s",
                        runs[i]),
            0);
    }
    assert_int_equal(
        sandbox_run(box, "cmp own.mp4 p4.mp4 && cmp own.y4m p4.y4m && cmp own.y4m live.y4m"), 0);
    assert_int_equal(sandbox_run(box, "cmp own.y4m p22.y4m"), 1);
}

static void a_clip_without_sound_has_no_track_and_even_sides(void **state)
{
    sandbox_t *box = *state;
    const char *const commands[] = { "show --text A", "play asteroids --demo --sound off" };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(
            sandbox_run(box, "$BEAMCADE %s --seconds 0.1 --window 65x67 --out a.mp4", commands[i]),
            0);
        assert_contains(box->output, "will be 66x68");
        assert_contains(probe(box, "a.mp4"), "width=66|height=68");
        assert_null(strstr(box->output, "aac"));
    }
}

static void a_missing_or_failing_ffmpeg_leaves_the_old_files(void **state)
{
    sandbox_t *box = *state;
    const char *const cases[][2] = {
        { NULL, "ffmpeg is not on the PATH" },
        { "echo 'Unknown encoder' >&2; exit 1", "ffmpeg failed: Unknown encoder" },
        { "/bin/cat <&3 >&4; exit 7", "ffmpeg failed with exit status 7" },
        { "/bin/cat <&3 >/dev/null", "ffmpeg wrote nothing" },
        { "echo half >&4; kill -9 $$", "ffmpeg was ended by signal 9" },
    };
    write_text("a.mp4", "old");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i][0]) {
            write_text("body", cases[i][0]);
            assert_int_equal(
                sandbox_run(box, "(echo '#!/bin/sh'; cat body) >ffmpeg && chmod +x ffmpeg"), 0);
        }
        assert_int_equal(sandbox_run(box, "PATH=$PWD " DEMO "--out a.mp4 --sound a.wav"), 1);
        assert_contains(box->output, "cannot write a.mp4");
        assert_contains(box->output, cases[i][1]);
        assert_string_equal(sandbox_text(box, "a.mp4"), "old");
        assert_int_equal(sandbox_run(box, "test -e a.wav"), 1);
        assert_nothing_is_left_over(box);
    }
}

static void quitting_does_not_wait_for_an_ffmpeg_that_hangs(void **state)
{
    sandbox_t *box = *state;
    write_text("ffmpeg", "#!/bin/sh\necho $$ began >mark; exec /bin/sleep 600\n");
    assert_int_equal(sandbox_run(box, "chmod +x ffmpeg"), 0);
    const pid_t program = sandbox_start(
        box, "log",
        "env PATH=$PWD $BEAMCADE play asteroids --demo --seconds 600 --out a.mp4" SMALL);
    sandbox_await(box, "mark", "began");
    const pid_t ffmpeg = (pid_t)strtol(sandbox_text(box, "mark"), NULL, 10);
    assert_int_not_equal(sandbox_stop(box, program, SIGINT), 99);
    assert_int_not_equal(kill(ffmpeg, 0), 0);
    assert_int_equal(sandbox_run(box, "test -e a.mp4"), 1);
    assert_nothing_is_left_over(box);
}

static void a_live_run_keeps_its_clip_and_its_sound_when_it_is_interrupted(void **state)
{
    sandbox_t *box = *state;
    write_text("flash.lua", FLASH);
    file_card_make("card.f32");
    const pid_t program = sandbox_start(box, "log",
                                        "$BEAMCADE show flash.lua --out audio --profile scope-z "
                                        "--out a.mp4 --sound a.wav" SMALL);
    recording_await("card.f32", 4, RATE_HZ * 6 / 5);
    kill(-program, SIGINT); // as a terminal sends it
    assert_int_equal(sandbox_stop(box, program, 0), 0);
    const heard_t clip = listen_to(box, "a.mp4"), file = listen_to(box, "a.wav");
    assert_true(sound_begins_s(&file, 0) < (double)file.count / RATE_HZ);
    assert_near(sound_begins_s(&clip, 0), sound_begins_s(&file, 0), 0.005);
    assert_near(light_begins_s(box, "a.mp4", 60, 0.4), sound_begins_s(&clip, 0), 0.1);
    free(clip.values);
    free(file.values);
}

static void sound_that_could_go_nowhere_is_refused_or_warned_of(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, DEMO "--out a.wav --sound ./a.wav"), 2);
    assert_int_equal(sandbox_run(box, DEMO "--out a.vec --sound a.wav --sound b.wav"), 2);
    assert_contains(box->output, "already names the file a.wav");
    assert_int_equal(sandbox_run(box, DEMO "--out a.vec --sound channels:3,4"), 2);
    assert_contains(box->output, "exactly one sound card");
    assert_int_equal(sandbox_run(box, DEMO "--out a.vec --sound no/a.wav"), 1);
    assert_contains(box->output, "no/a.wav");
    assert_int_equal(sandbox_run(box, DEMO "--out a.vec --sound speakers"), 0);
    assert_contains(box->output, "--sound speakers does nothing");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show --text A --out a.vec --sound a.wav"), 0);
    assert_contains(box->output, "only silence");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(picture_and_sound_are_in_step_and_of_one_length),
        SANDBOX_TEST(the_same_arguments_give_the_same_bytes_under_any_name),
        SANDBOX_TEST(a_replay_sounds_as_its_game_did),
        SANDBOX_TEST(music_keeps_its_place_from_every_source),
        SANDBOX_TEST(a_rule_set_is_filmed_in_its_own_phosphor_unless_another_is_given),
        SANDBOX_TEST(a_clip_without_sound_has_no_track_and_even_sides),
        SANDBOX_TEST(a_missing_or_failing_ffmpeg_leaves_the_old_files),
        SANDBOX_TEST(quitting_does_not_wait_for_an_ffmpeg_that_hangs),
        SANDBOX_TEST(a_live_run_keeps_its_clip_and_its_sound_when_it_is_interrupted),
        SANDBOX_TEST(sound_that_could_go_nowhere_is_refused_or_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
