#include "engine/show/file/show_keys.h"

#include <assert.h>
#include <string.h>

#include "base/number.h"
#include "base/paths.h"
#include "engine/show/file/show_values.h"
#include "input/formats.h"
#include "input/script/script_text.h"
#include "input/text/text.h"
#include "output/audio/capture.h"
#include "vector/font.h"

enum { IN_SHOW = 1, IN_ITEM = 2 };

#define PARAM_PREFIX "param."
#define SHORTEST_US (US_PER_S / 100)
#define HOUR_US ((int64_t)3600 * US_PER_S)

static const struct {
    const char *name;
    unsigned sections;
    double low, high; // of a plain number
} KEYS[SHOW_KEY_STYLE] = {
    [SHOW_KEY_FILE] = { "file", .sections = IN_ITEM },
    [SHOW_KEY_TEXT] = { "text", .sections = IN_ITEM },
    [SHOW_KEY_LISTEN] = { "listen", .sections = IN_ITEM },
    [SHOW_KEY_GAME] = { "game", .sections = IN_ITEM },
    [SHOW_KEY_DURATION] = { "duration", .sections = IN_SHOW | IN_ITEM },
    [SHOW_KEY_FADE] = { "fade", .sections = IN_SHOW | IN_ITEM },
    [SHOW_KEY_FADE_STYLE] = { "fade_style", .sections = IN_SHOW | IN_ITEM },
    [SHOW_KEY_POSITION] = { "position", .sections = IN_ITEM },
    [SHOW_KEY_SCALE] = { "scale", IN_ITEM, APPEARANCE_MIN_SCALE, APPEARANCE_MAX_SCALE },
    [SHOW_KEY_ROTATION] = { "rotation", IN_ITEM, -360, 360 },
    [SHOW_KEY_SPIN] = { "spin", IN_ITEM, -3600, 3600 },
    [SHOW_KEY_COLOUR] = { "colour", .sections = IN_ITEM },
    [SHOW_KEY_BRIGHTNESS] = { "brightness", IN_ITEM, 0, 1 },
    [SHOW_KEY_FPS] = { "fps", IN_ITEM, 0.01, 1000 },
    [SHOW_KEY_RULES] = { "rules", .sections = IN_ITEM },
    [SHOW_KEY_PLAYERS] = { "players", IN_ITEM, 1, 2 },
    [SHOW_KEY_LEVEL] = { "level", IN_ITEM, 1, 3 },
    [SHOW_KEY_PARAM] = { PARAM_PREFIX "NAME", .sections = IN_ITEM },
    [SHOW_KEY_MUSIC] = { "music", .sections = IN_ITEM },
    [SHOW_KEY_CLOCK] = { "clock", .sections = IN_ITEM },
    [SHOW_KEY_IDLE] = { "idle", .sections = IN_SHOW },
    [SHOW_KEY_OSC] = { "osc", .sections = IN_SHOW },
    [SHOW_KEY_FRAME_TIMEOUT] = { "frame_timeout", .sections = IN_SHOW },
};

const char *show_key_name(show_key_t key)
{
    return key < SHOW_KEY_STYLE ? KEYS[key].name : style_key_name(key - SHOW_KEY_STYLE);
}

bool show_key_find(const char *name, bool in_item, show_key_t *key, problem_t *problem)
{
    const char *spelling = strcmp(name, "color") == 0 ? "colour" : name;
    if (strncmp(name, PARAM_PREFIX, strlen(PARAM_PREFIX)) == 0) {
        spelling = KEYS[SHOW_KEY_PARAM].name;
    }
    problem_set(problem, "\"%.40s\" is not a key of [%s], which takes", name,
                in_item ? "item" : "show");
    const char *comma = "";
    for (show_key_t next = 0; next < SHOW_KEY_COUNT; next++) {
        const unsigned sections = next < SHOW_KEY_STYLE ? KEYS[next].sections : IN_ITEM;
        if (sections & (in_item ? IN_ITEM : IN_SHOW)) {
            if (strcmp(spelling, show_key_name(next)) == 0) {
                *key = next;
                return true;
            }
            problem_set(problem, "%s%s %s", problem->text, comma, show_key_name(next));
            comma = ",";
        }
    }
    return false;
}

// Keeps the path of a file that the show reads.
static bool set_path(show_t *show, const char **kept, const char *name, problem_t *problem)
{
    char path[PATH_MAX];
    if (!path_beside(show->path, name, path, problem)) {
        return false;
    }
    *kept = show_keep(show, path, problem);
    if (!*kept) {
        return false;
    }
    return show_add_input(show, *kept, problem);
}

static bool set_file(show_t *show, item_t *item, const char *name, problem_t *problem)
{
    if (!*name) {
        const problem_t endings = formats_list_endings();
        return FAIL(problem, "name a %s drawing, a folder of them, or a .lua script", endings.text);
    }
    return set_path(show, script_is_named(name) ? &item->script : &item->file, name, problem);
}

static bool set_game(show_t *show, item_t *item, const ini_entry_t *entry, problem_t *problem)
{
    if (script_is_named(entry->value)) {
        return set_path(show, &item->game.game, entry->value, problem);
    }
    item->game.game = show_keep(show, entry->words, problem);
    return item->game.game != NULL;
}

static bool set_music(show_t *show, item_t *item, const char *name, problem_t *problem)
{
    const char **music = &item->script_options.music;
    if (!*name) {
        return FAIL(problem, "name a sound file, or audio[:DEVICE] for an input");
    }
    if (!capture_device_in(name)) {
        return set_path(show, music, name, problem);
    }
    *music = show_keep(show, name, problem);
    return *music != NULL;
}

static bool add_param(item_t *item, const ini_entry_t *entry, problem_t *problem)
{
    params_t *params = &item->script_options.params;
    const char *name = entry->key + strlen(PARAM_PREFIX);
    if (params_find(params, name)) {
        return FAIL(problem, "it is set twice in this item; keep one of the two");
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
static bool add_text(show_t *show, item_t *item, const ini_entry_t *entry, problem_t *problem)
{
    char text[TEXT_MAX_BYTES + 1];
    if (!entry->text) {
        return FAIL(problem, "the ; or # may start a comment; put the words in \"double quotes\"");
    }
    const int length = snprintf(text, sizeof text, "%s%s%s", item->text ? item->text : "",
                                item->text ? "\n" : "", entry->text);
    if (length > TEXT_MAX_BYTES) {
        return FAIL(problem, "an item holds at most %d bytes; split it", TEXT_MAX_BYTES);
    }
    if (!check_encoding(entry->text, problem)) {
        return false;
    }
    item->text = show_keep(show, text, problem);
    return item->text != NULL;
}

static bool set_number(item_t *item, show_key_t key, const char *text, problem_t *problem)
{
    double value;
    const bool whole = key == SHOW_KEY_PLAYERS || key == SHOW_KEY_LEVEL;
    if (!number_parse_within(text, KEYS[key].low, KEYS[key].high, whole, &value, problem)) {
        return false;
    }
    switch (key) {
    case SHOW_KEY_SCALE:
        item->appearance.scale = (float)value;
        break;
    case SHOW_KEY_ROTATION:
        item->appearance.rotation_deg = (float)value;
        break;
    case SHOW_KEY_BRIGHTNESS:
        item->appearance.brightness = (float)value;
        break;
    case SHOW_KEY_SPIN:
        item->spin_deg_per_s = value;
        break;
    case SHOW_KEY_FPS:
        item->fps = value;
        break;
    case SHOW_KEY_PLAYERS:
        item->game.players = (int)value;
        break;
    default:
        item->game.level = (int)value;
    }
    return true;
}

static bool set_in_item(show_t *show, item_t *item, show_key_t key, const ini_entry_t *entry,
                        problem_t *problem)
{
    if (key >= SHOW_KEY_STYLE) {
        return style_set(&item->style, key - SHOW_KEY_STYLE, entry->words, problem);
    }
    switch (key) {
    case SHOW_KEY_FILE:
        return set_file(show, item, entry->value, problem);
    case SHOW_KEY_TEXT:
        return add_text(show, item, entry, problem);
    case SHOW_KEY_GAME:
        return set_game(show, item, entry, problem);
    case SHOW_KEY_LISTEN:
        item->listens = true;
        return stream_port_parse(entry->words, &item->port, problem);
    case SHOW_KEY_PARAM:
        return add_param(item, entry, problem);
    case SHOW_KEY_MUSIC:
        return set_music(show, item, entry->value, problem);
    case SHOW_KEY_CLOCK:
        return ini_parse_switch(entry->words, &item->script_options.clock, problem);
    case SHOW_KEY_RULES:
        item->game.rules = show_keep(show, entry->words, problem);
        return item->game.rules != NULL;
    case SHOW_KEY_POSITION:
        return position_parse(entry->words, &item->appearance.position, problem);
    case SHOW_KEY_COLOUR:
        item->appearance.recolour.given = true;
        return colour_parse(entry->words, &item->appearance.recolour.value, problem);
    default:
        return set_number(item, key, entry->words, problem);
    }
}

bool show_key_set(show_t *show, item_t *item, show_key_t key, const ini_entry_t *entry,
                  problem_t *problem)
{
    const char *text = entry->words;
    item_timing_t *timing = item ? &item->timing : &show->timing;
    switch (key) {
    case SHOW_KEY_DURATION:
        return duration_parse(text, SHORTEST_US, FOREVER_US, &timing->duration_us, problem);
    case SHOW_KEY_FADE:
        return duration_parse(text, 0, HOUR_US, &timing->fade_us, problem);
    case SHOW_KEY_FADE_STYLE:
        return fade_style_parse(text, &timing->fade_style, problem);
    case SHOW_KEY_IDLE:
        return duration_parse(text, US_PER_S, HOUR_US, &show->idle_us, problem);
    case SHOW_KEY_FRAME_TIMEOUT:
        return duration_parse(text, SHORTEST_US, HOUR_US, &show->frame_timeout_us, problem);
    case SHOW_KEY_OSC:
        return osc_address_parse(text, &show->osc, problem);
    default:
        assert(item);
        return set_in_item(show, item, key, entry, problem);
    }
}
