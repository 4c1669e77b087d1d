#include "engine/show/file/layer_keys.h"

#include <float.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"
#include "engine/show/file/curve_text.h"
#include "input/formats.h"
#include "input/script/script_text.h"
#include "input/text/text.h"
#include "output/audio/capture.h"
#include "vector/font.h"

static const double MOST_PRIORITY = 100, MOST_MOVING_ROTATION_DEG = 360000;

static bool set_file(show_t *show, content_t *content, const char *name, problem_t *problem)
{
    if (!*name) {
        const problem_t endings = formats_list_endings();
        return FAIL(problem, "name a %s drawing, a folder of them, or a .lua script", endings.text);
    }
    const char **path = script_is_named(name) ? &content->script : &content->file;
    return show_keep_path(show, name, path, problem);
}

static bool set_game(show_t *show, game_desc_t *game, const ini_entry_t *entry, problem_t *problem)
{
    if (script_is_named(entry->value)) {
        return show_keep_path(show, entry->value, &game->game, problem);
    }
    game->game = show_keep(show, entry->words, problem);
    return game->game != NULL;
}

static bool set_music(show_t *show, const char **music, const char *name, problem_t *problem)
{
    if (!*name) {
        return FAIL(problem, "name a sound file, or audio[:DEVICE] for an input");
    }
    if (!capture_device_in(name)) {
        return show_keep_path(show, name, music, problem);
    }
    *music = show_keep(show, name, problem);
    return *music != NULL;
}

// Takes over the curve, or frees it.
static bool add_moving_param(layer_t *layer, const char *name, curve_t curve, problem_t *problem)
{
    const double first = curve.keys[0].value.parts[0];
    if (!moving_params_add(&layer->params, name, curve)) {
        return FAIL(problem, "out of memory");
    }
    return params_set_number(&layer->content.script_options.params, name, first, problem);
}

// Only what starts with a number, and is not in quotes, can move. So "Open at 8" stays a text.
static bool is_meant_to_move(const ini_entry_t *entry)
{
    char first_word[40] = "";
    sscanf(entry->list, "%39s", first_word);
    double number;
    problem_t no_number;
    return number_parse(first_word, &number, &no_number) && curve_text_moves(entry->words);
}

static bool add_param(layer_t *layer, const ini_entry_t *entry, problem_t *problem)
{
    const value_form_t form = { VALUE_NUMBER, -FLT_MAX, FLT_MAX };
    params_t *params = &layer->content.script_options.params;
    const char *name = entry->key + strlen(PARAM_PREFIX);
    moving_param_t *moving = moving_params_find(&layer->params, name);
    if (moving && curve_goes_on(&moving->curve, entry->words)) {
        return curve_parse(&moving->curve, entry->words, form, problem);
    }
    if (params_find(params, name)) {
        return FAIL(problem, "it is set twice in this section; keep one of the two");
    }
    // "9 to 5" and "10 at night" are texts, but a comma or a further word shows a curve's form.
    curve_t curve = { 0 };
    const bool may_move = is_meant_to_move(entry);
    if (may_move && curve_parse(&curve, entry->words, form, problem)) {
        return add_moving_param(layer, name, curve, problem);
    }
    const bool has_begun = curve.count > 0;
    curve_free(&curve);
    if (has_begun) {
        return FAIL(problem, "%s; if it is meant as a text, put it in quotes", problem->text);
    }
    return params_set(params, name, entry->value, false, problem);
}

static bool check_encoding(const char *text, problem_t *problem)
{
    while (*text) {
        if (font_next_character(&text) == FONT_BAD_BYTE) {
            return FAIL(problem, "this is not UTF-8; save the show as UTF-8");
        }
    }
    return true;
}

// Each `text` key adds a line.
static bool add_text(show_t *show, content_t *content, const ini_entry_t *entry, problem_t *problem)
{
    char text[TEXT_MAX_BYTES + 1];
    if (!entry->text) {
        return FAIL(problem, "the ; or # may start a comment; put the words in \"double quotes\"");
    }
    const int length = snprintf(text, sizeof text, "%s%s%s", content->text ? content->text : "",
                                content->text ? "\n" : "", entry->text);
    if (length > TEXT_MAX_BYTES) {
        return FAIL(problem, "a text holds at most %d bytes; split it", TEXT_MAX_BYTES);
    }
    if (!check_encoding(entry->text, problem)) {
        return false;
    }
    content->text = show_keep(show, text, problem);
    return content->text != NULL;
}

static bool set_whole(int *number, const char *text, double low, double high, problem_t *problem)
{
    double value;
    if (!number_parse_within(text, low, high, true, &value, problem)) {
        return false;
    }
    *number = (int)value;
    return true;
}

static bool set_content(show_t *show, content_t *content, show_key_t key, const ini_entry_t *entry,
                        problem_t *problem)
{
    switch (key) {
    case SHOW_KEY_FILE:
        return set_file(show, content, entry->value, problem);
    case SHOW_KEY_TEXT:
        return add_text(show, content, entry, problem);
    case SHOW_KEY_GAME:
        return set_game(show, &content->game, entry, problem);
    case SHOW_KEY_LISTEN:
        content->listens = true;
        return stream_port_parse(entry->words, &content->port, problem);
    case SHOW_KEY_MUSIC:
        return set_music(show, &content->script_options.music, entry->value, problem);
    case SHOW_KEY_CLOCK:
        return ini_parse_switch(entry->words, &content->script_options.clock, problem);
    case SHOW_KEY_RULES:
        content->game.rules = show_keep(show, entry->words, problem);
        return content->game.rules != NULL;
    case SHOW_KEY_PLAYERS:
        return set_whole(&content->game.players, entry->words, 1, 2, problem);
    case SHOW_KEY_LEVEL:
        return set_whole(&content->game.level, entry->words, 1, 3, problem);
    case SHOW_KEY_FPS:
        return number_parse_within(entry->words, 0.01, 1000, false, &content->fps, problem);
    default:
        return style_set(&content->style, key - SHOW_KEY_STYLE, entry->words, problem);
    }
}

static bool is_curve(show_key_t key)
{
    return key >= SHOW_KEY_POSITION && key <= SHOW_KEY_REVEAL;
}

// What moves may grow from nothing, and turn many times.
static value_form_t form_of(look_curve_t which, bool moves)
{
    const double most_deg = moves ? MOST_MOVING_ROTATION_DEG : 360;
    const value_form_t forms[LOOK_CURVE_COUNT] = {
        [LOOK_POSITION] = { .kind = VALUE_POSITION },
        [LOOK_SCALE] = { VALUE_NUMBER, moves ? 0 : APPEARANCE_MIN_SCALE, APPEARANCE_MAX_SCALE },
        [LOOK_ROTATION] = { VALUE_NUMBER, -most_deg, most_deg },
        [LOOK_COLOUR] = { .kind = VALUE_COLOUR },
        [LOOK_BRIGHTNESS] = { VALUE_NUMBER, 0, 1 },
        [LOOK_REVEAL] = { VALUE_NUMBER, 0, 1 },
    };
    return forms[which];
}

static bool set_priority(layer_t *layer, const char *text, problem_t *problem)
{
    static const char *const NAMES[] = { "low", "normal", "high" };
    for (int i = 0; i < (int)COUNT_OF(NAMES); i++) {
        if (same_word(text, NAMES[i])) {
            layer->priority = i - 1;
            return true;
        }
    }
    if (!set_whole(&layer->priority, text, -MOST_PRIORITY, MOST_PRIORITY, problem)) {
        return FAIL(problem, "%s; write low, normal, high or a whole number", problem->text);
    }
    return true;
}

bool layer_key_set(show_t *show, layer_t *layer, show_key_t key, const ini_entry_t *entry,
                   problem_t *problem)
{
    const char *text = entry->words;
    if (is_curve(key)) {
        const look_curve_t which = key - SHOW_KEY_POSITION;
        const value_form_t form = form_of(which, curve_text_moves(text));
        return curve_parse(&layer->look.curves[which], text, form, problem);
    }
    switch (key) {
    case SHOW_KEY_SPIN:
        return number_parse_within(text, -3600, 3600, false, &layer->look.spin_deg_per_s, problem);
    case SHOW_KEY_EASE:
        return ease_parse(text, &layer->look.ease, problem);
    case SHOW_KEY_SCROLL:
        return number_parse_within(text, -100, 100, false, &layer->scroll_per_s, problem);
    case SHOW_KEY_HEIGHT:
        return number_parse_within(text, 0.01, 100, false, &layer->text_height, problem);
    case SHOW_KEY_PRIORITY:
        return set_priority(layer, text, problem);
    case SHOW_KEY_PARAM:
        return add_param(layer, entry, problem);
    default:
        return set_content(show, &layer->content, key, entry, problem);
    }
}

bool layer_key_adds_more(const layer_t *layer, show_key_t key, const ini_entry_t *entry)
{
    if (is_curve(key)) {
        return curve_goes_on(&layer->look.curves[key - SHOW_KEY_POSITION], entry->words);
    }
    return key == SHOW_KEY_TEXT || key == SHOW_KEY_PARAM;
}
