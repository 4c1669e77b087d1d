// options.h: the command line, checked and sorted into fields.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "app/service.h"
#include "engine/calibrate/calibration.h"
#include "engine/sources/artwork.h"
#include "engine/sources/game_source.h"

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

// What was not given is NULL, zero or false. The strings are argv's.
typedef struct {
    command_t command;
    const char *operand; // the game, file or profile
    bool help, version;

    engine_desc_t engine; // without its source and outputs
    service_t service;
    output_request_t output;
    word_list_t settings;              // as typed; `output` has them as overrides
    const char *rate, *refresh, *size; // the same
    char fps_as_refresh[16];           // for `run`; `output` points to it

    game_desc_t game;
    bool has_seed;
    script_options_t script;
    artwork_request_t artwork;
    bool json;
    const char *output_name, *osc, *start, *seek;
    calibration_request_t calibration;
    const char *scan; // "" to search every local network
} options_t;

// `argv` ends in NULL, as that of main does. A failure is a wrong call.
bool options_parse(options_t *options, int argc, char **argv, problem_t *problem);

// For `run`, or `check SHOW.ini`.
bool options_name_a_show(const options_t *options);

// Prints a line for each option that a command takes.
void options_print(FILE *out, command_t command);

// "" for the menu.
const char *command_name(command_t command);
