#include "engine/play/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/play/replay_setup.h"

static const char MAGIC[] = "BEAMPLAY";

enum { MAGIC_BYTES = sizeof MAGIC - 1, CHECKSUM_BYTES = 4, MOST_RUN_BYTES = 14, LONGEST_RUN = 255 };

// What the inputs leave of the largest file: more than the largest setup takes, without scripts and
// for each of them.
enum { SETUP_ROOM_BYTES = 65536, SCRIPT_ROOM_BYTES = 80000 };

// A run's first byte: which parts of the input follow, and the pointer's button.
enum { NEW_BUTTONS = 1, NEW_POINTER = 2, NEW_STICK = 4, POINTER_DOWN = 8, HAS_EVENT = 16 };
enum { ALL_CHANGES = 31 };

void replay_free(replay_t *replay)
{
    free(replay->runs);
    script_entries_free(&replay->scripts);
    *replay = (replay_t){ 0 };
}

void replay_rewind(replay_t *replay, const cabinet_setup_t *setup)
{
    replay->setup = *setup;
    replay->size = 0;
    replay->last = (tick_input_t){ 0 };
}

static unsigned changes_between(const tick_input_t *old, const tick_input_t *now)
{
    const bool buttons = memcmp(old->buttons, now->buttons, sizeof now->buttons) != 0;
    const bool pointer = old->pointer_x != now->pointer_x || old->pointer_y != now->pointer_y;
    const bool stick = old->stick_x != now->stick_x || old->stick_y != now->stick_y;
    return (buttons ? NEW_BUTTONS : 0U) | (pointer ? NEW_POINTER : 0U) | (stick ? NEW_STICK : 0U) |
           (now->event ? HAS_EVENT : 0U);
}

bool replay_add(replay_t *replay, const tick_input_t *input)
{
    const unsigned changes = changes_between(&replay->last, input);
    if (replay->size > 0 && !changes && input->pointer_down == replay->last.pointer_down &&
        replay->runs[replay->size - 1] < LONGEST_RUN) {
        replay->runs[replay->size - 1]++;
        return true;
    }
    const size_t needed = replay->size + MOST_RUN_BYTES;
    const size_t scripts = (size_t)lineup_script_file_count(&replay->setup.lineup);
    if (needed > REPLAY_MAX_MEGABYTES * 1000000 - SETUP_ROOM_BYTES - scripts * SCRIPT_ROOM_BYTES ||
        !ARRAY_RESERVE(replay->runs, replay->capacity, needed)) {
        return false;
    }
    uint8_t *at = replay->runs + replay->size;
    replay_store(&at, changes | (input->pointer_down ? POINTER_DOWN : 0U), 1);
    if (changes & NEW_BUTTONS) {
        replay_store(&at, input->buttons[0], 1);
        replay_store(&at, input->buttons[1], 1);
    }
    if (changes & NEW_POINTER) {
        replay_store(&at, (uint16_t)input->pointer_x, 2);
        replay_store(&at, (uint16_t)input->pointer_y, 2);
    }
    if (changes & NEW_STICK) {
        replay_store(&at, (uint16_t)input->stick_x, 2);
        replay_store(&at, (uint16_t)input->stick_y, 2);
    }
    if (changes & HAS_EVENT) {
        replay_store(&at, input->event, 1);
    }
    replay_store(&at, 1, 1);
    replay->size = (size_t)(at - replay->runs);
    replay->last = *input;
    return true;
}

// Returns the run's length in ticks, or 0 if it is not a whole and valid one.
static unsigned take_run(replay_reader_t *reader, tick_input_t *input)
{
    const uint64_t changes = replay_take(reader, 1);
    input->pointer_down = changes & POINTER_DOWN;
    if (changes & NEW_BUTTONS) {
        input->buttons[0] = (uint8_t)replay_take(reader, 1);
        input->buttons[1] = (uint8_t)replay_take(reader, 1);
    }
    if (changes & NEW_POINTER) {
        input->pointer_x = (int16_t)replay_take(reader, 2);
        input->pointer_y = (int16_t)replay_take(reader, 2);
    }
    if (changes & NEW_STICK) {
        input->stick_x = (int16_t)replay_take(reader, 2);
        input->stick_y = (int16_t)replay_take(reader, 2);
    }
    input->event = EVENT_NONE;
    if (changes & HAS_EVENT) {
        input->event = (uint8_t)replay_take(reader, 1);
    }
    if (changes > ALL_CHANGES || (input->event >= EVENT_COUNT && !event_is_letter(input->event))) {
        return 0;
    }
    return (unsigned)replay_take(reader, 1);
}

bool replay_next(const replay_t *replay, replay_cursor_t *cursor)
{
    if (cursor->ticks_left == 0) {
        if (cursor->offset == replay->size) {
            return false;
        }
        replay_reader_t reader = { replay->runs + cursor->offset, replay->runs + replay->size,
                                   false };
        cursor->ticks_left = take_run(&reader, &cursor->input);
        cursor->offset = (size_t)(reader.at - replay->runs);
    } else {
        cursor->input.event = EVENT_NONE;
    }
    cursor->ticks_left--;
    return true;
}

uint64_t replay_length_ticks(const replay_t *replay)
{
    uint64_t ticks = 0;
    for (replay_cursor_t cursor = { 0 }; replay_next(replay, &cursor); cursor.ticks_left = 0) {
        ticks += 1 + cursor.ticks_left;
    }
    return ticks;
}

void replay_write(const replay_t *replay, FILE *stream)
{
    const unsigned rules = replay->setup.rules_version;
    replay_writer_t writer = { .stream = stream };
    replay_put_text(&writer, MAGIC, MAGIC_BYTES);
    replay_put(&writer, REPLAY_FORMAT, 2);
    replay_put(&writer, rules ? rules : RULES_VERSION, 2);
    replay_put_scripts(&writer, &replay->setup.lineup, &replay->params);
    replay_put_setup(&writer, &replay->setup);
    replay_put_bytes(&writer, replay->runs, replay->size);
    replay_put(&writer, writer.checksum, CHECKSUM_BYTES);
}

static bool runs_are_whole(replay_reader_t reader)
{
    tick_input_t input = { 0 };
    while (reader.at < reader.end) {
        if (take_run(&reader, &input) == 0) {
            return false;
        }
    }
    return true;
}

typedef struct {
    unsigned format, rules;
} versions_t;

static bool check_version(const char *name, const char *what, unsigned version, unsigned newest,
                          problem_t *problem)
{
    if (version == 0) {
        return FAIL(problem, "%s is damaged: it has %s version 0; record it again", name, what);
    }
    if (version > newest) {
        return FAIL(problem,
                    "%s is from a later release: it has %s version %u, and this one plays up to "
                    "%u; update beamcade",
                    name, what, version, newest);
    }
    return true;
}

// Leaves the reader round what lies between the versions and the checksum.
static bool check_container(replay_reader_t *reader, versions_t *versions, const char *name,
                            problem_t *problem)
{
    const uint8_t *start = reader->at;
    char magic[MAGIC_BYTES + 1];
    replay_take_text(reader, magic, MAGIC_BYTES);
    if (strcmp(magic, MAGIC) != 0) {
        return FAIL(problem, "%s is not a beamcade replay; make one with --record", name);
    }
    versions->format = (unsigned)replay_take(reader, 2);
    versions->rules = (unsigned)replay_take(reader, 2);
    bool intact = !reader->overran && reader->end - reader->at >= CHECKSUM_BYTES;
    if (intact) {
        replay_reader_t tail = { reader->end - CHECKSUM_BYTES, reader->end, false };
        reader->end = tail.at;
        intact = replay_take(&tail, CHECKSUM_BYTES) ==
                 replay_checksum(0, start, (size_t)(reader->end - start));
    }
    if (!intact) {
        return FAIL(problem, "%s is damaged or cut short: its checksum is wrong; use another copy",
                    name);
    }
    if (!check_version(name, "format", versions->format, REPLAY_FORMAT, problem)) {
        return false;
    }
    return check_version(name, "rules", versions->rules, RULES_VERSION, problem);
}

static bool take_all(replay_t *replay, bytes_t file, const char *name, problem_t *problem)
{
    replay_reader_t reader = { (const uint8_t *)file.data, (const uint8_t *)file.data + file.size,
                               false };
    versions_t versions;
    if (!check_container(&reader, &versions, name, problem)) {
        return false;
    }
    replay->setup.rules_version = versions.rules;
    if (versions.format >= REPLAY_FORMAT_SCRIPTS &&
        !replay_take_scripts(&reader, &replay->scripts, &replay->params)) {
        return FAIL(problem, "%s is damaged: it does not name its scripts; record it again", name);
    }
    if (!replay_take_setup(&reader, versions.format, &replay->scripts, &replay->setup, name,
                           problem)) {
        return false;
    }
    if (!runs_are_whole(reader)) {
        return FAIL(problem,
                    "%s is damaged: it holds an input that does not exist; record it again", name);
    }
    const size_t size = (size_t)(reader.end - reader.at);
    if (!ARRAY_RESERVE(replay->runs, replay->capacity, size + 1)) {
        return FAIL(problem, "there is not enough memory for %s", name);
    }
    memcpy(replay->runs, reader.at, size);
    replay->size = size;
    return true;
}

bool replay_parse(replay_t *replay, bytes_t file, const char *name, problem_t *problem)
{
    *replay = (replay_t){ 0 };
    if (!take_all(replay, file, name, problem)) {
        replay_free(replay);
        return false;
    }
    return true;
}

bool replay_load(replay_t *replay, const char *path, problem_t *problem)
{
    bytes_t file;
    *replay = (replay_t){ 0 };
    if (!whole_file_read(path, REPLAY_MAX_MEGABYTES, &file, problem)) {
        return false;
    }
    const bool parsed = replay_parse(replay, file, path, problem);
    whole_file_free(&file);
    return parsed;
}
