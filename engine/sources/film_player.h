// film_player.h: which frame of a film each refresh shows, and the sound that goes with it. If the
// frames of a live run come late, the picture and the sound wait together.
#pragma once

#include "engine/sources/source.h"
#include "input/drawing.h"

typedef struct {
    const char *path; // must outlive the player, as must the context
    trace_mode_t mode;
    double fps;       // as asked for, or 0. At a speed that is not its own, a film is silent
    bool every_frame; // as in drawing_desc_t
} film_player_desc_t;

typedef struct film_player film_player_t;

// It rests until it is cued. NULL on failure.
film_player_t *film_player_open(const film_player_desc_t *desc, const source_context_t *context,
                                problem_t *problem);

// Accepts NULL.
void film_player_close(film_player_t *player);

// The rest never wait in a live run.

// Gets ready to show the first frame at the time `start_s`. That takes a live run a moment.
void film_player_cue(film_player_t *player, film_facts_t facts, double start_s);

// Stops reading, until the next cue.
void film_player_rest(film_player_t *player);

// The time may stand still or jump either way. After a jump a live run keeps the last picture for a
// moment. It also reports a failure, keeps the last picture and tries again.
bool film_player_draw(film_player_t *player, double time_s, picture_t *picture, problem_t *problem);

// Makes it heard from `time_s` until the next refresh, or for `left_s` if that is sooner. In a
// refresh without this call it is silent. Call it after drawing, and also during the sound's lead
// before the first frame, so that the start is not missed. Fails only if memory runs out.
bool film_player_sound(film_player_t *player, double time_s, float gain, double left_s,
                       problem_t *problem);
