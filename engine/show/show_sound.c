#include "engine/show/show_sound.h"

#include <string.h>

enum { UNDERNEATH = TURN_SOUND_COUNT };

// A file and a time that differ by less are taken to be equally long.
static const double SAME_LENGTH_S = 0.002, WORTH_TELLING_S = 0.1;

// A soundtrack that is to play in this refresh. Its path is NULL if there is none.
typedef struct {
    const char *path;
    uint64_t turn;
    file_info_t file;
    soundtrack_cue_t cue;
} part_t;

static void probe(show_sound_t *sound, const soundtrack_desc_t *desc, soundtrack_facts_t *facts,
                  line_errors_t *errors)
{
    problem_t problem;
    sound->has_soundtrack |= desc->path != NULL;
    if (desc->path && !soundtrack_probe(desc->path, facts, &problem)) {
        line_errors_add(errors, desc->line, &problem);
    }
}

void show_sound_load(show_sound_t *sound, const show_t *show, line_errors_t *errors)
{
    probe(sound, &show->soundtrack, &sound->facts, errors);
    for (size_t i = 0; i < show->item_count; i++) {
        probe(sound, &show->items[i].soundtrack, &sound->item_facts[i], errors);
    }
}

static void tell_unheard(const show_t *show, const item_t *item, const soundtrack_facts_t *facts,
                         int64_t heard_us, const reporter_t *reporter)
{
    const soundtrack_desc_t *desc = item ? &item->soundtrack : &show->soundtrack;
    if (facts->length_s > seconds_of(heard_us) + WORTH_TELLING_S) {
        report(reporter, "%s:%d: note: %s lasts %.1f s, but the %s ends after %.10g s of it",
               show->path, desc->line, desc->path, facts->length_s, item ? "item" : "playlist",
               seconds_of(heard_us));
    }
    if (facts->channel_count > 2) {
        report(reporter, "%s:%d: note: %s has %zu channels, and only the first two are heard",
               show->path, desc->line, desc->path, facts->channel_count);
    }
}

void show_sound_tell_unheard(const show_sound_t *sound, const show_t *show,
                             const reporter_t *reporter)
{
    tell_unheard(show, NULL, &sound->facts, show->length_us, reporter);
    for (size_t i = 0; i < show->item_count; i++) {
        const item_t *item = &show->items[i], *next = &show->items[(i + 1) % show->item_count];
        tell_unheard(show, item, &sound->item_facts[i],
                     item->timing.duration_us + next->transition.length_us, reporter);
    }
}

static void stop_player(soundtrack_player_t *player, bool waits)
{
    soundtrack_close(player->soundtrack, waits);
    *player = (soundtrack_player_t){ 0 };
}

void show_sound_stop(show_sound_t *sound, bool waits)
{
    for (size_t i = 0; i < SHOW_SOUND_PLAYERS; i++) {
        stop_player(&sound->players[i], waits);
    }
}

void show_sound_take_over(show_sound_t *sound, show_sound_t *old)
{
    memcpy(sound->players, old->players, sizeof old->players);
    memset(old->players, 0, sizeof old->players);
}

// Whether the current item ends when its duration says, so that a loop can be read ahead.
static bool keeps_to_plan(const sound_moment_t *moment)
{
    const turn_t *turn = &moment->playlist->current;
    return !moment->is_held && !moment->playlist->plays_once &&
           turn->ends_us == turn->item->timing.duration_us &&
           moment->playlist->show->length_us < FOREVER_US;
}

static part_t part_underneath(const show_sound_t *sound, const sound_moment_t *moment,
                              voice_cue_t cue)
{
    const show_t *show = moment->playlist->show;
    cue.gain *= (float)show->soundtrack.volume;
    const soundtrack_loop_t loop = { !show->soundtrack.plays_once,
                                     keeps_to_plan(moment) ? seconds_of(show->length_us) : 0 };
    return (part_t){ show->soundtrack.path, 0, sound->facts.info, .cue = { loop, .voice = cue } };
}

static part_t part_of_turn(const show_sound_t *sound, const show_t *show, const turn_sound_t *heard)
{
    const item_t *item = heard->turn.item;
    if (!item) {
        return (part_t){ 0 };
    }
    const soundtrack_facts_t *facts = &sound->item_facts[item - show->items];
    const voice_cue_t cue = { seconds_of(heard->turn.elapsed_us), heard->gain,
                              .ends_in_s = heard->ends_in_s };
    // The fade at the end of the turn is not to catch the start of the file.
    const bool outlasts = cue.place_s + cue.ends_in_s > facts->length_s + SAME_LENGTH_S;
    const soundtrack_loop_t loop = { .repeats = !item->soundtrack.plays_once && outlasts };
    return (part_t){ item->soundtrack.path, heard->turn.number, facts->info,
                     .cue = { loop, .voice = cue } };
}

// An only item follows itself, and its soundtrack does so without a seam.
static void join_only_item(part_t *parts, const sound_moment_t *moment)
{
    const show_t *show = moment->playlist->show;
    part_t *part = &parts[TURN_CURRENT];
    const item_t *item = &show->items[0];
    const bool fades = item->timing.fade_in_us > 0 || item->timing.fade_out_us > 0;
    if (show->item_count > 1 || item->transition.length_us > 0 || fades) {
        return;
    }
    parts[TURN_NEXT].path = NULL;
    part->turn = UINT64_MAX;
    part->cue.voice.ends_in_s = INFINITY;
    part->cue.loop = (soundtrack_loop_t){ !item->soundtrack.plays_once,
                                          keeps_to_plan(moment) ? seconds_of(show->length_us) : 0 };
}

static bool plays_part(const soundtrack_player_t *player, const part_t *part)
{
    return player->is_used && part->path && player->turn == part->turn &&
           file_info_same_save(player->file, part->file);
}

static void stop_unwanted(show_sound_t *sound, const part_t *parts)
{
    for (size_t i = 0; i < SHOW_SOUND_PLAYERS; i++) {
        bool is_wanted = false;
        for (size_t j = 0; j < SHOW_SOUND_PLAYERS; j++) {
            is_wanted |= plays_part(&sound->players[i], &parts[j]);
        }
        if (!is_wanted) {
            stop_player(&sound->players[i], false);
        }
    }
}

// Or else one that is free, of which there are enough once the unwanted have stopped.
static soundtrack_player_t *player_of(show_sound_t *sound, const part_t *part)
{
    soundtrack_player_t *unused = sound->players;
    for (soundtrack_player_t *p = sound->players; p < sound->players + SHOW_SOUND_PLAYERS; p++) {
        if (plays_part(p, part)) {
            return p;
        }
        unused = p->is_used ? unused : p;
    }
    return unused;
}

static bool play_part(show_sound_t *sound, const source_context_t *context, const part_t *part,
                      music_levels_t *levels, problem_t *problem)
{
    soundtrack_player_t *player = player_of(sound, part);
    if (!player->is_used) {
        soundtrack_t *opened = soundtrack_open(part->path, context, problem);
        *player = (soundtrack_player_t){ true, opened, part->turn, part->file };
        if (!opened && !context->live) {
            return false;
        }
        if (!opened) {
            report(&context->reporter, "%s", problem->text);
        }
    }
    return !player->soundtrack || soundtrack_play(player->soundtrack, &part->cue, levels, problem);
}

static music_levels_t blend(const music_levels_t *from, const music_levels_t *to, float share)
{
    music_levels_t levels = { .level = (1 - share) * from->level + share * to->level };
    for (size_t i = 0; i < MUSIC_BAND_COUNT; i++) {
        levels.bands[i] = (1 - share) * from->bands[i] + share * to->bands[i];
    }
    return levels;
}

bool show_sound_play(show_sound_t *sound, const sound_moment_t *moment, music_levels_t *levels,
                     problem_t *problem)
{
    const turn_sounds_t sounds = turn_sounds_at(moment);
    part_t parts[SHOW_SOUND_PLAYERS];
    for (size_t i = 0; i < TURN_SOUND_COUNT; i++) {
        parts[i] = part_of_turn(sound, moment->playlist->show, &sounds.turns[i]);
    }
    parts[UNDERNEATH] = part_underneath(sound, moment, sounds.underneath);
    join_only_item(parts, moment);
    stop_unwanted(sound, parts);

    music_levels_t heard[SHOW_SOUND_PLAYERS] = { 0 };
    for (size_t i = 0; i < SHOW_SOUND_PLAYERS; i++) {
        // In a run that starts late, nothing before that place is heard.
        voice_cue_t *voice = &parts[i].cue.voice;
        voice->starts_in_s = fmax(voice->starts_in_s, seconds_of(moment->waits_us));
        parts[i].cue.is_heard = !moment->is_paused;
        if (parts[i].path && !play_part(sound, moment->context, &parts[i], &heard[i], problem)) {
            return false;
        }
    }
    const size_t before = parts[TURN_LEAVING].path ? TURN_LEAVING : UNDERNEATH;
    const size_t now = parts[TURN_CURRENT].path ? TURN_CURRENT : UNDERNEATH;
    const bool takes_over = sounds.turns[TURN_LEAVING].turn.item != NULL;
    *levels =
        blend(&heard[before], &heard[now], takes_over ? playlist_takeover(moment->playlist) : 1);
    return true;
}
