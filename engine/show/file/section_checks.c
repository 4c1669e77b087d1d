#include "engine/show/file/section_checks.h"

typedef struct {
    const int *key_lines;
    const char *subject; // "an item" or "a layer"
    line_errors_t *errors;
} checker_t;

// Tries the game's keys one more at a time, so that the blame falls on the right line.
static void check_game(const checker_t *checker, const game_desc_t *game)
{
    const struct {
        show_key_t key;
        game_desc_t desc;
    } steps[] = {
        { SHOW_KEY_GAME, { .game = game->game } },
        { SHOW_KEY_RULES, { .game = game->game, .rules = game->rules } },
        { SHOW_KEY_PLAYERS,
          { .game = game->game, .rules = game->rules, .players = game->players } },
        { SHOW_KEY_LEVEL, *game },
    };
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (!game_desc_check(&steps[i].desc, &problem)) {
            line_errors_add(checker->errors, checker->key_lines[steps[i].key], &problem);
            return;
        }
    }
}

// Blames `key`, if it is there, for the lack of `needed`.
static void check_needs(const checker_t *checker, show_key_t key, bool has_it, const char *needed)
{
    problem_t problem;
    if (checker->key_lines[key] && !has_it) {
        problem_set(&problem, "%s is only for %s with a %s", show_key_name(key), checker->subject,
                    needed);
        line_errors_add(checker->errors, checker->key_lines[key], &problem);
    }
}

static void check_belongs(const checker_t *checker, show_key_t key, show_key_t owner)
{
    check_needs(checker, key, checker->key_lines[owner] != 0, show_key_name(owner));
}

static void check_layer(const checker_t *checker, const layer_t *layer)
{
    static const show_key_t SCRIPT_KEYS[] = { SHOW_KEY_PARAM, SHOW_KEY_MUSIC, SHOW_KEY_CLOCK };
    const content_t *content = &layer->content;
    check_belongs(checker, SHOW_KEY_FPS, SHOW_KEY_FILE);
    check_belongs(checker, SHOW_KEY_HEIGHT, SHOW_KEY_TEXT);
    check_belongs(checker, SHOW_KEY_RULES, SHOW_KEY_GAME);
    check_belongs(checker, SHOW_KEY_PLAYERS, SHOW_KEY_GAME);
    check_belongs(checker, SHOW_KEY_LEVEL, SHOW_KEY_GAME);
    for (size_t i = 0; i < COUNT_OF(SCRIPT_KEYS); i++) {
        check_needs(checker, SCRIPT_KEYS[i], content_script(content) != NULL, "script, FILE.lua");
    }
    problem_t problem;
    if (content->script && checker->key_lines[SHOW_KEY_FPS]) {
        problem_set(&problem, "a script draws once a refresh, and has no fps");
        line_errors_add(checker->errors, checker->key_lines[SHOW_KEY_FPS], &problem);
    }
    const char *name = layer->is_item ? "this item" : "this layer";
    if (!content->file && !content->text && !style_suits(&content->style, 0, name, &problem)) {
        line_errors_add(checker->errors, layer->line, &problem);
    }
    if (content->game.game) {
        check_game(checker, &content->game);
    }
}

static void check_item_of_layers(const checker_t *checker)
{
    for (show_key_t key = SHOW_KEY_START; key < SHOW_KEY_COUNT; key++) {
        problem_t problem;
        if (checker->key_lines[key] && show_key_is_for_layer(key)) {
            problem_set(&problem, "this item has layers, so %s belongs in one of those",
                        show_key_name(key));
            line_errors_add(checker->errors, checker->key_lines[key], &problem);
        }
    }
}

void show_section_check(const show_section_t *section, int line, line_errors_t *errors)
{
    const layer_t *layer = section->layer;
    checker_t checker = { section->key_lines, "a section", errors };
    check_belongs(&checker, SHOW_KEY_SOUNDTRACK_REPEAT, SHOW_KEY_SOUNDTRACK);
    if (!layer) {
        check_belongs(&checker, SHOW_KEY_VOLUME, SHOW_KEY_SOUNDTRACK);
        return;
    }
    checker.subject = section->item ? "an item" : "a layer";
    if (!layer->line) {
        problem_t problem;
        problem_set(
            &problem,
            "this %s draws nothing; give it %sa file, a text, a game or a port to listen on",
            section->item ? "item" : "layer", section->item ? "layers, " : "");
        line_errors_add(errors, line, &problem);
    } else if (section->key_lines[SHOW_KEY_LAYERS]) {
        check_item_of_layers(&checker);
    } else {
        check_layer(&checker, layer);
    }
}
