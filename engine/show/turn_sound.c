#include "engine/show/turn_sound.h"

// How loud the show's soundtrack is in the middle of an item.
static float volume_under(const item_t *item)
{
    return item && !item->soundtrack.path ? (float)item->soundtrack.volume : 0;
}

static const item_t *next_item(const sound_moment_t *moment)
{
    const playlist_t *playlist = moment->playlist;
    const bool stays = moment->is_held || playlist->current.ends_us >= FOREVER_US;
    return stays ? NULL : playlist_successor(playlist);
}

static int64_t entrance_us(const item_t *item)
{
    return item->transition.length_us > 0 ? item->transition.length_us : item->timing.fade_in_us;
}

// It changes over in the fades of an item that has its own, and otherwise as an item comes in.
static float gain_underneath(const playlist_t *playlist, const item_t *next, float presence,
                             float takeover)
{
    const turn_t *turn = &playlist->current;
    const item_t *before = playlist->follows ? playlist->previous.item : NULL;
    const float was = volume_under(before), is = volume_under(turn->item);
    const bool comes_in = turn->elapsed_us < entrance_us(turn->item);
    if (takeover < 1) {
        return was + takeover * (is - was);
    }
    if (turn->item->soundtrack.path) {
        return (1 - presence) * (comes_in ? was : volume_under(next));
    }
    if (comes_in && before && !before->soundtrack.path) {
        return was + presence * (is - was);
    }
    return is;
}

// With no fade to change over in, it stops or starts exactly at the cut.
static void cut_underneath(voice_cue_t *cue, const turn_sounds_t *sounds)
{
    const item_t *item = sounds->turns[TURN_CURRENT].turn.item;
    const turn_t *next = &sounds->turns[TURN_NEXT].turn;
    if (!next->item) {
        return;
    }
    const double left_s = seconds_of(-next->elapsed_us);
    const bool fades_out = item->timing.fade_out_us > 0 || next->item->transition.length_us > 0;
    if (next->item->soundtrack.path && entrance_us(next->item) == 0) {
        cue->ends_in_s = left_s;
    } else if (item->soundtrack.path && !fades_out && cue->gain == 0) {
        cue->gain = volume_under(next->item);
        cue->starts_in_s = left_s;
    }
}

static turn_sound_t sound_of(turn_t turn, float share, int64_t left_us)
{
    return (turn_sound_t){ turn, share * (float)turn.item->soundtrack.volume,
                           left_us < FOREVER_US ? seconds_of(left_us) : INFINITY };
}

turn_sounds_t turn_sounds_at(const sound_moment_t *moment)
{
    const playlist_t *playlist = moment->playlist;
    turn_t current = playlist->current, leaving = playlist->previous;
    current.elapsed_us -= moment->waits_us;
    leaving.elapsed_us -= moment->waits_us;
    turn_sounds_t sounds = { .delay_us = us_of(sound_gain_delay_s(moment->context->sound)) };
    playlist_t later = *playlist;
    later.current.ends_us = moment->is_held ? FOREVER_US : current.ends_us;
    later.current.elapsed_us =
        us_min(us_max(current.elapsed_us + sounds.delay_us, playlist->current.elapsed_us),
               later.current.ends_us);
    const float presence = moment->has_visitor ? 1 : playlist_presence(&later);
    const float takeover = moment->has_visitor ? 1 : playlist_takeover(&later);

    const item_t *next = next_item(moment);
    int64_t left_us = us_min(later.current.ends_us - current.elapsed_us, FOREVER_US);
    if (next) {
        const turn_t turn = { .item = next,
                              .number = current.number + 1,
                              .elapsed_us = -left_us,
                              .ends_us = next->timing.duration_us };
        const float share = share_done(us_max(sounds.delay_us - left_us, 0), entrance_us(next));
        sounds.turns[TURN_NEXT] = sound_of(turn, share, left_us + next->timing.duration_us);
        left_us += next->transition.length_us;
    }
    sounds.turns[TURN_CURRENT] = sound_of(current, fminf(presence, takeover), left_us);
    if (leaving.item && !moment->has_visitor && playlist_takeover(playlist) < 1) {
        sounds.turns[TURN_LEAVING] = sound_of(
            leaving, 1 - takeover, current.item->transition.length_us - current.elapsed_us);
    }
    sounds.underneath =
        (voice_cue_t){ .place_s = seconds_of(playlist_time_us(playlist) - moment->waits_us),
                       .gain = gain_underneath(&later, next, presence, takeover),
                       .ends_in_s = INFINITY };
    cut_underneath(&sounds.underneath, &sounds);
    return sounds;
}
