#include "input/endings.h"

#include <string.h>
#include <strings.h>

#include "input/formats.h"

// From the last dot of the file's own name; empty if it has none.
static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

// `endings` has a space after each.
static bool is_among(const char *ending, const char *endings)
{
    const size_t length = strlen(ending);
    for (const char *next = endings; *next; next = strchr(next, ' ') + 1) {
        if (strncasecmp(next, ending, length) == 0 && next[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool ending_is_audio(const char *path)
{
    return is_among(ending_of(path), ".wav .wave .w64 .rf64 .flac .aif .aiff .aifc .caf .au .snd "
                                     ".ogg .oga .opus .mp3 .m4a .aac .wma ");
}

static problem_t advice_for(const char *ending)
{
    if (is_among(ending,
                 ".bmp .tif .tiff .webp .heic .heif .avif .jxl .psd .xcf .tga .ppm .pgm .pbm ")) {
        return (problem_t){ "export the picture as .png" };
    }
    if (is_among(ending, ".dxf .dwg .pdf .ai .eps .cdr .emf .wmf .hpgl .plt ")) {
        return (problem_t){ "export the drawing as .svg" };
    }
    if (is_among(ending, ".stl .ply .fbx .gltf .glb .dae .3ds .blend ")) {
        return (problem_t){ "export the model as .obj" };
    }
    problem_t advice = formats_list_endings();
    problem_set(&advice, "export a drawing as %s, or X-Y audio as WAV or FLAC", advice.text);
    return advice;
}

void ending_refuse(const char *path, problem_t *problem)
{
    const char *ending = ending_of(path);
    const problem_t advice = advice_for(ending);
    if (strcasecmp(ending, ".ini") == 0) {
        problem_set(problem,
                    "%s is not a drawing; play a show with `beamcade run %s`, or use a profile "
                    "with --profile %s",
                    path, path, path);
    } else if (*ending) {
        problem_set(problem, "%s has the unknown ending \"%.20s\"; %s", path, ending, advice.text);
    } else {
        problem_set(problem, "%s has no ending, so its format is unknown; %s", path, advice.text);
    }
}
