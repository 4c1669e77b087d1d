#include "input/formats.h"

#include "base/array.h"
#include "base/paths.h"

// A format's own file defines its row.
extern const drawing_format_t SVG_FORMAT, ILDA_FORMAT, OBJ_FORMAT, GPLA_FORMAT, PNG_FORMAT,
    JPEG_FORMAT, GIF_FORMAT;
static const drawing_format_t *const FORMATS[] = { &VEC_FORMAT,  &SVG_FORMAT,  &ILDA_FORMAT,
                                                   &OBJ_FORMAT,  &GPLA_FORMAT, &PNG_FORMAT,
                                                   &JPEG_FORMAT, &GIF_FORMAT,  &FILM_FORMAT };

const drawing_format_t *formats_row(size_t index)
{
    return index < COUNT_OF(FORMATS) ? FORMATS[index] : NULL;
}

const drawing_format_t *format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        for (size_t k = 0; k < FORMAT_MAX_ENDINGS && FORMATS[i]->endings[k]; k++) {
            if (path_has_ending(path, FORMATS[i]->endings[k])) {
                return FORMATS[i];
            }
        }
    }
    return NULL;
}

problem_t formats_list_endings(void)
{
    problem_t list = { "" };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        problem_list_add(&list, "%s", FORMATS[i]->endings[0]);
    }
    problem_list_end_with_or(&list);
    return list;
}

bool format_check_options(const drawing_format_t *format, const drawing_options_t *options,
                          const char *name, problem_t *problem)
{
    if (options->raw && !format->can_be_raw) {
        return FAIL(problem, "only an ILDA file can be played raw, and %s is not one", name);
    }
    return style_suits(&options->style, format->made_of, name, problem);
}

bool format_read(const drawing_format_t *format, drawing_t *drawing, drawing_file_t file,
                 problem_t *problem)
{
    const bool wants_bytes = format->max_megabytes > 0;
    if (wants_bytes && !whole_file_read(file.path, format->max_megabytes, &file.bytes, problem)) {
        return false;
    }
    const bool loaded = format->load(drawing, &file, problem);
    whole_file_free(&file.bytes);
    return loaded;
}
