#include "engine/show/show_picture.h"

// Safely within a film's last frame or so.
static const int64_t BEFORE_FILM_ENDS_US = US_PER_S / 50;

// A game, a script or a film cannot be at two points of its time at once.
static bool can_be_drawn(const loaded_show_t *loaded, const playlist_t *playlist)
{
    const item_t *leaving = playlist->previous.item, *coming = playlist->current.item;
    if (!leaving) {
        return false;
    }
    for (size_t i = 0; i < leaving->layer_count; i++) {
        const size_t index = leaving->layers[i].index;
        const layer_player_t *player = loaded->players[index];
        if (player && !player->content.listens && item_has_layer(coming, index)) {
            return false;
        }
    }
    return true;
}

static bool draw_leaving(show_picture_t *self, const scene_t *scene, const playlist_t *playlist,
                         float presence, problem_t *problem)
{
    picture_t *leaving = &self->leaving;
    picture_clear(leaving);
    if (can_be_drawn(scene->loaded, playlist)) {
        item_view_t view = { .turn = playlist->previous, .presence = presence };
        const int64_t duration_us = view.turn.item->timing.duration_us;
        if (!view.turn.item->ends_with_film || view.turn.elapsed_us < duration_us) {
            return item_picture_draw(scene, &view, leaving, problem);
        }
        // The film would start again, so its last picture stays. After a seek that has to be found.
        if (self->parted.count == 0) {
            scene_t still = *scene;
            still.step_us = 0;
            view.turn.elapsed_us = us_max(duration_us - BEFORE_FILM_ENDS_US, 0);
            return item_picture_draw(&still, &view, leaving, problem);
        }
    }
    display_list_append(&leaving->list, &self->parted);
    const fade_t fade = { FADE_AUTO, presence, scene->rigs_dim };
    appearance_apply(&leaving->list, APPEARANCE_PLAIN, fade);
    return true;
}

static bool draw_takeover(show_picture_t *self, const scene_t *scene, const playlist_t *playlist,
                          item_view_t view, picture_t *picture, problem_t *problem)
{
    const float share = playlist_takeover(playlist), presence = view.presence;
    const bool morphs = playlist->current.item->transition.morphs;
    view.presence = morphs ? presence : fminf(presence, share);
    picture_clear(&self->coming);
    if (!draw_leaving(self, scene, playlist, morphs ? presence : 1 - share, problem) ||
        !item_picture_draw(scene, &view, &self->coming, problem)) {
        return false;
    }
    picture->touch = self->coming.touch;
    picture->keyboard = self->coming.keyboard;
    picture->game_placing = self->coming.game_placing;
    picture->reduction = self->coming.reduction;
    if (!morphs) {
        display_list_append(&picture->list, &self->leaving.list);
        display_list_append(&picture->list, &self->coming.list);
        return true;
    }
    const float eased = (float)ease_apply(EASE_SMOOTH, share);
    if (!morph_lists(&self->morpher, &self->leaving.list, &self->coming.list, eased,
                     &picture->list)) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static void notice_new_turn(show_picture_t *self, uint64_t turn)
{
    if (turn != self->last_turn) {
        const display_list_t older = self->parted;
        self->parted = self->last;
        self->last = older;
        self->last_turn = turn;
        morpher_reset(&self->morpher);
    }
}

bool show_picture_draw(show_picture_t *self, scene_t scene, const playlist_t *playlist,
                       bool has_visitor, picture_t *picture, problem_t *problem)
{
    scene.scratch = &self->layer;
    notice_new_turn(self, playlist->current.number);
    const item_view_t view = { .turn = playlist->current,
                               .presence = has_visitor ? 1 : playlist_presence(playlist),
                               .gets_input = true };
    bool drew;
    if (has_visitor || playlist_takeover(playlist) == 1) {
        drew = item_picture_draw(&scene, &view, picture, problem);
    } else {
        drew = draw_takeover(self, &scene, playlist, view, picture, problem);
    }
    display_list_clear(&self->last);
    display_list_append(&self->last, &picture->list);
    if (drew && picture->list.overflowed) {
        return FAIL(problem,
                    "the layers have more than %d segments together, or memory has run out",
                    DISPLAY_LIST_MAX_SEGMENTS);
    }
    return drew;
}

void show_picture_forget(show_picture_t *self)
{
    display_list_clear(&self->last);
}

void show_picture_free(show_picture_t *self)
{
    display_list_free(&self->layer.list);
    display_list_free(&self->leaving.list);
    display_list_free(&self->coming.list);
    display_list_free(&self->last);
    display_list_free(&self->parted);
    morpher_free(&self->morpher);
}
