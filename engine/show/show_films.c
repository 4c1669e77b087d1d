#include "engine/show/show_films.h"

static void cue(layer_player_t *player, const drawing_t *version)
{
    film_player_cue(player->film, version->film, 0);
    player->film_state = FILM_IS_CUED;
    player->film_version = version;
}

static void follow(loaded_show_t *loaded, size_t layer, const playlist_t *playlist,
                   const item_t *next)
{
    layer_player_t *player = loaded->players[layer];
    const bool is_leaving = playlist->current.item && playlist_takeover(playlist) < 1 &&
                            item_has_layer(playlist->previous.item, layer);
    const bool is_on = item_has_layer(playlist->current.item, layer);
    const bool plays = player->film_state == FILM_PLAYS;
    if (plays && (is_on || is_leaving)) {
        return;
    }
    const drawing_t *version = file_watch_content(loaded->drawings.files, layer);
    if (is_on || item_has_layer(next, layer)) {
        if (player->film_state != FILM_IS_CUED || player->film_version != version) {
            cue(player, version);
        }
    } else if (player->film_state != FILM_RESTS) {
        film_player_rest(player->film);
        player->film_state = FILM_RESTS;
    }
}

void show_films_follow(loaded_show_t *loaded, const playlist_t *playlist)
{
    const item_t *next = playlist->current.item ? playlist_next(playlist) : NULL;
    for (size_t i = 0; loaded->has_film && i < loaded->show.layer_count; i++) {
        if (loaded->players[i] && loaded->players[i]->film) {
            follow(loaded, i, playlist, next);
        }
    }
}

void show_films_start(loaded_show_t *loaded, size_t layer, layer_time_t time)
{
    layer_player_t *player = loaded->players[layer];
    const drawing_t *version = file_watch_content(loaded->drawings.files, layer);
    const bool goes_on = player->film_state == FILM_PLAYS && time.turn == player->shown.turn;
    if (version != player->film_version || !(goes_on || player->film_state == FILM_IS_CUED)) {
        cue(player, version);
    }
    player->film_state = FILM_PLAYS;
}
