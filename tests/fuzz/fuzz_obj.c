#include "input/model/model_make.h"
#include "input/model/obj.h"
#include "tests/fuzz/on_screen.h"
#include "tests/support/models.h"

enum { BUDGET = 12, TARGET = 8 };

static void draw(mesh_t *mesh, size_t choice)
{
    const char *const styles[] = { "", "lines=visible;turn=0", "lines=outline",
                                   "lines=outline;view=0,0" };
    drawing_options_t options = model_options("monitor", styles[choice % COUNT_OF(styles)]);
    options.budget = BUDGET;
    options.model_target = TARGET;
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
