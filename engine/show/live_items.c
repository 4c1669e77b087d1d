#include "engine/show/live_items.h"

#include <string.h>

#include "base/wall_clock.h"
#include "engine/sources/script_source.h"
#include "engine/sources/stream_source.h"

static const int64_t LEAST_RETRY_US = US_PER_S, MOST_RETRY_US = (int64_t)60 * US_PER_S;

// Only a fresh press counts, so that a button that is stuck cannot keep calling. Nor does Back,
// which is how a visitor leaves.
static tick_input_t next_input(void *context)
{
    live_items_t *self = context;
    tick_input_t input = input_feed_next(&self->pads);
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        input.buttons[player] |= self->held[player] | self->tapped[player];
        self->tapped[player] = 0;
        self->pressed[player] |=
            (uint8_t)(input.buttons[player] & ~self->last.buttons[player] & ~BUTTON_BACK);
    }
    self->last = input;
    return input;
}

static live_item_t *find_listener(live_items_t *self, size_t index)
{
    const stream_port_t *port = &self->show->items[index].port;
    for (size_t i = 0; i < index && port->address.port != 0; i++) {
        const item_t *other = &self->show->items[i];
        if (other->listens && other->port.format == port->format &&
            memcmp(&other->port.address, &port->address, sizeof port->address) == 0) {
            return &self->items[i];
        }
    }
    return NULL;
}

static bool open_stream(live_items_t *self, size_t index, problem_t *problem)
{
    const show_t *show = self->show;
    const item_t *item = &show->items[index];
    if (!self->context.live) {
        report(&self->context.reporter,
               "%s:%d: a stream is dark in a run into files; it needs a window or a device",
               show->path, item->line);
        return true;
    }
    self->items[index].shares = find_listener(self, index);
    if (self->items[index].shares) {
        return true;
    }
    const stream_source_desc_t desc = { .port = &item->port,
                                        .timeout_s = (double)show->frame_timeout_us / US_PER_S,
                                        .timeout_name = "frame_timeout" };
    return stream_source_open(&self->items[index].source, &desc, &self->context, problem);
}

static bool draw_now(live_item_t *live, picture_t *picture, problem_t *problem)
{
    const double time_s = (double)live->played_us / US_PER_S;
    if (!live->source.ops->draw(live->source.self, time_s, picture, problem)) {
        return false;
    }
    live->has_error = picture->error != NULL;
    live->has_visitor = picture->has_visitor;
    live->reads_buttons = picture->touch.kind != TOUCH_POINTER;
    return true;
}

static bool draw_unseen(live_items_t *self, size_t index, problem_t *problem)
{
    picture_clear(&self->unseen);
    return draw_now(&self->items[index], &self->unseen, problem);
}

static bool open_item(live_items_t *self, size_t index, uint64_t seed, problem_t *problem)
{
    const item_t *item = &self->show->items[index];
    live_item_t *live = &self->items[index];
    const int64_t idle_us = self->show->idle_us;
    const double idle_s = idle_us ? (double)idle_us / US_PER_S : GAME_USUAL_IDLE_S;
    script_options_t options = item->script_options;
    options.remote = &self->params;
    options.restarts = &live->restarts;
    if (item->listens) {
        return open_stream(self, index, problem);
    }
    if (item->script) {
        const script_desc_t desc = { item->script, seed, &options, idle_s };
        return script_source_open(&live->source, &desc, &self->context, problem);
    }
    if (!item->game.game) {
        return true;
    }
    game_desc_t desc = item->game;
    desc.seed = seed;
    desc.drop_in = true;
    desc.idle_s = idle_s;
    desc.script = &options;
    return game_source_open(&live->source, &desc, &self->context, problem);
}

bool live_items_open(live_items_t *self, const show_t *show, const source_context_t *context,
                     problem_t *problem)
{
    self->show = show;
    self->pads = context->input;
    self->params.lock = (mutex_t)MUTEX_INITIALIZER;
    self->context = *context;
    self->context.input = (input_feed_t){ next_input, self };
    self->context.one_pass = false;
    // Files must come out the same each time, but an installation wants new games each day.
    uint64_t seed = 1;
    if (context->live) {
        seed = (uint64_t)wall_clock_now();
    }
    for (size_t i = 0; i < show->item_count; i++) {
        bool opened = open_item(self, i, seed + i, problem);
        // Its first picture starts a script, so that a mistake is told now and not at its turn.
        if (opened && item_script(&show->items[i])) {
            opened = draw_unseen(self, i, problem);
        }
        if (!opened) {
            return FAIL(problem, "%s:%d: %s", show->path, show->items[i].line, problem->text);
        }
    }
    return true;
}

void live_items_close(live_items_t *self)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        source_t *source = &self->items[i].source;
        problem_t nothing_is_saved;
        if (source->ops) {
            source->ops->close(source->self, false, &nothing_is_saved);
        }
        *source = (source_t){ 0 };
    }
    display_list_free(&self->unseen.list);
}

void live_items_take_remote(live_items_t *self, const remote_t *remote)
{
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        self->held[player] = remote->settings.held[player];
        self->tapped[player] |= remote->events.pressed[player];
    }
    if (remote->events.new_params) {
        mutex_lock(&self->params.lock);
        self->params.params = remote->settings.params;
        self->params.changes++;
        mutex_unlock(&self->params.lock);
    }
}

bool live_items_button_pressed(live_items_t *self, const item_t *item)
{
    // A script takes the input itself.
    const live_item_t *script =
        item && item->script ? &self->items[item - self->show->items] : NULL;
    if (!script) {
        next_input(self);
    }
    const bool pressed = self->pressed[0] || self->pressed[1];
    const bool is_for_script = script && script->reads_buttons;
    if (!script) {
        memcpy(self->tapped, self->pressed, sizeof self->tapped);
    }
    memset(self->pressed, 0, sizeof self->pressed);
    return pressed && !is_for_script;
}

bool live_items_has_visitor(const live_items_t *self, size_t item)
{
    return self->items[item].has_visitor;
}

bool live_items_draw(live_items_t *self, size_t item, uint64_t turn, int64_t step_us,
                     picture_t *picture, problem_t *problem)
{
    live_item_t *live = self->items[item].shares ? self->items[item].shares : &self->items[item];
    if (!live->source.ops) {
        return true;
    }
    if (live->playlist_turn != turn && live->playlist_turn > 0 && self->show->items[item].script) {
        live->restarts++;
    }
    live->playlist_turn = turn;
    live->played_us += step_us;
    const bool drew = draw_now(live, picture, problem);
    if (self->show->items[item].game.game) {
        memset(self->pressed, 0, sizeof self->pressed);
    }
    return drew;
}

bool live_items_is_mended(live_items_t *self, size_t item, int64_t now_us)
{
    live_item_t *live = &self->items[item];
    const bool has_new_params = live->failed_changes != self->params.changes;
    const bool is_due =
        now_us >= live->failed_us + (has_new_params ? LEAST_RETRY_US : MOST_RETRY_US);
    if (!live->has_error || is_due) {
        live->failed_us = now_us;
        live->failed_changes = self->params.changes;
    }
    if (!live->has_error) {
        return false;
    }
    live->restarts += is_due;
    problem_t stays_broken;
    return draw_unseen(self, item, &stays_broken) && !live->has_error;
}
