#include "tests/support/line_art.h"

#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double STEP = 0.125;

static void put_integer(FILE *out, uint64_t value)
{
    for (int i = 0; i < 8; i++) {
        fputc((int)(value >> 8 * i & 0xff), out);
    }
}

static void put_numbers(FILE *out, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put_integer(out, bits);
    }
}

static void put_frame(FILE *out, line_art_t art, double right)
{
    const double matrix[] = { 1, 0, 0, right, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1 };
    fputs("FRAME   focalLen", out);
    put_numbers(out, &(double){ -1 }, 1);
    fputs("OBJECTS OBJECT  MATRIX  ", out);
    put_numbers(out, matrix, COUNT_OF(matrix));
    fputs("DONE    STROKES STROKE  vertexCt", out);
    put_integer(out, art.vertex_count);
    fputs("VERTICES", out);
    for (size_t i = 0; i < art.vertex_count; i++) {
        put_numbers(out, art.vertices[i], 3);
    }
    fputs("DONE    DONE    DONE    DONE    DONE    DONE    ", out);
}

bytes_t line_art_binary(line_art_t art)
{
    char *data = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&data, &size);
    assert_non_null(out);
    fputs("GPLA    ", out);
    put_integer(out, 2);
    put_integer(out, 0);
    put_integer(out, 0);
    fputs("FILE    fCount  ", out);
    put_integer(out, 250);
    fputs("fRate   ", out);
    put_integer(out, art.fps);
    fputs("DONE    ", out);
    for (size_t frame = 0; frame < art.frame_count; frame++) {
        put_frame(out, art, STEP * (double)frame);
    }
    fputs("END GPLA", out);
    fclose(out);
    return (bytes_t){ data, size };
}

bytes_t line_art_json(line_art_t art)
{
    char *data = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&data, &size);
    assert_non_null(out);
    fputs("{\"frames\":[", out);
    for (size_t frame = 0; frame < art.frame_count; frame++) {
        fprintf(out, "%s{\"objects\":[{\"name\":\"Line Art\",\"vertices\":[[", frame ? "," : "");
        for (size_t i = 0; i < art.vertex_count; i++) {
            const double *v = art.vertices[i];
            fprintf(out, "%s{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g}", i ? "," : "", v[0], v[1], v[2]);
        }
        fprintf(out, "]],\"matrix\":[1,0,0,%g,0,1,0,0,0,0,1,-1,0,0,0,1]}],\"focalLength\":-1}",
                STEP * (double)frame);
    }
    fputs("]}", out);
    fclose(out);
    return (bytes_t){ data, size };
}

bytes_t line_art_message(line_art_t art)
{
    bytes_t binary = line_art_binary(art);
    const size_t capacity = 2 * binary.size;
    char *text = calloc(capacity, 1);
    assert_non_null(text);
    const int length = b64_ntop((const unsigned char *)binary.data, binary.size, text, capacity);
    assert_true(length > 0);
    text[length] = '\n';
    whole_file_free(&binary);
    return (bytes_t){ text, (size_t)length + 1 };
}
