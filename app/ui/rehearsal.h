// rehearsal.h: the window's keys that pause, step and seek a show, and its time display.
// Some keys always work, since no game can be given them. The ones that people try first are games'
// keys too, so they work only while the show has nothing that visitors could play.
#pragma once

#include "app/ui/keymap.h"
#include "engine/sources/transport.h"

enum { REHEARSAL_TIME_SIZE = 256 };

// Where the public can see the show, a pause ends this long after the last key, unless F10 made it.
#define REHEARSAL_LONGEST_PAUSE_S 120.0

typedef enum { TIME_UNLESS_FULLSCREEN, TIME_SHOWN, TIME_HIDDEN } time_choice_t;

// The caller sets the first group of fields in a zeroed one, and keeps them up to date.
typedef struct {
    transport_t *transport;
    const keymap_t *keymap;
    bool has_device, fullscreen;
    double now_s;

    time_choice_t time_choice;
    double pressed_at_s;
    bool was_pressed;
    bool has_paused, pause_lasts; // any pause is from these keys, and from F10
} rehearsal_t;

// Returns whether it took the event. A game's key or a pad's button ends a pause that these keys
// have made in a show that can be played, and does nothing else.
bool rehearsal_handle_event(rehearsal_t *rehearsal, const SDL_Event *event);

// Ends a pause that has been forgotten in public.
void rehearsal_follow(rehearsal_t *rehearsal);

// Ends a pause that these keys have made. Returns whether there was one.
bool rehearsal_resume(rehearsal_t *rehearsal);

// Returns `text`, or NULL while the time is not to be shown.
const char *rehearsal_time(const rehearsal_t *rehearsal, char text[REHEARSAL_TIME_SIZE]);

// Lines of "KEYS\tmeaning" for the help overlay.
const char *rehearsal_help(bool is_playable);
