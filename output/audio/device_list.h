// device_list.h: the sound devices of a machine, and the rules for telling them apart by name.
#pragma once

#include <stddef.h>

#include "base/report.h"

enum { DEVICE_LIST_CAPACITY = 256, DEVICE_NAME_SIZE = 160, NO_DEVICE = -1 };

typedef enum { AUDIO_OUTPUT, AUDIO_INPUT, AUDIO_DIRECTION_COUNT } audio_direction_t;

typedef struct {
    char name[DEVICE_NAME_SIZE];
    char system[48];                        // "ALSA", "Core Audio" and the like
    size_t channels[AUDIO_DIRECTION_COUNT]; // the most that it offers
    double default_rate_hz;
} audio_device_t;

// A device's number, for users and for PortAudio, is its place here.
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

typedef enum { DEVICE_FOUND, DEVICE_MISSING, DEVICE_UNSUITABLE } device_search_t;

// `wanted` is a number, a whole name, part of one name in any letter case, or "" for the default.
device_search_t device_list_choose(const device_list_t *list, const char *wanted,
                                   audio_direction_t direction, int *number, problem_t *problem);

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

// False only where the names show that sound sent to one cannot come out of the other.
bool devices_could_be_one(const audio_device_t *a, const audio_device_t *b);
