#include "engine/show/file/show_keys.h"

#include <assert.h>
#include <string.h>

#include "base/number.h"
#include "engine/show/file/layer_keys.h"
#include "engine/show/file/show_values.h"

// IN_ITEM is any item. One that has no `layers` also takes what a layer does.
enum { IN_SHOW = 1, IN_ITEM = 2, IN_LAYER = 4, IN_ANY = IN_SHOW | IN_ITEM | IN_LAYER };

#define SHORTEST_US (US_PER_S / 100)
#define HOUR_US ((int64_t)3600 * US_PER_S)

static const struct {
    const char *name;
    unsigned sections;
} KEYS[SHOW_KEY_STYLE] = {
    [SHOW_KEY_FILE] = { "file", IN_LAYER },
    [SHOW_KEY_TEXT] = { "text", IN_LAYER },
    [SHOW_KEY_LISTEN] = { "listen", IN_LAYER },
    [SHOW_KEY_GAME] = { "game", IN_LAYER },
    [SHOW_KEY_LAYERS] = { "layers", IN_ITEM },
    [SHOW_KEY_START] = { "start", IN_LAYER },
    [SHOW_KEY_DURATION] = { "duration", IN_ANY },
    [SHOW_KEY_FADE] = { "fade", IN_ANY },
    [SHOW_KEY_FADE_IN] = { "fade_in", IN_ANY },
    [SHOW_KEY_FADE_OUT] = { "fade_out", IN_ANY },
    [SHOW_KEY_FADE_STYLE] = { "fade_style", IN_ANY },
    [SHOW_KEY_CROSSFADE] = { "crossfade", IN_SHOW | IN_ITEM },
    [SHOW_KEY_MORPH] = { "morph", IN_SHOW | IN_ITEM },
    [SHOW_KEY_POSITION] = { "position", IN_ITEM | IN_LAYER },
    [SHOW_KEY_SCALE] = { "scale", IN_ITEM | IN_LAYER },
    [SHOW_KEY_ROTATION] = { "rotation", IN_ITEM | IN_LAYER },
    [SHOW_KEY_COLOUR] = { "colour", IN_ITEM | IN_LAYER },
    [SHOW_KEY_BRIGHTNESS] = { "brightness", IN_ITEM | IN_LAYER },
    [SHOW_KEY_REVEAL] = { "reveal", IN_ITEM | IN_LAYER },
    [SHOW_KEY_SPIN] = { "spin", IN_ITEM | IN_LAYER },
    [SHOW_KEY_EASE] = { "ease", IN_ITEM | IN_LAYER },
    [SHOW_KEY_SCROLL] = { "scroll", IN_LAYER },
    [SHOW_KEY_HEIGHT] = { "height", IN_LAYER },
    [SHOW_KEY_PRIORITY] = { "priority", IN_LAYER },
    [SHOW_KEY_SOUNDTRACK] = { "soundtrack", IN_SHOW | IN_ITEM },
    [SHOW_KEY_SOUNDTRACK_REPEAT] = { "soundtrack_repeat", IN_SHOW | IN_ITEM },
    [SHOW_KEY_VOLUME] = { "volume", IN_ANY },
    [SHOW_KEY_FPS] = { "fps", IN_LAYER },
    [SHOW_KEY_RULES] = { "rules", IN_LAYER },
    [SHOW_KEY_PLAYERS] = { "players", IN_LAYER },
    [SHOW_KEY_LEVEL] = { "level", IN_LAYER },
    [SHOW_KEY_PARAM] = { PARAM_PREFIX "NAME", IN_LAYER },
    [SHOW_KEY_MUSIC] = { "music", IN_LAYER },
    [SHOW_KEY_CLOCK] = { "clock", IN_LAYER },
    [SHOW_KEY_IDLE] = { "idle", IN_SHOW },
    [SHOW_KEY_OSC] = { "osc", IN_SHOW },
    [SHOW_KEY_FRAME_TIMEOUT] = { "frame_timeout", IN_SHOW },
};

const char *show_key_name(show_key_t key)
{
    return key < SHOW_KEY_STYLE ? KEYS[key].name : style_key_name(key - SHOW_KEY_STYLE);
}

static unsigned sections_of(show_key_t key)
{
    return key < SHOW_KEY_STYLE ? KEYS[key].sections : IN_LAYER;
}

bool show_key_is_for_layer(show_key_t key)
{
    return sections_of(key) == IN_LAYER;
}

// SHOW_KEY_COUNT if no section has such a key.
static show_key_t key_named(const char *name)
{
    const char *spelling = strcmp(name, "color") == 0 ? "colour" : name;
    if (strncmp(name, PARAM_PREFIX, strlen(PARAM_PREFIX)) == 0) {
        return SHOW_KEY_PARAM;
    }
    show_key_t key = 0;
    while (key < SHOW_KEY_COUNT && strcmp(spelling, show_key_name(key)) != 0) {
        key++;
    }
    return key;
}

bool show_key_is_of_item(const char *word)
{
    const show_key_t key = key_named(word);
    return key < SHOW_KEY_COUNT && sections_of(key) != IN_SHOW;
}

bool show_key_is_of_first_version(const char *word)
{
    static const show_key_t FIRST_KEYS[] = {
        SHOW_KEY_FILE,     SHOW_KEY_TEXT,       SHOW_KEY_GAME,     SHOW_KEY_DURATION,
        SHOW_KEY_FADE,     SHOW_KEY_FADE_STYLE, SHOW_KEY_POSITION, SHOW_KEY_SCALE,
        SHOW_KEY_ROTATION, SHOW_KEY_SPIN,       SHOW_KEY_COLOUR,   SHOW_KEY_BRIGHTNESS,
        SHOW_KEY_FPS,      SHOW_KEY_RULES,      SHOW_KEY_PLAYERS,  SHOW_KEY_LEVEL
    };
    const show_key_t key = key_named(word);
    for (size_t i = 0; i < COUNT_OF(FIRST_KEYS); i++) {
        if (FIRST_KEYS[i] == key) {
            return true;
        }
    }
    return false;
}

static bool find_key(const show_section_t *section, const char *name, show_key_t *key,
                     problem_t *problem)
{
    const char *heading = section->layer ? "layer" : "show";
    unsigned sections = section->layer ? IN_LAYER : IN_SHOW;
    if (section->item) {
        heading = "item";
        sections |= IN_ITEM;
    }
    *key = key_named(name);
    if (*key < SHOW_KEY_COUNT && sections_of(*key) & sections) {
        return true;
    }
    problem_t keys = { "" };
    for (show_key_t next = 0; next < SHOW_KEY_COUNT; next++) {
        if (sections_of(next) & sections) {
            problem_list_add(&keys, "%s", show_key_name(next));
        }
    }
    return FAIL(problem, "\"%.40s\" is not a key of [%s], which takes %s", name, heading,
                keys.text);
}

static timing_t *timing_of(const show_section_t *section)
{
    if (section->item) {
        return &section->item->timing;
    }
    return section->layer ? &section->layer->timing : &section->show->timing;
}

static soundtrack_desc_t *soundtrack_of(const show_section_t *section)
{
    return section->item ? &section->item->soundtrack : &section->show->soundtrack;
}

// fade_in and fade_out win, wherever they stand.
static bool set_both_fades(const show_section_t *section, const char *text, problem_t *problem)
{
    int64_t fade_us;
    if (!duration_parse(text, 0, HOUR_US, &fade_us, problem)) {
        return false;
    }
    timing_t *timing = timing_of(section);
    if (!section->key_lines[SHOW_KEY_FADE_IN]) {
        timing->fade_in_us = fade_us;
    }
    if (!section->key_lines[SHOW_KEY_FADE_OUT]) {
        timing->fade_out_us = fade_us;
    }
    return true;
}

static bool set_transition(const show_section_t *section, show_key_t key, const char *text,
                           problem_t *problem)
{
    if (section->key_lines[SHOW_KEY_CROSSFADE] && section->key_lines[SHOW_KEY_MORPH]) {
        return FAIL(problem, "an item comes in by a crossfade or a morph; keep one of the two");
    }
    transition_t *transition =
        section->item ? &section->item->transition : &section->show->transition;
    transition->morphs = key == SHOW_KEY_MORPH;
    return duration_parse(text, 0, HOUR_US, &transition->length_us, problem);
}

static bool set_soundtrack(const show_section_t *section, const ini_entry_t *entry,
                           problem_t *problem)
{
    if (!*entry->value) {
        return FAIL(problem, "name a sound file");
    }
    soundtrack_desc_t *soundtrack = soundtrack_of(section);
    soundtrack->line = entry->line;
    return show_keep_path(section->show, entry->value, &soundtrack->path, problem);
}

static bool set_repeat(soundtrack_desc_t *soundtrack, const char *text, problem_t *problem)
{
    bool repeats;
    if (!ini_parse_switch(text, &repeats, problem)) {
        return false;
    }
    soundtrack->plays_once = !repeats;
    return true;
}

static bool set_volume(const show_section_t *section, const char *text, problem_t *problem)
{
    const bool is_layers = section->layer && !section->item;
    double *volume = is_layers ? &section->layer->volume : &soundtrack_of(section)->volume;
    return number_parse_within(text, 0, 1, false, volume, problem);
}

static bool set_value(const show_section_t *section, show_key_t key, const ini_entry_t *entry,
                      problem_t *problem)
{
    show_t *show = section->show;
    const char *text = entry->words;
    timing_t *timing = timing_of(section);
    switch (key) {
    case SHOW_KEY_LAYERS:
        assert(section->item);
        section->item->layer_names = show_keep(show, entry->list, problem);
        return section->item->layer_names != NULL;
    case SHOW_KEY_START:
        assert(section->layer);
        return duration_parse(text, 0, LONGEST_US, &section->layer->start_us, problem);
    case SHOW_KEY_DURATION:
        return duration_parse(text, SHORTEST_US, FOREVER_US, &timing->duration_us, problem);
    case SHOW_KEY_FADE:
        return set_both_fades(section, text, problem);
    case SHOW_KEY_FADE_IN:
        return duration_parse(text, 0, HOUR_US, &timing->fade_in_us, problem);
    case SHOW_KEY_FADE_OUT:
        return duration_parse(text, 0, HOUR_US, &timing->fade_out_us, problem);
    case SHOW_KEY_FADE_STYLE:
        return fade_style_parse(text, &timing->fade_style, problem);
    case SHOW_KEY_CROSSFADE:
    case SHOW_KEY_MORPH:
        return set_transition(section, key, text, problem);
    case SHOW_KEY_SOUNDTRACK:
        return set_soundtrack(section, entry, problem);
    case SHOW_KEY_SOUNDTRACK_REPEAT:
        return set_repeat(soundtrack_of(section), text, problem);
    case SHOW_KEY_VOLUME:
        return set_volume(section, text, problem);
    case SHOW_KEY_IDLE:
        return duration_parse(text, US_PER_S, HOUR_US, &show->idle_us, problem);
    case SHOW_KEY_FRAME_TIMEOUT:
        return duration_parse(text, SHORTEST_US, HOUR_US, &show->frame_timeout_us, problem);
    case SHOW_KEY_OSC:
        return osc_address_parse(text, &show->osc, problem);
    default:
        return layer_key_set(show, section->layer, key, entry, problem);
    }
}

bool show_section_take(show_section_t *section, const ini_entry_t *entry, problem_t *problem)
{
    show_key_t key;
    if (!find_key(section, entry->key, &key, problem)) {
        return false;
    }
    layer_t *layer = section->layer;
    const int earlier_line = section->key_lines[key];
    const bool adds_more = earlier_line && layer && layer_key_adds_more(layer, key, entry);
    if (layer && key <= SHOW_KEY_LAYERS && !adds_more) {
        if (layer->line) {
            return FAIL(problem, "a section draws one file, text, game or stream; start another "
                                 "[item], or give each a [layer] and list those in `layers`");
        }
        layer->line = entry->line;
    } else if (earlier_line && !adds_more) {
        return show_key_set_twice(entry->key, earlier_line, problem);
    }
    section->key_lines[key] = entry->line;
    if (!set_value(section, key, entry, problem)) {
        return FAIL(problem, "%s: %s", entry->key, problem->text);
    }
    return true;
}

bool show_key_set_twice(const char *key, int earlier_line, problem_t *problem)
{
    return FAIL(problem, "%s was set on line %d already; keep one of the two", key, earlier_line);
}
