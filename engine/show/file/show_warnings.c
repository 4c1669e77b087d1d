#include "engine/show/file/show_warnings.h"

static bool look_follows_music(const look_t *look)
{
    bool follows = false;
    for (size_t i = 0; i < LOOK_CURVE_COUNT; i++) {
        follows |= look->curves[i].kind == CURVE_MUSIC;
    }
    return follows;
}

static bool layer_follows_music(const layer_t *layer)
{
    bool follows = look_follows_music(&layer->look);
    for (size_t i = 0; i < layer->params.count; i++) {
        follows |= layer->params.items[i].curve.kind == CURVE_MUSIC;
    }
    return follows;
}

static void warn_of_item(const show_t *show, const item_t *item, const reporter_t *reporter)
{
    const char *label = item_label(show, item);
    bool follows_music = look_follows_music(&item->look);
    for (size_t i = 0; i < item->layer_count; i++) {
        const layer_t *layer = item_layer(show, item, i);
        follows_music |= layer_follows_music(layer);
        if (layer->start_us >= item->timing.duration_us) {
            report(reporter, "%s:%d: warning: this starts at %g s, but the item %s lasts %g s",
                   show->path, layer->line, seconds_of(layer->start_us), label,
                   seconds_of(item->timing.duration_us));
        }
        const float scale = look_largest_scale(&layer->look) * look_largest_scale(&item->look);
        if (scale < (float)APPEARANCE_MIN_SCALE) {
            report(reporter,
                   "%s:%d: warning: in the item %s its scale comes to %g, and nothing is "
                   "drawn below %g",
                   show->path, layer->line, label, scale, APPEARANCE_MIN_SCALE);
        }
    }
    if (follows_music && !item->soundtrack.path && !show->soundtrack.path) {
        report(reporter, "%s:%d: warning: the item %s moves with the music, but has no soundtrack",
               show->path, item->line, label);
    }
}

void show_warn(const show_t *show, const reporter_t *reporter)
{
    for (size_t index = 0; index < show->layer_count; index++) {
        const layer_t *layer = &show->layers[index];
        if (!layer->is_used) {
            report(reporter, "%s:%d: warning: no item has %s among its layers", show->path,
                   layer->line, layer->name);
        }
    }
    for (size_t i = 0; i < show->item_count; i++) {
        warn_of_item(show, &show->items[i], reporter);
    }
}
