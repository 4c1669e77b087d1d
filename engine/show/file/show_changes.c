#include "engine/show/file/show_changes.h"

#include <string.h>

#include "base/letter_case.h"

static bool same_setting(const show_setting_t *a, const show_setting_t *b)
{
    return same_text(a->key, b->key) && same_text(a->value, b->value);
}

static bool same_output(const output_section_t *a, const output_section_t *b)
{
    bool same = same_text(a->name, b->name) && point_equal(a->region.low, b->region.low) &&
                point_equal(a->region.high, b->region.high) &&
                same_setting(&a->profile, &b->profile) && a->setting_count == b->setting_count;
    for (size_t i = 0; same && i < a->setting_count; i++) {
        same = same_setting(&a->settings[i], &b->settings[i]);
    }
    return same;
}

bool show_has_same_outputs(const show_t *show, const show_t *other)
{
    bool same = show->output_count == other->output_count;
    for (size_t i = 0; same && i < show->output_count; i++) {
        same = same_output(&show->outputs[i], &other->outputs[i]);
    }
    return same;
}

bool show_has_same_osc(const show_t *show, const show_t *other)
{
    return show->osc.on == other->osc.on &&
           memcmp(&show->osc.address, &other->osc.address, sizeof show->osc.address) == 0;
}

bool show_has_stream(const show_t *show)
{
    for (size_t i = 0; i < show->layer_count; i++) {
        if (show->layers[i].is_used && show->layers[i].content.listens) {
            return true;
        }
    }
    return false;
}
