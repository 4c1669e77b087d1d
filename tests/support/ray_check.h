// ray_check.h: judges views of a model by brute force. From points along each edge it casts a ray
// to the camera, past every face as the file has it. It shares only the camera with the product.
#pragma once

#include "input/model/model.h"

typedef struct {
    // Of the lines that should be seen: their length, and how much of it is drawn.
    double due, found;
    double drawn; // the length of all that is
} ray_score_t;

// Adds to the score, from `points` places along the edges. The faces must be flat. For an
// outline, they must also be triangles that go round alike, and only the silhouette is due.
void ray_check(const char *text, const model_t *model, model_pose_t pose, int points,
               ray_score_t *score);

// The share of the light that has none near it in the refresh before or after, over `refreshes`
// refreshes at 60 Hz. Lines move less than half as far as "near" in that time.
double measure_shimmer(const model_t *model, int refreshes);
