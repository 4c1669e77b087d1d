// survey.h: measures the noise and blur of a raster, from a sample of its pixels.
#pragma once

#include "input/trace/quality.h"
#include "input/trace/raster.h"

// The bin that holds a percentile of `count` values.
int survey_percentile(const uint32_t *bins, uint32_t count, uint32_t percent);

// Reads about `lines` rows and as many columns.
quality_t survey_quality(const raster_t *raster, int lines);
