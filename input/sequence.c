#include "input/sequence.h"

#include "base/array.h"
#include "base/paths.h"
#include "input/formats.h"
#include "input/frame_files.h"
#include "input/model/still_frames.h"

typedef struct {
    drawing_t *drawing;
    const char *folder;
    frame_files_t files;
    const drawing_format_t *format;
    drawing_options_t options;
    tracer_t *tracer;
    still_frames_t models;
    size_t reduction_capacity;
} reader_t;

static const drawing_format_t *frame_format_of(const char *name)
{
    const drawing_format_t *format = format_of(name);
    return format == &FILM_FORMAT ? NULL : format;
}

// Formats that load alike, as all bitmaps do, are one kind.
static bool is_of_kind(const char *name, const drawing_format_t *kind)
{
    const drawing_format_t *format = frame_format_of(name);
    return format && format->load == kind->load;
}

static size_t count_of_kind(const frame_files_t *files, const drawing_format_t *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        count += is_of_kind(files->names[i], kind);
    }
    return count;
}

// NULL if no file is a drawing.
static const drawing_format_t *commonest_kind(const frame_files_t *files)
{
    const drawing_format_t *best = NULL;
    size_t best_count = 0;
    for (size_t i = 0; formats_row(i); i++) {
        const size_t count = count_of_kind(files, formats_row(i));
        if (count > best_count) {
            best = formats_row(i);
            best_count = count;
        }
    }
    return best;
}

static void note_file(findings_t *findings, finding_kind_t kind, const char *name)
{
    findings_t found = { 0 };
    findings_add(&found, kind, 0);
    findings_add_of_file(findings, &found, name);
}

static bool add_frame(reader_t *reader, const display_list_t *list, reduction_t reduction,
                      problem_t *problem)
{
    drawing_t *drawing = reader->drawing;
    const size_t frame = drawing->animation.count;
    if (!ARRAY_RESERVE(drawing->reductions, reader->reduction_capacity, frame + 1)) {
        return FAIL(problem, "out of memory");
    }
    drawing->reductions[frame] = reduction;
    if (!animation_add_frame(&drawing->animation, list, problem)) {
        return FAIL(problem, "%s: %s", reader->folder, problem->text);
    }
    return true;
}

// Heavy frames are reduced as they come, each as if it filled the screen, since a folder of them
// would not fit in memory whole.
static bool reduce_early(const reader_t *reader, drawing_t *part, problem_t *problem)
{
    const size_t budget = reader->options.budget;
    if (reader->format->is_framed || reader->options.raw ||
        part->animation.segment_count <= budget) {
        return true;
    }
    const transform_t fit = animation_fit(&part->animation);
    if (!drawing_reduce(part, budget, problem)) {
        return false;
    }
    const float scale = 1 / fit.x_axis.x;
    const transform_t back = transform_make(point_scale(fit.origin, -scale), scale, 0);
    animation_transform(&part->animation, &back);
    return true;
}

static bool add_frames(reader_t *reader, drawing_t *part, problem_t *problem)
{
    if (part->animation.count == 0) {
        still_frames_place(&reader->models, &part->model);
        return add_frame(reader, &part->model.start, part->model.start_reduction, problem);
    }
    if (!reduce_early(reader, part, problem)) {
        return false;
    }
    for (size_t i = 0; i < part->animation.count; i++) {
        if (!add_frame(reader, &part->animation.frames[i], drawing_reduction(part, i), problem)) {
            return false;
        }
    }
    return true;
}

// A file with nothing to draw is refused by itself, but here it is a dark frame.
static bool add_file(reader_t *reader, drawing_t *part, drawing_file_t file, problem_t *problem)
{
    if (format_read(format_of(file.path), part, file, problem)) {
        return add_frames(reader, part, problem);
    }
    if (part->findings.of[FINDING_EMPTY].count == 0) {
        return false;
    }
    part->findings.of[FINDING_EMPTY] = (finding_t){ 0 };
    return add_frame(reader, &(display_list_t){ 0 }, (reduction_t){ 0 }, problem);
}

static bool read_file(reader_t *reader, const char *name, problem_t *problem)
{
    findings_t *findings = &reader->drawing->findings;
    if (!is_of_kind(name, reader->format)) {
        note_file(findings, format_of(name) ? FINDING_OTHER_KIND : FINDING_NO_FRAME, name);
        return true;
    }
    char path[PATH_MAX];
    if (!path_within(reader->folder, name, path, problem)) {
        return false;
    }
    drawing_options_t options = reader->options;
    if (reader->format->made_of & MADE_OF_MODEL) {
        const double fps = options.fps > 0 ? options.fps : ANIMATION_USUAL_FPS;
        const double time_s = (double)reader->drawing->animation.count / fps;
        options.style = still_frames_style(&options.style, time_s);
    }
    const drawing_file_t file = { .path = path, .options = &options, .tracer = reader->tracer };
    drawing_t part = { 0 };
    const bool read = add_file(reader, &part, file, problem);
    findings_add_of_file(findings, &part.findings, name);
    drawing_free(&part);
    return read;
}

static bool read_files(reader_t *reader, problem_t *problem)
{
    for (size_t i = 0; i < reader->files.count; i++) {
        if (!read_file(reader, reader->files.names[i], problem)) {
            return false;
        }
    }
    return true;
}

// Lines that suit each model by itself would change in the middle of the animation.
static bool read_again_with_one_kind_of_lines(reader_t *reader, problem_t *problem)
{
    const lines_t lines = reader->models.coarsest;
    drawing_free(reader->drawing);
    reader->reduction_capacity = 0;
    reader->options.style.lines = lines;
    findings_add(&reader->drawing->findings,
                 lines == LINES_VISIBLE ? FINDING_VISIBLE_LINES : FINDING_OUTLINE, 0);
    return read_files(reader, problem);
}

static bool read_folder(reader_t *reader, problem_t *problem)
{
    if (!frame_files_list(&reader->files, reader->folder, problem)) {
        return false;
    }
    reader->format = commonest_kind(&reader->files);
    if (!reader->format) {
        return FAIL(problem,
                    "the folder %s has no frames; it needs numbered drawings, such as f1.svg, "
                    "f2.svg and so on. To play other files in turn, list them in a show for "
                    "`beamcade run`",
                    reader->folder);
    }
    if (!format_check_options(reader->format, &reader->options, reader->folder, problem)) {
        return false;
    }
    reader->tracer =
        tracer_open((trace_options_t){ .mode = reader->options.style.trace, .is_film = true });
    if (!reader->tracer) {
        return FAIL(problem, "out of memory");
    }
    if (!read_files(reader, problem)) {
        return false;
    }
    if (reader->models.finest != reader->models.coarsest) {
        return read_again_with_one_kind_of_lines(reader, problem);
    }
    return true;
}

bool sequence_read(drawing_t *drawing, const char *folder, const drawing_options_t *options,
                   const drawing_format_t **format, problem_t *problem)
{
    reader_t reader = { .drawing = drawing, .folder = folder, .options = *options };
    const bool read = read_folder(&reader, problem);
    frame_files_free(&reader.files);
    tracer_close(reader.tracer);
    *format = reader.format;
    return read;
}
