#include "app/ui/rehearsal.h"

#include <math.h>

#include "base/array.h"

// How long the time stays in a fullscreen window after a key.
static const double GLANCE_S = 3;

typedef struct {
    SDL_Keycode key;
    bool shifted;
    bool is_reserved; // so no game has it
    bool toggles_time;
    transport_request_t request;
} rehearsal_key_t;

static const rehearsal_key_t KEYS[] = {
    { SDLK_F10, .shifted = true, .is_reserved = true, .toggles_time = true },
    { SDLK_COMMA, .shifted = true, .is_reserved = true, .request.seconds = -5 },
    { SDLK_PERIOD, .shifted = true, .is_reserved = true, .request.seconds = 5 },
    { SDLK_F10, .is_reserved = true, .request.toggles_pause = true },
    { SDLK_COMMA, .is_reserved = true, .request.steps = -1 },
    { SDLK_PERIOD, .is_reserved = true, .request.steps = 1 },
    { SDLK_PAGEUP, .is_reserved = true, .request.items = -1 },
    { SDLK_PAGEDOWN, .is_reserved = true, .request.items = 1 },
    { SDLK_SPACE, .request.toggles_pause = true },
    { SDLK_p, .request.toggles_pause = true },
    { SDLK_LEFT, .request.seconds = -5 },
    { SDLK_RIGHT, .request.seconds = 5 },
    { SDLK_UP, .request.items = -1 },
    { SDLK_DOWN, .request.items = 1 },
    { SDLK_t, .toggles_time = true },
};

const char *rehearsal_help(bool is_playable)
{
    if (is_playable) {
        return "F10\tpause the show\n"
               ",  .\ta step back or on\n"
               "Shift+,  Shift+.\tback or on by 5 s\n"
               "PgUp  PgDn\tprevious or next item\n"
               "Shift+F10\tshow or hide the time\n";
    }
    return "Space, P, F10\tpause\n"
           ",  .\ta step back or on\n"
           "Left  Right\tback or on by 5 s\n"
           "PgUp  PgDn, Up  Down\tprevious or next item\n"
           "T\tshow or hide the time\n";
}

static const rehearsal_key_t *find_key(const rehearsal_t *self, SDL_Keysym pressed,
                                       const transport_place_t *place)
{
    const binding_t *binding = keymap_find(self->keymap, pressed.sym);
    const bool has_other_job = binding && binding->job != KEY_IS_BUTTON;
    const bool is_free = place->item_count > 0 && !place->playable && !has_other_job;
    for (const rehearsal_key_t *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        const bool matches = key->key == pressed.sym && (!key->shifted || pressed.mod & KMOD_SHIFT);
        if (matches && (key->is_reserved || is_free)) {
            return key;
        }
    }
    return NULL;
}

static bool always_shows_time(const rehearsal_t *self)
{
    if (self->time_choice == TIME_UNLESS_FULLSCREEN) {
        return !self->fullscreen;
    }
    return self->time_choice == TIME_SHOWN;
}

static void press(rehearsal_t *self, const rehearsal_key_t *key, bool is_paused)
{
    const transport_request_t *request = &key->request;
    self->was_pressed = true;
    self->pressed_at_s = self->now_s;
    if (key->toggles_time) {
        self->time_choice = always_shows_time(self) ? TIME_HIDDEN : TIME_SHOWN;
    }
    if (request->toggles_pause || (request->steps != 0 && !is_paused)) {
        self->has_paused = true;
        self->pause_lasts = key->key == SDLK_F10;
    }
    transport_ask(self->transport, *request);
}

bool rehearsal_resume(rehearsal_t *rehearsal)
{
    if (!rehearsal->has_paused || !transport_place(rehearsal->transport).paused) {
        return false;
    }
    rehearsal->has_paused = false;
    transport_ask(rehearsal->transport, (transport_request_t){ .toggles_pause = true });
    return true;
}

static bool is_game_press(const rehearsal_t *self, const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN || event->key.repeat) {
        return event->type == SDL_CONTROLLERBUTTONDOWN;
    }
    const binding_t *binding = keymap_find(self->keymap, event->key.keysym.sym);
    return binding && binding->job == KEY_IS_BUTTON;
}

bool rehearsal_handle_event(rehearsal_t *rehearsal, const SDL_Event *event)
{
    const transport_place_t place = transport_place(rehearsal->transport);
    const rehearsal_key_t *key = NULL;
    if (event->type == SDL_KEYDOWN) {
        key = find_key(rehearsal, event->key.keysym, &place);
    }
    if (!key) {
        return place.playable && is_game_press(rehearsal, event) && rehearsal_resume(rehearsal);
    }
    // A held key goes on moving the show, but does not flick a switch to and fro.
    if (!event->key.repeat || !(key->toggles_time || key->request.toggles_pause)) {
        press(rehearsal, key, place.paused);
    }
    return true;
}

void rehearsal_follow(rehearsal_t *rehearsal)
{
    const bool is_public = rehearsal->fullscreen || rehearsal->has_device;
    const bool is_old = rehearsal->now_s > rehearsal->pressed_at_s + REHEARSAL_LONGEST_PAUSE_S;
    if (is_public && is_old && !rehearsal->pause_lasts) {
        rehearsal_resume(rehearsal);
    }
}

typedef struct {
    char text[32];
} clock_text_t;

static clock_text_t clock_text(double time_s)
{
    const long long hundredths = llround(100 * time_s), minutes = hundredths / 6000;
    const double seconds = (double)(hundredths % 6000) / 100;
    clock_text_t clock;
    if (minutes < 60) {
        snprintf(clock.text, sizeof clock.text, "%lld:%05.2f", minutes, seconds);
    } else {
        snprintf(clock.text, sizeof clock.text, "%lld:%02lld:%05.2f", minutes / 60, minutes % 60,
                 seconds);
    }
    return clock;
}

static bool shows_time(const rehearsal_t *self, const transport_place_t *place)
{
    const bool is_in_use = (self->has_paused && place->paused) ||
                           (self->was_pressed && self->now_s < self->pressed_at_s + GLANCE_S);
    return always_shows_time(self) || (self->time_choice == TIME_UNLESS_FULLSCREEN && is_in_use);
}

const char *rehearsal_time(const rehearsal_t *rehearsal, char text[REHEARSAL_TIME_SIZE])
{
    const transport_place_t place = transport_place(rehearsal->transport);
    if (place.item_count == 0 || !shows_time(rehearsal, &place)) {
        return NULL;
    }
    if (place.item == 0) {
        snprintf(text, REHEARSAL_TIME_SIZE, "%s", place.closed ? "Closed" : "No item can play");
        return text;
    }
    const clock_text_t length =
        place.length_s > 0 ? clock_text(place.length_s) : (clock_text_t){ "endless" };
    snprintf(text, REHEARSAL_TIME_SIZE, "%s / %s     item %zu/%zu  %s  %s%s%s",
             clock_text(place.time_s).text, length.text, place.item, place.item_count, place.name,
             clock_text(place.item_time_s).text, place.paused ? "     PAUSED" : "",
             place.blackout ? "     BLACKOUT" : "");
    return text;
}
