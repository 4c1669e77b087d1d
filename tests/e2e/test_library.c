// libbeamcade into files and into the caller's buffer, and as a guest in the caller's process.
#include <dlfcn.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/library_user.h"
#include "tests/support/sandbox.h"

static void a_list_gives_the_same_bytes_as_on_the_command_line(void **state)
{
    static const char *const SINKS[] = { "wav", "ild", "png", "vec" };
    for (size_t i = 0; i < COUNT_OF(SINKS); i++) {
        char name[16];
        snprintf(name, sizeof name, "own.%s", SINKS[i]);
        beamcade_t *engine = engine_for(name, NULL);
        assert_done(engine, beamcade_add_sink(engine, "lists.vec"));
        assert_done(engine, beamcade_set_key(engine, "size", "0.7"));
        assert_done(engine, beamcade_set_view(engine, 96, 64, "p7"));
        assert_done(engine, beamcade_open(engine));
        for (int frame = 0; frame < 6; frame++) {
            assert_done(engine, submit_square(engine, 0.3f + 0.1f * (float)frame));
        }
        assert_done(engine, beamcade_close(engine));
        assert_near(beamcade_figure(engine, "frames"), 6, 0);
        beamcade_free(engine);
        assert_int_equal(sandbox_run(*state,
                                     "$BEAMCADE show - <lists.vec --out cli.%s --out again.vec "
                                     "--size 0.7 --window 96x64 --phosphor p7 && cmp cli.%s %s",
                                     SINKS[i], SINKS[i], name),
                         0);
    }
}

TEST(pulling_in_any_pieces_gives_what_a_wav_file_holds)
{
    enum { SAMPLES = 6000, CHANNELS = 3 };
    static float written[SAMPLES * CHANNELS], pulled[SAMPLES * CHANNELS];
    beamcade_t *file = open_engine_for("z.wav", "scope-z"), *own = open_engine_for(NULL, "scope-z");
    assert_near(beamcade_figure(own, "channels"), CHANNELS, 0);
    while (beamcade_figure(file, "seconds") * beamcade_figure(file, "rate_hz") < SAMPLES) {
        assert_done(file, submit_square(file, 0.5f));
    }
    assert_done(file, beamcade_close(file));
    SNDFILE *wav = sf_open("z.wav", SFM_READ, &(SF_INFO){ 0 });
    assert_int_equal(sf_readf_float(wav, written, SAMPLES), SAMPLES);
    sf_close(wav);

    assert_done(own, submit_square(own, 0.5f));
    uint64_t seed = 1;
    for (size_t done = 0; done < SAMPLES;) {
        const size_t count = (size_t)fminf(random_between(&seed, 0, 1500), (float)(SAMPLES - done));
        assert_done(own, beamcade_pull_channels(own, pulled + CHANNELS * done, count));
        done += count;
    }
    assert_memory_equal(pulled, written, sizeof pulled);
    assert_int_equal(beamcade_laser_state(own), BEAMCADE_NO_LASER);
    beamcade_free(file);
    beamcade_free(own);
}

TEST(any_list_that_is_taken_gives_samples_within_range)
{
    static const char *const PROFILES[] = { "scope", "scope-ac", "laser", "monitor" };
    uint64_t seed = 7;
    for (size_t p = 0; p < COUNT_OF(PROFILES); p++) {
        beamcade_t *engine = open_engine_for(NULL, PROFILES[p]);
        for (size_t round = 0; round < 12; round++) {
            beamcade_line_t lines[12];
            for (size_t i = 0; i < round; i++) {
                float v[7];
                for (size_t k = 0; k < COUNT_OF(v); k++) {
                    const float reach = powf(10, floorf(random_between(&seed, -2, 6.9f)));
                    v[k] = random_between(&seed, -reach, reach);
                }
                lines[i] =
                    (beamcade_line_t){ v[0], v[1], v[2], v[3], v[4], v[5], v[6], (int)i % 3 - 1 };
            }
            beamcade_sample_t samples[1000];
            assert_done(engine, beamcade_submit(engine, lines, round));
            assert_done(engine, beamcade_pull(engine, samples, COUNT_OF(samples)));
            for (const beamcade_sample_t *s = samples; s < samples + COUNT_OF(samples); s++) {
                assert_true(fabsf(s->x) <= 1 && fabsf(s->y) <= 1 && s->green >= 0 && s->green <= 1);
            }
        }
        beamcade_free(engine);
    }
}

TEST(a_bad_list_is_refused_by_its_place_and_the_engine_goes_on)
{
    static const struct {
        beamcade_line_t line;
        const char *cause;
    } CASES[] = { { { .x1 = NAN }, "lines[1] has the coordinate nan" },
                  { { .y0 = 1e30f }, "lines[1] has the coordinate 1e+30" },
                  { { .blue = NAN }, "lines[1] has a colour" },
                  { { .priority = 2 }, "lines[1] has the priority 2" } };
    beamcade_t *engine = open_engine_for("a.vec", NULL);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(beamcade_submit(engine, (beamcade_line_t[]){ { 0 }, CASES[i].line }, 2));
        assert_contains(beamcade_error(engine), CASES[i].cause);
    }
    assert_false(beamcade_submit(engine, NULL, 1));
    assert_false(beamcade_submit(engine, &CASES[0].line, 2000001));
    assert_contains(beamcade_error(engine), "may have 2000000 lines");
    assert_done(engine, beamcade_submit(engine, NULL, 0));
    assert_done(engine, beamcade_close(engine));
    assert_near(beamcade_figure(engine, "frames"), 1, 0);
    beamcade_free(engine);
}

TEST(a_call_at_the_wrong_time_or_with_a_wrong_value_says_so)
{
    beamcade_sample_t sample;
    beamcade_t *engine = engine_for("a.wav", NULL);
    assert_string_equal(beamcade_error(engine), "");
    assert_false(submit_square(engine, 1));
    assert_string_equal(beamcade_error(engine), "beamcade_submit: the engine is not open yet");
    assert_false(beamcade_add_sink(engine, "a.mp3"));
    assert_contains(beamcade_error(engine), "unknown output \"a.mp3\"");
    assert_false(beamcade_add_sink(engine, NULL));
    assert_false(beamcade_set_key(engine, "size", NULL));
    assert_false(beamcade_set_view(engine, 1, 100, NULL));
    assert_false(beamcade_set_view(engine, 100, 100, "p99"));
    assert_false(beamcade_set_timeout(engine, NAN));
    assert_near(beamcade_figure(engine, "seconds"), 0, 0);
    assert_true(isnan(beamcade_figure(engine, "nonsense")));
    assert_false(beamcade_open(engine));
    assert_contains(beamcade_error(engine), "a timeout cannot be");
    beamcade_free(engine);

    engine = engine_for("a.wav", NULL);
    assert_done(engine, beamcade_open(engine));
    assert_false(beamcade_set_profile(engine, "laser"));
    assert_contains(beamcade_error(engine), "is already open");
    assert_false(beamcade_pull(engine, &sample, 1));
    assert_contains(beamcade_error(engine), "without sinks");
    assert_done(engine, beamcade_close(engine));
    assert_done(engine, beamcade_close(engine));
    assert_false(beamcade_arm(engine));
    assert_contains(beamcade_error(engine), "is closed");
    beamcade_free(engine);
    beamcade_free(NULL);
}

static void an_engine_that_cannot_open_keeps_its_cause_and_the_old_file(void **state)
{
    static const struct {
        const char *sink, *profile, *key, *cause;
    } CASES[] = { { "b.wav", "nothing", "size", "nothing" },
                  { "b.wav", NULL, "nonsense", "nonsense" },
                  { "b.ild", "scope", "size", "needs a laser's profile" },
                  { "./old.wav", NULL, "size", "are the same file" },
                  { "missing/b.wav", NULL, "size", "missing/b.wav" },
                  { "window", NULL, "size", "cannot open a window" } };
    write_text("old.wav", "old");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        beamcade_t *engine = engine_for("old.wav", CASES[i].profile);
        assert_done(engine, beamcade_add_sink(engine, CASES[i].sink));
        assert_done(engine, beamcade_set_key(engine, CASES[i].key, "0.5"));
        assert_false(beamcade_open(engine));
        assert_false(beamcade_close(engine));
        assert_contains(beamcade_error(engine), CASES[i].cause);
        beamcade_free(engine);
        assert_string_equal(sandbox_text(*state, "old.wav"), "old");
    }
}

TEST(a_closed_pipe_is_an_error_and_raises_no_signal)
{
    assert_int_equal(mkfifo("pipe.vec", 0600), 0);
    const int reader = open("pipe.vec", O_RDONLY | O_NONBLOCK);
    beamcade_t *engine = engine_for("pipe.vec", NULL);
    assert_done(engine, beamcade_add_sink(engine, "beside.wav"));
    assert_done(engine, beamcade_open(engine));
    assert_done(engine, submit_square(engine, 0.5f));
    close(reader);
    void (*const before)(int) = signal(SIGPIPE, SIG_DFL);
    assert_false(submit_square(engine, 0.5f));
    assert_contains(beamcade_error(engine), "cannot write pipe.vec");
    assert_false(beamcade_close(engine));
    signal(SIGPIPE, before);
    assert_int_equal(access("beside.wav", F_OK), -1);
    beamcade_free(engine);
}

static void a_decimal_comma_in_the_callers_locale_changes_nothing(void **state)
{
    sandbox_t *box = *state;
    write_text("map", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    write_text("numbers", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\n"
                          "END LC_NUMERIC\n");
    sandbox_run(box, "localedef -c -f ./map -i ./numbers ./comma"); // it warns of the other parts
    setenv("LOCPATH", box->folder, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));

    beamcade_t *engine = engine_for("a.vec", "laser");
    assert_done(engine, beamcade_set_key(engine, "max_power", "0.25"));
    assert_done(engine, beamcade_open(engine));
    assert_done(engine, submit_square(engine, 0.5f));
    assert_done(engine, beamcade_close(engine));
    beamcade_free(engine);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    assert_contains(sandbox_text(box, "a.vec"), "-0.5 -0.5 0.5 -0.5\n");
}

static void keep_line(void *context, const char *line)
{
    problem_list_add(context, "%s", line);
}

TEST(warnings_reach_the_callers_log)
{
    problem_t lines = { "" };
    beamcade_t *engine = engine_for("a.wav", "scope");
    assert_done(engine, beamcade_set_log(engine, keep_line, &lines));
    assert_done(engine, beamcade_set_key(engine, "max_power", "0.5"));
    assert_done(engine, beamcade_open(engine));
    beamcade_free(engine);
    assert_contains(lines.text, "max_power");
}

static void own_alsa_handler(void)
{
}

TEST(looking_for_a_sound_card_leaves_the_callers_alsa_handler_in_place)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    void (**handler)(void) = dlsym(program, "snd_lib_error");
    assert_non_null(handler);
    void (*const before)(void) = *handler;
    *handler = own_alsa_handler;
    beamcade_t *engine = engine_for("audio:no such card", NULL);
    assert_false(beamcade_open(engine));
    beamcade_free(engine);
    assert_true(*handler == own_alsa_handler);
    *handler = before;
    dlclose(program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_list_gives_the_same_bytes_as_on_the_command_line),
        SANDBOX_TEST(pulling_in_any_pieces_gives_what_a_wav_file_holds),
        SANDBOX_TEST(any_list_that_is_taken_gives_samples_within_range),
        SANDBOX_TEST(a_bad_list_is_refused_by_its_place_and_the_engine_goes_on),
        SANDBOX_TEST(a_call_at_the_wrong_time_or_with_a_wrong_value_says_so),
        SANDBOX_TEST(an_engine_that_cannot_open_keeps_its_cause_and_the_old_file),
        SANDBOX_TEST(a_closed_pipe_is_an_error_and_raises_no_signal),
        SANDBOX_TEST(a_decimal_comma_in_the_callers_locale_changes_nothing),
        SANDBOX_TEST(warnings_reach_the_callers_log),
        SANDBOX_TEST(looking_for_a_sound_card_leaves_the_callers_alsa_handler_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
