// Choosing a loudspeaker among cards that no virtual device can stand in for.
#include "tests/support/test.h"

#include <stdio.h>

#include "output/audio/speaker_choice.h"

static int add(device_list_t *list, const char *name, const char *system, size_t channel_count)
{
    audio_device_t *device = &list->devices[list->count];
    *device = (audio_device_t){ .channels[AUDIO_OUTPUT] = channel_count };
    snprintf(device->name, sizeof device->name, "%s", name);
    snprintf(device->system, sizeof device->system, "%s", system);
    return list->count++;
}

static int add_output(device_list_t *list, const char *name, int card, size_t channel_count)
{
    const int number = add(list, name, "PipeWire", channel_count);
    audio_device_t *device = &list->devices[number];
    device->on_server = true;
    device->output = (server_output_t){ .card = card, .channel_count = channel_count };
    snprintf(device->output.name, sizeof device->output.name, "%s", name);
    return number;
}

// What the sound would play on, or NO_DEVICE.
static int choose(const device_list_t *list, const char *wanted, int beam_number, bool is_laser)
{
    const beam_card_t beam = { list->devices[beam_number], is_laser };
    const beam_cards_t beams = { &beam, 1 };
    int number;
    problem_t problem;
    if (speaker_choose(list, wanted, beams, &number, &problem) != DEVICE_FOUND ||
        !speaker_check(&list->devices[number], true, beams, &problem)) {
        assert_contains(problem.text, "`beamcade devices`");
        return NO_DEVICE;
    }
    return number;
}

TEST(the_servers_default_comes_first_and_then_a_stereo_output_that_is_plugged_in)
{
    device_list_t list = { .defaults = { NO_DEVICE, NO_DEVICE } };
    const int scope = add_output(&list, "scope", 0, 2);
    const int beside = add_output(&list, "same_card", 0, 2);
    list.devices[add_output(&list, "empty_socket", 1, 2)].output.is_unplugged = true;
    const int surround = add_output(&list, "surround", 2, 6);
    assert_int_equal(choose(&list, "", scope, false), beside);
    assert_int_equal(choose(&list, "", scope, true), NO_DEVICE);
    const int apart = add_output(&list, "apart", 3, 2);
    assert_int_equal(choose(&list, "", scope, false), apart);
    list.devices[surround].output.is_default = true;
    assert_int_equal(choose(&list, "", scope, false), surround);
    assert_int_equal(choose(&list, "", surround, true), scope);
}

TEST(without_a_server_a_laser_trusts_only_another_card_by_its_own_name)
{
    device_list_t list = { .defaults = { NO_DEVICE, NO_DEVICE } };
    const int laser = add(&list, "USB (hw:1,0)", "ALSA", 8);
    add(&list, "USB second (hw:1,1)", "ALSA", 2);
    add(&list, "dmix", "ALSA", 2);
    add(&list, "pulse", "ALSA", 2);
    add(&list, "system", "JACK Audio Connection Kit", 2);
    list.defaults[AUDIO_OUTPUT] = add(&list, "default", "ALSA", 2);
    const char *const names[] = { "", "hw:1,0", "hw:1,1", "dmix", "pulse", "system", "default" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(choose(&list, names[i], laser, true), NO_DEVICE);
    }
    const int other = add(&list, "PCH (hw:0,0)", "ALSA", 2);
    assert_int_equal(choose(&list, "", laser, true), other);
}

TEST(a_laser_on_a_device_that_could_lead_anywhere_allows_no_sound)
{
    device_list_t list = { .defaults = { NO_DEVICE, NO_DEVICE } };
    const int laser = add(&list, "my_plugin", "ALSA", 8);
    add(&list, "PCH (hw:0,0)", "ALSA", 2);
    assert_int_equal(choose(&list, "PCH", laser, true), NO_DEVICE);
}

static int random_below(uint64_t *seed, int count)
{
    return (int)random_between(seed, 0, (float)count) % count;
}

TEST(on_any_machine_no_choice_lands_on_the_lasers_card)
{
    enum { DEVICES = 6, CARDS = 3 };
    uint64_t seed = 14;
    size_t choices = 0;
    for (int machine = 0; machine < 300; machine++) {
        device_list_t list = { .defaults = { random_below(&seed, DEVICES), NO_DEVICE } };
        int cards[DEVICES];
        for (int i = 0; i < DEVICES; i++) {
            char name[32];
            cards[i] = random_below(&seed, CARDS);
            const size_t channel_count = random_below(&seed, 2) ? 2 : 6;
            if (random_below(&seed, 2)) {
                snprintf(name, sizeof name, "Card (hw:%d,%d)", cards[i], i);
                add(&list, name, "ALSA", channel_count);
            } else {
                snprintf(name, sizeof name, "output%d", i);
                add_output(&list, name, cards[i], channel_count);
                list.devices[i].output.is_default = i == list.defaults[AUDIO_OUTPUT];
                list.devices[i].output.is_filter = random_below(&seed, 4) == 0;
            }
        }
        const int laser = random_below(&seed, DEVICES);
        for (int i = 0; i <= DEVICES; i++) {
            const int chosen = choose(&list, i < DEVICES ? list.devices[i].name : "", laser, true);
            assert_true(chosen == NO_DEVICE || cards[chosen] != cards[laser]);
            choices += chosen != NO_DEVICE;
        }
    }
    assert_true(choices > 300);
}

TEST(a_profile_finds_its_card_under_a_new_number_but_never_one_that_is_only_alike)
{
    device_list_t list = { 0 };
    add(&list, "USB Audio Pro (hw:0,0)", "ALSA", 2);
    int number;
    problem_t problem;
    const char *name = "USB Audio (hw:1,0)";
    assert_int_equal(device_list_choose_whole(&list, name, AUDIO_OUTPUT, &number, &problem),
                     DEVICE_MISSING);
    const int moved = add(&list, "USB Audio (hw:2,0)", "ALSA", 2);
    assert_int_equal(device_list_choose_whole(&list, name, AUDIO_OUTPUT, &number, &problem),
                     DEVICE_FOUND);
    assert_int_equal(number, moved);
    add(&list, "USB Audio (hw:3,0)", "ALSA", 2);
    assert_int_equal(device_list_choose_whole(&list, name, AUDIO_OUTPUT, &number, &problem),
                     DEVICE_UNSUITABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_servers_default_comes_first_and_then_a_stereo_output_that_is_plugged_in),
        cmocka_unit_test(without_a_server_a_laser_trusts_only_another_card_by_its_own_name),
        cmocka_unit_test(a_laser_on_a_device_that_could_lead_anywhere_allows_no_sound),
        cmocka_unit_test(on_any_machine_no_choice_lands_on_the_lasers_card),
        cmocka_unit_test(
            a_profile_finds_its_card_under_a_new_number_but_never_one_that_is_only_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
