#include "tests/support/show_player.h"

#include <stdlib.h>
#include <string.h>

#include "engine/show/remote/osc_message.h"
#include "engine/show/remote/typesetter.h"

static void keep_line(void *context, const char *text)
{
    show_player_t *self = context;
    const size_t used = strlen(self->log);
    snprintf(self->log + used, sizeof self->log - used, "%s\n", text);
}

static tick_input_t read_pad(void *context)
{
    return ((const show_player_t *)context)->pad;
}

show_player_t *show_player_open(const char *show, const char *profile, const char *start)
{
    write_text("bar.vec", "0 0 1 0\n");
    write_text("square.vec", "0 0 1 0 1 0 0\n1 0 1 1 1 0 0\n1 1 0 1 1 0 0\n0 1 0 0 1 0 0\n");
    write_text("count.vec", "0 0 1 0\nframe\n0 0 1 0\n0 0 0 1\nframe\n0 0 1 0\n0 0 0 1\n0 0 1 1\n");

    problem_t problem;
    show_player_t *self = calloc(1, sizeof *self);
    assert_non_null(self);
    const reporter_t log = { keep_line, self };
    self->output.rig = test_rig(profile, "");
    self->context = (source_context_t){ .rig = &self->output.rig,
                                        .input = { read_pad, self },
                                        .reporter = log };
    loaded_show_t *loaded = &self->loaded;
    write_text("show.ini", show);
    assert_true(loaded_show_read(loaded, "show.ini", &problem));
    loaded_show_load(loaded, &(drawings_desc_t){ &self->output.rig, .news = log, .routine = log });
    assert_string_equal(loaded->errors.first[0].cause.text, "");
    loaded_show_warn(loaded, &log);

    show_source_t *show_source = &self->show_source;
    show_source->loaded = loaded;
    show_source->outputs = &self->output;
    show_source->output_count = 1;
    show_source->calendar = start ? CALENDAR_REHEARSED : CALENDAR_NONE;
    assert_true(!start || local_time_parse(start, &show_source->start, &problem));
    assert_true(show_source_open(&self->source, show_source, &self->context, &problem));
    self->osc.frame_budget = reduce_budget(&self->output.rig);
    assert_true(osc_names_copy(&self->osc.names, &loaded->show, &problem));
    return self;
}

void show_player_close(show_player_t *player)
{
    problem_t problem;
    assert_true(player->source.ops->close(player->source.self, true, &problem));
    loaded_show_unload(&player->loaded);
    show_free(&player->loaded.show);
    display_list_free(&player->picture.list);
    osc_free(&player->osc);
    free(player);
}

const display_list_t *show_player_draw(show_player_t *player, double time_s)
{
    problem_t problem;
    picture_t *picture = &player->picture;
    display_list_clear(&picture->list);
    *picture = (picture_t){ .list = picture->list };
    assert_true(player->source.ops->draw(player->source.self, time_s, picture, &problem));
    return &picture->list;
}

size_t show_player_run_to(show_player_t *player, double time_s)
{
    const show_source_t *show_source = &player->show_source;
    const int64_t step_us = US_PER_S / 10;
    for (int64_t us = show_source->now_us; (double)us < time_s * US_PER_S; us += step_us) {
        show_player_draw(player, (double)us / US_PER_S);
    }
    show_player_draw(player, time_s);
    return transport_place(player->source.transport).item;
}

void show_player_save(show_player_t *player, const char *show)
{
    write_text("saved.ini", show);
    assert_int_equal(rename("saved.ini", "show.ini"), 0);
    // A change is first noticed and then loaded.
    show_reload_look(&player->show_source.reload);
    show_reload_look(&player->show_source.reload);
    osc_names_t names;
    assert_true(
        osc_names_copy(&names, &player->show_source.reload.newest->show, &(problem_t){ "" }));
    osc_change_names(&player->osc, names);
}

static void set_texts(show_player_t *player)
{
    while (text_jobs_begin(&player->osc.texts)) {
        typeset_t result;
        typesetting_t *typesetting =
            typesetting_start(&player->osc.texts.current, &player->output.rig, &result.problem);
        AWAIT(typesetting_finish(typesetting, &result));
        osc_take_text(&player->osc, result.text, &result.problem);
    }
}

const char *show_player_send(show_player_t *player, const char *message)
{
    char address[64];
    float numbers[32];
    osc_message_t decoded = { .address = address, .numbers = numbers };
    snprintf(address, sizeof address, "%.*s", (int)strcspn(message, " "), message);
    const char *rest = message + strlen(address), *quote = strchr(rest, '\'');
    if (quote) {
        rest = strrchr(rest, '\'') + 1;
        decoded.text = (bytes_t){ quote + 1, (size_t)(rest - quote) - 2 };
    }
    for (char *end; *rest; rest = end) {
        assert_true(decoded.count < COUNT_OF(numbers));
        numbers[decoded.count++] = strtof(rest, &end);
    }
    osc_t *osc = &player->osc;
    if (osc_obey(osc, &decoded, &osc->last_bad)) {
        osc->last_bad.text[0] = '\0';
    }
    set_texts(player);
    steering_obey(&player->show_source.steering, &osc->remote);
    return osc->last_bad.text;
}
