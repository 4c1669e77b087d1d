#include "input/xy_survey.h"

enum { THIRD = 2, SIXTH = XY_SIGNALS, OPENING_S = 2, OPENING_BLOCK = 64 };

// Dither and hum stay under this, which is -40 dBFS.
static const float SILENCE = 0.01f;

// Of the samples. Fewer than this are a click or an edge.
static const double NOTICEABLE_SHARE = 0.01;

// Ringing puts less than this much under zero, for each part above it.
static const double RINGING_SHARE = 0.25;

// The squared mean over the mean square is 1 for a single level, and 0.81 for half of a sine.
static const double ONE_LEVEL = 0.95;

xy_survey_t xy_survey_make(const xy_layout_t *layout, size_t channel_count)
{
    return (xy_survey_t){ .layout = *layout, .channel_count = channel_count };
}

static channel_t meaning_of(const xy_survey_t *survey, size_t channel)
{
    return channel < survey->layout.count ? survey->layout.channels[channel] : (channel_t){ 0 };
}

static void add_value(channel_sums_t *sums, float value, bool lit)
{
    if (value > SILENCE) {
        sums->above++;
        sums->above_sum += value;
        sums->on_while_dark += !lit;
    } else if (value < -SILENCE) {
        sums->below++;
        sums->below_sum -= value;
        sums->below_squares += (double)value * value;
    }
    sums->off_while_lit += lit && value < SILENCE / 2;
}

void xy_survey_add(xy_survey_t *survey, const float *values, const float *signals, size_t count)
{
    for (size_t i = 0; i < count; i++, signals += XY_SIGNALS) {
        const bool lit = signals[2] > SILENCE || signals[3] > SILENCE || signals[4] > SILENCE;
        for (size_t c = 0; c < survey->channel_count; c++, values++) {
            add_value(&survey->sums[c], meaning_of(survey, c).negated ? -*values : *values, lit);
        }
    }
    survey->samples += count;
}

static bool is_noticeable(const xy_survey_t *survey, uint64_t count)
{
    return (double)count > NOTICEABLE_SHARE * (double)survey->samples;
}

static bool goes_negative(const xy_survey_t *survey, const channel_sums_t *sums)
{
    return is_noticeable(survey, sums->below) && sums->below_sum > RINGING_SHARE * sums->above_sum;
}

// One level under zero is how some programs write "off".
static bool swings(const xy_survey_t *survey, const channel_sums_t *sums)
{
    return goes_negative(survey, sums) && sums->below_sum * sums->below_sum <
                                              ONE_LEVEL * (double)sums->below * sums->below_squares;
}

// This and the next give FINDING_KIND_COUNT if all is well.
static finding_kind_t judge_colour(const xy_survey_t *survey, const channel_sums_t *sums,
                                   bool guessed)
{
    if (goes_negative(survey, sums) && sums->above_sum < RINGING_SHARE * sums->below_sum) {
        return FINDING_NEGATIVE_COLOUR;
    }
    return guessed && swings(survey, sums) ? FINDING_SWINGING_COLOUR : FINDING_KIND_COUNT;
}

static finding_kind_t judge_unused(const xy_survey_t *survey, const channel_sums_t *sums,
                                   bool may_be_light)
{
    if (!is_noticeable(survey, sums->above + sums->below)) {
        return FINDING_KIND_COUNT;
    }
    const bool differs = is_noticeable(survey, sums->off_while_lit + sums->on_while_dark);
    return may_be_light && differs && !goes_negative(survey, sums) ? FINDING_UNUSED_LIGHT
                                                                   : FINDING_UNUSED_CHANNEL;
}

void xy_survey_findings(const xy_survey_t *survey, bool blanks, bool guessed, findings_t *findings)
{
    const bool shows_colours = blanks && findings->of[FINDING_NEGATED_COLOURS].count == 0;
    for (size_t c = 0; c < survey->channel_count; c++) {
        const signal_t signal = meaning_of(survey, c).signal;
        finding_kind_t kind = FINDING_KIND_COUNT;
        if (signal == SIGNAL_NONE && !(c == THIRD && survey->third_explained)) {
            kind = judge_unused(survey, &survey->sums[c], guessed);
        } else if (signal >= SIGNAL_RED && shows_colours) {
            kind = judge_colour(survey, &survey->sums[c], guessed);
        }
        if (kind != FINDING_KIND_COUNT) {
            findings_add_channel(findings, kind, c);
        }
    }
}

bool xy_survey_sixth_blanks(xy_audio_t *audio)
{
    if (audio->channel_count <= SIXTH || !audio->seekable) {
        return false;
    }
    const xy_layout_t layout = xy_layout_usual(audio->channel_count);
    xy_survey_t survey = xy_survey_make(&layout, audio->channel_count);
    float values[OPENING_BLOCK * XY_AUDIO_MAX_CHANNELS], signals[OPENING_BLOCK * XY_SIGNALS];
    size_t count = OPENING_BLOCK;
    while (count == OPENING_BLOCK && survey.samples < OPENING_S * audio->rate_hz) {
        count = xy_audio_read(audio, values, OPENING_BLOCK, false);
        xy_layout_read(&layout, values, audio->channel_count, count, signals);
        xy_survey_add(&survey, values, signals, count);
    }
    xy_audio_rewind(audio);
    const channel_sums_t *sums = &survey.sums[SIXTH];
    return is_noticeable(&survey, sums->above) && is_noticeable(&survey, sums->off_while_lit) &&
           !is_noticeable(&survey, sums->below) && !is_noticeable(&survey, sums->on_while_dark);
}
