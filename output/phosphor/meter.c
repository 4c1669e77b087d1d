#include "output/phosphor/meter.h"

// Tiles are sorted by the logarithm of their level. The dimmest and the brightest are left out,
// this share of the energy at either end, and the rest are averaged.
enum { OCTAVES = 48, BINS_PER_OCTAVE = 4, BINS = OCTAVES * BINS_PER_OCTAVE };
static const float LEFT_OUT = 0.3f;

typedef struct {
    float energy, weighted_octaves;
} bin_t;

typedef struct {
    float energy, squares;
} sums_t;

// Adds up the strongest gun's energy and its square.
WIDE_VECTORS static sums_t sum_tile(const float *first, size_t gun_offset)
{
    float energies[TILE_PX] = { 0 }, squares[TILE_PX] = { 0 };
    for (int y = 0; y < TILE_PX; y++, first += TILE_PX) {
#pragma GCC unroll 1
        for (size_t x = 0; x < TILE_PX; x++) {
            const float energy = colour_brightness(
                (colour_t){ first[x], first[x + gun_offset], first[x + 2 * gun_offset] });
            energies[x] += energy;
            squares[x] += energy * energy;
        }
    }
    sums_t sums = { 0, 0 };
    for (size_t x = 0; x < TILE_PX; x++) {
        sums.energy += energies[x];
        sums.squares += squares[x];
    }
    return sums;
}

// Returns the energy of them all.
static float sort_tiles(const screen_t *screen, bin_t *bins)
{
    const size_t gun_offset = screen->decay.gun_count > 1 ? screen->plane_size : 0;
    float total = 0;
    for (size_t tile = 0; tile < screen->tile_count; tile++) {
        if (screen->tiles[tile] != TILE_STRUCK) {
            continue;
        }
        const sums_t sums = sum_tile(screen_tile(screen, 0, tile), gun_offset);
        if (sums.squares > 0) {
            // Across a Gaussian line, the ratio of these sums is its peak over the root of 2.
            const float octaves = log2f(sums.squares / sums.energy) + 0.5f;
            bin_t *bin = &bins[(int)clampf((octaves + OCTAVES) * BINS_PER_OCTAVE, 0, BINS - 1)];
            bin->energy += sums.energy;
            bin->weighted_octaves += sums.energy * octaves;
            total += sums.energy;
        }
    }
    return total;
}

float meter_line_energy(const screen_t *screen)
{
    bin_t bins[BINS] = { 0 };
    const float total = sort_tiles(screen, bins);
    if (total <= 0) {
        return 0;
    }
    const float low = LEFT_OUT * total, high = total - low;
    float below = 0, octaves = 0;
    for (const bin_t *bin = bins; bin < bins + BINS; bin++) {
        const float counted = clampf(below + bin->energy, low, high) - clampf(below, low, high);
        if (counted > 0) {
            octaves += counted / (high - low) * (bin->weighted_octaves / bin->energy);
        }
        below += bin->energy;
    }
    return exp2f(octaves);
}
