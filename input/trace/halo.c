#include "input/trace/halo.h"

static bool is_cut_out(const raster_t *raster)
{
    uint8_t all = UINT8_MAX, partial = 0;
    for (size_t i = 0, area = raster_area(raster); i < area; i++) {
        const uint8_t opacity = raster->pixels[i].a;
        all &= opacity;
        partial |= opacity > 0 && opacity < UINT8_MAX;
    }
    return all == 0 && partial == 0;
}

static bool is_inner(const raster_t *raster, int x, int y)
{
    for (int i = 0; i < 9; i++) {
        if (raster_at(raster, x + i % 3 - 1, y + i / 3 - 1).a == 0) {
            return false;
        }
    }
    return true;
}

static void take_inner_colour(raster_t *raster, int x, int y)
{
    for (int reach = 1; reach <= 2; reach++) {
        for (int dy = -reach; dy <= reach; dy++) {
            for (int dx = -reach; dx <= reach; dx++) {
                if (is_inner(raster, x + dx, y + dy)) {
                    raster->pixels[y * raster->width + x] = raster_at(raster, x + dx, y + dy);
                    return;
                }
            }
        }
    }
}

void halo_remove(raster_t *raster)
{
    if (!is_cut_out(raster)) {
        return;
    }
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            if (raster->pixels[y * raster->width + x].a > 0 && !is_inner(raster, x, y)) {
                take_inner_colour(raster, x, y);
            }
        }
    }
}
