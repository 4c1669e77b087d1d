#include "tests/support/test.h"

#include <stdio.h>

#include "output/audio/device_list.h"

#define ALSA_LIST(...) alsa_list((const char *[]){ __VA_ARGS__, NULL })

static audio_device_t device(const char *name, const char *system)
{
    audio_device_t made = { .channels[AUDIO_OUTPUT] = 2 };
    snprintf(made.name, sizeof made.name, "%s", name);
    snprintf(made.system, sizeof made.system, "%s", system);
    return made;
}

// Stereo outputs, of which the last is the default.
static device_list_t alsa_list(const char *const *names)
{
    device_list_t list = { .defaults[AUDIO_INPUT] = NO_DEVICE };
    while (*names) {
        list.defaults[AUDIO_OUTPUT] = list.count;
        list.devices[list.count++] = device(*names++, "ALSA");
    }
    return list;
}

TEST(a_device_is_chosen_by_number_by_name_or_by_part_of_one)
{
    const device_list_t list = ALSA_LIST("MOTU M4: Audio (hw:1,0)", "sysdefault", "default");
    const struct {
        const char *wanted;
        int number;
    } cases[] = { { "", 2 }, { "1", 1 }, { "motu", 0 }, { "hw:1", 0 }, { "Default", 2 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int number;
        problem_t problem;
        assert_int_equal(
            device_list_choose(&list, cases[i].wanted, AUDIO_OUTPUT, &number, &problem),
            DEVICE_FOUND);
        assert_int_equal(number, cases[i].number);
    }
}

TEST(an_ambiguous_name_is_refused_with_the_candidates)
{
    const device_list_t list = ALSA_LIST("USB A (hw:1,0)", "default", "USB B (hw:2,0)");
    int number;
    problem_t problem;
    assert_int_equal(device_list_choose(&list, "usb", AUDIO_OUTPUT, &number, &problem),
                     DEVICE_UNSUITABLE);
    assert_contains(problem.text, "0 \"USB A (hw:1,0)\", 2 \"USB B (hw:2,0)\"");
}

TEST(nothing_stands_in_for_a_device_that_is_not_there)
{
    const device_list_t list = ALSA_LIST("default");
    const char *const outputs[] = { "motu", "1", "-1", "99999999999999999999999" };
    const char *const inputs[] = { "", "0", "default" };
    int number;
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        assert_int_equal(device_list_choose(&list, outputs[i], AUDIO_OUTPUT, &number, &problem),
                         DEVICE_MISSING);
        assert_contains(problem.text, outputs[i]);
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_int_equal(device_list_choose(&list, inputs[i], AUDIO_INPUT, &number, &problem),
                         DEVICE_MISSING);
    }
}

TEST(a_card_is_found_again_under_another_number)
{
    device_list_t list = ALSA_LIST("USB (hw:1,0)", "USB (hw:1,1)", "default");
    const device_memo_t memo = device_list_remember(&list, 0);
    list = ALSA_LIST("Webcam (hw:1,0)", "default");
    assert_int_equal(device_list_find_again(&list, &memo), NO_DEVICE);
    list = ALSA_LIST("Webcam (hw:1,0)", "USB (hw:12,1)", "USB (hw:12,0)");
    assert_int_equal(device_list_find_again(&list, &memo), 2);
}

TEST(a_card_is_not_mistaken_for_its_twin)
{
    device_list_t list = ALSA_LIST("USB (hw:1,0)", "USB (hw:2,0)");
    const device_memo_t memo = device_list_remember(&list, 0);
    list = ALSA_LIST("USB (hw:2,0)");
    assert_int_equal(device_list_find_again(&list, &memo), NO_DEVICE);
    list = ALSA_LIST("USB (hw:2,0)", "USB (hw:3,0)");
    assert_int_equal(device_list_find_again(&list, &memo), NO_DEVICE);
    list = ALSA_LIST("HDMI (hw:0,3)", "USB (hw:1,0)", "USB (hw:2,0)");
    assert_int_equal(device_list_find_again(&list, &memo), 1);
}

TEST(devices_count_as_one_unless_their_names_tell_them_apart)
{
    const audio_device_t card = device("USB (hw:1,0)", "ALSA");
    const audio_device_t risky[] = {
        card,
        device("USB (hw:1,1)", "ALSA"),
        device("default", "ALSA"),
        device("pulse", "ALSA"),
        device("pipewire", "ALSA"),
        device("dmix", "ALSA"),
        device("surround51", "ALSA"),
        device("sysdefault:CARD=USB", "ALSA"),
        device("system", "JACK Audio Connection Kit"),
    };
    for (size_t i = 0; i < COUNT_OF(risky); i++) {
        assert_true(devices_could_be_one(&card, &risky[i]));
        assert_true(devices_could_be_one(&risky[i], &card));
    }
    const audio_device_t apart[][2] = {
        { card, device("Intel (hw:0,0)", "ALSA") },
        { card, device("front_room", "ALSA") },
        { device("MOTU M4", "Core Audio"), device("Speakers", "Core Audio") },
    };
    for (size_t i = 0; i < COUNT_OF(apart); i++) {
        assert_false(devices_could_be_one(&apart[i][0], &apart[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_chosen_by_number_by_name_or_by_part_of_one),
        cmocka_unit_test(an_ambiguous_name_is_refused_with_the_candidates),
        cmocka_unit_test(nothing_stands_in_for_a_device_that_is_not_there),
        cmocka_unit_test(a_card_is_found_again_under_another_number),
        cmocka_unit_test(a_card_is_not_mistaken_for_its_twin),
        cmocka_unit_test(devices_count_as_one_unless_their_names_tell_them_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
