// note_player.h: synthesises notes as they play. One thread at a time adds them, the callback does
// the rest, and neither waits for the other.
#pragma once

#include "base/ring.h"
#include "output/audio/oscillator.h"

// Notes that have given way need a voice while they fade.
enum { MAX_NOTES = 32, NOTE_VOICES = 2 * MAX_NOTES };

typedef struct {
    oscillator_t oscillator;
    double cycles_per_sample, slide; // each sample multiplies the first by the second
    double level, decay;             // likewise
    uint32_t wait, age, left;        // in samples: before its start, since then, and to its end
    uint32_t attack, release;        // in samples
    bool gave_way;
} note_voice_t;

typedef struct {
    uint32_t rate_hz;
    ring_t queue;

    // The callback's.
    note_voice_t voices[NOTE_VOICES]; // the oldest first
    size_t voice_count;
    uint32_t started_count;
} note_player_t;

// Returns false if memory runs out. A zeroed player may be freed.
bool note_player_init(note_player_t *player, uint32_t rate_hz);
void note_player_free(note_player_t *player);

// Takes any values, as note_t says. Of more than 1024 notes between two blocks, the rest are lost.
void note_player_add(note_player_t *player, const note_t *note);

// Takes in the notes that were added. Their delays count from here.
void note_player_begin_block(note_player_t *player);

// The next sample: the sum of all notes, which may go beyond -1 and 1.
float note_player_next(note_player_t *player);
