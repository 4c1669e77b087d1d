#include "engine/sources/artwork.h"

#include <string.h>

#include "engine/profile/profile.h"
#include "engine/profile/values.h"
#include "engine/sources/drawing_source.h"
#include "engine/sources/script_source.h"
#include "engine/sources/signal_source.h"
#include "engine/sources/stream_source.h"
#include "input/script/script_text.h"
#include "output/audio/capture.h"

// Slower frames would flicker if each were drawn only once, and faster ones lose their detail.
static const double LEAST_STEADY_FPS = 23.9, MOST_STEADY_FPS = 60;

static artwork_kind_t kind_of(const artwork_request_t *request)
{
    const char *name = request->name;
    if (request->listen) {
        return ARTWORK_PORT;
    }
    if (!name || drawing_format_known(name)) {
        return ARTWORK_DRAWING;
    }
    if (script_is_named(name)) {
        return ARTWORK_SCRIPT;
    }
    if (capture_device_in(name)) {
        return ARTWORK_LIVE_INPUT;
    }
    if (stream_port_names_blender(name)) {
        return ARTWORK_PORT;
    }
    return strcmp(name, "-") == 0 ? ARTWORK_STANDARD_INPUT : ARTWORK_SOUND_FILE;
}

static bool is_xy_audio(const artwork_t *artwork)
{
    return artwork->kind == ARTWORK_SOUND_FILE || artwork->kind == ARTWORK_LIVE_INPUT;
}

bool artwork_is_ready_made(const artwork_t *artwork)
{
    return is_xy_audio(artwork) || artwork->request.raw;
}

// The list is written as a profile's `channels` is.
static bool parse_layout(const char *text, xy_layout_t *layout, problem_t *problem)
{
    rig_t parsed = { 0 };
    if (!profile_value_parse(&parsed, profile_key_find("channels"), text, problem)) {
        return false;
    }
    memcpy(layout->channels, parsed.channels, sizeof layout->channels);
    layout->count = parsed.channel_count;
    return xy_layout_check(layout, problem);
}

static bool prepare_port(artwork_t *artwork, problem_t *problem)
{
    const artwork_request_t *request = &artwork->request;
    const char *text = request->listen ? request->listen : request->name;
    if (!stream_port_parse(text, &artwork->port, problem)) {
        return FAIL(problem, "%s%s", request->listen ? "--listen: " : "", problem->text);
    }
    if (request->for_check) {
        return FAIL(problem,
                    "a live stream has no end; record it with `beamcade show %s%s --out "
                    "FILE.vec`, and check the file",
                    request->listen ? "--listen " : "", text);
    }
    return true;
}

static bool check_script_options(const artwork_t *artwork, problem_t *problem)
{
    const artwork_request_t *request = &artwork->request;
    const bool are_given = request->script && script_options_are_given(request->script);
    if (artwork->kind != ARTWORK_SCRIPT && (are_given || request->has_seed)) {
        return FAIL(problem, "--param, --music, --clock and --seed are for a script, FILE.lua");
    }
    return true;
}

// Whether each of its frames is to become one frame of an ILDA file.
static bool fps_fixes_refresh(const artwork_t *artwork)
{
    const artwork_request_t *request = &artwork->request;
    const output_t *output = &artwork->output;
    const bool is_export = output_has_sink(output, SINK_POINTS) && !output_is_live(output);
    const bool is_planned = !request->raw && !is_xy_audio(artwork);
    const bool is_free = output->rig.refresh_min_hz < output->rig.refresh_max_hz;
    return is_export && is_planned && is_free && request->fps >= LEAST_STEADY_FPS &&
           request->fps <= MOST_STEADY_FPS;
}

static bool apply_fps(artwork_t *artwork, problem_t *problem)
{
    rig_t *rig = &artwork->output.rig;
    if (fps_fixes_refresh(artwork)) {
        rig->refresh_min_hz = rig->refresh_max_hz = (float)artwork->request.fps;
        return profile_check(rig, problem);
    }
    if (artwork->kind == ARTWORK_SCRIPT && artwork->request.fps > 0) {
        return FAIL(problem, "a script draws once a refresh, so use --refresh in place of --fps");
    }
    return true;
}

result_t artwork_prepare(artwork_t *artwork, const artwork_request_t *request,
                         const output_request_t *output, problem_t *problem)
{
    *artwork = (artwork_t){ .request = *request, .kind = kind_of(request) };
    if (request->raw && artwork->kind != ARTWORK_DRAWING) {
        return REFUSE(problem, "--raw is for ILDA files");
    }
    const char *name = request->name ? request->name : "a stream";
    if (artwork->kind != ARTWORK_DRAWING && !style_suits(&request->style, 0, name, problem)) {
        return RESULT_REFUSED;
    }
    if (!check_script_options(artwork, problem)) {
        return RESULT_REFUSED;
    }
    if (request->channels && !is_xy_audio(artwork)) {
        return REFUSE(problem, "--channels says how to read X-Y audio; the channels of an output "
                               "are set with --set channels=LIST");
    }
    if (request->channels && !parse_layout(request->channels, &artwork->layout, problem)) {
        return REFUSE(problem, "--channels: %s", problem->text);
    }
    if (request->for_check && artwork->kind == ARTWORK_LIVE_INPUT) {
        return REFUSE(problem, "a live input has no end; record it, and check the file");
    }
    if (artwork->kind == ARTWORK_PORT && !prepare_port(artwork, problem)) {
        return RESULT_REFUSED;
    }
    output_defaults_t defaults = { .sink = request->for_check ? NULL : "window" };
    if (is_xy_audio(artwork) && !signal_source_rate(request->name, &defaults.rate_hz, problem)) {
        return RESULT_FAILED;
    }
    const result_t made = output_make(&artwork->output, output, defaults, problem);
    if (made == RESULT_OK && !apply_fps(artwork, problem)) {
        return RESULT_REFUSED;
    }
    return made;
}

static bool open_artwork(source_t *source, void *argument, const source_context_t *context,
                         problem_t *problem)
{
    const artwork_t *artwork = argument;
    const artwork_request_t *request = &artwork->request;
    if (artwork->kind == ARTWORK_DRAWING) {
        const drawing_desc_t desc = { .path = request->name,
                                      .text = request->text,
                                      .style = request->style,
                                      .fps = request->fps,
                                      .raw = request->raw,
                                      .for_live = request->for_check,
                                      .every_frame =
                                          output_has_sink(&artwork->output, SINK_LISTS) };
        return drawing_source_open(source, &desc, context, problem);
    }
    if (artwork->kind == ARTWORK_SCRIPT) {
        const script_desc_t desc = {
            .path = request->name,
            .seed = request->has_seed ? request->seed : output_usual_seed(&artwork->output),
            .options = request->script,
        };
        return script_source_open(source, &desc, context, problem);
    }
    const bool listens = artwork->kind == ARTWORK_PORT;
    if (listens || artwork->kind == ARTWORK_STANDARD_INPUT) {
        const stream_source_desc_t desc = { .port = listens ? &artwork->port : NULL,
                                            .fd = fileno(stdin),
                                            .fps = request->fps,
                                            .timeout_s = request->timeout_s,
                                            .for_live = request->for_check };
        return stream_source_open(source, &desc, context, problem);
    }
    const signal_desc_t desc = { .name = request->name, .layout = artwork->layout };
    return signal_source_open(source, &desc, context, problem);
}

static bool may_have_sound(const artwork_t *artwork)
{
    const char *name = artwork->request.name;
    return artwork->kind == ARTWORK_SOUND_FILE || artwork->kind == ARTWORK_SCRIPT ||
           (name && drawing_is_film_name(name));
}

void artwork_describe(artwork_t *artwork, engine_desc_t *desc)
{
    const bool is_piped = artwork->kind == ARTWORK_STANDARD_INPUT;
    const bool is_stream = is_piped || artwork->kind == ARTWORK_PORT;
    const script_options_t *script = artwork->request.script;
    artwork->reads[0] = is_stream ? NULL : artwork->request.name;
    artwork->reads[1] = script ? script->music : NULL;
    desc->source = (source_desc_t){ .open = open_artwork,
                                    .argument = artwork,
                                    .ends = artwork->kind != ARTWORK_LIVE_INPUT,
                                    .sounds = may_have_sound(artwork),
                                    .artwork = true,
                                    .reads = artwork->reads,
                                    .read_count = COUNT_OF(artwork->reads),
                                    .reads_standard_input = is_piped };
    desc->outputs = &artwork->output;
    desc->output_count = 1;
    // Oscilloscope music is made for a green tube.
    view_desc_t *view = &desc->sink_options.view;
    const bool has_tube = !rig_traits(&artwork->output.rig)->has_mirrors;
    if (is_xy_audio(artwork) && has_tube && !view->phosphor) {
        view->phosphor = "p31";
    }
}
