// xy_survey.h: finding the channels of X-Y audio that hold something which the picture lacks. It
// keeps a few sums for each.
#pragma once

#include "input/findings.h"
#include "input/xy_audio.h"
#include "input/xy_channels.h"

// Of a channel's samples that are clearly not silent, once the layout has negated them.
typedef struct {
    uint64_t above, below;
    double above_sum, below_sum, below_squares;
    uint64_t off_while_lit, on_while_dark; // against the picture as the layout reads it
} channel_sums_t;

typedef struct {
    xy_layout_t layout;
    size_t channel_count;
    bool third_explained; // the user has been told why the third channel is not read
    uint64_t samples;
    channel_sums_t sums[XY_AUDIO_MAX_CHANNELS];
} xy_survey_t;

xy_survey_t xy_survey_make(const xy_layout_t *layout, size_t channel_count);

// Takes `count` interleaved samples, and what xy_layout_read made of them.
void xy_survey_add(xy_survey_t *survey, const float *values, const float *signals, size_t count);

// Adds to the findings of the picture itself, and keeps quiet about what they explain. `blanks` is
// true of a rig that shows brightness, and `guessed` of a layout that the user did not give.
void xy_survey_findings(const xy_survey_t *survey, bool blanks, bool guessed, findings_t *findings);

// Whether the sixth channel of a file that has just been opened blanks its colours in its first
// seconds: it is never negative, it is on only along with a colour, and at times it is off.
bool xy_survey_sixth_blanks(xy_audio_t *audio);
