// picture_error.h: how far the light that a beam leaves is from the picture that was meant.
#pragma once

#include "vector/display_list.h"
#include "vector/model/rig_model.h"

typedef struct {
    // 1 - (sum of sqrt(p q))^2 over the two normalised pictures, both drawn with the same Gaussian
    // spot. 0 is perfect; stray light, missing ink, ringing and uneven brightness all raise it.
    float error;
    float stray; // the share of the light that falls off the lines
    float light; // mean beam power on the screen, 0..1
} picture_score_t;

// Compares one refresh of a path with a list. Returns false if memory runs out.
bool picture_score(const display_list_t *list, const beam_path_t *path, picture_score_t *score);
