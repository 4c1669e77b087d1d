#include "engine/check/show_check.h"

#include <stdlib.h>

#include "base/clock.h"
#include "engine/check/coverage.h"
#include "engine/check/item_notes.h"

// Besides the hardest pictures, about this much of a show is planned, in short runs.
static const double SAMPLED_S = 120;
enum { SAMPLED_RUN = 6 };

static const float NEARLY_CLEAR = 0.9f;
static const double NEAR_END_S = 0.21; // longer than the slowest refresh

enum { US_PER_MS = 1000 };

typedef struct {
    show_setup_t *setup;
    show_report_t *report;
    progress_t *progress;
    source_context_t context;
    source_t source;
    int64_t source_us; // the source's time at the start of the item that is being played
    int64_t done_us, all_us;
    picture_t picture;
    display_list_t before; // the picture before that one
    bool has_changed;      // from the one before that
    coverage_t coverage;
    output_judge_t judges[MAX_OUTPUTS];
} checker_t;

// What the layers of one picture come to.
typedef struct {
    double segments, present_segments;
    bool crosses_edges;
    reduction_t reductions[MAX_OUTPUTS];
} layer_sums_t;

static bool look_moves(const look_t *look)
{
    return look->curves[LOOK_POSITION].kind != CURVE_NONE ||
           look->curves[LOOK_SCALE].kind != CURVE_NONE ||
           look->curves[LOOK_ROTATION].kind != CURVE_NONE || look->spin_deg_per_s != 0;
}

// Takes the records of the item's layers that have just been drawn.
static void sum_layers(checker_t *self, const item_t *item, layer_sums_t *sums)
{
    const show_report_t *report = self->report;
    const box_t canvas = show_canvas(report->show);
    for (size_t i = 0; item && i < item->layer_count; i++) {
        const layer_t *layer = item_layer(report->show, item, i);
        layer_record_t *record = &self->setup->loaded.records[item->layers[i].index];
        if (record->segments == 0) {
            continue;
        }
        sums->segments += (double)record->segments;
        sums->present_segments += (double)record->segments * record->presence;
        sums->crosses_edges |= layer->scroll_per_s != 0 || look_leaves(&layer->look, canvas) ||
                               look_leaves(&item->look, canvas);
        const box_t bounds = look_moves(&item->look) ? canvas : record->bounds;
        for (size_t o = 0; o < report->output_count; o++) {
            if (!box_is_empty(box_overlap(bounds, report->outputs[o].region))) {
                reduction_add(&sums->reductions[o], &record->reduction);
            }
        }
        record->segments = 0;
    }
}

static bool draw(checker_t *self, int64_t item_us, problem_t *problem)
{
    const display_list_t older = self->before;
    self->before = self->picture.list;
    self->picture.list = older;
    picture_clear(&self->picture);
    return self->source.ops->draw(self->source.self, seconds_of(self->source_us + item_us),
                                  &self->picture, problem);
}

// Shows the picture that has just been drawn to every output's judge.
static bool judge_picture(checker_t *self, moment_t moment, bool is_first, problem_t *problem)
{
    const show_report_t *report = self->report;
    const playlist_t *playlist = &self->setup->source.playlist;
    layer_sums_t sums = { 0 };
    sum_layers(self, playlist->current.item, &sums);
    sum_layers(self, playlist->previous.item, &sums);
    const float takeover = playlist_takeover(playlist);
    moment.canvas = &self->picture.list;
    moment.has_changed = is_first || !display_list_equal(moment.canvas, &self->before);
    if (takeover < 1) {
        moment.clarity = 2 * fminf(takeover, 1 - takeover);
    } else if (sums.segments > 0) {
        moment.clarity = (float)(sums.present_segments / sums.segments);
        moment.is_fading = moment.clarity < NEARLY_CLEAR;
    }
    if (moment.has_changed || self->has_changed) {
        self->coverage = coverage_of(moment.canvas, sums.crosses_edges ? &self->before : NULL,
                                     report->show, report->outputs, report->output_count);
    }
    self->has_changed = moment.has_changed;
    for (size_t i = 0; i < report->output_count; i++) {
        moment.reduction = sums.reductions[i];
        moment.lost_segments = self->coverage.lost[i];
        if (!output_judge_take(&self->judges[i], &moment, problem)) {
            return false;
        }
    }
    return true;
}

// In a crossfade, the light may be that of the item before.
static void note_light(const checker_t *self, const item_t *item, item_light_t *light)
{
    const bool is_all_takeover = 2 * item->transition.length_us > item->timing.duration_us;
    if (is_all_takeover || playlist_takeover(&self->setup->source.playlist) == 1) {
        light->has_lines |= self->picture.list.count > 0;
        light->has_light |= self->coverage.lit > 0;
        light->is_seen |= self->coverage.seen > 0;
    }
}

// Each falls on a whole millisecond of the show, so that a seek to the time as printed finds it.
static int64_t picture_time_us(const checker_t *self, const item_t *item, uint64_t number)
{
    const int64_t show_us = item->start_us + us_of((double)number / self->report->pictures_per_s);
    return (show_us + US_PER_MS - 1) / US_PER_MS * US_PER_MS - item->start_us;
}

static bool play_pictures(checker_t *self, const item_t *item, int64_t length_us,
                          item_light_t *light, problem_t *problem)
{
    const show_report_t *report = self->report;
    int64_t item_us = us_min(picture_time_us(self, item, 0), length_us - 1);
    for (uint64_t number = 0; item_us < length_us; number++) {
        const moment_t moment = { .time_s = seconds_of(item->start_us + item_us),
                                  .step_s = 1 / report->pictures_per_s,
                                  .is_sampled = number / SAMPLED_RUN % report->sampled_one_in ==
                                                report->sampled_one_in / 2 };
        if (!draw(self, item_us, problem) || !judge_picture(self, moment, number == 0, problem)) {
            return false;
        }
        note_light(self, item, light);
        progress_update(self->progress, clock_now_s(), seconds_of(self->done_us + item_us),
                        seconds_of(self->all_us));
        item_us = picture_time_us(self, item, number + 1);
    }
    return true;
}

// Each item gets new pipelines, so that it is not blamed for a slow refresh that it inherits.
static bool play(checker_t *self, item_report_t *item, int64_t length_us, bool is_on_repeat,
                 item_light_t *light, problem_t *problem)
{
    const show_report_t *report = self->report;
    bool played = true;
    for (size_t i = 0; played && i < report->output_count; i++) {
        played = output_judge_open(&self->judges[i], &report->outputs[i], &item->outputs[i],
                                   seconds_of(item->item->start_us), is_on_repeat, problem);
    }
    played = played && play_pictures(self, item->item, length_us, light, problem);
    for (size_t i = 0; i < report->output_count; i++) {
        output_judge_close(&self->judges[i]);
    }
    self->source_us += length_us;
    self->done_us += length_us;
    return played;
}

// Goes to the start of the next item, with the source's time where that is to begin.
static bool leave_item(checker_t *self, const item_t *item, problem_t *problem)
{
    if (!draw(self, 0, problem)) {
        return false;
    }
    sum_layers(self, item, &(layer_sums_t){ 0 });
    transport_ask(self->source.transport, (transport_request_t){ .items = 1 });
    return true;
}

// A film tells of its damage only once it is past its end, where its item may just have stopped.
static void finish_films(loaded_show_t *loaded, const item_t *item)
{
    for (size_t i = 0; i < item->layer_count; i++) {
        const size_t index = item->layers[i].index;
        const layer_player_t *player = loaded->players[index];
        problem_t *error = &loaded->records[index].error;
        if (!player || player->film_state != FILM_PLAYS || error->text[0]) {
            continue;
        }
        const film_facts_t film = show_drawings_film(&loaded->drawings, index);
        const double length_s = film_length_s(&film, player->content.fps);
        if (fabs(seconds_of(player->shown.time_us) - length_s) < NEAR_END_S) {
            picture_t unseen = { 0 };
            film_player_draw(player->film, length_s + NEAR_END_S, &unseen, error);
            display_list_free(&unseen.list);
        }
    }
}

static bool check_item(checker_t *self, item_report_t *item, problem_t *problem)
{
    item_light_t light = { 0 };
    if (!play(self, item, item->judged_us, false, &light, problem)) {
        return false;
    }
    finish_films(&self->setup->loaded, item->item);
    if (!item_add_notes(item, &self->setup->loaded, light)) {
        return FAIL(problem, "out of memory");
    }
    for (size_t i = 0; i < self->report->output_count; i++) {
        assessment_t *found = &item->outputs[i].found;
        found->seconds = seconds_of(item->judged_us);
        findings_merge(&found->findings, &item->findings);
    }
    if (item->judged_us < item->item->timing.duration_us) {
        return leave_item(self, item->item, problem);
    }
    return true;
}

// A live show repeats, and its first item then crossfades or morphs from its last.
static int64_t repeat_us(const checker_t *self)
{
    const show_t *show = self->report->show;
    if (!self->setup->live || show->item_count == 0 || show->length_us == FOREVER_US) {
        return 0;
    }
    return us_min(show->items[0].transition.length_us, self->report->items[0].judged_us);
}

static bool check_items(checker_t *self, problem_t *problem)
{
    show_report_t *report = self->report;
    for (size_t i = 0; i < report->show->item_count; i++) {
        if (!check_item(self, &report->items[i], problem)) {
            return false;
        }
    }
    item_light_t unused = { 0 };
    const int64_t length_us = repeat_us(self);
    return length_us == 0 || play(self, &report->items[0], length_us, true, &unused, problem);
}

static void choose_method(checker_t *self)
{
    show_report_t *report = self->report;
    for (size_t i = 0; i < report->output_count; i++) {
        report->pictures_per_s =
            fmax(report->pictures_per_s, report->outputs[i].rig.refresh_max_hz);
    }
    for (size_t i = 0; i < report->show->item_count; i++) {
        report->items[i].judged_us = item_judged_us(report->show, report->items[i].item);
        self->all_us += report->items[i].judged_us;
    }
    report->sampled_one_in = (unsigned)fmax(1, ceil(seconds_of(self->all_us) / SAMPLED_S));
    self->all_us += repeat_us(self);
}

static bool open_and_check(checker_t *self, problem_t *problem)
{
    const source_desc_t desc = show_setup_source(self->setup);
    self->setup->loaded.drawings.desc.routine = (reporter_t){ 0 }; // it would name each item
    self->context = (source_context_t){ .rig = &self->report->outputs[0].rig,
                                        .reporter = self->setup->loaded.drawings.desc.news };
    if (!desc.open(&self->source, desc.argument, &self->context, problem)) {
        return false;
    }
    const bool checked = check_items(self, problem);
    problem_t nothing_is_saved;
    self->source.ops->close(self->source.self, false, &nothing_is_saved);
    return checked;
}

bool check_show(show_setup_t *setup, progress_t *progress, show_report_t *report,
                problem_t *problem)
{
    if (!show_report_init(report, setup, problem)) {
        return false;
    }
    checker_t *self = calloc(1, sizeof *self);
    layer_record_t *records = calloc(report->show->layer_count + 1, sizeof *records);
    bool checked = false;
    if (self && records) {
        self->setup = setup;
        self->report = report;
        self->progress = progress;
        setup->loaded.records = records;
        choose_method(self);
        checked = open_and_check(self, problem);
        setup->loaded.records = NULL;
        display_list_free(&self->picture.list);
        display_list_free(&self->before);
    } else {
        problem_set(problem, "out of memory");
    }
    free(records);
    free(self);
    return checked;
}
