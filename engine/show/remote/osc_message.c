#include "engine/show/remote/osc_message.h"

#include <stdio.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"
#include "engine/show/file/show_values.h"

// The ports below this one are the system's services.
enum { LOWEST_STATUS_PORT = 1024 };

bool osc_read_text(const osc_message_t *message, char *text, size_t size, problem_t *problem)
{
    snprintf(text, size, "%.*s", (int)message->text.size, message->text.data);
    if (strlen(text) != message->text.size) {
        return FAIL(problem, "the text is longer than %zu bytes, or holds a zero", size - 1);
    }
    return true;
}

bool osc_read_switch(const osc_message_t *message, bool *on, problem_t *problem)
{
    if (message->text.data || message->count > 1) {
        return FAIL(problem, "it takes 1, 0 or nothing");
    }
    *on = message->count == 0 || message->numbers[0] != 0;
    return true;
}

static bool is_one_number(const osc_message_t *message)
{
    return !message->text.data && message->count == 1;
}

static bool read_word(const osc_message_t *message, char word[OSC_WORD_BYTES], problem_t *problem)
{
    return message->text.data && message->count == 0 &&
           osc_read_text(message, word, OSC_WORD_BYTES, problem);
}

// By name if `may_be_name`, or else by number. Returns 0 if there is no such item.
static size_t find_item(const osc_names_t *names, const char *word, bool may_be_name)
{
    for (size_t i = 0; may_be_name && *word && i < names->item_count; i++) {
        if (same_word(word, names->items[i].text)) {
            return i + 1;
        }
    }
    double number;
    problem_t no_number;
    if (!number_parse_within(word, 1, (double)names->item_count, true, &number, &no_number)) {
        return 0;
    }
    return (size_t)number;
}

static void cut(osc_t *osc, remote_events_t events)
{
    remote_add_events(&osc->remote.events, &events);
    osc_end_picture(osc, PICTURE_FRAME);
}

static bool choose_item(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    const osc_message_t *message = call->message;
    char word[OSC_WORD_BYTES];
    bool on = true;
    if (*call->part) {
        snprintf(word, sizeof word, "%s", call->part);
    } else if (is_one_number(message)) {
        snprintf(word, sizeof word, "%g", message->numbers[0]);
    } else if (!read_word(message, word, problem)) {
        return FAIL(problem, "it takes an item's name or number");
    }
    const size_t item = find_item(&osc->names, word, *call->part || message->text.data);
    if (!item) {
        return FAIL(problem, "there is no item \"%s\"; the first is number 1", word);
    }
    if (*call->part && !osc_read_switch(message, &on, problem)) {
        return false;
    }
    if (on) {
        cut(osc, (remote_events_t){ .item = item });
    }
    return true;
}

static bool seek(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    const osc_message_t *message = call->message;
    char word[OSC_WORD_BYTES];
    int64_t time_us;
    if (is_one_number(message)) {
        time_us = us_of(fmin(fmax(message->numbers[0], 0), seconds_of(LONGEST_US)));
    } else if (!read_word(message, word, problem)) {
        return FAIL(problem, "it takes seconds, or a time as text");
    } else if (!duration_parse(word, 0, LONGEST_US, &time_us, problem)) {
        return false;
    }
    const int64_t last_us = us_max(osc->names.length_us - 1, 0);
    cut(osc, (remote_events_t){ .seeks = true, .seek_us = us_min(time_us, last_us) });
    return true;
}

// A trigger acts when a button goes down; the 0 that it sends on release is ignored.
static bool trigger_cut(osc_t *osc, const osc_call_t *call, remote_events_t events,
                        problem_t *problem)
{
    bool on;
    if (!osc_read_switch(call->message, &on, problem)) {
        return false;
    }
    if (on) {
        cut(osc, events);
    }
    return true;
}

static bool go_on(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return trigger_cut(osc, call, (remote_events_t){ .steps = 1 }, problem);
}

static bool go_back(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return trigger_cut(osc, call, (remote_events_t){ .steps = -1 }, problem);
}

static bool resume(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return trigger_cut(osc, call, (remote_events_t){ .pause = PAUSE_OFF }, problem);
}

static bool set_pause(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    bool on;
    if (!osc_read_switch(call->message, &on, problem)) {
        return false;
    }
    osc->remote.events.pause = on ? PAUSE_ON : PAUSE_OFF;
    return true;
}

static bool set_blackout(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return osc_read_switch(call->message, &osc->remote.settings.blackout, problem);
}

static bool set_hold(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return osc_read_switch(call->message, &osc->remote.settings.hold, problem);
}

static bool press_button(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    static const struct {
        const char *name;
        button_t button;
    } BUTTONS[] = { { "left", BUTTON_LEFT },     { "right", BUTTON_RIGHT },
                    { "thrust", BUTTON_THRUST }, { "hyperspace", BUTTON_HYPERSPACE },
                    { "fire", BUTTON_FIRE },     { "start", BUTTON_START },
                    { "back", BUTTON_BACK } };
    const char *part = call->part;
    const bool numbered = (part[0] == '1' || part[0] == '2') && part[1] == '/';
    const size_t player = numbered && part[0] == '2';
    size_t i = 0;
    while (i < COUNT_OF(BUTTONS) && !same_word(numbered ? part + 2 : part, BUTTONS[i].name)) {
        i++;
    }
    if (i == COUNT_OF(BUTTONS)) {
        return FAIL(problem, "add /left, /right, /thrust, /hyperspace, /fire, /start or /back");
    }
    bool down;
    if (!osc_read_switch(call->message, &down, problem)) {
        return false;
    }
    const uint8_t button = (uint8_t)BUTTONS[i].button;
    uint8_t *held = &osc->remote.settings.held[player];
    if (down && !(*held & button)) {
        osc->remote.events.pressed[player] |= button;
    }
    // A bare address is a tap, for which no release will come.
    if (down && call->message->count > 0) {
        *held |= button;
    } else {
        *held &= (uint8_t)~button;
    }
    osc->last_button_s = osc->now_s;
    return true;
}

// It is a trigger too, so that a button can ask.
static bool ask_status(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    const osc_message_t *message = call->message;
    const float number = message->count > 0 ? message->numbers[0] : 1;
    const bool is_port =
        number >= LOWEST_STATUS_PORT && number <= UINT16_MAX && number == floorf(number);
    if (message->text.data || message->count > 1 || !(is_port || number == 0 || number == 1)) {
        return FAIL(problem, "it takes nothing, or a port from %d to %d to answer at",
                    LOWEST_STATUS_PORT, UINT16_MAX);
    }
    if (number == 0) {
        return true;
    }
    if (rate_limit_spend(&osc->answer_limit, 1, osc->now_s)) {
        osc->wants_status = true;
        osc->status_port = (uint16_t)(is_port ? number : 0);
    } else {
        osc->flood_count++;
    }
    return true;
}

// What follows `name` and a slash in `address`, "" if nothing does, or NULL if it is another.
static const char *part_under(const char *address, const char *name)
{
    const size_t length = strlen(name);
    if (!same_start(address, name, length) || (address[length] && address[length] != '/')) {
        return NULL;
    }
    return address + length + (address[length] == '/');
}

static osc_handler_t steer_layer;

enum {
    HAS_PARTS = 1 << 0,  // it may go on after a slash
    FOR_LAYERS = 1 << 1, // it may also follow /layer/NAME
    NEEDS_PLAYLIST = 1 << 2,
    NEEDS_INPUT = 1 << 3,
};

// Any other address is left to osc_set_number.
static const struct {
    const char *name;
    osc_handler_t *obey;
    unsigned traits;
} ADDRESSES[] = {
    { "item", choose_item, HAS_PARTS | NEEDS_PLAYLIST },
    { "next", go_on, NEEDS_PLAYLIST },
    { "previous", go_back, NEEDS_PLAYLIST },
    { "seek", seek, NEEDS_PLAYLIST },
    { "hold", set_hold, NEEDS_PLAYLIST },
    { "layer", steer_layer, HAS_PARTS | NEEDS_PLAYLIST },
    { "pause", set_pause, 0 },
    { "resume", resume, 0 },
    { "blackout", set_blackout, 0 },
    { "status", ask_status, 0 },
    { "button", press_button, HAS_PARTS | NEEDS_INPUT },
    { "frame", osc_send_frame, HAS_PARTS },
    { "overlay", osc_send_overlay, HAS_PARTS },
    { "text", osc_send_text, FOR_LAYERS },
    { "position", osc_set_position, HAS_PARTS | FOR_LAYERS },
    { "colour", osc_set_colour, HAS_PARTS | FOR_LAYERS },
    { "color", osc_set_colour, HAS_PARTS | FOR_LAYERS },
    { "param", osc_set_param, HAS_PARTS | FOR_LAYERS | NEEDS_INPUT },
    { "reset", osc_reset, FOR_LAYERS },
};

// The call's part is all that is left of the address.
static bool dispatch(osc_t *osc, osc_call_t call, problem_t *problem)
{
    for (size_t i = 0; i < COUNT_OF(ADDRESSES); i++) {
        const unsigned traits = ADDRESSES[i].traits;
        const char *part = part_under(call.part, ADDRESSES[i].name);
        if (!part || (*part && !(traits & HAS_PARTS)) || (call.layer && !(traits & FOR_LAYERS))) {
            continue;
        }
        if ((traits & NEEDS_PLAYLIST) && !osc->names.is_playlist) {
            return FAIL(problem, "one piece has no playlist or layers; `beamcade run` plays those");
        }
        if ((traits & NEEDS_INPUT) && !osc->names.takes_input) {
            return FAIL(problem, "only a script has parameters and buttons");
        }
        call.part = part;
        return ADDRESSES[i].obey(osc, &call, problem);
    }
    return osc_set_number(osc, &call, problem);
}

// A name may hold a slash, so the longest one that fits is meant.
static bool steer_layer(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    osc_call_t inner = { .message = call->message };
    for (size_t i = 0; i < osc->names.layer_count; i++) {
        const char *rest = part_under(call->part, osc->names.layers[i].name);
        if (rest && (!inner.layer || rest > inner.part)) {
            inner.layer = &osc->names.layers[i];
            inner.part = rest;
        }
    }
    if (!inner.layer) {
        const int length = (int)strcspn(call->part, "/");
        return FAIL(problem, "no item has a layer \"%.*s\"", length < 40 ? length : 40, call->part);
    }
    return dispatch(osc, inner, problem);
}

bool osc_obey(osc_t *osc, const osc_message_t *message, problem_t *problem)
{
    return dispatch(osc, (osc_call_t){ .message = message, .part = message->address + 1 }, problem);
}
