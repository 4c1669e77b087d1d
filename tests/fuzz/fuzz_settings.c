// Whatever settings.ini holds, its settings are in range, and a change to it reads back.
#include <stdlib.h>

#include "engine/settings/settings_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static user_settings_t parse(const char *text, size_t size)
{
    user_settings_t user = { 0 };
    settings_file_parse(&user, RIG_MONITOR, "fuzz", text, size, &(reporter_t){ 0 });
    return user;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const user_settings_t before = parse((const char *)data, size);
    user_settings_t after = before;
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const int step = (int)before.settings.steps[setting];
        if (setting_clamp(setting, step) != step) {
            abort();
        }
        if (size >> setting & 1) {
            after.settings.steps[setting] = (int8_t)setting_clamp(setting, step - 1);
        }
    }
    ini_edit_t edit = { 0 };
    settings_file_describe(&edit, RIG_MONITOR, &before, &after);
    char *text = NULL;
    size_t text_size = 0;
    FILE *out = open_memstream(&text, &text_size);
    problem_t problem;
    const bool edited = ini_edit_text(&edit, (const char *)data, size, out, &problem);
    fclose(out);
    const user_settings_t again = parse(text, text_size);
    if (edited && !settings_equal(&again.settings, &after.settings)) {
        abort();
    }
    free(text);
    return 0;
}
