// beam.sound.
#include "input/script/helper/arguments.h"

static const char *const WAVES[] = { [SCRIPT_SINE] = "sine",
                                     [SCRIPT_TRIANGLE] = "triangle",
                                     [SCRIPT_SQUARE] = "square",
                                     [SCRIPT_NOISE] = "noise" };

static const double LOWEST_HZ = 20, HIGHEST_HZ = 20000, LONGEST_S = 10;

// A pitch or a volume often follows the game, and one that strays should not end it.
static float within(double value, double low, double high)
{
    return (float)fmax(low, fmin(value, high));
}

static void add_note(lua_State *lua, script_wave_t wave)
{
    script_sounds_t *sounds = &runtime_of(lua)->status.sounds;
    const double from_hz = optional_number(lua, 2, 440), length_s = optional_number(lua, 3, 0.2);
    double to_hz = from_hz, volume = 0.5, delay_s = 0;
    const option_field_t fields[] = { { "to", &to_hz },
                                      { "volume", &volume },
                                      { "delay", &delay_s } };
    options_argument(lua, 4, fields, COUNT_OF(fields));
    if (length_s > LONGEST_S || delay_s > LONGEST_S) {
        luaL_error(lua, "a note and its delay are in seconds, and at most %d", (int)LONGEST_S);
    }
    // As in the mixer, the oldest gives way.
    if (sounds->note_count == SCRIPT_MAX_NOTES) {
        sounds->note_count--;
        for (size_t i = 0; i < sounds->note_count; i++) {
            sounds->notes[i] = sounds->notes[i + 1];
        }
    }
    sounds->notes[sounds->note_count++] = (script_note_t){
        .wave = wave,
        .from_hz = within(from_hz, LOWEST_HZ, HIGHEST_HZ),
        .to_hz = within(to_hz, LOWEST_HZ, HIGHEST_HZ),
        .length_s = within(length_s, 0, LONGEST_S),
        .volume = within(volume, 0, 1),
        .delay_s = within(delay_s, 0, LONGEST_S),
    };
}

static int sound(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    const char *names[COUNT_OF(WAVES) + SCRIPT_MAX_EFFECTS + 1] = { NULL };
    for (size_t i = 0; i < COUNT_OF(WAVES); i++) {
        names[i] = WAVES[i];
    }
    for (size_t i = 0; i < SCRIPT_MAX_EFFECTS && runtime->setup.effects[i][0]; i++) {
        names[COUNT_OF(WAVES) + i] = runtime->setup.effects[i];
    }
    const size_t chosen = (size_t)word_argument(lua, 1, names);
    if (chosen < COUNT_OF(WAVES)) {
        add_note(lua, (script_wave_t)chosen);
    } else {
        luaL_argcheck(lua, lua_gettop(lua) == 1, 2, "an effect takes only its name");
        runtime->status.sounds.effects |= 1U << (chosen - COUNT_OF(WAVES));
    }
    return 0;
}

void beam_open_sound(lua_State *lua)
{
    lua_pushcfunction(lua, sound);
    lua_setfield(lua, -2, "sound");
}
