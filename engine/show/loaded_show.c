#include "engine/show/loaded_show.h"

#include <string.h>

#include "base/ini_file.h"
#include "base/wall_clock.h"
#include "engine/show/file/show_timing.h"
#include "engine/show/file/show_warnings.h"

bool loaded_show_read(loaded_show_t *self, const char *path, problem_t *problem)
{
    self->file = file_info_of(path);
    bytes_t text;
    if (!whole_file_read(path, INI_FILE_MAX_BYTES >> 20, &text, problem)) {
        return false;
    }
    show_parse(&self->show, path, text, &self->errors);
    whole_file_free(&text);
    return true;
}

void loaded_show_check_not_empty(loaded_show_t *self, bool has_osc)
{
    if (self->errors.count == 0 && self->show.item_count == 0 && !has_osc) {
        line_errors_add(
            &self->errors, 0,
            &(problem_t){ "there is nothing to show; add an [item] with a file, text or game" });
    }
}

void loaded_show_load(loaded_show_t *self, const drawings_desc_t *desc)
{
    show_t *show = &self->show;
    // Other errors leave the drawings worth checking, but a limit is there to spare that work.
    if (!show->is_too_large) {
        show_drawings_load(&self->drawings, show, desc, &self->errors);
        show_sound_load(&self->sound, show, &self->errors);
    }
    if (self->errors.count > 0) {
        return;
    }
    int64_t film_lengths_us[SHOW_MAX_LAYERS] = { 0 };
    for (size_t i = 0; i < show->layer_count; i++) {
        const film_facts_t film = show_drawings_film(&self->drawings, i);
        const double length_s = film_length_s(&film, show->layers[i].content.fps);
        film_lengths_us[i] = us_of(fmin(length_s, seconds_of(LONGEST_US)));
        self->has_film |= film.fps > 0;
    }
    show_settle_timing(show, film_lengths_us);
}

void loaded_show_warn(const loaded_show_t *self, const reporter_t *reporter)
{
    show_warn(&self->show, reporter);
    show_sound_tell_unheard(&self->sound, &self->show, reporter);
}

static bool needs_player(const loaded_show_t *self, size_t index)
{
    const layer_t *layer = &self->show.layers[index];
    const bool is_drawing = layer->content.file || layer->content.text;
    return layer->is_used && (!is_drawing || show_drawings_film(&self->drawings, index).fps > 0);
}

static bool has_player(const loaded_show_t *self, const layer_player_t *player)
{
    for (size_t i = 0; i < self->show.layer_count; i++) {
        if (self->players[i] == player) {
            return true;
        }
    }
    return false;
}

// Layers that listen on one port share it. Any other player is one layer's alone.
static layer_player_t *find_player(const loaded_show_t *self, const layer_t *layer,
                                   const loaded_show_t *among, bool by_name)
{
    const bool has_port = layer->content.listens && layer->content.port.address.port != 0;
    for (size_t i = 0; (has_port || among != self) && i < among->show.layer_count; i++) {
        layer_player_t *player = among->players[i];
        const bool is_named = !by_name || strcmp(among->show.layers[i].name, layer->name) == 0;
        if (player && is_named && layer_player_suits(player, &self->show, layer) &&
            (has_port || !has_player(self, player))) {
            return player;
        }
    }
    return NULL;
}

static void share_players(loaded_show_t *self, const loaded_show_t *old, bool by_name)
{
    for (size_t i = 0; i < self->show.layer_count; i++) {
        if (needs_player(self, i) && !self->players[i]) {
            layer_player_t *found = find_player(self, &self->show.layers[i], old, by_name);
            self->players[i] = found ? layer_player_hold(found) : NULL;
        }
    }
}

static bool holds_port(const loaded_show_t *self, const stream_port_t *port)
{
    for (size_t i = 0; i < self->show.layer_count; i++) {
        const layer_player_t *player = self->players[i];
        if (player && player->content.listens && port->address.port != 0 &&
            player->content.port.address.port == port->address.port) {
            return true;
        }
    }
    return false;
}

static bool open_player(loaded_show_t *self, size_t index, const loaded_show_t *old, uint64_t seed,
                        source_context_t context, problem_t *problem)
{
    const layer_t *layer = &self->show.layers[index];
    layer_player_t *player = find_player(self, layer, self, false);
    if (player) {
        self->players[index] = layer_player_hold(player);
        return true;
    }
    context.findings = self->records ? &self->records[index].findings : NULL;
    player = layer_player_open(&self->show, layer, seed, &context, problem);
    self->players[index] = player;
    if (!player && old && layer->content.listens && holds_port(old, &layer->content.port)) {
        return FAIL(problem,
                    "the show listens on that port already, and needs a restart to change how");
    }
    if (player && old && !layer_player_await_start(player, self->drawings.desc.quit)) {
        return FAIL(problem, "%s has a mistake", content_script(&layer->content));
    }
    return player != NULL;
}

bool loaded_show_open_players(loaded_show_t *self, const loaded_show_t *old,
                              const source_context_t *context, problem_t *problem)
{
    const show_t *show = &self->show;
    if (old) {
        share_players(self, old, true);
        share_players(self, old, false);
    }
    // Files must come out the same each time, but an installation wants new games each day.
    const uint64_t seed = context->live ? (uint64_t)wall_clock_now() : 1;
    for (size_t i = 0; i < show->layer_count; i++) {
        if (!needs_player(self, i) || self->players[i] ||
            open_player(self, i, old, seed + i, *context, problem)) {
            continue;
        }
        if (!self->records) {
            return FAIL(problem, "%s:%d: %s", show->path, show->layers[i].line, problem->text);
        }
        self->records[i].error = *problem;
    }
    return true;
}

void loaded_show_close_players(loaded_show_t *self)
{
    for (size_t i = 0; i < self->show.layer_count; i++) {
        layer_player_release(self->players[i]);
        self->players[i] = NULL;
    }
    show_sound_stop(&self->sound, true);
}

void loaded_show_take_over(loaded_show_t *self, loaded_show_t *old)
{
    show_sound_take_over(&self->sound, &old->sound);
    for (size_t i = 0; self->has_film && i < self->show.layer_count; i++) {
        layer_player_t *player = self->players[i];
        if (player && player->film && has_player(old, player)) {
            player->film_version = file_watch_content(self->drawings.files, i);
        }
    }
}

bool loaded_show_sounds(const loaded_show_t *self)
{
    return show_is_playable(&self->show) || self->has_film || self->sound.has_soundtrack;
}

void loaded_show_unload(loaded_show_t *self)
{
    loaded_show_close_players(self);
    show_drawings_free(&self->drawings);
}
