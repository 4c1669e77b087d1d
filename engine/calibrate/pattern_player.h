// pattern_player.h: plays the measuring pattern round and round, as ready-made samples.
#pragma once

#include "engine/output.h"
#include "engine/sources/source.h"
#include "vector/measure/pattern.h"

// A zeroed one may be freed.
typedef struct {
    measuring_pattern_t pattern;
    uint32_t rate_hz;
    size_t most_samples; // in one picture
    size_t next;
} pattern_player_t;

// Fails, with advice, if the rig has no room for the pattern or nothing to measure. It takes some
// milliseconds. The player must be freed before it is started again, even if this fails.
bool pattern_player_init(pattern_player_t *player, const rig_t *rig, problem_t *problem);
void pattern_player_free(pattern_player_t *player);

// Gives the picture the next samples.
void pattern_player_draw(pattern_player_t *player, picture_t *picture);

// Adds what those samples light to its list, for the sinks that take lines or show them.
void pattern_player_list_lines(picture_t *picture, const rig_t *rig);

// Tells how to photograph it, which includes the shortest exposure that holds all of it.
void pattern_player_instruct(const pattern_player_t *player, const rig_t *rig,
                             const reporter_t *reporter);

// Checks that the output's rig has a pattern. Unless a device needs short frames, it lowers the
// refresh until one frame holds the whole pattern, so that a picture of it is whole too.
bool pattern_source_prepare(output_t *output, problem_t *problem);

// The source of `calibrate --pattern`. It takes no argument.
source_open_t pattern_source_open;
