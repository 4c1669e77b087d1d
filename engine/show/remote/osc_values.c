// The addresses that set a value, for the whole picture or for a layer. One more number after the
// value is the time in which to glide there.
#include <float.h>
#include <string.h>

#include "base/letter_case.h"
#include "engine/show/file/show_values.h"
#include "engine/show/remote/osc_message.h"

static const float LONGEST_GLIDE_S = 24 * 3600;

typedef struct {
    const char *name; // for a value with components, their letters
    remote_value_t first;
    float low, high;
} value_range_t;

static const value_range_t NUMBERS[] = {
    { "scale", VALUE_SCALE, 0, (float)APPEARANCE_MAX_SCALE },
    { "rotation", VALUE_ROTATION, -FLT_MAX, FLT_MAX },
    { "spin", VALUE_SPIN, -3600, 3600 },
    { "brightness", VALUE_BRIGHTNESS, 0, 1 },
    { "reveal", VALUE_REVEAL, 0, 1 },
    { "fade", VALUE_FADE, 0, 1 },
};
static const value_range_t POSITION = { "xy", VALUE_X, (float)-APPEARANCE_MAX_POSITION,
                                        (float)APPEARANCE_MAX_POSITION };
static const value_range_t COLOUR = { "rgb", VALUE_RED, 0, 1 };

remote_change_t osc_change_for(const osc_call_t *call, change_kind_t kind)
{
    remote_change_t change = { .kind = kind };
    if (call->layer) {
        memcpy(change.layer, call->layer->name, sizeof change.layer);
    }
    return change;
}

static bool read_glide(const osc_message_t *message, size_t count, remote_change_t *change,
                       problem_t *problem)
{
    if (message->text.data || message->count < count || message->count > count + 1) {
        return FAIL(problem, "it takes %zu number%s, and then perhaps a time", count,
                    count == 1 ? "" : "s");
    }
    if (message->count > count) {
        change->glide_s = clampf(message->numbers[count], 0, LONGEST_GLIDE_S);
    }
    return true;
}

static bool set_values(osc_t *osc, const osc_call_t *call, value_range_t range, size_t count,
                       problem_t *problem)
{
    remote_change_t change = osc_change_for(call, CHANGE_VALUES);
    if (!read_glide(call->message, count, &change, problem)) {
        return false;
    }
    change.first = range.first;
    change.count = count;
    for (size_t i = 0; i < count; i++) {
        change.values[i] = clampf(call->message->numbers[i], range.low, range.high);
    }
    return remote_add_change(&osc->remote, &change, problem);
}

bool osc_set_number(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        if (same_word(call->part, NUMBERS[i].name)) {
            return set_values(osc, call, NUMBERS[i], 1, problem);
        }
    }
    return FAIL(problem, "there is no such address");
}

// Sets all the components, or just the one whose letter is the call's part.
static bool set_components(osc_t *osc, const osc_call_t *call, value_range_t range,
                           problem_t *problem)
{
    if (!*call->part) {
        return set_values(osc, call, range, strlen(range.name), problem);
    }
    const char *letter = strlen(call->part) == 1 ? strchr(range.name, call->part[0]) : NULL;
    if (!letter) {
        return FAIL(problem, "there is no such address");
    }
    range.first = (remote_value_t)(range.first + (letter - range.name));
    return set_values(osc, call, range, 1, problem);
}

bool osc_set_position(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    return set_components(osc, call, POSITION, problem);
}

// Gives R G B and a time. Colour pickers add an opacity, which means nothing here, so the time
// comes after that.
static bool read_colour(const osc_message_t *message, float numbers[4], problem_t *problem)
{
    const bool is_word = message->text.data != NULL;
    const size_t untimed_count = is_word ? 0 : 4;
    if (message->count > untimed_count + 1 || (!is_word && message->count < 3)) {
        return FAIL(problem, "it takes R G B, R G B OPACITY TIME, or a name and perhaps a time");
    }
    numbers[3] = message->count > untimed_count ? message->numbers[untimed_count] : 0;
    if (!is_word) {
        memcpy(numbers, message->numbers, 3 * sizeof *numbers);
        return true;
    }
    char word[OSC_WORD_BYTES];
    colour_t colour;
    if (!osc_read_text(message, word, sizeof word, problem) ||
        !colour_parse(word, &colour, problem)) {
        return false;
    }
    memcpy(numbers, (float[]){ colour.r, colour.g, colour.b }, 3 * sizeof *numbers);
    return true;
}

bool osc_set_colour(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    if (*call->part) {
        return set_components(osc, call, COLOUR, problem);
    }
    if (!call->message->text.data && call->message->count == 0) {
        const remote_change_t change = osc_change_for(call, CHANGE_OWN_COLOURS);
        return remote_add_change(&osc->remote, &change, problem);
    }
    float numbers[4];
    if (!read_colour(call->message, numbers, problem)) {
        return false;
    }
    const osc_message_t plain = { .numbers = numbers, .count = COUNT_OF(numbers) };
    return set_components(osc, &(osc_call_t){ &plain, "", call->layer }, COLOUR, problem);
}

// A bare address gives the scripts their own value back.
bool osc_set_param(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    const osc_message_t *message = call->message;
    if (call->layer && !call->layer->is_script) {
        return FAIL(problem, "that layer is not a script");
    }
    if (!*call->part || message->count > (message->text.data ? 0 : 2)) {
        return FAIL(problem, "add /NAME, and send a number and perhaps a time, a text or nothing");
    }
    remote_change_t change = osc_change_for(call, CHANGE_PARAM);
    // One byte too many, so that a long value is not cut down to a good one.
    char value[PARAM_VALUE_BYTES + 2] = "";
    if (message->text.data) {
        snprintf(value, sizeof value, "%.*s", (int)message->text.size, message->text.data);
    } else if (message->count > 0) {
        snprintf(value, sizeof value, "%.7g", message->numbers[0]);
        read_glide(message, 1, &change, problem);
    } else {
        change.kind = CHANGE_OWN_PARAM;
    }
    params_t checked = { 0 };
    if (!params_set(&checked, call->part, value, true, problem)) {
        return false;
    }
    change.param = checked.items[0];
    return remote_add_change(&osc->remote, &change, problem);
}

bool osc_reset(osc_t *osc, const osc_call_t *call, problem_t *problem)
{
    const osc_message_t *message = call->message;
    remote_change_t change = osc_change_for(call, CHANGE_RESET);
    const bool is_bare = !message->text.data && message->count == 0;
    if (!is_bare && !read_glide(message, 1, &change, problem)) {
        return FAIL(problem, "it takes nothing, or 1 and perhaps a time");
    }
    if (!is_bare && message->numbers[0] == 0) {
        return true;
    }
    osc_forget_words(osc, call->layer);
    return remote_add_change(&osc->remote, &change, problem);
}
