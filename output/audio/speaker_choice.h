// speaker_choice.h: which device may be the loudspeaker while others drive beams.
#pragma once

#include "output/audio/device_list.h"

// A device that drives a beam, as it was opened.
typedef struct {
    audio_device_t device;
    bool is_laser;
} beam_card_t;

typedef struct {
    const beam_card_t *items;
    size_t count;
} beam_cards_t;

// `wanted` is as for device_list_choose. With "" it takes the default output, or if a beam has
// that, another one in stereo.
device_search_t speaker_choose(const device_list_t *list, const char *wanted, beam_cards_t beams,
                               int *number, problem_t *problem);

// Fails if its sound could reach a beam. Until it `is_open`, an ALSA plugin has the benefit of the
// doubt wherever no laser is at stake.
bool speaker_check(const audio_device_t *speaker, bool is_open, beam_cards_t beams,
                   problem_t *problem);
