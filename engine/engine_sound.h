// engine_sound.h: where an engine's sound goes: to a loudspeaker, spare channels, a WAV file and
// clips. Only the engine's own files call these, in this order.
#pragma once

#include "engine/engine.h"

// Checks the request, and makes the sound that the source will be given, if anything could take it.
result_t engine_sound_prepare(engine_t *engine, problem_t *problem);

// Tells a sink whether the sound is its business.
void engine_sound_describe(const engine_t *engine, const sink_spec_t *spec, sink_desc_t *desc);

// `seconds` is the length of the run, or 0 if that is unknown.
bool engine_sound_open_file(engine_t *engine, double seconds, problem_t *problem);

// After the beam's devices, since only then is it known where they lead. A run goes on without a
// loudspeaker, and says why.
void engine_sound_open_loudspeaker(engine_t *engine);

// Passes the track on to the files, as far as the signal's time `time_s`. Call it before the source
// draws for that time, and with `is_end` before the files are closed.
bool engine_sound_record(engine_t *engine, double time_s, bool is_end, problem_t *problem);

// Keeps the loudspeaker in time with the picture that the source has just drawn for `pipeline`.
void engine_sound_follow(engine_t *engine, const pipeline_t *pipeline);
