#include "engine/show/remote/steered_look.h"

static const double PLAIN[VALUE_COUNT] = {
    [VALUE_RED] = 1,        [VALUE_GREEN] = 1,  [VALUE_BLUE] = 1, [VALUE_SCALE] = 1,
    [VALUE_BRIGHTNESS] = 1, [VALUE_REVEAL] = 1, [VALUE_FADE] = 1,
};

steered_look_t steered_look_plain(void)
{
    steered_look_t look = { .own_colours.to = 1 };
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        look.values[i].to = PLAIN[i];
    }
    return look;
}

static bool is_colour(remote_value_t which)
{
    return which >= VALUE_RED && which <= VALUE_BLUE;
}

static double spun_deg(const steered_look_t *look, double now_s)
{
    return fmod(look->spun_deg + glide_integral(&look->values[VALUE_SPIN], now_s), 360);
}

static double angle_deg(const steered_look_t *look, double now_s)
{
    return fmod(glide_at(&look->values[VALUE_ROTATION], now_s), 360) + spun_deg(look, now_s);
}

// While none of the new colour shows, it need not glide: only its share does.
static void set_colour(steered_look_t *look, remote_value_t which, double value, double now_s,
                       double glide_s)
{
    const bool is_unseen = glide_at(&look->own_colours, now_s) >= 1;
    if (is_unseen && look->own_colours.to >= 1) {
        for (size_t i = VALUE_RED; i <= VALUE_BLUE; i++) {
            look->values[i] = (glide_t){ .to = PLAIN[i] };
        }
    }
    glide_to(&look->values[which], value, now_s, is_unseen ? 0 : glide_s);
    glide_to(&look->own_colours, 0, now_s, glide_s);
}

void steered_look_set(steered_look_t *look, remote_value_t which, double value, double now_s,
                      double glide_s)
{
    if (is_colour(which)) {
        set_colour(look, which, value, now_s, glide_s);
        return;
    }
    if (which == VALUE_SPIN) {
        look->spun_deg = spun_deg(look, now_s);
    }
    glide_to(&look->values[which], value, now_s, glide_s);
}

void steered_look_restore_colours(steered_look_t *look, double now_s, double glide_s)
{
    glide_to(&look->own_colours, 1, now_s, glide_s);
}

void steered_look_reset(steered_look_t *look, double now_s, double glide_s)
{
    // The spin stops, and the picture turns back by the shorter way.
    look->values[VALUE_ROTATION] = (glide_t){ .to = remainder(angle_deg(look, now_s), 360) };
    look->values[VALUE_SPIN] = (glide_t){ 0 };
    look->spun_deg = 0;
    for (remote_value_t which = 0; which < VALUE_COUNT; which++) {
        if (!is_colour(which)) {
            glide_to(&look->values[which], PLAIN[which], now_s, glide_s);
        }
    }
    steered_look_restore_colours(look, now_s, glide_s);
}

appearance_t steered_look_appearance(const steered_look_t *look, double now_s)
{
    float values[VALUE_COUNT];
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        values[i] = (float)glide_at(&look->values[i], now_s);
    }
    const float kept = (float)glide_at(&look->own_colours, now_s);
    const colour_t colour = { values[VALUE_RED], values[VALUE_GREEN], values[VALUE_BLUE] };
    return (appearance_t){ .position = { values[VALUE_X], values[VALUE_Y] },
                           .scale = values[VALUE_SCALE],
                           .rotation_deg = (float)angle_deg(look, now_s),
                           .brightness = values[VALUE_BRIGHTNESS],
                           .reveal = values[VALUE_REVEAL],
                           .recolour = { .given = kept < 1, .value = colour, .kept = kept } };
}

float steered_look_presence(const steered_look_t *look, double now_s)
{
    return (float)glide_at(&look->values[VALUE_FADE], now_s);
}
