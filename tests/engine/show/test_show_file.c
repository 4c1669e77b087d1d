#include <stdlib.h>
#include <string.h>

#include "engine/show/show_outputs.h"
#include "tests/support/sandbox.h"

typedef struct {
    show_t show;
    show_outputs_t outputs;
    line_errors_t errors;
} reading_t;

static reading_t *read_show(const char *text)
{
    reading_t *reading = calloc(1, sizeof *reading);
    assert_non_null(reading);
    show_parse(&reading->show, "art/show.ini", (bytes_t){ text, strlen(text) }, &reading->errors);
    show_outputs_build(&reading->outputs, &reading->show, NULL, &reading->errors);
    return reading;
}

static reading_t *read_good_show(const char *text)
{
    reading_t *reading = read_show(text);
    assert_string_equal(reading->errors.first[0].cause.text, "");
    return reading;
}

static appearance_t appearance_of(const reading_t *reading)
{
    return look_at(&reading->show.layers[0].look, 0, NULL);
}

static void forget(reading_t *reading)
{
    show_free(&reading->show);
    free(reading);
}

TEST(a_show_reads_the_same_however_it_was_saved)
{
    const char *const texts[] = {
        "[show]\nfade = 2\n[item logo]\nfile = a.svg\nduration = 90\nposition = 0.5 -0.25\n"
        "colour = 1 0 1\n",
        "\xEF\xBB\xBF[SHOW]\r\n\r\n  Fade=2 S\r\n[ Item\tLogo ]\r\n\tFILE = \"a.svg\" ; ours\r\n"
        "\tDuration : 1.5 min\r\n\tposition = 0.5, -0.25 # right\r\n\tColor = #FF00FF",
        "[item "
        "logo]\rfile=a.svg\rduration=90s\rposition=.5,-.25\rcolour=\"Magenta\"\r[show]\rfade=2\r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        reading_t *reading = read_good_show(texts[i]);
        const item_t *item = &reading->show.items[0];
        assert_int_equal(reading->show.item_count, 1);
        assert_string_equal(item->name, "logo");
        assert_string_equal(reading->show.layers[0].content.file, "art/a.svg");
        assert_int_equal(item->timing.duration_us, 90 * US_PER_S);
        assert_int_equal(item->timing.fade_in_us, 2 * US_PER_S);
        assert_true(point_equal(appearance_of(reading).position, (point_t){ 0.5f, -0.25f }));
        assert_true(colour_equal(appearance_of(reading).recolour.value, (colour_t){ 1, 0, 1 }));
        forget(reading);
    }
}

TEST(text_lines_add_up_and_quotes_keep_comment_signs)
{
    reading_t *reading =
        read_good_show("[item]\ntext = Room #1: 100%s\ntext = \"a ; \"b\" c # d\" ; why\n");
    assert_string_equal(reading->show.layers[0].content.text, "Room #1: 100%s\na ; \"b\" c # d");
    forget(reading);
}

TEST(quotes_and_no_break_spaces_work_in_every_section)
{
    reading_t *reading = read_good_show(
        "[hours]\nsat,\u00a0sun = '10:00\u00a0-\u00a018:00'\n[output]\nout = “a.ild”\n"
        "region = -1\u00a0-1 2 1\nmax_power\u00a0=\u00a0'0.5'\n[item\u00a0logo]\n"
        "file = 'a\u00a0b.svg'\nduration = 90\u202fs\nposition = ‘0.5\u00a00’\n");
    const item_t *item = &reading->show.items[0];
    assert_string_equal(item->name, "logo");
    assert_string_equal(reading->show.layers[0].content.file, "art/a\u00a0b.svg");
    assert_int_equal(item->timing.duration_us, 90 * US_PER_S);
    assert_near(appearance_of(reading).position.x, 0.5, 0);
    assert_near(reading->show.outputs[0].region.high.x, 2, 0);
    assert_near(reading->outputs.items[0].rig.laser.max_power, 0.5, 0);
    forget(reading);
}

TEST(a_long_text_is_whole_and_too_long_a_line_is_the_only_error)
{
    char text[20000] = "[item]\ntext = ";
    const size_t start = strlen(text);
    memset(text + start, 'x', 10000);
    reading_t *reading = read_good_show(text);
    assert_string_equal(reading->show.layers[0].content.text, text + start);
    forget(reading);
    memset(text + start, 'x', 19000);
    reading = read_show(text);
    assert_int_equal(reading->errors.count, 1);
    assert_int_equal(reading->errors.first[0].line, 2);
    assert_contains(reading->errors.first[0].cause.text, "longer than the limit");
    forget(reading);
    snprintf(text, sizeof text, "[output]\nout = %019000d.wav", 1);
    reading = read_show(text);
    assert_int_equal(reading->errors.count, 1);
    assert_int_equal(reading->errors.first[0].line, 2);
    forget(reading);
}

TEST(each_error_is_found_with_its_line)
{
    const char *const lines[][2] = {
        { "scale = 2", "put [show]" },
        { "[show]", NULL },
        { "duration = 2,5", "comma" },
        { "fade 3", "expected KEY = VALUE" },
        { "arm = yes", "only --arm" },
        { "osc = 70000", "not a port" },
        { "frame_timeout = forever", "not a time" },
        { "[hours]", "never open" },
        { "[output a]", NULL },
        { "out = lazer", "unknown output" },
        { "profile = nope", "no profile" },
        { "region = 1 1 0 0", "LEFT BOTTOM" },
        { "max_power = 7", "from 0 to 1" },
        { "power = 1", "not a key of [output]" },
        { "keep_out = 0 0, 1 0, 1 1 ; 0 1", "semicolon" },
        { "keep_out = 0 0, 1 0, 0 1, 1 1", "0 0, 1 0, 1 1, 0 1" },
        { "[output b]", "needs a laser's profile" },
        { "out = helios", NULL },
        { "profile = scope", NULL },
        { "[output c]", NULL },
        { "out = helios", "another [output]" },
        { "[output d]", "goes nowhere" },
        { "[item a]", NULL },
        { "file = a.svg", NULL },
        { "game = turret", "one file, text, game or stream" },
        { "postion = 1 1", "position, scale" },
        { "position = 0,5 0,5", "comma" },
        { "position = 1 1", "line 27 already" },
        { "colour = 255 0 0", "from 0 to 1" },
        { "scale = nan", "finite" },
        { "level = 2", "only for an item with a game" },
        { "[item a]", "called a already" },
        { "[logo]", "none of" },
        { "file = a.svg", NULL },
        { "[item", "expected KEY = VALUE" },
        { "[item]", "draws nothing" },
        { "[item]", NULL },
        { "game = asteroids", NULL },
        { "rules = classic", "classic" },
        { "[item]", NULL },
        { "text = this ; that", "double quotes" },
        { "[item]", NULL },
        { "layers = a, nope", "no [layer nope]" },
        { "start = 1", "belongs in one of those" },
        { "crossfade = 1:60", "not a time" },
        { "morph = 1", "keep one of the two" },
        { "soundtrack_repeat = no", "with a soundtrack" },
        { "[item]", NULL },
        { "layers = a, A", "named twice" },
        { "[layer]", "needs a name" },
        { "[layer b]", "draws nothing" },
        { "[layer b]", "called b already" },
        { "[layer a]", NULL },
        { "file = a.lua", NULL },
        { "crossfade = 1", "not a key of [layer]" },
        { "height = 0.2", "only for a layer with a text" },
        { "position = 0 0 at 0 1 0 at 2", "comma between keyframes" },
        { "scale = 1 at 2, 2 at 1", "comes before" },
        { "rotation = 0 at 0, 90 at 1,5", "decimal comma" },
        { "brightness = 0 to 1", "A to B every TIME" },
        { "reveal = 0 to 2 every 1", "from 0 to 1" },
        { "colour = red to blue with drums", "music, bass, middle or treble" },
        { "param.x = 0 at 0, 1 at soon", "put it in quotes" },
        { "ease = bouncy", "linear, smooth" },
        { "priority = top", "low, normal, high" },
    };
    char text[4096] = "";
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s\r\n", lines[i][0]);
    }
    reading_t *reading = read_show(text);
    const line_error_t *error = reading->errors.first;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i][1]) {
            assert_contains(error->cause.text, lines[i][1]);
            assert_int_equal(error->line, i + 1);
            error++;
        }
    }
    assert_int_equal(reading->errors.count, error - reading->errors.first);
    forget(reading);
}

TEST(a_key_inside_brackets_is_an_error_and_other_names_keep_their_signs)
{
    const char *const headings[] = {
        "output max_power=0.05",  "output left profile = laser",
        "output region: 0 0 1 1", "item Color=red",
        "item fade: 2",           "output a keep_out = 0.2 -1, 1 -1, 1 1, 0.2 1"
    };
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        char text[128];
        snprintf(text, sizeof text, "[show]\n[%s]\n", headings[i]);
        reading_t *reading = read_show(text);
        assert_int_equal(reading->errors.count, 1);
        assert_int_equal(reading->errors.first[0].line, 2);
        assert_contains(reading->errors.first[0].cause.text, "put it on a line of its own");
        forget(reading);
    }
    reading_t *reading = read_good_show("[item E=mc2]\ntext = a\n[item Boss level: 3]\ntext = b\n"
                                        "[item Start: welcome]\ntext = d\n"
                                        "[item size: xl]\ntext = c\n[output 16:9]\nout = a.vec\n");
    assert_string_equal(reading->show.items[0].name, "e=mc2");
    assert_string_equal(reading->show.outputs[0].name, "16:9");
    forget(reading);
}

TEST(past_the_limits_the_first_errors_are_kept_and_the_rest_counted)
{
    const char item[] = "[item]\ntext=a\n";
    char text[(SHOW_MAX_ITEMS + 2 * LINE_ERRORS_KEPT) * (sizeof item - 1) + 1];
    for (size_t at = 0; at + 1 < sizeof text; at += sizeof item - 1) {
        memcpy(text + at, item, sizeof item);
    }
    reading_t *reading = read_show(text);
    assert_int_equal(reading->show.item_count, SHOW_MAX_ITEMS);
    assert_int_equal(reading->errors.count, 2 * LINE_ERRORS_KEPT);
    assert_int_equal(reading->errors.first[0].line, 2 * SHOW_MAX_ITEMS + 1);
    assert_contains(reading->errors.first[LINE_ERRORS_KEPT - 1].cause.text, "at most 1000 items");
    forget(reading);
}

TEST(osc_is_off_until_asked_for_and_on_loopback_unless_told)
{
    const char *const cases[][2] = { { "[show]", NULL },
                                     { "[show]\nosc = OFF", NULL },
                                     { "[show]\nosc = 9000", "127.0.0.1:9000" },
                                     { "[show]\nosc = localhost:9000", "127.0.0.1:9000" },
                                     { "[show]\nosc = 192.0.2.7:9000", "192.0.2.7:9000" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reading_t *reading = read_good_show(cases[i][0]);
        const osc_address_t *osc = &reading->show.osc;
        assert_int_equal(osc->on, cases[i][1] != NULL);
        if (cases[i][1]) {
            const ip_address_text_t address = ip_address_text(osc->address);
            assert_string_equal(address.text, cases[i][1]);
        }
        forget(reading);
    }
}

static void each_output_has_its_own_profile_keys_and_files_beside_the_show(void **state)
{
    assert_int_equal(sandbox_run(*state, "mkdir art"), 0);
    write_text("art/hall.ini", "base = laser\nmax_power = 0.4\n");
    reading_t *reading = read_good_show("[output a]\nmax_power = 0.1\nout = A.ild\n"
                                        "[output b]\nout = video:b.y4m\nprofile = hall.ini\n"
                                        "[output c]\nout = Audio:USB\nrefresh = 55\n");
    const output_t *outputs = reading->outputs.items;
    assert_int_equal(outputs[0].rig.kind, RIG_LASER);
    assert_near(outputs[0].rig.laser.max_power, 0.1, 1e-6);
    assert_string_equal(outputs[0].sinks[0].name, "art/A.ild");
    assert_near(outputs[1].rig.laser.max_power, 0.4, 1e-6);
    assert_string_equal(outputs[1].sinks[0].name, "art/b.y4m");
    assert_near(outputs[2].rig.refresh_max_hz, 55, 0);
    assert_string_equal(outputs[2].sinks[0].name, "USB");
    forget(reading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_show_reads_the_same_however_it_was_saved),
        SANDBOX_TEST(text_lines_add_up_and_quotes_keep_comment_signs),
        SANDBOX_TEST(quotes_and_no_break_spaces_work_in_every_section),
        SANDBOX_TEST(a_long_text_is_whole_and_too_long_a_line_is_the_only_error),
        SANDBOX_TEST(each_error_is_found_with_its_line),
        SANDBOX_TEST(a_key_inside_brackets_is_an_error_and_other_names_keep_their_signs),
        SANDBOX_TEST(past_the_limits_the_first_errors_are_kept_and_the_rest_counted),
        SANDBOX_TEST(osc_is_off_until_asked_for_and_on_loopback_unless_told),
        SANDBOX_TEST(each_output_has_its_own_profile_keys_and_files_beside_the_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
