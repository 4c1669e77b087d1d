#include "output/audio/device_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "vector/geometry.h"

static const char CARD_PREFIX[] = "hw:", DIGITS[] = "0123456789";
static const char *const DIRECTION_WORDS[] = { "output", "input" };

// ALSA's standard names, which lead to whichever card the system or a sound server picks.
static const char *const ALIASES[] = {
    "default",    "sysdefault", "pulse",     "pipewire", "jack",      "oss",   "dmix",
    "plug",       "plughw",     "hw",        "front",    "rear",      "side",  "center_lfe",
    "surround",   "iec",        "spdif",     "hdmi",     "a",         "upmix", "vdownmix",
    "samplerate", "lavrate",    "speexrate", "speex",    "usbstream", "modem", "phoneline",
};

static bool contains_in_any_case(const char *text, const char *part)
{
    for (const size_t length = strlen(part); *text; text++) {
        if (strncasecmp(text, part, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool equals_in_any_case(const char *text, const char *other)
{
    return strcasecmp(text, other) == 0;
}

// Counts the devices whose names match, gives the last one's number, and lists them in `names`.
static int match(const device_list_t *list, const char *wanted, audio_direction_t direction,
                 bool (*matches)(const char *, const char *), int *number, problem_t *names)
{
    int count = 0;
    names->text[0] = '\0';
    for (int i = 0; i < list->count; i++) {
        const audio_device_t *device = &list->devices[i];
        if (device->channels[direction] > 0 && matches(device->name, wanted)) {
            problem_list_add(names, "%d \"%s\"", i, device->name);
            *number = i;
            count++;
        }
    }
    return count;
}

static device_search_t choose_by_name(const device_list_t *list, const char *wanted,
                                      audio_direction_t direction, int *number, problem_t *problem)
{
    problem_t names;
    int count = match(list, wanted, direction, equals_in_any_case, number, &names);
    if (count == 0) {
        count = match(list, wanted, direction, contains_in_any_case, number, &names);
    }
    if (count > 1) {
        problem_set(problem, "audio device \"%s\" is ambiguous; choose one by its number: %s",
                    wanted, names.text);
        return DEVICE_UNSUITABLE;
    }
    if (count == 0) {
        problem_set(problem,
                    "no audio %s device matches \"%s\"; it may be unplugged or in use, and "
                    "`beamcade devices` lists those that are free",
                    DIRECTION_WORDS[direction], wanted);
        return DEVICE_MISSING;
    }
    return DEVICE_FOUND;
}

device_search_t device_list_choose(const device_list_t *list, const char *wanted,
                                   audio_direction_t direction, int *number, problem_t *problem)
{
    if (wanted[strspn(wanted, DIGITS)] != '\0') {
        return choose_by_name(list, wanted, direction, number, problem);
    }
    const long chosen = *wanted ? strtol(wanted, NULL, 10) : list->defaults[direction];
    if (chosen < 0 || chosen >= list->count || list->devices[chosen].channels[direction] == 0) {
        problem_set(problem,
                    "there is no audio %s device%s%s; plug one in, or choose one that "
                    "`beamcade devices` lists",
                    DIRECTION_WORDS[direction], *wanted ? " number " : "", wanted);
        return DEVICE_MISSING;
    }
    *number = (int)chosen;
    return DEVICE_FOUND;
}

// Where the card's number stands in a name; the name's end if it has none.
static const char *card_digits(const char *name)
{
    const char *bracket = strrchr(name, '(');
    const char *prefix = bracket ? strstr(bracket, CARD_PREFIX) : NULL;
    return prefix ? prefix + strlen(CARD_PREFIX) : name + strlen(name);
}

int device_card(const audio_device_t *device)
{
    const char *digits = card_digits(device->name);
    return strspn(digits, DIGITS) > 0 ? (int)strtol(digits, NULL, 10) : NO_DEVICE;
}

// Whether two names differ in no more than the card's number.
static bool look_alike(const audio_device_t *a, const audio_device_t *b)
{
    const char *a_digits = card_digits(a->name), *b_digits = card_digits(b->name);
    const ptrdiff_t length = a_digits - a->name;
    return strcmp(a->system, b->system) == 0 && length == b_digits - b->name &&
           strncmp(a->name, b->name, (size_t)length) == 0 &&
           strcmp(a_digits + strspn(a_digits, DIGITS), b_digits + strspn(b_digits, DIGITS)) == 0;
}

device_memo_t device_list_remember(const device_list_t *list, int number)
{
    device_memo_t memo = { .device = list->devices[number], .number = number };
    for (int i = 0; i < list->count; i++) {
        memo.lookalikes += look_alike(&list->devices[i], &memo.device);
    }
    return memo;
}

int device_list_find_again(const device_list_t *list, const device_memo_t *memo)
{
    int lookalikes = 0, lookalike = NO_DEVICE, namesake = NO_DEVICE;
    for (int i = 0; i < list->count; i++) {
        const audio_device_t *device = &list->devices[i];
        if (look_alike(device, &memo->device)) {
            lookalikes++;
            lookalike = i;
            const int card = device_card(device);
            const bool same_place =
                card == NO_DEVICE ? i == memo->number : card == device_card(&memo->device);
            if (same_place) {
                namesake = i;
            }
        }
    }
    // With one of two equal cards gone, the other must not be taken for it.
    if (lookalikes < memo->lookalikes) {
        return NO_DEVICE;
    }
    return lookalikes == 1 ? lookalike : namesake;
}

bool device_is_alsa_plugin(const audio_device_t *device)
{
    return strcmp(device->system, "ALSA") == 0 && device_card(device) == NO_DEVICE;
}

bool device_sets_own_latency(const audio_device_t *device)
{
    return strcmp(device->system, "JACK Audio Connection Kit") == 0;
}

static bool is_alias(const audio_device_t *device)
{
    if (!device_is_alsa_plugin(device)) {
        return false;
    }
    // As in "surround51" and "sysdefault:CARD=PCH".
    const size_t length = strcspn(device->name, ":0123456789");
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (strlen(ALIASES[i]) == length && strncmp(device->name, ALIASES[i], length) == 0) {
            return true;
        }
    }
    return false;
}

const char *device_canonical_name(const audio_device_t *device)
{
    const bool is_server =
        strcmp(device->name, "pulse") == 0 || strcmp(device->name, "pipewire") == 0;
    return is_server ? "default" : device->name;
}

bool devices_could_be_one(const audio_device_t *a, const audio_device_t *b)
{
    // One sound system runs on top of another, as JACK does on ALSA.
    return strcmp(a->system, b->system) != 0 || strcmp(a->name, b->name) == 0 || is_alias(a) ||
           is_alias(b) || (device_card(a) != NO_DEVICE && device_card(a) == device_card(b));
}
