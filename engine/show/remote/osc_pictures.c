// The addresses that send lines or words.
#include <stdlib.h>
#include <string.h>

#include "base/letter_case.h"
#include "engine/show/remote/osc_message.h"
#include "input/vec.h"

enum { PLAIN_NUMBERS = 4, COLOURED_NUMBERS = 7 };

static const float CAPTION_HEIGHT = 0.15f, CAPTION_BOTTOM = -0.8f;

static bool frame_from_text(display_list_t *list, bytes_t text, problem_t *problem)
{
    animation_t animation = { 0 };
    if (!vec_parse(text, "line", &animation, problem)) {
        return false;
    }
    display_list_append(list, &animation.frames[animation.count - 1]);
    animation_free(&animation);
    return true;
}

static bool frame_from_numbers(display_list_t *list, const osc_message_t *message, size_t stride,
                               problem_t *problem)
{
    if (message->text.data || message->count % stride != 0) {
        return FAIL(problem, "it takes %zu numbers for each line", stride);
    }
    for (size_t i = 0; i < message->count; i += stride) {
        const float *n = &message->numbers[i];
        const colour_t colour =
            stride == COLOURED_NUMBERS
                ? (colour_t){ clampf(n[4], 0, 1), clampf(n[5], 0, 1), clampf(n[6], 0, 1) }
                : colour_grey(1);
        display_list_add_line(list, (point_t){ n[0], n[1] }, (point_t){ n[2], n[3] },
                              (pen_t){ .colour = colour });
    }
    return true;
}

static bool read_frame(display_list_t *list, const osc_message_t *message, bool coloured,
                       problem_t *problem)
{
    bool read;
    if (coloured) {
        read = frame_from_numbers(list, message, COLOURED_NUMBERS, problem);
    } else if (message->text.data && message->count == 0) {
        read = frame_from_text(list, message->text, problem);
    } else {
        read = frame_from_numbers(list, message, PLAIN_NUMBERS, problem);
    }
    if (read && list->overflowed) {
        return FAIL(problem, "out of memory");
    }
    return read;
}

void osc_end_picture(osc_t *osc, remote_place_t place)
{
    text_jobs_cancel(&osc->texts, &(text_target_t){ .picture = place });
    display_list_clear(&osc->remote.pictures[place].list);
    osc->remote.pictures[place].sent = SENT_END;
}

static bool send_lines(osc_t *osc, const osc_call_t *call, remote_place_t place, problem_t *problem)
{
    if (*call->part && !same_word(call->part, "rgb")) {
        return FAIL(problem, "there is no such address");
    }
    display_list_t list = { 0 };
    reduction_t reduction;
    if (!read_frame(&list, call->message, *call->part != '\0', problem) ||
        !reduce_frame(&osc->reducers[place], &list, osc->frame_budget, &reduction, problem)) {
        display_list_free(&list);
        return false;
    }
    osc_end_picture(osc, place);
    display_list_free(&osc->remote.pictures[place].list);
    osc->remote.pictures[place] = (remote_picture_t){ SENT_LINES, list };
    return true;
}

// A number will do, as for a countdown.
static bool read_words(const osc_message_t *message, text_job_t *job, problem_t *problem)
{
    if (message->count > (message->text.data ? 0 : 1)) {
        return FAIL(problem, "it takes one text, one number or nothing");
    }
    if (message->text.data) {
        return osc_read_text(message, job->words, sizeof job->words, problem);
    }
    if (message->count == 1) {
        snprintf(job->words, sizeof job->words, "%.7g", message->numbers[0]);
    }
    return true;
}

static bool is_blank(const char *words)
{
    return words[strspn(words, " \t\r\n")] == '\0';
}

static bool send_words(osc_t *osc, const osc_message_t *message, remote_place_t place,
                       problem_t *problem)
{
    text_job_t job = { .target.picture = place, .form.style = osc->names.style };
    job.form.height = place == PICTURE_OVERLAY ? CAPTION_HEIGHT : 0;
    if (!read_words(message, &job, problem)) {
        return false;
    }
    if (is_blank(job.words)) {
        osc_end_picture(osc, place);
        return true;
    }
    return text_jobs_add(&osc->texts, &job, problem);
}

bool osc_send_frame(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return send_lines(osc, call, PICTURE_FRAME, problem);
}

bool osc_send_overlay(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    if (same_word(call->part, "text")) {
        return send_words(osc, call->message, PICTURE_OVERLAY, problem);
    }
    return send_lines(osc, call, PICTURE_OVERLAY, problem);
}

static text_job_t job_for(const osc_layer_t *layer)
{
    text_job_t job = { .form = layer->form };
    memcpy(job.target.layer, layer->name, sizeof job.target.layer);
    return job;
}

void osc_forget_words(osc_t *osc, osc_layer_t *layer)
{
    osc_layer_t *first = layer ? layer : osc->names.layers;
    const size_t count = layer ? 1 : osc->names.layer_count;
    for (size_t i = 0; i < count; i++) {
        if (first[i].words) {
            const text_job_t job = job_for(&first[i]);
            text_jobs_cancel(&osc->texts, &job.target);
            free(first[i].words);
            first[i].words = NULL;
        }
    }
}

static bool set_layer_words(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    osc_layer_t *layer = call->layer;
    if (!layer->is_text) {
        return FAIL(problem, "that layer is not a text");
    }
    text_job_t job = job_for(layer);
    if (!read_words(call->message, &job, problem)) {
        return false;
    }
    if (is_blank(job.words)) {
        const bool is_bare = !call->message->text.data;
        const remote_change_t change =
            osc_change_for(call, is_bare ? CHANGE_OWN_TEXT : CHANGE_TEXT);
        osc_forget_words(osc, layer);
        return remote_add_change(&osc->remote, &change, problem);
    }
    // A sender that repeats itself must not keep a ticker from coming in.
    if (layer->words && strcmp(layer->words, job.words) == 0) {
        return true;
    }
    if (!text_jobs_add(&osc->texts, &job, problem)) {
        return false;
    }
    free(layer->words);
    layer->words = strdup(job.words);
    return true;
}

bool osc_send_text(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    if (call->layer) {
        return set_layer_words(osc, call, problem);
    }
    return send_words(osc, call->message, PICTURE_FRAME, problem);
}

// It stands at the foot of the screen, and shrinks if it would not fit.
static void make_caption(animation_t *text)
{
    const box_t bounds = animation_bounds(text);
    const float scale = fminf(1, -2 * CAPTION_BOTTOM / box_longer_side(bounds));
    const float depth = fmaxf(-bounds.low.y, CAPTION_HEIGHT) * scale;
    const transform_t placing = transform_make((point_t){ 0, CAPTION_BOTTOM + depth }, scale, 0);
    animation_transform(text, &placing);
}

static bool place_text(osc_t *osc, const text_target_t *target, drawing_t *text, problem_t *problem)
{
    if (target->layer[0]) {
        remote_change_t change = { .kind = CHANGE_TEXT, .text = text };
        memcpy(change.layer, target->layer, sizeof change.layer);
        return remote_add_change(&osc->remote, &change, problem);
    }
    if (target->picture == PICTURE_OVERLAY) {
        make_caption(&text->animation);
    }
    remote_picture_t words = { SENT_WORDS, text->animation.frames[0] };
    remote_picture_pass_on(&osc->remote.pictures[target->picture], &words);
    text->animation.frames[0] = words.list;
    remote_text_free(text);
    return true;
}

void osc_take_text(osc_t *osc, drawing_t *text, const problem_t *problem)
{
    problem_t cause = *problem;
    if (!osc->texts.is_current_wanted) {
        remote_text_free(text);
    } else if (!text || !place_text(osc, &osc->texts.current.target, text, &cause)) {
        problem_set(&osc->last_bad, "a text: %s", cause.text);
        osc->bad_count++;
    }
}

static bool same_form(const text_form_t *a, const text_form_t *b)
{
    return style_equal(&a->style, &b->style) && a->height == b->height && a->scrolls == b->scrolls;
}

static void carry_words(osc_t *osc, osc_layer_t *old, osc_layer_t *layer)
{
    layer->words = old->words;
    old->words = NULL;
    if (same_form(&old->form, &layer->form)) {
        return;
    }
    text_job_t job = job_for(layer);
    snprintf(job.words, sizeof job.words, "%s", layer->words);
    if (!text_jobs_add(&osc->texts, &job, &osc->last_bad)) {
        osc->bad_count++;
    }
}

void osc_change_names(osc_t *osc, osc_names_t names)
{
    for (size_t i = 0; i < osc->names.layer_count; i++) {
        osc_layer_t *old = &osc->names.layers[i];
        osc_layer_t *layer = old->words ? osc_names_find_layer(&names, old->name) : NULL;
        if (layer && layer->is_text) {
            carry_words(osc, old, layer);
        }
    }
    osc_forget_words(osc, NULL);
    osc_names_free(&osc->names);
    osc->names = names;
}
