#include "engine/show/remote/steered_piece.h"

#include "engine/show/file/show_values.h"

static tick_input_t next_input(void *context)
{
    return show_buttons_next(context);
}

static void follow_remote(steered_piece_t *self)
{
    const steering_t *steering = &self->steering;
    if (steering->events.pause != PAUSE_AS_IT_IS) {
        self->paused = steering->events.pause == PAUSE_ON;
    }
    show_buttons_take_remote(&self->buttons, steering->settings.held, steering->events.pressed);
    params_t params = { 0 };
    steering_params(steering, "", &self->script.params, &params);
    remote_params_set(&self->params, &params);
}

// As in a show, a piece that is paused is drawn again at the same time.
static bool draw_piece(steered_piece_t *self, double step_s, picture_t *picture, problem_t *problem)
{
    self->played_s += self->paused ? 0 : step_s;
    if (!self->piece.ops->draw(self->piece.self, self->played_s, picture, problem)) {
        return false;
    }
    const fade_t whole = { FADE_DIM, 1, rig_blanks(self->context.rig) };
    appearance_apply(&picture->list, steering_over(&self->steering, APPEARANCE_PLAIN), whole);
    return true;
}

static void end_refresh(steered_piece_t *self)
{
    const artwork_request_t *request = &self->artwork->request;
    const double length_s = self->piece.length_s;
    transport_place_t place = { .item = 1,
                                .item_count = 1,
                                .time_s = self->played_s,
                                .length_s = length_s,
                                .item_time_s = self->played_s,
                                .paused = self->paused,
                                .blackout = self->steering.settings.blackout };
    if (length_s > 0) {
        place.time_s = fmod(self->played_s, length_s);
    }
    const char *kind = request->text ? "text" : "stream";
    snprintf(place.name, sizeof place.name, "%s", request->name ? request->name : kind);
    steering_end(&self->steering, &place, self->context.outputs);
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    steered_piece_t *self = source;
    steering_t *steering = &self->steering;
    const double step_s = time_s - steering->now_s;
    steering_begin(steering, time_s, self->context.rig, self->artwork->request.timeout_s);
    follow_remote(self);
    if (!steering_has_frame(steering) && !draw_piece(self, step_s, picture, problem)) {
        return false;
    }
    steering_draw(steering, rig_blanks(self->context.rig), &picture->list);
    picture->repeat = false;
    end_refresh(self);
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    steered_piece_t *self = source;
    steering_free(&self->steering);
    log_close(&self->log);
    return !self->piece.ops || self->piece.ops->close(self->piece.self, keep, problem);
}

static bool start_listening(steered_piece_t *self, problem_t *problem)
{
    if (!log_open(&self->log, self->context.reporter, problem)) {
        return false;
    }
    const artwork_t *artwork = self->artwork;
    osc_names_t names = { .takes_input = artwork->kind == ARTWORK_SCRIPT };
    if (artwork->request.text) {
        names.style = artwork->request.style;
    }
    steering_init(&self->steering, self->log.news);
    return steering_listen(&self->steering, self->address, names, self->context.rig, problem);
}

static bool open_source(source_t *source, void *argument, const source_context_t *context,
                        problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    steered_piece_t *self = argument;
    self->context = *context;
    self->buttons.pads = context->input;
    self->context.input = (input_feed_t){ next_input, &self->buttons };
    if (!self->piece_desc.open(&self->piece, self->piece_desc.argument, &self->context, problem)) {
        return false;
    }
    if (!start_listening(self, problem)) {
        problem_t nothing_is_saved;
        close_source(self, false, &nothing_is_saved);
        return false;
    }
    *source = self->piece;
    source->ops = &OPS;
    source->self = self;
    return true;
}

result_t steered_piece_describe(steered_piece_t *self, artwork_t *artwork, const char *address,
                                engine_desc_t *desc, problem_t *problem)
{
    osc_address_t osc;
    if (!osc_address_parse(address, &osc, problem)) {
        return REFUSE(problem, "--osc: %s", problem->text);
    }
    if (!osc.on) {
        return RESULT_OK;
    }
    if (artwork_is_ready_made(artwork)) {
        return REFUSE(problem, "--osc cannot steer or black out X-Y audio or --raw points, which "
                               "are played as they are");
    }
    if (!engine_desc_is_live(desc)) {
        report(&desc->reporter, OSC_IS_OFF_TEXT);
        return RESULT_OK;
    }
    self->artwork = artwork;
    self->address = osc.address;
    self->piece_desc = desc->source;
    self->params.lock = (mutex_t)MUTEX_INITIALIZER;
    self->script = *artwork->request.script;
    self->script.remote = &self->params;
    artwork->request.script = &self->script;
    desc->source.open = open_source;
    desc->source.argument = self;
    return RESULT_OK;
}
