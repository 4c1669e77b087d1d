#include "engine/calibrate/adjustment.h"

#include <string.h>

#include "engine/profile/values.h"

static size_t offset_of(const adjustment_t *adjustment, const profile_key_t *key)
{
    return key->offset + (adjustment->second ? offsetof(point_t, y) : 0);
}

static int count_choices(const profile_key_t *key)
{
    int count = 1;
    for (const char *c = key->choices; *c; c++) {
        count += *c == ' ';
    }
    return count;
}

static void move_number(const adjustment_t *adjustment, const profile_key_t *key, rig_t *rig,
                        bool up)
{
    for (const profile_key_t *part = profile_key_next_part(key, NULL); part;
         part = profile_key_next_part(key, part)) {
        float *number = (float *)((char *)rig + offset_of(adjustment, part));
        // Rounded, so that many presses leave a tidy number in the profile.
        const double moved =
            round((*number + (double)(up ? adjustment->amount : -adjustment->amount)) * 1e3) / 1e3;
        *number = clampf((float)moved + 0, (float)key->low, (float)key->high);
    }
}

void adjustment_apply(const adjustment_t *adjustment, rig_t *rig, bool up)
{
    const profile_key_t *key = profile_key_find(adjustment->key);
    void *field = (char *)rig + key->offset;
    const bool passed_dc = rig->scope.highpass_hz == 0;
    if (key->type == KEY_SWITCH) {
        *(bool *)field = !*(bool *)field;
    } else if (key->type == KEY_CHOICE) {
        const int count = count_choices(key);
        *(int *)field = (*(int *)field + (up ? 1 : count - 1)) % count;
    } else {
        move_number(adjustment, key, rig, up);
    }
    if (passed_dc && rig->scope.highpass_hz > 0) {
        rig->size = fminf(rig->size, MAX_AC_SIZE);
    }
}

// Millions get an M, which the beam draws sooner than an exponent.
static void append_number(char *text, size_t size, const char *before, float number)
{
    const size_t used = strlen(text);
    const bool millions = number >= 1e6f;
    snprintf(text + used, size - used, "%s%.5g%s", before, millions ? number / 1e6 : number,
             millions ? "M" : "");
}

void adjustment_describe(const adjustment_t *adjustment, const rig_t *rig, char *text, size_t size)
{
    const profile_key_t *key = profile_key_find(adjustment->key);
    const void *field = (const char *)rig + offset_of(adjustment, key);
    if (key->type == KEY_SWITCH) {
        snprintf(text, size, "%s: %s", adjustment->label, *(const bool *)field ? "ON" : "OFF");
    } else if (key->type == KEY_CHOICE) {
        const value_text_t choice = profile_value_text(rig, key);
        snprintf(text, size, "%s: %.20s", adjustment->label, choice.text);
    } else {
        snprintf(text, size, "%s", adjustment->label);
        append_number(text, size, ": ", *(const float *)field);
        if (key->role == KEY_JOINT && !profile_key_describes(key, rig, rig)) {
            const profile_key_t *y = profile_key_next_part(key, profile_key_next_part(key, NULL));
            append_number(text, size, "/", profile_number(rig, y));
        }
    }
}
