#include "input/model/obj.h"
#include "input/model/wireframe.h"
#include "tests/fuzz/on_screen.h"

enum { BUDGET = 12, TARGET = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mesh_t mesh = { 0 };
    wireframe_t wireframe = { 0 };
    display_list_t list = { 0 };
    problem_t problem;
    if (obj_parse((bytes_t){ (const char *)data, size }, "fuzz", &mesh, &(findings_t){ 0 },
                  &problem) &&
        wireframe_make(&wireframe, &mesh, BUDGET, TARGET, &(reduction_t){ 0 })) {
        assert(wireframe.count <= BUDGET);
        wireframe_draw(&wireframe, 0, &list);
        assert_on_screen(&list);
    }
    display_list_free(&list);
    wireframe_free(&wireframe);
    obj_free(&mesh);
    return 0;
}
