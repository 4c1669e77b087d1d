// Video files through the real program and the real ffmpeg, which also makes them.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "input/film/facts.h"
#include "input/xy_audio.h"
#include "tests/support/art.h"
#include "tests/support/films.h"

// The planner has no part in these tests, so it gets little to do.
#define PLAIN " --profile scope-z --set corrections=no "

static xy_audio_t open_sound(const char *path)
{
    xy_audio_t sound;
    problem_t problem;
    assert_true(xy_audio_open(&sound, path, &problem));
    return sound;
}

// When the sound in a stereo file first gets loud after `from_s`.
static double loud_from_s(const char *path, double from_s)
{
    xy_audio_t sound = open_sound(path);
    double time_s = 0;
    for (float stereo[2]; xy_audio_read(&sound, stereo, 1, false) == 1;) {
        time_s += 1.0 / sound.rate_hz;
        if (time_s > from_s && fabsf(stereo[0]) > 0.2f) {
            break;
        }
    }
    xy_audio_close(&sound);
    return time_s;
}

static double length_s(const char *path)
{
    xy_audio_t sound = open_sound(path);
    const double seconds = xy_audio_length_s(&sound);
    xy_audio_close(&sound);
    return seconds;
}

static float middle_x(const display_list_t *frame)
{
    const box_t bounds = list_bounds(frame);
    return (bounds.low.x + bounds.high.x) / 2;
}

static void a_film_keeps_its_framing_its_speed_and_its_sound(void **state)
{
    sandbox_t *box = *state;
    // Each codec is one that every build of ffmpeg has. The second file's clock starts late.
    static const char *const FILMS[] = { "a.mov", "-i pipe:%d $(x).TS" };
    make_film(box, "a.mov", "-c:a pcm_s16le");
    make_film(box, "b.ts", "-c:a mp2");
    assert_int_equal(rename("b.ts", FILMS[1]), 0);
    for (size_t i = 0; i < COUNT_OF(FILMS); i++) {
        assert_int_equal(sandbox_run(box,
                                     "$BEAMCADE show " PLAIN
                                     "--refresh 50 --out a.vec --sound s.wav -- '%s'",
                                     FILMS[i]),
                         0);
        animation_t seen = load_vec("a.vec");
        assert_in_range(seen.count, FILM_FRAMES, FILM_FRAMES + 1);
        assert_near(middle_x(&seen.frames[0]), film_square_x(0), 0.02);
        assert_near(middle_x(&seen.frames[seen.count - 1]), film_square_x(FILM_FRAMES - 1), 0.02);
        assert_near(list_length(&seen.frames[5]), 4 * FILM_SQUARE_SIDE, 0.1);
        animation_free(&seen);
        assert_near(length_s("s.wav"), 1, 0.03);
        assert_near(loud_from_s("s.wav", 0), FILM_BEEP_S, 0.02);
    }
}

static void a_film_loops_and_is_the_same_each_time(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mov", "-c:a pcm_s16le");
    assert_int_equal(sandbox_run(box,
                                 "for n in 1 2; do $BEAMCADE show a.mov" PLAIN
                                 "--seconds 1.7 --out $n.wav --sound s.wav; done; cmp 1.wav 2.wav"),
                     0);
    assert_near(loud_from_s("s.wav", 1), 1 + FILM_BEEP_S, 0.002);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.mov" PLAIN "--fps 40 --out fast.wav"), 0);
    assert_contains(box->output, "a.mov plays without its sound");
    assert_near(length_s("fast.wav"), 0.25, 0.02);
}

static void the_last_picture_stays_while_the_sound_goes_on(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mov", "-c:a pcm_s16le -af apad=whole_dur=2");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.mov" PLAIN "--out a.wav"), 0);
    assert_near(length_s("a.wav"), 2, 0.03);
}

static void a_tall_film_whose_clock_starts_late_has_its_own_shape_and_length(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mkv",
              "-c:a pcm_s16le -vf transpose,scale=304:658,setsar=1 -output_ts_offset 30");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.mkv" PLAIN "--out a.vec"), 0);
    animation_t seen = load_vec("a.vec");
    assert_int_equal(seen.count, FILM_FRAMES);
    assert_near(list_length(&seen.frames[0]), 2 * FILM_SQUARE_SIDE * (1 + 2 * 304.0 / 658), 0.1);
    animation_free(&seen);
}

static void in_a_show_a_film_lasts_its_own_length_and_starts_afresh(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mov", "-c:a pcm_s16le");
    write_text("show.ini",
               "[item]\ntext = A\nduration = 0.25\n[item]\nfile = a.mov\ntrace = outline\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini" PLAIN "--out a.wav"), 0);
    assert_near(length_s("a.wav"), 1.25, 0.03);
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE run show.ini" PLAIN "--seconds 2.2 --out a.wav --sound s.wav"),
        0);
    assert_near(loud_from_s("s.wav", 0), 0.25 + FILM_BEEP_S, 0.04);
    assert_near(loud_from_s("s.wav", 1.3), 1.5 + FILM_BEEP_S, 0.04);
}

static void a_seek_finds_a_films_frame_and_its_sound_obeys_the_volume(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mov", "-c:a pcm_s16le -vf loop=3:10 -af aloop=3:44100");
    write_text("show.ini", "[item]\nfile = a.mov\nfade = 0\nvolume = 0.8\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini" PLAIN
                                      "--seek 3.45 --seconds 0.1 --out a.vec --sound s.wav"),
                     0);
    assert_near(loud_from_s("s.wav", 0), FILM_BEEP_S - 0.45, 0.002);
    xy_audio_t sound = open_sound("s.wav");
    float peak = 0;
    for (float stereo[2]; xy_audio_read(&sound, stereo, 1, false) == 1;) {
        peak = fmaxf(peak, stereo[0]);
    }
    xy_audio_close(&sound);
    assert_near(peak, 0.8 * 0.5 * sqrt(0.5), 0.03); // ffmpeg shares mono between the two sides
    animation_t seen = load_vec("a.vec");
    assert_near(middle_x(&seen.frames[0]), film_square_x(4), 0.02);
    animation_free(&seen);
}

static void a_script_holds_a_short_film_and_draws_any_moment_of_it(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mp4", "-an");
    write_text("s.lua", "local film = beam.load('a.mp4', { trace = 'outline' })\n"
                        "function draw() beam.draw(film, 1.75) end\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show s.lua --seconds 0.02 --out a.vec"), 0);
    animation_t seen = load_vec("a.vec");
    assert_near(middle_x(&seen.frames[0]), film_square_x(7), 0.02);
    animation_free(&seen);
    assert_int_equal(sandbox_run(box,
                                 "ffmpeg -v error -y -f lavfi -i color=s=16x16:r=50:d=40 a.mp4; "
                                 "$BEAMCADE show s.lua --seconds 0.02 --out a.vec"),
                     1);
    assert_contains(box->output, "a.mp4 is too long: a script can hold 1800 frames");
}

static void check_passes_a_whole_film_and_tells_of_a_damaged_or_dark_one(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mp4", "-an -movflags +faststart -g 1");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.mp4" PLAIN), 0);
    assert_int_equal(sandbox_run(box, "head -c -600 a.mp4 >cut.mp4; $BEAMCADE check cut.mp4" PLAIN),
                     1);
    assert_contains(box->output, "damaged or cut short");
    assert_int_equal(sandbox_run(box, "ffmpeg -v error -f lavfi -i color=s=16x16:d=0.1 black.y4m; "
                                      "$BEAMCADE check black.y4m" PLAIN),
                     1);
    assert_contains(box->output, "nothing is lit");
}

static void what_is_no_film_is_refused_with_the_cause(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mov", "-vn");
    make_film(box, "real.avi", "-an");
    write_text("words.mp4", "no film");
    // A playlist could name any file or address.
    write_text("list.mkv", "ffconcat version 1.0\nfile real.avi\n");
    write_text("wide.y4m", "YUV4MPEG2 W9000 H2 F1:1 C420\n");
    static const char *const CASES[][2] = {
        { "$BEAMCADE show a.mov", "a.mov: it has no pictures" },
        { "$BEAMCADE show words.mp4", "words.mp4: it is damaged, or is no film" },
        { "$BEAMCADE show list.mkv", "list.mkv: it is damaged, or is no film" },
        { "$BEAMCADE show wide.y4m", "the limit is 8192 a side" },
        { "$BEAMCADE show gone.mp4", "gone.mp4: No such file" },
        { "mkfifo pipe.mp4; $BEAMCADE show pipe.mp4", "must be an ordinary file" },
        { "$BEAMCADE show real.avi --lines all", "`lines` is for a model" },
        { "PATH=/none $BEAMCADE show real.avi", "install ffmpeg" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(sandbox_run(box, "%s --out a.wav", CASES[i][0]), 1);
        assert_contains(box->output, CASES[i][1]);
    }
}

TEST(the_facts_are_those_of_the_first_stream_that_is_no_cover)
{
    char answer[] =
        "stream|codec_type=video|width=9000|r_frame_rate=1/1|disposition:attached_pic=1\n"
        "stream|codec_type=audio|r_frame_rate=0/0|disposition:attached_pic=0\n"
        "stream|codec_type=video|width=64|height=48|r_frame_rate=30000/1001\n"
        "stream|codec_type=video|width=64|height=48|r_frame_rate=5/1\n"
        "format|format_name=mpegts|start_time=1.4|duration=12.5\n";
    film_facts_t facts;
    problem_t problem;
    assert_true(film_facts_parse(answer, &facts, &problem));
    assert_near(facts.fps, 29.97, 0.001);
    assert_near(facts.length_s, 12.5, 0);
    assert_true(facts.has_sound);
    char fast[] = "stream|codec_type=video|r_frame_rate=1000/1\nformat|duration=N/A\n";
    assert_true(film_facts_parse(fast, &facts, &problem));
    assert_true(facts.fps == FILM_MAX_FPS && facts.length_s == 0 && !facts.has_sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_film_keeps_its_framing_its_speed_and_its_sound),
        SANDBOX_TEST(a_film_loops_and_is_the_same_each_time),
        SANDBOX_TEST(the_last_picture_stays_while_the_sound_goes_on),
        SANDBOX_TEST(in_a_show_a_film_lasts_its_own_length_and_starts_afresh),
        SANDBOX_TEST(a_script_holds_a_short_film_and_draws_any_moment_of_it),
        SANDBOX_TEST(check_passes_a_whole_film_and_tells_of_a_damaged_or_dark_one),
        SANDBOX_TEST(what_is_no_film_is_refused_with_the_cause),
        cmocka_unit_test(the_facts_are_those_of_the_first_stream_that_is_no_cover),
        SANDBOX_TEST(a_tall_film_whose_clock_starts_late_has_its_own_shape_and_length),
        SANDBOX_TEST(a_seek_finds_a_films_frame_and_its_sound_obeys_the_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
