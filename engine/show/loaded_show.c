#include "engine/show/loaded_show.h"

#include <string.h>

#include "base/ini_file.h"
#include "base/wall_clock.h"
#include "engine/show/file/show_timing.h"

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

static void tell_unseen(const show_t *show, const reporter_t *reporter)
{
    for (const layer_t *layer = show->layers; layer < show->layers + show->layer_count; layer++) {
        if (!layer->is_used) {
            report(reporter, "%s:%d: warning: no item has %s among its layers", show->path,
                   layer->line, layer->name);
        }
    }
    for (const item_t *item = show->items; item < show->items + show->item_count; item++) {
        for (size_t i = 0; i < item->layer_count; i++) {
            const layer_t *layer = item_layer(show, item, i);
            if (layer->start_us >= item->timing.duration_us) {
                report(reporter, "%s:%d: warning: this starts at %g s, but the item %s lasts %g s",
                       show->path, layer->line, seconds_of(layer->start_us), item_label(show, item),
                       seconds_of(item->timing.duration_us));
            }
        }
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
    tell_unseen(show, &desc->news);
    show_sound_tell_unheard(&self->sound, show, &desc->news);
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
                                   const loaded_show_t *among)
{
    const bool has_port = layer->content.listens && layer->content.port.address.port != 0;
    for (size_t i = 0; (has_port || among != self) && i < among->show.layer_count; i++) {
        layer_player_t *player = among->players[i];
        if (!player || !layer_player_suits(player, &self->show, layer)) {
            continue;
        }
        const bool is_namesake = strcmp(among->show.layers[i].name, layer->name) == 0;
        if (has_port || (is_namesake && !has_player(self, player))) {
            return player;
        }
    }
    return NULL;
}

bool loaded_show_open_players(loaded_show_t *self, const loaded_show_t *old,
                              const source_context_t *context, problem_t *problem)
{
    const show_t *show = &self->show;
    // Files must come out the same each time, but an installation wants new games each day.
    const uint64_t seed = context->live ? (uint64_t)wall_clock_now() : 1;
    for (size_t i = 0; i < show->layer_count; i++) {
        const layer_t *layer = &show->layers[i];
        if (!needs_player(self, i)) {
            continue;
        }
        layer_player_t *found = find_player(self, layer, self);
        if (!found && old) {
            found = find_player(self, layer, old);
        }
        if (found) {
            self->players[i] = layer_player_hold(found);
            continue;
        }
        source_context_t own = *context;
        own.findings = self->records ? &self->records[i].findings : NULL;
        self->players[i] = layer_player_open(show, layer, seed + i, &own, problem);
        if (!self->players[i] && self->records) {
            self->records[i].error = *problem;
        } else if (!self->players[i]) {
            return FAIL(problem, "%s:%d: %s", show->path, layer->line, problem->text);
        }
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
