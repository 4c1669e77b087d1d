// facts.h: what a video file holds, as the ffprobe program tells it.
#pragma once

#include "base/report.h"

enum { FILM_MAX_SIDE_PX = 8192, FILM_MIN_FPS = 1, FILM_MAX_FPS = 60 };

// The kinds of file that ffmpeg may open. Playlists are not among them, since they name other files
// and addresses.
#define FILM_INPUT_LIMITS                                                                          \
    "-protocol_whitelist", "file", "-format_whitelist",                                            \
        "mov,matroska,avi,mpeg,mpegvideo,mpegts,ogg,flv,asf,yuv4mpegpipe"

// A zeroed one is no film.
typedef struct {
    double fps;      // its own, or the nearer limit
    double length_s; // 0 if the file does not tell
    bool has_sound;
} film_facts_t;

// At `fps`, or if that is 0 at its own speed.
static inline double film_length_s(const film_facts_t *facts, double fps)
{
    return fps > 0 ? facts->length_s * facts->fps / fps : facts->length_s;
}

bool film_probe(const char *path, film_facts_t *facts, problem_t *problem);

// Reads ffprobe's answer, and changes it on the way. The problem does not name the file.
bool film_facts_parse(char *answer, film_facts_t *facts, problem_t *problem);
