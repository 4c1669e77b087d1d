#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "engine/show/remote/osc.h"
#include "engine/show/remote/steering.h"
#include "tests/support/test.h"

#ifdef HAVE_LIBLO
#include <lo/lo.h>

enum { PACKET_BYTES = 1024 };

typedef struct {
    _Alignas(uint32_t) uint8_t bytes[PACKET_BYTES];
    size_t size;
} packet_t;

static packet_t serialised(const char *address, lo_message message)
{
    packet_t packet = { .size = PACKET_BYTES };
    assert_non_null(lo_message_serialise(message, address, packet.bytes, &packet.size));
    lo_message_free(message);
    return packet;
}

// Takes a type string and the arguments that it announces.
#define SEND(osc, address, ...)                                                                    \
    do {                                                                                           \
        lo_message message = lo_message_new();                                                     \
        assert_int_equal(lo_message_add(message, __VA_ARGS__), 0);                                 \
        const packet_t packet = serialised(address, message);                                      \
        osc_take_packet(osc, packet.bytes, packet.size);                                           \
    } while (false)

static packet_t bundled(const packet_t *element, size_t copies)
{
    packet_t bundle = { "#bundle", .size = 16 };
    const uint32_t length = htonl((uint32_t)element->size);
    for (size_t i = 0; i < copies; i++) {
        memcpy(bundle.bytes + bundle.size, &length, sizeof length);
        memcpy(bundle.bytes + bundle.size + sizeof length, element->bytes, element->size);
        bundle.size += sizeof length + element->size;
    }
    return bundle;
}

static int set_up(void **state)
{
    item_t items[] = { { .name = "logo" }, { .name = "" }, { .name = "1" } };
    layer_t layer = { .name = "ticker", .is_used = true, .content.text = "words" };
    const show_t show = {
        .items = items, .item_count = COUNT_OF(items), .layers = &layer, .layer_count = 1
    };
    problem_t problem;
    osc_names_t names;
    *state = malloc(sizeof(osc_t));
    return !osc_names_copy(&names, &show, &problem) || !osc_init(*state, names, 1000, &problem);
}

// What all the changes so far make of a plain picture, at their start.
static appearance_t appearance_of(const osc_t *osc)
{
    steering_t steering;
    steering_init(&steering, (reporter_t){ 0 });
    remote_t copy = osc->remote;
    steering_obey(&steering, &copy);
    return steering_over(&steering, APPEARANCE_PLAIN);
}

static int tear_down(void **state)
{
    osc_free(*state);
    free(*state);
    return 0;
}

static void numbers_may_be_of_any_type(void **state)
{
    osc_t *osc = *state;
    const remote_settings_t *settings = &osc->remote.settings;
    SEND(osc, "/position", "id", 1, -0.5);
    SEND(osc, "/position/y", "f", 0.25);
    SEND(osc, "/Scale", "h", (int64_t)2);
    SEND(osc, "/rotation", "d", 360e3 + 45);
    SEND(osc, "/blackout", "T");
    SEND(osc, "/hold", "I");
    assert_true(point_equal(appearance_of(osc).position, (point_t){ 1, 0.25f }));
    assert_near(appearance_of(osc).scale, 2, 0);
    assert_near(appearance_of(osc).rotation_deg, 45, 0);
    assert_true(settings->blackout && settings->hold);
    SEND(osc, "/blackout", "F");
    SEND(osc, "/hold", "f", 0.0);
    SEND(osc, "/reset", "N");
    assert_false(settings->blackout || settings->hold);
    assert_near(appearance_of(osc).scale, 1, 0);
    assert_int_equal(osc->bad_count, 0);
}

static void no_value_makes_it_brighter_than_the_show(void **state)
{
    osc_t *osc = *state;
    SEND(osc, "/brightness", "i", 127);
    SEND(osc, "/color", "ffff", 9.0, -1.0, 0.5, 1.0);
    assert_near(appearance_of(osc).brightness, 1, 0);
    assert_true(colour_equal(appearance_of(osc).recolour.value, (colour_t){ 1, 0, 0.5f }));
    SEND(osc, "/colour", "s", "cyan");
    SEND(osc, "/colour/g", "f", 0.25);
    assert_true(appearance_of(osc).recolour.given &&
                colour_equal(appearance_of(osc).recolour.value, (colour_t){ 0, 0.25f, 1 }));
    SEND(osc, "/colour", "");
    assert_false(appearance_of(osc).recolour.given);
}

static void an_item_is_chosen_by_name_or_number_and_not_on_release(void **state)
{
    osc_t *osc = *state;
    const remote_events_t *events = &osc->remote.events;
    SEND(osc, "/item", "f", 2.0);
    assert_int_equal(events->item, 2);
    SEND(osc, "/item", "s", "Logo");
    assert_int_equal(events->item, 1);
    SEND(osc, "/item", "s", "1");
    assert_int_equal(events->item, 3);
    SEND(osc, "/item", "i", 1);
    assert_int_equal(events->item, 1);
    SEND(osc, "/item/2", "i", 1);
    SEND(osc, "/item/logo", "i", 0);
    SEND(osc, "/next", "f", 1.0);
    SEND(osc, "/next", "f", 0.0);
    assert_int_equal(events->item, 2);
    assert_int_equal(events->steps, 1);
}

static void a_short_press_counts_and_a_lost_release_times_out(void **state)
{
    osc_t *osc = *state;
    const remote_t *remote = &osc->remote;
    osc_set_time(osc, 100);
    SEND(osc, "/button/fire", "");
    SEND(osc, "/button/left", "i", 1);
    SEND(osc, "/button/left", "i", 0);
    SEND(osc, "/button/2/thrust", "T");
    assert_int_equal(remote->events.pressed[0], BUTTON_FIRE | BUTTON_LEFT);
    assert_int_equal(remote->settings.held[0], 0);
    osc_set_time(osc, 99.9 + OSC_BUTTON_TIMEOUT_S);
    assert_int_equal(remote->settings.held[1], BUTTON_THRUST);
    osc_set_time(osc, 100.1 + OSC_BUTTON_TIMEOUT_S);
    assert_int_equal(remote->settings.held[1], 0);
}

static void frames_come_as_text_a_blob_or_numbers(void **state)
{
    osc_t *osc = *state;
    const display_list_t *frame = &osc->remote.pictures[PICTURE_FRAME].list;
    SEND(osc, "/frame", "s", "0 0 1 1\n1 1 0 1 0.5\nframe\n");
    assert_int_equal(frame->count, 2);
    lo_blob blob = lo_blob_new(10, "0 0 1 0.25");
    SEND(osc, "/frame", "b", blob);
    lo_blob_free(blob);
    assert_near(frame->segments[0].to.y, 0.25, 0);
    SEND(osc, "/frame", "ffffiiii", 0.0, 0.0, 0.5, 0.5, 0, 0, 1, -1);
    assert_near(frame->segments[1].to.y, -1, 0);
    SEND(osc, "/frame/rgb", "iiiifff", 0, 0, 1, 1, 0.0, 0.5, 7.0);
    assert_true(colour_equal(frame->segments[0].pen.colour, (colour_t){ 0, 0.5f, 1 }));
    SEND(osc, "/frame", "");
    assert_int_equal(frame->count, 0);
    assert_int_equal(osc->bad_count, 0);
}

static void bad_messages_are_counted_and_change_nothing(void **state)
{
    osc_t *osc = *state;
    remote_t before;
    memcpy(&before, &osc->remote, sizeof before);
    SEND(osc, "/position", "ff", 0.5, (double)NAN);
    SEND(osc, "/position", "f", 0.5);
    SEND(osc, "/position/z", "f", 0.5);
    SEND(osc, "/scale", "d", 1e300);
    SEND(osc, "/scale", "s", "2");
    SEND(osc, "/colour", "s", "1 0 mauve");
    SEND(osc, "/item", "i", 0);
    SEND(osc, "/item", "f", 1.5);
    SEND(osc, "/item", "s", "");
    SEND(osc, "/item", "s", "other.svg");
    SEND(osc, "/frame", "s", "0 0 1 1\nother.svg");
    SEND(osc, "/frame", "fff", 0.0, 0.0, 1.0);
    SEND(osc, "/button/3/fire", "i", 1);
    SEND(osc, "/max_power", "f", 1.0);
    SEND(osc, "/blackout", "ff", 1.0, 2.0);
    SEND(osc, "/brightness", "fff", 0.0, 1.0, 2.0);
    SEND(osc, "/item", "si", "logo", 1);
    SEND(osc, "/frame", "sf", "0 0 1 1", 1.0);
    SEND(osc, "/param/a", "sf", "fast", 1.0);
    SEND(osc, "/text", "ss", "two", "words");
    SEND(osc, "/seek", "s", "other.ini");
    SEND(osc, "/status", "i", 53);
    SEND(osc, "/status", "s", "192.0.2.7:9000");
    SEND(osc, "/layer/ticker/font", "s", "other.ttf");
    SEND(osc, "/layer/ticker/blackout", "i", 1);
    SEND(osc, "/layer/ticker/param/a", "i", 1);
    SEND(osc, "/layer", "");
    SEND(osc, "/arm", "i", 1);
    assert_int_equal(osc->bad_count, 28);
    assert_string_equal(osc->last_bad.text, "/arm: there is no such address");

    lo_message message = lo_message_new();
    lo_message_add_float(message, 2);
    const packet_t whole = serialised("/scale", message);
    for (size_t size = 0; size < whole.size; size++) {
        osc_take_packet(osc, whole.bytes, size);
    }
    assert_int_equal(osc->bad_count, 28 + whole.size);
    assert_memory_equal(&before, &osc->remote, sizeof before);
}

static void bundles_are_opened_down_to_a_limit(void **state)
{
    osc_t *osc = *state;
    packet_t packet = serialised("/next", lo_message_new());
    for (int depth = 0; depth < OSC_MAX_BUNDLE_DEPTH; depth++) {
        packet = bundled(&packet, depth == 0 ? 3 : 1);
    }
    osc_take_packet(osc, packet.bytes, packet.size);
    assert_int_equal(osc->bad_count, 0);
    osc_take_packet(osc, packet.bytes, packet.size - 4);
    packet = bundled(&packet, 1);
    osc_take_packet(osc, packet.bytes, packet.size);
    assert_int_equal(osc->bad_count, 2);
    assert_int_equal(osc->remote.events.steps, 3);
}

static void a_flood_is_dropped_and_counted_but_a_blackout_gets_through(void **state)
{
    osc_t *osc = *state;
    for (int i = 0; i < 3 * OSC_BURST_MESSAGES; i++) {
        SEND(osc, "/rotation", "f", i / 10.0);
    }
    assert_near(osc->flood_count, 2 * OSC_BURST_MESSAGES, 10);
    assert_near(appearance_of(osc).rotation_deg, OSC_BURST_MESSAGES / 10.0, 1);
    SEND(osc, "/blackout", "i", 1);
    SEND(osc, "/blackout", "i", 0);
    assert_true(osc->remote.settings.blackout);
    osc_set_time(osc, 0.01);
    SEND(osc, "/blackout", "i", 0);
    assert_false(osc->remote.settings.blackout);
}

static void answers_are_limited(void **state)
{
    osc_t *osc = *state;
    size_t answers = 0;
    for (int ms = 0; ms < 1000; ms++) {
        osc_set_time(osc, ms / 1000.0);
        SEND(osc, "/status", "i", 9001);
        answers += osc->wants_status;
    }
    assert_near(answers, OSC_BURST_ANSWERS + OSC_ANSWERS_PER_S, 1);
    assert_int_equal(osc->flood_count, 1000 - answers);
    assert_int_equal(osc->status_port, 9001);
}

static void words_that_are_overtaken_never_appear(void **state)
{
    osc_t *osc = *state;
    text_jobs_t *texts = &osc->texts;
    SEND(osc, "/text", "s", "one");
    assert_true(text_jobs_begin(texts));
    SEND(osc, "/text", "s", "two");
    SEND(osc, "/layer/ticker/text", "s", "news");
    SEND(osc, "/text", "i", 3);
    assert_true(texts->is_current_wanted && texts->count == 2);
    assert_string_equal(texts->waiting[0].words, "3");
    SEND(osc, "/resume", "");
    assert_true(!texts->is_current_wanted && texts->count == 1);
    SEND(osc, "/reset", "");
    assert_int_equal(texts->count, 0);
}

#define OSC_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        OSC_TEST(numbers_may_be_of_any_type),
        OSC_TEST(no_value_makes_it_brighter_than_the_show),
        OSC_TEST(an_item_is_chosen_by_name_or_number_and_not_on_release),
        OSC_TEST(a_short_press_counts_and_a_lost_release_times_out),
        OSC_TEST(frames_come_as_text_a_blob_or_numbers),
        OSC_TEST(bad_messages_are_counted_and_change_nothing),
        OSC_TEST(bundles_are_opened_down_to_a_limit),
        OSC_TEST(a_flood_is_dropped_and_counted_but_a_blackout_gets_through),
        OSC_TEST(answers_are_limited),
        OSC_TEST(words_that_are_overtaken_never_appear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(without_liblo_it_says_what_is_missing)
{
    osc_t osc;
    problem_t problem;
    assert_false(osc_init(&osc, (osc_names_t){ 0 }, 0, &problem));
    assert_contains(problem.text, "without liblo");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(without_liblo_it_says_what_is_missing) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
