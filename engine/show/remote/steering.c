#include "engine/show/remote/steering.h"

#include <stdlib.h>

#include "base/letter_case.h"

static const double LASER_FRAME_TIMEOUT_S = 1;

void steering_init(steering_t *steering, reporter_t reporter)
{
    *steering = (steering_t){ .reporter = reporter, .whole.look = steered_look_plain() };
}

bool steering_listen(steering_t *steering, ip_address_t address, osc_names_t names,
                     const rig_t *rig, problem_t *problem)
{
    steering->listener = osc_listener_open(address, names, rig, steering->reporter, problem);
    return steering->listener != NULL;
}

static void free_steered(steered_t *steered)
{
    steered_params_free(&steered->params);
    remote_text_free(steered->text);
}

void steering_free(steering_t *steering)
{
    osc_listener_close(steering->listener);
    free_steered(&steering->whole);
    for (size_t i = 0; i < steering->layer_count; i++) {
        free_steered(&steering->layers[i]);
    }
    free(steering->layers);
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        display_list_free(&steering->pictures[i].list);
    }
    display_list_free(&steering->scratch);
    *steering = (steering_t){ 0 };
}

steered_t *steering_find_layer(const steering_t *steering, const char *name)
{
    for (size_t i = 0; i < steering->layer_count; i++) {
        if (same_word(steering->layers[i].name, name)) {
            return &steering->layers[i];
        }
    }
    return NULL;
}

// NULL if there is no room for another layer.
static steered_t *target_of(steering_t *self, const remote_change_t *change)
{
    if (!change->layer[0]) {
        return &self->whole;
    }
    steered_t *layer = steering_find_layer(self, change->layer);
    if (layer || self->layer_count == SHOW_MAX_LAYERS ||
        !ARRAY_RESERVE(self->layers, self->layer_capacity, self->layer_count + 1)) {
        return layer;
    }
    layer = &self->layers[self->layer_count++];
    *layer = (steered_t){ .look = steered_look_plain() };
    snprintf(layer->name, sizeof layer->name, "%s", change->layer);
    return layer;
}

static void set_text(steered_t *layer, bool has_text, drawing_t *text)
{
    remote_text_free(layer->text);
    layer->is_text_new |= has_text || layer->has_text;
    layer->has_text = has_text;
    layer->text = text;
}

static void reset(steered_t *steered, double now_s, double glide_s)
{
    steered_look_reset(&steered->look, now_s, glide_s);
    steered_params_restore(&steered->params, NULL, now_s, glide_s);
    set_text(steered, false, NULL);
}

static void make_change(steering_t *self, steered_t *target, const remote_change_t *change)
{
    const double now_s = self->now_s, glide_s = change->glide_s;
    problem_t problem;
    switch (change->kind) {
    case CHANGE_VALUES:
        for (size_t i = 0; i < change->count; i++) {
            steered_look_set(&target->look, (remote_value_t)(change->first + i), change->values[i],
                             now_s, glide_s);
        }
        break;
    case CHANGE_OWN_COLOURS:
        steered_look_restore_colours(&target->look, now_s, glide_s);
        break;
    case CHANGE_PARAM:
        if (!steered_params_set(&target->params, &change->param, now_s, glide_s, &problem)) {
            report(&self->reporter, "OSC: %s is left out: %s", change->param.name, problem.text);
        }
        break;
    case CHANGE_OWN_PARAM:
        steered_params_restore(&target->params, change->param.name, now_s, glide_s);
        break;
    case CHANGE_TEXT:
    case CHANGE_OWN_TEXT:
        set_text(target, change->kind == CHANGE_TEXT, change->text);
        break;
    case CHANGE_RESET:
        reset(target, now_s, glide_s);
        for (size_t i = 0; target == &self->whole && i < self->layer_count; i++) {
            reset(&self->layers[i], now_s, glide_s);
        }
        break;
    }
}

void steering_obey(steering_t *steering, remote_t *remote)
{
    steering->settings = remote->settings;
    remote_add_events(&steering->events, &remote->events);
    remote->events = (remote_events_t){ 0 };
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        if (remote->pictures[i].sent != SENT_NOTHING) {
            steering->sent_s[i] = steering->now_s;
        }
        remote_picture_pass_on(&steering->pictures[i], &remote->pictures[i]);
    }
    for (size_t i = 0; i < remote->change_count; i++) {
        const remote_change_t *change = &remote->changes[i];
        steered_t *target = target_of(steering, change);
        if (target) {
            make_change(steering, target, change);
        } else {
            report(&steering->reporter, "OSC: there is no room for the values of %s",
                   change->layer);
            remote_text_free(change->text);
        }
    }
    remote->change_count = 0;
}

void steering_begin(steering_t *steering, double time_s, const rig_t *rig, double frame_timeout_s)
{
    const double usual_timeout_s = rig_traits(rig)->hazardous ? LASER_FRAME_TIMEOUT_S : INFINITY;
    steering->frame_timeout_s = frame_timeout_s > 0 ? frame_timeout_s : usual_timeout_s;
    steering->now_s = time_s;
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        const bool is_late = time_s >= steering->sent_s[i] + steering->frame_timeout_s;
        if (is_late && steering->pictures[i].sent == SENT_LINES) {
            steering->pictures[i].sent = SENT_END;
        }
    }
    remote_t *remote = steering->listener ? osc_listener_take(steering->listener) : NULL;
    if (remote) {
        steering_obey(steering, remote);
    }
}

appearance_t steering_over(const steering_t *steering, appearance_t own)
{
    const appearance_t sent = steered_look_appearance(&steering->whole.look, steering->now_s);
    return appearance_combine(own, &sent);
}

void steering_params(const steering_t *steering, const char *layer, const params_t *own,
                     params_t *sent)
{
    steered_params_apply(&steering->whole.params, steering->now_s, own, sent);
    const steered_t *steered = steering_find_layer(steering, layer);
    if (steered) {
        steered_params_apply(&steered->params, steering->now_s, own, sent);
    }
}

int64_t steered_scroll_time_us(steered_t *layer, uint64_t turn, int64_t time_us)
{
    if (layer->is_text_new) {
        layer->scroll_from_us = time_us;
    } else if (layer->scroll_turn != turn || time_us < layer->scroll_from_us) {
        layer->scroll_from_us = 0;
    }
    layer->is_text_new = false;
    layer->scroll_turn = turn;
    return time_us - layer->scroll_from_us;
}

static bool is_on(const remote_picture_t *picture)
{
    return picture->sent == SENT_LINES || picture->sent == SENT_WORDS;
}

bool steering_has_frame(const steering_t *steering)
{
    return is_on(&steering->pictures[PICTURE_FRAME]);
}

void steering_drop_pictures(steering_t *steering)
{
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        steering->pictures[i].sent = SENT_END;
    }
}

void steering_draw(steering_t *steering, bool rigs_dim, display_list_t *list)
{
    fade_t fade = { FADE_AUTO, 1, rigs_dim };
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        if (is_on(&steering->pictures[i])) {
            display_list_clear(&steering->scratch);
            display_list_append(&steering->scratch, &steering->pictures[i].list);
            appearance_apply(&steering->scratch, steering_over(steering, APPEARANCE_PLAIN), fade);
            display_list_append(list, &steering->scratch);
        }
    }
    fade.presence = steered_look_presence(&steering->whole.look, steering->now_s);
    if (steering->settings.blackout) {
        display_list_clear(list);
    } else if (fade.presence < 1) {
        appearance_apply(list, APPEARANCE_PLAIN, fade);
    }
}

void steering_end(steering_t *steering, const transport_place_t *place,
                  const output_status_t *outputs)
{
    steering->events = (remote_events_t){ 0 };
    if (steering->listener) {
        osc_listener_tell(steering->listener, place, outputs);
    }
}
