#include "engine/engine_sound.h"

#include <string.h>

#include "base/clock.h"
#include "engine/file_room.h"

// From a frame's being due to its being in the window: a poll of the clock, and the drawing.
static const double WINDOW_DELAY_S = 0.012;

// Two pipelines that are level take turns to be furthest on, and the sound is not to swing.
static const double LEADER_KEEPS_S = 0.5;

// A WAV sink writes the track as if it were X and Y for this rig.
static const rig_t STEREO = { .kind = RIG_SCOPE,
                              .rate_hz = SOUND_TRACK_RATE_HZ,
                              .refresh_min_hz = (float)SOUND_TRACK_RATE_HZ / SOUND_TRACK_BLOCK,
                              .channels = { { SIGNAL_X, false }, { SIGNAL_Y, false } },
                              .channel_count = 2 };

static bool is_off(const engine_desc_t *desc)
{
    return desc->loudspeaker && strcmp(desc->loudspeaker, "off") == 0;
}

static bool wants_spare_channels(const engine_desc_t *desc)
{
    return desc->loudspeaker && spare_channels_are_named(desc->loudspeaker);
}

// A file takes the place of the default loudspeaker, as it takes that of the window.
static bool wants_loudspeaker(const engine_t *engine)
{
    const engine_desc_t *desc = &engine->desc;
    const bool is_replaced = desc->sound_path && !desc->loudspeaker;
    const bool may_sound = desc->source.sounds || desc->source.may_sound_later;
    return engine->live && may_sound && !is_off(desc) && !is_replaced;
}

static bool clips_have_sound(const engine_desc_t *desc)
{
    return desc->source.sounds && (!is_off(desc) || desc->sound_path);
}

static bool find_spare_channels(engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    const rig_t *rig = NULL;
    size_t card_count = 0;
    for (const output_t *o = desc->outputs; o < desc->outputs + desc->output_count; o++) {
        for (const sink_spec_t *spec = o->sinks; spec < o->sinks + o->sink_count; spec++) {
            if (sink_is(spec, SINK_SOUND_CARD)) {
                rig = &o->rig;
                card_count++;
            }
        }
    }
    if (card_count != 1) {
        return FAIL(problem, "the beam must go to exactly one sound card, as with --out audio");
    }
    return spare_channels_parse(&engine->spare, desc->loudspeaker, rig, problem);
}

result_t engine_sound_prepare(engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    if (wants_spare_channels(desc) && !find_spare_channels(engine, problem)) {
        return REFUSE(problem, "--sound %.40s: %s", desc->loudspeaker, problem->text);
    }
    const bool has_track =
        desc->sound_path || (clips_have_sound(desc) && engine_desc_has_sink(desc, SINK_HEARS));
    if (!has_track && !wants_loudspeaker(engine)) {
        return RESULT_OK;
    }
    engine->context.sound = sound_new(has_track);
    if (!engine->context.sound) {
        problem_set(problem, "out of memory for the sound");
        return RESULT_FAILED;
    }
    return RESULT_OK;
}

void engine_sound_describe(const engine_t *engine, const sink_spec_t *spec, sink_desc_t *desc)
{
    desc->has_sound = sink_is(spec, SINK_HEARS) && clips_have_sound(&engine->desc);
    if (sink_is(spec, SINK_SOUND_CARD) && wants_spare_channels(&engine->desc) &&
        wants_loudspeaker(engine)) {
        desc->sound = engine->context.sound;
        desc->spare = engine->spare;
    }
}

bool engine_sound_open_file(engine_t *engine, double seconds, problem_t *problem)
{
    const char *path = engine->desc.sound_path;
    if (!path) {
        return true;
    }
    const sink_kind_t *kind = sink_kind_named(".wav");
    const sink_desc_t desc = { .rig = &STEREO, .name = path, .reporter = engine->desc.reporter };
    if (!check_file_room(kind, &desc, seconds, engine->live, problem)) {
        return false;
    }
    return file_set_open_sink(&engine->files, kind, &desc, &engine->sound_file, problem);
}

static bool list_beams(const engine_t *engine, beam_card_t *cards, size_t *count,
                       problem_t *problem)
{
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        const pipeline_t *pipeline = &engine->pipelines[i];
        const sink_t *sink = &pipeline->device;
        if (!sink->ops || !sink->ops->card) {
            continue;
        }
        const audio_device_t *device = sink->ops->card(sink->self);
        if (!device) {
            return FAIL(problem,
                        "a beam's card is missing, so no output is known to be apart from it");
        }
        cards[*count] = (beam_card_t){ *device, rig_traits(&pipeline->rig)->hazardous };
        (*count)++;
    }
    return true;
}

static bool open_loudspeaker(const engine_t *engine, problem_t *problem)
{
    beam_card_t cards[MAX_PIPELINES];
    loudspeaker_desc_t desc = { .device = engine->desc.loudspeaker,
                                .beams.items = cards,
                                .reporter = engine->desc.reporter };
    if (desc.device) {
        desc.device = device_name_in(desc.device);
    }
    if (!list_beams(engine, cards, &desc.beams.count, problem)) {
        return false;
    }
    return sound_open_loudspeaker(engine->context.sound, &desc, problem);
}

static void warn_of_unused(const engine_t *engine)
{
    const engine_desc_t *desc = &engine->desc;
    const bool names_device = desc->loudspeaker && !is_off(desc);
    if (names_device && !engine->live) {
        report(&desc->reporter,
               "warning: --sound %s does nothing, since a run into files plays on no device; "
               "--sound FILE.wav writes the sound",
               desc->loudspeaker);
    } else if (!desc->source.sounds && (names_device || desc->sound_path)) {
        report(&desc->reporter, "warning: --sound gets only silence; games, scripts, films, "
                                "soundtracks and X-Y audio files have sound");
    }
}

void engine_sound_open_loudspeaker(engine_t *engine)
{
    warn_of_unused(engine);
    if (!wants_loudspeaker(engine) || wants_spare_channels(&engine->desc)) {
        return;
    }
    const engine_desc_t *desc = &engine->desc;
    problem_t problem;
    if (!desc->source.sounds && !desc->loudspeaker) {
        sound_defer_loudspeaker(engine->context.sound, engine_desc_has_sink(desc, SINK_SOUND_CARD),
                                desc->reporter);
    } else if (!open_loudspeaker(engine, &problem)) {
        report(&engine->desc.reporter, "sound is off: %s", problem.text);
    }
}

static bool write_file(const sink_t *file, const float *stereo, size_t count, problem_t *problem)
{
    beam_sample_t samples[SOUND_TRACK_BLOCK];
    for (size_t i = 0; i < count; i++) {
        samples[i] = (beam_sample_t){ .at = { stereo[2 * i], stereo[2 * i + 1] } };
    }
    return file->ops->write(file->self, &(beam_frame_t){ .samples = samples, .count = count },
                            problem);
}

bool engine_sound_record(engine_t *engine, double time_s, bool is_end, problem_t *problem)
{
    sound_t *sound = engine->context.sound;
    sound_move_on(sound, time_s);
    if (!sound_has_track(sound)) {
        return true;
    }
    for (;;) {
        float stereo[2 * SOUND_TRACK_BLOCK];
        const size_t count = sound_take_track(sound, is_end, stereo);
        if (count == 0) {
            return true;
        }
        if (!file_set_add_sound(&engine->files, stereo, count)) {
            return FAIL(problem, "out of memory for the sound");
        }
        if (engine->sound_file.ops && !write_file(&engine->sound_file, stereo, count, problem)) {
            return false;
        }
    }
}

// When the frame that the pipeline is about to send will begin to be seen.
static double next_seen_s(const engine_t *engine, const pipeline_t *pipeline)
{
    const sink_t *device = &pipeline->device;
    if (!device->ops) {
        return engine->start_s + pipeline_time_s(pipeline) + WINDOW_DELAY_S;
    }
    return fmax(clock_now_s(), device->ops->status(device->self).next_seen_s);
}

void engine_sound_follow(engine_t *engine, const pipeline_t *pipeline)
{
    if (!sound_has_loudspeaker(engine->context.sound)) {
        return;
    }
    sound_leader_t *leader = &engine->sound_leader;
    const bool is_vacant = !leader->pipeline || engine->source_s > leader->led_s + LEADER_KEEPS_S;
    const bool is_furthest_on = pipeline_time_s(pipeline) >= engine->source_s;
    if (is_furthest_on && (pipeline == leader->pipeline || is_vacant)) {
        *leader = (sound_leader_t){ pipeline, engine->source_s,
                                    next_seen_s(engine, pipeline) - engine->source_s };
    }
    sound_follow_beam(engine->context.sound, leader->seen_after_s);
}
