// Show files. Whatever is accepted must be safe to play.
#include <assert.h>
#include <stdlib.h>

#include "engine/show/file/show_file.h"
#include "engine/show/file/show_timing.h"
#include "engine/show/playlist.h"

static void check_look(const look_t *look, int64_t time_us)
{
    const appearance_t appearance = look_at(look, time_us, &(music_levels_t){ .level = 0.5f });
    assert(point_is_finite(appearance.position) && isfinite(appearance.rotation_deg));
    assert(appearance.brightness <= 1 && appearance.reveal <= 1);
}

static void play(show_t *show)
{
    static const atomic_bool NONE_BROKEN[SHOW_MAX_LAYERS];
    static const int64_t NO_FILMS[SHOW_MAX_LAYERS];
    show_settle_timing(show, NO_FILMS);
    playlist_t playlist = { show, .broken = NONE_BROKEN };
    for (size_t i = 0; i < show->item_count; i++) {
        playlist_seek(&playlist, i, -US_PER_S);
        playlist_advance(&playlist, US_PER_S / 3, false);
        assert(playlist_presence(&playlist) >= 0 && playlist_presence(&playlist) <= 1);
        assert(playlist_takeover(&playlist) >= 0 && playlist_takeover(&playlist) <= 1);
        check_look(&show->items[i].look, playlist.current.elapsed_us);
    }
    for (size_t i = 0; i < show->layer_count; i++) {
        const content_t *content = &show->layers[i].content;
        const int kinds = !!content->file + !!content->text + !!content->script +
                          !!content->game.game + content->listens;
        assert(kinds == 1);
        check_look(&show->layers[i].look, (int64_t)i * US_PER_S / 3);
    }
    assert(show->length_us >= 0);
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
