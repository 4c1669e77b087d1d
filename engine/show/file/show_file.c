#include "engine/show/file/show_file.h"

#include <string.h>

#include "base/array.h"
#include "engine/profile/profile.h"
#include "engine/show/file/item_layers.h"
#include "engine/show/file/section_checks.h"
#include "engine/show/file/show_timing.h"
#include "engine/show/file/show_values.h"

static const double USUAL_SCROLL_HEIGHT = 0.2;

typedef enum {
    BEFORE_SECTIONS,
    IN_KEYS, // of [show], an item or a layer
    IN_HOURS,
    IN_OUTPUT,
    IN_REFUSED, // its heading was the error, and its keys would only repeat that
} section_kind_t;

typedef struct {
    show_t *show;
    line_errors_t *errors;
    int line;
    bool seen_show;

    section_kind_t section;
    show_section_t keys;
    int section_line, entry_count;
    int region_line;      // 0 if this section has not given one
    bool has_unread_line; // in this section, which may hold what the section seems to lack
} show_parser_t;

// Until here an item's keys have gone into a layer of its own, which is the show's last.
static void end_item(show_t *show, item_t *item, layer_t *own)
{
    item->line = own->line;
    if (!item->layer_names) {
        own->is_used = true;
        item->layers[item->layer_count++].index = (uint16_t)(own - show->layers);
        return;
    }
    item->look = own->look;
    own->look = (look_t){ 0 };
    layer_free(own);
    show->layer_count--;
}

static void end_keys(const show_parser_t *parser)
{
    layer_t *layer = parser->keys.layer;
    if (!parser->has_unread_line) {
        show_section_check(&parser->keys, parser->section_line, parser->errors);
    }
    if (layer && layer->content.text && layer->scroll_per_s != 0 && layer->text_height == 0) {
        layer->text_height = USUAL_SCROLL_HEIGHT;
    }
    if (layer && parser->keys.item) {
        end_item(parser->show, parser->keys.item, layer);
    }
}

static void end_section(const show_parser_t *parser)
{
    show_t *show = parser->show;
    if (parser->section == IN_KEYS) {
        end_keys(parser);
    } else if (parser->section == IN_OUTPUT) {
        show->outputs[show->output_count - 1].has_unread_line = parser->has_unread_line;
    } else if (parser->section == IN_HOURS && parser->entry_count == 0 &&
               !parser->has_unread_line) {
        problem_t problem;
        problem_set(&problem, "with no hours the show would never open; add a line such as "
                              "daily = 10:00-18:00, or remove [hours]");
        line_errors_add(parser->errors, parser->section_line, &problem);
    }
}

static bool add_layer(show_parser_t *parser, const char *name, bool is_item, problem_t *problem)
{
    show_t *show = parser->show;
    if (show->layer_count == SHOW_MAX_LAYERS) {
        show->is_too_large = true;
        return FAIL(problem, "a show can have at most %d layers and items together",
                    SHOW_MAX_LAYERS);
    }
    if (!ARRAY_RESERVE(show->layers, show->layer_capacity, show->layer_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    parser->keys.layer = &show->layers[show->layer_count++];
    *parser->keys.layer =
        (layer_t){ .name = name, .is_item = is_item, .timing = TIMING_NOT_GIVEN, .volume = 1 };
    parser->section = IN_KEYS;
    return true;
}

static bool begin_layer(show_parser_t *parser, const char *name, problem_t *problem)
{
    if (!*name) {
        return FAIL(problem, "a layer needs a name for its item to list, as in [layer logo]");
    }
    if (show_find_layer(parser->show, name)) {
        return FAIL(problem, "there is a layer called %s already; rename one", name);
    }
    return add_layer(parser, name, false, problem);
}

static bool begin_item(show_parser_t *parser, const char *name, problem_t *problem)
{
    show_t *show = parser->show;
    if (show_find_item(show, name)) {
        return FAIL(problem, "there is an item called %s already; rename one", name);
    }
    if (show->item_count == SHOW_MAX_ITEMS) {
        show->is_too_large = true;
        return FAIL(problem, "a show can have at most %d items", SHOW_MAX_ITEMS);
    }
    if (!ARRAY_RESERVE(show->items, show->item_capacity, show->item_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    if (!add_layer(parser, name, true, problem)) {
        return false;
    }
    parser->keys.item = &show->items[show->item_count++];
    *parser->keys.item = (item_t){ .name = name,
                                   .timing = TIMING_NOT_GIVEN,
                                   .transition.length_us = NOT_GIVEN,
                                   .soundtrack.volume = 1 };
    return true;
}

static bool begin_output(show_parser_t *parser, const char *name, problem_t *problem)
{
    show_t *show = parser->show;
    for (size_t i = 0; *name && i < show->output_count; i++) {
        if (strcmp(show->outputs[i].name, name) == 0) {
            return FAIL(problem, "there is an output called %s already; rename one", name);
        }
    }
    if (show->output_count == MAX_OUTPUTS) {
        show->is_too_large = true;
        return FAIL(problem, "a show can have at most %d outputs", MAX_OUTPUTS);
    }
    show->outputs[show->output_count++] = (output_section_t){ .name = name,
                                                              .line = parser->line,
                                                              .region = { { -1, -1 }, { 1, 1 } } };
    parser->section = IN_OUTPUT;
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

static bool is_output_key(const char *word)
{
    return strcmp(word, "out") == 0 || strcmp(word, "profile") == 0 ||
           strcmp(word, "region") == 0 || profile_can_set(word);
}

static const struct {
    const char *word;
    ini_is_key_t *is_key;
    bool (*begin)(show_parser_t *parser, const char *name, problem_t *problem);
} NAMED_SECTIONS[] = { { "item", show_key_is_of_item, begin_item },
                       { "layer", show_key_is_of_item, begin_layer },
                       { "output", is_output_key, begin_output } };

static bool begin_named_section(show_parser_t *parser, const char *heading, problem_t *problem)
{
    for (size_t i = 0; i < COUNT_OF(NAMED_SECTIONS); i++) {
        const char *name = name_after(heading, NAMED_SECTIONS[i].word);
        if (!name) {
            continue;
        }
        ini_is_key_t *is_key = NAMED_SECTIONS[i].is_key;
        // A new key must not spoil an older show's name, such as "start: welcome".
        if (is_key == show_key_is_of_item && !strchr(name, '=')) {
            is_key = show_key_is_of_first_version;
        }
        if (!ini_check_section_name(name, is_key, problem)) {
            return false;
        }
        if (strlen(name) > SHOW_MAX_NAME_BYTES) {
            return FAIL(problem, "a name can have at most %d bytes", SHOW_MAX_NAME_BYTES);
        }
        name = show_keep(parser->show, name, problem);
        if (!name) {
            return false;
        }
        return NAMED_SECTIONS[i].begin(parser, name, problem);
    }
    return FAIL(problem,
                "[%s] is none of [show], [hours], [output NAME], [item NAME] and [layer NAME]",
                heading);
}

// What follows is refused, until a section has begun.
static void leave_section(show_parser_t *parser)
{
    end_section(parser);
    *parser = (show_parser_t){ .show = parser->show,
                               .errors = parser->errors,
                               .line = parser->line,
                               .seen_show = parser->seen_show,
                               .section = IN_REFUSED,
                               .keys.show = parser->show,
                               .section_line = parser->line };
}

static bool take_heading(show_parser_t *parser, const char *heading, problem_t *problem)
{
    leave_section(parser);
    if (strcmp(heading, "show") == 0) {
        if (parser->seen_show) {
            return FAIL(problem, "there is a [show] already; put these keys in that one");
        }
        parser->seen_show = true;
        parser->section = IN_KEYS;
        return true;
    }
    if (strcmp(heading, "hours") == 0) {
        parser->show->has_hours = true;
        parser->section = IN_HOURS;
        return true;
    }
    return begin_named_section(parser, heading, problem);
}

static bool take_output_key(show_parser_t *parser, const ini_entry_t *entry, problem_t *problem)
{
    show_t *show = parser->show;
    output_section_t *output = &show->outputs[show->output_count - 1];
    if (strcmp(entry->key, "region") == 0) {
        if (parser->region_line) {
            return show_key_set_twice(entry->key, parser->region_line, problem);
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
            return show_key_set_twice(entry->key, output->profile.line, problem);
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
    case IN_KEYS:
        return show_section_take(&parser->keys, entry, problem);
    case IN_HOURS:
        return hours_add(&show->hours, entry->key, entry->words, problem);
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
        leave_section(parser);
    }
    return true;
}

void show_parse(show_t *show, const char *path, bytes_t text, line_errors_t *errors)
{
    *show = (show_t){ .path = path, .timing = TIMING_NOT_GIVEN, .soundtrack.volume = 1 };
    problem_t problem;
    if (!show_add_input(show, path, &problem)) {
        line_errors_add(errors, 0, &problem);
        return;
    }
    show_parser_t parser = { .show = show, .errors = errors };
    ini_read_past_errors(text.data, text.size, take_entry, note_error, &parser);
    end_section(&parser);
    show_inherit_timing(show);
    if (!show->is_too_large) {
        show_join_layers(show, errors);
    }
}
