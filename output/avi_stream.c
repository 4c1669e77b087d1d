#include "output/avi_stream.h"

#include <assert.h>
#include <string.h>

#include "output/laser/wire.h"

enum { TAG_BYTES = 4, BITMAP_HEADER_BYTES = 40, BITS_PER_PIXEL = 12 };
enum { FLOAT_FORMAT = 3, CHANNELS = 2, SAMPLE_BYTES = CHANNELS * sizeof(float) };

static uint8_t *put_tag(uint8_t *at, const char *tag)
{
    memcpy(at, tag, TAG_BYTES); // NOLINT(bugprone-not-null-terminated-result): a tag has no NUL
    return at + TAG_BYTES;
}

static uint8_t *put_zeros(uint8_t *at, size_t words)
{
    memset(at, 0, words * sizeof(uint32_t));
    return at + words * sizeof(uint32_t);
}

// Returns where its contents go. Its size is 0, which stands for unknown, until it is ended.
static uint8_t *begin_chunk(uint8_t *at, const char *tag)
{
    return put_le32(put_tag(at, tag), 0);
}

static uint8_t *end_chunk(uint8_t *contents, uint8_t *end)
{
    put_le32(contents - sizeof(uint32_t), (uint32_t)(end - contents));
    return end;
}

// Its units come `rate` / `scale` times a second, and have `unit_bytes` unless that is 0.
static uint8_t *put_stream_header(uint8_t *at, const char *type, uint32_t rate, uint32_t scale,
                                  uint32_t unit_bytes)
{
    uint8_t *contents = begin_chunk(at, "strh");
    at = put_zeros(put_tag(contents, type), 4);
    at = put_zeros(put_le32(put_le32(at, scale), rate), 4);
    return end_chunk(contents, put_zeros(put_le32(at, unit_bytes), 2));
}

static uint8_t *put_picture_stream(uint8_t *at, const avi_format_t *format)
{
    uint8_t *list = begin_chunk(at, "LIST");
    at = put_stream_header(put_tag(list, "strl"), "vids", format->fps_numerator,
                           format->fps_denominator, 0);
    uint8_t *bitmap = begin_chunk(at, "strf");
    at = put_le32(bitmap, BITMAP_HEADER_BYTES);
    at = put_le32(put_le32(at, format->width_px), format->height_px);
    at = put_le16(put_le16(at, 1), BITS_PER_PIXEL);
    at = put_zeros(put_tag(at, "I420"), 5);
    return end_chunk(list, end_chunk(bitmap, at));
}

static uint8_t *put_sound_stream(uint8_t *at, uint32_t rate_hz)
{
    uint8_t *list = begin_chunk(at, "LIST");
    at = put_stream_header(put_tag(list, "strl"), "auds", rate_hz, 1, SAMPLE_BYTES);
    uint8_t *wave = begin_chunk(at, "strf");
    at = put_le16(put_le16(wave, FLOAT_FORMAT), CHANNELS);
    at = put_le32(put_le32(at, rate_hz), rate_hz * SAMPLE_BYTES);
    at = put_le16(put_le16(at, SAMPLE_BYTES), 8 * sizeof(float));
    return end_chunk(list, end_chunk(wave, at));
}

static uint8_t *put_main_header(uint8_t *at, const avi_format_t *format)
{
    uint8_t *contents = begin_chunk(at, "avih");
    at = put_le32(put_zeros(contents, 6), format->sound_rate_hz > 0 ? 2 : 1);
    at = put_le32(put_le32(put_zeros(at, 1), format->width_px), format->height_px);
    return end_chunk(contents, put_zeros(at, 4));
}

size_t avi_put_header(uint8_t bytes[AVI_HEADER_MAX_BYTES], const avi_format_t *format)
{
    uint8_t *list = begin_chunk(put_tag(begin_chunk(bytes, "RIFF"), "AVI "), "LIST");
    uint8_t *at = put_picture_stream(put_main_header(put_tag(list, "hdrl"), format), format);
    if (format->sound_rate_hz > 0) {
        at = put_sound_stream(at, format->sound_rate_hz);
    }
    at = put_tag(begin_chunk(end_chunk(list, at), "LIST"), "movi");
    return (size_t)(at - bytes);
}

void avi_put_chunk_header(uint8_t bytes[AVI_CHUNK_HEADER_BYTES], avi_chunk_t kind, size_t size)
{
    assert(size % 2 == 0);
    put_le32(put_tag(bytes, kind == AVI_PICTURE ? "00dc" : "01wb"), (uint32_t)size);
}
