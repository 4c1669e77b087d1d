// Any replay that is accepted must also play, draw and read back from the newest format.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/play/replay.h"

enum { CHECKSUM_BYTES = 4, MOST_TICKS = 1500 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(const replay_t *replay)
{
    // Only a game source gives scripts their functions.
    if (replay->scripts.count > 0) {
        return;
    }
    cabinet_t cabinet;
    cabinet_start(&cabinet, &replay->setup);
    display_list_t list = { 0 };
    replay_cursor_t cursor = { 0 };
    for (int tick = 0; tick < MOST_TICKS && replay_next(replay, &cursor); tick++) {
        cabinet_tick(&cabinet, &cursor.input);
        if (cabinet.screen_ticks == 0 || tick % 256 == 0) {
            display_list_clear(&list);
            cabinet_draw(&cabinet, (art_t){ 0 }, &list);
        }
    }
    cabinet_switch_off(&cabinet);
    display_list_free(&list);
}

static void write_and_read(const replay_t *replay)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (!stream) {
        return;
    }
    replay_write(replay, stream);
    fclose(stream);
    replay_t copy;
    problem_t problem;
    const bool parsed = replay_parse(&copy, (bytes_t){ data, size }, "copy", &problem);
    assert(parsed && copy.size == replay->size);
    const cabinet_setup_t *before = &replay->setup, *after = &copy.setup;
    assert(lineup_place(&after->lineup, after->game.rule_set) ==
           lineup_place(&before->lineup, before->game.rule_set));
    assert(after->lineup.count == before->lineup.count);
    for (int i = 0; i < before->lineup.count; i++) {
        assert(strcmp(after->lineup.sets[i]->title, before->lineup.sets[i]->title) == 0);
    }
    assert(memcmp(after->tables, before->tables, sizeof before->tables) == 0);
    replay_free(&copy);
    free(data);
}

// The checksum is added here, or hardly any input would get past it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = malloc(size + CHECKSUM_BYTES);
    if (!file) {
        return 0;
    }
    memcpy(file, data, size);
    const uint32_t checksum = replay_checksum(0, data, size);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
        file[size + i] = (uint8_t)(checksum >> 8 * i);
    }
    replay_t replay;
    problem_t problem;
    if (replay_parse(&replay, (bytes_t){ (char *)file, size + CHECKSUM_BYTES }, "fuzz", &problem)) {
        play(&replay);
        write_and_read(&replay);
        replay_free(&replay);
    }
    free(file);
    return 0;
}
