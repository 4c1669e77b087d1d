#include "input/trace/pieces.h"

// Points are a pixel apart, so one of them is this near to any place on their path.
#define ANCHOR_REACH_PX 0.8f
#define CELL_PX 4.0f

typedef struct piece_link {
    uint32_t next; // from 1
    uint32_t piece;
    int end;
} link_t;

void pieces_free(pieces_t *pieces)
{
    free(pieces->pieces);
    free(pieces->links);
    *pieces = (pieces_t){ 0 };
}

void piece_anchor(piece_t *piece, const path_point_t *points, size_t count)
{
    const point_t along = point_direction(piece->ends[0], piece->ends[1]);
    piece->anchors[0] = points[0].at;
    piece->anchors[1] = points[count - 1].at;
    piece->biases_px[0] = piece->biases_px[1] = piece->worst_px = 0;
    for (size_t i = 0; i < count; i++) {
        const float aside_px = point_cross(along, point_sub(points[i].at, piece->ends[0]));
        const float share = ((float)i + 0.5f) / (float)count;
        piece->biases_px[0] += 2 * (1 - share) * aside_px / (float)count;
        piece->biases_px[1] += 2 * share * aside_px / (float)count;
        piece->worst_px = fmaxf(piece->worst_px, fabsf(aside_px));
    }
}

static int cell_of(float place_px)
{
    return (int)(place_px / CELL_PX + 16);
}

static size_t bucket_of(int column, int row)
{
    return (size_t)(column + 181 * row) % PIECE_BUCKET_COUNT;
}

static bool link_anchor(pieces_t *pieces, size_t piece, int end)
{
    const point_t at = pieces->pieces[piece].anchors[end];
    const int left = cell_of(at.x - ANCHOR_REACH_PX), right = cell_of(at.x + ANCHOR_REACH_PX);
    for (int row = cell_of(at.y - ANCHOR_REACH_PX); row <= cell_of(at.y + ANCHOR_REACH_PX); row++) {
        for (int column = left; column <= right; column++) {
            if (!ARRAY_RESERVE(pieces->links, pieces->link_capacity, pieces->link_count + 1)) {
                return false;
            }
            uint32_t *bucket = &pieces->buckets[bucket_of(column, row)];
            pieces->links[pieces->link_count++] = (link_t){ *bucket, (uint32_t)piece, end };
            *bucket = (uint32_t)pieces->link_count;
        }
    }
    return true;
}

bool pieces_index(pieces_t *pieces)
{
    memset(pieces->buckets, 0, sizeof pieces->buckets);
    pieces->link_count = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        if (!link_anchor(pieces, i, 0) || !link_anchor(pieces, i, 1)) {
            return false;
        }
    }
    return true;
}

static piece_t reversed(const piece_t *piece)
{
    return (piece_t){ { piece->ends[1], piece->ends[0] },
                      piece->ink,
                      { piece->anchors[1], piece->anchors[0] },
                      { -piece->biases_px[1], -piece->biases_px[0] },
                      piece->worst_px,
                      piece->noise_px };
}

static size_t steps_matched(const piece_t *piece, const path_point_t *points, size_t count,
                            float slack_px)
{
    const point_t along = point_direction(piece->ends[0], piece->ends[1]);
    const float most_px = piece->worst_px + 2 * slack_px;
    size_t steps = 0;
    float nearest_px = ANCHOR_REACH_PX;
    for (size_t i = 0; i < count; i++) {
        const float aside_px = point_cross(along, point_sub(points[i].at, piece->ends[0]));
        const float distance_px = point_distance(points[i].at, piece->anchors[1]);
        if (fabsf(aside_px) > most_px || (steps > 0 && distance_px > 2)) {
            break;
        }
        if (distance_px < nearest_px) {
            nearest_px = distance_px;
            steps = i;
        }
    }
    piece_t now = *piece;
    piece_anchor(&now, points, steps + 1);
    const float first_px = now.biases_px[0] - piece->biases_px[0];
    const float second_px = now.biases_px[1] - piece->biases_px[1];
    // A tilt shows in the halves' means at a fraction of its size at the ends.
    return fabsf(first_px + second_px) / 2 + 2 * fabsf(first_px - second_px) <= slack_px ? steps
                                                                                         : 0;
}

size_t pieces_match(const pieces_t *pieces, const path_point_t *points, size_t count,
                    float slack_px, piece_t *match)
{
    const point_t at = points[0].at;
    uint32_t next = count > 1 ? pieces->buckets[bucket_of(cell_of(at.x), cell_of(at.y))] : 0;
    for (; next > 0; next = pieces->links[next - 1].next) {
        const link_t *link = &pieces->links[next - 1];
        const piece_t *piece = &pieces->pieces[link->piece];
        const point_t anchor = piece->anchors[link->end];
        const float distance_px = point_distance(at, anchor);
        if (distance_px > ANCHOR_REACH_PX || distance_px > point_distance(points[1].at, anchor)) {
            continue;
        }
        *match = link->end == 0 ? *piece : reversed(piece);
        const size_t steps = steps_matched(match, points, count, slack_px);
        if (steps > 0) {
            return steps;
        }
    }
    return 0;
}
