#include "engine/show/file/show_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/profile/profile.h"
#include "engine/show/file/show_keys.h"
#include "engine/show/file/show_values.h"
#include "input/script/script_text.h"

static const int64_t USUAL_DURATION_US = (int64_t)10 * US_PER_S;
static const item_timing_t DEFAULT_TIMING = { .duration_us = -1, .fade_us = US_PER_S / 2 };
static const item_timing_t UNSET_TIMING = { .duration_us = -1,
                                            .fade_us = -1,
                                            .fade_style = FADE_AUTO };

typedef enum {
    BEFORE_SECTIONS,
    IN_SHOW,
    IN_HOURS,
    IN_ITEM,
    IN_OUTPUT,
    IN_REFUSED, // its heading was the error, and its keys would only repeat that
} section_kind_t;

typedef struct {
    show_t *show;
    line_errors_t *errors;
    int line;
    section_kind_t section;
    int section_line, entry_count;
    int key_lines[SHOW_KEY_COUNT], region_line; // where this section gave each; 0 if it did not
    bool seen_show;
    bool has_unread_line; // in this section, which may hold what the section seems to lack
} show_parser_t;

const char *show_keep(show_t *show, const char *text, problem_t *problem)
{
    char *copy = strdup(text);
    if (!copy || !ARRAY_RESERVE(show->strings, show->string_capacity, show->string_count + 1)) {
        free(copy);
        problem_set(problem, "out of memory");
        return NULL;
    }
    show->strings[show->string_count++] = copy;
    return copy;
}

bool show_add_input(show_t *show, const char *path, problem_t *problem)
{
    if (!ARRAY_RESERVE(show->inputs, show->input_capacity, show->input_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    show->inputs[show->input_count++] = path;
    return true;
}

bool show_add_profile_files(show_t *show, const profile_origin_t *origin, problem_t *problem)
{
    for (size_t i = 0; i < origin->file_count; i++) {
        const char *path = show_keep(show, origin->files[i], problem);
        if (!path || !show_add_input(show, path, problem)) {
            return false;
        }
    }
    return true;
}

const char *item_script(const item_t *item)
{
    return script_is_named(item->game.game) ? item->game.game : item->script;
}

bool show_is_playable(const show_t *show)
{
    for (size_t i = 0; i < show->item_count; i++) {
        if (show->items[i].game.game || show->items[i].script) {
            return true;
        }
    }
    return false;
}

void show_free(show_t *show)
{
    for (size_t i = 0; i < show->string_count; i++) {
        free(show->strings[i]);
    }
    free(show->strings);
    free(show->inputs);
    free(show->items);
    *show = (show_t){ 0 };
}

// Tries the game's keys one more at a time, so that the blame falls on the right line.
static void check_game(const show_parser_t *parser, const game_desc_t *game)
{
    const struct {
        show_key_t key;
        game_desc_t desc;
    } steps[] = {
        { SHOW_KEY_GAME, { .game = game->game } },
        { SHOW_KEY_RULES, { .game = game->game, .rules = game->rules } },
        { SHOW_KEY_PLAYERS,
          { .game = game->game, .rules = game->rules, .players = game->players } },
        { SHOW_KEY_LEVEL, *game },
    };
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (!game_desc_check(&steps[i].desc, &problem)) {
            line_errors_add(parser->errors, parser->key_lines[steps[i].key], &problem);
            return;
        }
    }
}

static void check_belongs(const show_parser_t *parser, show_key_t key, show_key_t owner)
{
    problem_t problem;
    if (parser->key_lines[key] && !parser->key_lines[owner]) {
        problem_set(&problem, "%s is only for an item with a %s", show_key_name(key),
                    show_key_name(owner));
        line_errors_add(parser->errors, parser->key_lines[key], &problem);
    }
}

static void check_script_keys(const show_parser_t *parser, const item_t *item)
{
    static const show_key_t KEYS[] = { SHOW_KEY_PARAM, SHOW_KEY_MUSIC, SHOW_KEY_CLOCK };
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(KEYS) && !item_script(item); i++) {
        if (parser->key_lines[KEYS[i]]) {
            problem_set(&problem, "%s is only for an item with a script, FILE.lua",
                        show_key_name(KEYS[i]));
            line_errors_add(parser->errors, parser->key_lines[KEYS[i]], &problem);
        }
    }
    if (item->script && parser->key_lines[SHOW_KEY_FPS]) {
        problem_set(&problem, "a script draws once a refresh, and has no fps");
        line_errors_add(parser->errors, parser->key_lines[SHOW_KEY_FPS], &problem);
    }
}

static void end_item(const show_parser_t *parser, item_t *item)
{
    problem_t problem;
    if (!item->line) {
        problem_set(
            &problem,
            "this item draws nothing; give it a file, a text, a game or a port to listen on");
        line_errors_add(parser->errors, parser->section_line, &problem);
        return;
    }
    check_belongs(parser, SHOW_KEY_FPS, SHOW_KEY_FILE);
    check_belongs(parser, SHOW_KEY_RULES, SHOW_KEY_GAME);
    check_belongs(parser, SHOW_KEY_PLAYERS, SHOW_KEY_GAME);
    check_belongs(parser, SHOW_KEY_LEVEL, SHOW_KEY_GAME);
    check_script_keys(parser, item);
    if (!item->file && !item->text && !style_suits(&item->style, 0, "this item", &problem)) {
        line_errors_add(parser->errors, item->line, &problem);
    }
    if (item->game.game) {
        check_game(parser, &item->game);
    }
}

static void end_section(const show_parser_t *parser)
{
    show_t *show = parser->show;
    problem_t problem;
    if (parser->section == IN_OUTPUT) {
        show->outputs[show->output_count - 1].has_unread_line = parser->has_unread_line;
    }
    if (parser->has_unread_line) {
        return;
    }
    if (parser->section == IN_ITEM) {
        end_item(parser, &show->items[show->item_count - 1]);
    } else if (parser->section == IN_HOURS && parser->entry_count == 0) {
        problem_set(&problem, "with no hours the show would never open; add a line such as "
                              "daily = 10:00-18:00, or remove [hours]");
        line_errors_add(parser->errors, parser->section_line, &problem);
    }
}

static bool begin_item(show_t *show, const char *name, problem_t *problem)
{
    for (size_t i = 0; *name && i < show->item_count; i++) {
        if (strcmp(show->items[i].name, name) == 0) {
            return FAIL(problem, "there is an item called %s already; rename one", name);
        }
    }
    if (show->item_count == SHOW_MAX_ITEMS) {
        show->is_too_large = true;
        return FAIL(problem, "a show can have at most %d items", SHOW_MAX_ITEMS);
    }
    if (!ARRAY_RESERVE(show->items, show->item_capacity, show->item_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    show->items[show->item_count++] =
        (item_t){ .name = name, .appearance = APPEARANCE_PLAIN, .timing = UNSET_TIMING };
    return true;
}

static bool begin_output(show_t *show, const char *name, int line, problem_t *problem)
{
    for (size_t i = 0; *name && i < show->output_count; i++) {
        if (strcmp(show->outputs[i].name, name) == 0) {
            return FAIL(problem, "there is an output called %s already; rename one", name);
        }
    }
    if (show->output_count == MAX_OUTPUTS) {
        show->is_too_large = true;
        return FAIL(problem, "a show can have at most %d outputs", MAX_OUTPUTS);
    }
    show->outputs[show->output_count++] =
        (output_section_t){ .name = name, .line = line, .region = { { -1, -1 }, { 1, 1 } } };
    return true;
}

// The name in a heading that starts with `word`, or NULL if it does not.
static const char *name_after(const char *heading, const char *word)
{
    const size_t length = strlen(word);
    if (strncmp(heading, word, length) != 0) {
        return NULL;
    }
    const char *name = span_trimmed(span_of(heading + length)).start;
    return name > heading + length || !*name ? name : NULL;
}

static bool is_item_key(const char *word)
{
    show_key_t key;
    problem_t unknown;
    return show_key_find(word, true, &key, &unknown);
}

static bool is_output_key(const char *word)
{
    return strcmp(word, "out") == 0 || strcmp(word, "profile") == 0 ||
           strcmp(word, "region") == 0 || profile_can_set(word);
}

static bool begin_section(show_parser_t *parser, const char *heading, section_kind_t *section,
                          problem_t *problem)
{
    show_t *show = parser->show;
    if (strcmp(heading, "show") == 0) {
        if (parser->seen_show) {
            return FAIL(problem, "there is a [show] already; put these keys in that one");
        }
        parser->seen_show = true;
        *section = IN_SHOW;
        return true;
    }
    if (strcmp(heading, "hours") == 0) {
        show->has_hours = true;
        *section = IN_HOURS;
        return true;
    }
    const char *item = name_after(heading, "item");
    const char *name = item ? item : name_after(heading, "output");
    if (!name) {
        return FAIL(problem, "[%s] is none of [show], [hours], [output NAME] and [item NAME]",
                    heading);
    }
    if (!ini_check_section_name(name, item ? is_item_key : is_output_key, problem)) {
        return false;
    }
    if (strlen(name) > SHOW_MAX_NAME_BYTES) {
        return FAIL(problem, "a name can have at most %d bytes", SHOW_MAX_NAME_BYTES);
    }
    name = show_keep(show, name, problem);
    if (!name) {
        return false;
    }
    if (item) {
        *section = IN_ITEM;
        return begin_item(show, name, problem);
    }
    *section = IN_OUTPUT;
    return begin_output(show, name, parser->line, problem);
}

static void enter(show_parser_t *parser, section_kind_t section)
{
    *parser = (show_parser_t){ .show = parser->show,
                               .errors = parser->errors,
                               .line = parser->line,
                               .section = section,
                               .section_line = parser->line,
                               .seen_show = parser->seen_show };
}

static bool take_heading(show_parser_t *parser, const char *heading, problem_t *problem)
{
    section_kind_t section = IN_REFUSED;
    end_section(parser);
    const bool begun = begin_section(parser, heading, &section, problem);
    enter(parser, begun ? section : IN_REFUSED);
    return begun;
}

static bool set_twice(const char *key, int earlier_line, problem_t *problem)
{
    return FAIL(problem, "%s was set on line %d already; keep one of the two", key, earlier_line);
}

static bool take_key(show_parser_t *parser, item_t *item, const ini_entry_t *entry,
                     problem_t *problem)
{
    show_key_t key;
    if (!show_key_find(entry->key, item != NULL, &key, problem)) {
        return false;
    }
    const bool adds_more =
        (key == SHOW_KEY_TEXT || key == SHOW_KEY_PARAM) && parser->key_lines[key];
    if (item && key <= SHOW_KEY_GAME && !adds_more) {
        if (item->line) {
            return FAIL(problem,
                        "an item draws one file, text, game or stream; start another [item]");
        }
        item->line = parser->line;
    } else if (parser->key_lines[key] && !adds_more) {
        return set_twice(entry->key, parser->key_lines[key], problem);
    }
    parser->key_lines[key] = parser->line;
    if (!show_key_set(parser->show, item, key, entry, problem)) {
        return FAIL(problem, "%s: %s", entry->key, problem->text);
    }
    return true;
}

static bool take_output_key(show_parser_t *parser, const ini_entry_t *entry, problem_t *problem)
{
    show_t *show = parser->show;
    output_section_t *output = &show->outputs[show->output_count - 1];
    if (strcmp(entry->key, "region") == 0) {
        if (parser->region_line) {
            return set_twice(entry->key, parser->region_line, problem);
        }
        parser->region_line = parser->line;
        if (!region_parse(entry->words, &output->region, problem)) {
            return FAIL(problem, "region: %s", problem->text);
        }
        return true;
    }
    if (strcmp(entry->key, "keep_out") == 0 && entry->comment[0] == ';') {
        return FAIL(problem, "a semicolon starts a comment, which could cut corners off the zone; "
                             "put commas between the corners, and a comment on a line of its own");
    }
    const bool is_name = strcmp(entry->key, "out") == 0 || strcmp(entry->key, "profile") == 0;
    const char *value = is_name ? entry->value : entry->words;
    const show_setting_t setting = { .key = show_keep(show, entry->key, problem),
                                     .value = show_keep(show, value, problem),
                                     .line = parser->line };
    if (!setting.key || !setting.value) {
        return false;
    }
    if (strcmp(entry->key, "profile") == 0) {
        if (output->profile.value) {
            return set_twice(entry->key, output->profile.line, problem);
        }
        output->profile = setting;
        return true;
    }
    if (output->setting_count == SHOW_MAX_SETTINGS) {
        return FAIL(problem, "an output can have at most %d keys", SHOW_MAX_SETTINGS);
    }
    output->settings[output->setting_count++] = setting;
    return true;
}

static bool take_entry(void *context, const ini_entry_t *entry, problem_t *problem)
{
    show_parser_t *parser = context;
    show_t *show = parser->show;
    parser->line = entry->line;
    if (!entry->key) {
        return take_heading(parser, entry->section, problem);
    }
    parser->entry_count++;
    if (strcmp(entry->key, "arm") == 0) {
        return FAIL(problem, "a show cannot arm a laser; only --arm on the command line does");
    }
    switch (parser->section) {
    case BEFORE_SECTIONS:
        return FAIL(problem, "put [show], [hours], [output] or [item] above this line");
    case IN_SHOW:
        return take_key(parser, NULL, entry, problem);
    case IN_HOURS:
        return hours_add(&show->hours, entry->key, entry->words, problem);
    case IN_ITEM:
        return take_key(parser, &show->items[show->item_count - 1], entry, problem);
    case IN_OUTPUT:
        return take_output_key(parser, entry, problem);
    case IN_REFUSED:
        break;
    }
    return true;
}

static bool note_error(void *context, ini_fault_t fault, int line, const problem_t *cause)
{
    show_parser_t *parser = context;
    line_errors_add(parser->errors, line, cause);
    parser->has_unread_line |= fault == INI_BAD_LINE;
    if (fault == INI_BAD_HEADING) {
        end_section(parser);
        enter(parser, IN_REFUSED);
    }
    return true;
}

void item_timing_set_duration(item_timing_t *timing, int64_t duration_us)
{
    timing->duration_us = duration_us;
    if (timing->fade_us > duration_us / 2) {
        timing->fade_us = duration_us / 2;
    }
}

static void settle_timing(item_timing_t *timing, const item_timing_t *usual)
{
    if (timing->fade_us < 0) {
        timing->fade_us = usual->fade_us;
    }
    const int64_t given_us = timing->duration_us < 0 ? usual->duration_us : timing->duration_us;
    timing->is_duration_open = given_us < 0;
    item_timing_set_duration(timing, given_us < 0 ? USUAL_DURATION_US : given_us);
    if (timing->fade_style == FADE_AUTO) {
        timing->fade_style = usual->fade_style;
    }
}

void show_parse(show_t *show, const char *path, bytes_t text, line_errors_t *errors)
{
    *show = (show_t){ .path = path, .timing = DEFAULT_TIMING };
    problem_t problem;
    if (!show_add_input(show, path, &problem)) {
        line_errors_add(errors, 0, &problem);
        return;
    }
    show_parser_t parser = { .show = show, .errors = errors };
    ini_read_past_errors(text.data, text.size, take_entry, note_error, &parser);
    end_section(&parser);
    for (size_t i = 0; i < show->item_count; i++) {
        settle_timing(&show->items[i].timing, &show->timing);
    }
}
