#include "engine/show/item_picture.h"

#include "engine/show/scroll.h"
#include "engine/show/show_films.h"
#include "vector/affine.h"

float layer_presence(const layer_t *layer, const turn_t *turn, bool *is_on)
{
    const timing_t *timing = &layer->timing;
    const int64_t time_us = turn->elapsed_us - layer->start_us;
    int64_t left_us = timing->duration_us - time_us;
    if (layer->start_us + timing->duration_us >= turn->item->timing.duration_us) {
        const bool is_held = turn->ends_us != turn->item->timing.duration_us;
        const bool fades = timing->fade_out_us > 0 && !is_held;
        left_us = fades ? turn->item->timing.duration_us - turn->elapsed_us : FOREVER_US;
    }
    *is_on = time_us >= 0 && left_us > 0;
    return fminf(share_done(time_us, timing->fade_in_us), share_done(left_us, timing->fade_out_us));
}

static bool is_playing(const loaded_show_t *loaded, const turn_t *turn, size_t index)
{
    bool is_on;
    layer_presence(&loaded->show.layers[index], turn, &is_on);
    // A drawing that is all of its item plays out its turn as it last loaded.
    const bool is_left_out = loaded->drawings.broken[index] && turn->item->layer_count > 1;
    return is_on && !is_left_out;
}

static int claim_to_input(const layer_player_t *player)
{
    if (!player || (!player->content.game.game && !player->content.script)) {
        return 0;
    }
    return player->content.game.game ? 3 : 1 + player->reads_buttons;
}

layer_player_t *item_picture_input_taker(const loaded_show_t *loaded, const turn_t *turn)
{
    layer_player_t *taker = NULL;
    for (size_t i = 0; turn->item && i < turn->item->layer_count; i++) {
        const size_t index = turn->item->layers[i].index;
        layer_player_t *player = loaded->players[index];
        if (claim_to_input(player) > claim_to_input(taker) && is_playing(loaded, turn, index)) {
            taker = player;
        }
    }
    return taker;
}

static void hand_over_params(const scene_t *scene, const layer_t *layer, int64_t time_us,
                             layer_player_t *player)
{
    const curve_moment_t moment = { time_us, layer->look.ease, &scene->music };
    params_t params = { 0 };
    moving_params_at(&layer->params, &moment, &params);
    steering_params(scene->steering, layer->name, &layer->content.script_options.params, &params);
    remote_params_set(&player->params, &params);
    remote_params_set_levels(&player->params, &scene->music);
}

static bool draw_content(const scene_t *scene, const item_view_t *view, size_t index,
                         int64_t time_us, problem_t *problem)
{
    loaded_show_t *loaded = scene->loaded;
    const layer_t *layer = &loaded->show.layers[index];
    layer_player_t *player = loaded->players[index];
    const steered_t *steered = steering_find_layer(scene->steering, layer->name);
    if (layer->content.text && steered && steered->has_text) {
        if (steered->text) {
            display_list_append(&scene->scratch->list, steered->text->animation.frames);
        }
        return true;
    }
    if (!player) {
        return show_drawings_draw(&loaded->drawings, index, seconds_of(time_us), scene->scratch,
                                  problem);
    }
    const layer_time_t time = { view->turn.number, view->turn.pass, time_us, scene->step_us };
    if (player->film) {
        show_films_start(loaded, index, time);
    }
    if (content_script(&layer->content)) {
        hand_over_params(scene, layer, time_us, player);
    }
    player->buttons = view->gets_input ? scene->buttons : NULL;
    player->takes_input = player == item_picture_input_taker(loaded, &view->turn);
    const bool drew = layer_player_draw(player, time, scene->scratch, problem);
    player->buttons = NULL;
    return drew;
}

static appearance_t appearance_of_item(const scene_t *scene, const turn_t *turn)
{
    return steering_over(scene->steering,
                         look_at(&turn->item->look, turn->elapsed_us, &scene->music));
}

// What is meant to cross an edge is cut off there, so that a check finds only what is lost.
static void clip_if_leaving(const scene_t *scene, const look_t *look, int64_t time_us,
                            display_list_t *list)
{
    if (look->curves[LOOK_POSITION].count > 1) {
        const box_t edges = look_crossed_edges(look, time_us, scene->canvas);
        display_list_clip(list, edges.low, edges.high);
    }
}

// Returns where it has put it.
static transform_t place_layer(const scene_t *scene, const item_view_t *view, const layer_t *layer,
                               display_list_t *list)
{
    const int64_t time_us = view->turn.elapsed_us - layer->start_us;
    bool is_on;
    float presence = layer_presence(layer, &view->turn, &is_on);
    appearance_t appearance = look_at(&layer->look, time_us, &scene->music);
    if (layer->is_item) {
        presence = fminf(presence, view->presence);
    }
    int64_t scrolled_us = time_us;
    steered_t *steered = steering_find_layer(scene->steering, layer->name);
    if (steered) {
        const double now_s = scene->steering->now_s;
        const appearance_t sent = steered_look_appearance(&steered->look, now_s);
        appearance = appearance_combine(appearance, &sent);
        presence *= steered_look_presence(&steered->look, now_s);
        scrolled_us = steered_scroll_time_us(steered, view->turn.number, time_us);
    }
    if (layer->is_item) {
        appearance = steering_over(scene->steering, appearance);
    } else if (appearance.scale * appearance_of_item(scene, &view->turn).scale <
               (float)APPEARANCE_MIN_SCALE) {
        presence = 0;
    }
    if (layer->scroll_per_s != 0) {
        scroll_list(list, layer, scrolled_us, scene->canvas, &appearance);
    }
    fade_style_t style = layer->timing.fade_style;
    if (style == FADE_AUTO) {
        style = view->turn.item->timing.fade_style;
    }
    appearance_apply(list, appearance, (fade_t){ style, presence, scene->rigs_dim });
    if (layer->scroll_per_s != 0) {
        const box_t edges = scroll_crossed_edges(scene->canvas, &appearance);
        display_list_clip(list, edges.low, edges.high);
    }
    clip_if_leaving(scene, &layer->look, time_us, list);
    return appearance_placing(&appearance);
}

static void add_layer(picture_t *picture, picture_t *layer, item_layer_t place)
{
    for (size_t i = 0; i < layer->list.count; i++) {
        layer->list.segments[i].pen.tier = place.tier;
        layer->list.segments[i].pen.layer = (uint8_t)place.index;
    }
    display_list_append(&picture->list, &layer->list);
    reduction_add(&picture->reduction, &layer->reduction);
}

static void record_layer(layer_record_t *record, const item_view_t *view, const layer_t *layer,
                         const picture_t *own)
{
    bool is_on;
    record->segments = own->list.count;
    record->presence = fminf(view->presence, layer_presence(layer, &view->turn, &is_on));
    record->reduction = own->reduction;
    record->bounds = box_empty();
    for (size_t i = 0; i < own->list.count; i++) {
        box_include(&record->bounds, own->list.segments[i].from);
        box_include(&record->bounds, own->list.segments[i].to);
    }
}

static bool draw_layer(const scene_t *scene, const item_view_t *view, item_layer_t place,
                       picture_t *picture, problem_t *problem)
{
    loaded_show_t *loaded = scene->loaded;
    const layer_t *layer = &loaded->show.layers[place.index];
    layer_record_t *record = loaded->records ? &loaded->records[place.index] : NULL;
    if (record && record->error.text[0]) {
        return true;
    }
    picture_t *own = scene->scratch;
    picture_clear(own);
    const bool drew =
        draw_content(scene, view, place.index, view->turn.elapsed_us - layer->start_us, problem);
    if (!drew && record) {
        problem_set(&record->error, "%s (%.2f s into its item)", problem->text,
                    seconds_of(view->turn.elapsed_us));
        return true;
    }
    if (!drew && !scene->live) {
        return false;
    }
    if (!drew || own->error) {
        report(&loaded->drawings.desc.news, "%s:%d: %s%s", loaded->show.path, layer->line,
               drew ? "skipped for now, since its script has failed" : "skipped: ",
               drew ? "" : problem->text);
        loaded->drawings.broken[place.index] = true;
        return true;
    }
    const transform_t placing = place_layer(scene, view, layer, &own->list);
    const layer_player_t *player = loaded->players[place.index];
    if (player && player->takes_input) {
        picture->touch = own->touch;
        picture->keyboard = own->keyboard;
        picture->game_placing = placing;
    }
    if (record) {
        record_layer(record, view, layer, own);
    }
    add_layer(picture, own, place);
    return true;
}

bool item_picture_draw(const scene_t *scene, const item_view_t *view, picture_t *picture,
                       problem_t *problem)
{
    const item_t *item = view->turn.item;
    for (size_t i = 0; i < item->layer_count; i++) {
        if (is_playing(scene->loaded, &view->turn, item->layers[i].index) &&
            !draw_layer(scene, view, item->layers[i], picture, problem)) {
            return false;
        }
    }
    if (!item->layer_names) {
        return true;
    }
    const appearance_t whole = appearance_of_item(scene, &view->turn);
    const transform_t placing = appearance_placing(&whole);
    picture->game_placing = affine_compose(&placing, picture->game_placing);
    appearance_apply(&picture->list, whole,
                     (fade_t){ item->timing.fade_style, view->presence, scene->rigs_dim });
    clip_if_leaving(scene, &item->look, view->turn.elapsed_us, &picture->list);
    return true;
}
