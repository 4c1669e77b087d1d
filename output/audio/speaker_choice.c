#include "output/audio/speaker_choice.h"

#include <string.h>

#include "output/audio/laser_card.h"

// A laser needs more channels than this, so a guess never lands on an idle projector.
enum { MAX_GUESSED_CHANNELS = 2 };

static const char ADVICE[] = "name another output from `beamcade devices` with --sound DEVICE";

static bool could_reach(const audio_device_t *speaker, bool is_open, const beam_card_t *beam)
{
    if (beam->is_laser) {
        return !laser_card_is_protected(&beam->device) ||
               devices_could_share_card(speaker, &beam->device);
    }
    if (device_is_alsa_plugin(speaker) && !device_leads_to_server(speaker)) {
        // The driver lets nothing else into a card that the beam has open.
        const bool is_held = device_card(&beam->device) != NO_DEVICE;
        const bool may_prove_apart = !is_open && device_leads_to_server(&beam->device);
        if (is_held || may_prove_apart) {
            return false;
        }
    }
    return devices_could_be_one(speaker, &beam->device);
}

bool speaker_check(const audio_device_t *speaker, bool is_open, beam_cards_t beams,
                   problem_t *problem)
{
    for (const beam_card_t *beam = beams.items; beam < beams.items + beams.count; beam++) {
        if (!could_reach(speaker, is_open, beam)) {
            continue;
        }
        if (beam->is_laser) {
            return FAIL(problem,
                        "\"%s\" could lead to the laser's card \"%s\", which no other sound may "
                        "reach; %s",
                        speaker->name, beam->device.name, ADVICE);
        }
        return FAIL(problem,
                    "\"%s\" could be the device that drives the beam; %s, or that card's spare "
                    "channels as in --sound channels:3,4",
                    speaker->name, ADVICE);
    }
    return true;
}

static bool has_laser(beam_cards_t beams)
{
    for (size_t i = 0; i < beams.count; i++) {
        if (beams.items[i].is_laser) {
            return true;
        }
    }
    return false;
}

static bool shares_a_card(const audio_device_t *device, beam_cards_t beams)
{
    for (size_t i = 0; i < beams.count; i++) {
        if (devices_could_share_card(device, &beams.items[i].device)) {
            return true;
        }
    }
    return false;
}

typedef enum { UNFIT, BARE_CARD, ON_BEAMS_CARD, SERVER_OUTPUT, DEFAULT_OUTPUT } fitness_t;

static fitness_t judge(const device_list_t *list, int number, beam_cards_t beams)
{
    const audio_device_t *device = &list->devices[number];
    const size_t channels = device->channels[AUDIO_OUTPUT];
    const int server_default = device_list_server_default(list);
    problem_t reason;
    if (channels == 0 || !speaker_check(device, true, beams, &reason)) {
        return UNFIT;
    }
    if (number == (server_default != NO_DEVICE ? server_default : list->defaults[AUDIO_OUTPUT])) {
        return DEFAULT_OUTPUT;
    }
    if (channels > MAX_GUESSED_CHANNELS || device->output.is_unplugged ||
        device->output.is_filter) {
        return UNFIT;
    }
    if (device->on_server) {
        return shares_a_card(device, beams) ? ON_BEAMS_CARD : SERVER_OUTPUT;
    }
    // A server has its own outputs for the cards that are meant to be used.
    return server_default == NO_DEVICE && device_card(device) != NO_DEVICE ? BARE_CARD : UNFIT;
}

static device_search_t choose_beside_beams(const device_list_t *list, beam_cards_t beams,
                                           int *number, problem_t *problem)
{
    fitness_t best = UNFIT;
    for (int i = 0; i < list->count; i++) {
        const fitness_t fitness = judge(list, i, beams);
        if (fitness > best) {
            best = fitness;
            *number = i;
        }
    }
    if (best != UNFIT) {
        return DEVICE_FOUND;
    }
    problem_set(problem, "no stereo output is known to be apart from the beam's; %s%s", ADVICE,
                has_laser(beams) ? "" : ", or spare channels as in --sound channels:3,4");
    return DEVICE_UNSUITABLE;
}

// Where ALSA has no working `default`, PortAudio's default is merely its first device.
static bool lacks_own_default(const device_list_t *list)
{
    const int number = list->defaults[AUDIO_OUTPUT];
    if (number < 0 || number >= list->count) {
        return true;
    }
    const audio_device_t *device = &list->devices[number];
    return strcmp(device->system, "ALSA") == 0 && strcmp(device->name, "default") != 0;
}

device_search_t speaker_choose(const device_list_t *list, const char *wanted, beam_cards_t beams,
                               int *number, problem_t *problem)
{
    const int server_default = device_list_server_default(list);
    if (!*wanted && beams.count > 0) {
        return choose_beside_beams(list, beams, number, problem);
    }
    if (!*wanted && server_default != NO_DEVICE && lacks_own_default(list)) {
        *number = server_default;
        return DEVICE_FOUND;
    }
    const device_search_t result = device_list_choose(list, wanted, AUDIO_OUTPUT, number, problem);
    // Beside a laser, `default` cannot be opened just to learn where it leads.
    if (result == DEVICE_FOUND && has_laser(beams) && server_default != NO_DEVICE &&
        strcmp(device_canonical_name(&list->devices[*number]), "default") == 0) {
        *number = server_default;
    }
    return result;
}
