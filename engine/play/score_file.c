#include "engine/play/score_file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file_info.h"
#include "base/folder_lock.h"
#include "base/number.h"
#include "base/staged_file.h"
#include "base/user_files.h"
#include "input/line_reader.h"

enum { FORMAT_VERSION = 1, MAX_MEGABYTES = 1, MOST_SET_ASIDE = 10000 };

static const double LOCK_WAIT_S = 10;

static bool word_is(const char *word, const char *expected)
{
    return word && strcasecmp(word, expected) == 0;
}

static scores_state_t parse_heading(line_reader_t *reader, problem_t *problem)
{
    const char *version = NULL;
    if (word_is(line_reader_word(reader), "beamcade-scores")) {
        version = line_reader_word(reader);
    }
    double number = 0;
    if (!version || !number_parse_within(version, 1, 1000, true, &number, problem)) {
        problem_set(problem, "it does not start with \"beamcade-scores\" and a version");
        return SCORES_DAMAGED;
    }
    if (number > FORMAT_VERSION) {
        problem_set(problem, "version %.0f is from a later release; update beamcade", number);
        return SCORES_UNUSABLE;
    }
    return SCORES_READ;
}

static bool parse_score(line_reader_t *reader, const char *first, score_table_t *table,
                        problem_t *problem)
{
    double points = 0;
    if (!number_parse_within(first ? first : "", 1, UINT32_MAX, true, &points, problem)) {
        return false;
    }
    score_t score = { .points = (uint32_t)points };
    const char *initials = line_reader_word(reader);
    if (initials && strlen(initials) == INITIALS_LENGTH) {
        for (int i = 0; i < INITIALS_LENGTH; i++) {
            score.initials[i] = (char)toupper((unsigned char)initials[i]);
        }
    }
    if (!score_is_valid(&score) || line_reader_word(reader)) {
        return FAIL(problem, "a score is its points and three initials, A to Z or _");
    }
    score_table_add(table, score);
    return true;
}

static scores_state_t parse_lines(line_reader_t *reader, bytes_t text, score_table_t *table,
                                  problem_t *problem)
{
    bool begun = false, ended = false;
    while (line_reader_next(reader, &text, true)) {
        if (!line_reader_check(reader, problem)) {
            return SCORES_DAMAGED;
        }
        if (!begun) {
            const scores_state_t state = parse_heading(reader, problem);
            if (state != SCORES_READ) {
                return state;
            }
            begun = true;
            continue;
        }
        if (ended) {
            problem_set(problem, "there is more after \"end\"");
            return SCORES_DAMAGED;
        }
        const char *first = line_reader_word(reader);
        ended = word_is(first, "end");
        if (!ended && !parse_score(reader, first, table, problem)) {
            return SCORES_DAMAGED;
        }
    }
    problem_set(problem, "it is cut short, with no \"end\"");
    return ended ? SCORES_READ : SCORES_DAMAGED;
}

scores_state_t score_file_parse(score_table_t *table, bytes_t text, const char *name,
                                problem_t *problem)
{
    *table = (score_table_t){ 0 };
    line_reader_t reader = { 0 };
    const scores_state_t state = parse_lines(&reader, text, table, problem);
    if (state != SCORES_READ) {
        line_reader_blame(&reader, name, problem);
        *table = (score_table_t){ 0 };
    }
    line_reader_free(&reader);
    return state;
}

// Such as scores/asteroids-arcade-lives5.txt.
static bool path_of(const game_setup_t *game, char path[PATH_MAX], problem_t *problem)
{
    char changes[256] = "", name[PATH_MAX];
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const size_t used = strlen(changes);
        if (game->settings.steps[setting] != 0) {
            snprintf(changes + used, sizeof changes - used, "-%s%d", SETTINGS[setting].name,
                     settings_value(&game->settings, setting));
        }
    }
    const rule_set_t *set = game->rule_set;
    snprintf(name, sizeof name, "scores/%s-%s%s.txt", set->type->name, set->name, changes);
    return user_file_path(USER_DATA, name, false, path, problem);
}

static scores_state_t read_table(const char *path, score_table_t *table, problem_t *problem)
{
    *table = (score_table_t){ 0 };
    const file_info_t info = file_info_of(path);
    if (!file_info_exists(info)) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
        return info.kind == FILE_UNKNOWN ? SCORES_UNUSABLE : SCORES_READ;
    }
    if (info.kind != FILE_REGULAR || info.size == 0 || info.size > MAX_MEGABYTES * 1000000UL) {
        problem_set(problem, "%s is empty, too large or not a plain file", path);
        return SCORES_DAMAGED;
    }
    bytes_t text;
    if (!whole_file_read(path, MAX_MEGABYTES, &text, problem)) {
        return SCORES_UNUSABLE;
    }
    const scores_state_t state = score_file_parse(table, text, path, problem);
    whole_file_free(&text);
    return state;
}

// The lock is on the folder, since the files in it are replaced.
static bool lock_scores(folder_lock_t *lock, problem_t *problem)
{
    char folder[PATH_MAX];
    if (!user_file_path(USER_DATA, "scores/", true, folder, problem)) {
        return false;
    }
    const folder_lock_result_t result = folder_lock_take(lock, folder, LOCK_WAIT_S);
    if (result == FOLDER_LOCK_BUSY) {
        return FAIL(problem, "cannot lock %s: another beamcade is stuck there; end it", folder);
    }
    if (result == FOLDER_LOCK_FAILED) {
        return FAIL(problem, "cannot lock %s: %s", folder, strerror(errno));
    }
    return true;
}

// `problem` comes in with what is wrong with the file.
static bool set_aside(const char *path, const reporter_t *reporter, problem_t *problem)
{
    char aside[PATH_MAX + 32];
    for (int number = 1; number <= MOST_SET_ASIDE; number++) {
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, number);
        if (file_info_exists(file_info_of_link(aside))) {
            continue;
        }
        if (rename(path, aside) != 0) {
            break;
        }
        report(reporter, "%s; the damaged file is kept as %s, and a new table begins",
               problem->text, aside);
        return true;
    }
    return FAIL(problem, "%s, and it cannot be set aside; move it away", problem->text);
}

static bool write_table(const char *path, const score_table_t *table, problem_t *problem)
{
    staged_file_t file;
    if (!staged_file_open(&file, path, problem)) {
        return false;
    }
    fprintf(file.stream, "beamcade-scores %d\n", FORMAT_VERSION);
    for (int i = 0; i < table->count; i++) {
        fprintf(file.stream, "%" PRIu32 " %s\n", table->scores[i].points,
                table->scores[i].initials);
    }
    fputs("end\n", file.stream);
    return staged_file_commit(&file, problem);
}

// Under the lock, reads the table and adds `score` unless it is NULL.
static bool update(const char *path, score_table_t *table, const score_t *score,
                   const reporter_t *reporter, problem_t *problem)
{
    folder_lock_t lock;
    if (!lock_scores(&lock, problem)) {
        return false;
    }
    const scores_state_t state = read_table(path, table, problem);
    bool done = state == SCORES_READ;
    if (state == SCORES_DAMAGED) {
        done = set_aside(path, reporter, problem);
    }
    if (done && score) {
        const int place = score_table_add(table, *score);
        if (place < TABLE_PLACES) {
            done = write_table(path, table, problem);
        }
    }
    folder_lock_release(&lock);
    return done;
}

bool score_file_load(const game_setup_t *game, score_table_t *table, const reporter_t *reporter,
                     problem_t *problem)
{
    char path[PATH_MAX];
    *table = (score_table_t){ 0 };
    if (!path_of(game, path, problem)) {
        return false;
    }
    // Files are replaced whole, so only setting one aside needs the lock.
    const scores_state_t state = read_table(path, table, problem);
    if (state == SCORES_DAMAGED) {
        return update(path, table, NULL, reporter, problem);
    }
    return state == SCORES_READ;
}

bool score_file_add(const game_setup_t *game, score_t score, const reporter_t *reporter,
                    problem_t *problem)
{
    char path[PATH_MAX];
    score_table_t table;
    if (!path_of(game, path, problem)) {
        return false;
    }
    return update(path, &table, &score, reporter, problem);
}
