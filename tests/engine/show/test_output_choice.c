// What --output, --out and --profile make of a show's outputs. No sink is opened.
#include <stdlib.h>
#include <string.h>

#include "app/cli/options.h"
#include "engine/profile/saved.h"
#include "engine/show/output_choice.h"
#include "tests/support/sandbox.h"

#define ZONE "keep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n"
#define LIMITS "max_power = 0.05\n" ZONE

static const char LASER[] = "[output]\nout = own.wav\nprofile = laser-20k\n" LIMITS;
static const char WALL[] = "[output Left]\nout = left.ild\nregion = -2 -1 0 1\n" LIMITS
                           "[output]\nout = right.ild\nregion = 0 -1 2 1\nmax_power = 0.5\n";

typedef struct {
    show_t show;
    show_outputs_t outputs;
    line_errors_t errors;
    options_t options;
    char words[256];
    result_t status;
    problem_t problem;
} call_t;

// The result lasts until the next call with the same struct.
static const output_t *call(call_t *self, const char *show, const char *arguments)
{
    show_free(&self->show);
    char *argv[16] = { "beamcade", "run", "show.ini" }, *rest;
    int argc = 3;
    snprintf(self->words, sizeof self->words, "%s", arguments);
    for (char *word = strtok_r(self->words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        argv[argc++] = word;
    }
    assert_true(options_parse(&self->options, argc, argv, &self->problem));
    show_parse(&self->show, "show.ini", (bytes_t){ show, strlen(show) }, &self->errors);
    show_outputs_build(&self->outputs, &self->show, NULL, &self->errors);
    assert_string_equal(self->errors.first[0].cause.text, "");
    self->status = show_outputs_choose(&self->outputs, &self->show, self->options.output_name,
                                       &self->options.output, &self->problem);
    return &self->outputs.items[0];
}

static const output_t *accepted(call_t *self, const char *show, const char *arguments)
{
    const output_t *output = call(self, show, arguments);
    assert_string_equal(self->status == RESULT_OK ? "" : self->problem.text, "");
    return output;
}

static void refused(call_t *self, const char *show, const char *arguments, const char *cause)
{
    call(self, show, arguments);
    assert_int_equal(self->status, RESULT_REFUSED);
    assert_contains(self->problem.text, cause);
}

static void check_laser(const output_t *output, uint32_t rate_hz, double power, size_t zones)
{
    assert_int_equal(output->rig.kind, RIG_LASER);
    assert_int_equal(output->rig.rate_hz, rate_hz);
    assert_near(output->rig.laser.max_power, power, 1e-6);
    assert_int_equal(output->rig.laser.keep_out_count, zones);
}

static call_t *begin(void)
{
    call_t *self = calloc(1, sizeof *self);
    assert_non_null(self);
    return self;
}

static void end(call_t *self)
{
    show_free(&self->show);
    free(self);
}

TEST(one_output_keeps_its_rig_and_limits_in_every_kind_of_sink)
{
    static const char *const SINKS[] = { "x.wav", "x.ild",  "x.png", "x.vec",
                                         "video", "window", "audio", "idn:127.0.0.1:9" };
    call_t *self = begin();
    for (size_t i = 0; i < 2 * COUNT_OF(SINKS); i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--out %s %s", SINKS[i / 2],
                 i % 2 ? "--profile laser" : "");
        const output_t *output = accepted(self, LASER, arguments);
        check_laser(output, 20000, 0.05, 1);
        assert_int_equal(output->sink_count, 1);
        assert_string_equal(output->sinks[0].text, SINKS[i / 2]);
        assert_int_equal(strstr(self->outputs.note.text, "laser is not used") != NULL, i % 2);
    }
    end(self);
}

TEST(an_output_is_chosen_by_name_or_number_with_its_region)
{
    call_t *self = begin();
    const output_t *output = accepted(self, WALL, "--output LEFT --out x.wav");
    check_laser(output, 30000, 0.05, 1);
    assert_near(transform_point(output->from_canvas, (point_t){ -1, 0 }).x, 0, 1e-6);

    output = accepted(self, WALL, "--output 2");
    check_laser(output, 30000, 0.5, 0);
    assert_int_equal(self->outputs.count, 1);
    assert_string_equal(output->sinks[0].name, "right.ild");
    assert_near(transform_point(output->from_canvas, (point_t){ 1, 0 }).x, 0, 1e-6);

    output = accepted(self, "[output 2]\nout = a.vec\n[output 1]\nout = b.vec\n", "--output 1");
    assert_string_equal(output->sinks[0].name, "b.vec");
    refused(self, WALL, "--output 3", "no output \"3\"; choose one of left, 2");
    refused(self, LASER, "--output left --out x.wav", "choose one of 1");
    refused(self, "[item]\ntext = a\n", "--output 1", "has no [output]");
    end(self);
}

TEST(an_axis_wins_over_the_joint_key_of_its_output_but_not_over_a_later_one)
{
    const char *show =
        "[item]\ntext = A\n[output]\nout = a.ild\nx_scanner_hz = 1800\nscanner_hz = 2000\n";
    call_t *self = begin();
    const laser_rig_t *laser = &accepted(self, show, "")->rig.laser;
    assert_true(laser->scanner_x.natural_hz == 1800 && laser->scanner_y.natural_hz == 2000);
    laser = &accepted(self, show, "--set scanner_hz=2200")->rig.laser;
    assert_true(laser->scanner_x.natural_hz == 2200 && laser->scanner_y.natural_hz == 2200);
    end(self);
}

TEST(a_users_laser_profile_only_tightens_the_outputs_own)
{
    call_t *self = begin();
    write_text("loose.ini", "base = laser\nmax_power = 1\n" ZONE);
    check_laser(accepted(self, LASER, "--profile loose.ini --out x.wav"), 20000, 0.05, 1);

    write_text("strict.ini", "base = laser\nmax_power = 0.01\nmax_range = 0.7\n"
                             "keep_out_margin = 0.1\nkeep_out = -1 -1, 0 -1, -1 0\n");
    const output_t *output = accepted(self, LASER, "--profile strict.ini --out x.wav");
    check_laser(output, 20000, 0.01, 2);
    assert_near(output->rig.laser.max_range, 0.7, 1e-6);
    assert_near(output->rig.laser.keep_out_margin, 0.1, 1e-6);
    assert_contains(self->outputs.note.text, "keeps its own profile, laser-20k");
    check_laser(accepted(self, LASER, "--profile strict.ini"), 20000, 0.01, 2);

    char many[1024] = "base = laser\n";
    for (int i = 0; i < KEEP_OUT_MAX_ZONES; i++) {
        snprintf(many + strlen(many), sizeof many - strlen(many),
                 "keep_out = -1 -1, 0.%02d -1, -1 0\n", i);
    }
    write_text("many.ini", many);
    refused(self, LASER, "--profile many.ini --out x.wav", "more than 16 keep-out zones");
    refused(self, LASER, "--profile laserboy --out audio", "other channels");
    end(self);
}

TEST(an_output_that_names_no_profile_takes_the_given_one_and_its_own_keys)
{
    call_t *self = begin();
    check_laser(accepted(self, WALL, "--output left --profile laser-40k --out x.wav"), 40000, 0.05,
                1);
    const output_t *output =
        accepted(self, "[output]\nout = audio\nrate = 96000\n", "--profile scope-z --out x.wav");
    assert_true(output->rig.channel_count == 3 && output->rig.rate_hz == 96000);
    end(self);
}

TEST(a_calibrated_laser_counts_as_the_outputs_own_profile)
{
    static const char DAC[] = "[output]\nout = idn:127.0.0.1:9\n";
    char path[PATH_MAX];
    call_t *self = begin();
    assert_true(saved_profile_path("default-laser", true, path, &self->problem));
    write_text(path, "base = laser-20k\n" LIMITS);
    write_text("strict.ini", "base = laser\nmax_power = 0.01\nkeep_out = -1 -1, 0 -1, -1 0\n");
    check_laser(accepted(self, DAC, "--profile laser --out x.ild"), 20000, 0.05, 1);
    assert_contains(self->outputs.note.text, "your calibrated default");
    check_laser(accepted(self, DAC, "--profile strict.ini --out window"), 20000, 0.01, 2);
    check_laser(accepted(self, WALL, "--output 2 --profile laser --out x.wav"), 20000, 0.5, 1);
    refused(self, DAC, "--profile laserboy --out audio", "other channels");
    accepted(self, DAC, "--profile scope --out x.wav");
    assert_contains(self->outputs.note.text, "do not apply");
    assert_non_null(accepted(self, "[output]\nout = window\n", "--out x.ild")->origin.default_for);
    accepted(self, WALL, "--profile laser");
    assert_true(self->outputs.sets_default_aside);
    end(self);
}

TEST(a_profile_that_is_no_lasers_is_used_with_a_word_on_the_limits)
{
    const char *const calls[][2] = { { LASER, "--profile scope --out x.wav" },
                                     { WALL, "--profile scope --out x.wav --output left" },
                                     { WALL, "--profile scope --out x.wav" } };
    call_t *self = begin();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const output_t *output = accepted(self, calls[i][0], calls[i][1]);
        assert_true(output->rig.kind == RIG_SCOPE && output->rig.rate_hz == 48000);
        assert_contains(self->outputs.note.text, "keep-out zones");
    }
    refused(self, LASER, "--profile scope --out x.ild", "needs a laser's profile");
    accepted(self, LASER, "--profile scope");
    assert_contains(self->outputs.note.text, "only for outputs that name no profile");
    end(self);
}

TEST(several_lasers_can_be_previewed_together_but_not_exported)
{
    const char *const exports[] = { "--out x.wav", "--out x.ild", "--out x.png --out audio",
                                    "--out idn:127.0.0.1:9 --profile laser",
                                    "--out x.wav --profile laser" };
    const char *const previews[] = { "--out x.png --out x.vec", "--out x.vec",
                                     "--out window --profile laser" };
    call_t *self = begin();
    for (size_t i = 0; i < COUNT_OF(exports); i++) {
        refused(self, WALL, exports[i], "add --output with one of left, 2");
    }
    for (size_t i = 0; i < COUNT_OF(previews); i++) {
        const output_t *output = accepted(self, WALL, previews[i]);
        assert_near(transform_point(output->from_canvas, (point_t){ 2, 0 }).x, 1, 1e-6);
        assert_contains(self->outputs.note.text, "the whole canvas");
    }
    accepted(self, "[output]\nout = a.wav\n[output]\nout = b.wav\n", "--out x.wav");
    refused(self, "[output]\nout = a.wav\n" LIMITS "[output]\nout = b.wav\n", "--out x.ild",
            "add --output");
    end(self);
}

TEST(several_outputs_share_a_picture_and_keep_their_limits)
{
    call_t *self = begin();
    const output_t *outputs = accepted(self, WALL, "--out window --out x.mp4");
    assert_int_equal(self->outputs.count, 2);
    check_laser(&outputs[0], 30000, 0.05, 1);
    check_laser(&outputs[1], 30000, 0.5, 0);
    for (size_t i = 0; i < 2; i++) {
        assert_true(outputs[i].sink_count == 2 && output_has_only(&outputs[i], SINK_PICTURE));
    }
    assert_string_equal(self->outputs.note.text, "");
    accepted(self, "[output]\nout = window\n[output]\nout = window\n", "");
    end(self);
}

TEST(a_film_leaves_out_an_output_that_only_repeats_others)
{
    static const char SHOW[] = "[output]\nout = a.wav\nregion = -2 -1 0.1 1\n"
                               "[output]\nout = b.wav\nregion = -0.1 -1 2 1\n"
                               "[output desk]\nout = window\n";
    call_t *self = begin();
    const output_t *outputs = accepted(self, SHOW, "--out x.mp4 --out x.png");
    assert_non_null(output_sink_named(&outputs[1], "x.mp4"));
    assert_null(output_sink_named(&outputs[2], "x.mp4"));
    assert_non_null(output_sink_named(&outputs[2], "x.png"));
    assert_contains(self->outputs.note.text, "(desk)");
    end(self);
}

TEST(a_rig_that_does_not_suit_the_sink_gives_way_but_laser_limits_stay)
{
    static const char WINDOW[] = "[output]\nout = window\n";
    static const char MONITOR[] = "[output]\nout = window\nprofile = monitor\n";
    static const char SCOPE[] = "[output]\nout = audio\nprofile = scope-z\nrate = 384000\n" LIMITS;
    call_t *self = begin();
    assert_int_equal(accepted(self, WINDOW, "--out x.wav")->rig.kind, RIG_SCOPE);
    assert_int_equal(accepted(self, MONITOR, "--out x.wav")->rig.kind, RIG_MONITOR);
    assert_int_equal(accepted(self, MONITOR, "--out audio")->rig.kind, RIG_SCOPE);
    assert_contains(self->outputs.note.text, "does not suit --out");
    assert_int_equal(accepted(self, SCOPE, "--out x.png")->rig.rate_hz, 384000);
    check_laser(accepted(self, WINDOW, "--out x.ild"), 30000, 0.2, 0);
    check_laser(accepted(self, SCOPE, "--out x.ild"), 30000, 0.05, 1);
    check_laser(accepted(self, SCOPE, "--out x.wav --profile laser-12k"), 12000, 0.05, 1);
    end(self);
}

static bool has_input(const show_t *show, const char *path)
{
    bool found = false;
    for (size_t i = 0; i < show->input_count; i++) {
        found |= strcmp(show->inputs[i], path) == 0;
    }
    return found;
}

TEST(the_show_knows_every_file_that_it_was_made_from)
{
    write_text("base.ini", "base = scope\n");
    write_text("a.ini", "base = base.ini\n");
    write_text("given.ini", "base = scope-z\n");
    const char *const calls[] = { "--output b --out x.wav --profile given.ini",
                                  "--out x.wav --profile given.ini" };
    const char *const paths[] = { "show.ini", "art.svg", "a.ini", "base.ini", "given.ini" };
    call_t *self = begin();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        accepted(self,
                 "[output a]\nout = a.wav\nprofile = a.ini\n[output b]\nout = b.wav\n"
                 "[item]\nfile = art.svg\n",
                 calls[i]);
        for (size_t path = 0; path < COUNT_OF(paths); path++) {
            assert_true(has_input(&self->show, paths[path]));
        }
    }
    end(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_output_keeps_its_rig_and_limits_in_every_kind_of_sink),
        SANDBOX_TEST(an_output_is_chosen_by_name_or_number_with_its_region),
        SANDBOX_TEST(an_axis_wins_over_the_joint_key_of_its_output_but_not_over_a_later_one),
        SANDBOX_TEST(a_users_laser_profile_only_tightens_the_outputs_own),
        SANDBOX_TEST(an_output_that_names_no_profile_takes_the_given_one_and_its_own_keys),
        SANDBOX_TEST(a_calibrated_laser_counts_as_the_outputs_own_profile),
        SANDBOX_TEST(a_profile_that_is_no_lasers_is_used_with_a_word_on_the_limits),
        SANDBOX_TEST(several_lasers_can_be_previewed_together_but_not_exported),
        SANDBOX_TEST(several_outputs_share_a_picture_and_keep_their_limits),
        SANDBOX_TEST(a_film_leaves_out_an_output_that_only_repeats_others),
        SANDBOX_TEST(a_rig_that_does_not_suit_the_sink_gives_way_but_laser_limits_stay),
        SANDBOX_TEST(the_show_knows_every_file_that_it_was_made_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
