#include "engine/show/layer_sound.h"

#include "engine/show/item_picture.h"

// One that has been drawn in this refresh, or else one that is about to start.
static bool film_is_heard(const layer_player_t *player, const turn_t *turn, int64_t time_us)
{
    if (time_us < 0) {
        return player->film_state == FILM_IS_CUED;
    }
    return player->film_state == FILM_PLAYS && player->shown.turn == turn->number &&
           player->shown.time_us == time_us;
}

static double film_left_s(const layer_t *layer, const turn_sound_t *heard)
{
    const item_t *item = heard->turn.item;
    const int64_t ends_us = layer->start_us + layer->timing.duration_us;
    const bool is_held = heard->turn.ends_us != item->timing.duration_us;
    if (ends_us >= item->timing.duration_us && (!item->ends_with_film || is_held)) {
        return heard->ends_in_s;
    }
    return seconds_of(us_min(ends_us, item->timing.duration_us) - heard->turn.elapsed_us);
}

static bool play_layer(const layer_t *layer, layer_player_t *player, const turn_sound_t *heard,
                       int64_t delay_us, problem_t *problem)
{
    const int64_t time_us = heard->turn.elapsed_us - layer->start_us;
    turn_t later = heard->turn;
    later.elapsed_us = us_max(later.elapsed_us + delay_us, layer->start_us);
    bool is_on;
    float presence = layer_presence(layer, &later, &is_on);
    if (!is_on && layer->timing.fade_out_us == 0) {
        presence = 1; // it is cut off where it ends
    }
    const float gain = heard->gain * presence * (float)layer->volume;
    player->params.faded = 1 - gain;
    if (!player->film || !film_is_heard(player, &heard->turn, time_us)) {
        return true;
    }
    return film_player_sound(player->film, seconds_of(time_us), gain, film_left_s(layer, heard),
                             problem);
}

bool layer_sounds_play(const loaded_show_t *loaded, const sound_moment_t *moment,
                       problem_t *problem)
{
    if (moment->is_paused) {
        return true;
    }
    const turn_sounds_t sounds = turn_sounds_at(moment);
    for (const turn_sound_t *t = sounds.turns; t < sounds.turns + TURN_SOUND_COUNT; t++) {
        const item_t *item = t->turn.item;
        for (size_t i = 0; item && i < item->layer_count; i++) {
            const size_t index = item->layers[i].index;
            layer_player_t *player = loaded->players[index];
            const bool is_wanted_sooner = t == &sounds.turns[TURN_NEXT] &&
                                          item_has_layer(moment->playlist->current.item, index);
            if (player && !is_wanted_sooner &&
                !play_layer(&loaded->show.layers[index], player, t, sounds.delay_us, problem)) {
                return false;
            }
        }
    }
    return true;
}
