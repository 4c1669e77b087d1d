// show_sound.h: a show's soundtracks, played by its playlist. Only those that are on or come next
// are being read, so a show may have any number.
#pragma once

#include "engine/show/file/line_errors.h"
#include "engine/show/turn_sound.h"
#include "engine/sources/soundtrack.h"

// The show's own is played after those of the turns.
enum { SHOW_SOUND_PLAYERS = TURN_SOUND_COUNT + 1 };

typedef struct {
    bool is_used;
    soundtrack_t *soundtrack; // NULL if it could not be opened
    uint64_t turn;            // that it plays for; 0 if it goes on from one to the next
    file_info_t file;
} soundtrack_player_t;

// Start with a zeroed one.
typedef struct {
    bool has_soundtrack;
    soundtrack_facts_t facts, item_facts[SHOW_MAX_ITEMS];
    soundtrack_player_t players[SHOW_SOUND_PLAYERS]; // in no order
} show_sound_t;

// Checks the files of a show that has been parsed. What is wrong goes into `errors`.
void show_sound_load(show_sound_t *sound, const show_t *show, line_errors_t *errors);

// Once the show's timing is settled: says which parts of the files will never be heard.
void show_sound_tell_unheard(const show_sound_t *sound, const show_t *show,
                             const reporter_t *reporter);

// Closes what is playing. Only if it `waits` can the disk hold it up.
void show_sound_stop(show_sound_t *sound, bool waits);

// The rest are for the beam thread, and never wait in a live run.

// What `old` is playing goes on without a gap, as far as the new show has the same files.
void show_sound_take_over(show_sound_t *sound, show_sound_t *old);

// Plays until the next refresh; in one without this call the soundtracks are silent. `levels` are
// of the soundtrack that is on, whatever its volume. Only a run into files can fail.
bool show_sound_play(show_sound_t *sound, const sound_moment_t *moment, music_levels_t *levels,
                     problem_t *problem);
