// replay_settings.h: the part of a replay that holds the settings, and the scores of changed rules.
#pragma once

#include "core/cabinet/cabinet.h"
#include "engine/play/replay_bytes.h"

void replay_put_settings(replay_writer_t *writer, const cabinet_setup_t *setup);

// The setup has its lineup already. Returns false if it meets a value that does not exist.
bool replay_take_settings(replay_reader_t *reader, cabinet_setup_t *setup);

void replay_put_table(replay_writer_t *writer, const score_table_t *table);

// Reads into an empty table. Returns false if what it reads is no table.
bool replay_take_table(replay_reader_t *reader, score_table_t *table);
