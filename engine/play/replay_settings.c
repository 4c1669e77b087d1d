#include "engine/play/replay_settings.h"

void replay_put_table(replay_writer_t *writer, const score_table_t *table)
{
    replay_put(writer, (uint64_t)table->count, 1);
    for (int i = 0; i < table->count; i++) {
        replay_put(writer, table->scores[i].points, 4);
        replay_put_text(writer, table->scores[i].initials, INITIALS_LENGTH);
    }
}

bool replay_take_table(replay_reader_t *reader, score_table_t *table)
{
    const int count = (int)replay_take(reader, 1);
    for (int place = 0; place < count; place++) {
        score_t score = { .points = (uint32_t)replay_take(reader, 4) };
        replay_take_text(reader, score.initials, INITIALS_LENGTH);
        if (!score_is_valid(&score) || score_table_add(table, score) != place) {
            return false;
        }
    }
    return count <= TABLE_PLACES;
}

// By their values, and with a count, so that a later release can have more of both.
static void put_values(replay_writer_t *writer, const settings_t *settings)
{
    replay_put(writer, SETTING_COUNT, 1);
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        replay_put(writer, (uint32_t)settings_value(settings, setting), 4);
    }
}

static bool take_values(replay_reader_t *reader, settings_t *settings)
{
    const uint64_t count = replay_take(reader, 1);
    for (setting_t setting = 0; setting < count; setting++) {
        const int32_t value = (int32_t)replay_take(reader, 4);
        if (setting == SETTING_COUNT || !settings_set_value(settings, setting, value)) {
            return false;
        }
    }
    return true;
}

void replay_put_settings(replay_writer_t *writer, const cabinet_setup_t *setup)
{
    const lineup_t lineup = cabinet_lineup(setup);
    put_values(writer, &setup->settings);
    replay_put_text(writer, setup->initials, INITIALS_LENGTH);
    replay_put(writer, (uint64_t)setup->changed_count, 1);
    for (int i = 0; i < setup->changed_count; i++) {
        const changed_table_t *changed = &setup->changed_tables[i];
        replay_put(writer, (uint64_t)lineup_place(&lineup, changed->rule_set), 1);
        put_values(writer, &changed->settings);
        replay_put_table(writer, &changed->table);
    }
}

static bool take_changed_table(replay_reader_t *reader, cabinet_setup_t *setup)
{
    const int place = (int)replay_take(reader, 1);
    game_setup_t game = { 0 };
    if (place >= setup->lineup.count || !take_values(reader, &game.settings)) {
        return false;
    }
    game.rule_set = setup->lineup.sets[place];
    if (!rule_set_takes(game.rule_set, &game.settings)) {
        return false;
    }
    score_table_t *table = cabinet_setup_table(setup, &game);
    return table->count == 0 && replay_take_table(reader, table);
}

bool replay_take_settings(replay_reader_t *reader, cabinet_setup_t *setup)
{
    if (!take_values(reader, &setup->settings)) {
        return false;
    }
    replay_take_text(reader, setup->initials, INITIALS_LENGTH);
    if (setup->initials[0] && !initials_are_valid(setup->initials)) {
        return false;
    }
    const uint64_t count = replay_take(reader, 1);
    for (uint64_t i = 0; i < count; i++) {
        if (!take_changed_table(reader, setup)) {
            return false;
        }
    }
    return !reader->overran;
}
