#include "app/play/replay.h"

#include <stdlib.h>
#include <string.h>

#include "vector/array.h"

static const char MAGIC[] = "BEAMPLAY";

enum { FORMAT_VERSION = 1, MAGIC_BYTES = sizeof MAGIC - 1, CHECKSUM_BYTES = 4, NAME_BYTES = 12 };
enum { MOST_HEADER_BYTES = 1024, MOST_RUN_BYTES = 13, LONGEST_RUN = 255 };
enum { FLAG_DEMO = 1, FLAG_DROP_IN = 2, ALL_FLAGS = 3 };

// A run's first byte: which parts of the input follow, and the pointer's button.
enum { NEW_BUTTONS = 1, NEW_POINTER = 2, NEW_STICK = 4, POINTER_DOWN = 8, ALL_CHANGES = 15 };

// Numbers are little-endian. Reading past the end gives zeros and sets `overran`.
typedef struct {
    const uint8_t *at, *end;
    bool overran;
} reader_t;

static uint64_t take(reader_t *reader, int bytes)
{
    uint64_t value = 0;
    reader->overran |= reader->end - reader->at < bytes;
    for (int i = 0; i < bytes && !reader->overran; i++) {
        value |= (uint64_t)*reader->at++ << 8 * i;
    }
    return value;
}

static void take_text(reader_t *reader, char *text, int length)
{
    for (int i = 0; i < length; i++) {
        text[i] = (char)take(reader, 1);
    }
    text[length] = '\0';
}

static void put(uint8_t **at, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++) {
        *(*at)++ = (uint8_t)(value >> 8 * i);
    }
}

// Padded with zeros.
static void put_text(uint8_t **at, const char *text, int length)
{
    for (int i = 0; i < length; i++) {
        put(at, (uint8_t)*text, 1);
        text += *text != '\0';
    }
}

uint32_t replay_checksum(uint32_t so_far, const uint8_t *bytes, size_t size)
{
    uint32_t remainder = ~so_far;
    for (size_t i = 0; i < size; i++) {
        remainder ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320u : 0);
        }
    }
    return ~remainder;
}

void replay_free(replay_t *replay)
{
    free(replay->runs);
    *replay = (replay_t){ 0 };
}

static unsigned changes_between(const tick_input_t *old, const tick_input_t *now)
{
    const bool buttons = memcmp(old->buttons, now->buttons, sizeof now->buttons) != 0;
    const bool pointer = old->pointer_x != now->pointer_x || old->pointer_y != now->pointer_y;
    const bool stick = old->stick_x != now->stick_x || old->stick_y != now->stick_y;
    return (buttons ? NEW_BUTTONS : 0U) | (pointer ? NEW_POINTER : 0U) | (stick ? NEW_STICK : 0U);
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
    if (needed > REPLAY_MAX_MEGABYTES * 1000000 - MOST_HEADER_BYTES ||
        !ARRAY_RESERVE(replay->runs, replay->capacity, needed)) {
        return false;
    }
    uint8_t *at = replay->runs + replay->size;
    put(&at, changes | (input->pointer_down ? POINTER_DOWN : 0U), 1);
    if (changes & NEW_BUTTONS) {
        put(&at, input->buttons[0], 1);
        put(&at, input->buttons[1], 1);
    }
    if (changes & NEW_POINTER) {
        put(&at, (uint16_t)input->pointer_x, 2);
        put(&at, (uint16_t)input->pointer_y, 2);
    }
    if (changes & NEW_STICK) {
        put(&at, (uint16_t)input->stick_x, 2);
        put(&at, (uint16_t)input->stick_y, 2);
    }
    put(&at, 1, 1);
    replay->size = (size_t)(at - replay->runs);
    replay->last = *input;
    return true;
}

// Returns the run's length in ticks, or 0 if it is not a whole and valid one.
static unsigned take_run(reader_t *reader, tick_input_t *input)
{
    const uint64_t changes = take(reader, 1);
    input->pointer_down = changes & POINTER_DOWN;
    if (changes & NEW_BUTTONS) {
        input->buttons[0] = (uint8_t)take(reader, 1);
        input->buttons[1] = (uint8_t)take(reader, 1);
    }
    if (changes & NEW_POINTER) {
        input->pointer_x = (int16_t)take(reader, 2);
        input->pointer_y = (int16_t)take(reader, 2);
    }
    if (changes & NEW_STICK) {
        input->stick_x = (int16_t)take(reader, 2);
        input->stick_y = (int16_t)take(reader, 2);
    }
    return changes <= ALL_CHANGES ? (unsigned)take(reader, 1) : 0;
}

bool replay_next(const replay_t *replay, replay_cursor_t *cursor)
{
    if (cursor->ticks_left == 0) {
        if (cursor->offset == replay->size) {
            return false;
        }
        reader_t reader = { replay->runs + cursor->offset, replay->runs + replay->size, false };
        cursor->ticks_left = take_run(&reader, &cursor->input);
        cursor->offset = (size_t)(reader.at - replay->runs);
    }
    cursor->ticks_left--;
    return true;
}

static void put_setup(uint8_t **at, const cabinet_setup_t *setup)
{
    const game_setup_t *game = &setup->game;
    put_text(at, game->rule_set ? game->rule_set->type->name : "", NAME_BYTES);
    put_text(at, game->rule_set ? game->rule_set->name : "", NAME_BYTES);
    put(at, game->seed, 8);
    put(at, (uint64_t)game->players, 1);
    put(at, (uint64_t)game->level, 1);
    put(at, (game->demo ? FLAG_DEMO : 0U) | (setup->drop_in ? FLAG_DROP_IN : 0U), 1);
    put(at, setup->visit_ticks, 4);
    for (const score_table_t *table = setup->tables; table < setup->tables + RULE_SET_COUNT;
         table++) {
        put(at, (uint64_t)table->count, 1);
        for (int i = 0; i < table->count; i++) {
            put(at, table->scores[i].points, 4);
            put_text(at, table->scores[i].initials, INITIALS_LENGTH);
        }
    }
    for (int i = 0; i < PLAYER_COUNT * BUTTON_COUNT; i++) {
        put_text(at, setup->keys.names[i / BUTTON_COUNT][i % BUTTON_COUNT], KEY_NAME_BYTES);
    }
}

void replay_write(const replay_t *replay, FILE *stream)
{
    uint8_t header[MOST_HEADER_BYTES], *at = header;
    put_text(&at, MAGIC, MAGIC_BYTES);
    put(&at, FORMAT_VERSION, 2);
    put(&at, RULES_VERSION, 2);
    put_setup(&at, &replay->setup);
    const size_t header_size = (size_t)(at - header);
    fwrite(header, 1, header_size, stream);
    if (replay->size > 0) {
        fwrite(replay->runs, 1, replay->size, stream);
    }
    const uint32_t checksum =
        replay_checksum(replay_checksum(0, header, header_size), replay->runs, replay->size);
    at = header;
    put(&at, checksum, CHECKSUM_BYTES);
    fwrite(header, 1, CHECKSUM_BYTES, stream);
}

static bool take_table(reader_t *reader, score_table_t *table)
{
    const int count = (int)take(reader, 1);
    for (int place = 0; place < count; place++) {
        score_t score = { .points = (uint32_t)take(reader, 4) };
        take_text(reader, score.initials, INITIALS_LENGTH);
        if (!score_is_valid(&score) || score_table_add(table, score) != place) {
            return false;
        }
    }
    return count <= TABLE_PLACES;
}

static bool take_setup(reader_t *reader, cabinet_setup_t *setup)
{
    char game_name[NAME_BYTES + 1], rules_name[NAME_BYTES + 1];
    take_text(reader, game_name, NAME_BYTES);
    take_text(reader, rules_name, NAME_BYTES);
    game_setup_t *game = &setup->game;
    game->rule_set = rule_set_find(game_name, rules_name);
    game->seed = take(reader, 8);
    game->players = (int)take(reader, 1);
    game->level = (int)take(reader, 1);
    const uint64_t flags = take(reader, 1);
    game->demo = flags & FLAG_DEMO;
    setup->drop_in = flags & FLAG_DROP_IN;
    setup->visit_ticks = (uint32_t)take(reader, 4);
    bool valid = (game->rule_set || !*game_name) && flags <= ALL_FLAGS &&
                 game->level <= LEVEL_COUNT &&
                 game->players <= (game->rule_set ? game->rule_set->most_players : PLAYER_COUNT);
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        valid = valid && take_table(reader, &setup->tables[i]);
    }
    for (int i = 0; i < PLAYER_COUNT * BUTTON_COUNT; i++) {
        take_text(reader, setup->keys.names[i / BUTTON_COUNT][i % BUTTON_COUNT], KEY_NAME_BYTES);
    }
    return valid && !reader->overran;
}

static bool runs_are_whole(reader_t reader)
{
    tick_input_t input = { 0 };
    while (reader.at < reader.end) {
        if (take_run(&reader, &input) == 0) {
            return false;
        }
    }
    return true;
}

// Leaves the reader round what lies between the versions and the checksum.
static bool open_envelope(reader_t *reader, const char *name, problem_t *problem)
{
    const uint8_t *start = reader->at;
    char magic[MAGIC_BYTES + 1];
    take_text(reader, magic, MAGIC_BYTES);
    if (strcmp(magic, MAGIC) != 0) {
        return FAIL(problem, "%s is not a beamcade replay; make one with --record", name);
    }
    const unsigned format = (unsigned)take(reader, 2), rules = (unsigned)take(reader, 2);
    bool intact = !reader->overran && reader->end - reader->at >= CHECKSUM_BYTES;
    if (intact) {
        reader_t tail = { reader->end - CHECKSUM_BYTES, reader->end, false };
        reader->end = tail.at;
        intact =
            take(&tail, CHECKSUM_BYTES) == replay_checksum(0, start, (size_t)(reader->end - start));
    }
    if (!intact) {
        return FAIL(problem, "%s is damaged or cut short: its checksum is wrong; use another copy",
                    name);
    }
    if (format != FORMAT_VERSION || rules != RULES_VERSION) {
        return FAIL(problem,
                    "%s has format version %u and rules version %u, but this beamcade plays %d and "
                    "%d; use the release that recorded it",
                    name, format, rules, FORMAT_VERSION, RULES_VERSION);
    }
    return true;
}

bool replay_parse(replay_t *replay, bytes_t file, const char *name, problem_t *problem)
{
    *replay = (replay_t){ 0 };
    reader_t reader = { (const uint8_t *)file.data, (const uint8_t *)file.data + file.size, false };
    if (!open_envelope(&reader, name, problem)) {
        return false;
    }
    if (!take_setup(&reader, &replay->setup) || !runs_are_whole(reader)) {
        return FAIL(
            problem,
            "%s is damaged: it holds a game or an input that does not exist; record it again",
            name);
    }
    const size_t size = (size_t)(reader.end - reader.at);
    if (!ARRAY_RESERVE(replay->runs, replay->capacity, size + 1)) {
        return FAIL(problem, "there is not enough memory for %s", name);
    }
    memcpy(replay->runs, reader.at, size);
    replay->size = size;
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
