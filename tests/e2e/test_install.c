// An installed copy, used from outside the checkout. The tests share one sandbox, whose folder
// `usr` is the prefix, and they run in order.
#include <signal.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/sandbox.h"
#include "tests/support/standin.h"

// No place that the caller has set may lead out of the sandbox.
#define MAKE "unset DESTDIR LIBDIR INCLUDEDIR UDEV_RULES; make -s -C \"$ROOT\" FLAVOUR=strict "
#define COMPILE "${CC:-cc} -Wall -Wextra -Werror "
#define WITH_LIBRARY "env LD_LIBRARY_PATH=$HOME/usr/lib "

// As a package is built. Nothing is ever at the prefix itself.
#define STAGED "DESTDIR=$HOME/stage PREFIX=$HOME/none LIBDIR=$HOME/none/lib/arch "
#define STAGED_PROGRAM "stage$HOME/none/bin/beamcade "
#define STAGED_LIBDIR "stage$HOME/none/lib/arch"

enum { SPIRAL_SECONDS = 5, RINGS = 8, SOME_POINTS = 3000, DARK_TAIL_POINTS = 600 };

// Returns what the command printed.
static const char *run(sandbox_t *box, const char *command)
{
    const int status = sandbox_run(box, "set -e; %s", command);
    if (status != 0) {
        fail_msg("status %d from: %s\n%s", status, command, box->output);
    }
    return box->output;
}

static long number_from(sandbox_t *box, const char *command)
{
    return strtol(run(box, command), NULL, 10);
}

static void make_install_fills_a_prefix_or_a_staging_folder(void **state)
{
    sandbox_t *box = *state;
    run(box, MAKE "install PREFIX=$HOME/usr");
    run(box, MAKE STAGED "install");
    run(box, "cp usr/share/doc/beamcade/examples/spiral.* .");
    run(box, "usr/bin/beamcade play usr/share/doc/beamcade/games/tanks/main.lua --seconds 0.1 "
             "--out tanks.vec");
    char folder[512];
    snprintf(folder, sizeof folder, "%s/usr/lib/pkgconfig", box->folder);
    setenv("PKG_CONFIG_PATH", folder, 1);
    assert_string_equal(run(box, "pkg-config --modversion beamcade"), BEAMCADE_VERSION "\n");
    assert_contains(run(box, "readelf -d usr/lib/libbeamcade.so"), "soname: [libbeamcade.so.0]");
    run(box, "test ! -e none; ! grep -F $HOME/stage " STAGED_LIBDIR "/pkgconfig/beamcade.pc");
}

static void both_libraries_define_the_headers_functions_and_nothing_else(void **state)
{
    sandbox_t *box = *state;
    run(box, "${CC:-cc} -E -P usr/include/beamcade.h | grep -o 'beamcade_[a-z_]*(' | tr -d '(' | "
             "sort >declared");
    assert_between(number_from(box, "wc -l <declared"), 1, 40);
    run(box, "nm -D --defined-only usr/lib/libbeamcade.so | awk '{ print $3 }' | sort | "
             "diff declared -");
    run(box, "nm -g --defined-only usr/lib/libbeamcade.a | awk 'NF == 3 { print $3 }' | sort | "
             "diff declared -");
}

static void the_libraries_cannot_exit_fork_or_handle_a_signal(void **state)
{
    sandbox_t *box = *state;
    run(box, "(nm -D -u usr/lib/libbeamcade.so; nm -u usr/lib/libbeamcade.a) | "
             "awk '{ print $2 }' | sed 's/@.*//' >imported");
    assert_int_equal(number_from(box, "grep -cx pthread_create imported"), 2);
    run(box, "! grep -xE 'v?fork|daemon|system|popen|_?exit|_Exit|quick_exit|"
             "(__sysv_|bsd_)?signal|sigaction|sigwait|alarm|raise' imported");
}

static void only_the_helper_links_the_svg_libraries(void **state)
{
    sandbox_t *box = *state;
    run(box, "for file in usr/bin/beamcade usr/lib/libbeamcade.so; do "
             "readelf -d $file | grep NEEDED; nm -D $file; done >linked");
    run(box, "grep -q libsndfile linked; ! grep -E 'rsvg|pango|cairo|libglib|libgio' linked");
}

static void the_header_compiles_as_c99_and_as_cpp(void **state)
{
    sandbox_t *box = *state;
    write_text("version.c", "#include <beamcade.h>\n#include <stdio.h>\n"
                            "int main(void) { return puts(beamcade_version()) < 0; }\n");
    run(box, COMPILE "-std=c99 -pedantic -fsyntax-only version.c $(pkg-config --cflags beamcade)");
    run(box, "${CXX:-c++} -Wall -Wextra -Werror -std=c++11 -pedantic -x c++ version.c "
             "$(pkg-config --cflags --libs beamcade) -o version");
    assert_string_equal(run(box, WITH_LIBRARY "./version"), BEAMCADE_VERSION "\n");
}

static void the_c_example_is_short_and_links_either_library(void **state)
{
    sandbox_t *box = *state;
    assert_between(number_from(box, "wc -l <spiral.c"), 1, 59);
    run(box, COMPILE "spiral.c $(pkg-config --cflags --libs beamcade) -lm -o spiral");
    assert_contains(run(box, "readelf -d spiral"), "[libbeamcade.so.0]");

    // The library has functions of its own by these names.
    write_text("clash.c", "int report = 1, thread_start = 2, clock_now_s = 3;\n");
    run(box, COMPILE "spiral.c clash.c $(pkg-config --static --cflags --libs beamcade | "
                     "sed 's/-lbeamcade/-l:libbeamcade.a/') -o spiral-static");
    assert_null(strstr(run(box, "readelf -d spiral-static"), "libbeamcade"));
}

// The spiral's angle is 25 rad at its rim, and falls by 2 rad a second.
static void check_spiral(const char *path)
{
    SF_INFO info = { 0 };
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.channels, 2);
    assert_near((double)info.frames / info.samplerate, SPIRAL_SECONDS, 0.05);
    const size_t count = (size_t)info.frames;
    point_t *points = calloc(count, sizeof *points);
    assert_non_null(points);
    assert_int_equal(sf_readf_float(file, (float *)points, info.frames), count);
    sf_close(file);

    // The example's radius, times the share of full scale that a scope uses.
    const double rim = 0.9 * 0.9;
    size_t on_spiral[RINGS + 1] = { 0 };
    for (size_t i = 0; i < count; i++) {
        const double along = fmin(hypotf(points[i].x, points[i].y) / rim, 1);
        const double angle = 25 * along - 2 * (double)i / info.samplerate;
        const double error =
            hypot(points[i].x - rim * along * cos(angle), points[i].y - rim * along * sin(angle));
        on_spiral[(size_t)(along * RINGS)] += error < 0.1;
    }
    free(points);
    size_t total = on_spiral[RINGS];
    for (size_t ring = 0; ring < RINGS; ring++) {
        assert_true(on_spiral[ring] > count / 100);
        total += on_spiral[ring];
    }
    assert_between((double)total / (double)count, 0.95, 1); // the rest is the jump back
}

static void each_example_writes_a_turning_spiral(void **state)
{
    sandbox_t *box = *state;
    assert_string_equal(run(box, WITH_LIBRARY "./spiral shared.wav"), "");
    assert_string_equal(run(box, "./spiral-static static.wav"), "");
    assert_string_equal(run(box, WITH_LIBRARY "python3 spiral.py python.wav"), "");
    check_spiral("shared.wav");
    check_spiral("python.wav");
    run(box, "cmp shared.wav static.wav");
}

static void each_example_says_why_a_sink_fails(void **state)
{
    sandbox_t *box = *state;
    const char *const examples[] = { "./spiral", "python3 spiral.py" };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_int_equal(sandbox_run(box, WITH_LIBRARY "%s absent/a.wav", examples[i]), 1);
        assert_contains(box->output, "absent/a.wav");
    }
}

// The examples handle no signal, so it is the watchdog that ends the stream.
static void interrupt_and_await_darkness(sandbox_t *box, pid_t process, standin_t *laser)
{
    kill(-process, SIGINT); // the whole group, as Ctrl+C does
    assert_int_equal(sandbox_stop(box, process, 0), 128 + SIGINT);
    STANDIN_AWAIT(laser, !seen.linked && !seen.playing);
    const standin_record_t record = standin_record(laser);
    assert_true(record.dark_run >= DARK_TAIL_POINTS);
    assert_false(record.ran_dry_lit);
}

static void the_example_lights_a_laser_only_if_armed_and_leaves_it_dark(void **state)
{
    sandbox_t *box = *state;
    signal(SIGINT, SIG_DFL);
    standin_t *laser = idn_standin((standin_knobs_t){ 0 });
    pid_t process = sandbox_start(box, "log", WITH_LIBRARY "./spiral idn:%s", laser->name);
    standin_await_dark_stream(laser, 3 * SOME_POINTS);
    interrupt_and_await_darkness(box, process, laser);
    assert_int_equal(standin_record(laser).lit, 0);

    // Each has its own way to the watchdog: from the library, and by the installed path.
    const char *const examples[] = { "LD_LIBRARY_PATH=" STAGED_LIBDIR " ./spiral",
                                     "./spiral-static" };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        process = sandbox_start(box, "log", "env SPIRAL_ARM=1 %s idn:%s", examples[i], laser->name);
        standin_await_light(laser, SOME_POINTS);
        interrupt_and_await_darkness(box, process, laser);
    }
    standin_free(laser);
}

static void without_its_watchdog_a_laser_does_not_light(void **state)
{
    sandbox_t *box = *state;
    run(box, "mv usr/lib/beamcade/idn-watchdog set-aside");
    standin_t *laser = idn_standin((standin_knobs_t){ 0 });
    assert_int_equal(sandbox_run(box, WITH_LIBRARY "SPIRAL_ARM=1 ./spiral idn:%s", laser->name), 1);
    assert_contains(box->output, "the helper program idn-watchdog is missing");
    STANDIN_AWAIT(laser, seen.played > 0 && !seen.playing);
    assert_int_equal(standin_record(laser).lit, 0);
    standin_free(laser);
    run(box, "mv set-aside usr/lib/beamcade/idn-watchdog");
}

static void the_program_reads_svg_through_its_own_helper(void **state)
{
#ifndef HAVE_RSVG
    skip();
#endif
    sandbox_t *box = *state;
    write_text("box.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>"
                          "<path d='M1 1H8V8H1z' fill='none' stroke='red'/></svg>");
    run(box, "usr/bin/beamcade show box.svg --seconds 0.01 --out a.vec");
    assert_int_equal(number_from(box, "grep -c '^[-0-9]' a.vec"), 4);
    run(box, STAGED_PROGRAM "show box.svg --seconds 0.01 --out b.vec; cmp a.vec b.vec");

    // One in the working directory or on the PATH is no substitute.
    run(box, "mv usr/lib/beamcade/beamcade-svg .");
    assert_int_equal(
        sandbox_run(box, "PATH=$HOME usr/bin/beamcade show box.svg --seconds 0.01 --out c.vec"), 1);
    assert_contains(box->output, "box.svg: the helper program beamcade-svg is missing from ");
    run(box, "mv beamcade-svg usr/lib/beamcade");
}

static void the_program_sets_installed_fonts_through_its_own_helper(void **state)
{
#ifndef HAVE_PANGO
    skip();
#endif
    sandbox_t *box = *state;
    run(box, "usr/bin/beamcade show --text L --font 'DejaVu Sans' --seconds 0.01 --out a.vec");
    assert_int_equal(number_from(box, "grep -c '^[-0-9]' a.vec"), 6);
}

static void the_mame_launcher_finds_its_plugin_and_the_program_through_a_link(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} frame { { 200, 150 }, { 400, 0, 255 } }");
    run(box, "ln -s stage$HOME/none/bin/beamcade-mame link; unset BEAMCADE; "
             "MAME=\"$ROOT/tests/support/fake_mame.lua\" ./link game --out mame.vec");
    assert_contains(sandbox_text(box, "mame.vec"), "0 0 1 0.75");
}

static void make_uninstall_leaves_no_file_and_no_folder_of_ours(void **state)
{
    sandbox_t *box = *state;
    run(box, MAKE "uninstall PREFIX=$HOME/usr");
    run(box, MAKE STAGED "uninstall");
    assert_string_equal(run(box, "find usr stage$HOME/none ! -type d -o -name 'beamcade*'"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_install_fills_a_prefix_or_a_staging_folder),
        cmocka_unit_test(both_libraries_define_the_headers_functions_and_nothing_else),
        cmocka_unit_test(the_libraries_cannot_exit_fork_or_handle_a_signal),
        cmocka_unit_test(only_the_helper_links_the_svg_libraries),
        cmocka_unit_test(the_header_compiles_as_c99_and_as_cpp),
        cmocka_unit_test(the_c_example_is_short_and_links_either_library),
        cmocka_unit_test(each_example_writes_a_turning_spiral),
        cmocka_unit_test(each_example_says_why_a_sink_fails),
        cmocka_unit_test(the_example_lights_a_laser_only_if_armed_and_leaves_it_dark),
        cmocka_unit_test(without_its_watchdog_a_laser_does_not_light),
        cmocka_unit_test(the_program_reads_svg_through_its_own_helper),
        cmocka_unit_test(the_program_sets_installed_fonts_through_its_own_helper),
        cmocka_unit_test(the_mame_launcher_finds_its_plugin_and_the_program_through_a_link),
        cmocka_unit_test(make_uninstall_leaves_no_file_and_no_folder_of_ours),
    };
    return cmocka_run_group_tests(tests, sandbox_setup, sandbox_teardown);
}
