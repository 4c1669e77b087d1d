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

typedef struct {
    bool (*matches)(const char *text, const char *wanted);
    bool on_server, by_description;
} name_rule_t;

// Counts the devices that match, gives the last one's number, and lists them in `names`.
static int match(const device_list_t *list, const char *wanted, audio_direction_t direction,
                 const name_rule_t *rule, int *number, problem_t *names)
{
    int count = 0;
    names->text[0] = '\0';
    for (int i = 0; i < list->count; i++) {
        const audio_device_t *device = &list->devices[i];
        if (device->channels[direction] == 0 || device->on_server != rule->on_server) {
            continue;
        }
        if (rule->matches(device->name, wanted) ||
            (rule->by_description && rule->matches(device->output.description, wanted))) {
            problem_list_add(names, "%d \"%s\"", i, device->name);
            *number = i;
            count++;
        }
    }
    return count;
}

// The same, by the first rule that any device matches.
static int match_in_turn(const device_list_t *list, const char *wanted, audio_direction_t direction,
                         const name_rule_t *rules, size_t rule_count, int *number, problem_t *names)
{
    int count = 0;
    for (size_t i = 0; i < rule_count && count == 0; i++) {
        count = match(list, wanted, direction, &rules[i], number, names);
    }
    return count;
}

static device_search_t choose_by_name(const device_list_t *list, const char *wanted,
                                      audio_direction_t direction, int *number, problem_t *problem)
{
    // A card and the server's output for it have like names, which is not to be an ambiguity.
    static const name_rule_t RULES[] = {
        { .matches = equals_in_any_case },
        { .matches = equals_in_any_case, .on_server = true },
        { .matches = contains_in_any_case },
        { .matches = equals_in_any_case, .on_server = true, .by_description = true },
        { .matches = contains_in_any_case, .on_server = true, .by_description = true },
    };
    problem_t names;
    const int count =
        match_in_turn(list, wanted, direction, RULES, COUNT_OF(RULES), number, &names);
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

const char *device_name_in(const char *text)
{
    static const char PREFIX[] = "audio:";
    return strncmp(text, PREFIX, strlen(PREFIX)) == 0 ? text + strlen(PREFIX) : text;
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
static bool names_look_alike(const char *a, const char *b)
{
    const char *a_digits = card_digits(a), *b_digits = card_digits(b);
    const ptrdiff_t length = a_digits - a;
    return length == b_digits - b && strncmp(a, b, (size_t)length) == 0 &&
           strcmp(a_digits + strspn(a_digits, DIGITS), b_digits + strspn(b_digits, DIGITS)) == 0;
}

static bool look_alike(const audio_device_t *a, const audio_device_t *b)
{
    return strcmp(a->system, b->system) == 0 && names_look_alike(a->name, b->name);
}

device_search_t device_list_choose_whole(const device_list_t *list, const char *name,
                                         audio_direction_t direction, int *number,
                                         problem_t *problem)
{
    static const name_rule_t RULES[] = {
        { .matches = equals_in_any_case },
        { .matches = equals_in_any_case, .on_server = true },
        { .matches = names_look_alike },
    };
    problem_t names;
    const int count = match_in_turn(list, name, direction, RULES, COUNT_OF(RULES), number, &names);
    if (count == 1) {
        return DEVICE_FOUND;
    }
    if (count > 1) {
        problem_set(problem,
                    "the profile's device \"%s\" is ambiguous; choose one with --out "
                    "audio:NUMBER: %s",
                    name, names.text);
        return DEVICE_UNSUITABLE;
    }
    problem_set(problem,
                "the profile's device \"%s\" is missing; plug it in, or give --out window, or "
                "--out audio:DEVICE with another that `beamcade devices` lists",
                name);
    return DEVICE_MISSING;
}

int device_list_server_default(const device_list_t *list)
{
    for (int i = 0; i < list->count; i++) {
        if (list->devices[i].on_server && list->devices[i].output.is_default) {
            return i;
        }
    }
    return NO_DEVICE;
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

bool device_leads_to_server(const audio_device_t *device)
{
    return device->output.name[0] != '\0';
}

bool device_leads_anywhere(const audio_device_t *device)
{
    if (!device_is_alsa_plugin(device) || device_leads_to_server(device)) {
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

static bool on_one_card(const audio_device_t *a, const audio_device_t *b)
{
    const int a_card = device_leads_to_server(a) ? a->output.card : device_card(a);
    const int b_card = device_leads_to_server(b) ? b->output.card : device_card(b);
    return a_card != NO_DEVICE && a_card == b_card;
}

static bool could_feed(const audio_device_t *from, const audio_device_t *to)
{
    const server_output_t *output = &from->output;
    return output->is_filter &&
           (!output->master[0] || strcmp(output->master, to->output.name) == 0);
}

// One sound system runs on top of another, as JACK does on ALSA. A server says what it runs on.
static bool systems_hide_each_other(const audio_device_t *a, const audio_device_t *b)
{
    return strcmp(a->on_server ? "ALSA" : a->system, b->on_server ? "ALSA" : b->system) != 0;
}

bool devices_could_be_one(const audio_device_t *a, const audio_device_t *b)
{
    if (could_feed(a, b) || could_feed(b, a)) {
        return true;
    }
    if (device_leads_to_server(a) && device_leads_to_server(b)) {
        return strcmp(a->output.name, b->output.name) == 0;
    }
    return systems_hide_each_other(a, b) || strcmp(a->name, b->name) == 0 ||
           device_leads_anywhere(a) || device_leads_anywhere(b) || on_one_card(a, b);
}

bool devices_could_share_card(const audio_device_t *a, const audio_device_t *b)
{
    return devices_could_be_one(a, b) || on_one_card(a, b);
}
