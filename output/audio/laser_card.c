#include "output/audio/laser_card.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

typedef struct {
    char text[4096];
} lock_name_t;

// A name leads wherever these variables say, so they are part of its lock's. The first two choose
// the sound server.
static const char *const ROUTING[] = {
    "XDG_RUNTIME_DIR",  "PULSE_SERVER", "HOME",
    "ALSA_CONFIG_PATH", "PULSE_SINK",   "JACK_DEFAULT_SERVER",
};
enum { SERVER_ROUTING_COUNT = 2 };

static lock_name_t name_lock(const char *kind, const char *name, size_t routing_count)
{
    lock_name_t lock;
    snprintf(lock.text, sizeof lock.text, "%s:%s", kind, name);
    for (size_t i = 0; i < routing_count; i++) {
        const char *value = getenv(ROUTING[i]);
        const size_t used = strlen(lock.text);
        snprintf(lock.text + used, sizeof lock.text - used, "\n%s", value ? value : "");
    }
    return lock;
}

static bool lock_output(device_lock_t *lock, const char *output, problem_t *problem)
{
    const lock_name_t name = name_lock("output", output, SERVER_ROUTING_COUNT);
    return device_lock_take(lock, name.text, problem);
}

static bool take_locks(laser_claim_t *claim, const audio_device_t *device, problem_t *problem)
{
    if (!device->on_server && !claim->name.held) {
        const lock_name_t name =
            name_lock("audio", device_canonical_name(device), COUNT_OF(ROUTING));
        if (!device_lock_take(&claim->name, name.text, problem)) {
            return false;
        }
    }
    if (device_leads_to_server(device) && !claim->output.held) {
        return lock_output(&claim->output, device->output.name, problem);
    }
    return true;
}

bool laser_card_claim(laser_claim_t *claim, const audio_device_t *device, problem_t *problem)
{
    const bool taken = take_locks(claim, device, problem);
    claim->refused = !taken && (claim->name.refused || claim->output.refused);
    if (!taken) {
        return FAIL(problem, "cannot open audio device \"%s\": %s", device->name, problem->text);
    }
    return true;
}

void laser_card_release(laser_claim_t *claim)
{
    device_lock_release(&claim->name);
    device_lock_release(&claim->output);
}

bool laser_card_keep_off(const audio_device_t *device, problem_t *problem)
{
    const char *output = device->output.master[0] ? device->output.master : device->output.name;
    if (!*output) {
        return true;
    }
    device_lock_t trial;
    lock_output(&trial, output, problem);
    device_lock_release(&trial);
    if (trial.refused) {
        return FAIL(problem, "the output \"%s\" drives a laser, and no other sound may reach it",
                    output);
    }
    return true;
}

bool laser_card_is_protected(const audio_device_t *device)
{
    return device_card(device) != NO_DEVICE || device_leads_to_server(device) || device->clockless;
}

// These are a sound server or dmix on nearly every machine.
static bool is_usual_mixer(const audio_device_t *device)
{
    static const char *const MIXERS[] = { "default", "sysdefault", "dmix", "pulse", "pipewire" };
    const size_t length = strcspn(device->name, ":");
    for (size_t i = 0; i < COUNT_OF(MIXERS); i++) {
        if (strlen(MIXERS[i]) == length && strncmp(device->name, MIXERS[i], length) == 0) {
            return device_is_alsa_plugin(device);
        }
    }
    return false;
}

device_search_t laser_card_check(const audio_device_t *device, problem_t *problem)
{
    if (device->output.is_filter) {
        problem_set(problem,
                    "the output \"%s\" passes its signal on to another, where other sound could "
                    "drive the laser unseen; name the card's own output from `beamcade devices`",
                    device->output.name);
        return DEVICE_UNSUITABLE;
    }
    // It is only busy, since at boot it may lead nowhere until the server has found the card.
    if (!laser_card_is_protected(device) && is_usual_mixer(device)) {
        problem_set(problem,
                    "audio device \"%s\" mixes in other programs' sound, which would drive the "
                    "laser unseen; name the card itself from `beamcade devices`",
                    device->name);
        return DEVICE_BUSY;
    }
    return DEVICE_FOUND;
}
