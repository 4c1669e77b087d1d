#include "input/gpla_link.h"

#include <inttypes.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>

static const char BASE64_START[] = "R1BMQSAg"; // "GPLA  "

void gpla_link_free(gpla_link_t *link)
{
    display_list_free(&link->frame);
    free(link->line);
    *link = (gpla_link_t){ 0 };
}

// Takes input up to the end of a line, and says whether it got there.
static bytes_t take_piece(bytes_t *input, bool *ends_line)
{
    const char *end = memchr(input->data, '\n', input->size);
    *ends_line = end != NULL;
    const bytes_t piece = { input->data, end ? (size_t)(end - input->data) : input->size };
    input->data += piece.size + *ends_line;
    input->size -= piece.size + *ends_line;
    return piece;
}

// Leaves a NUL after the line.
static bool add_piece(gpla_link_t *link, bytes_t piece, problem_t *problem)
{
    if (link->length + piece.size > (size_t)GPLA_LINK_MAX_MEGABYTES << 20) {
        return FAIL(problem, "it is longer than the limit of %d MB; simplify the line art",
                    GPLA_LINK_MAX_MEGABYTES);
    }
    if (!ARRAY_RESERVE(link->line, link->capacity, link->length + piece.size + 1)) {
        return FAIL(problem, "out of memory");
    }
    memcpy(link->line + link->length, piece.data, piece.size);
    link->length += piece.size;
    link->line[link->length] = '\0';
    return true;
}

static bool parse_base64(const gpla_link_t *link, gpla_scene_t *scene, problem_t *problem)
{
    unsigned char *bytes = malloc(link->length);
    if (!bytes) {
        return FAIL(problem, "out of memory");
    }
    const int size = b64_pton(link->line, bytes, link->length);
    bool parsed = false;
    if (size < 0) {
        problem_set(problem, "its base64 is damaged");
    } else {
        parsed = gpla_parse((bytes_t){ (const char *)bytes, (size_t)size }, scene, problem);
    }
    free(bytes);
    return parsed;
}

static bool parse_line(const gpla_link_t *link, gpla_scene_t *scene, problem_t *problem)
{
    if (strncmp(link->line, BASE64_START, strlen(BASE64_START)) == 0) {
        return parse_base64(link, scene, problem);
    }
    if (link->line[0] == '{') {
        return gpla_parse((bytes_t){ link->line, link->length }, scene, problem);
    }
    return FAIL(problem, "it is not from the Blender add-on; .vec frames need --listen");
}

static bool take_frame(gpla_link_t *link, gpla_scene_t *scene, problem_t *problem)
{
    if (scene->animation.count > 1) {
        return FAIL(problem, "it has %zu frames, but a message holds one", scene->animation.count);
    }
    display_list_free(&link->frame);
    link->frame = scene->animation.frames[0];
    scene->animation.frames[0] = (display_list_t){ 0 };
    link->findings = scene->findings;
    return true;
}

static gpla_link_event_t take_message(gpla_link_t *link, problem_t *problem)
{
    if (link->length > 0 && link->line[link->length - 1] == '\r') {
        link->length--;
        link->line[link->length] = '\0';
    }
    if (link->length == 0) {
        return GPLA_LINK_HUNGRY;
    }
    if (strcmp(link->line, "CLOSE") == 0) {
        return GPLA_LINK_CLOSED;
    }
    gpla_scene_t scene = { 0 };
    bool good = parse_line(link, &scene, problem);
    if (good) {
        good = take_frame(link, &scene, problem);
    }
    gpla_scene_free(&scene);
    return good ? GPLA_LINK_FRAME : GPLA_LINK_BAD_MESSAGE;
}

// GPLA_LINK_HUNGRY means that it brought no news.
static gpla_link_event_t read_piece(gpla_link_t *link, bytes_t piece, bool ends_line,
                                    problem_t *problem)
{
    if (link->spoiled) {
        return GPLA_LINK_HUNGRY;
    }
    if (!add_piece(link, piece, problem)) {
        link->spoiled = true;
        return GPLA_LINK_BAD_MESSAGE;
    }
    return ends_line ? take_message(link, problem) : GPLA_LINK_HUNGRY;
}

gpla_link_event_t gpla_link_next(gpla_link_t *link, bytes_t *input, const char *name,
                                 problem_t *problem)
{
    gpla_link_event_t event = GPLA_LINK_HUNGRY;
    while (event == GPLA_LINK_HUNGRY && input->size > 0) {
        bool ends_line;
        const bytes_t piece = take_piece(input, &ends_line);
        event = read_piece(link, piece, ends_line, problem);
        if (event == GPLA_LINK_BAD_MESSAGE) {
            problem_set(problem, "%s: message %" PRIu64 ": %s", name, link->number + 1,
                        problem->text);
        }
        if (ends_line) {
            link->number++;
            link->length = 0;
            link->spoiled = false;
        }
    }
    return event;
}
