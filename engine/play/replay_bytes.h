// replay_bytes.h: the numbers and names that a replay is made of. Numbers are little-endian.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// CRC-32, as in PNG and zip. Start with 0.
uint32_t replay_checksum(uint32_t so_far, const uint8_t *bytes, size_t size);

// Reading past the end gives zeros and sets `overran`.
typedef struct {
    const uint8_t *at, *end;
    bool overran;
} replay_reader_t;

uint64_t replay_take(replay_reader_t *reader, int bytes);

// `text` needs room for `length` bytes and a NUL.
void replay_take_text(replay_reader_t *reader, char *text, int length);

// Stores a number in memory, and moves `at` past it.
void replay_store(uint8_t **at, uint64_t value, int bytes);

// The stream keeps any error.
typedef struct {
    FILE *stream;
    uint32_t checksum; // of what has been put
} replay_writer_t;

void replay_put_bytes(replay_writer_t *writer, const uint8_t *bytes, size_t size);
void replay_put(replay_writer_t *writer, uint64_t value, int bytes);

// Padded with zeros.
void replay_put_text(replay_writer_t *writer, const char *text, int length);
