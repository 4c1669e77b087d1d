#include "output/audio/server.h"

#ifdef HAVE_PULSE
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "output/audio/server_connection.h"

// A stream that has just been closed, such as that of a search for devices, is listed a little
// longer.
enum { FIRST_LOOKS = 10 };
static const double FIRST_LOOK_POLL_S = 0.03;

// The streams that bear on one output.
typedef struct {
    uint32_t output_index, client;
    char other[64];    // the program of another stream on it; empty if there is none
    uint32_t strayed;  // our own stream, if it is on another output
    pa_cvolume volume; // of our own stream
    bool muted;
} survey_t;

struct server_watch {
    server_watch_desc_t desc;
    server_connection_t server;
    server_details_t details, first_details;
    survey_t survey, first_survey;
    bool changed;   // the server has told of something since the last look
    bool has_muted; // the output, which is to be undone
    thread_t thread;
    atomic_bool stream_started, stopping;
};

static void note_stream(pa_context *context, const pa_sink_input_info *info, int end,
                        void *argument)
{
    (void)context, (void)end;
    survey_t *survey = argument;
    if (!info) {
        return;
    }
    const bool is_here = info->sink == survey->output_index;
    if (info->client == survey->client) {
        survey->volume = info->volume;
        survey->muted = info->mute;
        if (!is_here && info->sink != PA_INVALID_INDEX) {
            survey->strayed = info->index;
        }
    } else if (is_here) {
        const char *name = pa_proplist_gets(info->proplist, PA_PROP_APPLICATION_NAME);
        if (!name || !*name) {
            name = info->name && *info->name ? info->name : "another program";
        }
        snprintf(survey->other, sizeof survey->other, "%s", name);
    }
}

static bool ask_streams(server_watch_t *watch)
{
    watch->survey = (survey_t){ .output_index = watch->details.index,
                                .client = watch->desc.client,
                                .strayed = PA_INVALID_INDEX };
    return server_await(&watch->server, pa_context_get_sink_input_info_list(
                                            watch->server.context, note_stream, &watch->survey));
}

static bool ask_output(server_watch_t *watch)
{
    return server_ask_default(&watch->server) &&
           server_ask_output(&watch->server, watch->desc.output.name, &watch->details);
}

// Whether other sound could reach a laser, and if so why. Every program plays on the default output
// unasked, so a card may not be that. An output without a card is only watched.
static bool is_shared(const server_watch_t *watch, problem_t *reason)
{
    const server_output_t *output = &watch->details.output;
    if (watch->desc.use != USE_LASER) {
        return false;
    }
    if (watch->survey.other[0]) {
        problem_set(reason, "\"%s\" has a stream on the laser's output \"%s\"", watch->survey.other,
                    output->name);
        return true;
    }
    if (output->is_default && output->card != NO_DEVICE) {
        problem_set(reason,
                    "the laser's output \"%s\" is the sound server's default, where every program "
                    "plays",
                    output->name);
        return true;
    }
    return false;
}

static bool set_mute(server_watch_t *watch, bool mute)
{
    return server_await(&watch->server,
                        pa_context_set_sink_mute_by_index(watch->server.context,
                                                          watch->details.index, mute, NULL, NULL));
}

// Going dark ourselves would not be enough, since the other sound drives the laser by itself.
static bool keep_others_out(server_watch_t *watch)
{
    server_alarms_t *alarms = watch->desc.alarms;
    problem_t reason;
    if (!is_shared(watch, &reason)) {
        return true;
    }
    const bool is_news = !atomic_exchange(&alarms->shared, true);
    alarms->intrusions += is_news;
    watch->has_muted |= !watch->details.muted;
    if (!set_mute(watch, true)) {
        return false;
    }
    if (is_news) {
        report(&watch->desc.reporter,
               "%s, so it is muted until that ends; if you quit first, it stays muted",
               reason.text);
    }
    return true;
}

static bool release_if_alone(server_watch_t *watch)
{
    problem_t reason;
    if (is_shared(watch, &reason) || watch->changed) {
        return true;
    }
    if (watch->has_muted && !set_mute(watch, false)) {
        return false;
    }
    watch->details.muted &= !watch->has_muted;
    watch->has_muted = false;
    watch->desc.alarms->shared = false;
    return true;
}

// A new stream is the most urgent thing, so the streams come first.
static bool look(server_watch_t *watch)
{
    watch->changed = false;
    if (!ask_streams(watch)) {
        return false;
    }
    const bool has_strayed = watch->survey.strayed != PA_INVALID_INDEX;
    if (has_strayed) {
        watch->desc.alarms->moved = true;
    }
    if (has_strayed && watch->stream_started) {
        server_await(&watch->server, pa_context_kill_sink_input(watch->server.context,
                                                                watch->survey.strayed, NULL, NULL));
    }
    if (watch->desc.use != USE_LASER) {
        return true;
    }
    if (watch->survey.other[0] && !keep_others_out(watch)) {
        return false;
    }
    if (!ask_output(watch) || !keep_others_out(watch)) {
        return false;
    }
    return release_if_alone(watch);
}

static void keep_watch(void *argument)
{
    server_watch_t *watch = argument;
    while (!watch->stopping) {
        const bool well = watch->changed ? look(watch) : server_serve(&watch->server);
        if (!well) {
            watch->desc.alarms->lost = true;
            return;
        }
    }
}

static void note_change(pa_context *context, pa_subscription_event_type_t event, uint32_t index,
                        void *argument)
{
    (void)context, (void)event, (void)index;
    server_watch_t *watch = argument;
    watch->changed = true;
}

static bool look_first(server_watch_t *watch)
{
    if (!server_connect(&watch->server, "beamcade")) {
        return false;
    }
    const pa_subscription_mask_t topics =
        PA_SUBSCRIPTION_MASK_SINK_INPUT | PA_SUBSCRIPTION_MASK_SINK | PA_SUBSCRIPTION_MASK_SERVER;
    pa_context_set_subscribe_callback(watch->server.context, note_change, watch);
    if (!server_await(&watch->server,
                      pa_context_subscribe(watch->server.context, topics, NULL, NULL)) ||
        !ask_output(watch) || !ask_streams(watch)) {
        return false;
    }
    for (int i = 1; i < FIRST_LOOKS && watch->desc.use == USE_LASER && watch->survey.other[0];
         i++) {
        clock_sleep_s(FIRST_LOOK_POLL_S);
        if (!ask_streams(watch)) {
            return false;
        }
    }
    watch->first_details = watch->details;
    watch->first_survey = watch->survey;
    watch->changed = true;
    return true;
}

static bool start(server_watch_t *watch, problem_t *problem)
{
    server_alarms_t *alarms = watch->desc.alarms;
    if (!look_first(watch)) {
        return FAIL(problem, "cannot watch the output \"%s\": the sound server does not answer",
                    watch->desc.output.name);
    }
    alarms->shared = is_shared(watch, problem);
    if (alarms->shared) {
        alarms->intrusions++;
        return FAIL(problem,
                    "%s, and other sound would drive the laser; change that in the system's sound "
                    "settings, or turn the card off there and use its name that ends in (hw:N,M)",
                    problem->text);
    }
    return thread_start(&watch->thread, "audio-watch", keep_watch, watch, problem);
}

server_watch_t *server_watch_start(const server_watch_desc_t *desc, problem_t *problem)
{
    server_watch_t *watch = calloc(1, sizeof *watch);
    if (!watch) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    watch->desc = *desc;
    if (!start(watch, problem)) {
        server_watch_stop(watch);
        return NULL;
    }
    return watch;
}

void server_watch_note_start(server_watch_t *watch)
{
    watch->stream_started = true;
}

static void warn_of_volume(const server_watch_t *watch, const char *what, const pa_cvolume *volume,
                           bool muted)
{
    const char *name = watch->desc.output.name;
    if (muted) {
        report(&watch->desc.reporter,
               "warning: %s \"%s\" is muted; unmute it in the system's sound settings", what, name);
    } else if (pa_cvolume_valid(volume) && !pa_cvolume_is_norm(volume)) {
        const pa_volume_t least = pa_cvolume_min(volume);
        const pa_volume_t shown = least != PA_VOLUME_NORM ? least : pa_cvolume_max(volume);
        report(&watch->desc.reporter,
               "warning: %s \"%s\" is at a volume of %.0f%%, which scales the signal; set it to "
               "100%% in the system's sound settings",
               what, name, 100.0 * shown / PA_VOLUME_NORM);
    }
}

void server_watch_warn(const server_watch_t *watch)
{
    const server_watch_desc_t *desc = &watch->desc;
    const server_details_t *details = &watch->first_details;
    const survey_t *survey = &watch->first_survey;
    const char *name = desc->output.name;
    if (details->spec.rate != desc->format.rate_hz) {
        report(&desc->reporter,
               "warning: the output \"%s\" is at %u Hz, so the server may resample the signal; "
               "--rate %u avoids that",
               name, (unsigned)details->spec.rate, (unsigned)details->spec.rate);
    }
    if (details->spec.channels < desc->format.channel_count) {
        report(&desc->reporter,
               "warning: the output \"%s\" has %u channels, so the server mixes the signal's %zu "
               "into those",
               name, (unsigned)details->spec.channels, desc->format.channel_count);
    }
    warn_of_volume(watch, "the output", &details->volume, details->muted);
    warn_of_volume(watch, "beamcade's stream to", &survey->volume, survey->muted);
    if (survey->other[0]) {
        report(&desc->reporter, "warning: \"%s\" also plays on \"%s\", which can shake the picture",
               survey->other, name);
    }
    if (desc->use == USE_LASER && details->output.is_default) {
        report(&desc->reporter,
               "warning: the laser's output \"%s\" is the sound server's default, where every "
               "program plays; make another the default",
               name);
    }
}

void server_watch_stop(server_watch_t *watch)
{
    if (!watch) {
        return;
    }
    watch->stopping = true;
    if (watch->thread.running) {
        server_wake(&watch->server);
    }
    thread_join(&watch->thread);
    server_disconnect(&watch->server);
    free(watch);
}
#endif
