#include "app/cli/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/number.h"
#include "base/paths.h"
#include "output/phosphor/phosphors.h"

typedef enum {
    FLAG,
    WORD,
    OPTIONAL_WORD,
    WORDS,
    NUMBER,
    WHOLE,
    SEED,
    PARAM,
    SOUND,
    STYLE,
    PIXELS
} value_type_t;

enum {
    PLAY = 1 << COMMAND_PLAY,
    SHOW = 1 << COMMAND_SHOW,
    CHECK = 1 << COMMAND_CHECK,
    RUN = 1 << COMMAND_RUN,
    CALIBRATE = 1 << COMMAND_CALIBRATE,
    GAMES = 1 << COMMAND_MENU | PLAY,
    DRAWS = GAMES | SHOW | RUN | CALIBRATE,
    HAS_RIG = DRAWS | CHECK,
    ALL = (1 << COMMAND_COUNT) - 1,
};

typedef struct {
    const char *name, *value_name;
    unsigned commands;
    value_type_t type;
    size_t offset;
    const char *meaning;
    double low, high;
} option_t;

#define AT(member) offsetof(options_t, member)
#define AT_SINKS(member) AT(engine.sink_options.member)

// clang-format off
static const option_t OPTIONS[] = {
    { "--rules", "NAME", PLAY, WORD, AT(game.rules), .meaning = "the rule set" },
    { "--players", "N", PLAY, WHOLE, AT(game.players), "1 or 2 people", 1, 2 },
    { "--level", "N", PLAY, WHOLE, AT(game.level), "the computer opponent, 1 to 3", 1, 3 },
    { "--seed", "N", GAMES | SHOW | CHECK, SEED, AT(game.seed), .meaning = "the same seed deals the same game" },
    { "--demo", "", GAMES, FLAG, AT(game.demo), .meaning = "the game plays itself" },
    { "--record", "FILE", PLAY, WORD, AT(game.record_path), .meaning = "save a replay" },
    { "--replay", "FILE", PLAY, WORD, AT(game.replay_path), .meaning = "play one back" },
    { "--param", "NAME=VALUE", PLAY | SHOW | CHECK, PARAM, AT(script.params), .meaning = "a value for a script; repeatable" },
    { "--music", "FILE|audio", PLAY | SHOW | CHECK, WORD, AT(script.music),
      .meaning = "a sound file, or audio[:DEVICE], for a script to move to" },
    { "--clock", "", PLAY | SHOW, FLAG, AT(script.clock), .meaning = "let a script read the time of day" },
    { "--text", "WORDS", SHOW | CHECK, WORD, AT(artwork.text), .meaning = "draw text; \\n starts a line" },
    { "--lines", "WHICH", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "a model's edges: all, visible or outline" },
    { "--view", "YAW,PITCH", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "a still, parallel view of a model, in degrees" },
    { "--up", "AXIS", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "a model's upward axis: x, y, z, -x, -y or -z (y)" },
    { "--turn", "DEGREES", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "how far a model spins in a second (45)" },
    { "--trace", "HOW", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "outline goes round shapes; centre follows pen lines" },
    { "--font", "NAME", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "an installed font for --text" },
    { "--align", "SIDE", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "left, centre or right, for --text (centre)" },
    { "--wrap", "N", SHOW | CHECK, STYLE, AT(artwork.style), .meaning = "break --text into lines of about N characters" },
    { "--listen", "[ADDR:]PORT", SHOW | CHECK, WORD, AT(artwork.listen),
      .meaning = "show .vec frames that come over TCP, on loopback if no ADDR" },
    { "--fps", "N", SHOW | CHECK | RUN, NUMBER, AT(artwork.fps),
      "frames a second of an animation, or of a show's ILDA file or film", 0.01, 1000 },
    { "--raw", "", SHOW | CHECK, FLAG, AT(artwork.raw), .meaning = "play ILDA points as authored" },
    { "--channels", "LIST", SHOW | CHECK, WORD, AT(artwork.channels),
      .meaning = "how to read a sound file's channels, as \"-x -y -r -g -b\"" },
    { "--timeout", "S", SHOW, NUMBER, AT(artwork.timeout_s),
      "a laser goes dark when a stream is quiet this long (1; Blender 60)", 0.01, 86400 },
    { "--json", "", CHECK, FLAG, AT(json), .meaning = "print JSON instead of a table" },
    { "--output", "NAME", RUN | CHECK, WORD, AT(output_name),
      .meaning = "only this output of the show, with its rig and limits" },
    { "--osc", "[ADDR:]PORT", SHOW | RUN, WORD, AT(osc), .meaning = "listen for OSC, on loopback if no ADDR; or off" },
    { "--seek", "TIME|ITEM", RUN, WORD, AT(seek),
      .meaning = "start at 90 or 1:30, at an item, or 1.5 s into the third as 3+1.5" },
    { "--start", "DATE_TIME", RUN, WORD, AT(start),
      .meaning = "rehearse from this local time, as 2027-01-31T18:00" },
    { "--save", "NAME", CALIBRATE, WORD, AT(calibration.save),
      .meaning = "the profile to write; without it, the guide writes a default" },
    { "--default", "", CALIBRATE, FLAG, AT(calibration.make_default), .meaning = "use NAME when no profile is given" },
    { "--step", "NAME", CALIBRATE, WORD, AT(calibration.first_step), .meaning = "start the guide at this step" },
    { "--pattern", "", CALIBRATE, FLAG, AT(calibration.pattern), .meaning = "draw the measuring pattern, to be photographed" },
    { "--photo", "FILE", CALIBRATE, WORD, AT(calibration.photo), .meaning = "measure the rig from a JPEG or PNG of that pattern" },
    { "--overlay", "FILE.png", CALIBRATE, WORD, AT(calibration.overlay),
      .meaning = "write that photograph with the fitted path over it" },
    { "--loopback", "", CALIBRATE, FLAG, AT(calibration.loopback),
      .meaning = "measure the card through a cable from output to input" },
    { "--in", "audio[:DEVICE]", CALIBRATE, WORD, AT(calibration.input), .meaning = "the input for --loopback" },
    { "--input-highpass", "HZ", CALIBRATE, NUMBER, AT(calibration.input_highpass_hz),
      "that input's own corner, to be removed", 0, 100 },
    { "--scan", "[ADDRESS]", 1 << COMMAND_DEVICES, OPTIONAL_WORD, AT(scan),
      .meaning = "also search the network, or one address, for laser DACs" },
    { "--out", "SINK", DRAWS | 1 << COMMAND_CLEAR_STOP, WORDS, AT(output.sinks), .meaning = "where the beam goes; repeatable" },
    { "--profile", "NAME|FILE", HAS_RIG, WORD, AT(output.profile), .meaning = "the rig; `beamcade profiles` lists them" },
    { "--set", "KEY=VALUE", HAS_RIG, WORDS, AT(settings), .meaning = "override a profile key; repeatable" },
    { "--rate", "HZ", HAS_RIG, WORD, AT(rate), .meaning = "samples or points a second" },
    { "--refresh", "HZ", HAS_RIG, WORD, AT(refresh), .meaning = "fix the refresh rate" },
    { "--size", "S", HAS_RIG, WORD, AT(size), .meaning = "the sample value that stands for coordinate 1" },
    { "--seconds", "T", DRAWS, NUMBER, AT(engine.seconds), "stop after exactly this much signal", 0.001, 1e9 },
    { "--stats", "FILE", DRAWS, WORD, AT(engine.stats_path), .meaning = "write figures as JSON on exit" },
    { "--window", "WxH", DRAWS, PIXELS, AT_SINKS(view),
      .meaning = "size of the window, PNG or video (900x900 for one rig)" },
    { "--fullscreen", "", DRAWS, FLAG, AT_SINKS(view.fullscreen), .meaning = "fill the screen" },
    { "--zoom", "", DRAWS, FLAG, AT_SINKS(view.zoomed), .meaning = "a 4:3 game fills a wide picture's height" },
    { "--phosphor", "NAME", DRAWS, WORD, AT_SINKS(view.phosphor), .meaning = "p31, p1, p4, p7, p11, p22 or wall" },
    { "--video-fps", "N", DRAWS, NUMBER, AT_SINKS(video_fps), "frames a second of a video (60)", 1, 1000 },
    { "--ilda-format", "N", DRAWS, WHOLE, AT_SINKS(ilda_format), "5 or 4 true colour, 1 or 0 indexed (5)", 0, 5 },
    { "--sound", "WHERE", GAMES | SHOW | RUN, SOUND, AT(engine),
      .meaning = "a DEVICE, the scope's spare channels:3,4, FILE.wav or off" },
    { "--arm", "", DRAWS, FLAG, AT(engine.arm), .meaning = "let a live laser light up" },
    { "--help", "", ALL, FLAG, AT(help), .meaning = "show this" },
    { "--version", "", ALL, FLAG, AT(version), .meaning = "print the version" },
};
// clang-format on

static const struct {
    const char *name;
    bool takes_operand;
} COMMANDS[COMMAND_COUNT] = {
    [COMMAND_MENU] = { "", false },           [COMMAND_PLAY] = { "play", true },
    [COMMAND_SHOW] = { "show", true },        [COMMAND_CHECK] = { "check", true },
    [COMMAND_RUN] = { "run", true },          [COMMAND_CALIBRATE] = { "calibrate", false },
    [COMMAND_DEVICES] = { "devices", false }, [COMMAND_PROFILES] = { "profiles", true },
    [COMMAND_STOP] = { "stop", false },       [COMMAND_CLEAR_STOP] = { "clear-stop", false },
};

const char *command_name(command_t command)
{
    return COMMANDS[command].name;
}

void options_print(FILE *out, command_t command)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (option->commands & 1U << command) {
            fprintf(out, "  %s %-*s%s\n", option->name, 22 - (int)strlen(option->name),
                    option->value_name, option->meaning);
        }
    }
}

static bool parse_seed(options_t *options, const char *word, problem_t *problem)
{
    char *end;
    errno = 0;
    options->game.seed = strtoull(word, &end, 10);
    options->has_seed = true;
    if (word[0] < '0' || word[0] > '9' || *end || errno != 0) {
        return FAIL(problem, "\"%.40s\" is not a whole number from 0 to 2^64 - 1", word);
    }
    return true;
}

static bool parse_pixels(view_desc_t *view, const char *word, problem_t *problem)
{
    char *end;
    const long width = strtol(word, &end, 10);
    long height = 0;
    if (*end == 'x' || *end == 'X') {
        height = strtol(end + 1, &end, 10);
    }
    if (*end || width < VIEW_MIN_PX || width > VIEW_MAX_PX || height < VIEW_MIN_PX ||
        height > VIEW_MAX_PX) {
        return FAIL(problem, "\"%.40s\" is not a size like 1024x768, with sides from %d to %d",
                    word, VIEW_MIN_PX, VIEW_MAX_PX);
    }
    view->size_is_given = true;
    view->width_px = (int)width;
    view->height_px = (int)height;
    return true;
}

// It may be given once for a file and once for a loudspeaker.
static bool store_sound(engine_desc_t *engine, const char *word, problem_t *problem)
{
    const char **place = path_has_ending(word, ".wav") ? &engine->sound_path : &engine->loudspeaker;
    if (place == &engine->sound_path && *place) {
        return FAIL(problem, "it already names the file %s, and takes only one", *place);
    }
    *place = word;
    return true;
}

static bool store(options_t *options, const option_t *option, const char *word, problem_t *problem)
{
    void *field = (char *)options + option->offset;
    word_list_t *list = field;
    double number = 0;
    switch (option->type) {
    case FLAG:
        if (word) {
            return FAIL(problem, "it takes no value");
        }
        *(bool *)field = true;
        return true;
    case WORD:
    case OPTIONAL_WORD:
        *(const char **)field = word ? word : "";
        return true;
    case WORDS:
        if (list->count == MAX_WORDS) {
            return FAIL(problem, "it is given more than %d times", MAX_WORDS);
        }
        list->items[list->count++] = word;
        return true;
    case NUMBER:
        return number_parse_within(word, option->low, option->high, false, field, problem);
    case WHOLE:
        if (!number_parse_within(word, option->low, option->high, true, &number, problem)) {
            return false;
        }
        *(int *)field = (int)number;
        return true;
    case SEED:
        return parse_seed(options, word, problem);
    case PARAM:
        return params_assign(field, word, problem);
    case SOUND:
        return store_sound(field, word, problem);
    case STYLE:
        return style_set_named(field, option->name + strlen("--"), word, problem);
    case PIXELS:
        break;
    }
    return parse_pixels(field, word, problem);
}

// By its name, which may be followed by "=VALUE". NULL if there is none.
static const option_t *find_option(const char *word)
{
    const size_t length = strcspn(word, "=");
    for (const option_t *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (strncmp(option->name, word, length) == 0 && !option->name[length]) {
            return option;
        }
    }
    return NULL;
}

// Takes the option at `*index`, and moves on past its value if that is a word of its own.
static bool take_option(options_t *options, char **argv, int *index, const option_t **taken,
                        problem_t *problem)
{
    const char *word = strcmp(argv[*index], "-h") == 0 ? "--help" : argv[*index];
    const size_t length = strcspn(word, "=");
    const option_t *option = find_option(word);
    if (!option) {
        return FAIL(problem, "unknown option %.40s", word);
    }
    const char *value = word[length] ? word + length + 1 : NULL, *next = argv[*index + 1];
    if (!value && next && option->type != FLAG && !find_option(next) &&
        (option->type != OPTIONAL_WORD || next[0] != '-')) {
        value = next;
        (*index)++;
    }
    if (!value && option->type != FLAG && option->type != OPTIONAL_WORD) {
        return FAIL(problem, "%s needs a value: %s", option->name, option->value_name);
    }
    taken[option - OPTIONS] = option;
    if (!store(options, option, value, problem)) {
        return FAIL(problem, "%s: %s", option->name, problem->text);
    }
    return true;
}

static bool take_word(options_t *options, const char *word, problem_t *problem)
{
    if (options->command != COMMAND_MENU) {
        if (!COMMANDS[options->command].takes_operand || options->operand) {
            return FAIL(problem, "\"%.60s\" is one argument too many", word);
        }
        options->operand = word;
        return true;
    }
    if (strcmp(word, "help") == 0) {
        options->help = true;
        return true;
    }
    for (int command = COMMAND_PLAY; command < COMMAND_COUNT; command++) {
        if (strcmp(word, COMMANDS[command].name) == 0) {
            options->command = (command_t)command;
            return true;
        }
    }
    return FAIL(problem, "unknown command \"%.60s\"", word);
}

bool options_name_a_show(const options_t *options)
{
    const bool is_ini = options->operand && path_has_ending(options->operand, ".ini");
    return options->command == COMMAND_RUN || (options->command == COMMAND_CHECK && is_ini);
}

// `check` takes some options only for a drawing, and others only for a show.
static bool suits_what_is_checked(const options_t *options, const option_t *option,
                                  problem_t *problem)
{
    const bool is_for_both = (option->commands & (SHOW | RUN)) == 0;
    const bool is_show = options_name_a_show(options);
    if (is_for_both || option->commands & (is_show ? RUN : SHOW)) {
        return true;
    }
    return FAIL(problem, "%s is for %s", option->name,
                is_show ? "a drawing, and a show gives that in its file" : "a show, SHOW.ini");
}

// A show has no frames of its own, so --fps counts its refreshes and the frames of its film.
static bool apply_fps_to_show(options_t *options, bool has_video_fps, problem_t *problem)
{
    if (!options_name_a_show(options) || options->artwork.fps == 0) {
        return true;
    }
    if (options->refresh && strtod(options->refresh, NULL) != options->artwork.fps) {
        return FAIL(problem, "--fps fixes a show's refresh, so leave --refresh out");
    }
    if (!has_video_fps) {
        options->engine.sink_options.video_fps = options->artwork.fps;
    }
    snprintf(options->fps_as_refresh, sizeof options->fps_as_refresh, "%g", options->artwork.fps);
    return true;
}

static bool parse(options_t *options, int argc, char **argv, problem_t *problem)
{
    const option_t *taken[COUNT_OF(OPTIONS)] = { 0 };
    bool only_words = false;
    for (int i = 1; i < argc; i++) {
        if (!only_words && strcmp(argv[i], "--") == 0) {
            only_words = true;
            continue;
        }
        const bool is_option = !only_words && argv[i][0] == '-' && argv[i][1];
        if (is_option && !take_option(options, argv, &i, taken, problem)) {
            return false;
        }
        if (!is_option && !take_word(options, argv[i], problem)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (taken[i] && !(taken[i]->commands & 1U << options->command)) {
            return FAIL(problem, "%s does not go with %s", taken[i]->name,
                        options->command ? command_name(options->command) : "the menu");
        }
        if (taken[i] && options->command == COMMAND_CHECK && !options->help &&
            !suits_what_is_checked(options, taken[i], problem)) {
            return false;
        }
    }
    const sink_options_t *sinks = &options->engine.sink_options;
    if (sinks->view.phosphor && !phosphor_find(sinks->view.phosphor, problem)) {
        return false;
    }
    if (sinks->ilda_format == 2 || sinks->ilda_format == 3) {
        return FAIL(problem, "--ilda-format: choose 0, 1, 4 or 5");
    }
    return apply_fps_to_show(options, taken[find_option("--video-fps") - OPTIONS], problem);
}

static bool add_overrides(options_t *options, problem_t *problem)
{
    output_request_t *request = &options->output;
    for (size_t i = 0; i < options->settings.count; i++) {
        const char *setting = options->settings.items[i];
        const size_t length = strcspn(setting, "=");
        if (!setting[length]) {
            return FAIL(problem, "--set needs KEY=VALUE, not \"%.60s\"", setting);
        }
        if (!output_request_override(request, setting, length, setting + length + 1,
                                     "--set: ", problem)) {
            return false;
        }
    }
    const struct {
        const char *key, *value;
    } shorthands[] = { { "rate", options->rate },
                       { "refresh", options->refresh },
                       { "size", options->size } };
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        const char *key = shorthands[i].key, *value = shorthands[i].value;
        if (value && !output_request_override(request, key, strlen(key), value, "--", problem)) {
            return false;
        }
    }
    if (options->fps_as_refresh[0]) {
        return output_request_override(request, "refresh", strlen("refresh"),
                                       options->fps_as_refresh, "--fps: ", problem);
    }
    return true;
}

bool options_parse(options_t *options, int argc, char **argv, problem_t *problem)
{
    *options = (options_t){
        .engine = { .sink_options = SINK_OPTIONS_USUAL, .reporter = console_reporter() },
    };
    if (!parse(options, argc, argv, problem)) {
        return FAIL(problem, "%s; see `beamcade %s%s--help`", problem->text,
                    command_name(options->command), options->command ? " " : "");
    }
    return add_overrides(options, problem);
}
