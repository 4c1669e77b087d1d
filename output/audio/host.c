#include "output/audio/host.h"

#include <stdatomic.h>
#include <string.h>

#include "base/thread.h"
#include "output/audio/quiet.h"
#include "output/audio/server.h"
#include "output/sink.h"

enum { MAX_CARDS = 32, CARD_ID_SIZE = 32 };

// Linux's own name for the card with each number; empty where there is none, and on other systems.
typedef struct {
    char ids[MAX_CARDS][CARD_ID_SIZE];
} cards_t;

static const double TRIAL_LATENCY_S = 0.04;
static const uint32_t USUAL_RATES_HZ[] = { 44100, 48000, 88200, 96000, 176400, 192000, 384000 };

// Static because what it mirrors is: there is one PortAudio to a process.
static struct {
    mutex_t lock;
    bool initialised;
    size_t open_streams;
    device_list_t list;
    int own_count;        // of the devices in the list, those that are PortAudio's
    cards_t listed_cards; // as they were when the list was made
    cards_t seen_cards;   // and when they were last looked at
    atomic_uint list_requests;
} host = { .lock = MUTEX_INITIALIZER };

static cards_t read_cards(void)
{
    cards_t cards = { 0 };
    for (int card = 0; card < MAX_CARDS; card++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/asound/card%d/id", card);
        FILE *file = fopen(path, "r");
        if (file) {
            const size_t length = fread(cards.ids[card], 1, CARD_ID_SIZE - 1, file);
            cards.ids[card][length] = '\0';
            fclose(file);
        }
    }
    return cards;
}

// An old list would lead to whichever card has the device's number now.
static bool card_has_gone(const audio_device_t *device)
{
    const int card = device_card(device);
    const cards_t cards = read_cards();
    return card >= 0 && card < MAX_CARDS &&
           strcmp(cards.ids[card], host.listed_cards.ids[card]) != 0;
}

static PaError open_stream(int number, const audio_format_t *format, PaStreamCallback *callback,
                           void *context, PaStream **stream)
{
    const PaStreamParameters parameters = { number, (int)format->channel_count, paFloat32,
                                            format->latency_s, NULL };
    const bool output = format->direction == AUDIO_OUTPUT;
    // Dither would put noise on the picture, and light in a laser's darkness. Priming starts with
    // the picture instead of silence, where the back end supports it.
    const PaStreamFlags flags =
        paDitherOff | (output ? paPrimeOutputBuffersUsingStreamCallback : 0);
    return Pa_OpenStream(stream, output ? NULL : &parameters, output ? &parameters : NULL,
                         format->rate_hz, paFramesPerBufferUnspecified, flags, callback, context);
}

// Once a JACK server has died, PortAudio aborts the program in Pa_Terminate and on closing one of
// that server's streams. Only opening a stream can tell.
static bool jack_has_died(void)
{
    const PaHostApiIndex jack = Pa_HostApiTypeIdToHostApiIndex(paJACK);
    if (jack < 0) {
        return false;
    }
    const int number = Pa_GetHostApiInfo(jack)->defaultOutputDevice;
    if (number == paNoDevice) {
        return true;
    }
    const uint32_t rate_hz = (uint32_t)Pa_GetDeviceInfo(number)->defaultSampleRate;
    PaStream *stream;
    const audio_format_t format = { AUDIO_OUTPUT, 1, rate_hz, TRIAL_LATENCY_S };
    if (open_stream(number, &format, NULL, NULL, &stream) != paNoError) {
        return true;
    }
    return Pa_CloseStream(stream) != paNoError;
}

static void make_list(void)
{
    device_list_t *list = &host.list;
    const int count = Pa_GetDeviceCount();
    list->count = count < DEVICE_LIST_CAPACITY ? count : DEVICE_LIST_CAPACITY;
    host.own_count = list->count;
    list->defaults[AUDIO_OUTPUT] = Pa_GetDefaultOutputDevice();
    list->defaults[AUDIO_INPUT] = Pa_GetDefaultInputDevice();
    for (int i = 0; i < list->count; i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        audio_device_t *device = &list->devices[i];
        *device = (audio_device_t){ 0 };
        snprintf(device->name, sizeof device->name, "%s", info->name);
        snprintf(device->system, sizeof device->system, "%s",
                 Pa_GetHostApiInfo(info->hostApi)->name);
        device->channels[AUDIO_OUTPUT] = (size_t)info->maxOutputChannels;
        device->channels[AUDIO_INPUT] = (size_t)info->maxInputChannels;
        device->default_rate_hz = info->defaultSampleRate;
    }
}

const device_list_t *host_lock(problem_t *problem)
{
    mutex_lock(&host.lock);
    if (!host.initialised) {
        host.listed_cards = host.seen_cards = read_cards();
        // Only for the search, since the handlers may be those of a program that uses the library.
        const audio_handlers_t handlers = quieten_audio_libraries();
        const PaError error = Pa_Initialize();
        restore_audio_handlers(&handlers);
        if (error != paNoError) {
            problem_set(problem, "cannot reach the audio devices: %s; check the sound system",
                        Pa_GetErrorText(error));
            host_unlock();
            return NULL;
        }
        host.initialised = true;
        make_list();
    }
    host.list.count = host.own_count;
    server_add_outputs(&host.list);
    return &host.list;
}

void host_lock_again(void)
{
    mutex_lock(&host.lock);
}

void host_unlock(void)
{
    if (host.initialised && host.open_streams == 0 && !jack_has_died()) {
        Pa_Terminate();
        host.initialised = false;
    }
    mutex_unlock(&host.lock);
}

void host_look_for_new_cards(void)
{
    const cards_t cards = read_cards();
    bool arrived = false;
    for (int card = 0; card < MAX_CARDS; card++) {
        const char *id = cards.ids[card];
        arrived |= *id && strcmp(id, host.listed_cards.ids[card]) != 0 &&
                   strcmp(id, host.seen_cards.ids[card]) != 0;
    }
    host.seen_cards = cards;
    if (arrived && !jack_has_died()) {
        host.list_requests++;
    }
}

unsigned host_list_requests(void)
{
    return host.list_requests;
}

void host_add_stream(void)
{
    host.open_streams++;
}

void host_remove_stream(void)
{
    host.open_streams--;
}

// Such as "44100 48000 Hz". Each is tried by opening it, because Pa_IsFormatSupported asks for the
// largest buffer there is, which for some virtual devices is gigabytes.
static problem_t describe_rates(int number, audio_format_t format)
{
    problem_t rates = { "" };
    for (size_t i = 0; i < COUNT_OF(USUAL_RATES_HZ); i++) {
        PaStream *stream;
        format.rate_hz = USUAL_RATES_HZ[i];
        if (open_stream(number, &format, NULL, NULL, &stream) == paNoError) {
            Pa_CloseStream(stream);
            problem_set(&rates, "%s%u ", rates.text, (unsigned)format.rate_hz);
        }
    }
    if (!rates.text[0]) {
        problem_set(&rates, "%.0f ", host.list.devices[number].default_rate_hz);
    }
    problem_set(&rates, "%sHz", rates.text);
    return rates;
}

// Many cards take only some even numbers of channels, and PortAudio fills one that it has to add
// with a copy of the last. So an odd number is asked for only of a device that has no more.
static PaError open_wide_enough(int number, audio_format_t *format, PaStreamCallback *callback,
                                void *context, PaStream **stream)
{
    const size_t most = host.list.devices[number].channels[format->direction];
    if (format->direction == AUDIO_INPUT || format->channel_count >= most) {
        return open_stream(number, format, callback, context, stream);
    }
    audio_format_t wider = *format;
    wider.channel_count += wider.channel_count % 2;
    for (; wider.channel_count <= most; wider.channel_count += 2) {
        const PaError error = open_stream(number, &wider, callback, context, stream);
        if (error != paInvalidChannelCount) {
            *format = wider;
            return error;
        }
    }
    return paInvalidChannelCount;
}

device_search_t host_open(int number, audio_format_t *format, PaStreamCallback *callback,
                          void *context, PaStream **stream, problem_t *problem)
{
    const audio_device_t *device = &host.list.devices[number];
    if (card_has_gone(device)) {
        problem_set(problem, "audio device \"%s\" has been unplugged; plug it in", device->name);
        return DEVICE_MISSING;
    }
    const PaError error = open_wide_enough(number, format, callback, context, stream);
    switch (error) {
    case paNoError:
        host.open_streams++;
        return DEVICE_FOUND;
    case paInvalidChannelCount:
        return audio_format_refuse_channels(format, device, problem);
    case paInvalidSampleRate:
        problem_set(problem, "audio device \"%s\" has no rate of %u Hz; give --rate one of %s",
                    device->name, (unsigned)format->rate_hz, describe_rates(number, *format).text);
        return DEVICE_UNSUITABLE;
    default:
        problem_set(problem,
                    "cannot open audio device \"%s\": %s; check that it is plugged in and that "
                    "no other program holds it",
                    device->name, Pa_GetErrorText(error));
        return DEVICE_MISSING;
    }
}

void host_close(int number, PaStream *stream)
{
    const bool on_jack = Pa_GetHostApiInfo(Pa_GetDeviceInfo(number)->hostApi)->type == paJACK;
    if (!on_jack || !jack_has_died()) {
        Pa_CloseStream(stream);
    }
    host.open_streams--;
}

bool host_find(const char *wanted, audio_direction_t direction, audio_device_t *device,
               problem_t *problem)
{
    const device_list_t *list = host_lock(problem);
    if (!list) {
        return false;
    }
    int number;
    const bool found =
        device_list_choose(list, wanted, direction, &number, problem) == DEVICE_FOUND;
    if (found) {
        *device = list->devices[number];
    }
    host_unlock();
    return found;
}

bool host_default_rate(const char *wanted, audio_direction_t direction, uint32_t *rate_hz,
                       problem_t *problem)
{
    audio_device_t device;
    if (!host_find(wanted, direction, &device, problem)) {
        return false;
    }
    *rate_hz = (uint32_t)lround(device.default_rate_hz);
    return true;
}

// By its name, which lasts. If that would choose another device, the number has to do.
static void print_server_output(FILE *out, const device_list_t *list, int number)
{
    const audio_device_t *device = &list->devices[number];
    int chosen;
    problem_t line;
    if (device_list_choose(list, device->name, AUDIO_OUTPUT, &chosen, &line) == DEVICE_FOUND &&
        chosen == number) {
        problem_set(&line, "audio:%s ", device->name);
    } else {
        problem_set(&line, "audio:%-3d %s,", number, device->name);
    }
    problem_set(&line, "%s %s (%s): %zu channels out; rate %.0f Hz%s", line.text,
                device->output.description, device->system, device->channels[AUDIO_OUTPUT],
                device->default_rate_hz, device->output.is_default ? "; the server's default" : "");
    fprintf(out, "%s\n", line.text);
}

static void print_device(FILE *out, const device_list_t *list, int number)
{
    const audio_device_t *device = &list->devices[number];
    audio_format_t format = { .latency_s = TRIAL_LATENCY_S };
    format.direction = device->channels[AUDIO_OUTPUT] > 0 ? AUDIO_OUTPUT : AUDIO_INPUT;
    format.channel_count = device->channels[format.direction] > 1 ? 2 : 1;
    fprintf(out, "audio:%-3d %s (%s): %zu channels out, %zu in; rates %s%s%s\n", number,
            device->name, device->system, device->channels[AUDIO_OUTPUT],
            device->channels[AUDIO_INPUT], describe_rates(number, format).text,
            number == list->defaults[AUDIO_OUTPUT] ? "; default output" : "",
            number == list->defaults[AUDIO_INPUT] ? "; default input" : "");
}

bool audio_list_devices(FILE *out, problem_t *problem)
{
    const device_list_t *list = host_lock(problem);
    if (!list) {
        return false;
    }
    for (int number = 0; number < list->count; number++) {
        if (list->devices[number].on_server) {
            print_server_output(out, list, number);
        } else {
            print_device(out, list, number);
        }
    }
    if (!server_is_supported()) {
        fputs("This beamcade was built without libpulse, so it cannot list the outputs of "
              "PulseAudio or PipeWire.\n",
              out);
    }
    host_unlock();
    return true;
}
