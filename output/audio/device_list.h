// device_list.h: the sound devices of a machine, and the rules for telling them apart by name.
#pragma once

#include <stddef.h>

#include "base/report.h"

enum { DEVICE_LIST_CAPACITY = 256, DEVICE_NAME_SIZE = 160, NO_DEVICE = -1 };

typedef enum { AUDIO_OUTPUT, AUDIO_INPUT, AUDIO_DIRECTION_COUNT } audio_direction_t;

// One output of a PulseAudio or PipeWire server, which calls it a sink.
typedef struct {
    char name[DEVICE_NAME_SIZE]; // empty if there is none
    char description[DEVICE_NAME_SIZE];
    size_t channel_count;
    int card;                      // the ALSA card behind it, or NO_DEVICE
    bool is_filter;                // it passes its sound on to other outputs
    char master[DEVICE_NAME_SIZE]; // a filter's one output; empty if that is not known
    bool is_default;
    bool is_unplugged; // the card senses that nothing is connected to it
} server_output_t;

typedef struct {
    char name[DEVICE_NAME_SIZE];
    char system[48];                        // "ALSA", "PulseAudio", "Core Audio" and the like
    size_t channels[AUDIO_DIRECTION_COUNT]; // the most that it offers
    double default_rate_hz;
    bool on_server; // it is one of the sound server's outputs, and PortAudio does not know it

    // Where it leads. Of an ALSA plugin, these two are known only once it is open.
    server_output_t output;
    bool clockless; // it is a file or the like
} audio_device_t;

// A device's number, for users and for PortAudio, is its place here. The sound server's outputs
// come after PortAudio's devices.
typedef struct {
    audio_device_t devices[DEVICE_LIST_CAPACITY];
    int count;
    int defaults[AUDIO_DIRECTION_COUNT]; // or NO_DEVICE
} device_list_t;

// What is needed to know a device again in a later list.
typedef struct {
    audio_device_t device;
    int number;
    int lookalikes; // devices of the same model, itself included
} device_memo_t;

// One that is missing or busy is worth waiting for.
typedef enum { DEVICE_FOUND, DEVICE_MISSING, DEVICE_BUSY, DEVICE_UNSUITABLE } device_search_t;

// The text without any audio: in front, which is how `beamcade devices` lists a name.
const char *device_name_in(const char *text);

// `wanted` is a number, a whole name, part of one name in any letter case, or "" for the default.
// A server's output also goes by its description. PortAudio's devices are tried before those.
device_search_t device_list_choose(const device_list_t *list, const char *wanted,
                                   audio_direction_t direction, int *number, problem_t *problem);

// Takes only a whole name, as a profile keeps it. The card's number in it may have changed.
device_search_t device_list_choose_whole(const device_list_t *list, const char *name,
                                         audio_direction_t direction, int *number,
                                         problem_t *problem);

// The number of the sound server's default output, or NO_DEVICE.
int device_list_server_default(const device_list_t *list);

device_memo_t device_list_remember(const device_list_t *list, int number);

// The same device, though its number or its card's may have changed. NO_DEVICE if it is away or
// could be mistaken for another.
int device_list_find_again(const device_list_t *list, const device_memo_t *memo);

// The ALSA card that a name such as "USB Audio (hw:1,0)" stands for, or NO_DEVICE.
int device_card(const audio_device_t *device);

// Whether software stands behind the name, such as a sound server or a file, and not a card.
bool device_is_alsa_plugin(const audio_device_t *device);

// Whether it ignores the latency that it is asked for, as a JACK server does.
bool device_sets_own_latency(const audio_device_t *device);

// One name for all those that lead to the sound server's default output; otherwise its own.
const char *device_canonical_name(const audio_device_t *device);

// Whether it is known to lead to one of the sound server's outputs, which `output` then describes.
bool device_leads_to_server(const audio_device_t *device);

// Whether it is one of ALSA's standard names, and nothing shows which card that leads to.
bool device_leads_anywhere(const audio_device_t *device);

// False only where it is known that sound sent to one cannot come out of the other.
bool devices_could_be_one(const audio_device_t *a, const audio_device_t *b);

// The same, but also true of two separate outputs of one card.
bool devices_could_share_card(const audio_device_t *a, const audio_device_t *b);
