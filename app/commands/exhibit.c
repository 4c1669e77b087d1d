#include "app/commands/exhibit.h"

#include <string.h>
#include <unistd.h>

#include "engine/profile/values.h"
#include "engine/sources/drawing_source.h"
#include "engine/sources/signal_source.h"

static exhibit_kind_t kind_of(const char *name)
{
    if (!name || drawing_format_known(name)) {
        return EXHIBIT_DRAWING;
    }
    if (strcmp(name, "audio") == 0 || strncmp(name, "audio:", strlen("audio:")) == 0) {
        return EXHIBIT_LIVE_INPUT;
    }
    return strcmp(name, "-") == 0 ? EXHIBIT_STREAM : EXHIBIT_SOUND_FILE;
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

// A .vec file keeps frames but not their timing.
static bool writes_frames(const output_t *output)
{
    return output_has_sink(output, SINK_VEC);
}

int exhibit_from_options(exhibit_t *exhibit, const options_t *options, problem_t *problem)
{
    if (!options->operand == !options->text) {
        return WRONG_CALL(problem, "%s needs either a file or --text \"WORDS IN QUOTES\"",
                          command_name(options->command));
    }
    exhibit->options = options;
    exhibit->kind = kind_of(options->operand);
    if (options->raw && exhibit->kind != EXHIBIT_DRAWING) {
        return WRONG_CALL(problem, "--raw is for ILDA files");
    }
    if (options->channels && exhibit->kind < EXHIBIT_SOUND_FILE) {
        return WRONG_CALL(problem, "--channels says how to read X-Y audio; the channels of an "
                                   "output are set with --set channels=LIST");
    }
    exhibit->layout = (xy_layout_t){ 0 };
    if (options->channels && !parse_layout(options->channels, &exhibit->layout, problem)) {
        return WRONG_CALL(problem, "--channels: %s", problem->text);
    }
    if (options->command == COMMAND_CHECK && exhibit->kind == EXHIBIT_LIVE_INPUT) {
        return WRONG_CALL(problem, "a live input has no end; record it, and check the file");
    }
    uint32_t rate_hz = 0;
    if (exhibit->kind >= EXHIBIT_SOUND_FILE &&
        !signal_source_rate(options->operand, &rate_hz, problem)) {
        return EXIT_FAILURE;
    }
    return output_from_options(&exhibit->output, options, rate_hz, problem);
}

bool exhibit_open(source_t *source, void *argument, const source_context_t *context,
                  problem_t *problem)
{
    const exhibit_t *exhibit = argument;
    const options_t *options = exhibit->options;
    const bool for_live = options->command == COMMAND_CHECK;
    if (exhibit->kind == EXHIBIT_DRAWING) {
        const drawing_desc_t desc = { .path = options->operand,
                                      .text = options->text,
                                      .fps = options->fps,
                                      .raw = options->raw,
                                      .for_live = for_live,
                                      .every_frame = writes_frames(&exhibit->output) };
        return drawing_source_open(source, &desc, context, problem);
    }
    if (exhibit->kind == EXHIBIT_STREAM) {
        const stream_desc_t desc = { .fd = STDIN_FILENO,
                                     .fps = options->fps,
                                     .timeout_s = options->timeout_s,
                                     .for_live = for_live };
        return stream_source_open(source, &desc, context, problem);
    }
    const signal_desc_t desc = { .name = options->operand, .layout = exhibit->layout };
    return signal_source_open(source, &desc, context, problem);
}
