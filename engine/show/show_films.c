#include "engine/show/show_films.h"

bool show_films_open(show_films_t *films, const show_drawings_t *drawings,
                     const source_context_t *context, problem_t *problem)
{
    films->drawings = drawings;
    for (size_t i = 0; i < drawings->show->item_count; i++) {
        const item_t *item = &drawings->show->items[i];
        if (show_drawings_film(drawings, i).fps == 0) {
            continue;
        }
        const film_player_desc_t desc = { .path = item->file,
                                          .mode = item->style.trace,
                                          .fps = item->fps };
        films->items[i].player = film_player_open(&desc, context, problem);
        if (!films->items[i].player) {
            return false;
        }
    }
    return true;
}

void show_films_close(show_films_t *films)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        film_player_close(films->items[i].player);
        films->items[i] = (show_film_t){ 0 };
    }
}

static void follow(show_films_t *films, size_t index, const playlist_t *playlist,
                   const item_t *next)
{
    show_film_t *film = &films->items[index];
    const item_t *item = &playlist->items[index];
    const bool is_on = item == playlist->current;
    if (!is_on && item != next) {
        if (film->state != FILM_RESTS) {
            film_player_rest(film->player);
        }
        film->state = FILM_RESTS;
        return;
    }
    const drawing_t *version = file_watch_content(films->drawings->files, index);
    const bool goes_on = is_on && film->state == FILM_PLAYS && film->turn == playlist->turns;
    if (version != film->version || !(goes_on || film->state == FILM_IS_CUED)) {
        const double start_s = goes_on ? (double)playlist->elapsed_us / US_PER_S : 0;
        film_player_cue(film->player, version->film, start_s);
    }
    film->state = is_on ? FILM_PLAYS : FILM_IS_CUED;
    film->turn = playlist->turns;
    film->version = version;
}

void show_films_follow(show_films_t *films, const playlist_t *playlist)
{
    const item_t *next = playlist->current ? playlist_next(playlist) : NULL;
    for (size_t i = 0; i < playlist->count; i++) {
        if (films->items[i].player) {
            follow(films, i, playlist, next);
        }
    }
}
