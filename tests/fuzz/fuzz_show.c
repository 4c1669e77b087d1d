// Show files. Whatever is accepted must be safe to play.
#include <assert.h>
#include <stdlib.h>

#include "engine/show/playlist.h"

static void play(const show_t *show)
{
    static const atomic_bool NONE_BROKEN[SHOW_MAX_ITEMS];
    playlist_t playlist = { show->items, show->item_count, .broken = NONE_BROKEN };
    for (size_t i = 0; i < show->item_count; i++) {
        const item_t *item = &show->items[i];
        assert(!!item->file + !!item->text + !!item->game.game == 1);
        assert(point_is_finite(item->appearance.position) && item->appearance.brightness <= 1);
        playlist_advance(&playlist, US_PER_S / 3, false);
        assert(playlist_presence(&playlist) >= 0 && playlist_presence(&playlist) <= 1);
    }
    assert(playlist_length_us(show) >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct {
        show_t show;
        line_errors_t errors;
    } *reading = calloc(1, sizeof *reading);
    if (reading) {
        show_parse(&reading->show, "art/show.ini", (bytes_t){ (const char *)data, size },
                   &reading->errors);
        if (reading->errors.count == 0) {
            play(&reading->show);
        }
        show_free(&reading->show);
    }
    free(reading);
    return 0;
}
