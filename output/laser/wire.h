// wire.h: samples and integers as laser devices and files store them. Each put_ function returns
// the place behind what it wrote.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "vector/geometry.h"

// A coordinate as the bits of a signed 16-bit number. Never -32768, which cannot be negated.
static inline uint16_t wire_position(float coordinate)
{
    return (uint16_t)lrintf(clampf(coordinate, -1, 1) * INT16_MAX);
}

// A power as 0..`full`. It rounds down, so that rounding cannot exceed the power cap.
static inline uint16_t wire_level(float power, uint16_t full)
{
    const float float_error = 1e-4f; // keeps n / 255 at n
    return (uint16_t)(clampf(power, 0, 1) * (float)full + float_error);
}

static inline uint8_t wire_level8(float power)
{
    return (uint8_t)wire_level(power, UINT8_MAX);
}

static inline uint8_t *put_u8(uint8_t *at, unsigned value)
{
    *at = (uint8_t)value;
    return at + 1;
}

static inline uint8_t *put_le16(uint8_t *at, unsigned value)
{
    return put_u8(put_u8(at, value), value >> 8);
}

static inline uint8_t *put_be16(uint8_t *at, unsigned value)
{
    return put_u8(put_u8(at, value >> 8), value);
}

static inline uint8_t *put_le32(uint8_t *at, uint32_t value)
{
    return put_le16(put_le16(at, value), value >> 16);
}

static inline uint8_t *put_be32(uint8_t *at, uint32_t value)
{
    return put_be16(put_be16(at, value >> 16), value);
}

static inline uint16_t get_le16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t get_le32(const uint8_t *at)
{
    return get_le16(at) | (uint32_t)get_le16(at + 2) << 16;
}

// Copies a device's name, which need not end in a NUL, as printable ASCII. `text` holds `size` + 1.
static inline void get_name(char *text, const uint8_t *at, size_t size)
{
    for (size_t i = 0; i < size && at[i]; i++) {
        *text++ = (char)(at[i] >= ' ' && at[i] <= '~' ? at[i] : '?');
    }
    *text = '\0';
}
