// pieces.h: the straight lines that stand for paths, and how a film keeps them from one frame to
// the next. A zeroed set is empty.
#pragma once

#include "input/trace/paths.h"

typedef struct {
    point_t ends[2];
    rgba_t ink;
    // How its part of the path lay when it was fitted: where that began and ended, how far each
    // half was to the right on average, and how far it strayed at most.
    point_t anchors[2];
    float biases_px[2], worst_px;
    float noise_px; // how far that path could be trusted
} piece_t;

enum { PIECE_BUCKET_COUNT = 4096 };

typedef struct {
    piece_t *pieces;
    size_t count, capacity;
    struct piece_link *links; // the index of anchors
    size_t link_count, link_capacity;
    uint32_t buckets[PIECE_BUCKET_COUNT];
} pieces_t;

void pieces_free(pieces_t *pieces);

// Sets a piece's anchors and what follows them from the points that it stands for.
void piece_anchor(piece_t *piece, const path_point_t *points, size_t count);

// Readies the set for pieces_match. Returns false if memory runs out.
bool pieces_index(pieces_t *pieces);

// Looks for a piece whose part of a path still lies where it did, to within `slack_px`, starting
// at the first of `points`. Gives how many steps along them it reaches, or 0 if there is none.
size_t pieces_match(const pieces_t *pieces, const path_point_t *points, size_t count,
                    float slack_px, piece_t *match);
