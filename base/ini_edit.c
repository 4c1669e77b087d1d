#include "base/ini_edit.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/folder_lock.h"
#include "base/paths.h"
#include "base/staged_file.h"

static const double LOCK_WAIT_S = 2;

char *ini_edit_add(ini_edit_t *edit, const char *section, const char *key)
{
    ini_change_t *change = edit->changes;
    while (change < edit->changes + edit->count &&
           (strcmp(change->section, section) != 0 || strcmp(change->key, key) != 0)) {
        change++;
    }
    if (change == edit->changes + edit->count) {
        assert(edit->count < INI_EDIT_MOST_CHANGES);
        edit->count++;
    }
    *change = (ini_change_t){ .section = section, .key = key };
    return change->value;
}

// Where a change goes. Lines count from 1, and 0 is none.
typedef struct {
    int key_line, section_end_line;
    char comment[INI_EDIT_VALUE_SIZE];
} place_t;

typedef struct {
    const ini_edit_t *edit;
    place_t places[INI_EDIT_MOST_CHANGES];
    bool *is_replaced; // by the line's number
    problem_t *problem;
} survey_t;

static bool note_entry(void *context, const ini_entry_t *entry, problem_t *problem)
{
    (void)problem;
    survey_t *survey = context;
    for (size_t i = 0; i < survey->edit->count; i++) {
        const ini_change_t *change = &survey->edit->changes[i];
        place_t *place = &survey->places[i];
        if (strcmp(entry->section, change->section) != 0) {
            continue;
        }
        place->section_end_line = entry->line;
        if (entry->key && strcmp(entry->key, change->key) == 0) {
            place->key_line = entry->line;
            snprintf(place->comment, sizeof place->comment, "%s", entry->comment);
            survey->is_replaced[entry->line] = true;
        }
    }
    return true;
}

static bool note_fault(void *context, ini_fault_t fault, int line, const problem_t *cause)
{
    (void)line;
    survey_t *survey = context;
    *survey->problem = *cause;
    return fault != INI_BAD_ENCODING;
}

typedef struct {
    FILE *out;
    const char *newline; // as the text has it
    bool is_empty;
} writer_t;

static void write_change(writer_t *writer, const ini_change_t *change, const char *comment)
{
    fprintf(writer->out, "%s = %s%s%s%s", change->key, change->value, comment[0] ? " " : "",
            comment, writer->newline);
}

static void write_changes_at(writer_t *writer, const survey_t *survey, int line)
{
    for (size_t i = 0; i < survey->edit->count; i++) {
        const place_t *place = &survey->places[i];
        if (line == (place->key_line ? place->key_line : place->section_end_line)) {
            write_change(writer, &survey->edit->changes[i], place->comment);
        }
    }
}

static void write_new_sections(writer_t *writer, const survey_t *survey)
{
    const char *open_section = "";
    for (size_t i = 0; i < survey->edit->count; i++) {
        const ini_change_t *change = &survey->edit->changes[i];
        if (survey->places[i].section_end_line != 0) {
            continue;
        }
        if (strcmp(change->section, open_section) != 0) {
            open_section = change->section;
            fprintf(writer->out, "%s[%s]%s", writer->is_empty ? "" : writer->newline, open_section,
                    writer->newline);
            writer->is_empty = false;
        }
        write_change(writer, change, "");
    }
}

static void write_edited(const survey_t *survey, text_span_t text, FILE *out)
{
    const size_t size = (size_t)(text.end - text.start);
    writer_t writer = { out, memchr(text.start, '\r', size) ? "\r\n" : "\n", size == 0 };
    for (int number = 1; text.start < text.end; number++) {
        const text_span_t line = ini_take_line(&text);
        if (!survey->is_replaced[number]) {
            fwrite(line.start, 1, (size_t)(line.end - line.start), out);
            fputs(writer.newline, out);
        }
        write_changes_at(&writer, survey, number);
    }
    write_new_sections(&writer, survey);
}

bool ini_edit_text(const ini_edit_t *edit, const char *text, size_t size, FILE *out,
                   problem_t *problem)
{
    survey_t survey = { .edit = edit, .is_replaced = calloc(size + 1, sizeof(bool)), problem };
    if (!survey.is_replaced) {
        return FAIL(problem, "out of memory");
    }
    const bool is_text = ini_read_past_errors(text, size, note_entry, note_fault, &survey);
    if (is_text) {
        write_edited(&survey, (text_span_t){ text, text + size }, out);
    }
    free(survey.is_replaced);
    return is_text;
}

static bool replace_file(const ini_edit_t *edit, const char *path, const char *text, size_t size,
                         problem_t *problem)
{
    staged_file_t file;
    if (!staged_file_open(&file, path, problem)) {
        return false;
    }
    if (!ini_edit_text(edit, text, size, file.stream, problem)) {
        staged_file_discard(&file);
        return FAIL(problem, "%s: %s", path, problem->text);
    }
    return staged_file_commit(&file, problem);
}

static bool edit_under_lock(const ini_edit_t *edit, const char *path, problem_t *problem)
{
    if (!file_exists(path)) {
        return replace_file(edit, path, "", 0, problem);
    }
    size_t size;
    char *text = ini_load_file(path, &size, problem);
    if (!text) {
        return false;
    }
    const bool replaced = replace_file(edit, path, text, size, problem);
    free(text);
    return replaced;
}

bool ini_edit_file(const ini_edit_t *edit, const char *path, problem_t *problem)
{
    char folder[PATH_MAX];
    if (!path_beside(path, ".", folder, problem)) {
        return false;
    }
    folder_lock_t lock;
    const folder_lock_result_t result = folder_lock_take(&lock, folder, LOCK_WAIT_S);
    if (result != FOLDER_LOCK_TAKEN) {
        return FAIL(problem, "cannot lock %s: %s", folder,
                    result == FOLDER_LOCK_BUSY ? "another program is stuck there"
                                               : strerror(errno));
    }
    const bool edited = edit_under_lock(edit, path, problem);
    folder_lock_release(&lock);
    return edited;
}
