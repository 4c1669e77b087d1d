#include "input/model/model_make.h"
#include "input/model/obj.h"
#include "tests/fuzz/on_screen.h"

enum { BUDGET = 12, TARGET = 8 };

static void draw(mesh_t *mesh, size_t choice)
{
    // The rig only sets a budget here, since the lines are not left to it.
    const drawing_options_t options = {
        .rig = { .rate_hz = 30000, .refresh_min_hz = 30, .refresh_max_hz = 30 },
        .style = { .lines = (lines_t)(LINES_ALL + choice % 3),
                   .given = choice % 2 ? 1U << STYLE_VIEW : 0 },
        .budget = BUDGET,
        .model_target = TARGET,
    };
    model_t model;
    if (model_make(&model, mesh, &options, &(findings_t){ 0 })) {
        assert(model.wireframe.count <= BUDGET);
        assert_on_screen(&model.start);
    }
    model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mesh_t mesh = { 0 };
    problem_t problem;
    if (obj_parse((bytes_t){ (const char *)data, size }, "fuzz", &mesh, &(findings_t){ 0 },
                  &problem)) {
        draw(&mesh, size);
    }
    mesh_free(&mesh);
    return 0;
}
