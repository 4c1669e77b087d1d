// photo_inspection.h: whether a photograph is good enough, and fitted well enough, to be believed.
#pragma once

#include "vector/measure/matcher.h"

typedef enum {
    PHOTO_GOOD,
    PHOTO_NO_PATTERN,
    PHOTO_RINGS_MISSING, // some of the rings are there
    PHOTO_TOO_SMALL,
    PHOTO_CROPPED,
    PHOTO_SHAKEN,
    PHOTO_BLURRED,
    PHOTO_PARTS_MISSING,
    PHOTO_OTHER_CODE, // drawn for another kind of rig, or at another rate
    PHOTO_NO_DASHES,
    PHOTO_POOR_FIT,
    PHOTO_GAP, // one stretch of the path has no line
} photo_verdict_t;

typedef struct {
    photo_verdict_t verdict;
    float matched_share; // of the path's length, which lies on a line of the photograph
    float miss;          // the RMS distance from those lines, in the pattern's units
} photo_inspection_t;

// Judges a photograph in which the pattern has been found and fitted.
photo_inspection_t photo_inspect(matcher_t *matcher, const estimate_t *estimate,
                                 const photo_t *photo);
