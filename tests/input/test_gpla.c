#include "tests/support/line_art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/gpla_link.h"

static const double CORNER[][3] = { { 0, 0, 0 }, { 0.5, 0, 0 }, { 0.5, 0.5, -1 } };
static const line_art_t STILL = { CORNER, COUNT_OF(CORNER), .frame_count = 1, .fps = 24 };

// Frees the bytes.
static gpla_scene_t parsed(bytes_t bytes)
{
    gpla_scene_t scene = { 0 };
    problem_t problem;
    if (!gpla_parse(bytes, &scene, &problem)) {
        fail_msg("%s", problem.text);
    }
    whole_file_free(&bytes);
    return scene;
}

static gpla_scene_t seen(const double (*vertices)[3], size_t count)
{
    return parsed(line_art_binary((line_art_t){ vertices, count, .frame_count = 1 }));
}

static void assert_refused(bytes_t bytes, const char *part)
{
    gpla_scene_t scene = { 0 };
    problem_t problem;
    assert_false(gpla_parse(bytes, &scene, &problem));
    assert_contains(problem.text, part);
    gpla_scene_free(&scene);
}

TEST(frames_keep_their_cameras_framing_and_their_rate)
{
    line_art_t art = STILL;
    art.frame_count = 3;
    gpla_scene_t scene = parsed(line_art_binary(art));
    const animation_t *animation = &scene.animation;
    assert_true(animation->count == 3 && animation->segment_count == 6);
    assert_true(point_equal(animation->frames[0].segments[0].to, (point_t){ 0.5f, 0 }));
    assert_true(point_equal(animation->frames[0].segments[1].to, (point_t){ 0.25f, 0.25f }));
    assert_true(point_equal(animation->frames[2].segments[0].from, (point_t){ 0.25f, 0 }));
    assert_near(animation_frame_s(animation, 2, 0), 1 / 24.0, 1e-9);
    assert_int_equal(scene.findings.of[FINDING_OUT_OF_VIEW].count, 0);
    gpla_scene_free(&scene);
}

TEST(a_line_that_passes_the_camera_runs_off_its_own_side_of_the_screen)
{
    gpla_scene_t scene = seen((const double[][3]){ { 0.5, 0, 0 }, { 0.5, 0, 2 }, { 0, 0, 3 } }, 3);
    const display_list_t *frame = &scene.animation.frames[0];
    assert_int_equal(frame->count, 1);
    assert_true(point_equal(frame->segments[0].to, (point_t){ 1, 0 }));
    assert_int_equal(scene.findings.of[FINDING_OUT_OF_VIEW].count, 2);
    gpla_scene_free(&scene);
}

TEST(a_stroke_of_one_vertex_is_a_dot_and_one_of_none_is_nothing)
{
    for (size_t count = 0; count <= 1; count++) {
        gpla_scene_t scene = seen(&CORNER[1], count);
        assert_int_equal(scene.animation.segment_count, count);
        assert_true(list_length(&scene.animation.frames[0]) == 0);
        gpla_scene_free(&scene);
    }
}

static void make_random_vertices(uint64_t *seed, double (*vertices)[3], size_t count)
{
    for (size_t i = 0; i < 3 * count; i++) {
        vertices[i / 3][i % 3] = random_between(seed, -2, 2);
    }
}

TEST(every_point_that_the_camera_sees_is_drawn_and_nothing_is_off_the_screen)
{
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round;
        double ends[2][3];
        make_random_vertices(&seed, ends, 2);
        gpla_scene_t scene = seen((const double(*)[3])ends, 2);
        const display_list_t *frame = &scene.animation.frames[0];
        for (int step = 0; step <= 20; step++) {
            double p[3];
            for (size_t axis = 0; axis < 3; axis++) {
                p[axis] = ends[0][axis] + (ends[1][axis] - ends[0][axis]) * step / 20;
            }
            const double depth = 1 - p[2];
            if (fabs(p[0]) < depth && fabs(p[1]) < depth) {
                const point_t at = { (float)(p[0] / depth), (float)(p[1] / depth) };
                assert_between(list_distance(frame, at), 0, 1e-5);
            }
        }
        assert_true(box_contains((box_t){ { -1, -1 }, { 1, 1 } }, list_bounds(frame)));
        gpla_scene_free(&scene);
    }
}

TEST(a_binary_file_that_is_cut_anywhere_is_refused)
{
    bytes_t whole = line_art_binary(STILL);
    for (size_t size = strlen("GPLA"); size < whole.size; size++) {
        assert_refused((bytes_t){ whole.data, size }, "it is cut short");
    }
    assert_refused((bytes_t){ whole.data, whole.size + 1 }, "more follows");
    whole_file_free(&whole);
}

TEST(a_bad_cell_is_named_with_its_cause)
{
    static const struct {
        size_t at;
        const char *cell, *message;
    } CASES[] = {
        { 0, "<svg>   ", "this is not GPLA" },
        { 8, "\3\0\0\0\0\0\0\0", "byte 8: it is GPLA version 3" },
        { 64, "\0\0\1\0\0\0\0\0", "byte 64: the frame rate 65536" },
        { 96, "\0\0\0\0\0\0\xf8\x7f", "byte 96: nan is not a number" },
        { 120, "MATRIKS ", "byte 120: it is damaged, since the tag \"MATRIX  \"" },
        { 288, "\0\0\0\0\0\0\0\x80", "byte 288: it is cut short, in a stroke of 9223372036" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        bytes_t bytes = line_art_binary(STILL);
        memcpy((char *)bytes.data + CASES[i].at, CASES[i].cell, 8);
        assert_refused(bytes, CASES[i].message);
        whole_file_free(&bytes);
    }
    bytes_t empty = line_art_binary((line_art_t){ 0 });
    assert_refused(empty, "it has no frames");
    whole_file_free(&empty);
}

#ifdef HAVE_JSON

TEST(the_json_form_gives_the_same_frames)
{
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        double vertices[20][3];
        make_random_vertices(&seed, vertices, round);
        const line_art_t art = { (const double(*)[3])vertices, round, .frame_count = 2 };
        gpla_scene_t binary = parsed(line_art_binary(art)), json = parsed(line_art_json(art));
        assert_int_equal(json.animation.count, 2);
        assert_true(lists_equal(&binary.animation.frames[1], &json.animation.frames[1]));
        gpla_scene_free(&binary);
        gpla_scene_free(&json);
    }
}

TEST(bad_json_is_named_with_its_place_and_cause)
{
    static const char *const CASES[][2] = {
        { "\xef\xbb\xbf\n{\"frames\": [}", "line 2, column 13: this is not JSON" },
        { "{}", "\"frames\" must be an array" },
        { "{\"frames\": []}", "it has no frames" },
        { "{\"frames\": [{\"objects\": []}]}", "frame 1: \"focalLength\" lacks a number" },
        { "{\"focalLength\": 1e99, \"objects\": []}", "1e+99 is not a number from" },
        { "{\"focalLength\": -1, \"objects\": [{\"matrix\": [1]}]}", "object 1: \"matrix\" must" },
        { "{\"focalLength\": -1, \"objects\": [{\"matrix\": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"
          "\"vertices\": [[], [{\"x\": 0, \"y\": \"0\"}]]}]}",
          "object 1: stroke 2: vertex 1: \"y\" lacks a number" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(bytes_of(CASES[i][0]), CASES[i][1]);
    }
}

#else

TEST(the_json_form_says_which_library_it_needs)
{
    assert_refused(bytes_of("{}"), "Jansson");
}

#endif

TEST(a_link_in_any_pieces_gives_the_same_events)
{
    bytes_t message = line_art_message(STILL);
    char text[4096];
    snprintf(text, sizeof text, "%s\n0 0 1 1\nR1BMQSAg!\n%.*s\r\nCLOSE\n", message.data,
             (int)message.size - 1, message.data);
    whole_file_free(&message);
    for (uint64_t round = 0; round < 50; round++) {
        uint64_t seed = round;
        gpla_link_t link = { 0 };
        problem_t problem, events = { "" };
        for (bytes_t rest = bytes_of(text); rest.size > 0;) {
            const size_t size = (size_t)fminf(random_between(&seed, 1, 900), (float)rest.size);
            bytes_t piece = { rest.data, size };
            rest = (bytes_t){ rest.data + size, rest.size - size };
            while (piece.size > 0) {
                const gpla_link_event_t event = gpla_link_next(&link, &piece, "link", &problem);
                if (event == GPLA_LINK_FRAME) {
                    problem_list_add(&events, "%zu lines", link.frame.count);
                } else if (event != GPLA_LINK_HUNGRY) {
                    problem_list_add(&events, "%.30s",
                                     event == GPLA_LINK_CLOSED ? "closed" : problem.text);
                }
            }
        }
        assert_string_equal(events.text, "2 lines, link: message 3: it is not fro, "
                                         "link: message 4: its base64 is, 2 lines, closed");
        gpla_link_free(&link);
    }
}

TEST(an_endless_message_is_refused_at_the_limit_and_passed_over)
{
    const size_t size = ((size_t)GPLA_LINK_MAX_MEGABYTES << 20) + 1;
    char *zeros = calloc(size, 1);
    gpla_link_t link = { 0 };
    problem_t problem;
    assert_int_equal(gpla_link_next(&link, &(bytes_t){ zeros, size }, "link", &problem),
                     GPLA_LINK_BAD_MESSAGE);
    assert_contains(problem.text, "the limit of 16 MB");
    bytes_t rest = bytes_of("more\nCLOSE\n");
    assert_int_equal(gpla_link_next(&link, &rest, "link", &problem), GPLA_LINK_CLOSED);
    gpla_link_free(&link);
    free(zeros);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_their_cameras_framing_and_their_rate),
        cmocka_unit_test(a_line_that_passes_the_camera_runs_off_its_own_side_of_the_screen),
        cmocka_unit_test(a_stroke_of_one_vertex_is_a_dot_and_one_of_none_is_nothing),
        cmocka_unit_test(every_point_that_the_camera_sees_is_drawn_and_nothing_is_off_the_screen),
        cmocka_unit_test(a_binary_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_bad_cell_is_named_with_its_cause),
#ifdef HAVE_JSON
        cmocka_unit_test(the_json_form_gives_the_same_frames),
        cmocka_unit_test(bad_json_is_named_with_its_place_and_cause),
#else
        cmocka_unit_test(the_json_form_says_which_library_it_needs),
#endif
        cmocka_unit_test(a_link_in_any_pieces_gives_the_same_events),
        cmocka_unit_test(an_endless_message_is_refused_at_the_limit_and_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
