#include "engine/sources/drawing_source.h"

#include <stdlib.h>

#include "engine/sources/drawing_loader.h"
#include "engine/sources/drawing_player.h"
#include "engine/sources/film_player.h"

enum { ONLY_FILE = 0 };

typedef struct {
    const source_context_t *context;
    file_watch_t *watch; // holds a file's drawing; NULL for a text
    drawing_t text;
    drawing_player_t player;
    film_player_t *film; // plays in its place if the file is a film
    model_scratch_t scratch;

    // A model stops spinning while the user holds it.
    tick_input_t last_input;
    double last_s, held_s;
} drawing_source_t;

static void report_change(void *context, const file_change_t *change)
{
    const drawing_source_t *self = context;
    const reporter_t *reporter = &self->context->reporter;
    const drawing_t *drawing = change->content;
    if (!drawing) {
        report(reporter, "%s; the old picture stays", change->problem->text);
        return;
    }
    report(reporter, "reloaded %s%s%s", change->path, drawing->remark.text[0] ? ": " : "",
           drawing->remark.text);
    findings_report(&drawing->findings, change->path, reporter);
}

// Returns whether there was a new version. A raw frame is played to its end first.
static bool take_new_version(drawing_source_t *self)
{
    if (!self->watch || self->player.raw_next > 0) {
        return false;
    }
    const bool is_new = file_watch_update(self->watch, ONLY_FILE);
    self->player.drawing = file_watch_content(self->watch, ONLY_FILE);
    return is_new;
}

static bool is_model(const drawing_source_t *self)
{
    return !self->film && self->player.drawing->animation.count == 0;
}

// Returns whether the user has turned the model.
static bool follow_drag(drawing_source_t *self, double time_s)
{
    const tick_input_t last = self->last_input, input = input_feed_next(&self->context->input);
    self->held_s += last.pointer_down ? time_s - self->last_s : 0;
    self->last_s = time_s;
    self->last_input = input;
    if (!last.pointer_down) {
        return false;
    }
    const point_t by = { (float)(input.pointer_x - last.pointer_x) / INPUT_AXIS_MAX,
                         (float)(input.pointer_y - last.pointer_y) / INPUT_AXIS_MAX };
    model_drag(&self->player.drawing->model, &self->player.pose, by);
    return point_length(by) > 0;
}

static bool draw_film(drawing_source_t *self, double time_s, picture_t *picture, problem_t *problem)
{
    if (!film_player_draw(self->film, time_s, picture, problem)) {
        return false;
    }
    return picture->ended || film_player_sound(self->film, time_s, 1, INFINITY, problem);
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    drawing_source_t *self = source;
    const bool reloaded = take_new_version(self);
    if (self->film && reloaded) {
        film_player_cue(self->film, self->player.drawing->film, time_s);
    }
    if (self->film) {
        return draw_film(self, time_s, picture, problem);
    }
    const bool dragged = is_model(self) && self->context->live && follow_drag(self, time_s);
    if (!drawing_player_draw(&self->player, fmax(0, time_s - self->held_s), picture, problem)) {
        return false;
    }
    if (reloaded || dragged) {
        picture->repeat = false;
    }
    return true;
}

static void destroy(drawing_source_t *self)
{
    film_player_close(self->film);
    file_watch_close(self->watch);
    drawing_free(&self->text);
    free(self->player.raw_samples);
    model_scratch_free(&self->scratch);
    free(self);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep;
    (void)problem;
    destroy(source);
    return true;
}

static bool load_file(drawing_source_t *self, const char *path, const drawing_options_t *options,
                      problem_t *problem)
{
    const file_watch_desc_t desc = {
        .loader = &DRAWING_LOADER, .file_count = 1, .on_change = report_change, .context = self
    };
    self->watch = file_watch_open(&desc, problem);
    bool is_shared;
    if (!self->watch ||
        !file_watch_add(self->watch, ONLY_FILE, path, options, &is_shared, problem)) {
        return false;
    }
    self->player.drawing = file_watch_content(self->watch, ONLY_FILE);
    if (!self->context->live) {
        return true;
    }
    return file_watch_start(self->watch, problem);
}

static bool load(drawing_source_t *self, const drawing_desc_t *desc, problem_t *problem)
{
    const source_context_t *context = self->context;
    drawing_options_t options =
        drawing_options_for(context->rig, desc->fps, context->live || desc->for_live);
    options.style = desc->style;
    options.whole_model = options.whole_vec && desc->every_frame;
    options.raw = desc->raw;
    if (desc->raw) {
        self->player.raw_samples =
            calloc(rig_max_frame_samples(context->rig), sizeof(beam_sample_t));
        if (!self->player.raw_samples) {
            return FAIL(problem, "out of memory");
        }
    }
    if (desc->path) {
        return load_file(self, desc->path, &options, problem);
    }
    self->player.drawing = &self->text;
    return drawing_from_text(&self->text, desc->text, &options, &context->reporter, problem);
}

static bool open_film(drawing_source_t *self, const drawing_desc_t *desc, problem_t *problem)
{
    if (!drawing_is_film(self->player.drawing)) {
        return true;
    }
    const film_player_desc_t film = { desc->path, desc->style.trace, desc->fps, desc->every_frame };
    self->film = film_player_open(&film, self->context, problem);
    if (!self->film) {
        return false;
    }
    film_player_cue(self->film, self->player.drawing->film, 0);
    return true;
}

bool drawing_source_open(source_t *source, const drawing_desc_t *desc,
                         const source_context_t *context, problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    drawing_source_t *self = malloc(sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    *self = (drawing_source_t){ .context = context,
                                .player = { .rig = context->rig,
                                            .fps = desc->fps,
                                            .scratch = &self->scratch,
                                            .one_pass = context->one_pass,
                                            .every_frame = desc->every_frame } };
    if (!load(self, desc, problem) || !open_film(self, desc, problem)) {
        destroy(self);
        return false;
    }
    drawing_report_load(self->player.drawing, desc->path, context);
    *source = (source_t){ .ops = &OPS,
                          .self = self,
                          .help = is_model(self) ? "Drag\tturn the model\n" : NULL,
                          .length_s = drawing_player_length_s(&self->player) };
    return true;
}
