#include "engine/show/remote/osc_message.h"

#include <stdio.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"
#include "engine/show/file/show_values.h"
#include "input/reduce.h"
#include "input/vec.h"

enum { PLAIN_NUMBERS = 4, COLOURED_NUMBERS = 7, WORD_BYTES = 64 };

static bool has_numbers(const osc_message_t *message, size_t count, problem_t *problem)
{
    if (message->count != count) {
        return FAIL(problem, "it takes %zu number%s", count, count == 1 ? "" : "s");
    }
    return true;
}

static bool read_word(const osc_message_t *message, char word[WORD_BYTES], problem_t *problem)
{
    const bytes_t text = message->text;
    snprintf(word, WORD_BYTES, "%.*s", (int)text.size, text.data);
    if (strlen(word) != text.size) {
        return FAIL(problem, "the text is not a short word");
    }
    return true;
}

// A bare address is on, as from a button that sends no value.
static bool read_switch(const osc_message_t *message, bool *on, problem_t *problem)
{
    if (message->text.data || message->count > 1) {
        return FAIL(problem, "it takes 1, 0 or nothing");
    }
    *on = message->count == 0 || message->numbers[0] != 0;
    return true;
}

static bool set_clamped(float *value, const osc_message_t *message, double low, double high,
                        problem_t *problem)
{
    if (!has_numbers(message, 1, problem)) {
        return false;
    }
    *value = clampf(message->numbers[0], (float)low, (float)high);
    return true;
}

// Sets all the components, or just the one whose letter is `part`.
static bool set_components(float *const *components, const char *letters, const char *part,
                           const osc_message_t *message, float low, float high, problem_t *problem)
{
    const char *letter = strlen(part) == 1 ? strchr(letters, part[0]) : NULL;
    if (*part && !letter) {
        return FAIL(problem, "there is no such address");
    }
    if (!has_numbers(message, letter ? 1 : strlen(letters), problem)) {
        return false;
    }
    for (size_t i = 0; i < message->count; i++) {
        *components[letter ? (size_t)(letter - letters) : i] =
            clampf(message->numbers[i], low, high);
    }
    return true;
}

static bool set_position(osc_t *osc, const char *part, const osc_message_t *message,
                         problem_t *problem)
{
    appearance_t *appearance = &osc->remote.settings.appearance;
    float *const components[] = { &appearance->position.x, &appearance->position.y };
    return set_components(components, "xy", part, message, (float)-APPEARANCE_MAX_POSITION,
                          (float)APPEARANCE_MAX_POSITION, problem);
}

static bool set_colour(osc_t *osc, const char *part, const osc_message_t *message,
                       problem_t *problem)
{
    appearance_t *appearance = &osc->remote.settings.appearance;
    recolour_t recolour = { .given = true, .value = appearance->recolour.value };
    float *const components[] = { &recolour.value.r, &recolour.value.g, &recolour.value.b };
    char word[WORD_BYTES];
    if (!*part && message->text.data) {
        if (!read_word(message, word, problem) || !colour_parse(word, &recolour.value, problem)) {
            return false;
        }
    } else if (!*part && message->count == 0) {
        recolour = APPEARANCE_PLAIN.recolour;
    } else {
        // Colour pickers add an opacity, which means nothing here.
        osc_message_t rgb = *message;
        if (rgb.count == COUNT_OF(components) + 1) {
            rgb.count--;
        }
        if (!set_components(components, "rgb", part, &rgb, 0, 1, problem)) {
            return false;
        }
    }
    appearance->recolour = recolour;
    return true;
}

static bool set_rotation(appearance_t *appearance, const osc_message_t *message, problem_t *problem)
{
    if (!has_numbers(message, 1, problem)) {
        return false;
    }
    appearance->rotation_deg = fmodf(message->numbers[0], 360);
    return true;
}

static void resume(remote_events_t *events)
{
    events->resumed = true;
    events->new_frame = false;
}

// By name if `may_be_name`, or else by number. Returns 0 if there is no such item.
static size_t find_item(const show_t *show, const char *word, bool may_be_name)
{
    for (size_t i = 0; may_be_name && *word && i < show->item_count; i++) {
        if (same_word(word, show->items[i].name)) {
            return i + 1;
        }
    }
    double number;
    problem_t no_number;
    if (!number_parse_within(word, 1, (double)show->item_count, true, &number, &no_number)) {
        return 0;
    }
    return (size_t)number;
}

static bool choose_item(osc_t *osc, const char *part, const osc_message_t *message,
                        problem_t *problem)
{
    char word[WORD_BYTES];
    bool on = true;
    if (*part) {
        snprintf(word, sizeof word, "%s", part);
    } else if (message->count == 1) {
        snprintf(word, sizeof word, "%g", message->numbers[0]);
    } else if (!message->text.data || !read_word(message, word, problem)) {
        return FAIL(problem, "it takes an item's name or number");
    }
    const size_t item = find_item(osc->show, word, *part || message->text.data);
    if (!item) {
        return FAIL(problem, "there is no item \"%s\"; the first is number 1", word);
    }
    if (*part && !read_switch(message, &on, problem)) {
        return false;
    }
    if (on) {
        osc->remote.events.item = item;
        osc->remote.events.steps = 0;
        resume(&osc->remote.events);
    }
    return true;
}

static bool press_button(osc_t *osc, const char *part, const osc_message_t *message,
                         problem_t *problem)
{
    static const struct {
        const char *name;
        button_t button;
    } BUTTONS[] = { { "left", BUTTON_LEFT },     { "right", BUTTON_RIGHT },
                    { "thrust", BUTTON_THRUST }, { "hyperspace", BUTTON_HYPERSPACE },
                    { "fire", BUTTON_FIRE },     { "start", BUTTON_START },
                    { "back", BUTTON_BACK } };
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
    if (!read_switch(message, &down, problem)) {
        return false;
    }
    const uint8_t button = (uint8_t)BUTTONS[i].button;
    uint8_t *held = &osc->remote.settings.held[player];
    if (down && !(*held & button)) {
        osc->remote.events.pressed[player] |= button;
    }
    // A bare address is a tap, for which no release will come.
    if (down && message->count > 0) {
        *held |= button;
    } else {
        *held &= (uint8_t)~button;
    }
    osc->last_button_s = osc->now_s;
    return true;
}

static bool frame_from_text(display_list_t *list, bytes_t text, problem_t *problem)
{
    animation_t animation = { 0 };
    if (!vec_parse(text, "line", &animation, problem)) {
        return false;
    }
    display_list_append(list, &animation.frames[animation.count - 1]);
    animation_free(&animation);
    return true;
}

static bool frame_from_numbers(display_list_t *list, const osc_message_t *message, size_t stride,
                               problem_t *problem)
{
    if (message->text.data || message->count % stride != 0) {
        return FAIL(problem, "it takes %zu numbers for each line", stride);
    }
    for (size_t i = 0; i < message->count; i += stride) {
        const float *n = &message->numbers[i];
        const colour_t colour =
            stride == COLOURED_NUMBERS
                ? (colour_t){ clampf(n[4], 0, 1), clampf(n[5], 0, 1), clampf(n[6], 0, 1) }
                : colour_grey(1);
        display_list_add_line(list, (point_t){ n[0], n[1] }, (point_t){ n[2], n[3] },
                              (pen_t){ .colour = colour });
    }
    return true;
}

static bool read_frame(display_list_t *list, const osc_message_t *message, bool coloured,
                       osc_t *osc, problem_t *problem)
{
    bool read;
    if (coloured) {
        read = frame_from_numbers(list, message, COLOURED_NUMBERS, problem);
    } else if (message->text.data) {
        read = frame_from_text(list, message->text, problem);
    } else {
        read = frame_from_numbers(list, message, PLAIN_NUMBERS, problem);
    }
    if (!read) {
        return false;
    }
    if (list->overflowed) {
        return FAIL(problem, "out of memory");
    }
    reduction_t reduction;
    return reduce_frame(&osc->reducer, list, osc->frame_budget, &reduction, problem);
}

static bool send_frame(osc_t *osc, const char *part, const osc_message_t *message,
                       problem_t *problem)
{
    if (*part && !same_word(part, "rgb")) {
        return FAIL(problem, "there is no such address");
    }
    display_list_t list = { 0 };
    if (!read_frame(&list, message, *part != '\0', osc, problem)) {
        display_list_free(&list);
        return false;
    }
    display_list_free(&osc->remote.frame);
    osc->remote.frame = list;
    osc->remote.events.new_frame = true;
    osc->remote.events.resumed = false;
    return true;
}

// A bare address gives the scripts their own value back.
static bool set_param(osc_t *osc, const char *part, const osc_message_t *message,
                      problem_t *problem)
{
    params_t *params = &osc->remote.settings.params;
    // One byte too many, so that a long value is not cut down to a good one.
    char value[PARAM_VALUE_BYTES + 2];
    if (!*part || message->count > 1) {
        return FAIL(problem, "add /NAME, and send one number, a text or nothing");
    }
    osc->remote.events.new_params = true;
    if (message->text.data) {
        snprintf(value, sizeof value, "%.*s", (int)message->text.size, message->text.data);
    } else if (message->count == 1) {
        snprintf(value, sizeof value, "%.7g", message->numbers[0]);
    } else {
        params_remove(params, part);
        return true;
    }
    return params_set(params, part, value, true, problem);
}

// These act when a button goes down; the 0 that it sends on release is ignored.
static bool trigger(remote_t *remote, const char *name, const osc_message_t *message,
                    problem_t *problem)
{
    const int steps = same_word(name, "next") - same_word(name, "previous");
    bool on;
    if (steps == 0 && !same_word(name, "resume") && !same_word(name, "reset")) {
        return FAIL(problem, "there is no such address");
    }
    if (!read_switch(message, &on, problem)) {
        return false;
    }
    if (on && same_word(name, "reset")) {
        remote->settings.appearance = APPEARANCE_PLAIN;
        remote->settings.params.count = 0;
        remote->events.new_params = true;
    } else if (on) {
        remote->events.steps = (remote->events.steps + steps) % SHOW_MAX_ITEMS;
        resume(&remote->events);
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

// The addresses that may go on after a slash.
static const struct {
    const char *name;
    bool (*obey)(osc_t *osc, const char *part, const osc_message_t *message, problem_t *problem);
} ADDRESSES_WITH_PARTS[] = {
    { "item", choose_item },      { "button", press_button }, { "frame", send_frame },
    { "position", set_position }, { "colour", set_colour },   { "color", set_colour },
    { "param", set_param },
};

bool osc_obey(osc_t *osc, const osc_message_t *message, problem_t *problem)
{
    remote_settings_t *settings = &osc->remote.settings;
    const char *name = message->address + 1;
    for (size_t i = 0; i < COUNT_OF(ADDRESSES_WITH_PARTS); i++) {
        const char *part = part_under(name, ADDRESSES_WITH_PARTS[i].name);
        if (part) {
            return ADDRESSES_WITH_PARTS[i].obey(osc, part, message, problem);
        }
    }
    if (same_word(name, "scale")) {
        return set_clamped(&settings->appearance.scale, message, 0, APPEARANCE_MAX_SCALE, problem);
    }
    if (same_word(name, "brightness")) {
        return set_clamped(&settings->appearance.brightness, message, 0, 1, problem);
    }
    if (same_word(name, "rotation")) {
        return set_rotation(&settings->appearance, message, problem);
    }
    if (same_word(name, "blackout")) {
        return read_switch(message, &settings->blackout, problem);
    }
    if (same_word(name, "hold")) {
        return read_switch(message, &settings->hold, problem);
    }
    return trigger(&osc->remote, name, message, problem);
}
