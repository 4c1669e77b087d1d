// options.h: the command line, checked and sorted into fields.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "engine/safety/stop_latch.h"
#include "output/sink.h"

enum { EXIT_WRONG_CALL = 2, MAX_REPEATS = 64 };

typedef enum {
    COMMAND_MENU,
    COMMAND_PLAY,
    COMMAND_SHOW,
    COMMAND_CHECK,
    COMMAND_RUN,
    COMMAND_CALIBRATE,
    COMMAND_DEVICES,
    COMMAND_PROFILES,
    COMMAND_STOP,
    COMMAND_CLEAR_STOP,
    COMMAND_COUNT
} command_t;

typedef struct {
    const char *items[MAX_REPEATS];
    size_t count;
} word_list_t;

// What was not given is NULL, zero or false. The strings are argv's.
typedef struct {
    command_t command;
    const char *operand; // the game, file or profile
    bool help, version;

    word_list_t outs, settings;
    const char *profile, *rate, *refresh, *size;
    double seconds;
    const char *stats;
    view_desc_t view;
    bool fullscreen, arm;
    double video_fps;
    int ilda_format;
    const char *sound;

    const char *rules, *record, *replay;
    uint64_t seed;
    bool has_seed, demo;
    int players, level;

    const char *text, *channels;
    double fps, timeout_s;
    bool raw, json;

    const char *output, *osc, *start;

    const char *save, *step, *input;
    bool make_default, loopback;
    double input_highpass_hz;

    const char *scan; // "" to search every local network

    const stop_marks_t *stop_marks; // as they were when the program started
} options_t;

// `argv` ends in NULL, as that of main does. A failure is a wrong call.
bool options_parse(options_t *options, int argc, char **argv, problem_t *problem);

// Prints a line for each option that a command takes.
void options_print(FILE *out, command_t command);

// "" for the menu.
const char *command_name(command_t command);
