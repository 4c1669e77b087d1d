// avi_stream.h: the headers of an endless AVI stream of raw video and sound. With both in one
// stream, ffmpeg can never wait for one while beamcade waits to write the other.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { AVI_HEADER_MAX_BYTES = 512, AVI_CHUNK_HEADER_BYTES = 8 };

typedef struct {
    uint32_t width_px, height_px; // of planar YUV 4:2:0
    uint32_t fps_numerator, fps_denominator;
    uint32_t sound_rate_hz; // of stereo in little-endian float32; 0 for none
} avi_format_t;

// Returns its size.
size_t avi_put_header(uint8_t bytes[AVI_HEADER_MAX_BYTES], const avi_format_t *format);

typedef enum { AVI_PICTURE, AVI_SOUND } avi_chunk_t;

// It goes before `size` bytes of data, which must be an even number.
void avi_put_chunk_header(uint8_t bytes[AVI_CHUNK_HEADER_BYTES], avi_chunk_t kind, size_t size);
