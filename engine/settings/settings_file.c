#include "engine/settings/settings_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/letter_case.h"
#include "base/number.h"
#include "output/sink.h"

static const char SCORES_SECTION[] = "scores", INITIALS_KEY[] = "initials";
static const char WINDOW_SECTION[] = "window", WIDTH_KEY[] = "width", HEIGHT_KEY[] = "height";

static const char *section_of(setting_t setting, rig_kind_t kind)
{
    static const char *const SECTIONS[] = { [GROUP_WINDOW] = WINDOW_SECTION,
                                            [GROUP_SOUND] = "sound",
                                            [GROUP_ASTEROIDS] = "asteroids",
                                            [GROUP_SPACEWAR] = "spacewar" };
    const setting_group_t group = SETTINGS[setting].group;
    return group == GROUP_PICTURE ? rig_kind_name(kind) : SECTIONS[group];
}

static void write_lowered(char *text, size_t size, const char *word)
{
    snprintf(text, size, "%s", word);
    for (char *c = text; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
}

// The sign of a percentage may be left out.
static bool is_word_of(const char *typed, const char *word)
{
    const size_t length = strcspn(word, "%");
    if (!same_start(typed, word, length)) {
        return false;
    }
    const char *rest = typed + length + strspn(typed + length, " ");
    return !rest[0] || strcmp(rest, word + length) == 0;
}

static bool parse_choice(settings_t *settings, setting_t setting, const char *typed,
                         problem_t *problem)
{
    const setting_info_t *info = &SETTINGS[setting];
    problem_t choices = { "" };
    for (int step = info->lowest; step <= info->highest; step++) {
        char word[SETTING_WORD_SIZE];
        write_lowered(word, sizeof word, info->choices[step - info->lowest].word);
        if (is_word_of(typed, word)) {
            settings->steps[setting] = (int8_t)step;
            return true;
        }
        problem_list_add(&choices, "%s", word);
    }
    return FAIL(problem, "\"%.40s\" is not one of %s", typed, choices.text);
}

static bool parse_setting(settings_t *settings, setting_t setting, const char *typed,
                          problem_t *problem)
{
    const setting_info_t *info = &SETTINGS[setting];
    if (setting_is_switch(setting)) {
        bool on;
        if (!ini_parse_switch(typed, &on, problem)) {
            return false;
        }
        return settings_set_value(settings, setting, on);
    }
    if (info->choices) {
        return parse_choice(settings, setting, typed, problem);
    }
    double value;
    if (!number_parse_within(typed, setting_value(setting, info->lowest),
                             setting_value(setting, info->highest), true, &value, problem)) {
        return false;
    }
    return settings_set_value(settings, setting, (int)value);
}

static bool parse_initials(user_settings_t *user, const char *typed, problem_t *problem)
{
    char initials[INITIALS_LENGTH + 1] = "";
    for (size_t i = 0; i < INITIALS_LENGTH && typed[i]; i++) {
        initials[i] = (char)toupper((unsigned char)typed[i]);
    }
    if (strlen(typed) != INITIALS_LENGTH || !initials_are_valid(initials)) {
        return FAIL(problem, "initials are three of A to Z and _");
    }
    memcpy(user->initials, initials, sizeof initials);
    return true;
}

static bool parse_side(int *side_px, const char *typed, problem_t *problem)
{
    double value;
    if (!number_parse_within(typed, VIEW_MIN_PX, VIEW_MAX_PX, true, &value, problem)) {
        return false;
    }
    *side_px = (int)value;
    return true;
}

typedef struct {
    user_settings_t *user;
    rig_kind_t kind;
    const char *name;
    const reporter_t *reporter;
} reading_t;

static bool is_entry(const ini_entry_t *entry, const char *section, const char *key)
{
    return strcmp(entry->section, section) == 0 && strcmp(entry->key, key) == 0;
}

static bool is_setting(const char *word)
{
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        if (strcmp(word, SETTINGS[setting].name) == 0) {
            return true;
        }
    }
    return false;
}

static bool take_entry(void *context, const ini_entry_t *entry, problem_t *problem)
{
    const reading_t *reading = context;
    user_settings_t *user = reading->user;
    if (!entry->key) {
        return ini_check_section_name(entry->section, is_setting, problem);
    }
    if (is_entry(entry, SCORES_SECTION, INITIALS_KEY)) {
        return parse_initials(user, entry->words, problem);
    }
    if (is_entry(entry, WINDOW_SECTION, WIDTH_KEY)) {
        return parse_side(&user->width_px, entry->words, problem);
    }
    if (is_entry(entry, WINDOW_SECTION, HEIGHT_KEY)) {
        return parse_side(&user->height_px, entry->words, problem);
    }
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const char *key = SETTINGS[setting].name;
        if (is_entry(entry, section_of(setting, reading->kind), key)) {
            return parse_setting(&user->settings, setting, entry->words, problem);
        }
        for (rig_kind_t other = 0; other < RIG_KIND_COUNT; other++) {
            if (is_entry(entry, section_of(setting, other), key)) {
                return parse_setting(&(settings_t){ 0 }, setting, entry->words, problem);
            }
        }
        if (strcmp(entry->key, key) == 0) {
            return FAIL(problem, "%s belongs under [%s]", key, section_of(setting, reading->kind));
        }
    }
    return FAIL(problem, "[%.40s] has no setting \"%.40s\"", entry->section, entry->key);
}

static bool warn(void *context, ini_fault_t fault, int line, const problem_t *cause)
{
    const reading_t *reading = context;
    if (fault == INI_BAD_ENCODING) {
        report(reading->reporter, "warning: %s is left out: %s", reading->name, cause->text);
    } else {
        report(reading->reporter, "warning: %s:%d: %s; this line is left out", reading->name, line,
               cause->text);
    }
    return true;
}

void settings_file_parse(user_settings_t *user, rig_kind_t kind, const char *name, const char *text,
                         size_t size, const reporter_t *reporter)
{
    reading_t reading = { user, kind, name, reporter };
    ini_read_past_errors(text, size, take_entry, warn, &reading);
}

void settings_file_load(user_settings_t *user, rig_kind_t kind, const char *path,
                        const reporter_t *reporter)
{
    if (!file_exists(path)) {
        return;
    }
    size_t size;
    problem_t problem;
    char *text = ini_load_file(path, &size, &problem);
    if (text) {
        settings_file_parse(user, kind, path, text, size, reporter);
    } else {
        report(reporter, "warning: the usual settings are used: %s", problem.text);
    }
    free(text);
}

void settings_file_describe(ini_edit_t *edit, rig_kind_t kind, const user_settings_t *before,
                            const user_settings_t *after)
{
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const int step = (int)after->settings.steps[setting];
        if (step != before->settings.steps[setting]) {
            char word[SETTING_WORD_SIZE];
            write_lowered(ini_edit_add(edit, section_of(setting, kind), SETTINGS[setting].name),
                          INI_EDIT_VALUE_SIZE, setting_word(setting, step, word));
        }
    }
    if (before->width_px != after->width_px || before->height_px != after->height_px) {
        snprintf(ini_edit_add(edit, WINDOW_SECTION, WIDTH_KEY), INI_EDIT_VALUE_SIZE, "%d",
                 after->width_px);
        snprintf(ini_edit_add(edit, WINDOW_SECTION, HEIGHT_KEY), INI_EDIT_VALUE_SIZE, "%d",
                 after->height_px);
    }
    if (strcmp(before->initials, after->initials) != 0) {
        snprintf(ini_edit_add(edit, SCORES_SECTION, INITIALS_KEY), INI_EDIT_VALUE_SIZE, "%s",
                 after->initials);
    }
}
