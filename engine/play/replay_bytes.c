#include "engine/play/replay_bytes.h"

#include <zlib.h>

uint32_t replay_checksum(uint32_t so_far, const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z(so_far, bytes, size);
}

uint64_t replay_take(replay_reader_t *reader, int bytes)
{
    uint64_t value = 0;
    reader->overran |= reader->end - reader->at < bytes;
    for (int i = 0; i < bytes && !reader->overran; i++) {
        value |= (uint64_t)*reader->at << 8 * i;
        reader->at++;
    }
    return value;
}

void replay_take_text(replay_reader_t *reader, char *text, int length)
{
    for (int i = 0; i < length; i++) {
        text[i] = (char)replay_take(reader, 1);
    }
    text[length] = '\0';
}

void replay_store(uint8_t **at, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++) {
        (*at)[i] = (uint8_t)(value >> 8 * i);
    }
    *at += bytes;
}

void replay_put_bytes(replay_writer_t *writer, const uint8_t *bytes, size_t size)
{
    if (size > 0) {
        writer->checksum = replay_checksum(writer->checksum, bytes, size);
        fwrite(bytes, 1, size, writer->stream);
    }
}

void replay_put(replay_writer_t *writer, uint64_t value, int bytes)
{
    uint8_t stored[sizeof value], *at = stored;
    replay_store(&at, value, bytes);
    replay_put_bytes(writer, stored, (size_t)bytes);
}

void replay_put_text(replay_writer_t *writer, const char *text, int length)
{
    for (int i = 0; i < length; i++) {
        replay_put(writer, (uint8_t)*text, 1);
        if (*text != '\0') {
            text++;
        }
    }
}
