// script_entry.h: a script's place in a cabinet's lineup.
#pragma once

#include <limits.h>

#include "engine/play/built_in_games.h"
#include "input/script/script_files.h"
#include "input/script/script_text.h"

// What scripts in files are called where a game's name would be, as in the names of score files.
#define SCRIPT_GAME_NAME "lua"

enum { SCRIPT_NAME_BYTES = 200 };

// It points into itself, and may not move. Whoever runs it fills in `owner` and the type's
// functions.
typedef struct {
    game_type_t type;
    rule_set_t set;
    const built_in_game_t *built_in; // NULL for a file
    char path[PATH_MAX];
    char name[SCRIPT_NAME_BYTES + 1]; // the file's without its ending, or for main.lua the folder's
    char title[SCRIPT_TITLE_BYTES + 1];
    char summary[SCRIPT_SUMMARY_BYTES + 1];
    int fewest_seats;     // the most players is at least this, whatever the heading says
    script_files_t files; // empty until it has been started, and always if it is built in
    void *owner;
} script_entry_t;

// A zeroed one is empty.
typedef struct {
    script_entry_t *items[LINEUP_BUILT_IN_SCRIPTS + LINEUP_MAX_SCRIPTS];
    size_t count;
} script_entries_t;

// Adds one for one player, with the title that its name gives, and opens no file. NULL on failure.
script_entry_t *script_entries_add(script_entries_t *entries, const char *path, problem_t *problem);

// Gives the game's entry, which is added unless it is there. NULL on failure.
script_entry_t *script_entries_add_built_in(script_entries_t *entries, const built_in_game_t *game,
                                            problem_t *problem);

// Adds those in the user's games folder, in the order of their names. What is wrong with one goes
// to the reporter.
void script_entries_add_users(script_entries_t *entries, const reporter_t *reporter);

void script_entries_free(script_entries_t *entries);

// Fails unless the code of each is as it was when it was first read.
bool script_entries_are_unchanged(const script_entries_t *entries, problem_t *problem);

// Takes the title, the summary and the number of players from the script's text.
bool script_entry_read_heading(script_entry_t *entry, problem_t *problem);

// NULL unless the rule set is a script's. As with strchr, the caller keeps track of const.
script_entry_t *script_entry_of(const rule_set_t *set);

// The same, but NULL for a script that is built in too.
script_entry_t *script_file_entry_of(const rule_set_t *set);

// How many of its rule sets are scripts in files.
int lineup_script_file_count(const lineup_t *lineup);

// The path of `name` in the user's games folder.
bool games_folder_path(const char *name, char path[PATH_MAX], problem_t *problem);
